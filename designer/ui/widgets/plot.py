"""A plot's axes, drawn by hand because QtCharts is not in PySide6-Essentials."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from designer.rules.advice.duels.telling import whole_percent
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme

_Align = Qt.AlignmentFlag
_ARROW_STEPS = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}
# Guards against zero, and against a float that falls just short of a whole number.
_TINY = 1e-9


def find_round_step(span: float, most_steps: float) -> float:
    """Return 1, 2 or 5 times a power of ten, so that `span` has at most `most_steps` steps."""
    least_step = max(span, _TINY) / max(most_steps, 1)
    power = 10.0 ** math.floor(math.log10(least_step))
    round_steps = [power * factor for factor in (1, 2, 5, 10)]
    return next(step for step in round_steps if step >= least_step)


class Plot(QWidget):
    """Axes over whole numbers. The mouse or the arrow keys pick one, to read its values."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(em(12), em(8))
        self.xs: range = range(0)
        self.top = 1.0
        self.title = ""
        self.picked: int | None = None

    @property
    def area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(em(2.7), em(2), -em(0.4), -em(1.5))

    def point_of(self, x: float, y: float) -> QPointF:
        """Return where a value is drawn. Each x is in the middle of a column of its own."""
        area = self.area
        place = (x - self.xs.start) / self.xs.step + 0.5
        return QPointF(
            area.left() + area.width() * place / len(self.xs),
            area.bottom() - area.height() * y / self.top,
        )

    def describe_point(self, x: int) -> str:
        """Return the words that replace the title while `x` is picked."""
        raise NotImplementedError

    def y_label(self, y: float) -> str:
        return f"{y:g}"

    def y_step(self) -> float:
        return find_round_step(self.top, self.area.height() / em(2.2))

    def draw(self, painter: QPainter) -> None:
        """Draw the values, over the axes."""
        raise NotImplementedError

    def pick(self, x: int | None) -> None:
        if x is not None and x in self.xs:
            self.picked = x
            self.setAccessibleDescription(self.describe_point(x))
        else:
            self.picked = None
            self.setAccessibleDescription(self.title)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_title(painter)
            if not self.xs:
                return
            if self.hasFocus():
                painter.setPen(QColor(theme().accent))
                painter.drawRect(self.rect().adjusted(0, em(1.5), -1, -1))
            painter.setFont(scaled_font(0.86))
            self._paint_y_axis(painter)
            self._paint_x_axis(painter)
            self.draw(painter)

    def _paint_title(self, painter: QPainter) -> None:
        is_picked = self.picked is not None
        painter.setFont(scaled_font(0.95, bold=is_picked))
        painter.setPen(QColor(theme().text if is_picked else theme().muted))
        words = painter.fontMetrics().elidedText(
            self.accessibleDescription(), Qt.TextElideMode.ElideRight, self.width()
        )
        painter.drawText(QRectF(0, 0, self.width(), em(1.5)), _Align.AlignVCenter, words)

    def _paint_y_axis(self, painter: QPainter) -> None:
        colours = theme()
        area = self.area
        step = self.y_step()
        step_count = int(self.top / step + _TINY)
        for number in range(step_count + 1):
            y = step * number
            level = round(self.point_of(self.xs.start, y).y())
            painter.setPen(QColor(colours.edge if y == 0 else colours.line))
            painter.drawLine(QPointF(area.left(), level), QPointF(area.right(), level))
            painter.setPen(QColor(colours.muted))
            box = QRectF(0, level - em(1), area.left() - em(0.3), em(2))
            painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, self.y_label(y))

    def _paint_x_axis(self, painter: QPainter) -> None:
        area = self.area
        most_labels = area.width() / em(2.4)
        step = max(1, int(find_round_step(len(self.xs), most_labels)))
        for x in self.xs:
            if x % step == 0:
                box = QRectF(self.point_of(x, 0).x() - em(2), area.bottom() + 2, em(4), em(1.3))
                painter.drawText(box, _Align.AlignCenter, str(x))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share_across = (event.position().x() - self.area.left()) / self.area.width()
        place = math.floor(share_across * len(self.xs))
        self.pick(self.xs[place] if 0 <= place < len(self.xs) else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.pick(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ARROW_STEPS or not self.xs:
            super().keyPressEvent(event)
        elif self.picked is None:
            self.pick(self.xs[0])
        else:
            place = self.xs.index(self.picked) + _ARROW_STEPS[event.key()]
            self.pick(self.xs[place % len(self.xs)])


@frozen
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
