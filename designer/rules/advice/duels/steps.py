"""The steps of a bout, each played by the engine once for every way that it can go."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from designer.rules.advice.duels.dice_tree import Fork, plant
from designer.rules.advice.duels.stances import Stance, Stances
from designer.rules.advice.duels.tactics import NOTHING, Choices, Tactics, carry_out, wants_ki
from designer.rules.book.ki import KiPower
from designer.rules.combat.blow import Blow, count_ways
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import DOWN, EXTRA_HIT_POINTS, WHIRLWIND
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects.movement import declare_speed
from designer.rules.combat.events import Damaged
from designer.rules.combat.every_roll import EveryRoll
from designer.rules.combat.ki import call_on
from designer.rules.combat.referee import Reacting, Referee, choose_first_named
from designer.rules.combat.state import Condition, Spent, State
from designer.rules.combat.turn import (
    begin_turn,
    finish_turn,
    floating_by,
    is_turn_over,
    pay_owed_attack,
)
from designer.rules.combat.upkeep import pass_time, settle
from designer.rules.fights.order import without_lateness
from designer.rules.fights.scene import Scene, add_up, end_clashing

# A large battle meets new positions without end. This many take about 100 MB.
_MOST_TREES = 25_000
_OUT = State((Condition(DOWN),))


class DamageChances(NamedTuple):
    """The totals of some blows, with the chance of each total or less."""

    totals: tuple[int, ...]
    chances: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    stances: tuple[Stance, ...]
    # By the id of the one who takes it.
    damages: Mapping[str, DamageChances]
    # Who was thrown or pushed, and who got up. A tie needs to know.
    moved: frozenset[str]
    got_up: frozenset[str]


class KiOutcome(NamedTuple):
    outcome: Outcome
    extra_hit_points: int


@dataclass(frozen=True, slots=True)
class AttackOutcome:
    actor: Stance
    target: Stance
    # To the target.
    damage: DamageChances | None
    ends_turn: bool
    # The whole outcome, where more has happened than the fields above can say.
    more: Outcome | None


class Company(NamedTuple):
    """What an attack must know beyond its two ends, where reactions or several targets count."""

    # Further foes, for an action with several targets.
    others: tuple[Stance, ...] = ()
    # The id of each target that has reactions in its tactics, with those.
    reactions: tuple[tuple[str, tuple[str, ...]], ...] = ()
    is_tied: bool = False


class TieEnd(NamedTuple):
    """One combatant as a tie ends."""

    side: int
    before: Stance
    # As each side has left it.
    views: tuple[Stance, ...]
    is_moved: bool
    has_got_up: bool
    is_hurt: bool


class Steps:
    """It keeps every tree, so that bouts which differ only in tactics share their work."""

    def __init__(self) -> None:
        self._stances = Stances()
        self._trees: dict[Hashable, Fork] = {}
        self._choices: dict[Hashable, Choices | None] = {}
        self._wants_ki: dict[tuple[Stance, str], bool] = {}
        self._outs: dict[Combatant, Stance] = {}
        self._on_time: dict[Stance, Stance] = {}

    @property
    def is_full(self) -> bool:
        return len(self._trees) > _MOST_TREES

    def forget(self) -> None:
        self._trees.clear()
        self._choices.clear()

    def stance_of(self, who: Contender) -> Stance:
        return self._stances.of(who)

    def out(self, stance: Stance) -> Stance:
        """Return the one stance of all who are out, however it came about."""
        combatant = stance.combatant
        if combatant not in self._outs:
            self._outs[combatant] = self._stances.of(Contender(combatant, _OUT))
        return self._outs[combatant]

    def on_time(self, stance: Stance) -> Stance:
        if stance not in self._on_time:
            state = without_lateness(stance.state)
            self._on_time[stance] = self._stances.of(Contender(stance.combatant, state))
        return self._on_time[stance]

    def choose(self, actor: Stance, target: Stance, round_number: int, tactics: Tactics) -> str:
        """Return what the next attack is spent on. Where there is no choice, it is nothing."""
        key = (actor, target, round_number)
        if key not in self._choices:
            who = actor.to_contender()
            foe = target.to_contender()
            is_forced = _do_what_is_forced(Referee(EveryRoll()), who, foe, round_number)
            self._choices[key] = None if is_forced else Choices(who, foe, round_number)
        choices = self._choices[key]
        return choices.choose(tactics) if choices else ""

    def attack(
        self, actor: Stance, target: Stance, round_number: int, choice: str, company: Company
    ) -> Fork:
        return self._find_tree(self._attack, actor, target, round_number, choice, company)

    def declare_speed(self, stance: Stance) -> Fork:
        return self._find_tree(self._change_one, stance, declare_speed)

    def wants_ki(self, stance: Stance, power: KiPower) -> bool:
        key = (stance, power.id)
        if key not in self._wants_ki:
            self._wants_ki[key] = wants_ki(stance.to_contender(), power)
        return self._wants_ki[key]

    def call_on_ki(self, stance: Stance, power_id: str, foes: tuple[Stance, ...]) -> Fork:
        return self._find_tree(self._call_on_ki, stance, power_id, foes)

    def pass_time(self, stance: Stance) -> Fork:
        return self._find_tree(self._change_one, stance, pass_time)

    def settle(self, stances: tuple[Stance, ...]) -> Fork:
        return self._find_tree(self._settle, stances)

    def end_tie(self, ends: tuple[TieEnd, ...]) -> Fork:
        return self._find_tree(self._end_tie, ends)

    def _find_tree(self, play: Callable[..., object], *arguments: Hashable) -> Fork:
        key = (play.__name__, *arguments)
        tree = self._trees.get(key)
        if tree is None:
            tree = plant(partial(play, *arguments))
            self._trees[key] = tree
        return tree

    def _attack(
        self,
        actor: Stance,
        target: Stance,
        round_number: int,
        choice: str,
        company: Company,
        referee: Referee,
    ) -> AttackOutcome:
        who = actor.to_contender()
        foe = target.to_contender()
        others = [other.to_contender() for other in company.others]
        reacting = None
        if company.reactions:
            choose = partial(choose_first_named, dict(company.reactions))
            reacting = Reacting(choose, round_number, company.is_tied)
        if not _do_what_is_forced(referee, who, foe, round_number):
            carry_out(referee, who, [foe, *others], choice or NOTHING, reacting)
        ends_turn = is_turn_over(who, foe.named, round_number)
        if ends_turn:
            finish_turn(who, foe.named, round_number)
        outcome = self._read_outcome(referee, (who, foe, *others))
        after_actor, after_target, *_ = outcome.stances
        has_more = (
            actor.who in outcome.damages
            or others
            or outcome.moved
            or outcome.got_up
            or after_actor.out_by
            or who.state.has(WHIRLWIND)
            or after_target.out_by
            or _has_hold_with_outsider((actor, target))
        )
        return AttackOutcome(
            actor=after_actor,
            target=after_target,
            damage=outcome.damages.get(target.who),
            ends_turn=ends_turn,
            more=outcome if has_more else None,
        )

    def _change_one(
        self, stance: Stance, change: Callable[[Referee, Contender], None], referee: Referee
    ) -> Outcome:
        who = stance.to_contender()
        change(referee, who)
        return self._read_outcome(referee, (who,))

    def _call_on_ki(
        self, stance: Stance, power_id: str, foes: tuple[Stance, ...], referee: Referee
    ) -> KiOutcome:
        """Hit points are outside the stances, so extra ones leave only their time there."""
        who = stance.to_contender()
        others = [foe.to_contender() for foe in foes]
        call_on(referee, who, who.named.ki[power_id], others)
        gained = 0
        if extra := who.state.find(EXTRA_HIT_POINTS):
            gained = extra.amount
            who.state = who.state.with_condition(extra._replace(amount=0))
        return KiOutcome(self._read_outcome(referee, (who, *others)), gained)

    def _settle(self, stances: tuple[Stance, ...], referee: Referee) -> Outcome:
        contenders = {stance.who: stance.to_contender() for stance in stances}
        settle(referee, contenders)
        return self._read_outcome(referee, contenders.values())

    def _end_tie(self, ends: tuple[TieEnd, ...], referee: Referee) -> Outcome:
        sides = {end.before.who: end.side for end in ends}
        before = _scene_of([end.before for end in ends])
        views = []
        for side in (0, 1):
            views.append(_scene_of([end.views[side] for end in ends]))
        for end in ends:
            who = end.before.who
            foes_view = views[1 - end.side]
            if end.is_moved:
                foes_view.moved.add(who)
            if end.has_got_up:
                views[end.side].got_up.add(who)
            if end.is_hurt:
                foes_view.hit_points[who] -= 1
        after = add_up(before, views, sides)
        end_clashing(referee, before, views, after)
        return self._read_outcome(referee, after.contenders.values())

    def _read_outcome(self, referee: Referee, contenders: Iterable[Contender]) -> Outcome:
        blows: dict[str, list[Blow]] = {}
        marks = Scene({}, {})
        for event in referee.events:
            marks.mark(event)
            if isinstance(event, Damaged):
                blows.setdefault(event.who, []).append(event.blow)
        return Outcome(
            stances=tuple(self._stances.of(who) for who in contenders),
            damages={who: _damage_of(tuple(taken)) for who, taken in blows.items()},
            moved=frozenset(marks.moved),
            got_up=frozenset(marks.got_up),
        )


def _do_what_is_forced(
    referee: Referee, actor: Contender, target: Contender, round_number: int
) -> bool:
    """Begin the turn if need be, and return whether the next attack has gone with no choice."""
    if actor.state.spent == Spent():
        begin_turn(referee, actor)
    if floating_by(actor):
        referee.end_turn(actor)
    return is_turn_over(actor, target.named, round_number) or pay_owed_attack(referee, actor)


def _has_hold_with_outsider(stances: Sequence[Stance]) -> bool:
    """Return whether any of them holds, or is held by, someone who is not among them."""
    present = {stance.who for stance in stances}
    for stance in stances:
        for hold in stance.state.holds:
            if hold.holder not in present or hold.victim not in present:
                return True
    return False


def _scene_of(stances: Sequence[Stance]) -> Scene:
    """Hit points are outside the stances. A tie asks only whether any were lost."""
    contenders = {stance.who: stance.to_contender() for stance in stances}
    return Scene(contenders, dict.fromkeys(contenders, 0))


@lru_cache(maxsize=512)
def _damage_of(blows: tuple[Blow, ...]) -> DamageChances:
    counted = count_ways(blows)
    whole = sum(counted.values())
    chances = tuple(so_far / whole for so_far in accumulate(counted.values()))
    return DamageChances(tuple(counted), chances)
