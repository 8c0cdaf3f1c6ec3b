"""The best plan for a round, by the chosen aim."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, groupby
from typing import Any

from designer.rules.advice.rounds.objectives import (
    EnoughDamage,
    Expectation,
    Objective,
    Transitions,
)
from designer.rules.advice.rounds.plan_search import TIE, Actions, OutOfTimeError, RoundSearch
from designer.rules.book.rulebook import Rulebook
from designer.rules.errors import InputError, RuleError
from designer.rules.frozen import frozen
from designer.rules.odds.endings import is_stopped
from designer.rules.odds.exact import Odds, plan_odds, require_modest
from designer.rules.odds.matchup import Matchup
from designer.rules.odds.outcomes import OutcomeTable
from designer.rules.odds.plan import (
    PlanPlace,
    as_plan,
    fill_slots,
    lay_out,
    list_offers,
    place_for,
    wishes_for,
)
from designer.rules.odds.scenario import AnyScenario, matchup_of, require_odds
from designer.rules.progress import Progress, ignore_progress
from designer.rules.words import write_percent

DAMAGE = "damage"
DROP = "drop"
STOP = "stop"
AIMS = {
    DAMAGE: "Most damage",
    DROP: "Best chance of 0 hp",
    STOP: "Best chance of down, stunned or held",
}
SECONDS = 2.0
# Up to this many attacks the most damage is always proven, however slow the machine.
_ATTACKS_ALWAYS_PROVEN = 6
_RUNNERS_UP = 3
_RUNNERS_UP_SECONDS = 0.25


@frozen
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
            raise InputError("The chance of bringing a foe to 0 hp needs its hit points.")

    def value(self, odds: Odds) -> float:
        if self.kind == DAMAGE:
            return float(odds.mean_damage)
        if self.kind == STOP:
            return float(odds.stops(self.hit_points))
        return float(odds.drops(self.hit_points or 0))

    def written(self, value: float) -> str:
        """Return the value as "8.25" or as a percentage."""
        if self.kind == DAMAGE:
            return f"{value:.2f}"
        return write_percent(min(1, round(value, 12)))

    def change(self, by: float) -> str:
        """Return a change of value as "+1.25 damage" or "−3.0 points"."""
        if abs(by) < TIE:
            return "no change"
        text = f"{by:+.2f} damage" if self.kind == DAMAGE else f"{by * 100:+.1f} points"
        return text.replace("-", "−")


@frozen
class Ranked:
    plan: tuple[str, ...]
    value: float


@frozen
class Advice:
    best: Ranked
    runners_up: tuple[Ranked, ...]
    # False is "best found": the search ran out of time.
    is_proven: bool


def best_round(
    book: Rulebook, scenario: AnyScenario, aim: Aim = Aim(), progress: Progress = ignore_progress
) -> Advice:
    """Return the best plan and its runners-up. The scenario's own plan is ignored.

    Raises `RuleError` if no plan keeps the aim's limit.
    """
    require_odds(scenario)
    return advise(OutcomeTable(matchup_of(book, scenario)), aim, progress, runners_up=_RUNNERS_UP)


def advise(
    table: OutcomeTable,
    aim: Aim,
    progress: Progress = ignore_progress,
    *,
    runners_up: int = 0,
    seconds: float | None = None,
) -> Advice:
    """Search for the best plan. Of equal ones, plain attacks win."""
    matchup = table.matchup
    require_modest(matchup, lay_out(matchup, ()))
    if not matchup.count.total:
        value = aim.value(plan_odds(table, ()))
        return Advice(best=Ranked((), value), runners_up=(), is_proven=True)
    if seconds is None:
        must_prove = aim.kind == DAMAGE and matchup.attacks_left <= _ATTACKS_ALWAYS_PROVEN
        seconds = float("inf") if must_prove else SECONDS

    transitions = Transitions(table, for_stopping=aim.kind == STOP)
    search = RoundSearch(
        matchup, transitions, _objective_of(aim), aim.most_prone, seconds, progress
    )
    search.consider(_to_actions(matchup, ()))
    is_proven = _run_search(search, matchup, runners_up, progress)
    if not search.ranked:
        raise RuleError(
            f"No plan keeps the chance of ending prone within {write_percent(aim.most_prone)}."
        )

    leaders = search.ranked[: 1 + runners_up]
    best, *rest = [Ranked(_to_plan(matchup, each.actions), each.value) for each in leaders]
    return Advice(best=best, runners_up=tuple(rest), is_proven=is_proven)


def weigh_slot_choices(
    book: Rulebook,
    scenario: AnyScenario,
    wishes: Mapping[PlanPlace, str],
    place: PlanPlace,
    aim: Aim,
    progress: Progress = ignore_progress,
) -> dict[str, float]:
    """Return what each action that the slot can take would add to the aim's value."""
    matchup = matchup_of(book, scenario)
    transitions = Transitions(OutcomeTable(matchup), for_stopping=aim.kind == STOP)
    slots = fill_slots(matchup, wishes)

    def value_of(tried: Mapping[PlanPlace, str]) -> float:
        progress(0)
        return _value_plan(matchup, transitions, aim, _fill_plan(matchup, tried))

    value_now = value_of(wishes)
    changes = {}
    for action, why_not in list_offers(matchup, slots, place).items():
        if not why_not:
            changed_wishes = {**wishes, place_for(action, place): action.id}
            changes[action.id] = value_of(changed_wishes) - value_now
    return changes


def plan_name(matchup: Matchup, plan: Sequence[str]) -> str:
    """Return "Feint, then Circle Kick, twice"."""
    names = [matchup.actions[action_id].name for action_id in plan]
    if matchup.attacker.routine:
        names = [slot.action.name for slot in fill_slots(matchup, wishes_for(matchup, plan))]
    parts = []
    for name, same in groupby(names):
        times = len(list(same))
        if times == 1:
            parts.append(name)
        elif times == 2:
            parts.append(f"{name}, twice")
        else:
            parts.append(f"{name}, {times} times")
    return ", then ".join(parts) or "No attacks"


def _run_search(
    search: RoundSearch[Any], matchup: Matchup, runners_up: int, progress: Progress
) -> bool:
    """Search until the time is up, and return whether the best plan is proven."""
    try:
        search.prepare()
    except OutOfTimeError:
        for plan in _list_likely_plans(matchup):
            progress(1)
            search.consider(_to_actions(matchup, plan))
        return False
    try:
        search.run(plans_wanted=1)
    except OutOfTimeError:
        return False
    if runners_up:
        with suppress(OutOfTimeError):
            search.run(plans_wanted=1 + runners_up, seconds=_RUNNERS_UP_SECONDS)
    return True


def _value_plan(matchup: Matchup, transitions: Transitions, aim: Aim, plan: Sequence[str]) -> float:
    """Return one plan's value, however likely it is to end prone."""
    objective = _objective_of(aim)
    search = RoundSearch(
        matchup, transitions, objective, most_prone=1, seconds=SECONDS, progress=ignore_progress
    )
    search.consider(_to_actions(matchup, plan))
    return search.ranked[0].value


def _objective_of(aim: Aim) -> Objective[Any]:
    if aim.kind == DAMAGE:
        return Expectation()
    if aim.hit_points is None:
        return Expectation(is_stopped)
    return EnoughDamage(aim.hit_points, or_stopped=aim.kind == STOP)


def _to_actions(matchup: Matchup, plan: Sequence[str]) -> Actions:
    return tuple(chain.from_iterable(lay_out(matchup, plan)))


def _to_plan(matchup: Matchup, actions: Actions) -> tuple[str, ...]:
    return as_plan(matchup.split_into_halves(actions))


def _fill_plan(matchup: Matchup, wishes: Mapping[PlanPlace, str]) -> tuple[str, ...]:
    return tuple(slot.action.id for slot in fill_slots(matchup, wishes))


def _list_likely_plans(matchup: Matchup) -> list[tuple[str, ...]]:
    """Return plans for a round too large to search: each action first, and each throughout."""
    places = list(wishes_for(matchup, ()))
    plans = []
    for action_id, action in matchup.actions.items():
        if action.is_ki:
            continue
        for chosen_places in (places[:1], places):
            plan = _fill_plan(matchup, dict.fromkeys(chosen_places, action_id))
            if plan not in plans:
                plans.append(plan)
    return plans
