"""The Form and Method steps: each choice, and what it would do to the numbers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QVBoxLayout

from designer.printing.emblems import method_colour
from designer.rules import Problem
from designer.rules.book.entries import Form, Method
from designer.rules.styles.guidance import describe_modifiers, describe_prospects
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import button, heading, label
from designer.ui.widgets.emblem import EmblemView
from designer.ui.widgets.layouts import column, put_in_scroll_area, row
from designer.ui.wizard.draft import Draft
from designer.ui.wizard.page import WizardPage, page_title
from designer.ui.wizard.tile import ChoiceTile

_NUMBERS = ("AC", "Attacks", "Damage")


class _ChoicePage(WizardPage):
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

    def lay_out(
        self,
        title: str,
        advice: str,
        tiles: Sequence[tuple[Form | Method, QVBoxLayout]],
        across: int,
    ) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(em(0.55))
        for at, (choice, content) in enumerate(tiles):
            tile = self.tiles[choice.id] = ChoiceTile(choice.name, content)
            tile.setAccessibleDescription(f"{choice.about} {describe_modifiers(choice)}")
            tile.clicked.connect(lambda _=False, chosen=choice.id: self._choose(chosen))
            tile.confirmed.connect(self.done)
            grid.addWidget(tile, *divmod(at, across))
        self.setLayout(
            column(
                page_title(title, advice, self.clear),
                (put_in_scroll_area(grid), 9),
                (self.problems_panel(5), 1),
            )
        )

    def numbers(self, choice: Form | Method, size: float) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        self.figures[choice.id] = []
        for at, name in enumerate(_NUMBERS):
            figure, title = label(), label(name.upper(), "muted")
            figure.setFont(scaled_font(size, bold=True))
            title.setFont(scaled_font(0.76, bold=True))
            grid.addWidget(figure, 0, at, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(title, 1, at, Qt.AlignmentFlag.AlignCenter)
            self.figures[choice.id].append(figure)
        return grid

    def refresh(self) -> None:
        super().refresh()
        style = self.draft.style
        chosen = getattr(style, self.part)
        for choice, tile in self.tiles.items():
            tile.setChecked(choice == chosen)
            would_be = (
                replace(style, form=choice)
                if self.part == "form"
                else replace(style, method=choice)
            )
            for figure, text in zip(
                self.figures[choice], describe_prospects(self.draft.book, would_be), strict=True
            ):
                figure.setText(text)
        self.clear.setVisible(chosen is not None and style.is_stated)

    def enter(self) -> None:
        chosen = getattr(self.draft.style, self.part)
        self.tiles.get(chosen, next(iter(self.tiles.values()))).setFocus()

    def shown_problems(self) -> list[Problem]:
        # That nothing is chosen yet is plain to see.
        return [p for p in super().shown_problems() if p.code != f"no-{self.part}"]

    def _choose(self, choice: str | None) -> None:
        self.draft.set(f"Choose the {self.part}", typing=False, **{self.part: choice})
        self.refresh()


def _centred(text: str, role: str = "") -> QLabel:
    result = label(text, role, wrap=True)
    result.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
    return result


class FormPage(_ChoicePage):
    part = "form"

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        tiles = [(form, self._content(form)) for form in draft.book.forms.values()]
        advice = "With the method, it sets the numbers. For a style from a book, go to Review."
        self.lay_out("Choose a form", advice, tiles, 3)

    def _content(self, form: Form) -> QVBoxLayout:
        about = _centred(form.about)
        about.setFont(scaled_font(1.08))
        return column(
            None,
            row(None, EmblemView(form.id, 6, lambda theme: theme.accent), None),
            row(None, heading(form.name, 2.1), None),
            about,
            None,
            self.numbers(form, 1.5),
            _centred(describe_modifiers(form), "muted"),
            None,
            gap=0.7,
            margin=1.1,
        )


class MethodPage(_ChoicePage):
    part = "method"

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        tiles = [(method, self._content(method)) for method in draft.book.principal_methods]
        advice = "How the style mostly fights. Most of its maneuvers will come from here."
        self.lay_out("Choose a principal method", advice, tiles, 4)

    def _content(self, method: Method) -> QVBoxLayout:
        book = self.draft.book
        colour = method_colour(book, method.id)
        emblem = EmblemView(method.id, 2.3, lambda theme: theme.tint(colour))
        title = column(heading(method.name, 1.4), label(method.body_part, "muted"), gap=0)
        own = (m.name for m in book.maneuvers.values() if m.method == method.id)
        teaches = label(", ".join(own), "muted", wrap=True)
        teaches.setFont(scaled_font(0.88))
        content = (row(emblem, (title, 1), gap=0.45), label(method.about, wrap=True), teaches)
        return column(*content, None, self.numbers(method, 1.2), gap=0.3, margin=0.7)

    def refresh(self) -> None:
        super().refresh()
        for method in self.draft.book.principal_methods:
            self.tiles[method.id].setToolTip(describe_modifiers(method))
