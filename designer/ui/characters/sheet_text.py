"""The sheet's rules in words: what armor does to the style, the maneuvers, and the class."""

from collections.abc import Collection, Iterable

from designer.rules import Character, Rulebook
from designer.rules.combat.figures import BlowDice
from designer.rules.text.abilities import ClassLine
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.sheet import Sheet
from designer.rules.text.table_rules import tell_natural_20
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.plain_text import escape_markup


def write_sheet_text(sheet: Sheet, level: int) -> str:
    return (
        _write_armor(sheet)
        + _write_maneuvers(sheet, level)
        + _write_class_lines([*sheet.ki, *sheet.features])
    )


def write_standing_rules(
    book: Rulebook, sheet: Sheet, character: Character, among_actions: Collection[str]
) -> str:
    """Return all that a player must know beside the actions."""
    entries = [("Natural 20", tell_natural_20(book, is_brief=True))] if sheet.is_martial else []
    if sheet.why_style_is_idle:
        entries.append(("Your style", sheet.why_style_is_idle))
    for known in sheet.maneuvers:
        maneuver = known.maneuver
        if maneuver.is_constant or maneuver.trigger or maneuver.cost == "rest":
            entries.append((maneuver.title, known.why_idle or known.brief.rules))
    entries += [(skill.label, f"{skill.value}.") for skill in sheet.skills]
    paragraphs = [_write_entry(name, text) for name, text in entries]
    others = [line for line in sheet.ki if line.name not in among_actions]
    paragraphs.append(_write_class_lines([*others, *sheet.features]))
    for name, text in (("Notes", character.notes), ("Secret notes", character.secret_notes)):
        paragraphs += [_write_entry(name, text)] if text.strip() else []
    return "".join(paragraphs)


def _write_entry(name: str, text: str) -> str:
    lines = escape_markup(text).replace("\n", "<br>")
    return f'<p style="margin:0 0 {em(0.2)}px"><b>{escape_markup(name)}.</b> {lines}</p>'


def _write_armor(sheet: Sheet) -> str:
    if sheet.in_hand.weapon and sheet.why_style_is_idle:
        # The weapon rules the style out, so the armor does nothing to it.
        return ""
    sentences = escape_markup(sheet.armor_in_style)
    return f'<p style="margin:0 0 {em(0.45)}px">{sentences}</p>' if sentences else ""


def _write_class_lines(lines: Iterable[ClassLine]) -> str:
    paragraphs = []
    for line in lines:
        heading = f"<b>{escape_markup(line.name)}.</b>"
        if line.uses:
            heading += f' <span style="color:{theme().muted}">Ki, {line.how_often}.</span>'
        text = escape_markup(line.text)
        paragraphs.append(f'<p style="margin:0 0 {em(0.2)}px">{heading} {text}</p>')
    return "".join(paragraphs)


def _write_maneuvers(sheet: Sheet, level: int) -> str:
    """Return markup with a paragraph for each known maneuver, the constant ones last."""
    if not sheet.maneuvers:
        text = "No maneuvers yet. The Plan tab has them."
        return f'<p style="margin:0 0 {em(0.45)}px; color:{theme().muted}">{text}</p>'
    paragraphs = []
    # What keeps the whole style from use is said once, and not under each maneuver.
    shared_reason = sheet.why_style_is_idle
    if shared_reason and any(known.why_idle == shared_reason for known in sheet.maneuvers):
        warning = escape_markup(f"{shared_reason} The maneuvers marked “not now” can't be used.")
        paragraphs.append(
            f'<p style="margin:0 0 {em(0.45)}px"><b style="color:{theme().error}">{warning}</b></p>'
        )
    for book, maneuver, dice, why_idle, is_granted in (*sheet.actions, *sheet.always_at_work):
        general_rule = escape_markup(describe_maneuver(book, maneuver, BlowDice()).success)
        tooltip = f"&lt;qt&gt;At level {level}, from: {general_rule}"
        tag = "granted by the DM" if is_granted else ""
        warning = why_idle
        if why_idle and why_idle == shared_reason:
            warning = ""
            tag = f"{tag} · not now" if tag else "not now"
        rules = rules_html(book, maneuver, dice, warning, tag, brief=True)
        paragraphs.append(f'<p style="margin:0 0 {em(0.45)}px" title="{tooltip}">{rules}</p>')
    return "".join(paragraphs)
