"""Paragraphs, headings and tables as strips, in one size of type and one set of inks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest

from designer.printing.face import Strip
from designer.printing.flow import keep_together
from designer.printing.fonts import Look
from designer.printing.marks import Box, Mark, Rule, Text
from designer.printing.stock import Ink, Stock
from designer.printing.text import TextLine, TextRun, break_lines

LEADING = 1.22
Cell = str | TextRun | tuple[TextRun, ...]


def centre(lines: Sequence[TextLine], x: float, y: float, leading: float = 1.1) -> list[Mark]:
    """Lines whose block is centred on (x, y)."""
    step = lines[0].size * leading
    first = y - step * (len(lines) - 1) / 2 + lines[0].size * 0.33
    return [Text(line, x - line.width / 2, first + at * step) for at, line in enumerate(lines)]


def decorate(strips: Sequence[Strip], *marks: Mark) -> list[Strip]:
    """The strips, with `marks` behind the first."""
    return [strips[0]._replace(marks=(*marks, *strips[0].marks)), *strips[1:]]


@dataclass(frozen=True)
class Column:
    heading: str
    share: float
    centre: bool = False


@dataclass(frozen=True)
class Typesetter:
    stock: Stock
    ink: Ink
    size: int

    @property
    def leading(self) -> float:
        return self.size * LEADING

    @property
    def baseline(self) -> float:
        return self.size * 0.93

    @property
    def left(self) -> float:
        return self.stock.pad

    @property
    def right(self) -> float:
        return self.stock.width - self.stock.pad

    def run(self, text: str, look: Look = "body") -> TextRun:
        return TextRun(text, self.ink.text, look)

    def aside(self, text: str) -> TextRun:
        return TextRun(text, self.ink.muted, "italic")

    def lead_in(self, text: str) -> TextRun:
        return TextRun(f"{text} ", self.ink.accent, "bold")

    def lines(self, cell: Cell, width: float) -> tuple[TextLine, ...]:
        runs = self.run(cell) if isinstance(cell, str) else cell
        return break_lines((runs,) if isinstance(runs, TextRun) else runs, self.size, width)

    def paragraph(
        self, cell: Cell, space: float = 0, indent: float = 0, short_by: float = 0
    ) -> list[Strip]:
        """`space` is in lines. No first or last line is left alone on a face."""
        lines = self.lines(cell, self.stock.measure - indent - short_by)
        return [
            Strip(
                self.leading,
                (Text(line, self.left + indent, self.baseline),),
                space=0 if at else space * self.leading,
                keep=at in (0, len(lines) - 2) and at < len(lines) - 1,
            )
            for at, line in enumerate(lines)
        ]

    def fact(self, label: str, text: str, space: float = 0.15) -> list[Strip]:
        """ "**Label** text", or nothing if there is no text."""
        return self.paragraph((self.lead_in(label), self.run(text)), space) if text.strip() else []

    def prose(self, text: str) -> list[Strip]:
        """A user's text, with its line breaks and its blank lines."""
        strips, space = [], 0.2
        for line in text.strip().splitlines():
            if line.strip():
                strips += self.paragraph(line, space)
            space = 0 if line.strip() else 0.6
        return strips

    def section(self, title: str) -> list[Strip]:
        """A small heading with a rule running on from it."""
        return list(self._section(title))

    @lru_cache(maxsize=256)  # noqa: B019 (a small value, in a bounded cache)
    def _section(self, title: str) -> list[Strip]:
        size = max(self.stock.label_size, round(self.size * 0.85))
        lines = break_lines(
            (TextRun(title.upper(), self.ink.accent, "label"),), size, self.stock.measure
        )
        strips = [Strip(size * 1.35, (Text(line, self.left, size),), keep=True) for line in lines]
        start, y = self.left + lines[0].width + size * 0.6, size * 0.67
        if start < self.right:
            strips = decorate(strips, Rule(start, y, self.right, y, self.ink.rule, 6))
        return keep_together(strips, self.leading * 0.6)

    def table(self, columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> list[Strip]:
        """A ruled table. Its headings are repeated on each face."""
        small = replace(self, size=max(self.stock.label_size, round(self.size * 0.8)))
        headings = [TextRun(column.heading, self.ink.accent, "bold") for column in columns]
        head = small._row(columns, headings, self.ink.accent, 8)
        tall = sum(strip.height for strip in head)
        head = decorate(head, Box(self.left, 0, self.stock.measure, tall, self.ink.wash))
        strips = keep_together([strip._replace(keep=True) for strip in head], self.leading * 0.3)
        for row in rows:
            cells = keep_together(self._row(columns, row, self.ink.rule, 4))
            strips += [strip._replace(lead=tuple(head)) for strip in cells]
        return strips

    def _row(
        self, columns: Sequence[Column], cells: Sequence[Cell], rule: str, weight: float
    ) -> list[Strip]:
        unit = self.stock.measure / sum(column.share for column in columns)
        pad, inset = self.size * 0.2, self.size * 0.3
        x, placed = self.left, []
        for column, cell in zip(columns, cells, strict=True):
            width = column.share * unit
            placed.append(
                [
                    (line, x + ((width - line.width) / 2 if column.centre else inset))
                    for line in self.lines(cell, width - 2 * inset)
                ]
            )
            x += width
        across, strips = list(zip_longest(*placed)), []
        for at, row in enumerate(across):
            above, is_last = 0 if at else pad, at == len(across) - 1
            height = above + self.leading + (pad if is_last else 0)
            marks: list[Mark] = [
                Text(line, x, above + self.baseline) for line, x in filter(None, row)
            ]
            if is_last:
                marks.append(Rule(self.left, height, self.right, height, rule, weight))
            strips.append(Strip(height, tuple(marks)))
        return strips
