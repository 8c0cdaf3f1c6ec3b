"""The odds of a round, in figures, a plot and a list of chances."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPen
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from designer.rules import Odds
from designer.rules.odds.endings import HARMS, RISKS
from designer.rules.odds.exact import FIGURE_LABELS, find_likely_totals, list_round_figures
from designer.rules.terms import SheetFigure
from designer.rules.words import write_percent
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import Prose, Remark, label, make_tooltip
from designer.ui.widgets.layouts import column, panel, put_in_frame, row, shelf, sidebar, with_role
from designer.ui.widgets.plot import Plot

_MOST_VALUE_LETTERS = 24
# The axis goes a little above the tallest bar.
_HEADROOM = 1.08
_EVENTS_BY_HEADING = {
    "THE TARGET ENDS UP": HARMS,
    "THE ATTACKER'S RISKS": RISKS,
}
_ONLY_DAMAGE = "These attacks can't stun, hold or floor the target, and they carry no risk."


class FigureTile(QFrame):
    focused = Signal()

    def __init__(self) -> None:
        super().__init__()
        with_role(self, "figure")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.figure = SheetFigure("", "", "")
        self._value = label()
        self._value.setFont(scaled_font(1.75, bold=True))
        self._value.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._label = label(role="muted")
        self._label.setFont(scaled_font(0.85))
        self._label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self._value, self._label, gap=0, margin=0.35))

    def show_figure(self, figure: SheetFigure) -> None:
        self.figure = figure
        self._value.setText(figure.value[:_MOST_VALUE_LETTERS])
        self._label.setText(figure.label)
        self.setToolTip(make_tooltip(figure.terms))
        self.setAccessibleName(f"{figure.label} {figure.value}")
        self.setAccessibleDescription(figure.terms)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()


class FigureRow(QWidget):
    def __init__(self, count: int) -> None:
        super().__init__()
        self.tiles = [FigureTile() for _ in range(count)]
        self.terms = label(role="muted", wrap=True)
        self._explained_tile = self.tiles[0]
        for tile in self.tiles:
            tile.focused.connect(partial(self._show_terms, tile))
        equal_tiles = [(tile, 1) for tile in self.tiles]
        self.setLayout(column(row(*equal_tiles, gap=0.4), self.terms, gap=0.25))

    @property
    def values(self) -> dict[str, str]:
        return {tile.figure.label: tile.figure.value for tile in self.tiles}

    def show_figures(self, figures: Sequence[SheetFigure]) -> None:
        for tile, figure in zip(self.tiles, figures, strict=True):
            tile.show_figure(figure)
        self._show_terms(self._explained_tile)

    def _show_terms(self, tile: FigureTile) -> None:
        self._explained_tile = tile
        self.terms.setText(tile.figure.terms.replace("\n", ". "))


class DamagePlot(Plot):
    """The chance of each total. Those that drop the foe are past a marked line."""

    def __init__(self) -> None:
        super().__init__("The chance of each total of damage")
        self._chances: Mapping[int, float] = {}
        self._hit_points = 0

    def show_chances(self, chances: Mapping[int, float], hit_points: int, title: str) -> None:
        self._chances = chances
        self._hit_points = hit_points
        self.title = title
        self.xs = find_likely_totals(chances)
        self.top = min(1, max(chances.values(), default=1) * _HEADROOM)
        self.pick(None)

    def describe_point(self, x: int) -> str:
        or_more = min(1, sum(chance for total, chance in self._chances.items() if total >= x))
        exactly = write_percent(self._chances.get(x, 0))
        return f"{x} damage: {exactly}. {x} or more: {write_percent(or_more if x else 1)}"

    def y_label(self, y: float) -> str:
        return f"{round(y * 100, 3):g}%"

    def draw(self, painter: QPainter) -> None:
        colours = theme()
        area = self.area
        pitch = area.width() / len(self.xs)
        # Bars that are too thin for gaps overlap a little, so that no seams show.
        width = pitch * 0.8 if pitch > 4 else pitch + 0.5
        width = max(1, min(width, em(3)))
        for x in self.xs:
            tip = self.point_of(x, self._chances.get(x, 0))
            ink = colours.accent if x >= self._hit_points else colours.edge
            bar = QRectF(tip.x() - width / 2, tip.y(), width, area.bottom() - tip.y())
            painter.fillRect(bar, QColor(colours.text if x == self.picked else ink))
        if self._hit_points in self.xs:
            self._mark_hit_points(painter)

    def _mark_hit_points(self, painter: QPainter) -> None:
        area = self.area
        line_x = self.point_of(self._hit_points - 0.5, 0).x()
        painter.setPen(QPen(QColor(theme().accent), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(line_x, area.top()), QPointF(line_x, area.bottom()))
        words = f" {self._hit_points} or more brings it to 0 hp "
        words_width = painter.fontMetrics().horizontalAdvance(words)
        fits_on_the_right = line_x + words_width < area.right()
        words_x = line_x if fits_on_the_right else line_x - words_width
        painter.drawText(QPointF(words_x, area.top() + 2), words)


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = FigureRow(len(FIGURE_LABELS))
        self.figures.terms.hide()
        self.plot = DamagePlot()
        self.chances = Prose("Chances at the round's end")
        self.progress = QProgressBar(textVisible=False)
        plot_panel = panel((self.plot, 1), self.progress, margin=0.5)
        self.left_out = Remark("muted")
        details = row((plot_panel, 2), sidebar(self.chances, 13, 17.5), gap=0.4)
        self.setLayout(
            column(self.figures, self.left_out, shelf(put_in_frame(details), 9), gap=0.4)
        )

    def show_nothing(self, why: str, *, working: bool = False) -> None:
        """Clear everything, so that an old figure is never left standing."""
        blank = "…" if working else "–"
        self.figures.show_figures([SheetFigure(name, blank, why) for name in FIGURE_LABELS])
        self.plot.show_chances({}, 0, why)
        self.chances.show_markup("")
        self.left_out.setText("")
        self.progress.setValue(0)
        self.progress.setVisible(working)

    def show_odds(self, odds: Odds, hit_points: int, left_out: str) -> None:
        self.left_out.setText(left_out)
        self.figures.show_figures(list_round_figures(odds, hit_points))
        self.plot.show_chances(odds.damage_curve, hit_points, "The chance of each total of damage")
        self.progress.hide()
        self.chances.show_markup(_write_chances(odds))


def _write_chances(odds: Odds) -> str:
    """Return an HTML table of how the round may end, without what can't happen."""
    rows: list[str] = []
    for title, events in _EVENTS_BY_HEADING.items():
        chances = {name: odds.chance(event) for event, name in events.items()}
        lines = [_write_chance(name, chance) for name, chance in chances.items() if chance]
        if lines:
            rows.append(_write_heading(title, space_above=em(0.4) if rows else 0))
            rows += lines
    if not rows:
        return f'<span style="color:{theme().muted}">{_ONLY_DAMAGE}</span>'
    return f'<table width="100%" cellspacing="1">{"".join(rows)}</table>'


def _write_heading(title: str, space_above: int) -> str:
    look = f"color:{theme().accent}; padding-top:{space_above}px"
    return f'<tr><td colspan="2" style="{look}"><small><b>{title}</b></small></td></tr>'


def _write_chance(name: str, chance: Fraction) -> str:
    return f'<tr><td>{name}</td><td align="right"><b>{write_percent(chance)}</b></td></tr>'
