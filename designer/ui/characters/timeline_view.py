"""Levels down the page, each with its slots and with its lessons as chips."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QAbstractTableModel, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from designer.rules.characters.timeline import Milestone, Stage
from designer.rules.words import shorten
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.widgets.store_model import ROOT, Index

LESSONS, _SPENT, OTHER_LESSONS = 2, 3, 5


@dataclass(frozen=True)
class Track:
    name: str
    stages: Sequence[Stage]


class TimelineModel(QAbstractTableModel):
    """The plan in use and, if there is a second track, another beside it."""

    def __init__(self) -> None:
        super().__init__()
        self.tracks: Sequence[Track] = ()

    def show_tracks(self, tracks: Sequence[Track]) -> None:
        self.beginResetModel()
        self.tracks = tracks
        self.endResetModel()

    def marks(self, row: int, column: int = LESSONS) -> tuple[Milestone, ...]:
        if column not in (LESSONS, OTHER_LESSONS) or row < 0:
            return ()
        return self.tracks[column == OTHER_LESSONS].stages[row].marks

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else min((len(t.stages) for t in self.tracks), default=0)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 5 + 2 * (len(self.tracks) > 1)

    def headerData(self, at: int, way: Qt.Orientation, role: int = 0) -> str | None:
        if way != Qt.Orientation.Horizontal or role != Qt.ItemDataRole.DisplayRole:
            return None
        first, second, *_ = (*(track.name for track in self.tracks), "", "")
        return ("Level", "Gained", first, "Spent", "Saved", second, "Saved")[at]

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        stage = self.tracks[index.column() >= OTHER_LESSONS].stages[index.row()]
        marks = self.marks(index.row(), index.column())
        if role == Qt.ItemDataRole.ToolTipRole:
            return make_tooltip("\n".join(map(about_mark, marks))) or None
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        names, gained = ", ".join(m.name for m in marks), f"+{stage.gained}" * bool(stage.gained)
        cells = (stage.level, gained, names, stage.spent or "", stage.saved, names, stage.saved)
        return str(cells[index.column()])


def about_mark(mark: Milestone) -> str:
    state = f"{'learned at' if mark.is_learned else 'planned for'} level {mark.lesson.level}"
    return f"{mark.name}: {', '.join(filter(None, (state, mark.why_free)))}. {mark.fault}".strip()


def _chip_text(mark: Milestone) -> str:
    return shorten(mark.name) + f" ({mark.cost})" * bool(mark.cost)


def _chip_sign(mark: Milestone) -> str:
    return "error" if mark.fault else "tick" if mark.is_learned else "goal" * mark.is_goal


def chip_places(marks: Sequence[Milestone], cell: QRect) -> list[QRect]:
    metrics, gap = QFontMetrics(scaled_font(0.95)), em(0.2)
    places: list[QRect] = []
    x, y = cell.left() + gap, cell.top() + gap
    for mark in marks:
        width = metrics.horizontalAdvance(_chip_text(mark)) + em(2 if _chip_sign(mark) else 1)
        width = min(width, cell.width() - 2 * gap)
        if places and x + width > cell.right():
            x, y = cell.left() + gap, y + em(1.45) + gap
        places.append(QRect(x, y, width, em(1.45)))
        x += width + gap
    spare = max(0, cell.bottom() - gap - places[-1].bottom()) if places else 0
    return [place.translated(0, spare // 2) for place in places]


class _CellPainter(QStyledItemDelegate):
    def __init__(self, view: "TimelineView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        cell = QRect(0, 0, self._view.columnWidth(index.column()), 0)
        places = chip_places(self._view.rows.marks(index.row(), index.column()), cell)
        return QSize(em(3), (places[-1].top() if places else em(0.2)) + em(1.45) + em(0.2) + 1)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, cell, level = self._view, theme(), option.rect, index.row() + 1
        is_current = index.row() == view.currentIndex().row() and (view.hasFocus() or view.reasons)
        is_barred = bool(view.reasons.get(level))
        painter.save()
        if is_current or is_barred:
            painter.fillRect(cell, QColor(colours.selected if is_current else colours.desk))
        painter.setPen(QColor(colours.accent if level == view.level else colours.line))
        painter.drawLine(cell.bottomLeft(), cell.bottomRight())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.column() in (LESSONS, OTHER_LESSONS):
            marks = view.rows.marks(index.row(), index.column())
            for mark, place in zip(marks, chip_places(marks, cell), strict=True):
                focused = is_current and index.column() == LESSONS and mark is view.current_mark
                self._chip(painter, mark, place, bool(focused) and not view.reasons)
        else:
            text, is_level = str(index.data()), index.column() == 0
            if is_level and level == view.level:
                text += " now"
            ink = colours.accent if is_level and level == view.level else colours.text
            painter.setFont(scaled_font(bold=is_level))
            painter.setPen(
                QColor(colours.error if text[:1] == "-" else ink if is_level else colours.muted)
            )
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)
            if index.column() == 1 and view.reasons:
                square = QRect(cell.left() - 1, cell.center().y() - em(0.4), em(0.9), em(0.9))
                sign = ("locked", colours.muted) if is_barred else ("tick", colours.good)
                draw_emblem(painter, *sign, square)
        painter.restore()

    def _chip(self, painter: QPainter, mark: Milestone, place: QRect, focused: bool) -> None:
        colours = theme()
        ink = colours.tint(self._view.colours.get(mark.lesson.school, colours.muted))
        ink = colours.error if mark.fault else ink
        pen = QPen(QColor(colours.text if focused else ink), 2 if focused else 1)
        pen.setStyle(Qt.PenStyle.SolidLine if mark.is_learned or focused else Qt.PenStyle.DashLine)
        painter.setPen(pen)
        painter.setBrush(QColor(colours.hover if mark.is_learned else colours.field))
        painter.drawRoundedRect(place.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        words = place.adjusted(em(0.5), 0, 0, 0)
        if sign := _chip_sign(mark):
            square = QRect(place.left() + em(0.35), place.center().y() - em(0.4), em(0.9), em(0.9))
            draw_emblem(painter, sign, ink, square)
            words.setLeft(words.left() + em(1))
        painter.setFont(scaled_font(0.95))
        painter.setPen(QColor(ink))
        shown = painter.fontMetrics().elidedText(
            _chip_text(mark), Qt.TextElideMode.ElideRight, words.width()
        )
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, shown)


class TimelineView(QTableView):
    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.rows = TimelineModel()
        self.level = 1
        self.colours: Mapping[str, str] = {}
        # While a lesson is being moved: why each level can't take it, or nothing.
        self.reasons: Mapping[int, str] = {}
        self.chip = 0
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
    def current_mark(self) -> Milestone | None:
        marks = self.rows.marks(self.currentIndex().row())
        return marks[min(self.chip, len(marks) - 1)] if marks else None

    def show_tracks(self, tracks: Sequence[Track], level: int, colours: Mapping[str, str]) -> None:
        kept, scrolled = self.current_level or level, self.verticalScrollBar().value()
        self.level, self.colours = level, colours
        self.rows.show_tracks(tracks)
        for at in range(self.rows.columnCount()):
            mode = QHeaderView.ResizeMode
            is_wide = at in (LESSONS, OTHER_LESSONS)
            self.horizontalHeader().setSectionResizeMode(
                at, mode.Stretch if is_wide else mode.Fixed
            )
        self._fit_columns()
        self.go_to(kept)
        self.verticalScrollBar().setValue(scrolled)

    def go_to(self, level: int) -> None:
        self.setCurrentIndex(self.rows.index(min(max(level, 1), self.rows.rowCount()) - 1, LESSONS))
        self.viewport().update()

    def places(self, level: int) -> list[QRect]:
        cell = self.visualRect(self.rows.index(level - 1, LESSONS))
        return chip_places(self.rows.marks(level - 1), cell)

    def point_at(self, point: QPoint) -> Milestone | None:
        """Make the level there current, and the chip too if there is one."""
        if (row := self.rowAt(point.y())) < 0:
            return None
        hit = next(
            (at for at, place in enumerate(self.places(row + 1)) if place.contains(point)), None
        )
        self.chip = hit or 0
        self.go_to(row + 1)
        return None if hit is None else self.current_mark

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """What is spent can be seen from the chips, so it gives way when they need the room."""
        self.setColumnHidden(_SPENT, len(self.rows.tracks) > 1 or self.width() < em(30))
        self._fit_rows()

    def _fit_rows(self) -> None:
        # One by one, as Qt's way to do them all makes room for the hidden row headings.
        heights = [self.sizeHintForRow(row) for row in range(self.rows.rowCount())]
        spare = max(0, self.viewport().height() - sum(heights)) // max(1, len(heights))
        for row, height in enumerate(heights):
            self.setRowHeight(row, height + min(spare, em(1)))
