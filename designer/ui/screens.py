"""The four screens of one workspace.

Each is imported and built when it is first needed. All four at once would double the start.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from PySide6.QtCore import Signal

from designer.rules import Character
from designer.rules.words import as_id
from designer.ui.screen import Screen, StoreScreen
from designer.ui.styles.screen import StylesScreen
from designer.ui.widgets.layouts import PageStack
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.characters.screen import CharactersScreen
    from designer.ui.combat.screen import CombatScreen
    from designer.ui.house.screen import HouseScreen

S = TypeVar("S", bound=Screen)

_KINDS_BY_TITLE = {"Characters": "characters", "Combat": "fights", "House rules": "house-rules"}


class Screens(PageStack):
    # Each of these comes with the screen.
    built = Signal(object)
    shown = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.odds_wanted.connect(self._show_odds)
        workspace.encounter_wanted.connect(self._add_to_encounter)
        workspace.sheet_wanted.connect(self._show_sheet)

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

    @property
    def built_ones(self) -> list[Screen]:
        return [cast(Screen, self.widget(at)) for at in range(self.count())]

    def screen_of(self, kind: str) -> Screen:
        """Return the screen that is the home of things of that kind, such as "styles"."""
        if kind == "styles":
            return self.styles
        if kind == "characters":
            return self.characters
        if kind == "house-rules":
            return self.house
        if kind in ("foes", "fights"):
            return self.combat
        return self.current

    def show_screen(self, screen: Screen) -> None:
        self.setCurrentWidget(screen)
        # A start writes nothing, since writing is slow to import.
        if screen.title != self._find_last_title():
            self.workspace.campaign.settings.set("screen", screen.title)
        screen.setFocus()
        self.shown.emit(screen)

    def show_titled(self, title: str) -> None:
        self.show_screen(self.screen_of(_KINDS_BY_TITLE.get(title, "styles")))

    def return_to_last(self) -> None:
        """Show the screen that was up when the campaign was last open."""
        self.show_titled(self._find_last_title())

    def remember_selections(self) -> None:
        for screen in self.built_ones:
            selected = next(iter(screen.list_selected_ids()), "")
            self.workspace.campaign.settings.set(_selection_key(screen), selected)

    def show_things(self, kind: str, ids: Sequence[str]) -> None:
        screen = self.screen_of(kind)
        self.show_screen(screen)
        screen.show_changes({kind: ids})

    def reveal(self, screen: StoreScreen[Any], thing_id: str) -> None:
        self.show_screen(screen)
        screen.reveal([thing_id])

    def add_players_character(self) -> None:
        self.show_screen(self.characters)
        self.characters.add_novice()

    def add_sample_character(self) -> None:
        self.show_screen(self.characters)
        self.characters.add_sample()

    def _find_last_title(self) -> str:
        return self.workspace.campaign.settings.get("screen", StylesScreen.title)

    def _add(self, screen: S) -> S:
        self.addWidget(screen)
        screen.return_to(self.workspace.campaign.settings.get(_selection_key(screen), ""))
        self.built.emit(screen)
        return screen

    def _add_to_encounter(self, characters: Sequence[Character]) -> None:
        self.show_screen(self.combat)
        self.combat.add_characters(characters)

    def _show_odds(self, character_id: str, style_id: str) -> None:
        self.show_screen(self.combat)
        self.combat.show_odds(character_id, style_id)

    def _show_sheet(self, character_id: str) -> None:
        self.reveal(self.characters, character_id)


def _selection_key(screen: Screen) -> str:
    return f"selected-in-{as_id(screen.title)}"
