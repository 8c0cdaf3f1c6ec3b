"""What the studio has been asked to print."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from designer.printing.character_pieces import character_pieces
from designer.printing.kinds import CHARACTER_KINDS, KINDS, PrintKind
from designer.printing.piece import Piece
from designer.printing.style_pieces import style_pieces
from designer.rules import Character, Rulebook, Style
from designer.rules.characters.lessons import foresee
from designer.rules.words import shorten

_DM = "-with-secrets"


class Source(Protocol):
    @property
    def kinds(self) -> Mapping[str, PrintKind]: ...

    @property
    def scopes(self) -> Mapping[str, str]:
        """The sets of things that can be printed, each with its label."""

    def pieces(self, kind: str, scope: str) -> list[Piece]: ...

    def title(self, kind: str, scope: str) -> str: ...


@dataclass(frozen=True)
class StyleSource:
    book: Rulebook
    selected: Sequence[Style]
    library: Sequence[Style]

    @property
    def kinds(self) -> Mapping[str, PrintKind]:
        return KINDS

    @property
    def scopes(self) -> Mapping[str, str]:
        count = len(self.selected)
        chosen = shorten(self.selected[0].title) if count == 1 else f"The {count} selected styles"
        found = {"selected": chosen} if count else {}
        found["library"] = f"The whole library ({len(self.library)})"
        return _with_secret_scopes(
            found, lambda scope: any(s.has_secrets for s in self._styles(scope))
        )

    def pieces(self, kind: str, scope: str) -> list[Piece]:
        return style_pieces(kind, self.book, self._styles(scope), with_secrets=scope.endswith(_DM))

    def title(self, kind: str, scope: str) -> str:
        styles, label = self._styles(scope), KINDS[kind].label
        return (
            f"{shorten(styles[0].title)}: {label}"
            if len(styles) == 1 and KINDS[kind].subject
            else label
        )

    def _styles(self, scope: str) -> Sequence[Style]:
        return self.selected if scope.startswith("selected") else self.library


@dataclass(frozen=True)
class CharacterSource:
    book: Rulebook
    selected: Sequence[Character]
    rule_set: str
    for_players: Callable[[Character], Character]
    # The level that the sheet's slider shows, if one character is selected.
    shown_level: int = 0

    @property
    def kinds(self) -> Mapping[str, PrintKind]:
        return CHARACTER_KINDS

    @property
    def scopes(self) -> Mapping[str, str]:
        secret = any(self.for_players(each) != each for each in self.selected)
        found = {"selected": self._name}
        if len(self.selected) == 1:
            (one,) = self.selected
            planned = max((lesson.level for lesson in one.pending(one.plan)), default=0)
            other = {
                f"{level}": f"{self._name} at level {level}"
                for level in (self.shown_level, planned if planned > one.level else 0)
                if level not in (0, one.level)
            }
            found = other | found if f"{self.shown_level}" in other else found | other
        return _with_secret_scopes(found, lambda _: secret)

    def pieces(self, kind: str, scope: str) -> list[Piece]:
        characters = self.selected
        if (level := scope.removesuffix(_DM)).isdecimal() and kind != "plan":
            characters = [foresee(self.book, each, int(level)) for each in characters]
        if not scope.endswith(_DM):
            characters = [self.for_players(each) for each in characters]
        return character_pieces(kind, self.book, characters, self.rule_set)

    def title(self, kind: str, scope: str) -> str:
        return f"{self._name}: {CHARACTER_KINDS[kind].label}"

    @property
    def _name(self) -> str:
        count = len(self.selected)
        return shorten(self.selected[0].title) if count == 1 else f"{count} characters"


def _with_secret_scopes(
    scopes: Mapping[str, str], has_secrets: Callable[[str], bool]
) -> dict[str, str]:
    """The player's copy comes first, so that a secret is never printed by accident."""
    found: dict[str, str] = {}
    for scope, name in scopes.items():
        if has_secrets(scope):
            found |= {scope: f"Player's copy: {name}", scope + _DM: f"With secrets: {name}"}
        else:
            found[scope] = name
    return found
