"""A plot's axes, drawn by hand because QtCharts is not in PySide6-Essentials."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme

_Align = Qt.AlignmentFlag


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

    def y_step(self) -> float:
        return round_step(self.top, self.area.height() / em(2.2))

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
            step = self.y_step()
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
