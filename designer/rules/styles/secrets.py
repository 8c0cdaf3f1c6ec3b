"""The player's copy of a style, which tells of each secret its rank and nothing more."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import secret_id
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style


def stand_ins(book: Rulebook, style: Style, shown: Collection[str] = ()) -> dict[str, str]:
    """The id that takes the place of each secret maneuver, but for those to be `shown`."""
    found: dict[str, str] = {}
    hidden = (m for m in style.maneuvers if m in style.secrets and m not in shown)
    for maneuver in book.in_learning_order(hidden):
        ids = (secret_id(maneuver.rank, number, style.id) for number in count(1))
        taken = {*found.values(), *style.maneuvers}
        found[maneuver.id] = next(each for each in ids if each not in taken)
    return found


def players_copy(book: Rulebook, style: Style, shown: Collection[str] = ()) -> Style:
    """The dice go too, since they tell which pool a secret is from. So do unknown keys."""
    if not style.has_secrets:
        return replace(style, secrets=(), secret_notes="")
    open_ones = (m for m in style.maneuvers if m not in style.secrets or m in shown)
    maneuvers = (*open_ones, *stand_ins(book, style, shown).values())
    custom = Entries.of(
        (t, e) for t, e in style.custom.items() if t != "maneuvers" or e.id in maneuvers
    )
    return replace(
        style,
        custom=custom,
        maneuvers=maneuvers,
        secrets=(),
        secret_notes="",
        rolls=Rolls(),
        extra={},
    )


def find_given_away(book: Rulebook, style: Style) -> list[str]:
    """The names of secret maneuvers that the style's open text mentions."""
    text = " ".join((style.name, style.master, style.origin, style.notes)).casefold()
    secret = book.in_learning_order(m for m in style.maneuvers if m in style.secrets)
    return [maneuver.name for maneuver in secret if maneuver.name.casefold() in text]
