"""The odds of a round, in figures, a plot and a list of chances."""

from fractions import Fraction

from PySide6.QtWidgets import QProgressBar, QWidget

from designer.rules import Odds
from designer.rules.terms import SheetFigure
from designer.rules.words import write_percent
from designer.ui.combat.damage_plot import DamagePlot
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import Prose
from designer.ui.widgets.figures import FigureRow
from designer.ui.widgets.layouts import column, panel, row, sidebar

_TARGET = {
    "stunned": "Stunned",
    "helpless": "Incapacitated or paralyzed",
    "held": "Held",
    "disarmed": "Disarmed or trapped",
    "target_prone": "Floored",
    "in_pain": "In pain",
    "maimed": "A limb useless",
}
_ATTACKER = {
    "attacker_falls": "Falls",
    "attacker_prone": "Ends prone",
    "attacker_loses_attack": "Loses its next attack",
    "attacker_loses_initiative": "Loses initiative",
    "attacker_exposed": "Was open to attack",
    "attacker_disarmed": "Disarmed",
    "attacker_hurt": "Hurt",
}
_LABELS = ("Mean damage", "Down to 0 hp", "Down, stunned or held", "No damage")


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = FigureRow(len(_LABELS), with_terms=False)
        self.plot = DamagePlot()
        self.chances = Prose("Chances at the round's end")
        self.progress = QProgressBar(textVisible=False)
        left = column(self.figures, (panel((self.plot, 1), self.progress, margin=0.5), 1), gap=0.4)
        self.setLayout(row((left, 2), sidebar(self.chances, 12, 17.5), gap=0.4))

    def show_nothing(self, why: str, *, working: bool = False) -> None:
        """An old figure is never left standing."""
        self.figures.show_figures(
            [SheetFigure(name, "…" if working else "–", why) for name in _LABELS]
        )
        self.plot.show_chances({}, 0, why)
        self.chances.show_markup("")
        self.progress.setValue(0)
        self.progress.setVisible(working)

    def show_odds(self, odds: Odds, hit_points: int) -> None:
        values = (
            f"{float(odds.mean_damage):.1f}",
            *map(write_percent, (odds.drops(hit_points), odds.stops(hit_points), odds.no_damage)),
        )
        terms = (
            f"The average over every fall of the dice: {float(odds.mean_damage):.3f}",
            f"The chance of {hit_points} damage or more",
            "The chance that it ends the round at 0 hit points, helpless, stunned or held",
            "The chance that no damage is done",
        )
        self.figures.show_figures(
            [SheetFigure(*each) for each in zip(_LABELS, values, terms, strict=True)]
        )
        self.plot.show_chances(odds.damage_curve, hit_points, "The chance of each total of damage")
        self.progress.hide()
        lines = ""
        for title, events in (("THE TARGET ENDS", _TARGET), ("THE ATTACKER'S RISKS", _ATTACKER)):
            look = f"color:{theme().accent}; padding-top:{em(0.4) * bool(lines)}px"
            lines += f'<tr><td colspan="2" style="{look}"><small><b>{title}</b></small></td></tr>'
            lines += "".join(_line(name, odds.chance(event)) for event, name in events.items())
        self.chances.show_markup(f'<table width="100%" cellspacing="1">{lines}</table>')


def _line(name: str, chance: Fraction) -> str:
    colour = theme().text if chance else theme().muted
    value = f"<b>{write_percent(chance)}</b>" if chance else write_percent(chance)
    return f'<tr style="color:{colour}"><td>{name}</td><td align="right">{value}</td></tr>'
