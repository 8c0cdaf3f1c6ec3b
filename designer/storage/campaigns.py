"""The campaigns, each of which is a library in a folder of its own.

The first is the top folder itself, so that someone with one campaign has no others in the way.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from designer.rules.names import shorten
from designer.rules.words import one_line, unused_name
from designer.storage.atomic import make_folder, move
from designer.storage.campaign_details import DETAILS, CampaignDetails, Details, read_details
from designer.storage.errors import describe_failure
from designer.storage.history import TRASH, VERSIONS
from designer.storage.settings import Settings, file_stem, unused_folder
from designer.storage.undo import UndoHistory
from designer.storage.upgrades.settings_1 import find_old_details, forget_old_settings

_CAMPAIGNS = "campaigns"
_FIRST_NAME = "My campaign"
# The keys in the app's settings.
_LAST_OPEN = "campaign"
_FIRST_IS_DELETED = "first-campaign-deleted"
_KINDS = ("styles", "characters", "foes", "fights", "house-rules", DETAILS.plural)


@dataclass(frozen=True, eq=False)
class Campaign:
    folder: Path
    # Where the user left off. For the first campaign they are the app's settings.
    settings: Settings
    usual_name: str

    @property
    def name(self) -> str:
        details = read_details(self.folder) or find_old_details(self.settings) or Details()
        return one_line(details.name) or self.usual_name

    @property
    def title(self) -> str:
        return shorten(self.name)

    def rename(self, name: str) -> None:
        """Rename one that is not open. Raises `FileError`."""
        details = CampaignDetails(self.folder, UndoHistory(), find_old_details(self.settings))
        details.save(replace(details.now, name=name))
        for error in details.file.unsaved.values():
            raise error


class Campaigns:
    def __init__(self, top_folder: Path, app_settings: Settings) -> None:
        self._top_folder = top_folder
        self._app_settings = app_settings
        self._live_folder = top_folder / _CAMPAIGNS
        self._trash_folder = top_folder / TRASH / _CAMPAIGNS
        self._first = Campaign(top_folder, app_settings, _FIRST_NAME)
        # One object for each, or two copies of its settings would overwrite each other.
        self._opened: dict[Path, Campaign] = {}

    @property
    def are_in_use(self) -> bool:
        """Whether the user has made a second campaign, or named the first."""
        return self._first.name != _FIRST_NAME or bool(_list_folders(self._live_folder))

    def find_last_open(self) -> Campaign:
        """Return it without reading any other campaign."""
        name = self._app_settings.get(_LAST_OPEN, "")
        folders = _list_folders(self._live_folder)
        for folder in folders:
            if folder.name == name:
                return self._open(folder)
        if folders and self._is_first_deleted():
            return self._open(folders[0])
        return self._first

    def remember_as_open(self, campaign: Campaign) -> None:
        name = "" if campaign is self._first else campaign.folder.name
        self._app_settings.set(_LAST_OPEN, name)

    def list_all(self) -> list[Campaign]:
        campaigns = [self._open(folder) for folder in _list_folders(self._live_folder)]
        if not (campaigns and self._is_first_deleted()):
            campaigns.append(self._first)
        return sorted(campaigns, key=lambda campaign: campaign.name.casefold())

    def list_deleted(self) -> list[Campaign]:
        return [self._open(folder) for folder in _list_folders(self._trash_folder)]

    def why_not_named(self, name: str, campaign: Campaign | None = None) -> str:
        """Return why that campaign, or a new one, can't have the name, or nothing."""
        name = one_line(name)
        if not name:
            return "A campaign needs a name."
        others = (each for each in self.list_all() if each is not campaign)
        if any(other.name.casefold() == name.casefold() for other in others):
            return f"You already have a campaign called {shorten(name)}."
        return ""

    def create(self, name: str) -> Campaign:
        """Raises `FileError`."""
        folder = unused_folder(self._live_folder, file_stem(name))
        make_folder(folder)
        campaign = self._open(folder)
        campaign.rename(name)
        return campaign

    def delete(self, campaign: Campaign) -> None:
        """Move it to the trash, whole. Raises `FileError`."""
        destination = unused_folder(self._trash_folder, file_stem(campaign.name))
        if campaign is self._first:
            self._move_first(destination)
        else:
            self._move(campaign.folder, destination, "moved to the trash")

    def restore(self, deleted: Campaign) -> Campaign:
        """Raises `FileError`."""
        name = unused_name(deleted.name, {campaign.name for campaign in self.list_all()})
        destination = unused_folder(self._live_folder, deleted.folder.name)
        self._move(deleted.folder, destination, "restored")
        restored = self._open(destination)
        restored.rename(name)
        return restored

    def _open(self, folder: Path) -> Campaign:
        if folder not in self._opened:
            self._opened[folder] = Campaign(folder, Settings(folder), folder.name)
        return self._opened[folder]

    def _is_first_deleted(self) -> bool:
        """Files that a sync tool has put back in the top folder bring the first campaign back."""
        if not self._app_settings.get(_FIRST_IS_DELETED, False):
            return False
        return not any((self._top_folder / kind).exists() for kind in _KINDS)

    def _move_first(self, destination: Path) -> None:
        """The top folder holds the other campaigns too, so its own parts are moved one by one."""
        make_folder(destination)
        self._first.rename(self._first.name)
        forget_old_settings(self._app_settings)
        parts = [*_KINDS, "drafts", "damaged", VERSIONS, *(f"{TRASH}/{kind}" for kind in _KINDS)]
        for part in parts:
            if (self._top_folder / part).exists():
                self._move(self._top_folder / part, destination / part, "moved to the trash")
        self._app_settings.set(_FIRST_IS_DELETED, True)

    def _move(self, folder: Path, destination: Path, doing: str) -> None:
        make_folder(destination.parent)
        try:
            move(folder, destination)
        except OSError as error:
            raise describe_failure(doing, folder, error) from error
        self._opened.pop(folder, None)


def _list_folders(parent: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(each for each in parent.iterdir() if each.is_dir() and each.name[0] != ".")
    return []
