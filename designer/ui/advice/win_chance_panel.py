"""The chance that a style's students beat those of Table 68, level by level."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from designer.cores import share_out
from designer.printing.layout.emblems import style_colour
from designer.rules import Style
from designer.rules.advice.comparison import compare_win_chances, strip_to_numbers
from designer.rules.advice.duels.duel import NO_NUMBERS
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.win_chances import DUEL_LEVELS, WinChances, tell_what_stands_out
from designer.rules.book.rule_sets import MULTIVERSER
from designer.rules.words import join_words, shorten
from designer.ui.advice.delayed_job import DelayedJob
from designer.ui.advice.line_plot import ChancePlot, Legend, PlotLine
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import Prose
from designer.ui.widgets.layouts import column, panel
from designer.ui.widgets.plain_text import escape_markup
from designer.ui.workspace import Workspace

_MOST_REMEMBERED = 200
# Long enough for the click that caused it to be painted first.
_PAUSE_MS = 50


class WinChancePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._styles: Sequence[Style] = ()
        # The rulebook, the class and the rule set that `_found` holds for.
        self._assumptions: object = None
        self._found: dict[Style, WinChances] = {}
        # The styles that the job is working on.
        self._asked: list[Style] = []
        self.text = Prose("Chance to win")
        self.text.fit_text()
        self.plot = ChancePlot("The chance to win, with both at the same level", "Level")
        self.plot.setMinimumHeight(em(12))
        self.legend = Legend()
        plot = panel((self.plot, 1), self.legend, gap=0.1, margin=0.5)
        self.setLayout(column(self.text, (plot, 1), gap=0.3))
        self.job = DelayedJob(workspace.duel_worker, self, _PAUSE_MS, self._start_job)
        self.job.advanced.connect(self._keep_chances)
        self.job.finished.connect(self._keep_chances)
        self.job.failed.connect(lambda why: self.text.show_markup(escape_markup(why)))

    @property
    def is_working(self) -> bool:
        return self.job.is_working

    def show_styles(self, styles: Sequence[Style]) -> None:
        self._styles = styles
        yardstick = self._workspace.yardstick
        assumptions = (self._workspace.book, yardstick.character_class, yardstick.counted_by)
        if assumptions != self._assumptions or len(self._found) > _MOST_REMEMBERED:
            self._assumptions = assumptions
            self._found = {}
            self.stop()
        wanted = dict.fromkeys(map(strip_to_numbers, styles))
        missing = [style for style in wanted if not self._chances_of(style).is_finished]
        if missing != self._asked:
            self.stop()
            self._asked = missing
            if missing:
                self.job.start_soon()
        self._show_chances()

    def stop(self) -> None:
        self.job.stop()
        self._asked = []

    def _start_job(self) -> None:
        yardstick = self._workspace.yardstick
        self.job.start(
            compare_win_chances,
            self._workspace.book,
            self._asked,
            yardstick.character_class,
            yardstick.counted_by,
            share_out,
        )

    def _keep_chances(self, found: dict[Style, WinChances]) -> None:
        self._found |= found
        self._show_chances()

    def _chances_of(self, style: Style) -> WinChances:
        return self._found.get(strip_to_numbers(style), WinChances())

    def _show_chances(self) -> None:
        paragraphs = [self._describe(style) for style in self._styles]
        if self._workspace.rule_set == MULTIVERSER:
            paragraphs.append(escape_markup(f"{NO_NUMBERS} These figures are by the Book."))
        self.text.show_markup("<br>".join(paragraphs))
        lines = self._make_lines()
        self.plot.show_lines(range(DUEL_LEVELS[0], DUEL_LEVELS[-1] + 1), lines)
        self.legend.show_lines(lines)

    def _describe(self, style: Style) -> str:
        chances = self._chances_of(style)
        name = shorten(style.title)
        if len(chances.by_level) < len(DUEL_LEVELS):
            headline = f"{name} is fighting its duels…"
            sentence = _tell_so_far(chances)
        else:
            headline = f"{name} wins {whole_percent(chances.mean)} of its duels."
            sentence = tell_what_stands_out(chances)
        if len(self._styles) > 1:
            return f"<b>{escape_markup(headline)}</b> {escape_markup(sentence)}"
        large = f"font-size:{em(1.35)}px; font-weight:bold"
        return (
            f'<span style="{large}">{escape_markup(headline)}</span><br>{escape_markup(sentence)}'
        )

    def _make_lines(self) -> list[PlotLine]:
        """Return a line for each rival of one style, or only the averages of several."""
        book = self._workspace.book
        if len(self._styles) > 1:
            return [
                PlotLine(style.title, style_colour(book, style), self._chances_of(style).by_level)
                for style in self._styles
            ]
        chances = self._chances_of(self._styles[0])
        lines = [PlotLine("Against all four", theme().text, chances.by_level)]
        for key, rival in book.styles.items():
            against_rival = chances.against.get(key, {})
            lines.append(PlotLine(rival.title, style_colour(book, rival), against_rival))
        return lines


def _tell_so_far(chances: WinChances) -> str:
    known = [
        f"{whole_percent(chance)} at level {level}" for level, chance in chances.by_level.items()
    ]
    if not known:
        return "Each student knows only what can have been learned by that level."
    return f"So far it wins {join_words(known)}."
