"""The style being designed, with its own undo, and what the pages that edit it share."""

from dataclasses import replace
from random import Random
from typing import Any

from PySide6.QtCore import QObject, QRegularExpression, Qt, Signal
from PySide6.QtGui import QRegularExpressionValidator, QUndoCommand, QUndoStack
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolTip, QWidget

from designer.rules import Problem, Rulebook, Style, check_style
from designer.rules.book.style import ROLL_SIDES
from designer.rules.styles.fixes import Fix
from designer.rules.styles.guidance import guide
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, heading, label
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import Item, column, panel, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, NoteList, make_problem_notes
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


class WizardPage(QWidget):
    # The DM has chosen, and wants the next step.
    done = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.problems = NoteList()

    def refresh(self) -> None:
        """Show the draft. Only the page in sight is asked to."""
        draft = self.draft
        problems = [
            guide(draft.book, draft.style, each) if step_of(each) == draft.step else each
            for each in sorted(self.list_problems(), key=self._order_of)
        ]
        notes = make_problem_notes(problems, draft.apply_fix)
        if not any(problem.is_error for problem in self.list_problems()):
            verdict = "No problems so far." if draft.has_errors else "This style keeps every rule."
            notes.insert(0, Note("tick", verdict))
        self.problems.show_notes(notes)

    def enter(self) -> None:
        """Get ready for the user. The wizard calls this when the page comes into sight."""

    def list_problems(self) -> list[Problem]:
        """Return the problems that this page shows."""
        return self.draft.problems_so_far

    def _order_of(self, problem: Problem) -> tuple[bool, bool]:
        """Return a key that sorts errors first and, among equals, this step's own problems."""
        return not problem.is_error, step_of(problem) != self.draft.step

    def make_problems_panel(self, height: float = 6) -> QFrame:
        frame = panel(put_in_scroll_area(column(self.problems)), margin=0.6)
        frame.setMinimumHeight(em(height))
        return frame


def page_title(title: str, advice: str, *tools: Item) -> QHBoxLayout:
    return row(heading(title, 1.45), (label(advice, "muted", wrap=True), 1), *tools, gap=0.9)


class DieField(QWidget):
    def __init__(self, draft: Draft, die: str) -> None:
        super().__init__()
        self._draft = draft
        self._die = die
        self._sides = ROLL_SIDES[die]
        self.roll = button(f"Roll d{self._sides}", self._roll)
        self.face = LineField(f"What the d{self._sides} shows", "any")
        self.face.setToolTip(f"Type what your own d{self._sides} shows")
        self.face.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.face.setFixedWidth(em(3.2))
        # Two digits pass, so that typing over a face needs no Backspace.
        faces = QRegularExpression(f"[1-{self._sides}]{{0,2}}")
        self.face.setValidator(QRegularExpressionValidator(faces, self))
        self.face.textEdited.connect(self._take_typed_face)
        self.face.inputRejected.connect(self._explain_refusal)
        self.clear_button = button(
            "Clear", lambda: self._set_face(None), "quiet", "Allow whatever the die could show"
        )
        self.setLayout(row(self.roll, self.face, self.clear_button, gap=0.25))

    def refresh(self) -> None:
        face = self._draft.style.rolls.face(self._die)
        self.face.show_text(str(face or ""))
        self.clear_button.setEnabled(face is not None)

    def _roll(self) -> None:
        self._set_face(self._draft.rng.randint(1, self._sides))

    def _take_typed_face(self, text: str) -> None:
        """Keep only the digit just typed, which is the one before the cursor."""
        if text:
            position = max(0, self.face.cursorPosition() - 1)
            self._set_face(int(text[position]))
        else:
            self._set_face(None)
        self.refresh()

    def _set_face(self, face: int | None) -> None:
        style = self._draft.style.with_roll(self._die, face)
        self._draft.change(f"Set the d{self._sides}", style)

    def _explain_refusal(self) -> None:
        where = self.face.mapToGlobal(self.face.rect().bottomLeft())
        QToolTip.showText(where, f"A d{self._sides} shows 1 to {self._sides}.", self.face)
