"""Something to print, the cards that it turns into, and the picture on their backs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from designer.printing.layout.face import Box, Disc, Drawing, Emblem, Face, Shape, Strip
from designer.printing.layout.stock import BLACK, BLEED, WHITE, Ink, Stock, mix_colours
from designer.printing.layout.text import TextRun, fit_text, shorten_to_fit
from designer.printing.layout.typesetter import as_label, centre_lines
from designer.rules.frozen import frozen

_HALOES = 7
_WAVES_ACROSS = 5
# The ring around the moon, in radii of the moon.
_RING = 1.13
_TITLE_LEADING = 1.05


@frozen
class Back:
    colour: str
    emblem: str
    title: str
    subtitle: str = ""


@lru_cache(maxsize=32)
def lay_out_back(back: Back, stock: Stock) -> Face:
    """Return the picture: the emblem on a moon over the sea, and the name on a plate."""
    ink = stock.ink(back.colour)
    x = stock.width / 2
    y = stock.height * 0.34
    radius = stock.width * 0.235
    weight = stock.width * 0.005
    marks: list[Drawing] = []
    if not stock.ink_saver:
        night = mix_colours(ink.band, BLACK, 0.3)
        marks.append(Box(-BLEED, -BLEED, stock.width + 2 * BLEED, stock.height + 2 * BLEED, night))
        for halo in range(_HALOES, 0, -1):
            shade = mix_colours(ink.band, night, (halo - 1) / _HALOES)
            marks.append(Disc(x, y, radius * (_RING + 0.27 * halo), shade))
    marks += [
        *_draw_sea(stock, ink, weight),
        Disc(x, y, radius * _RING, fill=ink.band, stroke=ink.on_band, weight=weight),
        Disc(x, y, radius, fill=ink.paper, stroke=ink.on_band, weight=weight * 2),
        Emblem(back.emblem, x, y, radius * 1.35, ink.accent),
        *_draw_name_plate(back, stock, ink, weight),
    ]
    picture = Strip(stock.height, tuple(marks))
    return Face(stock.width, stock.height, paper=ink.band, strips=((0, picture),))


def _draw_sea(stock: Stock, ink: Ink, weight: float) -> list[Drawing]:
    if stock.ink_saver:
        crest = ink.rule
        water = ink.band
    else:
        crest = mix_colours(ink.band, ink.on_band, 0.3)
        water = mix_colours(ink.band, BLACK, 0.22)
    marks: list[Drawing] = []
    for swell, ripples in _trace_waves(stock.width, stock.height):
        marks.append(Shape(swell, fill=water))
        marks.append(Shape(ripples, stroke=crest, weight=weight))
    return marks


def _draw_name_plate(back: Back, stock: Stock, ink: Ink, weight: float) -> list[Drawing]:
    middle = stock.width / 2
    room = stock.width * 0.72
    pad = stock.width * 0.04
    sizes = range(int(stock.width * 0.09), int(stock.width * 0.046), -8)
    large = [size for size in sizes if size >= stock.width * 0.068]
    tries = {1: large, 2: sizes[2:], 4: sizes[-1:]}
    title = fit_text(TextRun(back.title, ink.text, "heading"), room, tries)
    label = as_label(back.subtitle, ink.accent)
    subtitle = shorten_to_fit(label, [stock.label_size], room, most_lines=1)

    title_height = len(title) * title[0].size * _TITLE_LEADING
    height = title_height + stock.label_size * 1.4 + 2 * pad
    top = stock.height * 0.71 - height / 2
    plate = Box(
        x=middle - room / 2 - pad,
        y=top,
        width=room + 2 * pad,
        height=height,
        fill=ink.paper,
        stroke=ink.on_band,
        weight=weight,
        radius=pad / 2,
    )
    return [
        plate,
        *centre_lines(title, middle, top + pad + title_height / 2, _TITLE_LEADING),
        *centre_lines(subtitle, middle, top + pad + title_height + stock.label_size * 0.75),
    ]


@lru_cache(maxsize=8)
def _trace_waves(width: float, height: float) -> list[tuple[QPainterPath, QPainterPath]]:
    """Return rows of half discs from the horizon down. Each hides the foot of the one before."""
    radius = width / _WAVES_ACROSS / 2
    rows: list[tuple[QPainterPath, QPainterPath]] = []
    y = height * 0.75
    while y - radius < height + BLEED:
        swell = QPainterPath()
        ripples = QPainterPath()
        stagger = len(rows) % 2
        for column in range(-1, _WAVES_ACROSS + 1):
            x = (2 * column + 1 + stagger) * radius
            swell.addEllipse(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))
            for ring in (radius, radius * 0.7, radius * 0.4):
                bounds = QRectF(x - ring, y - ring, 2 * ring, 2 * ring)
                ripples.arcMoveTo(bounds, 0)
                ripples.arcTo(bounds, 0, 180)
        rows.append((swell, ripples))
        y += radius * 0.62
    return rows


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    lay_out: Callable[[Stock], list[Face]]
    back: Back
    # The user's own words in it, to check for characters that can't be drawn.
    words: str = ""
    # Whether it has whole pages to itself, even among cards.
    is_page: bool = False

    def as_dms_copy(self) -> "Piece":
        return replace(self, lay_out=lambda stock: self.lay_out(replace(stock, is_dms_copy=True)))


@frozen
class Card:
    """A card to cut out. It holds no layout, so that thousands of cards take little memory."""

    piece: Piece
    stock: Stock
    # The number of the face on its front, from 1, and how many faces the piece has.
    number: int
    count: int
    # Whether the next face is on its back, in place of the picture.
    goes_on_overleaf: bool = False

    @property
    def front(self) -> Face:
        return _faces_of(self.piece, self.stock)[self.number - 1]

    @property
    def back(self) -> Face:
        if self.goes_on_overleaf:
            return _faces_of(self.piece, self.stock)[self.number]
        if self.piece.is_page:
            return Face(self.stock.width, self.stock.height, WHITE, ())
        return lay_out_back(self.piece.back, self.stock)


def cards_of(piece: Piece, stock: Stock, *, has_backs: bool = False) -> list[Card]:
    """Return a card for every two faces or, where no backs are printed, for every face."""
    count = len(_faces_of(piece, stock))
    if has_backs:
        fronts = range(1, count + 1, 2)
        return [Card(piece, stock, number, count, number < count) for number in fronts]
    return [Card(piece, stock, number, count) for number in range(1, count + 1)]


@lru_cache(maxsize=48)
def _faces_of(piece: Piece, stock: Stock) -> list[Face]:
    return piece.lay_out(stock)
