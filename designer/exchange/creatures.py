"""Foes from text as modules print it. Only labelled fields are read, and nothing is guessed.

All that is not played stays in the notes as it was written, with a remark if it has a figure.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import Any

from designer.exchange.stat_lines import (
    MOST_WORDS_IN_A_NAME,
    NOT_OF_A_NAME,
    OWN_HEADING,
    StatField,
    StatHeading,
    StatText,
    find_heading,
    list_creature_lines,
)
from designer.rules import Foe, InputError, Rulebook
from designer.rules.book.creatures import FOE_HIT_POINTS, LARGE, MAN_SIZED, SMALL, SWORD, HitDice
from designer.rules.book.style import STYLE_ATTACKS
from designer.rules.combat.rolls import number_to_hit
from designer.rules.fighters.foe import SAVES, RoutineAttack, foe_saves, read_attack_damage
from designer.rules.frozen import frozen
from designer.rules.names import cut_name, shorten
from designer.rules.progress import Progress, ignore_progress
from designer.rules.styles.numbers import UNARMORED
from designer.rules.styles.secret_labels import (
    OPENING_TAG,
    find_label,
    find_secret_parts,
    is_secret_label,
    split_secret_text,
)
from designer.rules.words import count_noun, join_words, write_signed
from designer.storage.formats.codec import MOST_LETTERS

MOST_CREATURES = 2000
NONE_FOUND = (
    "No creature was found. Each needs its hit dice or hit points, and another number with its "
    "label, as in “Marsh Ghouls (4): AC 6; HD 2; hp 11; #AT 1; Dmg 1-6”."
)
_FEET_IN_AN_INCH = 10
_SIZES = {"t": SMALL, "s": SMALL, "m": MAN_SIZED, "l": LARGE, "h": LARGE, "g": LARGE}
# Each kind of dash, of inch mark and of foot mark, and the sign for times.
_PLAIN_SIGNS = str.maketrans("–—−“”″’\u2032×", '---"""\'\'x')
_SUMS = ("total", "totals", "grand total", "subtotal", "sum", "average")
# "F3", "level 7 monk".
_LEVEL = re.compile(r"\b(?:F|C|T|MU|M-U|level )(\d\d?)\b")
# "1-4 (x2)", "1d8+1", or a plain number. A spreadsheet's dates are none of these.
_BLOW = re.compile(
    r"(?: ?[/,] ?)?(\d*d\d+(?:[+-]\d+)?|\d+(?:-\d+)?)(\+\d+)?(?![\w-])(?: ?\(?x ?(\d\d?)\)?)?"
)
# "7", "2x7", "7 (x2)" or "7 each", but not the ", 2 attacks" after them.
_HIT_POINTS = re.compile(
    r"(?!, \d+ (?!each|x|and)[a-z])[,\s]*"
    r"(?:(\d\d?) ?x ?)?(\d{1,4})(?![\w-])(?: ?\(x(\d\d?)\))?(?: each)?"
)
# The spaces of "1d6 + 2", or of a range that was wrapped. In "1-4 + 2 per round" they are meant.
_SPACED_SIGN = re.compile(r"(?<=\d) ?([-+]) ?(?=\d++(?! ?[a-z]))")
# One kind of attack with its damage: "2 x claw (1d4)".
_NAMED_ATTACK = re.compile(r"(?:^|, | and )([1-9]) (?:x )?[a-z ]+\((\d*d\d+(?:[+-]\d+)?)\)")


@frozen
class FoeReading:
    foe: Foe
    count: int = 1
    # A sentence for each thing that is missing or doubtful.
    remarks: tuple[str, ...] = ()
    # Where its numbers start in the text, counted from 1.
    line: int = 1
    # A sentence on what stat lines often leave out, and this one does.
    usual: str = ""


def is_about_creatures(text: str) -> bool:
    """Return whether the text has a creature's numbers, which no style has."""
    return bool(list_creature_lines(text))


def read_foes(book: Rulebook, text: str, progress: Progress = ignore_progress) -> list[FoeReading]:
    """Return the text's creatures in order, with an item for each number of hit points.

    The foes have no ids. Raises `InputError` for too long a text, or too many creatures.
    """
    page = StatText(text)
    creatures = page.find_creatures()
    if len(creatures) > MOST_CREATURES:
        raise InputError(f"It has more than {MOST_CREATURES:,} creatures.")
    headings = [find_heading(fields[0]) for fields in creatures]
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
        if page.has_more_numbers(fields[-1].end, end):
            values.remarks.append("Its notes have more numbers, and may hold another creature.")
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


class _ValueReader:
    """Each way of reading a value returns what it left, or raises `InputError` if it used none."""

    def __init__(self, book: Rulebook, heading: StatHeading, fields: list[StatField]) -> None:
        self._book = book
        self._fields = {each.key: each for each in fields}
        own = OWN_HEADING.fullmatch(heading.name)
        self._rank = own["rank"] if own else ""
        self._count = (own["count"] or "") if own else heading.number
        for each in fields:
            if each.key.endswith(("appearing", "enc")) and re.fullmatch(r"\d\d?", each.value):
                self._count = self._count or each.value
        self._foe = Foe(name=cut_name(own["name"] if own else heading.name), armor_class=UNARMORED)
        self._attacks = 0
        self._blows: list[RoutineAttack] = []
        self._hit_points: list[int] = []
        self.used: list[StatField] = []
        self.remarks: list[str] = []
        self.usual = ""

    def read(self) -> Counter[int | None]:
        """Read every field, and return how many creatures have each number of hit points."""
        if not 0 < len(self._foe.name.split()) <= MOST_WORDS_IN_A_NAME:
            self.remarks.append("Its name is missing, or may be part of a sentence.")
        elif not self._rank and NOT_OF_A_NAME.search(self._foe.name):
            self.remarks.append("Its name may hold a count or a heading. How many are there?")
        elif not self._rank and self._count and " of the " in self._foe.name:
            self.remarks.append(f"Its number, {self._count}, may count others. How many are there?")
        if self._rank and not self._rank.startswith("level"):
            self._change(size=_SIZES[self._rank[0]])
        self._read("armor_class", self._read_armor_class, "AC", f"it has AC {UNARMORED}")
        self._read_hit_dice_or_level()
        self._read("movement", self._read_movement, "movement")
        self._read("size", self._read_size, "size")
        self._read("attacks", self._read_attacks, "number of attacks", "it has 1 for each damage")
        self._read("damage", self._read_damage, "damage", "" if self._blows else "it does 1d6")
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
        value = _SPACED_SIGN.sub(r"\1", field.value.translate(_PLAIN_SIGNS).lower())
        try:
            rest = read(value)
        except InputError:
            self.remarks.append(f"“{shorten(field.written)}” can't be read as its {noun}{so}.")
            return
        if not rest.strip(" .*"):
            self.used.append(field)
        elif key not in ("size", "movement") and re.search(r"\d|^-|\b(?:or|times)\b", rest):
            self.remarks.append(f"Only the first part of “{shorten(field.written)}” is played.")

    def _read_armor_class(self, value: str) -> str:
        # "AC 6 [13]" says one thing twice.
        found = _match(r"([+-]?\d{1,3})(?: ?\[\d\d\])?", value)
        self._change(armor_class=int(found[1]))
        if int(found[1]) > UNARMORED:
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
        found = _match(r"(1/[24]|[½¼]|\d\d?(?:d8)?(?:\+\d\d?|-1)?)(?![\dd])", value)
        self._change(hit_dice=found[1].replace("d8", ""))
        rest = value[found.end() :]
        points = re.fullmatch(r"\** ?\((\d+) ?hp\)", rest)
        return self._read_hit_points(points[1]) if points else rest

    def _read_movement(self, value: str) -> str:
        if feet := re.match(r"(\d{1,2}0) ?(?:'|ft\b|feet)", value):
            self._change(movement=int(feet[1]) // _FEET_IN_AN_INCH)
            return value[feet.end() :]
        found = _match(r"([1-5]?\d)(?![\d']|,\d{3})\"?", value)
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
        if "damage" not in self._fields and value and not _NAMED_ATTACK.sub("", value):
            for count, dice in _NAMED_ATTACK.findall(value):
                self._blows += [RoutineAttack(read_attack_damage(dice))] * int(count)
            return "what each attack is"
        found = _match(r"(\d\d?)(?:/([124])\b)?(?!\d)", value)
        attacks = int(found[1])
        rounds = int(found[2] or 1)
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
        blows = self._blows[: STYLE_ATTACKS[-1]] or [RoutineAttack(self._foe.damage)]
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
        # With no count, "hp 1 4" may be a 14 that a PDF has split, and "1,200" one number.
        is_split = not self._count and re.match(r"\d+ \d|\d,\d{3}", value)
        if not points or is_split or not all(each in FOE_HIT_POINTS for each in points):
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
