"""A page for a player: the style's story, and a box to tick for each thing to learn."""

from designer.printing.entries import ICON_ROOM, draw_tick_box, typeset_maneuver, typeset_natural_20
from designer.printing.face import Face, Strip
from designer.printing.stock import Stock
from designer.printing.style_card import (
    describe_weapon,
    list_facts,
    make_numbers_row,
    make_style_frame,
)
from designer.printing.typesetter import Typesetter, decorate
from designer.rules import Rulebook, Style, style_numbers
from designer.rules.fighters.fighter import style_figures
from designer.rules.styles.numbers import free_weapons


def lay_out_handout(book: Rulebook, style: Style, stock: Stock) -> list[Face]:
    frame = make_style_frame(book, style, stock)
    numbers_row = make_numbers_row(frame, style_numbers(book, style))
    facts = list_facts(book, style, numbers_row)
    basics = _list_basics(book, style)
    dice = style_figures(book, style)
    maneuvers = book.in_learning_order(style.maneuvers)

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = [numbers_row]
        for label, text in facts.items():
            strips += setter.fact(label, text)
        strips += typeset_natural_20(setter, book)
        strips += setter.section("What the school teaches")
        strips += setter.paragraph(setter.aside(book.vocabulary.learning))
        for basic in basics:
            name = setter.run(basic, "bold")
            lines = setter.paragraph(name, space=0.38, indent=setter.size * ICON_ROOM)
            strips += decorate(lines, draw_tick_box(setter))
        for maneuver in maneuvers:
            strips += typeset_maneuver(setter, book, maneuver, dice, with_tick_box=True)
        if style.notes.strip():
            strips += setter.section("Notes")
            strips += setter.prose(style.notes)
        return strips

    return frame.flow(typeset)


def _list_basics(book: Rulebook, style: Style) -> list[str]:
    """Return the style with any weapon that comes free with it, and then each other weapon."""
    weapons = [describe_weapon(book, style, weapon) for weapon in style.weapons]
    free_count = len(free_weapons(book, style))
    style_itself = ", with ".join(["The style itself", *weapons[:free_count]])
    return [style_itself, *weapons[free_count:]]
