"""The chance to win by level, for a plan and for one beside it. Its job finds the gains too."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from designer.cores import share_out
from designer.rules import Character, Goal
from designer.rules.advice.plans.gains import Gain, Prospects, find_prospects, list_plotted_levels
from designer.rules.fighters.condition import make_fresh
from designer.ui.advice.chance_plot import ChancePlot, Legend, PlotLine
from designer.ui.advice.delayed_job import DelayedJob
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.layouts import column
from designer.ui.workspace import Workspace

# Several edits in a row start one sum.
_PAUSE_MS = 300


class PlanPlot(QWidget):
    gains_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._character = Character()
        self._plans: list[int] = []
        self.gains: Mapping[Goal, Gain] | None = None
        # What the gains are for, and what the plot is for.
        self._gains_question: object = None
        self._question: object = None
        self.plot = ChancePlot("Duels won against Table 68, by level", "Level")
        self.plot.setFixedHeight(em(8))
        self.legend = Legend()
        self.setLayout(column(self.plot, self.legend, gap=0))
        self.job = DelayedJob(workspace.duel_worker, self, _PAUSE_MS, self._start)
        self.job.advanced.connect(self._show_prospects)
        self.job.finished.connect(self._show_prospects)
        self.job.failed.connect(lambda why: self.plot.show_lines(range(0), [], why))

    def ask(self, character: Character, plans: list[int]) -> None:
        """Work it out for the plans of these numbers, unless that is done or under way."""
        workspace = self._workspace
        self._character = replace(make_fresh(character), name="", notes="", secret_notes="")
        self._plans = plans
        rules = (workspace.book, workspace.rule_set)
        gains_question = (*rules, replace(self._character, plans=(), plan_in_use=0))
        if gains_question != self._gains_question:
            self._gains_question = gains_question
            self.gains = None
        if (*rules, self._character, plans) != self._question:
            self.pause()
            self._question = (*rules, self._character, plans)
            self.plot.show_lines(range(0), [], "Working out the chance to win…")
            self.legend.setVisible(len(plans) > 1)
            self.job.start_soon()

    def pause(self) -> None:
        """Leave the worker to others. What is unfinished is begun again when next asked for."""
        if self.job.is_working:
            self.job.stop()
            self._question = None

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.pause()

    def _start(self) -> None:
        book = self._workspace.book
        rules = self._workspace.rule_set
        self.job.start(
            find_prospects, book, self._character, self._plans, rules, self.gains, share_out
        )

    def _show_prospects(self, prospects: Prospects) -> None:
        if self.gains is None:
            self.gains = prospects.gains
            self.gains_changed.emit()
        names = [self._character.plans[number].title for number in self._plans]
        inks = (theme().accent, theme().muted)
        lines = [PlotLine(*each) for each in zip(names, inks, prospects.chances, strict=False)]
        if lines:
            levels = list_plotted_levels(self._workspace.book, self._character)
            self.plot.show_lines(range(levels[0], levels[-1] + 1), lines)
            self.legend.show_lines(lines)
