"""Each kind of print that is made from characters."""

from collections.abc import Iterator, Sequence
from functools import partial

from designer.printing.backs import Back
from designer.printing.character_sheet import character_look, lay_out_sheet
from designer.printing.kinds import CHARACTER_KINDS, import_function
from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.printing.piece import Piece, entry_words
from designer.rules import Character, Rulebook
from designer.rules.characters.house_marks import used_entries
from designer.rules.combat.fighter import Profile
from designer.rules.combat.sheet import fighter_of, rank_of, usable_styles
from designer.rules.text.describe import describe_maneuver


def make_character_pieces(
    kind: str, book: Rulebook, characters: Sequence[Character], rules: str
) -> list[Piece]:
    """Return the pieces of a kind in `CHARACTER_KINDS`."""
    print_kind = CHARACTER_KINDS[kind]
    pieces: list[Piece] = []
    for character in characters:
        if print_kind.make_pieces:
            make_pieces = import_function(print_kind.make_pieces)
            pieces += make_pieces(book, character, rules)
        else:
            piece = Piece(
                name=f"{character.title} {kind}",
                lay_out=partial(import_function(print_kind.lay_out), book, character),
                back=_make_back(book, character),
                words=_words_of(book, character),
            )
            pieces.append(piece)
    return pieces


def make_sheet(book: Rulebook, character: Character, rules: str) -> Iterator[Piece]:
    yield Piece(
        name=character.title,
        lay_out=partial(lay_out_sheet, book, character, rules),
        back=_make_back(book, character),
        words=_words_of(book, character) + character.notes,
    )


def make_deck(book: Rulebook, character: Character, _rules: str) -> Iterator[Piece]:
    """Yield a card for each maneuver, and another for each style in which its numbers differ."""
    styles = usable_styles(character)
    back = _make_back(book, character)
    dealt = set()
    # A character with no style may still have maneuvers from its class.
    for style_id in styles or [""]:
        profile = Profile(book, fighter_of(book, character, style_id)).unarmed()
        for maneuver in profile.known:
            card = (maneuver.id, describe_maneuver(book, maneuver, profile.figures))
            if card in dealt:
                continue
            dealt.add(card)
            owner = f"{character.title}, level {character.level}"
            if len(styles) > 1 and not maneuver.is_constant:
                owner += f" · {styles[style_id].title}"
            yield Piece(
                name=f"{character.title}: {maneuver.title}",
                lay_out=partial(lay_out_maneuver_card, book, maneuver, profile.figures, owner),
                back=back,
                words=owner + entry_words([maneuver]),
            )


def _make_back(book: Rulebook, character: Character) -> Back:
    colour, emblem = character_look(book, character)
    return Back(colour, emblem, title=character.title, subtitle=rank_of(book, character))


def _words_of(book: Rulebook, character: Character) -> str:
    """Return what the user may have typed into the character, but for its notes."""
    words = [character.name, character.plan.title]
    words += [training.style.name + training.master for training in character.trainings]
    words += [lesson.subject for lesson in character.lessons]
    words.append(entry_words(entry for _, entry in used_entries(book, character).items()))
    return "".join(words)
