"""A page for a player: the style's story, and a box to tick for each thing to learn."""

from designer.printing.entries import maneuver_entry, natural_20, tick_box
from designer.printing.face import Face, Strip
from designer.printing.stock import Stock
from designer.printing.style_card import (
    numbers_row,
    style_facts,
    style_frame,
    weapon_text,
)
from designer.printing.typesetter import Typesetter, decorate
from designer.rules import Rulebook, Style, style_numbers
from designer.rules.combat.fighter import style_figures
from designer.rules.styles.numbers import free_weapons


def handout(book: Rulebook, style: Style, stock: Stock) -> list[Face]:
    frame = style_frame(book, style, stock)
    row, figures = numbers_row(frame, style_numbers(book, style)), style_figures(book, style)
    weapons = [weapon_text(book, each) for each in style.weapons]
    included = len(free_weapons(book, style))
    itself = ", with ".join(["The style itself", *weapons[:included]])
    facts = style_facts(book, style, row)
    taught = book.in_learning_order(style.maneuvers)

    def content(setter: Typesetter) -> list[Strip]:
        strips = [row, *(strip for fact in facts for strip in setter.fact(*fact))]
        strips += [*natural_20(setter, book), *setter.section("What the school teaches")]
        strips += setter.paragraph(setter.aside(book.vocabulary.learning))
        for thing in (itself, *weapons[included:]):
            line = setter.paragraph(setter.run(thing, "bold"), 0.38, indent=setter.size * 1.45)
            strips += decorate(line, *tick_box(setter, setter.baseline - setter.size * 0.33))
        for maneuver in taught:
            strips += maneuver_entry(setter, book, maneuver, figures, ticked=False)
        if style.notes.strip():
            strips += setter.section("Notes") + setter.prose(style.notes)
        return strips

    return frame.flow(content)
