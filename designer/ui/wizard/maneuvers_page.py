"""The Maneuvers step."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QSizePolicy

from designer.rules.fighters.fighter import style_figures
from designer.rules.styles.guidance import describe_pools, why_dead_end
from designer.ui.text_size import em
from designer.ui.widgets.basics import Prose, label
from designer.ui.widgets.layouts import column, panel, put_in_frame, row
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.wizard.die import DieField
from designer.ui.wizard.draft import Draft
from designer.ui.wizard.grid_model import GridModel
from designer.ui.wizard.grid_view import GridView
from designer.ui.wizard.page import WizardPage

_INSTRUCTIONS = (
    "<b>Pick maneuvers in any order.</b> In the end their ranks must run from 1 up with no gap, "
    "as the ladder on the left shows. A tile marked with a barred circle leads to a dead end. "
    "Point at a maneuver to read its rules."
)


class ManeuversPage(WizardPage):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.dice = [DieField(draft, "principal"), DieField(draft, "other")]
        self.counters = [label(bold=True, wrap=True), label(bold=True, wrap=True)]
        self.model = GridModel(draft)
        self.grid = GridView(self.model)
        self.rules = Prose("The maneuver's rules")
        self.rules.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pointed_at = QModelIndex()
        self.grid.pointed_at.connect(self._point_at)
        pools = row()
        for counter, die in zip(self.counters, self.dice, strict=True):
            pools.addWidget(panel(row((counter, 1), die), margin=0.4), stretch=1)
        below = put_in_frame(row((self.rules, 1), (self.make_problems_panel(10), 1)))
        below.setMaximumHeight(em(11.5))
        self.setLayout(column(pools, (self.grid, 7), (below, 3), gap=0.4))

    def refresh(self) -> None:
        super().refresh()
        self.model.refresh()
        counters = describe_pools(self.draft.book, self.draft.style)
        for die, counter, text in zip(self.dice, self.counters, counters, strict=True):
            die.refresh()
            counter.setText(text)
        self._show_rules()

    def enter(self) -> None:
        self.grid.setFocus()
        self._pointed_at = QModelIndex()
        self._show_rules()

    def _point_at(self, index: QModelIndex) -> None:
        if self.model.cell(index):
            self._pointed_at = index
            self._show_rules()

    def _show_rules(self) -> None:
        cell = self.model.cell(self._pointed_at)
        if cell is None:
            self.rules.show_markup(_INSTRUCTIONS)
            return
        book = self.draft.book
        style = self.draft.style
        warning = ""
        if cell.is_dead_end:
            warning = f"Dead end. {why_dead_end(book, style, cell.maneuver.id)}"
        self.rules.show_markup(rules_html(book, cell.maneuver, style_figures(book, style), warning))
