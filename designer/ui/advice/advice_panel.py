"""The one recommended round. Its aim and the runners-up fold away."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QProgressBar, QTreeWidgetItem, QWidget

from designer.rules import Aim
from designer.rules.advice.best_round import AIMS, DAMAGE
from designer.rules.advice.recommendation import Choice, Recommendation, RoundQuestion, recommend
from designer.rules.words import write_percent
from designer.ui.advice.delayed_job import DelayedJob
from designer.ui.widgets.basics import button, label, table_list
from designer.ui.widgets.fields import DropDown, NumberField
from designer.ui.widgets.fold import Fold
from designer.ui.widgets.layouts import column, panel, row
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.workspace import Workspace

# The round's own odds, which may need the worker too, go first.
_PAUSE_MS = 150


class AdvicePanel(QWidget):
    """While it is open, it follows each change of the question."""

    # A `Choice`, whose style, weapon and plan the attacker is to take up.
    chosen = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._book = workspace.book
        self._question: RoundQuestion | None = None
        # The recommended one, and then the runners-up.
        self._choices: list[Choice] = []
        self.verdict = label(wrap=True, bold=True)
        self.reasons = label(wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.use = button("Use this plan", lambda: self.chosen.emit(self._choices[0]), "primary")
        self.aim_kind = DropDown("Aim", AIMS)
        self.most_prone = NumberField("The most chance of ending prone", range(101), "%")
        self.most_prone.setValue(100)
        self.most_prone.setSingleStep(5)
        self.plans = table_list("Runners-up", ["Click a runner-up to try it", "Result", "Risk"])
        self.plans.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.plans.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lay_out()
        self.hide()

        self.job = DelayedJob(workspace.worker, self, _PAUSE_MS, self._start_search)
        self.job.finished.connect(self._show_recommendation)
        self.job.failed.connect(self._clear)
        self.job.progressed.connect(self.progress.setValue)
        self.aim_kind.activated.connect(self._ask_again)
        self.most_prone.valueChanged.connect(self._ask_again)
        self.plans.itemClicked.connect(self._try_row)
        self.plans.itemActivated.connect(self._try_row)

    @property
    def aim(self) -> Aim:
        """An aim that is put away counts for nothing."""
        if self.isHidden() or self._question is None:
            return Aim()
        kind = self.aim_kind.chosen
        hit_points = None if kind == DAMAGE else self._question.target_hit_points
        return Aim(kind, hit_points, self.most_prone.value() / 100)

    def set_open(self, is_open: bool) -> None:
        self.setVisible(is_open)
        self._ask_again()

    def set_question(self, question: RoundQuestion | None) -> None:
        """Taking up the arms of one of the choices leaves the advice standing."""
        answered = [self._question]
        if asked := self._question:
            answered += [asked._replace(scenario=choice.scenario) for choice in self._choices]
        is_answered = self._workspace.book is self._book and question in answered
        self._book = self._workspace.book
        self._question = question
        if not is_answered:
            self._ask_again()

    def _lay_out(self) -> None:
        limit = label("Most risk of ending prone")
        aim = row(label("Aim"), (self.aim_kind, 1), limit, self.most_prone)
        self.others = Fold("Other plans", "Hide them", column(aim, self.plans, gap=0.3))
        words = column(self.verdict, self.reasons, self.progress, None, gap=0.2)
        top = row((words, 1), column(self.use, self.others.button, None, gap=0.2))
        self.setLayout(column(panel(top, self.others, margin=0.6)))

    def _ask_again(self) -> None:
        self.job.stop()
        self._clear("There is no round to advise on.")
        if self._question and not self.isHidden():
            self.verdict.setText("Looking for the best round…")
            self.progress.setValue(0)
            self.progress.show()
            self.job.start_soon()

    def _start_search(self) -> None:
        self.job.start(recommend, self._book, self._question, self.aim)

    def _clear(self, verdict: str) -> None:
        self._choices = []
        self.verdict.setText(verdict)
        self.reasons.clear()
        self.plans.clear()
        self.progress.hide()
        self.use.setEnabled(False)

    def _show_recommendation(self, found: Recommendation) -> None:
        aim = self.aim
        self._clear(f"{found.choice.words}.")
        self._choices = [found.choice, *found.runners_up]
        self.reasons.setText(found.tell(aim))
        self.use.setEnabled(True)
        for choice in found.runners_up:
            risk = write_percent(choice.risk) if choice.risk else "None"
            item = QTreeWidgetItem(self.plans, [choice.words, aim.written(choice.value), risk])
            item.setToolTip(0, make_tooltip(choice.words))
        rows_height = len(found.runners_up) * self.plans.sizeHintForRow(0)
        edges_height = self.plans.header().sizeHint().height() + 2 * self.plans.frameWidth()
        self.plans.setFixedHeight(rows_height + edges_height)
        self.plans.setVisible(bool(found.runners_up))

    def _try_row(self, item: QTreeWidgetItem) -> None:
        at = self.plans.indexOfTopLevelItem(item)
        # A double click can come after the first click has emptied the list.
        if at >= 0:
            self.chosen.emit(self._choices[1 + at])
