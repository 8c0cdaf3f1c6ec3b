"""The steps of a round, in their order. Each raises `RuleError` if the rules forbid it."""

from dataclasses import replace

from designer.rules.book.gear import without_throwing
from designer.rules.book.ki import KiPower
from designer.rules.combat import ki
from designer.rules.combat.conditions import SPEED, WEAPON_LOSSES
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import movement
from designer.rules.combat.events import Happening
from designer.rules.combat.legality import why_not_today
from designer.rules.combat.requirements import daily_uses
from designer.rules.combat.situation import Situation
from designer.rules.combat.upkeep import end_unknown
from designer.rules.errors import RuleError
from designer.rules.fighters.fighter import Fighter
from designer.rules.fighters.sheet import arms_of, fighter_of
from designer.rules.fights.battle import SIDES
from designer.rules.fights.live import LiveFight
from designer.rules.fights.options import list_options
from designer.rules.fights.record import STYLES
from designer.rules.fights.scene import Scene


def name_style(live: LiveFight, who: str, style_id: str, weapon_id: str) -> None:
    """Name a character's style and weapon for the round, and end what the old ones kept up."""
    participant = live.participants[who]
    if live.fight.stage != STYLES or participant.character is None:
        raise RuleError("A character names a style and a weapon as a round starts.")
    character = replace(participant.character, style_in_use=style_id, weapon_in_hand=weapon_id)
    old = fighter_of(live.book, participant.character)
    new = fighter_of(live.book, character)
    if new.weapon != old.weapon and new.weapon == weapon_id:
        _require_free_to_change_weapon(live, live.contender(who))
    first_arms = participant.first_arms
    if not first_arms and not live.fight.is_unbegun:
        first_arms = (participant.character.style_in_use, participant.character.weapon_in_hand)
    live.put(replace(participant, character=character, first_arms=first_arms))
    contender = live.contender(who)
    if new.style and new.style != old.style:
        live.referee.note(Happening.NAMES_STYLE, contender, new.style.title)
    if new.weapon != old.weapon:
        _change_weapon(live, contender)
    end_unknown(live.referee, contender, between_rounds=True)


def weapons_to_name(live: LiveFight, who: str, fighter: Fighter) -> dict[str, str]:
    """Return the name of each thing that a character can have in hand, by its id."""
    participant = live.participants[who]
    assert participant.character
    weapons = {"": "Empty hands"}
    for weapon_id, name in arms_of(live.book, participant.character, fighter.known).items():
        is_lost = any(
            participant.state.has(kind, without_throwing(weapon_id)) for kind in WEAPON_LOSSES
        )
        weapons[weapon_id] = f"{name} (lost)" if is_lost else name
    return weapons


def why_no_speed(live: LiveFight, who: str) -> str:
    contender = live.contender(who)
    maneuver = contender.combatant.traits.speed
    if maneuver is None:
        return "It needs the Speed maneuver, in the style in use."
    if contender.state.has(SPEED):
        return f"{maneuver.title} is running already."
    if live.fight.stage != STYLES:
        return f"{maneuver.title} is declared as a round starts."
    if not contender.can_act:
        return f"{live.names[who]} can't act."
    return why_not_today(daily_uses(maneuver), maneuver.id, contender.state.used_today)


def declare_speed(live: LiveFight, who: str) -> None:
    if reason := why_no_speed(live, who):
        raise RuleError(reason)
    movement.declare_speed(live.referee, live.contender(who))


def why_no_ki(live: LiveFight, who: str, power: KiPower) -> str:
    is_round_start = live.fight.stage == STYLES
    return ki.why_not_call(live.contender(who), power, is_round_start=is_round_start)


def call_on_ki(live: LiveFight, who: str, power: KiPower) -> None:
    """Ruling: with no map, a power that reaches the foes nearby reaches all who are up."""
    if reason := why_no_ki(live, who, power):
        raise RuleError(reason)
    sides = live.battle.sides

    def change(scene: Scene) -> None:
        foes = []
        for key, other in scene.contenders.items():
            if sides[key] != sides[who] and not other.state.is_gone:
                foes.append(other)
        ki.call_on(live.referee, scene.contenders[who], power, foes)

    live.battle.intervene(change)


def roll_initiative(live: LiveFight) -> None:
    if len(set(live.battle.sides.values())) < len(SIDES):
        raise RuleError("Each side needs at least one combatant.")
    live.battle.begin_round(live.dice.roll_initiative)


def act(
    live: LiveFight, option_id: str, target: str, situation: Situation, second: str = ""
) -> None:
    """Take one of the options of the combatant whose turn it is."""
    options = {option.id: option for option in list_options(live, target, situation, second)}
    if option_id not in options:
        raise RuleError(f"{live.fight.actor.title} can't do that.")
    if reason := options[option_id].why_not:
        raise RuleError(reason)
    options[option_id].perform()


def end_turn(live: LiveFight) -> None:
    live.battle.end_turn()


def end_round(live: LiveFight) -> None:
    live.battle.end_round()


def _require_free_to_change_weapon(live: LiveFight, who: Contender) -> None:
    name = live.names[who.id]
    if who.weapon and who.weapon_hold:
        raise RuleError(f"{name}'s {who.weapon.name} is held fast, and can't be put away.")
    if who.tight_hold:
        raise RuleError(f"{name} can only try to escape, and can't change weapons.")


def _change_weapon(live: LiveFight, who: Contender) -> None:
    weapon = who.named.weapon
    if weapon is None:
        live.referee.note(Happening.EMPTIES_HANDS, who)
    elif who.weapon is None:
        live.referee.note(Happening.CANNOT_WIELD, who, weapon.name)
    else:
        live.referee.note(Happening.NAMES_WEAPON, who, weapon.name)
        _spend_use_of(live, who, weapon.id)
    for hold in who.grips:
        if hold.kind.uses_weapon:
            live.referee.end_hold(hold, who, is_let_go=True)


def _spend_use_of(live: LiveFight, who: Contender, maneuver_id: str) -> None:
    """A house maneuver that makes a weapon may have a daily limit."""
    maneuver = live.book.find_maneuver(maneuver_id)
    if maneuver is None or daily_uses(maneuver) is None:
        return
    if reason := why_not_today(daily_uses(maneuver), maneuver.id, who.state.used_today):
        raise RuleError(f"{maneuver.title}: {reason}")
    who.state = who.state.with_use_of(maneuver.id)
