"""The odds of a round, in figures, a plot and a list of chances."""

from fractions import Fraction

from PySide6.QtWidgets import QProgressBar, QWidget

from designer.rules import Odds
from designer.rules.odds.endings import HARMS, RISKS
from designer.rules.terms import SheetFigure
from designer.rules.words import write_percent
from designer.ui.combat.damage_plot import DamagePlot
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import Prose, label
from designer.ui.widgets.figures import FigureRow
from designer.ui.widgets.layouts import column, panel, row, sidebar

_EVENTS_BY_HEADING = {
    "THE TARGET ENDS UP": HARMS,
    "THE ATTACKER'S RISKS": RISKS,
}
_ONLY_DAMAGE = "These attacks can't stun, hold or floor the target, and they carry no risk."
_MEAN_DAMAGE = "Average damage"
_DROPPED = "Down to 0 hp"
_STOPPED = "Down, stunned or held"
_NO_DAMAGE = "No damage"
_LABELS = (_MEAN_DAMAGE, _DROPPED, _STOPPED, _NO_DAMAGE)


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = FigureRow(len(_LABELS), with_terms=False)
        self.plot = DamagePlot()
        self.chances = Prose("Chances at the round's end")
        self.progress = QProgressBar(textVisible=False)
        plot_panel = panel((self.plot, 1), self.progress, margin=0.5)
        self.left_out = label(role="muted", wrap=True)
        self.left_out.hide()
        details = row((plot_panel, 2), sidebar(self.chances, 13, 17.5), gap=0.4)
        self.setLayout(column(self.figures, self.left_out, (details, 1), gap=0.4))

    def show_nothing(self, why: str, *, working: bool = False) -> None:
        """Clear everything, so that an old figure is never left standing."""
        blank = "…" if working else "–"
        self.figures.show_figures([SheetFigure(name, blank, why) for name in _LABELS])
        self.plot.show_chances({}, 0, why)
        self.chances.show_markup("")
        self.left_out.hide()
        self.progress.setValue(0)
        self.progress.setVisible(working)

    def show_odds(self, odds: Odds, hit_points: int, left_out: str) -> None:
        self.left_out.setText(left_out)
        self.left_out.setVisible(bool(left_out))
        self.figures.show_figures(_list_figures(odds, hit_points))
        self.plot.show_chances(odds.damage_curve, hit_points, "The chance of each total of damage")
        self.progress.hide()
        self.chances.show_markup(_write_chances(odds))


def _list_figures(odds: Odds, hit_points: int) -> list[SheetFigure]:
    mean = float(odds.mean_damage)
    return [
        SheetFigure(
            label=_MEAN_DAMAGE,
            value=f"{mean:.1f}",
            terms=f"The average over every fall of the dice: {mean:.3f}",
        ),
        SheetFigure(
            label=_DROPPED,
            value=write_percent(odds.drops(hit_points)),
            terms=f"The chance of {hit_points} damage or more",
        ),
        SheetFigure(
            label=_STOPPED,
            value=write_percent(odds.stops(hit_points)),
            terms="The chance that it ends the round at 0 hit points, helpless, stunned or held",
        ),
        SheetFigure(
            label=_NO_DAMAGE,
            value=write_percent(odds.no_damage),
            terms="The chance that no damage is done",
        ),
    ]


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
