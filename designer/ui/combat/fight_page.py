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
from designer.ui.combat.open_fight import OpenFight
from designer.ui.combat.recruiting import RecruitButton
from designer.ui.combat.roster import Roster
from designer.ui.combat.round_stages import EndingStage, StylesStage
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, caption
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import Pages, column, put_in_frame, row, sidebar
from designer.ui.widgets.small_dialog import ask_number, ask_text


class FightPage(QWidget):
    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight, settings = open_fight, open_fight.workspace.settings
        self.fights = DropDown("Fight")
        self.dice = DropDown("Dice", {False: "The app rolls", True: "I type real dice"})
        self.dice.choose(settings.get("real-dice", False))
        self.roster, self.combatant = Roster(), CombatantPanel(open_fight)
        self.recruit = [RecruitButton(open_fight, side) for side in range(len(SIDES))]
        self.styles, self.acting, self.real_dice = (
            StylesStage(open_fight),
            ActingStage(open_fight),
            DiceStage(open_fight),
        )
        self._stages: dict[str, StylesStage | ActingStage | EndingStage] = {
            STYLES: self.styles,
            ACTING: self.acting,
            ENDING: EndingStage(open_fight),
        }
        self.stage = Pages()
        for each in (*self._stages.values(), self.real_dice):
            self.stage.addWidget(each)
        self.log = LogView()
        self.menu = QMenu(self)
        self.menu.addAction("New fight", open_fight.open)
        self.menu.addAction("Rename…", self._rename)
        self.menu.addAction("Change the round's number…", self._renumber)
        self.menu.addAction("Delete this fight", open_fight.delete)
        self.undo = button("Undo", open_fight.take_back, hint="Take back the last roll or step")
        more = button("Fights", role="menu")
        more.setMenu(self.menu)

        left = put_in_frame(
            column(
                row((self.fights, 1), more, gap=0.3),
                (self.roster, 1),
                self.combatant,
                row(*self.recruit, gap=0.3),
                gap=0.35,
            )
        )
        top = row(
            caption("Log"),
            None,
            self.dice,
            self.undo,
            button("Copy", self._copy, hint="Copy the whole log"),
            gap=0.3,
        )
        self.dice.setMinimumWidth(em(9.5))
        self.setLayout(
            row(
                sidebar(left, 18.5, 22),
                (self.stage, 2),
                (column(top, (self.log, 1), gap=0.35), 2),
                gap=0.5,
            )
        )
        self.fights.activated.connect(lambda: open_fight.open(self.fights.chosen))
        self.dice.activated.connect(lambda: settings.set("real-dice", self.dice.chosen))
        self.roster.selectionModel().currentChanged.connect(
            lambda: self.combatant.show_combatant(self.roster.current)
        )
        self.roster.clicked.connect(lambda: self.acting.aim_at(self.roster.current))
        self.acting.roll_begun.connect(self.real_dice.roll.setText)
        open_fight.changed.connect(self.refresh)

    def refresh(self) -> None:
        open_fight, fight = self._open_fight, self._open_fight.fight
        focus = QApplication.focusWidget()
        follows = focus is None or self.stage.isAncestorOf(focus) or open_fight.pending
        self.fights.show_choices(
            open_fight.workspace.fights.titles() | {fight.id: fight.title}, fight.id
        )
        self.roster.show_fight(open_fight.live)
        self.combatant.show_combatant(self.roster.current)
        self.undo.setEnabled(open_fight.can_take_back)
        stage = self.real_dice if open_fight.pending else self._stages[fight.stage]
        stage.refresh()
        self.stage.setCurrentWidget(stage)
        if follows:
            self.focus_next_step()
        self.log.show_log(fight.log)

    def focus_next_step(self) -> None:
        manned = {who.side for who in self._open_fight.fight.participants}
        empty = [each for side, each in enumerate(self.recruit) if side not in manned]
        if empty and self.stage.currentWidget() is self.styles:
            empty[0].setFocus()
        elif stage := self.stage.currentWidget():
            stage.setFocus()

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join(self._open_fight.fight.log))
        self._open_fight.workspace.announced.emit("The log is on the clipboard.")

    def _rename(self) -> None:
        open_fight = self._open_fight
        ask_text(
            self,
            "Rename the fight",
            open_fight.fight.name,
            lambda name: open_fight.change("Rename", replace(open_fight.fight, name=name)),
        )

    def _renumber(self) -> None:
        open_fight = self._open_fight
        ask_number(
            self,
            "The round's number",
            "Round",
            ROUNDS[:-1],
            open_fight.fight.round,
            lambda number: open_fight.take(
                "Change the round", partial(dm.renumber_round, number=number)
            ),
        )
