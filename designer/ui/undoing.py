"""Undo and Redo in the window. Each says what it did, and shows the thing that it changed."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from designer.storage.undo import Step
from designer.ui.screen import Commands, Screen
from designer.ui.screens import Screens


class _Page(NamedTuple):
    screen: Screen
    tab: int


class Undoing:
    def __init__(self, screens: Screens) -> None:
        self._screens = screens
        self._workspace = screens.workspace
        self._history = screens.workspace.history
        # Where the user was at each step.
        self._pages: WeakKeyDictionary[Step, _Page] = WeakKeyDictionary()
        self._history.stepped.listen(self._note_page)
        self._workspace.undo_wanted.connect(self.undo)

    def list_commands(self) -> Commands:
        commands: Commands = {}
        if self._history.next_undo:
            commands["undo"] = self.undo
        if self._history.next_redo:
            commands["redo"] = self.redo
        return commands

    def undo(self) -> None:
        self._show("Undid", self._history.undo())

    def redo(self) -> None:
        self._show("Redid", self._history.redo())

    def _note_page(self, step: Step) -> None:
        screen = self._screens.current
        self._pages[step] = _Page(screen, screen.tab)

    def _show(self, verb: str, step: Step) -> None:
        """Go back to the page where the step was taken, if that shows what it changed."""
        screen, tab = self._pages[step]
        is_shown_there = not step.touched.keys().isdisjoint(screen.shown_kinds)
        if not is_shown_there:
            screen = self._screens.screen_of(next(iter(step.touched)))
        if screen is not self._screens.current:
            self._screens.show_screen(screen)
        if is_shown_there:
            screen.show_tab(tab)
        screen.show_changes(step.touched)
        self._workspace.announced.emit(f"{verb} “{step.name}” {step.subject}".strip() + ".")
