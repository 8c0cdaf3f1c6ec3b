"""What the Campaign menu does."""

from PySide6.QtWidgets import QWidget

from designer.storage import FileError
from designer.storage.campaigns import Campaign
from designer.ui.campaigns.switcher import NameDialog
from designer.ui.campaigns.transfer_dialogs import ShareDialog, TransferDialog
from designer.ui.screens import Screens
from designer.ui.widgets import dialogs


class CampaignCommands:
    def __init__(self, window: QWidget, screens: Screens) -> None:
        self._window = window
        self._screens = screens
        self._workspace = screens.workspace
        self._campaigns = screens.workspace.campaigns

    def create(self) -> None:
        dialog = NameDialog(self._window, self._campaigns, renamed=None)
        dialog.accepted.connect(lambda: self._create_named(dialog.name))
        dialog.open()

    def rename(self) -> None:
        dialog = NameDialog(self._window, self._campaigns, renamed=self._workspace.campaign)
        dialog.accepted.connect(lambda: self._workspace.rename_campaign(dialog.name))
        dialog.open()

    def share(self) -> None:
        ShareDialog(self._window, self._workspace).open()

    def transfer(self, *, is_move: bool) -> None:
        ids = self._screens.current.list_selected_ids()
        TransferDialog(self._window, self._workspace, ids, is_move=is_move).open()

    def restore(self, deleted: Campaign) -> None:
        try:
            restored = self._campaigns.restore(deleted)
        except FileError as error:
            dialogs.show_error(self._window, "The campaign was not restored.", error)
        else:
            self._workspace.campaign_wanted.emit(restored)

    def _create_named(self, name: str) -> None:
        try:
            campaign = self._campaigns.create(name)
        except FileError as error:
            dialogs.show_error(self._window, "The campaign was not created.", error)
        else:
            self._workspace.campaign_wanted.emit(campaign)
