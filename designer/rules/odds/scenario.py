"""One round to be worked out: who attacks whom, under which rules, and with what plan."""

from dataclasses import field, replace
from fractions import Fraction

from designer.rules.book.rulebook import BOOK, MULTIVERSER, RULE_SETS, Rulebook, require_rule_set
from designer.rules.combat.action import without_choice
from designer.rules.combat.combatant import Count
from designer.rules.combat.ki import with_ki_running
from designer.rules.combat.state import ROUNDS
from designer.rules.combat.to_hit import Situation
from designer.rules.errors import InputError, RuleError, quote_input, require_within
from designer.rules.fighters.enlisting import enlist, enlist_profile
from designer.rules.fighters.fighter import Fighter, Profile
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.input_checks import require_known, require_numbers
from designer.rules.fighters.multiverser import NO_ODDS, check_minute, minute_count
from designer.rules.frozen import frozen
from designer.rules.odds.exact import Odds, plan_odds
from designer.rules.odds.matchup import ATTACKER, TARGET, Matchup, Position
from designer.rules.odds.outcomes import OutcomeTable
from designer.rules.odds.plan import find_action
from designer.rules.progress import Progress, ignore_progress

MOST_HASTE = 20


@frozen
class FightScenario:
    attacker: Fighter | Foe
    target: Fighter | Foe
    # Its states know the two as `ATTACKER` and `TARGET`.
    standing: Position
    # The damage that would bring the target to 0.
    hit_points: int
    rules: str
    round: int
    situation: Situation
    # 2 while the second half of a round with Speed is still to come.
    halves: int = 1
    plan: tuple[str, ...] = ()

    def make_matchup(self, book: Rulebook) -> Matchup:
        return Matchup(
            attacker=enlist(book, self.attacker, ATTACKER, self.rules),
            target=enlist(book, self.target, TARGET, self.rules),
            situation=self.situation,
            round_number=self.round,
            halves=self.halves,
            standing=self.standing,
        )


@frozen
class Scenario:
    attacker: Fighter
    target: Foe | Fighter = field(default_factory=Foe)
    plan: tuple[str, ...] = ()
    rules: str = BOOK
    round: int = 1
    speed: bool = False
    situation: Situation = field(default_factory=Situation)
    # How many minutes Multiverser's Haste puts in one. With None, Speed alone puts in two.
    haste: Fraction | None = None
    # The ids of the attacker's ki powers that are running.
    ki: tuple[str, ...] = ()
    # The ids of the reactions that the target makes at each chance. With None, it makes any.
    reactions: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        require_within("The round", self.round, ROUNDS)
        require_rule_set(self.rules)
        if self.haste is not None and not 1 <= self.haste <= MOST_HASTE:
            raise InputError(f"The haste ratio must be from 1 to {MOST_HASTE}, not {self.haste}.")

    @property
    def minutes(self) -> Fraction:
        return self.haste or Fraction(2 if self.speed else 1)


AnyScenario = Scenario | FightScenario


def matchup_of(book: Rulebook, scenario: AnyScenario) -> Matchup:
    """Raises `InputError` for a word that the rules don't know."""
    if isinstance(scenario, FightScenario):
        return scenario.make_matchup(book)
    require_known(book, scenario.attacker)
    require_known(book, scenario.target)
    profile = Profile(book, scenario.attacker)
    require_numbers(profile)
    target = enlist(book, scenario.target, TARGET)
    for reaction in scenario.reactions or ():
        if reaction not in target.reactions:
            raise InputError(f"The target has no reaction called {quote_input(reaction)}.")
    return Matchup(
        attacker=with_ki_running(enlist_profile(profile, ATTACKER, scenario.rules), scenario.ki),
        target=target,
        reactions=scenario.reactions,
        situation=scenario.situation,
        round_number=scenario.round,
        halves=2 if scenario.speed and not profile.has_missile else 1,
    )


def round_attacks(book: Rulebook, scenario: Scenario) -> Count:
    """Return the totals, with Speed if it is running. Multiverser's depend on the plan."""
    if scenario.rules != MULTIVERSER or scenario.situation.bound:
        return matchup_of(book, scenario).whole_count
    require_known(book, scenario.attacker)
    used = [without_choice(action_id) for action_id in scenario.plan]
    return minute_count(Profile(book, scenario.attacker), used, scenario.minutes)


def count_by_rule_set(book: Rulebook, scenario: Scenario) -> dict[str, Count]:
    return {rules: round_attacks(book, replace(scenario, rules=rules)) for rules in RULE_SETS}


def check_multiverser_plan(book: Rulebook, scenario: Scenario) -> None:
    """Raise `RuleError` for a plan that the rules forbid, naming the action and the reason."""
    matchup = matchup_of(book, scenario)
    action_ids = []
    for number, action_id in enumerate(scenario.plan, 1):
        try:
            action = find_action(matchup, action_id)
            if reason := matchup.ruled_out[action]:
                raise RuleError(reason)
            if action.takes_the_round and len(scenario.plan) > scenario.minutes:
                raise RuleError("It takes a whole minute.")
        except RuleError as error:
            name = book.maneuver_name(without_choice(action_id))
            raise RuleError(f"Action {number}, {name}: {error}") from error
        action_ids.append(action.id)
    check_minute(Profile(book, scenario.attacker), action_ids, scenario.minutes)


def require_odds(scenario: AnyScenario) -> None:
    """Raise `RuleError` for Multiverser. A fight under it has odds, by the Book's numbers."""
    if isinstance(scenario, Scenario) and scenario.rules == MULTIVERSER:
        raise RuleError(NO_ODDS)


def round_odds(book: Rulebook, scenario: AnyScenario, progress: Progress = ignore_progress) -> Odds:
    """Return the exact odds of the scenario's plan.

    Raises `RuleError` for a plan that the rules forbid, and for Multiverser, which has no odds.
    """
    require_odds(scenario)
    return plan_odds(OutcomeTable(matchup_of(book, scenario)), scenario.plan, progress)
