"""A school's folio: the players' handout, the DM's page, and then the cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from designer.printing.entries import ICON_ROOM, typeset_maneuver
from designer.printing.layout.face import (
    Face,
    Rule,
    Strip,
    bottom_of,
    height_of,
    keep_together,
    stack_strips,
)
from designer.printing.layout.frame import Frame
from designer.printing.layout.piece import Piece
from designer.printing.layout.stock import POINT, Stock
from designer.printing.layout.typesetter import Typesetter
from designer.printing.pieces import make_pieces, words_of_fighter
from designer.printing.style_card import make_style_head
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import PLAYER, Character
from designer.rules.characters.npc import list_outdated
from designer.rules.characters.school import School, list_known, tell_progress
from designer.rules.fighters.secrecy import hide_secrets
from designer.rules.styles.secrets import list_hidden, make_players_book
from designer.rules.text.describe import style_figures
from designer.rules.text.sheet import write_rank
from designer.rules.text.stat_block import make_stat_block
from designer.rules.words import join_words, one_line

_LARGEST_TYPE = 10 * POINT
# Room for fewer ruled lines than this is left empty.
_FEWEST_LINES = 3
_LINE_PITCH = 21 * POINT
# The labels of a stat block that have lines of their own, so that they are found in mid-fight.
_FIRST_LINES = (("Style", "Maneuvers", "Ki"), ("Other attacks", "Armor"))


class _Folio(NamedTuple):
    """What the DM's page is made from. In a player's copy, the book and the school hide secrets."""

    book: Rulebook
    school: School
    rules: str
    # How far each of its people has come.
    progress: Sequence[str]


def make_folio(
    book: Rulebook, schools: Sequence[School], rules: str, *, with_secrets: bool = False
) -> list[Piece]:
    """Return each school's two pages, and then all the cards. A handout never has a secret."""
    pages = []
    cards = []
    carded: list[Character] = []
    for school in schools:
        (handout,) = make_pieces("handout", book, [school.style])
        pages.append(replace(handout, is_page=True))
        pages.append(_make_dms_page(book, school, rules, handout, with_secrets=with_secrets))
        # One who studies at two of the schools needs only one card.
        npcs = [npc for npc in school.npcs if not any(npc is each for each in carded)]
        carded += npcs
        cards += make_pieces("style", book, [school.style], with_secrets=with_secrets)
        for npc in npcs:
            cards += make_pieces("fighter", book, [npc], rules, with_secrets=with_secrets)
    return pages + cards


def hide_schools_secrets(book: Rulebook, school: School) -> School:
    """Return the player's copy. It equals the school if there is nothing to hide."""
    # Other players may read it, so what only one of them has learned is hidden too.
    hide = partial(hide_secrets, book, known=())
    return School(
        style=hide_secrets(book, school.style),
        master=hide(school.master) if school.master else None,
        students=tuple(map(hide, school.students)),
        players=tuple(map(hide, school.players)),
    )


def _make_dms_page(
    book: Rulebook, school: School, rules: str, handout: Piece, *, with_secrets: bool
) -> Piece:
    outdated = list_outdated(book, school)
    progress = [
        tell_progress(book, person, school.style)
        + (", and learned the style before it changed" if person in outdated else "")
        for person in school.people
    ]
    hidden = hide_schools_secrets(book, school)
    if with_secrets:
        folio = _Folio(book, school, rules, progress)
    else:
        folio = _Folio(make_players_book(book), hidden, rules, progress)
    words = [handout.words, folio.school.style.secret_notes]
    for person in folio.school.people:
        words += [words_of_fighter(folio.book, person), person.notes, person.secret_notes]
    piece = Piece(
        name=f"{school.style.title} for the DM",
        lay_out=partial(_lay_out_dms_page, folio),
        back=handout.back,
        words="".join(words),
        is_page=True,
    )
    return piece.as_dms_copy() if with_secrets and hidden != school else piece


def _lay_out_dms_page(folio: _Folio, stock: Stock) -> list[Face]:
    book = folio.book
    style = folio.school.style
    frame, numbers_row, facts = make_style_head(book, style, stock)
    # The pale band tells it from the handout at a glance.
    frame = replace(frame, subtitle=f"For the DM · {frame.subtitle}", is_hollow=True)
    del facts["Secret"]
    if folio.school.master:
        del facts["Master"]
    facts["Teaches"] = ", ".join(each.title for each in book.in_learning_order(style.maneuvers))

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = [numbers_row, *setter.facts(facts)]
        strips += setter.notes("The story", style.notes)
        strips += setter.under("Secrets", _typeset_secrets(setter, folio))
        return strips + _typeset_people(setter, folio)

    *faces, last = frame.flow(typeset, largest=_LARGEST_TYPE)
    return [*faces, _add_ruled_lines(frame, last)]


def _typeset_secrets(setter: Typesetter, folio: _Folio) -> list[Strip]:
    book = folio.book
    style = folio.school.style
    strips = setter.prose(style.secret_notes)
    for maneuver in book.in_learning_order(list_hidden(book, style)):
        people = folio.school.people
        knowers = [each.title for each in people if maneuver.id in list_known(book, each, style)]
        who = f"Known to {join_words(knowers)}." if knowers else "Nobody here has learned it."
        entry = typeset_maneuver(setter, book, maneuver, style_figures(book, style))
        entry += tuple(setter.paragraph(setter.aside(who), indent=setter.size * ICON_ROOM))
        strips += keep_together(entry, entry[0].space)
    return strips


def _typeset_people(setter: Typesetter, folio: _Folio) -> list[Strip]:
    school = folio.school
    groups = {
        "The master": (school.master,) if school.master else (),
        "Students": school.students,
        "Players' characters": school.players,
    }
    progress = iter(folio.progress)
    strips = []
    for heading, people in groups.items():
        if people:
            strips += setter.section(heading)
        for index, person in enumerate(people):
            entry = _typeset_person(setter, folio, person, next(progress))
            strips += keep_together(entry, setter.leading * (0.55 if index else 0.2))
    return strips


def _typeset_person(
    setter: Typesetter, folio: _Folio, person: Character, progress: str
) -> list[Strip]:
    """A player keeps its own sheet, and so has no stat block here."""
    rank = setter.aside(f"({write_rank(folio.book, person).lower()}) ")
    strips = setter.paragraph((setter.lead_in(person.title), rank, setter.run(f"{progress}.")))
    if person.played_by == PLAYER:
        return strips
    block = make_stat_block(folio.book, person, folio.rules)
    strips += setter.paragraph(setter.run(block.numbers, "bold"), indent=setter.size)
    details = dict(block.details)
    if len(person.styles) == 1:
        # The whole page is about it.
        details.pop("Style", "")
    lines = [{key: details.pop(key) for key in keys if key in details} for keys in _FIRST_LINES]
    lines += [details, {"Notes": one_line(person.notes)}, {"Secret": one_line(person.secret_notes)}]
    for line in lines:
        strips += setter.details(line.items())
    return strips


def _add_ruled_lines(frame: Frame, face: Face) -> Face:
    """Give what is left of the page to the DM's pencil."""
    setter = Typesetter(frame.stock, frame.ink, _LARGEST_TYPE)
    bottom = frame.bottom
    body = [(top, strip) for top, strip in face.strips if top < bottom]
    top = bottom_of(body, default=bottom)
    heading = setter.section("At the table")
    count = int((bottom - top - height_of(heading)) // _LINE_PITCH)
    if count < _FEWEST_LINES:
        return face
    rule = Rule(setter.left, _LINE_PITCH, setter.right, _LINE_PITCH, setter.ink.rule)
    lines = stack_strips([*heading, *[Strip(_LINE_PITCH, (rule,))] * count], top)
    return replace(face, strips=(*face.strips, *lines))
