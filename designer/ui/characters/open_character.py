"""The character that is open. Every edit goes through here, onto that character's own undo."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from designer.rules import Character, InputError, Rulebook, RuleError, Style
from designer.rules.words import shorten
from designer.ui.store import UNDO_STEPS, Change
from designer.ui.workspace import Workspace


class OpenCharacter(QObject):
    # A character was opened, or the open one is different, which may be by undo.
    changed = Signal()
    # An edit was pushed onto the character's undo stack.
    edited = Signal()
    # Why something could not be done.
    refused = Signal(str)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.character = Character()
        self._stacks: dict[str, QUndoStack] = {}

    @property
    def book(self) -> Rulebook:
        return self.workspace.book

    @property
    def stack(self) -> QUndoStack:
        if self.character.id not in self._stacks:
            self._stacks[self.character.id] = QUndoStack(self, undoLimit=UNDO_STEPS)
        return self._stacks[self.character.id]

    def open(self, character: Character) -> None:
        self.character = character
        self.changed.emit()

    def change(self, text: str, character: Character, *, typing: bool = False) -> None:
        """Store the edited character as one step of undo, which is named `text`."""
        if character != self.character:
            self.stack.push(Change(self.workspace.characters, text, [character], typing=typing))
            self.edited.emit()

    def set(self, text: str, *, typing: bool = False, **fields: Any) -> None:
        self.attempt(text, lambda: replace(self.character, **fields), typing=typing)

    def attempt(self, text: str, edit: Callable[[], Character], *, typing: bool = False) -> None:
        """Make the edit, or emit `refused` if the rules don't allow it."""
        try:
            self.change(text, edit(), typing=typing)
        except (RuleError, InputError) as error:
            self.refused.emit(str(error))

    def add_to_library(self, text: str, style: Style, character: Character) -> None:
        """Add a style to the library and change the character, as one step."""
        stack = self.stack
        stack.beginMacro(text)
        stack.push(Change(self.workspace.styles, text, [style]))
        self.change(text, character)
        stack.endMacro()
        self.edited.emit()
        self.workspace.announced.emit(f"{shorten(style.title)} is in your library.")
