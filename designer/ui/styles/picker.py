"""A style as a row of a list, and a searchable list to pick one from."""

from functools import partial

from PySide6.QtWidgets import QWidget

from designer.printing.emblems import style_colour, style_emblem
from designer.rules import Style, is_legal, style_numbers
from designer.rules.book.spelling import fold_text
from designer.ui.text_size import em
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import column
from designer.ui.widgets.store_model import RowSummary, StoreModel
from designer.ui.widgets.store_view import StoreView
from designer.ui.workspace import Workspace


def style_summary(workspace: Workspace, style: Style) -> RowSummary:
    book = workspace.book
    facts = (book.lineage(style).replace(" ·", ""), style_numbers(book, style).summary)
    broken = not is_legal(book, style)
    tags = {
        "Breaks rules": broken,
        "Built in": style.id in workspace.styles.built_in,
        "Has secrets": style.has_secrets,
    }
    tag = next((text for text, applies in tags.items() if applies), "")
    detail = " · ".join(filter(None, facts))
    return RowSummary(
        style.title, detail, style_emblem(book, style), style_colour(book, style), tag, broken
    )


class StylePicker(QWidget):
    def __init__(self, workspace: Workspace, without: frozenset[str] = frozenset()) -> None:
        super().__init__()
        workspace.styles.finish_loading()
        self._without, self._built_in = without, workspace.styles.built_in
        self._model = StoreModel(workspace.styles, partial(style_summary, workspace))
        self._model.setParent(self)
        self.search = LineField("Search", "Search your styles")
        self.list = StoreView("Styles", self._model)
        self.list.setSelectionMode(self.list.SelectionMode.SingleSelection)
        self.list.setMinimumSize(em(25), em(19))
        self.setLayout(column(self.search, self.list))
        self.setFocusProxy(self.list)
        self.search.textChanged.connect(self._arrange)
        self._arrange()

    @property
    def chosen(self) -> Style | None:
        return next(iter(self.list.selected), None)

    def _arrange(self) -> None:
        wanted = fold_text(self.search.text()).strip()
        self._model.arrange(
            [lambda style: style.id not in self._without and wanted in fold_text(style.title)],
            self._order,
        )

    def _order(self, style: Style) -> tuple[bool, str]:
        return style.id in self._built_in, style.title.casefold()
