"""The file that says what a campaign is called, and what is in force in it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from designer.rules.frozen import Extra, extra_keys, frozen
from designer.storage.collection import Collection
from designer.storage.file_folder import FileFolder, make_format
from designer.storage.formats.codec import PLAIN
from designer.storage.undo import UndoHistory

# A campaign has one such file. A sync tool's copy of it is given another id, and so is not used.
_ID = "campaign"


@frozen
class Details:
    name: str = ""
    house_rules_in_use: str = ""
    # An older app kept here the marks that house maneuvers now have. They move as it opens.
    secret_maneuvers: tuple[str, ...] = ()
    id: str = _ID
    extra: Extra = extra_keys()

    @property
    def title(self) -> str:
        return "The campaign's name and rules in force"


DETAILS = replace(make_format("campaign-details", Details, PLAIN), only_stem=_ID)


def read_details(campaign: Path) -> Details | None:
    """Return them, or else their last good version, if there is either. Nothing is written."""
    files = FileFolder(campaign, DETAILS)
    for found in files.load():
        if isinstance(found, Details) and found.id == _ID:
            return found
    return files.find_last_good(files.folder / f"{_ID}.json")


class CampaignDetails:
    def __init__(self, campaign: Path, history: UndoHistory, usual: Details | None) -> None:
        """`usual` is saved if there is no file, and no version of one."""
        self._history = history
        # It has a history of its own, since `change` takes back only the fields that it changed.
        self.file = Collection(FileFolder(campaign, DETAILS), UndoHistory())
        self.file.finish_loading()
        # What the user should be told about how they were found.
        self.warnings = [f"{each.error.path} is damaged." for each in self.file.damaged]
        self.file.damaged.clear()
        if self.is_known:
            return
        if last_good := read_details(campaign):
            self.warnings.append(
                "The campaign's name and rules in force are as they were last saved, "
                "since their own file could not be used."
            )
            usual = last_good
        if usual and self.file.unreadable:
            # The file may be a newer app's, or be out of reach just now, so it is left alone.
            self.file.things[_ID] = usual
        elif usual:
            self.file.put({_ID: usual})

    @property
    def is_known(self) -> bool:
        return _ID in self.file.things

    @property
    def now(self) -> Details:
        return self.file.things.get(_ID, Details())

    def change(self, shown_with: str, **fields: Any) -> None:
        """Change those fields. An undo shows that with the things of the kind `shown_with`."""
        before = {field: getattr(self.now, field) for field in fields}
        if before != fields:
            self._history.note(partial(self.change, shown_with, **before), shown_with)
            self.save(replace(self.now, **fields))

    def forget_secret_maneuvers(self) -> None:
        self.save(replace(self.now, secret_maneuvers=()))

    def save(self, details: Details) -> None:
        """Save them for good. No undo takes this back."""
        self.file.put({_ID: details})
