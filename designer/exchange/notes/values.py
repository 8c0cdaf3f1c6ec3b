"""The ways in which people type a style's numbers, and its other facts.

`*+` and `++` never give back what they have matched. Without that, two of them side by side would
try every way of sharing a long run of spaces.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from designer.exchange.markup import unquote
from designer.exchange.notes.vocabulary import STATED
from designer.rules import InputError
from designer.rules.book.spelling import read_attacks, read_damage, squash_text
from designer.rules.errors import quote_input
from designer.rules.styles.numbers import UNARMORED


def _any_of(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# "1d6", "d6" or "2".
_DICE_TERM = r"(?:\d*d\d+|\d+)"
# "1d6+1" or "1-6". In "1d6 - 2 attacks" the 2 is no part of it.
_DICE = rf"{_DICE_TERM}(?:\s?[-+–]\s?{_DICE_TERM}(?!\w| attack))*"
# What a spreadsheet makes of "2/1" or "1-6". It is matched so that the fault can quote it.
_DATE = _any_of(
    r"\d+[-/.]\d+[-/.]\d{4}",  # 1/6/2026
    r"\d{4}-\d+-\d+",  # 2026-03-01
    r"\d+[-.] ?[a-z]{3}(?:-\d+)?\b",  # 02-Jan
    r"[a-z]{3}-\d+",  # Jan-06
)
# "7" or "-3".
_ARMOR_CLASS = r"[-−–+]?\d+(?:\.\d+)?"
_ATTACKS_ENDING = _any_of(
    r"\.\d+",  # 2.0
    r",5| 1/2|½",  # 1,5 or 1 1/2, which are matched so that the fault can quote them
    r" ?/ ?(?:\d+|round|rd|r)",  # 2/1, 2/round
    r"[x×]",  # 2x
    r" (?:per|a) round",  # 2 a round
)
_ATTACKS = _any_of(
    _DATE,
    r"[x×] ?\d+",  # x2
    rf"\+?\d+{_ATTACKS_ENDING}?",
    r"one|two|three|four",
)
_DAMAGE = _any_of(
    _DATE,
    r"\d+ to \d+",  # 1 to 6
    _DICE,
    r"(?:by|as|per) weapon(?: type)?|weapon|varies",
)
BODY_PART_WORDS = (
    *("hands", "hand", "foot", "feet", "legs", "leg", "arms", "arm", "body", "head"),
    *("elbows", "elbow", "knees", "knee", "fists", "fist", "torso"),
)
_BODY_PART = _any_of(*BODY_PART_WORDS)
# "hand", "hands and feet" or "Hand/Foot".
_BODY_PARTS = rf"{_BODY_PART}(?:\s*+(?:&|and|/|\+)\s*+{_BODY_PART})*"

# What stands between a label and its value: the ": " of "AC: 7", or the " is " of "AC is 7".
AFTER_A_LABEL = _compile(r"[\s.]*+(?:[-=]>|→|[:=|]|is\b|of\b|[-–]-?\s|—)?\s*+")
# In "AC 7 attacks: 2" the word "attacks" is the label of what follows, and not of the 7.
_NO_COLON_NEXT = r"(?!\s*[:=])"


def _compile_labelled(value: str) -> re.Pattern[str]:
    return _compile(rf"{AFTER_A_LABEL.pattern}(?P<value>{value}(?!\w)(?: \(stated\))?)")


# For each field, the rest of "AC: 7" or "damage 1d6 (stated)" once the label has been read.
VALUE_AFTER_LABEL = {
    "armor_class": _compile_labelled(_ARMOR_CLASS),
    "armor_bonus": _compile_labelled(_ARMOR_CLASS),
    "attacks": _compile_labelled(_ATTACKS),
    "damage": _compile_labelled(_DAMAGE),
    "body_part": _compile_labelled(rf"{_BODY_PARTS}(?:, {_BODY_PARTS}(?= *+(?:[,;.]|$)))*"),
}

# "2 attacks" or "two attacks a round".
_COUNT_OF_ATTACKS = _compile(
    r"(?P<value>\d+(?:/\d+)?|one|two|three|four) ?(?:att(?:ack)?|atk)s?\b"
    rf"(?:(?: per| a|/) ?(?:round|rd)\b)?{_NO_COLON_NEXT}"
)
# "1d6" or "1d6+1 damage". It must begin with a die, or any number would be damage.
_DICE_OF_DAMAGE = _compile(
    rf"(?P<value>(?=\d*d\d){_DICE})(?!\w)(?: (?:damage|dmg|dam)\b{_NO_COLON_NEXT})?"
)
# "1-6 damage".
_RANGE_OF_DAMAGE = _compile(r"(?P<value>\d+[-–]\d+) (?:damage|dmg)\b")
# Values that come before their label or need none, each with its field, in the order of trial.
VALUE_BEFORE_LABEL = (
    ("attacks", _COUNT_OF_ATTACKS),
    ("damage", _DICE_OF_DAMAGE),
    ("damage", _RANGE_OF_DAMAGE),
)

# Values with no label at all, each with its field: "2/1", "x2", "1-6".
SHORTHAND_VALUES = (
    ("attacks", _compile(r"(?P<value>[1-4]/1|[1-4]x|x[1-4])(?![\w/])")),
    ("damage", _compile(r"(?<![-–(])(?P<value>1[-–](?:4|6|8|10|12))(?![\w-])")),
)

# The "Body" of "AC 7, 1d6, Body".
BARE_BODY_PART = _compile(rf"(?P<value>{_BODY_PARTS})\b(?: principal\b{_NO_COLON_NEXT})?")
# The second word of "hard form", "lock method" or "kicking style".
LABEL_AFTER_LINEAGE = {
    "form": _compile(rf" (?:form|style)\b{_NO_COLON_NEXT}"),
    "method": _compile(rf" (?:method|(?<=ing )(?:style|art|school))\b{_NO_COLON_NEXT}"),
}
# The rest of "Kick:" or "Kick maneuvers -", where the names of that method's maneuvers follow.
REST_OF_METHOD_HEADING = _compile(r"(?: man[eo]\w++)?(?=\s*+:)| man[eo]\w++")

_LEARNERS = ("students", "pupils", "practitioners", "they", "you")
_LEARNS = ("know", "knows", "learn", "learns", "get", "gets", "include", "includes")
LEARNING_STARTS = (*_LEARNERS, *_LEARNS)
# "Students learn " or "Knows ".
LEARNING = _compile(rf"(?:{_any_of(*_LEARNERS)} (?:also )?)?{_any_of(*_LEARNS)}:? (?:the )?")

# What a player's copy prints for a secret: "A secret of the school (rank 3)".
SECRET_STAND_IN = _compile(r"a secret of the school \(rank (?P<rank>\d+)\)")
# What is in brackets after a maneuver and tells nothing new: its form, or a rank's title.
MANEUVER_TAG = re.compile(r"[HMS]{1,3}|H/S|(?i:hard|soft|hard/soft)")
NOTHING_TAUGHT = _compile(
    r"(?:no (?:weapons?|(?:special )?maneuvers)(?: taught| allowed)?|unarmed(?: only)?)"
    r"(?=\s*+(?:[,;.)]|$))"
)
# The "2" of "2 Feint", or the "2nd" of "2nd: Feint", but not a signed number.
LONE_NUMBER = _compile(r"(?<![-+−])(?P<number>[0-9]{1,2})(?:st|nd|rd|th)?(?![\w/%]|[-.]\d)")
# "Level 2" or "rank 2".
LEVEL = _compile(r"(?:level|lvl|rank)\.?\s*+(?P<number>[0-9]{1,2})(?![\w/]|[-.]\d)")

_CAPITALISED = r"(?:(?:Mr|Mrs|Ms|Dr|St|[A-Z])\.|[^\W\d_a-z][\w\u0300-\u036f'’-]*+)(?!\s*+:)"
# "Old Po", "the Abbot of Wa".
PERSON = rf"(?:the )?{_CAPITALISED}(?: (?:(?:of|the|no|van|von|de) ){{0,2}}{_CAPITALISED}){{0,5}}"
# "the monks of Wa", up to the end of its clause.
_UNNAMED_PERSON = r"(?:the|an?)(?: [\w'’-]++){1,3}(?=[,;.]|$)"
# "Taught by Old Po" or "Master: Old Po".
MASTER = re.compile(
    rf"(?i:taught by\s*+:?|(?:master|sensei|teacher|founder)\s*+[:=–—-])\s*+"
    rf"(?P<name>{PERSON}|{_UNNAMED_PERSON})"
)


# What joins two body parts, once they are in title case: "Hand And Foot", "Hand&Foot".
_BETWEEN_PARTS = re.compile(r"\bAnd\b|&")
# "7", "-3", or a spreadsheet's "7.0".
_WHOLE_ARMOR_CLASS = re.compile(r"(?P<sign>[-−–+]?)\s*(?P<digits>\d{1,3})(?:\.0*)?")


# The same few numbers come in style after style.
@lru_cache(maxsize=256)
def read_value(key: str, written: str) -> int | str:
    """Return the value of one of a style's numbers. An "armor_bonus" gives the armor class."""
    is_stated = written.endswith(STATED)
    text = written.removesuffix(STATED).strip()
    if key == "attacks":
        return read_attacks(text)
    if key == "damage":
        return read_damage(text)
    if key == "body_part":
        parts = [part.strip() for part in _BETWEEN_PARTS.split(text.title())]
        return unquote(text) if is_stated else " & ".join(parts)
    match = _WHOLE_ARMOR_CLASS.fullmatch(text)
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
    if key == "body_part":
        return squash_text(str(values[0])) == squash_text(str(values[1]))
    return values[0] == values[1]


_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_WORDS = ("one", "two", "three", "four", "five", "six", "seven")
_ANY_NUMERAL = "|".join(_NUMERALS)
_ANY_WORD = f"(?a:{'|'.join(_WORDS)})"
# What stands before the first: the ": " of "Lock: 1", or the " ranks " of "Lock ranks 1-3".
_LEAD_IN = _compile(
    r"\.?(?:\s++man[eo]\w++)?[\s:=(\[]*+(?:[-–—]-?\s++)?(?:(?:ranks?|levels?|nos?\.)\s*+)?#?"
)
_UP_TO = _compile(r"(?:up to|through|thru|to)\s++(?:rank\s++)?")
# "2" or "2nd", but not the 2 of "2d4", "2/1", "2.5", "2 attacks" or "2-8 damage".
_ARABIC = _compile(
    r"(?P<rank>\d{1,2})(?:st|nd|rd|th)?"
    r"(?!\w|/1\b|/r|\.\d|(?:[-–]\d++)? (?:att(?:ack)?s?|damage|dmg)\b(?!\s*+[:=\d]))"
)
# "II", but not the "I" of "a Kick I like". In "Mental II 3" the numeral is part of a name.
_NUMERAL = re.compile(
    r"(?!I (?!and |to |through )[a-z])"
    rf"(?P<rank>{_ANY_NUMERAL}|{_ANY_NUMERAL.upper()})(?![\w'’]|[ :]++\d)"
)
# "two", but not that of "Kick, two attacks" or "Push One Finger".
_IN_WORDS = _compile(rf"(?P<rank>{_ANY_WORD})(?=\s*+(?:[,;.)&–-]|$)| (?:to|through|thru|and) )")
_TO = _compile(r"\s*+[-–—−\u2011]-?\s*+|\s++(?:to|through|thru)\s++|\.{2,3}|…")
_AND = _compile(r"\s*+(?:,\s*+(?:and\b|&)?|[&+]|and\b)\s*+#?")
# Ranks that are parted only so must rise, or the next number is something else.
_SPACE_OR_SLASH = re.compile(r"\s*+/\s*+|\s++")
# The rest of "Strike (all)" or "Strike: all ranks".
_ALL_AFTER_METHOD = _compile(
    r"(?:\s++man[eo]\w++)?[\s:(\[–—-]++all(?: (?:ranks|of them|three|four))?(?!\w|[ -]a?round)"
)
# The start of "all Strike maneuvers", "all three of the Kicks" or "first 3 ranks of Lock".
ALL_BEFORE_METHOD = _compile(
    r"(?:all|every)\s++(?:(?:three|four|[34])\s++)?(?:(?:ranks\s++)?of\s++)?(?:the\s++)?"
    rf"|first (?P<rank>[1-7]|{_ANY_WORD}) (?:(?:ranks )?(?:of|in) )?(?:the )?"
)
# The end of "all Strike maneuvers".
NOUN_AFTER_METHOD = _compile(r"\s++(?:special\s++)?(?:man[eo]\w++|moves|ranks|techniques)")


@dataclass(slots=True)
class Ranks:
    numbers: tuple[int, ...]
    end: int


def read_ranks_after_method(text: str, start: int, all_ranks: tuple[int, ...]) -> Ranks | None:
    if everything := _ALL_AFTER_METHOD.match(text, start):
        return Ranks(all_ranks, everything.end())
    lead_in = _LEAD_IN.match(text, start)
    start = lead_in.end() if lead_in else start
    if up_to := _UP_TO.match(text, start):
        last = read_ranks(text, up_to.end())
        return Ranks(tuple(range(1, last.numbers[-1] + 1)), last.end) if last else None
    return read_ranks(text, start)


def read_ranks(text: str, start: int) -> Ranks | None:
    """Return the ranks that start there. They are all figures, all numerals, or all words."""
    first = _ARABIC.match(text, start) or _IN_WORDS.match(text, start)
    first = first or _NUMERAL.match(text, start)
    if not first:
        return None
    numbers = [read_rank(first)]
    end = first.end()
    while end < len(text) and (more := _read_more_ranks(first.re, text, end, numbers[-1])):
        numbers += more.numbers
        end = more.end
    return Ranks(tuple(dict.fromkeys(numbers)), end)


def _read_more_ranks(pattern: re.Pattern[str], text: str, start: int, last: int) -> Ranks | None:
    for separator in (_TO, _AND, _SPACE_OR_SLASH):
        gap = separator.match(text, start)
        if gap and (following := pattern.match(text, gap.end())):
            rank = read_rank(following)
            if separator is not _AND and rank <= last:
                return None
            lowest = last + 1 if separator is _TO else rank
            return Ranks(tuple(range(lowest, rank + 1)), following.end())
    return None


def read_rank(match: re.Match[str]) -> int:
    written = match["rank"].lower()
    if written.isdigit():
        return int(written)
    names = _WORDS if written in _WORDS else _NUMERALS
    return names.index(written) + 1
