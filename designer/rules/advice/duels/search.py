"""Finding good tactics, with a style and a weapon, by racing small changes to the best so far."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain
from math import sqrt
from operator import mul, sub
from random import Random
from typing import NamedTuple

from designer.rules.advice.sampler.arena import CLOCK
from designer.rules.advice.sampler.bouts import Bouts, Sampler
from designer.rules.combat.combatant import Arms, Combatant
from designer.rules.fights.battle import Battle
from designer.rules.fights.playing import MOST_ROUNDS
from designer.rules.fights.policy import Tactics, is_daily, is_spent_as_an_attack, list_tactics
from designer.rules.progress import Progress, ignore_progress

# The same question always gets the same answer.
_SEED = 1985
_TAPE_LENGTHS = (24, 24, 10)
_FIRST_HEAT = 16
# Where a win is all but sure or hopeless, hit points tell the better way from the worse.
_WORTH_OF_HIT_POINTS = 0.06
# Of two sure wins the quicker is better. A quick loss is no better than a slow one.
_COST_OF_A_ROUND = 0.001
# One is dropped when, even with this many standard errors of bad luck, it would gain too little.
_DOUBT = 1.5
_TOO_LITTLE = 0.008
_FEWEST_RUNS = 16
# How many of the best of a race have their changes tried in the next.
_PARENTS = 2
_MOST_ANSWERS = 8
# A duel that can stand in more ways than this is slow to play, and each side answers only once.
_MOST_POSITIONS = 15_000
# A longer list must be this much better than a shorter one, or it is only more to remember.
_COST_OF_AN_ENTRY = 0.003
# One who has answered already changes its mind for no less.
_COST_OF_A_CHANGE = 0.012


class Trial:
    """The bouts of one set of tactics. Its first has the same dice as any other trial's first."""

    def __init__(self, bouts: Bouts, battle: Battle) -> None:
        self.bouts = bouts
        # For each side, what each bout was worth to it.
        self.worths: tuple[list[float], list[float]] = ([], [])
        self._luck = iter(Random(_SEED).random, None)
        full = [0, 0]
        for who, side in battle.sides.items():
            full[side] += battle.full_hit_points[who]
        # By id: what each of its hit points is worth to the first side.
        self._rates = [
            (who, (1 - 2 * side) * _WORTH_OF_HIT_POINTS / max(1, full[side]))
            for who, side in battle.sides.items()
        ]

    def play_up_to(self, runs: int) -> None:
        first, second = self.worths
        rest = self._luck
        lucks = [
            (chain(one, rest), chain(other, rest), chain(initiative, rest), rest)
            for one, other, initiative in map(_make_tapes, range(len(first), runs))
        ]
        for arena, left in self.bouts.play(lucks):
            lead = 0.0
            for who, rate in self._rates:
                if not arena.stances[who].out_by:
                    lead += rate * left[who]
            win = 1 - _COST_OF_A_ROUND * (MOST_ROUNDS - left[CLOCK])
            first.append(lead + win if arena.winner == 0 else lead)
            second.append(win - lead if arena.winner == 1 else -lead)

    def weigh(self, side: int, runs: int) -> float:
        self.play_up_to(runs)
        return sum(self.worths[side][:runs]) / runs


def race(
    handicaps: dict[Trial, float], side: int, most_runs: int, progress: Progress
) -> list[Trial]:
    """Return the trials, the best for that side first. Close rivals get most of the bouts."""
    field = list(handicaps)
    dropped: list[Trial] = []
    runs = min(_FIRST_HEAT, most_runs)
    while len(field) > 1:
        scores = {}
        for trial in field:
            progress(0)
            scores[trial] = trial.weigh(side, runs) - handicaps[trial]
        field.sort(key=scores.__getitem__, reverse=True)
        if runs == most_runs:
            break
        leader, *rivals = field
        # A heat costs no more than a final of three.
        room = 3 * most_runs // (2 * runs)
        field = [leader]
        losers: list[Trial] = []
        for rival in rivals:
            doubt = _DOUBT * _find_error(rival.worths[side][:runs], leader.worths[side][:runs])
            may_gain = scores[rival] + doubt - scores[leader] > _TOO_LITTLE
            (field if may_gain and len(field) < max(room, 2) else losers).append(rival)
        dropped[:0] = losers
        runs = min(2 * runs, most_runs)
    return [*field, *dropped]


def _find_error(one: Sequence[float], other: Sequence[float]) -> float:
    """Return the standard error of their difference, allowing for one upset not yet seen."""
    gaps = list(map(sub, one, other))
    runs = len(gaps)
    squares: float = sum(map(mul, gaps, gaps)) - sum(gaps) ** 2 / runs
    return sqrt(squares + 1) / runs


@cache
def _make_tapes(number: int) -> list[list[float]]:
    """Return the first numbers of a bout: each side's, and those of the initiative."""
    draw = Random(_SEED + 1 + number).random
    return [[draw() for _ in range(length)] for length in _TAPE_LENGTHS]


class Effort(NamedTuple):
    # The bouts that the closest rivals get, one on one.
    most_runs: int
    # The most times that a list is changed.
    races: int


# Every figure that is shown comes of this. Less is only for screening.
STANDARD = Effort(most_runs=1_024, races=5)


class Approach(NamedTuple):
    """One way to fight."""

    arms: Arms
    # What it spends attacks on, the most wanted first.
    attacks: tuple[str, ...] = ()
    # Speed, ki and reactions, which are used at each chance.
    powers: tuple[str, ...] = ()

    @property
    def actions(self) -> tuple[str, ...]:
        return (*self.attacks, *self.powers)


class Seeker:
    """Combatants who are alike, and share the list that is sought."""

    def __init__(
        self, members: Sequence[Combatant], side: int, *, may_rearm: bool, saves_daily_powers: bool
    ) -> None:
        self.side = side
        self._members = members
        self._may_rearm = may_rearm
        self._saves_daily_powers = saves_daily_powers
        self._entries: dict[Arms, list[str]] = {}

    @cached_property
    def armed(self) -> dict[Arms, list[Combatant]]:
        """Its members with each style and weapon. Those that they have in use come first."""
        found: dict[Arms, list[Combatant]] = {}
        for member in self._members:
            for named in (member, *(member.list_other_arms() if self._may_rearm else ())):
                found.setdefault(named.arms, []).append(named)
        return found

    def list_entries(self, arms: Arms, *, are_attacks: bool) -> list[str]:
        named = self.armed[arms][0]
        if arms not in self._entries:
            is_allowed = (
                each
                for each in list_tactics(named)
                if not (self._saves_daily_powers and is_daily(named, each))
            )
            self._entries[arms] = list(is_allowed)
        entries = self._entries[arms]
        return [each for each in entries if is_spent_as_an_attack(named, each) == are_attacks]

    def list_openings(self) -> list[Approach]:
        """Return plain attacks with each of its arms, and with all that it can declare."""
        openings = []
        for arms, (named, *_) in self.armed.items():
            powers = self.list_entries(arms, are_attacks=False)
            declared = tuple(each for each in powers if each not in named.reactions)
            openings.append(Approach(arms, powers=declared))
        return openings


# An approach for each seeker.
Lineup = dict[Seeker, Approach]


class TacticsSearch:
    def __init__(
        self,
        sampler: Sampler,
        given: Mapping[str, Tactics],
        seekers: Sequence[Seeker],
        progress: Progress = ignore_progress,
        effort: Effort = STANDARD,
    ) -> None:
        """`given` has everyone's tactics, by id. Those of the seekers are not read."""
        self._sampler = sampler
        self._given = given
        self._seekers = seekers
        self._progress = progress
        self._races = effort.races
        self._trials: dict[tuple[Approach, ...], Trial] = {}
        # A large battle takes no longer, and what each of many does matters less.
        rivals = max(1, len(seekers) / 2)
        self._runs = max(_FEWEST_RUNS, int(effort.most_runs * 2 / len(given) / rivals))

    def settle(self) -> Lineup:
        """Have the sides answer each other in turn, until neither gains."""
        lineup = {seeker: seeker.list_openings()[0] for seeker in self._seekers}
        sides = sorted({seeker.side for seeker in self._seekers})
        if len(sides) < 2:
            return self._answer(lineup, sides[0]) if sides else lineup
        # A first idea will do for the side that is answered first.
        lineup = self._answer(lineup, 1, races=1)
        seen = [lineup]
        for number in range(_MOST_ANSWERS):
            answer = self._answer(lineup, number % 2, has_answered=number > 1)
            if number and answer == lineup:
                return lineup
            if number and answer in seen:
                return self._play_safe(seen[seen.index(answer) :])
            lineup = answer
            seen.append(lineup)
            if number and len(self._sampler.positions) > _MOST_POSITIONS:
                break
        return self._play_safe(seen[1:])

    def _play_safe(self, circle: Sequence[Lineup]) -> Lineup:
        """Give each side the tactics whose worst case, among those of the other, is best."""
        halves: list[list[Lineup]] = [[], []]
        for lineup in circle:
            for side, known in enumerate(halves):
                half = {seeker: lineup[seeker] for seeker in lineup if seeker.side == side}
                known += [] if half in known else [half]

        def find_worst_case(half: Lineup) -> float:
            side = next(iter(half)).side
            trials = [self._try(half | other) for other in halves[1 - side]]
            return min(trial.weigh(side, self._runs) for trial in trials)

        first, second = (max(known, key=find_worst_case) for known in halves)
        return first | second

    def _answer(
        self, lineup: Lineup, side: int, races: int = 0, *, has_answered: bool = False
    ) -> Lineup:
        """Return the lineup with the best approach for each of that side, one after another."""
        for seeker in self._seekers:
            if seeker.side == side:
                best = self._find_best(
                    lineup, seeker, races or self._races, has_answered=has_answered
                )
                lineup = lineup | {seeker: best}
        return lineup

    def _find_best(
        self, lineup: Lineup, seeker: Seeker, races: int, *, has_answered: bool
    ) -> Approach:
        old = best = lineup[seeker]
        parents = [old, *seeker.list_openings()]
        bred: set[Approach] = set()
        for number in range(races):
            field = {best: None}
            for parent in parents:
                if parent not in bred:
                    bred.add(parent)
                    field |= dict.fromkeys((parent, *self._list_changes(lineup, seeker, parent)))
            approaches = {self._try(lineup | {seeker: each}): each for each in field}
            handicaps = {}
            for trial, approach in approaches.items():
                handicaps[trial] = _COST_OF_AN_ENTRY * len(approach.actions)
                handicaps[trial] += _COST_OF_A_CHANGE * (has_answered and approach != old)
            ranking = race(handicaps, seeker.side, self._runs, self._progress)
            # An action that is weak alone may be strong after another, so more singles go on.
            kept = ranking[: _PARENTS + (not number)]
            parents = [self._prune(seeker, approaches[each], each) for each in kept]
            best = parents[0]
            if best in bred:
                break
        return best

    def _list_changes(self, lineup: Lineup, seeker: Seeker, parent: Approach) -> Iterator[Approach]:
        """Yield it with each entry taken out, and put in wherever that would change a choice."""
        attacks = parent.attacks
        for power in seeker.list_entries(parent.arms, are_attacks=False):
            others = tuple(each for each in parent.powers if each != power)
            yield parent._replace(powers=others if power in parent.powers else (*others, power))
        for entry in attacks:
            yield parent._replace(attacks=tuple(each for each in attacks if each != entry))

        trial = self._try(lineup | {seeker: parent})
        trial.play_up_to(_FEWEST_RUNS)
        made = [each for who in self._list_ids(seeker) for each in trial.bouts.choices[who].items()]
        effects: set[frozenset[object]] = {frozenset()}
        for entry in seeker.list_entries(parent.arms, are_attacks=True):
            changed = [
                (place, (choices, other))
                for choices, (place, move) in made
                if (other := choices.read(entry)) and other != move
            ]
            for at in reversed(range(len(attacks) + 1)):
                effect = frozenset(change for place, change in changed if place >= at)
                if effect not in effects:
                    effects.add(effect)
                    head = tuple(each for each in attacks[:at] if each != entry)
                    child = parent._replace(attacks=(*head, entry))
                    if not self._leaves_nothing(lineup, seeker, child):
                        tail = tuple(each for each in attacks[at:] if each != entry)
                        child = parent._replace(attacks=(*head, entry, *tail))
                    yield child

    def _leaves_nothing(self, lineup: Lineup, seeker: Seeker, approach: Approach) -> bool:
        """Return whether its list is known to take every attack, so that a longer is the same."""
        trial = self._trials.get(self._make_key(lineup | {seeker: approach}))
        if trial is None:
            return False
        return all(place < len(approach.attacks) for place in self._find_places(seeker, trial))

    def _prune(self, seeker: Seeker, approach: Approach, trial: Trial) -> Approach:
        """Return it without the attacks whose moment never came."""
        used = self._find_places(seeker, trial)
        attacks = tuple(each for place, each in enumerate(approach.attacks) if place in used)
        return approach._replace(attacks=attacks)

    def _find_places(self, seeker: Seeker, trial: Trial) -> set[int]:
        made = [trial.bouts.choices[who].values() for who in self._list_ids(seeker)]
        return {place for each in made for place, _ in each}

    def _list_ids(self, seeker: Seeker) -> list[str]:
        return [named.id for named in next(iter(seeker.armed.values()))]

    def _make_key(self, lineup: Lineup) -> tuple[Approach, ...]:
        return tuple(lineup[seeker] for seeker in self._seekers)

    def _try(self, lineup: Lineup) -> Trial:
        key = self._make_key(lineup)
        if key not in self._trials:
            tactics = dict(self._given)
            armed = {}
            for seeker, approach in lineup.items():
                for named in seeker.armed[approach.arms]:
                    tactics[named.id] = Tactics(approach.actions)
                    armed[named.id] = named
            self._trials[key] = Trial(Bouts(self._sampler, tactics, armed), self._sampler.battle)
        return self._trials[key]
