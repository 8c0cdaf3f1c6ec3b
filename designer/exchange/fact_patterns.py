"""The ways in which people type a style's numbers, and its other facts.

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
_AFTER_A_LABEL = r"[\s.]*+(?:[-=]>|→|[:=|]|is\b|of\b|[-–]-?\s|—)?\s*+"
AFTER_A_LABEL = _compile(_AFTER_A_LABEL)
# In "AC 7 attacks: 2" the word "attacks" is the label of what follows, and not of the 7.
_NO_COLON_NEXT = r"(?!\s*[:=])"


def _compile_labelled(value: str) -> re.Pattern[str]:
    return _compile(rf"{_AFTER_A_LABEL}(?P<value>{value}(?!\w)(?: \(stated\))?)")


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
    ("attacks", _compile(r"(?:[1-4]/1|[1-4]x|x[1-4])(?![\w/])")),
    ("damage", _compile(r"(?<![-–(])1[-–](?:4|6|8|10|12)(?![\w-])")),
)

# The "Body" of "AC 7, 1d6, Body".
BARE_BODY_PART = _compile(rf"(?P<value>{_BODY_PARTS})\b(?: principal\b{_NO_COLON_NEXT})?")
# How far past its label a form or a method is looked for.
MOST_LINEAGE_LETTERS = 60
# The second word of "hard form" or "lock method".
LABEL_AFTER_LINEAGE = {
    "form": _compile(rf" (?:form|style)\b{_NO_COLON_NEXT}"),
    "method": _compile(rf" method\b{_NO_COLON_NEXT}"),
}
# What comes before the method in "based on vital areas".
BASED_ON = _compile(r"\b(?:based|built|cent(?:e?red)) (?:on|around) (?:the )?$")
VERB = _compile(r"(?P<stem>[a-z]+)ing\b")
# "kicking style".
METHOD_AS_VERB = _compile(r"(?P<stem>[a-z]+)ing (?:style|art|school)\b")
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
