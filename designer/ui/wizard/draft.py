"""The style being designed, with its own undo."""

from dataclasses import replace
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from designer.rules import Problem, Rulebook, Style, check_style
from designer.rules.styles.fixes import Fix
from designer.ui.wizard import STEPS

# Qt tries to merge neighbouring undo commands that have the same id, unless it is -1.
_TYPING_ID = 1
_NEVER_MERGED_ID = -1


def step_of(problem: Problem) -> str:
    """Return the step at which the problem can be put right."""
    return problem.part if problem.part in STEPS else "review"


class Draft(QObject):
    changed = Signal()
    step_changed = Signal()

    def __init__(self, book: Rulebook, rng: Random, style: Style, parent: QObject) -> None:
        super().__init__(parent)
        self.book = book
        self.rng = rng
        self.original = style
        self.style = style
        self.problems = check_style(book, style)
        self.step = STEPS[0]
        self.stack = QUndoStack(self)
        self._furthest_step_index = len(STEPS) - 1 if style.maneuvers else 0

    def go_to(self, step: str) -> None:
        self.step = step
        self._furthest_step_index = max(self._furthest_step_index, STEPS.index(step))
        self.step_changed.emit()

    def has_reached(self, step: str) -> bool:
        return STEPS.index(step) <= self._furthest_step_index

    @property
    def problems_so_far(self) -> list[Problem]:
        """The problems of the steps seen so far. The rest are only things still to do."""
        return [problem for problem in self.problems if self.has_reached(step_of(problem))]

    @property
    def has_errors(self) -> bool:
        return any(problem.is_error for problem in self.problems)

    def change(self, text: str, style: Style, *, typing: bool = False) -> None:
        """Make an edit that Undo calls `text`. A run of `typing` with one text is undone as one."""
        if style != self.style:
            self.stack.push(_Edit(self, text, style, typing))

    def change_fields(self, text: str, *, typing: bool = False, **fields: Any) -> None:
        self.change(text, replace(self.style, **fields), typing=typing)

    def apply_fix(self, fix: Fix) -> None:
        self.change(fix.label, fix.style)

    def show_style(self, style: Style, step: str) -> None:
        """Take the style without a step of undo. Pages call `change` instead."""
        self.style = style
        self.problems = check_style(self.book, style)
        if step != self.step:
            self.go_to(step)
        self.changed.emit()


class _Edit(QUndoCommand):
    """Undoing it also goes back to the step where it was made, so that it can be seen."""

    def __init__(self, draft: Draft, text: str, after: Style, typing: bool) -> None:
        super().__init__(text)
        self._draft = draft
        self._step = draft.step
        self._is_typing = typing
        self._before = draft.style
        self.after = after

    def id(self) -> int:
        return _TYPING_ID if self._is_typing else _NEVER_MERGED_ID

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other.text() != self.text():
            return False
        self.after = other.after
        return True

    def redo(self) -> None:
        self._draft.show_style(self.after, self._step)

    def undo(self) -> None:
        self._draft.show_style(self._before, self._step)
