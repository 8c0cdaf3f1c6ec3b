"""What the studio has been asked to print."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from designer.printing.kinds import KINDS, Kind
from designer.printing.piece import Piece
from designer.printing.style_pieces import style_pieces
from designer.rules import Rulebook, Style


class Source(Protocol):
    @property
    def kinds(self) -> Mapping[str, Kind]: ...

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
    def kinds(self) -> Mapping[str, Kind]:
        return KINDS

    @property
    def scopes(self) -> Mapping[str, str]:
        count = len(self.selected)
        chosen = self.selected[0].title[:60] if count == 1 else f"The {count} selected styles"
        found = {"selected": chosen} if count else {}
        return found | {"library": f"The whole library ({len(self.library)})"}

    def pieces(self, kind: str, scope: str) -> list[Piece]:
        return style_pieces(kind, self.book, self._styles(scope))

    def title(self, kind: str, scope: str) -> str:
        styles, label = self._styles(scope), KINDS[kind].label
        return (
            f"{styles[0].title[:60]}: {label}"
            if len(styles) == 1 and KINDS[kind].subject
            else label
        )

    def _styles(self, scope: str) -> Sequence[Style]:
        return self.selected if scope == "selected" else self.library
