"""Making foes of a creature's labelled fields. What is missing or doubtful gets a remark."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from designer.rules import Foe, InputError, Rulebook
from designer.rules.book.creatures import FOE_HIT_POINTS, LARGE, MAN_SIZED, SMALL, SWORD, HitDice
from designer.rules.book.style import STYLE_ATTACKS
from designer.rules.combat.rolls import number_to_hit
from designer.rules.dice import Dice
from designer.rules.fighters.foe import SAVES, RoutineAttack, foe_saves
from designer.rules.fighters.written_attacks import read_attack_damage
from designer.rules.names import cut_name
from designer.rules.styles.secret_labels import mentions_secrecy
from designer.rules.words import count_noun, join_words, sentence_case, shorten, write_signed
from designer.storage.codec import MOST_LETTERS

# What our own stat blocks start with: "Tiger (large)", "Li Wei (level 7 monk)".
OWN_HEADING = re.compile(
    r"(?:(?P<count>\d{1,3}) × )?(?P<name>.+) \((?P<rank>small|man-sized|large|level \d+ [^()]+)\)"
)
_UNARMORED = 10
_FEET_IN_AN_INCH = 10
# No creature has this many inches, so the number may be in feet.
_LEAST_FEET = 60
# Each kind of dash, of inch mark and of foot mark, and the sign for times.
_PLAIN_SIGNS = str.maketrans("–—−\u2010\u2011\u2012“”″’\u2032×", '------"""\'\'x')
_SIZES = {"t": SMALL, "s": SMALL, "m": MAN_SIZED, "l": LARGE, "h": LARGE, "g": LARGE}
_SIZE = r"(?:[tsmlhg]|tiny|small|medium|man-?\s?sized?|large|huge|gargantuan)\b"
_CLASSES = r"F|Ftr|C|Cl|Clr|P|Pr|T|Th|Thf|M|MU|M-U|W|Wiz|R|Rgr|Pal|D|Dr|I|Ill|A|B|Bu|K|Mk|Sam|Sh|So"
_CLASS_NAMES = (
    "fighter|cleric|thief|magic-user|mage|ranger|paladin|monk|bushi|samurai|kensai|sohei|shukenja"
    "|ninja|yakuza|wu.jen"
)
# "F3", "MU 5", "3rd-level fighter", "level 7 monk".
LEVEL = re.compile(
    rf"(?<![\w-])(?:(?:{_CLASSES})|(?:F|MU|M-U|Ftr|(?i:level|{_CLASS_NAMES})) )(\d\d?)(?![\w/-])"
    r"|\b(\d\d?)(?:st|nd|rd|th)?[- ](?:level|lvl)\b"
)
_ROLL = r"\d*d\d+(?:\s?[+-]\s?(?:\d*d)?\d+(?![\d-]|\s?(?:to|vs)\b))*"
_RANGE = r"(?P<range>\d+\s?-\s?\d+)(?:\s?(?P<plus>\+\s?\d+)(?![\d-]|\s?(?:to|vs)\b))?"
# "1-4 (x2)", "2x1d6", "1-8+1", or a plain number. A spreadsheet's dates are none of these.
_BLOW = re.compile(
    rf"(?<![\w-])(?:(?P<before>\d\d?)\s?x\s?)?(?:(?P<roll>{_ROLL})|{_RANGE}|^(?P<points>\d+))"
    r"(?![\d-])(?:\s?\(?x\s?(?P<after>\d\d?)\)?|\s?\((?P<behind>\d\d?)x\))?"
)
# "2 claws (1d4)", "1 x bite (1d8)", "2 claws".
_NAMED_ATTACK = re.compile(r"(?:(\d\d?)\s?x?\s?)?([a-z][a-z ]*?)\s*(?:\(([^()]*)\)|(?=[,/+]|$))")
# Words in brackets after the damage that are not what the attack is called.
_NO_NAME = re.compile(r"\b(?:by|or|plus|see|each|with|and|special|poison|paralysis|weapon)\b")
_HIT_POINTS = re.compile(
    r"(?:^|\s?(?:,\s?and|[,/&]|and|\s)\s?)(\d+)(?![\d-]|d\d)"
    r"(?:\s?(?:[x@]|at)\s?(\d+)|\s?\(x\s?(\d+)\))?(?:\s?\(?(?:each|ea\b\.?|apiece)\)?)?"
)


class Field(NamedTuple):
    key: str
    value: str
    # With its label.
    written: str
    # The text between the last field and this one.
    lead: str
    start: int
    end: int


class ValueReader:
    """Call `read`, and then `with_notes` on the text that is left once `used` is taken out."""

    def __init__(self, book: Rulebook, heading: str, count: str, fields: list[Field]) -> None:
        self._book = book
        self._fields = {each.key: each for each in fields}
        own = OWN_HEADING.fullmatch(heading)
        self._rank = own["rank"] if own else ""
        self._count = (own["count"] or "") if own else count
        self._foe = Foe(name=cut_name(own["name"] if own else heading), armor_class=_UNARMORED)
        # A class and level has no label. It is in the heading, or stands alone among the fields.
        after_name = fields[0].lead.rpartition(heading or "\n")[2]
        self._loose_text = " ".join([heading, after_name, *(each.lead for each in fields[1:])])
        self.used: list[Field] = []
        self.remarks: list[str] = []
        self.usual = ""

    def read(self) -> Counter[int | None]:
        """Read every field, and return how many creatures have each number of hit points."""
        if not self._foe.name:
            self.remarks.append("It has no name.")
        self._read("armor_class", self._read_armor_class, "AC", f"it has AC {_UNARMORED}")
        self._read_hit_dice_or_level()
        self._read("movement", self._read_movement, "movement")
        if self._rank and not self._rank.startswith("level"):
            self._change(size=_SIZES[self._rank[0]])
        self._read("size", self._read_size, "size")
        self._read_attacks()
        self._read("thac0", self._read_thac0, "THAC0")
        counts = self._count_by_hit_points()
        lacking = ["its hit points (so they are average)"] if None in counts else []
        if "size" not in self._fields and not self._rank:
            lacking.append("its size (so it is man-sized)")
        if "movement" not in self._fields:
            lacking.append("its movement")
        if lacking:
            self.usual = f"The text doesn't give {join_words(lacking, 'or')}."
        return counts

    def with_notes(self, notes: str, secret_notes: str) -> Foe:
        """Return the foe with its notes, less what our own stat blocks say there that we play."""
        if "own" in self._fields:
            if save := re.search(r"Saves: paralyzation (\d\d?)[^.]*\.? ?", notes):
                usual = list(foe_saves(self._book, self._foe).values())
                written = [int(number) for number in re.findall(r"\d+", save[0])]
                if written[0] != usual[0] and written[0] in SAVES:
                    self._change(save=written[0])
                if written[1:] == usual[1:]:
                    notes = notes.replace(save[0], "", 1)
            if healing := re.search(r"(?<=Notes: )It regains (\d\d?) hp a round\. ?", notes):
                self._change(regeneration=int(healing[1]))
                notes = notes.replace(healing[0], "", 1)
        notes = re.sub(r"(?:^|(?<=[.;]\s))Notes:\s?", "", notes, count=1).strip()
        if self._rank.startswith("level"):
            notes = f"{sentence_case(self._rank)}. {notes}".strip()
        if re.search(r"\b(?:Style|[Mm]an(?:eu|oeu)v(?:er|re)s):", notes):
            self.remarks.append(
                "Its martial arts are only in the notes. Give it a style to play them."
            )
        if max(len(notes), len(secret_notes)) > MOST_LETTERS:
            self.remarks.append(f"Its notes are cut short at {MOST_LETTERS:,} characters.")
        return replace(
            self._foe, notes=notes[:MOST_LETTERS], secret_notes=secret_notes[:MOST_LETTERS]
        )

    def _change(self, **values: Any) -> None:
        self._foe = replace(self._foe, **values)

    def _value(self, key: str) -> str:
        found = self._fields.get(key)
        return found.value.translate(_PLAIN_SIGNS).lower() if found else ""

    def _quote(self, key: str) -> str:
        return f"“{shorten(self._fields[key].written)}”"

    def _read(self, key: str, read: Callable[[str], str], noun: str, otherwise: str = "") -> None:
        """`read` returns what it left of the value. It raises `InputError` if it can use none."""
        so = f", so {otherwise}" if otherwise else ""
        if key not in self._fields:
            if otherwise:
                self.remarks.append(f"No {noun} is given{so}.")
            return
        try:
            rest = read(self._value(key))
        except InputError:
            self.remarks.append(f"{self._quote(key)} can't be read as its {noun}{so}.")
            return
        if not rest.strip(" .*"):
            self.used.append(self._fields[key])
        elif key in ("armor_class", "hit_dice", "thac0") and re.search(r"\d|^-", rest):
            self.remarks.append(f"Only the first figure of {self._quote(key)} is played.")

    def _read_armor_class(self, value: str) -> str:
        found = _match(r"([+-]?)\s?(\d+)(?:\s?\[(\d\d)\])?", value)
        armor_class = int(found[1] + found[2])
        self._change(armor_class=armor_class)
        if armor_class > _UNARMORED:
            self.remarks.append(f"AC {armor_class} is worse than no armor. Does that AC count up?")
        # "AC 6 [13]" says one thing twice.
        is_twice = found[3] and armor_class + int(found[3]) in (19, 20)
        return value[found.end() if is_twice else found.end(2) :]

    def _read_hit_dice_or_level(self) -> None:
        if "hit_dice" in self._fields:
            self._read("hit_dice", self._read_hit_dice, "number of hit dice", "it has 1")
            return
        labelled = re.search(r"^[a-z -]{0,12}(\d\d?)\b", self._value("level"))
        values = "; ".join(each.value.partition(",")[2] for each in self._fields.values())
        if found := labelled or LEVEL.search(f"{self._loose_text}; {values}"):
            self._take_level(int(found[1] or found[2]))
        else:
            self.remarks.append("No hit dice or level is given, so it has 1 hit die.")

    def _take_level(self, level: int) -> None:
        self._change(hit_dice=str(level))
        if level:
            self.remarks.append(f"Its level, {level}, is taken for its hit dice.")

    def _read_hit_dice(self, value: str) -> str:
        if level := LEVEL.match(self._fields["hit_dice"].value):
            self._take_level(int(level[1] or level[2]))
            return "its class"
        if re.match(r"(?:1[-d][2-7]|[1-4])\s?(?:hp|hit p)|1d[2-6]$|<\s?1|1/8", value):
            self._change(hit_dice="0")
            return "its hit points"
        found = _match(
            r"(1/[24]|[½¼]|(\d\d?)(?:d8)?(?:\s?([+-])\s?(\d\d?)(?![\dd-]))?)"
            r"(?!\d|d\d|-\w|\s?(?:hp|hit p))",
            value,
        )
        # "4-7" is from four to seven, where "1-1" is one die less a point.
        if found[3] == "-" and int(found[4]) > int(found[2]):
            self._change(hit_dice=found[2])
            return found[4]
        self._change(hit_dice=re.sub(r"d8|\s", "", found[1]))
        return re.sub(r"\(\d+\s?hp\)", "", value[found.end() :])

    def _read_movement(self, value: str) -> str:
        found = _match(r"(\d+)\s?(?:(\"|''|in\b|inches)|('|ft\b|feet))?", value)
        inches = int(found[1])
        if found[3]:
            self._change(movement=inches // _FEET_IN_AN_INCH)
            if inches % 30 or inches < _LEAST_FEET:
                self.remarks.append(f"{self._quote('movement')} is taken as 10 feet to the inch.")
                return value
        elif inches >= _LEAST_FEET and not found[2]:
            raise InputError(value)
        else:
            self._change(movement=inches or None)
        return value[found.end() :] if inches else value

    def _read_size(self, value: str) -> str:
        found = _match(_SIZE, value)
        self._change(size=_SIZES[value[0]])
        return value if value[0] in "thg" else value[found.end() :]

    def _read_thac0(self, value: str) -> str:
        found = _match(r"(-?\d+)(?:\s?\[[+-]?\d+\])?", value)
        usual = HitDice.parse(self._foe.hit_dice).to_hit_zero(self._book)
        # Where the table repeats its 20s, modules print 20 for our 21.
        if "own" in self._fields or int(found[1]) != number_to_hit(usual, 0):
            self._change(hit_bonus=usual - int(found[1]))
        if self._foe.hit_bonus and "own" not in self._fields:
            bonus = write_signed(self._foe.hit_bonus)
            self.remarks.append(
                f"Its hit dice give THAC0 {usual}, so it has {bonus} to hit for {found[1]}."
            )
        return value[found.end() :]

    def _read_attacks(self) -> None:
        stated = self._read_number_of_attacks()
        blows: list[RoutineAttack] = []
        if "damage" in self._fields:
            self._read("damage", partial(self._read_damage, blows), "damage", "it does 1d6")
        else:
            blows = self._read_damage_among_attacks()
            stated = len(blows) or stated
        if len(blows) > 1 and self._rank.startswith("level"):
            # A character's second figure is for large foes.
            del blows[1:]
            self.used = [each for each in self.used if each.key != "damage"]
        if len(blows) <= 1:
            if not stated and "attacks" not in self._fields:
                self.remarks.append("No number of attacks is given, so it has 1.")
            blows = (blows or [RoutineAttack(self._foe.damage)]) * (stated or 1)
        elif stated and stated != len(blows):
            self.used = [each for each in self.used if each.key not in ("attacks", "damage")]
            del blows[stated:]
            self.remarks.append(
                f"{self._quote('attacks')} doesn't agree with {self._quote('damage')}, "
                f"so it has {count_noun(len(blows), 'attack')}."
            )
        self._arm(blows[: STYLE_ATTACKS[-1]])

    def _arm(self, blows: list[RoutineAttack]) -> None:
        names = {blow.name for blow in blows}
        if names in ({SWORD}, {"missile"}):
            self._change(weapon=SWORD if SWORD in names else "", shoots=SWORD not in names)
            blows = [replace(blow, name="") for blow in blows]
        if len(set(blows)) == 1 and not blows[0].name:
            self._change(attacks=len(blows), damage=blows[0].damage)
        else:
            self._change(routine=tuple(blows))

    def _read_number_of_attacks(self) -> int:
        """Return 0 if it is not given."""
        value = self._value("attacks")
        if "attacks" not in self._fields or (
            "damage" not in self._fields and _BLOW.search(value, 1)
        ):
            return 0
        first = value.partition(" or ")[0]
        rate = re.match(r"(\d\d?)(?:/([124])\b(?!\s?[a-z/]))?(?!\d)", first)
        if not rate or int(rate[1]) not in STYLE_ATTACKS:
            self.remarks.append(f"{self._quote('attacks')} can't be read as a number of attacks.")
            return 0
        attacks, rounds = int(rate[1]), int(rate[2] or 1)
        rest = value[rate.end() :]
        if re.fullmatch(r"\d+ ?[a-z ]+(?:(?:[,/+&]| and) ?\d+ ?[a-z ]+)+", first):
            # "2 claws, 1 bite".
            attacks = sum(int(number) for number in re.findall(r"\d\d?", first))
            rest = re.sub(r"\d", "", rest)
        whole = max(1, attacks // rounds)
        if attacks % rounds or re.search(r"\d", rest):
            played = count_noun(whole, "attack")
            self.remarks.append(f"{self._quote('attacks')} is played as {played} in every round.")
        elif not rest.strip():
            self.used.append(self._fields["attacks"])
        return whole

    def _read_damage(self, blows: list[RoutineAttack], value: str) -> str:
        """Put the blows in the list, and return the words that are left."""
        ways = re.split(r",? or (?![^()]*\))", value)
        way = next((each for each in ways if _BLOW.search(each)), "")
        names = re.search(r" \(([a-z][a-z ,'-]*)\)$", way)
        parts = re.split(r"\s?(?:/|(?:,| and| &) (?=\d+[-d]\d))\s?(?![^()]*\))", way)
        found = [_read_blows(part) for part in parts]
        blows += [blow for each, _ in found for blow in each]
        if not blows:
            raise InputError(value)
        rest = "".join(left for _, left in found)
        if names and rest.strip() == names[0].strip() and not mentions_secrecy(rest):
            # "1d4/1d4/1d8 (claw, bite)" names each run of like blows.
            runs = [list(run) for _, run in groupby(blows)]
            called = names[1].split(", ")
            if len(called) == len(blows):
                runs = [[blow] for blow in blows]
            if len(called) == len(runs) and (self._rank or not _NO_NAME.search(names[1])):
                pairs = zip(runs, called, strict=True)
                blows[:] = [replace(blow, name=name) for run, name in pairs for blow in run]
                rest = ""
        # "2-7 (1d6+1)" says one thing twice.
        has_more = re.search(r"\d[-d]\d|\d(?![^()]*\))", re.sub(rf"\({_ROLL}\)", "", rest))
        if len(ways) > 1 or has_more or not all(each for each, _ in found):
            played = "/".join(blow.damage for blow in blows)
            self.remarks.append(f"Of {self._quote('damage')}, only {shorten(played)} is played.")
            return value
        return rest

    def _read_damage_among_attacks(self) -> list[RoutineAttack]:
        """Read "Att 2 claws (1d4), 1 bite (1d8)"."""
        first = re.split(r" or (?![^()]*\))", self._value("attacks"))[0]
        blows = []
        for count, name, damage in _NAMED_ATTACK.findall(first):
            for blow in _read_blows(damage)[0]:
                blows += [replace(blow, name=name.removeprefix("and "))] * int(count or 1)
        if not blows:
            self.remarks.append("No damage is given, so it does 1d6.")
        return blows

    def _count_by_hit_points(self) -> Counter[int | None]:
        count = int(self._count) if self._count.isdecimal() else 0
        if self._count and not count:
            self.remarks.append(f"Its number, {self._count}, is for you to settle.")
        listed: list[int] = []
        read = partial(self._read_hit_points, listed, count)
        self._read("hit_points", read, "hit points")
        among_dice = re.search(r"(?:^|\()([1-9]\d{0,2})\s?(?:hp|hit p)", self._value("hit_dice"))
        if among_dice and not listed:
            listed.append(int(among_dice[1]))
        if len(listed) <= 1:
            return Counter({next(iter(listed), None): count or 1})
        if count and count != len(listed):
            self.remarks.append(f"There are {count} of them, but hit points for {len(listed)}.")
        return Counter(listed)

    def _read_hit_points(self, listed: list[int], count: int, value: str) -> str:
        """Put each creature's hit points in the list, and return the words that are left."""
        items = []
        place = 0
        while found := _HIT_POINTS.match(value, place):
            items.append([int(number[:4]) if number else 0 for number in found.groups()])
            place = found.end()
        # "2x7" is two with 7, unless only seven with 2 would make up their number.
        usual = sum(first if second else times or 1 for first, second, times in items)
        turned = sum(second or times or 1 for _, second, times in items)
        points = []
        for first, second, times in items:
            if second and (usual == count or turned != count):
                points += [second] * first
            else:
                points += [first] * (second or times or 1)
        if not points or not all(each in FOE_HIT_POINTS for each in points):
            raise InputError(value)
        listed += points
        if re.search(r"\d", LEVEL.sub("", self._fields["hit_points"].value[place:])):
            self.remarks.append(f"Only the first part of {self._quote('hit_points')} is played.")
        return value[place:]


def _match(pattern: str, value: str) -> re.Match[str]:
    found = re.match(pattern, value)
    if not found:
        raise InputError(value)
    return found


def _read_blows(text: str) -> tuple[list[RoutineAttack], str]:
    """Return the blows of one figure such as "1-4 (x2)", and the words that are left."""
    if text in ("nil", "none"):
        return [RoutineAttack("0")], ""
    found = _BLOW.search(text)
    if not found:
        return [], text
    written = found["roll"] or found["range"] or found["points"]
    try:
        dice = Dice.parse(read_attack_damage(written)) + Dice.parse(found["plus"] or "0")
    except InputError:
        return [], text
    times = int(found["before"] or found["after"] or found["behind"] or 1)
    return [RoutineAttack(str(dice))] * times, text[: found.start()] + text[found.end() :]
