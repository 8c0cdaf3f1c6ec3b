"""Where the creatures of a text are: the labelled fields of each, and the name before them.

A table is first written out as lines such as 'Marsh Ghouls (4): AC 6; MV 9"; HD 2; hp 11'.
"""

import csv
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from designer.exchange.markup import (
    MOST_CHARACTERS,
    drop_odd_characters,
    strip_inline_markup,
    unescape_markdown,
    unwrap_post,
)
from designer.rules.styles.secret_labels import (
    find_label,
    join_notes,
    mentions_secrecy,
    tag_chat_spoilers,
    untag,
)
from designer.rules.words import one_line

MOST_WORDS_IN_A_NAME = 6
_MOST_LETTERS_IN_A_HEADING = 400
_MOST_LABELS = 40
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_BETWEEN_FIELDS = " \t\n;,|"
_AFTER_A_NAME = " \t\n:([.,;=|*–—-"

# The D of "W 9, D 16, C 15" is Dexterity.
_DAMAGE_D = r"(?-i:D)(?![:\s]*\d+[,;\s]+(?-i:C))"
# The fields that we play, and the ways to label each.
_PLAYED = {
    "armor_class": r"A\.?C|Armou?r\sClass",
    "hit_dice": r"H\.?D|Hit\sDic?e",
    "hit_points": r"H\.?Ps?|Hit\sPoints",
    "movement": r"MV|Move|Movement",
    "attacks": r"(?:\#\s?|No\.?\sof\s)?(?:ATT?|Atk|Attacks?)",
    "damage": rf"(?:Dmg|Dam|Damage|DG)(?:/Attack)?|{_DAMAGE_D}",
    "thac0": r"THAC[0OØ]",
    "size": r"SZ|Size",
    "level": r"LVL|Level",
}
# These only say where a field ends, and where a creature starts.
_SHORT = r"(?-i:AL|SA|SD|MR|ML|XP|SV|Int|INT|No\.\sEnc)"
_LONG = (
    r"Frequency|Climate/Terrain|Organi[sz]ation|Activity\sCycle|Diet|Intelligence|Alignment|Morale"
    r"|Treasure(?:\sType)?|No\.?\sAppearing|%\sin\sLair|Special\s(?:Attacks?|Defen[sc]es?)"
    r"|Magic\sResistance|Psionic\sAbility|Attack/Defense\sModes|(?:Level/)?X\.?P\.?\sValue"
    r"|Save(?:\sAs)?"
)
_ANY_PLAYED = "|".join(_PLAYED.values())
_KEYS = re.compile("|".join(f"(?P<{key}>{ways})" for key, ways in _PLAYED.items()), re.IGNORECASE)
_BARE_LABEL = re.compile(rf"(?:{_LONG}|{_SHORT}|{_ANY_PLAYED})[.:]*", re.IGNORECASE)
# A word is a label before a colon or a number, or if it is short for something.
_LABEL = (
    rf"(?<![\w/])(?:(?:{_LONG}|{_SHORT}|{_ANY_PLAYED})(?=\.? ?[:=\t])"
    r"|(?<!special\s)(?!(?-i:[aA]t\b|attack|level|D\d++(?![-–d])))"
    rf"(?:{_ANY_PLAYED})(?=\.?\s{{0,3}}[-–−]?[\d½¼])"
    rf"|(?:{_SHORT}|SZ|Dmg|\#AT|(?-i:HD|MV)|(?<=[;,]\s)(?:{_DAMAGE_D}|(?-i:Dam)))(?=\.?\s))"
)
_FIELD = re.compile(
    # The end of one of our own stat blocks, where numbers are not the creature's.
    r"(?<=\.\s)(?-i:(?:(?:Other attacks|Armor):\s(?s:.{0,3000}?))?Saves:\sparalyzation\s\d).*"
    rf"|(?P<label>{_LABEL})\.?(?: ?[:=])?[ \t]*+(?:\n(?!\n))?"
    # A value has its brackets. It ends at a label or with its sentence, and may be wrapped.
    r"(?P<value>(?:\((?![^()]*\bAC\b)[^()]{0,200}\)|\[[^][]{0,200}\]"
    rf"|(?!{_LABEL}|(?<!\bft)\.(?:\s|$))[^][();|\t\n]|(?<=[-–,/+])\n(?!\n)){{0,400}})",
    re.IGNORECASE,
)
# What no style has, besides hit points. "MV 4" may be a rank of Movement.
_SIGN = r"HD|THAC[0O]|AL|SZ|XP|LVL|Int|(?i:frequency|alignment|morale)|MV:? (?:9|\d\d)"
_SIGN_OF_A_CREATURE = re.compile(rf"\b(?:{_SIGN})\b")
# One quick look shows that most notes on styles have no creature.
_ANY_HINT = re.compile(rf"\b(?:(?i:h\.?[dp]s?|hit\s[dp]\w+)|{_SIGN})(?![a-z])")
_SIGN_OF_A_STYLE = re.compile(
    r"maneuvers|body part|principal|(?:kick|lock|push|strike|throw|mental|area):? \d", re.IGNORECASE
)
_OPENS_A_CREATURE = re.compile(r"[^\W\d_].*(?:[:(\[]|\s[-–—])\s*$|\n\n.*[^\W\d_]")
# The end of a sentence or a line, with any bullet after it. "Sgt. Ma" is one name.
_BEFORE_A_NAME = re.compile(
    r"(?:^|(?<!\b[A-Z])(?<!\b(?:Mr|St|Lt|Dr))(?<!Sgt)(?<!Capt)[.!?;]\s|\n|\t)"
    r"(?:[\s#>*•·=|,;.)\]–—-]|Name[:\t]|and\s|\[(?:secret|spoiler)\])*"
)
_NUMBER = rf"\d{{1,3}}(?:[-–d]\d+)?|{'|'.join(_NUMBER_WORDS)}"
# "4 imps", "A band of 4 imps" or "Here lurk 4 imps". In "One of the 6 imps", "The ogre who ate
# 3 monks" or "10 foot snake" the number counts something else.
_COUNT_BEFORE = re.compile(
    r"(?:.*?: |\D*?(?:,|\b(?:is|are|by|(?:lurk|stand|sit|lie|wait|live|dwell|hide|hold)s?|"
    r"contains?|(?:band|pack|gang|group|party|patrol|troop|swarm) of)) )?"
    rf"(?:the )?(?P<count>{_NUMBER}|an?)(?: ?[x×])? (?=[^\W\d])"
    r"(?!.* \d|(?:of|or|to|dozen|score|hundred)\b)"
    r"(?!(?:foot|feet|ft|hd|level|years?|headed|eyed|legged|tailed)\b)",
    re.IGNORECASE,
)
# What may be a count or a room's number, and is seldom part of a name.
NOT_OF_A_NAME = re.compile(
    rf"[\d:]|\b(?:{_NUMBER}|\w+teen|(?:twen|thir|for|fif|six)ty|hundred|dozen|pair|couple|several"
    r"|some)\b",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(rf" ?\(x?(?P<count>{_NUMBER})\)| [x×] ?(?P<times>\d{{1,3}})\b", re.I)
# What our own stat blocks start with: "Tiger (large)", "Li Wei (level 7 monk)".
OWN_HEADING = re.compile(
    r"(?:(?P<count>\d{1,3}) × )?(?P<name>.+) \((?P<rank>small|man-sized|large|level \d+ [^()]+)\)"
)


class StatField(NamedTuple):
    key: str
    value: str
    # With its label.
    written: str
    # The text between the last field and this one.
    lead: str
    start: int
    end: int


class StatHeading(NamedTuple):
    name: str
    number: str
    # Where the creature's part of the text starts, and where its name starts and ends.
    part_start: int
    start: int
    end: int


def list_creature_lines(text: str) -> dict[int, bool]:
    """Return the number of each line with a creature's fields, and whether it is of a table."""
    if len(text) > MOST_CHARACTERS or not _ANY_HINT.search(text):
        return {}
    page = StatText(text)
    found: dict[int, bool] = {}
    for fields in page.find_creatures():
        for numbers in page.list_numbers(fields[0].start, fields[-1].start):
            # The rows of a table all stand for the same lines.
            if numbers[0] not in found:
                found |= dict.fromkeys(numbers, len(numbers) > 1)
    return found


def _ends_in_secret_label(lead: str) -> bool:
    last_line = lead.rpartition("\n")[2]
    label = find_label(last_line)
    return bool(label and label.end > label.start and not last_line[label.end :].strip(" :("))


class StatText:
    """The text with no markup and no tables."""

    def __init__(self, text: str) -> None:
        lines = unwrap_post(text)
        written = list(_write_out_tables([_drop_markup(line) for line in lines]))
        self._numbers = [numbers for _, numbers in written]
        self._starts = [0, *accumulate(len(line) + 1 for line, _ in written)]
        self.text = "\n".join(line for line, _ in written)

    def list_numbers(self, start: int, end: int) -> list[range]:
        """Return, for each line between those places, the pasted lines that it stands for."""
        first = bisect_right(self._starts, start) - 1
        return self._numbers[first : bisect_right(self._starts, end)]

    def find_creatures(self) -> list[list[StatField]]:
        """A creature's fields end at a plain heading, or where a label comes again."""
        runs: list[list[StatField]] = []
        for new in self._find_fields(0, len(self.text)):
            is_repeat = runs and any(each.key == new.key for each in runs[-1])
            opens = _OPENS_A_CREATURE.search(new.lead[-_MOST_LETTERS_IN_A_HEADING:])
            if not runs or is_repeat or opens:
                runs.append([])
            runs[-1].append(new)
        creatures = list(filter(self._is_a_creature, runs))
        # The numbers right after "DM only:" are a secret of the creature before.
        named = [each for each in creatures[1:] if not _ends_in_secret_label(each[0].lead)]
        return creatures[:1] + named

    def _is_a_creature(self, fields: list[StatField]) -> bool:
        keys = {each.key for each in fields} & _PLAYED.keys()
        for each in fields:
            # A style's notes may speak of "foes under HD 4".
            is_in_sentence = each is not fields[0] and each.lead[-3:-1].isalpha()
            if each.key in ("hit_dice", "hit_points") and not is_in_sentence:
                return len(keys) > 1
        around = self.text[fields[0].start : fields[-1].end + _MOST_LETTERS_IN_A_HEADING]
        has_sign = _SIGN_OF_A_CREATURE.search(self.text, fields[0].start, fields[-1].end)
        is_style = _SIGN_OF_A_STYLE.search(around.partition("\n\n")[0])
        return "armor_class" in keys and len(keys) > 1 and bool(has_sign) and not is_style

    def _find_fields(self, place: int, stop: int) -> Iterator[StatField]:
        for found in _FIELD.finditer(self.text, place, stop):
            label = found["label"] or "own"
            played = _KEYS.fullmatch(label)
            key = str(played.lastgroup) if played else label.lower()
            # A number in a hidden column is read like any other.
            value = untag(one_line(found["value"] or "").rstrip(", "))
            written = found[0].rstrip(_BETWEEN_FIELDS)
            end = found.start() + len(written)
            lead = self.text[place : found.start()]
            yield StatField(key, value, one_line(written), lead, found.start(), end)
            place = end

    def has_more_numbers(self, start: int, end: int) -> bool:
        """Return whether an AC or a damage is labelled between those places."""
        fields = self._find_fields(start, end)
        return any(each.key in ("armor_class", "damage") and each.value for each in fields)

    def write_notes(self, heading: StatHeading, used: list[StatField], end: int) -> str:
        """Return the creature's part of the text, but for its name and the fields that are used."""
        pieces = []
        place = heading.end
        for each in sorted(used, key=lambda field: field.start):
            pieces.append(self.text[place : each.start])
            place = each.end
        pieces.append(self.text[place:end].rstrip(" \n#•·-"))
        if pieces[0].strip() in ("(", "["):
            pieces[-1] = re.sub(r"^([^][()]*)[)\]]", r"\1", pieces[-1])
        if not mentions_secrecy(pieces[0]):
            pieces[0] = pieces[0].lstrip(_AFTER_A_NAME).rstrip("([")
        pieces[0] = pieces[0].replace("): ", ")")
        pieces = [each.lstrip("." + _BETWEEN_FIELDS).rstrip(_BETWEEN_FIELDS) for each in pieces]
        # Some labels of secrets count only on a line of their own.
        listed = ("\n" if any(map(mentions_secrecy, pieces)) else "; ").join(filter(None, pieces))
        opening = self.text[heading.part_start : heading.start].strip(" \t\n#*•·=|-")
        return join_notes(opening.removesuffix("Name:"), listed)


def find_heading(first: StatField) -> StatHeading:
    """Return the name and the count, which are the last words before a creature's first field."""
    lead = first.lead
    offset = first.start - len(lead)
    end = len(lead.rstrip(_AFTER_A_NAME))
    line_start = lead.rfind("\n", 0, end) + 1
    if OWN_HEADING.fullmatch(lead, line_start, end):
        start = offset + line_start
        return StatHeading(lead[line_start:end], "", start, start, offset + end)
    label = find_label(lead[line_start:end])
    is_above = "\n" in lead[end:]
    secret_start = line_start + label.start if label else end
    if label and "(" in lead[max(0, secret_start - 1) : secret_start + 2] and not is_above:
        # "Abbot Lu (secret: a fox)".
        end = len(lead[:secret_start].rstrip())
    elif is_above and (label or len(lead[line_start:end].split()) > MOST_WORDS_IN_A_NAME):
        # A description or a secret may stand between the name and the numbers.
        end = len(lead[:line_start].rstrip()) or end
    earliest = max(0, end - _MOST_LETTERS_IN_A_HEADING)
    start = max((each.end() for each in _BEFORE_A_NAME.finditer(lead, earliest, end)), default=end)
    part_start = min(start, secret_start)
    if label and line_start + label.end < end:
        start = max(start, line_start + label.end)
    name = lead[start:end]
    count = ""
    if after := _COUNT_AFTER.search(name):
        count = after["count"] or after["times"]
        name = name[: after.start()]
        end = start + after.end()
    else:
        # "Old Wu (hm F4; AC 5" has a field with no label first.
        name = re.split(r" \((?![^()]*\))|: (?=[^:]*\d$)", name)[0]
        end = start + len(name)
        if before := _COUNT_BEFORE.match(name):
            count = before["count"].lower()
            name = name[before.end() :]
            start += before.start("count")
    if count.lower() in _NUMBER_WORDS:
        count = str(_NUMBER_WORDS.index(count.lower()) + 1)
    count = "" if count in ("a", "an") else count
    return StatHeading(one_line(name), count, offset + part_start, offset + start, offset + end)


def _drop_markup(line: str) -> str:
    plain = tag_chat_spoilers(unescape_markdown(strip_inline_markup(line)))
    plain = drop_odd_characters(plain.removeprefix("> "))
    if plain.startswith("|"):
        return "\t".join(cell.strip() for cell in plain.strip()[1:].removesuffix("|").split("|"))
    return plain.rstrip(" ")


def _write_out_tables(lines: list[str]) -> Iterator[tuple[str, range]]:
    """Yield each line with the numbers that it stands for. A table gives one to a creature."""
    index = 0
    while index < len(lines):
        tables = (_read_table(lines, index, each) for each in "\t,; " if each in lines[index])
        rows, end = next(filter(None, tables), ([], index + 1))
        numbers = range(index + 1, end + 1)
        if not rows:
            yield lines[index], numbers
        for row in rows[1:]:
            yield _write_row(rows[0], row), numbers
        index = end


def _split_rows(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[list[str], int]]:
    """Yield the cells of each row that has any, with the index of the line after it."""
    rest = (f"{lines[at]}\n" for at in range(start, len(lines)))
    if delimiter == " ":
        rest = (re.sub(" {2,}", "\t", line) for line in rest)
    reader = csv.reader(rest, delimiter=delimiter.replace(" ", "\t"))
    with suppress(csv.Error):
        for cells in reader:
            if "".join(cells).strip("-:= "):
                yield [one_line(cell) for cell in cells], start + reader.line_num


def _count_played(cells: list[str]) -> int:
    return sum(bool(_KEYS.fullmatch(cell.rstrip(".:"))) for cell in cells)


def _read_table(lines: list[str], start: int, delimiter: str) -> tuple[list[list[str]], int] | None:
    """Return the labels and a row for each creature, and the index of the line after them."""
    rows = _split_rows(lines, start, delimiter)
    top, _ = next(rows, ([], start))
    if len(top) < 2 or any(cell[:1].isdigit() for cell in top):
        return None
    if _count_played(top) > 1:
        body = list(takewhile(lambda row: len(row[0]) > 2 > _count_played(row[0]), rows))
        is_of_styles = _SIGN_OF_A_STYLE.search(lines[start]) and not _ANY_HINT.search(lines[start])
        if not body or is_of_styles:
            return None
        return [top, *(row for row, _ in body)], body[-1][1]
    if _BARE_LABEL.fullmatch(top[0]):
        return None
    rows = islice(rows, _MOST_LABELS)
    body = list(takewhile(lambda row: len(row[0]) > 1 and _BARE_LABEL.fullmatch(row[0][0]), rows))
    if _count_played([row[0] for row, _ in body]) < 2:
        return None
    # The labels are down its side, and the corner may be missing.
    names = top[1:] if len(top) >= len(body[0][0]) else top
    padded = [row + [""] * len(names) for row, _ in body]
    return [list(each) for each in zip(["Name", *names], *padded, strict=False)], body[-1][1]


def _write_row(labels: list[str], row: list[str]) -> str:
    name = count = ""
    fields: list[str] = []
    others: list[str] = []
    titles = [label.rstrip(":") for label in labels] + [""] * len(row)
    for title, cell in zip(titles, row, strict=False):
        if cell and title.lower() in ("#", "no", "no.", "number", "count", "qty"):
            count = f" ({cell})"
        elif cell and _BARE_LABEL.fullmatch(title):
            fields.append(f"{title}: {cell}")
        elif cell and not name and not mentions_secrecy(title):
            name = cell
        elif cell:
            # Other columns go last, since they may hold anything.
            others.append(f"{title}: {cell}".lstrip(": "))
    return f"{name}{count}: {'; '.join(fields + others)}"
