"""The calculator: how many attacks, and what are the chances."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QPushButton, QTabWidget, QWidget

from designer.rules import Fighter, InputError, Odds, Scenario, Skills, round_odds
from designer.rules.advice.second_thoughts import HitPoints
from designer.rules.combat.action import Action
from designer.rules.combat.counts import ROUNDS
from designer.rules.combat.fighter import Profile
from designer.rules.combat.odds.exact import is_quick, require_modest
from designer.rules.combat.odds.matchup import Matchup
from designer.rules.combat.odds.plan import lay_out
from designer.rules.combat.odds.scenario import every_count, matchup_of
from designer.rules.combat.odds.slots import Place, Slot, fill_slots, place_for, wishes_for
from designer.rules.combat.rule_sets import MULTIVERSER, RULE_SETS
from designer.ui.advice.advice_panel import AdvicePanel, RoundQuestion
from designer.ui.combat.attacker_form import AttackerForm
from designer.ui.combat.minute_panel import MinutePanel
from designer.ui.combat.results import Results
from designer.ui.combat.situation_form import SituationForm
from designer.ui.combat.slot_menu import SlotMenu
from designer.ui.combat.slot_row import SlotRow
from designer.ui.combat.target_form import TargetForm
from designer.ui.jobs import Job
from designer.ui.store import Change
from designer.ui.text_size import em
from designer.ui.widgets.basics import Prose, button, caption, check_box, label
from designer.ui.widgets.fields import NumberField
from designer.ui.widgets.layouts import (
    Pages,
    change_role,
    column,
    put_in_frame,
    put_in_scroll_area,
    row,
)
from designer.ui.widgets.maneuver_rules import feats_html
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.workspace import Workspace

_NO_FEATS = "None of the attacker's maneuvers acts outside a round."
_HINT = "Click an attack to make it a maneuver. A * marks a number that earlier attacks can change."


class OddsPage(QWidget):
    def __init__(self, workspace: Workspace, stack: QUndoStack) -> None:
        super().__init__()
        self._workspace, self._stack = workspace, stack
        self._wishes: dict[Place, str] = {}
        self._slots: list[Slot] = []
        self._matchup: Matchup | None = None
        self._hit_points = 1
        self.attacker, self.target = AttackerForm(workspace), TargetForm(workspace, stack)
        self.situation = SituationForm(2)
        self.round, self.speed = (
            NumberField("Round", ROUNDS),
            check_box("Speed", hint="Speed or Haste is running"),
        )
        self.counts: dict[str, QPushButton] = {
            rules: button(name, partial(workspace.choose_rule_set, rules))
            for rules, name in RULE_SETS.items()
        }
        for each in self.counts.values():
            each.setCheckable(True)
        self.why, self.terms = label(wrap=True), label(_HINT, "muted", wrap=True)
        self.slots, self.results, self.minute = SlotRow(), Results(), MinutePanel()
        self.feats = Prose("Outside the round")
        self.job = Job(workspace.worker, self)
        self.advice = AdvicePanel(workspace)
        self._lay_out()

        for signal in (
            *(part.changed for part in (self.attacker, self.target, self.situation, self.minute)),
            self.round.valueChanged,
            self.speed.clicked,
        ):
            signal.connect(self.calculate)
        self.minute.skills_edited.connect(self._set_skills)
        self.advice.chosen.connect(self._adopt)
        self.advice.rearmed.connect(self._rearm)
        self.slots.opened.connect(self._offer)
        self.slots.entered.connect(self._explain)
        self.slots.selectionModel().currentChanged.connect(self._explain)
        self.job.finished.connect(self._show_odds)
        self.job.failed.connect(self._refuse)
        self.job.progressed.connect(self.results.progress.setValue)

    def refresh(self) -> None:
        self.attacker.refresh_lists()
        self.target.refresh_lists()
        self.calculate()

    def scenario(self) -> Scenario:
        """With no plan. Raises `InputError`."""
        target, self._hit_points = self.target.target()
        when = (self._workspace.rule_set, self.round.value(), self.speed.isChecked())
        return Scenario(
            self.attacker.fighter, target, (), *when, self.situation.situation, self.minute.haste
        )

    def calculate(self) -> None:
        book = self._workspace.book
        self.job.cancel()
        try:
            scenario = self.scenario()
            profile = Profile(book, scenario.attacker)
            if scenario.rules == MULTIVERSER:
                self.minute.show_caps(profile, scenario.minutes)
            self.advice.set_question(self._question_for(scenario))
            self._show_counts(replace(scenario, plan=self.minute.used))
            self.feats.show_markup(feats_html(profile) or _NO_FEATS)
            if scenario.rules != MULTIVERSER:
                self._work_out(scenario)
        except InputError as error:
            self._matchup, self._slots = None, []
            self.advice.set_question(None)
            self._refuse(str(error))

    def fill(self, place: Place, action: Action) -> None:
        self._wishes[place_for(action, place)] = action.id
        self.calculate()

    def _lay_out(self) -> None:
        forms = column(
            caption("Attacker"),
            self.attacker,
            caption("Target"),
            self.target,
            caption("Situation"),
            self.situation,
            None,
            gap=0.25,
        )
        forms.setContentsMargins(0, 0, em(0.3), 0)
        side = put_in_scroll_area(forms)
        side.setFixedWidth(em(20.5))
        self.views = QTabWidget()
        self.views.addTab(self.results, "Chances")
        self.views.addTab(self.advice, "Best round")
        self.advice.setContentsMargins(0, em(0.4), 0, 0)
        self.views.addTab(self.feats, "Outside the round")
        self.results.setContentsMargins(0, em(0.4), 0, 0)
        self.terms.setMinimumHeight(em(2.7))
        self.terms.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.tools = column(
            button("Best round", self._find_best, "primary", "Fill the round with the best plan"),
            button("Plain attacks", self._clear, hint="Empty every slot"),
            None,
            gap=0.2,
        )
        self._modes = Pages()
        self._modes.addWidget(
            put_in_frame(
                column(row((self.slots, 1), self.tools), self.terms, (self.views, 1), gap=0.1)
            )
        )
        self._modes.addWidget(self.minute)
        top = row(
            caption("Attacks"),
            *self.counts.values(),
            None,
            label("Round"),
            self.round,
            self.speed,
            gap=0.4,
        )
        self.setLayout(row(side, (column(top, self.why, (self._modes, 1), gap=0.4), 1), gap=0.8))

    def _show_counts(self, scenario: Scenario) -> None:
        for rules, count in every_count(self._workspace.book, scenario).items():
            self.counts[rules].setText(f"{RULE_SETS[rules]}: {count.total}")
            self.counts[rules].setToolTip(make_tooltip(count.why))
            self.counts[rules].setChecked(rules == scenario.rules)
            if rules == scenario.rules:
                limits = f" At most {count.unarmed} unarmed, and {count.weapon} with the weapon."
                is_limited = scenario.attacker.weapon and count.unarmed != count.weapon
                self.why.setText(f"{count.why[:400]}." + limits * bool(is_limited))
        self._modes.setCurrentIndex(scenario.rules == MULTIVERSER)

    def _work_out(self, scenario: Scenario) -> None:
        book = self._workspace.book
        self._matchup = matchup = matchup_of(book, scenario)
        require_modest(matchup, lay_out(matchup, ()))
        self._slots = fill_slots(matchup, self._wishes)
        scenario = replace(scenario, plan=tuple(slot.action.id for slot in self._slots))
        if is_quick(matchup):
            self._show_odds(round_odds(book, scenario))
        else:
            self.slots.rows.show_slots(book, self._slots, ())
            self.results.show_nothing("Working it out…", working=True)
            self._say(_HINT, "muted")
            self.job.start(round_odds, book, scenario)

    def _show_odds(self, odds: Odds) -> None:
        self.slots.rows.show_slots(self._workspace.book, self._slots, odds.attacks)
        self.results.show_odds(odds, self._hit_points)
        if refusal := next((slot.refusal for slot in self._slots if slot.refusal), ""):
            self._say(f"Left out for now. {refusal}", "error")
        else:
            self._explain(self.slots.currentIndex())

    def _refuse(self, reason: str) -> None:
        self.slots.rows.show_slots(self._workspace.book, self._slots, ())
        self.results.show_nothing("There are no odds until that is put right.")
        self._say(reason, "error")
        if not self._slots:
            self.why.clear()
            for rules, each in self.counts.items():
                each.setText(RULE_SETS[rules])
                each.setChecked(rules == self._workspace.rule_set)

    def _explain(self, index: QModelIndex) -> None:
        self._say(self.slots.rows.terms(index.row()) if index.isValid() else _HINT, "muted")

    def _say(self, text: str, role: str) -> None:
        self.terms.setText(text)
        change_role(self.terms, role)

    def _offer(self, row: int) -> None:
        if self._matchup:
            place, workspace = self._slots[row].place, self._workspace
            menu = SlotMenu(
                self.slots, workspace, self._matchup, self._slots, place, partial(self.fill, place)
            )
            menu.weigh(self.scenario(), self._wishes, self.advice.aim)
            corner = self.slots.visualRect(self.slots.rows.index(row)).bottomLeft()
            menu.popup(self.slots.viewport().mapToGlobal(corner))

    def _find_best(self) -> None:
        self.views.setCurrentWidget(self.advice)
        self.advice.find_best()

    def _question_for(self, scenario: Scenario) -> RoundQuestion:
        character = self.attacker.character
        hit_points = HitPoints(character.hit_points if character else None, self._hit_points)
        return RoundQuestion(scenario, hit_points, self.attacker.list_other_arms())

    def _rearm(self, fighter: Fighter) -> None:
        self.attacker.take_arms_of(fighter)
        self.advice.find_best()

    def _adopt(self, plan: tuple[str, ...]) -> None:
        if self._matchup:
            self._wishes = wishes_for(self._matchup, plan)
            self.calculate()

    def _clear(self) -> None:
        self._wishes.clear()
        self.calculate()

    def _set_skills(self, skills: Skills) -> None:
        """A character keeps its own, and its sheet follows them."""
        if character := self.attacker.character:
            edited = replace(character, skills=skills)
            self._stack.push(
                Change(self._workspace.characters, "Change a skill", [edited], typing=True)
            )
        else:
            self.attacker.skills = skills
        self.calculate()
