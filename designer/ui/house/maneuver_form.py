"""The fields of a maneuver's form. Each is shown only while it applies."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from designer.rules import Rulebook
from designer.rules.book.entries import Entry
from designer.rules.book.house_rules import as_printed
from designer.rules.book.maneuver import (
    ACTION_COSTS,
    AMOUNTS,
    ATTACKS_BY_COST,
    RANKS,
    ROLLS,
    SECRET,
    TARGETS,
    Maneuver,
    Measure,
    Requirement,
)
from designer.rules.book.saves import SAVE_FIELDS
from designer.rules.words import write_signed
from designer.ui.house import inputs
from designer.ui.house.inputs import (
    NAME,
    SECRET_NOTES,
    Field,
    InputMaker,
    Values,
    number,
    one_of,
    text_line,
    tick,
)

# The key of a value that no input holds: whether a save is asked for outside the form.
HAS_OTHER_SAVE = "has_other_save"
_SAVE_MODIFIERS = range(-6, 7)
_FEET_A_LEVEL = range(1, 100)
# A number of rolls, and of targets.
_ONE_BLOW = (1, 1)


def list_maneuver_fields(book: Rulebook, maneuver: Maneuver) -> list[Field]:
    words = book.vocabulary
    costs = {key: text for key, text in words.costs.items() if key != SECRET}
    dangers = {danger: danger.capitalize() for danger in SAVE_FIELDS}
    fields = [
        NAME,
        Field("method", "Method", one_of(_name_entries(book.listed.methods))),
        Field("rank", "Rank", number(RANKS)),
        Field("form", "Form", one_of(_name_entries(book.listed.forms))),
        Field("cost", "Cost", one_of(costs)),
        Field("trigger", "Used", one_of(words.moments), _can_be_a_reaction),
        Field("roll", "Roll", one_of(words.rolls), _is_done),
        Field("hit_bonus", "Bonus to hit", number(AMOUNTS), _is_rolled_action),
        Field("blows", "Blows", one_of(_name_blows()), _has_blows),
        Field("feet", "Range", number(_FEET_A_LEVEL, "Touch", " ft for each level"), _can_reach),
        Field("save", "Save", save_choice(), _is_done),
        Field("save_against", "Save against", one_of(dangers), _has_save),
        Field("summary", "Description", text_line(hint="A line for the card")),
        Field("note", "Own rules", inputs.paragraph),
        SECRET_NOTES,
        Field("outside_duels", "No use in a duel", tick, _has_own_rules),
    ]
    if maneuver.credit:
        fields.append(Field("credit", "Credit", text_line()))
    if maneuver.id not in as_printed(book).maneuvers:
        fields.append(Field("may_be_rolled", "In rolled styles", tick))
        fields.append(Field("secret", "Kept from the players", tick))
    return fields


def save_choice() -> InputMaker:
    saves = {None: "No save", 0: "A save negates it"}
    for modifier in _SAVE_MODIFIERS:
        if modifier != 0:
            saves[modifier] = f"A save at {write_signed(modifier)} negates it"
    return one_of(saves)


def read_field(maneuver: Maneuver, name: str) -> Any:
    """Return what the form shows in that field."""
    if name == "blows":
        return maneuver.rolls, maneuver.targets
    if name == "feet":
        return int(maneuver.reach.per_level) if maneuver.reach else None
    return getattr(maneuver, name)


def fill_in_maneuver(old: Maneuver, values: Values) -> Maneuver:
    """Return it with the values of the form and its parts. Raises `InputError`."""
    changes = dict(values)
    if trigger := changes.pop("trigger"):
        moment = old.requirement(trigger) or Requirement(trigger)
        changes["requires"] = (moment, *changes["requires"])
    changes["rolls"], changes["targets"] = changes.pop("blows") or _ONE_BLOW
    feet = changes.pop("feet")
    if feet != read_field(old, "feet"):
        changes["reach"] = Measure("foot", per_level=Fraction(feet)) if feet else None
    return replace(old, **changes)


def _name_entries(table: Mapping[str, Entry]) -> dict[str, str]:
    return {entry_id: entry.title for entry_id, entry in table.items()}


def _name_blows() -> dict[tuple[int, int], str]:
    """Return the words for each number of rolls and of targets."""
    names = {_ONE_BLOW: "One, on one foe"}
    for rolls in ROLLS[1:]:
        names[rolls, 1] = f"{rolls} on one foe"
    for targets in TARGETS[1:]:
        names[targets, targets] = f"{targets} foes, a roll for each"
        names[1, targets] = f"{targets} foes, one roll"
    return names


def _can_be_a_reaction(values: Values) -> bool:
    return values["cost"] in ATTACKS_BY_COST


def _is_reaction(values: Values) -> bool:
    return _can_be_a_reaction(values) and bool(values["trigger"])


def _is_done(values: Values) -> bool:
    """Return whether it is something that one does, and is not always at work."""
    return bool(values["cost"] != "constant")


def _is_action(values: Values) -> bool:
    return values["cost"] in ACTION_COSTS or _is_reaction(values)


def _is_rolled_action(values: Values) -> bool:
    return _is_action(values) and values["roll"] != "none"


def _has_blows(values: Values) -> bool:
    """One that has several keeps them in sight, even if it loses its roll."""
    return _is_action(values) and (values["roll"] == "hit" or values["blows"] != _ONE_BLOW)


def _can_reach(values: Values) -> bool:
    return _is_done(values) and not _is_reaction(values)


def _has_own_rules(values: Values) -> bool:
    return bool(values["note"])


def _has_save(values: Values) -> bool:
    return _is_done(values) and (values["save"] is not None or values[HAS_OTHER_SAVE])
