"""The real sheets, laid out in the background, with their count and a zoom."""

from collections.abc import Generator

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from designer.printing.pages import Page
from designer.rules.words import count_noun
from designer.ui.studio.job_runner import PrintJobRunner
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.paper_view import PaperView


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self._cards = 0
        self.view = PaperView("The sheets, as they will print", zoomable=True)
        self.count = label(bold=True)
        self._percent = label(role="muted")
        self._percent.setMinimumWidth(em(2.8))
        self.zoom_out = button("−", lambda: self.view.zoom_by(-1), hint="Zoom out")
        self.zoom_in = button("+", lambda: self.view.zoom_by(1), hint="Zoom in")
        self.fit = button("Fit", lambda: self.view.set_zoom(None))
        actual = button("Actual size", lambda: self.view.set_zoom(1))
        keys = QKeySequence.StandardKey
        for each, name, key in (
            (self.zoom_out, "Zoom out", keys.ZoomOut),
            (self.zoom_in, "Zoom in", keys.ZoomIn),
        ):
            each.setAccessibleName(name)
            QShortcut(key, self).activated.connect(each.click)
        tools = row(
            self.count, None, self._percent, self.zoom_out, self.zoom_in, self.fit, actual, gap=0.3
        )
        self.setLayout(column(tools, (self.view, 1)))
        self.stepper: PrintJobRunner[Page] = PrintJobRunner(self)
        self.stepper.advanced.connect(self._advanced)
        self.view.zoomed.connect(lambda: self._percent.setText(f"{self.view.zoom:.0%}"))

    def show_pages(self, pages: Generator[Page, None, None]) -> None:
        self.pages, self._cards = [], 0
        self.view.papers = self.pages
        self.stepper.start(pages, self._add)
        self.view.show_papers(self.pages)

    def show_message(self, message: str) -> None:
        self.stepper.cancel()
        self.pages = []
        self.view.show_papers((), message)
        self.count.setText("No pages")

    def _add(self, page: Page) -> None:
        self.pages.append(page)
        self._cards += page.cards

    def _advanced(self) -> None:
        self.view.lay_out()
        if self.pages:
            options, text = self.pages[0].sheet.options, count_noun(len(self.pages), "page")
            if options.is_duplex:
                text += f" on {count_noun((len(self.pages) + 1) // 2, 'sheet')}"
            if self._cards:
                text += f", {count_noun(self._cards, 'card')}"
            self.count.setText(text + " so far…" * self.stepper.is_running)
