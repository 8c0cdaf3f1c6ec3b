"""Two plans side by side, by what the character is at a chosen level."""

from dataclasses import replace

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from designer.cores import share_out
from designer.rules import Character
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.plan_outcomes import PlanOutcome, find_plan_outcomes
from designer.rules.book.classes import LEVELS
from designer.rules.words import shorten
from designer.ui.jobs import Job
from designer.ui.theme import theme
from designer.ui.widgets.basics import Prose
from designer.ui.widgets.fields import NumberField
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.plain_text import escape_markup, make_tooltip
from designer.ui.workspace import Workspace

_HEADINGS = ("AC", "Attacks", "Damage", "Wins")


class PlanComparison(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._character = Character()
        self._plans: list[int] = []
        self._asked: object = None
        self._is_level_typed = False
        self.level = NumberField("The level to compare the plans at", LEVELS)
        self.level.setPrefix("At level ")
        self.table = Prose("The two plans")
        self.table.fit_text()
        self.setLayout(row(column(self.level, None), (self.table, 1), gap=0.35))
        self.job = Job(workspace.duel_worker, self)
        self.job.advanced.connect(self._show_outcomes)
        self.job.finished.connect(self._show_outcomes)
        self.job.failed.connect(lambda why: self.table.show_markup(escape_markup(why)))
        self.level.valueChanged.connect(self._change_level)

    def compare(self, character: Character, plans: list[int]) -> None:
        """Compare the plans of these numbers, where both are done unless a level was typed."""
        if character.id != self._character.id:
            self._is_level_typed = False
        self._character = character
        self._plans = plans
        if not self._is_level_typed:
            levels = [character.level]
            for number in plans:
                levels += [lesson.level for lesson in character.pending(character.plans[number])]
            self.level.show_value(max(levels))
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.job.is_running:
            self.job.cancel()
            self._asked = None

    def _change_level(self) -> None:
        self._is_level_typed = True
        self._refresh()

    def _refresh(self) -> None:
        yardstick = replace(self._workspace.yardstick, level=self.level.value())
        question = (self._workspace.book, self._character, self._plans, yardstick)
        if question == self._asked or not self.isVisible():
            return
        self._asked = question
        self._show_outcomes([])
        self.table.setToolTip(
            make_tooltip(
                f"Damage is the average of the best round against {yardstick.foe_words}. "
                "Wins is the chance to beat a student of one of the game's four styles, "
                "of the same class and level."
            )
        )
        self.job.start(find_plan_outcomes, *question, share_out)

    def _show_outcomes(self, outcomes: list[PlanOutcome]) -> None:
        headings = "".join(f'<th align="right">{heading}</th>' for heading in _HEADINGS)
        rows = [f'<tr style="color:{theme().muted}"><th></th>{headings}</tr>']
        for at, number in enumerate(self._plans):
            name = f"<b>{escape_markup(shorten(self._character.plans[number].title, 20))}:</b>"
            if at < len(outcomes):
                rows.append(_write_row(name, outcomes[at]))
            else:
                rows.append(f"<tr><td>{name} Working it out…</td></tr>")
        self.table.show_markup(f'<table width="100%" cellspacing="0">{"".join(rows)}</table>')


def _write_row(name: str, outcome: PlanOutcome) -> str:
    figures = (
        outcome.armor_class,
        outcome.attacks,
        f"{outcome.damage:.1f}",
        whole_percent(outcome.chance_to_win),
    )
    cells = "".join(f'<td align="right">{escape_markup(str(each))}</td>' for each in figures)
    return f"<tr><td>{name} {escape_markup(shorten(outcome.arms, 30))}</td>{cells}</tr>"
