"""Something to print, not yet laid out, and the cards that it turns into."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from designer.printing.backs import Back, lay_out_back
from designer.printing.face import Face
from designer.printing.stock import WHITE, Stock
from designer.rules.book.entries import Entry


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    lay_out: Callable[[Stock], list[Face]]
    back: Back
    # The user's own words in it, to check for characters that can't be drawn.
    words: str = ""
    # Whether it has whole pages to itself, even among cards.
    is_page: bool = False

    def as_dms_copy(self) -> "Piece":
        return replace(self, lay_out=lambda stock: self.lay_out(replace(stock, is_dms_copy=True)))


@dataclass(frozen=True)
class Card:
    """A card to cut out. It holds no layout, so that thousands of cards take little memory."""

    piece: Piece
    stock: Stock
    # The number of the face on its front, from 1, and how many faces the piece has.
    number: int
    count: int
    # Whether the next face is on its back, in place of the picture.
    goes_on_overleaf: bool = False

    @property
    def front(self) -> Face:
        return _faces_of(self.piece, self.stock)[self.number - 1]

    @property
    def back(self) -> Face:
        if self.goes_on_overleaf:
            return _faces_of(self.piece, self.stock)[self.number]
        if self.piece.is_page:
            return Face(self.stock.width, self.stock.height, WHITE, ())
        return lay_out_back(self.piece.back, self.stock)


def cards_of(piece: Piece, stock: Stock, *, has_backs: bool = False) -> list[Card]:
    """Return a card for every two faces or, where no backs are printed, for every face."""
    count = len(_faces_of(piece, stock))
    if has_backs:
        fronts = range(1, count + 1, 2)
        return [Card(piece, stock, number, count, number < count) for number in fronts]
    return [Card(piece, stock, number, count) for number in range(1, count + 1)]


@lru_cache(maxsize=48)
def _faces_of(piece: Piece, stock: Stock) -> list[Face]:
    return piece.lay_out(stock)


def entry_words(entries: Iterable[Entry]) -> str:
    """Return what a DM may have typed into the entries, for a piece's `words`."""
    words = ""
    for entry in entries:
        for field in ("name", "summary", "note", "secret_notes", "body_part"):
            words += getattr(entry, field, "")
    return words
