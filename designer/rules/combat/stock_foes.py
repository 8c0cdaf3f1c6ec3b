"""The foes that ship with the app."""

from functools import cache

from designer.rules.book.standard import read_shipped
from designer.rules.combat.foe import Foe


@cache
def list_stock_foes() -> tuple[Foe, ...]:
    """Return them by name. They have no ids, so that none is taken for a saved foe."""
    foes: tuple[Foe, ...] = read_shipped("stock/foes.json", tuple[Foe, ...])
    return tuple(sorted(foes, key=lambda foe: foe.name))
