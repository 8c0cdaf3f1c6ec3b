"""The House rules screen."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabBar, QTabWidget

from designer.rules import HouseRules
from designer.rules.names import shorten
from designer.ui.house.entries_page import EntriesPage
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.house.value_pages import OptionsPage, TablesPage
from designer.ui.screen import Commands, Screen, open_share
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, heading, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.small_dialog import ask_text
from designer.ui.workspace import Workspace


class HouseScreen(Screen):
    title = "House rules"
    shown_kinds = ("house-rules",)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.open_rules = OpenHouseRules(self, workspace)
        self.sets = DropDown("The rules in force")
        self.sets.setMinimumWidth(em(14))
        self.pages: dict[str, OptionsPage | EntriesPage | TablesPage] = {
            "Options": OptionsPage(workspace, self.open_rules),
            "Maneuvers": EntriesPage(workspace, self.open_rules, "maneuvers"),
            "Weapons": EntriesPage(workspace, self.open_rules, "weapons"),
            "Armor": EntriesPage(workspace, self.open_rules, "armor"),
            "Classes": EntriesPage(workspace, self.open_rules, "classes"),
            "Forms and methods": EntriesPage(workspace, self.open_rules, "forms", "methods"),
            "Tables": TablesPage(workspace, self.open_rules),
        }
        self.tabs = QTabWidget()
        for title, page in self.pages.items():
            page.setContentsMargins(0, em(0.6), 0, 0)
            self.tabs.addTab(page, title)
        self.buttons = {
            "new": button("New set", self.start_new_set),
            "edit": button("Rename…", self.rename),
            "reset": button("Reset", self.reset, hint="Put everything in this set back as printed"),
            "delete": button("Delete", self.delete),
            "share": button("Share…", self.share, hint="Send these rules to your players"),
        }
        in_force = row(label("In force"), self.sets, *self.buttons.values(), gap=0.35)
        top = row(heading(self.title), in_force, None, gap=2)
        self.setLayout(column(top, (self.tabs, 1), gap=0.2, margin=0.9))
        self.setFocusProxy(self.sets)
        self.sets.activated.connect(self._switch_rules)
        self.tabs.currentChanged.connect(self._refresh)
        workspace.rules_changed.connect(self._refresh)
        workspace.houses.changed.connect(self._refresh)

    def tab_bar(self) -> QTabBar:
        return self.tabs.tabBar()

    def commands(self) -> Commands:
        commands: Commands = {"new": self.start_new_set}
        page = self.tabs.currentWidget()
        if isinstance(page, EntriesPage) and page.search.isVisibleTo(page):
            commands["find"] = page.search.setFocus
        if self.workspace.house:
            commands |= {
                "edit": self.rename,
                "reset": self.reset,
                "delete": self.delete,
                "share": self.share,
            }
        return commands

    def start_new_set(self) -> None:
        self.open_rules.enact("Start house rules", self.open_rules.make_new_set())

    def rename(self) -> None:
        house = self.open_rules.house

        def set_name(name: str) -> None:
            self.open_rules.enact("Rename the house rules", replace(house, name=name))

        ask_text(self, "Rename the house rules", house.name, set_name)

    def reset(self) -> None:
        house = self.open_rules.house
        emptied = HouseRules(house.name, id=house.id, extra=house.extra)
        self.open_rules.enact(f"Reset {shorten(house.title)}", emptied)

    def delete(self) -> None:
        house = self.open_rules.house
        title = shorten(house.title)
        if self.open_rules.enact(f"Delete {title}", None, delete=house):
            self.workspace.announced.emit(f"Moved {title} to the trash. Undo brings it back.")

    def share(self) -> None:
        open_share(self, self.workspace, [self.open_rules.house])

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _switch_rules(self) -> None:
        chosen = self.workspace.houses.things.get(self.sets.chosen)
        self.open_rules.enact("Switch the rules", chosen)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        house = self.workspace.house
        titles = {"": "The rules as printed", **self.workspace.houses.titles()}
        self.sets.show_choices(titles, house.id if house else "")
        commands = self.commands()
        for name, command_button in self.buttons.items():
            command_button.setVisible(name in commands)
        current_page = list(self.pages.values())[self.tabs.currentIndex()]
        current_page.refresh()
        self.changed.emit()
