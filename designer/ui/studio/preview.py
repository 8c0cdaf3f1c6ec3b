"""The real sheets, laid out in the background, with their count and a zoom."""

from collections.abc import Callable, Generator

from PySide6.QtWidgets import QPushButton, QWidget

from designer.printing.layout.piece import Piece
from designer.printing.pages import Page, find_long_pieces
from designer.rules.words import count_noun
from designer.ui.jobs import JobRunner
from designer.ui.keys import bind_keys, list_keys
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.paper_view import PaperView


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        # What takes more than one card, with how many.
        self.long_pieces: dict[Piece, int] = {}
        self.view = PaperView("The sheets, as they will print", zoomable=True)
        self.count = label(bold=True)
        self._percent = label(role="muted")
        self._percent.setMinimumWidth(em(2.8))
        self.zoom_out = self._make_zoom_button("−", "Zoom out", "zoom-out", self.view.zoom_out)
        self.zoom_in = self._make_zoom_button("+", "Zoom in", "zoom-in", self.view.zoom_in)
        self.fit = button("Fit", lambda: self.view.set_zoom(None))
        actual = button("Actual size", lambda: self.view.set_zoom(1))
        tools = row(
            self.count, None, self._percent, self.zoom_out, self.zoom_in, self.fit, actual, gap=0.3
        )
        self.setLayout(column(tools, (self.view, 1)))
        self.runner: JobRunner[Page | None] = JobRunner(self)
        self.runner.advanced.connect(self._show_progress)
        self.view.zoomed.connect(lambda: self._percent.setText(f"{self.view.zoom:.0%}"))

    def show_pages(self, pages: Generator[Page | None, None, None]) -> None:
        self.pages = []
        self.long_pieces = {}
        self.view.papers = self.pages
        self.runner.start(pages, self._add_page)
        self.view.show_papers(self.pages)

    def show_message(self, message: str) -> None:
        self.runner.cancel()
        self.pages = []
        self.long_pieces = {}
        self.view.show_papers((), message)
        self.count.setText("No pages")

    def _make_zoom_button(
        self, text: str, name: str, command: str, zoom: Callable[[], None]
    ) -> QPushButton:
        result = button(text, zoom, hint=name)
        result.setAccessibleName(name)
        bind_keys(self, list_keys(command), result.click)
        return result

    def _add_page(self, page: Page | None) -> None:
        if page is None:
            return
        self.pages.append(page)
        self.long_pieces |= find_long_pieces(page)

    def _show_progress(self) -> None:
        self.view.lay_out()
        if self.pages:
            self.count.setText(self._describe_count())

    def _describe_count(self) -> str:
        text = count_noun(len(self.pages), "page")
        if self.pages[0].sheet.options.is_duplex:
            sheet_count = (len(self.pages) + 1) // 2
            text += f" on {count_noun(sheet_count, 'sheet')}"
        if cards := sum(page.cards for page in self.pages):
            text += f", {count_noun(cards, 'card')}"
        if self.runner.is_running:
            text += " so far…"
        return text
