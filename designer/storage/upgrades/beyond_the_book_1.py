"""Copies of Beyond the book's maneuvers from when the DM had to play more of them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from designer.rules import standard_rulebook
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.standard import read_shipped


def renew_maneuver(own: Maneuver) -> Maneuver:
    """Return today's maneuver for an unchanged copy of an older one, and any other as it is."""
    # One that was kept apart from another table's has a number: "blind-2", named "Blind (2)".
    old = _read_older().get(re.sub(r"-[0-9]+$", "", own.id)) if own.credit else None
    if old is None or re.sub(r" \([0-9]+\)$", "", own.name) != old.name:
        return own
    # A DM who had a method of the same name got the maneuvers in that one.
    printed = standard_rulebook().methods
    if own.method != old.method and (own.method in printed or old.method in printed):
        return own

    def as_own(maneuver: Maneuver) -> Maneuver:
        return replace(maneuver, id=own.id, name=own.name, method=own.method, extra=own.extra)

    if as_own(old) != own:
        return own
    return as_own(next(each for each in beyond_the_book().entries.maneuvers if each.id == old.id))


@cache
def _read_older() -> Mapping[str, Maneuver]:
    older: Mapping[str, Maneuver] = read_shipped(
        "older/beyond-the-book-1.json", Mapping[str, Maneuver]
    )
    return older
