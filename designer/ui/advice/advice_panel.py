"""The best round: the aim, the plans found, and what would change the advice."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QProgressBar, QTreeWidgetItem, QWidget

from designer.rules import Aim, Fighter, Scenario, best_round
from designer.rules.advice.best_round import AIMS, DAMAGE, Advice, find_turning_points, plan_name
from designer.rules.advice.duels.telling import tell_arms
from designer.rules.advice.plan_search import TIE
from designer.rules.advice.second_thoughts import (
    HitPoints,
    Rearmed,
    RiskWarning,
    check_over_a_fight,
    try_other_arms,
)
from designer.rules.odds.plan import as_plan, lay_out
from designer.rules.odds.scenario import AnyScenario, matchup_of
from designer.ui.jobs import Job
from designer.ui.text_size import scaled_font
from designer.ui.widgets.basics import label, table_list
from designer.ui.widgets.fields import DropDown, NumberField
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.workspace import Workspace

_IDLE = "Choose an aim, and press Best round."
_MOST_OTHER_ARMS = 3
_PLAN_COLUMN = 1


class RoundQuestion(NamedTuple):
    scenario: AnyScenario
    hit_points: HitPoints
    # The attacker in its other styles and with its other weapons.
    other_arms: Sequence[Fighter]


class AdvicePanel(QWidget):
    # A plan to fill the round with.
    chosen = Signal(object)
    # A fighter, whose style and weapon the attacker is to take.
    rearmed = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._book = workspace.book
        self._question: RoundQuestion | None = None
        self._advice: Advice | None = None
        # What a click on each row chooses.
        self._choices: list[tuple[str, ...] | Fighter] = []
        self.aim_kind = DropDown("Aim", AIMS)
        self.most_prone = NumberField("The most chance of ending prone", range(101), "%")
        self.most_prone.setValue(100)
        self.most_prone.setSingleStep(5)
        self.verdict = label(_IDLE, wrap=True)
        self.warning = label(role="error", wrap=True)
        self.turning_points_note = label(wrap=True)
        headings = ["", "Plan (click one to try it)", "Result", "Gain on plain attacks"]
        self.plans = table_list("Plans", headings)
        self.plans.header().setSectionResizeMode(_PLAN_COLUMN, QHeaderView.ResizeMode.Stretch)
        self.progress = QProgressBar(textVisible=False)
        limit = label("Most risk of ending prone")
        top = row(label("Aim"), (self.aim_kind, 1), limit, self.most_prone)
        self.setLayout(
            column(
                top,
                self.verdict,
                self.progress,
                (self.plans, 1),
                self.warning,
                self.turning_points_note,
            )
        )
        self.job = Job(workspace.worker, self)
        self.arms_job = Job(workspace.worker, self)
        self.fight_job = Job(workspace.worker, self)
        self.turns_job = Job(workspace.worker, self)
        self.jobs = (self.job, self.arms_job, self.fight_job, self.turns_job)
        self._connect()
        self._clear_advice(_IDLE)

    @property
    def aim(self) -> Aim:
        kind = self.aim_kind.chosen
        hit_points = self._question.hit_points.target if self._question else 1
        most_prone = self.most_prone.value() / 100
        return Aim(kind, None if kind == DAMAGE else hit_points, most_prone)

    def set_question(self, question: RoundQuestion | None) -> None:
        """Take the question, and drop any advice that was for another."""
        if (self._workspace.book, question) != (self._book, self._question):
            self._book = self._workspace.book
            self._question = question
            self._clear_advice(_IDLE)

    def find_best(self) -> None:
        if self._question:
            self._clear_advice("Searching…")
            self.progress.show()
            self.job.start(best_round, self._book, self._question.scenario, self.aim)

    def _connect(self) -> None:
        self.job.finished.connect(self._show_advice)
        self.job.failed.connect(self._clear_advice)
        self.job.progressed.connect(self.progress.setValue)
        self.arms_job.finished.connect(self._show_other_arms)
        self.fight_job.finished.connect(self._show_warning)
        self.turns_job.finished.connect(self._show_turning_points)
        for job in (self.arms_job, self.fight_job, self.turns_job):
            job.failed.connect(self.turning_points_note.setText)
        self.aim_kind.activated.connect(self.find_best)
        self.most_prone.valueChanged.connect(self.find_best)
        self.plans.itemClicked.connect(self._try_row)
        self.plans.itemActivated.connect(self._try_row)

    def _clear_advice(self, verdict: str) -> None:
        for job in self.jobs:
            job.cancel()
        self._advice = None
        self._choices = []
        self.plans.clear()
        self.turning_points_note.clear()
        self.warning.hide()
        self.progress.hide()
        self.verdict.setText(verdict)

    def _show_advice(self, advice: Advice) -> None:
        question = self._question
        assert question
        aim = self.aim
        if advice.is_proven:
            name = "Best"
            proof = "No other order of actions does better."
        else:
            name = "Best found"
            proof = "There are too many plans to try them all."
        best = aim.written(advice.best.value)
        gain = aim.change(advice.best.value - advice.plain)
        verdict = f"The best plan gives {best} ({gain} compared with plain attacks)."
        self._clear_advice(f"{verdict} {proof}")
        self._advice = advice

        matchup = matchup_of(self._book, question.scenario)
        plain = as_plan(lay_out(matchup, ()))
        runners_up = [each for each in advice.runners_up if each.plan != plain]
        for ranked in (advice.best, *runners_up):
            is_best = ranked is advice.best
            title = name if is_best else "Runner-up"
            words = plan_name(matchup, ranked.plan) if ranked.plan else "Nothing planned"
            self._add_row(title, words, ranked.value, ranked.plan, bold=is_best)
        if advice.best.plan and advice.best.plan != plain:
            self._add_row("Plain attacks", plan_name(matchup, plain), advice.plain, ())
        self.plans.setCurrentIndex(self.plans.model().index(0, 0))
        self.chosen.emit(advice.best.plan)
        self._start_second_thoughts(question, advice, aim)

    def _start_second_thoughts(self, question: RoundQuestion, advice: Advice, aim: Aim) -> None:
        """Look for better arms, for risks over a whole fight, and for ACs that change the plan."""
        scenario, hit_points, other_arms = question
        self.turning_points_note.setText("Looking for the AC at which the advice changes…")
        # In mid-fight the arms are named already, and a duel from the start would say nothing.
        if isinstance(scenario, Scenario):
            self.arms_job.start(try_other_arms, self._book, scenario, other_arms, aim)
            self.fight_job.start(check_over_a_fight, self._book, scenario, advice, hit_points)
        planned = replace(scenario, plan=advice.best.plan)
        self.turns_job.start(find_turning_points, self._book, planned, aim)

    def _add_row(
        self,
        title: str,
        words: str,
        value: float,
        choice: tuple[str, ...] | Fighter,
        *,
        bold: bool = False,
    ) -> None:
        assert self._advice
        aim = self.aim
        gain = aim.change(value - self._advice.plain)
        item = QTreeWidgetItem(self.plans, [title, words, aim.written(value), gain])
        item.setToolTip(_PLAN_COLUMN, make_tooltip(words))
        item.setFont(_PLAN_COLUMN, scaled_font(bold=bold))
        self._choices.append(choice)

    def _show_other_arms(self, found: list[Rearmed]) -> None:
        assert self._advice
        best = self._advice.best.value
        for fighter, plan, value in found[:_MOST_OTHER_ARMS]:
            is_better = value > best + TIE
            title = "Better still" if is_better else "Another way"
            words = f"{tell_arms(self._book, fighter)}: {plan}"
            self._add_row(title, words, value, fighter, bold=is_better)
        if found and found[0].value > best + TIE:
            arms = tell_arms(self._book, found[0].fighter)
            gives = self.aim.written(found[0].value)
            self.verdict.setText(f"{self.verdict.text()} But {arms}, gives {gives}.")

    def _show_warning(self, warning: RiskWarning | None) -> None:
        if warning:
            self.warning.setText(str(warning))
            self.warning.show()

    def _show_turning_points(self, plans: dict[int, tuple[str, ...]]) -> None:
        assert self._question
        matchup = matchup_of(self._book, self._question.scenario)
        lines = [
            f"At AC {armor_class} the advice changes to {plan_name(matchup, plan)}."
            for armor_class, plan in plans.items()
        ]
        unchanged = "The advice held at every AC that was tried, from 10 to −10."
        self.turning_points_note.setText("\n".join(lines) or unchanged)

    def _try_row(self, item: QTreeWidgetItem) -> None:
        at = self.plans.indexOfTopLevelItem(item)
        # A double click can come after the first click has emptied the list.
        if at < 0:
            return
        choice = self._choices[at]
        if isinstance(choice, Fighter):
            self.rearmed.emit(choice)
        else:
            self.chosen.emit(choice)
