"""A fighter and a foe, as a scenario or a duel gives them. Names are taken for ids."""

from dataclasses import replace

from designer.rules import Fighter, Foe, InputError, Rulebook, with_entries
from designer.rules.book.classes import require_class
from designer.rules.book.spelling import list_spellings, to_id
from designer.rules.errors import quote_input
from designer.rules.words import as_id
from designer.storage.documents import Document, plain_key
from designer.storage.style_file import WITH_STYLES


def read_fighter(book: Rulebook, keys: Document, where: str) -> Fighter:
    fighter = WITH_STYLES.decode(keys, Fighter, where)
    if fighter.style:
        book = with_entries(book, fighter.style.custom)
    first, _, second = as_id(fighter.character_class).partition("/")
    second = as_id(fighter.second_class) or second
    require_class(book.classes, first, second, 'a "second_class"')
    known = _read_maneuvers(book, fighter.known)
    weapon = _read_weapon(book, fighter.weapon, known)
    spellings = list_spellings(book)
    return replace(
        fighter,
        character_class=first,
        second_class=second,
        weapon=weapon,
        known=known,
        worn=tuple(to_id(spellings["armor"], name) for name in fighter.worn),
        arrows=_read_arrows(book, fighter.arrows),
    )


def read_foe(book: Rulebook, keys: Document, where: str) -> Foe:
    given = {plain_key(key) for key, value in keys.items() if value is not None}
    for key in ("armor_class", "hit_dice"):
        if key not in given:
            raise InputError(f'In "{where}": The key "{key}" is missing.')
    foe = WITH_STYLES.decode(keys, Foe, where)
    if foe.style:
        book = with_entries(book, foe.style.custom)
    return replace(foe, known=_read_maneuvers(book, foe.known))


def _read_weapon(book: Rulebook, written: str, known: tuple[str, ...]) -> str:
    """Return the id of a weapon, or of a known maneuver that makes one.

    What follows a colon is how it is used, as in "dagger:thrown".
    """
    name, colon, use = written.partition(":")
    weapon = as_id(name)
    if written.strip() and weapon not in known:
        weapon = to_id(list_spellings(book)["weapons"], weapon)
        if weapon not in book.weapons:
            raise InputError(f"The rules have no weapon called {quote_input(as_id(written))}.")
    return weapon + colon + as_id(use)


def _read_arrows(book: Rulebook, written: str) -> str:
    """Return the id of an arrowhead, whose name may come without its "Arrow"."""
    spellings = list_spellings(book)["weapons"]
    if written.strip():
        for name in (written, f"arrow {written}"):
            head = book.weapons.get(to_id(spellings, name))
            if head and not head.can_be_learned:
                return head.id
    return written.strip()


def _read_maneuvers(book: Rulebook, names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if not book.find_maneuver(as_id(name)):
            raise InputError(f"The rules have no maneuver called {quote_input(name)}.")
    return tuple(map(as_id, names))
