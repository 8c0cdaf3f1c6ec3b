"""Weighing many versions of one character against the same rivals.

A duel is fought in one style with one weapon, so each such way is weighed once, for every version
that has it. The rivals keep the tactics that they have against one version, until told of another.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import NamedTuple, TypeVar

from designer.rules.advice.duels.duel import NO_NUMBERS, Duel, Duelist
from designer.rules.advice.duels.odds import DuelOdds, DuelPlayer
from designer.rules.advice.duels.search import STANDARD, Effort
from designer.rules.advice.table_68 import OWN_PLACE, RUNS_FOR_A_RIVAL, list_students
from designer.rules.book.rulebook import MULTIVERSER, Rulebook
from designer.rules.characters.character import MANEUVER, Character
from designer.rules.errors import RuleError
from designer.rules.fighters.arming import as_fought, list_arms, with_arms
from designer.rules.fighters.fighter import Fighter, Profile
from designer.rules.fighters.sheet import fighter_of
from designer.rules.progress import Progress, Sharing
from designer.rules.styles.secrets import list_hidden

Key = TypeVar("Key")
Side = tuple[Duelist, ...]
# One's own duelist, the rival's place, and how hard both look for their tactics.
_Meeting = tuple[Duelist, int, Effort]


class Care(NamedTuple):
    effort: Effort
    runs: int
    # With None, it meets every rival.
    rivals: int | None = None


# Runs are counted for each of so many rivals. Against fewer, each gets more.
_USUAL_RIVALS = 4
GLANCE = Care(Effort(most_runs=48, races=1), runs=50, rivals=1)
ROUGH = GLANCE._replace(rivals=None)
COARSE = Care(Effort(most_runs=64, races=1), runs=200)
CLOSE = Care(Effort(most_runs=512, races=2), RUNS_FOR_A_RIVAL)
QUICK = Effort(most_runs=128, races=2)


class Showing(NamedTuple):
    """How one way to fight does against one rival."""

    wins: float
    fighter: Fighter
    tactics: tuple[str, ...]


class Judge:
    def __init__(
        self,
        book: Rulebook,
        rules: str,
        character: Character,
        foes: Side,
        share: Sharing,
        progress: Progress,
    ) -> None:
        """The character is at the level judged. With no `foes`, it meets Table 68's students."""
        if rules == MULTIVERSER:
            raise RuleError(NO_NUMBERS)
        self._book = book
        self._rules = rules
        self._hit_points = max(1, character.hit_points)
        self._share = share
        self._progress = progress
        self._sides = (
            [foes] if foes else [(Duelist(each),) for each in list_students(book, character)]
        )
        self._showings: dict[tuple[Fighter, Care], tuple[Showing, ...]] = {}
        self._met: dict[_Meeting, DuelOdds] = {}
        duels = self.meet(character)
        self.present_wins = fmean(odds.wins[0] for odds in duels)
        self.keep_rivals_of(duels)

    def keep_rivals_of(self, duels: Sequence[DuelOdds]) -> None:
        """From now on the rivals fight as they did in those."""
        self._rivals = [odds.duel.sides[1] for odds in duels]
        self._showings.clear()

    def read_showings(self, duels: Sequence[DuelOdds]) -> list[Showing]:
        showings = []
        for odds in duels:
            own = odds.duel.at(OWN_PLACE)
            fighter = as_fought(self._book, own.who)
            assert isinstance(fighter, Fighter)
            showings.append(Showing(odds.wins[0], fighter, own.tactics or ()))
        return showings

    def meet(self, character: Character) -> list[DuelOdds]:
        """Return its duels as an encounter would play them, with rivals who answer it."""
        (duels,) = self._meet_all([[character] * len(self._sides)])
        return duels

    def answer(
        self, showings: Iterable[Sequence[Showing]], effort: Effort = STANDARD
    ) -> list[list[DuelOdds]]:
        """Return the duels of each, in the same styles and weapons, with rivals who answer it."""
        return self._meet_all([[showing.fighter for showing in each] for each in showings], effort)

    def estimate_wins(self, showings: Iterable[Sequence[Showing]]) -> list[float]:
        """Return the chance of each against rivals who answer it, with a quick search."""
        return [fmean(odds.wins[0] for odds in duels) for duels in self.answer(showings, QUICK)]

    def _meet_all(
        self, owns: Sequence[Sequence[Character | Fighter]], effort: Effort = STANDARD
    ) -> list[list[DuelOdds]]:
        meetings = [
            [(Duelist(who, self._hit_points), at, effort) for at, who in enumerate(each)]
            for each in owns
        ]
        new = dict.fromkeys(one for each in meetings for one in each if one not in self._met)
        work = partial(_meet, self._book, self._rules, self._sides)
        self._met.update(self._share(work, new, self._progress))
        return [[self._met[one] for one in each] for each in meetings]

    def weigh(
        self, characters: Mapping[Key, Character], care: Care
    ) -> Iterator[tuple[Key, list[Showing]]]:
        """Yield each one's key, with its best showing against each rival, once that is known."""
        ways = {at: list_ways(self._book, each) for at, each in characters.items()}
        new = [way for each in ways.values() for way in each if (way, care) not in self._showings]
        rivals = self._rivals[: care.rivals]
        work = partial(_show, self._book, self._rules, self._hit_points, rivals, care)
        results = self._share(work, dict.fromkeys(new), self._progress)
        while ways:
            for at in [at for at in ways if all((way, care) in self._showings for way in ways[at])]:
                by_way = [self._showings[way, care] for way in ways.pop(at)]
                by_rival = zip(*by_way, strict=True)
                yield at, [max(each, key=lambda one: one.wins) for each in by_rival]
            if ways:
                way, showings = next(results)
                self._showings[way, care] = showings


def mean_wins(showings: Iterable[Showing]) -> float:
    return fmean(each.wins for each in showings)


def list_ways(book: Rulebook, character: Character) -> list[Fighter]:
    """Return it in each style and with each weapon. One that no style teaches is there once."""
    ways = []
    for arms in list_arms(book, character):
        fighter = fighter_of(book, with_arms(character, arms))
        profile = Profile(book, fighter)
        if fighter.weapon and not profile.uses_style:
            usable = tuple(each.id for each in profile.usable)
            if profile.traits.speed is None:
                fighter = replace(fighter, style=None, known=usable, chosen_style=False)
        ways.append(fighter)
    return list(dict.fromkeys(ways))


def without_unknown_secrets(book: Rulebook, now: Character, later: Character) -> Character:
    """Return the later character without any secret that it doesn't know yet."""
    known = now.knows(MANEUVER)
    hidden = {key: list_hidden(book, style, known) for key, style in later.styles.items()}
    # Another school may teach the same maneuver openly.
    kept = [each for each in later.lessons if each.subject not in hidden.get(each.style, ())]
    return replace(later, lessons=tuple(kept))


def _meet(
    book: Rulebook,
    rules: str,
    sides: Sequence[Side],
    meeting: _Meeting,
    progress: Progress,
) -> DuelOdds:
    own, side, effort = meeting
    player = DuelPlayer(book, Duel(((own,), sides[side]), rules))
    runs = RUNS_FOR_A_RIVAL * _USUAL_RIVALS // len(sides)
    return player.play(player.settle(progress, effort=effort), runs, progress)


def _show(
    book: Rulebook,
    rules: str,
    hit_points: int,
    rivals: Sequence[Side],
    care: Care,
    fighter: Fighter,
    progress: Progress,
) -> tuple[Showing, ...]:
    showings = []
    for side in rivals:
        player = DuelPlayer(book, Duel(((Duelist(fighter, hit_points),), side), rules))
        duel = player.settle(progress, may_rearm=False, effort=care.effort)
        odds = player.play(duel, care.runs * _USUAL_RIVALS // len(rivals), progress)
        showings.append(Showing(odds.wins[0], fighter, duel.at(OWN_PLACE).tactics or ()))
    return tuple(showings)
