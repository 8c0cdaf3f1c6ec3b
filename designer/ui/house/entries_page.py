"""A tab that lists maneuvers, weapons, classes, or forms and methods."""

from dataclasses import replace

from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from designer.rules.book.entries import TABLES, Entry, Method
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.words import shorten
from designer.ui.house.entry_forms import about, blank
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.text_size import scaled_font
from designer.ui.widgets.basics import button, table_list
from designer.ui.widgets.layouts import column, row
from designer.ui.workspace import Workspace


class EntriesPage(QWidget):
    def __init__(self, workspace: Workspace, keeper: OpenHouseRules, *tables: str) -> None:
        super().__init__()
        self._workspace, self._keeper, self._tables = workspace, keeper, tables
        self.entries: list[tuple[str, Entry]] = []
        self.list = table_list(tables[0].title(), ["Name", "What it is", "Status"])
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.revert = button("Back to as printed", self._revert)
        self.based = button("New, from this one…", self._copy)
        new = button(
            f"New {TABLES[tables[0]]}…",
            lambda: keeper.edit_entry(tables[0], blank(tables[0])),
            "primary",
        )
        tools = row(button("Change…", self._edit), self.based, self.revert, None, new, gap=0.35)
        self.setLayout(column(tools, (self.list, 1)))
        for each in (new, self.based):
            each.setVisible(len(tables) == 1)
        self.list.itemActivated.connect(self._edit)
        self.list.currentItemChanged.connect(self._enable)

    @property
    def _current(self) -> tuple[str, Entry]:
        return self.entries[max(0, self.list.currentIndex().row())]

    def refresh(self) -> None:
        book, kept = self._workspace.book, self._current[1].id if self.entries else ""
        every = [
            (t, e)
            for t in self._tables
            for e in {**getattr(getattr(book, t), "guests", {}), **getattr(book, t)}.values()
        ]
        listed = (each for each in every if not isinstance(each[1], Method) or each[1].principal)
        known = {entry.id for _, entry in self.entries}
        kept = next(
            (
                e.id
                for t, e in every
                if known and e.id not in known and is_house_ruled(book, t, e.id)
            ),
            kept,
        )
        self.list.blockSignals(True)
        self.list.clear()
        self.entries = sorted(
            listed, key=lambda each: not is_house_ruled(book, each[0], each[1].id)
        )
        for table, entry in self.entries:
            item = QTreeWidgetItem(
                self.list, [shorten(entry.name, 80), about(book, entry), self._status(table, entry)]
            )
            item.setFont(0, scaled_font(bold=is_house_ruled(book, table, entry.id)))
        self.list.blockSignals(False)
        at = next((at for at, (_, entry) in enumerate(self.entries) if entry.id == kept), 0)
        self.list.setCurrentIndex(self.list.model().index(at, 0))
        self._enable()

    def _status(self, table: str, entry: Entry) -> str:
        book = self._workspace.book
        if entry.id not in list(getattr(book, table)):
            return "Only where it is used already"
        if entry.id not in getattr(self._workspace.printed, table):
            return "Added"
        return "Changed" if is_house_ruled(book, table, entry.id) else "As printed"

    def _enable(self) -> None:
        status = self._status(*self._current)
        self.revert.setText("Remove" if status == "Added" else "Back to as printed")
        self.revert.setEnabled(status in ("Added", "Changed"))

    def _edit(self) -> None:
        self._keeper.edit_entry(*self._current)

    def _copy(self) -> None:
        table, entry = self._current
        self._keeper.edit_entry(table, replace(entry, id="", name=f"{entry.name} (house)"))

    def _revert(self) -> None:
        table, entry = self._current
        self._keeper.set_entry(table, entry.id, None)
