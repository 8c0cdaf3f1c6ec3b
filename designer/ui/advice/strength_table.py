"""Styles' figures side by side, and what there is to say of them, as markup."""

from collections.abc import Callable, Mapping, Sequence

from designer.rules import Rulebook, Style
from designer.rules.advice.comparison import Report, strip_to_numbers
from designer.rules.advice.remarks import list_unmeasured
from designer.rules.advice.strength import Strength
from designer.rules.advice.yardstick import Yardstick
from designer.rules.words import join_words, shorten, write_percent
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.plain_text import escape_markup

# A heading, the figure, and what lies behind it.
_COLUMNS: tuple[tuple[str, Callable[[Strength], str], Callable[[Strength], str]], ...] = (
    (
        "Damage a round",
        lambda s: f"{s.damage.value:.1f}{'' if s.damage.is_proven else '*'}",
        lambda s: s.damage.plan,
    ),
    ("Disables", lambda s: write_percent(s.disabling.value), lambda s: s.disabling.plan),
    (
        "Blows avoided",
        lambda s: f"{write_percent(s.avoids)} (AC {s.armor_class})",
        lambda s: "Of the foe's",
    ),
    ("Risk", lambda s: write_percent(s.damage.risk), lambda s: s.damage.plan),
    ("Slots", lambda s: str(s.slots), lambda s: "The style, its maneuvers and its weapons"),
    (
        "All by level",
        lambda s: str(s.mastery or "over 20"),
        lambda s: "Every maneuver, with no slot spent elsewhere",
    ),
)
_MEANING = (
    "Disables: the best chance to leave the foe helpless, stunned or held. Risk: the chance that "
    "the most damaging plan ends in a fall, a lost attack or initiative, or other harm."
)


def strength_html(
    book: Rulebook,
    own: Sequence[Style],
    beside: Sequence[Style],
    found: Mapping[Style, Report],
    yardstick: Yardstick,
) -> str:
    colours = theme()
    heads = "".join(f'<th align="right">{name}</th>' for name, _, _ in _COLUMNS)
    lines = [f'<tr style="color:{colours.muted}"><th></th>{heads}</tr>']
    for style in (*own, *beside):
        strength = found[strip_to_numbers(style)].strength
        cells = "".join(_cell(figure(strength), why(strength)) for _, figure, why in _COLUMNS)
        look = f"font-weight:bold; background:{colours.hover}" if style in own else ""
        lines.append(f'<tr style="{look}"><td>{escape_markup(style.title[:36])}</td>{cells}</tr>')
    table = f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(lines)}</table>'

    remarks = []
    for style in own:
        report = found[strip_to_numbers(style)]
        said = [f"Its best round is {report.strength.damage.plan}."]
        said += [
            f"At this level {b} beats {a} against every AC from 10 to 0."
            for a, b in report.outclassed.items()
        ]
        if names := list_unmeasured(book, style, yardstick):
            said.append(f"One round doesn't show the worth of {join_words(names, 'or')}.")
        remarks.append(
            f"<b>{escape_markup(shorten(style.title, 80))}.</b> {escape_markup(' '.join(said))}"
        )
    unproven = any(
        not found[strip_to_numbers(s)].strength.damage.is_proven for s in (*own, *beside)
    )
    small = f"{yardstick.assumptions(book)} {_MEANING}" + " * is the best found." * unproven
    remarks.append(f'<span style="color:{colours.muted}">{escape_markup(small)}</span>')
    return table + "".join(f'<p style="margin:{em(0.4)}px 0 0">{each}</p>' for each in remarks)


def _cell(figure: str, why: str) -> str:
    # Once for the attribute, and once for the tooltip that reads it as markup.
    return f'<td align="right"><span title="&lt;qt&gt;{escape_markup(escape_markup(why))}">{figure}</span></td>'
