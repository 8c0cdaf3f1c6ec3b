"""Levels down the page, each with its slots and with its lessons as chips."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from designer.rules.characters.timeline import Milestone
from designer.ui.characters.timeline_chips import draw_chip, measure_chips, place_chips
from designer.ui.characters.timeline_model import (
    LESSON_COLUMNS,
    Column,
    PlanTimeline,
    TimelineModel,
)
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.store_model import Index

# In ems.
_NOTE_HEIGHT = 1.4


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
        if index.column() == Column.GAINED and self._view.is_placing:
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
        is_current_cell = index.row() + 1 == view.current_level and index.column() == Column.LESSONS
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
        is_level = index.column() == Column.LEVEL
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
        header.resizeSection(Column.GAINED, header.sectionSizeHint(Column.GAINED))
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
        self.setCurrentIndex(self.rows.index(level - 1, Column.LESSONS))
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
        cell = self.room_for_chips(self.rows.index(level - 1, Column.LESSONS))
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
        self.setColumnHidden(Column.SPENT, self.rows.is_comparing or self.width() < em(30))
        self._fit_rows()

    def _fit_rows(self) -> None:
        # One by one, as Qt's way to do them all makes room for the hidden row headings.
        heights = [self.sizeHintForRow(row) for row in range(self.rows.rowCount())]
        spare = max(0, self.viewport().height() - sum(heights))
        padding = min(spare // max(1, len(heights)), em(1))
        for row, height in enumerate(heights):
            self.setRowHeight(row, height + padding)
