"""How a fight looks from here: the best action, and each side's chance to win."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from designer.rules.advice.duels.bouts import Bouts
from designer.rules.advice.duels.lineup import Entrant, Lineup, Resumption
from designer.rules.advice.duels.odds import STEADY_SEED
from designer.rules.advice.duels.steps import Steps
from designer.rules.advice.duels.tactics import ESCAPE, Choices, Tactics
from designer.rules.advice.fights.fight_tactics import find_tactics_against, tactics_of
from designer.rules.book.rule_sets import rules_for_odds
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.conditions import EXTRA_HIT_POINTS
from designer.rules.fights.battle import SIDES
from designer.rules.fights.live import LiveFight
from designer.rules.fights.options import Option
from designer.rules.fights.record import Fight
from designer.rules.progress import Progress, ignore_progress

# Runs times combatants, for the first figure and for the last.
_WORK = (1_500, 24_000)
_FEWEST_RUNS = 100
_RUNS_BETWEEN_REPORTS = 25


@dataclass(frozen=True)
class Outlook:
    # Those of the one whose turn it is, against the target.
    tactics: Tactics | None = None
    # A chance for each side.
    wins: tuple[float, ...] | None = None
    # The list that each was played by, which need not be sought again. By id.
    lists: Mapping[str, Tactics] = field(default_factory=dict)


@dataclass(frozen=True)
class OutlookQuestion:
    rules: str
    fight: Fight
    # With none, no tactics are sought.
    target: str = ""
    wants_wins: bool = True


def look_ahead_in_fight(
    book: Rulebook, question: OutlookQuestion, progress: Progress = ignore_progress
) -> Iterator[Outlook]:
    """Yield the tactics, and then better and better chances with them."""
    live = LiveFight(book, question.rules, question.fight)
    tactics = None
    if question.target:
        tactics = find_tactics_against(live, live.fight.actor.id, question.target, progress)
    yield Outlook(tactics)
    if question.wants_wins:
        for wins in forecast_fight(live, progress):
            lists = {
                key: tactics_of(live, key) for key, who in live.participants.items() if who.is_in
            }
            yield Outlook(tactics, wins, lists)


def find_best_option(
    live: LiveFight, target: str, tactics: Tactics, options: Sequence[Option]
) -> Option | None:
    """Return the option that the tactics would take now. Where there is no choice, none is best."""
    allowed = [option for option in options if not option.why_not]
    if len(allowed) < 2:
        return None
    battle = live.battle
    choice = Choices(battle.actor, battle.view.contenders[target], battle.round).choose(tactics)
    for option in allowed:
        is_chosen_escape = choice == ESCAPE and option.is_escape
        if is_chosen_escape or (option.action and option.action.id == choice):
            return option
    return None


def forecast_fight(
    live: LiveFight, progress: Progress = ignore_progress
) -> Iterator[tuple[float, ...]]:
    """Yield each side's chance if all go on by their tactics, roughly and then closely."""
    lineup = _line_up(live, progress)
    sides_in = {entrant.side for entrant in lineup.entrants}
    if len(sides_in) < len(SIDES):
        yield tuple(float(side in sides_in) for side in range(len(SIDES)))
        return
    bouts = Bouts(Steps(), lineup, Random(STEADY_SEED))
    tally = bouts.tally
    for work in _WORK:
        runs = max(_FEWEST_RUNS, work // len(lineup.entrants))
        while tally.runs < runs:
            progress(tally.runs / runs)
            bouts.play(_RUNS_BETWEEN_REPORTS)
        yield tuple(won / tally.runs for won in tally.wins)


def _line_up(live: LiveFight, progress: Progress) -> Lineup:
    """Return those who are in, as they stand. A tie counts as what has been done in it so far."""
    battle = live.battle
    scene = battle.overview()
    still_in = {key for key, who in scene.contenders.items() if not who.state.is_out}
    entrants = []
    for index, (key, who) in enumerate(scene.contenders.items()):
        if key not in still_in:
            continue
        progress(0)
        holds = [each for each in who.state.holds if {each.holder, each.victim} <= still_in]
        hit_points = scene.hit_points[key]
        if extra := who.state.find(EXTRA_HIT_POINTS):
            hit_points += extra.amount
        entrant = Entrant(
            combatant=who.named,
            place=(battle.sides[key], index),
            hit_points=max(hit_points, battle.full_hit_points[key]),
            tactics=tactics_of(live, key),
            state=who.state.with_holds(holds),
            wounds=max(0, battle.full_hit_points[key] - hit_points),
        )
        entrants.append(entrant)
    foes = {}
    for key, target in battle.targets.items():
        if {key, target} <= still_in and battle.sides[key] != battle.sides[target]:
            foes[key] = target
    turns = None
    if battle.initiative:
        turns = tuple(turn for turn in battle.turns if turn.who in still_in)
    resumption = Resumption(battle.round, turns, foes)
    return Lineup(rules_for_odds(battle.rules), tuple(entrants), resumption)
