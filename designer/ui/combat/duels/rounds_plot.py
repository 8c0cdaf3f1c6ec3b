"""The bars of how many rounds a duel takes."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from designer.rules import DuelOdds
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.words import count_noun
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.plot import Plot

# Longer bouts than these would only squeeze the rest.
_SHARE_SHOWN = 0.995
_FEWEST_BARS = 8
# The axis goes a little above the tallest bar.
_HEADROOM = 1.08


class RoundsPlot(Plot):
    def __init__(self) -> None:
        super().__init__("How many rounds it takes")
        self._chances: Mapping[int, float] = {}

    def show_odds(self, odds: DuelOdds | None) -> None:
        if odds is None:
            self.xs = range(0)
            self.title = "How many rounds it takes"
        else:
            self._chances = odds.lengths
            longest = next(each for each in odds.lengths if self._over_by(each) >= _SHARE_SHOWN)
            self.xs = range(1, max(longest, _FEWEST_BARS) + 1)
            self.top = min(1, max(odds.lengths.values()) * _HEADROOM)
            self.title = f"It takes {odds.rounds:.1f} rounds on average."
        self.pick(None)

    def describe_point(self, x: int) -> str:
        exactly = whole_percent(self._chances.get(x, 0))
        over = whole_percent(self._over_by(x))
        return f"{exactly} of bouts take {count_noun(x, 'round')}, and {over} are over by then."

    def y_label(self, y: float) -> str:
        return f"{y:.0%}"

    def draw(self, painter: QPainter) -> None:
        width = min(0.8 * self.area.width() / len(self.xs), em(3))
        for rounds in self.xs:
            tip = self.point_of(rounds, self._chances.get(rounds, 0))
            bar = QRectF(tip.x() - width / 2, tip.y(), width, self.area.bottom() - tip.y())
            painter.fillRect(bar, QColor(theme().text if rounds == self.picked else theme().edge))

    def _over_by(self, rounds: int) -> float:
        """Return the share of bouts that take that many rounds or fewer."""
        return round(sum(chance for each, chance in self._chances.items() if each <= rounds), 9)
