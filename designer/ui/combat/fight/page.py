"""A fight: who is in it, what happens next, and the log."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.outlook import Outlook, OutlookQuestion, look_ahead_in_fight
from designer.rules.fights.record import ACTING, CONTROLS, ENDING, SIDES, STYLES
from designer.rules.words import sentence_case
from designer.ui.combat.fight.acting_stage import ActingStage
from designer.ui.combat.fight.log_view import LogView, list_cast
from designer.ui.combat.fight.menus import DmMenu, FightChooser
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.fight.roll_bar import RollBar, Stage, leave_keys_with_roll
from designer.ui.combat.fight.roster import CombatantPanel, Roster
from designer.ui.combat.fight.round_stages import DiceStage, EndingStage, StylesStage
from designer.ui.combat.picker import FighterPicker
from designer.ui.jobs import DelayedJob
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import button, make_tooltip, menu_button
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import PageStack, change_role, column, put_in_frame, row, sidebar

# Longer than the gap between two keys of a roll.
_PAUSE_MS = 250
_SHOWS_CHANCES = "fight-chances"
_HINT = "Each side's chance to win from here, if all go on by their tactics."


class OutlookLine(QLabel):
    # With the ids of an attacker and its target, and its `Tactics`.
    tactics_found = Signal(str, str, object)

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self._question: OutlookQuestion | None = None
        self._target = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(scaled_font(bold=True))
        self.setWordWrap(True)
        self.setAccessibleName("The chances to win")
        self.setToolTip(make_tooltip(_HINT))
        self.job = DelayedJob(open_fight.workspace.duel_worker, self, _PAUSE_MS, self._begin)
        self.job.advanced.connect(self._show_outlook)
        self.job.finished.connect(self._show_outlook)
        self.job.failed.connect(self.clear)

    @property
    def shows_chances(self) -> bool:
        return self._open_fight.workspace.settings.get(_SHOWS_CHANCES, True)

    def show_chances(self, is_shown: bool) -> None:
        self._open_fight.workspace.settings.set(_SHOWS_CHANCES, is_shown)
        self.look_ahead(self._target)

    def look_ahead(self, target: str) -> None:
        """Work it out after a pause. Until then the last figure stays, greyed."""
        fight = self._open_fight.fight
        self._target = target
        self.job.stop()
        is_other_fight = self._question is None or self._question.fight.id != fight.id
        is_open = fight.has_two_sides and not fight.is_over
        if is_other_fight or not self.shows_chances or not is_open:
            self.clear()
        change_role(self, "muted")
        if is_open:
            self.job.start_soon()

    def hideEvent(self, event: QHideEvent) -> None:
        # A window that is only minimized comes back with no refresh.
        if not event.spontaneous():
            self.job.stop()

    def _begin(self) -> None:
        open_fight = self._open_fight
        # The worker needs nothing of its past but the hit points that it began with.
        fight = replace(open_fight.fight, log=())
        self._question = OutlookQuestion(
            open_fight.rules, fight, open_fight.lists, self._target, self.shows_chances
        )
        self.job.start(look_ahead_in_fight, open_fight.book, self._question)

    def _show_outlook(self, outlook: Outlook) -> None:
        question = self._question
        assert question
        self._open_fight.lists = outlook.lists
        if outlook.tactics is not None:
            self.tactics_found.emit(question.fight.actor.id, question.target, outlook.tactics)
        if outlook.wins is not None:
            sides = map(sentence_case, self._open_fight.side_names)
            chances = zip(sides, map(whole_percent, outlook.wins), strict=True)
            self.setText(" · ".join(f"{side} wins {chance}" for side, chance in chances))
            change_role(self, "")


class FightPage(QWidget):
    def __init__(self, open_fight: OpenFight, show_odds: Callable[[], None]) -> None:
        super().__init__()
        self._open_fight = open_fight
        # The ids of the attacker and the target when the target was last selected.
        self._selected_for = ("", "")
        self.chooser = FightChooser(open_fight)
        self.roster = Roster()
        self.combatant = CombatantPanel(open_fight)
        self.pickers = [
            FighterPicker(open_fight.workspace, "", "", has_foes=True, open_fight=open_fight)
            for _ in SIDES
        ]
        self.controls = [DropDown("", CONTROLS) for _ in SIDES]
        self.styles = StylesStage(open_fight)
        self.acting = ActingStage(open_fight)
        self.real_dice = DiceStage(open_fight)
        self._stages: dict[str, Stage] = {
            STYLES: self.styles,
            ACTING: self.acting,
            ENDING: EndingStage(open_fight),
        }
        self.stage = PageStack()
        for stage in (*self._stages.values(), self.real_dice):
            self.stage.addWidget(stage)
        self.bar = RollBar(self.styles)
        self.outlook = OutlookLine(open_fight)
        self.log = LogView(open_fight.workspace)
        self.dm_menu = DmMenu(self, open_fight, self.roster, show_odds)
        self.dm_menu.chances.setChecked(self.outlook.shows_chances)
        self.undo = button("Undo", open_fight.take_back, hint="Take back the last roll or step")
        self._lay_out()
        self._connect()

    def refresh(self) -> None:
        open_fight = self._open_fight
        fight = open_fight.fight
        focus = QApplication.focusWidget()
        is_naming = fight.stage == STYLES and focus and self.styles.isAncestorOf(focus)
        is_on_step = (focus is None or self._middle.isAncestorOf(focus)) and not is_naming
        self.chooser.refresh()
        for side, name in enumerate(open_fight.side_names):
            self.pickers[side].setAccessibleName(f"Add to {name}")
            self.pickers[side].setPlaceholderText(f"Add to {name}")
            self.controls[side].setAccessibleName(f"Who rolls for {name}")
            self.controls[side].setToolTip(make_tooltip(f"Who rolls for {name}"))
            self.controls[side].choose(fight.controls[side])
        self.roster.show_fight(open_fight.live)
        self._show_combatant()
        self._enable_undo()
        self.dm_menu.refresh()
        stage = self.real_dice if open_fight.pending else self._stages[fight.stage]
        stage.refresh()
        self.stage.setCurrentWidget(stage)
        self.bar.show_stage(stage)
        if stage is self.acting:
            self._select_target()
        if is_on_step or open_fight.pending:
            self.focus_next_step()
        self.log.show_log(fight.log, list_cast(fight))
        if not open_fight.pending:
            self._look_ahead()

    def focus_next_step(self) -> None:
        manned_sides = {who.side for who in self._open_fight.fight.participants}
        empty_sides = [side for side in range(len(SIDES)) if side not in manned_sides]
        if empty_sides and self.stage.currentWidget() is self.styles:
            self.pickers[empty_sides[0]].setFocus()
        else:
            self.bar.setFocus()

    def _lay_out(self) -> None:
        sides = [
            (column(*pair, gap=0.3), 1) for pair in zip(self.pickers, self.controls, strict=True)
        ]
        roster_column = column(
            self.chooser, (self.roster, 1), self.combatant, row(*sides, gap=0.3), gap=0.35
        )
        roster_bar = sidebar(put_in_frame(roster_column), 18.5, 22)
        self._middle = put_in_frame(column((self.stage, 1), self.bar, gap=0.2))
        self._middle.setMinimumWidth(em(23))
        dm_button = menu_button("The DM", self.dm_menu)
        log_tools = row(None, dm_button, self.undo, gap=0.3)
        log_column = column(self.outlook, (self.log, 1), log_tools, gap=0.35)
        leave_keys_with_roll(self.roster, dm_button, self.undo, *self.controls)
        self.setLayout(row(roster_bar, (self._middle, 7), (log_column, 6), gap=0.5))

    def _connect(self) -> None:
        open_fight = self._open_fight
        for side, control in enumerate(self.controls):
            control.activated.connect(partial(self._change_control, side))
            self.pickers[side].picked.connect(partial(open_fight.add, side))
        self.roster.selectionModel().currentChanged.connect(self._show_combatant)
        self.roster.clicked.connect(lambda: self.acting.aim_at(self.roster.current))
        self.combatant.is_done.connect(self.focus_next_step)
        self.bar.take_dice_from_menus(self)
        self.acting.prompt_changed.connect(self.bar.show_prompt)
        self.acting.target_changed.connect(self._follow_target)
        self.outlook.tactics_found.connect(self.acting.show_tactics)
        self.dm_menu.chances.toggled.connect(self.outlook.show_chances)
        open_fight.workspace.history_changed.connect(self._enable_undo)

    def _change_control(self, side: int, index: int) -> None:
        self._open_fight.set_side_control(side, self.controls[side].chosen)

    def _follow_target(self) -> None:
        self._select_target()
        self._look_ahead()

    def _select_target(self) -> None:
        """Whoever else the DM has selected stays so until the attacker or the target changes."""
        pair = (self._open_fight.fight.actor.id, self.acting.target.chosen)
        if pair != self._selected_for:
            self._selected_for = pair
            self.roster.select(self.acting.target.chosen)

    def _look_ahead(self) -> None:
        if self.isVisible():
            is_acting = self._open_fight.fight.stage == ACTING
            self.outlook.look_ahead(self.acting.target.chosen if is_acting else "")

    def _show_combatant(self) -> None:
        self.combatant.show_combatant(self.roster.current)

    def _enable_undo(self) -> None:
        self.undo.setEnabled(self._open_fight.can_take_back)
