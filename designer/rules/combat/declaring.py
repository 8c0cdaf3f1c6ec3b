"""What is named and declared as a round starts: a style, a weapon and Speed. `ki.py` has ki."""

from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import SPEED, WAS_READY
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import Happening
from designer.rules.combat.legality import why_not_today
from designer.rules.combat.referee import Referee
from designer.rules.combat.requirements import daily_uses
from designer.rules.combat.upkeep import end_unknown


def why_no_speed(who: Contender) -> str:
    maneuver = who.combatant.traits.speed
    if maneuver is None:
        return "It needs the Speed maneuver, in the style in use."
    if who.state.has(SPEED):
        return f"{maneuver.title} is running already."
    if not who.can_act and not who.state.has(WAS_READY):
        return f"One who can't act can't declare {maneuver.title}."
    return why_not_today(daily_uses(maneuver), maneuver.id, who.state.used_today)


def why_not_take_up(who: Contender, named: Combatant) -> str:
    """Return why it can't go on as `named`, which is itself with another style or weapon."""
    if not _changes_weapon(who, named):
        return ""
    if who.weapon and who.weapon_hold:
        return f"The {who.weapon.name} is held fast, and can't be put away."
    if hold := who.tight_hold:
        return f"In a {hold.kind.noun} one can only try to escape, and can't change weapons."
    # A house maneuver that makes a weapon may have a daily limit.
    maneuver = named.book.find_maneuver(named.weapon.id) if named.weapon else None
    if maneuver and (why := why_not_today(daily_uses(maneuver), maneuver.id, who.state.used_today)):
        return f"{maneuver.title}: {why}"
    return ""


def take_up(referee: Referee, who: Contender, named: Combatant) -> None:
    """Name another style or weapon, and end what the old ones kept up."""
    changes_weapon = _changes_weapon(who, named)
    changes_style = named.style_name != who.named.style_name
    who.named = named
    if changes_style and named.style_name:
        referee.note(Happening.NAMES_STYLE, who, named.style_name)
    if changes_weapon:
        _take_weapon(referee, who)
    end_unknown(referee, who, between_rounds=True)


def _changes_weapon(who: Contender, named: Combatant) -> bool:
    old, new = who.named.weapon, named.weapon
    if old is None or new is None:
        return old is not new
    return (old.id, old.is_missile) != (new.id, new.is_missile)


def _take_weapon(referee: Referee, who: Contender) -> None:
    weapon = who.named.weapon
    if weapon is None:
        referee.note(Happening.EMPTIES_HANDS, who)
    elif who.weapon is None:
        referee.note(Happening.CANNOT_WIELD, who, weapon.name)
    else:
        referee.note(Happening.NAMES_WEAPON, who, weapon.name)
        maneuver = who.named.book.find_maneuver(weapon.id)
        if maneuver and daily_uses(maneuver) is not None:
            who.state = who.state.with_use_of(maneuver.id)
    for hold in who.grips:
        if hold.kind.uses_weapon:
            referee.end_hold(hold, who, is_let_go=True)
