"""Plots, drawn by hand because QtCharts is not in PySide6-Essentials."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from designer.rules.words import percent
from designer.ui.theme import em, scaled_font, theme

_Align = Qt.AlignmentFlag
# Tails rarer than this would only squeeze the rest.
_TAIL = 0.0005


def round_step(span: float, most: float) -> float:
    """1, 2 or 5 times a power of ten, so that `span` has at most `most` steps."""
    rough = max(span, 1e-9) / max(most, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= rough)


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

    def at(self, x: float, y: float) -> QPointF:
        area, place = self.area, (x - self.xs.start) / self.xs.step + 0.5
        return QPointF(
            area.left() + area.width() * place / len(self.xs),
            area.bottom() - area.height() * y / self.top,
        )

    def reading(self, x: int) -> str:
        raise NotImplementedError

    def y_label(self, y: float) -> str:
        return f"{y:g}"

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def pick(self, x: int | None) -> None:
        self.picked = x if x is not None and x in self.xs else None
        self.setAccessibleDescription(
            self.title if self.picked is None else self.reading(self.picked)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme(), self.area
        with QPainter(self) as painter:
            painter.setFont(scaled_font(0.95, bold=self.picked is not None))
            painter.setPen(QColor(colours.muted if self.picked is None else colours.text))
            words = painter.fontMetrics().elidedText(
                self.accessibleDescription(), Qt.TextElideMode.ElideRight, self.width()
            )
            painter.drawText(QRectF(0, 0, self.width(), em(1.5)), _Align.AlignVCenter, words)
            if not self.xs:
                return
            if self.hasFocus():
                painter.setPen(QColor(colours.accent))
                painter.drawRect(self.rect().adjusted(0, em(1.5), -1, -1))
            painter.setFont(scaled_font(0.86))
            step = round_step(self.top, area.height() / em(2.2))
            for y in (step * n for n in range(int(self.top / step + 1e-9) + 1)):
                level = round(self.at(self.xs.start, y).y())
                painter.setPen(QColor(colours.line if y else colours.edge))
                painter.drawLine(QPointF(area.left(), level), QPointF(area.right(), level))
                painter.setPen(QColor(colours.muted))
                box = QRectF(0, level - em(1), area.left() - em(0.3), em(2))
                painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, self.y_label(y))
            every = max(1, int(round_step(len(self.xs), area.width() / em(2.4))))
            for x in (x for x in self.xs if x % every == 0):
                box = QRectF(self.at(x, 0).x() - em(2), area.bottom() + 2, em(4), em(1.3))
                painter.drawText(box, _Align.AlignCenter, str(x))
            self.draw(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = math.floor(
            (event.position().x() - self.area.left()) / self.area.width() * len(self.xs)
        )
        self.pick(self.xs[place] if 0 <= place < len(self.xs) else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.pick(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if way is None or not self.xs:
            super().keyPressEvent(event)
        else:
            place = 0 if self.picked is None else self.xs.index(self.picked) + way
            self.pick(self.xs[place % len(self.xs)])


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
        exactly = percent(self._chances.get(x, 0))
        return f"{x} damage: {exactly}. {x} or more: {percent(or_more if x else 1)}"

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
            words = f" drops it, from {self._hit_points} "
            room = painter.fontMetrics().horizontalAdvance(words)
            painter.drawText(
                QPointF(line if line + room < area.right() else line - room, area.top() + 2), words
            )


@dataclass(frozen=True)
class Line:
    name: str
    colour: str
    points: Mapping[int, float]


# Lines differ in dash as well as in colour.
DASHES = ((), (4, 2), (1, 2), (6, 2, 1, 2), (2, 2), (8, 3), (1, 4), (5, 2, 1, 2, 1, 2))


def line_pen(number: int, colour: str) -> QPen:
    pen = QPen(QColor(theme().tint(colour)), 2.4 if number == 0 else 1.8)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes := DASHES[number % len(DASHES)]:
        pen.setDashPattern(dashes)
    return pen


class LinePlot(Plot):
    def __init__(self, title: str, x_name: str) -> None:
        super().__init__(title)
        self._heading, self._x_name = title, x_name
        self.lines: Sequence[Line] = ()

    def show_lines(self, xs: range, lines: Sequence[Line], note: str = "") -> None:
        self.lines, self.title = lines, note or self._heading
        self.xs = xs if lines else range(0)
        self.top = max(
            1, max((y for line in lines for y in line.points.values()), default=1) * 1.05
        )
        self.pick(None)

    def reading(self, x: int) -> str:
        return f"{self._x_name} {x}"

    def values(self, x: int) -> list[str]:
        ranked = sorted(self.lines, key=lambda line: -line.points[x])
        return [f"{line.points[x]:.1f}  {line.name[:24]}" for line in ranked]

    def draw(self, painter: QPainter) -> None:
        colours, area = theme(), self.area
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number, line in reversed(list(enumerate(self.lines))):
            painter.setPen(line_pen(number, line.colour))
            painter.drawPolyline([self.at(x, line.points[x]) for x in self.xs])
        if self.picked is None:
            return
        across, text = self.at(self.picked, 0).x(), "\n".join(self.values(self.picked))
        painter.setPen(QColor(colours.edge))
        painter.drawLine(QPointF(across, area.top()), QPointF(across, area.bottom()))
        box = painter.boundingRect(area, _Align.AlignLeft, text).adjusted(0, 0, em(0.8), em(0.4))
        is_left = across > area.center().x()
        box.moveTo(across - box.width() - 4 if is_left else across + 4, area.top() - em(0.5))
        painter.setBrush(QColor(colours.panel))
        painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(colours.text))
        painter.drawText(box.adjusted(em(0.4), em(0.2), 0, 0), _Align.AlignLeft, text)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[Line] = ()
        self.setFixedHeight(em(1.4))

    def show_lines(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(scaled_font(0.9))
            x, middle, metrics = em(0.5), self.height() // 2, painter.fontMetrics()
            for number, line in enumerate(self._lines):
                painter.setPen(line_pen(number, line.colour))
                painter.drawLine(x, middle, x + em(2), middle)
                room = self.width() // len(self._lines) - em(3)
                name = metrics.elidedText(line.name, Qt.TextElideMode.ElideRight, room)
                painter.setPen(QColor(theme().text))
                painter.drawText(
                    QRectF(x + em(2.3), 0, room, self.height()), _Align.AlignVCenter, name
                )
                x += em(3.3) + metrics.horizontalAdvance(name)
