"""What a new house maneuver can start from."""

from functools import cache

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.standard import read_shipped


@cache
def list_patterns() -> tuple[Maneuver, ...]:
    """Return maneuvers that are named for their kind, such as "A strike"."""
    patterns: tuple[Maneuver, ...] = read_shipped("stock/patterns.json", tuple[Maneuver, ...])
    return patterns
