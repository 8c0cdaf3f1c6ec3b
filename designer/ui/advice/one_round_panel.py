"""What students of some styles make of one round, beside those of Table 68."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from designer.printing.emblems import style_colour
from designer.rules import Style
from designer.rules.advice.comparison import (
    Curves,
    Report,
    make_curves,
    make_reports,
    strip_to_numbers,
)
from designer.rules.advice.strength import PLOTTED_ARMOR_CLASSES, PLOTTED_LEVELS
from designer.ui.advice.line_plot import Legend, LinePlot, PlotLine
from designer.ui.advice.strength_table import strength_html
from designer.ui.advice.yardstick_bar import YardstickBar
from designer.ui.jobs import Job
from designer.ui.text_size import em
from designer.ui.widgets.basics import Prose, check_box
from designer.ui.widgets.layouts import column, panel, row
from designer.ui.widgets.plain_text import escape_markup
from designer.ui.workspace import Workspace

_MOST_REMEMBERED = 200
# Long enough for the click that caused it to be painted first.
_PAUSE_MS = 40
_WORKING = "Working it out…"


class OneRoundPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._styles: Sequence[Style] = ()
        self._asked: object = None
        self._reports: dict[Style, Report] = {}
        self._curves: dict[Style, Curves] = {}
        self.bar = YardstickBar(workspace, with_class=False)
        self.text = Prose("One round")
        self.beside = check_box("Table 68", True, "Set the game's four styles beside these")
        self.by_armor = LinePlot("Damage a round, by the foe's AC", "AC")
        self.by_level = LinePlot("Damage a round, by level", "Level")
        self.legend, self.progress = Legend(), QProgressBar(textVisible=False)
        keeps_room = self.progress.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(keeps_room)
        plots = panel(
            (row(self.by_armor, self.by_level, gap=1), 1), self.legend, gap=0.1, margin=0.5
        )
        self.setLayout(
            column(row((self.bar, 1), self.beside), self.text, self.progress, (plots, 1), gap=0.2)
        )
        self.text.fit_text()
        plots.setMinimumHeight(em(13))
        self.job = Job(workspace.worker, self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._work)
        self.job.finished.connect(self._take)
        self.job.failed.connect(self._fail)
        self.job.progressed.connect(self.progress.setValue)
        self.bar.changed.connect(self._refresh)
        self.beside.clicked.connect(self._refresh)

    @property
    def is_working(self) -> bool:
        return self.job.is_running or self._pause.isActive()

    def show_styles(self, styles: Sequence[Style]) -> None:
        self._styles = styles
        self._refresh()

    def stop(self) -> None:
        self.job.cancel()
        self._pause.stop()

    @property
    def _others(self) -> list[Style]:
        table_68 = self._workspace.book.styles.values() if self.beside.isChecked() else ()
        return [style for style in table_68 if style not in self._styles]

    def _missing(self, found: dict[Style, Report] | dict[Style, Curves]) -> list[Style]:
        every = dict.fromkeys(map(strip_to_numbers, (*self._styles, *self._others)))
        return [style for style in every if style not in found]

    def _refresh(self) -> None:
        book, yardstick = self._workspace.book, self._workspace.yardstick
        self.job.cancel()
        self._pause.stop()
        if (book, yardstick) != self._asked or len(self._reports) > _MOST_REMEMBERED:
            self._asked, self._reports, self._curves = (book, yardstick), {}, {}
        has_table = not self._missing(self._reports)
        has_plots = not self._missing(self._curves)
        if has_table:
            table = strength_html(book, self._styles, self._others, self._reports, yardstick)
            self.text.show_markup(table)
        else:
            self.text.show_markup(_WORKING)
        if has_plots:
            self._plot((*self._styles, *self._others), "")
        else:
            self._plot((), _WORKING)
        self.progress.setValue(0)
        self.progress.setHidden(has_table and has_plots)
        if not (has_table and has_plots):
            self._pause.start()

    def _work(self) -> None:
        book, yardstick = self._workspace.book, self._workspace.yardstick
        if missing := self._missing(self._reports):
            self.job.start(make_reports, book, missing, yardstick)
        else:
            self.job.start(make_curves, book, self._missing(self._curves), yardstick)

    def _take(self, found: dict[Style, Report | Curves]) -> None:
        for style, each in found.items():
            if isinstance(each, Report):
                self._reports[style] = each
            else:
                self._curves[style] = each
        self._refresh()

    def _fail(self, why: str) -> None:
        self.text.show_markup(escape_markup(why))
        self._plot((), " ")
        self.progress.hide()

    def _plot(self, styles: Sequence[Style], note: str) -> None:
        book = self._workspace.book
        for at, (plot, xs) in enumerate(
            ((self.by_armor, PLOTTED_ARMOR_CLASSES), (self.by_level, PLOTTED_LEVELS))
        ):
            lines = [
                PlotLine(s.title, style_colour(book, s), self._curves[strip_to_numbers(s)][at])
                for s in styles
            ]
            plot.show_lines(xs, lines, note)
            self.legend.show_lines(lines)
