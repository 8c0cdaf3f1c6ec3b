"""The Plan tab's advice: what each lesson adds, the chance by level, and the strongest plan."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from designer.cores import share_out
from designer.rules import Character, Duelist, Goal
from designer.rules.advice.plans.gains import (
    Gain,
    find_chances,
    find_gains,
    list_plotted_levels,
    put_best_first,
)
from designer.rules.advice.plans.judging import Side
from designer.rules.advice.plans.strongest import (
    PlanQuestion,
    StrongestPlan,
    find_strongest_plan,
    tell_plan,
)
from designer.rules.characters.planner import last_level
from designer.rules.fighters.foe import list_stock_foes
from designer.rules.fighters.sheet import make_fresh
from designer.rules.names import shorten
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.jobs import DelayedJob, Job
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import Remark, button, label
from designer.ui.widgets.fields import DropDown, TickMenu
from designer.ui.widgets.layouts import change_role, column, panel, row
from designer.ui.widgets.plot import ChancePlot, Legend, PlotLine
from designer.ui.workspace import Workspace

# Several edits in a row start one sum.
_PAUSE_MS = 300
_USUAL_LEVELS_AHEAD = 4
# A menu with more than this is of no use, so the rest are offered once they are added.
_MOST_LISTED = 100
_STUDENTS = "students"


def _keep_numbers(character: Character) -> Character:
    """Return it without what makes no difference to a duel."""
    return replace(make_fresh(character), name="", notes="", secret_notes="")


class _StandingJob(DelayedJob):
    """A sum that is done again only when its arguments have changed."""

    def __init__(self, workspace: Workspace, parent: QObject, work: Callable[..., object]) -> None:
        super().__init__(workspace.duel_worker, parent, _PAUSE_MS, self.begin)
        self._work = work
        self.asked: tuple[object, ...] = ()

    def begin(self) -> None:
        """Start with no more delay, unless it is under way."""
        if not self.is_running:
            self.stop()
            self.start(self._work, *self.asked, share_out)

    def ask(self, arguments: tuple[object, ...]) -> bool:
        """Return whether they are new, and so the sum is begun."""
        if arguments == self.asked:
            return False
        self.stop()
        self.asked = arguments
        self.start_soon()
        return True

    def pause(self) -> None:
        """Leave the worker to others. What is unfinished is begun again when next asked for."""
        if self.is_working:
            self.stop()
            self.asked = ()


class GainFinder(QObject, ShowsCharacter):
    """Finds what each lesson would add, and puts the lessons on the way to a goal in that order."""

    found = Signal()

    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__(open_character)
        self._open_character = open_character
        self._workspace = open_character.workspace
        self._gains: Mapping[Goal, Gain] = {}
        # By id, those who were given a plan before their gains were known. They are served first.
        self._unordered: dict[str, Character] = {}
        self.job = _StandingJob(self._workspace, self, find_gains)
        self.job.finished.connect(self._take_gains)
        self.job.failed.connect(lambda: self._take_gains({}))

    @property
    def gains(self) -> Mapping[Goal, Gain]:
        """The open character's, or none while they are not known."""
        return self._gains if self._is_answered(self.character) else {}

    def ask(self) -> None:
        """Work them out, unless that is done or under way."""
        self.job.ask(self._make_question(next(iter(self._unordered.values()), self.character)))

    def pause(self) -> None:
        """Leave the worker to others, unless a plan is waiting for its order."""
        if not self._unordered:
            self.job.pause()

    def aim(self, text: str, plan: Callable[[], Character]) -> None:
        """Make the plan at once. What helps most is put first now, or when that is known."""
        before = self.character
        gains = self.gains
        is_late = self._is_answered(before)
        self._open_character.attempt(text, lambda: put_best_first(self.book, plan(), gains))
        if self.character != before and not is_late:
            self._unordered[before.id] = self.character
            self.ask()
            self.job.begin()

    def _is_answered(self, character: Character) -> bool:
        return self.job.asked == self._make_question(character) and not self.job.is_working

    def _make_question(self, character: Character) -> tuple[object, ...]:
        unplanned = replace(_keep_numbers(character), plans=(), plan_in_use=0)
        return self.book, unplanned, self._workspace.rule_set

    def _take_gains(self, gains: Mapping[Goal, Gain]) -> None:
        self._gains = gains
        for aimed in list(self._unordered.values()):
            if self._is_answered(aimed):
                self._put_in_order(self._unordered.pop(aimed.id))
        if self._unordered:
            self.ask()
        self.found.emit()

    def _put_in_order(self, aimed: Character) -> None:
        """It ends the click's own step of undo. A plan that has changed since is left alone."""
        characters = self._workspace.characters.collection
        now = characters.things.get(aimed.id)
        if now and now.plan == aimed.plan:
            ordered = put_best_first(self.book, now, self._gains)
            if ordered != now:
                characters.put({now.id: ordered})


class PlanPlot(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._character = Character()
        self._plans: list[int] = []
        self.plot = ChancePlot(
            "Duels won against Table 68's students of your class and level", "Level"
        )
        self.plot.setMinimumHeight(em(7))
        self.legend = Legend()
        self.setLayout(column((self.plot, 1), self.legend, gap=0))
        self.job = _StandingJob(workspace, self, find_chances)
        self.job.advanced.connect(self._show_chances)
        self.job.finished.connect(self._show_chances)
        self.job.failed.connect(lambda why: self.plot.show_lines(range(0), [], why))

    def ask(self, character: Character, plans: list[int]) -> None:
        """Work it out for the plans of these numbers, unless that is done or under way."""
        self._character = _keep_numbers(character)
        self._plans = plans
        if self.job.ask((self._workspace.book, self._character, plans, self._workspace.rule_set)):
            self.plot.show_lines(range(0), [], "Working out the chance to win…")
            self.legend.setVisible(len(plans) > 1)

    def _show_chances(self, chances: list[dict[int, float]]) -> None:
        names = [self._character.plans[number].title for number in self._plans]
        inks = (theme().accent, theme().muted)
        lines = [PlotLine(*each) for each in zip(names, inks, chances, strict=False)]
        levels = list_plotted_levels(self._workspace.book, self._character)
        self.plot.show_lines(range(levels[0], levels[-1] + 1), lines)
        self.legend.show_lines(lines)


class StrongestBar(QWidget, ShowsCharacter):
    # The search has begun or ended, and so wants the worker or leaves it.
    busy_changed = Signal()

    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self._open_character = open_character
        self._workspace = open_character.workspace
        self._found: StrongestPlan | None = None
        # What the choices are for. They are listed afresh once the bar has been hidden.
        self._shown: Character | None = None
        self._shown_id = ""
        self._foes: dict[str, Side] = {}
        self.level = DropDown("The level to be strongest at")
        self.offered = TickMenu("The styles that there is a master for", "No style")
        self.against = DropDown("Against")
        self.find_button = button("Find", self._find_or_cancel, "primary")
        self.progress = QProgressBar(textVisible=False)
        self.answer = Remark()
        self.use = button("Use this plan", self._use_plan)
        self.job = Job(self._workspace.duel_worker, self)
        self._lay_out()
        self._say("")

        self.job.progressed.connect(self.progress.setValue)
        self.job.advanced.connect(self._show_plan)
        self.job.finished.connect(self._show_plan)
        self.job.failed.connect(lambda why: self._say(why, "error"))
        for signal in (self.level.activated, self.against.activated, self.offered.changed):
            signal.connect(self._forget)

    def refresh(self) -> None:
        """An answer is for the character as it was when it was asked for."""
        character = self.character
        if character == self._shown:
            return
        is_replanned = self._shown and self._shown.with_plan(character.plan) == character
        goes_on = is_replanned and self.job.is_running
        is_another = self._shown_id != character.id
        self._shown_id = character.id
        self._shown = character
        self._forget()
        highest = last_level(self._workspace.book, character)
        levels = {level: f"level {level}" for level in range(character.level, highest + 1)}
        usual = min(highest, character.level + _USUAL_LEVELS_AHEAD)
        is_kept = not is_another and self.level.chosen in levels
        self.level.show_choices(levels, self.level.chosen if is_kept else usual)
        ticked = self._workspace.styles.built_in if is_another else self.offered.ticked
        self.offered.show_ticks(self._list_styles(), {*ticked, *character.styles})
        self._list_foes()
        # A plan may be put in order after Find is pressed, which must not end the search.
        if goes_on:
            self._find_or_cancel()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._shown = None
            self._forget()

    def _lay_out(self) -> None:
        self.offered.setMinimumWidth(em(8))
        self.against.setMinimumContentsLength(14)
        self.progress.setFixedHeight(em(0.3))
        asking = row(
            label("Strongest at"),
            self.level,
            label("from"),
            (self.offered, 3),
            label("against"),
            (self.against, 2),
            self.find_button,
            gap=0.35,
        )
        answer = row((self.answer, 1), self.use)
        self.setLayout(column(panel(asking, answer, self.progress, gap=0.3, margin=0.4)))

    def _list_styles(self) -> dict[str, str]:
        own = {
            key: shorten(style.title)
            for key, style in self.character.styles.items()
            if not self.character.is_yet_to_combine(key)
        }
        things = self._workspace.styles.things
        others = sorted(list(things)[:_MOST_LISTED], key=lambda key: things[key].title.casefold())
        return own | {key: shorten(things[key].title) for key in others if key not in own}

    def _list_foes(self) -> None:
        workspace = self._workspace
        names = {_STUDENTS: "Table 68's students"}
        self._foes = {_STUDENTS: ()}
        for fight in workspace.fights.collection.list_own()[:_MOST_LISTED]:
            if side := [each for each in fight.participants if each.side == 1]:
                names[fight.id] = f"the foes of {shorten(fight.title)}"
                self._foes[fight.id] = tuple(Duelist(each.source) for each in side)
        foes = [*workspace.foes.collection.list_own()[:_MOST_LISTED], *list_stock_foes()]
        for number, foe in enumerate(foes):
            key = foe.id or f"stock-{number}"
            names[key] = shorten(foe.title)
            self._foes[key] = (Duelist(foe),)
        self.against.set_choices(names)

    def _find_or_cancel(self) -> None:
        if self.job.is_running:
            # The best so far can still be used.
            self.job.cancel()
            self._say(self.answer.text() if self._found else "")
            return
        workspace = self._workspace
        character = self.character
        styles = workspace.styles.things | character.styles
        offered = tuple(styles[key] for key in self.offered.ticked if key in styles)
        foes = self._foes[self.against.chosen]
        question = PlanQuestion(character, self.level.chosen, offered, workspace.rule_set, foes)
        self._found = None
        self.job.start(find_strongest_plan, workspace.book, question, share_out)
        self._say("Working it out…", "muted")

    def _show_plan(self, found: StrongestPlan) -> None:
        self._found = found
        sentence = tell_plan(self._workspace.book, found)
        self._say(sentence if found.is_final else f"The best so far, by a rough count: {sentence}")

    def _forget(self) -> None:
        self.job.cancel()
        self._found = None
        self._say("")

    def _say(self, text: str, role: str = "") -> None:
        self.answer.setText(text)
        change_role(self.answer, role)
        self.use.setVisible(self._found is not None and self._found.character != self.character)
        self.progress.setVisible(self.job.is_running)
        verb = "Cancel" if self.job.is_running else "Find"
        if verb != self.find_button.text():
            self.find_button.setText(verb)
            self.busy_changed.emit()

    def _use_plan(self) -> None:
        assert self._found
        self._open_character.change("Use the strongest plan", self._found.character)
