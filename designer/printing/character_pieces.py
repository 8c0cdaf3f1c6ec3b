"""Each kind of print that is made from characters, and those that suit monsters too."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import repeat

from designer.printing.character_sheet import lay_out_plan, lay_out_sheet
from designer.printing.fighter_card import lay_out_fighter_card
from designer.printing.fighter_parts import character_look
from designer.printing.layout.emblems import PLAIN_COLOUR
from designer.printing.layout.face import Face, Strip, keep_together
from designer.printing.layout.frame import Frame
from designer.printing.layout.piece import Back, Piece, entry_words
from designer.printing.layout.stock import POINT, Stock
from designer.printing.layout.text import TextRun
from designer.printing.layout.typesetter import Typesetter
from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.rules import Character, Foe, Rulebook
from designer.rules.characters.house_entries import used_entries
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.secrecy import hide_secrets
from designer.rules.fighters.sheet import fighter_of, usable_styles
from designer.rules.fights.record import Participant
from designer.rules.styles.secrets import make_players_book
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.figures import profile_figures
from designer.rules.text.sheet import write_rank
from designer.rules.text.stat_block import make_stat_block
from designer.rules.words import count_noun

_STAT_BLOCKS = "Stat Blocks"
_STAT_BLOCKS_EMBLEM = "combat"


def make_character_pieces(
    kind: str,
    book: Rulebook,
    fighters: Sequence[Character | Foe],
    rules: str,
    *,
    with_secrets: bool = False,
    participants: Sequence[Participant] = (),
) -> list[Piece]:
    """Return the pieces of a kind in `CHARACTER_KINDS`. Only `FIGHTER_KINDS` take monsters.

    They also take the `participants` that the fighters are, for their wounds and their tactics.
    """
    make = partial(MAKERS[kind], participants=participants) if participants else MAKERS[kind]
    copies = [hide_secrets(book, who) for who in fighters]
    if not with_secrets:
        return list(make(make_players_book(book), copies, rules))
    pieces = list(make(book, fighters, rules))
    return pieces if copies == list(fighters) else [piece.as_dms_copy() for piece in pieces]


def make_plans(book: Rulebook, characters: Sequence[Character], _rules: str) -> Iterator[Piece]:
    for character in characters:
        yield Piece(
            name=f"{character.title} plan",
            lay_out=partial(lay_out_plan, book, character),
            back=_make_back(book, character),
            words=words_of_fighter(book, character),
        )


def make_fighter_cards(
    book: Rulebook,
    fighters: Sequence[Character | Foe],
    rules: str,
    participants: Sequence[Participant] = (),
) -> Iterator[Piece]:
    for who, participant in zip(fighters, participants or repeat(None), strict=False):
        yield Piece(
            name=who.title,
            lay_out=partial(lay_out_fighter_card, book, who, rules, participant=participant),
            back=_make_back(book, who),
            words=words_of_fighter(book, who),
        )


def make_stat_blocks(
    book: Rulebook,
    fighters: Sequence[Character | Foe],
    rules: str,
    participants: Sequence[Participant] = (),
) -> Iterator[Piece]:
    if fighters:
        yield Piece(
            name=_STAT_BLOCKS,
            lay_out=partial(_lay_out_stat_blocks, book, fighters, rules, participants),
            back=Back(PLAIN_COLOUR, _STAT_BLOCKS_EMBLEM, _STAT_BLOCKS, subtitle="For the DM"),
            words="".join(words_of_fighter(book, who) for who in fighters),
        )


def make_sheets(book: Rulebook, characters: Sequence[Character], rules: str) -> Iterator[Piece]:
    for character in characters:
        yield Piece(
            name=character.title,
            lay_out=partial(lay_out_sheet, book, character, rules),
            back=_make_back(book, character),
            words=words_of_fighter(book, character) + character.notes + character.secret_notes,
        )


def make_decks(book: Rulebook, characters: Sequence[Character], _rules: str) -> Iterator[Piece]:
    for character in characters:
        yield from _make_deck(book, character)


def _make_deck(book: Rulebook, character: Character) -> Iterator[Piece]:
    """Yield a card for each maneuver, and another for each style in which its numbers differ."""
    styles = usable_styles(character)
    back = _make_back(book, character)
    dealt = set()
    # A character with no style may still have maneuvers from its class.
    for style_id in styles or [""]:
        profile = Profile(book, fighter_of(book, character, style_id)).unarmed()
        figures = profile_figures(profile)
        for maneuver in profile.known:
            card = (maneuver.id, describe_maneuver(book, maneuver, figures))
            if card in dealt:
                continue
            dealt.add(card)
            owner = f"{character.title}, level {character.level}"
            if len(styles) > 1 and not maneuver.is_constant:
                owner += f" · {styles[style_id].title}"
            yield Piece(
                name=f"{character.title}: {maneuver.title}",
                lay_out=partial(lay_out_maneuver_card, book, maneuver, figures, owner),
                back=back,
                words=owner + entry_words([maneuver]),
            )


def _make_back(book: Rulebook, who: Character | Foe) -> Back:
    colour, emblem = character_look(book, who)
    return Back(colour, emblem, title=who.title, subtitle=write_rank(book, who))


def words_of_fighter(book: Rulebook, who: Character | Foe) -> str:
    """Return what the user may have typed into it, but for a character's notes."""
    if isinstance(who, Foe):
        words = [who.name, who.notes, who.secret_notes, who.style.name if who.style else ""]
        words += [attack.name for attack in who.routine]
        words.append(entry_words(book.in_learning_order(who.known)))
        return "".join(words)
    words = [who.name, who.plan.title]
    words += [training.style.name + training.master for training in who.trainings]
    words += [lesson.subject for lesson in who.lessons]
    words.append(entry_words(entry for _, entry in used_entries(book, who).items()))
    return "".join(words)


# What makes each of `CHARACTER_KINDS`. Some take only characters, and some monsters too.
MAKERS: dict[str, Callable[..., Iterator[Piece]]] = {
    "sheet": make_sheets,
    "plan": make_plans,
    "own-deck": make_decks,
    "fighter": make_fighter_cards,
    "stat-blocks": make_stat_blocks,
}


def _lay_out_stat_blocks(
    book: Rulebook,
    fighters: Sequence[Character | Foe],
    rules: str,
    participants: Sequence[Participant],
    stock: Stock,
) -> list[Face]:
    subtitle = count_noun(len(fighters), "fighter")
    frame = Frame(stock, PLAIN_COLOUR, _STAT_BLOCKS_EMBLEM, _STAT_BLOCKS, subtitle)
    blocks = [
        (make_stat_block(book, who, rules, participant), character_look(book, who))
        for who, participant in zip(fighters, participants or repeat(None), strict=False)
    ]

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = []
        for block, (colour, _) in blocks:
            name = TextRun(block.name, stock.ink(colour).accent, "bold")
            rank = setter.aside(f" ({block.rank}): ")
            entry = setter.paragraph((name, rank, setter.run(block.numbers, "bold")))
            strips += keep_together(entry + setter.details(block.details), setter.leading * 0.7)
        return strips

    return frame.flow(typeset, largest=10 * POINT)
