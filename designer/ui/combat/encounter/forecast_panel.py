"""The top of an encounter: how it is likely to go, and making it easy, hard or even."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from designer.cores import share_out
from designer.rules.advice.difficulty import (
    DIFFICULTIES,
    Adjustment,
    Dial,
    adjust_encounter,
    list_dials,
)
from designer.rules.advice.forecast import (
    Forecast,
    forecast_encounter,
    tell_chance,
    tell_course,
    tell_what_is_left_out,
)
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.jobs import Job
from designer.ui.widgets.basics import Remark, Title, button, label, make_tooltip
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import change_role, column, panel, put_in_frame, row

_EMPTY = "Add someone to each side, and the app plays the fight thousands of times."


class ForecastPanel(QWidget):
    changed = Signal()

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.forecast: Forecast | None = None
        # What the forecast is of, or is being made of.
        self._question: object = None
        # Until the user picks one, the likeliest is shown.
        self._chosen_dial: Dial | None = None
        self._difficulty = ""
        self.headline = Title(1.75, heading=False)
        self.bar = QProgressBar(textVisible=False)
        self.course = label(wrap=True)
        self.left_out = Remark("muted")
        self.dial = DropDown("What to change")
        self.difficulties = {
            name: button(name, partial(self._adjust, name), hint=f"The party wins {chance:.0%}.")
            for name, chance in DIFFICULTIES.items()
        }
        self.objection = Remark("error")
        self.job = Job(open_fight.workspace.duel_worker, self)
        self.adjusting = Job(open_fight.workspace.duel_worker, self)
        self._lay_out()

        self.dial.activated.connect(self._keep_dial)
        self.job.advanced.connect(self._show_forecast)
        self.job.finished.connect(self._show_forecast)
        self.job.failed.connect(partial(self._show_no_forecast, "There is no forecast"))
        self.adjusting.finished.connect(self._take_adjustment)
        self.adjusting.failed.connect(lambda why: self._take_adjustment(Adjustment(None, why)))

    def refresh(self) -> None:
        open_fight = self._open_fight
        # Its name and its log make no difference.
        fight = replace(open_fight.fight, name="", log=())
        question = (open_fight.book, open_fight.rules, fight)
        if question == self._question:
            return
        self._question = question
        self.job.cancel()
        self.adjusting.cancel()
        self.objection.setText("")
        dials = list_dials(fight) if fight.has_two_sides else {}
        self.dial.set_choices(dials)
        self.dial.choose(self._chosen_dial)
        self._making.setVisible(bool(dials))
        self.left_out.setText(tell_what_is_left_out(*question) if fight.has_two_sides else "")
        if fight.has_two_sides:
            self._show_no_forecast("Working it out…", " ")
            self.job.start(forecast_encounter, *question, share_out)
        else:
            self._show_no_forecast("Who fights?", _EMPTY)

    def hideEvent(self, event: QHideEvent) -> None:
        """The worker does one sum at a time, and the next screen may have one."""
        if (self.job.is_running or self.adjusting.is_running) and not event.spontaneous():
            self.job.cancel()
            self.adjusting.cancel()
            self._question = None

    def _lay_out(self) -> None:
        self.dial.setMinimumContentsLength(12)
        buttons = self.difficulties.values()
        making = row(label("Make it"), *buttons, label("by changing"), (self.dial, 1), gap=0.35)
        self._making = put_in_frame(making)
        parts = (self.headline, self.bar, self.course, self.left_out, self._making, self.objection)
        self.setLayout(column(panel(*parts, gap=0.3)))

    def _keep_dial(self) -> None:
        self._chosen_dial = self.dial.chosen

    def _show_no_forecast(self, headline: str, why: str) -> None:
        self.forecast = None
        self.headline.setText(headline)
        change_role(self.headline, "muted")
        self.course.setText(why)
        self.bar.setValue(0)
        self.changed.emit()

    def _show_forecast(self, forecast: Forecast) -> None:
        fight = self._open_fight.fight
        self.forecast = forecast
        self.headline.setText(tell_chance(fight, forecast.wins[0]))
        change_role(self.headline, "")
        runs = f"The app played {forecast.runs:,} bouts"
        margin = f"{runs}, so that may be off by {forecast.margin:.1%}."
        self.headline.setToolTip(make_tooltip(margin))
        self.course.setText(tell_course(fight, forecast))
        self.bar.setValue(round(100 * forecast.wins[0]))
        self.changed.emit()

    def _adjust(self, difficulty: str) -> None:
        """It goes ahead of a forecast that is still being made."""
        open_fight = self._open_fight
        self._difficulty = difficulty.lower()
        self._keep_dial()
        self.job.cancel()
        question = (open_fight.book, open_fight.rules, open_fight.fight, self.dial.chosen)
        self.adjusting.start(
            adjust_encounter, *question, DIFFICULTIES[difficulty], self.forecast, share_out
        )
        self.objection.setText("")
        self.headline.setText(f"Making it {self._difficulty}…")
        change_role(self.headline, "muted")

    def _take_adjustment(self, adjustment: Adjustment) -> None:
        self._question = None
        if adjustment.fight:
            text = f"Make it {self._difficulty}"
            self._open_fight.set(text, participants=adjustment.fight.participants)
        self.refresh()
        if adjustment.fight:
            self._open_fight.workspace.announced.emit(adjustment.sentence)
        else:
            self.objection.setText(adjustment.sentence)
