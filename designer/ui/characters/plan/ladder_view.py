"""Each of a character's styles as a ladder of learned, ready and locked maneuvers."""

from dataclasses import dataclass

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from designer.rules.advice.plans.gains import Gain
from designer.rules.characters.steps import LearningStep
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import current_of, make_tooltip
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.store_view import ROOT, Index, paint_highlight

_SIGNS = {"learned": "tick", "ready": "dot", "locked": "locked"}
# More than a row can show. Measuring all of a very long text would be slow.
_MOST_LETTERS = 300


@dataclass(frozen=True)
class LadderRow:
    step: LearningStep
    colour: str
    is_goal: bool
    # The level that the plan has it at.
    planned_level: int | None
    # What learning it would add, once that is worked out.
    gain: Gain | None = None


class LadderModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.ladder_rows: list[LadderRow] = []

    def show_rows(self, rows: list[LadderRow]) -> None:
        """Show the rows. If they are for the same steps as before, the selection is kept."""
        old_goals = [row.step.goal for row in self.ladder_rows]
        new_goals = [row.step.goal for row in rows]
        if new_goals == old_goals:
            self.ladder_rows = rows
            if rows:
                self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))
        else:
            self.beginResetModel()
            self.ladder_rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ladder_rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        step = self.ladder_rows[index.row()].step
        description = f"{step.name}: {step.note}"
        if role == Qt.ItemDataRole.DisplayRole:
            return step.name
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return description
        if role == Qt.ItemDataRole.ToolTipRole:
            return make_tooltip(description)
        return None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, model: LadderModel, view: QListView) -> None:
        super().__init__(view)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        step = self._model.ladder_rows[index.row()].step
        height = em(1.75) if step.maneuver else em(2.3)
        return QSize(em(10), height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._model.ladder_rows[index.row()]
        colours = theme()
        area = option.rect.adjusted(3, 1, -3, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # A line parts each style from the one above.
        if not row.step.maneuver and index.row() > 0:
            painter.setPen(QColor(colours.line))
            painter.drawLine(option.rect.topLeft(), option.rect.topRight())
        paint_highlight(painter, area, option.state)
        _draw_row(painter, row, area)
        painter.restore()


def _draw_row(painter: QPainter, row: LadderRow, area: QRect) -> None:
    """Draw from left to right: the state's sign, the rank, the name, the gain and the note."""
    step = row.step
    colours = theme()
    state_inks = {"learned": colours.good, "ready": colours.accent, "locked": colours.muted}
    state_ink = state_inks[step.state]
    small_font = scaled_font(0.9)
    _draw_sign(painter, _SIGNS[step.state], state_ink, area.adjusted(em(0.35), 0, 0, 0))

    # What is still free. Each part that is drawn takes some from its left.
    room = area.adjusted(em(1.7), 0, -em(0.4), 0)
    if step.maneuver:
        _draw_text(painter, str(step.maneuver.rank), small_font, colours.muted, room)
        room.setLeft(room.left() + em(1))
        name_font = scaled_font(bold=step.state != "locked")
        name_ink = colours.text
    else:
        name_font = scaled_font(1.15, heading=True)
        name_ink = colours.tint(row.colour)
    two_thirds = room.adjusted(0, 0, -room.width() // 3, 0)
    name_width = _draw_text(painter, step.name, name_font, name_ink, two_thirds)
    room.setLeft(room.left() + name_width + em(0.35))

    if row.is_goal:
        _draw_sign(painter, "goal", colours.accent, room)
        room.setLeft(room.left() + em(1.2))
    if row.gain and row.gain.brief:
        gain_width = _draw_text(painter, row.gain.brief, small_font, colours.good, room)
        room.setLeft(room.left() + gain_width + em(0.5))

    note = step.note[:_MOST_LETTERS]
    if row.planned_level:
        note = f"Planned for level {row.planned_level}"
    elif step.state == "locked" and QFontMetrics(small_font).horizontalAdvance(note) > room.width():
        # The tooltip and the panel below say in full what it waits for.
        note = "Not yet"
    _draw_text(painter, note, small_font, state_ink, room, Qt.AlignmentFlag.AlignRight)


def _draw_sign(painter: QPainter, sign: str, colour: str, room: QRect) -> None:
    """Draw the sign at the left of `room`."""
    square = QRect(room.left(), room.center().y() - em(0.5) + 1, em(1), em(1))
    draw_emblem(painter, sign, colour, square)


def _draw_text(
    painter: QPainter,
    text: str,
    font: QFont,
    colour: str,
    room: QRect,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> int:
    """Draw as much of the text as fits, and return the width that it took."""
    metrics = QFontMetrics(font)
    shown = metrics.elidedText(text[:_MOST_LETTERS], Qt.TextElideMode.ElideRight, room.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, shown)
    return metrics.horizontalAdvance(shown)


class LadderView(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.rows = LadderModel()
        self.setAccessibleName("Styles and their maneuvers")
        self.setModel(self.rows)
        self.setItemDelegate(_RowPainter(self.rows, self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)

    @property
    def current(self) -> LadderRow | None:
        return current_of(self, self.rows.ladder_rows)

    def show_rows(self, rows: list[LadderRow]) -> None:
        """Show the rows, and select a style that is new to them. Otherwise the selection stays."""
        selected = self.current
        old_styles = {row.step.style for row in self.rows.ladder_rows}
        self.rows.show_rows(rows)
        if rows and not self.currentIndex().isValid():
            self.setCurrentIndex(self.rows.index(_find_row_to_select(rows, old_styles, selected)))


def _find_row_to_select(
    rows: list[LadderRow], old_styles: set[str], selected: LadderRow | None
) -> int:
    for at, row in enumerate(rows):
        if row.step.style not in old_styles:
            return at
    for at, row in enumerate(rows):
        if selected and row.step.goal == selected.step.goal:
            return at
    return 0
