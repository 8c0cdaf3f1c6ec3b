"""What students of some styles make of one round, beside those of Table 68."""

from collections.abc import Sequence

from PySide6.QtWidgets import QProgressBar, QWidget

from designer.printing.layout.emblems import style_colour
from designer.rules import Style
from designer.rules.advice.comparison import (
    Curves,
    Report,
    make_curves,
    make_reports,
    strip_to_numbers,
)
from designer.rules.advice.strength import PLOTTED_ARMOR_CLASSES, PLOTTED_LEVELS
from designer.ui.advice.delayed_job import DelayedJob
from designer.ui.advice.line_plot import Legend, LinePlot, PlotLine
from designer.ui.advice.strength_table import write_strength_table
from designer.ui.advice.yardstick_bar import YardstickBar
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
        # The rulebook and the yardstick that the reports and the curves hold for.
        self._assumptions: object = None
        self._reports: dict[Style, Report] = {}
        self._curves: dict[Style, Curves] = {}
        self.bar = YardstickBar(workspace, with_class=False)
        self.text = Prose("One round")
        self.with_table_68 = check_box(
            "Show the game's styles", True, "Set the game's four styles beside these"
        )
        self.by_armor = LinePlot("Damage a round, by the foe's AC", "AC")
        self.by_level = LinePlot("Damage a round, by level", "Level")
        self.legend = Legend()
        self.progress = QProgressBar(textVisible=False)
        keeps_room = self.progress.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(keeps_room)
        plots = panel(
            (row(self.by_armor, self.by_level, gap=1), 1), self.legend, gap=0.1, margin=0.5
        )
        self.setLayout(
            column(
                row((self.bar, 1), self.with_table_68),
                self.text,
                self.progress,
                (plots, 1),
                gap=0.2,
            )
        )
        self.text.fit_text()
        plots.setMinimumHeight(em(13))
        self.job = DelayedJob(workspace.worker, self, _PAUSE_MS, self._start_job)
        self.job.finished.connect(self._keep_results)
        self.job.failed.connect(self._show_failure)
        self.job.progressed.connect(self.progress.setValue)
        self.bar.changed.connect(self._refresh)
        self.with_table_68.clicked.connect(self._refresh)

    @property
    def is_working(self) -> bool:
        return self.job.is_working

    def show_styles(self, styles: Sequence[Style]) -> None:
        self._styles = styles
        self._refresh()

    def stop(self) -> None:
        self.job.stop()

    @property
    def _table_68_styles(self) -> list[Style]:
        """Those that are to be set beside the chosen styles, and are not among them."""
        if not self.with_table_68.isChecked():
            return []
        return [
            style for style in self._workspace.book.styles.values() if style not in self._styles
        ]

    @property
    def _all_styles(self) -> list[Style]:
        return [*self._styles, *self._table_68_styles]

    def _list_missing(self, found: dict[Style, Report] | dict[Style, Curves]) -> list[Style]:
        wanted = dict.fromkeys(map(strip_to_numbers, self._all_styles))
        return [style for style in wanted if style not in found]

    def _refresh(self) -> None:
        book = self._workspace.book
        yardstick = self._workspace.yardstick
        self.job.stop()
        if (book, yardstick) != self._assumptions or len(self._reports) > _MOST_REMEMBERED:
            self._assumptions = (book, yardstick)
            self._reports = {}
            self._curves = {}
        has_table = not self._list_missing(self._reports)
        has_plots = not self._list_missing(self._curves)
        if has_table:
            table = write_strength_table(
                book, self._styles, self._table_68_styles, self._reports, yardstick
            )
            self.text.show_markup(table)
        else:
            self.text.show_markup(_WORKING)
        if has_plots:
            self._show_plots(self._all_styles, "")
        else:
            self._show_plots((), _WORKING)
        self.progress.setValue(0)
        self.progress.setHidden(has_table and has_plots)
        if not (has_table and has_plots):
            self.job.start_soon()

    def _start_job(self) -> None:
        book = self._workspace.book
        yardstick = self._workspace.yardstick
        if missing := self._list_missing(self._reports):
            self.job.start(make_reports, book, missing, yardstick)
        else:
            self.job.start(make_curves, book, self._list_missing(self._curves), yardstick)

    def _keep_results(self, found: dict[Style, Report | Curves]) -> None:
        for style, result in found.items():
            if isinstance(result, Report):
                self._reports[style] = result
            else:
                self._curves[style] = result
        self._refresh()

    def _show_failure(self, why: str) -> None:
        self.text.show_markup(escape_markup(why))
        self._show_plots((), " ")
        self.progress.hide()

    def _show_plots(self, styles: Sequence[Style], note: str) -> None:
        book = self._workspace.book
        armor_lines = []
        level_lines = []
        for style in styles:
            colour = style_colour(book, style)
            by_armor, by_level = self._curves[strip_to_numbers(style)]
            armor_lines.append(PlotLine(style.title, colour, by_armor))
            level_lines.append(PlotLine(style.title, colour, by_level))
        self.by_armor.show_lines(PLOTTED_ARMOR_CLASSES, armor_lines, note)
        self.by_level.show_lines(PLOTTED_LEVELS, level_lines, note)
        self.legend.show_lines(level_lines)
