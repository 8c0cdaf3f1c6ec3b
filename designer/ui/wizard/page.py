"""What the wizard's pages share: their problems and their dice."""

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolTip, QWidget

from designer.rules import Problem
from designer.rules.book.style import ROLL_SIDES
from designer.rules.styles.guidance import guide
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, heading, label
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import Item, column, panel, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, NoteList, make_problem_notes
from designer.ui.wizard.draft import Draft, step_of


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
