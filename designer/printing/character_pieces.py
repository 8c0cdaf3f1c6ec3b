"""Each kind of print that is made from characters."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from designer.printing.backs import Back
from designer.printing.character_sheet import character_look, character_sheet
from designer.printing.maneuver_card import maneuver_card
from designer.printing.piece import Piece, entry_words
from designer.printing.plan_page import plan_page
from designer.rules import Character, Rulebook
from designer.rules.characters.house_marks import used_entries
from designer.rules.combat.fighter import Profile
from designer.rules.combat.sheet import fighter_of, rank_of, usable_styles
from designer.rules.text.describe import describe


def character_pieces(
    kind: str, book: Rulebook, characters: Sequence[Character], rules: str
) -> list[Piece]:
    return [piece for each in characters for piece in _MAKERS[kind](book, each, rules)]


def _back(book: Rulebook, character: Character) -> Back:
    return Back(*character_look(book, character), character.title, rank_of(book, character))


def _words(book: Rulebook, character: Character) -> str:
    names = (t.style.name + t.master for t in character.trainings)
    subjects = (lesson.subject for lesson in character.lessons)
    entries = entry_words(entry for _, entry in used_entries(book, character).items())
    return "".join((character.name, character.plan.name, *names, *subjects, entries))


def _sheet(book: Rulebook, character: Character, rules: str) -> Iterator[Piece]:
    lay_out, words = partial(character_sheet, book, character, rules), _words(book, character)
    yield Piece(character.title, lay_out, _back(book, character), words + character.notes)


def _plan(book: Rulebook, character: Character, _: str) -> Iterator[Piece]:
    lay_out, words = partial(plan_page, book, character), _words(book, character)
    yield Piece(f"{character.title} plan", lay_out, _back(book, character), words)


def _deck(book: Rulebook, character: Character, _: str) -> Iterator[Piece]:
    """A maneuver has a card for each style in which its numbers differ."""
    styles, dealt, back = usable_styles(character), set(), _back(book, character)
    for style_id in styles or ("",):
        profile = Profile(book, fighter_of(book, character, style_id)).unarmed()
        owner = f"{character.title}, level {character.level}"
        for maneuver in profile.known:
            card = (maneuver.id, describe(book, maneuver, profile.figures))
            if card not in dealt:
                dealt.add(card)
                is_shared = maneuver.is_constant or len(styles) < 2
                whose = owner if is_shared else f"{owner} · {styles[style_id].title}"
                lay_out = partial(maneuver_card, book, maneuver, profile.figures, whose)
                words = whose + entry_words([maneuver])
                yield Piece(f"{character.title}: {maneuver.name}", lay_out, back, words)


_MAKERS: dict[str, Callable[[Rulebook, Character, str], Iterator[Piece]]] = {
    "sheet": _sheet,
    "plan": _plan,
    "own-deck": _deck,
}
