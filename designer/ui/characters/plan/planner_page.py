"""The planner: the ladders beside the timeline."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from designer.printing.layout.emblems import style_colour
from designer.rules.characters.character import Plan
from designer.rules.characters.combining import list_combinable, tell_when_combined
from designer.rules.characters.planner import (
    aim_at,
    list_open_goals,
    mend_plans,
    place_lesson,
    with_new_plan,
    without_plan,
)
from designer.rules.characters.steps import describe_goals, list_steps
from designer.ui.characters.details_form import OtherSlotsDialog
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.characters.plan.ladder_view import LadderRow, LadderView, StepPanel
from designer.ui.characters.plan.lesson_mover import LessonMover
from designer.ui.characters.plan.plan_advice import GainFinder, PlanPlot, StrongestBar
from designer.ui.characters.plan.style_dialogs import CombineDialog
from designer.ui.characters.plan.timeline_view import TimelineView
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, label, make_tooltip, menu_button
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import (
    column,
    keep_place_when_hidden,
    put_in_frame,
    row,
    shelf,
)
from designer.ui.widgets.small_dialog import ask_text

_LONGEST_REASON = 400
# In ems.
_LEAST_HEIGHT_WITH_CHART = 40


class PlannerPage(QWidget, ShowsCharacter):
    style_wanted = Signal()

    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self._open_character = open_character
        self.ladder = LadderView()
        self.gain_finder = GainFinder(open_character)
        self.step = StepPanel(open_character, self.gain_finder)
        self.timeline = TimelineView()
        self.lesson_mover = LessonMover(open_character, self.ladder, self.timeline)
        self.combine = button("Combine…", lambda: CombineDialog(self, open_character).open())
        self.no_style = label("Add a style, and its maneuvers are listed here.", "muted", wrap=True)
        self.plans = DropDown("Plan")
        self.beside = DropDown("Plan to compare it with")
        keep_place_when_hidden(self.beside)
        self.goals = label(wrap=True)
        self.strongest = StrongestBar(open_character)
        self.chances = PlanPlot(open_character.workspace)
        self.chart = button("Chart", self._fit_height, hint="The chance to win, by level")
        self.chart.setCheckable(True)
        self.menu = QMenu(self)
        self.menu.addAction("New plan, from this one", self._add_plan)
        self.menu.addAction("Rename…", self._rename_plan)
        self.menu.addAction("Plan the goals again", self._plan_again)
        self.menu.addAction("Set slots aside at the selected level…", self._set_slots_aside)
        self.menu.addAction("Delete this plan", self._delete_plan)
        self._lay_out()
        self.setFocusProxy(self.ladder)
        self._connect()

    def refresh(self) -> None:
        self.lesson_mover.put_down()
        self.strongest.refresh()
        self._offer_combining()
        self._offer_plans()
        self._ask_for_chances()
        self._show_ladder()
        self._show_plans()
        self.lesson_mover.say()

    def pause(self) -> None:
        """Leave the worker to others."""
        self.gain_finder.pause()
        self.chances.job.pause()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask_for_chances()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.pause()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    @property
    def _is_low(self) -> bool:
        return self.window().height() < em(_LEAST_HEIGHT_WITH_CHART)

    def _fit_height(self) -> None:
        """In a low window the chart takes turns with the timeline."""
        is_chart_alone = self._is_low and self.chart.isChecked()
        self.chart.setVisible(self._is_low)
        self.timeline.setVisible(not is_chart_alone)
        self.chances.setVisible(is_chart_alone or not self._is_low)
        self.chances.setMaximumHeight(self.height() if is_chart_alone else em(9.5))

    def _lay_out(self) -> None:
        plans_button = menu_button("Plans", self.menu)
        tools = row(button("Add a style…", self.style_wanted.emit), self.combine, None, gap=0.35)
        step = shelf(self.step, 7, 10.5)
        left = column(tools, self.no_style, (self.ladder, 1), step, gap=0.4)
        top = row((self.plans, 1), (self.beside, 1), self.chart, plans_button, gap=0.35)
        right = column(
            top,
            (self.timeline, 2),
            self.goals,
            self.lesson_mover.verdict,
            (self.chances, 1),
            gap=0.4,
        )
        halves = row((put_in_frame(left), 3), (right, 4), gap=0.8)
        self.setLayout(column(self.strongest, (halves, 1), gap=0.4))

    def _connect(self) -> None:
        self.gain_finder.found.connect(self._show_ladder)
        self.gain_finder.found.connect(self._ask_for_chances)
        self.strongest.busy_changed.connect(self._ask_for_chances)
        self.ladder.currentRowChanged.connect(self._show_step)
        self.step.learned.connect(self.lesson_mover.show_date)
        self.step.acted.connect(self.ladder.setFocus)
        self._open_character.refused.connect(lambda reason: self.lesson_mover.say(reason, "error"))
        self.plans.activated.connect(self._switch_plan)
        self.beside.activated.connect(self.refresh)

    def _ask_for_chances(self) -> None:
        """The search for the strongest plan has first claim on the worker."""
        if self.strongest.job.is_running:
            self.pause()
        elif self.isVisible():
            self.gain_finder.ask()
            self.chances.ask(self.character, self._plan_numbers)

    def _show_ladder(self) -> None:
        plan = self.character.plan
        planned_levels = {lesson.key: lesson.level for lesson in self.character.pending(plan)}
        gains = self.gain_finder.gains
        goals = list_open_goals(self.book, self.character, plan)
        rows = []
        for style in self.character.styles.values():
            colour = style_colour(self.book, style)
            for step in list_steps(self.book, self.character, style.id):
                is_goal = step.goal in goals
                planned_level = planned_levels.get(step.lesson.key)
                gain = None if step.state == "learned" else gains.get(step.goal)
                rows.append(LadderRow(step, colour, is_goal, planned_level, gain))
        self.ladder.show_rows(rows)
        self._show_step()

    def _show_step(self) -> None:
        selected = self.ladder.current
        if selected:
            self.step.show_row(selected)
        self.step.setVisible(selected is not None)

    def _offer_combining(self) -> None:
        reason = tell_when_combined(self.book, self.character)
        self.combine.setVisible(len(list_combinable(self.character)) > 1)
        self.combine.setToolTip(make_tooltip(reason[:_LONGEST_REASON]))
        self.no_style.setVisible(not self.character.styles)

    def _offer_plans(self) -> None:
        in_use = self.character.plan_in_use
        names = {number: plan.title for number, plan in enumerate(self.character.plans)}
        self.plans.show_choices(names, in_use)
        others = {at: f"Compare with {name}" for at, name in names.items() if at != in_use}
        beside = self.beside.chosen
        self.beside.set_choices({None: "No comparison", **others})
        if beside == in_use:
            # Switching to the plan that was beside this one swaps the two.
            self.beside.choose(min(others, default=None))
        self.beside.setVisible(bool(others))

    @property
    def _plan_numbers(self) -> list[int]:
        """The plan in use, and any that it is compared with."""
        numbers = (self.character.plan_in_use, self.beside.chosen)
        return [number for number in numbers if number is not None]

    def _show_plans(self) -> None:
        plans = [self.character.plans[number] for number in self._plan_numbers]
        self.timeline.show_plans(self.book, self.character, plans)
        if len(plans) > 1:
            text = "\n".join(f"{plan.title}: {self._describe_goals(plan)}" for plan in plans)
        else:
            text = f"Goals: {self._describe_goals(plans[0])}"
            if not list_open_goals(self.book, self.character, plans[0]):
                text += " Select a maneuver and press Aim for it."
        self.goals.setText(text)

    def _describe_goals(self, plan: Plan) -> str:
        reports = describe_goals(self.book, self.character, plan)
        return " · ".join(reports.values()) or "none."

    def _switch_plan(self) -> None:
        self._open_character.set("Switch plan", plan_in_use=self.plans.chosen)

    def _add_plan(self) -> None:
        self._open_character.change("Add a plan", with_new_plan(self.character))

    def _delete_plan(self) -> None:
        self._open_character.change("Delete a plan", without_plan(self.character))

    def _plan_again(self) -> None:
        plan = partial(aim_at, self.book, self.character, self.character.plan.goals)
        self.gain_finder.aim("Plan again", plan)

    def _rename_plan(self) -> None:
        def rename(name: str) -> None:
            after = self.character.with_plan(replace(self.character.plan, name=name))
            self._open_character.change("Rename the plan", after)

        ask_text(self, "Rename the plan", self.character.plan.name, rename)

    def _set_slots_aside(self) -> None:
        level = max(self.timeline.current_level, self.character.level)
        dialog = OtherSlotsDialog(self, f"Slots to set aside at level {level}")

        def set_aside() -> None:
            after = place_lesson(self.character, dialog.make_lesson(self.character), level)
            self._open_character.change("Set slots aside", mend_plans(self.book, after))

        dialog.accepted.connect(set_aside)
        dialog.open()
