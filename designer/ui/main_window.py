"""The one window: which screen is shown, and what each command does.

The frame is painted first. All else is imported and built when it is first needed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar, cast

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QUndoGroup

from designer.storage.settings import Settings
from designer.ui.widgets.layouts import Pages, column, put_in_scroll_area
from designer.ui.widgets.plain_text import escape_ampersands
from designer.ui.window_frame import WindowFrame

if TYPE_CHECKING:
    from designer.ui.banner import Banner
    from designer.ui.characters.screen import CharactersScreen
    from designer.ui.combat.screen import CombatScreen
    from designer.ui.exchange.importer import Importer
    from designer.ui.house.screen import HouseScreen
    from designer.ui.screen import Commands, Screen, StoreScreen
    from designer.ui.styles.screen import StylesScreen
    from designer.ui.welcome import Welcome
    from designer.ui.workspace import Workspace

S = TypeVar("S", bound="Screen")


class MainWindow(WindowFrame):
    # The first screen is there, and the library has begun to load.
    settled = Signal()

    def __init__(self, library: Path, settings: Path, rng: Random | None = None) -> None:
        super().__init__(
            Settings(settings), self._run, lambda name: self.show_screen(getattr(self, name))
        )
        self._library, self._rng = library, rng
        self.setAcceptDrops(True)
        self.screens = Pages()
        self.undo = QUndoGroup(self)
        self.undo.indexChanged.connect(self._refresh_actions)
        self.appeared.connect(self._furnish)

    @cached_property
    def workspace(self) -> Workspace:
        from designer.ui.workspace import Workspace

        workspace = Workspace(self._library, self.settings, self._rng)
        workspace.announced.connect(self.announce)
        workspace.odds_wanted.connect(self._show_odds)
        workspace.master_wanted.connect(self._roll_master)
        return workspace

    @cached_property
    def styles(self) -> StylesScreen:
        from designer.ui.styles.screen import StylesScreen

        return self._added(StylesScreen(self.workspace))

    @cached_property
    def characters(self) -> CharactersScreen:
        from designer.ui.characters.screen import CharactersScreen

        return self._added(CharactersScreen(self.workspace))

    @cached_property
    def combat(self) -> CombatScreen:
        from designer.ui.combat.screen import CombatScreen

        return self._added(CombatScreen(self.workspace))

    @cached_property
    def house(self) -> HouseScreen:
        from designer.ui.house.screen import HouseScreen

        return self._added(HouseScreen(self.workspace))

    @cached_property
    def door(self) -> Importer:
        from designer.ui.exchange.importer import Importer

        return Importer(self)

    @cached_property
    def banner(self) -> Banner:
        from designer.ui.banner import Banner

        banner = Banner(self.workspace, lambda store: self.door.screen_of(store).stack)
        banner.elsewhere_wanted.connect(lambda: self.door.save_campaign())
        return banner

    @cached_property
    def welcome(self) -> Welcome:
        from designer.ui.welcome import Welcome

        ways = (
            ("Design a style", self.styles.new),
            ("Roll rival schools", self.styles.roll_rivals),
            ("Open a file…", partial(self._run, "open")),
            ("See a sample character", self._add_sample),
        )
        return Welcome(self.settings, ways)

    @property
    def current_screen(self) -> Screen:
        return cast("Screen", self.screens.currentWidget() or self.styles)

    def show_screen(self, screen: Screen) -> None:
        if screen is not self.styles:
            self.welcome.see_off()
        self.screens.setCurrentWidget(screen)
        self.screen_action(screen.title).setChecked(True)
        screen.setFocus()
        self._refresh_actions()

    def reveal(self, screen: StoreScreen[Any], thing_id: str) -> None:
        self.show_screen(screen)
        screen.reveal([thing_id])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # Later, so that an error message doesn't hold up the program that the files came from.
        QTimer.singleShot(0, self, partial(self.open_files, paths))

    def open_files(self, paths: Sequence[Path]) -> None:
        self.door.open_files(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.banner.lets_go():
            self.remember_place()
            self.workspace.close()
        else:
            event.ignore()

    def _furnish(self) -> None:
        self.body.addWidget(self.banner)
        self.body.addWidget(self.welcome)
        self.body.addWidget(area := put_in_scroll_area(column(self.screens)), 1)
        # Now, and not at the next turn of the event loop, so that the screen can take the focus.
        area.show()
        self.show_screen(self.current_screen)
        QTimer.singleShot(0, self, self._load_library)

    def _load_library(self) -> None:
        # The other stores bring in most of the rules, so the first screen is painted before them.
        self.repaint()
        self.banner.watch()
        for store in self.workspace.stores:
            store.start_loading()
        self.styles.offer_drafts()
        self.settled.emit()

    def _added(self, screen: S) -> S:
        self.screens.addWidget(screen)
        screen.changed.connect(self._refresh_actions)
        screen.take_actions(self.actions_by_name)
        return screen

    def _commands(self) -> Commands:
        found: Commands = {
            "open": lambda: self.door.choose_files(),
            "import": lambda: self.door.import_text(),
            "paste": lambda: self.door.paste(),
            "campaign": lambda: self.door.save_campaign(),
            "history": lambda: self.door.show_history(),
            "show-library": lambda: self.door.show_library(),
            "find-anything": self._find_anything,
            "sample": self._add_sample,
            "about": self._show_about,
            "quit": self.close,
            "manual": self.current_screen.show_manual,
        }
        if self.undo.canUndo():
            found["undo"] = self.undo.undo
        if self.undo.canRedo():
            found["redo"] = self.undo.redo
        return found | self.current_screen.commands()

    def _run(self, name: str) -> None:
        if command := self._commands().get(name):
            self.statusBar().clearMessage()
            command()

    def _refresh_actions(self) -> None:
        stack = self.current_screen.undo_stack()
        if stack is not self.undo.activeStack():
            self.undo.addStack(stack)
            self.undo.setActiveStack(stack)
        commands = self._commands()
        for name, action in self.actions_by_name.items():
            action.setEnabled(name in commands)
        for name, text in (("undo", self.undo.undoText()), ("redo", self.undo.redoText())):
            self.actions_by_name[name].setText(f"&{name.title()} {escape_ampersands(text)}".strip())

    def _find_anything(self) -> None:
        from designer.ui.finder import Finder

        Finder(self).open()

    def _show_about(self) -> None:
        from designer.ui.about import About

        About(self).open()

    def _add_sample(self) -> None:
        self.show_screen(self.characters)
        self.characters.add_sample()

    def _show_odds(self, character_id: str, style_id: str) -> None:
        self.show_screen(self.combat)
        self.combat.show_odds(character_id, style_id)

    def _roll_master(self, style_id: str) -> None:
        self.characters.roll(style_id, then=partial(self.show_screen, self.characters))
