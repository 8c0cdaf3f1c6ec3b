"""The scenario file of the `round` command, a public format."""

from dataclasses import replace
from fractions import Fraction
from os import PathLike
from pathlib import Path

from designer.rules import (
    Fighter,
    Foe,
    InputError,
    Rulebook,
    Scenario,
    standard_rulebook,
    with_entries,
)
from designer.rules.book.classes import require_class
from designer.rules.combat.effects import traits_of
from designer.rules.combat.fighter import Profile, made_weapons
from designer.rules.words import as_id
from designer.storage.codec import decoded
from designer.storage.documents import Document, plain_key, read_document


def read_scenario(path: str | PathLike[str], book: Rulebook | None = None) -> Scenario:
    """Raises `FileError`, which names the file and the cause."""
    return read_document(Path(path), lambda keys: scenario_from_json(keys, book))


def scenario_from_json(document: Document, book: Rulebook | None = None) -> Scenario:
    book = book or standard_rulebook()
    keys = {plain_key(key): value for key, value in document.items()}
    for part in ("attacker", "target"):
        if not isinstance(keys.get(part), dict):
            raise InputError(f'The scenario needs "{part}", as a set of keys in {{ }} brackets.')
    attacker, target = (
        {plain_key(k): v for k, v in keys[p].items()} for p in ("attacker", "target")
    )
    if attacker.get("style") is None:
        raise InputError('In "attacker": The key "style" is missing.')
    if missing := [key for key in ("armor_class", "hit_dice") if target.get(key) is None]:
        raise InputError(f'In "target": The key "{missing[0]}" is missing.')
    fighter = decoded(attacker, Fighter, "attacker")
    book = with_entries(book, fighter.style.custom) if fighter.style else book
    keys["attacker"] = _fighter(book, fighter)
    foe = decoded(target, Foe, "target")
    keys["target"] = replace(foe, known=_maneuvers(book, foe.known))
    keys["speed"] = decoded(attacker.get("speed") or False, bool, "attacker.speed")
    keys["haste"] = decoded(attacker.get("haste", 2), Fraction, "attacker.haste")
    keys["rules"] = as_id(decoded(keys.get("rules") or "book", str, "rules"))
    scenario = decoded(keys, Scenario)
    return _declared(book, replace(scenario, plan=tuple(map(as_id, scenario.plan))))


def _fighter(book: Rulebook, fighter: Fighter) -> Fighter:
    first, _, second = as_id(fighter.character_class).partition("/")
    second, weapon = as_id(fighter.second_class) or second, as_id(fighter.weapon)
    require_class(book.classes, first, second, 'a "second_class"')
    known = _maneuvers(book, fighter.known)
    if weapon and weapon not in book.weapons and weapon not in known:
        raise InputError(f'The rules have no weapon called "{weapon[:40]}".')
    return replace(fighter, character_class=first, second_class=second, weapon=weapon, known=known)


def _maneuvers(book: Rulebook, names: tuple[str, ...]) -> tuple[str, ...]:
    if unknown := [name for name in names if not book.find_maneuver(as_id(name))]:
        raise InputError(f'The rules have no maneuver called "{unknown[0][:40]}".')
    return tuple(map(as_id, names))


def _declared(book: Rulebook, scenario: Scenario) -> Scenario:
    """Speed or Steel Cloth at the head of a plan is declared, and takes no attack."""
    while scenario.plan and scenario.plan[0] in scenario.attacker.known:
        first, *rest = scenario.plan
        profile = Profile(book, scenario.attacker)
        if traits_of(book.in_learning_order([first])).speed and profile.uses_style:
            scenario = replace(scenario, speed=True, plan=tuple(rest))
        elif made_weapons(book, [first]):
            attacker = replace(
                scenario.attacker, weapon=first, specialized=False, chosen_weapon=False
            )
            scenario = replace(scenario, attacker=attacker, plan=tuple(rest))
        else:
            break
    return scenario
