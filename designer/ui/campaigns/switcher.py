"""The open campaign's name in the menu bar, and the list of campaigns in their menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton

from designer.rules.names import shorten
from designer.storage.campaigns import Campaign, Campaigns
from designer.ui.text_size import scaled_font
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import escape_ampersands
from designer.ui.widgets.layouts import with_role

_APP_NAME = "Style Designer"
_LONGEST_NAME = 40


class CampaignSwitcher(QObject):
    # With the campaign.
    chosen = Signal(object)

    def __init__(
        self,
        window: QMainWindow,
        menu: QMenu,
        campaigns: Campaigns,
        find_open: Callable[[], Campaign],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._menu = menu
        self._campaigns = campaigns
        self._find_open = find_open
        self._first_command = menu.actions()[0]
        self._listed: list[QAction] = []
        # It is known once the campaigns have been listed, which the start never waits for.
        self.has_several = False
        self._deleted_menu = QMenu("Restore a Deleted Campaign", menu)
        menu.addMenu(self._deleted_menu).setVisible(False)
        self.button = with_role(QToolButton(window.menuBar()), "campaign")
        self.button.setFont(scaled_font(bold=True))
        self.button.setToolTip("The open campaign. Click to switch.")
        self.button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.setMenu(menu)
        menu.aboutToShow.connect(self.list_campaigns)

    def show_name(self) -> None:
        """Someone with one unnamed campaign sees no sign of them."""
        are_in_use = self._campaigns.are_in_use
        name = shorten(self._find_open().name, _LONGEST_NAME)
        self._window.setWindowTitle(f"{name} – {_APP_NAME}" if are_in_use else _APP_NAME)
        self.button.setText(escape_ampersands(name))
        self.button.setVisible(are_in_use)
        # Set again each time, or the menu bar would keep the button's old width.
        self._window.menuBar().setCornerWidget(self.button)

    def list_campaigns(self) -> None:
        for action in self._listed:
            self._menu.removeAction(action)
            action.deleteLater()
        campaigns = self._campaigns.list_all()
        self._listed = []
        self.has_several = len(campaigns) > 1
        if self.has_several:
            self._listed = [self._make_action(campaign) for campaign in campaigns]
            self._menu.insertActions(self._first_command, self._listed)
            self._listed.append(self._menu.insertSeparator(self._first_command))
        self._deleted_menu.clear()
        for deleted in self._campaigns.list_deleted():
            restore = partial(self._restore, deleted)
            self._deleted_menu.addAction(escape_ampersands(deleted.title), restore)
        self._deleted_menu.menuAction().setVisible(not self._deleted_menu.isEmpty())

    def _make_action(self, campaign: Campaign) -> QAction:
        action = QAction(escape_ampersands(campaign.title), self._menu, checkable=True)
        action.setChecked(campaign is self._find_open())
        action.triggered.connect(lambda: self.chosen.emit(campaign))
        return action

    def _restore(self, deleted: Campaign) -> None:
        with dialogs.showing_file_errors(self._window, "The campaign was not restored."):
            self.chosen.emit(self._campaigns.restore(deleted))
