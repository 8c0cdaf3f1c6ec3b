"""The best plan for a round, by the chosen aim."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from designer.rules.advice.plan_search import TIE, Actions, OutOfTimeError, PlanSearch
from designer.rules.advice.prospects import Expected, Objective, Reaching, Ways
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.multiverser import NO_ODDS
from designer.rules.combat.odds.endings import is_stopped
from designer.rules.combat.odds.exact import Odds, plan_odds, require_modest
from designer.rules.combat.odds.matchup import Matchup
from designer.rules.combat.odds.outcomes import OutcomeTable
from designer.rules.combat.odds.plan import as_plan, lay_out
from designer.rules.combat.odds.scenario import Scenario, matchup_of
from designer.rules.combat.odds.slots import Place, fill_slots, list_offers, place_for, wishes_for
from designer.rules.combat.rule_sets import MULTIVERSER
from designer.rules.errors import InputError, RuleError
from designer.rules.progress import Progress, ignore_progress
from designer.rules.terms import Term
from designer.rules.words import write_percent

DAMAGE, DROP, STOP = "damage", "drop", "stop"
AIMS = {DAMAGE: "Most damage", DROP: "Best chance to drop it", STOP: "Best chance to stop it"}
SECONDS = 2.0
# Up to here the most damage is always proven, however slow the machine.
_ALWAYS_PROVEN = 6
_RUNNERS_UP, _RUNNERS_UP_SECONDS, _SECONDS_PER_AC = 3, 0.25, 0.4
_ARMOR_CLASSES = range(-10, 11)


@dataclass(frozen=True)
class Aim:
    kind: str = DAMAGE
    # The target's. For stopping, None leaves damage out of account.
    hit_points: int | None = None
    # The most that the attacker's chance of ending prone may be.
    most_prone: float = 1.0

    def __post_init__(self) -> None:
        if self.kind not in AIMS:
            raise InputError(f"The aim must be one of {', '.join(AIMS)}.")
        if self.kind == DROP and self.hit_points is None:
            raise InputError("Dropping a foe needs its hit points.")

    def value(self, odds: Odds) -> float:
        if self.kind == DAMAGE:
            return float(odds.mean_damage)
        return float(
            odds.stops(self.hit_points) if self.kind == STOP else odds.drops(self.hit_points or 0)
        )

    def written(self, value: float) -> str:
        return f"{value:.2f}" if self.kind == DAMAGE else write_percent(min(1, round(value, 12)))

    def change(self, by: float) -> str:
        """ "+1.25 damage" or "−3.0 points"."""
        if abs(by) < TIE:
            return "no change"
        text = f"{by:+.2f} damage" if self.kind == DAMAGE else f"{by * 100:+.1f} points"
        return text.replace("-", "−")


@dataclass(frozen=True)
class Ranked:
    plan: tuple[str, ...]
    value: float


@dataclass(frozen=True)
class Advice:
    best: Ranked
    runners_up: tuple[Ranked, ...]
    # The value of a round with nothing planned.
    plain: float
    # False is "best found": the search ran out of time.
    is_proven: bool


def best_round(
    book: Rulebook, scenario: Scenario, aim: Aim = Aim(), progress: Progress = ignore_progress
) -> Advice:
    """The scenario's own plan is ignored. Raises `RuleError` if none keeps the aim's limit."""
    if scenario.rules == MULTIVERSER:
        raise RuleError(NO_ODDS)
    return advise(OutcomeTable(matchup_of(book, scenario)), aim, progress, runners_up=_RUNNERS_UP)


def advise(
    table: OutcomeTable,
    aim: Aim,
    progress: Progress = ignore_progress,
    *,
    runners_up: int = 0,
    seconds: float | None = None,
    seeds: Sequence[Sequence[str]] = (),
) -> Advice:
    """Of equal plans, the first of `seeds` wins, and then plain attacks."""
    matchup = table.matchup
    require_modest(matchup, lay_out(matchup, ()))
    if not matchup.count.total:
        value = aim.value(plan_odds(table, ()))
        return Advice(Ranked((), value), (), value, True)
    if seconds is None:
        must_prove = aim.kind == DAMAGE and matchup.whole_count.total <= _ALWAYS_PROVEN
        seconds = float("inf") if must_prove else SECONDS
    ways = Ways(table, for_stopping=aim.kind == STOP)
    search = PlanSearch(matchup, ways, _objective(aim), aim.most_prone, seconds, progress)
    for plan in (*seeds, ()):
        search.consider(_actions(matchup, plan))
    is_proven = is_prepared = False
    with suppress(OutOfTimeError):
        search.prepare()
        is_prepared = True
        search.run(1)
        is_proven = True
        if runners_up:
            search.run(1 + runners_up, _RUNNERS_UP_SECONDS)
    if not is_prepared:
        for plan in _likely_plans(matchup):
            progress(1)
            search.consider(_actions(matchup, plan))
    if not search.ranked:
        raise RuleError(
            f"No plan keeps the chance of ending prone within {write_percent(aim.most_prone)}."
        )
    best, *rest = (
        Ranked(_plan(matchup, actions), value) for value, actions in search.ranked[: 1 + runners_up]
    )
    plain = PlanSearch(matchup, ways, _objective(aim), 1, seconds, progress)
    plain.consider(_actions(matchup, ()))
    return Advice(best, tuple(rest), plain.ranked[0][0], is_proven)


def at_armor_class(matchup: Matchup, armor_class: int) -> Matchup:
    """Return the matchup with the target at that AC, and its Dexterity worth as much as before."""
    target = matchup.target
    change = Term(armor_class - target.armor_class.value)
    target = replace(
        target,
        armor_class=target.armor_class.plus(change),
        off_guard_armor_class=target.off_guard_armor_class.plus(change),
    )
    return replace(matchup, target=target)


def turning_points(
    book: Rulebook, scenario: Scenario, aim: Aim, progress: Progress = ignore_progress
) -> dict[int, tuple[str, ...]]:
    """The nearest AC on each side, from 10 to -10, at which a plan beats the scenario's own."""
    matchup, found = matchup_of(book, scenario), {}
    here = matchup.target.armor_class.value
    for way in (-1, 1):
        armor_class = here + way
        while armor_class in _ARMOR_CLASSES:
            table = OutcomeTable(at_armor_class(matchup, armor_class))
            with suppress(RuleError):
                best = advise(
                    table, aim, progress, seconds=_SECONDS_PER_AC, seeds=[scenario.plan]
                ).best
                if best.plan != scenario.plan:
                    found[armor_class] = best.plan
                    break
            armor_class += way
    return found


def slot_changes(
    book: Rulebook,
    scenario: Scenario,
    wishes: Mapping[Place, str],
    place: Place,
    aim: Aim,
    progress: Progress = ignore_progress,
) -> dict[str, float]:
    """For each action that the slot can take: what it would add to the aim's value."""
    matchup = matchup_of(book, scenario)
    ways, slots = (
        Ways(OutcomeTable(matchup), for_stopping=aim.kind == STOP),
        fill_slots(matchup, wishes),
    )

    def value(tried: Mapping[Place, str]) -> float:
        progress(0)
        search = PlanSearch(matchup, ways, _objective(aim), 1, SECONDS, progress)
        search.consider(_actions(matchup, [slot.action.id for slot in fill_slots(matchup, tried)]))
        return search.ranked[0][0]

    now, open_to_it = (
        value(wishes),
        (m for m, no in list_offers(matchup, slots, place).items() if not no),
    )
    return {m.id: value({**wishes, place_for(m, place): m.id}) - now for m in open_to_it}


def plan_name(matchup: Matchup, plan: Sequence[str]) -> str:
    """Return "Feint, Circle Kick × 2"."""
    parts = []
    for action_id, same in groupby(plan):
        name = matchup.actions[action_id].name
        times = len(list(same))
        parts.append(f"{name} × {times}" if times > 1 else name)
    return ", ".join(parts) or "No attacks"


def _objective(aim: Aim) -> Objective[Any]:
    if aim.kind == DAMAGE:
        return Expected()
    if aim.hit_points is None:
        return Expected(is_stopped)
    return Reaching(aim.hit_points, or_stopped=aim.kind == STOP)


def _actions(matchup: Matchup, plan: Sequence[str]) -> Actions:
    return tuple(action for half in lay_out(matchup, plan) for action in half)


def _plan(matchup: Matchup, actions: Actions) -> tuple[str, ...]:
    each = matchup.count.total
    return as_plan([actions[start : start + each] for start in range(0, len(actions), each)])


def _likely_plans(matchup: Matchup) -> list[tuple[str, ...]]:
    """For a round too large to search: each action as the opener, and as often as it can be."""
    places = list(wishes_for(matchup, ()))
    wishes = [
        dict.fromkeys(some, action) for action in matchup.actions for some in (places[:1], places)
    ]
    return list(
        dict.fromkeys(tuple(slot.action.id for slot in fill_slots(matchup, w)) for w in wishes)
    )
