"""Changing the rules in force. The DM first sees which styles and characters that affects."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from designer.rules import Character, HouseRules, Style
from designer.rules.advice.house_impact import describe_impact
from designer.rules.book.entries import Entry
from designer.rules.names import shorten
from designer.rules.words import count_noun, unused_name
from designer.storage.file_folder import new_id
from designer.ui.house.entry_dialog import EntryDialog, ManeuverDialog
from designer.ui.widgets import dialogs
from designer.ui.workspace import Workspace


class OpenHouseRules:
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self._parent = parent
        self._workspace = workspace

    @property
    def house(self) -> HouseRules:
        """The rules as printed can't be changed, so a change to them starts a new set."""
        return self._workspace.house or self.make_new_set()

    def make_new_set(self) -> HouseRules:
        taken = {house.name for house in self._workspace.houses.things.values()}
        return HouseRules(unused_name("House rules", taken), id=new_id())

    def enact(
        self, text: str, house: HouseRules | None, *, delete: HouseRules | None = None
    ) -> bool:
        """Put these rules in force. Return False if the DM thinks better of it."""
        workspace = self._workspace
        house_id = house.id if house else ""
        if (house, house_id) == (workspace.house, workspace.library.house_id) and not delete:
            return True
        affected = self._find_affected(house)
        if affected and not self._confirm(affected, "Delete" if delete else "Apply"):
            return False
        with workspace.history.step(text):
            if house and house != workspace.houses.things.get(house.id):
                workspace.houses.save(text, [house])
            workspace.library.put_in_force(house_id)
            if delete:
                workspace.houses.delete(text, [delete])
        if not affected:
            workspace.announced.emit("Done. It changes none of your styles or characters.")
        return True

    def set_entry(self, table: str, entry_id: str, entry: Entry | None) -> bool:
        """Enact an entry, or drop it if it is None. Return False if the DM thinks better of it."""
        house = self.house.with_entry(self._workspace.printed, table, entry_id, entry)
        text = f"Change {shorten(entry.name)}" if entry else "Drop a house rule"
        return self.enact(text, house)

    def edit_entry(
        self, table: str, entry: Entry, then: Callable[[Entry], object] | None = None
    ) -> None:
        """Open the entry's dialog. `then` gets the entry once it is enacted."""

        def enact_edited(edited: Entry) -> bool:
            is_enacted = self.set_entry(table, edited.id, edited)
            if is_enacted and then:
                then(edited)
            return is_enacted

        make_dialog = ManeuverDialog if table == "maneuvers" else EntryDialog
        make_dialog(self._parent, self._workspace.book, table, entry, enact_edited).open()

    def _find_affected(self, house: HouseRules | None) -> list[tuple[Style | Character, str]]:
        """Return each style and character that those rules would change, and how."""
        workspace = self._workspace
        for store in workspace.stores:
            store.finish_loading()
        new_book = workspace.library.make_book_under(house)
        impact = describe_impact(workspace.book, new_book, workspace.library.styles_and_characters)
        return list(impact)

    def _confirm(self, affected: list[tuple[Style | Character, str]], verb: str) -> bool:
        counts = Counter(
            "style" if isinstance(thing, Style) else "character" for thing, _ in affected
        )
        question = (
            f"This affects {' and '.join(count_noun(counts[noun], noun) for noun in counts)}."
        )
        lines = [f"{shorten(thing.title)}: {how}" for thing, how in affected]
        return dialogs.confirm_list(self._parent, question, lines, verb)
