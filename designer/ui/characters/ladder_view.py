"""Each of a character's styles as a ladder of learned, ready and locked maneuvers."""

from dataclasses import dataclass
from itertools import chain

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.rules.advice.gains import Gain
from designer.rules.characters.steps import LearningStep
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import current_of
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.widgets.store_model import ROOT, Index

_SIGNS = {"learned": "tick", "ready": "dot", "locked": "locked"}


@dataclass(frozen=True)
class LadderRow:
    step: LearningStep
    colour: str
    is_goal: bool
    # The level that the plan has it at.
    planned: int | None
    # What learning it would add, once that is worked out.
    gain: Gain | None = None


class LadderModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rungs: list[LadderRow] = []

    def show_rungs(self, rungs: list[LadderRow]) -> None:
        if [r.step.goal for r in rungs] == [r.step.goal for r in self.rungs]:
            self.rungs = rungs
            if rungs:
                self.dataChanged.emit(self.index(0), self.index(len(rungs) - 1))
        else:
            self.beginResetModel()
            self.rungs = rungs
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rungs)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        step = self.rungs[index.row()].step
        said = f"{step.name}: {step.note}"
        return {
            Qt.ItemDataRole.DisplayRole.value: step.name,
            Qt.ItemDataRole.AccessibleTextRole.value: said,
            Qt.ItemDataRole.ToolTipRole.value: make_tooltip(said),
        }.get(role)


class _RungPainter(QStyledItemDelegate):
    def __init__(self, model: LadderModel, view: QListView) -> None:
        super().__init__(view)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(em(10), em(1.75 if self._model.rungs[index.row()].step.maneuver else 2.3))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rung, colours = self._model.rungs[index.row()], theme()
        step, area = rung.step, option.rect.adjusted(3, 1, -3, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not step.maneuver and index.row():
            painter.setPen(QColor(colours.line))
            painter.drawLine(option.rect.topLeft(), option.rect.topRight())
        if option.state & QStyle.StateFlag.State_Selected:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            painter.setPen(QColor(colours.accent if focused else colours.selected))
            painter.setBrush(QColor(colours.selected))
            painter.drawRoundedRect(area, 4, 4)
        ink = {"learned": colours.good, "ready": colours.accent, "locked": colours.muted}[
            step.state
        ]

        def sign(name: str, colour: str, x: int) -> None:
            draw_emblem(
                painter, name, colour, QRect(x, area.center().y() - em(0.5) + 1, em(1), em(1))
            )

        def write(text: str, font: QFont, colour: str, room: QRect, side: Qt.AlignmentFlag) -> int:
            shown = QFontMetrics(font).elidedText(
                text[:300], Qt.TextElideMode.ElideRight, room.width()
            )
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, shown)
            return QFontMetrics(font).horizontalAdvance(shown)

        left, small = Qt.AlignmentFlag.AlignLeft, scaled_font(0.9)
        sign(_SIGNS[step.state], ink, area.left() + em(0.35))
        room = area.adjusted(em(1.7), 0, -em(0.4), 0)
        if step.maneuver:
            write(str(step.maneuver.rank), small, colours.muted, room, left)
            room.setLeft(room.left() + em(1))
            font, colour = scaled_font(bold=step.state != "locked"), colours.text
        else:
            font, colour = scaled_font(1.15, heading=True), colours.tint(rung.colour)
        used = write(step.name, font, colour, room.adjusted(0, 0, -room.width() // 3, 0), left)
        room.setLeft(room.left() + used + em(0.35))
        if rung.is_goal:
            sign("goal", colours.accent, room.left())
            room.setLeft(room.left() + em(1.2))
        if rung.gain and rung.gain.parts:
            room.setLeft(
                room.left() + write(rung.gain.parts[0], small, colours.good, room, left) + em(0.5)
            )
        note = f"Planned at {rung.planned} · {step.note}" if rung.planned else step.note
        write(note, small, ink, room, Qt.AlignmentFlag.AlignRight)
        painter.restore()


class LadderView(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.rows = LadderModel()
        self.setAccessibleName("Styles and their maneuvers")
        self.setModel(self.rows)
        self.setItemDelegate(_RungPainter(self.rows, self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)

    @property
    def current(self) -> LadderRow | None:
        return current_of(self, self.rows.rungs)

    def show_rungs(self, rungs: list[LadderRow]) -> None:
        """A style that is new to the list is selected. Otherwise the selection stays."""
        kept, before = self.current, {rung.step.style for rung in self.rows.rungs}
        self.rows.show_rungs(rungs)
        if rungs and not self.currentIndex().isValid():
            new = (at for at, rung in enumerate(rungs) if rung.step.style not in before)
            same = (at for at, r in enumerate(rungs) if kept and r.step.goal == kept.step.goal)
            self.setCurrentIndex(self.rows.index(next(chain(new, same), 0)))
