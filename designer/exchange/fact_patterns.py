"""The ways in which people type a style's numbers and ranks.

`*+` and `++` never give back what they have matched. Without that, two of them side by side would
try every way of sharing a long run of spaces.
"""

import re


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
_ARMOR_CLASS = r"[-−–+]?\d+"
_ATTACKS_ENDING = _any_of(
    r"\.\d+",  # 2.0
    r" ?/ ?(?:\d+|round|rd|r)",  # 2/1, 2/round
    r"[x×]",  # 2x
    r" (?:per|a) round",  # 2 a round
)
_ATTACKS = _any_of(
    _DATE,
    r"[x×] ?\d+",  # x2
    rf"\d+{_ATTACKS_ENDING}?",
)
_DAMAGE = _any_of(
    _DATE,
    r"\d+ to \d+",  # 1 to 6
    _DICE,
    r"(?:by|as|per) weapon(?: type)?|weapon|varies",
)
_BODY_PART = r"(?:hands?|foot|feet|legs?|arms?|body|head|elbows?|knees?|fists?|torso)"
# "hand", "hands and feet" or "Hand/Foot".
_BODY_PARTS = rf"{_BODY_PART}(?:\s*+(?:&|and|/|\+)\s*+{_BODY_PART})*"

# What stands between a label and its value: the ": " of "AC: 7", or the " is " of "AC is 7".
_AFTER_A_LABEL = r"[\s.]*+(?:[:=|]|is|of|-\s)?\s*+"
# In "AC 7 attacks: 2" the word "attacks" is the label of what follows, and not of the 7.
_NO_COLON_NEXT = r"(?!\s*[:=])"


def _compile_labelled(value: str) -> re.Pattern[str]:
    return _compile(rf"{_AFTER_A_LABEL}(?P<value>{value}(?!\w)(?: \(stated\))?)")


# For each field, the rest of "AC: 7" or "damage 1d6 (stated)" once the label has been read.
VALUE_AFTER_LABEL = {
    "armor_class": _compile_labelled(_ARMOR_CLASS),
    "attacks": _compile_labelled(_ATTACKS),
    "damage": _compile_labelled(_DAMAGE),
    "body_part": _compile_labelled(_BODY_PARTS),
}

# "2 attacks" or "two attacks a round".
_COUNT_OF_ATTACKS = _compile(
    r"(?P<value>\d+(?:/\d+)?|one|two|three|four) att(?:ack)?s?\b"
    rf"(?:(?: per| a|/) ?round)?{_NO_COLON_NEXT}"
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

# The "Body" of "AC 7, 1d6, Body".
BARE_BODY_PART = _compile(rf"(?P<value>{_BODY_PARTS})\b")
# The second word of "hard form" or "lock method".
LABEL_AFTER_LINEAGE = {
    "form": _compile(rf"\s+form\b{_NO_COLON_NEXT}"),
    "method": _compile(rf"\s+method\b{_NO_COLON_NEXT}"),
}

# "2", but not the 2 of "2d4", "2/1" or "2 attacks".
_RANK = r"\d{1,2}(?![\w/]| att)"
# ", ", " and ", "-", or spaces alone.
_BETWEEN_RANKS = r"(?:\s*+(?:,|&|and|-|–|to)\s*+|\s++)"
# The rest of "Lock: 1, 2 and 3" or "Lock 1-3" once the method has been read.
RANKS_AFTER_METHOD = _compile(rf"[\s:(]*+(?P<ranks>{_RANK}(?:{_BETWEEN_RANKS}{_RANK})*)")
# One item of those ranks, as its first and its last: "2", "1-3" or "1 to 3".
RANK_OR_RANGE = re.compile(r"(\d+)(?:\s*(?:-|–|to)\s*(\d+))?")

# What a player's copy prints for a secret: "A secret of the school (rank 3)".
SECRET_STAND_IN = _compile(r"a secret of the school \(rank (?P<rank>\d+)\)")
# A tag in brackets after a maneuver, which tells nothing new: "(HM)", "(soft)" or "(rank 2)".
MANEUVER_TAG = re.compile(r"(?<=\()(?:[A-Z]{1,4}|(?i:hard|soft|hard/soft|rank \d+))(?=\))")
