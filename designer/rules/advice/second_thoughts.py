"""What the best round leaves out: other styles and weapons, and the rest of the fight."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from designer.rules.advice.best_round import Advice, Aim, advise, plan_name
from designer.rules.advice.duels.battles import start_battle
from designer.rules.advice.duels.duel import Duel, Duelist
from designer.rules.advice.duels.odds import STEADY_SEED
from designer.rules.advice.duels.telling import NOTICEABLE_POINTS, tell_arms, whole_percent
from designer.rules.advice.sampler.bouts import Bouts, Sampler
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK
from designer.rules.errors import InputError, RuleError
from designer.rules.fighters.fighter import Fighter
from designer.rules.fights.policy import Tactics
from designer.rules.odds.endings import RISKS
from designer.rules.odds.outcomes import OutcomeTable
from designer.rules.odds.scenario import Scenario, matchup_of, round_odds
from designer.rules.progress import Progress, ignore_progress

_SECONDS_FOR_EACH = 0.5
_RUNS = 10_000
_PLAIN_ATTACKS = {BASIC_ATTACK, WEAPON_ATTACK}


class Rearmed(NamedTuple):
    """The best round with another style or weapon."""

    fighter: Fighter
    plan: str
    value: float


class HitPoints(NamedTuple):
    # None is the average for the class and level.
    attacker: int | None
    target: int

    @property
    def is_anyone_down(self) -> bool:
        return any(each is not None and each < 1 for each in self)


@dataclass(frozen=True)
class RiskWarning:
    chance: float
    safer_plan: str
    safer_chance: float

    def __str__(self) -> str:
        return (
            "The best round's risk makes it worse over a whole fight. Tried in every round, it "
            f"wins {whole_percent(self.chance)} of fights, against "
            f"{whole_percent(self.safer_chance)} for {self.safer_plan}."
        )


def try_other_arms(
    book: Rulebook,
    scenario: Scenario,
    fighters: Sequence[Fighter],
    aim: Aim,
    progress: Progress = ignore_progress,
) -> list[Rearmed]:
    """Return the best round of each fighter, the best first."""
    found = []
    # A weapon that no style teaches is the same under each of them, and is tried once.
    tried = {tell_arms(book, scenario.attacker)}
    for fighter in fighters:
        arms = tell_arms(book, fighter)
        if arms in tried:
            continue
        tried.add(arms)
        # One that can't keep to the aim's limit, or has no numbers, is no choice.
        with suppress(RuleError, InputError):
            matchup = matchup_of(book, replace(scenario, attacker=fighter))
            best = advise(OutcomeTable(matchup), aim, progress, seconds=_SECONDS_FOR_EACH).best
            found.append(Rearmed(fighter, plan_name(matchup, best.plan), best.value))
    return sorted(found, key=lambda each: -each.value)


def check_over_a_fight(
    book: Rulebook,
    scenario: Scenario,
    advice: Advice,
    hit_points: HitPoints,
    progress: Progress = ignore_progress,
) -> RiskWarning | None:
    """Return a warning if plain attacks, or a runner-up with less risk, would win more fights."""

    def risk_of(plan: tuple[str, ...]) -> float:
        return float(round_odds(book, replace(scenario, plan=plan), progress).chance(*RISKS))

    risk = risk_of(advice.best.plan)
    others: list[tuple[str, ...]] = [()]
    others += [each.plan for each in advice.runners_up if not set(each.plan) <= _PLAIN_ATTACKS]
    safer = [plan for plan in others if risk_of(plan) < risk]
    if not safer or hit_points.is_anyone_down:
        return None
    attacker = Duelist(scenario.attacker, hit_points.attacker, tactics=())
    target = Duelist(scenario.target, hit_points.target, tactics=())
    duel = Duel(((attacker,), (target,)), scenario.rules)
    sampler = Sampler(start_battle(book, duel))
    attackers_id, targets_id = sampler.battle.sides

    def chance_with(plan: tuple[str, ...]) -> float:
        tactics = {attackers_id: Tactics(plan, is_plan=True), targets_id: Tactics()}
        wins, _ = Bouts(sampler, tactics).find_wins(_RUNS, Random(STEADY_SEED), progress)
        return wins

    chance = chance_with(advice.best.plan)
    chances = {plan: chance_with(plan) for plan in safer}
    best = max(safer, key=lambda plan: chances[plan])
    if 100 * (chances[best] - chance) < NOTICEABLE_POINTS:
        return None
    name = plan_name(matchup_of(book, scenario), best) if best else "plain attacks"
    return RiskWarning(chance, name, chances[best])
