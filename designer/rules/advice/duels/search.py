"""Finding good tactics, with a style and a weapon, by racing many lists against each other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import ceil, log2
from random import Random
from typing import NamedTuple

from designer.rules.advice.duels.bouts import Bouts
from designer.rules.advice.duels.duel import Duel, Duelist, Place, ways_to_arm
from designer.rules.advice.duels.lineup import Recruiter, tactics_to_try
from designer.rules.advice.duels.steps import Steps
from designer.rules.advice.duels.tally import Tally
from designer.rules.characters.character import Character
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK
from designer.rules.fighters.fighter import Fighter
from designer.rules.fighters.foe import Foe
from designer.rules.progress import Progress, ignore_progress

# About how many one-on-one bouts the search for one list plays.
THOROUGH = 30_000
QUICK = 1_200
ROUGH = 300
# The same question always gets the same answer.
_SEED = 1985
_FEWEST_RUNS = 8
_ARMINGS_KEPT = 2
_LONGEST_LIST = 4
_USUAL_ROUNDS = 4
_LEAST_SHARE_OF_RUNS = 0.4
# The tenths of a search's bouts that go to each of its stages.
_TENTHS_FOR_SINGLES = 1
_TENTHS_FOR_PAIRS = 6
_TENTHS_FOR_EACH_LONGER = 2
# Where a win is all but sure or hopeless, hit points tell the better list from the worse.
_WORTH_OF_HIT_POINTS = 0.1
# A longer list must be this much better than a shorter one, or it is only more to remember.
_COST_OF_AN_ACTION = 0.004
# Other foes are waiting, so of two sure ways to win the quicker is better.
_COST_OF_A_ROUND_IN_A_FIGHT = 0.02


class Candidate:
    """One way to fight, and how it has done so far."""

    def __init__(
        self, duelist: Duelist, bouts: Bouts, place: Place, cost_of_a_round: float
    ) -> None:
        self._cost_of_a_round = cost_of_a_round
        self.duelist = duelist
        self.actions = duelist.tactics or ()
        self.bouts = bouts
        self._players = [each for each in bouts.players.values() if each.entrant.place == place]
        self._combatant = self._players[0].entrant.combatant

    @property
    def score(self) -> float:
        tally = self.bouts.tally
        left = [0, 0]
        full = [0, 0]
        for who, player in self.bouts.players.items():
            left[player.side] += tally.hit_points[who]
            full[player.side] += player.entrant.hit_points
        lead = left[0] / full[0] - left[1] / full[1]
        worth = (tally.wins[0] + _WORTH_OF_HIT_POINTS * lead) / tally.runs
        worth -= self._cost_of_a_round * tally.rounds / tally.runs
        return worth - _COST_OF_AN_ACTION * len(self.actions)

    @property
    def used_actions(self) -> tuple[str, ...]:
        """Its list, without the actions whose moment never came. Speed takes no attack."""
        chosen = self._chosen
        attacks = self._combatant.actions
        return tuple(each for each in self.actions if each in chosen or each not in attacks)

    @property
    def has_room(self) -> bool:
        """Whether it uses its whole list, and still makes plain attacks that could be bettered."""
        unlisted_plain = {BASIC_ATTACK, WEAPON_ATTACK} - set(self.actions)
        plain = self._chosen & unlisted_plain
        return bool(plain) and self.used_actions == self.actions

    @property
    def unlisted_actions(self) -> list[str]:
        return [each for each in tactics_to_try(self._combatant) if each not in self.actions]

    @property
    def _chosen(self) -> set[str]:
        chosen: set[str] = set()
        for player in self._players:
            chosen |= player.chosen
        return chosen


class TacticsQuestion(NamedTuple):
    """Whose tactics are sought, in a duel where all others have theirs."""

    duel: Duel
    place: Place
    # How much of its chance to win it would give to be done a round sooner.
    cost_of_a_round: float = 0


class TacticsSearch:
    def __init__(
        self,
        recruiter: Recruiter,
        steps: Steps,
        effort: int = THOROUGH,
        progress: Progress = ignore_progress,
    ) -> None:
        self._recruiter = recruiter
        self._steps = steps
        self._effort = effort
        self._progress = progress
        self._share_done = 0.0
        self._rng = Random(_SEED)

    def settle(self, duel: Duel) -> Duel:
        """Return the duel with tactics, a style and a weapon for each who had no list."""
        seeking = [place for place in duel.places() if self._has_a_choice(duel, place)]
        by_side: list[list[Place]] = [[], []]
        for side, index in seeking:
            by_side[side].append((side, index))
        # Where both sides seek, each answers plain attacks, and then the list so found.
        passes = 2 if all(by_side) else 1
        armings = {
            place: ways_to_arm(self._recruiter.book, duel.at(place).who) for place in seeking
        }
        for place in duel.places():
            if duel.at(place).tactics is None:
                duel = duel.with_duelist(place, replace(duel.at(place), tactics=()))
        # What each side's last answer was an answer to.
        answered: list[tuple[Duelist, ...]] = [(), ()]
        for _ in range(passes):
            sides = list(duel.sides)
            for side, places in enumerate(by_side):
                if duel.sides[1 - side] != answered[side]:
                    answered[side] = duel.sides[1 - side]
                    own_armings = {place: armings[place] for place in places}
                    sides[side] = self._answer(duel, own_armings).sides[side]
                self._share_done += len(places) / (passes * max(1, len(seeking)))
            duel = replace(duel, sides=tuple(sides))
        return duel

    def find_list(self, duel: Duel, place: Place) -> tuple[str, ...]:
        """Return the best tactics for one entry as it is armed, for use in a larger fight."""
        question = TacticsQuestion(duel, place, _COST_OF_A_ROUND_IN_A_FIGHT)
        best = self._find_best(question, [duel.at(place)], self._effort)
        return best.tactics or ()

    def _answer(self, duel: Duel, armings: Mapping[Place, list[Fighter | Foe | Character]]) -> Duel:
        """Return the duel with the best tactics for those allies, found for one after another."""
        for place, ways in armings.items():
            plain = [replace(duel.at(place), who=who, tactics=()) for who in ways]
            runs = self._effort * 2 // duel.size // len(armings)
            best = self._find_best(TacticsQuestion(duel, place), plain, runs)
            duel = duel.with_duelist(place, best)
        return duel

    def _has_a_choice(self, duel: Duel, place: Place) -> bool:
        duelist = duel.at(place)
        if duelist.tactics is not None:
            return False
        if len(ways_to_arm(self._recruiter.book, duelist.who)) > 1:
            return True
        return bool(tactics_to_try(self._recruiter.enlist(duelist, "", duel.rules)))

    def _find_best(
        self, question: TacticsQuestion, armings: Sequence[Duelist], runs: int
    ) -> Duelist:
        """Try each action alone, then the pairs that can matter, then one more at a time."""
        self._rng = Random(_SEED)
        groups = [self._enter_singles(question, duelist) for duelist in armings]
        everyone = list(chain.from_iterable(groups))
        self._play(everyone, runs * _TENTHS_FOR_SINGLES // 10)
        runs = _reduce_if_long(runs, [candidate.bouts.tally for candidate in everyone])

        groups.sort(key=_best_score, reverse=True)
        field = [each for each in chain.from_iterable(groups) if each.used_actions == each.actions]
        for _plain, *singles in groups[:_ARMINGS_KEPT]:
            field += self._enter_pairs(question, singles)
        best = self._race(field, runs * _TENTHS_FOR_PAIRS // 10)

        while 0 < len(best.actions) < _LONGEST_LIST:
            field = self._lengthen(question, best)
            rival = self._race(field, runs * _TENTHS_FOR_EACH_LONGER // 10)
            if rival is best:
                break
            best = rival
        return replace(best.duelist, tactics=best.used_actions)

    def _enter_singles(self, question: TacticsQuestion, duelist: Duelist) -> list[Candidate]:
        """Return a candidate of plain attacks, and then one for each action alone."""
        plain = self._enter(question, duelist, ())
        singles = [self._enter(question, duelist, (action,)) for action in plain.unlisted_actions]
        return [plain, *singles]

    def _enter_pairs(self, question: TacticsQuestion, singles: list[Candidate]) -> list[Candidate]:
        """Return a candidate for each second action, after each first that leaves room for one."""
        pairs = []
        for single in singles:
            if single.has_room:
                for second in single.unlisted_actions:
                    pairs.append(self._enter(question, single.duelist, (*single.actions, second)))
        return pairs

    def _lengthen(self, question: TacticsQuestion, best: Candidate) -> list[Candidate]:
        """Return the candidate, and its list with one more action at each point that can matter."""
        actions = best.actions
        points = range(len(actions) + 1 if best.has_room else len(actions))
        field = [best]
        for action in best.unlisted_actions:
            for point in points:
                longer = (*actions[:point], action, *actions[point:])
                field.append(self._enter(question, best.duelist, longer))
        return field

    def _race(self, field: list[Candidate], runs: int) -> Candidate:
        """Drop the worse half after each heat, so that the close rivals get most of the bouts."""
        heats = max(1, ceil(log2(len(field))))
        while len(field) > 1:
            self._play(field, runs // heats)
            # Lists that differ only in actions that are never used are one list.
            distinct: dict[object, Candidate] = {}
            for candidate in sorted(field, key=lambda each: len(each.actions)):
                distinct.setdefault((id(candidate.duelist.who), candidate.used_actions), candidate)
            ranked = sorted(distinct.values(), key=lambda each: -each.score)
            field = ranked[: ceil(len(field) / 2)]
        return field[0]

    def _play(self, field: Sequence[Candidate], runs: int) -> None:
        """Share out so many bouts among the candidates."""
        for candidate in field:
            self._progress(self._share_done)
            candidate.bouts.play(max(_FEWEST_RUNS, runs // len(field)))

    def _enter(
        self, question: TacticsQuestion, duelist: Duelist, actions: tuple[str, ...]
    ) -> Candidate:
        duel, place, cost_of_a_round = question
        duelist = replace(duelist, tactics=actions)
        lineup = self._recruiter.line_up(duel.with_duelist(place, duelist))
        # Its own side goes first, so that two who are alike find the same list.
        side, _ = place
        bouts = Bouts(self._steps, lineup, self._rng, first_side=side)
        return Candidate(duelist, bouts, place, cost_of_a_round)


def _best_score(candidates: Sequence[Candidate]) -> float:
    return max(candidate.score for candidate in candidates)


def _reduce_if_long(runs: int, tallies: Sequence[Tally]) -> int:
    """A long bout takes more time, and leaves less to luck."""
    bouts = sum(tally.runs for tally in tallies)
    rounds = sum(tally.rounds for tally in tallies)
    share = min(1, _USUAL_ROUNDS * bouts / rounds)
    return int(runs * max(share, _LEAST_SHARE_OF_RUNS))
