"""Asking for a campaign's name."""

from PySide6.QtWidgets import QWidget

from designer.rules.words import one_line
from designer.storage.campaigns import Campaign, Campaigns
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import NameField
from designer.ui.widgets.small_dialog import SmallDialog

_ABOUT = "A campaign has its own styles, characters, foes, fights and house rules."


class NameDialog(SmallDialog):
    def __init__(self, parent: QWidget, campaigns: Campaigns, renamed: Campaign | None) -> None:
        """With no campaign to rename, it is for a new one."""
        if renamed:
            super().__init__(parent, "Rename the campaign", "Rename")
        else:
            super().__init__(parent, "New campaign", "Create")
        self._campaigns = campaigns
        self._renamed = renamed
        self.field = NameField("Name", "Its name")
        self.field.show_text(renamed.name if renamed else "")
        self.field.selectAll()
        self.lay_out(label(_ABOUT, "muted", wrap=True), self.field)
        self.ok.setEnabled(renamed is not None)
        self.field.textEdited.connect(self._check)

    @property
    def name(self) -> str:
        return one_line(self.field.text())

    def _check(self) -> None:
        self.object_to(self._campaigns.why_not_named(self.name, self._renamed))
