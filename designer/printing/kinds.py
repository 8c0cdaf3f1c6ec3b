"""The kinds of print.

The command line lists them without loading Qt, so a row gives its function's name in place of
importing it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True, kw_only=True)
class PrintKind:
    """A row gives either `lay_out` or `make_pieces`, as "module.function" in this package."""

    label: str
    about: str
    usual_size: str
    # What the studio starts with. For a style, the command line prints fronts unless told to.
    usual_sides: str = "fronts"
    # What it is made from: "style", "school", "character", or nothing but the rules.
    subject: str = "style"
    # Whether a style's secrets are left out even when they are asked for.
    is_for_players: bool = False
    # For one print of each style or character. It takes a book, one of those and a `Stock`, and
    # returns the `Face`s.
    lay_out: str = ""
    # For any other, such as a deck. It yields the `Piece`s, each with its own name and back.
    make_pieces: str = ""


KINDS = {
    "style": PrintKind(
        label="Style card",
        about="The numbers and every maneuver's rules, on one card.",
        usual_size="3x5",
        usual_sides="long-edge",
        make_pieces="style_pieces.make_style_cards",
    ),
    "deck": PrintKind(
        label="Maneuver deck",
        about="A card for each maneuver, with the style's dice.",
        usual_size="poker",
        make_pieces="style_pieces.make_decks",
    ),
    "handout": PrintKind(
        label="Player's handout",
        about="The school's story, with boxes to tick.",
        usual_size="page",
        is_for_players=True,
        lay_out="handout.lay_out_handout",
    ),
    "roster": PrintKind(
        label="Roster",
        about="Many styles as one table.",
        usual_size="page",
        make_pieces="style_pieces.make_roster",
    ),
    "all-maneuvers": PrintKind(
        label="Deck of all maneuvers",
        about="Every maneuver, for any style.",
        usual_size="poker",
        subject="",
        make_pieces="style_pieces.make_full_deck",
    ),
    "reference": PrintKind(
        label="Rules reference",
        about="The tables, for the DM's screen.",
        usual_size="page",
        subject="",
        make_pieces="style_pieces.make_reference",
    ),
}
# It is made by `folio.make_folio`. Its size and sides are those of its cards.
FOLIO = "school"
SCHOOL_KINDS = {
    FOLIO: PrintKind(
        label="School folio",
        about="The players' handout, the DM's page with everyone's stat block, and the cards.",
        usual_size="3x5",
        usual_sides="fold",
        subject="school",
    ),
}

# These are made from monsters as well as from characters.
FIGHTER_KINDS = {
    "fighter": PrintKind(
        label="Fighter's card",
        about="One card with all that a bout needs, and hit points to strike off.",
        usual_size="3x5",
        usual_sides="long-edge",
        subject="character",
        make_pieces="character_pieces.make_fighter_cards",
    ),
    "stat-blocks": PrintKind(
        label="Stat blocks",
        about="Many fighters to a page, each as a paragraph.",
        usual_size="page",
        subject="character",
        make_pieces="character_pieces.make_stat_blocks",
    ),
}
CHARACTER_KINDS = {
    "sheet": PrintKind(
        label="Character sheet",
        about="All that a player needs to play with the app closed.",
        usual_size="page",
        subject="character",
        make_pieces="character_pieces.make_sheets",
    ),
    "plan": PrintKind(
        label="Learning plan",
        about="What is learned at each level.",
        usual_size="page",
        subject="character",
        lay_out="plan_page.lay_out_plan",
    ),
    "own-deck": PrintKind(
        label="Maneuver deck",
        about="Only its maneuvers, with its numbers.",
        usual_size="poker",
        subject="character",
        make_pieces="character_pieces.make_decks",
    ),
    **FIGHTER_KINDS,
}


def import_function(name: str) -> Callable[..., Any]:
    """Return the function that a row names."""
    module_name, function_name = name.split(".")
    module = import_module(f"designer.printing.{module_name}")
    function: Callable[..., Any] = getattr(module, function_name)
    return function
