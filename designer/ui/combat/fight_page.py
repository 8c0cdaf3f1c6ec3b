"""A fight: who is in it, what happens next, and the log."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from designer.rules.combat.counts import ROUNDS
from designer.rules.combat.fight import dm
from designer.rules.combat.fight.battle import SIDES
from designer.rules.combat.fight.record import ACTING, ENDING, STYLES
from designer.ui.combat.acting_stage import ActingStage
from designer.ui.combat.combatant_panel import CombatantPanel
from designer.ui.combat.dice_stage import DiceStage
from designer.ui.combat.log_view import LogView
from designer.ui.combat.menu_buttons import menu_button
from designer.ui.combat.open_fight import OpenFight
from designer.ui.combat.recruiting import RecruitButton
from designer.ui.combat.roster import Roster
from designer.ui.combat.round_stages import EndingStage, StylesStage
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, caption
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import PageStack, column, put_in_frame, row, sidebar
from designer.ui.widgets.small_dialog import ask_number, ask_text


class FightPage(QWidget):
    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        settings = open_fight.workspace.settings
        self.fights = DropDown("Fight")
        self.dice = DropDown("Dice", {False: "The app rolls", True: "I type real dice"})
        self.dice.choose(settings.get("real-dice", False))
        self.roster = Roster()
        self.combatant = CombatantPanel(open_fight)
        self.recruit = [RecruitButton(open_fight, side) for side in range(len(SIDES))]
        self.styles = StylesStage(open_fight)
        self.acting = ActingStage(open_fight)
        self.real_dice = DiceStage(open_fight)
        self._stages: dict[str, StylesStage | ActingStage | EndingStage] = {
            STYLES: self.styles,
            ACTING: self.acting,
            ENDING: EndingStage(open_fight),
        }
        self.stage = PageStack()
        for stage in (*self._stages.values(), self.real_dice):
            self.stage.addWidget(stage)
        self.log = LogView()
        self.menu = QMenu(self)
        self.menu.addAction("New fight", open_fight.open)
        self.menu.addAction("Rename…", self._ask_for_name)
        self.menu.addAction("Change the round's number…", self._ask_for_round)
        self.menu.addAction("Delete this fight", open_fight.delete)
        self.undo = button("Undo", open_fight.take_back, hint="Take back the last roll or step")
        self._lay_out()

        self.fights.activated.connect(lambda: open_fight.open(self.fights.chosen))
        self.dice.activated.connect(lambda: settings.set("real-dice", self.dice.chosen))
        self.roster.selectionModel().currentChanged.connect(self._show_combatant)
        self.roster.clicked.connect(lambda: self.acting.aim_at(self.roster.current))
        self.acting.roll_begun.connect(self.real_dice.roll.setText)
        open_fight.changed.connect(self.refresh)
        open_fight.undo_changed.connect(self._enable_undo)

    def refresh(self) -> None:
        open_fight = self._open_fight
        fight = open_fight.fight
        focus = QApplication.focusWidget()
        focus_follows_stage = focus is None or self.stage.isAncestorOf(focus) or open_fight.pending
        titles = open_fight.workspace.fights.titles() | {fight.id: fight.title}
        self.fights.show_choices(titles, fight.id)
        self.roster.show_fight(open_fight.live)
        self._show_combatant()
        self._enable_undo()
        stage = self.real_dice if open_fight.pending else self._stages[fight.stage]
        stage.refresh()
        self.stage.setCurrentWidget(stage)
        if focus_follows_stage:
            self.focus_next_step()
        self.log.show_log(fight.log, fight.names.values())

    def focus_next_step(self) -> None:
        manned_sides = {who.side for who in self._open_fight.fight.participants}
        empty_sides = [side for side in range(len(SIDES)) if side not in manned_sides]
        if empty_sides and self.stage.currentWidget() is self.styles:
            self.recruit[empty_sides[0]].setFocus()
        elif stage := self.stage.currentWidget():
            stage.setFocus()

    def _lay_out(self) -> None:
        roster_column = column(
            row((self.fights, 1), menu_button("Fights", self.menu), gap=0.3),
            (self.roster, 1),
            self.combatant,
            row(*self.recruit, gap=0.3),
            gap=0.35,
        )
        roster_bar = sidebar(put_in_frame(roster_column), 18.5, 22)
        copy = button("Copy", self._copy_log, hint="Copy the whole log")
        log_tools = row(caption("Log"), None, self.dice, self.undo, copy, gap=0.3)
        log_column = column(log_tools, (self.log, 1), gap=0.35)
        self.dice.setMinimumWidth(em(9.5))
        self.setLayout(row(roster_bar, (self.stage, 2), (log_column, 2), gap=0.5))

    def _show_combatant(self) -> None:
        self.combatant.show_combatant(self.roster.current)

    def _copy_log(self) -> None:
        QApplication.clipboard().setText("\n".join(self._open_fight.fight.log))
        self._open_fight.workspace.announced.emit("The log is on the clipboard.")

    def _ask_for_name(self) -> None:
        ask_text(self, "Rename the fight", self._open_fight.fight.name, self._rename)

    def _rename(self, name: str) -> None:
        self._open_fight.change("Rename", replace(self._open_fight.fight, name=name))

    def _ask_for_round(self) -> None:
        round_now = self._open_fight.fight.round
        ask_number(self, "The round's number", "Round", ROUNDS[:-1], round_now, self._renumber)

    def _renumber(self, number: int) -> None:
        self._open_fight.take("Change the round", partial(dm.renumber_round, number=number))

    def _enable_undo(self) -> None:
        self.undo.setEnabled(self._open_fight.can_take_back)
