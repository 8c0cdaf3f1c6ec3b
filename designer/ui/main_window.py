"""The one window: which campaign is in it, and what each command does.

Its frame, with the menus and the rail, is painted first, in half the time of the whole start. So
all else, even the rulebook, is imported and built when it is first needed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QPaintEvent,
    QStatusTipEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from designer.storage.campaigns import Campaign, Campaigns
from designer.storage.settings import Settings
from designer.ui import text_size, theme
from designer.ui.campaigns.switcher import CampaignSwitcher
from designer.ui.keys import numbered_key
from designer.ui.menus import add_setting, build_menus, dress_for_rail, make_rail
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import escape_ampersands
from designer.ui.widgets.fields import finish_typing
from designer.ui.widgets.layouts import column, fit_screen, put_in_frame, row

if TYPE_CHECKING:
    from designer.ui.campaign_view import CampaignView
    from designer.ui.screen import Commands, Screen
    from designer.ui.screens import Screens
    from designer.ui.workspace import Workspace

# Each screen's emblem, by its title.
_SCREENS = {
    "Styles": "cards",
    "Characters": "character",
    "Combat": "combat",
    "House rules": "house",
}
_ANNOUNCEMENT_MS = 12_000


class MainWindow(QMainWindow):
    # A campaign's first screen is there, and its library has begun to load.
    settled = Signal()
    # Lengths are fixed as widgets are made, so another size of text needs another window.
    reopening_wanted = Signal()

    def __init__(self, library: Path, settings: Path, rng: Random | None = None) -> None:
        super().__init__()
        self.settings = Settings(settings)
        self._has_appeared = False
        self._rng = rng
        self.has_settled = False
        self._make_frame()
        self.campaigns = Campaigns(library, self.settings)
        self.campaign = self.campaigns.find_last_open()
        self.switcher = CampaignSwitcher(
            self, self.campaign_menu, self.campaigns, lambda: self.campaign
        )
        self.switcher.show_name()
        self.switcher.chosen.connect(self.switch_to)
        self.setAcceptDrops(True)
        self.campaign_menu.aboutToShow.connect(self._refresh_actions)

    @cached_property
    def view(self) -> CampaignView:
        from designer.ui.campaign_view import CampaignView
        from designer.ui.workspace import Workspace

        workspace = Workspace(self.campaigns, self.campaign, self.settings, self._rng)
        workspace.announced.connect(self.announce)
        workspace.history_changed.connect(self._refresh_actions)
        workspace.campaigns_changed.connect(self._follow_campaigns)
        # Queued, so that whatever asks for it has finished with the campaign that is open.
        workspace.campaign_wanted.connect(self.switch_to, Qt.ConnectionType.QueuedConnection)
        view = CampaignView(workspace, self)
        view.screens.built.connect(self._connect_screen)
        view.screens.shown.connect(self._follow_screen)
        return view

    @property
    def workspace(self) -> Workspace:
        return self.view.workspace

    @property
    def screens(self) -> Screens:
        return self.view.screens

    def open_files(self, paths: Sequence[Path]) -> None:
        self._finish_typing()
        self.view.importer.open_files(paths)

    def switch_to(self, campaign: Campaign) -> None:
        if campaign is not self.campaign and self._leave_campaign("Switch"):
            self._enter_campaign(campaign)
        self._follow_campaigns()

    def announce(self, text: str) -> None:
        self.statusBar().showMessage(text, _ANNOUNCEMENT_MS)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._has_appeared:
            self._has_appeared = True
            QTimer.singleShot(0, self, self._fill_frame)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QStatusTipEvent):
            if event.tip():
                self.announce(event.tip())
            return True
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and dialogs.list_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = dialogs.list_files(event.mimeData())
        event.acceptProposedAction()
        # Later, so that an error message doesn't hold up the program that the files came from.
        QTimer.singleShot(0, self, partial(self.open_files, paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._finish_typing()
        if self.view.leave("Quit"):
            self.settings.set("window", bytes(self.saveGeometry().data()).hex())
            self.settings.clear_stale_files()
        else:
            event.ignore()

    def _make_frame(self) -> None:
        text_size.set_text_size(self.settings.get("text-size", 0))
        # Before any widget is made: one that is restyled goes back to the system's font.
        self._apply_theme()
        self.actions_by_name, menus = build_menus(self, self._run_command)
        self.campaign_menu = menus["Campaign"]
        self._screen_actions: dict[str, QAction] = {}
        self._fill_view_menu(menus["View"])
        find = dress_for_rail(self.actions_by_name["find-anything"], "Find", "find")
        manual = dress_for_rail(self.actions_by_name["manual"], "Manual", "book")
        rail = make_rail(self._screen_actions.values(), [find, manual])
        self._body = column(gap=0)
        self.setCentralWidget(put_in_frame(row(rail, (put_in_frame(self._body), 1), gap=0)))
        self._screen_actions["Styles"].setChecked(True)
        self.statusBar().setSizeGripEnabled(False)
        fit_screen(self, *text_size.LEAST_WINDOW)
        self.restoreGeometry(QByteArray.fromHex(self.settings.get("window", "").encode()))
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def _fill_view_menu(self, menu: QMenu) -> None:
        group = QActionGroup(self)
        for number, (title, emblem) in enumerate(_SCREENS.items(), 1):
            action = group.addAction(menu.addAction(title, partial(self._go_to, title)))
            action.setShortcut(numbered_key(number))
            action.setCheckable(True)
            self._screen_actions[title] = dress_for_rail(action, title, emblem)
        menu.insertActions(self.actions_by_name["next-tab"], group.actions())
        menu.insertSeparator(self.actions_by_name["next-tab"])
        menu.addSeparator()
        colours = menu.addMenu("&Colours")
        add_setting(colours, self.settings, "theme", theme.CHOICES, self._apply_theme)
        sizes = menu.addMenu("&Text Size")
        add_setting(
            sizes, self.settings, "text-size", text_size.CHOICES, self.reopening_wanted.emit
        )

    def _apply_theme(self) -> None:
        theme.apply_theme(self, self.settings.get("theme", "system"))
        if self.has_settled:
            # Text that is written as markup has its colours in it, so each screen must write again.
            self.workspace.rules_changed.emit()

    def _fill_frame(self) -> None:
        self._body.addWidget(self.view, 1)
        # Now, and not at the next turn of the event loop, so that the screen can take the focus.
        self.view.show()
        self.screens.return_to_last()
        QTimer.singleShot(0, self.view, self._load_library)

    def _load_library(self) -> None:
        # The other stores bring in most of the rules, so the first screen is painted before them.
        self.repaint()
        self.view.start_loading()
        self.has_settled = True
        self.settled.emit()

    def _leave_campaign(self, verb: str) -> bool:
        # Or its stores would go on loading into screens that are gone.
        self.workspace.library.finish_loading()
        return self.view.leave(verb)

    def _enter_campaign(self, campaign: Campaign) -> None:
        old_view = self.view
        old_view.hide()
        old_view.deleteLater()
        del self.view
        self.campaign = campaign
        self.campaigns.remember_as_open(campaign)
        self.statusBar().clearMessage()
        self._fill_frame()

    def _follow_campaigns(self) -> None:
        self.switcher.show_name()
        self._refresh_actions()

    def _delete_campaign(self) -> None:
        doomed = self.campaign
        others = [each for each in self.campaigns.list_all() if each is not doomed]
        question = f"Move {doomed.title} to the trash, with all that is in it?"
        detail = "Campaign > Restore a Deleted Campaign brings it back."
        if not others or not dialogs.ask(self, question, detail, "Delete"):
            return
        if not self._leave_campaign("Delete"):
            return
        self._enter_campaign(others[0])
        with dialogs.showing_file_errors(self, "The campaign was not deleted."):
            self.campaigns.delete(doomed)
        self._follow_campaigns()

    def _go_to(self, title: str) -> None:
        self._finish_typing()
        self.screens.show_titled(title)

    def _connect_screen(self, screen: Screen) -> None:
        screen.changed.connect(self._refresh_actions)
        screen.take_actions(self.actions_by_name)

    def _follow_screen(self, screen: Screen) -> None:
        if screen.title != "Styles":
            self.view.welcome.dismiss()
        self._screen_actions[screen.title].setChecked(True)
        self._refresh_actions()

    def _list_commands(self) -> Commands:
        commands = self.view.list_commands()
        commands["find-anything"] = self._find_anything
        commands["about"] = self._show_about
        commands["quit"] = self.close
        if self.switcher.has_several:
            commands["delete-campaign"] = self._delete_campaign
        commands["next-tab"] = partial(self.screens.current.turn_tab, 1)
        commands["previous-tab"] = partial(self.screens.current.turn_tab, -1)
        return commands | self.screens.current.commands()

    def _finish_typing(self) -> None:
        """A menu, the rail and the close button all leave the keyboard in the field."""
        finish_typing(self.focusWidget())

    def _run_command(self, name: str) -> None:
        self._finish_typing()
        if command := self._list_commands().get(name):
            self.statusBar().clearMessage()
            command()

    def _refresh_actions(self) -> None:
        commands = self._list_commands()
        for name, action in self.actions_by_name.items():
            action.setEnabled(name in commands)
        history = self.workspace.history
        for name, step in (("undo", history.next_undo), ("redo", history.next_redo)):
            what = escape_ampersands(step.name) if step else ""
            self.actions_by_name[name].setText(f"&{name.title()} {what}".strip())

    def _find_anything(self) -> None:
        from designer.ui.finder import Finder

        # So that the finder has the campaigns among its commands.
        self.switcher.list_campaigns()
        Finder(self, self.screens).open()

    def _show_about(self) -> None:
        from designer.ui.manual import About

        About(self).open()
