"""The scenario file of the `round` command, a public format."""

from dataclasses import replace
from fractions import Fraction
from os import PathLike
from pathlib import Path

from designer.rules import (
    InputError,
    Rulebook,
    Scenario,
    standard_rulebook,
    with_entries,
)
from designer.rules.fighters.fighter import Profile, made_weapons
from designer.rules.words import as_id
from designer.storage.combatant_keys import read_fighter, read_foe
from designer.storage.documents import Document, read_document, with_plain_keys
from designer.storage.style_file import WITH_STYLES


def read_scenario(path: str | PathLike[str], book: Rulebook | None = None) -> Scenario:
    """Raises `FileError`, which names the file and the cause."""
    return read_document(Path(path), lambda keys: scenario_from_json(keys, book))


def scenario_from_json(document: Document, book: Rulebook | None = None) -> Scenario:
    book = book or standard_rulebook()
    keys = with_plain_keys(document)
    for part in ("attacker", "target"):
        if not isinstance(keys.get(part), dict):
            raise InputError(f'The scenario needs "{part}", as a set of keys in {{ }} brackets.')
    attacker = with_plain_keys(keys["attacker"])
    target = with_plain_keys(keys["target"])
    if attacker.get("style") is None:
        raise InputError('In "attacker": The key "style" is missing.')
    fighter = read_fighter(book, attacker, "attacker")
    if fighter.style:
        book = with_entries(book, fighter.style.custom)
    keys["attacker"] = fighter
    keys["target"] = read_foe(book, target, "target")
    keys["speed"] = WITH_STYLES.decode(attacker.get("speed") or False, bool, "attacker.speed")
    if attacker.get("haste") is not None:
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
