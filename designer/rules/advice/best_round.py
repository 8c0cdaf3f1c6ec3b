"""The best plan for a round, by the chosen aim."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from designer.rules.advice.plan_search import TIE, Moves, OutOfTimeError, PlanSearch
from designer.rules.advice.prospects import Expected, Objective, Reaching, Ways
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.bout import Bout
from designer.rules.combat.multiverser import NO_ODDS
from designer.rules.combat.odds.exact import Odds, plan_odds, require_modest
from designer.rules.combat.odds.outcomes import OutcomeTable
from designer.rules.combat.odds.plan import as_plan, lay_out
from designer.rules.combat.odds.scenario import Scenario, bout_of
from designer.rules.combat.odds.slots import Place, filled, offers, place_for, wishes_for
from designer.rules.combat.rule_sets import MULTIVERSER
from designer.rules.errors import InputError, RuleError
from designer.rules.progress import Progress, ignore_progress
from designer.rules.terms import Term, Total
from designer.rules.words import percent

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
        return f"{value:.2f}" if self.kind == DAMAGE else percent(min(1, round(value, 12)))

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
    return advise(OutcomeTable(bout_of(book, scenario)), aim, progress, runners_up=_RUNNERS_UP)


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
    bout = table.bout
    require_modest(bout, lay_out(bout, ()))
    if not bout.count.total:
        value = aim.value(plan_odds(bout, ()))
        return Advice(Ranked((), value), (), value, True)
    if seconds is None:
        must_prove = aim.kind == DAMAGE and bout.whole_count.total <= _ALWAYS_PROVEN
        seconds = float("inf") if must_prove else SECONDS
    ways = Ways(table, for_stopping=aim.kind == STOP)
    search = PlanSearch(bout, ways, _objective(aim), aim.most_prone, seconds, progress)
    for plan in (*seeds, ()):
        search.consider(_moves(bout, plan))
    is_proven = is_prepared = False
    with suppress(OutOfTimeError):
        search.prepare()
        is_prepared = True
        search.run(1)
        is_proven = True
        if runners_up:
            search.run(1 + runners_up, _RUNNERS_UP_SECONDS)
    if not is_prepared:
        for plan in _likely_plans(bout):
            progress(1)
            search.consider(_moves(bout, plan))
    if not search.ranked:
        raise RuleError(
            f"No plan keeps the chance of ending prone within {percent(aim.most_prone)}."
        )
    best, *rest = (
        Ranked(_plan(bout, moves), value) for value, moves in search.ranked[: 1 + runners_up]
    )
    plain = PlanSearch(bout, ways, _objective(aim), 1, seconds, progress)
    plain.consider(_moves(bout, ()))
    return Advice(best, tuple(rest), plain.ranked[0][0], is_proven)


def at_armor_class(bout: Bout, armor_class: int) -> Bout:
    return replace(bout, target=replace(bout.target, armor_class=Total((Term(armor_class),))))


def turning_points(
    book: Rulebook, scenario: Scenario, aim: Aim, progress: Progress = ignore_progress
) -> dict[int, tuple[str, ...]]:
    """The nearest AC on each side, from 10 to -10, at which a plan beats the scenario's own."""
    bout, found = bout_of(book, scenario), {}
    here = bout.target.armor_class.value
    for way in (-1, 1):
        armor_class = here + way
        while armor_class in _ARMOR_CLASSES:
            table = OutcomeTable(at_armor_class(bout, armor_class))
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
    """For each move that the slot can take: what it would add to the aim's value."""
    bout = bout_of(book, scenario)
    ways, slots = Ways(OutcomeTable(bout), for_stopping=aim.kind == STOP), filled(bout, wishes)

    def value(tried: Mapping[Place, str]) -> float:
        progress(0)
        search = PlanSearch(bout, ways, _objective(aim), 1, SECONDS, progress)
        search.consider(_moves(bout, [slot.move.id for slot in filled(bout, tried)]))
        return search.ranked[0][0]

    now, open_to_it = value(wishes), (m for m, no in offers(bout, slots, place).items() if not no)
    return {m.id: value({**wishes, place_for(m, place): m.id}) - now for m in open_to_it}


def plan_name(bout: Bout, plan: Sequence[str]) -> str:
    """ "Feint, Circle Kick × 2"."""
    runs = ((bout.moves[action].name, len(list(same))) for action, same in groupby(plan))
    return ", ".join(name + f" × {count}" * (count > 1) for name, count in runs) or "No attacks"


def _objective(aim: Aim) -> Objective[Any]:
    if aim.kind == DAMAGE:
        return Expected()
    if aim.hit_points is None:
        return Expected(lambda stance: stance.is_stopped)
    return Reaching(aim.hit_points, or_stopped=aim.kind == STOP)


def _moves(bout: Bout, plan: Sequence[str]) -> Moves:
    return tuple(move for half in lay_out(bout, plan) for move in half)


def _plan(bout: Bout, moves: Moves) -> tuple[str, ...]:
    each = bout.count.total
    return as_plan([moves[start : start + each] for start in range(0, len(moves), each)])


def _likely_plans(bout: Bout) -> list[tuple[str, ...]]:
    """For a round too large to search: each move as the opener, and each as often as it can be."""
    places = list(wishes_for(bout, ()))
    wishes = [dict.fromkeys(some, action) for action in bout.moves for some in (places[:1], places)]
    return list(dict.fromkeys(tuple(slot.move.id for slot in filled(bout, w)) for w in wishes))
