"""The timeline as a table: a row for each level, with its slots and its lessons."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from PySide6.QtCore import QAbstractTableModel, Qt

from designer.rules.characters.timeline import COMBINING_NOTE, Milestone, Stage
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.widgets.store_model import ROOT, Index


class Column(IntEnum):
    LEVEL = 0
    GAINED = 1
    LESSONS = 2
    SPENT = 3
    SAVED = 4
    # These are there only while a second plan is beside the first.
    OTHER_LESSONS = 5
    OTHER_SAVED = 6


LESSON_COLUMNS = (Column.LESSONS, Column.OTHER_LESSONS)
_OTHER_PLAN_COLUMNS = (Column.OTHER_LESSONS, Column.OTHER_SAVED)
# A column of lessons is headed by its plan's name.
_HEADINGS: dict[int, str] = {
    Column.LEVEL: "Level",
    Column.GAINED: "New slots",
    Column.SPENT: "Spent",
    Column.SAVED: "Saved",
    Column.OTHER_SAVED: "Saved",
}


@dataclass(frozen=True)
class PlanTimeline:
    name: str
    stages: Sequence[Stage]


class TimelineModel(QAbstractTableModel):
    """The plan in use and, if there is a second plan, that one beside it."""

    def __init__(self) -> None:
        super().__init__()
        self._plans: Sequence[PlanTimeline] = ()

    @property
    def is_comparing(self) -> bool:
        return len(self._plans) > 1

    def show_plans(self, plans: Sequence[PlanTimeline]) -> None:
        self.beginResetModel()
        self._plans = plans
        self.endResetModel()

    def milestones_at(self, row: int, column: int = Column.LESSONS) -> tuple[Milestone, ...]:
        if column not in LESSON_COLUMNS or row < 0:
            return ()
        return self._plan_in(column).stages[row].marks

    def note_at(self, row: int, column: int) -> str:
        """Return what is written under the cell's lessons, which is mostly nothing."""
        is_marked = column in LESSON_COLUMNS and self._plan_in(column).stages[row].opens_combining
        return COMBINING_NOTE if is_marked else ""

    def rowCount(self, parent: Index = ROOT) -> int:
        if parent.isValid():
            return 0
        return min((len(plan.stages) for plan in self._plans), default=0)

    def columnCount(self, parent: Index = ROOT) -> int:
        if parent.isValid():
            return 0
        if self.is_comparing:
            return len(Column)
        return len(Column) - len(_OTHER_PLAN_COLUMNS)

    def headerData(self, column: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if orientation != Qt.Orientation.Horizontal or role != Qt.ItemDataRole.DisplayRole:
            return None
        if column not in LESSON_COLUMNS:
            return _HEADINGS[column]
        if column == Column.OTHER_LESSONS and not self.is_comparing:
            return ""
        return self._plan_in(column).name if self._plans else ""

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.ToolTipRole:
            milestones = self.milestones_at(index.row(), index.column())
            lines = [
                *map(describe_milestone, milestones),
                self.note_at(index.row(), index.column()),
            ]
            return make_tooltip("\n".join(filter(None, lines))) or None
        if role == Qt.ItemDataRole.DisplayRole:
            stage = self._plan_in(index.column()).stages[index.row()]
            return _write_cell(stage, index.column())
        return None

    def _plan_in(self, column: int) -> PlanTimeline:
        return self._plans[1] if column in _OTHER_PLAN_COLUMNS else self._plans[0]


def describe_milestone(milestone: Milestone) -> str:
    verb = "learned at" if milestone.is_learned else "planned for"
    text = f"{milestone.name}: {verb} level {milestone.lesson.level}"
    if milestone.why_free:
        text += f", {milestone.why_free}"
    return f"{text}. {milestone.fault}".strip()


def _write_cell(stage: Stage, column: int) -> str:
    if column == Column.LEVEL:
        return str(stage.level)
    if column == Column.GAINED:
        return f"+{stage.gained}" if stage.gained else ""
    if column in LESSON_COLUMNS:
        return ", ".join(milestone.name for milestone in stage.marks)
    if column == Column.SPENT:
        return str(stage.spent) if stage.spent else ""
    return str(stage.saved)
