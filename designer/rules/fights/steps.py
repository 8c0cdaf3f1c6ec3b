"""The steps of a round, in their order. Each raises `RuleError` if the rules forbid it."""

from dataclasses import replace

from designer.rules.book.classes import KiPower
from designer.rules.book.gear import without_throwing
from designer.rules.combat import ki, turn
from designer.rules.combat.conditions import WEAPON_LOSSES
from designer.rules.combat.effects import movement
from designer.rules.combat.to_hit import Situation
from designer.rules.errors import RuleError
from designer.rules.fighters.fighter import Fighter
from designer.rules.fighters.sheet import arms_of
from designer.rules.fights.live import LiveFight
from designer.rules.fights.options import list_options
from designer.rules.fights.record import SIDES, STYLES


def name_style(live: LiveFight, who: str, style_id: str, weapon_id: str) -> None:
    """Name a character's style and weapon for the round, and end what the old ones kept up."""
    participant = live.participants[who]
    if live.fight.stage != STYLES or participant.character is None:
        raise RuleError("A character names a style and a weapon as a round starts.")
    character = replace(participant.character, style_in_use=style_id, weapon_in_hand=weapon_id)
    named = live.enlist(replace(participant, character=character))
    if reason := turn.why_not_take_up(live.contender(who), named):
        raise RuleError(reason)
    turn.take_up(live.referee, live.contender(who), named)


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
    reason = turn.why_no_speed(live.contender(who))
    if not reason and live.fight.stage != STYLES:
        return "Speed is declared as a round starts."
    return reason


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
    with live.battle.intervene() as scene:
        foes = []
        for key, other in scene.contenders.items():
            if sides[key] != sides[who] and not other.state.is_gone:
                foes.append(other)
        is_round_start = live.fight.stage == STYLES
        ki.call_on(live.referee, scene.contenders[who], power, foes, is_round_start=is_round_start)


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
