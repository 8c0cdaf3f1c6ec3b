"""The best round: the aim, the plans found, and where the advice changes."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QProgressBar, QTreeWidgetItem, QWidget

from designer.rules import Advice, Aim, Scenario, best_round
from designer.rules.advice.best_round import AIMS, DAMAGE, plan_name, turning_points
from designer.rules.combat.odds.scenario import matchup_of
from designer.ui.jobs import Job
from designer.ui.text_size import scaled_font
from designer.ui.widgets.basics import label, table_list
from designer.ui.widgets.fields import Choice, Number
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.plain_text import tip
from designer.ui.workspace import Workspace

_IDLE = "Choose an aim, and press Best round."


class AdvicePanel(QWidget):
    # A plan to fill the round with.
    chosen = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._asked: tuple[object, Scenario | None, int] = (None, None, 1)
        self._plans: list[tuple[str, ...]] = []
        self.kind, self.most_prone = (
            Choice("Aim", AIMS),
            Number("The most chance of ending prone", range(101), "%"),
        )
        self.most_prone.setValue(100)
        self.most_prone.setSingleStep(5)
        self.verdict, self.turns = label(_IDLE, wrap=True), label(wrap=True)
        self.plans = table_list(
            "Plans", ["", "Plan (click one to try it)", "Gives", "Against plain attacks"]
        )
        self.plans.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.progress = QProgressBar(textVisible=False)
        self.progress.hide()
        top = row(
            label("Aim"), (self.kind, 1), label("Chance of ending prone, at most"), self.most_prone
        )
        self.setLayout(column(top, self.verdict, self.turns, self.progress, (self.plans, 1)))
        self.job, self.turns_job = Job(workspace.worker, self), Job(workspace.worker, self)
        self.job.finished.connect(self._show_advice)
        self.job.failed.connect(self._forget)
        self.job.progressed.connect(self.progress.setValue)
        self.turns_job.finished.connect(self._show_turns)
        self.turns_job.failed.connect(self.turns.setText)
        self.kind.activated.connect(self.find_best)
        self.most_prone.valueChanged.connect(self.find_best)
        self.plans.itemClicked.connect(self._try)
        self.plans.itemActivated.connect(self._try)

    @property
    def aim(self) -> Aim:
        kind = self.kind.chosen
        return Aim(kind, None if kind == DAMAGE else self._asked[2], self.most_prone.value() / 100)

    def set_scenario(self, scenario: Scenario | None, hit_points: int) -> None:
        """Advice for another scenario is dropped."""
        if (asked := (self._workspace.book, scenario, hit_points)) != self._asked:
            self._asked = asked
            self._forget(_IDLE)

    def find_best(self) -> None:
        if scenario := self._asked[1]:
            self._forget("Searching…")
            self.progress.show()
            self.job.start(best_round, self._workspace.book, scenario, self.aim)

    def _forget(self, why: str) -> None:
        self.job.cancel()
        self.turns_job.cancel()
        self.plans.clear()
        self.turns.clear()
        self.progress.hide()
        self.verdict.setText(why)

    def _show_advice(self, advice: Advice) -> None:
        book, scenario, aim = self._workspace.book, self._asked[1], self.aim
        assert scenario
        matchup, gain = matchup_of(book, scenario), aim.change(advice.best.value - advice.plain)
        name = "Best" if advice.is_proven else "Best found"
        proof = (
            "No other fixed order of actions does better."
            if advice.is_proven
            else "A proof would take too long."
        )
        best = aim.written(advice.best.value)
        self._forget(f"{name}: {best}, which is {gain} against plain attacks. {proof}")
        lines = [(name, advice.best.plan, advice.best.value)]
        lines += [("Runner-up", each.plan, each.value) for each in advice.runners_up]
        lines.append(("Plain attacks", (), advice.plain))
        self._plans = [plan for _, plan, _ in lines]
        for title, plan, value in lines:
            words = plan_name(matchup, plan) if plan else "Nothing planned"
            item = QTreeWidgetItem(
                self.plans, [title, words, aim.written(value), aim.change(value - advice.plain)]
            )
            item.setToolTip(1, tip(words))
            item.setFont(1, scaled_font(bold=title == name))
        self.plans.setCurrentIndex(self.plans.model().index(0, 0))
        self.chosen.emit(advice.best.plan)
        self.turns.setText("Looking for the AC at which the advice changes…")
        self.turns_job.start(turning_points, book, replace(scenario, plan=advice.best.plan), aim)

    def _show_turns(self, turns: dict[int, tuple[str, ...]]) -> None:
        assert self._asked[1]
        matchup = matchup_of(self._workspace.book, self._asked[1])
        lines = [
            f"At AC {ac} the advice changes to {plan_name(matchup, plan)}."
            for ac, plan in turns.items()
        ]
        self.turns.setText(
            "\n".join(lines) or "No AC from 10 to −10 was found to change the advice."
        )

    def _try(self, item: QTreeWidgetItem) -> None:
        self.chosen.emit(self._plans[self.plans.indexOfTopLevelItem(item)])
