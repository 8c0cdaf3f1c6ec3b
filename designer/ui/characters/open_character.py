"""The character that is open. Every edit goes through here, as a step of undo."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from designer.rules import Character, InputError, Rulebook, RuleError, Style
from designer.rules.characters.combining import list_newly_combined
from designer.rules.names import shorten
from designer.ui.workspace import Workspace


class OpenCharacter(QObject):
    # A character was opened, or the open one is different, which may be by undo.
    changed = Signal()
    # Why something could not be done.
    refused = Signal(str)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.character = Character()

    @property
    def book(self) -> Rulebook:
        return self.workspace.book

    def open(self, character: Character) -> None:
        self.character = character
        self.changed.emit()

    def change(self, text: str, character: Character, *, typing: bool = False) -> None:
        """Store the edited character as one step of undo, which is named `text`.

        A combined style joins the library in the step in which it is learned.
        """
        combined = list_newly_combined(self.character, character)
        if new := [style for style in combined if style.id not in self.workspace.styles.things]:
            self.add_to_library(text, new[0], character)
        elif character != self.character:
            subject = f"for {shorten(character.title)}"
            self.workspace.characters.save(text, [character], subject, typing=typing)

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
        with self.workspace.history.step(text, f"for {shorten(character.title)}"):
            self.workspace.styles.save(text, [style])
            self.change(text, character)
        self.workspace.announced.emit(f"{shorten(style.title)} is in your library.")


class ShowsCharacter:
    """Gives a widget that has the `OpenCharacter` a short way to what it reads most."""

    _open_character: OpenCharacter

    @property
    def book(self) -> Rulebook:
        return self._open_character.book

    @property
    def character(self) -> Character:
        return self._open_character.character
