"""A campaign file from when a copy of a style lacked the marks that were made after it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from designer.rules import standard_rulebook
from designer.rules.fights.secret_marks import gather_marks


def mark_secrets(
    things: Mapping[str, Sequence[Any]], secret_maneuvers: Collection[str] = ()
) -> dict[str, list[Any]]:
    """Return the things, by their kinds, each with all the marks that any of them has."""
    marks = gather_marks(standard_rulebook(), [each for some in things.values() for each in some])
    marks.house_secrets.update(secret_maneuvers)
    return {plural: list(map(marks.mark, some)) for plural, some in things.items()}
