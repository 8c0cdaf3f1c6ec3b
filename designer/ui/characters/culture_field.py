"""The culture whose names rolled people have. The DM's last choice is remembered."""

from designer.ui.workspace import Workspace

CULTURE_SETTING = "npc-culture"


def recall_culture(workspace: Workspace) -> str:
    """Return the id of the culture last chosen, or nothing for the usual one."""
    culture = workspace.settings.get(CULTURE_SETTING, "")
    return culture if culture in workspace.book.names.cultures else ""
