"""What the main window asks of a screen, and what screens that list a store have in common.

Sharing brings in the combat rules, so it is imported late to keep the start quick.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabBar, QWidget

from designer.rules.words import as_id
from designer.storage.file_folder import T
from designer.storage.formats.documents import Document, write_document
from designer.ui.keys import bind_keys, list_keys
from designer.ui.store import Store
from designer.ui.widgets import dialogs
from designer.ui.widgets.store_view import RowSummary, StoreModel, StoreView
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.rules import Foe

Commands = dict[str, Callable[[], object]]
# It is given each foe, and how many of it there are.
FoeTaker = Callable[[list[tuple["Foe", int]]], object]


def save_document(parent: QWidget, workspace: Workspace, stem: str, document: Document) -> bool:
    """Ask where to save it, and return whether it was saved."""
    name = f"{stem}.json"
    path = dialogs.ask_for_file_to_save(parent, workspace.settings, name, dialogs.JSON_FILES)
    if path:
        with dialogs.showing_file_errors(parent, "The copy was not saved."):
            write_document(path, document)
            workspace.announced.emit(f"Saved a copy as {path}.")
            return True
    return False


def open_share(parent: QWidget, workspace: Workspace, things: Sequence[Any]) -> None:
    """Open Share on styles, characters, foes or a set of house rules."""
    from designer.ui.exchange.sharing_dialog import SharingDialog, make_share

    SharingDialog(parent, make_share(workspace, things)).open()


class Screen(QWidget):
    title = ""
    # The plural of each kind of thing whose changes can be seen here.
    shown_kinds: tuple[str, ...] = ()
    # Its commands changed.
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace

    @property
    def tab(self) -> int:
        return self.tab_bar().currentIndex()

    def commands(self) -> Commands:
        """Return what the actions of `designer.ui.menus` do here now. The rest are disabled."""
        return {}

    def show_tab(self, tab: int) -> None:
        self.tab_bar().setCurrentIndex(tab)

    def show_changes(self, touched: Mapping[str, Sequence[str]]) -> None:
        """Bring into view what an undo or a redo has changed. It has their ids, by kind."""

    def confirm_leaving(self, verb: str) -> bool:
        """Return whether nothing is half done here, or the user gives it up."""
        return True

    def find_foe_taker(self) -> FoeTaker | None:
        """Return what takes pasted foes here and now, or None to have them saved."""
        return None

    def turn_tab(self, step: int) -> None:
        """Go to the screen's next tab, or with -1 to the one before."""
        bar = self.tab_bar()
        if bar.isVisible():
            bar.setCurrentIndex((bar.currentIndex() + step) % bar.count())

    def tab_bar(self) -> QTabBar:
        raise NotImplementedError

    def list_selected_ids(self) -> list[str]:
        return []

    def return_to(self, thing_id: str) -> None:
        """Select what was selected when the campaign was last open."""

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        """Take those of the window's actions that belong in a context menu."""

    def choose_manual_page(self) -> str:
        return as_id(self.title)


class StoreScreen(Screen, Generic[T]):
    context_menu: tuple[str, ...] = ()

    def __init__(self, workspace: Workspace, store: Store[T], summarize: Callable[[T], RowSummary]):
        super().__init__(workspace)
        self.store = store
        self.shown_kinds = (store.kind.plural,)
        self.model = StoreModel(store, summarize)
        self.model.setParent(self)
        self.list = StoreView(self.title, self.model, self._make_players_file)
        self.list.picked.connect(self.changed)
        bind_keys(self.list, list_keys("copy"), self.copy_card, needs_focus=True)
        # What is to be selected once it has been loaded.
        self._awaited_id = ""
        store.changed.connect(self._reveal_awaited)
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
            commands["share"] = self.share
        if any(thing.id not in self.store.built_in for thing in selected):
            commands["delete"] = self.delete
        return commands

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        self.list.addActions([actions[name] for name in self.context_menu])

    def list_selected_ids(self) -> list[str]:
        return [thing.id for thing in self.list.selected]

    def return_to(self, thing_id: str) -> None:
        self._awaited_id = thing_id
        self._reveal_awaited()

    def reveal(self, ids: Sequence[str]) -> None:
        self.list.select(ids)

    def show_changes(self, touched: Mapping[str, Sequence[str]]) -> None:
        changed = touched.get(self.store.kind.plural, ())
        present = [key for key in changed if key in self.store.things]
        if present and set(present) != set(self.list_selected_ids()):
            self.reveal(present)

    def add(self, verb: str, things: Sequence[T]) -> None:
        self.store.save(f"{verb} {self.store.name(things)}", things)
        self.reveal([thing.id for thing in things])

    def duplicate(self) -> None:
        self.add("Add", [self.store.collection.make_copy(thing) for thing in self.list.selected])

    def delete(self) -> None:
        own = [thing for thing in self.list.selected if thing.id not in self.store.built_in]
        what = self.store.name(own)
        self.store.delete(f"Delete {what}", own)
        self.workspace.announced.emit(f"Moved {what} to the trash. Undo brings it back.")

    def share(self) -> None:
        open_share(self, self.workspace, self.list.selected)

    def copy_card(self) -> None:
        from designer.ui.exchange.sharing_dialog import copy_picture, make_share

        if selected := self.list.selected:
            copy_picture(self, make_share(self.workspace, selected))

    def _make_players_file(self, thing: T) -> Document:
        from designer.storage.sharing import make_document

        plural = self.store.kind.plural
        return make_document(self.workspace.library, plural, [thing], for_players=True)

    def _reveal_awaited(self) -> None:
        if self._awaited_id in self.model.ids:
            self.reveal([self._awaited_id])
            self._awaited_id = ""
        elif not self.store.is_loading:
            self._awaited_id = ""
