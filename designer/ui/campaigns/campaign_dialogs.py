"""The dialogs that name, share and open a campaign, and copy or move things between two."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from designer.rules.names import shorten, whole_title
from designer.rules.words import join_words, one_line, unused_name
from designer.storage.arrivals import add_bundle, is_empty
from designer.storage.campaigns import Campaign
from designer.storage.formats.any_file import Bundle, bundle_to_json
from designer.storage.formats.style_file import HOUSE_RULES
from designer.storage.library import Library
from designer.storage.settings import file_stem
from designer.storage.sharing import list_everything, list_for_players, pack
from designer.ui.screen import save_document
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import check_box, label
from designer.ui.widgets.fields import DropDown, NameField, form
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_HEADINGS = {
    "styles": "Styles",
    "characters": "Characters",
    "foes": "Foes",
    "fights": "Fights",
    "house-rules": "House rules",
}
_State = Qt.CheckState
_ABOUT_CAMPAIGNS = "A campaign has its own styles, characters, foes, fights and house rules."
_ABOUT_TRANSFER = (
    "Each takes along the house maneuvers, weapons and classes that it needs. A new campaign "
    "starts with your house rules in force. Any other keeps its own."
)
_FOR_PLAYERS = (
    "The file has no foes or fights, and only those secrets that every player's character has "
    "learned. It has a character only if “Played by” says that it is a player's."
)
_FOR_ONE = "The file has no foes or fights, and only those secrets that {name} has learned."
# Beside these, the file can be for the player of one character, which is chosen by its id.
_PLAYERS = "all the players"
_DM = "a DM"
_FOR_A_DM = "Every secret is in the file. Don't give it to your players."


class NameDialog(SmallDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, *, is_new: bool) -> None:
        """It makes a new campaign, or else renames the open one."""
        if is_new:
            super().__init__(parent, "New campaign", "Create")
        else:
            super().__init__(parent, "Rename the campaign", "Rename")
        self._workspace = workspace
        self._renamed = None if is_new else workspace.campaign
        self.field = NameField("Name", "Its name")
        self.field.show_text("" if is_new else workspace.campaign.name)
        self.field.selectAll()
        self.lay_out(label(_ABOUT_CAMPAIGNS, "muted", wrap=True), self.field)
        self.ok.setEnabled(not is_new)
        self.field.textEdited.connect(self._check)
        self.accepted.connect(partial(self._use_name, parent))

    def _check(self, name: str) -> None:
        self.object_to(self._workspace.campaigns.why_not_named(name, self._renamed))

    def _use_name(self, window: QWidget) -> None:
        name = one_line(self.field.text())
        if self._renamed:
            self._workspace.rename_campaign(name)
            return
        with dialogs.showing_file_errors(window, "The campaign was not created."):
            self._workspace.campaign_wanted.emit(self._workspace.campaigns.create(name))


class ContentsTree(QTreeWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setAccessibleName(name)
        self.setMinimumSize(em(30), em(15))
        self._bundle = Bundle({})
        self._rows: list[tuple[str, Any, QTreeWidgetItem]] = []

    @property
    def ticked(self) -> Bundle:
        things: dict[str, list[Any]] = {}
        for plural, thing, item in self._rows:
            if item.checkState(0) == _State.Checked:
                things.setdefault(plural, []).append(thing)
        return replace(self._bundle, things=things)

    def show_bundle(self, bundle: Bundle, ticked_ids: Collection[str] | None = None) -> None:
        """With no `ticked_ids` there are no boxes to tick."""
        self._bundle = bundle
        self._rows = []
        with QSignalBlocker(self):
            self.clear()
            for plural, heading in _HEADINGS.items():
                if things := bundle.of_kind(plural):
                    group = QTreeWidgetItem(self, [f"{heading} ({len(things)})"])
                    group.setFont(0, scaled_font(bold=True))
                    self._fill_group(group, plural, ticked_ids)
        self.expandAll()

    def _fill_group(
        self, group: QTreeWidgetItem, plural: str, ticked_ids: Collection[str] | None
    ) -> None:
        things = self._bundle.of_kind(plural)
        for thing in sorted(things, key=lambda each: whole_title(each).casefold()):
            title = shorten(thing.title)
            if plural == "house-rules" and thing.id == self._bundle.house_rules_in_use:
                title += " (in force)"
            item = QTreeWidgetItem(group, [title])
            self._rows.append((plural, thing, item))
            if ticked_ids is not None:
                is_ticked = thing.id in ticked_ids
                item.setCheckState(0, _State.Checked if is_ticked else _State.Unchecked)
        if ticked_ids is not None:
            group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)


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
        self.lay_out(self._form, (self.contents, 1), label(_ABOUT_TRANSFER, "muted", wrap=True))
        self.target.activated.connect(self._check)
        self.new_name.textEdited.connect(self._check)
        self.contents.itemChanged.connect(self._check)
        self._check()
        (self.target if others else self.new_name).setFocus()

    def accept(self) -> None:
        if not self.ok.isEnabled():
            return
        with dialogs.showing_file_errors(self, "Nothing was changed."):
            self._transfer()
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
        reader = self._characters.get(self.audience.chosen)
        if self.audience.chosen == _DM:
            bundle = list_everything(library)
            about = _FOR_A_DM
        else:
            bundle = list_for_players(library)
            about = _FOR_ONE.format(name=shorten(reader.title)) if reader else _FOR_PLAYERS
        self.about.setText(about)
        every_id = {thing.id for things in bundle.things.values() for thing in things}
        self.contents.show_bundle(bundle, every_id)
