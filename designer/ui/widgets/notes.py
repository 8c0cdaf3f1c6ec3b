"""A list of problems or things to do, each with its sign and its one-click remedies."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from textwrap import fill
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QWidget

from designer.rules import Problem
from designer.rules.frozen import frozen
from designer.rules.styles.fixes import Fix
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, escape_ampersands, label
from designer.ui.widgets.emblem import EmblemView
from designer.ui.widgets.layouts import Item, column, put_in_scroll_area, row, with_role

_MARGIN = 0.55
_NARROWEST_EMS = 16
_BORDER_PIXELS = 1


@frozen
class Note:
    # "error", "warning", "note" or "tick".
    sign: str
    text: str
    # The text of each button, and what it does.
    remedies: tuple[tuple[str, Callable[[], object]], ...] = ()
    # Where the remedies are a style's fixes, those in the same order.
    fixes: tuple[Fix, ...] = ()


def make_problem_notes(
    problems: Sequence[Problem], apply: Callable[[Fix], object] | None = None
) -> list[Note]:
    """Return a note for each problem. With `apply`, its fixes are offered as remedies."""
    notes = []
    for problem in problems:
        remedies = []
        if apply:
            remedies = [(fix.label, partial(apply, fix)) for fix in problem.fixes]
        notes.append(Note(problem.severity, problem.message, tuple(remedies), problem.fixes))
    return notes


class _NoteRow(QWidget):
    fix_pointed_at = Signal(object)

    def __init__(self, most_remedies: int) -> None:
        super().__init__()
        self.note = Note("note", "")
        self._sign = EmblemView("note", 1.15, lambda theme: theme.of_severity(self.note.sign))
        self._text = label(wrap=True)
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.buttons: list[QPushButton] = []
        self._button_row = row(gap=0.3)
        for index in range(most_remedies):
            remedy_button = button("", partial(self._apply_remedy, index), "small")
            # Otherwise a long one would widen the panel.
            remedy_button.setMinimumWidth(em(3))
            remedy_button.installEventFilter(self)
            self.buttons.append(remedy_button)
            self._button_row.addWidget(remedy_button, 0, Qt.AlignmentFlag.AlignLeft)
        self._button_row.addStretch(1)
        sign = column(self._sign, None)
        sign.setContentsMargins(0, 2, 0, 0)
        body = column(self._text, self._button_row, gap=0.2)
        self.setLayout(row(sign, (body, 1), gap=0.45))

    def show_note(self, note: Note) -> None:
        self.note = note
        self._sign.set_name(note.sign)
        self._text.setText(note.text)
        for index, remedy_button in enumerate(self.buttons):
            remedy_button.setVisible(index < len(note.remedies))
        self._arrange_buttons()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            fixes = dict(zip(self.buttons, self.note.fixes, strict=False))
            self.fix_pointed_at.emit(fixes.get(cast(QPushButton, watched)))
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.fix_pointed_at.emit(None)
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_buttons()

    def _arrange_buttons(self) -> None:
        """Set the buttons side by side if they fit, and otherwise one above the other."""
        shown = self.buttons[: len(self.note.remedies)]
        for each, (text, _) in zip(shown, self.note.remedies, strict=False):
            each.setText(escape_ampersands(self._wrap(text)))
        needed_width = sum(each.sizeHint().width() for each in shown) + em(2)
        if needed_width <= self.width():
            self._button_row.setDirection(QBoxLayout.Direction.LeftToRight)
        else:
            self._button_row.setDirection(QBoxLayout.Direction.TopToBottom)

    def _wrap(self, text: str) -> str:
        """A button doesn't wrap by itself, and a fix must name all that it changes."""
        room = max(self.width(), em(_NARROWEST_EMS)) - em(3.5)
        needed = self.fontMetrics().horizontalAdvance(text)
        return text if needed <= room else fill(text, int(0.95 * len(text) * room / needed))

    def _apply_remedy(self, index: int) -> None:
        _, apply = self.note.remedies[index]
        apply()


class NotePanel(QFrame):
    """A panel that scrolls its notes, and takes no more height than they need."""

    def __init__(self, notes: "NoteList", least: float, *above: Item) -> None:
        super().__init__()
        self._area = put_in_scroll_area(column(*above, (notes, 1), gap=0.25))
        with_role(self, "panel")
        self.setLayout(column(self._area, margin=_MARGIN))
        self.setMinimumHeight(em(least))
        notes.shown.connect(self._fit_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit_height()

    def _fit_height(self) -> None:
        page = self._area.widget()
        assert page
        edges = 2 * (em(_MARGIN) + _BORDER_PIXELS)
        needed_height = page.heightForWidth(self.width() - edges) + edges
        self.setMaximumHeight(max(self.minimumHeight(), needed_height))


class NoteList(QWidget):
    shown = Signal()
    # With the fix whose button has the mouse or the focus, or with None.
    fix_pointed_at = Signal(object)

    def __init__(self, most_remedies: int = 2) -> None:
        super().__init__()
        self.notes: Sequence[Note] = ()
        # Rows are reused: building widgets would take most of a frame.
        self._rows = [_NoteRow(most_remedies)]
        self._rows[0].hide()
        self._rows[0].fix_pointed_at.connect(self.fix_pointed_at)
        self._column = column(self._rows[0], None, gap=0.4)
        self.setLayout(self._column)

    def show_notes(self, notes: Sequence[Note]) -> None:
        self.notes = notes
        had_focus = self._has_focus()
        self.prepare_rows(len(notes))
        for index, note_row in enumerate(self._rows):
            is_needed = index < len(notes)
            if is_needed:
                note_row.show_note(notes[index])
            note_row.setVisible(is_needed)
        if had_focus and not self._has_focus():
            # Qt passes a hidden button's focus on, which from a screen's end is to the rail.
            self.focusPreviousChild()
        self.shown.emit()

    def prepare_rows(self, count: int) -> None:
        while len(self._rows) < count:
            self._add_row()

    def remedy_buttons(self) -> list[QPushButton]:
        buttons = []
        for note_row in self._rows:
            buttons += [each for each in note_row.buttons if each.isVisibleTo(self)]
        return buttons

    def _add_row(self) -> None:
        last_button = self._rows[-1].buttons[-1]
        new_row = _NoteRow(len(self._rows[0].buttons))
        self._column.insertWidget(len(self._rows), new_row)
        self._rows.append(new_row)
        new_row.hide()
        new_row.fix_pointed_at.connect(self.fix_pointed_at)
        # A new widget would come last of all in the window's Tab order.
        for first, second in pairwise([last_button, *new_row.buttons]):
            self.setTabOrder(first, second)

    def _has_focus(self) -> bool:
        return any(each.hasFocus() for each in self.remedy_buttons())
