"""Changing the rules in force. The DM first sees which styles and characters that affects."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from designer.rules import HouseRules, Style
from designer.rules.advice.house_impact import describe_impact
from designer.rules.book.entries import Entry
from designer.rules.words import count_noun, shorten, unused_name
from designer.storage.file_folder import new_id
from designer.ui.store import Change
from designer.ui.widgets import dialogs
from designer.ui.workspace import Workspace


class _Switch(QUndoCommand):
    def __init__(self, workspace: Workspace, house_id: str) -> None:
        super().__init__()
        self._workspace, self._other = workspace, house_id

    def redo(self) -> None:
        settings, wanted = self._workspace.settings, self._other
        self._other = settings.get("house-rules", "")
        settings.set("house-rules", wanted)
        self._workspace.follow_house()

    def undo(self) -> None:
        self.redo()


class OpenHouseRules:
    def __init__(self, parent: QWidget, workspace: Workspace, stack: QUndoStack) -> None:
        self._parent, self._workspace, self._stack = parent, workspace, stack

    @property
    def house(self) -> HouseRules:
        """The rules as printed can't be changed, so a change to them starts a new set."""
        return self._workspace.house or self.new_house()

    def new_house(self) -> HouseRules:
        taken = {each.name for each in self._workspace.houses.things.values()}
        return HouseRules(unused_name("House rules", taken), id=new_id())

    def enact(
        self, text: str, house: HouseRules | None, *, delete: HouseRules | None = None
    ) -> bool:
        """Put these rules in force. False if the DM thinks better of it."""
        workspace = self._workspace
        if house == workspace.house and not delete:
            return True
        for store in workspace.stores:
            store.finish_loading()
        affected = list(
            describe_impact(
                workspace.book, workspace.book_under(house), workspace.carriers, workspace.rule_set
            )
        )
        styles = sum(isinstance(thing, Style) for thing, _ in affected)
        counts = ((styles, "style"), (len(affected) - styles, "character"))
        question = f"This affects {' and '.join(count_noun(n, noun) for n, noun in counts if n)}."
        lines = [f"{shorten(thing.title)}: {how}" for thing, how in affected]
        if affected and not dialogs.confirm_list(
            self._parent, question, lines, "Delete" if delete else "Apply"
        ):
            return False
        self._stack.beginMacro(text)
        self._stack.push(Change(workspace.houses, text, [house] if house else []))
        self._stack.push(_Switch(workspace, house.id if house else ""))
        self._stack.push(Change(workspace.houses, text, delete=[delete] if delete else []))
        self._stack.endMacro()
        if not affected:
            workspace.announced.emit("Done. It changes none of your styles or characters.")
        return True

    def set_entry(self, table: str, entry_id: str, entry: Entry | None) -> bool:
        house = self.house.with_entry(self._workspace.printed, table, entry_id, entry)
        return self.enact(f"Change {shorten(entry.name)}" if entry else "Drop a house rule", house)

    def edit_entry(
        self,
        table: str,
        entry: Entry,
        then: Callable[[Entry], object] | None = None,
        over: QWidget | None = None,
    ) -> None:
        from designer.ui.house.entry_dialog import EntryDialog

        def done(edited: Entry) -> bool:
            is_done = self.set_entry(table, edited.id, edited)
            if is_done and then:
                then(edited)
            return is_done

        EntryDialog(over or self._parent, self._workspace.book, table, entry, done).open()
