"""The duel file of the `duel` command, a public format."""

from os import PathLike
from pathlib import Path

from designer.rules import (
    Character,
    Duel,
    Duelist,
    Fighter,
    Foe,
    InputError,
    Rulebook,
    standard_rulebook,
)
from designer.rules.advice.duels.duel import MOST_COMBATANTS
from designer.rules.errors import quote_input
from designer.rules.fights.record import SPREAD
from designer.rules.words import as_id, join_words
from designer.storage.character_file import character_from_json
from designer.storage.codec import PLAIN
from designer.storage.combatant_keys import read_fighter, read_foe
from designer.storage.documents import Document, plain_key, read_document

_KINDS = ("fighter", "foe", "character")
_ENTRY_KEYS = (*_KINDS, "hit_points", "tactics", "count")


def read_duel(path: str | PathLike[str], book: Rulebook | None = None) -> Duel:
    """Raises `FileError`, which names the file and the cause."""
    return read_document(Path(path), lambda keys: duel_from_json(keys, book))


def duel_from_json(document: Document, book: Rulebook | None = None) -> Duel:
    book = book or standard_rulebook()
    keys = _plain_keys(document, "the duel")
    written = keys.get("sides")
    if not isinstance(written, list) or not all(isinstance(side, list) for side in written):
        raise InputError('The duel needs "sides": two lists of combatants, each in [ ] brackets.')
    entries = sum(map(len, written))
    if entries > MOST_COMBATANTS:
        raise InputError(f"A duel can have at most {MOST_COMBATANTS} combatants, not {entries}.")
    sides = []
    for number, side in enumerate(written):
        duelists = []
        for index, entry in enumerate(side):
            duelists.append(_read_duelist(book, entry, f"sides[{number}][{index}]"))
        sides.append(tuple(duelists))
    rules = PLAIN.decode(keys.get("rules") or book.options.rule_set, str, "rules")
    targets = PLAIN.decode(keys.get("targets", [SPREAD, SPREAD]), tuple[str, ...], "targets")
    surprised = PLAIN.decode(keys["surprised"], int, "surprised") if "surprised" in keys else None
    saves = PLAIN.decode(keys.get("saves_daily_powers", False), bool, "saves_daily_powers")
    return Duel(tuple(sides), as_id(rules), tuple(map(as_id, targets)), surprised, saves)


def _read_duelist(book: Rulebook, entry: object, where: str) -> Duelist:
    keys = _plain_keys(entry, where)
    # A key that is mistyped here would change the odds without a word.
    for key in keys:
        if key not in _ENTRY_KEYS:
            choices = join_words(_ENTRY_KEYS, "or")
            raise InputError(f'In "{where}": The key {quote_input(key)} is not one of {choices}.')
    who = _read_who(book, keys, where)
    hit_points = None
    if "hit_points" in keys:
        hit_points = PLAIN.decode(keys["hit_points"], int, f"{where}.hit_points")
    tactics = None
    if "tactics" in keys:
        tactics = tuple(
            map(as_id, PLAIN.decode(keys["tactics"], tuple[str, ...], f"{where}.tactics"))
        )
    count = PLAIN.decode(keys.get("count", 1), int, f"{where}.count")
    try:
        return Duelist(who, hit_points, tactics, count)
    except InputError as error:
        raise InputError(f'In "{where}": {error}') from error


def _read_who(book: Rulebook, keys: Document, where: str) -> Fighter | Foe | Character:
    kinds = [kind for kind in _KINDS if kind in keys]
    if len(kinds) != 1:
        raise InputError(f'In "{where}": It needs just one "fighter", "foe" or "character".')
    (kind,) = kinds
    where = f"{where}.{kind}"
    own_keys = _plain_keys(keys[kind], where)
    if kind == "foe":
        return read_foe(book, own_keys, where)
    if kind == "character":
        return character_from_json(own_keys)
    for key in ("hit_points", "tactics", "count"):
        if key in own_keys:
            raise InputError(f'In "{where}": The key "{key}" goes beside "fighter", not inside it.')
    if PLAIN.decode(own_keys.get("speed", False), bool, f"{where}.speed"):
        raise InputError(f'In "{where}": In a duel, Speed is used by naming it in "tactics".')
    return read_fighter(book, own_keys, where)


def _plain_keys(value: object, where: str) -> Document:
    if not isinstance(value, dict):
        raise InputError(f'In "{where}": A set of keys in {{ }} brackets is needed.')
    return {plain_key(key): each for key, each in value.items() if each is not None}
