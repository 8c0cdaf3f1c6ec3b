"""The words that people put before a fact, or at the head of its column."""

import re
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
    "attacks rd, atts rd, attacks rnd, att rnd, num attacks, "
    "attacks round, att round, of attacks, attack multiplier, attack rate",
    "damage": "damage, dam, dmg, damage die, damage per attack, damage attack, base damage, "
    "dmg die, dam die, damage dice, base dmg, dam att, dmg att",
    "body_part": "body part, body parts, part, principal attack, principle attack, "
    "principal attack form, primary attack, principal body part, primary body part, "
    "prin att, prin attack, pr att, main attack, attack form, strikes with, attacks with, "
    "hits with, limb",
    "weapons": "weapon, weapons, weapons taught, weapons allowed, allowed weapons, wpn, wpns, "
    "weapons used, weapons known, style weapons, favored weapon, favored weapons",
    "maneuvers": "maneuver, maneuvers, special maneuvers, special maneuvers taught, manoeuvres, "
    "special manoeuvres, maneuvers taught, specials, moves, techniques, manoeuvre, "
    "manuevers, special manuevers, maneuvres, special moves, maneuvers known, "
    "maneuvers learned, spec man, sp man, spec maneuvers, mnvrs, level maneuver, rank maneuver",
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
# These are labels only if what follows suits one of their fields: "Attack: Foot", "Attack: 2/1".
_VAGUE_LABELS = {
    "form": "hard soft, h s, discipline",
    "method": "focus, emphasis, discipline, primary, category",
    "armor_class": "defense, defence, def, armour",
    "attacks": "attack, rate",
    "body_part": "attack, uses, using, primary, attack type",
    "weapons": "arms, uses, wields, armed with",
    "maneuvers": "special, special attacks, special defenses, special abilities, abilities, "
    "powers, skills, tricks, technique, man, sa, sd",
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
# The end of "Maneuver 2".
_NUMBER_OF_COLUMN = re.compile(r"(?<=[a-z])(?:\d|1[0-2])$")
_LABELS_REMEMBERED = 8192


def _index_labels() -> dict[str, str]:
    fields = {}
    for field, labels in _LABELS.items():
        for label in labels.split(","):
            fields[squash_text(label)] = field
    return fields


def _index_vague_labels() -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {}
    for field, labels in _VAGUE_LABELS.items():
        for label in labels.split(","):
            fields.setdefault(squash_text(label), []).append(field)
    return fields


# Each label, squashed, with the field that it names.
FIELDS = _index_labels()
VAGUE_FIELDS = _index_vague_labels()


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


def is_known_title(title: str) -> bool:
    return bool(field_of(title) or list_possible_fields(title))


@lru_cache(maxsize=_LABELS_REMEMBERED)
def list_possible_fields(title: str) -> tuple[str, ...]:
    """Return what a column may hold if its title is vague, is numbered, or is "Form / Method"."""
    if len(title) > _LONGEST_LABEL:
        return ()
    squashed = squash_text(title)
    if squashed in VAGUE_FIELDS:
        return tuple(VAGUE_FIELDS[squashed])
    if (key := FIELDS.get(_NUMBER_OF_COLUMN.sub("", squashed), "")) in LISTS:
        return (key,)
    keys = tuple(FIELDS.get(squash_text(part), "") for part in re.split("[/&]", title))
    return keys if len(keys) > 1 and set(keys) <= set(SCALARS) else ()
