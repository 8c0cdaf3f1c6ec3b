"""Colour sums on "#rrggbb" strings, shared by the cards and the screens."""

from functools import lru_cache

READABLE = 4.5


@lru_cache(maxsize=1024)
def mix_colours(colour: str, other: str, share: float) -> str:
    """`colour` with `share` of `other` stirred in."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def contrast(one: str, other: str) -> float:
    """The ratio of the Web Content Accessibility Guidelines, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=256)
def text_on(background: str) -> str:
    return max("#ffffff", "#000000", key=lambda text: contrast(text, background))


@lru_cache(maxsize=512)
def make_readable(colour: str, background: str) -> str:
    """The nearest shade of `colour` that can be read on `background`."""
    shades = (mix_colours(colour, text_on(background), step / 20) for step in range(21))
    return next((s for s in shades if contrast(s, background) >= READABLE), text_on(background))


def _channels(colour: str) -> list[int]:
    return [int(colour[start : start + 2], 16) for start in (1, 3, 5)]


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
