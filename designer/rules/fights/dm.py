"""What the DM does to a fight from outside its attacks: newcomers, harm, healing and effects."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from random import Random

from designer.rules.book.creatures import HitDice
from designer.rules.book.maneuver import SAVE_FIELDS, Modifiers
from designer.rules.book.standard import read_shipped
from designer.rules.characters.character import Character
from designer.rules.combat.action import Blow
from designer.rules.combat.conditions import (
    BEHIND,
    MODIFIED,
    SPEED,
    SURPRISED,
    USELESS_LIMBS,
    WEAPON_LOSSES,
)
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import CONDITION_KINDS
from designer.rules.combat.effects.movement import usual_rest_after
from designer.rules.combat.events import Happening, Regenerated
from designer.rules.combat.ki import find_magic_resistance, uses_left
from designer.rules.combat.limbs import side_to_ruin
from designer.rules.combat.referee import save_check
from designer.rules.combat.rolls import Check
from designer.rules.combat.state import Condition, ConditionKind, Hold
from designer.rules.combat.turn import floating_by
from designer.rules.dice import Dice
from designer.rules.errors import RuleError
from designer.rules.fighters.foe import Foe
from designer.rules.fights.battle import Scene
from designer.rules.fights.live import LiveFight, Step
from designer.rules.fights.party import make_participant
from designer.rules.fights.record import ENDING, STYLES, Participant
from designer.rules.fights.table_dice import HitPointChange
from designer.rules.frozen import frozen
from designer.rules.names import LONGEST_NAME, cut_name, drop_isolates, write_name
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
        new_id = unused_name("c", live.names, numbered=True, gap="")
        if isinstance(newcomer, Foe):
            foe = newcomer
            if rng and not foe.hit_points:
                foe = replace(foe, hit_points=HitDice.parse(foe.hit_dice).roll_hit_points(rng))
            live.put(Participant(new_id, name, side, foe.full_hit_points, foe=foe))
        else:
            live.put(make_participant(newcomer, new_id, name, side))
        if surprise:
            joiner = live.battle.scene.contenders[new_id]
            joiner.state = joiner.state.with_condition(surprise)
        live.battle.give_turn(new_id)
        if live.fight.log:
            live.referee.note(Happening.JOINS, live.contender(new_id), live.fight.side_names[side])
        ids.append(new_id)
    return ids


def name_newcomer(newcomer: Character | Foe, taken: Iterable[str], *, is_one_of_many: bool) -> str:
    stem = cut_name(newcomer.title, LONGEST_NAME - _ROOM_FOR_A_NUMBER)
    return unused_name(stem, set(map(drop_isolates, taken)), numbered=is_one_of_many)


def leave(live: LiveFight, who: str) -> None:
    leaver = live.contender(who)
    live.referee.note(Happening.LEAVES, leaver)
    for hold in leaver.grips:
        live.referee.end_hold(hold)
    for scene in live.battle.every_scene():
        for other in scene.contenders.values():
            holds = [hold for hold in other.state.holds if who not in (hold.holder, hold.victim)]
            other.state = other.state.with_holds(holds).without(BEHIND, who)
    live.remove(who)


def change_sides(live: LiveFight, who: str) -> None:
    if live.battle.tie:
        raise RuleError("Both sides are acting at the same moment. Change sides once they have.")
    side = 1 - live.participants[who].side
    live.put(replace(live.participants[who], side=side))
    live.battle.targets.pop(who, None)
    live.referee.note(Happening.CHANGES_SIDES, live.contender(who), live.fight.side_names[side])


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
    with live.battle.intervene() as scene:
        contender = scene.contenders[who]
        is_hurt = hit_points < scene.hit_points[who]
        scene.hit_points[who] = hit_points
        live.referee.note(Happening.DM_SETS_HIT_POINTS, contender, hit_points)
        if is_hurt:
            live.referee.break_concentration(contender)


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
    with live.battle.intervene() as scene:
        contender = scene.contenders[who]
        contender.state = contender.state.without(condition.kind, condition.subject)
        live.referee.note(Happening.DM_STEPS_IN, contender)
        live.referee.begin(contender, condition, rounds_told)


def _add_second_half(live: LiveFight, who: str) -> None:
    """One who gets Speed before its turn is over goes again straight after."""
    turns = live.battle.turns
    own_turns = [turn for turn in turns if turn.who == who]
    if len(own_turns) == 1:
        first_half = own_turns[0]
        turns.insert(turns.index(first_half) + 1, first_half._replace(begun=False))


def end_condition(live: LiveFight, who: str, ended: Condition | Hold) -> None:
    """A hold that is ended has no sequel, but the rest after an effort must still be taken."""
    with live.battle.intervene() as scene:
        contender = scene.contenders[who]
        live.referee.note(Happening.DM_STEPS_IN, contender)
        if isinstance(ended, Hold):
            ends = (scene.contenders[ended.holder], scene.contenders[ended.victim])
            live.referee.end_hold(ended, *ends)
        else:
            live.referee.end(contender, ended, between_rounds=live.fight.stage == STYLES)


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
    with live.battle.intervene() as scene:
        contender = scene.contenders[who]
        if levitation := floating_by(contender):
            contender.state = contender.state.with_condition(levitation._replace(amount=feet))
            live.referee.break_concentration(contender)
        else:
            live.referee.drop(contender, feet)


def renumber_round(live: LiveFight, number: int) -> None:
    live.battle.round = number


@frozen
class NamedEffect:
    name: str
    modifiers: Modifiers
    # None is until the DM ends it.
    rounds: int | None = None


@frozen
class Harm:
    dice: Dice
    # What a save for half is against, as in `SAVE_FIELDS`. With nothing there is no save.
    save_against: str = ""
    # Such as "Fireball".
    cause: str = ""


@cache
def list_stock_effects() -> tuple[NamedEffect, ...]:
    effects: tuple[NamedEffect, ...] = read_shipped("stock/effects.json", tuple[NamedEffect, ...])
    return effects


def give_effect(live: LiveFight, ids: Sequence[str], effect: NamedEffect) -> None:
    """Ruling: the round under way is the first of its time, unless everyone has acted."""
    rounds_after = effect.rounds
    if effect.rounds is not None and live.fight.stage != ENDING:
        rounds_after = effect.rounds - 1
    name = write_name(effect.name)
    condition = Condition(MODIFIED, name, rounds_after, modifiers=effect.modifiers)
    with _make_change(live) as scene:
        _announce(live, scene.contenders[ids[0]])
        for who in ids:
            bearer = scene.contenders[who]
            live.referee.begin(bearer, condition, effect.rounds)
            if bearer.combatant.traits.resists(effect.modifiers.pace):
                live.referee.note(Happening.KEEPS_PACE, bearer)


def do_harm(live: LiveFight, ids: Sequence[str], harm: Harm) -> None:
    """The dice are rolled once for all, and then each saves for itself."""
    referee = live.referee
    with _make_change(live) as scene:
        first = scene.contenders[ids[0]]
        _announce(live, first, harm.cause)
        total = sum(referee.dice.roll_damage(first.id, Blow(harm.dice)))
        for who in ids:
            victim = scene.contenders[who]
            halves_avoided = _save_for_half(live, victim, harm.save_against)
            if halves_avoided < 2:
                referee.damage(victim, Blow(Dice(constant=total), halved=halves_avoided == 1))


def _save_for_half(live: LiveFight, victim: Contender, danger: str) -> int:
    """Return how many halves of the damage are avoided. A monk's ki avoids one more."""
    if not danger:
        return 0
    check = save_check(victim, f"against {danger}", against=danger)
    has_saved = live.referee.roll_save(victim, check).succeeds
    halves = 1 if has_saved else 0
    if power := find_magic_resistance(victim, danger, has_saved=has_saved):
        gain = "no damage" if has_saved else "half damage"
        offer = f"{power.title}, for {gain} ({uses_left(victim, power)} left)"
        if live.dice.ask(victim.id, "Does {who} call on ki?", [offer]) is not None:
            victim.state = victim.state.with_use_of(power.id)
            live.referee.note(Happening.RESISTS_MAGIC, victim)
            halves += 1
    return halves


def heal(live: LiveFight, ids: Sequence[str], dice: Dice) -> None:
    """No one is healed past its full hit points."""
    full = live.battle.full_hit_points
    left = live.battle.overview().hit_points
    if all(left[who] >= full[who] for who in ids):
        raise RuleError("There are no wounds to heal.")
    amount = live.dice.roll_healing(ids[0], dice)
    with _make_change(live) as scene:
        for who in ids:
            regained = min(amount, full[who] - scene.hit_points[who])
            if regained > 0:
                scene.hit_points[who] += regained
                live.referee.events.append(Regenerated(who, regained, scene.hit_points[who]))


def change_hit_points(live: LiveFight, who: str, change: HitPointChange) -> None:
    amount = Dice(constant=abs(change.amount))
    if not change.is_relative:
        set_hit_points(live, who, change.amount)
    elif change.amount < 0:
        do_harm(live, [who], Harm(amount))
    elif change.amount > 0:
        heal(live, [who], amount)


def do_something_else(live: LiveFight, deed: str, outcome: Step | None = None) -> None:
    """The one whose turn it is spends the rest of it on a spell or the like, which may do that."""
    live.referee.note(Happening.SPENDS_THE_TURN, live.battle.actor, write_name(deed))
    live.is_within_a_turn = True
    if outcome:
        outcome(live)
    live.battle.end_turn()


def give_up(live: LiveFight, who: str, how: ConditionKind) -> None:
    """Have the participant flee or yield. If it is the last of its side, no one else acts."""
    battle = live.battle
    with battle.intervene() as scene:
        live.referee.begin(scene.contenders[who], Condition(how))
    while battle.turns and battle.is_side_gone(battle.sides[who]):
        battle.end_turn()


def _announce(live: LiveFight, first: Contender, cause: str = "") -> None:
    if live.is_within_a_turn:
        return
    if cause:
        live.referee.note(Happening.HARM_FROM_OUTSIDE, first, write_name(cause))
    else:
        live.referee.note(Happening.DM_STEPS_IN, first)


@contextmanager
def _make_change(live: LiveFight) -> Iterator[Scene]:
    """In a tie, what a combatant does takes effect with all the rest, as an attack's does."""
    if live.is_within_a_turn:
        yield live.battle.view
        live.battle.take_stock()
    else:
        with live.battle.intervene() as scene:
            yield scene
