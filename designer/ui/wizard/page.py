"""What the wizard's pages share."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from designer.rules import Problem
from designer.rules.styles.guidance import guide
from designer.ui.text_size import em
from designer.ui.widgets.basics import heading, label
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
