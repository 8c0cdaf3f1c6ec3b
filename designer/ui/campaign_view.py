"""All that the window shows of one campaign. Switching to another builds it anew.

What the first screen doesn't need is imported when it is first used, to keep the start quick.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from designer.ui.banner import Banner
from designer.ui.screen import Commands
from designer.ui.screens import Screens
from designer.ui.undoing import Undoing
from designer.ui.welcome import Welcome
from designer.ui.widgets.layouts import column, put_in_scroll_area
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.campaigns.commands import CampaignCommands
    from designer.ui.exchange.importer import Importer


class CampaignView(QWidget):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self.workspace = workspace
        self.screens = Screens(workspace)
        self.undoing = Undoing(self.screens)
        self.banner = Banner(workspace)
        self.banner.elsewhere_wanted.connect(lambda: self.importer.save_everything())
        ways_in = (
            ("Design a style", lambda: self.screens.styles.new()),
            ("Found rival schools", lambda: self.screens.styles.found_schools()),
            ("Open a file…", lambda: self.importer.choose_files()),
            ("See a sample character", self.screens.add_sample_character),
        )
        self.welcome = Welcome(workspace.settings, ways_in)
        # Whoever has made, opened or saved something has found a way in.
        workspace.announced.connect(self.welcome.dismiss)
        area = put_in_scroll_area(column(self.screens))
        self.setLayout(column(self.banner, self.welcome, (area, 1), gap=0))

    @cached_property
    def importer(self) -> Importer:
        from designer.ui.exchange.importer import Importer

        return Importer(self.screens)

    @cached_property
    def campaign_commands(self) -> CampaignCommands:
        from designer.ui.campaigns.commands import CampaignCommands

        return CampaignCommands(self.window(), self.screens)

    def list_commands(self) -> Commands:
        # The lambdas put off building what does the work until one of them is run.
        return self.undoing.list_commands() | {
            "open": lambda: self.importer.choose_files(),
            "import": lambda: self.importer.import_text(),
            "paste": lambda: self.importer.paste(),
            "history": lambda: self.importer.show_history(),
            "show-library": lambda: self.importer.show_library(),
            "new-campaign": lambda: self.campaign_commands.create(),
            "rename-campaign": lambda: self.campaign_commands.rename(),
            "share-campaign": lambda: self.campaign_commands.share(),
            "copy-to": lambda: self.campaign_commands.transfer(is_move=False),
            "move-to": lambda: self.campaign_commands.transfer(is_move=True),
            "sample": self.screens.add_sample_character,
            "manual": self._show_manual,
        }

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

    def _show_manual(self) -> None:
        from designer.ui.manual import show_manual

        show_manual(self, self.screens.current.choose_manual_page())
