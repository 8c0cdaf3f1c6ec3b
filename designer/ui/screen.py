"""What the main window asks of a screen, and what screens that list a store have in common."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QUndoStack
from PySide6.QtWidgets import QWidget

from designer.rules.words import as_id, count_noun, shorten
from designer.storage import FileError
from designer.storage.documents import Document, write_document
from designer.storage.file_folder import T
from designer.storage.folders import file_stem
from designer.ui.store import UNDO_STEPS, Change, Store
from designer.ui.widgets import dialogs
from designer.ui.widgets.store_model import RowSummary, StoreModel
from designer.ui.widgets.store_view import StoreView
from designer.ui.workspace import Workspace

Commands = dict[str, Callable[[], object]]


def save_document(parent: QWidget, workspace: Workspace, stem: str, document: Document) -> None:
    if path := dialogs.file_to_save(parent, workspace.settings, f"{stem}.json", dialogs.JSON_FILES):
        try:
            write_document(path, document)
        except FileError as error:
            dialogs.show_error(parent, "The copy was not saved.", error)
        else:
            workspace.announced.emit(f"Saved a copy as {path}.")


class Screen(QWidget):
    title = ""
    # Its commands or its undo stack changed.
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.stack = QUndoStack(self, undoLimit=UNDO_STEPS)

    def commands(self) -> Commands:
        """What the actions of `designer.ui.menus` do here now. The rest are disabled."""
        return {}

    def undo_stack(self) -> QUndoStack:
        return self.stack

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        """The window's actions by name, for a context menu."""

    def show_manual(self) -> None:
        from designer.ui.manual import show_manual

        show_manual(self, as_id(self.title))


class StoreScreen(Screen, Generic[T]):
    context_menu: tuple[str, ...] = ()

    def __init__(self, workspace: Workspace, store: Store[T], summarize: Callable[[T], RowSummary]):
        super().__init__(workspace)
        self.store = store
        self.model = StoreModel(store, summarize)
        self.model.setParent(self)
        self.list = StoreView(self.title, self.model, self.for_players)
        self.list.picked.connect(self.changed)
        store.changed.connect(self._follow_undo)
        workspace.rules_changed.connect(self.model.forget_summaries)

    @property
    def current(self) -> T | None:
        """The selected thing, if there is just one."""
        selected = self.list.selected
        return selected[0] if len(selected) == 1 else None

    def commands(self) -> Commands:
        selected, found = self.list.selected, Commands()
        if selected:
            found["duplicate"] = self.duplicate
        if len(selected) == 1:
            found["save-as"] = self.save_as
        if any(thing.id not in self.store.built_in for thing in selected):
            found["delete"] = self.delete
        return found

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        self.list.addActions([actions[name] for name in self.context_menu])

    def reveal(self, ids: Sequence[str]) -> None:
        self.list.select(ids)

    def add(self, verb: str, things: Sequence[T]) -> None:
        self.stack.push(Change(self.store, f"{verb} {self.named(things)}", put=things))
        self.reveal([thing.id for thing in things])

    def adopt(self, things: Sequence[T]) -> None:
        """Take in copies of things from outside."""
        newer = self.store.rivals(things)
        question = f"Your library has another version of {self.named(newer)}."
        detail = "If you replace yours with the file's, Undo brings it back."
        answer = dialogs.choose(self, question, detail, ["Replace", "Keep both"]) if newer else 1
        if answer is None:
            return
        if answer == 0:
            self.add("Replace", newer)
            self.workspace.announced.emit(f"Replaced {self.named(newer)}.")
            if not (things := [thing for thing in things if thing not in newer]):
                return
        adopted = self.store.adopted(things)
        if fresh := [thing for thing in adopted if thing.id not in self.store.things]:
            self.add("Open", fresh)
            self.workspace.announced.emit(f"Added {self.named(fresh)} to your library.")
        else:
            self.workspace.announced.emit(f"You already have {self.named(adopted)}.")
        self.reveal([thing.id for thing in adopted])

    def duplicate(self) -> None:
        self.add("Add", [self.store.copy_of(thing) for thing in self.list.selected])

    def delete(self) -> None:
        own = [thing for thing in self.list.selected if thing.id not in self.store.built_in]
        self.stack.push(Change(self.store, f"Delete {self.named(own)}", delete=own))
        self.workspace.announced.emit(f"Moved {self.named(own)} to the trash. Undo brings it back.")

    def save_as(self) -> None:
        if not (thing := self.current):
            return
        if (hidden := self.for_players(thing)) == thing:
            self.save_copy(thing)
            return
        answer = dialogs.choose(
            self,
            f"Who is this copy of {shorten(thing.title)} for?",
            "A player's copy tells of each secret only its rank.",
            ["A player", "The DM, with the secrets"],
        )
        if answer is not None:
            self.save_copy((hidden, thing)[answer])

    def for_players(self, thing: T) -> T:
        return thing

    def save_copy(self, thing: T) -> None:
        save_document(
            self, self.workspace, file_stem(thing.name), self.store.shelf.kind.to_json(thing)
        )

    def named(self, things: Sequence[T]) -> str:
        if len(things) == 1:
            return shorten(things[0].title)
        return count_noun(len(things), self.store.shelf.kind.noun)

    def _follow_undo(self, ids: list[str]) -> None:
        """Show what an undo or a redo has brought back or changed."""
        present = [each for each in ids if each in self.store.things]
        is_shown = present == [thing.id for thing in self.list.selected]
        if present and not is_shown and self.stack.count() and self.isVisible():
            self.reveal(present)
