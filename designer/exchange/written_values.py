"""A style's numbers and body part, from the ways in which they are written."""

import re
from functools import lru_cache

from designer.exchange.escaping import unquote
from designer.exchange.labels import LINEAGE, STATED
from designer.rules import InputError
from designer.rules.book.spelling import read_attacks, read_damage, squash_text
from designer.rules.errors import quote_input
from designer.rules.styles.numbers import UNARMORED

# The same few numbers come in style after style.
_VALUES_REMEMBERED = 256
# What joins two body parts, once they are in title case: "Hand And Foot", "Hand&Foot".
_AND = re.compile(r"\bAnd\b|&")
# "7", "-3", or a spreadsheet's "7.0".
_ARMOR_CLASS = re.compile(r"(?P<sign>[-−–+]?)\s*(?P<digits>\d{1,3})(?:\.0*)?")


@lru_cache(maxsize=_VALUES_REMEMBERED)
def read_value(key: str, written: str) -> int | str:
    """Return the value of a field of one value. An "armor_bonus" gives the armor class."""
    is_stated = written.endswith(STATED)
    text = written.removesuffix(STATED).strip()
    if key in LINEAGE:
        return text
    if key == "attacks":
        return read_attacks(text)
    if key == "damage":
        return read_damage(text)
    if key == "body_part":
        return _read_body_part(text, is_stated)
    match = _ARMOR_CLASS.fullmatch(text)
    if not match:
        raise InputError(f"{quote_input(text)} is not an armor class.")
    number = int(match["digits"])
    if key == "armor_bonus" or (match["sign"] and not is_stated):
        # People write "-3", or "+3", for an AC that is 3 better than unarmored.
        return UNARMORED - number
    return number if match["sign"] in ("", "+") else -number


def is_same_value(key: str, first: str, second: str) -> bool:
    """Return whether both say the same, as "x2" and "2/1" do."""
    if first == second:
        return True
    try:
        values = (read_value(key, first), read_value(key, second))
    except InputError:
        return False
    if key == "body_part" or key in LINEAGE:
        return squash_text(str(values[0])) == squash_text(str(values[1]))
    return values[0] == values[1]


def _read_body_part(text: str, is_stated: bool) -> str:
    if is_stated:
        return unquote(text)
    return " & ".join(part.strip() for part in _AND.split(text.title()))
