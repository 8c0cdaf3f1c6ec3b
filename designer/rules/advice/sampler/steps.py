"""The steps of a bout, each played once by the engine and the policy, and then remembered."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from designer.rules.advice.sampler.trees import Outcome, Tree
from designer.rules.combat.action import Blow
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import DOWN, EXTRA_HIT_POINTS
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import ConditionBegan, ConditionEnded, Damaged
from designer.rules.combat.referee import EveryRoll, Reacting, Referee, choose_first_named
from designer.rules.combat.state import Condition, ConditionKind, State
from designer.rules.combat.turn import begin_turn, finish_turn, reach_choice
from designer.rules.combat.upkeep import needs_settling, pass_time, settle
from designer.rules.fights import policy
from designer.rules.fights.battle import Mark, Scene, end_clashing, find_mark, merge_views
from designer.rules.fights.order import Pace, pace_of, without_lateness
from designer.rules.fights.playing import MOST_ROUNDS
from designer.rules.fights.policy import Choices, Move, Tactics

# A large battle meets new states without end. This many steps take about 60 MB.
_MOST_KEPT = 30_000


class Stance(Contender):
    """A contender that never changes. There is one for each state, so it is known by identity."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __init__(self, named: Combatant, state: State) -> None:
        super().__init__(named, state)
        self.who = named.id
        # The id of the condition that has put it out, if any has.
        self.out_by = state.conditions[0].kind.id if state.is_out else ""
        self.needs_settling = needs_settling(state)
        self.passing: Tree | None = None
        # The engine has shown that time does nothing to it.
        self.is_timeless = False
        # By the target, the round and whether the turn has begun.
        self.pauses: dict[tuple[Combatant, int, bool], Pause] = {}

    @cached_property
    def is_out(self) -> bool:
        return bool(self.out_by)

    @cached_property
    def combatant(self) -> Combatant:
        return super().combatant

    @cached_property
    def pace(self) -> Pace:
        return pace_of(self)

    @cached_property
    def may_declare(self) -> bool:
        return policy.may_declare(self)

    def thaw(self) -> Contender:
        return Contender(self.named, self.state)


class Change(Outcome):
    """What a step did."""

    # For the initiative: the place in the round that it leads to.
    cue: Any = None
    # Only those that it changed.
    stances: tuple[Stance, ...] = ()
    marks: frozenset[Mark] = frozenset()
    # It may have ended a hold with someone who was not in the step.
    unsettles = False
    # By id: the extra hit points that it gave, or None where it ended them.
    extra_hit_points: Sequence[tuple[str, int | None]] = ()


class Pause(NamedTuple):
    """Where a turn has got to, once all that is forced on it is done."""

    stance: Stance
    has_choice: bool
    marks: frozenset[Mark]


# By id: the reactions that each target's list names.
Reactions = tuple[tuple[str, tuple[str, ...]], ...]


class KnownSteps:
    """Bouts that differ only in their tactics share all of this."""

    def __init__(self, sides: Mapping[str, int]) -> None:
        self._sides = sides
        self._stances: dict[tuple[Combatant, State], Stance] = {}
        self._known: dict[Hashable, Any] = {}

    def forget_if_full(self) -> bool:
        is_full = len(self._known) > _MOST_KEPT
        if is_full:
            self._known.clear()
        return is_full

    def stance_of(self, named: Combatant, state: State) -> Stance:
        stance = self._stances.get((named, state))
        if stance is None:
            simple = _simplify(state)
            stance = Stance(named, state) if simple == state else self.stance_of(named, simple)
            self._stances[named, state] = stance
        return stance

    def put_down(self, stance: Stance) -> Stance:
        return self.stance_of(stance.named, _DOWN)

    def clear_lateness(self, stance: Stance) -> Stance:
        return self.stance_of(stance.named, without_lateness(stance.state))

    def advance(self, actor: Stance, target: Combatant, round_number: int, is_begun: bool) -> Pause:
        referee = Referee(EveryRoll())
        who = actor.thaw()
        if not is_begun:
            begin_turn(referee, who)
        has_choice = reach_choice(referee, who, target, round_number)
        if not has_choice:
            finish_turn(who, target, round_number)
        marks = frozenset(filter(None, map(find_mark, referee.events)))
        pause = Pause(self.stance_of(who.named, who.state), has_choice, marks)
        actor.pauses[target, round_number, is_begun] = pause
        return pause

    def list_choices(self, actor: Stance, target: Stance, round_number: int) -> Choices:
        key = (actor, target, round_number)
        choices: Choices | None = self._known.get(key)
        if choices is None:
            choices = Choices(actor, target, round_number)
            self._known[key] = choices
        return choices

    def attack(
        self,
        stances: tuple[Stance, ...],
        move: Move,
        reactions: Reactions,
        round_number: int,
        is_tied: bool,
    ) -> Tree:
        """The actor's stance is the first."""
        return self._find_tree(_make_move, stances, move, reactions, round_number, is_tied)

    def end_turn(self, actor: Stance) -> Tree:
        return self._find_tree(_end_turn, (actor,))

    def declare(self, stances: tuple[Stance, ...], tactics: Tactics) -> Tree:
        """The first stance is that of the one who declares, and any others are its foes'."""
        return self._find_tree(_declare, stances, tactics)

    def pass_time(self, stance: Stance) -> Tree:
        if stance.passing is None:
            stance.passing = self._plant(_pass_time, (stance,)).find_if_sure()
            stance.is_timeless = bool(stance.passing.sure and not stance.passing.sure.stances)
        return stance.passing

    def settle(self, stances: tuple[Stance, ...]) -> Tree:
        return self._find_tree(_settle, stances)

    def merge_views(
        self, before: Stance, views: tuple[Stance, ...], side: int, has_got_up: bool
    ) -> Stance:
        key = (before, views, side, has_got_up)
        merged: Stance | None = self._known.get(key)
        if merged is None:
            states = [view.state for view in views]
            state = merge_views(before.state, states, side, has_got_up=has_got_up)
            merged = self.stance_of(before.named, state)
            self._known[key] = merged
        return merged

    def end_clashing(
        self,
        after: tuple[Stance, ...],
        scenes: tuple[tuple[Stance, ...], ...],
        marks: tuple[frozenset[Mark], ...],
        hurt: tuple[str, ...],
    ) -> Tree:
        """The scenes are the one before a tie, and each side's view. The marks are each side's."""
        return self._find_tree(_end_clashing, after, scenes, marks, hurt)

    def _find_tree(
        self, play: Callable[..., None], stances: tuple[Stance, ...], *arguments: Hashable
    ) -> Tree:
        key = (play, stances, arguments)
        tree: Tree | None = self._known.get(key)
        if tree is None:
            tree = self._plant(play, stances, *arguments)
            # Any other step seldom has dice, and then needn't be drawn.
            if play is not _make_move:
                tree.find_if_sure()
            self._known[key] = tree
        return tree

    def _plant(
        self, play: Callable[..., None], stances: tuple[Stance, ...], *arguments: Hashable
    ) -> Tree:
        return Tree.plant(
            partial(self._play, play, stances, arguments), self._sides[stances[0].who]
        )

    def _play(
        self,
        play: Callable[..., None],
        before: tuple[Stance, ...],
        arguments: tuple[Hashable, ...],
        referee: Referee,
    ) -> Change:
        contenders = [stance.thaw() for stance in before]
        play(referee, contenders, *arguments)
        change = _read_events(referee)
        present = [stance.who for stance in before]
        changed = []
        for old, who in zip(before, contenders, strict=True):
            if who.state is old.state and who.named is old.named:
                continue
            new = self.stance_of(who.named, who.state)
            changed.append(new)
            for hold in (*old.state.holds, *who.state.holds):
                if new.out_by or hold.holder not in present or hold.victim not in present:
                    change.unsettles = True
        change.stances = tuple(changed)
        return change


def _make_move(
    referee: Referee,
    contenders: list[Contender],
    move: Move,
    reactions: Reactions,
    round_number: int,
    is_tied: bool,
) -> None:
    actor, *others = contenders
    reacting = Reacting(partial(choose_first_named, dict(reactions)), round_number, is_tied)
    policy.carry_out(referee, actor, others, move, reacting)
    # An attack settles those who are in it.
    if move.id not in actor.named.actions:
        _settle(referee, contenders)


def _end_turn(referee: Referee, contenders: list[Contender]) -> None:
    referee.end_turn(contenders[0])


def _declare(referee: Referee, contenders: list[Contender], tactics: Tactics) -> None:
    who, *foes = contenders
    policy.declare(referee, who, foes, tactics)
    _settle(referee, contenders)


def _pass_time(referee: Referee, contenders: list[Contender]) -> None:
    pass_time(referee, contenders[0])


def _settle(referee: Referee, contenders: list[Contender]) -> None:
    if any(needs_settling(who.state) for who in contenders):
        settle(referee, {who.id: who for who in contenders})


def _end_clashing(
    referee: Referee,
    contenders: list[Contender],
    scenes: tuple[tuple[Stance, ...], ...],
    marks: tuple[frozenset[Mark], ...],
    hurt: tuple[str, ...],
) -> None:
    def make_scene(members: Sequence[Contender], marks: frozenset[Mark] = frozenset()) -> Scene:
        hit_points = {who.id: 0 for who in members}
        return Scene({who.id: who for who in members}, hit_points, set(marks))

    before, *views = scenes
    after = make_scene(contenders)
    after.hit_points |= dict.fromkeys(hurt, -1)
    end_clashing(referee, make_scene(before), list(map(make_scene, views, marks)), after)
    _settle(referee, contenders)


def _read_events(referee: Referee) -> Change:
    change = Change()
    harms: dict[str, tuple[Blow, ...]] = {}
    for event in referee.events:
        if type(event) is Damaged:
            harms[event.who] = (*harms.get(event.who, ()), event.blow)
        elif mark := find_mark(event):
            change.marks |= {mark}
        elif isinstance(event, ConditionBegan | ConditionEnded):
            condition = event.condition
            if condition.kind is EXTRA_HIT_POINTS:
                amount = condition.amount if isinstance(event, ConditionBegan) else None
                change.extra_hit_points = (*change.extra_hit_points, (event.who, amount))
                change.needs_counting = True
    change.harms = tuple(harms.items())
    return change


def _simplify(state: State) -> State:
    """Return one state for all that are alike in a duel. Hit points are counted outside it."""
    if not state.conditions:
        return state
    if state.is_out:
        kinds = [each.kind for each in state.conditions if each.kind.ends_a_duel]
        return _make_out(DOWN if DOWN in kinds else kinds[0])
    conditions = []
    for condition in state.conditions:
        if condition.kind is EXTRA_HIT_POINTS:
            condition = condition._replace(amount=0)
        if condition.rounds is not None and condition.rounds > MOST_ROUNDS:
            condition = condition._replace(rounds=None)
        conditions.append(condition)
    return State(tuple(conditions), state.holds, state.spent, state.used_today)


def _make_out(kind: ConditionKind) -> State:
    return State((Condition(kind),))


_DOWN = _make_out(DOWN)
