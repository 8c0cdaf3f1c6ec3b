"""The style being designed, with its own undo."""

from dataclasses import replace
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from designer.rules import Fix, Problem, Rulebook, Style, check_style

STEPS = ("form", "method", "weapons", "maneuvers", "review")


def step_of(problem: Problem) -> str:
    return problem.part if problem.part in STEPS else STEPS[-1]


class Draft(QObject):
    changed = Signal()
    step_changed = Signal()

    def __init__(self, book: Rulebook, rng: Random, style: Style, parent: QObject) -> None:
        super().__init__(parent)
        self.book, self.rng = book, rng
        self.original = self.style = style
        self.problems = check_style(book, style)
        self.step = STEPS[0]
        self.stack = QUndoStack(self)
        self._furthest = len(STEPS) - 1 if style.maneuvers else 0

    def go_to(self, step: str) -> None:
        self.step = step
        self._furthest = max(self._furthest, STEPS.index(step))
        self.step_changed.emit()

    def has_reached(self, step: str) -> bool:
        return STEPS.index(step) <= self._furthest

    @property
    def problems_so_far(self) -> list[Problem]:
        """Without those of steps not yet seen, which are only things still to do."""
        return [problem for problem in self.problems if self.has_reached(step_of(problem))]

    def change(self, text: str, style: Style, *, typing: bool = False) -> None:
        """A run of `typing` with the same text is one step of undo."""
        if style != self.style:
            self.stack.push(_Edit(self, text, style, typing))

    def set(self, text: str, *, typing: bool = False, **fields: Any) -> None:
        self.change(text, replace(self.style, **fields), typing=typing)

    def apply_fix(self, fix: Fix) -> None:
        self.change(fix.label, fix.style)

    def become(self, style: Style, step: str) -> None:
        self.style, self.problems = style, check_style(self.book, style)
        if step != self.step:
            self.go_to(step)
        self.changed.emit()


class _Edit(QUndoCommand):
    """Undoing it also goes back to the step where it was made, so that it can be seen."""

    def __init__(self, draft: Draft, text: str, after: Style, typing: bool) -> None:
        super().__init__(text)
        self._draft, self._step, self._typing = draft, draft.step, typing
        self._before, self.after = draft.style, after

    def id(self) -> int:
        return 1 if self._typing else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other.text() != self.text():
            return False
        self.after = other.after
        return True

    def redo(self) -> None:
        self._draft.become(self.after, self._step)

    def undo(self) -> None:
        self._draft.become(self._before, self._step)
