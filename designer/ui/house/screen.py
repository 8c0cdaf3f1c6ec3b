"""The House rules screen."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget

from designer.rules import HouseRules
from designer.rules.words import shorten
from designer.storage.folders import file_stem
from designer.ui.house.entries_page import EntriesPage
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.house.value_pages import OptionsPage, TablesPage
from designer.ui.screen import Commands, Screen, save_document
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, heading, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.small_dialog import ask_text
from designer.ui.workspace import Workspace


class HouseScreen(Screen):
    title = "House rules"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.keeper = OpenHouseRules(self, workspace, self.stack)
        self.sets = DropDown("The rules in force")
        self.sets.setMinimumWidth(em(14))
        both = (workspace, self.keeper)
        self.pages: dict[str, OptionsPage | EntriesPage | TablesPage] = {
            "Options": OptionsPage(*both),
            **{t.title(): EntriesPage(*both, t) for t in ("maneuvers", "weapons", "classes")},
            "Forms and methods": EntriesPage(*both, "forms", "methods"),
            "Tables": TablesPage(*both),
        }
        self.tabs = QTabWidget()
        for title, page in self.pages.items():
            page.setContentsMargins(0, em(0.6), 0, 0)
            self.tabs.addTab(page, title)
        self.buttons = {
            "new": button("New set", self.new),
            "edit": button("Rename…", self.rename),
            "reset": button("Reset", self.reset, hint="Put everything in this set back as printed"),
            "delete": button("Delete", self.delete),
            "save-as": button("Save As…", self.save_as, hint="One file, to send to your players"),
        }
        top = row(
            heading(self.title),
            None,
            label("In force"),
            self.sets,
            *self.buttons.values(),
            gap=0.35,
        )
        self.setLayout(column(top, (self.tabs, 1), gap=0.2, margin=0.9))
        self.setFocusProxy(self.sets)
        self.sets.activated.connect(self._switch)
        self.tabs.currentChanged.connect(self._refresh)
        workspace.rules_changed.connect(self._refresh)
        workspace.houses.changed.connect(self._refresh)

    def commands(self) -> Commands:
        own: Commands = {
            "edit": self.rename,
            "reset": self.reset,
            "delete": self.delete,
            "save-as": self.save_as,
        }
        return {"new": self.new} | (own if self.workspace.house else {})

    def new(self) -> None:
        self.keeper.enact("Start house rules", self.keeper.new_house())

    def rename(self) -> None:
        house = self.keeper.house
        ask_text(
            self,
            "Rename the house rules",
            house.name,
            lambda name: self.keeper.enact("Rename", replace(house, name=name)),
        )

    def reset(self) -> None:
        house = self.keeper.house
        self.keeper.enact(
            f"Reset {shorten(house.title)}", HouseRules(house.name, id=house.id, extra=house.extra)
        )

    def delete(self) -> None:
        house = self.keeper.house
        if self.keeper.enact(f"Delete {shorten(house.title)}", None, delete=house):
            self.workspace.announced.emit(
                f"Moved {shorten(house.title)} to the trash. Undo brings it back."
            )

    def save_as(self) -> None:
        house = self.keeper.house
        save_document(
            self,
            self.workspace,
            file_stem(house.name),
            self.workspace.houses.shelf.kind.to_json(house),
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _switch(self) -> None:
        self.keeper.enact("Switch the rules", self.workspace.houses.things.get(self.sets.chosen))
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            house, commands = self.workspace.house, self.commands()
            self.sets.show_choices(
                {"": "The rules as printed", **self.workspace.houses.titles()},
                house.id if house else "",
            )
            for name, each in self.buttons.items():
                each.setEnabled(name in commands)
            list(self.pages.values())[self.tabs.currentIndex()].refresh()
            self.changed.emit()
