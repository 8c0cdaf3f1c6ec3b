"""The gate for secrets, for a monster. Its style goes through the same gate as any other."""

from dataclasses import replace

from designer.rules.characters.character import Character
from designer.rules.characters.secrecy import Secrets
from designer.rules.fighters.foe import Foe
from designer.rules.styles.secret_labels import cut_secret_text
from designer.rules.styles.secrets import choose_stand_ins


def hide_from_combatant(secrets: Secrets, who: Character | Foe) -> Character | Foe:
    """Return the player's copy, to be printed. It equals `who` if there is nothing to hide."""
    if isinstance(who, Character):
        return secrets.hide_from(who)
    style = None
    stand_ins: dict[str, str] = {}
    if who.style:
        style = secrets.hide_from(who.style)
        hidden = tuple(each for each in who.style.maneuvers if each not in style.maneuvers)
        stand_ins = choose_stand_ins(secrets.book, replace(who.style, secrets=hidden), ())
    known = [stand_ins.get(each, each) for each in who.known]
    told = tuple(each for each in known if each not in secrets.house_maneuvers)
    return replace(who, style=style, known=told, notes=cut_secret_text(who.notes))
