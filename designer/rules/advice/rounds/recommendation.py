"""The one round to recommend, of all that the attacker's styles and weapons allow."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from designer.rules.advice.duels.duel import Duel, Duelist, start_battle
from designer.rules.advice.duels.odds import STEADY_SEED
from designer.rules.advice.duels.telling import tell_arms, whole_percent
from designer.rules.advice.rounds.best_round import (
    DAMAGE,
    DROP,
    STOP,
    Advice,
    Aim,
    advise,
    best_round,
    plan_name,
)
from designer.rules.advice.rounds.plan_search import TIE
from designer.rules.advice.sampler.bouts import Bouts, Sampler
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.to_hit import FACE_TO_FACE
from designer.rules.errors import InputError, RuleError
from designer.rules.fighters.arming import list_arms, with_arms
from designer.rules.fighters.fighter import Fighter, Profile, made_weapons
from designer.rules.fighters.sheet import fighter_of
from designer.rules.fights.policy import Tactics
from designer.rules.frozen import frozen
from designer.rules.odds.endings import RISKS
from designer.rules.odds.exact import Odds
from designer.rules.odds.outcomes import OutcomeTable
from designer.rules.odds.scenario import AnyScenario, Scenario, matchup_of, round_odds
from designer.rules.progress import Progress, ignore_progress
from designer.rules.words import join_words, write_percent

_SECONDS_FOR_EACH = 0.5
_RUNS = 10_000
_MOST_OTHER_ARMS = 3
# In the share of fights won. The foe is often a guess, so a small lead must not overrule the aim.
_CLEAR_LEAD = 0.1
_RESULTS = {
    DAMAGE: "It does {value:.1f} damage on average.",
    DROP: "It brings the foe to 0 hp in {chance} of rounds.",
    STOP: "It leaves the foe down, stunned or held in {chance} of rounds.",
}
# Ending prone is left out, since it comes of a fall.
_MISHAPS = {
    "attacker_falls": "fall",
    "attacker_loses_attack": "lose your next attack",
    "attacker_loses_initiative": "lose initiative",
    "attacker_exposed": "are open to attack",
    "attacker_disarmed": "are disarmed",
    "attacker_hurt": "are hurt",
    "attacker_stopped": "are stunned, held or put out",
}


class RoundQuestion(NamedTuple):
    scenario: AnyScenario
    target_hit_points: int
    # The attacker, if it is a character, which has other styles and weapons of its own.
    character: Character | None = None


@frozen
class RoundChoice:
    """A plan, with the style and the weapon that it is for."""

    # The question's own, with the attacker so armed.
    scenario: AnyScenario
    words: str
    value: float
    odds: Odds

    @property
    def risk(self) -> float:
        return float(self.odds.chance(*RISKS))


@frozen
class Recommendation:
    choice: RoundChoice
    runners_up: tuple[RoundChoice, ...]
    is_proven: bool
    # Why the first runner-up is passed over, where it does more in one round.
    why_not_more: str = ""

    def tell(self, aim: Aim) -> str:
        """Return sentences on what the choice does, and what it risks."""
        value = self.choice.value
        sentences = [_RESULTS[aim.kind].format(value=value, chance=aim.written(value))]
        sentences.append(_tell_risk(self.choice.odds))
        if aim.most_prone < 1:
            limit = whole_percent(aim.most_prone)
            sentences.append(f"It keeps within your limit of {limit} on ending prone.")
        if self.why_not_more:
            sentences.append(self.why_not_more)
        if not self.is_proven:
            sentences.append("It is the best found, as there are too many plans to try them all.")
        return " ".join(sentences)


def recommend(
    book: Rulebook, question: RoundQuestion, aim: Aim, progress: Progress = ignore_progress
) -> Recommendation:
    """Return the round that best serves the aim. In a tie, the attacker stays as it is armed.

    Raises `RuleError` if no plan keeps the aim's limit.
    """
    leader, others = _rank_arms(book, question, aim, progress)
    advice = best_round(book, leader, aim, progress)
    plans = [(leader, ranked.plan) for ranked in (advice.best, *advice.runners_up)]
    plans += [(scenario, found.best.plan) for scenario, found in others[:_MOST_OTHER_ARMS]]
    plans.append((leader, ()))

    choices: dict[str, RoundChoice] = {}
    for scenario, plan in plans:
        choice = _make_choice(book, scenario, plan, aim, progress)
        if choice.odds.chance("attacker_prone") <= aim.most_prone + TIE:
            choices.setdefault(choice.words, choice)
    # The sort is stable, so of equal ones the search's own best stays first.
    first, *rest = sorted(choices.values(), key=lambda choice: -round(choice.value, 9))
    is_proven = advice.is_proven and all(found.is_proven for _, found in others)
    recommendation = Recommendation(first, tuple(rest), is_proven)
    if aim.kind == DAMAGE and _is_like_a_duel(question):
        return _weigh_risk(book, question, recommendation, progress)
    return recommendation


def _rank_arms(
    book: Rulebook, question: RoundQuestion, aim: Aim, progress: Progress
) -> tuple[AnyScenario, list[tuple[AnyScenario, Advice]]]:
    """Return the scenario with the best arms, and the others in order, by short searches."""
    rearmed = _list_rearmed(book, question)
    found: list[tuple[AnyScenario, Advice]] = []
    if rearmed:
        for scenario in (question.scenario, *rearmed):
            # One that can't keep to the aim's limit, or has no attack, is no choice.
            with suppress(RuleError, InputError):
                table = OutcomeTable(matchup_of(book, scenario))
                if table.matchup.count.total:
                    found.append(
                        (scenario, advise(table, aim, progress, seconds=_SECONDS_FOR_EACH))
                    )
    if not found:
        return question.scenario, []
    found.sort(key=lambda pair: -round(pair[1].best.value, 9))
    (leader, _), *others = found
    return leader, others


def _list_rearmed(book: Rulebook, question: RoundQuestion) -> Sequence[Scenario]:
    """Return the scenario with each other style and weapon that the attacker could take up.

    Ruling: one who shoots or throws is too far off for any, and in mid-fight the arms are named.
    """
    scenario = question.scenario
    if not isinstance(scenario, Scenario) or Profile(book, scenario.attacker).has_missile:
        return []
    # A weapon that no style teaches is the same under each of them, and is tried once.
    tried = {tell_arms(book, scenario.attacker)}
    rearmed = []
    for fighter in _list_fighters(book, scenario.attacker, question.character):
        arms = tell_arms(book, fighter)
        profile = Profile(book, fighter)
        lacks_speed = scenario.speed and not profile.traits.speed
        if arms not in tried and not profile.has_missile and not lacks_speed:
            tried.add(arms)
            rearmed.append(replace(scenario, attacker=fighter))
    return rearmed


def _list_fighters(book: Rulebook, fighter: Fighter, character: Character | None) -> list[Fighter]:
    """A character has its own styles and weapons, and a student has those of its style."""
    if character:
        return [fighter_of(book, with_arms(character, arms)) for arms in list_arms(book, character)]
    taught = fighter.style.weapons if fighter.style else ()
    weapons = [weapon for weapon in taught if weapon in book.weapons]
    return [fighter.holding(each) for each in ("", *weapons, *made_weapons(book, fighter.known))]


def _make_choice(
    book: Rulebook, scenario: AnyScenario, plan: tuple[str, ...], aim: Aim, progress: Progress
) -> RoundChoice:
    odds = round_odds(book, replace(scenario, plan=plan), progress)
    words = plan_name(matchup_of(book, scenario), odds.plan)
    if isinstance(scenario, Scenario):
        words = f"{tell_arms(book, scenario.attacker)}: {words}"
    return RoundChoice(scenario, words, aim.value(odds), odds)


def _is_like_a_duel(question: RoundQuestion) -> bool:
    """A duel starts face to face with nothing running, so it says nothing of other rounds."""
    scenario = question.scenario
    if not isinstance(scenario, Scenario) or scenario.speed or scenario.ki:
        return False
    is_attacker_up = question.character is None or question.character.hit_points > 0
    return scenario.situation == FACE_TO_FACE and is_attacker_up and question.target_hit_points > 0


def _weigh_risk(
    book: Rulebook, question: RoundQuestion, found: Recommendation, progress: Progress
) -> Recommendation:
    """Put a safer runner-up first, if it would win clearly more whole fights."""
    boldest = found.choice
    safer = [choice for choice in found.runners_up if choice.risk < boldest.risk]
    if not safer:
        return found
    wins = {each.words: _count_wins(book, question, each, progress) for each in (boldest, *safer)}
    wisest = max(safer, key=lambda choice: wins[choice.words])
    if wins[wisest.words] - wins[boldest.words] < _CLEAR_LEAD:
        return found
    why = (
        f"A riskier plan does {boldest.value:.1f}, but tried in every round it wins only "
        f"{whole_percent(wins[boldest.words])} of fights with this foe, where this one wins "
        f"{whole_percent(wins[wisest.words])}."
    )
    rest = [choice for choice in found.runners_up if choice is not wisest]
    return Recommendation(wisest, (boldest, *rest), found.is_proven, why)


def _count_wins(
    book: Rulebook, question: RoundQuestion, choice: RoundChoice, progress: Progress
) -> float:
    """Return the share of whole fights that are won by that plan in every round."""
    scenario = choice.scenario
    hit_points = question.character.hit_points if question.character else None
    attacker = Duelist(scenario.attacker, hit_points, tactics=())
    target = Duelist(scenario.target, question.target_hit_points, tactics=())
    sampler = Sampler(start_battle(book, Duel(((attacker,), (target,)), scenario.rules)))
    attackers_id, targets_id = sampler.battle.sides
    tactics = {attackers_id: Tactics(choice.odds.plan, is_plan=True), targets_id: Tactics()}
    wins, _ = Bouts(sampler, tactics).find_wins(_RUNS, Random(STEADY_SEED), progress)
    return wins


def _tell_risk(odds: Odds) -> str:
    mishaps = []
    for event, words in _MISHAPS.items():
        if chance := odds.chance(event):
            mishaps.append(f"{words} in {write_percent(chance)}")
    if mishaps:
        mishaps[0] += " of rounds"
        return f"The risk is that you {join_words(mishaps)}."
    if chance := odds.chance("attacker_prone"):
        return f"You are still prone after {write_percent(chance)} of rounds."
    return "It carries no risk."
