"""The Combat screen. Its two pages are built when first shown, to keep the start quick."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent, QUndoStack
from PySide6.QtWidgets import QTabBar

from designer.rules import Foe
from designer.rules.combat.fight.record import Fight
from designer.rules.combat.rule_sets import RULE_SETS
from designer.rules.words import brief
from designer.ui.combat.open_fight import OpenFight
from designer.ui.manual import show_manual
from designer.ui.screen import Commands, Screen
from designer.ui.store import Change, Store
from designer.ui.text_size import em
from designer.ui.widgets.basics import heading, label
from designer.ui.widgets.fields import Choice
from designer.ui.widgets.layouts import Pages, boxed, column, row
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.combat.fight_page import FightPage
    from designer.ui.combat.odds_page import OddsPage


class CombatScreen(Screen):
    title = "Combat"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tabs = QTabBar(drawBase=False)
        self.tabs.setAccessibleName("Odds or fight")
        for name in ("Odds", "Fight"):
            self.tabs.addTab(name)
        self.rule_set = Choice("Rules for the number of attacks", RULE_SETS)
        self.rule_set.setMinimumWidth(em(9))
        self._rules = boxed(row(label("Rules"), self.rule_set))
        self.pages = Pages()
        top = row(heading(self.title), self.tabs, None, self._rules, gap=0.9)
        self.setLayout(column(top, (self.pages, 1), gap=0.5, margin=0.7))
        self.setFocusProxy(self.tabs)
        for key in (QKeySequence.StandardKey.NextChild, QKeySequence.StandardKey.PreviousChild):
            QShortcut(key, self).activated.connect(
                lambda: self.show_page(fight=not self.is_fighting)
            )
        self.tabs.setCurrentIndex(workspace.settings.get("fighting", False))
        self.tabs.currentChanged.connect(self._switch)
        self.rule_set.activated.connect(lambda: workspace.choose_rule_set(self.rule_set.chosen))
        workspace.rules_changed.connect(self._refresh)
        for store in (workspace.styles, workspace.characters, workspace.foes):
            store.changed.connect(self._refresh)

    @cached_property
    def odds(self) -> "OddsPage":
        from designer.ui.combat.odds_page import OddsPage

        self.pages.addWidget(page := OddsPage(self.workspace, self.stack))
        return page

    @cached_property
    def open_fight(self) -> OpenFight:
        open_fight = OpenFight(self.workspace, self)
        open_fight.changed.connect(self.changed)
        return open_fight

    @cached_property
    def fight(self) -> "FightPage":
        from designer.ui.combat.fight_page import FightPage

        self.pages.addWidget(page := FightPage(self.open_fight))
        return page

    @property
    def is_fighting(self) -> bool:
        return bool(self.tabs.currentIndex())

    def commands(self) -> Commands:
        if not self.is_fighting:
            return {}
        found: Commands = {"new": self.open_fight.open}
        return (
            found | {"undo": self.open_fight.take_back} if self.open_fight.can_take_back else found
        )

    def undo_stack(self) -> QUndoStack:
        return self.open_fight.stack if self.is_fighting else self.stack

    def show_page(self, *, fight: bool) -> None:
        self.tabs.setCurrentIndex(fight)
        if fight:
            self.fight.focus_next_step()

    def show_manual(self) -> None:
        show_manual(self, "fights" if self.is_fighting else "combat")

    def show_odds(self, character_id: str, style_id: str) -> None:
        self.tabs.setCurrentIndex(0)
        self.odds.attacker.choose(character_id, style_id)

    def adopt(self, things: Sequence[Foe | Fight]) -> None:
        for thing in things:
            store: Store[Any] = (
                self.workspace.foes if isinstance(thing, Foe) else self.workspace.fights
            )
            (copy,) = store.adopted([thing])
            self.tabs.setCurrentIndex(isinstance(copy, Fight))
            if isinstance(copy, Fight):
                self.open_fight.open(copy.id)
            self.undo_stack().push(Change(store, f"Open {brief(copy.title)}", [copy]))
            self.workspace.announced.emit(f"Added {brief(copy.title)} to your library.")

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _switch(self) -> None:
        self.workspace.settings.set("fighting", self.is_fighting)
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        if self.isVisible():
            self.rule_set.choose(self.workspace.rule_set)
            self._rules.setVisible(self.is_fighting)
            page = self.fight if self.is_fighting else self.odds
            self.pages.setCurrentWidget(page)
            page.refresh()
