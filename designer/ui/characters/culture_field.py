"""The culture whose names rolled people have. The DM's last choice is remembered."""

from designer.ui.widgets.fields import DropDown
from designer.ui.workspace import Workspace

_SETTING = "npc-culture"


def recall_culture(workspace: Workspace) -> str:
    """Return the id of the culture last chosen, or nothing for the usual one."""
    culture = workspace.settings.get(_SETTING, "")
    return culture if culture in workspace.book.names.cultures else ""


class CultureField(DropDown):
    def __init__(self, workspace: Workspace) -> None:
        cultures = workspace.book.names.cultures.values()
        super().__init__("Names", {culture.id: culture.name for culture in cultures})
        self._settings = workspace.settings
        self.choose(recall_culture(workspace))

    def remember(self) -> None:
        self._settings.set(_SETTING, self.chosen)
