"""The course of a fight: initiative, turns, ties, hit points and the passing of time.

It has no names and no log, so that a fight at the table and a duel both run on it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from designer.rules.combat.conditions import CHOKING, DOWN, EXTRA_HIT_POINTS, PRONE, SPEED
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import (
    ConditionEnded,
    Damaged,
    Event,
    Happening,
    Moved,
    Noted,
    Regenerated,
    RoundBegan,
)
from designer.rules.combat.referee import Referee
from designer.rules.combat.state import Condition, Hold, Spent, State
from designer.rules.combat.turn import begin_turn, finish_turn, reach_choice
from designer.rules.combat.upkeep import needs_settling, pass_time, settle
from designer.rules.fights.order import (
    Turn,
    find_unrolled_initiative,
    order_turns,
    pace_of,
    without_lateness,
)
from designer.rules.fights.policy import list_foes_after, rank_foes
from designer.rules.fights.record import CURRENT_HIT_POINTS, SIDES, SPREAD

Lasting = TypeVar("Lasting", bound=Condition | Hold)

# What the end of a tie must know of, with the id of the one to whom it happened.
Mark = tuple[str, str]
GOT_UP = "got up"
MOVED = "was thrown or pushed"


@dataclass(slots=True)
class Scene:
    contenders: dict[str, Contender]
    hit_points: dict[str, int]
    # In a tie: those since it began.
    marks: set[Mark] = field(default_factory=set)

    def count_all_hit_points(self, who: str) -> int:
        """Return the damage that would put it down. Extra hit points are lost first."""
        return self.hit_points[who] + self.contenders[who].state.amount_of(EXTRA_HIT_POINTS)

    def branch(self) -> "Scene":
        """Return a copy for one side of a tie to act on."""
        contenders = {key: Contender(who.named, who.state) for key, who in self.contenders.items()}
        return Scene(contenders, dict(self.hit_points))


@dataclass(slots=True)
class Tie:
    """A phase in which both sides act at once, each on its own view of the scene."""

    phase: int
    views: list[Scene]


@dataclass(slots=True)
class Battle:
    referee: Referee
    rules: str
    # Each contender's side, by id, in the order in which allies act.
    sides: dict[str, int]
    # In a tie, this is how things stood when the tie began.
    scene: Scene
    # Each contender's hit points when unhurt, by id.
    full_hit_points: dict[str, int]
    round: int = 1
    # Each side's d6, once rolled.
    initiative: tuple[int, ...] = ()
    # Those still to come, the present one first.
    turns: list[Turn] = field(default_factory=list)
    tie: Tie | None = None
    # The id of the one whom each has last attacked.
    targets: dict[str, str] = field(default_factory=dict)
    # How each side chooses its foes, and the hit points by which it does so.
    targeting: tuple[str, ...] = (SPREAD, SPREAD)
    opening_hit_points: dict[str, int] = field(default_factory=dict)
    # How many of the referee's events have been counted.
    _counted: int = 0

    def __post_init__(self) -> None:
        self.referee.is_felled = self._is_felled

    @property
    def view(self) -> Scene:
        """The scene as it is for the one whose turn it is."""
        if self.tie and self.turns:
            return self.tie.views[self.sides[self.turns[0].who]]
        return self.scene

    @property
    def actor(self) -> Contender:
        return self.view.contenders[self.turns[0].who]

    def overview(self) -> Scene:
        """Return the scene with all that has been done so far, by both sides of a tie."""
        return add_up(self.scene, self.tie.views, self.sides) if self.tie else self.scene

    def every_scene(self) -> list[Scene]:
        return [self.scene, *self.tie.views] if self.tie else [self.scene]

    @property
    def sides_in(self) -> set[int]:
        return {self.sides[key] for key, who in self.scene.contenders.items() if not who.is_out}

    @property
    def is_decided(self) -> bool:
        return len(self.sides_in) < len(SIDES)

    def is_side_gone(self, side: int) -> bool:
        """Return whether all of it are down, or have fled or yielded."""
        everyone = self.view.contenders.values()
        return all(who.state.is_gone for who in everyone if self.sides[who.id] == side)

    def rank_foes(self, who: str, last: str) -> list[str]:
        """Return the ids of its foes in the order in which it turns to them, from the `last`."""
        way = self.targeting[self.sides[who]]
        return rank_foes(who, last, self.sides, way, self.full_hit_points | self.opening_hit_points)

    def usual_target(self) -> Contender | None:
        """Return the one last attacked if it is still in, or else the next foe that is."""
        contenders = self.view.contenders
        actor = self.actor
        last = self.targets.get(actor.id, "")
        foes = self.rank_foes(actor.id, last) or [key for key in self.sides if key != actor.id]

        def rank(key: str) -> tuple[bool, ...]:
            state = contenders[key].state
            return state.is_gone, state.is_helpless, actor.has_struck(key)

        found = min([last, *foes] if last else foes, key=rank, default="")
        return contenders.get(found)

    def list_foes_in(self, who: str) -> list[Contender]:
        everyone = self.view.contenders.values()
        foes = [each for each in everyone if self.sides[each.id] != self.sides[who]]
        return [foe for foe in foes if not foe.state.is_out]

    def list_other_foes(self, target: str) -> list[Contender]:
        """Return the actor's foes who are in, but for that one, starting with the next after it."""
        foes = {foe.id: foe for foe in self.list_foes_in(self.turns[0].who)}
        return [foes[key] for key in list_foes_after(target, list(self.sides)) if key in foes]

    def begin_round(self, roll_initiative: Callable[[str], int]) -> None:
        """`roll_initiative` gives the d6 of the side that it is given the name of."""
        contenders = self.scene.contenders
        paces = {key: pace_of(who) for key, who in contenders.items()}
        unrolled = find_unrolled_initiative(paces, self.sides)
        self.initiative = unrolled or tuple(map(roll_initiative, SIDES))
        self.referee.events.append(RoundBegan(self.round, self.initiative))
        self.turns = order_turns(paces, self.sides, self.initiative, self.rules)
        for key, who in contenders.items():
            if paces[key].bonus and who.can_act and not unrolled:
                self.referee.note(Happening.OWN_INITIATIVE, who, self._initiative_of(key))
            who.state = without_lateness(who.state)

    def advance(self) -> None:
        """Go on to the next attack that needs a choice. What needs none is done on the way."""
        self.take_stock()
        self._end_tie_if_over()
        while self.turns:
            self.begin_present_turn()
            target = self._find_counted_target()
            if target and reach_choice(self.referee, self.actor, target.named, self.round):
                return
            self.end_turn()

    def give_turn(self, newcomer: str) -> None:
        """One who joins during a round acts in it, if its side's turn is not over."""
        if not self.turns:
            return
        pace = pace_of(self.scene.contenders[newcomer])
        side = self.sides[newcomer]
        for turn in order_turns({newcomer: pace}, self.sides, self.initiative, self.rules):
            if turn.phase >= self.turns[0].phase and self.initiative[side]:
                places = [(each.phase, self.sides[each.who]) for each in self.turns[1:]]
                sooner = [place for place in places if place <= (turn.phase, side)]
                self.turns.insert(1 + len(sooner), turn)

    def begin_present_turn(self) -> None:
        turn = self.turns[0]
        if self.tie is None and self._is_simultaneous(turn):
            self.tie = Tie(turn.phase, [self.scene.branch() for _ in SIDES])
        if not turn.begun:
            self.turns[0] = turn._replace(begun=True)
            begin_turn(self.referee, self.actor)
            state = self.actor.state
            has_speed = state.has(SPEED) and not state.spent.is_over
            is_second = has_speed and all(each.who != turn.who for each in self.turns[1:])
            if is_second and not self.is_side_gone(1 - self.sides[turn.who]):
                self.referee.note(Happening.SECOND_HALF, self.actor)

    def end_turn(self) -> None:
        self.take_stock()
        finish_turn(self.actor, (self._find_counted_target() or self.actor).named, self.round)
        for scene in self.every_scene():
            actor = scene.contenders[self.turns[0].who]
            actor.state = actor.state.with_spent(Spent())
        del self.turns[0]
        self._end_tie_if_over()

    def end_round(self) -> None:
        while self.turns:
            self.end_turn()
        for who in self.scene.contenders.values():
            pass_time(self.referee, who)
        self.take_stock()
        self._regenerate()
        self.round += 1
        self.initiative = ()

    def take_stock(self) -> None:
        """Count the damage that has been done, and end what can't be kept up after it."""
        view = self.view
        self._count_events(view)
        while True:
            for key, who in view.contenders.items():
                self._mark_if_down(who, view.hit_points[key])
                # In a tie, a view lacks the other side's damage, and so its hit points mislead.
                if self.tie is None:
                    self._mark_if_up(who, view.hit_points[key])
            if any(needs_settling(who.state) for who in view.contenders.values()):
                settle(self.referee, view.contenders)
            if not self._count_events(view):
                return

    def count_damage(self) -> None:
        """Count the damage of a step that is under way, or has been cut short."""
        self._count_events(self.view)

    @contextmanager
    def intervene(self) -> Iterator[Scene]:
        """Give a scene to change from outside the turns. In a tie, both sides see it at once."""
        if self.tie is None:
            yield self.scene
            self.take_stock()
            return
        old = self.overview()
        new = old.branch()
        yield new
        # What follows from the change is settled here, or each view would settle it again.
        changed = {key: who for key, who in new.contenders.items() if who != old.contenders[key]}
        settle(self.referee, changed)
        self._count_events(new, is_overview=True)
        for key, who in new.contenders.items():
            difference = new.hit_points[key] - old.hit_points[key]
            if difference:
                self._mark_if_down(who, new.hit_points[key])
                self._mark_if_up(who, new.hit_points[key])
            for scene in self.every_scene():
                seen = scene.contenders[key]
                seen.state = carry_over(seen.state, old.contenders[key].state, who.state)
                scene.hit_points[key] += difference

    def _find_counted_target(self) -> Contender | None:
        """The number of attacks goes by the one last attacked in this turn, or else by the next."""
        actor = self.actor
        if actor.state.spent.attacks and self.targets.get(actor.id):
            return self.view.contenders[self.targets[actor.id]]
        return self.usual_target()

    def _is_felled(self, who: Contender) -> bool:
        self.count_damage()
        return self.view.hit_points[who.id] <= 0

    def _regenerate(self) -> None:
        for key, who in self.scene.contenders.items():
            before = self.scene.hit_points[key]
            after = who.named.regenerate(before, self.full_hit_points[key])
            if after > before:
                self.scene.hit_points[key] = after
                self.referee.events.append(Regenerated(key, after - before, after))

    def _is_simultaneous(self, turn: Turn) -> bool:
        """One who has changed sides may share a phase with a foe, without having tied."""
        for other in self.turns:
            is_foe = other.phase == turn.phase and self.sides[other.who] != self.sides[turn.who]
            if is_foe and self._initiative_of(other.who) == self._initiative_of(turn.who):
                return True
        return False

    def _initiative_of(self, who: str) -> int:
        bonus = self.scene.contenders[who].combatant.initiative_bonus
        return self.initiative[self.sides[who]] + bonus

    def _end_tie_if_over(self) -> None:
        if self.tie is None or any(turn.phase == self.tie.phase for turn in self.turns):
            return
        before = self.scene
        views = self.tie.views
        self.scene = self.overview()
        self.tie = None
        events = self.referee.events
        first = len(events)
        end_clashing(self.referee, before, views, self.scene)
        self.take_stock()
        if len(events) > first:
            events.insert(first, Noted(Happening.TIE_ENDS, ""))
            self._counted = len(events)

    def _count_events(self, scene: Scene, *, is_overview: bool = False) -> bool:
        """Bring the scene up to date with the new events, and return whether any is damage."""
        events = self.referee.events
        was_damage = False
        for index in range(self._counted, len(events)):
            event = events[index]
            if isinstance(event, Damaged):
                was_damage = True
                absorbed = _absorb(scene.contenders[event.who], event.total)
                lost = event.total - absorbed
                left = max(CURRENT_HIT_POINTS[0], scene.hit_points[event.who] - lost)
                scene.hit_points[event.who] = left
                if self.tie and not is_overview:
                    left = self.overview().hit_points[event.who]
                events[index] = event._replace(hit_points=left, absorbed=absorbed)
            elif mark := find_mark(event):
                scene.marks.add(mark)
        self._counted = len(events)
        return was_damage

    def _mark_if_down(self, who: Contender, hit_points: int) -> None:
        if hit_points <= 0 and not who.state.has(DOWN):
            self.referee.begin(who, Condition(DOWN))

    def _mark_if_up(self, who: Contender, hit_points: int) -> None:
        down = who.state.find(DOWN)
        if down and hit_points > 0:
            self.referee.end(who, down)


def _absorb(who: Contender, damage: int) -> int:
    """Take what they can of the damage from any extra hit points, and return how much that is."""
    extra = who.state.find(EXTRA_HIT_POINTS)
    if extra is None:
        return 0
    who.state = who.state.without_condition(extra)
    if damage < extra.amount:
        who.state = who.state.with_condition(extra._replace(amount=extra.amount - damage))
    return min(damage, extra.amount)


def find_mark(event: Event) -> Mark | None:
    if isinstance(event, Moved):
        return MOVED, event.who
    if isinstance(event, ConditionEnded) and event.condition.kind is PRONE:
        return GOT_UP, event.who
    return None


def add_up(before: Scene, views: Sequence[Scene], sides: Mapping[str, int]) -> Scene:
    """Return the scene with what each side has done in its own view of a tie."""
    after = before.branch()
    for key, who in after.contenders.items():
        for view in views:
            after.hit_points[key] += view.hit_points[key] - before.hit_points[key]
        side = sides[key]
        states = tuple(view.contenders[key].state for view in views)
        has_got_up = (GOT_UP, key) in views[side].marks
        who.state = merge_views(who.state, states, side, has_got_up=has_got_up)
    return after


def merge_views(before: State, views: Sequence[State], side: int, *, has_got_up: bool) -> State:
    """Return the state of one who is on that side, with what both sides of a tie have done."""
    own = views[side]
    if views[1 - side] == before:
        return own
    conditions = _merge(before.conditions, [state.conditions for state in views])
    if has_got_up and not own.has(PRONE):
        conditions = [each for each in conditions if each.kind is not PRONE]
    holds = _merge(before.holds, [state.holds for state in views])
    return own.with_conditions(conditions).with_holds(holds)


def end_clashing(referee: Referee, before: Scene, views: Sequence[Scene], after: Scene) -> None:
    """End what one side began in a tie, and the other undid without knowing of it."""
    for side, view in enumerate(views):
        other = views[1 - side]
        for hold in _new_holds(before, view):
            ends = (after.contenders[hold.holder], after.contenders[hold.victim])
            if any(_are_mutual(hold, each) for each in _new_holds(before, other)):
                for who in ends:
                    who.state = who.state.without_hold(hold)
                if hold.holder < hold.victim:
                    referee.note(Happening.HOLDS_CANCEL, ends[0], other=hold.victim)
            elif other.marks & {(MOVED, hold.holder), (MOVED, hold.victim)}:
                referee.end_hold(hold, *ends)
            else:
                continue
            # A choke that never took costs nothing.
            ends[0].state = ends[0].state.without(CHOKING)
    for key, who in after.contenders.items():
        if after.hit_points[key] < before.hit_points[key]:
            referee.break_concentration(who)


def carry_over(state: State, old: State, new: State) -> State:
    """Return the state with the change from `old` to `new` made to it too."""
    conditions = _with_change(state.conditions, old.conditions, new.conditions)
    holds = _with_change(state.holds, old.holds, new.holds)
    state = state.with_conditions(conditions).with_holds(holds)
    for used in (Counter(new.used_today) - Counter(old.used_today)).elements():
        state = state.with_use_of(used)
    return state


def _merge(before: Sequence[Lasting], views: Sequence[Sequence[Lasting]]) -> list[Lasting]:
    """Keep what neither view ended, and add what either began. The later end stands."""
    old_keys = {each.key for each in before}
    ended: set[tuple[str, ...]] = set()
    for view in views:
        ended |= old_keys - {each.key for each in view}
    merged = []
    for lasting in before:
        if all(lasting in view for view in views):
            merged.append(lasting)
    for view in views:
        merged += [each for each in view if each not in before and each.key not in ended]
    longest = {each.key: each for each in sorted(merged, key=_length)}
    return list(longest.values())


def _length(lasting: Condition | Hold) -> tuple[bool, int, int]:
    return lasting.rounds is None, lasting.rounds or 0, lasting.amount


def _with_change(
    present: Iterable[Lasting], old: Sequence[Lasting], new: Sequence[Lasting]
) -> list[Lasting]:
    changed = {each.key for each in old if each not in new}
    added = [each for each in new if each not in old]
    changed |= {each.key for each in added}
    unchanged = [each for each in present if each.key not in changed]
    return unchanged + added


def _new_holds(before: Scene, view: Scene) -> list[Hold]:
    found = []
    for key, who in view.contenders.items():
        if who.state.holds:
            found += [hold for hold in who.grips if hold not in before.contenders[key].state.holds]
    return found


def _are_mutual(one: Hold, other: Hold) -> bool:
    if one.kind.is_contact or other.kind.is_contact:
        return False
    return (one.holder, one.victim) == (other.victim, other.holder)
