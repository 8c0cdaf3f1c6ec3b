"""The colour, the emblem and the band of what is printed for a character or a monster."""

from dataclasses import replace
from typing import NamedTuple

from designer.printing.emblems import PLAIN_COLOUR, style_colour, style_emblem
from designer.printing.frame import Frame
from designer.printing.stock import Stock
from designer.rules import Character, Foe, Rulebook
from designer.rules.fighters.sheet import fighter_of
from designer.rules.text.sheet import Sheet


class CharacterLook(NamedTuple):
    colour: str
    emblem: str


def character_look(book: Rulebook, who: Character | Foe) -> CharacterLook:
    """Return the colour and emblem of the style in use."""
    style = who.style if isinstance(who, Foe) else fighter_of(book, who).style
    if style:
        return CharacterLook(style_colour(book, style), style_emblem(book, style))
    return CharacterLook(PLAIN_COLOUR, "combat" if isinstance(who, Foe) else "character")


def make_character_frame(
    book: Rulebook, who: Character | Foe, stock: Stock, subtitle: str
) -> Frame:
    colour, emblem = character_look(book, who)
    return Frame(stock, colour=colour, emblem=emblem, title=who.title, subtitle=subtitle)


def make_frame_with_styles(
    book: Rulebook, who: Character | Foe, stock: Stock, sheet: Sheet
) -> Frame:
    """Return a frame with the rank under the name, and the styles too if they fit there."""
    styles = [style.title for style in sheet.styles]
    frame = make_character_frame(book, who, stock, " · ".join([sheet.rank, *styles]))
    if frame.band.is_shortened:
        return replace(frame, subtitle=sheet.rank)
    return frame
