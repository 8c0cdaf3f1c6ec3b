"""Plays a battle out over and over, drawing each step from its tree, and counts the hit points."""

from bisect import bisect
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import repeat, starmap
from random import Random

from designer.rules.advice.sampler.arena import (
    ADD_UP,
    CLOCK,
    REGENERATE,
    SEE_AS,
    THE_END,
    Arena,
    Course,
    Upshot,
)
from designer.rules.advice.sampler.steps import Change, Stance
from designer.rules.advice.sampler.trees import NO_ONE, Bud, Tree, share_damage
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import EXTRA_HIT_POINTS
from designer.rules.combat.ki import reaches_all_foes
from designer.rules.fights.battle import Battle, Scene
from designer.rules.fights.playing import MOST_ROUNDS
from designer.rules.fights.policy import (
    Choices,
    Move,
    Tactics,
    is_spent_as_an_attack,
    list_foes_after,
    list_named_ki,
)
from designer.rules.progress import Progress

# Random numbers from 0 up to 1, without end, for each who can own a tree. Two bouts with the same
# luck then give each side the same dice, however differently the other side plays.
Luck = Sequence[Iterator[float]]
# Positions times combatants. This many take about 50 MB.
_MOST_POSITIONS = 80_000
# Runs times combatants.
_WORK_BETWEEN_REPORTS = 500


def make_luck(rng: Random) -> Luck:
    return [starmap(rng.random, repeat(()))] * (NO_ONE + 1)


# How a bout ended, and the hit points that were left: by id, with the `CLOCK`.
Ending = tuple[Arena, dict[str, int]]


class Junction:
    """An arena that never changes, with the position that each result has led to from it."""

    __slots__ = ("_known", "after", "arena")

    def __init__(self, arena: Arena, known: dict[Hashable, "Junction"]) -> None:
        self.arena = arena
        self.after: dict[Upshot, Junction] = {}
        self._known = known

    def follow(self, result: Upshot) -> "Junction":
        arena = self.arena.copy().follow(result)
        key = arena.key
        position = self._known.get(key)
        if position is None:
            position = self._known[key] = Junction(arena, self._known)
        self.after[result] = position
        return position


class _Trail(Junction):
    """The position of one bout of a large battle. Its arena changes, and nothing is kept."""

    def follow(self, result: Upshot) -> Junction:
        self.arena.follow(result)
        return self


class Sampler:
    """One battle, as it stands. All its bouts share what is found, whatever their tactics."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.course = Course(battle)
        self.positions: dict[Hashable, Junction] = {}
        # It goes up each time that all is forgotten, to make room.
        self.age = 0
        # In a large battle the same arena seldom comes twice, and none is worth keeping.
        self.keeps_positions = True

    def make_room(self) -> None:
        size = len(self.battle.sides)
        is_full = len(self.positions) * size > _MOST_POSITIONS
        if is_full and size > 2:
            self.keeps_positions = False
        if self.course.steps.forget_if_full() or is_full:
            for position in self.positions.values():
                position.after.clear()
            self.positions.clear()
            self.age += 1


class Bouts:
    def __init__(
        self,
        sampler: Sampler,
        tactics: Mapping[str, Tactics],
        arms: Mapping[str, Combatant] | None = None,
    ) -> None:
        """Those in `arms` begin with other styles or weapons than the battle has them with."""
        self._sampler = sampler
        self._tactics = tactics
        self._steps = sampler.course.steps
        self._start = Arena(sampler.course, arms or {})
        self._hit_points = _HitPoints(sampler.battle)
        self._age = sampler.age
        # From each position: the next at which there are dice or hit points, and its tree.
        self._stops: dict[Junction, tuple[Junction, Tree]] = {}
        # Those that concern no one else, by the actor, the target and the round.
        self._plain_attacks: dict[tuple[Stance, Stance, int], Tree] = {}
        # By id: each choice that it has been faced with, its place in the list, and the move.
        self.choices: dict[str, dict[Choices, tuple[int, Move]]] = {who: {} for who in tactics}

    def play(self, lucks: Iterable[Luck]) -> list[Ending]:
        """Play a bout with each. Most of a duel's time is spent here, so it makes few calls."""
        first = self._make_room()
        counted = self._hit_points
        stops = self._stops
        endings = []
        for luck in lucks:
            position = first or _Trail(self._start.copy(), {})
            left = counted.begin()
            while True:
                position, tree = stops.get(position) or self._find_stop(position)
                number = next(luck[tree.owner])
                result, victim, damage = tree.leaves[bisect(tree.bounds, number)]
                if not damage and result.needs_counting:
                    if result is THE_END:
                        break
                    if type(result) is Bud:
                        result, victim, damage = tree.grow(number)
                    if result.needs_counting:
                        result, left = counted.count(result, left, luck, position.arena)
                if damage:
                    left[victim] = rest = left[victim] - damage
                    if rest <= 0:
                        result = (result, (victim,), ())
                position = position.after.get(result) or position.follow(result)
            endings.append((position.arena, counted.end(left)))
        return endings

    def find_wins(self, runs: int, rng: Random, progress: Progress) -> tuple[float, float]:
        """Return each side's chance."""
        luck = make_luck(rng)
        wins: Counter[int | None] = Counter()
        size = max(1, _WORK_BETWEEN_REPORTS // len(self._tactics))
        for first in range(0, runs, size):
            progress(first / runs)
            wins.update(arena.winner for arena, _ in self.play([luck] * min(size, runs - first)))
        return wins[0] / runs, wins[1] / runs

    def _make_room(self) -> Junction | None:
        """Return the first position, unless the battle is too large for any to be kept."""
        sampler = self._sampler
        sampler.make_room()
        if self._age != sampler.age:
            self._age = sampler.age
            self._plain_attacks.clear()
            self._stops.clear()
        if not sampler.keeps_positions:
            return None
        first = Junction(self._start, sampler.positions)
        return sampler.positions.setdefault(self._start.key, first)

    def _find_stop(self, start: Junction) -> tuple[Junction, Tree]:
        position = start
        tree = self._find_tree(position.arena)
        while tree.sure:
            position = position.after.get(tree.sure) or position.follow(tree.sure)
            tree = self._find_tree(position.arena)
        if self._sampler.keeps_positions:
            self._stops[start] = (position, tree)
        return position, tree

    def _find_tree(self, arena: Arena) -> Tree:
        if arena.tree:
            return arena.tree
        who = arena.asking.who
        if arena.asking.take is Arena.declare:
            return self._find_declaration(arena, who)
        stances = arena.stances
        actor = stances[who]
        target = stances[arena.targets[who]]
        key = (actor, target, arena.round)
        if tree := self._plain_attacks.get(key):
            return tree
        move = self._choose(arena, actor, target)
        others: tuple[Stance, ...] = (target,)
        if move.hold:
            others = (stances[move.hold.holder],)
        elif move.targets > 1:
            foes = list_foes_after(target.who, self._list_foes_in(arena, who))
            others += tuple(stances[foe] for foe in foes[: move.targets - 1])
        reactions = tuple([self._list_reactions(each) for each in others if each.named.reactions])
        if reactions or move.hold:
            is_tied = bool(arena.tie)
            return self._steps.attack((actor, *others), move, reactions, arena.round, is_tied)
        # Nothing else asks what round it is.
        tree = self._steps.attack((actor, *others), move, (), 1, False)
        if move.targets == 1:
            self._plain_attacks[key] = tree
        return tree

    def _choose(self, arena: Arena, actor: Stance, target: Stance) -> Move:
        choices = self._steps.list_choices(actor, target, arena.round)
        made = self.choices[actor.who]
        if choices not in made:
            made[choices] = choices.find_first(self._tactics[actor.who])
        _, move = made[choices]
        return move

    def _find_declaration(self, arena: Arena, who: str) -> Tree:
        stance = arena.stances[who]
        named = stance.named
        # Lists that differ only in their attacks declare alike.
        listed = self._tactics[who].actions
        tactics = Tactics(tuple(each for each in listed if not is_spent_as_an_attack(named, each)))
        foes = []
        if any(map(reaches_all_foes, list_named_ki(named, tactics))):
            foes = [arena.stances[foe] for foe in self._list_foes_in(arena, who)]
        return self._steps.declare((stance, *foes), tactics)

    def _list_reactions(self, stance: Stance) -> tuple[str, tuple[str, ...]]:
        listed = self._tactics[stance.who].actions
        return stance.who, tuple([each for each in listed if each in stance.named.reactions])

    def _list_foes_in(self, arena: Arena, who: str) -> list[str]:
        sides = arena.course.sides
        stances = arena.stances
        return [key for key in stances if sides[key] != sides[who] and not stances[key].out_by]


class _HitPoints:
    """All that is done with hit points, but for the damage of a plain blow."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        # The clock runs out as the round after the last would begin.
        self._rounds = MOST_ROUNDS + (0 if battle.initiative else 1)
        self._start = self._read(battle.view)
        # By id, for those with extra hit points: how many of its own each has.
        self._first_own = {
            key: battle.overview().hit_points[key]
            for key, who in battle.scene.contenders.items()
            if who.state.has(EXTRA_HIT_POINTS)
        }
        self._own: dict[str, int] = {}
        # In a tie: the hit points as it began, and as each side has left them.
        self._first_tie = list(map(self._read, battle.every_scene())) if battle.tie else []
        self._first_view = battle.sides[battle.turns[0].who] if battle.tie else 0
        self._tie: list[dict[str, int]] = []

    def begin(self) -> dict[str, int]:
        """Return everyone's, for a new bout."""
        if self._first_own:
            self._own = self._first_own.copy()
        if self._first_tie:
            self._tie = [each.copy() for each in self._first_tie]
            return self._tie[1 + self._first_view]
        return self._start.copy()

    def end(self, left: dict[str, int]) -> dict[str, int]:
        while self._own:
            self._take_back_extra(next(iter(self._own)), left)
        return left

    def count(
        self, change: Change, left: dict[str, int], luck: Luck, arena: Arena
    ) -> tuple[Upshot, dict[str, int]]:
        """Return what the arena must know, and the hit points as whoever acts next sees them."""
        if change in SEE_AS:
            self._tie = self._tie or [left, left.copy(), left.copy()]
            return change, self._tie[1 + arena.view]
        if change is ADD_UP:
            return self._add_up()
        if change is REGENERATE:
            for who, stance in arena.stances.items():
                left[who] = stance.named.regenerate(left[who], self._battle.full_hit_points[who])
        for who, amount in change.extra_hit_points:
            self._take_back_extra(who, left)
            if amount is not None:
                self._own[who] = left[who]
                left[who] += amount
        for who, blows in change.harms:
            left[who] -= share_damage(blows).draw(next(luck[NO_ONE]))
        felled = tuple([who for who, _ in change.harms if left[who] <= 0])
        return (change, felled, ()) if felled else change, left

    def _add_up(self) -> tuple[Upshot, dict[str, int]]:
        left, first, second = self._tie
        self._tie = []
        felled: tuple[str, ...] = ()
        hurt: tuple[str, ...] = ()
        for who, began_with in left.items():
            now = left[who] = first[who] + second[who] - began_with
            if now >= began_with:
                continue
            if now > 0:
                hurt += (who,)
            else:
                felled += (who,)
        return (ADD_UP, felled, hurt), left

    def _take_back_extra(self, who: str, left: dict[str, int]) -> None:
        """They are lost first, so what is left of them is what it has beyond its own."""
        if who in self._own:
            left[who] = min(left[who], self._own.pop(who))

    def _read(self, scene: Scene) -> dict[str, int]:
        left = {who: scene.count_all_hit_points(who) for who in scene.contenders}
        return {CLOCK: self._rounds, **left}
