"""Each kind of print as pieces, made from styles, from fighters, or from the rules alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from designer.printing import reference
from designer.printing.character_sheet import lay_out_plan, lay_out_sheet
from designer.printing.fighter_card import lay_out_fighter_card
from designer.printing.fighter_parts import character_look
from designer.printing.layout.emblems import PLAIN_EMBLEM, style_colour, style_emblem
from designer.printing.layout.piece import Back, Piece
from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.printing.options import EVERY_KIND
from designer.printing.style_card import lay_out_handout, lay_out_style_card, style_subtitle
from designer.rules import Character, Foe, Rulebook, Style
from designer.rules.book.entries import Entry
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import BOOK
from designer.rules.characters.house_entries import used_entries
from designer.rules.combat.action import BlowDice
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.secrecy import hide_secrets
from designer.rules.fighters.sheet import fighter_of, usable_styles
from designer.rules.fights.record import Participant
from designer.rules.fights.secret_marks import gather_marks
from designer.rules.styles.fitness import unlist_maneuvers
from designer.rules.styles.secrets import make_players_book
from designer.rules.text.describe import describe_maneuver, profile_figures, style_figures
from designer.rules.text.sheet import write_rank

_DECK_COLOUR = "#2B3345"


class _Order(NamedTuple):
    """What pieces are made from. For a player's copy, the secrets are already hidden."""

    book: Rulebook
    # Styles, characters or monsters, as the kind needs.
    subjects: Sequence[Any]
    rules: str
    # For each subject, its place in a fight, if it has one.
    participants: Sequence[Participant | None]


def make_pieces(
    kind: str,
    book: Rulebook,
    subjects: Sequence[Style | Character | Foe],
    rules: str = BOOK,
    *,
    with_secrets: bool = False,
    participants: Sequence[Participant] = (),
) -> list[Piece]:
    """Return the pieces of a kind in `KINDS` or `CHARACTER_KINDS`.

    Only `FIGHTER_KINDS` take monsters, and the `participants` that their subjects are.
    """
    print_kind = EVERY_KIND[kind]
    players_book = make_players_book(book)
    if not print_kind.subject:
        # An older file has its marks on the style alone.
        styles = [each for each in subjects if isinstance(each, Style)]
        marked = gather_marks(book, styles).house_secrets
        players_book = unlist_maneuvers(players_book, frozenset(marked))
    copies = [hide_secrets(book, each) for each in subjects]
    order = _Order(book, subjects, rules, participants or [None] * len(subjects))
    if print_kind.is_for_players or not with_secrets:
        return list(MAKERS[kind](order._replace(book=players_book, subjects=copies)))
    pieces = list(MAKERS[kind](order))
    has_secrets = copies != list(subjects) if print_kind.subject else players_book is not book
    return [piece.as_dms_copy() for piece in pieces] if has_secrets else pieces


def make_maneuver_cards(book: Rulebook, maneuvers: Iterable[Maneuver]) -> Iterator[Piece]:
    back = Back(_DECK_COLOUR, PLAIN_EMBLEM, title="Martial Arts", subtitle="Maneuver")
    for maneuver in maneuvers:
        lay_out = partial(lay_out_maneuver_card, book, maneuver, BlowDice(), "Any style")
        yield Piece(maneuver.title, lay_out, back, _words_of_entries([maneuver]))


def _make_style_cards(order: _Order) -> Iterator[Piece]:
    for style in order.subjects:
        lay_out = partial(lay_out_style_card, order.book, style)
        words = _words_of_style(order.book, style) + style.master + style.origin
        yield Piece(style.title, lay_out, _make_back(order.book, style), words + style.secret_notes)


def _make_handouts(order: _Order) -> Iterator[Piece]:
    for style in order.subjects:
        lay_out = partial(lay_out_handout, order.book, style)
        words = _words_of_style(order.book, style) + style.master + style.origin + style.notes
        yield Piece(f"{style.title} handout", lay_out, _make_back(order.book, style), words)


def _make_decks(order: _Order) -> Iterator[Piece]:
    book = order.book
    for style in order.subjects:
        dice = style_figures(book, style)
        back = replace(_make_back(book, style), subtitle="Maneuver")
        for maneuver in book.in_learning_order(style.maneuvers):
            yield _make_owned_card(book, maneuver, dice, style.title, back)


def _make_own_decks(order: _Order) -> Iterator[Piece]:
    """Yield a card for each maneuver, and another for each style in which its numbers differ."""
    book = order.book
    for character in order.subjects:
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
                yield _make_owned_card(book, maneuver, figures, owner, back)


def _make_owned_card(
    book: Rulebook, maneuver: Maneuver, dice: BlowDice, owner: str, back: Back
) -> Piece:
    lay_out = partial(lay_out_maneuver_card, book, maneuver, dice, owner)
    words = owner + _words_of_entries([maneuver])
    return Piece(f"{back.title}: {maneuver.title}", lay_out, back, words)


def _make_full_deck(order: _Order) -> Iterator[Piece]:
    return make_maneuver_cards(order.book, order.book.listed.maneuvers.values())


def _make_roster(order: _Order) -> Iterator[Piece]:
    if order.subjects:
        lay_out = partial(reference.lay_out_roster, order.book, order.subjects)
        words = "".join(_words_of_style(order.book, style) for style in order.subjects)
        yield Piece(reference.ROSTER.title, lay_out, reference.ROSTER, words)


def _make_screen(order: _Order) -> Iterator[Piece]:
    lay_out = partial(reference.lay_out_screen, order.book)
    words = _words_of_entries(order.book.listed.maneuvers.values())
    yield Piece(reference.SCREEN.title, lay_out, reference.SCREEN, words)


def _make_design_tables(order: _Order) -> Iterator[Piece]:
    lay_out = partial(reference.lay_out_design_tables, order.book)
    words = "".join(maneuver.title for maneuver in order.book.listed.maneuvers.values())
    yield Piece(reference.TABLES.title, lay_out, reference.TABLES, words)


def _make_sheets(order: _Order) -> Iterator[Piece]:
    for who in order.subjects:
        lay_out = partial(lay_out_sheet, order.book, who, order.rules)
        words = words_of_fighter(order.book, who) + who.notes + who.secret_notes
        yield Piece(who.title, lay_out, _make_back(order.book, who), words)


def _make_plans(order: _Order) -> Iterator[Piece]:
    for who in order.subjects:
        lay_out = partial(lay_out_plan, order.book, who)
        words = words_of_fighter(order.book, who)
        yield Piece(f"{who.title} plan", lay_out, _make_back(order.book, who), words)


def _make_fighter_cards(order: _Order) -> Iterator[Piece]:
    book = order.book
    for who, participant in zip(order.subjects, order.participants, strict=True):
        lay_out = partial(lay_out_fighter_card, book, who, order.rules, participant=participant)
        yield Piece(who.title, lay_out, _make_back(book, who), words_of_fighter(book, who))


def _make_stat_blocks(order: _Order) -> Iterator[Piece]:
    if order.subjects:
        fighters = list(zip(order.subjects, order.participants, strict=True))
        lay_out = partial(reference.lay_out_stat_blocks, order.book, fighters, order.rules)
        words = "".join(words_of_fighter(order.book, who) for who in order.subjects)
        yield Piece(reference.STAT_BLOCKS.title, lay_out, reference.STAT_BLOCKS, words)


MAKERS = {
    "style": _make_style_cards,
    "deck": _make_decks,
    "handout": _make_handouts,
    "roster": _make_roster,
    "all-maneuvers": _make_full_deck,
    "reference": _make_screen,
    "design-tables": _make_design_tables,
    "sheet": _make_sheets,
    "plan": _make_plans,
    "own-deck": _make_own_decks,
    "fighter": _make_fighter_cards,
    "stat-blocks": _make_stat_blocks,
}


def _make_back(book: Rulebook, owner: Style | Character | Foe) -> Back:
    if isinstance(owner, Style):
        colour = style_colour(book, owner)
        return Back(colour, style_emblem(book, owner), owner.title, style_subtitle(book, owner))
    return Back(*character_look(book, owner), owner.title, write_rank(book, owner))


def words_of_fighter(book: Rulebook, who: Character | Foe) -> str:
    """Return what the user may have typed into it, but for a character's notes."""
    if isinstance(who, Foe):
        words = [who.name, who.notes, who.secret_notes, who.style.name if who.style else ""]
        words += [attack.name for attack in who.routine]
        return "".join(words) + _words_of_entries(book.in_learning_order(who.known))
    words = [who.name, who.plan.title]
    words += [training.style.name + training.master for training in who.trainings]
    words += [lesson.subject for lesson in who.lessons]
    words.append(_words_of_entries(entry for _, entry in used_entries(book, who).items()))
    return "".join(words)


def _words_of_style(book: Rulebook, style: Style) -> str:
    """Return what the user may have typed into the style, but for its story."""
    words = [style.title, *style.weapons, *style.maneuvers]
    if style.stats and style.stats.body_part:
        words.append(style.stats.body_part)
    words.append(_words_of_entries(entry for _, entry in used_entries(book, style).items()))
    return "".join(words)


def _words_of_entries(entries: Iterable[Entry]) -> str:
    fields = ("name", "summary", "note", "secret_notes", "body_part")
    return "".join(getattr(entry, field, "") for entry in entries for field in fields)
