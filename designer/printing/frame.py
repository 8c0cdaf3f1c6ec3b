"""What every card has around its text: the band, the running head and the foot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from designer.printing.colours import mix_colours
from designer.printing.face import Face, Strip
from designer.printing.flow import Placed, best_fit, pour
from designer.printing.marks import Box, Disc, Emblem, Mark, Rule, Text
from designer.printing.stock import Ink, Stock
from designer.printing.text import TextLine, TextRun, break_lines, shorten_to_fit, shrink_to_fit
from designer.printing.typesetter import Typesetter, centre
from designer.printing.units import BLEED, SMALLEST_TYPE


@dataclass(frozen=True)
class Frame:
    stock: Stock
    colour: str
    emblem: str
    title: str
    subtitle: str = ""
    foot: str = ""
    # A pale band under a double rule, where the usual one is solid.
    hollow: bool = False

    @cached_property
    def ink(self) -> Ink:
        return self.stock.ink(self.colour)

    @property
    def on_band(self) -> str:
        return self.ink.accent if self.hollow else self.ink.on_band

    @property
    def bottom(self) -> float:
        """Where the text must end."""
        return self._foot_top - self.stock.size(14)

    def flow(
        self, content: Callable[[Typesetter], Sequence[Strip]], largest: int = 1000
    ) -> list[Face]:
        """As many faces as the content needs, in type no larger than `largest`."""

        def at_size(size: int) -> list[Placed]:
            setter = Typesetter(self.stock, self.ink, size)
            strips = [*self.full_title(setter), *content(setter)]
            return pour(strips, self.band.height, self.continued_top, self.bottom)

        sizes = [size for size in self.stock.body_sizes if size <= largest]
        return self.faces(best_fit(sizes, at_size, self.continued_top, self.bottom))

    def faces(self, bodies: Sequence[Placed]) -> list[Face]:
        return [
            Face(
                self.stock.width,
                self.stock.height,
                self.ink.paper,
                (
                    (0, self._running_head if at else self.band),
                    *body,
                    (self._foot_top, self._foot(at + 1, len(bodies))),
                ),
            )
            for at, body in enumerate(bodies)
        ]

    def full_title(self, setter: Typesetter) -> list[Strip]:
        """The title as body text, if it was too long for the band."""
        if self.band.is_shortened and not self.title.endswith("…"):
            return setter.paragraph(setter.run(self.title, "bold"), space=0.5)
        return []

    @cached_property
    def continued_top(self) -> float:
        return self._running_head.height + self.stock.size(50)

    @cached_property
    def band(self) -> Strip:
        stock, lines = self.stock, self._title_lines
        subtitle = TextRun(self.subtitle.upper(), self.on_band, "label")
        small = range(stock.label_size, stock.label_size - 1, -1)
        below = shorten_to_fit(subtitle, small, self._title_width, 2) if self.subtitle else ()
        step, small_step = lines[0].size * 1.02, stock.label_size * 1.25
        block = step * len(lines) + small_step * len(below)
        top, foot = stock.size(82), stock.size(50)
        height = top + max(block, stock.size(268)) + foot
        y = top + (height - top - foot - block) / 2
        marks = self._band_fill(height)
        marks += [Text(each, stock.pad, y + step * (at + 0.8)) for at, each in enumerate(lines)]
        y += step * len(lines)
        marks += [
            Text(each, stock.pad, y + small_step * (at + 0.9)) for at, each in enumerate(below)
        ]

        radius = stock.size(128)
        x, y = stock.width - stock.pad - radius, (top + height - foot) / 2
        if stock.ink_saver or self.hollow:
            marks.append(Disc(x, y, radius, self.ink.paper, self.ink.accent, stock.size(9)))
        else:
            marks.append(Disc(x, y, radius, self.ink.paper))
        marks.append(Emblem(self.emblem, x, y, radius * 1.36, self.ink.accent))
        return Strip(height, tuple(marks))

    def figures(self, cells: Sequence[tuple[str, str, float]]) -> Strip:
        """A row of (label, value, share of the width), with the values large."""
        stock, ink = self.stock, self.ink
        height, label = stock.size(262) + stock.label_size, stock.label_size
        marks: list[Mark] = [Box(-BLEED, 0, stock.width + 2 * BLEED, height, ink.wash)]
        unit, x = (stock.width - stock.pad) / sum(share for *_, share in cells), stock.pad / 2
        for at, (name, value, share) in enumerate(cells):
            width = unit * share
            room, middle = width - stock.size(90 if stock.is_page else 50), x + width / 2
            if at:
                marks.append(Rule(x, height * 0.16, x, height * 0.84, ink.rule, 6))
            run = TextRun(value, ink.text, "bold")
            lines = shrink_to_fit(run, range(stock.size(185), stock.size(105), -10), room, 1)
            if len(lines) > 1:
                lines = shorten_to_fit(run, range(stock.size(92), SMALLEST_TYPE - 1, -2), room, 2)
            marks += centre(lines, middle, stock.size(122), leading=1)
            caption = break_lines((TextRun(name.upper(), ink.muted, "label"),), label, stock.width)
            marks += centre(caption, middle, height - stock.size(30) - label / 2)
            x += width
        marks.append(Rule(-BLEED, height, stock.width + BLEED, height, ink.rule, 6))
        return Strip(height + stock.size(30), tuple(marks))

    @property
    def _title_width(self) -> float:
        return self.stock.measure - self.stock.size(290)

    @cached_property
    def _title_lines(self) -> tuple[TextLine, ...]:
        stock, run = self.stock, TextRun(self.title, self.on_band, "heading")
        for largest, smallest, most in ((175, 128, 1), (135, 100, 2)):
            sizes = range(stock.size(largest), stock.size(smallest), -8)
            if len(lines := shrink_to_fit(run, sizes, self._title_width, most)) <= most:
                return lines
        return shorten_to_fit(run, range(stock.size(104), stock.size(78), -8), self._title_width, 4)

    def _band_fill(self, height: float) -> list[Mark]:
        stock, ink = self.stock, self.ink
        left, right, weight = -BLEED, stock.width + BLEED, stock.size(9)
        fill = mix_colours(ink.paper, ink.band, 0.2) if self.hollow else ink.band
        marks: list[Mark] = [Box(left, -BLEED, right - left, height + BLEED, fill)]
        if self.hollow:
            marks += [
                Rule(left, y, right, y, ink.accent, weight * 0.7)
                for y in (height - weight * 2.4, height - weight * 0.35)
            ]
        elif stock.ink_saver:
            marks.append(Rule(left, height - weight, right, height - weight, ink.text, weight * 2))
        return marks

    @cached_property
    def _running_head(self) -> Strip:
        stock, size = self.stock, self.stock.size(100)
        sizes = range(size, stock.size(74), -8)
        run = TextRun(self.title, self.on_band, "heading")
        lines = shorten_to_fit(run, sizes, stock.measure - size * 1.6, 2)
        top, step = stock.size(78), lines[0].size * 1.05
        height = top + step * len(lines) + stock.size(42)
        marks = self._band_fill(height)
        marks += [Text(each, stock.pad, top + step * (at + 0.78)) for at, each in enumerate(lines)]
        x, y = stock.width - stock.pad - size * 0.6, top + step * len(lines) / 2
        return Strip(height, (*marks, Emblem(self.emblem, x, y, size * 1.2, self.on_band)))

    def signature(self, text: str) -> tuple[float, Strip]:
        """A small line at the foot, placed."""
        size = self.stock.label_size
        run = TextRun(text, self.ink.muted, "italic")
        (line,) = shorten_to_fit(run, range(size, size - 1, -1), self.stock.measure - size * 4, 1)
        return self._foot_top, Strip(size, (Text(line, self.stock.pad, size * 0.9),))

    @cached_property
    def _foot_top(self) -> float:
        return self.stock.height - self.stock.size(72) - self.stock.label_size * 1.15

    def _foot(self, number: int, count: int) -> Strip:
        stock, size = self.stock, self.stock.label_size
        marks = list(self.signature(self.foot)[1].marks) if self.foot else []
        if count > 1:
            run = TextRun(f"{number} of {count}", self.ink.accent, "bold")
            (line,) = break_lines((run,), size, stock.width)
            marks.append(Text(line, stock.width - stock.pad - line.width, size * 0.9))
        return Strip(size, tuple(marks))
