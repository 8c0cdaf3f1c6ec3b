"""The Maneuvers step."""

from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QMenu, QSizePolicy

from designer.rules.book.maneuver import Maneuver
from designer.rules.styles.fixes import describe_change
from designer.rules.styles.guidance import (
    describe_pools,
    list_ways_in,
    tell_how_it_suits,
    why_it_has_no_room,
)
from designer.rules.text.describe import style_figures
from designer.ui.widgets.basics import Prose, escape_ampersands, escape_markup, label
from designer.ui.widgets.layouts import change_role, column, panel, put_in_frame, row, shelf
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.wizard.draft import DieField, Draft, WizardPage
from designer.ui.wizard.grid import GridModel, GridView
from designer.ui.wizard.strength_meter import StrengthMeter

_INSTRUCTIONS = (
    "<b>Point at a maneuver</b> to read its rules and what it would add. Each tile says whether it "
    "is hard or soft, and has a ! if that is unusual for your form. To keep a pick from the "
    "players, tick <b>secret</b> on its tile, or press S."
)


class ManeuversPage(WizardPage):
    def __init__(self, draft: Draft, strength: StrengthMeter) -> None:
        super().__init__(draft)
        self._strength = strength
        self.dice = [DieField(draft, "principal"), DieField(draft, "other")]
        self.counters = [label(bold=True, wrap=True), label(bold=True, wrap=True)]
        self.model = GridModel(draft)
        self.grid = GridView(self.model)
        self.rules = Prose("The maneuver's rules")
        self.rules.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.swaps = QMenu(self)
        self._pointed_at = QModelIndex()

        pools = row()
        for counter, die in zip(self.counters, self.dice, strict=True):
            pools.addWidget(panel(row((counter, 1), die), margin=0.4), stretch=1)
        below = put_in_frame(row((self.rules, 5), (self.make_problems_panel(), 4)))
        self.setLayout(column(pools, (self.grid, 3), shelf(below, 6, 10), gap=0.4))

        # Or the first clicks would have to build them.
        self.problems.prepare_rows(3)
        self.grid.pointed_at.connect(self._point_at)
        self.grid.chosen.connect(self._choose)
        self.problems.fix_pointed_at.connect(self.grid.show_fix)
        self.swaps.aboutToHide.connect(lambda: self.grid.show_fix(None))
        strength.changed.connect(self._show_rules)

    def refresh(self) -> None:
        super().refresh()
        self.grid.refresh()
        pools = describe_pools(self.draft.book, self.draft.style)
        for die, counter, pool in zip(self.dice, self.counters, pools, strict=True):
            die.refresh()
            counter.setText(pool.text)
            change_role(counter, "error" if pool.is_over else "")
        self._show_rules()

    def enter(self) -> None:
        self.grid.setFocus()
        self._pointed_at = QModelIndex()
        self._strength.point_at(None)
        self._show_rules()

    def _point_at(self, index: QModelIndex) -> None:
        cell = self.model.cell(index)
        if cell and index != self._pointed_at:
            self._pointed_at = index
            self._strength.point_at(cell.maneuver)
            self._show_rules()

    def _choose(self, index: QModelIndex) -> None:
        cell = self.model.cell(index)
        if cell and cell.maneuver.id in self.model.swappable:
            self._offer_swaps(cell.maneuver, index)
        elif cell:
            self._toggle(cell.maneuver)

    def _toggle(self, maneuver: Maneuver) -> None:
        before = self.draft.style
        after = before.toggling(maneuver.id)
        self.draft.change(describe_change(self.draft.book, before, after), after)

    def _offer_swaps(self, maneuver: Maneuver, index: QModelIndex) -> None:
        self.swaps.clear()
        for fix in list_ways_in(self.draft.book, self.draft.style, maneuver):
            action = self.swaps.addAction(escape_ampersands(fix.label))
            action.triggered.connect(partial(self.draft.apply_fix, fix))
            action.hovered.connect(partial(self.grid.show_fix, fix))
        self.swaps.addSeparator()
        self.swaps.addAction("Add it anyway", partial(self._toggle, maneuver))
        self.swaps.popup(self.grid.viewport().mapToGlobal(self.grid.visualRect(index).bottomLeft()))

    def _show_rules(self) -> None:
        cell = self.model.cell(self._pointed_at)
        if cell is None:
            self.rules.show_markup(_INSTRUCTIONS)
            return
        book = self.draft.book
        style = self.draft.style
        maneuver = cell.maneuver
        needs_a_swap = maneuver.id in self.model.swappable
        has_no_room = cell.is_dead_end or needs_a_swap
        no_room = why_it_has_no_room(book, style, maneuver.id) if has_no_room else ""
        if needs_a_swap:
            no_room += " Click it to swap it in."
        rules = rules_html(book, maneuver, style_figures(book, style), tag=maneuver.credit)
        worth = f"{no_room} {self._strength.tell_worth(maneuver)}".strip()
        suits = escape_markup(tell_how_it_suits(book, style, maneuver))
        # It comes before the rules, which may run past the foot of the panel.
        heading, body = rules.split("<br>", 1)
        self.rules.show_markup(f"{heading}<br><b>{escape_markup(worth)}</b> {suits}<br>{body}")
