"""Finding creatures in text as modules print it: 'Marsh Ghouls (4): AC 6; MV 9"; HD 2; hp 11'.

A table is first written out as such lines. The labelled fields are then dealt to creatures, and the
words before a creature's first field are its name. `stat_values.py` reads what each field says.
All that is not played stays, as it was written, in the notes.
"""

import csv
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from designer.exchange.escaping import drop_odd_characters, unescape_markdown
from designer.exchange.markup import strip_inline_markup
from designer.exchange.posts import unwrap_post
from designer.exchange.stat_values import LEVEL, OWN_HEADING, Field, ValueReader
from designer.exchange.typed_lines import MOST_CHARACTERS, TOO_LONG, split_lines
from designer.rules import Foe, InputError, Rulebook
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
from designer.rules.words import one_line

MOST_CREATURES = 2000
NONE_FOUND = (
    "No creature was found. Each needs its hit dice or hit points, and another number with its "
    "label, as in “Marsh Ghouls (4): AC 6; HD 2; hp 11; #AT 1; Dmg 1-6”."
)
_MOST_WORDS_IN_A_NAME = 6
_MOST_LABELS = 40
_SPACES = "  "
_MOST_LETTERS_LOOKED_AHEAD = 200
_MOST_LETTERS_IN_A_HEADING = 400

# The fields that we play, and the ways to label each.
_PLAYED = {
    "armor_class": r"AC|A\.C|Armou?r\sClass",
    "hit_dice": r"HD|H\.D|Hit\sDi[c]?e",
    "hit_points": r"hps?|h\.p|HTK|Hit\sPoints",
    "movement": r"MV|Mov|Move|Movement(?:\sRate)?",
    "attacks": r"(?:\#\s?|No\.?\s(?:of\s)?|Number\sof\s)?(?:ATT?|Atks?|Atts|Attacks?)"
    r"(?:/R(?:oun)?d|\sper\sround)?",
    "damage": r"(?:Dmg|Dam|Damage)(?:\s?(?:/|per)\s?Att(?:ack)?s?)?|DG|D/A"
    # The D of "W 9, D 16, C 15" is Dexterity.
    r"|(?-i:D)(?![:\s]*\d+[,;\s]+(?-i:C))",
    "thac0": r"THAC[0OØ]",
    "size": r"SZ|Size",
    "level": r"LVL|Level",
}
# Those that only say where a field ends, and where a creature starts.
_OTHER_SHORT = r"(?-i:AL|SA|SD|MR|ML|XP|EXP|SV|TT|Int|INT|IN|Str|STR|Dex|DEX)"
_OTHER_LONG = (
    r"Frequency|Climate/Terrain|Organi[sz]ation|Activity\sCycle|Diet|Intelligence|Alignment|Morale"
    r"|Treasure(?:\sType)?|No\.?\s(?:Appearing|Encountered)|%\sin\sLair|Lair\sProbability|Save\sAs"
    r"|Special\s(?:Attacks?|Defen[sc]es?)|Magic\sResistance|Psionic\sAbility|Attack/Defense\sModes"
    r"|(?:Level/)?X\.?P\.?(?:\sValue)?"
)
_ANY_PLAYED = "|".join(_PLAYED.values())
_KEYS = {key: re.compile(rf"(?:{ways})[.:]*", re.IGNORECASE) for key, ways in _PLAYED.items()}
_BARE_LABEL = re.compile(rf"(?:{_ANY_PLAYED}|{_OTHER_LONG}|{_OTHER_SHORT})[.:]*", re.IGNORECASE)
# A word is a label before a colon or a number, or if it is short for something. The ordinary words
# "at" and "level" must also start their field.
_LABEL = (
    rf"(?<![\w/])(?:(?:{_OTHER_LONG}|{_OTHER_SHORT}|{_ANY_PLAYED})(?=\.?[ ]?[:=\t])"
    rf"|(?:(?<=[;,]\s)|(?!(?-i:at|At|D\d++(?![-–d]))|level|attacks?\s\d+\s(?:in|times)))(?:{_ANY_PLAYED})"
    r"(?=\.?\s{0,3}[-–−]?[ ]?[\d½¼])"
    rf"|(?:{_OTHER_SHORT}|SZ|Dmg|THAC0|\#\s?ATT?|(?-i:HD|MV))(?=\.?\s)"
    r"|(?<=[;,]\s)(?-i:D|Dam|Damage|Size|Move|Atk|Att)(?=\.?\s(?!\d))"
    r"|(?<=\n)(?-i:Damage|Size)(?=[ ](?:by|[SML])\b))"
)
# "4 HD, 22 hp".
_LABEL_LAST = (
    r"(?:(?<=[,;]\s)|(?<=\()|(?<=:\s)(?=\S+\s?HD))\d+(?:[+-]\d+)?\s?(?:HD|hp)(?=[,;.)]|\n|$)"
)
_VALUE = (
    # What is in brackets belongs to the value, unless it is a creature's own numbers.
    r"(?:(?![(\[](?=[^()]{0,200}\bAC\b)[^()]{0,200}\b(?:HD|hp)\b)"
    r"(?:\([^()]{0,200}\)|\[[^][]{0,200}\])"
    # It ends at a label, at the next creature's name, or with its sentence.
    rf"|(?!{_LABEL}|{_LABEL_LAST}|,\s[^\W\d][^,;:()\n]{{1,60}}(?:\(\d+\))?[:(]\s?(?:AC|HD)\b"
    r"|(?<!\bft)(?<!\bvs)\.(?:\s|$))[^][();|\t\n]"
    # A line may be wrapped in the middle of it.
    r"|(?:(?<=[-–,/+])|(?<=\bor)|(?=\n(?:[(/+]|or\b|each\b|[-–\d, ]+;)))\n(?!\n)){0,400}"
)
_FIELD = re.compile(
    # The end of one of our own stat blocks, where numbers are not the creature's.
    r"(?P<own>(?<=\.\s)(?-i:(?:(?:Other\sattacks|Armor):\s(?s:.{0,3000}?))?"
    r"Saves:\sparalyzation\s\d).*)"
    rf"|(?P<turned>{_LABEL_LAST})"
    rf"|(?P<label>{_LABEL})\.?(?:[ ]?[:=])?(?:[ ][-–—](?=[ ]))?[ \t]*+(?:\n(?!\n))?"
    rf"(?P<value>{_VALUE})",
    re.IGNORECASE,
)
# One quick look shows that most notes on styles have no creature.
_ANY_HINT = re.compile(
    r"(?<![a-z])(?:h\.?[dp]|htk|hit\s+[dp]|thac|frequency|alignment|morale"
    r"|(?-i:AL|SZ|XP|LVL|Int|MV)(?![a-z]))|\d[\"”″'’]",
    re.IGNORECASE,
)
# What no style has. "Movement 4" and "MV 4" are ranks of a method.
_SIGN_OF_A_CREATURE = re.compile(
    r"\b(?:THAC[0O]|AL|SZ|XP|LVL|Int|(?i:frequency|alignment|morale)"
    r"|MV:? (?:9|\d\d)|(?i:(?:MV|move):?\s\d+|movement:?\s(?:[6-9]|\d\d))(?=[\"”″'’]))\b"
)
_OPENS_A_CREATURE = re.compile(r"(?:[:(\[]|\s[-–—])\s*$|\n[ \t]*\n")
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_a-zA-Z]")
_WORD_BEFORE = re.compile(r"(?<=[a-z]{2} )")
_BREAK = re.compile(r"[.!?)\]]\s|\n")
# "Move: 120 ft; 60 ft swimming".
_GOES_ON = re.compile(r";\s\d")
_TAG = re.compile(r"\[/?(?:secret|spoiler)\]\s*", re.IGNORECASE)
_CLOSING_BRACKET = re.compile(r"^([^][()]*)[)\]]")
_SIGN_OF_A_STYLE = re.compile(
    r"maneuvers|body part|principal|(?:kick|lock|push|strike|throw|mental|area):? \d", re.IGNORECASE
)
_PARAGRAPH_END = re.compile(r"\n[ \t]*\n\s*")
# The end of a sentence, a clause or a line, but not of a title or of a line that runs on.
_NAME_START = re.compile(
    r"(?:(?<!\b[A-Z])(?<!\b(?:Mr|St|Lt|Dr))(?<!\b(?:Mrs|Sgt|Cpl))(?<!\bCapt)[.!?]"
    r"|(?<!\(\d\))[:;])\s+(?![^()]*\))|\n(?![a-z(])|(?<=[.)])\n|\t"
)
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = rf"\d{{1,3}}(?:[-–d]\d+)?|{'|'.join(_NUMBER_WORDS)}"
_COUNT_BEFORE = re.compile(
    rf"(?<!\S)(?<!level )(?<!room )(?P<count>{_NUMBER}|(?-i:an?)|^An?)(?:\s?[x×])?\s+(?=[^\W\d]|\d+"
    r"(?:st|nd|rd|th|-level))(?![^()]*\))",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(
    rf"\s*(?:[(\[][x×]?\s?(?P<count>{_NUMBER})[x×]?[)\]]|(?<=\s)[x×]\s?(?P<times>\d{{1,3}})\b)",
    re.IGNORECASE,
)
# "their keeper, Old Gan".
_PROPER_NAME = re.compile(r"(?:[a-z]+,? )+([A-Z].*)")
# The first words of a name, left at the end of the line above: "AL CE. Marsh".
_WRAPPED_NAME = re.compile(r"(?<=\D[.!?] )(?:(?:\d+|[A-Z][a-z]+)[ \n]){1,3}(?<=\n)\Z")
_UNLABELLED = re.compile(r"\([^()]*$|[:;.] (?:[a-z]+ )?[\w-]+(?: \d+| [a-z]+)?$")
_BEFORE_A_NAME = re.compile(r"(?:[\s#>*•·=|,;.)\]–—-]|\d{1,3}[a-z]?[.)]\s|Name\t|and\s|or\s)*")
_AFTER_A_NAME = " \t\n:([.,;=|*–—-"
_BETWEEN_FIELDS = " \t\n;,|"
_COUNT_COLUMNS = ("#", "no", "no.", "number", "count", "qty")
_NAME_COLUMNS = ("name", "creature", "monster", "foe", "npc")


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


# Its cells, and the index of the line after it.
_Row = tuple[list[str], int]


class _Line(NamedTuple):
    text: str
    # The lines of the pasted text that it stands for, counted from 1.
    numbers: range
    is_of_table: bool = False


@dataclass
class _Creature:
    fields: list[Field]
    # Where its part of the text starts, and where its name and what follows that do.
    start: int = 0
    name_span: tuple[int, int] = (0, 0)
    name: str = ""
    count: str = ""
    # Whether a label such as "DM only:" heads its paragraph, or stands right above its name.
    is_under_label: bool = False
    starts_secret_list: bool = False
    remarks: list[str] = field(default_factory=list)


def is_about_creatures(text: str) -> bool:
    """Return whether the text has a creature's numbers, which no style has."""
    return bool(list_creature_lines(text))


def list_creature_lines(text: str) -> dict[int, bool]:
    """Return the number of each line with a creature's fields, and whether it is of a table."""
    if len(text) > MOST_CHARACTERS or not _ANY_HINT.search(text):
        return {}
    page = _Page(text)
    found: dict[int, bool] = {}
    for fields in page.group_fields():
        if page.is_surely_a_creature(fields):
            for line in page.lines_between(fields[0].start, fields[-1].start):
                # The rows of a table all stand for the same lines.
                if line.numbers[0] not in found:
                    found |= dict.fromkeys(line.numbers, line.is_of_table)
    return found


def read_foes(book: Rulebook, text: str, progress: Progress = ignore_progress) -> list[FoeReading]:
    """Return the text's creatures in order, with an item for each number of hit points.

    The foes have no ids. Raises `InputError` for too long a text, or too many creatures.
    """
    if len(text) > MOST_CHARACTERS:
        raise InputError(TOO_LONG)
    page = _Page(text)
    creatures = page.find_creatures()
    ends = [*(each.start for each in creatures), len(page.text)][1:]
    # Only a part between tags reaches past the next creature's name.
    parts = [part for part in find_secret_parts(page.text) if page.text[part.start] in "[<|>"]
    readings = []
    is_in_secret_list = False
    for creature, end in zip(creatures, ends, strict=True):
        progress(end / len(page.text))
        values = ValueReader(book, creature.name, creature.count, creature.fields)
        counts = values.read()
        notes = page.write_notes(creature, end, values.used)
        is_in_secret_list = is_in_secret_list or creature.starts_secret_list
        is_tagged = any(part.start < creature.start < part.end for part in parts)
        if notes and (is_tagged or is_in_secret_list or creature.is_under_label):
            notes = OPENING_TAG + notes
        foe = values.with_notes(*split_secret_text(notes))
        remarks = (*creature.remarks, *values.remarks)
        start = creature.fields[0].start
        line = page.lines_between(start, start)[0].numbers[0]
        for hit_points, count in counts.items():
            one = replace(foe, hit_points=hit_points)
            readings.append(FoeReading(one, count, remarks, line, values.usual))
    return readings


class _Page:
    """The text with no markup and no tables."""

    def __init__(self, text: str) -> None:
        lines = unwrap_post(split_lines(text.replace("\x1a", "")))
        self._lines = list(_write_out_tables([_drop_markup(line) for line in lines]))
        self._starts = [0, *accumulate(len(line.text) + 1 for line in self._lines)]
        self.text = "\n".join(line.text for line in self._lines)

    def lines_between(self, start: int, end: int) -> list[_Line]:
        return self._lines[bisect_right(self._starts, start) - 1 : bisect_right(self._starts, end)]

    def group_fields(self) -> Iterator[list[Field]]:
        """Yield runs of fields. One ends at a plain heading, or where a label comes again."""
        run: list[Field] = []
        places: dict[str, int] = {}
        for new in self._find_fields():
            cut = None
            if _WORD.search(new.lead) and _OPENS_A_CREATURE.search(new.lead):
                cut = len(run)
            elif new.key in places:
                # Its name may stand some fields back, before one that the last creature lacks.
                since = reversed(range(places[new.key] + 1, len(run)))
                named = (at for at in since if _may_hold_a_name(run[at].lead))
                cut = len(run) if _may_hold_a_name(new.lead) else next(named, len(run))
            if cut:
                yield run[:cut]
                run = run[cut:]
                places = {each.key: at for at, each in enumerate(run)}
            places[new.key] = len(run)
            run.append(new)
        if run:
            yield run

    def is_surely_a_creature(self, fields: list[Field]) -> bool:
        keys = {each.key for each in fields} & _PLAYED.keys()
        for each in fields:
            # A style's notes may speak of "foes under HD 4".
            is_in_sentence = _WORD_BEFORE.match(self.text, each.start)
            if each.key in ("hit_dice", "hit_points") and (each is fields[0] or not is_in_sentence):
                return len(keys) > 1
        written = self.text[fields[0].start : fields[-1].end]
        has_sign = _SIGN_OF_A_CREATURE.search(written) and not self._may_be_a_style(fields)
        return "armor_class" in keys and len(keys) > 1 and bool(has_sign)

    def _may_be_a_style(self, fields: list[Field]) -> bool:
        end = fields[-1].end + _MOST_LETTERS_LOOKED_AHEAD
        paragraph = self.text[fields[0].start : end].partition("\n\n")[0]
        return bool(_SIGN_OF_A_STYLE.search(paragraph))

    def find_creatures(self) -> list[_Creature]:
        runs = list(self.group_fields())
        if not any(map(self.is_surely_a_creature, runs)):
            return []
        creatures: list[_Creature] = []
        for fields in runs:
            keys = {each.key for each in fields}
            known = {each.key for each in creatures[-1].fields} if creatures else set()
            starts_line = "\n" in fields[0].lead or not creatures
            lacks_dice = {"armor_class", "damage"} <= keys and starts_line
            if self.is_surely_a_creature(fields) or (
                lacks_dice and not self._may_be_a_style(fields)
            ):
                creatures.append(self._name(fields, is_first=not creatures))
            elif creatures and not _PARAGRAPH_END.search(fields[0].lead):
                # Words such as "Spells: none" have only come between the fields of one creature.
                creatures[-1].fields += [each for each in fields if each.key not in known]
            if len(creatures) > MOST_CREATURES:
                raise InputError(f"It has more than {MOST_CREATURES:,} creatures.")
        return creatures

    def write_notes(self, creature: _Creature, end: int, used: list[Field]) -> str:
        """Return the creature's part of the text, but for its name and the fields that are used."""
        name_start, place = creature.name_span
        opening = self.text[creature.start : name_start]
        pieces: list[str] = []
        for each in creature.fields:
            between = self.text[place : each.start]
            # The end of a value that was wrapped.
            if pieces and pieces[-1].strip() and re.match(r"\n[a-z]", between):
                between = f"{pieces.pop()} {between[1:]}"
            pieces.append(between)
            place = each.end
            if each not in used or _GOES_ON.match(self.text, place, end):
                pieces.append(each.written)
        after = self.text[place:end].rstrip(" \t\n#•·-")
        if pieces[0].lstrip().startswith(("(", "[")):
            after = _CLOSING_BRACKET.sub(r"\1", after)
        if after.startswith((";", ",")):
            more, _, after = after.partition("\n")
            pieces.append(more)
        rest = after.lstrip(".)" + _BETWEEN_FIELDS).rstrip(_BETWEEN_FIELDS)
        if rest in ("and", "or"):
            rest = ""
        if not mentions_secrecy(pieces[0]):
            pieces[0] = pieces[0].strip(_AFTER_A_NAME)
        pieces = [each.lstrip(".)]" + _BETWEEN_FIELDS).rstrip(_BETWEEN_FIELDS) for each in pieces]
        # Some labels of secrets count only on a line of their own.
        listed = ("\n" if any(map(mentions_secrecy, pieces)) else "; ").join(filter(None, pieces))
        opening = opening.strip(" \t\n#*•·=|-").removesuffix("Name:").strip()
        if _TAG.search(self.text, name_start, creature.name_span[1]):
            opening = self.text[creature.start : creature.name_span[1]]
        if mentions_secrecy(opening):
            return join_notes(opening, listed, rest)
        # "Four guards (AC 5; HD 1) dice here" stays a sentence.
        if re.match(" +[a-z]", after) and rest:
            name = self.text[name_start : creature.name_span[1]]
            opening, rest = " ".join(filter(None, (opening, name, rest))), ""
        if listed and (opening or rest):
            listed = f"{listed.removesuffix('.')}."
        return join_notes(listed, opening, rest)

    def _find_fields(self) -> Iterator[Field]:
        place = 0
        for found in _FIELD.finditer(self.text):
            label = one_line(found["label"] or "")
            # A number in a hidden column is read like any other.
            value = untag(one_line(found["value"] or "").rstrip(", "))
            if turned := found["turned"]:
                label, value = turned[-2:], turned[:-2].strip()
            key = next((key for key, ways in _KEYS.items() if ways.fullmatch(label)), label.lower())
            written = found[0].rstrip(_BETWEEN_FIELDS)
            end = found.start() + len(written)
            lead = self.text[place : found.start()]
            yield Field(key or "own", value, one_line(written), lead, found.start(), end)
            place = end

    def _name(self, fields: list[Field], *, is_first: bool) -> _Creature:
        """Return the creature with the name and the count that stand before its fields."""
        creature = _Creature(fields)
        lead = fields[0].lead
        offset = fields[0].start - len(lead)
        start, end = _find_heading(lead)
        heading = lead[start:end]
        if is_secret_label(heading):
            heading = ""
            start = end
        elif not OWN_HEADING.fullmatch(heading):
            counts = list(_COUNT_BEFORE.finditer(heading))
            if after := _COUNT_AFTER.search(heading):
                creature.count = after["count"] or after["times"]
                heading = heading[: after.start()] + heading[after.end() :]
            elif counts:
                creature.count = counts[-1]["count"]
                heading = heading[counts[-1].end() :]
                # The sentence around the name is kept whole.
                if counts[-1].start():
                    start = end
            if proper := _PROPER_NAME.fullmatch(heading):
                heading = proper[1]
                start = end
            if len(heading.split()) > _MOST_WORDS_IN_A_NAME:
                creature.remarks.append("Its name may be part of a sentence.")
        creature.name = _TAG.sub("", one_line(heading))
        creature.count = _write_in_figures(creature.count.lower())
        creature.name_span = (offset + start, offset + end)

        # Its part starts with its paragraph, or else with its line or with a secret label there.
        starts = [0, *(found.end() for found in _PARAGRAPH_END.finditer(lead, 0, start))]
        own_start = starts[-1] or _find_heading(lead)[0]
        line_start = lead.rfind("\n", 0, own_start) + 1
        if label := find_label(lead[line_start:end]):
            own_start = min(own_start, line_start + label.start)
            creature.remarks.append("Its name stands in secret text, but a name is never secret.")
        above = [line.strip("#*: ") for line in reversed(lead[:line_start].split("\n")[:-1])]
        creature.is_under_label = any(map(_is_secret_heading, takewhile(bool, above)))
        creature.starts_secret_list = _is_secret_heading(next(filter(None, above), ""))
        creature.start = 0 if is_first else offset + own_start
        return creature


def _is_secret_heading(line: str) -> bool:
    """A tag is not, since it says for itself where it ends."""
    return is_secret_label(line) and not line.startswith("[")


def _may_hold_a_name(lead: str) -> bool:
    return bool(_WORD.search(lead) and _BREAK.search(lead))


def _find_heading(lead: str) -> tuple[int, int]:
    """Return where the name and the count are, in the words before a creature's first field."""
    end = len(lead.rstrip(_AFTER_A_NAME))
    line_start = lead.rfind("\n", 0, end) + 1
    if OWN_HEADING.fullmatch(lead, line_start, end):
        return line_start, end
    first = max(0, end - _MOST_LETTERS_IN_A_HEADING)
    is_above = "\n" in lead[end:]
    if label := find_label(lead[line_start:end]):
        # "Abbot Lu (secret: a fox)", or a line of secrets between the name and the numbers.
        before = lead[: line_start + label.start].rstrip(" \t(")
        is_beside = _WORD.search(before, line_start) and not before.endswith((".", "!", "?"))
        if is_beside or (is_above and _WORD.search(before, first)):
            line_start = before.rstrip().rfind("\n") + 1
            end = len(before.rstrip(_AFTER_A_NAME))
    elif is_above and len(lead[line_start:end].split()) > _MOST_WORDS_IN_A_NAME:
        # A description may stand between the name and the numbers.
        titles = list(re.finditer(r"^[^\n]{1,40}(?<![.,;:\s])$", lead[first:line_start], re.M))
        if titles:
            end = first + titles[-1].end()
    # "Old Wu (hm F4; AC 5" and "Old Wu: F4; AC 5" have a field with no label first.
    unlabelled = _UNLABELLED.search(lead, max(first, line_start + 1), end)
    is_listed = lead[end:].lstrip().startswith((";", ","))
    if is_listed and unlabelled and (unlabelled[0][0] == "(" or LEVEL.search(unlabelled[0])):
        end = len(lead[: unlabelled.start()].rstrip())
    start = max((found.end() for found in _NAME_START.finditer(lead, first, end)), default=first)
    if wrapped := _WRAPPED_NAME.search(f"x{lead[:start]}", first):
        start = wrapped.start() - 1
    dressing = _BEFORE_A_NAME.match(lead, min(start, end), end)
    return dressing.end() if dressing else start, end


def _write_in_figures(count: str) -> str:
    if count in _NUMBER_WORDS:
        return str(_NUMBER_WORDS.index(count) + 1)
    return "" if count in ("a", "an") else count


def _drop_markup(line: str) -> str:
    if re.fullmatch(r"```\w*\s*", line):
        return ""
    plain = tag_chat_spoilers(unescape_markdown(strip_inline_markup(line)))
    plain = drop_odd_characters(plain.removeprefix("> "))
    if plain.startswith("|"):
        cells = plain.strip().removeprefix("|").removesuffix("|").split("|")
        return "\t".join(cell.strip() for cell in cells)
    return plain.rstrip(" ")


def _read_rows(lines: list[str], start: int, delimiter: str) -> Iterator[_Row]:
    indexes = range(start, len(lines))
    if delimiter == _SPACES:
        for at in indexes:
            yield re.split(r" {2,}", lines[at].strip()), at + 1
        return
    reader = csv.reader((f"{lines[at]}\n" for at in indexes), delimiter=delimiter)
    with suppress(csv.Error):
        for cells in reader:
            yield [one_line(cell) for cell in cells], start + reader.line_num


def _write_out_tables(lines: list[str]) -> Iterator[_Line]:
    """Yield the lines, with a stat line for each creature of a table."""
    index = 0
    while index < len(lines):
        delimiters = [each for each in ("\t", ",", ";", _SPACES) if each in lines[index]]
        table = next(filter(None, (_read_table(lines, index, each) for each in delimiters)), [])
        if not table:
            yield _Line(lines[index], range(index + 1, index + 2))
            index += 1
            continue
        rows = [cells for cells, _ in table]
        numbers = range(index + 1, table[-1][1] + 1)
        index = table[-1][1]
        is_across = _count_played(rows[0]) > 1
        rows = [row for row in rows if "".join(row).strip("-:= ")]
        if not is_across:
            rows = _turn_table(rows)
        for row in rows[1:]:
            yield _Line(_write_row(rows[0], row), numbers, is_of_table=True)


def _count_played(cells: list[str]) -> int:
    return sum(any(ways.fullmatch(cell) for ways in _KEYS.values()) for cell in cells)


def _read_table(lines: list[str], start: int, delimiter: str) -> list[_Row]:
    """Return the rows of the table that starts there, with labels along its top or its side."""
    rows = _read_rows(lines, start, delimiter)
    top = next(rows, ([], start))
    if sum(bool(_BARE_LABEL.fullmatch(cell)) for cell in top[0]) > 1:
        is_heading = _count_played(top[0]) > 1 and not any(cell[:1].isdigit() for cell in top[0])
        is_of_styles = _SIGN_OF_A_STYLE.search(lines[start]) and not any(
            _KEYS[key].fullmatch(cell) for key in ("hit_dice", "hit_points") for cell in top[0]
        )
        if is_of_styles or not is_heading:
            return []
        below = list(_take_body(rows, len(top[0])))
        return [top, *below] if below else []
    below = list(islice(takewhile(lambda row: _is_row_of_values(row[0]), rows), _MOST_LABELS))
    has_names = any(cell.strip("-:= ") for cell in top[0])
    return [top, *below] if has_names and _count_played([row[0] for row, _ in below]) > 1 else []


def _take_body(rows: Iterator[_Row], width: int) -> Iterator[_Row]:
    """Yield the rows under a heading. They go on past a blank line if they are still as wide."""
    is_after_blank = False
    for cells, end in rows:
        if not any(cells):
            is_after_blank = True
        elif len(cells) < (width if is_after_blank else 2) or _count_played(cells) > 1:
            return
        else:
            is_after_blank = False
            yield cells, end


def _is_row_of_values(row: list[str]) -> bool:
    if len(row) < 2:
        return False
    if not "".join(row).strip("-:= "):
        return True
    is_label = _BARE_LABEL.fullmatch(row[0]) or re.fullmatch(r"[^\d:]{1,30}:", row[0])
    return bool(is_label) and _count_played(row[2:]) == 0


def _turn_table(rows: list[list[str]]) -> list[list[str]]:
    """Return a table with a creature to each column as one with a creature to each row."""
    width = max(len(row) for row in rows[1:])
    if not _BARE_LABEL.fullmatch(rows[0][0]):
        names = rows[0][1:] if len(rows[0]) >= width else rows[0]
        rows = [["Name", *names], *rows[1:]]
    padded = [row + [""] * (width - len(row)) for row in rows]
    return [list(column) for column in zip(*padded, strict=False)]


def _write_row(labels: list[str], row: list[str]) -> str:
    titles = [label.rstrip(":").lower() for label in labels]
    named = (at for at, title in enumerate(titles) if title in _NAME_COLUMNS)
    name_column = next(named, None if _BARE_LABEL.fullmatch(labels[0]) else 0)
    name = count = ""
    fields: list[str] = []
    others: list[str] = []
    for at, cell in enumerate(row):
        label = labels[at].rstrip(":") if at < len(labels) else ""
        if at == name_column:
            name = cell
        elif cell and label.lower() in _COUNT_COLUMNS:
            count = f" ({cell})"
        elif cell:
            # Other columns go last, since they may hold anything.
            is_field = _BARE_LABEL.fullmatch(label)
            (fields if is_field else others).append(f"{label}: {cell}".lstrip(": "))
    return f"{name}{count}: {'; '.join(fields + others)}"
