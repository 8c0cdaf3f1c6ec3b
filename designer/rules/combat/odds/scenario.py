"""One round to be worked out: who attacks whom, under which rules, and with what plan."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.bout import Bout, Situation, fighter_bout
from designer.rules.combat.counts import ROUNDS, Count
from designer.rules.combat.fighter import Fighter, Profile
from designer.rules.combat.foe import Foe, Target, fighter_as_target, foe_as_target
from designer.rules.combat.multiverser import NO_ODDS, check_minute, minute_count
from designer.rules.combat.odds.exact import Odds, plan_odds
from designer.rules.combat.odds.plan import find_move, why_never
from designer.rules.combat.rule_sets import BOOK, MULTIVERSER, RULE_SETS
from designer.rules.errors import InputError, RuleError, require_within
from designer.rules.progress import Progress, ignore_progress
from designer.rules.words import listed

MOST_HASTE = 20


@dataclass(frozen=True)
class Scenario:
    attacker: Fighter
    target: Foe | Fighter = field(default_factory=Foe)
    plan: tuple[str, ...] = ()
    rules: str = BOOK
    round: int = 1
    speed: bool = False
    situation: Situation = field(default_factory=Situation)
    # How many minutes Multiverser's Haste puts in one, while `speed` is on.
    haste: Fraction = Fraction(2)

    def __post_init__(self) -> None:
        require_within("The round", self.round, ROUNDS)
        if self.rules not in RULE_SETS:
            raise InputError(
                f'The rules must be {listed(RULE_SETS, "or")}, not "{self.rules[:40]}".'
            )
        if not 1 <= self.haste <= MOST_HASTE:
            raise InputError(f"The haste ratio must be from 1 to {MOST_HASTE}, not {self.haste}.")

    @property
    def minutes(self) -> Fraction:
        return self.haste if self.speed else Fraction(1)


def target_of(book: Rulebook, target: Foe | Fighter) -> Target:
    if isinstance(target, Foe):
        return foe_as_target(book, target)
    return fighter_as_target(Profile(book, target))


def bout_of(book: Rulebook, scenario: Scenario) -> Bout:
    profile, target = Profile(book, scenario.attacker), target_of(book, scenario.target)
    if profile.style and not (profile.numbers.attacks and profile.numbers.damage):
        raise InputError(f"{profile.style.title} has no numbers: its form or method is unknown.")
    return fighter_bout(
        profile, target, scenario.situation, scenario.rules, scenario.round, scenario.speed
    )


def round_attacks(book: Rulebook, scenario: Scenario) -> Count:
    """The totals, with Speed if it is running. Multiverser's depend on the plan."""
    if scenario.rules != MULTIVERSER or scenario.situation.bound:
        return bout_of(book, scenario).whole_count
    used = [action.partition(":")[0] for action in scenario.plan]
    return minute_count(Profile(book, scenario.attacker), used, scenario.minutes)


def every_count(book: Rulebook, scenario: Scenario) -> dict[str, Count]:
    return {rules: round_attacks(book, replace(scenario, rules=rules)) for rules in RULE_SETS}


def check_multiverser_plan(book: Rulebook, scenario: Scenario) -> None:
    """Raises `RuleError`, naming the action and the reason."""
    bout, actions = bout_of(book, scenario), []
    for number, action in enumerate(scenario.plan, 1):
        try:
            move = find_move(bout, action)
            if reason := why_never(bout, move):
                raise RuleError(reason)
            if move.takes_the_round and len(scenario.plan) > scenario.minutes:
                raise RuleError("It takes a whole minute.")
        except RuleError as error:
            raise RuleError(f"Action {number}, {book.maneuver_name(action)}: {error}") from error
        actions.append(move.id)
    check_minute(Profile(book, scenario.attacker), actions, scenario.minutes)


def round_odds(book: Rulebook, scenario: Scenario, progress: Progress = ignore_progress) -> Odds:
    """Raises `RuleError` for a plan that the rules forbid, and for Multiverser, which has none."""
    if scenario.rules == MULTIVERSER:
        raise RuleError(NO_ODDS)
    return plan_odds(bout_of(book, scenario), scenario.plan, progress)
