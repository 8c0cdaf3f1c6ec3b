"""The Form and Method steps: each choice, and what it would do to the numbers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QVBoxLayout

from designer.printing.layout.emblems import method_colour, method_emblem
from designer.rules import Problem, Style
from designer.rules.book.entries import Form, Method
from designer.rules.styles.guidance import describe_modifiers, describe_prospects
from designer.rules.styles.secret_labels import tell_notes
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import button, label, name_heading
from designer.ui.widgets.emblem import EmblemView
from designer.ui.widgets.layouts import column, put_in_scroll_area, row
from designer.ui.wizard.draft import Draft
from designer.ui.wizard.page import WizardPage, page_title
from designer.ui.wizard.tile import ChoiceTile

_NUMBER_NAMES = ("AC", "Attacks", "Damage")


class _ChoicePage(WizardPage):
    # The field of the style that this page sets: "form" or "method".
    part = ""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.tiles: dict[str, ChoiceTile] = {}
        self.figures: dict[str, list[QLabel]] = {}
        self.clear = button(
            f"No {self.part}",
            partial(self._choose, None),
            hint="For a style whose numbers are stated",
        )

    def make_content(self, choice_id: str) -> QVBoxLayout:
        """Return what the choice's tile shows."""
        raise NotImplementedError

    def lay_out(
        self, title: str, advice: str, choices: Sequence[Form | Method], *, columns: int
    ) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(em(0.55))
        for index, choice in enumerate(choices):
            tile = self._make_tile(choice)
            self.tiles[choice.id] = tile
            grid.addWidget(tile, index // columns, index % columns)
        self.setLayout(
            column(
                page_title(title, advice, self.clear),
                (put_in_scroll_area(grid), 9),
                (self.make_problems_panel(5), 1),
            )
        )

    def make_numbers(self, choice: Form | Method, font_size: float) -> QGridLayout:
        """Return a row of labels for the numbers that the choice would give the style."""
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        self.figures[choice.id] = []
        for index, name in enumerate(_NUMBER_NAMES):
            figure = label()
            figure.setFont(scaled_font(font_size, bold=True))
            title = label(name.upper(), "muted")
            title.setFont(scaled_font(0.76, bold=True))
            grid.addWidget(figure, 0, index, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(title, 1, index, Qt.AlignmentFlag.AlignCenter)
            self.figures[choice.id].append(figure)
        return grid

    def refresh(self) -> None:
        super().refresh()
        style = self.draft.style
        chosen = getattr(style, self.part)
        for choice_id, tile in self.tiles.items():
            tile.setChecked(choice_id == chosen)
            numbers = describe_prospects(self.draft.book, self._style_with(choice_id))
            for figure, text in zip(self.figures[choice_id], numbers, strict=True):
                figure.setText(text)
        self.clear.setVisible(chosen is not None and style.is_stated)

    def enter(self) -> None:
        chosen = getattr(self.draft.style, self.part)
        first_tile = next(iter(self.tiles.values()))
        self.tiles.get(chosen, first_tile).setFocus()

    def list_problems(self) -> list[Problem]:
        # That nothing is chosen yet is plain to see.
        obvious = f"no-{self.part}"
        return [problem for problem in super().list_problems() if problem.code != obvious]

    def _make_tile(self, choice: Form | Method) -> ChoiceTile:
        tile = ChoiceTile(choice.title, self.make_content(choice.id))
        tile.setAccessibleDescription(f"{choice.about} {describe_modifiers(choice)}")
        tile.clicked.connect(lambda: self._choose(choice.id))
        tile.confirmed.connect(self.done)
        return tile

    def _style_with(self, choice_id: str | None) -> Style:
        if self.part == "form":
            return replace(self.draft.style, form=choice_id)
        return replace(self.draft.style, method=choice_id)

    def _choose(self, choice_id: str | None) -> None:
        self.draft.change(f"Choose the {self.part}", self._style_with(choice_id))
        self.refresh()


def _centred_label(text: str, role: str = "") -> QLabel:
    result = label(text, role, wrap=True)
    result.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
    return result


class FormPage(_ChoicePage):
    part = "form"

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        advice = (
            "Form and method set the numbers. To type in a published style's own, go to Review."
        )
        self.lay_out("Choose a form", advice, list(draft.book.listed.forms.values()), columns=3)

    def make_content(self, choice_id: str) -> QVBoxLayout:
        form = self.draft.book.forms[choice_id]
        about = _centred_label(form.about)
        about.setFont(scaled_font(1.08))
        return column(
            None,
            row(None, EmblemView(form.id, 6, lambda theme: theme.accent), None),
            row(None, name_heading(form.title, 2.1, 10), None),
            about,
            None,
            self.make_numbers(form, 1.5),
            _centred_label(describe_modifiers(form), "muted"),
            None,
            gap=0.7,
            margin=1.1,
        )


class MethodPage(_ChoicePage):
    part = "method"

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        advice = "How the style mostly fights. Most of its maneuvers will come from here."
        self.lay_out("Choose a principal method", advice, draft.book.principal_methods, columns=4)

    def make_content(self, choice_id: str) -> QVBoxLayout:
        book = self.draft.book
        method = book.methods[choice_id]
        colour = method_colour(book, method.id)
        emblem = EmblemView(method_emblem(book, method.id), 2.3, lambda theme: theme.tint(colour))
        title = column(name_heading(method.title, 1.4, 7), label(method.body_part, "muted"), gap=0)
        names = [each.title for each in book.listed.maneuvers.values() if each.method == method.id]
        maneuvers = label(", ".join(names), "muted", wrap=True)
        maneuvers.setFont(scaled_font(0.88))
        return column(
            row(emblem, (title, 1), gap=0.45),
            label(tell_notes(method.about, method.secret_notes), wrap=True),
            maneuvers,
            None,
            self.make_numbers(method, 1.2),
            gap=0.3,
            margin=0.7,
        )

    def refresh(self) -> None:
        super().refresh()
        for method in self.draft.book.principal_methods:
            self.tiles[method.id].setToolTip(describe_modifiers(method))
