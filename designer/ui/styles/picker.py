"""A style as a row of a list, and a searchable list to pick one from."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.printing.layout.emblems import style_colour, style_emblem
from designer.rules import Style, is_legal, style_numbers
from designer.rules.book.spelling import fold_text
from designer.rules.names import whole_title
from designer.ui.text_size import em
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import column
from designer.ui.widgets.store_view import RowSummary, StoreModel, StoreView
from designer.ui.workspace import Workspace


def summarize_style(workspace: Workspace, style: Style) -> RowSummary:
    book = workspace.book
    lineage = book.lineage(style).replace(" ·", "")
    numbers = style_numbers(book, style).summary
    is_broken = not is_legal(book, style)
    if is_broken:
        tag = "Breaks rules"
    elif style.id in workspace.styles.built_in:
        tag = "Built in"
    elif style.has_secrets:
        tag = "Has secrets"
    else:
        tag = ""
    return RowSummary(
        title=style.title,
        detail=" · ".join(part for part in (lineage, numbers) if part),
        emblem=style_emblem(book, style),
        colour=style_colour(book, style),
        tag=tag,
        tag_is_error=is_broken,
    )


class StylePicker(QWidget):
    def __init__(self, workspace: Workspace, without: frozenset[str] = frozenset()) -> None:
        super().__init__()
        workspace.styles.finish_loading()
        self._workspace = workspace
        self._tags: Mapping[str, str] = {}
        self._without = without
        self._built_in = workspace.styles.built_in
        self._model = StoreModel(workspace.styles, self._summarize)
        self._model.setParent(self)
        self.search = LineField("Search", "Search your styles")
        self.list = StoreView("Styles", self._model)
        self.list.setSelectionMode(self.list.SelectionMode.SingleSelection)
        self.list.setMinimumSize(em(25), em(8))
        self.setLayout(column(self.search, self.list))
        self.setFocusProxy(self.list)
        self.search.textChanged.connect(self._arrange_list)
        self._arrange_list()

    def show_tags(self, tags: Mapping[str, str]) -> None:
        """Show those words, by a style's id, in place of the usual tags."""
        self._tags = tags
        self._model.forget_summaries()
        self.list.viewport().update()

    def _summarize(self, style: Style) -> RowSummary:
        summary = summarize_style(self._workspace, style)
        is_tagged = style.id in self._tags and not summary.tag_is_error
        return replace(summary, tag=self._tags[style.id]) if is_tagged else summary

    @property
    def chosen(self) -> Style | None:
        selected = self.list.selected
        return selected[0] if selected else None

    def _arrange_list(self) -> None:
        wanted = fold_text(self.search.text()).strip()

        def matches(style: Style) -> bool:
            return style.id not in self._without and wanted in fold_text(style.title)

        self._model.arrange([matches], self._sort_key)

    def _sort_key(self, style: Style) -> tuple[bool, str]:
        return style.id in self._built_in, whole_title(style).casefold()
