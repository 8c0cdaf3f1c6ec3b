"""A list of problems or things to do, each with its sign and its one-click remedies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QWidget

from designer.rules import Fix, Problem
from designer.rules.words import shorten
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.emblem import EmblemView
from designer.ui.widgets.layouts import Item, column, put_in_scroll_area, row, with_role
from designer.ui.widgets.plain_text import escape_ampersands

_MOST_REMEDIES = 2
_MARGIN = 0.55


@dataclass(frozen=True)
class Note:
    # "error", "warning", "note" or "tick".
    sign: str
    text: str
    remedies: tuple[tuple[str, Callable[[], object]], ...] = ()


def problem_notes(
    problems: Sequence[Problem], apply: Callable[[Fix], object] | None = None
) -> list[Note]:
    return [
        Note(
            problem.severity,
            problem.message,
            tuple((fix.label, partial(apply, fix)) for fix in problem.fixes) if apply else (),
        )
        for problem in problems
    ]


class _NoteRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.note = Note("note", "")
        self._sign = EmblemView("note", 1.15, lambda theme: theme.of_severity(self.note.sign))
        self._text = label(wrap=True)
        self.buttons = [
            button("", partial(self._remedy, at), "small") for at in range(_MOST_REMEDIES)
        ]
        sign = column(self._sign, None)
        sign.setContentsMargins(0, 2, 0, 0)
        self._remedies = row(gap=0.3)
        for each in self.buttons:
            # Or a long one would widen the panel.
            each.setMinimumWidth(em(3))
            self._remedies.addWidget(each, 0, Qt.AlignmentFlag.AlignLeft)
        self._remedies.addStretch(1)
        body = column(self._text, self._remedies, gap=0.2)
        self.setLayout(row(sign, (body, 1), gap=0.45))
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)

    def show_note(self, note: Note) -> None:
        self.note = note
        self._sign.set_name(note.sign)
        self._text.setText(note.text)
        for at, each in enumerate(self.buttons):
            if at < len(note.remedies):
                each.setText(escape_ampersands(shorten(note.remedies[at][0])))
            each.setVisible(at < len(note.remedies))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        shown = self.buttons[: len(self.note.remedies)]
        fits = sum(each.sizeHint().width() for each in shown) + em(2) <= self.width()
        way = QBoxLayout.Direction
        self._remedies.setDirection(way.LeftToRight if fits else way.TopToBottom)

    def _remedy(self, at: int) -> None:
        self.note.remedies[at][1]()


class NotePanel(QFrame):
    """A panel that scrolls its notes, and takes no more height than they need."""

    def __init__(self, notes: "NoteList", least: float, *above: Item) -> None:
        super().__init__()
        self._area = put_in_scroll_area(column(*above, (notes, 1), gap=0.25))
        with_role(self, "panel").setLayout(column(self._area, margin=_MARGIN))
        self.setMinimumHeight(em(least))
        notes.shown.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        page, edges = self._area.widget(), 2 * em(_MARGIN) + 2
        assert page
        needed = page.heightForWidth(self.width() - edges) + edges
        self.setMaximumHeight(max(self.minimumHeight(), needed))


class NoteList(QWidget):
    shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.notes: Sequence[Note] = ()
        # Rows are reused: building widgets would take most of a frame.
        self._rows = [_NoteRow()]
        self._rows[0].hide()
        self._column = column(self._rows[0], None, gap=0.4)
        self.setLayout(self._column)

    def show_notes(self, notes: Sequence[Note]) -> None:
        self.notes, had_focus = notes, self._has_focus()
        while len(self._rows) < len(notes):
            self._rows.append(_NoteRow())
            self._column.insertWidget(len(self._rows) - 1, self._rows[-1])
            # A new widget would come last of all in the window's Tab order.
            for pair in pairwise([self._rows[-2].buttons[-1], *self._rows[-1].buttons]):
                self.setTabOrder(*pair)
        for at, each in enumerate(self._rows):
            if at < len(notes):
                each.show_note(notes[at])
            each.setVisible(at < len(notes))
        if had_focus and not self._has_focus():
            # Qt passes a hidden button's focus on, which from a screen's end is to the rail.
            self.focusPreviousChild()
        self.shown.emit()

    def remedy_buttons(self) -> list[QPushButton]:
        return [each for line in self._rows for each in line.buttons if each.isVisibleTo(self)]

    def _has_focus(self) -> bool:
        return any(each.hasFocus() for each in self.remedy_buttons())
