"""The words that people put before a fact, or at the head of its column."""

from functools import lru_cache

from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import is_secret_label

_LABELS = {
    "name": "name, style, style name, martial art, martial arts, martial arts style, "
    "martial art style, martial style, school, art, name of style, fighting style",
    "form": "form, style form, type, hard or soft",
    "method": "method, principal method, principle method, primary method, main method, "
    "principle, principal",
    "armor_class": "ac, armor class, armour class, armor, base ac",
    "armor_bonus": "ac mod, ac modifier, ac bonus, ac adj, ac adjustment, armor bonus, "
    "armor class modifier, armour class modifier, armor class mod, armor class bonus, "
    "armor class adjustment",
    "attacks": "at, att, atts, atk, atks, att rd, atk rd, no att, no attacks, "
    "attacks, attacks per round, no of attacks, number of attacks, "
    "attacks round, att round, of attacks, attack multiplier, attack rate",
    "damage": "damage, dam, dmg, damage die, damage per attack, damage attack, base damage",
    "body_part": "body part, body parts, part, principal attack, principle attack, "
    "principal attack form, primary attack, principal body part, primary body part",
    "weapons": "weapon, weapons, weapons taught, weapons allowed, allowed weapons, wpn, wpns",
    "maneuvers": "maneuver, maneuvers, special maneuvers, special maneuvers taught, manoeuvres, "
    "special manoeuvres, maneuvers taught, specials, moves, techniques, manoeuvre, "
    "manuevers, special manuevers, maneuvres, special moves",
    "master": "master, teacher, sensei, taught by, founder",
    "origin": "origin, source, homeland",
    "notes": "notes, note, description, history, comments",
    "colour": "colour, color",
    "rolls": "rolls, dice rolled",
    "secrets": "secrets, secret maneuvers, secret maneuver, secret manoeuvres, secret moves, "
    "secret techniques",
    "secret_notes": "secret notes",
    "combined_from": "combined from",
    "allow_rule_breaks": "rule breaks allowed, allow rule breaks",
    "id": "id",
}
LINEAGE = ("form", "method")
NUMBERS = ("armor_class", "attacks", "damage", "body_part")
# Fields that have one value.
SCALARS = (*LINEAGE, *NUMBERS, "armor_bonus")
LISTS = ("weapons", "maneuvers")
# Fields whose value is searched for in what was typed.
FACTS = (*SCALARS, *LISTS)
# Fields whose value is the user's own words, and is never searched for facts.
TEXTS = tuple(field for field in _LABELS if field not in FACTS)
# After a number, this says that it is to be taken as written, whatever the form and method give.
STATED = "(stated)"
# An exported CSV starts with these, even if they are empty.
EXPORTED_COLUMNS = (
    *("Name", "Form", "Method", "AC", "Attacks", "Damage"),
    *("Body part", "Weapons", "Maneuvers"),
)
# These labels may be of something else, as in "Armor: none" or "Type: monastic".
LOOSE_LABELS = ("type", "armor", "part", "at", "principal", "principle")
_LONGEST_LABEL = 59
_LABELS_REMEMBERED = 2048


def _index_labels() -> dict[str, str]:
    fields = {}
    for field, labels in _LABELS.items():
        for label in labels.split(","):
            fields[squash_text(label)] = field
    return fields


# Each label, squashed, with the field that it names.
FIELDS = _index_labels()


def field_of(label: str) -> str:
    """Return the field that a label names, or "" if it names none."""
    if len(label) > _LONGEST_LABEL:
        return ""
    return _look_up_label(label)


@lru_cache(maxsize=_LABELS_REMEMBERED)
def _look_up_label(label: str) -> str:
    if field := FIELDS.get(squash_text(label)):
        return field
    return "secret_notes" if is_secret_label(label) else ""
