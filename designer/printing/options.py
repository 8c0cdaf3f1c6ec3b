"""What can be printed, and the choices of a job. There is no Qt, so a command can list them."""

from dataclasses import dataclass
from typing import NamedTuple

from designer.printing.layout.stock import INCH
from designer.rules import InputError
from designer.rules.frozen import frozen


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
EVERY_KIND = KINDS | SCHOOL_KINDS | CHARACTER_KINDS

# A test sheet for the printer, which `calibration.py` makes.
CALIBRATION = "calibration"


class CardSize(NamedTuple):
    label: str
    width: float
    height: float


CARD_SIZES = {
    "poker": CardSize("Poker, 2.5 × 3.5 in", 2.5 * INCH, 3.5 * INCH),
    "3x5": CardSize("Index card, 3 × 5 in", 3 * INCH, 5 * INCH),
    "4x6": CardSize("Index card, 4 × 6 in", 4 * INCH, 6 * INCH),
}
# A full page has no size of its own: it takes whatever the margins leave.
SIZES = {name: size.label for name, size in CARD_SIZES.items()} | {"page": "Full page"}
# In whole points, as a PDF states them, so that backs are mirrored about the true middle.
PAPER_SIZES = {"a4": (5950.0, 8420.0), "letter": (6120.0, 7920.0)}
PAPERS = {"a4": "A4", "letter": "Letter"}
SIDES = {
    "fronts": "Fronts only",
    "long-edge": "Two-sided, flip on long edge",
    "short-edge": "Two-sided, flip on short edge",
    "fold": "Fold-over, on one side",
}
# The least and the most of each number. Lengths are in millimetres.
LIMITS = {
    "margin": (0, 100),
    "gap": (0, 100),
    "copies": (1, 99),
    "back_offset_x": (-15, 15),
    "back_offset_y": (-15, 15),
    "dpi": (36, 1200),
}


@frozen
class PrintOptions:
    size: str = "3x5"
    paper: str = "a4"
    # Each card on a page of its own size, for index-card stock and print shops.
    one_per_page: bool = False
    bleed: bool = False
    sides: str = "fronts"
    crop_marks: bool = True
    # Just under a quarter inch, so that nine poker cards fit on Letter.
    margin: float = 6.0
    gap: float = 0.0
    copies: int = 1
    ink_saver: bool = False
    # Rightwards and downwards, as the back page is read.
    back_offset_x: float = 0.0
    back_offset_y: float = 0.0
    dpi: int = 300
    # A style card gives its rules in full, and so may take several cards.
    full_wording: bool = False

    def __post_init__(self) -> None:
        for name, choices in (("size", SIZES), ("paper", PAPERS), ("sides", SIDES)):
            if getattr(self, name) not in choices:
                raise InputError(f"The {name} must be one of: {', '.join(choices)}.")
        for name, (least, most) in LIMITS.items():
            value = getattr(self, name)
            if not least <= value <= most:
                what = name.replace("_", " ")
                raise InputError(f"The {what} must be from {least} to {most}, not {value:g}.")

    @property
    def is_duplex(self) -> bool:
        return self.sides in ("long-edge", "short-edge")

    @property
    def has_backs(self) -> bool:
        return self.sides != "fronts"

    @property
    def panels(self) -> int:
        """How many faces of a card lie side by side on the paper."""
        return 2 if self.sides == "fold" else 1

    @property
    def is_on_card_stock(self) -> bool:
        """Whether the page is the card. A full page always keeps its margins."""
        return self.one_per_page and self.size != "page"
