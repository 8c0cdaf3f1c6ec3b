"""The back of a card: a haloed moon that bears the emblem, over a sea of waves."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from designer.printing.colours import mix_colours
from designer.printing.face import Face, Strip
from designer.printing.marks import Box, Disc, Emblem, Mark, Shape
from designer.printing.stock import Stock
from designer.printing.text import TextRun, shorten_to_fit
from designer.printing.typesetter import centre
from designer.printing.units import BLEED

_HALOES = 7
_WAVES_ACROSS = 5


@dataclass(frozen=True)
class Back:
    colour: str
    emblem: str
    title: str
    subtitle: str = ""


@lru_cache(maxsize=32)
def back_face(back: Back, stock: Stock) -> Face:
    ink, width, height = stock.ink(back.colour), stock.width, stock.height
    x, y, radius, weight = width / 2, height * 0.34, width * 0.235, width * 0.005
    marks: list[Mark] = []
    if not stock.ink_saver:
        night = mix_colours(ink.band, "#000000", 0.3)
        marks.append(Box(-BLEED, -BLEED, width + 2 * BLEED, height + 2 * BLEED, night))
        for halo in range(_HALOES, 0, -1):
            shade = mix_colours(ink.band, night, (halo - 1) / _HALOES)
            marks.append(Disc(x, y, radius * (1.13 + 0.27 * halo), shade))
    crest = ink.rule if stock.ink_saver else mix_colours(ink.band, ink.on_band, 0.3)
    sea = ink.band if stock.ink_saver else mix_colours(ink.band, "#000000", 0.22)
    for swell, ripples in _waves(width, height):
        marks += [Shape(swell, sea), Shape(ripples, stroke=crest, weight=weight)]
    marks += [
        Disc(x, y, radius * 1.13, ink.band, ink.on_band, weight),
        Disc(x, y, radius, ink.paper, ink.on_band, weight * 2),
        Emblem(back.emblem, x, y, radius * 1.35, ink.accent),
    ]

    room, pad, sizes = width * 0.72, width * 0.04, range(int(width * 0.09), int(width * 0.046), -8)
    title = shorten_to_fit(TextRun(back.title, ink.text, "heading"), sizes, room, 1)
    if title[-1].text.endswith("…") or title[0].size < width * 0.068:
        title = shorten_to_fit(TextRun(back.title, ink.text, "heading"), sizes[2:], room, 2)
    if title[-1].text.endswith("…"):
        title = shorten_to_fit(TextRun(back.title, ink.text, "heading"), sizes[-1:], room, 4)
    small = stock.label_size
    label = TextRun(back.subtitle.upper(), ink.accent, "label")
    subtitle = shorten_to_fit(label, range(small, small - 1, -1), room, 1)
    block = len(title) * title[0].size * 1.05
    tall = block + small * 1.4 + 2 * pad
    top = height * 0.71 - tall / 2
    plate = (x - room / 2 - pad, top, room + 2 * pad, tall)
    marks.append(Box(*plate, ink.paper, ink.on_band, weight, pad / 2))
    marks += centre(title, x, top + pad + block / 2, 1.05)
    marks += centre(subtitle, x, top + pad + block + small * 0.75)
    return Face(width, height, ink.band, ((0, Strip(height, tuple(marks))),))


@lru_cache(maxsize=8)
def _waves(width: float, height: float) -> list[tuple[QPainterPath, QPainterPath]]:
    """Rows of half discs from the horizon down, each row hiding the foot of the one before."""
    radius = width / _WAVES_ACROSS / 2
    rows: list[tuple[QPainterPath, QPainterPath]] = []
    y = height * 0.75
    while y - radius < height + BLEED:
        swell, ripples = QPainterPath(), QPainterPath()
        for column in range(-1, _WAVES_ACROSS + 1):
            x = (2 * column + 1 + len(rows) % 2) * radius
            swell.addEllipse(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))
            for ring in (radius, radius * 0.7, radius * 0.4):
                bounds = QRectF(x - ring, y - ring, 2 * ring, 2 * ring)
                ripples.arcMoveTo(bounds, 0)
                ripples.arcTo(bounds, 0, 180)
        rows.append((swell, ripples))
        y += radius * 0.62
    return rows
