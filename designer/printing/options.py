"""The choices of a print job. There is no Qt here, so the command line can list them."""

from dataclasses import dataclass
from typing import NamedTuple

from designer.printing.layout.stock import INCH
from designer.rules import InputError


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


@dataclass(frozen=True)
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
