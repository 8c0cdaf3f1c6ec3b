"""The selected style: its card, how its numbers come about, its notes and its problems."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from designer.printing.options import CARD_SIZES
from designer.printing.stock import Stock
from designer.printing.style_card import style_card
from designer.rules import Fix, Rulebook, Style, check_style, style_numbers
from designer.ui.theme import em
from designer.ui.widgets.basics import boxed, caption, column, label, panel, row, scrolling
from designer.ui.widgets.notes import Note, NoteList, problem_notes
from designer.ui.widgets.paper_view import PaperView

SCREEN_CARD = Stock(*CARD_SIZES["3x5"][1:])
ALL_WELL = Note("tick", "This style keeps every rule.")
_MOST_NOTES_SHOWN = 20_000


class StyleDetails(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.card = PaperView("The style's card")
        self.problems = NoteList()
        self.working, self.notes = label(wrap=True), label(wrap=True)
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notes_caption = caption("Notes")
        about = column(
            caption("The numbers"), self.working, self._notes_caption, self.notes, None, gap=0.2
        )
        checks = column(caption("Rules check"), (self.problems, 1), gap=0.2)
        self._facts = boxed(row((panel(scrolling(about)), 2), (panel(scrolling(checks)), 3)))
        self._facts.setMinimumHeight(em(8.2))
        self.setLayout(column((self.card, 9), (self._facts, 2)))

    def show_style(self, book: Rulebook, style: Style, fix: Callable[[Fix], object] | None) -> None:
        self.card.show_faces(style_card(book, style, SCREEN_CARD))
        self.card.verticalScrollBar().setValue(0)
        self.working.setText("\n".join(style_numbers(book, style).explained()))
        self.notes.setText(style.notes[:_MOST_NOTES_SHOWN])
        for each in (self.notes, self._notes_caption):
            each.setVisible(bool(style.notes.strip()))
        problems = check_style(book, style)
        verdict = [] if any(problem.is_error for problem in problems) else [ALL_WELL]
        self.problems.show_notes(verdict + problem_notes(problems, fix))
        self._facts.show()

    def show_message(self, message: str) -> None:
        self.card.show_faces((), message)
        self._facts.hide()
