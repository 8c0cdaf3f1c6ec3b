"""What every card has around its text: the band, the running head and the foot."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from designer.printing.layout.face import (
    THIN_LINE,
    Body,
    Box,
    Disc,
    Drawing,
    Emblem,
    Face,
    PlacedStrip,
    Rule,
    Strip,
    Text,
    bottom_of,
    pour,
)
from designer.printing.layout.stock import (
    BLEED,
    SMALLEST_TYPE,
    SQUEEZED_TYPE,
    Ink,
    Stock,
    mix_colours,
)
from designer.printing.layout.text import (
    TextRun,
    fit_text,
    set_line,
    shorten_to_fit,
)
from designer.printing.layout.typesetter import Typesetter, as_label, centre_lines, centre_text
from designer.rules.frozen import frozen
from designer.rules.names import drop_isolates

Content = Callable[[Typesetter], Sequence[Strip]]

# On poker, the range of sizes for a title of so many lines.
_TITLE_SIZES = {1: (175, 128), 2: (135, 100), 4: (104, 78)}
_FACES_OF_A_CARD = 2
_TIGHT_SIZES = (SMALLEST_TYPE, SQUEEZED_TYPE)
_DMS_COPY = "DM's copy"


class Stat(NamedTuple):
    """A labelled value in a row of them."""

    label: str
    value: str
    # Of the row's width.
    share: float


@frozen
class Frame:
    stock: Stock
    colour: str
    emblem: str
    title: str
    subtitle: str = ""
    foot: str = ""
    # A pale band under a double rule, where the usual one is solid.
    is_hollow: bool = False

    @cached_property
    def ink(self) -> Ink:
        return self.stock.ink(self.colour)

    @property
    def on_band(self) -> str:
        return self.ink.accent if self.is_hollow else self.ink.on_band

    @property
    def bottom(self) -> float:
        """Where the text must end."""
        return self._foot_top - self.stock.size(14)

    def list_setters(self, largest: int = 1000) -> list[Typesetter]:
        """Return each way to set the text, from the roomiest to the two that are tight."""
        stock = self.stock
        usual = [Typesetter(stock, self.ink, size) for size in stock.body_sizes if size <= largest]
        tight = [Typesetter(stock, self.ink, size, is_tight=True) for size in _TIGHT_SIZES]
        return usual + tight

    def flow(self, content: Content, largest: int = 1000) -> list[Face]:
        """Return as many faces as the content needs, in type no larger than `largest`."""
        return self.make_faces(self._find_best_fit(content, largest))

    def fit_one_card(self, contents: list[Content], setters: list[Typesetter]) -> list[Face]:
        """Return the first of the contents that fits a front and a back, tightly if it must.

        If none does, it is the first: what needs a second card anyway has room for everything.
        """
        tries = [setters[0], *(setter for setter in setters[1:] if setter.is_tight)]
        for content in contents:
            for setter in tries:
                if setter.is_tight:
                    bodies = self._pour(content, setter)
                else:
                    bodies = self._find_best_fit(content, setter.size)
                if len(bodies) <= _FACES_OF_A_CARD:
                    return self.make_faces(bodies)
        return self.flow(contents[0], max(setters[0].size, self.stock.body_sizes[-1]))

    def _find_best_fit(self, content: Content, largest: int) -> list[Body]:
        """Return as few faces as the smallest type needs, in the largest that needs no more."""
        *larger, smallest = [each for each in self.list_setters(largest) if not each.is_tight]
        fewest = self._pour(content, smallest)
        spare = self.bottom - bottom_of(fewest[-1], default=self.continued_top)
        share_filled = 1 - spare / (len(fewest) * (self.bottom - self.continued_top))
        for setter in larger:
            # Text grows taller at least as fast as its type, so such a size isn't worth trying.
            if setter.size * share_filled > smallest.size:
                continue
            bodies = self._pour(content, setter)
            if len(bodies) <= len(fewest):
                return bodies
        return fewest

    def _pour(self, content: Content, setter: Typesetter) -> list[Body]:
        strips = [*self.spell_out_title(setter), *content(setter)]
        return pour(strips, self.band.height, self.continued_top, self.bottom)

    def make_faces(self, bodies: Sequence[Body]) -> list[Face]:
        """Put a head and a foot on each body."""
        faces = []
        for number, body in enumerate(bodies, start=1):
            head = self.band if number == 1 else self._running_head
            foot = self._make_foot(number, len(bodies))
            strips = ((0, head), *body, (self._foot_top, foot))
            faces.append(Face(self.stock.width, self.stock.height, self.ink.paper, strips))
        return faces

    def spell_out_title(self, setter: Typesetter) -> list[Strip]:
        """Return the title as body text, if it was too long for the band."""
        if self.band.is_shortened and not drop_isolates(self.title).endswith("…"):
            return setter.paragraph(setter.run(self.title, "bold"), space=0.5)
        return []

    def make_stat_row(self, stats: Sequence[Stat]) -> Strip:
        """Return the stats side by side, each value large above its label."""
        return _draw_stat_row(self.stock, self.ink, tuple(stats))

    def make_signature(self, text: str) -> PlacedStrip:
        """Return a small line of text, placed at the foot."""
        return self._foot_top, Strip(self.stock.label_size, (self._draw_footnote(text),))

    @cached_property
    def continued_top(self) -> float:
        """Where the text starts on every face but the first."""
        return self._running_head.height + self.stock.size(50)

    @cached_property
    def band(self) -> Strip:
        """The head of the first face: the title, the subtitle and the emblem."""
        stock = self.stock
        room = stock.measure - stock.size(290)
        sizes = {
            lines: range(stock.size(largest), stock.size(limit), -8)
            for lines, (largest, limit) in _TITLE_SIZES.items()
        }
        title = fit_text(TextRun(self.title, self.on_band, "heading"), room, sizes)
        label = as_label(self.subtitle, self.on_band)
        subtitle = shorten_to_fit(label, [stock.label_size], room, 2) if self.subtitle else ()
        title_step = title[0].size * 1.02
        subtitle_step = stock.label_size * 1.25
        text_height = title_step * len(title) + subtitle_step * len(subtitle)
        above = stock.size(82)
        below = stock.size(50)
        height = above + max(text_height, stock.size(268)) + below

        marks = self._draw_band_fill(height)
        y = above + (height - above - below - text_height) / 2
        for index, line in enumerate(title):
            marks.append(Text(line, stock.pad, y + title_step * (index + 0.8)))
        y += title_step * len(title)
        for index, line in enumerate(subtitle):
            marks.append(Text(line, stock.pad, y + subtitle_step * (index + 0.9)))
        marks += self._draw_badge(y=(above + height - below) / 2)
        return Strip(height, tuple(marks))

    @cached_property
    def _running_head(self) -> Strip:
        stock = self.stock
        size = stock.size(100)
        title = TextRun(self.title, self.on_band, "heading")
        sizes = range(size, stock.size(74), -8)
        # The first face has the whole title.
        (line,) = shorten_to_fit(title, sizes, stock.measure - size * 1.6, most_lines=1)
        top = stock.size(78)
        step = line.size * 1.05
        height = top + step + stock.size(42)

        marks = self._draw_band_fill(height)
        marks.append(Text(line, stock.pad, top + step * 0.78))
        x = stock.width - stock.pad - size * 0.6
        y = top + step / 2
        marks.append(Emblem(self.emblem, x, y, size * 1.2, self.on_band))
        return Strip(height, tuple(marks))

    @cached_property
    def _foot_top(self) -> float:
        return self.stock.height - self.stock.size(72) - self.stock.label_size * 1.15

    def _draw_band_fill(self, height: float) -> list[Drawing]:
        ink = self.ink
        left = -BLEED
        right = self.stock.width + BLEED
        weight = self.stock.size(9)
        fill = mix_colours(ink.paper, ink.band, 0.2) if self.is_hollow else ink.band
        marks: list[Drawing] = [Box(left, -BLEED, right - left, height + BLEED, fill)]
        if self.is_hollow:
            for y in (height - weight * 2.4, height - weight * 0.35):
                marks.append(Rule(left, y, right, y, ink.accent, weight * 0.7))
        elif self.stock.ink_saver:
            y = height - weight
            marks.append(Rule(left, y, right, y, ink.text, weight * 2))
        return marks

    def _draw_badge(self, y: float) -> list[Drawing]:
        """Return the emblem on its disc, which has a rim where the band is pale."""
        stock = self.stock
        ink = self.ink
        radius = stock.size(128)
        x = stock.width - stock.pad - radius
        rim = ink.accent if stock.ink_saver or self.is_hollow else ""
        disc = Disc(x, y, radius, fill=ink.paper, stroke=rim, weight=stock.size(9))
        return [disc, Emblem(self.emblem, x, y, radius * 1.36, ink.accent)]

    def _draw_footnote(self, text: str) -> Text:
        size = self.stock.label_size
        corner = size * (10 if self.stock.is_dms_copy else 4)
        run = TextRun(text, self.ink.muted, "italic")
        (line,) = shorten_to_fit(run, [size], self.stock.measure - corner, most_lines=1)
        return Text(line, self.stock.pad, size * 0.9)

    def _make_foot(self, number: int, count: int) -> Strip:
        stock = self.stock
        size = stock.label_size
        marks = []
        if self.foot:
            marks.append(self._draw_footnote(self.foot))
        corner = [_DMS_COPY] if stock.is_dms_copy else []
        corner += [f"{number} of {count}"] if count > 1 else []
        if corner:
            line = set_line(TextRun(" · ".join(corner), self.ink.accent, "bold"), size)
            marks.append(Text(line, stock.width - stock.pad - line.width, size * 0.9))
        return Strip(size, tuple(marks))


# Styles of one form and method have the same row.
@lru_cache(maxsize=128)
def _draw_stat_row(stock: Stock, ink: Ink, stats: tuple[Stat, ...]) -> Strip:
    height = stock.size(262) + stock.label_size
    label_y = height - stock.size(30) - stock.label_size / 2
    width_per_share = (stock.width - stock.pad) / sum(stat.share for stat in stats)
    marks: list[Drawing] = [Box(-BLEED, 0, stock.width + 2 * BLEED, height, ink.wash)]
    large = range(stock.size(185), stock.size(105), -10)
    small = range(stock.size(92), SMALLEST_TYPE - 1, -2)
    x = stock.pad / 2
    for index, stat in enumerate(stats):
        if index > 0:
            marks.append(Rule(x, height * 0.16, x, height * 0.84, ink.rule, THIN_LINE))
        width = width_per_share * stat.share
        middle = x + width / 2
        room = width - stock.size(90 if stock.is_page else 50)
        value_lines = fit_text(TextRun(stat.value, ink.text, "bold"), room, {1: large, 2: small})
        marks += centre_lines(value_lines, middle, stock.size(122), leading=1)
        marks.append(
            centre_text(as_label(stat.label, ink.muted), stock.label_size, middle, label_y)
        )
        x += width
    marks.append(Rule(-BLEED, height, stock.width + BLEED, height, ink.rule, THIN_LINE))
    return Strip(height + stock.size(30), tuple(marks))
