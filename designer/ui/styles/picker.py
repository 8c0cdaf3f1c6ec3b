"""A dialog for picking a style or a character from a searchable list."""

from collections.abc import Collection
from typing import Generic

from PySide6.QtWidgets import QWidget

from designer.rules.book.spelling import fold_text
from designer.storage.file_folder import T
from designer.ui.store import Store
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.widgets.store_view import RowSummary, StoreModel, StoreView


class PickDialog(SmallDialog, Generic[T]):
    """A subclass lays out `search` and `list`, and then calls `arrange_list`."""

    def __init__(self, parent: QWidget, title: str, store: Store[T], without: Collection[str]):
        super().__init__(parent, title, "Add")
        store.finish_loading()
        self._without = without
        self.model = StoreModel(store, self.summarize)
        self.model.setParent(self)
        self.search = LineField("Search", f"Search your {store.kind.plural}")
        self.list = StoreView(store.kind.plural.title(), self.model)
        self.list.setSelectionMode(self.list.SelectionMode.SingleSelection)
        self.search.textChanged.connect(self.arrange_list)
        self.list.picked.connect(self._object_to_nothing)
        self.list.doubleClicked.connect(self.accept)

    def summarize(self, thing: T, /) -> RowSummary:
        raise NotImplementedError

    def sort_key(self, thing: T, /) -> tuple[bool, str]:
        raise NotImplementedError

    def arrange_list(self) -> None:
        wanted = fold_text(self.search.text()).strip()

        def matches(thing: T) -> bool:
            return thing.id not in self._without and wanted in fold_text(thing.title)

        self.model.arrange([matches], self.sort_key)

    def _object_to_nothing(self) -> None:
        nothing = f"No {self.model.store.kind.noun} is left to add, or none matches."
        self.object_to("" if self.list.selected else nothing)
