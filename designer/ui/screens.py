"""The four screens of one workspace.

Each is imported and built when it is first needed. All four at once would double the start.
"""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from PySide6.QtCore import Signal

from designer.ui.screen import Screen, StoreScreen
from designer.ui.store import Store
from designer.ui.styles.screen import StylesScreen
from designer.ui.widgets.layouts import PageStack
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.characters.screen import CharactersScreen
    from designer.ui.combat.screen import CombatScreen
    from designer.ui.house.screen import HouseScreen

S = TypeVar("S", bound=Screen)


class Screens(PageStack):
    # Each of these comes with the screen.
    built = Signal(object)
    shown = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.odds_wanted.connect(self._show_odds)
        workspace.master_wanted.connect(self._roll_master)

    @cached_property
    def styles(self) -> StylesScreen:
        return self._add(StylesScreen(self.workspace))

    @cached_property
    def characters(self) -> CharactersScreen:
        from designer.ui.characters.screen import CharactersScreen

        return self._add(CharactersScreen(self.workspace))

    @cached_property
    def combat(self) -> CombatScreen:
        from designer.ui.combat.screen import CombatScreen

        return self._add(CombatScreen(self.workspace))

    @cached_property
    def house(self) -> HouseScreen:
        from designer.ui.house.screen import HouseScreen

        return self._add(HouseScreen(self.workspace))

    @property
    def current(self) -> Screen:
        return cast(Screen, self.currentWidget() or self.styles)

    def screen_of(self, store: Store[Any]) -> Screen:
        if store is self.workspace.styles:
            return self.styles
        if store is self.workspace.characters:
            return self.characters
        if store is self.workspace.houses:
            return self.house
        return self.combat

    def show_screen(self, screen: Screen) -> None:
        self.setCurrentWidget(screen)
        screen.setFocus()
        self.shown.emit(screen)

    def reveal(self, screen: StoreScreen[Any], thing_id: str) -> None:
        self.show_screen(screen)
        screen.reveal([thing_id])

    def add_sample_character(self) -> None:
        self.show_screen(self.characters)
        self.characters.add_sample()

    def _add(self, screen: S) -> S:
        self.addWidget(screen)
        self.built.emit(screen)
        return screen

    def _show_odds(self, character_id: str, style_id: str) -> None:
        self.show_screen(self.combat)
        self.combat.show_odds(character_id, style_id)

    def _roll_master(self, style_id: str) -> None:
        self.characters.roll(style_id, then=partial(self.show_screen, self.characters))
