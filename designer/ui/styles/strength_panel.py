"""How strong a style is: the verdict, the chart of its wins, and when it is mastered."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from designer.cores import share_out
from designer.printing.layout.emblems import style_colour
from designer.rules import Style, style_numbers
from designer.rules.advice.duels.duel import NO_NUMBERS
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.win_chances import (
    DUEL_LEVELS,
    WinChances,
    compare_win_chances,
    name_strength,
    strip_to_numbers,
    tell_mastery,
    tell_what_stands_out,
)
from designer.rules.book.rulebook import MULTIVERSER
from designer.rules.names import shorten
from designer.ui.jobs import DelayedJob
from designer.ui.keys import SELECTING_KEY
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import Prose, Remark, caption, escape_markup, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, panel, put_in_scroll_area, row
from designer.ui.widgets.plot import ChancePlot, Legend, PlotLine
from designer.ui.workspace import Workspace

_MOST_COMPARED = 4
_MOST_REMEMBERED = 200
# Long enough for the click that caused it to be painted first.
_PAUSE_MS = 50


class Weighing(QObject):
    """Plays styles' duels in the background, and remembers how they went."""

    advanced = Signal()
    failed = Signal(str)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        # The rulebook and the yardstick that `_found` holds for.
        self._assumptions: object = None
        self._found: dict[Style, WinChances] = {}
        # The styles that the job is working on.
        self._asked: list[Style] = []
        self.job = DelayedJob(workspace.duel_worker, self, _PAUSE_MS, self._start_job)
        self.job.advanced.connect(self._keep_chances)
        self.job.finished.connect(self._keep_chances)
        self.job.failed.connect(self.failed)

    def weigh(self, styles: Sequence[Style]) -> None:
        """Turn to these styles, and leave any others."""
        assumptions = (self._workspace.book, self._workspace.yardstick)
        if assumptions != self._assumptions or len(self._found) > _MOST_REMEMBERED:
            self._assumptions = assumptions
            self._found = {}
            self.stop()
        wanted = dict.fromkeys(map(strip_to_numbers, styles))
        missing = [style for style in wanted if not self.chances_of(style).is_finished]
        if missing != self._asked or not self.job.is_working:
            self.stop()
            self._asked = missing
            if missing:
                self.job.start_soon()

    def stop(self) -> None:
        self.job.stop()
        self._asked = []

    def chances_of(self, style: Style) -> WinChances:
        """Return as much as is known so far."""
        return self._found.get(strip_to_numbers(style), WinChances())

    def _start_job(self) -> None:
        workspace = self._workspace
        self.job.start(
            compare_win_chances, workspace.book, self._asked, workspace.yardstick, share_out
        )

    def _keep_chances(self, found: dict[Style, WinChances]) -> None:
        self._found |= found
        self.advanced.emit()


class StrengthPanel(QWidget):
    """One style beside Table 68, or up to four beside each other."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._styles: Sequence[Style] = ()
        # A sentence for each of the styles.
        self._masteries: list[str] = []
        self.weighing = Weighing(workspace, self)
        self.classes = DropDown("Class")
        self.classes.setMinimumContentsLength(10)
        self.verdict = Prose("The verdict")
        self.verdict.fit_text()
        self.plot = ChancePlot("The chance to win, with both at the same level", "Level")
        self.plot.setMinimumHeight(em(9))
        self.legend = Legend()
        self.obstacle = Remark("muted")
        self.obstacle.setAlignment(Qt.AlignmentFlag.AlignTop)

        top = row(
            caption("Duels against the game's four styles"),
            None,
            label("Everyone's class"),
            self.classes,
        )
        chart = panel((self.plot, 1), self.legend, gap=0.1, margin=0.5)
        self._figures = put_in_scroll_area(column(top, self.verdict, (chart, 1), gap=0.4))
        self.setLayout(column(self.obstacle, self._figures))
        self.classes.activated.connect(self._change_class)
        self.weighing.advanced.connect(self._show_chances)
        self.weighing.failed.connect(lambda why: self.verdict.show_markup(escape_markup(why)))
        workspace.rules_changed.connect(self._refresh)

    def show_styles(self, styles: Sequence[Style]) -> None:
        self._styles = styles
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.weighing.stop()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        obstacle = self._find_obstacle()
        self.obstacle.setText(obstacle)
        self._figures.setVisible(not obstacle)
        if obstacle:
            self.weighing.stop()
            return
        book = self._workspace.book
        class_id = self._workspace.yardstick.character_class
        self.classes.show_choices(book.class_names, class_id)
        self._masteries = [tell_mastery(book, style, class_id) for style in self._styles]
        self.weighing.weigh(self._styles)
        self._show_chances()

    def _find_obstacle(self) -> str:
        """Return why the styles can't be weighed, or "" if they can."""
        if not 0 < len(self._styles) <= _MOST_COMPARED:
            return f"Select a style. To compare up to four, hold {SELECTING_KEY} and click them."
        for style in self._styles:
            numbers = style_numbers(self._workspace.book, style)
            if not (numbers.attacks and numbers.damage):
                return (
                    "This style has no AC, attacks or damage yet, so its strength can't be judged."
                )
        return ""

    def _change_class(self) -> None:
        self._workspace.weigh_styles_for(self.classes.chosen)
        self._refresh()

    def _show_chances(self) -> None:
        paragraphs = list(map(self._write_verdict, self._styles, self._masteries))
        if self._workspace.rule_set == MULTIVERSER:
            paragraphs.append(escape_markup(f"{NO_NUMBERS} These figures are by the Book."))
        self.verdict.show_markup("<br>".join(paragraphs))
        lines = self._make_lines()
        self.plot.show_lines(range(DUEL_LEVELS[0], DUEL_LEVELS[-1] + 1), lines)
        self.legend.show_lines(lines)

    def _write_verdict(self, style: Style, mastery: str) -> str:
        chances = self.weighing.chances_of(style)
        name = shorten(style.title)
        headline = f"{name} is fighting its duels…"
        if chances.has_every_level:
            word = name_strength(chances.mean)
            headline = f"{word}: {name} wins {whole_percent(chances.mean)} of its duels."
        if len(self._styles) > 1:
            return f"<b>{escape_markup(headline)}</b> {escape_markup(mastery)}"
        large = f"font-size:{em(1.5)}px; font-weight:bold"
        lines = [
            f'<span style="{large}">{escape_markup(headline)}</span>',
            escape_markup(tell_what_stands_out(chances)),
            escape_markup(mastery),
        ]
        return "<br>".join(lines)

    def _make_lines(self) -> list[PlotLine]:
        """Return a line for each rival of one style, or only the averages of several."""
        book = self._workspace.book
        chances_of = self.weighing.chances_of
        if len(self._styles) > 1:
            return [
                PlotLine(style.title, style_colour(book, style), chances_of(style).by_level)
                for style in self._styles
            ]
        chances = chances_of(self._styles[0])
        lines = [PlotLine("All four", theme().text, chances.by_level)]
        for key, rival in book.styles.items():
            against_rival = chances.against.get(key, {})
            lines.append(PlotLine(rival.title, style_colour(book, rival), against_rival))
        return lines
