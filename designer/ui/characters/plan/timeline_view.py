"""The timeline of a plan: a row for each level, with a chip for each lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from PySide6.QtCore import QAbstractTableModel, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from designer.rules.characters.timeline import COMBINING_NOTE, LevelRow, Milestone
from designer.rules.words import shorten
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import make_tooltip
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.store_view import ROOT, Index

_FONT_SCALE = 0.95
# In ems.
_HEIGHT = 1.45
_GAP = 0.2
# In ems.
_NOTE_HEIGHT = 1.4


class PlanColumn(IntEnum):
    LEVEL = 0
    GAINED = 1
    LESSONS = 2
    SPENT = 3
    SAVED = 4
    # These are there only while a second plan is beside the first.
    OTHER_LESSONS = 5
    OTHER_SAVED = 6


LESSON_COLUMNS = (PlanColumn.LESSONS, PlanColumn.OTHER_LESSONS)
_OTHER_PLAN_COLUMNS = (PlanColumn.OTHER_LESSONS, PlanColumn.OTHER_SAVED)
# A column of lessons is headed by its plan's name.
_HEADINGS: dict[int, str] = {
    PlanColumn.LEVEL: "Level",
    PlanColumn.GAINED: "New slots",
    PlanColumn.SPENT: "Spent",
    PlanColumn.SAVED: "Saved",
    PlanColumn.OTHER_SAVED: "Saved",
}


@dataclass(frozen=True)
class PlanTimeline:
    name: str
    stages: Sequence[LevelRow]


class TimelineModel(QAbstractTableModel):
    """The plan in use and, if there is a second plan, that one beside it."""

    def __init__(self) -> None:
        super().__init__()
        self._plans: Sequence[PlanTimeline] = ()

    @property
    def is_comparing(self) -> bool:
        return len(self._plans) > 1

    def show_plans(self, plans: Sequence[PlanTimeline]) -> None:
        self.beginResetModel()
        self._plans = plans
        self.endResetModel()

    def milestones_at(self, row: int, column: int = PlanColumn.LESSONS) -> tuple[Milestone, ...]:
        if column not in LESSON_COLUMNS or row < 0:
            return ()
        return self._plan_in(column).stages[row].marks

    def note_at(self, row: int, column: int) -> str:
        """Return what is written under the cell's lessons, which is mostly nothing."""
        is_marked = column in LESSON_COLUMNS and self._plan_in(column).stages[row].opens_combining
        return COMBINING_NOTE if is_marked else ""

    def rowCount(self, parent: Index = ROOT) -> int:
        if parent.isValid():
            return 0
        return min((len(plan.stages) for plan in self._plans), default=0)

    def columnCount(self, parent: Index = ROOT) -> int:
        if parent.isValid():
            return 0
        if self.is_comparing:
            return len(PlanColumn)
        return len(PlanColumn) - len(_OTHER_PLAN_COLUMNS)

    def headerData(self, column: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if orientation != Qt.Orientation.Horizontal or role != Qt.ItemDataRole.DisplayRole:
            return None
        if column not in LESSON_COLUMNS:
            return _HEADINGS[column]
        if column == PlanColumn.OTHER_LESSONS and not self.is_comparing:
            return ""
        return self._plan_in(column).name if self._plans else ""

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.ToolTipRole:
            milestones = self.milestones_at(index.row(), index.column())
            lines = [
                *map(describe_milestone, milestones),
                self.note_at(index.row(), index.column()),
            ]
            return make_tooltip("\n".join(filter(None, lines))) or None
        if role == Qt.ItemDataRole.DisplayRole:
            stage = self._plan_in(index.column()).stages[index.row()]
            return _write_cell(stage, index.column())
        return None

    def _plan_in(self, column: int) -> PlanTimeline:
        return self._plans[1] if column in _OTHER_PLAN_COLUMNS else self._plans[0]


def describe_milestone(milestone: Milestone) -> str:
    verb = "learned at" if milestone.is_learned else "planned for"
    text = f"{milestone.name}: {verb} level {milestone.lesson.level}"
    if milestone.why_free:
        text += f", {milestone.why_free}"
    return f"{text}. {milestone.fault}".strip()


def _write_cell(stage: LevelRow, column: int) -> str:
    if column == PlanColumn.LEVEL:
        return str(stage.level)
    if column == PlanColumn.GAINED:
        return f"+{stage.gained}" if stage.gained else ""
    if column in LESSON_COLUMNS:
        return ", ".join(milestone.name for milestone in stage.marks)
    if column == PlanColumn.SPENT:
        return str(stage.spent) if stage.spent else ""
    return str(stage.saved)


def place_chips(milestones: Sequence[Milestone], cell: QRect) -> list[QRect]:
    """Return where each chip goes. They wrap like words, and are centred from top to bottom."""
    if not milestones:
        return []
    metrics = QFontMetrics(scaled_font(_FONT_SCALE))
    gap = em(_GAP)
    places: list[QRect] = []
    x = cell.left() + gap
    y = cell.top() + gap
    for milestone in milestones:
        padding = em(2) if _sign_of(milestone) else em(1)
        width = metrics.horizontalAdvance(_text_of(milestone)) + padding
        width = min(width, cell.width() - 2 * gap)
        if places and x + width > cell.right():
            x = cell.left() + gap
            y += em(_HEIGHT) + gap
        places.append(QRect(x, y, width, em(_HEIGHT)))
        x += width + gap
    spare = max(0, cell.bottom() - gap - places[-1].bottom())
    return [place.translated(0, spare // 2) for place in places]


def measure_chips(milestones: Sequence[Milestone], width: int) -> int:
    """Return the height that a cell of this width needs. An empty one has room for one line."""
    places = place_chips(milestones, QRect(0, 0, width, 0))
    last_top = places[-1].top() if places else em(_GAP)
    return last_top + em(_HEIGHT) + em(_GAP) + 1


def draw_chip(
    painter: QPainter, milestone: Milestone, place: QRect, colour: str, *, has_focus: bool
) -> None:
    colours = theme()
    ink = colours.error if milestone.fault else colours.tint(colour)
    outline = QPen(QColor(colours.text), 2) if has_focus else QPen(QColor(ink), 1)
    if not (milestone.is_learned or has_focus):
        outline.setStyle(Qt.PenStyle.DashLine)
    painter.setPen(outline)
    painter.setBrush(QColor(colours.hover if milestone.is_learned else colours.field))
    painter.drawRoundedRect(place.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

    room = place.adjusted(em(0.5), 0, 0, 0)
    if sign := _sign_of(milestone):
        square = QRect(place.left() + em(0.35), place.center().y() - em(0.4), em(0.9), em(0.9))
        draw_emblem(painter, sign, ink, square)
        room.setLeft(room.left() + em(1))
    painter.setFont(scaled_font(_FONT_SCALE))
    painter.setPen(QColor(ink))
    metrics = painter.fontMetrics()
    shown = metrics.elidedText(_text_of(milestone), Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, shown)


def _text_of(milestone: Milestone) -> str:
    name = shorten(milestone.name)
    return f"{name} ({milestone.cost})" if milestone.cost else name


def _sign_of(milestone: Milestone) -> str:
    if milestone.fault:
        return "error"
    if milestone.is_learned:
        return "tick"
    if milestone.is_goal:
        return "goal"
    return ""


class _CellPainter(QStyledItemDelegate):
    def __init__(self, view: "TimelineView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        milestones = self._view.rows.milestones_at(index.row(), index.column())
        width = self._view.columnWidth(index.column())
        return QSize(em(3), measure_chips(milestones, width) + self._view.note_height(index))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = option.rect
        level = index.row() + 1
        painter.save()
        self._draw_background(painter, cell, level)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.column() in LESSON_COLUMNS:
            self._draw_chips(painter, self._view.room_for_chips(index), index)
            self._draw_note(painter, cell, index)
        else:
            self._draw_number(painter, cell, index)
        if index.column() == PlanColumn.GAINED and self._view.is_placing:
            self._draw_verdict(painter, cell, level)
        painter.restore()

    def _draw_background(self, painter: QPainter, cell: QRect, level: int) -> None:
        view = self._view
        colours = theme()
        if level == view.current_level and (view.hasFocus() or view.is_placing):
            painter.fillRect(cell, QColor(colours.selected))
        elif view.why_not_at.get(level):
            painter.fillRect(cell, QColor(colours.desk))
        painter.setPen(QColor(colours.accent if level == view.character_level else colours.line))
        painter.drawLine(cell.bottomLeft(), cell.bottomRight())

    def _draw_chips(self, painter: QPainter, cell: QRect, index: Index) -> None:
        view = self._view
        focused = None
        is_current_cell = (
            index.row() + 1 == view.current_level and index.column() == PlanColumn.LESSONS
        )
        if is_current_cell and view.hasFocus() and not view.is_placing:
            focused = view.current_milestone
        milestones = view.rows.milestones_at(index.row(), index.column())
        for milestone, place in zip(milestones, place_chips(milestones, cell), strict=True):
            colour = view.style_colours.get(milestone.lesson.school, theme().muted)
            draw_chip(painter, milestone, place, colour, has_focus=milestone is focused)

    def _draw_note(self, painter: QPainter, cell: QRect, index: Index) -> None:
        """Draw the note at the foot of the cell, over a line."""
        note = self._view.rows.note_at(index.row(), index.column())
        if not note:
            return
        painter.setPen(QPen(QColor(theme().good), 2))
        painter.drawLine(cell.bottomLeft(), cell.bottomRight())
        painter.setFont(scaled_font(0.9))
        room = cell.adjusted(em(0.3), cell.height() - em(_NOTE_HEIGHT), 0, -2)
        shown = painter.fontMetrics().elidedText(note, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, shown)

    def _draw_number(self, painter: QPainter, cell: QRect, index: Index) -> None:
        colours = theme()
        text = str(index.data())
        is_level = index.column() == PlanColumn.LEVEL
        if is_level and index.row() + 1 == self._view.character_level:
            text += " now"
            ink = colours.accent
        elif is_level:
            ink = colours.text
        elif text.startswith("-"):
            ink = colours.error
        else:
            ink = colours.muted
        painter.setFont(scaled_font(bold=is_level))
        painter.setPen(QColor(ink))
        painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)

    def _draw_verdict(self, painter: QPainter, cell: QRect, level: int) -> None:
        """Draw a lock or a tick, for whether the level can take the lesson being moved."""
        square = QRect(cell.left() - 1, cell.center().y() - em(0.4), em(0.9), em(0.9))
        if self._view.why_not_at.get(level):
            draw_emblem(painter, "locked", theme().muted, square)
        else:
            draw_emblem(painter, "tick", theme().good, square)


class TimelineView(QTableView):
    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.rows = TimelineModel()
        self.character_level = 1
        self.style_colours: Mapping[str, str] = {}
        # While a lesson is being moved: why each level can't take it, or "" if it can.
        self.why_not_at: Mapping[int, str] = {}
        # Which of the current level's chips has the focus.
        self._chip = 0
        self.setAccessibleName("Timeline")
        self.setModel(self.rows)
        self.setItemDelegate(_CellPainter(self))
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setDefaultSectionSize(em(4.1))
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().sectionResized.connect(self._fit_rows)

    @property
    def current_level(self) -> int:
        return self.currentIndex().row() + 1

    @property
    def current_milestone(self) -> Milestone | None:
        milestones = self.rows.milestones_at(self.currentIndex().row())
        if not milestones:
            return None
        return milestones[min(self._chip, len(milestones) - 1)]

    @property
    def is_placing(self) -> bool:
        return bool(self.why_not_at)

    def show_plans(
        self, plans: Sequence[PlanTimeline], character_level: int, style_colours: Mapping[str, str]
    ) -> None:
        kept_level = self.current_level or character_level
        kept_scroll = self.verticalScrollBar().value()
        self.character_level = character_level
        self.style_colours = style_colours
        self.rows.show_plans(plans)
        header = self.horizontalHeader()
        for column in range(self.rows.columnCount()):
            if column in LESSON_COLUMNS:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
            else:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(PlanColumn.GAINED, header.sectionSizeHint(PlanColumn.GAINED))
        self._fit_columns()
        self.go_to(kept_level)
        self.verticalScrollBar().setValue(kept_scroll)

    def open_at_present(self) -> None:
        self.go_to(self.character_level)
        # The rows have their heights only once the page is laid out.
        QTimer.singleShot(0, self, self._scroll_to_current)

    def _scroll_to_current(self) -> None:
        self.updateGeometries()
        self.scrollTo(self.currentIndex(), self.ScrollHint.PositionAtTop)

    def go_to(self, level: int) -> None:
        """Make the level current, or the nearest that there is."""
        level = min(max(level, 1), self.rows.rowCount())
        self.setCurrentIndex(self.rows.index(level - 1, PlanColumn.LESSONS))
        self.viewport().update()

    def step_through_chips(self, step: int) -> None:
        """Move the focus along the current level's chips, and round from the last to the first."""
        count = len(self.rows.milestones_at(self.currentIndex().row()))
        self._chip = (self._chip + step) % max(1, count)

    def note_height(self, index: Index) -> int:
        return em(_NOTE_HEIGHT) if self.rows.note_at(index.row(), index.column()) else 0

    def room_for_chips(self, index: Index) -> QRect:
        return self.visualRect(index).adjusted(0, 0, 0, -self.note_height(index))

    def chip_places(self, level: int) -> list[QRect]:
        """Return where the level's chips are in the viewport."""
        cell = self.room_for_chips(self.rows.index(level - 1, PlanColumn.LESSONS))
        return place_chips(self.rows.milestones_at(level - 1), cell)

    def point_at(self, point: QPoint) -> Milestone | None:
        """Make the level there current. If a chip is there, focus it and return its milestone."""
        row = self.rowAt(point.y())
        if row < 0:
            return None
        level = row + 1
        hits = [at for at, place in enumerate(self.chip_places(level)) if place.contains(point)]
        self._chip = hits[0] if hits else 0
        self.go_to(level)
        return self.current_milestone if hits else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        # What is spent can be seen from the chips, so it gives way when they need the room.
        self.setColumnHidden(PlanColumn.SPENT, self.rows.is_comparing or self.width() < em(30))
        self._fit_rows()

    def _fit_rows(self) -> None:
        # One by one, as Qt's way to do them all makes room for the hidden row headings.
        heights = [self.sizeHintForRow(row) for row in range(self.rows.rowCount())]
        spare = max(0, self.viewport().height() - sum(heights))
        padding = min(spare // max(1, len(heights)), em(1))
        for row, height in enumerate(heights):
            self.setRowHeight(row, height + padding)
