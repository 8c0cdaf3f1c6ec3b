"""Styles' figures side by side, and what there is to say of them, as markup."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from designer.rules import Rulebook, Style
from designer.rules.advice.comparison import Report, strip_to_numbers
from designer.rules.advice.remarks import list_unmeasured
from designer.rules.advice.strength import Strength
from designer.rules.advice.yardstick import Yardstick
from designer.rules.words import join_words, shorten, write_percent
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.plain_text import escape_markup

_HEADINGS = ("Damage a round", "Disables", "Blows avoided", "Risk", "Slots", "Mastered at level")
_LONGEST_TITLE = 36
_MEANING = (
    "Disables: the best chance to leave the foe helpless, stunned or held. Risk: the chance that "
    "the most damaging plan ends in a fall, a lost attack or initiative, or other harm."
)


class _Cell(NamedTuple):
    figure: str
    # What lies behind the figure.
    tooltip: str


def write_strength_table(
    book: Rulebook,
    own: Sequence[Style],
    beside: Sequence[Style],
    reports: Mapping[Style, Report],
    yardstick: Yardstick,
) -> str:
    """Return a table of all the styles, then remarks on the `own` ones, then the small print."""
    muted = theme().muted
    headings = "".join(f'<th align="right">{heading}</th>' for heading in _HEADINGS)
    rows = [f'<tr style="color:{muted}"><th></th>{headings}</tr>']
    is_all_proven = True
    for style in (*own, *beside):
        strength = reports[strip_to_numbers(style)].strength
        rows.append(_write_row(style, strength, is_own=style in own))
        if not strength.damage.is_proven:
            is_all_proven = False
    table = f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(rows)}</table>'

    paragraphs = []
    for style in own:
        paragraphs.append(_write_remarks(book, style, reports[strip_to_numbers(style)], yardstick))
    small_print = f"{yardstick.assumptions(book)} {_MEANING}"
    if not is_all_proven:
        small_print += " A * marks the best plan that was found, where there were too many to try."
    paragraphs.append(f'<span style="color:{muted}">{escape_markup(small_print)}</span>')
    return table + "".join(f'<p style="margin:{em(0.4)}px 0 0">{text}</p>' for text in paragraphs)


def _list_cells(strength: Strength) -> list[_Cell]:
    """Return a cell for each of the `_HEADINGS`."""
    damage = strength.damage
    star = "" if damage.is_proven else "*"
    return [
        _Cell(f"{damage.value:.1f}{star}", damage.plan),
        _Cell(write_percent(strength.disabling.value), strength.disabling.plan),
        _Cell(
            f"{write_percent(strength.avoids)} (AC {strength.armor_class})",
            "The share of the foe's attacks that miss",
        ),
        _Cell(write_percent(damage.risk), damage.plan),
        _Cell(str(strength.slots), "What the style, its maneuvers and its weapons cost"),
        _Cell(
            str(strength.mastery or "over 20"),
            "When every maneuver can be known, with no slot spent elsewhere",
        ),
    ]


def _write_row(style: Style, strength: Strength, *, is_own: bool) -> str:
    look = f"font-weight:bold; background:{theme().hover}" if is_own else ""
    title = escape_markup(shorten(style.title, _LONGEST_TITLE))
    cells = "".join(map(_write_cell, _list_cells(strength)))
    return f'<tr style="{look}"><td>{title}</td>{cells}</tr>'


def _write_cell(cell: _Cell) -> str:
    # Once for the attribute, and once for the tooltip that reads it as markup.
    tooltip = escape_markup(escape_markup(cell.tooltip))
    return f'<td align="right"><span title="&lt;qt&gt;{tooltip}">{cell.figure}</span></td>'


def _write_remarks(book: Rulebook, style: Style, report: Report, yardstick: Yardstick) -> str:
    remarks = [f"Its best round is {report.strength.damage.plan}."]
    for worse, better in report.outclassed.items():
        remarks.append(f"At this level {better} beats {worse} against every AC from 10 to 0.")
    if names := list_unmeasured(book, style, yardstick):
        remarks.append(f"One round doesn't show the worth of {join_words(names, 'or')}.")
    title = escape_markup(shorten(style.title, 80))
    return f"<b>{title}.</b> {escape_markup(' '.join(remarks))}"
