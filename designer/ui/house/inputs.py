"""Inputs that each hold one value of a rules entry, so that a form can be a table of them.

An `InputMaker` takes a label and a value, and returns an `Input`. `tick`, `name_line` and
`paragraph` are makers. `number(...)`, `one_of(...)` and others that need settings return one.
"""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from designer.rules import InputError, Rulebook
from designer.rules.book.classes import ABILITIES
from designer.rules.book.gear import SHIELD
from designer.rules.book.spelling import squash_text
from designer.rules.dice import Dice
from designer.rules.errors import quote_input
from designer.rules.frozen import frozen
from designer.ui.widgets.basics import check_box
from designer.ui.widgets.fields import DropDown, LineField, NameField, NumberField, TickMenu
from designer.ui.widgets.notes_fields import NotesField, SecretNotesField

_LARGEST_STEP_VALUE = 99
_STEP_LEVELS = range(101)
_RANGES_ADVICE = "Write them like 30, 60, 90, with 0 for one that it lacks."


@frozen
class Input:
    widget: QWidget
    # May raise `InputError`.
    read: Callable[[], Any]
    edited: SignalInstance


InputMaker = Callable[[str, Any], Input]


def read_all(inputs: Mapping[str, Input]) -> dict[str, Any]:
    """Return the value of each input, under the same key. Raises `InputError`."""
    return {field: each.read() for field, each in inputs.items()}


def text_line(
    parse: Callable[[str], Any] = str.strip, show: Callable[[Any], str] = str, hint: str = ""
) -> InputMaker:
    """Return a maker of one line of text, which `parse` reads and `show` writes."""

    def make(name: str, value: Any) -> Input:
        line = LineField(name, hint)
        line.show_text(show(value))

        def read() -> Any:
            try:
                return parse(line.text())
            except InputError as error:
                raise InputError(f"{name}: {error}") from error

        return Input(line, read, line.textEdited)

    return make


def name_line(name: str, value: str) -> Input:
    line = NameField(name)
    line.show_text(value)
    return Input(line, lambda: line.text().strip(), line.textEdited)


def paragraph(name: str, value: str) -> Input:
    box = NotesField(name)
    box.show_text(value)
    box.setMaximumHeight(box.minimumHeight())
    return Input(box, lambda: " ".join(box.toPlainText().split()), box.textChanged)


def secret_notes(_name: str, value: str) -> Input:
    box = SecretNotesField()
    box.show_text(value)
    box.setMaximumHeight(box.minimumHeight())
    return Input(box, box.toPlainText, box.textChanged)


def number(allowed: range, none: str = "", suffix: str = "") -> InputMaker:
    """With `none`, one step below the least stands for no value."""

    def make(name: str, value: int | None) -> Input:
        lowest = allowed.start - 1 if none else allowed.start
        box = NumberField(name, range(lowest, allowed.stop), suffix)
        box.setSpecialValueText(none)
        box.setValue(box.minimum() if value is None else value)
        box.setKeyboardTracking(True)

        def read() -> int | None:
            return box.value() if box.value() in allowed else None

        return Input(box, read, box.valueChanged)

    return make


def one_of(choices: Mapping[Any, str]) -> InputMaker:
    def make(name: str, value: Any) -> Input:
        choice = DropDown(name)
        choice.show_choices(choices, value)
        return Input(choice, lambda: choice.chosen, choice.activated)

    return make


def tick(name: str, value: bool) -> Input:
    box = check_box("", value)
    box.setAccessibleName(name)
    return Input(box, box.isChecked, box.clicked)


def dice_or_blank(hint: str = "") -> InputMaker:
    """The hint says what a blank means."""

    def parse(text: str) -> Dice | None:
        return Dice.parse(text) if text.strip() else None

    return text_line(parse, lambda value: str(value or ""), hint)


def _list_of_numbers(advice: str, hint: str, *, digits: int, gaps: str) -> InputMaker:
    def parse(text: str) -> tuple[int, ...]:
        words = re.findall(rf"[^\s{gaps}]+", text)
        if not all(re.fullmatch(f"[0-9]{{1,{digits}}}", word) for word in words):
            raise InputError(advice)
        return tuple(map(int, words))

    return text_line(parse, lambda values: ", ".join(map(str, values)), hint)


def read_fraction(text: str) -> Fraction:
    written = text.strip() or "0"
    if not re.fullmatch(r"[0-9]{1,3}(/[1-9][0-9]?)?", written):
        raise InputError(f'"{text[:20]}" is not a number like 2 or 1/2.')
    return Fraction(written)


def steps(
    read_key: Callable[[str], Any] = int, read_value: Callable[[str], Any] = int
) -> InputMaker:
    """Return a maker of a line of pairs such as "1: 20, 3: 18"."""

    def parse(text: str) -> dict[Any, Any]:
        table = {}
        try:
            for pair in text.replace("−", "-").split(","):
                if pair.strip():
                    key_text, value_text = pair.split(":")
                    key = read_key(key_text.strip())
                    table[key] = read_value(value_text.strip())
        except ValueError as error:
            raise InputError('Write pairs like "1: 20, 3: 18".') from error
        for key, value in table.items():
            is_bad_level = isinstance(key, int) and key not in _STEP_LEVELS
            if is_bad_level or abs(value) > _LARGEST_STEP_VALUE:
                raise InputError("Keep each number within 99 of 0, and each level from 0 to 100.")
        return table

    return text_line(parse, _write_steps, "level: value, …")


def maneuver_levels(book: Rulebook) -> InputMaker:
    """Return a maker of a line of pairs such as "Meditation: 4"."""
    ids = {squash_text(maneuver.name): maneuver.id for maneuver in book.listed.maneuvers.values()}

    def parse(text: str) -> dict[str, int]:
        levels = {}
        for pair in filter(str.strip, text.split(",")):
            name, _, level = pair.rpartition(":")
            if not re.fullmatch(r"[0-9]{1,2}", level.strip()):
                raise InputError('Write pairs like "Meditation: 4".')
            if squash_text(name) not in ids:
                raise InputError(f"There is no maneuver called {quote_input(name.strip())}.")
            levels[ids[squash_text(name)]] = int(level)
        return levels

    def write(levels: Mapping[str, int]) -> str:
        return _write_steps({book.maneuver_name(key): level for key, level in levels.items()})

    return text_line(parse, write, "maneuver: level, …")


def armor_names(book: Rulebook) -> InputMaker:
    """Return a maker of a menu of the suits and pieces, of which some are ticked."""

    def make(name: str, value: tuple[str, ...]) -> Input:
        # Those that it has come first, so that a list which is left alone stays as it was.
        choices = {key: book.armor[key].title if key in book.armor else key for key in value}
        for armor in book.listed.armor.values():
            if armor.kind != SHIELD:
                choices[armor.id] = armor.title
        menu = TickMenu(name, none="Any")
        menu.menu().setStyleSheet("QMenu { menu-scrollable: 1; }")
        menu.show_ticks(choices, value)
        return Input(menu, lambda: menu.ticked, menu.changed)

    return make


def _write_steps(table: Mapping[Any, Any]) -> str:
    return ", ".join(f"{key}: {value}" for key, value in table.items())


def _read_names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def least_scores(name: str, value: Mapping[str, int] | None) -> Input:
    def read(text: str) -> Mapping[str, int] | None:
        # A class that has never had any stays as it was.
        return _read_scores(text) or (None if value is None else {})

    return text_line(read, _write_scores, "Str 13, Wis 12")(name, value or {})


def _read_scores(text: str) -> dict[str, int]:
    scores = {}
    for part in _read_names(text):
        match = re.fullmatch(r"([a-z]{3,})[\s:]*([0-9]{1,2})", part.lower())
        named = [each for each in ABILITIES if match and each.startswith(match[1])]
        if not match or not named:
            raise InputError("Write them like Str 13, Wis 12.")
        scores[named[0]] = int(match[2])
    return scores


def _write_scores(scores: Mapping[str, int]) -> str:
    return ", ".join(f"{ability[:3].title()} {score}" for ability, score in scores.items())


dice = text_line(Dice.parse)
fraction = text_line(read_fraction)
numbers = _list_of_numbers("Write whole numbers, with commas between them.", "", digits=3, gaps=",")
ranges = _list_of_numbers(_RANGES_ADVICE, "short, medium, long", digits=6, gaps=",/")
names = text_line(_read_names, ", ".join, "With commas between them")
