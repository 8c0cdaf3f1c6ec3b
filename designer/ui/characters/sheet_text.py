"""The sheet's rules in words: what armor does to the style, the maneuvers, and the class."""

from designer.rules import Character, Rulebook
from designer.rules.combat.figures import BlowDice
from designer.rules.fighters.fighter import Profile
from designer.rules.text.armor import describe_armor_in_style
from designer.rules.text.class_features import list_class_lines
from designer.rules.text.describe import describe_maneuver
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.plain_text import escape_markup


def write_sheet_text(profile: Profile, character: Character) -> str:
    parts = (
        _write_armor(profile),
        _write_maneuvers(profile, character),
        _write_class_lines(profile.book, character),
    )
    return "".join(parts)


def _write_armor(profile: Profile) -> str:
    if profile.weapon and profile.why_style_is_idle:
        # The weapon rules the style out, so the armor does nothing to it.
        return ""
    sentences = escape_markup(describe_armor_in_style(profile))
    return f'<p style="margin:0 0 {em(0.45)}px">{sentences}</p>' if sentences else ""


def _write_class_lines(book: Rulebook, character: Character) -> str:
    paragraphs = []
    for line in list_class_lines(book, character):
        heading = f"<b>{escape_markup(line.name)}.</b>"
        if line.uses:
            heading += f' <span style="color:{theme().muted}">Ki, {line.how_often}.</span>'
        text = escape_markup(line.text)
        paragraphs.append(f'<p style="margin:0 0 {em(0.2)}px">{heading} {text}</p>')
    return "".join(paragraphs)


def _write_maneuvers(profile: Profile, character: Character) -> str:
    """Return markup with a paragraph for each known maneuver, the constant ones last."""
    if not profile.known:
        text = "No maneuvers yet. The Planner tab has them."
        return f'<p style="margin:0 0 {em(0.45)}px; color:{theme().muted}">{text}</p>'
    book = profile.book
    granted = {lesson.subject for lesson in character.lessons if lesson.granted}
    paragraphs = []
    # What keeps the whole style from use is said once, and not under each maneuver.
    shared_reason = profile.why_style_is_idle
    if shared_reason and shared_reason in map(profile.why_idle, profile.known):
        warning = escape_markup(f"{shared_reason} The maneuvers marked “not now” can't be used.")
        paragraphs.append(
            f'<p style="margin:0 0 {em(0.45)}px"><b style="color:{theme().error}">{warning}</b></p>'
        )
    for maneuver in sorted(profile.known, key=lambda maneuver: maneuver.is_constant):
        general_rule = escape_markup(describe_maneuver(book, maneuver, BlowDice()).success)
        tooltip = f"&lt;qt&gt;At level {profile.level}, from: {general_rule}"
        tag = "granted by the DM" if maneuver.id in granted else ""
        why_idle = profile.why_idle(maneuver)
        if why_idle and why_idle == shared_reason:
            why_idle = ""
            tag = f"{tag} · not now" if tag else "not now"
        rules = rules_html(book, maneuver, profile.figures, why_idle, tag, brief=True)
        paragraphs.append(f'<p style="margin:0 0 {em(0.45)}px" title="{tooltip}">{rules}</p>')
    return "".join(paragraphs)
