"""The kinds of print. There is no Qt at import, so the command line can list them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PrintKind:
    label: str
    about: str
    usual_size: str
    # What it is made from: "style", "character", or nothing but the rules.
    subject: str = "style"


KINDS = {
    "style": PrintKind("Style card", "The numbers, the ladder and every maneuver's rules.", "3x5"),
    "deck": PrintKind("Maneuver deck", "A card for each maneuver, with the style's dice.", "poker"),
    "handout": PrintKind("Player's handout", "The school's story, with boxes to tick.", "page"),
    "roster": PrintKind("Roster", "Many styles as one table.", "page"),
    "all-maneuvers": PrintKind(
        "Deck of all maneuvers", "Every maneuver, for any style.", "poker", ""
    ),
    "reference": PrintKind("Rules reference", "The tables, for the DM's screen.", "page", ""),
}
CHARACTER_KINDS = {
    "sheet": PrintKind(
        "Character sheet", "The numbers, styles and maneuvers.", "page", "character"
    ),
    "plan": PrintKind("Learning plan", "What is learned at each level.", "page", "character"),
    "own-deck": PrintKind(
        "Maneuver deck", "Only its maneuvers, with its numbers.", "poker", "character"
    ),
}
