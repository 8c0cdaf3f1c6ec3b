"""The bars of a round's damage."""

from collections.abc import Mapping
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from designer.rules.words import write_percent
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.plot import Plot

# Tails rarer than this would only squeeze the rest.
_TAIL = 0.0005


class DamagePlot(Plot):
    """The chance of each total. Those that drop the foe are past a marked line."""

    def __init__(self) -> None:
        super().__init__("The chance of each total of damage")
        self._chances: Mapping[int, float] = {}
        self._hit_points = 0

    def show_chances(self, chances: Mapping[int, float], hit_points: int, title: str) -> None:
        self._chances, self._hit_points, self.title = chances, hit_points, title
        below = dict(zip(chances, accumulate(chances.values()), strict=True))
        likely = [t for t, c in chances.items() if below[t] >= _TAIL and below[t] - c <= 1 - _TAIL]
        self.xs = range(likely[0], max(likely[-1], likely[0] + 5) + 1) if likely else range(0)
        self.top = min(1, max(chances.values(), default=1) * 1.08)
        self.pick(None)

    def reading(self, x: int) -> str:
        or_more = min(1, sum(chance for total, chance in self._chances.items() if total >= x))
        exactly = write_percent(self._chances.get(x, 0))
        return f"{x} damage: {exactly}. {x} or more: {write_percent(or_more if x else 1)}"

    def y_label(self, y: float) -> str:
        return f"{round(y * 100, 3):g}%"

    def draw(self, painter: QPainter) -> None:
        colours, area = theme(), self.area
        pitch = area.width() / len(self.xs)
        width = max(1, min(pitch * 0.8 if pitch > 4 else pitch + 0.5, em(3)))
        for x in self.xs:
            tip = self.at(x, self._chances.get(x, 0))
            ink = colours.accent if x >= self._hit_points else colours.edge
            bar = QRectF(tip.x() - width / 2, tip.y(), width, area.bottom() - tip.y())
            painter.fillRect(bar, QColor(colours.text if x == self.picked else ink))
        if self._hit_points in self.xs:
            line = self.at(self._hit_points - 0.5, 0).x()
            painter.setPen(QPen(QColor(colours.accent), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(line, area.top()), QPointF(line, area.bottom()))
            words = f" down to 0 hp, from {self._hit_points} "
            room = painter.fontMetrics().horizontalAdvance(words)
            painter.drawText(
                QPointF(line if line + room < area.right() else line - room, area.top() + 2), words
            )
