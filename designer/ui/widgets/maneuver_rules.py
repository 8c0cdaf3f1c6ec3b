"""A maneuver's rules on screen."""

from designer.printing.layout.emblems import method_colour
from designer.rules import Rulebook
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.book.maneuver import Maneuver
from designer.rules.combat.action import BlowDice
from designer.rules.fighters.fighter import Profile
from designer.rules.text.abilities import list_standing_abilities
from designer.rules.text.describe import describe_maneuver
from designer.ui.theme import theme
from designer.ui.widgets.basics import escape_markup


def rules_html(
    book: Rulebook,
    maneuver: Maneuver,
    figures: BlowDice,
    warning: str = "",
    tag: str = "",
    *,
    brief: bool = False,
) -> str:
    """Return the maneuver's name, facts and rules as markup. `brief` leaves out the flavour."""
    text = describe_maneuver(book, maneuver, figures)
    colours = theme()
    accent = colours.tint(method_colour(book, maneuver.method))
    facts = " · ".join(_list_facts(book, maneuver, text.tag, tag))
    lines = [
        f'<b style="color:{accent}">{escape_markup(maneuver.title)}</b> &nbsp;'
        f'<span style="color:{colours.muted}">{escape_markup(facts)}</span>'
    ]
    if warning:
        lines.append(f'<b style="color:{colours.error}">{escape_markup(warning)}</b>')

    body = []
    if text.terms:
        body.append(f"<i>{escape_markup(text.terms)}</i>")
    if text.is_rolled:
        body.append(f"<b>{text.on_success}:</b>")
    body.append(escape_markup(text.success))
    if text.failure:
        body.append(f"<b>{text.on_failure}:</b> {escape_markup(text.failure)}")
    aside = text.note
    if not aside and not brief:
        aside = maneuver.summary
    body.append(f'<i style="color:{colours.muted}">{escape_markup(aside)}</i>')
    lines.append(" ".join(body))
    if maneuver.secret_notes.strip():
        lines.append(f"<b>Secret notes:</b> {escape_markup(maneuver.secret_notes)}")
    return "<br>".join(lines)


def _list_facts(book: Rulebook, maneuver: Maneuver, cost: str, tag: str) -> list[str]:
    """Return the few words that follow the name, such as "Kick 2" and the cost."""
    method = book.methods.get(maneuver.method)
    method_name = method.title if method else "Rank"
    facts = [f"{method_name} {maneuver.rank}"]
    if form := book.forms.get(maneuver.form):
        facts.append(form.title)
    facts.append(cost)
    if is_house_ruled(book, "maneuvers", maneuver.id):
        facts.append("house rule")
    facts.append(tag)
    return [fact for fact in facts if fact]


def standing_abilities_html(profile: Profile) -> str:
    """Return a paragraph of markup for each of the fighter's standing abilities."""
    return "".join(
        f"<p><b>{escape_markup(ability.name)}.</b> {escape_markup(ability.text)}</p>"
        for ability in list_standing_abilities(profile)
    )
