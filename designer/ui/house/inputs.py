"""Inputs that each hold one value of a rules entry, so that a form can be a table of them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from designer.rules import Dice, InputError
from designer.ui.widgets.basics import check_box
from designer.ui.widgets.fields import DropDown, LineField, NumberField, TextField


@dataclass(frozen=True)
class Input:
    widget: QWidget
    # May raise `InputError`.
    read: Callable[[], Any]
    edited: SignalInstance


Maker = Callable[[str, Any], Input]


def typed(
    parse: Callable[[str], Any] = str.strip, show: Callable[[Any], str] = str, hint: str = ""
) -> Maker:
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


def paragraph(name: str, value: str) -> Input:
    box = TextField(name)
    box.show_text(value)
    box.setMaximumHeight(box.minimumHeight())
    return Input(box, lambda: " ".join(box.toPlainText().split()), box.textChanged)


def number(allowed: range, none: str = "") -> Maker:
    """With `none`, one step below the least stands for no value."""

    def make(name: str, value: int | None) -> Input:
        box = NumberField(name, range(allowed.start - bool(none), allowed.stop))
        box.setSpecialValueText(none)
        box.setValue(box.minimum() if value is None else value)
        box.setKeyboardTracking(True)
        return Input(box, lambda: box.value() if box.value() in allowed else None, box.valueChanged)

    return make


def one_of(choices: Mapping[Any, str]) -> Maker:
    def make(name: str, value: Any) -> Input:
        choice = DropDown(name)
        choice.show_choices(choices, value)
        return Input(choice, lambda: choice.chosen, choice.activated)

    return make


def tick(name: str, value: bool) -> Input:
    box = check_box("", value)
    box.setAccessibleName(name)
    return Input(box, box.isChecked, box.clicked)


def read_numbers(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,3}", word) for word in words):
        raise InputError("Write whole numbers, with commas between them.")
    return tuple(map(int, words))


def read_fraction(text: str) -> Fraction:
    if not re.fullmatch(r"[0-9]{1,3}(/[1-9][0-9]?)?", text.strip() or "0"):
        raise InputError(f'"{text[:20]}" is not a number like 2 or 1/2.')
    return Fraction(text.strip() or 0)


def steps(key: Callable[[str], Any] = int, value: Callable[[str], Any] = int) -> Maker:
    """Pairs such as "1: 20, 3: 18"."""

    def parse(text: str) -> dict[Any, Any]:
        try:
            pairs = [each.split(":") for each in text.replace("−", "-").split(",") if each.strip()]
            found = {key(first.strip()): value(second.strip()) for first, second in pairs}
        except ValueError as error:
            raise InputError('Write pairs like "1: 20, 3: 18".') from error
        if any(abs(each) > 99 for each in found.values()) or any(
            isinstance(k, int) and not 0 <= k <= 100 for k in found
        ):
            raise InputError("Keep each number within 99 of 0, and each level from 0 to 100.")
        return found

    return typed(
        parse, lambda pairs: ", ".join(f"{k}: {v}" for k, v in pairs.items()), "level: value, …"
    )


dice = typed(Dice.parse)
numbers = typed(read_numbers, lambda found: ", ".join(map(str, found)))
