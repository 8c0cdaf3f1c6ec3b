"""Colour sums on "#rrggbb" strings, shared by the cards and the screens."""

from functools import lru_cache

READABLE = 4.5
_SHADES = 20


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
