"""What Share has been asked to send, and what each way of sending it gives."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any, ClassVar, Self

from designer.exchange.writing import to_csv, write_fighter, write_house_rules, write_style
from designer.printing.layout.piece import Piece
from designer.printing.options import CHARACTER_KINDS, FIGHTER_KINDS, KINDS, PrintKind
from designer.printing.pieces import make_maneuver_cards, make_pieces
from designer.rules import Character, Foe, HouseRules, Rulebook, Style
from designer.rules.characters.character import PLAYER
from designer.rules.fighters.secrecy import hide_secrets, list_known_to_player
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.styles.secrets import make_players_book
from designer.storage.formats.documents import Document
from designer.storage.sharing import make_document
from designer.ui.workspace import Workspace

PICTURE = "picture"
POST = "post"
TABLE = "table"
FILE = "file"


@frozen
class Share:
    """The DM's copy, until `hide` is called. A subclass has the methods for each of its `ways`."""

    workspace: Workspace
    things: Sequence[Any]
    for_players: bool = field(default=False, kw_only=True)
    # What the library calls its things.
    plural: ClassVar[str]

    @property
    def ways(self) -> tuple[str, ...]:
        return (PICTURE, POST, FILE)

    @property
    def cards(self) -> Mapping[str, PrintKind]:
        """What its picture can be of, the usual one first."""
        return {}

    @property
    def title(self) -> str:
        if len(self.things) == 1:
            return shorten(self.things[0].title)
        return f"{len(self.things)} {self.plural}"

    @property
    def book(self) -> Rulebook:
        """The rules have secret notes of their own."""
        return make_players_book(self.workspace.book) if self.for_players else self.workspace.book

    @property
    def can_leave_out_rules(self) -> bool:
        return True

    def hide(self) -> Self:
        """Return the player's copy."""
        book = self.workspace.book
        # Several players get it, so it tells only the secrets that all of them have learned.
        characters = [each for each in self.things if isinstance(each, Character)]
        known = [
            list_known_to_player(book, each) for each in characters if each.played_by == PLAYER
        ]
        known_to_all = set.intersection(*known) if known else set()
        things = [hide_secrets(book, thing, known_to_all) for thing in self.things]
        return replace(self, things=things, for_players=True)

    def make_pieces(self, card: str) -> list[Piece]:
        raise NotImplementedError

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        raise NotImplementedError

    def write_table(self) -> str:
        raise NotImplementedError

    def make_document(self) -> Document:
        library = self.workspace.library
        return make_document(library, self.plural, self.things, for_players=self.for_players)


class StylesShare(Share):
    things: Sequence[Style]
    plural = "styles"
    ways = (PICTURE, POST, TABLE, FILE)

    @property
    def cards(self) -> Mapping[str, PrintKind]:
        return {name: kind for name, kind in KINDS.items() if kind.subject}

    def make_pieces(self, card: str) -> list[Piece]:
        book = self.book
        return make_pieces(card, book, self.things, with_secrets=not self.for_players)

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        book = self.book
        styles = [replace(style, id="") for style in self.things]
        return "\n".join(write_style(book, each, markup, with_rules=with_rules) for each in styles)

    def write_table(self) -> str:
        return to_csv(self.book, self.things)


class CharactersShare(Share):
    things: Sequence[Character | Foe]
    plural = "characters"
    cards = FIGHTER_KINDS | CHARACTER_KINDS

    def make_pieces(self, card: str) -> list[Piece]:
        workspace = self.workspace
        return make_pieces(
            card, self.book, self.things, workspace.rule_set, with_secrets=not self.for_players
        )

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        book = self.book
        posts = [write_fighter(book, who, markup, with_rules=with_rules) for who in self.things]
        return "\n".join(posts)


class FoesShare(CharactersShare):
    """A foe is shared as a character is, but has fewer cards."""

    plural = "foes"
    cards = FIGHTER_KINDS


class HouseShare(Share):
    """One set. Only the file has all of it: a picture or a post is of its maneuvers."""

    things: Sequence[HouseRules]
    plural = "house-rules"
    can_leave_out_rules = False

    @property
    def ways(self) -> tuple[str, ...]:
        return (FILE, PICTURE, POST) if self.things[0].entries.maneuvers else (FILE,)

    @property
    def cards(self) -> Mapping[str, PrintKind]:
        return {"deck": KINDS["deck"]}

    def make_pieces(self, card: str) -> list[Piece]:
        return list(make_maneuver_cards(self.book, self.things[0].entries.maneuvers))

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        return write_house_rules(self.book, self.things[0], markup)


def make_share(workspace: Workspace, things: Sequence[Any]) -> Share:
    """The things are all of one kind."""
    if isinstance(things[0], Style):
        return StylesShare(workspace, things)
    if isinstance(things[0], HouseRules):
        return HouseShare(workspace, things)
    if isinstance(things[0], Foe):
        return FoesShare(workspace, things)
    return CharactersShare(workspace, things)
