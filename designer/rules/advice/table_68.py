"""One character's duels against a student of each of the game's own styles."""

from dataclasses import replace
from statistics import fmean

from designer.rules.advice.duels.duel import Duel, Duelist
from designer.rules.advice.duels.odds import STEADY_SEED, DuelOdds, DuelPlayer
from designer.rules.advice.duels.search import QUICK
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import MANEUVER, Character, Lesson
from designer.rules.characters.students import make_student
from designer.rules.combat.effects import traits_of
from designer.rules.fighters.fighter import made_weapons
from designer.rules.progress import Progress, ignore_progress

RUNS_FOR_A_RIVAL = 1_200
_RUNS_TO_COMPARE = 150
# The first entry of the first side.
OWN_PLACE = (0, 0)


class Table68Duels:
    """The duels and their odds. The rivals are of the character's own class and level."""

    def __init__(
        self,
        book: Rulebook,
        character: Character,
        rules: str,
        progress: Progress = ignore_progress,
        care: int = 1,
    ) -> None:
        """`care` multiplies the bouts that are played, for tactics and for the figure."""
        self._care = care
        self._book = book
        self._character = character
        self._rules = rules
        self._player = DuelPlayer(book, STEADY_SEED, progress)
        # By the id of the rival's style.
        self.played: dict[str, DuelOdds] = {}

    @property
    def chance(self) -> float:
        """The mean chance to win the duels that have been played."""
        return fmean(odds.wins[0] for odds in self.played.values())

    def play(self, style_id: str) -> float:
        """Return the chance to beat the student of that style."""
        own = self._character
        style = self._book.styles[style_id]
        rival = make_student(self._book, style, own.character_class, own.level, own.second_class)
        duel = Duel(((Duelist(own),), (Duelist(rival),)), self._rules)
        self.played[style_id] = self._settle_and_play(duel)
        return self.played[style_id].wins[0]

    def play_all(self) -> float:
        for style_id in self._book.styles:
            self.play(style_id)
        return self.chance

    def play_without(self, maneuver: Maneuver) -> float:
        """Return the mean chance if the character did not know it. The rivals fight as before."""
        lessons = self._character.lessons
        kept = tuple(
            each for each in lessons if (each.kind, each.subject) != (MANEUVER, maneuver.id)
        )
        without = Duelist(replace(self._character, lessons=kept))
        chances = []
        for odds in self.played.values():
            if self._matters(maneuver, odds.duel, kept):
                duel = odds.duel.with_duelist(OWN_PLACE, without)
                chances.append(self._settle_and_play(duel).wins[0])
            else:
                chances.append(odds.wins[0])
        return fmean(chances)

    def _settle_and_play(self, duel: Duel) -> DuelOdds:
        settled = self._player.settle(duel, QUICK * self._care)
        return self._player.play(settled, RUNS_FOR_A_RIVAL * self._care)

    def _matters(self, maneuver: Maneuver, duel: Duel, other_lessons: tuple[Lesson, ...]) -> bool:
        """Return whether the settled duel goes otherwise without the maneuver.

        Some work with no place in the tactics, as Ironskin does. Those that don't, such as Mental
        Resistance, leave every bout as it was on the same dice, and must not be credited with luck.
        """
        own = duel.at(OWN_PLACE)
        if maneuver.id in (own.tactics or ()) or made_weapons(self._book, [maneuver.id]):
            return True
        if traits_of([maneuver]) == traits_of([]):
            return False
        assert isinstance(own.who, Character)
        lacking = replace(own, who=replace(own.who, lessons=other_lessons))
        known, unknown = (
            DuelPlayer(self._book, STEADY_SEED).play(each, _RUNS_TO_COMPARE)
            for each in (duel, duel.with_duelist(OWN_PLACE, lacking))
        )
        return (known.lengths, known.fates) != (unknown.lengths, unknown.fates)
