"""The selected style: its card with any problems, its school, and its strength."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout, QTabWidget

from designer.printing.style_card import lay_out_style_card
from designer.rules import Style, check_style, style_numbers
from designer.rules.styles.fixes import Fix
from designer.ui.text_size import em
from designer.ui.widgets.basics import make_tooltip
from designer.ui.widgets.layouts import column, follow_in_tab_order, put_in_frame
from designer.ui.widgets.notes import NoteList, NotePanel, make_problem_notes
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.styles.school_page import SchoolPage
    from designer.ui.styles.strength_panel import StrengthPanel

_MOST_CARDS = 24
_SCHOOL_TAB = 1
_STRENGTH_TAB = 2


class StyleDetails(QTabWidget):
    def __init__(self, workspace: Workspace, found: Callable[[str, list[str]], None]) -> None:
        """`found` is for the School tab."""
        super().__init__()
        self._workspace = workspace
        self._found = found
        self._shown: object = None
        self._styles: Sequence[Style] = ()
        self.card = PaperView("The style's card")
        self.problems = NoteList()
        self._problem_panel = NotePanel(self.problems, 2.5)
        self._school_layout = column()
        self._strength_layout = column()
        self._add_tab("Card", column((self.card, 3), (self._problem_panel, 1)))
        self._add_tab("School", self._school_layout)
        self._add_tab("Strength", self._strength_layout)
        self.currentChanged.connect(self._show_other_tab)

    @cached_property
    def strength(self) -> "StrengthPanel":
        """It is imported and built when first needed, to keep the start quick."""
        from designer.ui.styles.strength_panel import StrengthPanel

        strength = StrengthPanel(self._workspace)
        self._strength_layout.addWidget(strength)
        return strength

    @cached_property
    def school(self) -> "SchoolPage":
        """It too waits until it is first needed."""
        from designer.ui.styles.school_page import SchoolPage

        school = SchoolPage(self._workspace, self._found)
        self._school_layout.addWidget(school)
        follow_in_tab_order(self.tabBar(), school)
        return school

    @property
    def is_on_school(self) -> bool:
        return self.currentIndex() == _SCHOOL_TAB

    def turn_to_school(self) -> None:
        self.setCurrentIndex(_SCHOOL_TAB)

    def show_several(self, styles: Sequence[Style], message: str = "") -> None:
        """Show the fronts of their cards or, with no styles, the message."""
        book = self._workspace.book
        if len(styles) > _MOST_CARDS:
            message = f"{len(styles)} styles are selected. Press Print to print them all."
            fronts = []
        else:
            fronts = [lay_out_style_card(book, style, INDEX_CARD)[0] for style in styles]
        self.card.show_faces(fronts, message)
        self.card.setToolTip("")
        self._problem_panel.hide()
        self._shown = None
        self._styles = styles
        self._show_other_tab()

    def show_style(self, style: Style, apply_fix: Callable[[Fix], object] | None) -> None:
        """Show one style. Fixes for its problems are offered only if there is an `apply_fix`."""
        book = self._workspace.book
        self._styles = [style]
        self._show_other_tab()
        to_show = (book, style, apply_fix)
        if to_show == self._shown:
            return
        self._shown = to_show
        self.card.show_faces(lay_out_style_card(book, style, INDEX_CARD))
        self.card.verticalScrollBar().setValue(0)
        self.card.setToolTip(make_tooltip("\n".join(style_numbers(book, style).explained())))
        # A mere note, such as that the numbers are stated, is for the wizard.
        problems = [each for each in check_style(book, style) if each.severity != "note"]
        self.problems.show_notes(make_problem_notes(problems, apply_fix))
        self._problem_panel.setVisible(bool(problems))

    def _add_tab(self, name: str, layout: QLayout) -> None:
        layout.setContentsMargins(0, em(0.45), 0, 0)
        self.addTab(put_in_frame(layout), name)

    def _show_other_tab(self) -> None:
        if self.is_on_school:
            self.school.show_styles(self._styles)
        elif self.currentIndex() == _STRENGTH_TAB:
            self.strength.show_styles(self._styles)
