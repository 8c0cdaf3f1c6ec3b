"""The requirements and effects that a new maneuver can be built from: those that the 37 use."""

from dataclasses import replace

from designer.rules.describe import Figures, describe
from designer.rules.house.rules import as_printed
from designer.rules.maneuver import Effect, Maneuver, Requirement
from designer.rules.rulebook import Rulebook

Part = Effect | Requirement
_SAMPLE = Maneuver("", "", "", 1, "", "attack")


def examples(book: Rulebook, field: str) -> dict[str, Part]:
    """One of each kind that is used in `requires`, `success` or `failure`."""
    parts = (part for m in as_printed(book).maneuvers.values() for part in getattr(m, field))
    found: dict[str, Part] = {}
    for part in parts:
        found.setdefault(part.kind, part)
    return dict(sorted(found.items()))


def in_words(book: Rulebook, part: Part) -> str:
    if isinstance(part, Requirement):
        return describe(book, replace(_SAMPLE, requires=(part,)), Figures()).needs
    return describe(book, replace(_SAMPLE, success=(part,)), Figures()).success
