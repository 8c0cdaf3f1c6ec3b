"""The Combat screen. Its pages are imported and built when first shown, to keep the start quick."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabBar

from designer.rules.book.rule_sets import BOOK, RULE_SETS
from designer.rules.fights.live import Step
from designer.rules.words import shorten
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.screen import Commands, Screen
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import heading, label
from designer.ui.widgets.layouts import PageStack, column, row
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.combat.duels.page import WhoWinsPage
    from designer.ui.combat.fight.page import FightPage
    from designer.ui.combat.fight_odds_page import FightOddsPage
    from designer.ui.combat.odds_page import OddsPage

ODDS = "One round"
WHO_WINS = "Who wins"
FIGHT = "Fight"
PAGES = (ODDS, WHO_WINS, FIGHT)
_MANUAL_PAGES = {ODDS: "combat", WHO_WINS: "who-wins", FIGHT: "fights"}


class CombatScreen(Screen):
    title = "Combat"
    shown_kinds = ("foes", "fights", "sides")

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tabs = QTabBar(drawBase=False)
        self.tabs.setAccessibleName("Combat pages")
        for name in PAGES:
            self.tabs.addTab(name)
        self.rule_set = label(role="muted")
        self.rule_set.setToolTip(make_tooltip("The rule set is chosen under House rules."))
        # One round shows the fight's present attack, and not its own attacker and target.
        self._shows_fight_odds = False
        self.pages = PageStack()
        top = row(heading(self.title), self.tabs, None, self.rule_set, gap=0.9)
        self.setLayout(column(top, (self.pages, 1), gap=0.5, margin=0.7))
        self.setFocusProxy(self.tabs)
        last_page = workspace.campaign.settings.get("combat-page", ODDS)
        if last_page in PAGES:
            self.tabs.setCurrentIndex(PAGES.index(last_page))
        self.tabs.currentChanged.connect(self._switch_page)
        # Else a page that needs them would be asked for again while it is being made.
        workspace.characters.finish_loading()
        workspace.rules_changed.connect(self._refresh)
        for store in (workspace.styles, workspace.characters, workspace.foes):
            store.changed.connect(self._refresh)

    @cached_property
    def odds(self) -> "OddsPage":
        from designer.ui.combat.odds_page import OddsPage

        page = OddsPage(self.workspace)
        self.pages.addWidget(page)
        return page

    @cached_property
    def fight_odds(self) -> "FightOddsPage":
        from designer.ui.combat.fight_odds_page import FightOddsPage

        page = FightOddsPage(self.open_fight)
        page.fight_wanted.connect(lambda: self.show_page(FIGHT))
        page.own_odds_wanted.connect(lambda: self.show_page(ODDS))
        self.pages.addWidget(page)
        return page

    @cached_property
    def who_wins(self) -> "WhoWinsPage":
        from designer.ui.combat.duels.page import WhoWinsPage

        page = WhoWinsPage(self.workspace)
        self.pages.addWidget(page)
        page.fight_wanted.connect(self._start_fight)
        page.sides.changed.connect(self.changed)
        return page

    @cached_property
    def open_fight(self) -> OpenFight:
        open_fight = OpenFight(self.workspace, self)
        open_fight.changed.connect(self.changed)
        open_fight.changed.connect(self._name_rule_set)
        return open_fight

    @cached_property
    def fight(self) -> "FightPage":
        from designer.ui.combat.fight.page import FightPage

        page = FightPage(self.open_fight)
        page.odds_wanted.connect(self._show_odds_of_attack)
        self.pages.addWidget(page)
        return page

    @property
    def page_name(self) -> str:
        return PAGES[self.tabs.currentIndex()]

    @property
    def is_fighting(self) -> bool:
        return self.page_name == FIGHT

    def tab_bar(self) -> QTabBar:
        return self.tabs

    def commands(self) -> Commands:
        if self.page_name == WHO_WINS and self.who_wins.sides.places():
            page = self.who_wins
            sharing: Commands = {"share": page.entry.share} if page.selected else {}
            return {"new": page.sides.clear, "delete": page.remove_selected, **sharing}
        if self.page_name == ODDS and not self._shows_fight_odds:
            return {"share": lambda: self.odds.target.share()}
        if not self.is_fighting:
            return {}
        commands: Commands = {"new": self.fight.party.start_new_fight}
        if self.open_fight.fight.turns and not self.open_fight.pending:
            commands["odds"] = self._show_odds_of_attack
        if self.open_fight.fight.participants:
            commands["print"] = self.fight.menu.print_cards
        if self.open_fight.fight.log:
            commands["share"] = self.fight.log.share
        if self.open_fight.can_take_back:
            commands["undo"] = self.open_fight.take_back
        return commands

    def show_changes(self, touched: Mapping[str, Sequence[str]]) -> None:
        if "fights" in touched:
            fights = self.workspace.fights.things
            present = [key for key in touched["fights"] if key in fights]
            if present and self.open_fight.fight.id not in present:
                self.open_fight.open(present[-1])
            self.show_page(FIGHT)
        elif "foes" in touched:
            self.show_page(ODDS)
            self.odds.target.choose_foe(touched["foes"][-1])

    def confirm_leaving(self, verb: str) -> bool:
        pending = self.open_fight.pending if "open_fight" in vars(self) else None
        if pending is None:
            return True
        question = f"{verb}, and give up “{pending.attempt.text}”, which is half rolled?"
        detail = f"{shorten(self.open_fight.fight.title)} is saved as it stood before that."
        return dialogs.ask(self, question, detail, verb)

    def list_selected_ids(self) -> list[str]:
        return [self.open_fight.fight.id] if self.is_fighting else []

    def show_page(self, name: str) -> None:
        if name == ODDS and self._shows_fight_odds:
            self._shows_fight_odds = False
            self._switch_page()
        self.tabs.setCurrentIndex(PAGES.index(name))
        if name == FIGHT:
            self.fight.focus_next_step()

    def choose_manual_page(self) -> str:
        return _MANUAL_PAGES[self.page_name]

    def show_odds(self, character_id: str, style_id: str) -> None:
        self.show_page(ODDS)
        self.odds.attacker.choose(character_id, style_id)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _start_fight(self, setting_up: Step) -> None:
        with self.workspace.history.step("Start a fight"):
            self.open_fight.open(with_party=False)
            self.open_fight.take("Set up the sides", setting_up)
            self.show_page(FIGHT)

    def _show_odds_of_attack(self) -> None:
        acting = self.fight.acting
        self.fight_odds.take_attack(
            acting.target.chosen, acting.situation.situation, acting.actions_list.current
        )
        self._shows_fight_odds = True
        self.tabs.setCurrentIndex(PAGES.index(ODDS))
        self.fight_odds.slots.setFocus()

    def _switch_page(self) -> None:
        if self.page_name != ODDS:
            self._shows_fight_odds = False
        page_to_reopen = FIGHT if self._shows_fight_odds else self.page_name
        self.workspace.campaign.settings.set("combat-page", page_to_reopen)
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        if self.isVisible():
            self._name_rule_set()
            page = self._find_page()
            self.pages.setCurrentWidget(page)
            page.refresh()

    def _name_rule_set(self) -> None:
        is_about_fight = self.is_fighting or self._shows_fight_odds
        rules = self.open_fight.rules if is_about_fight else self.workspace.rule_set
        self.rule_set.setText("" if rules == BOOK else f"{RULE_SETS[rules]} rules")

    def _find_page(self) -> "OddsPage | FightOddsPage | WhoWinsPage | FightPage":
        if self._shows_fight_odds:
            return self.fight_odds
        if self.page_name == ODDS:
            return self.odds
        if self.page_name == WHO_WINS:
            return self.who_wins
        return self.fight
