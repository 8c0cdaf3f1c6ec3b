"""What the wizard's pages share."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from designer.rules import Problem
from designer.ui.text_size import em
from designer.ui.widgets.basics import heading, label
from designer.ui.widgets.layouts import Item, column, panel, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, NoteList, problem_notes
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
        # Among equals, this step's own come first.
        shown = sorted(
            self.shown_problems(), key=lambda p: (not p.is_error, step_of(p) != draft.step)
        )
        notes = problem_notes(shown, draft.apply_fix)
        if not any(problem.is_error for problem in shown):
            notes.insert(0, Note("tick", self.all_well()))
        self.problems.show_notes(notes)

    def enter(self) -> None:
        """Called when the page comes into sight."""

    def shown_problems(self) -> list[Problem]:
        return self.draft.problems_so_far

    def all_well(self) -> str:
        if any(problem.is_error for problem in self.draft.problems):
            return "No problems so far."
        return "This style keeps every rule."

    def problems_panel(self, height: float = 6) -> QFrame:
        frame = panel(put_in_scroll_area(column(self.problems)), margin=0.6)
        frame.setMinimumHeight(em(height))
        return frame


def page_title(title: str, advice: str, *tools: Item) -> QHBoxLayout:
    return row(heading(title, 1.45), (label(advice, "muted", wrap=True), 1), *tools, gap=0.9)
