"""The one window: what is in the frame, and what each command does.

The frame is painted first, in half the time of the whole start. So all else is imported and built
when it is first needed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QUndoGroup

from designer.storage.settings import Settings
from designer.ui.widgets.layouts import column, put_in_scroll_area
from designer.ui.widgets.plain_text import escape_ampersands
from designer.ui.window_frame import WindowFrame

if TYPE_CHECKING:
    from designer.ui.banner import Banner
    from designer.ui.exchange.importer import Importer
    from designer.ui.screen import Commands, Screen
    from designer.ui.screens import Screens
    from designer.ui.welcome import Welcome
    from designer.ui.workspace import Workspace


class MainWindow(WindowFrame):
    # The first screen is there, and the library has begun to load.
    settled = Signal()

    def __init__(self, library: Path, settings: Path, rng: Random | None = None) -> None:
        super().__init__(Settings(settings), self._run_command, self._go_to)
        self._library_folder = library
        self._rng = rng
        self.setAcceptDrops(True)
        self.undo = QUndoGroup(self)
        self.undo.indexChanged.connect(self._refresh_actions)
        self.appeared.connect(self._fill_frame)

    @cached_property
    def workspace(self) -> Workspace:
        from designer.storage.library import Library
        from designer.ui.workspace import Workspace

        library = Library(self._library_folder, self.settings)
        workspace = Workspace(library, self.settings, self._rng)
        workspace.announced.connect(self.announce)
        return workspace

    @cached_property
    def screens(self) -> Screens:
        from designer.ui.screens import Screens

        screens = Screens(self.workspace)
        screens.built.connect(self._connect_screen)
        screens.shown.connect(self._follow_screen)
        return screens

    @cached_property
    def importer(self) -> Importer:
        from designer.ui.exchange.importer import Importer

        return Importer(self.screens)

    @cached_property
    def banner(self) -> Banner:
        from designer.ui.banner import Banner

        banner = Banner(self.screens)
        banner.elsewhere_wanted.connect(partial(self._run_command, "campaign"))
        return banner

    @cached_property
    def welcome(self) -> Welcome:
        from designer.ui.welcome import Welcome

        ways = (
            ("Design a style", self.screens.styles.new),
            ("Roll rival schools", self.screens.styles.roll_rivals),
            ("Open a file…", partial(self._run_command, "open")),
            ("See a sample character", self.screens.add_sample_character),
        )
        return Welcome(self.settings, ways)

    def open_files(self, paths: Sequence[Path]) -> None:
        self.importer.open_files(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # Later, so that an error message doesn't hold up the program that the files came from.
        QTimer.singleShot(0, self, partial(self.open_files, paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.banner.confirm_leaving():
            self.remember_place()
            self.workspace.close()
        else:
            event.ignore()

    def _fill_frame(self) -> None:
        area = put_in_scroll_area(column(self.screens))
        self.body.addWidget(self.banner)
        self.body.addWidget(self.welcome)
        self.body.addWidget(area, 1)
        # Now, and not at the next turn of the event loop, so that the screen can take the focus.
        area.show()
        self.screens.show_screen(self.screens.current)
        QTimer.singleShot(0, self, self._load_library)

    def _load_library(self) -> None:
        # The other stores bring in most of the rules, so the first screen is painted before them.
        self.repaint()
        self.banner.watch_stores()
        for store in self.workspace.stores:
            store.start_loading()
        self.screens.styles.offer_drafts()
        self.settled.emit()

    def _go_to(self, screen_name: str) -> None:
        self.screens.show_screen(getattr(self.screens, screen_name))

    def _connect_screen(self, screen: Screen) -> None:
        screen.changed.connect(self._refresh_actions)
        screen.take_actions(self.actions_by_name)

    def _follow_screen(self, screen: Screen) -> None:
        if screen is not self.screens.styles:
            self.welcome.dismiss()
        self.screen_action(screen.title).setChecked(True)
        self._refresh_actions()

    def _list_commands(self) -> Commands:
        # The lambdas put off building the importer until one of them is run.
        commands: Commands = {
            "open": lambda: self.importer.choose_files(),
            "import": lambda: self.importer.import_text(),
            "paste": lambda: self.importer.paste(),
            "campaign": lambda: self.importer.save_campaign(),
            "history": lambda: self.importer.show_history(),
            "show-library": lambda: self.importer.show_library(),
            "find-anything": self._find_anything,
            "sample": self.screens.add_sample_character,
            "about": self._show_about,
            "quit": self.close,
            "manual": self.screens.current.show_manual,
        }
        if self.undo.canUndo():
            commands["undo"] = self.undo.undo
        if self.undo.canRedo():
            commands["redo"] = self.undo.redo
        return commands | self.screens.current.commands()

    def _run_command(self, name: str) -> None:
        if command := self._list_commands().get(name):
            self.statusBar().clearMessage()
            command()

    def _refresh_actions(self) -> None:
        stack = self.screens.current.undo_stack()
        if stack is not self.undo.activeStack():
            self.undo.addStack(stack)
            self.undo.setActiveStack(stack)
        commands = self._list_commands()
        for name, action in self.actions_by_name.items():
            action.setEnabled(name in commands)
        for name, step in (("undo", self.undo.undoText()), ("redo", self.undo.redoText())):
            self.actions_by_name[name].setText(f"&{name.title()} {escape_ampersands(step)}".strip())

    def _find_anything(self) -> None:
        from designer.ui.finder import Finder

        Finder(self, self.screens).open()

    def _show_about(self) -> None:
        from designer.ui.about import About

        About(self).open()
