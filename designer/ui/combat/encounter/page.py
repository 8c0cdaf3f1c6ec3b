"""An encounter: the two sides, how it is likely to go, and making it easy, hard or even."""

from dataclasses import replace
from functools import partial
from statistics import fmean

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontMetrics, QHideEvent, QTextCursor
from PySide6.QtWidgets import QDialog, QLayout, QProgressBar, QWidget

from designer.cores import share_out
from designer.rules.advice.difficulty import (
    DIFFICULTIES,
    Adjustment,
    Dial,
    adjust_encounter,
    list_dials,
)
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.forecast import (
    Forecast,
    forecast_encounter,
    tell_chance,
    tell_course,
    tell_verdict,
    tell_what_is_left_out,
    watch_bout,
)
from designer.rules.fighters.sheet import rank_of
from designer.rules.fights import encounter
from designer.rules.fights.encounter import Group
from designer.rules.fights.party import FOES_SIDE, PARTY_SIDE
from designer.rules.fights.record import SIDES, TARGETING
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.words import sentence_case
from designer.ui.combat.encounter.group_panel import GroupPanel
from designer.ui.combat.encounter.tournament import TournamentDialog
from designer.ui.combat.fight.log_view import LogView, list_cast
from designer.ui.combat.fight.menus import FightChooser
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.painted_list import RIGHT, PaintedList, PaintedRow, Words, wrap
from designer.ui.combat.picker import FighterPicker, Newcomers
from designer.ui.jobs import Job
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import (
    Remark,
    Title,
    button,
    check_box,
    label,
    make_tooltip,
)
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import (
    change_role,
    column,
    fit_screen,
    panel,
    put_in_frame,
    put_in_scroll_area,
    row,
    shelf,
    sidebar,
    with_role,
)

_EMPTY = "Add someone to each side, and the app plays the fight thousands of times."
_PICKER_HINTS = ("Add the party, or anyone by name", "Add a school, 4 bandits or a stat line")
_TARGETING_HINT = "A side that gangs up attacks the foe who began with the fewest hit points."
_SURPRISE_HINT = "This side does nothing in the first round."
_SAVING_HINT = "The tactics that the app chooses use nothing that is limited by the day."
_NO_ONE_YET = "Once someone is on a side, you can change their level and tactics here."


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


@frozen
class SideRow(PaintedRow):
    facts: str
    tactics: str = ""

    def describe(self) -> str:
        return f"{self.title}\n{self.facts}\n{self.tactics}"

    def lay_out(self, width: int) -> list[Words]:
        colours = theme()
        small = scaled_font(0.93)
        left = em(0.7)
        room = width - 2 * left
        title = wrap(self.title, scaled_font(1.05, bold=True), colours.text, left, em(0.35), room)
        facts = wrap(self.facts, small, colours.muted, left, title.area.bottom() + 1, room)
        # The facts go beside the name, where there is room for both.
        wanted = QFontMetrics(small).horizontalAdvance(self.facts)
        if QFontMetrics(title.font).horizontalAdvance(self.title) + em(1) + wanted < room:
            facts = facts._replace(area=title.area.adjusted(0, em(0.15), 0, 0), flags=RIGHT)
        below = facts.area.bottom() + 1
        return [title, facts, wrap(self.tactics, small, colours.text, left, below, room)]


class EncounterPage(QWidget):
    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self._groups: list[list[Group]] = [[] for _ in SIDES]
        # The id of one of the selected group.
        self._selected = ""
        self.chooser = FightChooser(open_fight)
        self.outlook = ForecastPanel(open_fight)
        self.headings = [with_role(Title(0.86, heading=False), "caption") for _ in SIDES]
        self.lists: list[PaintedList[SideRow]] = [PaintedList("") for _ in SIDES]
        self.pickers = [
            FighterPicker(open_fight.workspace, "", hint, has_foes=True, open_fight=open_fight)
            for hint in _PICKER_HINTS
        ]
        self.targeting = [DropDown("", TARGETING) for _ in SIDES]
        self.surprises = [check_box("Surprised", hint=_SURPRISE_HINT) for _ in SIDES]
        self.saves_powers = check_box("Save ki and daily powers", hint=_SAVING_HINT)
        self.panel = GroupPanel(open_fight)
        self.watch = button("Watch one bout", self._watch, hint="Read the log of one bout")
        self.print = button("Print…", self.print_cards)
        self.start = button("Start the fight", self._start, "primary")
        self._lay_out()
        self._connect()

    @property
    def selected(self) -> Group | None:
        groups = [group for side in self._groups for group in side]
        found = (each for each in groups if any(who.id == self._selected for who in each.members))
        return next(found, groups[-1] if groups else None)

    def refresh(self) -> None:
        fight = self._open_fight.fight
        self._groups = [encounter.list_groups(fight, side) for side in range(len(SIDES))]
        self.chooser.refresh()
        surprised = encounter.find_surprised_side(fight)
        for side, name in enumerate(self._open_fight.side_names):
            self.headings[side].setText(fight.side_names[side].upper())
            self.lists[side].setAccessibleName(sentence_case(name))
            self.pickers[side].setAccessibleName(f"Add to {name}")
            self.targeting[side].setAccessibleName(f"How {name} picks its targets")
            self.targeting[side].choose(fight.targeting[side])
            self.surprises[side].setChecked(surprised == side)
            self.surprises[side].setEnabled(bool(self._groups[side]))
        self.saves_powers.setChecked(fight.saves_daily_powers)
        self.print.setEnabled(bool(fight.participants))
        self.start.setEnabled(fight.has_two_sides)
        with QSignalBlocker(self.outlook):
            self.outlook.refresh()
        self._show_sides()

    def focus_next_step(self) -> None:
        self.pickers[FOES_SIDE if self._groups[PARTY_SIDE] else PARTY_SIDE].setFocus()

    def add(self, side: int, newcomers: Newcomers) -> None:
        self._open_fight.add(side, newcomers)
        self._selected = self._open_fight.fight.participants[-1].id
        self._show_selected()

    def print_cards(self) -> None:
        self.chooser.print_cards(self.outlook.forecast)

    def remove_selected(self) -> None:
        """Delete among the tactics, or in a field, is not meant for the whole group."""
        if self.selected and not self.panel.isAncestorOf(self.focusWidget()):
            self.panel.remove()

    def _lay_out(self) -> None:
        tournament = button(
            "Tournament…",
            lambda: TournamentDialog(self, self._open_fight.workspace).open(),
            hint="Have up to 8 characters or styles duel in pairs",
        )
        sides = [(self._lay_out_side(side), 1) for side in range(len(SIDES))]
        below = column(
            self.outlook,
            (row(*sides, gap=0.7), 1),
            row(self.saves_powers, None, self.watch, tournament, gap=0.3),
        )
        top = row((self.chooser, 1), self.print, self.start, gap=0.3)
        main = column(top, (put_in_scroll_area(below), 1))
        self._hint = label(_NO_ONE_YET, "muted", wrap=True)
        beside = put_in_scroll_area(column(self._hint, (self.panel, 100), None))
        self.setLayout(row((main, 3), sidebar(beside, 17, 23), gap=0.8))

    def _lay_out_side(self, side: int) -> QLayout:
        self.targeting[side].setToolTip(make_tooltip(_TARGETING_HINT))
        self.targeting[side].setMinimumWidth(em(8))
        ways = row(self.targeting[side], self.surprises[side], None)
        return column(
            self.headings[side], self.pickers[side], shelf(self.lists[side], 6.5), ways, gap=0.3
        )

    def _connect(self) -> None:
        self.outlook.changed.connect(self._show_sides)
        self.saves_powers.clicked.connect(self._change_play)
        for side, view in enumerate(self.lists):
            view.selectionModel().currentChanged.connect(partial(self._select_row, side))
            self.pickers[side].picked.connect(partial(self.add, side))
            self.targeting[side].activated.connect(self._change_play)
            self.surprises[side].clicked.connect(partial(self._change_surprise, side))

    def _change_surprise(self, side: int) -> None:
        surprised = side if self.surprises[side].isChecked() else None
        changed = encounter.with_surprise(self._open_fight.fight, surprised)
        self._open_fight.change("Change who is surprised", changed)

    def _change_play(self) -> None:
        self._open_fight.set(
            "Change how the sides fight",
            targeting=tuple(each.chosen for each in self.targeting),
            saves_daily_powers=self.saves_powers.isChecked(),
        )

    def _show_sides(self) -> None:
        self.watch.setEnabled(self.outlook.forecast is not None)
        for view, groups in zip(self.lists, self._groups, strict=True):
            view.show_rows([self._make_row(group) for group in groups])
        self._show_selected()

    def _make_row(self, group: Group) -> SideRow:
        facts = [encounter.tell_hit_points(group)]
        if group.first.character and not group.first.is_student:
            facts.insert(0, rank_of(self._open_fight.book, group.first.character))
        forecast = self.outlook.forecast
        if forecast is None:
            return SideRow(shorten(group.title), ", ".join(facts))
        falls = whole_percent(fmean(forecast.falls[who.id] for who in group.members))
        facts.append(f"{'each goes' if len(group.members) > 1 else 'goes'} down in {falls}")
        return SideRow(shorten(group.title), ", ".join(facts), forecast.ways[group.first.id])

    def _select_row(self, side: int, index: QModelIndex, _before: QModelIndex) -> None:
        if index.isValid():
            self._selected = self._groups[side][index.row()].first.id
            self._show_selected()

    def _show_selected(self) -> None:
        group = self.selected
        self._hint.setVisible(group is None)
        self.panel.setVisible(group is not None)
        for view, groups in zip(self.lists, self._groups, strict=True):
            at = groups.index(group) if group in groups else -1
            with QSignalBlocker(view.selectionModel()):
                view.setCurrentIndex(view.rows.index(at))
            view.viewport().update()
        if group:
            self.panel.show_group(group, self.outlook.forecast)

    def _watch(self) -> None:
        assert self.outlook.forecast
        WatchDialog(self, self._open_fight, self.outlook.forecast).open()

    def _start(self) -> None:
        """Everyone begins with the style and the weapon that the forecast gave them."""
        forecast = self.outlook.forecast
        fight = encounter.with_everyones_arms(
            self._open_fight.fight, forecast.arms if forecast else {}
        )
        self._open_fight.change("Start the fight", replace(fight, is_started=True))


class WatchDialog(QDialog):
    def __init__(self, parent: QWidget, open_fight: OpenFight, forecast: Forecast) -> None:
        super().__init__(parent)
        self.setWindowTitle("One bout")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        workspace = open_fight.workspace
        self._play = partial(
            watch_bout, open_fight.book, open_fight.rules, open_fight.fight, forecast, workspace.rng
        )
        self.verdict = Title(1.45, heading=False)
        self.log = LogView(workspace)
        another = button("Watch another", self._watch, "primary")
        buttons = row(button("Share…", self.log.share), None, button("Close", self.reject), another)
        self.setLayout(column(self.verdict, (self.log, 1), buttons, gap=0.6, margin=1))
        fit_screen(self, 52, 42)
        another.setFocus()
        self._watch()

    def _watch(self) -> None:
        fight = self._play()
        self.verdict.setText(tell_verdict(fight))
        self.log.show_log(fight.log, list_cast(fight))
        self.log.moveCursor(QTextCursor.MoveOperation.Start)
