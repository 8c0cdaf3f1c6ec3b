"""How everyone in a fight stands, and how the two sides' doings in a tie come together."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from designer.rules.combat.conditions import CHOKING, PRONE
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import ConditionEnded, Event, Happening, Moved
from designer.rules.combat.referee import Referee
from designer.rules.combat.state import Condition, Hold, State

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

    def branch(self) -> "Scene":
        """Return a copy for one side of a tie to act on."""
        contenders = {key: Contender(who.named, who.state) for key, who in self.contenders.items()}
        return Scene(contenders, dict(self.hit_points))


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
            if choking := ends[0].state.find(CHOKING):
                ends[0].state = ends[0].state.without_condition(choking)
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
