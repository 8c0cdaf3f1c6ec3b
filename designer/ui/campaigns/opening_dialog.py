"""What a campaign's file holds, and where it is to go."""

from PySide6.QtWidgets import QWidget

from designer.rules.words import join_words, one_line, shorten, unused_name
from designer.storage.any_file import Bundle
from designer.storage.arrivals import is_empty
from designer.storage.campaigns import Campaign
from designer.ui.campaigns.contents_tree import ContentsTree
from designer.ui.widgets.basics import check_box, label
from designer.ui.widgets.fields import DropDown, NameField, form
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace


class OpeningDialog(SmallDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, bundle: Bundle) -> None:
        super().__init__(parent, "Open a campaign", "Open")
        self._workspace = workspace
        # Someone who has made nothing yet should not be left with a second, empty campaign.
        self.campaign_to_fill: Campaign | None = None
        if is_empty(workspace.library) and not workspace.campaigns.are_in_use:
            self.campaign_to_fill = workspace.campaign
        ways = {False: "As a campaign of its own", True: f"Merged into {workspace.campaign.title}"}
        self.way = DropDown("Open it", ways)
        self.name = NameField()
        self.name.show_text(self._suggest_name(bundle))
        self.use_house_rules = check_box("Put its house rules in force in place of mine")
        self._has_house_rules = bool(bundle.house_rules_in_use)
        self.contents = ContentsTree("What it holds")
        self.contents.show_bundle(bundle)
        holds = join_words(bundle.count_in_words()) or "nothing"
        self._form = form(("Open it", self.way), ("Name", self.name), ("", self.use_house_rules))
        self.lay_out(label(f"The file holds {holds}.", wrap=True), (self.contents, 1), self._form)
        self._form.setRowVisible(self.way, self.campaign_to_fill is None)
        self.way.activated.connect(self._check)
        self.name.textEdited.connect(self._check)
        self._check()

    @property
    def is_merge(self) -> bool:
        return bool(self.way.chosen)

    def _suggest_name(self, bundle: Bundle) -> str:
        campaigns = self._workspace.campaigns.list_all()
        taken = {each.name for each in campaigns if each is not self.campaign_to_fill}
        return unused_name(shorten(one_line(bundle.name)), taken)

    def _check(self) -> None:
        self._form.setRowVisible(self.name, not self.is_merge)
        self._form.setRowVisible(self.use_house_rules, self.is_merge and self._has_house_rules)
        if self.is_merge:
            self.object_to("")
        else:
            campaigns = self._workspace.campaigns
            self.object_to(campaigns.why_not_named(self.name.text(), self.campaign_to_fill))
