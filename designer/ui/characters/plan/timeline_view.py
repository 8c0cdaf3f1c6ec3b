"""The timeline of a plan: a row for each level, with a chip for each lesson."""

from collections.abc import Mapping, Sequence
from enum import IntEnum

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QPainter,
    QPen,
    QResizeEvent,
    QStandardItem,
    QStandardItemModel,
)
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from designer.printing.layout.emblems import style_colour
from designer.rules import Character, Rulebook
from designer.rules.characters.character import Plan
from designer.rules.characters.steps import COMBINING_NOTE, LevelRow, Milestone, build_timeline
from designer.rules.names import shorten
from designer.ui.characters.plan.ladder_view import draw_text
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import make_tooltip
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.store_view import Index

_FONT_SCALE = 0.95
# In ems.
_HEIGHT = 1.45
_GAP = 0.2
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


def describe_milestone(milestone: Milestone) -> str:
    verb = "learned at" if milestone.is_learned else "planned for"
    text = f"{milestone.name}: {verb} level {milestone.lesson.level}"
    if milestone.why_free:
        text += f", {milestone.why_free}"
    return f"{text}. {milestone.fault}".strip()


def _make_cells(stage: LevelRow, beside: Sequence[LevelRow]) -> list[QStandardItem]:
    """Return a level's cells, in the order of `PlanColumn`."""
    cells = [
        QStandardItem(str(stage.level)),
        QStandardItem(f"+{stage.gained}" if stage.gained else ""),
        _make_lessons_cell(stage),
        QStandardItem(str(stage.spent) if stage.spent else ""),
        QStandardItem(str(stage.saved)),
    ]
    for other in beside:
        cells += [_make_lessons_cell(other), QStandardItem(str(other.saved))]
    return cells


def _make_lessons_cell(stage: LevelRow) -> QStandardItem:
    lines = [describe_milestone(milestone) for milestone in stage.marks]
    if stage.opens_combining:
        lines.append(COMBINING_NOTE)
    cell = QStandardItem(", ".join(milestone.name for milestone in stage.marks))
    cell.setToolTip(make_tooltip("\n".join(lines)))
    return cell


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
    draw_text(painter, _text_of(milestone), scaled_font(_FONT_SCALE), ink, room)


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
        milestones = self._view.milestones_at(index.row(), index.column())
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
            if self._view.note_height(index):
                self._draw_note(painter, cell)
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
        milestones = view.milestones_at(index.row(), index.column())
        for milestone, place in zip(milestones, place_chips(milestones, cell), strict=True):
            colour = view.style_colours.get(milestone.lesson.school, theme().muted)
            draw_chip(painter, milestone, place, colour, has_focus=milestone is focused)

    def _draw_note(self, painter: QPainter, cell: QRect) -> None:
        """Draw the note at the foot of the cell, over a line."""
        painter.setPen(QPen(QColor(theme().good), 2))
        painter.drawLine(cell.bottomLeft(), cell.bottomRight())
        room = cell.adjusted(em(0.3), cell.height() - em(_NOTE_HEIGHT), 0, -2)
        draw_text(painter, COMBINING_NOTE, scaled_font(0.9), theme().good, room)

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
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.rows = QStandardItemModel(self)
        # The levels of the plan in use and of any plan beside it, by the column of their lessons.
        self._stages: dict[int, Sequence[LevelRow]] = {}
        # The id and level of the character that it was last turned to the present for.
        self._opened_for = ("", 0)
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
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().sectionResized.connect(self._fit_rows)

    @property
    def current_level(self) -> int:
        return self.currentIndex().row() + 1

    @property
    def current_milestone(self) -> Milestone | None:
        milestones = self.milestones_at(self.currentIndex().row())
        if not milestones:
            return None
        return milestones[min(self._chip, len(milestones) - 1)]

    @property
    def is_placing(self) -> bool:
        return bool(self.why_not_at)

    def show_plans(self, book: Rulebook, character: Character, plans: Sequence[Plan]) -> None:
        """Show the plan in use and, if there is a second plan, that one beside it."""
        kept_level = self.current_level or character.level
        kept_scroll = self.verticalScrollBar().value()
        self.character_level = character.level
        self.style_colours = {key: style_colour(book, own) for key, own in character.styles.items()}
        timelines = [build_timeline(book, character, plan) for plan in plans]
        headings = ["Level", "New slots", plans[0].title, "Spent", "Saved"]
        for other in plans[1:]:
            headings += [other.title, "Saved"]
        # Clearing the model would resize each column, and so measure every row several times.
        self._stages = dict(zip(LESSON_COLUMNS, timelines, strict=False))
        self.rows.setRowCount(min(map(len, timelines)))
        self.rows.setColumnCount(len(headings))
        self.rows.setHorizontalHeaderLabels(headings)
        for row, (stage, *beside) in enumerate(zip(*timelines, strict=False)):
            for column, cell in enumerate(_make_cells(stage, beside)):
                self.rows.setItem(row, column, cell)
        header = self.horizontalHeader()
        for column in self._stages:
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(PlanColumn.GAINED, header.sectionSizeHint(PlanColumn.GAINED))
        self._fit_columns()
        self.go_to(kept_level)
        self.verticalScrollBar().setValue(kept_scroll)
        if self._opened_for != (character.id, character.level):
            self._opened_for = (character.id, character.level)
            self.go_to(character.level)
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
        count = len(self.milestones_at(self.currentIndex().row()))
        self._chip = (self._chip + step) % max(1, count)

    def milestones_at(self, row: int, column: int = PlanColumn.LESSONS) -> tuple[Milestone, ...]:
        if column not in self._stages or row < 0:
            return ()
        return self._stages[column][row].marks

    def note_height(self, index: Index) -> int:
        """Return the room for the note that styles can be combined, which few cells have."""
        stages = self._stages.get(index.column())
        return em(_NOTE_HEIGHT) if stages and stages[index.row()].opens_combining else 0

    def room_for_chips(self, index: Index) -> QRect:
        return self.visualRect(index).adjusted(0, 0, 0, -self.note_height(index))

    def chip_places(self, level: int) -> list[QRect]:
        """Return where the level's chips are in the viewport."""
        cell = self.room_for_chips(self.rows.index(level - 1, PlanColumn.LESSONS))
        return place_chips(self.milestones_at(level - 1), cell)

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
        self.setColumnHidden(PlanColumn.SPENT, len(self._stages) > 1 or self.width() < em(30))
        self._fit_rows()

    def _fit_rows(self) -> None:
        # One by one, as Qt's way to do them all makes room for the hidden row headings.
        heights = [self.sizeHintForRow(row) for row in range(self.rows.rowCount())]
        spare = max(0, self.viewport().height() - sum(heights))
        padding = min(spare // max(1, len(heights)), em(1))
        for row, height in enumerate(heights):
            self.setRowHeight(row, height + padding)
