"""The planner: the ladders beside the timeline."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.printing.emblems import style_colour
from designer.rules import Goal
from designer.rules.advice.gains import Gain, learning_gains
from designer.rules.characters.combining import why_not_combined
from designer.rules.characters.plans import aim_at, place_lesson, with_new_plan, without_plan
from designer.rules.characters.steps import list_steps
from designer.rules.characters.timeline import build_timeline, goal_reports
from designer.ui.characters.combine_dialog import CombineDialog
from designer.ui.characters.ladder_view import LadderRow, LadderView
from designer.ui.characters.lesson_mover import LessonMover
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.characters.other_slots import OtherDialog
from designer.ui.characters.plan_comparison import PlanComparison
from designer.ui.characters.step_panel import StepPanel
from designer.ui.characters.timeline_view import TimelineView, Track
from designer.ui.jobs import Job
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import change_role, column, put_in_frame, row
from designer.ui.widgets.small_dialog import ask_text

_HINT = "Drag a maneuver onto a level, or press Enter on it. Delete takes one off."


class PlannerPage(QWidget):
    style_wanted = Signal()

    def __init__(self, desk: OpenCharacter) -> None:
        super().__init__()
        self._desk = desk
        self.ladder, self.step, self.timeline = LadderView(), StepPanel(desk), TimelineView()
        self.mover = LessonMover(desk, self.ladder, self.timeline)
        self.combine = button("Combine…", lambda: CombineDialog(self, desk).open())
        self.missing = label(role="muted", wrap=True)
        self.plans, self.beside = DropDown("Plan"), DropDown("Plan to set beside it")
        self.goals, self.verdict = label(wrap=True), label(_HINT, "muted", wrap=True)
        self.comparison = PlanComparison(desk.workspace)
        self.comparison.hide()
        self.verdict.setMinimumHeight(em(2.7))
        self.menu = QMenu(self)
        for text, action in (
            (
                "New plan, from this one",
                lambda: desk.change("Add a plan", with_new_plan(desk.character)),
            ),
            ("Rename…", self._rename),
            ("Plan the goals again", self._plan_again),
            ("Set slots aside at the selected level…", self._set_aside),
            (
                "Delete this plan",
                lambda: desk.change("Delete a plan", without_plan(desk.character)),
            ),
        ):
            self.menu.addAction(text, action)
        more = button("Plans", role="menu")
        more.setMenu(self.menu)

        tools = row(button("Add a style…", self.style_wanted.emit), self.combine, None, gap=0.35)
        left = put_in_frame(column(tools, (self.ladder, 1), self.step, self.missing, gap=0.4))
        left.setMinimumWidth(em(21))
        top = row((self.plans, 1), (self.beside, 1), more, gap=0.35)
        right = column(top, self.goals, self.comparison, (self.timeline, 1), self.verdict, gap=0.4)
        self.setLayout(row((left, 3), (right, 4), gap=0.8))

        self.gains = Job(desk.workspace.worker, self)
        self._gains: dict[Goal, Gain] = {}
        self._gains_of: object = None
        self.gains.finished.connect(self._show_gains)
        self.ladder.selectionModel().currentChanged.connect(self._show_step)
        self.step.placing_wanted.connect(self.mover.take_from_ladder)
        self.mover.said.connect(self._say)
        desk.refused.connect(lambda reason: self._say(reason, "error"))
        self.plans.activated.connect(lambda: desk.set("Switch plan", plan_in_use=self.plans.chosen))
        self.beside.activated.connect(self.refresh)

    def refresh(self) -> None:
        book, character = self._desk.book, self._desk.character
        plan, colours = (
            character.plan,
            {k: style_colour(book, s) for k, s in character.styles.items()},
        )
        self.mover.put_down()
        yardstick = self._desk.workspace.yardstick
        # Plans and words change no odds.
        if (
            asked := (
                book,
                yardstick,
                replace(character, plans=(), plan_in_use=0, name="", notes=""),
            )
        ) != self._gains_of:
            self._gains_of, self._gains = asked, {}
            self.gains.cancel()
            if character.trainings:
                self.gains.start(learning_gains, book, character, yardstick)
        self._show_ladder()
        missing = why_not_combined(book, character)
        self.combine.setEnabled(not missing)
        self.missing.setText(missing[:400])
        self.missing.setVisible(bool(missing))

        names = {at: each.name for at, each in enumerate(character.plans)}
        self.plans.show_choices(names, character.plan_in_use)
        others = {at: f"Beside {name}" for at, name in names.items() if at != character.plan_in_use}
        if self.beside.chosen == character.plan_in_use:
            # Switching to the plan that was beside this one swaps the two.
            self.beside.show_choices({None: "On its own", **others}, next(iter(others), None))
        self.beside.set_choices({None: "On its own", **others})
        self.beside.setEnabled(bool(others))
        shown = [
            plan,
            *([] if self.beside.chosen is None else [character.plans[self.beside.chosen]]),
        ]
        if self.beside.chosen is not None:
            self.comparison.compare(character, [character.plan_in_use, self.beside.chosen])
        self.comparison.setVisible(self.beside.chosen is not None)
        tracks = [Track(each.name, build_timeline(book, character, each)) for each in shown]
        self.timeline.show_tracks(tracks, character.level, colours)
        lines = [
            f"{each.name if len(shown) > 1 else 'Goals'}: "
            + (" · ".join(goal_reports(book, character, each).values()) or "none yet.")
            for each in shown
        ]
        advice = " Select a maneuver and press Goal." * (not plan.goals and len(shown) == 1)
        self.goals.setText("\n".join(lines) + advice)
        self._say("", "muted")

    def _show_gains(self, gains: dict[Goal, Gain]) -> None:
        self._gains = gains
        if self.isVisible():
            self._show_ladder()

    def _show_ladder(self) -> None:
        book, character = self._desk.book, self._desk.character
        plan, gains = character.plan, self._gains
        planned = {lesson.key: lesson.level for lesson in character.pending(plan)}
        self.ladder.show_rungs(
            [
                LadderRow(
                    step,
                    style_colour(book, style),
                    step.goal in plan.goals,
                    planned.get(step.lesson.key),
                    None if step.state == "learned" else gains.get(step.goal),
                )
                for style in character.styles.values()
                for step in list_steps(book, character, style.id)
            ]
        )
        self._show_step()

    def _show_step(self) -> None:
        if rung := self.ladder.current:
            self.step.show_rung(rung)
        self.step.setVisible(rung is not None)

    def _say(self, text: str, role: str) -> None:
        self.verdict.setText(text or _HINT)
        change_role(self.verdict, role)

    def _plan_again(self) -> None:
        desk = self._desk
        desk.attempt(
            "Plan again", lambda: aim_at(desk.book, desk.character, desk.character.plan.goals)
        )

    def _rename(self) -> None:
        desk, plan = self._desk, self._desk.character.plan

        def rename(name: str) -> None:
            desk.change("Rename the plan", desk.character.with_plan(replace(plan, name=name)))

        ask_text(self, "Rename the plan", plan.name, rename)

    def _set_aside(self) -> None:
        desk, level = self._desk, max(self.timeline.current_level, self._desk.character.level)
        dialog = OtherDialog(self, f"Slots to set aside at level {level}")
        dialog.accepted.connect(
            lambda: desk.change(
                "Set slots aside",
                place_lesson(desk.character, dialog.lesson(desk.character), level),
            )
        )
        dialog.open()
