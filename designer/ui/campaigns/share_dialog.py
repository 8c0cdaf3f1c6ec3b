"""Saving a campaign as one file, for the players or for another DM."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.rules.names import whole_title
from designer.rules.words import shorten
from designer.storage.any_file import bundle_to_json
from designer.storage.folders import file_stem
from designer.storage.sharing import list_everything, list_for_players, pack
from designer.ui.campaigns.contents_tree import ContentsTree
from designer.ui.screen import save_document
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown, form
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_FOR_PLAYERS = (
    "The file has no foes or fights, and only those secrets that every player's character has "
    "learned. It has a character only if “Played by” says that it is a player's."
)
_FOR_ONE = "The file has no foes or fights, and only those secrets that {name} has learned."
# Beside these, the file can be for the player of one character, which is chosen by its id.
_PLAYERS = "all the players"
_DM = "a DM"
_FOR_A_DM = "Every secret is in the file. Don't give it to your players."


class ShareDialog(SmallDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Share the campaign", "Save as a file…")
        self._workspace = workspace
        # The players come first, so that a secret is never sent by accident.
        characters = list_for_players(workspace.library).of_kind(workspace.characters.kind.plural)
        self._characters = {each.id: each for each in sorted(characters, key=whole_title)}
        ones = {
            key: f"The player of {shorten(each.title)}" for key, each in self._characters.items()
        }
        audiences = {_PLAYERS: "All the players", **ones, _DM: "Another DM, or a backup"}
        self.audience = DropDown("For", audiences)
        self.contents = ContentsTree("What the file holds")
        self.about = label(role="muted", wrap=True)
        self.lay_out(form(("For", self.audience)), (self.contents, 1), self.about)
        self.audience.activated.connect(self._show_contents)
        self._show_contents()

    def accept(self) -> None:
        workspace = self._workspace
        for_players = self.audience.chosen != _DM
        reader = self._characters.get(self.audience.chosen)
        readers = [reader] if reader else list(self._characters.values())
        name = workspace.campaign.name
        bundle = replace(self.contents.ticked, name=name)
        packed = pack(workspace.library, bundle, for_players=for_players, readers=readers)
        document = bundle_to_json(packed)
        whom = file_stem(reader.name) if reader else "players"
        stem = file_stem(name) + (f"-for-{whom}" if for_players else "-with-secrets")
        if save_document(self, workspace, stem, document):
            super().accept()

    def _show_contents(self) -> None:
        library = self._workspace.library
        if self.audience.chosen != _DM:
            bundle = list_for_players(library)
            reader = self._characters.get(self.audience.chosen)
            self.about.setText(
                _FOR_ONE.format(name=shorten(reader.title)) if reader else _FOR_PLAYERS
            )
        else:
            bundle = list_everything(library)
            self.about.setText(_FOR_A_DM)
        every_id = {thing.id for things in bundle.things.values() for thing in things}
        self.contents.show_bundle(bundle, every_id)
