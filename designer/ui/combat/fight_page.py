"""A fight: who is in it, what happens next, and the log."""

from dataclasses import replace

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QMenu, QPlainTextEdit, QWidget

from designer.rules.combat.counts import ROUNDS
from designer.rules.combat.fight.state import ACTING, ENDING, SIDES, STYLES
from designer.ui.combat.acting_stage import ActingStage
from designer.ui.combat.combatant_panel import CombatantPanel
from designer.ui.combat.dice_stage import DiceStage
from designer.ui.combat.recruiting import RecruitButton
from designer.ui.combat.ring import Ring
from designer.ui.combat.roster import Roster
from designer.ui.combat.round_stages import EndingStage, StylesStage
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import button, caption
from designer.ui.widgets.fields import Choice
from designer.ui.widgets.layouts import Pages, boxed, column, row, sidebar
from designer.ui.widgets.small_dialog import ask_number, ask_text


class _Headings(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        look = QTextCharFormat()
        if text.startswith("Round "):
            look.setForeground(QColor(theme().accent))
        if text.startswith("Round ") or (":" not in text and not text.endswith(".")):
            look.setFontWeight(QFont.Weight.Bold)
        self.setFormat(0, len(text), look)


class FightPage(QWidget):
    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring, settings = ring, ring.workspace.settings
        self._logged: tuple[str, ...] = ()
        self.fights = Choice("Fight")
        self.dice = Choice("Dice", {False: "The app rolls", True: "I type real dice"})
        self.dice.choose(settings.get("real-dice", False))
        self.roster, self.combatant = Roster(), CombatantPanel(ring)
        self.recruit = [RecruitButton(ring, side) for side in range(len(SIDES))]
        self.styles, self.acting, self.real_dice = (
            StylesStage(ring),
            ActingStage(ring),
            DiceStage(ring),
        )
        self._stages: dict[str, StylesStage | ActingStage | EndingStage] = {
            STYLES: self.styles,
            ACTING: self.acting,
            ENDING: EndingStage(ring),
        }
        self.stage = Pages()
        for each in (*self._stages.values(), self.real_dice):
            self.stage.addWidget(each)
        self.log = QPlainTextEdit(readOnly=True, placeholderText="Each roll gets a line here.")
        self.log.setAccessibleName("Log")
        self.log.setTabChangesFocus(True)
        self.log.setUndoRedoEnabled(False)
        _Headings(self.log.document())
        self.menu = QMenu(self)
        self.menu.addAction("New fight", ring.open)
        self.menu.addAction("Rename…", self._rename)
        self.menu.addAction("Change the round's number…", self._renumber)
        self.menu.addAction("Delete this fight", ring.delete)
        self.undo = button("Undo", ring.take_back, hint="Take back the last roll or step")
        more = button("Fights", role="menu")
        more.setMenu(self.menu)

        left = boxed(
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
        self.fights.activated.connect(lambda: ring.open(self.fights.chosen))
        self.dice.activated.connect(lambda: settings.set("real-dice", self.dice.chosen))
        self.roster.selectionModel().currentChanged.connect(
            lambda: self.combatant.show_combatant(self.roster.current)
        )
        self.roster.clicked.connect(lambda: self.acting.aim_at(self.roster.current))
        self.acting.roll_begun.connect(self.real_dice.roll.setText)
        ring.changed.connect(self.refresh)

    def refresh(self) -> None:
        ring, fight = self._ring, self._ring.fight
        focus = QApplication.focusWidget()
        follows = focus is None or self.stage.isAncestorOf(focus) or ring.pending
        self.fights.show_choices(ring.workspace.fights.titles() | {fight.id: fight.title}, fight.id)
        self.roster.show_fight(ring.book, fight)
        self.combatant.show_combatant(self.roster.current)
        self.undo.setEnabled(ring.can_take_back)
        stage = self.real_dice if ring.pending else self._stages[fight.stage]
        stage.refresh()
        self.stage.setCurrentWidget(stage)
        if follows:
            self.focus_next_step()
        if fight.log != self._logged:
            if self._logged and fight.log[: len(self._logged)] == self._logged:
                self.log.appendPlainText("\n".join(fight.log[len(self._logged) :]))
            else:
                self.log.setPlainText("\n".join(fight.log))
            self._logged = fight.log
            self.log.moveCursor(QTextCursor.MoveOperation.End)

    def focus_next_step(self) -> None:
        manned = {who.side for who in self._ring.fight.combatants}
        empty = [each for side, each in enumerate(self.recruit) if side not in manned]
        if empty and self.stage.currentWidget() is self.styles:
            empty[0].setFocus()
        elif stage := self.stage.currentWidget():
            stage.setFocus()

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join(self._ring.fight.log))
        self._ring.workspace.announced.emit("The log is on the clipboard.")

    def _rename(self) -> None:
        ring = self._ring
        ask_text(
            self,
            "Rename the fight",
            ring.fight.name,
            lambda name: ring.change("Rename", replace(ring.fight, name=name)),
        )

    def _renumber(self) -> None:
        ring = self._ring
        ask_number(
            self,
            "The round's number",
            "Round",
            ROUNDS[:-1],
            ring.fight.round,
            lambda number: ring.change("Change the round", replace(ring.fight, round=number)),
        )
