"""The files of a scenario and of a duel, which name their combatants alike."""

from dataclasses import replace
from fractions import Fraction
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
    Scenario,
    standard_rulebook,
    with_entries,
)
from designer.rules.advice.duels.duel import MOST_COMBATANTS
from designer.rules.book.classes import require_class
from designer.rules.book.spelling import list_spellings, to_id
from designer.rules.errors import quote_input
from designer.rules.fighters.fighter import Profile, made_weapons
from designer.rules.fights.record import SPREAD
from designer.rules.words import as_id, join_words
from designer.storage.formats.character_file import character_from_json
from designer.storage.formats.codec import PLAIN
from designer.storage.formats.documents import Document, plain_key, read_document
from designer.storage.formats.style_file import WITH_STYLES

_KINDS = ("fighter", "foe", "character")
_ENTRY_KEYS = (*_KINDS, "hit_points", "tactics", "count")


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


def _read_foe(book: Rulebook, keys: Document, where: str) -> Foe:
    for key in ("armor_class", "hit_dice"):
        if key not in keys:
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
        return _read_foe(book, own_keys, where)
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


def read_scenario(path: str | PathLike[str], book: Rulebook | None = None) -> Scenario:
    """Raises `FileError`, which names the file and the cause."""
    return read_document(Path(path), lambda keys: scenario_from_json(keys, book))


def scenario_from_json(document: Document, book: Rulebook | None = None) -> Scenario:
    book = book or standard_rulebook()
    keys = _plain_keys(document, "the scenario")
    for part in ("attacker", "target"):
        if not isinstance(keys.get(part), dict):
            raise InputError(f'The scenario needs "{part}", as a set of keys in {{ }} brackets.')
    attacker = _plain_keys(keys["attacker"], "attacker")
    if "style" not in attacker:
        raise InputError('In "attacker": The key "style" is missing.')
    fighter = read_fighter(book, attacker, "attacker")
    if fighter.style:
        book = with_entries(book, fighter.style.custom)
    keys["attacker"] = fighter
    keys["target"] = _read_foe(book, _plain_keys(keys["target"], "target"), "target")
    keys["speed"] = WITH_STYLES.decode(attacker.get("speed") or False, bool, "attacker.speed")
    if "haste" in attacker:
        keys["haste"] = WITH_STYLES.decode(attacker["haste"], Fraction, "attacker.haste")
    running = WITH_STYLES.decode(attacker.get("ki") or [], tuple[str, ...], "attacker.ki")
    keys["ki"] = [as_id(power) for power in running]
    rules = keys.get("rules") or book.options.rule_set
    keys["rules"] = as_id(WITH_STYLES.decode(rules, str, "rules"))
    scenario = WITH_STYLES.decode(keys, Scenario)
    return _take_declarations(book, replace(scenario, plan=tuple(map(as_id, scenario.plan))))


def _take_declarations(book: Rulebook, scenario: Scenario) -> Scenario:
    """Speed or Steel Cloth at the head of a plan is declared, and takes no attack."""
    while scenario.plan and scenario.plan[0] in scenario.attacker.known:
        first, *rest = scenario.plan
        profile = Profile(book, scenario.attacker)
        if profile.traits.speed and profile.traits.speed.id == first:
            scenario = replace(scenario, speed=True, plan=tuple(rest))
        elif made_weapons(book, [first]):
            attacker = scenario.attacker.holding(first)
            scenario = replace(scenario, attacker=attacker, plan=tuple(rest))
        else:
            break
    return scenario
