"""The bars of a round's damage."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from designer.rules.words import write_percent
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.plot import Plot

# Tails rarer than this would only squeeze the rest.
_TAIL = 0.0005
_FEWEST_BARS = 6
# The axis goes a little above the tallest bar.
_HEADROOM = 1.08


class DamagePlot(Plot):
    """The chance of each total. Those that drop the foe are past a marked line."""

    def __init__(self) -> None:
        super().__init__("The chance of each total of damage")
        self._chances: Mapping[int, float] = {}
        self._hit_points = 0

    def show_chances(self, chances: Mapping[int, float], hit_points: int, title: str) -> None:
        self._chances = chances
        self._hit_points = hit_points
        self.title = title
        self.xs = _find_likely_totals(chances)
        self.top = min(1, max(chances.values(), default=1) * _HEADROOM)
        self.pick(None)

    def describe_point(self, x: int) -> str:
        or_more = min(1, sum(chance for total, chance in self._chances.items() if total >= x))
        exactly = write_percent(self._chances.get(x, 0))
        return f"{x} damage: {exactly}. {x} or more: {write_percent(or_more if x else 1)}"

    def y_label(self, y: float) -> str:
        return f"{round(y * 100, 3):g}%"

    def draw(self, painter: QPainter) -> None:
        colours = theme()
        area = self.area
        pitch = area.width() / len(self.xs)
        # Bars that are too thin for gaps overlap a little, so that no seams show.
        width = pitch * 0.8 if pitch > 4 else pitch + 0.5
        width = max(1, min(width, em(3)))
        for x in self.xs:
            tip = self.point_of(x, self._chances.get(x, 0))
            ink = colours.accent if x >= self._hit_points else colours.edge
            bar = QRectF(tip.x() - width / 2, tip.y(), width, area.bottom() - tip.y())
            painter.fillRect(bar, QColor(colours.text if x == self.picked else ink))
        if self._hit_points in self.xs:
            self._mark_hit_points(painter)

    def _mark_hit_points(self, painter: QPainter) -> None:
        area = self.area
        line_x = self.point_of(self._hit_points - 0.5, 0).x()
        painter.setPen(QPen(QColor(theme().accent), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(line_x, area.top()), QPointF(line_x, area.bottom()))
        words = f" {self._hit_points} or more brings it to 0 hp "
        words_width = painter.fontMetrics().horizontalAdvance(words)
        fits_on_the_right = line_x + words_width < area.right()
        words_x = line_x if fits_on_the_right else line_x - words_width
        painter.drawText(QPointF(words_x, area.top() + 2), words)


def _find_likely_totals(chances: Mapping[int, float]) -> range:
    """Return the totals to plot, without the rare ones at either end."""
    likely = []
    chance_so_far = 0.0
    for total, chance in chances.items():
        chance_so_far += chance
        if chance_so_far >= _TAIL and chance_so_far - chance <= 1 - _TAIL:
            likely.append(total)
    if not likely:
        return range(0)
    return range(likely[0], max(likely[-1] + 1, likely[0] + _FEWEST_BARS))
