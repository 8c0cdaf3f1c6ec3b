"""Each kind of print as pieces, made from styles or from the rules alone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from designer.printing import reference, roster
from designer.printing.backs import Back
from designer.printing.emblems import PLAIN_COLOUR, PLAIN_EMBLEM, style_colour, style_emblem
from designer.printing.handout import handout
from designer.printing.maneuver_card import maneuver_card
from designer.printing.piece import Piece, entry_words
from designer.printing.style_card import style_card
from designer.rules import Rulebook, Style, players_copy
from designer.rules.characters.house_marks import used_entries
from designer.rules.combat.fighter import style_figures
from designer.rules.combat.figures import BlowDice

_DECK_COLOUR = "#2B3345"


def style_pieces(
    kind: str, book: Rulebook, styles: Sequence[Style], *, with_secrets: bool = False
) -> list[Piece]:
    """A handout is for players, and never has the secrets."""
    if kind == "handout" or not with_secrets:
        styles = [players_copy(book, s) if s.has_secrets else s for s in styles]
    return list(_MAKERS[kind](book, styles))


def style_back(book: Rulebook, style: Style, subtitle: str = "") -> Back:
    subtitle = subtitle or book.lineage(style) or "Martial arts style"
    return Back(style_colour(book, style), style_emblem(book, style), style.title, subtitle)


def _words(book: Rulebook, style: Style) -> str:
    body_part = (style.stats and style.stats.body_part) or ""
    return "".join((style.name, body_part, *style.weapons, *style.maneuvers)) + entry_words(
        entry for _, entry in used_entries(book, style).items()
    )


def _style_cards(book: Rulebook, styles: Sequence[Style]) -> Iterator[Piece]:
    for style in styles:
        words = _words(book, style) + style.master + style.origin + style.secret_notes
        yield Piece(style.title, partial(style_card, book, style), style_back(book, style), words)


def _handouts(book: Rulebook, styles: Sequence[Style]) -> Iterator[Piece]:
    for style in styles:
        words = _words(book, style) + style.master + style.origin + style.notes
        lay_out = partial(handout, book, style)
        yield Piece(f"{style.title} handout", lay_out, style_back(book, style), words)


def _decks(book: Rulebook, styles: Sequence[Style]) -> Iterator[Piece]:
    for style in styles:
        figures, back = style_figures(book, style), style_back(book, style, "Maneuver")
        for maneuver in book.in_learning_order(style.maneuvers):
            lay_out = partial(maneuver_card, book, maneuver, figures, style.title)
            yield Piece(
                f"{style.title}: {maneuver.name}",
                lay_out,
                back,
                style.name + entry_words([maneuver]),
            )


def _all_maneuvers(book: Rulebook, _: Sequence[Style]) -> Iterator[Piece]:
    back = Back(_DECK_COLOUR, PLAIN_EMBLEM, "Martial Arts", "Maneuver")
    for maneuver in book.maneuvers.values():
        lay_out = partial(maneuver_card, book, maneuver, BlowDice(), "Any style")
        yield Piece(maneuver.name, lay_out, back, entry_words([maneuver]))


def _roster(book: Rulebook, styles: Sequence[Style]) -> Iterator[Piece]:
    if styles:
        back = Back(PLAIN_COLOUR, PLAIN_EMBLEM, roster.TITLE, "Martial arts")
        words = "".join(_words(book, style) for style in styles)
        yield Piece(roster.TITLE, partial(roster.roster, book, styles), back, words)


def _reference(book: Rulebook, _: Sequence[Style]) -> Iterator[Piece]:
    back = Back(PLAIN_COLOUR, reference.EMBLEM, reference.TITLE, "For the DM")
    names = "".join(maneuver.name for maneuver in book.maneuvers.values())
    yield Piece(reference.TITLE, partial(reference.reference, book), back, names)


_MAKERS: dict[str, Callable[[Rulebook, Sequence[Style]], Iterator[Piece]]] = {
    "style": _style_cards,
    "deck": _decks,
    "handout": _handouts,
    "roster": _roster,
    "all-maneuvers": _all_maneuvers,
    "reference": _reference,
}
