"""The ways in which people write the game's names and numbers."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from designer.rules.book.entries import TABLES
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import BY_WEAPON
from designer.rules.dice import Dice
from designer.rules.errors import InputError

# For each table: an id by the squashed form of each of its spellings.
Spellings = Mapping[str, Mapping[str, str]]
_NOT_LETTERS = re.compile(r"[\W_]+")
_COUNTS = ("one", "two", "three", "four")
_MONTH = r"(jan|feb|mar|mär|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)[a-zé]*\.?"
_DATE = re.compile(
    rf"\d{{1,2}}[-./ ]+{_MONTH}([-./, ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}([-./, ]+\d{{2,4}})?"
    r"|\d{4}[-/]\d\d?[-/]\d\d?([ t][\d:.z]+)?"
    r"|\d\d?[/.]\d\d?[/.]\d{2,4}( [\d:]+)?|\d\d?-\d\d?-\d{4}|[345]\d{4}",
    re.IGNORECASE,
)


def fold_text(text: str) -> str:
    """Without case or accents, so that "ryukyu" finds Ryūkyū."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = "".join(each for each in parts if not unicodedata.combining(each))
    return text.casefold().replace("-", " ")


def squash_text(text: str) -> str:
    """Its letters and digits alone, so that "Iron Skin" is "Ironskin"."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return _NOT_LETTERS.sub("", fold_text(text).replace("&", "and"))


@lru_cache(maxsize=8)
def list_spellings(book: Rulebook) -> Spellings:
    found: dict[str, dict[str, str]] = {}
    for table in TABLES:
        entries = getattr(book, table)
        every = {**getattr(entries, "guests", {}), **entries}
        found[table] = {
            squash_text(other): key for other, key in book.names.spellings.items() if key in every
        }
        found[table] |= {squash_text(name): e.id for e in every.values() for name in (e.name, e.id)}
        found[table] |= {key: key for key in every}
    return found


def to_id(known: Mapping[str, str], text: str) -> str:
    """The id that the text spells or, if none, the text."""
    return known.get(text) or known.get(squash_text(text), text)


def refuse_date(text: str, meant: str) -> None:
    if _DATE.fullmatch(text.strip()):
        raise InputError(
            f'"{text.strip()}" is a date. A spreadsheet has changed what was typed there, such as '
            f'"{meant}". Format the column as text, and type the value again.'
        )


def read_attacks(text: str) -> int:
    """ "2", "2/1" and "x2"."""
    refuse_date(text, "3/1")
    if (word := text.strip().lower()) in _COUNTS:
        return _COUNTS.index(word) + 1
    pattern = r"[x×]?\s*([0-9]{1,3})(\.0*|\s*/\s*(1|r|rd|round)|\s*[x×]|\s+(per|a) round)?"
    if not (match := re.fullmatch(pattern, text.strip().lower())):
        raise InputError(f'"{text[:40]}" is not a whole number of attacks. Write it like 2 or 2/1.')
    return int(match[1])


def read_damage(text: str) -> str:
    """ "d6", "1-6" and "2d3-1" as dice, and "varies" as by weapon."""
    refuse_date(text, "1-6")
    if squash_text(text) in (
        "byweapon",
        "asweapon",
        "perweapon",
        "weapon",
        "varies",
        "byweapontype",
    ):
        return BY_WEAPON
    span = re.fullmatch(r"([0-9]{1,3})\s*(?:[-–—]|to)\s*([0-9]{1,4})", text.strip())
    if span and (least := int(span[1])) < (most := int(span[2])):
        # As the rulebooks mean it: 2-8 is 2d4, and 2-7 is 1d6+1.
        if least and most % least == 0 and most // least > 1:
            return str(Dice.parse(f"{least}d{most // least}"))
        return str(Dice.parse(f"1d{most - least + 1}{least - 1:+}"))
    return str(Dice.parse(text.replace("–", "-")))
