"""How strong one style is beside Table 68, or up to four beside each other."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from designer.printing.emblems import style_colour
from designer.rules import Style, style_numbers
from designer.rules.advice.comparison import Curves, Report, curves, essence, reports
from designer.rules.advice.strength import PLOTTED_ARMOR_CLASSES, PLOTTED_LEVELS
from designer.ui.advice.line_plot import Legend, Line, LinePlot
from designer.ui.advice.strength_table import strength_html
from designer.ui.advice.yardstick_bar import YardstickBar
from designer.ui.jobs import Job
from designer.ui.widgets.basics import Prose, check_box
from designer.ui.widgets.layouts import column, panel, row
from designer.ui.widgets.plain_text import escaped
from designer.ui.workspace import Workspace

MOST_COMPARED = 4
_MOST_REMEMBERED = 200
# Long enough for the click that caused it to be painted first.
_PAUSE_MS = 40


class StrengthPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._styles: Sequence[Style] = ()
        self._asked: object = None
        self._reports: dict[Style, Report] = {}
        self._curves: dict[Style, Curves] = {}
        self.bar, self.text = YardstickBar(workspace), Prose("Strength")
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
            column(
                row((self.bar, 1), self.beside), (self.text, 6), self.progress, (plots, 5), gap=0.2
            )
        )
        self.text.keep_snug(12)
        self.job = Job(workspace.worker, self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._work)
        self.job.finished.connect(self._take)
        self.job.failed.connect(self._fail)
        self.job.progressed.connect(self.progress.setValue)
        self.bar.changed.connect(self._refresh)
        self.beside.clicked.connect(self._refresh)
        workspace.rules_changed.connect(self._refresh)

    @property
    def is_working(self) -> bool:
        return self.job.is_running or self._pause.isActive()

    def show_styles(self, styles: Sequence[Style]) -> None:
        self._styles = styles
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.job.cancel()
        self._pause.stop()

    @property
    def _others(self) -> list[Style]:
        table_68 = self._workspace.book.styles.values() if self.beside.isChecked() else ()
        return [style for style in table_68 if style not in self._styles]

    def _missing(self, found: dict[Style, Report] | dict[Style, Curves]) -> list[Style]:
        every = dict.fromkeys(map(essence, (*self._styles, *self._others)))
        return [style for style in every if style not in found]

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        book, yardstick = self._workspace.book, self._workspace.yardstick
        self.job.cancel()
        self._pause.stop()
        if (book, yardstick) != self._asked or len(self._reports) > _MOST_REMEMBERED:
            self._asked, self._reports, self._curves = (book, yardstick), {}, {}
        if not 0 < len(self._styles) <= MOST_COMPARED:
            self._fail("Select a style, or up to four with Ctrl held, to compare them.")
        elif not all(
            style_numbers(book, s).attacks and style_numbers(book, s).damage for s in self._styles
        ):
            self._fail("A style needs its numbers before it can be weighed.")
        else:
            has_table, has_plots = not self._missing(self._reports), not self._missing(self._curves)
            self.text.show_markup(
                strength_html(book, self._styles, self._others, self._reports, yardstick)
                if has_table
                else "Working it out…"
            )
            self._plot(
                (*self._styles, *self._others) if has_plots else (),
                "Working it out…" * (not has_plots),
            )
            is_done = has_table and has_plots
            self.progress.setValue(0)
            self.progress.setHidden(is_done)
            if not is_done:
                self._pause.start()

    def _work(self) -> None:
        book, yardstick = self._workspace.book, self._workspace.yardstick
        if missing := self._missing(self._reports):
            self.job.start(reports, book, missing, yardstick)
        else:
            self.job.start(curves, book, self._missing(self._curves), yardstick)

    def _take(self, found: dict[Style, Report | Curves]) -> None:
        for style, each in found.items():
            if isinstance(each, Report):
                self._reports[style] = each
            else:
                self._curves[style] = each
        self._refresh()

    def _fail(self, why: str) -> None:
        self.text.show_markup(escaped(why))
        self._plot((), " ")
        self.progress.hide()

    def _plot(self, styles: Sequence[Style], note: str) -> None:
        book = self._workspace.book
        for at, (plot, xs) in enumerate(
            ((self.by_armor, PLOTTED_ARMOR_CLASSES), (self.by_level, PLOTTED_LEVELS))
        ):
            lines = [
                Line(s.title, style_colour(book, s), self._curves[essence(s)][at]) for s in styles
            ]
            plot.show_lines(xs, lines, note)
            self.legend.show_lines(lines)
