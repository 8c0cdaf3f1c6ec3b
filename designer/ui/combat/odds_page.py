"""The calculator: how many attacks, and what are the chances."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QPushButton, QTabWidget, QWidget

from designer.rules import Fighter, InputError, Odds, Scenario, Skills, round_odds
from designer.rules.advice.second_thoughts import HitPoints
from designer.rules.combat.action import Action
from designer.rules.combat.arms_on_offer import list_ki_on_offer, list_range_bands
from designer.rules.combat.combatant import Count
from designer.rules.combat.counts import ROUNDS
from designer.rules.combat.fighter import Profile
from designer.rules.combat.odds.exact import is_quick, require_modest
from designer.rules.combat.odds.matchup import Matchup
from designer.rules.combat.odds.plan import lay_out
from designer.rules.combat.odds.scenario import count_by_rule_set, matchup_of
from designer.rules.combat.odds.slots import Place, Slot, fill_slots, place_for, wishes_for
from designer.rules.combat.rule_sets import MULTIVERSER, RULE_SETS
from designer.ui.advice.advice_panel import AdvicePanel, RoundQuestion
from designer.ui.combat.attacker_form import AttackerForm
from designer.ui.combat.ki_ticks import KiTicks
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
    PageStack,
    change_role,
    column,
    put_in_frame,
    put_in_scroll_area,
    row,
)
from designer.ui.widgets.maneuver_rules import standing_abilities_html
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.workspace import Workspace

_MOST_LETTERS_OF_WHY = 400
_NOTHING_OUTSIDE_ROUND = "None of the attacker's maneuvers acts outside a round."
_HINT = "Click an attack to make it a maneuver. A * marks a number that earlier attacks can change."


class OddsPage(QWidget):
    def __init__(self, workspace: Workspace, stack: QUndoStack) -> None:
        super().__init__()
        self._workspace = workspace
        self._stack = stack
        # The id of the action that the user has picked for each place in the round.
        self._wishes: dict[Place, str] = {}
        self._slots: list[Slot] = []
        self._matchup: Matchup | None = None
        self._target_hit_points = 1
        self.attacker = AttackerForm(workspace)
        self.target = TargetForm(workspace, stack)
        self.situation = SituationForm(columns=2)
        self.round = NumberField("Round", ROUNDS)
        self.speed = check_box("Speed", hint="Speed or Haste is running")
        self.ki = KiTicks(self.speed)
        self.counts: dict[str, QPushButton] = {}
        for rules, name in RULE_SETS.items():
            self.counts[rules] = button(name, partial(workspace.choose_rule_set, rules))
            self.counts[rules].setCheckable(True)
        self.why = label(wrap=True)
        self.terms = label(_HINT, "muted", wrap=True)
        self.slots = SlotRow()
        self.results = Results()
        self.minute = MinutePanel()
        self.outside_round = Prose("Outside the round")
        self.job = Job(workspace.worker, self)
        self.advice = AdvicePanel(workspace)
        self._lay_out()

        for part in (self.attacker, self.target, self.situation, self.ki, self.minute):
            part.changed.connect(self.calculate)
        self.round.valueChanged.connect(self.calculate)
        self.speed.clicked.connect(self.calculate)
        self.minute.skills_edited.connect(self._set_skills)
        self.advice.chosen.connect(self._adopt_plan)
        self.advice.rearmed.connect(self._rearm)
        self.slots.opened.connect(self._open_slot_menu)
        self.slots.entered.connect(self._explain_slot)
        self.slots.selectionModel().currentChanged.connect(self._explain_slot)
        self.job.finished.connect(self._show_odds)
        self.job.failed.connect(self._show_refusal)
        self.job.progressed.connect(self.results.progress.setValue)

    def refresh(self) -> None:
        self.attacker.refresh_lists()
        self.target.refresh_lists()
        self.calculate()

    def scenario(self) -> Scenario:
        """Return what the forms describe, with no plan. Raises `InputError`."""
        target, self._target_hit_points = self.target.read_target()
        return Scenario(
            attacker=self.attacker.fighter,
            target=target,
            rules=self._workspace.rule_set,
            round=self.round.value(),
            speed=self.speed.isChecked(),
            situation=self.situation.situation,
            haste=self.minute.haste,
            ki=self.ki.ticked,
        )

    def calculate(self) -> None:
        book = self._workspace.book
        self.job.cancel()
        try:
            profile = Profile(book, self.attacker.fighter)
            self.situation.range.offer(list_range_bands(profile))
            self.ki.offer(list_ki_on_offer(profile))
            scenario = self.scenario()
            if scenario.rules == MULTIVERSER:
                self.minute.show_caps(profile, scenario.minutes)
            self.advice.set_question(self._question_for(scenario))
            self._show_counts(replace(scenario, plan=self.minute.used), profile)
            self.outside_round.show_markup(
                standing_abilities_html(profile) or _NOTHING_OUTSIDE_ROUND
            )
            if scenario.rules != MULTIVERSER:
                self._work_out_odds(scenario)
        except InputError as error:
            self._matchup = None
            self._slots = []
            self.advice.set_question(None)
            self._show_refusal(str(error))

    def fill(self, place: Place, action: Action) -> None:
        self._wishes[place_for(action, place)] = action.id
        self.calculate()

    def _lay_out(self) -> None:
        forms = self._lay_out_forms()
        # Multiverser has a minute to show in place of a round.
        self._round_or_minute = PageStack()
        self._round_panel = self._lay_out_round()
        self._round_or_minute.addWidget(self._round_panel)
        self._round_or_minute.addWidget(self.minute)
        top = row(
            caption("Attacks"),
            *self.counts.values(),
            None,
            label("Round"),
            self.round,
            self.speed,
            self.ki,
            gap=0.4,
        )
        answers = column(top, self.why, (self._round_or_minute, 1), gap=0.4)
        self.setLayout(row(forms, (answers, 1), gap=0.8))

    def _lay_out_forms(self) -> QWidget:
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
        area = put_in_scroll_area(forms)
        area.setFixedWidth(em(20.5))
        return area

    def _lay_out_round(self) -> QWidget:
        self.views = QTabWidget()
        self.views.addTab(self.results, "Chances")
        self.views.addTab(self.advice, "Best round")
        self.advice.setContentsMargins(0, em(0.4), 0, 0)
        self.views.addTab(self.outside_round, "Outside the round")
        self.results.setContentsMargins(0, em(0.4), 0, 0)
        self.terms.setMinimumHeight(em(2.7))
        self.terms.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.tools = column(
            button(
                "Best round", self._find_best_round, "primary", "Fill the round with the best plan"
            ),
            button("Plain attacks", self._clear_wishes, hint="Empty every slot"),
            None,
            gap=0.2,
        )
        attacks = row((self.slots, 1), self.tools)
        return put_in_frame(column(attacks, self.terms, (self.views, 1), gap=0.1))

    def _show_counts(self, scenario: Scenario, profile: Profile) -> None:
        counts = count_by_rule_set(self._workspace.book, scenario)
        for rules, count in counts.items():
            self.counts[rules].setText(f"{RULE_SETS[rules]}: {count.total}")
            self.counts[rules].setToolTip(make_tooltip(count.why))
            self.counts[rules].setChecked(rules == scenario.rules)
        self.why.setText(_explain_count(counts[scenario.rules], profile))
        is_minute = scenario.rules == MULTIVERSER
        self._round_or_minute.setCurrentWidget(self.minute if is_minute else self._round_panel)

    def _work_out_odds(self, scenario: Scenario) -> None:
        book = self._workspace.book
        matchup = matchup_of(book, scenario)
        self._matchup = matchup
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
        self.results.show_odds(odds, self._target_hit_points)
        refusals = [slot.refusal for slot in self._slots if slot.refusal]
        if refusals:
            self._say(f"Left out for now. {refusals[0]}", "error")
        elif not self._slots:
            self.results.show_nothing("There is no attack in this round.")
            self._say("", "muted")
        else:
            self._explain_slot(self.slots.currentIndex())

    def _show_refusal(self, reason: str) -> None:
        self.slots.rows.show_slots(self._workspace.book, self._slots, ())
        self.results.show_nothing("There are no odds until that is put right.")
        self._say(reason, "error")
        if not self._slots:
            self.why.clear()
            for rules, count_button in self.counts.items():
                count_button.setText(RULE_SETS[rules])
                count_button.setChecked(rules == self._workspace.rule_set)

    def _explain_slot(self, index: QModelIndex) -> None:
        self._say(self.slots.rows.terms(index.row()) if index.isValid() else _HINT, "muted")

    def _say(self, text: str, role: str) -> None:
        self.terms.setText(text)
        change_role(self.terms, role)

    def _open_slot_menu(self, row: int) -> None:
        if self._matchup is None:
            return
        place = self._slots[row].place
        menu = SlotMenu(
            parent=self.slots,
            workspace=self._workspace,
            matchup=self._matchup,
            slots=self._slots,
            place=place,
            pick=partial(self.fill, place),
        )
        menu.weigh_choices(self.scenario(), self._wishes, self.advice.aim)
        corner = self.slots.visualRect(self.slots.rows.index(row)).bottomLeft()
        menu.popup(self.slots.viewport().mapToGlobal(corner))

    def _find_best_round(self) -> None:
        self.views.setCurrentWidget(self.advice)
        self.advice.find_best()

    def _question_for(self, scenario: Scenario) -> RoundQuestion:
        character = self.attacker.character
        hit_points = HitPoints(character.hit_points if character else None, self._target_hit_points)
        return RoundQuestion(scenario, hit_points, self.attacker.list_other_arms())

    def _rearm(self, fighter: Fighter) -> None:
        self.attacker.take_arms_of(fighter)
        self.advice.find_best()

    def _adopt_plan(self, plan: tuple[str, ...]) -> None:
        if self._matchup:
            self._wishes = wishes_for(self._matchup, plan)
            self.calculate()

    def _clear_wishes(self) -> None:
        self._wishes.clear()
        self.calculate()

    def _set_skills(self, skills: Skills) -> None:
        """A character keeps its own skills, and its sheet follows them."""
        if character := self.attacker.character:
            edited = replace(character, skills=skills)
            change = Change(self._workspace.characters, "Change a skill", [edited], typing=True)
            self._stack.push(change)
        else:
            self.attacker.skills = skills
        self.calculate()


def _explain_count(count: Count, profile: Profile) -> str:
    if profile.has_missile and not count.total:
        return f"{count.why_none} Try another round."
    text = f"{count.why[:_MOST_LETTERS_OF_WHY]}."
    if profile.weapon and not profile.has_missile and count.unarmed != count.weapon:
        text += f" At most {count.unarmed} unarmed, and {count.weapon} with the weapon."
    return text
