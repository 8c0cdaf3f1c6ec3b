"""A maneuver's rules on screen."""

from designer.printing.emblems import method_colour
from designer.rules import Maneuver, Rulebook
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.combat.fighter import Profile
from designer.rules.combat.figures import BlowDice
from designer.rules.text.describe import describe
from designer.rules.text.standing_abilities import list_standing_abilities
from designer.ui.theme import theme
from designer.ui.widgets.plain_text import escape_markup


def rules_html(
    book: Rulebook,
    maneuver: Maneuver,
    figures: BlowDice,
    warning: str = "",
    tag: str = "",
    *,
    brief: bool = False,
) -> str:
    """`brief` leaves out the flavour."""
    text, colours = describe(book, maneuver, figures), theme()
    method, form = book.methods.get(maneuver.method), book.forms.get(maneuver.form)
    facts = (
        f"{method.name if method else 'Rank'} {maneuver.rank}",
        form and form.name,
        text.cost,
        "house rule" * is_house_ruled(book, "maneuvers", maneuver.id),
        tag,
    )
    accent = colours.tint(method_colour(book, maneuver.method))
    lines = [
        f'<b style="color:{accent}">{escape_markup(maneuver.name)}</b> &nbsp;'
        f'<span style="color:{colours.muted}">{escape_markup(" · ".join(f for f in facts if f))}</span>'
    ]
    if warning:
        lines.append(f'<b style="color:{colours.error}">{escape_markup(warning)}</b>')
    body = [f"<i>Needs {escape_markup(text.needs)}</i>"] if text.needs else []
    body.append(f"<b>{text.on_success}:</b> " * text.is_rolled + escape_markup(text.success))
    if text.failure:
        body.append(f"<b>{text.on_failure}:</b> {escape_markup(text.failure)}")
    aside = text.note or ("" if brief else maneuver.summary)
    body.append(f'<i style="color:{colours.muted}">{escape_markup(aside)}</i>')
    return "<br>".join([*lines, " ".join(body)])


def feats_html(profile: Profile) -> str:
    return "".join(
        f"<p><b>{escape_markup(f.name)}.</b> {escape_markup(f.text)}</p>"
        for f in list_standing_abilities(profile)
    )
