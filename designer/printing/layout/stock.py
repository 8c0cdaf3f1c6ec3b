"""What a card is printed on and with: its size, the type scale that follows, and its inks.

Layout never sees a device's resolution, so lines break alike on all.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

from designer.rules.frozen import frozen

READABLE = 4.5
_SHADES = 20
INCH = 720
POINT = 10
MM = INCH / 25.4

BLEED = INCH / 8
SMALLEST_TYPE = 7 * POINT
# Only for what would otherwise need a second card, or push a fighter's actions overleaf.
SQUEEZED_TYPE = 65
WHITE = "#ffffff"
BLACK = "#000000"
_CREAM = "#fcf8ee"
_POKER_WIDTH = 2.5 * INCH


@lru_cache(maxsize=1024)
def mix_colours(colour: str, other: str, share: float) -> str:
    """Return `colour` with `share` of `other` stirred in."""
    mixed = "#"
    for start, end in zip(_channels(colour), _channels(other), strict=True):
        channel = round(start + (end - start) * share)
        mixed += f"{channel:02x}"
    return mixed


def contrast(one: str, other: str) -> float:
    """Return the ratio of the Web Content Accessibility Guidelines, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=256)
def text_on(background: str) -> str:
    """Return white or black, whichever is easier to read on `background`."""
    return max("#ffffff", "#000000", key=lambda text: contrast(text, background))


@lru_cache(maxsize=512)
def make_readable(colour: str, background: str) -> str:
    """Return the nearest shade of `colour` that can be read on `background`."""
    clearest = text_on(background)
    for step in range(_SHADES + 1):
        shade = mix_colours(colour, clearest, step / _SHADES)
        if contrast(shade, background) >= READABLE:
            return shade
    return clearest


def _channels(colour: str) -> list[int]:
    return [int(colour[start : start + 2], 16) for start in (1, 3, 5)]


def _luminance(colour: str) -> float:
    red, green, blue = (_to_linear(channel / 255) for channel in _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _to_linear(share: float) -> float:
    """Undo the sRGB curve, with the constants of that standard."""
    if share <= 0.04045:
        return share / 12.92
    return float(((share + 0.055) / 1.055) ** 2.4)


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


_BLACK_ON_WHITE = Ink(
    paper=WHITE,
    text=BLACK,
    muted="#404040",
    rule="#999999",
    accent=BLACK,
    band=WHITE,
    on_band=BLACK,
    wash=WHITE,
)


@frozen
class Stock:
    width: float
    height: float
    ink_saver: bool = False
    # A larger card holds more, so its type grows by only this power of its width.
    growth: float = 0.6
    # Whether a style card gives its rules in full, however many faces that takes.
    full_wording: bool = False
    # Whether the foot says that it holds secrets.
    is_dms_copy: bool = False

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
        """The margin on each side of the text."""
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
        """The sizes of type to try, largest first. A page can afford to stop short of 7 pt."""
        if self.is_page:
            return range(120, 85, -10)
        largest = 5 * round(17 * self.scale**0.7)
        return range(largest, SMALLEST_TYPE - 1, -5)

    def size(self, on_poker: float) -> int:
        """Return a length on a poker card, scaled to this stock."""
        return round(on_poker * self.scale)

    def ink(self, colour: str) -> Ink:
        if self.ink_saver:
            return _BLACK_ON_WHITE
        return _mix_ink(colour, paper=WHITE if self.is_page else _CREAM)


@lru_cache(maxsize=256)
def _mix_ink(colour: str, paper: str) -> Ink:
    wash = mix_colours(paper, colour, 0.11)
    return Ink(
        paper=paper,
        text="#221c18",
        muted="#5f554b",
        rule=mix_colours("#d9d0bf", colour, 0.18),
        accent=make_readable(colour, wash),
        band=colour,
        on_band=text_on(colour),
        wash=wash,
    )
