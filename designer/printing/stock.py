"""What a card is printed on and with: its size, the type scale that follows, and its inks."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from designer.printing.colours import make_readable, mix_colours, text_on
from designer.printing.units import INCH, SMALLEST_TYPE

WHITE = "#ffffff"
BLACK = "#000000"
_CREAM = "#fcf8ee"
_POKER_WIDTH = 2.5 * INCH


class Ink(NamedTuple):
    paper: str
    text: str
    muted: str
    rule: str
    # The colour as type on paper, as a solid band, as type on the band, and as a pale wash.
    accent: str
    band: str
    on_band: str
    wash: str


@dataclass(frozen=True)
class Stock:
    width: float
    height: float
    ink_saver: bool = False
    # A larger card holds more, so its type grows by only this power of its width.
    growth: float = 0.6

    @property
    def is_page(self) -> bool:
        """Whether there is room for tables and for columns side by side."""
        return self.width >= 6 * INCH

    @cached_property
    def scale(self) -> float:
        """How much larger than on a poker card the headings and ornaments are."""
        return float((self.width / _POKER_WIDTH) ** self.growth)

    @cached_property
    def pad(self) -> float:
        return 105 * self.scale

    @cached_property
    def measure(self) -> float:
        """The width of the text."""
        return self.width - 2 * self.pad

    @cached_property
    def label_size(self) -> int:
        return max(SMALLEST_TYPE, self.size(47))

    @property
    def body_sizes(self) -> range:
        """From the most comfortable to the least. A page can afford to stop short of 7 pt."""
        if self.is_page:
            return range(120, 85, -10)
        return range(5 * round(17 * self.scale**0.7), SMALLEST_TYPE - 1, -5)

    def size(self, on_poker: float) -> int:
        return round(on_poker * self.scale)

    def ink(self, colour: str) -> Ink:
        return _ink(colour, self.ink_saver, WHITE if self.is_page else _CREAM)


@lru_cache(maxsize=256)
def _ink(colour: str, saver: bool, paper: str) -> Ink:
    if saver:
        return Ink(WHITE, BLACK, "#404040", "#999999", BLACK, WHITE, BLACK, WHITE)
    wash = mix_colours(paper, colour, 0.11)
    rule = mix_colours("#d9d0bf", colour, 0.18)
    return Ink(
        paper,
        "#221c18",
        "#5f554b",
        rule,
        make_readable(colour, wash),
        colour,
        text_on(colour),
        wash,
    )
