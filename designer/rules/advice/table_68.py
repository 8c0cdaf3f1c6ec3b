"""One character's duels against a student of each of the game's own styles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from designer.rules.advice.duels.duel import Duel, Duelist
from designer.rules.advice.duels.odds import STEADY_SEED, DuelOdds, duel_odds
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import MANEUVER, Character
from designer.rules.characters.students import make_student
from designer.rules.combat.effects import traits_of
from designer.rules.fights.policy import AT
from designer.rules.progress import Progress, Sharing

RUNS_FOR_A_RIVAL = 1_200
# The first entry of the first side.
OWN_PLACE = (0, 0)


def meet_student(
    book: Rulebook, character: Character, rules: str, style_id: str, progress: Progress
) -> DuelOdds:
    """Return its duel with a student of that style, who is of its own class and level."""
    rival = _make_rival(book, character, style_id)
    duel = Duel(((Duelist(character),), (Duelist(rival),)), rules)
    return duel_odds(book, duel, RUNS_FOR_A_RIVAL, STEADY_SEED, progress)


def meet_students(
    book: Rulebook, character: Character, rules: str, share: Sharing, progress: Progress
) -> list[DuelOdds]:
    played = dict(share(partial(meet_student, book, character, rules), book.styles, progress))
    return [played[style_id] for style_id in book.styles]


def list_students(book: Rulebook, character: Character) -> list[Character]:
    return [_make_rival(book, character, style_id) for style_id in book.styles]


def _make_rival(book: Rulebook, character: Character, style_id: str) -> Character:
    style = book.styles[style_id]
    class_id = character.character_class
    return make_student(book, style, class_id, character.level, character.second_class)


def play_without(
    book: Rulebook, duels: Sequence[DuelOdds], maneuver_id: str, progress: Progress
) -> float:
    """Return the mean chance if the character did not know it. The rivals fight as before."""
    return fmean(_play_one_without(book, odds, maneuver_id, progress) for odds in duels)


def _play_one_without(
    book: Rulebook, odds: DuelOdds, maneuver_id: str, progress: Progress
) -> float:
    own = odds.duel.at(OWN_PLACE)
    assert isinstance(own.who, Character)
    lessons = own.who.lessons
    kept = tuple(each for each in lessons if (each.kind, each.subject) != (MANEUVER, maneuver_id))
    is_listed = maneuver_id in (tactic.partition(AT)[0] for tactic in own.tactics or ())
    is_wielded = own.who.weapon_in_hand == maneuver_id
    # Some work with no place in the tactics, as Ironskin does.
    is_standing = traits_of([book.maneuvers[maneuver_id]]) != traits_of([])
    if not (is_listed or is_wielded or is_standing):
        return odds.wins[0]
    tactics = None if is_listed or is_wielded else own.tactics
    lacking = replace(own, who=replace(own.who, lessons=kept), tactics=tactics)
    # On the same dice, one that makes no difference is not credited with luck.
    duel = odds.duel.with_duelist(OWN_PLACE, lacking)
    return duel_odds(book, duel, odds.runs, STEADY_SEED, progress).wins[0]
