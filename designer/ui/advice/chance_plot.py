"""The chance to win by level: a line for each style or plan, and their legend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from designer.rules.advice.duels.telling import whole_percent
from designer.rules.words import shorten
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.plot import Plot

_Align = Qt.AlignmentFlag


@dataclass(frozen=True)
class PlotLine:
    name: str
    colour: str
    points: Mapping[int, float]


# Lines differ in dash as well as in colour.
_DASHES = ((), (4, 2), (1, 2), (6, 2, 1, 2), (2, 2), (8, 3), (1, 4), (5, 2, 1, 2, 1, 2))
_LONGEST_NAME = 24


def _make_pen(number: int, colour: str) -> QPen:
    """Return the pen for the line of this number. The first is solid, and the thickest."""
    pen = QPen(QColor(theme().tint(colour)), 2.4 if number == 0 else 1.8)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes := _DASHES[number % len(_DASHES)]:
        pen.setDashPattern(dashes)
    return pen


class ChancePlot(Plot):
    """Chances from 0% to 100%, which are known only at some points. A dot marks each."""

    def __init__(self, title: str, x_name: str) -> None:
        super().__init__(title)
        self._heading = title
        self._x_name = x_name
        self.lines: Sequence[PlotLine] = ()

    def show_lines(self, xs: range, lines: Sequence[PlotLine], note: str = "") -> None:
        """Plot the lines. A `note` takes the place of the title."""
        self.lines = lines
        self.title = note or self._heading
        self.xs = xs if lines else range(0)
        self.pick(self.picked)

    def describe_point(self, x: int) -> str:
        return f"{self._x_name} {x}"

    def values(self, x: int) -> list[str]:
        """Return the value and name of each line that has a point at `x`, the highest first."""
        known = [line for line in self.lines if x in line.points]
        ranked = sorted(known, key=lambda line: -line.points[x])
        return [
            f"{whole_percent(line.points[x])}  {shorten(line.name, _LONGEST_NAME)}"
            for line in ranked
        ]

    def y_label(self, y: float) -> str:
        return f"{y:.0%}"

    def y_step(self) -> float:
        return 0.25

    def draw(self, painter: QPainter) -> None:
        # A line marks even odds.
        painter.setPen(QColor(theme().edge))
        painter.drawLine(
            self.point_of(self.xs[0] - 0.5, 0.5), self.point_of(self.xs[-1] + 0.5, 0.5)
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number, line in reversed(list(enumerate(self.lines))):
            points = [self.point_of(x, y) for x, y in line.points.items()]
            painter.setPen(_make_pen(number, line.colour))
            painter.drawPolyline(points)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme().tint(line.colour)))
            radius = em(0.3) if number == 0 else em(0.2)
            for point in points:
                painter.drawEllipse(point, radius, radius)
        if self.picked is not None:
            self._draw_values(painter, self.picked)

    def _draw_values(self, painter: QPainter, picked: int) -> None:
        """Draw an upright line at the picked x, with a box of the values there beside it."""
        values = self.values(picked)
        if not values:
            return
        colours = theme()
        area = self.area
        x = self.point_of(picked, 0).x()
        painter.setPen(QColor(colours.edge))
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))

        text = "\n".join(values)
        box = painter.boundingRect(area, _Align.AlignLeft, text).adjusted(0, 0, em(0.8), em(0.4))
        is_in_right_half = x > area.center().x()
        left = x - box.width() - 4 if is_in_right_half else x + 4
        box.moveTo(left, area.top() - em(0.5))
        painter.setBrush(QColor(colours.panel))
        painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(colours.text))
        painter.drawText(box.adjusted(em(0.4), em(0.2), 0, 0), _Align.AlignLeft, text)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[PlotLine] = ()
        self.setFixedHeight(em(1.4))

    def show_lines(self, lines: Sequence[PlotLine]) -> None:
        self._lines = lines
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(scaled_font(0.9))
            metrics = painter.fontMetrics()
            middle = self.height() // 2
            x = em(0.5)
            # Names are cut short only if they don't all fit.
            widths = [metrics.horizontalAdvance(line.name) + em(3.3) for line in self._lines]
            is_crowded = sum(widths) > self.width()
            room = self.width() // len(widths) - em(3) if is_crowded else self.width()
            for number, line in enumerate(self._lines):
                painter.setPen(_make_pen(number, line.colour))
                painter.drawLine(x, middle, x + em(2), middle)
                name = metrics.elidedText(line.name, Qt.TextElideMode.ElideRight, room)
                painter.setPen(QColor(theme().text))
                name_area = QRectF(x + em(2.3), 0, room, self.height())
                painter.drawText(name_area, _Align.AlignVCenter, name)
                x += em(3.3) + metrics.horizontalAdvance(name)
