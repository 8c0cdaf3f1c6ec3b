"""The selected style: its card, how its numbers come about, its notes and its problems."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget

from designer.printing.style_card import style_card
from designer.rules import Fix, Style, check_style, style_numbers
from designer.ui.text_size import em
from designer.ui.widgets.basics import caption, label
from designer.ui.widgets.layouts import column, panel, put_in_frame, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, NoteList, problem_notes
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.advice.strength_panel import StrengthPanel

ALL_WELL = Note("tick", "This style keeps every rule.")
_MOST_NOTES_SHOWN = 20_000
_MOST_CARDS = 24


class StyleDetails(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = None
        self._styles: Sequence[Style] = ()
        self.card = PaperView("The style's card")
        self.problems = NoteList()
        self.working, self.notes = label(wrap=True), label(wrap=True)
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notes_caption = caption("Notes")
        about = column(
            caption("The numbers"), self.working, self._notes_caption, self.notes, None, gap=0.2
        )
        checks = column(caption("Rules check"), (self.problems, 1), gap=0.2)
        self._facts = put_in_frame(
            row((panel(put_in_scroll_area(about)), 2), (panel(put_in_scroll_area(checks)), 3))
        )
        self._holder = column()
        for name, layout in (
            ("Card", column((self.card, 9), (self._facts, 2))),
            ("Strength", self._holder),
        ):
            layout.setContentsMargins(0, em(0.45), 0, 0)
            self.addTab(put_in_frame(layout), name)
        self.currentChanged.connect(self._weigh)

    @cached_property
    def strength(self) -> "StrengthPanel":
        """Built when first needed, to keep the start quick."""
        from designer.ui.advice.strength_panel import StrengthPanel

        self._holder.addWidget(strength := StrengthPanel(self._workspace))
        return strength

    def show_several(self, styles: Sequence[Style]) -> None:
        book = self._workspace.book
        if len(styles) > _MOST_CARDS:
            self.show_message(f"{len(styles)} styles are selected. Print puts them in one job.")
        else:
            self.show_message("")
            self.card.show_faces([style_card(book, each, INDEX_CARD)[0] for each in styles])
        self._styles = styles
        self._weigh()

    def _weigh(self) -> None:
        if self.currentIndex():
            self.strength.show_styles(self._styles)

    def show_style(self, style: Style, fix: Callable[[Fix], object] | None) -> None:
        book, self._styles = self._workspace.book, [style]
        self._weigh()
        if (shown := (book, style, fix)) == self._shown:
            return
        self._shown = shown
        self.card.show_faces(style_card(book, style, INDEX_CARD))
        self.card.verticalScrollBar().setValue(0)
        self.working.setText("\n".join(style_numbers(book, style).explained()))
        self.notes.setText(style.notes[:_MOST_NOTES_SHOWN])
        for each in (self.notes, self._notes_caption):
            each.setVisible(bool(style.notes.strip()))
        problems = check_style(book, style)
        verdict = [] if any(problem.is_error for problem in problems) else [ALL_WELL]
        self.problems.show_notes(verdict + problem_notes(problems, fix))
        self._facts.setFixedHeight(em(11.5 if fix and any(p.fixes for p in problems) else 8.2))
        self._facts.show()

    def show_message(self, message: str) -> None:
        self.card.show_faces((), message)
        self._facts.hide()
        self._shown = None
        self._styles = ()
        self._weigh()
