"""The kinds of print. There is no Qt here, so the command line can list them.

What makes each is in the `MAKERS` of `style_pieces.py` or `character_pieces.py`.
"""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class PrintKind:
    label: str
    about: str
    usual_size: str = "page"
    # What the studio starts with. For a style, the command line prints fronts unless told to.
    usual_sides: str = "fronts"
    # What it is made from: "style", "school", "character", or nothing but the rules.
    subject: str = "style"
    # Whether a style's secrets are left out even when they are asked for.
    is_for_players: bool = False


KINDS = {
    "style": PrintKind(
        label="Style card",
        about="The numbers and every maneuver's rules, on one card.",
        usual_size="3x5",
        usual_sides="long-edge",
    ),
    "deck": PrintKind(
        label="Maneuver deck",
        about="A card for each maneuver, with the style's dice.",
        usual_size="poker",
    ),
    "handout": PrintKind(
        label="Player's handout",
        about="The school's story, with boxes to tick.",
        is_for_players=True,
    ),
    "roster": PrintKind(
        label="Roster",
        about="Many styles as one table.",
    ),
    "all-maneuvers": PrintKind(
        label="Deck of all maneuvers",
        about="Every maneuver, for any style.",
        usual_size="poker",
        subject="",
    ),
    "reference": PrintKind(
        label="DM's screen",
        about="What each maneuver does, the natural 20, holds and situations.",
        subject="",
    ),
    "design-tables": PrintKind(
        label="Design tables",
        about="The forms, the methods and the maneuvers by rank, for making a style on paper.",
        subject="",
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
    ),
    "stat-blocks": PrintKind(
        label="Stat blocks",
        about="Many fighters to a page, each as a paragraph.",
        subject="character",
    ),
}
CHARACTER_KINDS = {
    "sheet": PrintKind(
        label="Character sheet",
        about="All that a player needs to play with the app closed.",
        subject="character",
    ),
    "plan": PrintKind(
        label="Learning plan",
        about="What is learned at each level.",
        subject="character",
    ),
    "own-deck": PrintKind(
        label="Maneuver deck",
        about="Only its maneuvers, with its numbers.",
        usual_size="poker",
        subject="character",
    ),
    **FIGHTER_KINDS,
}
# A test sheet for the printer, which `calibration.py` makes.
CALIBRATION = "calibration"
