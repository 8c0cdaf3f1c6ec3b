"""Never a silent misread. These checks see only the text that goes in, and what the user is shown.

The first changes a word and requires the outcome to change too. The second types a known style in
a random layout, with slips, and requires that a reading with no warning is that style.
"""

import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

from designer.exchange import read_styles
from designer.exchange.notes import scanner
from designer.rules import roll_style, standard_rulebook, style_numbers
from tests.exchange import typed_variations

BOOK = standard_rulebook()
CASES = Path(__file__).parents[1] / "cases"
SAMPLES = [
    *(CASES / "typed-styles.txt").read_text(encoding="utf-8").split("\n\n"),
    *(path.read_text(encoding="utf-8") for path in sorted(CASES.glob("notes/*.[tc][xs][tv]"))),
    *typed_variations.SAMPLES,
]
NONCE = "Xyzzy"
WORD = re.compile(r"[^\W\d_]+|[0-9]+")
# What comes before a number that only numbers its line, its item or its title: "4) ", "Style #4".
NUMBERING = re.compile(r"(?:^|\n)(?:\W*|Style #|No\W*|## 2\.|\d,)$")
SLIPS = ["*", "†", "?", ",", ";", ":", "(", ")", " (", "\t", "\n", "\n\n", " - ", ".", "/", " 3 "]

make_lexicon_once = cache(scanner.Lexicon)


@pytest.fixture(autouse=True)
def _one_lexicon_for_every_text(monkeypatch):
    """To index the rules takes longer than to read one of these texts."""
    monkeypatch.setattr(scanner, "Lexicon", make_lexicon_once)


def show(text):
    """Return what the user gets: each style with its flags, and each line that is left out."""
    found = read_styles(BOOK, text)
    lines = text.split("\n")
    left_out = list(found.stray)
    shown = []
    for reading in found.readings:
        if reading.fault:
            left_out += reading.lines
        shown.append((reading.style, [doubt.text for doubt in reading.doubts], reading.remarks))
    return repr([shown, [lines[number - 1] for number in left_out]])


def slip(rng, text):
    """Return the text with a sign put in, a word left out, or a line moved."""
    word = rng.choice(list(WORD.finditer(text)))
    choice = rng.random()
    if choice < 0.7:
        return text[: word.end()] + rng.choice(SLIPS) + text[word.end() :]
    if choice < 0.85:
        return text[: word.start()] + text[word.end() :]
    lines = text.split("\n")
    lines.insert(rng.randrange(len(lines)), lines.pop(rng.randrange(len(lines))))
    return "\n".join(lines)


def find_lost_words(seed, count):
    """Yield each text in which a word or a number made no difference."""
    rng = Random(seed)
    for _ in range(count):
        text = rng.choice(SAMPLES)
        for _ in range(rng.randrange(3)):
            text = slip(rng, text)
        word = rng.choice(list(WORD.finditer(text)))
        before, after = text[: word.start()], text[word.end() :]
        if word[0].isdigit():
            others = [f"{before}{number}{after}" for number in (word[0], 1, 2, 3, 17)]
            if len(set(map(show, others))) == 1 and not NUMBERING.search(before):
                yield f"{before}>>{word[0]}<<{after}"
            continue
        new = rng.choice([NONCE, f"{word[0]} {NONCE}", f"{NONCE} {word[0]}", f"{word[0]} 47"])
        changed = f"{before}{new}{after}"
        if ("47" if "47" in new else NONCE).lower() not in show(changed).lower():
            # In "Style 47: Ox" it numbers the title.
            is_numbering = "47" in new and after.startswith((":", ". 4"))
            if not is_numbering and show(changed) == show(changed.replace("47", "48")):
                yield changed


@pytest.mark.long
def test_every_word_and_number_is_used_kept_or_flagged():
    assert list(find_lost_words(seed=19, count=500)) == []


def test_that_check_notices_a_reader_that_drops_words(monkeypatch):
    monkeypatch.setattr(scanner, "add_leftovers", lambda *arguments: None)
    assert next(find_lost_words(seed=19, count=500))


ROMAN = ["", "I", "II", "III", "IV", "V", "VI", "VII"]
TITLES = [
    *("{}", "## {}", "**{}**", "Name: {}", "Style: {}", "Martial arts: {}", "7) {}", "IV. {}"),
    *("{} (by Ben Ito)", "{}\nby Ben Ito", "Style 2: {}", '"{}"', "{}*", "My styles\n\n{}"),
]
PROSE = [
    "Fishermen worked it out over 300 years.",
    "They fall often at first, and gain speed later.",
    "It does not teach Levitation.",
    "Its rivals use Ironskin and hit for 1d12.",
    "Club newsletter 4, p.2.",
]


def type_maneuvers(rng, style):
    items = []
    ranks = {}
    for maneuver in BOOK.in_learning_order(style.maneuvers):
        ranks.setdefault(BOOK.methods[maneuver.method].name, []).append(maneuver.rank)
        place = f"{BOOK.methods[maneuver.method].name} {maneuver.rank}"
        shape = rng.choice(["{0}", "{0}", "{0} ({1})", "{1} ({0})", "{1}: {0}", "{0}*"])
        items.append(shape.format(maneuver.name, place))
    if rng.random() < 0.5:
        write = rng.choice([str, ROMAN.__getitem__, lambda rank: f"{rank}{rng.choice(' *†')}"])
        comma = rng.choice([",", ", ", " and ", " & "])
        colon = rng.choice([" ", ": "])
        items = [name + colon + comma.join(map(write, each)) for name, each in ranks.items()]
    if rng.random() < 0.3:
        own_name = rng.choice(["Push 4 (Belly Bump)", "Leap of Faith", "Double Flying Kick"])
        items.insert(rng.randrange(len(items) + 1), own_name)
    separator = rng.choice([", ", "; ", "\n", "\n- ", "\n\t•\t"])
    return rng.choice(["", "Maneuvers: ", "Special maneuvers:\n"]) + separator.join(items)


def type_style(rng, name, style):
    numbers = style_numbers(BOOK, style)
    armor_class = numbers.armor_class.value
    attacks = numbers.attacks.value
    form = BOOK.forms[style.form].name
    method = BOOK.methods[style.method].name
    facts = [
        rng.choice([f"AC {armor_class}", f"AC{armor_class}", f"AC Mod: {10 - armor_class}"]),
        rng.choice([f"#AT {attacks}", f"{attacks} attacks", f"Attacks:\t{attacks}/1"]),
        rng.choice(["Dmg ", "Damage: "]) + str(numbers.damage),
        rng.choice([f"Form: {form}\nMethod: {method}", f"Form:\t{form}\t\tMethod:\t{method}"]),
    ]
    rng.shuffle(facts)
    weapons = ", ".join(BOOK.weapon_name(weapon) for weapon in style.weapons)
    parts = [rng.choice(["\n", "; ", ", ", "\t"]).join(facts), type_maneuvers(rng, style)]
    parts.insert(rng.randint(1, 2), f"Weapons: {weapons}" if weapons else "No weapons.")
    if rng.random() < 0.4:
        parts.insert(rng.randint(0, 3), rng.choice(PROSE))
    return rng.choice(["\n", "\n\n"]).join([rng.choice(TITLES).format(name), *parts])


def list_facts(name, style):
    taught = {*style.weapons, *style.maneuvers}
    return name, style.form, style.method, style_numbers(BOOK, style).summary, taught


def find_misreadings(seed, count, *, has_slips):
    """Yield each text that is misread. With slips, only one that is misread with no warning."""
    rng = Random(seed)
    for _ in range(count):
        styles = {name: roll_style(BOOK, rng) for name in ("Grey Heron", "Way of the Ox")}
        text = "\n\n".join(type_style(rng, *each) for each in styles.items())
        if has_slips:
            space = rng.choice(list(re.finditer(r"(?<=\w)[ ,;]", text.partition("Way of")[0])))
            if text[: space.start()].endswith("Grey") or "Heron" not in text[: space.start() - 5]:
                continue
            text = text[: space.start()] + rng.choice(SLIPS[:-1]) + text[space.start() :]
        found = read_styles(BOOK, text)
        if [list_facts(style.name, style) for style in found.styles] == [
            list_facts(*each) for each in styles.items()
        ]:
            continue
        is_warned = any(each.fault or each.doubts or each.remarks for each in found.readings)
        if not (has_slips and is_warned):
            yield text


@pytest.mark.parametrize("count", [30, pytest.param(200, marks=pytest.mark.long)])
@pytest.mark.parametrize("has_slips", [False, True])
def test_a_style_with_no_warning_is_the_one_that_was_typed(has_slips, count):
    assert list(find_misreadings(seed=19, count=count, has_slips=has_slips)) == []
