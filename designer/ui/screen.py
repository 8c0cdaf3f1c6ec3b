"""What the main window asks of a screen, and what screens that list a store have in common."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QUndoStack
from PySide6.QtWidgets import QWidget

from designer.rules.words import as_id, count_noun, shorten
from designer.storage import FileError
from designer.storage.documents import Document, write_document
from designer.storage.file_folder import T
from designer.storage.folders import file_stem
from designer.ui.manual import show_manual
from designer.ui.store import UNDO_STEPS, Change, Store
from designer.ui.widgets import dialogs
from designer.ui.widgets.store_model import RowSummary, StoreModel
from designer.ui.widgets.store_view import StoreView
from designer.ui.workspace import Workspace

Commands = dict[str, Callable[[], object]]


REPLACE = 0
KEEP_BOTH = 1
_FOR_A_PLAYER = 0


def save_document(parent: QWidget, workspace: Workspace, stem: str, document: Document) -> None:
    path = dialogs.ask_for_file_to_save(
        parent, workspace.settings, f"{stem}.json", dialogs.JSON_FILES
    )
    if path is None:
        return
    try:
        write_document(path, document)
    except FileError as error:
        dialogs.show_error(parent, "The copy was not saved.", error)
    else:
        workspace.announced.emit(f"Saved a copy as {path}.")


def ask_to_replace(parent: QWidget, what: str) -> int | None:
    """Return `REPLACE`, `KEEP_BOTH`, or None if the user cancels."""
    question = f"Your library has another version of {what}."
    detail = "If you replace yours with the file's, Undo brings it back."
    return dialogs.choose(parent, question, detail, ["Replace", "Keep both"])


class Screen(QWidget):
    title = ""
    # Its commands or its undo stack changed.
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.stack = QUndoStack(self, undoLimit=UNDO_STEPS)

    def commands(self) -> Commands:
        """Return what the actions of `designer.ui.menus` do here now. The rest are disabled."""
        return {}

    def undo_stack(self) -> QUndoStack:
        return self.stack

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        """Take those of the window's actions that belong in a context menu."""

    def show_manual(self) -> None:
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
        selected = self.list.selected
        commands: Commands = {}
        if selected:
            commands["duplicate"] = self.duplicate
        if len(selected) == 1:
            commands["save-as"] = self.save_as
        if any(thing.id not in self.store.built_in for thing in selected):
            commands["delete"] = self.delete
        return commands

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        self.list.addActions([actions[name] for name in self.context_menu])

    def reveal(self, ids: Sequence[str]) -> None:
        self.list.select(ids)

    def add(self, verb: str, things: Sequence[T]) -> None:
        self.stack.push(Change(self.store, f"{verb} {self.named(things)}", put=things))
        self.reveal([thing.id for thing in things])

    def adopt(self, things: Sequence[T]) -> None:
        """Take in copies of things from outside."""
        if other_versions := self.store.collection.find_other_versions(things):
            answer = ask_to_replace(self, self.named(other_versions))
            if answer is None:
                return
            if answer == REPLACE:
                self.add("Replace", other_versions)
                self.workspace.announced.emit(f"Replaced {self.named(other_versions)}.")
                things = [thing for thing in things if thing not in other_versions]
        if things:
            self._add_beside_ours(things)

    def duplicate(self) -> None:
        self.add("Add", [self.store.collection.make_copy(thing) for thing in self.list.selected])

    def delete(self) -> None:
        own = [thing for thing in self.list.selected if thing.id not in self.store.built_in]
        self.stack.push(Change(self.store, f"Delete {self.named(own)}", delete=own))
        self.workspace.announced.emit(f"Moved {self.named(own)} to the trash. Undo brings it back.")

    def save_as(self) -> None:
        thing = self.current
        if thing is None:
            return
        players_copy = self.for_players(thing)
        if players_copy == thing:
            self.save_copy(thing)
            return
        answer = dialogs.choose(
            self,
            f"Who is this copy of {shorten(thing.title)} for?",
            "A player's copy tells of each secret only its rank.",
            ["A player", "The DM, with the secrets"],
        )
        if answer is not None:
            self.save_copy(players_copy if answer == _FOR_A_PLAYER else thing)

    def for_players(self, thing: T) -> T:
        shared: Any = thing
        return cast(T, self.workspace.library.secrets.hide_from(shared))

    def save_copy(self, thing: T) -> None:
        save_document(self, self.workspace, file_stem(thing.name), self.store.kind.to_json(thing))

    def named(self, things: Sequence[T]) -> str:
        """Return the title of one thing, or else a count such as "3 styles"."""
        if len(things) == 1:
            return shorten(things[0].title)
        return count_noun(len(things), self.store.kind.noun)

    def _add_beside_ours(self, things: Sequence[T]) -> None:
        admitted = self.store.collection.give_free_ids(things)
        if fresh := [thing for thing in admitted if thing.id not in self.store.things]:
            self.add("Open", fresh)
            self.workspace.announced.emit(f"Added {self.named(fresh)} to your library.")
        else:
            self.workspace.announced.emit(f"You already have {self.named(admitted)}.")
        self.reveal([thing.id for thing in admitted])

    def _follow_undo(self, ids: list[str]) -> None:
        """Show what an undo or a redo has brought back or changed."""
        present = [each for each in ids if each in self.store.things]
        is_shown = present == [thing.id for thing in self.list.selected]
        if present and not is_shown and self.stack.count() and self.isVisible():
            self.reveal(present)
