"""What the DM does to a fight from outside its turns."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from designer.rules.book.creatures import HitDice
from designer.rules.book.saves import SAVE_FIELDS
from designer.rules.characters.character import Character
from designer.rules.combat.conditions import BEHIND, SPEED, SURPRISED, USELESS_LIMBS, WEAPON_LOSSES
from designer.rules.combat.effects import CONDITION_KINDS
from designer.rules.combat.effects.movement import usual_rest_after
from designer.rules.combat.events import Happening
from designer.rules.combat.limbs import side_to_ruin
from designer.rules.combat.referee import save_check
from designer.rules.combat.rolls import Check
from designer.rules.combat.state import Condition, Hold
from designer.rules.combat.turn import floating_by
from designer.rules.errors import RuleError
from designer.rules.fighters.foe import Foe
from designer.rules.fights.live import LiveFight
from designer.rules.fights.party import make_participant
from designer.rules.fights.record import SIDES, STYLES, Participant
from designer.rules.fights.scene import Scene
from designer.rules.names import LONGEST_NAME, cut_name, drop_isolates
from designer.rules.words import unused_name

_ROOM_FOR_A_NUMBER = len(" 999")


def join(
    live: LiveFight,
    newcomer: Character | Foe,
    side: int,
    number: int = 1,
    rng: Random | None = None,
) -> list[str]:
    """Add so many alike, and return their ids.

    With an `rng`, each foe that has no hit points given gets a roll of its own.
    """
    ids = []
    allies = [each for each in live.participants.values() if each.side == side]
    surprise = allies[0].state.find(SURPRISED) if allies and live.fight.has_surprise else None
    for _ in range(number):
        name = name_newcomer(newcomer, live.names.values(), is_one_of_many=number > 1)
        new_id = _find_unused_id(live)
        if isinstance(newcomer, Foe):
            foe = _with_rolled_hit_points(newcomer, rng) if rng else newcomer
            live.put(Participant(new_id, name, side, foe.full_hit_points, foe=foe))
        else:
            live.put(make_participant(newcomer, new_id, name, side))
        if surprise:
            joiner = live.battle.scene.contenders[new_id]
            joiner.state = joiner.state.with_condition(surprise)
        live.battle.give_turn(new_id)
        if live.fight.log:
            live.referee.note(Happening.JOINS, live.contender(new_id), SIDES[side])
        ids.append(new_id)
    return ids


def name_newcomer(newcomer: Character | Foe, taken: Iterable[str], *, is_one_of_many: bool) -> str:
    stem = cut_name(newcomer.title, LONGEST_NAME - _ROOM_FOR_A_NUMBER)
    return unused_name(stem, set(map(drop_isolates, taken)), numbered=is_one_of_many)


def _with_rolled_hit_points(foe: Foe, rng: Random) -> Foe:
    return replace(
        foe, hit_points=foe.hit_points or HitDice.parse(foe.hit_dice).roll_hit_points(rng)
    )


def _find_unused_id(live: LiveFight) -> str:
    number = 1
    while f"c{number}" in live.names:
        number += 1
    return f"c{number}"


def leave(live: LiveFight, who: str) -> None:
    leaver = live.contender(who)
    live.referee.note(Happening.LEAVES, leaver)
    for hold in leaver.grips:
        live.referee.end_hold(hold)
    for scene in live.battle.every_scene():
        for other in scene.contenders.values():
            holds = [hold for hold in other.state.holds if who not in (hold.holder, hold.victim)]
            other.state = other.state.with_holds(holds)
            if behind := other.state.find(BEHIND, who):
                other.state = other.state.without_condition(behind)
    live.remove(who)


def change_sides(live: LiveFight, who: str) -> None:
    if live.battle.tie:
        raise RuleError("Both sides are acting at the same moment. Change sides once they have.")
    side = 1 - live.participants[who].side
    live.put(replace(live.participants[who], side=side))
    live.battle.targets.pop(who, None)
    live.referee.note(Happening.CHANGES_SIDES, live.contender(who), SIDES[side])


def act_now(live: LiveFight, who: str) -> None:
    """Bring the participant's turn forward."""
    turns = live.battle.turns
    for index, turn in enumerate(turns):
        if turn.who == who:
            turns.insert(0, turns.pop(index))
            return


def set_hit_points(live: LiveFight, who: str, hit_points: int) -> None:
    """A number above its most is its most from now on. So is any for a monster yet to fight."""
    participant = live.participants[who]
    is_new_monster = participant.foe is not None and live.fight.is_unbegun
    if hit_points > participant.full_hit_points or (is_new_monster and hit_points > 0):
        raised = participant.with_source(replace(participant.source, hit_points=hit_points))
        live.put(replace(raised, has_own_numbers=participant.from_sheet))

    def change(scene: Scene) -> None:
        contender = scene.contenders[who]
        is_hurt = hit_points < scene.hit_points[who]
        scene.hit_points[who] = hit_points
        live.referee.note(Happening.DM_SETS_HIT_POINTS, contender, hit_points)
        if is_hurt:
            live.referee.break_concentration(contender)

    live.battle.intervene(change)


def conditions_to_add(live: LiveFight, who: str) -> list[Condition]:
    """Return each condition that the DM can give the participant, with its usual time."""
    contender = live.contender(who)
    found = []
    for kind in CONDITION_KINDS.values():
        subject = ""
        if kind in USELESS_LIMBS:
            subject = side_to_ruin(contender.state, kind)
        elif kind in WEAPON_LOSSES:
            if contender.weapon is None:
                continue
            subject = contender.weapon.id
        if kind.by_hand and not contender.state.has(kind, subject):
            condition = Condition(
                kind=kind,
                subject=subject,
                rounds=kind.usual_rounds,
                amount=kind.usual_amount,
                then=usual_rest_after(live.book, kind),
            )
            found.append(condition)
    return found


def set_condition(live: LiveFight, who: str, condition: Condition) -> None:
    """Add a condition, or change the time of one that is there."""
    rounds_told = condition.rounds
    if rounds_told is not None and live.fight.stage == STYLES:
        # The round that is about to be fought counts too.
        rounds_told += 1
    if condition.kind is SPEED and not live.contender(who).state.has(SPEED):
        _add_second_half(live, who)

    def change(scene: Scene) -> None:
        contender = scene.contenders[who]
        if old := contender.state.find(condition.kind, condition.subject):
            contender.state = contender.state.without_condition(old)
        live.referee.note(Happening.DM_STEPS_IN, contender)
        live.referee.begin(contender, condition, rounds_told)

    live.battle.intervene(change)


def _add_second_half(live: LiveFight, who: str) -> None:
    """One who gets Speed before its turn is over goes again straight after."""
    turns = live.battle.turns
    own_turns = [turn for turn in turns if turn.who == who]
    if len(own_turns) == 1:
        first_half = own_turns[0]
        turns.insert(turns.index(first_half) + 1, first_half._replace(begun=False))


def end_condition(live: LiveFight, who: str, ended: Condition | Hold) -> None:
    """A hold that is ended has no sequel, but the rest after an effort must still be taken."""

    def change(scene: Scene) -> None:
        contender = scene.contenders[who]
        live.referee.note(Happening.DM_STEPS_IN, contender)
        if isinstance(ended, Hold):
            ends = (scene.contenders[ended.holder], scene.contenders[ended.victim])
            live.referee.end_hold(ended, *ends)
        else:
            live.referee.end(contender, ended, between_rounds=live.fight.stage == STYLES)

    live.battle.intervene(change)


def saves_to_call(live: LiveFight, who: str) -> dict[str, Check]:
    """Return, by name, the five saves and any that the participant's maneuvers give it now."""
    contender = live.contender(who)
    saves = {}
    for danger in SAVE_FIELDS:
        saves[f"Save against {danger}"] = save_check(contender, f"against {danger}", against=danger)
    for save in contender.combatant.traits.saves:
        if not save.needs_to_act or (contender.can_act and not contender.busy_with):
            saves[save.name] = save_check(contender, f"with {save.name}", save.modifier)
    return saves


def call_save(live: LiveFight, who: str, check: Check) -> None:
    live.referee.roll_save(live.contender(who), check)


def drop(live: LiveFight, who: str, feet: int) -> None:
    """Make the participant fall that far."""

    def change(scene: Scene) -> None:
        contender = scene.contenders[who]
        if levitation := floating_by(contender):
            contender.state = contender.state.with_condition(levitation._replace(amount=feet))
            live.referee.break_concentration(contender)
        else:
            live.referee.drop(contender, feet)

    live.battle.intervene(change)


def renumber_round(live: LiveFight, number: int) -> None:
    live.battle.round = number
