"""How a bout stands, but for hit points, and which step comes next.

It takes the steps of `steps.py` in the order that a `Battle` does, and a test holds the two
together. It stops wherever dice, hit points or a list of tactics have a say.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import accumulate, chain, groupby, product
from math import lcm

from designer.rules.advice.sampler.steps import Change, KnownSteps, Stance
from designer.rules.advice.sampler.trees import THE_INITIATIVE, Tree
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.turn import floating_by
from designer.rules.fights import policy
from designer.rules.fights.battle import GOT_UP, Battle, Mark, Scene
from designer.rules.fights.order import (
    INITIATIVE_DIE,
    Pace,
    Turn,
    find_unrolled_initiative,
    order_turns,
)
from designer.rules.fights.record import GANG_UP

# The rounds that are left are counted down as hit points are, under this id.
CLOCK = ""
_FACES = range(1, INITIATIVE_DIE + 1)
_NO_MARKS: tuple[frozenset[Mark], ...] = (frozenset(), frozenset())


class Cue:
    """One place in the course of a round. `take` returns whether the arena has to stop there."""

    __slots__ = ("begun", "next", "side", "take", "who")

    def __init__(
        self, take: Callable[["Arena", "Cue"], bool], next_cue: "Cue | None", who: str = ""
    ) -> None:
        self.take = take
        self.next: Cue = next_cue or self
        self.who = who
        self.side = 0
        # For a turn: its cue once it has begun.
        self.begun: Cue = self


class TurnOrder(Change):
    """The initiative of a round, which leads to its first turn."""

    def __init__(self, cue: Cue) -> None:
        self.cue = cue


class Reckoning(Change):
    """A moment at which something is done with everyone's hit points."""

    needs_counting = True

    def __init__(self) -> None:
        self.tree = Tree([(self, "", 0)], [])


# A side of a tie begins to act, or goes on; the tie is over; the round is over; the bout is over.
SEE_AS = (Reckoning(), Reckoning())
ADD_UP = Reckoning()
REGENERATE = Reckoning()
THE_END = Reckoning()

# A change, or that with the ids of those whom it fells, and of others who were hurt in a tie.
Upshot = Change | tuple[Change, tuple[str, ...], tuple[str, ...]]


class Course:
    """All that is the same in every bout of one battle."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.sides = battle.sides
        self.steps = KnownSteps(battle.sides)
        contenders = battle.scene.contenders.values()
        # Only a round's place in the cycle of attack rates matters.
        self.cycle = lcm(*(who.named.cycle for who in contenders))
        self.has_regeneration = any(who.named.regeneration for who in contenders)
        self.has_gang = GANG_UP in battle.targeting
        self._rankings: dict[tuple[str, str], list[str]] = {}
        self._initiatives: dict[tuple[Pace, ...], Tree] = {}
        self.with_lateness: set[Tree] = set()
        self._scripts: dict[tuple[Turn, ...], Cue] = {}

        self.first_cue = Cue(Arena.roll_initiative, None)
        for who in reversed(self.sides):
            self.first_cue = Cue(Arena.declare, self.first_cue, who)
        cue = Cue(Arena.end_round, self.first_cue)
        if self.has_regeneration:
            cue = Cue(Arena.regenerate, cue)
        cue = Cue(Arena.take_stock, cue)
        for who in reversed(self.sides):
            cue = Cue(Arena.pass_time, cue, who)
        self._after_turns = Cue(Arena.take_stock, cue)

    def rank_foes(self, who: str, last: str) -> list[str]:
        ranking = self._rankings.get((who, last))
        if ranking is None:
            ranking = self.battle.rank_foes(who, last)
            self._rankings[who, last] = ranking
        return ranking

    def find_initiative(self, paces: tuple[Pace, ...]) -> Tree:
        tree = self._initiatives.get(paces)
        if tree is None:
            by_id = dict(zip(self.sides, paces, strict=True))
            unrolled = find_unrolled_initiative(by_id, self.sides)
            # Only the difference between the two dice matters. The first side's best comes last.
            leads = Counter(own - other for own, other in product(_FACES, _FACES))
            dice = {unrolled: 1} if unrolled else {(lead, 0): leads[lead] for lead in sorted(leads)}
            ways: Counter[Cue] = Counter()
            for initiative, count in dice.items():
                turns = order_turns(by_id, self.sides, initiative, self.battle.rules)
                ways[self.write_script(turns)] += count
            bounds = [so_far / ways.total() for so_far in accumulate(ways.values())]
            tree = Tree([(TurnOrder(cue), CLOCK, 1) for cue in ways], bounds[:-1], THE_INITIATIVE)
            self._initiatives[paces] = tree
            if any(pace.is_late for pace in paces):
                self.with_lateness.add(tree)
        return tree

    def write_script(self, turns: Sequence[Turn], tied_phase: int | None = None) -> Cue:
        """Return the first cue of those turns. `tied_phase` is that of a tie that is under way."""
        phases = [list(each) for _, each in groupby(turns, key=lambda turn: turn.phase)]
        cue = self._after_turns
        key: tuple[Turn, ...] = ()
        for phase in reversed(phases):
            sides = [self.sides[turn.who] for turn in phase]
            is_tie = len(set(sides)) > 1 or phase[0].phase == tied_phase
            # Rounds that end alike share their cues.
            key = (*(Turn(turn.who, is_tie, turn.begun) for turn in phase), Turn("", 0), *key)
            if key not in self._scripts:
                self._scripts[key] = self._write_phase(phase, cue, is_tie=is_tie)
            cue = self._scripts[key]
        return cue

    def _write_phase(self, turns: Sequence[Turn], cue: Cue, *, is_tie: bool) -> Cue:
        if is_tie:
            cue = Cue(Arena.add_up, Cue(Arena.end_tie, cue))
        for side, allies in groupby(reversed(turns), key=lambda turn: self.sides[turn.who]):
            for turn in allies:
                begun = Cue(Arena.take_turn, cue, turn.who)
                cue = begun if turn.begun else Cue(Arena.take_turn, cue, turn.who)
                cue.begun = begun
            if is_tie:
                cue = Cue(Arena.see_as, cue)
                cue.side = side
        return cue


class Arena:
    __slots__ = (
        *("asking", "course", "cue", "hurt", "is_unsettled", "marks", "round"),
        *("stances", "steps", "targets", "tie", "tree", "view", "winner"),
    )

    def __init__(self, course: Course, arms: Mapping[str, Combatant]) -> None:
        """It is the battle as it stands. Those in `arms` begin with other styles or weapons."""
        battle = course.battle
        self.course = course
        self.steps = course.steps

        def read(scene: Scene) -> dict[str, Stance]:
            return {
                key: self.steps.stance_of(arms.get(key, who.named), who.state)
                for key, who in scene.contenders.items()
            }

        # As the side that is acting sees them.
        self.stances = read(battle.view)
        self.targets = {
            who: course.rank_foes(who, battle.targets.get(who, ""))[0] for who in self.stances
        }
        self.round = (battle.round - 1) % course.cycle + 1
        self.cue = course.first_cue
        # In a tie: everyone as it began and as each side has left them, with each side's marks.
        self.tie: tuple[tuple[Stance, ...], ...] = ()
        self.marks = _NO_MARKS
        self.view = 0
        self.hurt: tuple[str, ...] = ()
        if battle.initiative:
            self.cue = course.write_script(battle.turns, battle.tie.phase if battle.tie else None)
        if battle.tie:
            self.tie = tuple(tuple(read(scene).values()) for scene in battle.every_scene())
            self.marks = tuple(frozenset(view.marks) for view in battle.tie.views)
            self.view = battle.sides[battle.turns[0].who]
        # Holds on those who are out are let go.
        self.is_unsettled = True
        self.winner: int | None = None
        # What comes next is this tree or, with none, what the one in this cue chooses.
        self.tree: Tree | None = None
        self.asking = self.cue
        self._go_on()

    def copy(self) -> "Arena":
        other = object.__new__(Arena)
        other.course = self.course
        other.steps = self.steps
        other.stances = self.stances.copy()
        other.targets = self.targets.copy()
        other.round = self.round
        other.cue = self.cue
        other.tie = self.tie
        other.marks = self.marks
        other.view = self.view
        other.hurt = self.hurt
        other.is_unsettled = self.is_unsettled
        other.winner = self.winner
        other.tree = self.tree
        other.asking = self.asking
        return other

    @property
    def key(self) -> Hashable:
        """Arenas with the same key go on alike."""
        place = (self.round, self.cue, self.tree or self.asking, self.is_unsettled, self.winner)
        tie = (self.tie, self.marks, self.view, self.hurt)
        return (*self.stances.values(), *self.targets.values(), place, tie)

    def follow(self, result: Upshot) -> "Arena":
        """Take what the dice have given, and go on to the next stop."""
        if isinstance(result, tuple):
            change, felled, self.hurt = result
            self._apply(change)
            if CLOCK in felled:
                self.tree = THE_END.tree
                return self
            for who in felled:
                stance = self.stances[who]
                self.stances[who] = self.steps.put_down(stance)
                self.is_unsettled = self.is_unsettled or stance.needs_settling
        else:
            self._apply(result)
        self._go_on()
        return self

    # Each of the following takes a cue.

    def declare(self, cue: Cue) -> bool:
        stances = self.stances
        while cue.who and not stances[cue.who].may_declare:
            cue = cue.next
        self.asking = cue
        self.cue = cue.next if cue.who else cue
        return bool(cue.who)

    def roll_initiative(self, cue: Cue) -> bool:
        stances = self.stances
        paces = tuple([stance.pace for stance in stances.values()])
        self.tree = self.course.find_initiative(paces)
        if self.tree in self.course.with_lateness:
            for who, stance in stances.items():
                stances[who] = self.steps.clear_lateness(stance)
        return True

    def take_turn(self, cue: Cue) -> bool:
        who = cue.who
        stances = self.stances
        actor = stances[who]
        if actor.out_by:
            self.cue = cue.next
            return False
        is_begun = cue is cue.begun
        last = stances[self.targets[who]]
        target: Stance | None = last
        if last.out_by or actor.state.spent.once or (not is_begun and self.course.has_gang):
            ranking = self.course.rank_foes(who, last.who)
            target = policy.choose_target(actor, map(stances.__getitem__, ranking))
            # The number of attacks goes by the one last attacked in this turn, or else the next.
            last = last if is_begun or target is None else target
        key = (last.named, self.round, is_begun)
        actor, has_choice, marks = actor.pauses.get(key) or self.steps.advance(actor, *key)
        stances[who] = actor
        if marks:
            self._mark(marks)
        if not has_choice:
            self.cue = cue.next
            return False
        self.cue = cue.begun
        if target is None or (actor.needs_settling and floating_by(actor)):
            return self._take(self.steps.end_turn(actor))
        self.targets[who] = target.id
        self.asking = cue.begun
        return True

    def see_as(self, cue: Cue) -> bool:
        self._keep_view()
        self.view = cue.side
        self.stances = dict(zip(self.stances, self.tie[1 + cue.side], strict=True))
        self.cue = cue.next
        return self._take(SEE_AS[cue.side].tree)

    def add_up(self, cue: Cue) -> bool:
        self.cue = cue.next
        return self._take(ADD_UP.tree)

    def end_tie(self, cue: Cue) -> bool:
        self._keep_view()
        tie = self.tie
        marks = self.marks
        hurt = self.hurt
        self.tie = ()
        self.marks = _NO_MARKS
        self.hurt = ()
        self.view = 0
        self.cue = cue.next
        for before, *views in zip(*tie, strict=True):
            if views[0] is not before or views[1] is not before:
                who = before.who
                side = self.course.sides[who]
                has_got_up = (GOT_UP, who) in marks[side]
                self.stances[who] = self.steps.merge_views(before, tuple(views), side, has_got_up)
        concerned = _find_unsettled(chain(*tie))
        if not concerned:
            return False
        after, *scenes = [
            tuple([stance for stance in scene if stance.who in concerned])
            for scene in (self.stances.values(), *tie)
        ]
        hurt = tuple([who for who in hurt if who in concerned])
        self.is_unsettled = True
        return self._take(self.steps.end_clashing(after, tuple(scenes), marks, hurt))

    def pass_time(self, cue: Cue) -> bool:
        while cue.who:
            stance = self.stances[cue.who]
            self.cue = cue = cue.next
            if not stance.is_timeless and self._take(self.steps.pass_time(stance)):
                return True
        return False

    def take_stock(self, cue: Cue) -> bool:
        """Time passes for all at once, so holds are settled only before it and after it."""
        self.cue = cue.next
        return False

    def regenerate(self, cue: Cue) -> bool:
        self.cue = cue.next
        return self._take(REGENERATE.tree)

    def end_round(self, cue: Cue) -> bool:
        sides = self.course.sides
        sides_in = {sides[who] for who, stance in self.stances.items() if not stance.out_by}
        if len(sides_in) < 2:
            self.winner = next(iter(sides_in), None)
            return self._take(THE_END.tree)
        self.round = self.round % self.course.cycle + 1
        self.cue = cue.next
        return False

    def _go_on(self) -> None:
        self.tree = None
        while True:
            cue = self.cue
            if self.is_unsettled and cue.take not in _UNSETTLED_CUES and self._settle():
                return
            if cue.take(self, cue):
                return

    def _settle(self) -> bool:
        """End the holds that can't be kept up. Both ends of each must be judged together."""
        self.is_unsettled = False
        concerned = _find_unsettled(self.stances.values())
        stances = tuple([each for who, each in self.stances.items() if who in concerned])
        return bool(stances) and self._take(self.steps.settle(stances))

    def _take(self, tree: Tree) -> bool:
        """Take a step that has only one way to go, or else stop at it."""
        if tree.sure is None:
            self.tree = tree
            return True
        if tree.sure.stances:
            self._apply(tree.sure)
        return False

    def _apply(self, change: Change) -> None:
        for stance in change.stances:
            self.stances[stance.who] = stance
        if change.unsettles:
            self.is_unsettled = True
        if change.marks:
            self._mark(change.marks)
        if change.cue:
            self.cue = change.cue

    def _mark(self, marks: frozenset[Mark]) -> None:
        if self.tie:
            first, second = self.marks
            self.marks = (first, second | marks) if self.view else (first | marks, second)

    def _keep_view(self) -> None:
        seen = tuple(self.stances.values())
        if self.tie:
            before, first, second = self.tie
            self.tie = (before, first, seen) if self.view else (before, seen, second)
        else:
            self.tie = (seen, seen, seen)


def _find_unsettled(stances: Iterable[Stance]) -> set[str]:
    concerned = set()
    for stance in stances:
        if stance.needs_settling:
            concerned.add(stance.who)
            for hold in stance.state.holds:
                concerned.update((hold.holder, hold.victim))
    return concerned


# While time is passing, the two ends of a hold are out of step.
_UNSETTLED_CUES = (Arena.pass_time, Arena.end_tie)
