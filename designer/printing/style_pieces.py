"""Each kind of print as pieces, made from styles or from the rules alone."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from designer.printing import reference
from designer.printing.layout.emblems import PLAIN_COLOUR, PLAIN_EMBLEM, style_colour, style_emblem
from designer.printing.layout.piece import Back, Piece, entry_words
from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.printing.options import KINDS
from designer.printing.style_card import lay_out_handout, lay_out_style_card, style_subtitle
from designer.rules import Rulebook, Style
from designer.rules.book.maneuver import Maneuver
from designer.rules.characters.house_entries import used_entries
from designer.rules.combat.action import BlowDice
from designer.rules.fighters.secrecy import hide_secrets
from designer.rules.fights.secret_marks import gather_marks
from designer.rules.styles.fitness import unlist_maneuvers
from designer.rules.styles.secrets import make_players_book
from designer.rules.text.figures import style_figures

_DECK_COLOUR = "#2B3345"


def make_style_pieces(
    kind: str,
    book: Rulebook,
    styles: Sequence[Style],
    *,
    with_secrets: bool = False,
) -> list[Piece]:
    """Return the pieces of a kind in `KINDS`."""
    players_book = make_players_book(book)
    if not KINDS[kind].subject:
        # An older file has its marks on the style alone.
        marked = gather_marks(book, styles).house_secrets
        players_book = unlist_maneuvers(players_book, frozenset(marked))
    copies = [hide_secrets(book, style) for style in styles]
    if KINDS[kind].is_for_players or not with_secrets:
        return list(MAKERS[kind](players_book, copies))
    pieces = list(MAKERS[kind](book, styles))
    has_secrets = copies != list(styles) if KINDS[kind].subject else players_book is not book
    return [piece.as_dms_copy() for piece in pieces] if has_secrets else pieces


def make_handouts(book: Rulebook, styles: Sequence[Style]) -> Iterator[Piece]:
    for style in styles:
        yield Piece(
            name=f"{style.title} handout",
            lay_out=partial(lay_out_handout, book, style),
            back=_make_back(book, style, style_subtitle(book, style)),
            words=_words_of(book, style) + style.master + style.origin + style.notes,
        )


def make_style_cards(book: Rulebook, styles: Sequence[Style]) -> Iterator[Piece]:
    for style in styles:
        yield Piece(
            name=style.title,
            lay_out=partial(lay_out_style_card, book, style),
            back=_make_back(book, style, style_subtitle(book, style)),
            words=_words_of(book, style) + style.master + style.origin + style.secret_notes,
        )


def make_decks(book: Rulebook, styles: Sequence[Style]) -> Iterator[Piece]:
    for style in styles:
        dice = style_figures(book, style)
        back = _make_back(book, style, "Maneuver")
        for maneuver in book.in_learning_order(style.maneuvers):
            yield Piece(
                name=f"{style.title}: {maneuver.title}",
                lay_out=partial(lay_out_maneuver_card, book, maneuver, dice, style.title),
                back=back,
                words=style.title + entry_words([maneuver]),
            )


def make_full_deck(book: Rulebook, _styles: Sequence[Style]) -> Iterator[Piece]:
    return make_maneuver_cards(book, book.listed.maneuvers.values())


def make_maneuver_cards(book: Rulebook, maneuvers: Iterable[Maneuver]) -> Iterator[Piece]:
    back = Back(_DECK_COLOUR, PLAIN_EMBLEM, title="Martial Arts", subtitle="Maneuver")
    for maneuver in maneuvers:
        yield Piece(
            name=maneuver.title,
            lay_out=partial(lay_out_maneuver_card, book, maneuver, BlowDice(), "Any style"),
            back=back,
            words=entry_words([maneuver]),
        )


def make_roster(book: Rulebook, styles: Sequence[Style]) -> Iterator[Piece]:
    if styles:
        lay_out = partial(reference.lay_out_roster, book, styles)
        back = Back(PLAIN_COLOUR, PLAIN_EMBLEM, reference.ROSTER_TITLE, subtitle="Martial arts")
        yield Piece(back.title, lay_out, back, "".join(_words_of(book, style) for style in styles))


def make_screen(book: Rulebook, _styles: Sequence[Style]) -> Iterator[Piece]:
    back = Back(PLAIN_COLOUR, reference.EMBLEM, reference.SCREEN_TITLE, subtitle="For the DM")
    words = entry_words(book.listed.maneuvers.values())
    yield Piece(back.title, partial(reference.lay_out_screen, book), back, words)


def make_design_tables(book: Rulebook, _styles: Sequence[Style]) -> Iterator[Piece]:
    back = Back(PLAIN_COLOUR, PLAIN_EMBLEM, reference.TABLES_TITLE, subtitle="Martial arts")
    words = "".join(maneuver.title for maneuver in book.listed.maneuvers.values())
    yield Piece(back.title, partial(reference.lay_out_design_tables, book), back, words)


def _make_back(book: Rulebook, style: Style, subtitle: str) -> Back:
    return Back(style_colour(book, style), style_emblem(book, style), style.title, subtitle)


def _words_of(book: Rulebook, style: Style) -> str:
    """Return what the user may have typed into the style, but for its story."""
    words = [style.title]
    if style.stats and style.stats.body_part:
        words.append(style.stats.body_part)
    words += style.weapons
    words += style.maneuvers
    words.append(entry_words(entry for _, entry in used_entries(book, style).items()))
    return "".join(words)


# What makes each of `KINDS`.
MAKERS = {
    "style": make_style_cards,
    "deck": make_decks,
    "handout": make_handouts,
    "roster": make_roster,
    "all-maneuvers": make_full_deck,
    "reference": make_screen,
    "design-tables": make_design_tables,
}
