"""Each kind of print that is made from characters."""

from collections.abc import Iterator, Sequence
from functools import partial

from designer.printing.backs import Back
from designer.printing.character_sheet import character_look, character_sheet, plan_page
from designer.printing.maneuver_card import maneuver_card
from designer.printing.piece import Piece
from designer.rules import Character, Rulebook
from designer.rules.combat.fighter import Profile
from designer.rules.describe import describe
from designer.rules.training.sheet import fighter_of, rank_of, usable_styles


def character_pieces(
    kind: str, book: Rulebook, characters: Sequence[Character], rules: str
) -> list[Piece]:
    pieces = []
    for each in characters:
        back = Back(*character_look(book, each), each.title, rank_of(book, each))
        names = (t.style.name + t.master for t in each.trainings)
        words = "".join((each.name, each.plan.name, *names, *(e.subject for e in each.lessons)))
        if kind == "sheet":
            lay_out = partial(character_sheet, book, each, rules)
            pieces.append(Piece(each.title, lay_out, back, words + each.notes))
        elif kind == "plan":
            pieces.append(Piece(f"{each.title} plan", partial(plan_page, book, each), back, words))
        else:
            pieces += _deck(book, each, back)
    return pieces


def _deck(book: Rulebook, character: Character, back: Back) -> Iterator[Piece]:
    """A maneuver has a card for each style in which its numbers differ."""
    styles, dealt = usable_styles(character), set()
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
                yield Piece(f"{character.title}: {maneuver.name}", lay_out, back, whose)
