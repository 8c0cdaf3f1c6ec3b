"""All that the window shows of one campaign. Switching to another builds it anew.

What the first screen doesn't need is imported when it is first used, to keep the start quick.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QWidget

from designer.storage.undo import UndoStep
from designer.ui.banner import Banner, Welcome
from designer.ui.screen import Commands, Screen
from designer.ui.screens import Screens
from designer.ui.widgets.layouts import column, put_in_scroll_area
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.exchange.importer import Importer


class CampaignView(QWidget):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self.workspace = workspace
        self.screens = Screens(workspace)
        # The screen and the tab where the user was at each step of undo.
        self._pages: WeakKeyDictionary[UndoStep, tuple[Screen, int]] = WeakKeyDictionary()
        workspace.history.stepped.listen(self._note_page)
        workspace.undo_wanted.connect(self._undo)
        self.banner = Banner(workspace)
        self.banner.elsewhere_wanted.connect(lambda: self.importer.save_everything())
        ways_in: dict[str, Commands] = {
            "As a DM": {
                "Design a style": lambda: self.screens.styles.new(),
                "Found rival schools": lambda: self.screens.styles.found_schools(),
                "Open a file…": lambda: self.importer.choose_files(),
            },
            "As a player": {
                "Make my character": self.screens.add_players_character,
                "Open a file from my DM…": lambda: self.importer.choose_files(),
                "See a sample character": self.screens.add_sample_character,
            },
        }
        self.welcome = Welcome(workspace.settings, ways_in)
        # Whoever has made, opened or saved something has found a way in.
        workspace.announced.connect(self.welcome.dismiss)
        area = put_in_scroll_area(column(self.screens))
        self.setLayout(column(self.banner, self.welcome, (area, 1), gap=0))

    @cached_property
    def importer(self) -> Importer:
        from designer.ui.exchange.importer import Importer

        return Importer(self.screens)

    def list_commands(self) -> Commands:
        # The lambdas put off building what does the work until one of them is run.
        commands: Commands = {
            "open": lambda: self.importer.choose_files(),
            "import": lambda: self.importer.import_text(),
            "paste": lambda: self.importer.paste(),
            "history": lambda: self.importer.show_history(),
            "show-library": lambda: self.importer.show_library(),
            "new-campaign": lambda: self._name_campaign(is_new=True),
            "rename-campaign": lambda: self._name_campaign(is_new=False),
            "share-campaign": self._share_campaign,
            "copy-to": lambda: self._transfer(is_move=False),
            "move-to": lambda: self._transfer(is_move=True),
            "sample": self.screens.add_sample_character,
            "manual": self._show_manual,
        }
        if self.workspace.history.next_undo:
            commands["undo"] = self._undo
        if self.workspace.history.next_redo:
            commands["redo"] = self._redo
        return commands

    def start_loading(self) -> None:
        self.banner.watch_stores()
        for store in self.workspace.stores:
            store.start_loading()
        if self.workspace.drafts.read_all():
            self.screens.styles.offer_drafts()

    def leave(self, verb: str) -> bool:
        """Close the campaign, and return whether it is closed. Unsaved work makes it ask first."""
        if not all(screen.confirm_leaving(verb) for screen in self.screens.built_ones):
            return False
        if not self.banner.confirm_leaving(verb):
            return False
        self.screens.remember_selections()
        self.workspace.close()
        return True

    def _undo(self) -> None:
        self._show_step("Undid", self.workspace.history.undo())

    def _redo(self) -> None:
        self._show_step("Redid", self.workspace.history.redo())

    def _note_page(self, step: UndoStep) -> None:
        screen = self.screens.current
        self._pages[step] = (screen, screen.tab)

    def _show_step(self, verb: str, step: UndoStep) -> None:
        """Go back to the page where the step was taken, if that shows what it changed."""
        screen, tab = self._pages[step]
        is_shown_there = not step.touched.keys().isdisjoint(screen.shown_kinds)
        if not is_shown_there:
            screen = self.screens.screen_of(next(iter(step.touched)))
        if screen is not self.screens.current:
            self.screens.show_screen(screen)
        if is_shown_there:
            screen.show_tab(tab)
        screen.show_changes(step.touched)
        self.workspace.announced.emit(f"{verb} “{step.name}” {step.subject}".strip() + ".")

    def _name_campaign(self, *, is_new: bool) -> None:
        from designer.ui.campaigns.campaign_dialogs import NameDialog

        NameDialog(self.window(), self.workspace, is_new=is_new).open()

    def _share_campaign(self) -> None:
        from designer.ui.campaigns.campaign_dialogs import ShareDialog

        ShareDialog(self.window(), self.workspace).open()

    def _transfer(self, *, is_move: bool) -> None:
        from designer.ui.campaigns.campaign_dialogs import TransferDialog

        ids = self.screens.current.list_selected_ids()
        TransferDialog(self.window(), self.workspace, ids, is_move=is_move).open()

    def _show_manual(self) -> None:
        from designer.ui.manual import show_manual

        show_manual(self, self.screens.current.choose_manual_page())
