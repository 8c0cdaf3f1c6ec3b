"""Foes from text as modules print it: 'Marsh Ghouls (4): AC 6; MV 9"; HD 2; hp 11'.

A table is first written out as such lines. The labelled fields are then dealt to creatures, and the
words before a creature's first field are its name. Nothing is guessed: all that is not played stays
in the notes as it was written, with a remark if it has a figure.
"""

import csv
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, islice, takewhile
from typing import Any, NamedTuple

from designer.exchange.markup import (
    MOST_CHARACTERS,
    drop_odd_characters,
    strip_inline_markup,
    unescape_markdown,
    unwrap_post,
)
from designer.rules import Foe, InputError, Rulebook
from designer.rules.book.creatures import FOE_HIT_POINTS, LARGE, MAN_SIZED, SMALL, SWORD, HitDice
from designer.rules.book.style import STYLE_ATTACKS
from designer.rules.combat.rolls import number_to_hit
from designer.rules.fighters.foe import SAVES, RoutineAttack, foe_saves, read_attack_damage
from designer.rules.names import cut_name
from designer.rules.progress import Progress, ignore_progress
from designer.rules.styles.secret_labels import (
    OPENING_TAG,
    find_label,
    find_secret_parts,
    is_secret_label,
    join_notes,
    mentions_secrecy,
    split_secret_text,
    tag_chat_spoilers,
    untag,
)
from designer.rules.words import count_noun, join_words, one_line, shorten, write_signed
from designer.storage.formats.codec import MOST_LETTERS

MOST_CREATURES = 2000
NONE_FOUND = (
    "No creature was found. Each needs its hit dice or hit points, and another number with its "
    "label, as in “Marsh Ghouls (4): AC 6; HD 2; hp 11; #AT 1; Dmg 1-6”."
)
_MOST_WORDS_IN_A_NAME = 6
_MOST_LETTERS_IN_A_HEADING = 400
_MOST_LABELS = 40
_UNARMORED = 10
_FEET_IN_AN_INCH = 10
_SIZES = {"t": SMALL, "s": SMALL, "m": MAN_SIZED, "l": LARGE, "h": LARGE, "g": LARGE}
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# Each kind of dash, of inch mark and of foot mark, and the sign for times.
_PLAIN_SIGNS = str.maketrans("–—−“”″’\u2032×", '---"""\'\'x')
_SUMS = ("total", "totals", "grand total", "subtotal", "sum", "average")
_BETWEEN_FIELDS = " \t\n;,|"
_AFTER_A_NAME = " \t\n:([.,;=|*–—-"

# The fields that we play, and the ways to label each.
_PLAYED = {
    "armor_class": r"A\.?C|Armou?r\sClass",
    "hit_dice": r"H\.?D|Hit\sDic?e",
    "hit_points": r"hps?|Hit\sPoints",
    "movement": r"MV|Move|Movement",
    "attacks": r"(?:\#\s?|No\.?\sof\s)?(?:ATT?|Atk|Attacks?)",
    # The D of "W 9, D 16, C 15" is Dexterity.
    "damage": r"(?:Dmg|Dam|Damage)(?:/Attack)?|(?-i:D)(?![:\s]*\d+[,;\s]+(?-i:C))",
    "thac0": r"THAC[0OØ]",
    "size": r"SZ|Size",
    "level": r"LVL|Level",
}
# These only say where a field ends, and where a creature starts.
_SHORT = r"(?-i:AL|SA|SD|MR|ML|XP|SV|Int|INT)"
_LONG = (
    r"Frequency|Climate/Terrain|Organi[sz]ation|Activity\sCycle|Diet|Intelligence|Alignment|Morale"
    r"|Treasure(?:\sType)?|No\.?\sAppearing|%\sin\sLair|Special\s(?:Attacks?|Defen[sc]es?)"
    r"|Magic\sResistance|Psionic\sAbility|Attack/Defense\sModes|(?:Level/)?X\.?P\.?\sValue"
)
_ANY_PLAYED = "|".join(_PLAYED.values())
_KEYS = re.compile("|".join(f"(?P<{key}>{ways})" for key, ways in _PLAYED.items()), re.IGNORECASE)
_BARE_LABEL = re.compile(rf"(?:{_LONG}|{_SHORT}|{_ANY_PLAYED})[.:]*", re.IGNORECASE)
# A word is a label before a colon or a number, or if it is short for something.
_LABEL = (
    rf"(?<![\w/])(?:(?:{_LONG}|{_SHORT}|{_ANY_PLAYED})(?=\.? ?[:=\t])"
    rf"|(?!(?-i:at|At|level|D\d++(?![-–d])))(?:{_ANY_PLAYED})(?=\.?\s{{0,3}}[-–−]?[\d½¼])"
    rf"|(?:{_SHORT}|SZ|Dmg|\#AT|(?-i:HD|MV)|(?<=[;,]\s)(?-i:D|Dam))(?=\.?\s))"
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
_ANY_HINT = re.compile(rf"\b(?:(?i:h[dp]s?|hit\s[dp]\w+)|{_SIGN})(?![a-z])")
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
_COUNT_BEFORE = re.compile(rf".*(?<!\S)(?P<count>{_NUMBER}|an?)(?: ?[x×])? (?=[^\W\d])", re.I)
_COUNT_AFTER = re.compile(rf" ?\(x?(?P<count>{_NUMBER})\)| [x×] ?(?P<times>\d{{1,3}})\b", re.I)
# What our own stat blocks start with: "Tiger (large)", "Li Wei (level 7 monk)".
_OWN_HEADING = re.compile(
    r"(?:(?P<count>\d{1,3}) × )?(?P<name>.+) \((?P<rank>small|man-sized|large|level \d+ [^()]+)\)"
)
# "F3", "level 7 monk".
_LEVEL = re.compile(r"\b(?:F|C|T|MU|M-U|level )(\d\d?)\b")
# "1-4 (x2)", "1d8+1", or a plain number. A spreadsheet's dates are none of these.
_BLOW = re.compile(
    r"(?:[/,] ?)?(\d*d\d+(?:[+-]\d+)?|\d+(?:-\d+)?)(\+\d+)?(?![\w-])(?: ?\(?x ?(\d\d?)\)?)?"
)
# "7", "2x7", "7 (x2)" or "7 each".
_HIT_POINTS = re.compile(r"[,\s]*(?:(\d\d?) ?x ?)?(\d{1,4})(?![\w-])(?: ?\(x(\d\d?)\))?(?: each)?")


@dataclass(frozen=True)
class FoeReading:
    foe: Foe
    count: int = 1
    # A sentence for each thing that is missing or doubtful.
    remarks: tuple[str, ...] = ()
    # Where its numbers start in the text, counted from 1.
    line: int = 1
    # A sentence on what stat lines often leave out, and this one does.
    usual: str = ""


class _Field(NamedTuple):
    key: str
    value: str
    # With its label.
    written: str
    # The text between the last field and this one.
    lead: str
    start: int
    end: int


class _Heading(NamedTuple):
    name: str
    number: str
    # Where the creature's part of the text starts, and where its name starts and ends.
    part_start: int
    start: int
    end: int


def is_about_creatures(text: str) -> bool:
    """Return whether the text has a creature's numbers, which no style has."""
    return bool(list_creature_lines(text))


def list_creature_lines(text: str) -> dict[int, bool]:
    """Return the number of each line with a creature's fields, and whether it is of a table."""
    if len(text) > MOST_CHARACTERS or not _ANY_HINT.search(text):
        return {}
    page = _Page(text)
    found: dict[int, bool] = {}
    for fields in page.find_creatures():
        for numbers in page.list_numbers(fields[0].start, fields[-1].start):
            # The rows of a table all stand for the same lines.
            if numbers[0] not in found:
                found |= dict.fromkeys(numbers, len(numbers) > 1)
    return found


def read_foes(book: Rulebook, text: str, progress: Progress = ignore_progress) -> list[FoeReading]:
    """Return the text's creatures in order, with an item for each number of hit points.

    The foes have no ids. Raises `InputError` for too long a text, or too many creatures.
    """
    page = _Page(text)
    creatures = page.find_creatures()
    if len(creatures) > MOST_CREATURES:
        raise InputError(f"It has more than {MOST_CREATURES:,} creatures.")
    headings = [_find_heading(fields[0]) for fields in creatures]
    starts = [0, *(each.part_start for each in headings[1:]), len(page.text)]
    # Only a part between tags, or under a heading, reaches past the next creature's name.
    tagged = [part for part in find_secret_parts(page.text) if page.text[part.start] in "[<|>"]
    is_under_secret_heading = False
    readings = []
    for fields, heading, start, end in zip(creatures, headings, starts, starts[1:], strict=False):
        progress(end / len(page.text))
        values = _ValueReader(book, heading, fields)
        counts = values.read()
        notes = page.write_notes(heading._replace(part_start=start), values.used, end)
        above = fields[0].lead.split("\n")[:-1]
        is_under_secret_heading |= any(map(_is_secret_heading, above))
        is_tagged = any(part.start < heading.end < part.end for part in tagged)
        if notes and (is_tagged or is_under_secret_heading or is_secret_label(heading.name)):
            notes = OPENING_TAG + notes
        if find_label(page.text[heading.part_start : heading.end]):
            values.remarks.append("Its name stands in secret text, but a name is never secret.")
        foe = values.add_notes(*split_secret_text(notes))
        line = page.list_numbers(fields[0].start, fields[0].start)[0][0]
        if heading.name.lower() in _SUMS:
            continue
        for hit_points, count in counts.items():
            one = replace(foe, hit_points=hit_points)
            readings.append(FoeReading(one, count, tuple(values.remarks), line, values.usual))
    return readings


def _is_secret_heading(line: str) -> bool:
    """A tag is not, since it says for itself where it ends."""
    return is_secret_label(line.strip("#*: ")) and line[:3] not in ("[sp", "[se", "[/s")


def _ends_in_secret_label(lead: str) -> bool:
    last_line = lead.rpartition("\n")[2]
    label = find_label(last_line)
    return bool(label and label.end > label.start and not last_line[label.end :].strip(" :("))


class _Page:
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

    def find_creatures(self) -> list[list[_Field]]:
        """A creature's fields end at a plain heading, or where a label comes again."""
        runs: list[list[_Field]] = []
        for new in self._find_fields():
            is_repeat = runs and any(each.key == new.key for each in runs[-1])
            opens = _OPENS_A_CREATURE.search(new.lead[-_MOST_LETTERS_IN_A_HEADING:])
            if not runs or is_repeat or opens:
                runs.append([])
            runs[-1].append(new)
        creatures = list(filter(self._is_a_creature, runs))
        # The numbers right after "DM only:" are a secret of the creature before.
        named = [each for each in creatures[1:] if not _ends_in_secret_label(each[0].lead)]
        return creatures[:1] + named

    def _is_a_creature(self, fields: list[_Field]) -> bool:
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

    def _find_fields(self) -> Iterator[_Field]:
        place = 0
        for found in _FIELD.finditer(self.text):
            label = found["label"] or "own"
            played = _KEYS.fullmatch(label)
            key = str(played.lastgroup) if played else label.lower()
            # A number in a hidden column is read like any other.
            value = untag(one_line(found["value"] or "").rstrip(", "))
            written = found[0].rstrip(_BETWEEN_FIELDS)
            end = found.start() + len(written)
            lead = self.text[place : found.start()]
            yield _Field(key, value, one_line(written), lead, found.start(), end)
            place = end

    def write_notes(self, heading: _Heading, used: list[_Field], end: int) -> str:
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


def _find_heading(first: _Field) -> _Heading:
    """Return the name and the count, which are the last words before a creature's first field."""
    lead = first.lead
    offset = first.start - len(lead)
    end = len(lead.rstrip(_AFTER_A_NAME))
    line_start = lead.rfind("\n", 0, end) + 1
    if _OWN_HEADING.fullmatch(lead, line_start, end):
        start = offset + line_start
        return _Heading(lead[line_start:end], "", start, start, offset + end)
    label = find_label(lead[line_start:end])
    is_above = "\n" in lead[end:]
    secret_start = line_start + label.start if label else end
    if label and "(" in lead[max(0, secret_start - 1) : secret_start + 2] and not is_above:
        # "Abbot Lu (secret: a fox)".
        end = len(lead[:secret_start].rstrip())
    elif is_above and (label or len(lead[line_start:end].split()) > _MOST_WORDS_IN_A_NAME):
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
    return _Heading(one_line(name), count, offset + part_start, offset + start, offset + end)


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
        return (
            ([top, *(row for row, _ in body)], body[-1][1]) if body and not is_of_styles else None
        )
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


class _ValueReader:
    """Each way of reading a value returns what it left, or raises `InputError` if it used none."""

    def __init__(self, book: Rulebook, heading: _Heading, fields: list[_Field]) -> None:
        self._book = book
        self._fields = {each.key: each for each in fields}
        own = _OWN_HEADING.fullmatch(heading.name)
        self._rank = own["rank"] if own else ""
        self._count = (own["count"] or "") if own else heading.number
        self._foe = Foe(name=cut_name(own["name"] if own else heading.name), armor_class=_UNARMORED)
        self._attacks = 0
        self._blows = [RoutineAttack(self._foe.damage)]
        self._hit_points: list[int] = []
        self.used: list[_Field] = []
        self.remarks: list[str] = []
        self.usual = ""

    def read(self) -> Counter[int | None]:
        """Read every field, and return how many creatures have each number of hit points."""
        if not 0 < len(self._foe.name.split()) <= _MOST_WORDS_IN_A_NAME:
            self.remarks.append("Its name is missing, or may be part of a sentence.")
        if self._rank and not self._rank.startswith("level"):
            self._change(size=_SIZES[self._rank[0]])
        self._read("armor_class", self._read_armor_class, "AC", f"it has AC {_UNARMORED}")
        self._read_hit_dice_or_level()
        self._read("movement", self._read_movement, "movement")
        self._read("size", self._read_size, "size")
        self._read("attacks", self._read_attacks, "number of attacks", "it has 1 for each damage")
        self._read("damage", self._read_damage, "damage", "it does 1d6")
        self._read("thac0", self._read_thac0, "THAC0")
        self._read("hit_points", self._read_hit_points, "hit points")
        self._arm()
        lacking = [] if self._hit_points else ["its hit points (so they are average)"]
        if "size" not in self._fields and not self._rank:
            lacking.append("its size (so it is man-sized)")
        if "movement" not in self._fields:
            lacking.append("its movement")
        if lacking:
            self.usual = f"The text doesn't give {join_words(lacking, 'or')}."
        return self._count_by_hit_points()

    def add_notes(self, notes: str, secret_notes: str) -> Foe:
        """Return the foe with its notes, less what our own stat blocks say there that we play."""
        if self._rank and (save := re.search(r"Saves: paralyzation \d[^.]*\.? ?", notes)):
            usual = list(foe_saves(self._book, self._foe).values())
            written = [int(number) for number in re.findall(r"\d\d?", save[0])]
            if written[0] != usual[0] and written[0] in SAVES:
                self._change(save=written[0])
            if written[1:] == usual[1:]:
                notes = notes.replace(save[0], "", 1).removeprefix("Notes: ")
        if self._rank and (healing := re.match(r"It regains (\d\d?) hp a round\. ?", notes)):
            self._change(regeneration=int(healing[1]))
            notes = notes[healing.end() :]
        if "Style:" in notes or "maneuvers:" in notes.lower():
            self.remarks.append(
                "Its martial arts are only in the notes. Give it a style to play them."
            )
        if not self._rank and re.search(r"\bAC:? ?-?\d.*\b(?:Dmg|Dam|D)\b", notes):
            self.remarks.append("Its notes may hold another creature, which has no hit dice.")
        if max(len(notes), len(secret_notes)) > MOST_LETTERS:
            self.remarks.append(f"Its notes are cut short at {MOST_LETTERS:,} characters.")
        self._change(notes=notes[:MOST_LETTERS].strip(), secret_notes=secret_notes[:MOST_LETTERS])
        return self._foe

    def _change(self, **values: Any) -> None:
        self._foe = replace(self._foe, **values)

    def _read(self, key: str, read: Callable[[str], str], noun: str, otherwise: str = "") -> None:
        so = f", so {otherwise}" if otherwise else ""
        if key not in self._fields:
            self.remarks += [f"No {noun} is given{so}."] if otherwise else []
            return
        field = self._fields[key]
        try:
            rest = read(field.value.translate(_PLAIN_SIGNS).lower())
        except InputError:
            self.remarks.append(f"“{shorten(field.written)}” can't be read as its {noun}{so}.")
            return
        if not rest.strip(" .*"):
            self.used.append(field)
        elif key not in ("size", "movement") and re.search(r"\d|^-|\bor\b", rest):
            self.remarks.append(f"Only the first part of “{shorten(field.written)}” is played.")

    def _read_armor_class(self, value: str) -> str:
        # "AC 6 [13]" says one thing twice.
        found = _match(r"([+-]?\d{1,3})(?: ?\[\d\d\])?", value)
        self._change(armor_class=int(found[1]))
        if int(found[1]) > _UNARMORED:
            self.remarks.append(f"AC {found[1]} is worse than no armor. Does that AC count up?")
        return value[found.end() :]

    def _read_hit_dice_or_level(self) -> None:
        dice = self._fields.get("hit_dice")
        words = [dice.value] if dice else [each.lead[-40:] for each in self._fields.values()]
        if not dice and "level" in self._fields:
            words.insert(0, f"level {self._fields['level'].value}")
        if level := _LEVEL.search(" ".join(words)):
            self._change(hit_dice=level[1])
            if int(level[1]):
                self.remarks.append(f"Its level, {level[1]}, is taken for its hit dice.")
        else:
            self._read("hit_dice", self._read_hit_dice, "number of hit dice", "it has 1")

    def _read_hit_dice(self, value: str) -> str:
        if re.match(r"(?:1[-d][2-7]|[1-4]) ?(?:hp|hit p)", value):
            self._change(hit_dice="0")
            return "its hit points"
        # "1-1" is one die less a point, but "4-7" is from four to seven.
        found = _match(r"1/[24]|[½¼]|\d\d?(?: ?\+ ?\d\d?|-1)?(?![\dd])", value)
        self._change(hit_dice=found[0].replace(" ", ""))
        return value[found.end() :]

    def _read_movement(self, value: str) -> str:
        if feet := re.match(r"(\d{1,2}0) ?(?:'|ft\b|feet)", value):
            self._change(movement=int(feet[1]) // _FEET_IN_AN_INCH)
            return value[feet.end() :]
        found = _match(r"([1-5]?\d)(?![\d'])\"?", value)
        self._change(movement=int(found[1]) or None)
        return value[found.end() :]

    def _read_size(self, value: str) -> str:
        found = _match(r"(?:[tsmlhg]|tiny|small|medium|man-sized|large|huge|gargantuan)\b", value)
        self._change(size=_SIZES[value[0]])
        return value if value[0] in "thg" else value[found.end() :]

    def _read_thac0(self, value: str) -> str:
        found = _match(r"(-?\d\d?)(?: ?\[[+-]?\d+\])?", value)
        usual = HitDice.parse(self._foe.hit_dice).to_hit_zero(self._book)
        # Where the table repeats its 20s, modules print 20 for our 21.
        if self._rank or int(found[1]) != number_to_hit(usual, 0):
            self._change(hit_bonus=usual - int(found[1]))
        if self._foe.hit_bonus and not self._rank:
            bonus = write_signed(self._foe.hit_bonus)
            self.remarks.append(f"Its hit dice give THAC0 {usual}, so it has {bonus} to hit.")
        return value[found.end() :]

    def _read_attacks(self, value: str) -> str:
        found = _match(r"(\d\d?)(?:/([124])\b)?(?!\d)", value)
        attacks, rounds = int(found[1]), int(found[2] or 1)
        if attacks not in STYLE_ATTACKS:
            raise InputError(value)
        self._attacks = max(1, attacks // rounds)
        return value if attacks % rounds else value[found.end() :]

    def _read_damage(self, value: str) -> str:
        blows = []
        rest = value
        while found := _BLOW.match(rest):
            damage = read_attack_damage(found[1])
            damage = read_attack_damage(damage + (found[2] or ""))
            blows += [RoutineAttack(damage)] * int(found[3] or 1)
            rest = rest[found.end() :]
        if not blows:
            raise InputError(value)
        if self._rank.startswith("level"):
            # A character's second figure is for large foes.
            self._blows = blows[:1]
            return "what is in hand"
        self._blows = blows
        # "1d4/1d4/1d8 (claw, bite)" names each run of like blows.
        runs = [list(run) for _, run in groupby(blows)]
        names = rest.strip(" ()").split(", ")
        is_named = self._rank or names == [SWORD]
        if is_named and rest and len(names) in (len(runs), len(blows)):
            runs = runs if len(names) == len(runs) else [[blow] for blow in blows]
            pairs = zip(runs, names, strict=True)
            self._blows = [replace(blow, name=name) for run, name in pairs for blow in run]
            return ""
        return rest

    def _arm(self) -> None:
        blows = self._blows[: STYLE_ATTACKS[-1]]
        if len(blows) == 1:
            blows *= self._attacks or 1
        elif self._attacks not in (0, len(blows)):
            unsure = [self._fields["attacks"], self._fields["damage"]]
            self.used = [each for each in self.used if each not in unsure]
            quoted = join_words([f"“{shorten(each.written)}”" for each in unsure])
            self.remarks.append(
                f"{quoted} don't agree, so it has {count_noun(len(blows), 'attack')}."
            )
        names = {blow.name for blow in blows}
        if names in ({SWORD}, {"missile"}):
            self._change(weapon=SWORD if SWORD in names else "", shoots=SWORD not in names)
            blows = [replace(blow, name="") for blow in blows]
        if len(set(blows)) == 1 and not blows[0].name:
            self._change(attacks=len(blows), damage=blows[0].damage)
        else:
            self._change(routine=tuple(blows))

    def _read_hit_points(self, value: str) -> str:
        points = []
        place = 0
        while found := _HIT_POINTS.match(value, place):
            points += [int(found[2])] * int(found[1] or found[3] or 1)
            place = found.end()
        if not points or not all(each in FOE_HIT_POINTS for each in points):
            raise InputError(value)
        self._hit_points = points
        return value[place:]

    def _count_by_hit_points(self) -> Counter[int | None]:
        count = int(self._count) if self._count.isdecimal() else 0
        listed = self._hit_points
        if self._count and not count:
            self.remarks.append(f"Its number, {self._count}, is for you to settle.")
        if len(listed) <= 1:
            return Counter({next(iter(listed), None): count or 1})
        if count and count != len(listed):
            self.remarks.append(f"There are {count} of them, but hit points for {len(listed)}.")
        return Counter(listed)


def _match(pattern: str, value: str) -> re.Match[str]:
    found = re.match(pattern, value)
    if not found:
        raise InputError(value)
    return found
