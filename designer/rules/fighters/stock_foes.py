"""The foes that ship with the app."""

from collections.abc import Iterable
from functools import cache

from designer.rules.book.spelling import squash_text
from designer.rules.book.standard import read_shipped
from designer.rules.fighters.foe import Foe


@cache
def list_stock_foes() -> tuple[Foe, ...]:
    """Return them by name. They have no ids, so that none is taken for a saved foe."""
    foes: tuple[Foe, ...] = read_shipped("stock/foes.json", tuple[Foe, ...])
    return tuple(sorted(foes, key=lambda foe: foe.name))


def correct_stock_foes(saved: Iterable[Foe]) -> list[Foe]:
    """Return the stock foes, with a saved foe in place of each that has its name."""
    by_name = {squash_text(foe.name): foe for foe in saved}
    return [by_name.get(squash_text(foe.name), foe) for foe in list_stock_foes()]
