"""The ways in which people write the game's names and numbers, and finding a weapon by any."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.rules.book.entries import TABLES
from designer.rules.book.gear import Weapon
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import BY_WEAPON
from designer.rules.dice import Dice
from designer.rules.errors import InputError, quote_input
from designer.rules.names import drop_isolates

# For each table: an id by the squashed form of each of its spellings.
Spellings = Mapping[str, Mapping[str, str]]
_NOT_LETTERS = re.compile(r"[\W_]+")
# Dropping these from bytes is several times quicker than that pattern.
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
_COUNTS = ("one", "two", "three", "four")
_ATTACKS = re.compile(r"[x×]?\s*([0-9]{1,3})(\.0*|\s*/\s*(1|r|rd|round)|\s*[x×]|\s+(per|a) round)?")
_DAMAGE_RANGE = re.compile(r"([0-9]{1,3})\s*(?:[-−–—]|to)\s*([0-9]{1,4})")
_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)
# These are rolled by halving a real die.
_HALVED_DICE = (2, 3)
_BY_WEAPON_SPELLINGS = ("byweapon", "asweapon", "perweapon", "weapon", "varies", "byweapontype")

_MONTH = r"(jan|feb|mar|mär|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)[a-zé]*\.?"
_DATE_PATTERNS = (
    rf"\d{{1,2}}[-./ ]+{_MONTH}([-./, ]+\d{{2,4}})?",  # 3-Jan
    rf"{_MONTH}[-./ ]+\d{{1,4}}([-./, ]+\d{{2,4}})?",  # Jan 3, 2024
    r"\d{4}[-/]\d\d?[-/]\d\d?([ t][\d:.z]+)?",  # 2024-01-03
    r"\d\d?[/.]\d\d?[/.]\d{2,4}( [\d:]+)?",  # 3/1/24
    r"\d\d?-\d\d?-\d{4}",  # 3-1-2024
    r"[345]\d{4}",  # 45294, a spreadsheet's count of days
)
_DATE = re.compile("|".join(_DATE_PATTERNS), re.IGNORECASE)
# How well a name fits what was typed. The best is least.
_WHOLE_NAME, _START_OF_NAME, _START_OF_WORD, _ANYWHERE = range(4)


def fold_text(text: str) -> str:
    """Return the text without case or accents, so that "ryukyu" finds Ryūkyū."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", drop_isolates(text))
        text = "".join(each for each in parts if not unicodedata.combining(each))
    return text.casefold().replace("-", " ")


def squash_text(text: str) -> str:
    """Return the letters and digits alone, so that "Iron Skin" is "Ironskin"."""
    if text.isascii():
        return text.lower().replace("&", "and").encode().translate(None, _ASCII_SIGNS).decode()
    return _NOT_LETTERS.sub("", fold_text(text).replace("&", "and"))


@lru_cache(maxsize=8)
def list_spellings(book: Rulebook) -> Spellings:
    return {table: _list_table_spellings(book, table) for table in TABLES}


def _list_table_spellings(book: Rulebook, table: str) -> dict[str, str]:
    # A guest's spellings give way to any other's.
    by_id = getattr(book, table)
    entries = {
        key: by_id[key] for key in sorted(by_id, key=lambda key: (table, key) not in book.guests)
    }
    # Where two spellings are alike, the later wins: an exact id beats all the others.
    ids = {}
    for entry in entries.values():
        for other_name in getattr(entry, "other_names", ()):
            ids[squash_text(other_name)] = entry.id
    for other_name, entry_id in book.names.spellings.items():
        if entry_id in entries:
            ids[squash_text(other_name)] = entry_id
    for entry in entries.values():
        ids[squash_text(entry.name)] = entry.id
        ids[squash_text(entry.id)] = entry.id
    for entry_id in entries:
        ids[entry_id] = entry_id
    return ids


def to_id(known: Mapping[str, str], text: str) -> str:
    """Return the id that the text spells or, if none, the text."""
    return known.get(text) or known.get(squash_text(text), text)


def refuse_date(text: str, meant: str) -> None:
    if _DATE.fullmatch(text.strip()):
        raise InputError(
            f'"{text.strip()}" is a date. A spreadsheet has changed what was typed there, such as '
            f'"{meant}". Format the column as text, and type the value again.'
        )


def read_attacks(text: str) -> int:
    """Return the number of attacks in a text such as "2", "two", "2/1" or "x2"."""
    refuse_date(text, "3/1")
    typed = text.strip().lower()
    if typed in _COUNTS:
        return _COUNTS.index(typed) + 1
    match = _ATTACKS.fullmatch(typed)
    if match is None:
        raise InputError(
            f"{quote_input(text)} is not a whole number of attacks. Write it like 2 or 2/1."
        )
    return int(match[1])


def read_damage(text: str) -> str:
    """Return "d6", "1-6" or "2d3-1" written as dice, and "varies" as "by weapon"."""
    refuse_date(text, "1-6")
    if squash_text(text) in _BY_WEAPON_SPELLINGS:
        return BY_WEAPON
    return str(read_range(text) or Dice.parse(text.replace("–", "-")))


def read_range(text: str) -> Dice | None:
    """Return the dice for a range such as "2-8", or None if the text is no range."""
    match = _DAMAGE_RANGE.fullmatch(text.strip())
    if match is None:
        return None
    least = int(match[1])
    most = int(match[2])
    if least >= most:
        return None
    # Parsing refuses more dice or sides than any roll may have.
    return Dice.parse(str(_dice_for_range(least, most)))


def _dice_for_range(least: int, most: int) -> Dice:
    """Ruling: real dice with nothing added if any fit, and otherwise the fewest dice that do."""
    for sides in _REAL_DICE:
        if least * sides == most:
            return Dice(((least, sides),))
    span = most - least
    for count in range(1, least + 1):
        for sides in (*_REAL_DICE, *_HALVED_DICE):
            if count * (sides - 1) == span:
                return Dice(((count, sides),), least - count)
    return Dice(((1, span + 1),), least - 1)


class WeaponMatch(NamedTuple):
    weapon: Weapon
    # The other name that it was found by, or nothing if its own name fits as well.
    other_name: str = ""


def search_weapons(weapons: Iterable[Weapon], typed: str) -> list[WeaponMatch]:
    """Return the weapons that the text names, the best first and otherwise in the order given.

    Case, accents, spaces and hyphens don't count. With nothing typed, every weapon is found.
    """
    if not typed.strip():
        return [WeaponMatch(weapon) for weapon in weapons]
    found = []
    for weapon in weapons:
        names = [(weapon.name, ""), (weapon.id, "")]
        names += [(other_name, other_name) for other_name in weapon.other_names]
        fits = []
        for name, other_name in names:
            fit = _rate_fit(name, typed)
            if fit is not None:
                fits.append((fit, other_name))
        if fits:
            fit, other_name = min(fits)
            # A weapon's own name beats another weapon's other name.
            found.append(((fit, bool(other_name)), WeaponMatch(weapon, other_name)))
    found.sort(key=lambda each: each[0])
    return [match for _, match in found]


def _rate_fit(name: str, typed: str) -> int | None:
    wanted = squash_text(typed)
    letters = squash_text(name)
    if not wanted:
        return None
    if letters == wanted:
        return _WHOLE_NAME
    if letters.startswith(wanted):
        return _START_OF_NAME
    # The words may come in any order, so that "large shuriken" finds "Shuriken, large star".
    words = _split_words(name)
    if all(any(word.startswith(start) for word in words) for start in _split_words(typed)):
        return _START_OF_WORD
    return _ANYWHERE if wanted in letters else None


def _split_words(text: str) -> list[str]:
    return [squash_text(word) for word in fold_text(text).split()]
