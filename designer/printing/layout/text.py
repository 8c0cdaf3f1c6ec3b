"""The bundled fonts, and breaking text into lines. Nothing here reads markup."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)

BODY = "Source Sans 3"
HEADING = "Alegreya"

Look = Literal["body", "bold", "italic", "heading", "label"]

# Unicode's controls, format marks and separators.
_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Zs", "Zl", "Zp")
_MISSING_GLYPH = 0
_ENDLESS = 100_000
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")
# A figure is not parted from its multiplier or its unit.
_BINDING_SPACE = re.compile(r"(?<=[\d¼½¾)]) (?=×|ft\b|in\b)|(?<=×) ")
# Qt counts text in UTF-16 units of two bytes, where Python counts characters.
_QT_ENCODING = "utf-16-le"


@cache
def load_fonts() -> None:
    for file in (files("designer.resources") / "fonts").iterdir():
        if file.name.endswith(".ttf"):
            QFontDatabase.addApplicationFontFromData(file.read_bytes())


@cache
def print_font(look: Look, size: int) -> QFont:
    load_fonts()
    font = QFont(HEADING if look == "heading" else BODY)
    # Sized in layout units and unhinted, or lines would break differently on each device.
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setBold(look in ("bold", "heading", "label"))
    font.setItalic(look == "italic")
    if look == "label":
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size * 0.04)
    # A joined "fi" would not be found by a search of the PDF.
    for feature in ("liga", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def find_undrawable(text: str) -> list[str]:
    """Return the characters that no font on this machine has. Qt prints them as empty boxes."""
    unusual = [character for character in dict.fromkeys(text) if not character.isascii()]
    return [character for character in unusual if not _can_draw(character)]


@cache
def _can_draw(character: str) -> bool:
    if unicodedata.category(character) in _INVISIBLE_CATEGORIES:
        return True
    layout = QTextLayout(character, print_font("body", 100))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(_MISSING_GLYPH not in run.glyphIndexes() for run in layout.glyphRuns())


class TextRun(NamedTuple):
    text: str
    colour: str
    look: Look = "body"


@dataclass(frozen=True, eq=False)
class TextLine:
    text: str
    width: float
    size: int
    # Of its paragraph's longest run. Other runs bring their own.
    colour: str
    # The line is only a handle into its layout, which must outlive it.
    _layout: QTextLayout
    _line: QTextLine
    _ascent: float

    def paint(self, painter: QPainter, x: float, baseline: float) -> None:
        """Paint with the painter's pen, which should be of `colour`."""
        self._line.draw(painter, QPointF(x, baseline - self._ascent))


@lru_cache(maxsize=3000)
def break_lines(runs: tuple[TextRun, ...], size: int, width: float) -> tuple[TextLine, ...]:
    texts = [_CONTROLS.sub(" ", run.text).replace("\n", "\N{LINE SEPARATOR}") for run in runs]
    paragraph = "".join(texts)
    # Each run that differs from this one costs two changes of pen on every line, when painted.
    main_run = max(runs, key=lambda run: len(run.text))
    font = print_font(main_run.look, size)
    layout = QTextLayout(_BINDING_SPACE.sub("\N{NBSP}", paragraph), font)
    layout.setTextOption(_text_option())
    layout.setCacheEnabled(True)
    if len(runs) > 1:
        layout.setFormats(_format_runs(runs, texts, main_run, size))

    encoded = paragraph.encode(_QT_ENCODING)
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = line.textStart()
        end = start + line.textLength()
        text = encoded[2 * start : 2 * end].decode(_QT_ENCODING, "replace")
        lines.append(
            TextLine(
                text=text.rstrip(),
                width=line.naturalTextWidth(),
                size=size,
                colour=main_run.colour,
                _layout=layout,
                _line=line,
                _ascent=line.ascent(),
            )
        )
    layout.endLayout()
    return tuple(lines)


def set_line(run: TextRun, size: int) -> TextLine:
    """Return a label or a figure, on a line that never wraps."""
    return break_lines((run,), size, _ENDLESS)[0]


def break_evenly(run: TextRun, size: int, width: float) -> tuple[TextLine, ...]:
    """Return lines of like length, for centred text."""
    lines = break_lines((run,), size, width)
    mean_width = sum(line.width for line in lines) / len(lines)
    even_lines = break_lines((run,), size, min(width, mean_width * 1.2))
    return even_lines if len(even_lines) == len(lines) else lines


def shrink_to_fit(
    run: TextRun, sizes: Sequence[int], width: float, most_lines: int
) -> tuple[TextLine, ...]:
    """Return the lines at the first size that fits and splits no word, or else at the last."""
    word_count = len(run.text.split())
    largest_possible = float("inf")
    for size in sizes:
        if size > largest_possible and size != sizes[-1]:
            continue
        lines = break_lines((run,), size, width)
        splits_a_word = sum(len(line.text.split()) for line in lines) > word_count
        if len(lines) <= most_lines and not splits_a_word:
            break
        # Text is as long as its type is large, so some sizes need not be tried.
        length = sum(line.width for line in lines)
        if length:
            largest_possible = size * most_lines * width / length
    return lines


def shorten_to_fit(
    run: TextRun, sizes: Sequence[int], width: float, most_lines: int
) -> tuple[TextLine, ...]:
    """Shrink the text, and end it in "…" if it must. It is for text given in full elsewhere."""
    lines = shrink_to_fit(run, sizes, width, most_lines)
    length = sum(len(line.text) + 1 for line in lines[:most_lines])
    while len(lines) > most_lines:
        length -= 2
        shortened = run._replace(text=run.text[:length].rstrip() + "…")
        lines = break_lines((shortened,), sizes[-1], width)
    return lines


def fit_text(
    run: TextRun, width: float, tries: Mapping[int, Sequence[int]]
) -> tuple[TextLine, ...]:
    """Return the text on the first count of lines that it fits, in that count's sizes.

    On the last it is shortened if it must be.
    """
    *larger, (last_count, smallest) = tries.items()
    for count, sizes in larger:
        lines = shrink_to_fit(run, sizes, width, count)
        if len(lines) <= count:
            return lines
    return shorten_to_fit(run, smallest, width, last_count)


def _format_runs(
    runs: Sequence[TextRun], texts: Sequence[str], main_run: TextRun, size: int
) -> list[QTextLayout.FormatRange]:
    """Return a format for each run that looks different from the main one."""
    spans = []
    start = 0
    for run, text in zip(runs, texts, strict=True):
        length = len(text.encode(_QT_ENCODING)) // 2
        if run.look != main_run.look or run.colour != main_run.colour:
            span = QTextLayout.FormatRange()
            span.start = start
            span.length = length
            span.format = _char_format(run.look, size, run.colour)
            spans.append(span)
        start += length
    return spans


@lru_cache(maxsize=1)
def _text_option() -> QTextOption:
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    return option


@lru_cache(maxsize=1024)
def _char_format(look: Look, size: int, colour: str) -> QTextCharFormat:
    char_format = QTextCharFormat()
    char_format.setFont(print_font(look, size))
    char_format.setForeground(QColor(colour))
    return char_format
