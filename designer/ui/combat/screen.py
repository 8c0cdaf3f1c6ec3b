"""The Combat screen. Its pages are imported and built when first shown, to keep the start quick."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QTabBar

from designer.rules.book.rulebook import BOOK, RULE_SETS
from designer.rules.characters.character import Character
from designer.rules.fighters.foe import Foe
from designer.rules.fights.party import FOES_SIDE, choose_side
from designer.rules.names import shorten
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.screen import Commands, Screen
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import heading, label, make_tooltip
from designer.ui.widgets.layouts import PageStack, column, row
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.combat.calculator.fight_odds_page import FightOddsPage
    from designer.ui.combat.calculator.odds_page import OddsPage
    from designer.ui.combat.encounter.page import EncounterPage
    from designer.ui.combat.fight.page import FightPage

ENCOUNTER = "Encounter"
ODDS = "One round"
PAGES = (ENCOUNTER, ODDS)


class CombatScreen(Screen):
    title = "Combat"
    shown_kinds = ("foes", "fights")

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
        last_page = workspace.campaign.settings.get("combat-page", ENCOUNTER)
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
        from designer.ui.combat.calculator.odds_page import OddsPage

        page = OddsPage(self.workspace)
        self.pages.addWidget(page)
        return page

    @cached_property
    def fight_odds(self) -> "FightOddsPage":
        from designer.ui.combat.calculator.fight_odds_page import FightOddsPage

        page = FightOddsPage(
            self.open_fight, partial(self.show_page, ENCOUNTER), partial(self.show_page, ODDS)
        )
        self.pages.addWidget(page)
        return page

    @cached_property
    def encounter(self) -> "EncounterPage":
        from designer.ui.combat.encounter.page import EncounterPage

        page = EncounterPage(self.open_fight)
        self.pages.addWidget(page)
        return page

    @cached_property
    def open_fight(self) -> OpenFight:
        open_fight = OpenFight(self.workspace, self)
        open_fight.changed.connect(self.changed)
        open_fight.changed.connect(self._follow_fight)
        open_fight.refused.connect(self._tell_refusal)
        return open_fight

    @cached_property
    def fight(self) -> "FightPage":
        from designer.ui.combat.fight.page import FightPage

        page = FightPage(self.open_fight, self._show_odds_of_attack)
        self.pages.addWidget(page)
        return page

    @property
    def page_name(self) -> str:
        return PAGES[self.tabs.currentIndex()]

    @property
    def is_fighting(self) -> bool:
        return self.page_name == ENCOUNTER and not self.open_fight.fight.is_encounter

    def tab_bar(self) -> QTabBar:
        return self.tabs

    def commands(self) -> Commands:
        if self.page_name == ODDS:
            return {} if self._shows_fight_odds else {"share": lambda: self.odds.target.share()}
        commands: Commands = {"new": self.open_fight.open_next}
        fight = self.open_fight.fight
        if fight.is_encounter:
            if fight.participants:
                commands["print"] = self.encounter.print.click
                commands["share"] = self.encounter.panel.share
                commands["delete"] = self.encounter.remove_selected
            return commands
        if fight.turns and not self.open_fight.pending:
            commands["odds"] = self._show_odds_of_attack
        if fight.participants:
            commands["print"] = self.fight.chooser.print_cards
        if fight.log:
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
            self.show_page(ENCOUNTER)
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
        return [self.open_fight.fight.id] if self.page_name == ENCOUNTER else []

    def show_page(self, name: str) -> None:
        if name == ODDS and self._shows_fight_odds:
            self._shows_fight_odds = False
            self._switch_page()
        self.tabs.setCurrentIndex(PAGES.index(name))
        self._focus_next_step()

    def choose_manual_page(self) -> str:
        if self.page_name == ODDS:
            return "combat"
        return "fights" if self.is_fighting else "encounters"

    def find_foe_taker(self) -> Callable[[Sequence[tuple[Foe, int]]], object] | None:
        if self.page_name == ENCOUNTER:
            return partial(self.open_fight.add, FOES_SIDE)
        return None if self._shows_fight_odds else self.odds.target.take_picked

    def add_characters(self, characters: Sequence[Character]) -> None:
        """Put them into the open encounter or, if a fight is under way, into a new one."""
        with self.workspace.history.step("Add to the encounter"):
            if not self.open_fight.fight.is_encounter:
                self.open_fight.open()
            present = {each.source.id for each in self.open_fight.fight.participants}
            for who in characters:
                if who.id not in present:
                    self.open_fight.add(choose_side(who), [(who, 1)])
        self.show_page(ENCOUNTER)

    def show_odds(self, character_id: str, style_id: str) -> None:
        self.show_page(ODDS)
        self.odds.attacker.choose(character_id, style_id)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focus_next_step()

    def _focus_next_step(self) -> None:
        if self.page_name == ENCOUNTER:
            self._find_encounter_page().focus_next_step()
        elif self._shows_fight_odds:
            self.fight_odds.slots.setFocus()
        else:
            self.tabs.setFocus()

    def _follow_fight(self) -> None:
        """Starting a fight, or opening another, may turn to the other page."""
        if self.page_name != ENCOUNTER:
            self._name_rule_set()
            return
        shown = self.pages.currentWidget()
        if self.is_fighting and shown is not self.fight:
            self.fight.bar.roll.clear()
        self._refresh()
        if self.pages.currentWidget() is not shown:
            self._focus_next_step()

    def _tell_refusal(self, reason: str) -> None:
        if self.is_fighting and self.isVisible():
            self.fight.bar.object_to(reason)
        else:
            self.workspace.announced.emit(reason)

    def _show_odds_of_attack(self) -> None:
        acting = self.fight.acting
        self.fight_odds.take_attack(acting.target.chosen, acting.situation.situation, acting.option)
        self._shows_fight_odds = True
        self.tabs.setCurrentIndex(PAGES.index(ODDS))
        self._focus_next_step()

    def _switch_page(self) -> None:
        if self.page_name != ODDS:
            self._shows_fight_odds = False
        page_to_reopen = ENCOUNTER if self._shows_fight_odds else self.page_name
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
        is_about_fight = self.page_name == ENCOUNTER or self._shows_fight_odds
        rules = self.open_fight.rules if is_about_fight else self.workspace.rule_set
        self.rule_set.setText("" if rules == BOOK else f"{RULE_SETS[rules]} rules")

    def _find_page(self) -> "OddsPage | FightOddsPage | EncounterPage | FightPage":
        if self._shows_fight_odds:
            return self.fight_odds
        return self.odds if self.page_name == ODDS else self._find_encounter_page()

    def _find_encounter_page(self) -> "EncounterPage | FightPage":
        return self.fight if self.is_fighting else self.encounter
