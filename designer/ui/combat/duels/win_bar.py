"""Each side's chance to win, as two large figures over one bar."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.rules import DuelOdds
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.fights.battle import SIDES
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme

_Align = Qt.AlignmentFlag


class WinBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(em(3.6))
        self.odds: DuelOdds | None = None
        self.show_odds(None)

    @property
    def headlines(self) -> list[str]:
        if self.odds is None:
            return list(SIDES)
        chances = map(whole_percent, self.odds.wins)
        return [f"{side} wins {chance}" for side, chance in zip(SIDES, chances, strict=True)]

    def show_odds(self, odds: DuelOdds | None) -> None:
        self.odds = odds
        self.setAccessibleName(". ".join(self.headlines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme()
        words = QRectF(0, 0, self.width(), em(2.5))
        bar = QRectF(0, em(2.6), self.width(), em(0.9))
        outline = QPainterPath()
        outline.addRoundedRect(bar, 4, 4)
        first, second = self.headlines
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(scaled_font(1.75, bold=True))
            painter.setPen(QColor(colours.accent if self.odds else colours.disabled))
            painter.drawText(words, _Align.AlignLeft | _Align.AlignVCenter, first)
            painter.setPen(QColor(colours.text if self.odds else colours.disabled))
            painter.drawText(words, _Align.AlignRight | _Align.AlignVCenter, second)
            painter.fillPath(outline, QColor(colours.line))
            if self.odds is None:
                return
            painter.setFont(scaled_font())
            painter.setPen(QColor(colours.muted))
            painter.drawText(words, _Align.AlignCenter, f"Draws {whole_percent(self.odds.draws)}")
            painter.setClipPath(outline)
            first_lost, second_lost = (bar.width() * (1 - chance) for chance in self.odds.wins)
            painter.fillRect(bar.adjusted(0, 0, -first_lost, 0), QColor(colours.accent))
            painter.fillRect(bar.adjusted(second_lost, 0, 0, 0), QColor(colours.muted))
