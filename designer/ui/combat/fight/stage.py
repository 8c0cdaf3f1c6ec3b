"""What the middle of the page shows at each point of a round."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from designer.rules import InputError


class Prompt(NamedTuple):
    """What the roll bar offers."""

    # The words of its main button.
    go: str
    can_go: bool = True
    # What can be typed. With nothing, the field is not offered.
    wanted: str = ""
    # The words of the button for a failed roll, if the roll can fail.
    failure: str = ""
    hint: str = ""
    # The hint is a question, and stands out.
    is_asking: bool = False


class Stage(QWidget):
    prompt_changed = Signal()

    @property
    def prompt(self) -> Prompt:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def go(self) -> None:
        """Do what the main button does."""
        raise NotImplementedError

    def answer(self, typed: str) -> None:
        """Take what was typed for a roll. Raises `InputError`, which says what is wanted."""
        raise InputError("No roll is wanted now.")

    def take_key(self, event: QKeyEvent, *, is_typing: bool) -> bool:
        """Take a key that was pressed in the roll's field, and return whether it was of use."""
        return False
