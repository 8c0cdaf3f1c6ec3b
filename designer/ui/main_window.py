"""The one window: menus, the rail and the screens."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QDesktopServices,
    QDragEnterEvent,
    QDropEvent,
    QPaintEvent,
    QStatusTipEvent,
    QUndoGroup,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from designer.storage import FileError
from designer.storage.atomic import make_folder
from designer.storage.history import prune
from designer.ui import text_size, theme
from designer.ui.banner import Banner
from designer.ui.menus import add_setting, build_menus
from designer.ui.rail import rail
from designer.ui.screen import Commands, Screen, ShelfScreen
from designer.ui.styles.screen import StylesScreen
from designer.ui.welcome import Welcome
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import Pages, boxed, column, literal, row, scrolling
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.characters.screen import CharactersScreen
    from designer.ui.combat.screen import CombatScreen
    from designer.ui.exchange.door import Door
    from designer.ui.house.screen import HouseScreen

S = TypeVar("S", bound=Screen)
# Each screen's attribute, title and emblem.
_SCREENS = {
    "styles": ("Styles", "cards"),
    "characters": ("Characters", "character"),
    "combat": ("Combat", "combat"),
    "house": ("House rules", "house"),
}
_ANNOUNCEMENT_MS = 12_000


class MainWindow(QMainWindow):
    settled = Signal()
    # Lengths are fixed as widgets are made, so another size of text needs another window.
    reopening_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        text_size.set_text_size(workspace.settings.get("text-size", 0))
        self.setWindowTitle("Style Designer")
        self.setAcceptDrops(True)
        self.undo = QUndoGroup(self)
        self.actions_by_name, menus = build_menus(self, self._run)
        self.banner = Banner(workspace, lambda store: self.door.screen_of(store).stack)
        self.banner.elsewhere_wanted.connect(lambda: self.door.save_campaign())
        self.styles = StylesScreen(workspace)
        self.welcome = Welcome(
            workspace.settings,
            (
                ("Design a style", self.styles.new),
                ("Roll rival schools", self.styles.roll_rivals),
                ("Open a file…", partial(self._run, "open")),
                ("See a sample character", self._add_sample),
            ),
        )
        self.screens = Pages()
        self._screen_actions = QActionGroup(self)
        for name, (title, emblem) in _SCREENS.items():
            self._add_screen_action(name, title, emblem, menus["View"])
        menus["View"].addSeparator()
        for title, key, choices, apply in (
            ("&Colours", "theme", theme.CHOICES, self._apply_theme),
            ("&Text Size", "text-size", text_size.CHOICES, self.reopening_wanted.emit),
        ):
            add_setting(menus["View"].addMenu(title), workspace.settings, key, choices, apply)

        tools = [self.actions_by_name[name] for name in ("find-anything", "manual")]
        for action, emblem, text in zip(tools, ("find", "book"), ("Find", "Manual"), strict=True):
            action.setIcon(emblem_icon(emblem, theme.LIGHT.on_rail))
            action.setIconText(text)
            action.setIconVisibleInMenu(False)
        side = rail(self._screen_actions.actions(), tools)
        main = column(self.banner, self.welcome, (scrolling(column(self.screens)), 1), gap=0)
        self.setCentralWidget(boxed(row(side, (main, 1), gap=0)))
        self._added(
            self.styles, "edit", "odds", "duplicate", "save-as", "export", "print", "delete"
        )
        # Last, as each change of a widget's parent would have it styled again.
        self._apply_theme()
        self.statusBar().setSizeGripEnabled(False)
        wanted = QSize(*map(text_size.em, text_size.LEAST_WINDOW))
        self.resize(wanted.boundedTo(self.screen().availableSize()))
        self.restoreGeometry(QByteArray.fromHex(workspace.settings.get("window", "").encode()))

        workspace.announced.connect(self._announce)
        workspace.odds_wanted.connect(self._show_odds)
        self.undo.indexChanged.connect(self._refresh_actions)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.show_screen(self.styles)
        self._is_painted = False

    # The other screens are imported and built when first needed, to keep the start quick.
    @cached_property
    def characters(self) -> "CharactersScreen":
        from designer.ui.characters.screen import CharactersScreen

        menu = ("level-up", "odds", "duplicate", "save-as", "print", "delete")
        return self._added(CharactersScreen(self.workspace), *menu)

    @cached_property
    def combat(self) -> "CombatScreen":
        from designer.ui.combat.screen import CombatScreen

        return self._added(CombatScreen(self.workspace))

    @cached_property
    def house(self) -> "HouseScreen":
        from designer.ui.house.screen import HouseScreen

        return self._added(HouseScreen(self.workspace))

    @cached_property
    def door(self) -> "Door":
        from designer.ui.exchange.door import Door

        return Door(self)

    @property
    def current_screen(self) -> Screen:
        screen = self.screens.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    def show_screen(self, screen: Screen) -> None:
        if screen is not self.styles:
            self.welcome.see_off()
        self.screens.setCurrentWidget(screen)
        next(a for a in self._screen_actions.actions() if a.text() == screen.title).setChecked(True)
        screen.setFocus()
        self._refresh_actions()

    def reveal(self, screen: ShelfScreen[Any], thing_id: str) -> None:
        self.show_screen(screen)
        screen.reveal([thing_id])

    def open_files(self, paths: Sequence[Path]) -> None:
        self.door.open_files(paths)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._is_painted:
            self._is_painted = True
            QTimer.singleShot(0, self, self._settle_in)

    def _settle_in(self) -> None:
        """The rest of the start, once there is a window to look at."""
        self.styles.show_details()
        self.banner.watch()
        for store in self.workspace.stores:
            store.start_loading()
        self.styles.offer_drafts()
        self.settled.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QStatusTipEvent):
            if event.tip():
                self._announce(event.tip())
            return True
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # Later, so that an error message doesn't hold up the program that the files came from.
        QTimer.singleShot(0, self, partial(self.open_files, paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        for store in self.workspace.stores:
            store.save(store.unsaved)
        if (unsaved := self.banner.unsaved) and not dialogs.ask(
            self, "Quit, and lose the changes that could not be saved?", str(unsaved[0]), "Quit"
        ):
            event.ignore()
            return
        self.workspace.settings.set("window", bytes(self.saveGeometry().data()).hex())
        self.workspace.worker.stop()
        prune(self.workspace.library)

    def _added(self, screen: S, *context_menu: str) -> S:
        self.screens.addWidget(screen)
        screen.changed.connect(self._refresh_actions)
        if isinstance(screen, ShelfScreen):
            screen.list.addActions([self.actions_by_name[name] for name in context_menu])
        return screen

    def _add_screen_action(self, name: str, title: str, emblem: str, menu: QMenu) -> None:
        action = QAction(emblem_icon(emblem, theme.LIGHT.on_rail), title, self._screen_actions)
        action.setCheckable(True)
        action.setIconVisibleInMenu(False)
        action.setShortcut(f"Ctrl+{len(self._screen_actions.actions())}")
        action.triggered.connect(lambda: self.show_screen(getattr(self, name)))
        menu.addAction(action)

    def _apply_theme(self) -> None:
        theme.apply_theme(self.workspace.settings.get("theme", "system"))

    def _commands(self) -> Commands:
        found: Commands = {
            "open": lambda: self.open_files(dialogs.files_to_open(self, self.workspace.settings)),
            "import": lambda: self.door.import_text(),
            "paste": lambda: self.door.paste(),
            "campaign": lambda: self.door.save_campaign(),
            "history": lambda: self.door.show_history(),
            "find-anything": self._find_anything,
            "sample": self._add_sample,
            "about": self._show_about,
            "show-library": self._show_library,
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
        self.actions_by_name["undo"].setText(f"&Undo {literal(self.undo.undoText())}".strip())
        self.actions_by_name["redo"].setText(f"&Redo {literal(self.undo.redoText())}".strip())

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

    def _announce(self, text: str) -> None:
        self.statusBar().showMessage(text, _ANNOUNCEMENT_MS)

    def _show_library(self) -> None:
        try:
            make_folder(self.workspace.library)
        except FileError as error:
            dialogs.show_error(self, "The library folder is missing.", error)
            return
        QDesktopServices.openUrl(QUrl.fromLocalFile(self.workspace.library))
        self._announce(f"Your library is in {self.workspace.library}.")
