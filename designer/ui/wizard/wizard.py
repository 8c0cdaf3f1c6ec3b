"""The wizard's frame: the steps along the top, the live card, and the buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from designer.printing.style_card import style_card
from designer.rules import Style, finish_style, with_entries
from designer.rules.characters.house_marks import used_entries
from designer.rules.styles.guidance import finish_with_rolls, what_finishing_did, why_unfinished
from designer.rules.words import shorten
from designer.ui.menus import shortcuts
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import Pages, column, follow_in_tab_order, row
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.wizard.choice_pages import FormPage, MethodPage
from designer.ui.wizard.draft import STEPS, Draft, step_of
from designer.ui.wizard.maneuvers_page import ManeuversPage
from designer.ui.wizard.page import WizardPage
from designer.ui.wizard.review_page import ReviewPage
from designer.ui.wizard.weapons_page import WeaponsPage
from designer.ui.workspace import Workspace

# After the click has been painted.
_KEEP_MS = 150
# In ems. With less, as with large text on a small screen, the grid would scroll sideways.
_ROOM_FOR_THE_CARD = 72
_PAGES: dict[str, Callable[[Draft], WizardPage]] = {
    "form": FormPage,
    "method": MethodPage,
    "weapons": WeaponsPage,
    "maneuvers": ManeuversPage,
}


class Wizard(LargeDialog):
    designed = Signal(object)

    def __init__(self, parent: QWidget, workspace: Workspace, style: Style, step: str):
        super().__init__(
            parent, f"Edit {shorten(style.title)}" if style.name else "New style", "styles"
        )
        # Its guests are listed here, so that they can be dropped.
        own = used_entries(workspace.book, style)
        draft = self.draft = Draft(with_entries(workspace.book, own), workspace.rng, style, self)
        self._workspace = workspace
        self._pages: dict[str, WizardPage] = {}
        self._stack = Pages()
        self.steps: dict[str, QPushButton] = {}
        self._signs: dict[str, str] = {}
        for number, name in enumerate(STEPS, start=1):
            self.steps[name] = button(
                f"&{number}  {name.title()}", partial(draft.go_to, name), "step"
            )
            self.steps[name].setCheckable(True)
            self.steps[name].setFocusPolicy(Qt.FocusPolicy.TabFocus)

        self.card = PaperView("The card, as it will print")
        self.card.setMinimumWidth(em(20))
        self.undo, self.redo = (self._history_button(name) for name in ("undo", "redo"))
        self.fold = button("Hide card", self._fold_card, "quiet")
        self.status = label(role="muted", wrap=True)
        self.finish_for_me = button(
            "Finish it for &me",
            self._finish_for_me,
            hint="Keep your choices, and complete the rest legally",
        )
        self.back = button("&Back", partial(self._move, -1))
        self.next = button("&Next", partial(self._move, 1), "primary")
        self.finish = button("&Finish", self.accept, "primary")
        self.cancel = button("Cancel", self.reject)
        top = row(*self.steps.values(), None, self.undo, self.redo, self.fold, gap=0)
        bottom = row(
            self.cancel, (self.status, 1), self.finish_for_me, self.back, self.next, self.finish
        )
        self.setLayout(
            column(top, (row((self._stack, 72), (self.card, 28), gap=0.8), 1), bottom, margin=0.7)
        )

        draft.changed.connect(self._refresh)
        draft.step_changed.connect(self._show_step)
        draft.stack.indexChanged.connect(self._refresh_history)
        self._drafts = workspace.drafts
        self._keeping = QTimer(self, singleShot=True, interval=_KEEP_MS)
        self._keeping.timeout.connect(lambda: self._drafts.keep(workspace.carried(draft.style)))
        draft.changed.connect(self._keep_soon)
        self.finished.connect(self._drop_draft)
        if self.width() < em(_ROOM_FOR_THE_CARD):
            self._fold_card()
        draft.go_to(step)
        self._refresh_history()

    @property
    def page(self) -> WizardPage:
        """Each is built when first shown. All five at once would be a wait that can be felt."""
        if (step := self.draft.step) not in self._pages:
            if step in _PAGES:
                page = _PAGES[step](self.draft)
            else:
                page = ReviewPage(self.draft, self._workspace)
                page.stated.checked.connect(self._refresh_buttons)
            page.done.connect(partial(self._move, 1))
            self._pages[step] = page
            self._stack.addWidget(page)
            follow_in_tab_order(self.fold, page)
        return self._pages[step]

    def accept(self) -> None:
        if not self._obstacle:
            self.designed.emit(finish_with_rolls(self.draft.book, self.draft.style))
            super().accept()

    def reject(self) -> None:
        """Cancel, Escape and the window's close button all come here."""
        is_untouched = self.draft.style == self.draft.original
        question, detail = "Discard your changes?", "Nothing from this wizard will be kept."
        if is_untouched or dialogs.ask(self, question, detail, "Discard", "Keep designing"):
            super().reject()

    @property
    def _obstacle(self) -> str:
        review = self._pages.get(STEPS[-1])
        fault = review.stated.fault if isinstance(review, ReviewPage) else ""
        return fault or why_unfinished(self.draft.book, self.draft.style)

    def _keep_soon(self) -> None:
        if not self._keeping.isActive():
            self._keeping.start()

    def _drop_draft(self) -> None:
        self._keeping.stop()
        self._drafts.drop(self.draft.style)

    def _history_button(self, name: str) -> QPushButton:
        result = button(name.title(), getattr(self.draft.stack, name), "quiet")
        result.setIcon(emblem_icon(name, theme().text))
        result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        keys = QShortcut(self)
        keys.setKeys(shortcuts(name))
        keys.activated.connect(result.click)
        return result

    def _move(self, by: int) -> None:
        self.draft.go_to(STEPS[STEPS.index(self.draft.step) + by])

    def _fold_card(self) -> None:
        self.card.setHidden(not self.card.isHidden())
        self.fold.setText("Show card" if self.card.isHidden() else "Hide card")

    def _finish_for_me(self) -> None:
        draft, before = self.draft, self.draft.style
        draft.change("Finish it for me", finish_style(draft.book, draft.rng, before))
        if draft.step != "maneuvers":
            draft.go_to("review")
        self.status.setText(what_finishing_did(draft.book, before, draft.style))

    def _show_step(self) -> None:
        self._stack.setCurrentWidget(self.page)
        self._refresh()
        self.page.enter()

    def _refresh(self) -> None:
        draft = self.draft
        self.page.refresh()
        self.card.show_faces(style_card(draft.book, draft.style, INDEX_CARD, draft=True))
        faulty = {step_of(problem) for problem in draft.problems if problem.is_error}
        for step, each in self.steps.items():
            each.setChecked(step == draft.step)
            is_behind = step != draft.step and step != STEPS[-1] and draft.has_reached(step)
            sign = "" if not is_behind else "error" if step in faulty else "tick"
            if sign != self._signs.get(step):
                self._signs[step] = sign
                each.setIcon(emblem_icon(sign or "dot", theme().of_severity(sign)))
                each.setAccessibleDescription("Has an error" if sign == "error" else "")
        self._refresh_buttons()

    def _refresh_buttons(self) -> None:
        draft, obstacle = self.draft, self._obstacle
        is_last = draft.step == STEPS[-1]
        self.back.setEnabled(draft.step != STEPS[0])
        self.next.setVisible(not is_last)
        # A style that already has a name can be kept from any step.
        self.finish.setVisible(is_last or bool(draft.original.name))
        self.finish.setEnabled(not obstacle)
        self.finish.setToolTip(make_tooltip(obstacle))
        (self.finish if is_last else self.next).setDefault(True)
        has_errors = any(problem.is_error for problem in draft.problems)
        self.finish_for_me.setEnabled(has_errors or not draft.style.maneuvers)
        self.status.setText(obstacle if is_last else "")

    def _refresh_history(self) -> None:
        stack = self.draft.stack
        for each, can, text in (
            (self.undo, stack.canUndo(), stack.undoText()),
            (self.redo, stack.canRedo(), stack.redoText()),
        ):
            each.setEnabled(can)
            each.setToolTip(make_tooltip(text))
