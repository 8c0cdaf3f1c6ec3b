"""The wizard's frame: the steps along the top, the live card, and the buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from designer.printing.style_card import lay_out_style_card
from designer.rules import Style, finish_style, with_entries
from designer.rules.characters.house_entries import used_entries
from designer.rules.names import shorten
from designer.rules.styles.check import tidy_draft
from designer.rules.styles.guidance import describe_finishing, why_unfinished
from designer.storage import FileError
from designer.ui.keys import bind_keys, list_keys, numbered_key
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, label, make_tooltip
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import PageStack, column, follow_in_tab_order, put_in_frame, row
from designer.ui.widgets.notes import Note, NoteList
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.wizard import STEPS
from designer.ui.wizard.choice_pages import FormPage, MethodPage, WeaponsPage
from designer.ui.wizard.draft import Draft, WizardPage, step_of
from designer.ui.wizard.grid import NARROWEST_COLUMN_EMS
from designer.ui.wizard.maneuvers_page import ManeuversPage
from designer.ui.wizard.review_page import ReviewPage
from designer.ui.wizard.strength_meter import StrengthMeter
from designer.ui.workspace import Workspace

# The draft is saved this long after a change, by when the click has been painted.
_AUTOSAVE_MS = 150
# In ems: the card, and what a page needs beside it, however few its columns.
_CARD_EMS = 20
_PAGE_EMS = 53
# The ladder of ranks, and the margins.
_AROUND_THE_COLUMNS_EMS = 7


class Wizard(LargeDialog):
    designed = Signal(object)

    def __init__(self, parent: QWidget, workspace: Workspace, style: Style, step: str):
        title = f"Edit {shorten(style.title)}" if style.name else "New style"
        super().__init__(parent, title, manual_page="styles")
        # The style's guests are listed in this book, so that they can be dropped.
        book = with_entries(workspace.book, used_entries(workspace.book, style))
        self.draft = Draft(book, workspace.rng, style, self)
        self._workspace = workspace
        self._pages: dict[str, WizardPage] = {}
        self._page_stack = PageStack()
        self._shown_signs: dict[str, str] = {}
        # Until the DM shows or hides the card, it is shown where there is room.
        self._has_toggled_card = False
        # Why the draft could not be saved, the last time that it was tried.
        self._save_error: FileError | None = None

        self.steps = {name: self._make_step_button(name) for name in STEPS}
        self.card = PaperView("The card, as it will print")
        self.card.setMinimumWidth(em(_CARD_EMS))
        self.strength = StrengthMeter(self.draft, workspace)
        self._beside = put_in_frame(column(self.strength, (self.card, 1), gap=0.4))
        self.undo = self._make_history_button("undo", self.draft.stack.undo)
        self.redo = self._make_history_button("redo", self.draft.stack.redo)
        self.card_toggle = button("Hide card", self._toggle_card, "quiet")
        self.status = label(role="muted", wrap=True)
        self.warning = NoteList()
        self.finish_for_me = button(
            "Finish it for &me",
            self._finish_for_me,
            hint="Keep your choices, and complete the rest legally",
        )
        self.back = button("&Back", partial(self._move_steps, -1))
        self.next = button("&Next", partial(self._move_steps, 1), "primary")
        self.finish = button("&Finish", self.accept, "primary")
        self.cancel = button("Cancel", self.reject)
        self._lay_out()
        self.warning.hide()
        bind_keys(self, list_keys("next-tab"), self.next.click)
        bind_keys(self, list_keys("previous-tab"), self.back.click)

        self.draft.changed.connect(self._refresh)
        self.draft.step_changed.connect(self._show_step)
        self.draft.stack.indexChanged.connect(self._refresh_history)
        self._autosave_timer = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._autosave_timer.timeout.connect(self._save_draft)
        self.draft.changed.connect(self._save_draft_soon)
        self.finished.connect(self._drop_draft)
        self.finished.connect(self.strength.job.stop)
        parent.window().installEventFilter(self)

        self.draft.go_to(step)
        self._refresh_history()

    @property
    def page(self) -> WizardPage:
        return self._pages[self.draft.step]

    def accept(self) -> None:
        if not self._obstacle:
            self.designed.emit(tidy_draft(self.draft.book, self.draft.style))
            super().accept()

    def reject(self) -> None:
        """Cancel, Escape and the window's close button all come here."""
        is_untouched = self.draft.style == self.draft.original
        question = "Discard your changes?"
        detail = "Nothing from this wizard will be kept."
        if is_untouched or dialogs.ask(self, question, detail, "Discard", "Keep designing"):
            super().reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The window may be told to quit while the wizard is open, as from a Mac's menu bar."""
        if event.type() == QEvent.Type.Close and self.isVisible() and not self._confirm_quitting():
            event.ignore()
            return True
        return False

    def _confirm_quitting(self) -> bool:
        """Return whether the draft is safe, or the user gives it up."""
        if self.draft.style == self.draft.original:
            return True
        self._save_draft()
        if self._save_error is None:
            return True
        question = "Quit, and lose the style that is in the wizard?"
        detail = f"Its draft could not be saved. {self._save_error}"
        return dialogs.ask(self, question, detail, "Quit", "Keep designing")

    @property
    def _obstacle(self) -> str:
        """Why the style can't be finished yet, or "" if it can."""
        review = self._pages.get("review")
        if isinstance(review, ReviewPage) and review.stated.fault:
            return review.stated.fault
        return why_unfinished(self.draft.book, self.draft.style)

    def _make_step_button(self, step: str) -> QPushButton:
        number = STEPS.index(step) + 1
        result = button(f"&{number}  {step.title()}", partial(self.draft.go_to, step), "step")
        bind_keys(self, [numbered_key(number)], partial(self.draft.go_to, step))
        result.setCheckable(True)
        result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return result

    def _make_history_button(self, name: str, on_click: Callable[[], None]) -> QPushButton:
        result = button(name.title(), on_click, "quiet")
        result.setIcon(emblem_icon(name, theme().text))
        result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        bind_keys(self, list_keys(name), result.click)
        return result

    def _lay_out(self) -> None:
        top = row(*self.steps.values(), None, self.undo, self.redo, self.card_toggle, gap=0)
        # More columns of maneuvers take their room from the card.
        more_columns = len(self.draft.book.listed.methods) - len(self._workspace.printed.methods)
        share = 72 + 12 * max(0, more_columns)
        middle = row((self._page_stack, share), (self._beside, 28), gap=0.8)
        bottom = row(
            self.cancel, (self.status, 1), self.finish_for_me, self.back, self.next, self.finish
        )
        self.setLayout(column(top, (middle, 1), self.warning, bottom, margin=0.7))

    def _make_page(self, step: str) -> WizardPage:
        if step == "form":
            return FormPage(self.draft)
        if step == "method":
            return MethodPage(self.draft)
        if step == "weapons":
            return WeaponsPage(self.draft)
        if step == "maneuvers":
            return ManeuversPage(self.draft, self.strength)
        return ReviewPage(self.draft, self._workspace)

    def _add_page(self, step: str) -> None:
        page = self._make_page(step)
        page.done.connect(partial(self._move_steps, 1))
        self._pages[step] = page
        self._page_stack.addWidget(page)
        follow_in_tab_order(self.card_toggle, page)
        if isinstance(page, ReviewPage):
            page.stated.fault_changed.connect(self._refresh_buttons)

    def _save_draft_soon(self) -> None:
        if not self._autosave_timer.isActive():
            self._autosave_timer.start()

    def _save_draft(self) -> None:
        try:
            self._workspace.drafts.keep(self._workspace.library.attach_entries(self.draft.style))
        except FileError as error:
            self._save_error = error
            text = (
                f"Your draft could not be saved. {error.cause} "
                "You can go on, but it will be lost if the app stops."
            )
            self.warning.show_notes([Note("error", text, (("Try again", self._save_draft),))])
        else:
            self._save_error = None
        self.warning.setVisible(self._save_error is not None)

    def _drop_draft(self) -> None:
        self._autosave_timer.stop()
        self._workspace.drafts.drop(self.draft.style)

    def _move_steps(self, count: int) -> None:
        index = STEPS.index(self.draft.step) + count
        if index in range(len(STEPS)):
            self.draft.go_to(STEPS[index])

    def _toggle_card(self) -> None:
        self._has_toggled_card = True
        self._show_card(self._beside.isHidden())

    def _show_card(self, is_shown: bool) -> None:
        self._beside.setVisible(is_shown)
        self.card_toggle.setText("Hide card" if is_shown else "Show card")

    def _has_room_for_card(self) -> bool:
        columns = len(self.draft.book.listed.methods) if self.draft.step == "maneuvers" else 0
        grid = columns * NARROWEST_COLUMN_EMS + _AROUND_THE_COLUMNS_EMS
        return self.width() >= em(max(grid, _PAGE_EMS) + _CARD_EMS)

    def _finish_for_me(self) -> None:
        draft = self.draft
        before = draft.style
        draft.change("Finish it for me", finish_style(draft.book, draft.rng, before))
        if draft.step != "maneuvers":
            draft.go_to("review")
        self.status.setText(describe_finishing(draft.book, before, draft.style))

    def _show_step(self) -> None:
        if not self._has_toggled_card:
            self._show_card(self._has_room_for_card())
        # Each is built when first shown. All five at once would be a wait that can be felt.
        if self.draft.step not in self._pages:
            self._add_page(self.draft.step)
        self._page_stack.setCurrentWidget(self.page)
        self._refresh()
        self.page.enter()

    def _refresh(self) -> None:
        self.strength.refresh()
        self.page.refresh()
        self.card.show_faces(
            lay_out_style_card(self.draft.book, self.draft.style, INDEX_CARD, draft=True)
        )
        self._refresh_steps()
        self._refresh_buttons()

    def _refresh_steps(self) -> None:
        for step, step_button in self.steps.items():
            step_button.setChecked(step == self.draft.step)
            sign = self._sign_of(step)
            if sign != self._shown_signs.get(step):
                self._shown_signs[step] = sign
                step_button.setIcon(emblem_icon(sign or "dot", theme().of_severity(sign)))
                step_button.setAccessibleDescription("Has an error" if sign == "error" else "")

    def _sign_of(self, step: str) -> str:
        """Return "tick" or "error" for a step that has been left behind, and otherwise ""."""
        draft = self.draft
        if step in (draft.step, "review") or not draft.has_reached(step):
            return ""
        if any(problem.is_error and step_of(problem) == step for problem in draft.problems):
            return "error"
        return "tick"

    def _refresh_buttons(self) -> None:
        draft = self.draft
        obstacle = self._obstacle
        is_last = draft.step == STEPS[-1]
        self.back.setEnabled(draft.step != STEPS[0])
        self.next.setVisible(not is_last)
        # A style that already has a name can be kept from any step.
        self.finish.setVisible(is_last or bool(draft.original.name))
        self.finish.setEnabled(not obstacle)
        self.finish.setToolTip(make_tooltip(obstacle))
        default_button = self.finish if is_last else self.next
        default_button.setDefault(True)
        self.finish_for_me.setEnabled(draft.has_errors or not draft.style.maneuvers)
        self.status.setText(obstacle if is_last else "")

    def _refresh_history(self) -> None:
        stack = self.draft.stack
        self.undo.setEnabled(stack.canUndo())
        self.undo.setToolTip(make_tooltip(stack.undoText()))
        self.redo.setEnabled(stack.canRedo())
        self.redo.setToolTip(make_tooltip(stack.redoText()))
