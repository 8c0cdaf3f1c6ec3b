"""Copying or moving things to another campaign, as one step of undo."""

from collections.abc import Collection
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.rules.words import join_words, one_line
from designer.storage import FileError
from designer.storage.any_file import Bundle
from designer.storage.arrivals import add_bundle
from designer.storage.campaigns import Campaign
from designer.storage.house_file import HOUSE_RULES
from designer.storage.library import Library
from designer.storage.sharing import list_everything, pack
from designer.ui.campaigns.contents_tree import ContentsTree
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown, NameField, form
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_ABOUT = (
    "Each takes along the house maneuvers, weapons and classes that it needs. A new campaign "
    "starts with your house rules in force. Any other keeps its own."
)


class TransferDialog(SmallDialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        selected_ids: Collection[str],
        *,
        is_move: bool,
    ) -> None:
        verb = "Move" if is_move else "Copy"
        super().__init__(parent, f"{verb} to another campaign", verb)
        self._workspace = workspace
        self._is_move = is_move
        others = [each for each in workspace.campaigns.list_all() if each is not workspace.campaign]
        choices: dict[Campaign | None, str] = {each: each.title for each in others}
        self.target = DropDown("To", choices | {None: "A new campaign"})
        self.target.setCurrentIndex(0)
        self.new_name = NameField("The new campaign's name", "The new campaign's name")
        self.contents = ContentsTree("What goes")
        self.contents.show_bundle(list_everything(workspace.library), set(selected_ids))
        self._form = form(("To", self.target), ("Name", self.new_name))
        self.lay_out(self._form, (self.contents, 1), label(_ABOUT, "muted", wrap=True))
        self.target.activated.connect(self._check)
        self.new_name.textEdited.connect(self._check)
        self.contents.itemChanged.connect(self._check)
        self._check()
        (self.target if others else self.new_name).setFocus()

    def accept(self) -> None:
        if not self.ok.isEnabled():
            return
        try:
            self._transfer()
        except FileError as error:
            dialogs.show_error(self, "Nothing was changed.", error)
        else:
            super().accept()

    def _check(self) -> None:
        is_new = self.target.chosen is None
        name = self.new_name.text()
        self._form.setRowVisible(self.new_name, is_new)
        objection = self._workspace.campaigns.why_not_named(name) if is_new else ""
        # An empty name is no mistake yet.
        self.object_to(objection if name else "")
        self.ok.setEnabled(not objection and bool(self.contents.ticked.things))

    def _add_house_rules(self, chosen: Bundle) -> Bundle:
        """A new campaign starts with a copy of the rules in force, so that no number changes."""
        house = self._workspace.house
        houses = chosen.of_kind(HOUSE_RULES.plural)
        if self.target.chosen or house is None or house in houses:
            return chosen
        return replace(chosen, things={**chosen.things, HOUSE_RULES.plural: [*houses, house]})

    def _transfer(self) -> None:
        workspace = self._workspace
        chosen = self.contents.ticked
        target = self.target.chosen or workspace.campaigns.create(one_line(self.new_name.text()))
        what = join_words(chosen.count_in_words())
        name = f"{self.ok.text()} {what} to {target.title}"
        copies = _Copies(workspace.library, target, self._add_house_rules(chosen))
        with workspace.history.step(name):
            copies.add()
            if self._is_move:
                # House rules go last, so that the others reach the trash with their entries.
                for store in reversed(workspace.stores):
                    store.delete(name, chosen.of_kind(store.kind.plural))
        workspace.campaigns_changed.emit()
        done = "Moved" if self._is_move else "Copied"
        workspace.announced.emit(f"{done} {what} to {target.title}. Undo takes that back.")


class _Copies:
    """Things of the open campaign, as they go into another."""

    def __init__(self, source: Library, campaign: Campaign, bundle: Bundle) -> None:
        """They are saved now, so that none is deleted after a failure. Raises `FileError`."""
        self._source = source
        self._library = Library(campaign.folder, campaign.settings)
        self._added = add_bundle(self._library, pack(source, bundle))
        self._are_there = True
        if errors := self._library.list_unsaved():
            self._remove()
            raise errors[0]

    def add(self) -> None:
        self._source.history.note(self._remove, "campaigns")
        if not self._are_there:
            self._added = add_bundle(self._library, self._added)
            self._are_there = True

    def _remove(self) -> None:
        """A copy stays if its original has gone since, or it would be in neither campaign."""
        self._source.history.note(self.add, "campaigns")
        pairs = list(zip(self._source.collections, self._library.collections, strict=True))
        for originals, copies in reversed(pairs):
            names = {thing.name for thing in originals.list_own()}
            added = self._added.of_kind(copies.files.kind.plural)
            copies.put({thing.id: None for thing in added if thing.name in names})
        self._are_there = False
