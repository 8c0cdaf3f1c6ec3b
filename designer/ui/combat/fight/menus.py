"""The page's two menus: what the DM does in a fight, each with its key, and the fights."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules.advice.forecast import Forecast
from designer.rules.combat.ki import list_calls, uses_left
from designer.rules.combat.state import ROUNDS
from designer.rules.fights import dm, playing, steps
from designer.rules.fights.party import can_rest, list_party
from designer.rules.fights.record import GANG_UP, SIDES, SPREAD, Fight, Participant
from designer.rules.names import shorten
from designer.rules.text.abilities import describe_effects
from designer.rules.words import sentence_case
from designer.ui.combat.fight.dm_dialogs import EffectDialog, HarmDialog
from designer.ui.combat.fight.log_view import LogShare, list_cast
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.fight.roster import Roster
from designer.ui.exchange.sharing_dialog import SharingDialog
from designer.ui.studio.sources import FightSource
from designer.ui.studio.studio import Studio
from designer.ui.widgets.basics import (
    Button,
    escape_ampersands,
    make_tooltip,
    menu_button,
    scrolling_menu,
)
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import row, with_role
from designer.ui.widgets.small_dialog import ask_number, ask_text


def list_ki_users(open_fight: OpenFight) -> list[Participant]:
    """Return those who have a power to call on. The one whose turn it is comes first."""
    fight = open_fight.fight
    contenders = open_fight.live.battle.scene.contenders
    users = [
        who for who in fight.participants if who.is_in and list_calls(contenders[who.id].named)
    ]
    acting = fight.turns[0].who if fight.turns else ""
    return sorted(users, key=lambda who: who.id != acting)


def make_ki_menu(parent: QWidget, open_fight: OpenFight) -> QMenu:
    menu = scrolling_menu(parent)
    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(partial(_fill_ki_menu, menu, open_fight))
    return menu


def _fill_ki_menu(menu: QMenu, open_fight: OpenFight) -> None:
    """The first power that can be called on is ready for Enter."""
    live = open_fight.live
    menu.clear()
    for who in list_ki_users(open_fight):
        contender = live.contender(who.id)
        for power in list_calls(contender.named):
            text = f"{shorten(who.title)}: {power.title} ({uses_left(contender, power)} left)"
            step = partial(steps.call_on_ki, who=who.id, power=power)
            call = partial(open_fight.take, f"Call on {power.title}", step)
            item = menu.addAction(escape_ampersands(text), call)
            reason = steps.why_no_ki(live, who.id, power)
            item.setEnabled(not reason)
            item.setToolTip(make_tooltip(reason or describe_effects(live.book, power)))
    if ready := [item for item in menu.actions() if item.isEnabled()]:
        menu.setActiveAction(ready[0])


class KiButton(Button):
    """It is there only when someone who is about to act has a power to call on."""

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__("Ki")
        self._open_fight = open_fight
        with_role(self, "menu").setMenu(make_ki_menu(self, open_fight))
        self.setToolTip(make_tooltip("Call on a ki power (F4)"))

    def refresh(self) -> None:
        fight = self._open_fight.fight
        users = list_ki_users(self._open_fight)
        self.setVisible(any(not fight.turns or who is fight.actor for who in users))


class DmMenu(QMenu):
    def __init__(
        self, page: QWidget, open_fight: OpenFight, roster: Roster, show_odds: Callable[[], None]
    ) -> None:
        super().__init__(page)
        self._page = page
        self._open_fight = open_fight
        self._roster = roster
        self.ki_menu = make_ki_menu(page, open_fight)
        self._harm = self._add("Damage or healing…", "F2", self._ask_for_harm)
        self._effect = self._add("An effect…", "F3", self._ask_for_effect)
        self._ki = self._add("Call on ki…", "F4", self._offer_ki)
        self.addSeparator()
        self._side = self._add("Play this side's turn", "F5", self._play_side)
        self._rest = self._add("Play the rest of the fight", "F6", self._play_to_the_end)
        self._odds = self._add("Show the odds of this attack", "F7", show_odds)
        end_turn = partial(open_fight.take, "End the turn", steps.end_turn)
        self._end_turn = self._add("End this turn", "F8", end_turn)
        self.addSeparator()
        self.gangs = [self.addAction("", self._change_play) for _ in SIDES]
        self.saves_powers = self.addAction("The app saves ki and daily powers", self._change_play)
        self.chances = self.addAction("Show the chances to win")
        for action in (*self.gangs, self.saves_powers, self.chances):
            action.setCheckable(True)

    def refresh(self) -> None:
        """Nothing can cut in on a step that waits for a roll, which would be lost."""
        fight = self._open_fight.fight
        is_free = self._open_fight.pending is None
        for action in (self._harm, self._effect):
            action.setEnabled(is_free and bool(fight.participants))
        self._ki.setEnabled(is_free and bool(list_ki_users(self._open_fight)))
        for action in (self._side, self._odds, self._end_turn):
            action.setEnabled(is_free and bool(fight.turns))
        self._rest.setEnabled(is_free and fight.has_two_sides and not fight.winners)
        for side, name in enumerate(map(sentence_case, self._open_fight.side_names)):
            self.gangs[side].setText(escape_ampersands(f"{name} gangs up on the weakest"))
            self.gangs[side].setChecked(fight.targeting[side] == GANG_UP)
        self.saves_powers.setChecked(fight.saves_daily_powers)
        for action in (*self.gangs, self.saves_powers):
            action.setEnabled(is_free)

    def _change_play(self) -> None:
        self._open_fight.set(
            "Change how the app plays",
            targeting=tuple(GANG_UP if each.isChecked() else SPREAD for each in self.gangs),
            saves_daily_powers=self.saves_powers.isChecked(),
        )

    def _add(self, text: str, key: str, run: Callable[[], object]) -> QAction:
        action = self.addAction(text, run)
        action.setShortcut(key)
        # A shortcut works only while a widget that has its action is on show.
        self._page.addAction(action)
        return action

    def _ask_for_harm(self) -> None:
        selected = self._roster.current
        HarmDialog(self._page, self._open_fight, selected.id if selected else "").open()

    def _ask_for_effect(self) -> None:
        """Unless the DM has picked someone, it is most likely for the one whose turn it is."""
        fight = self._open_fight.fight
        usual = fight.actor if fight.turns else self._roster.current
        first = self._roster.chosen_by_user or usual
        EffectDialog(self._page, self._open_fight, first.id if first else "").open()

    def _offer_ki(self) -> None:
        middle = QPoint(self._page.width() // 3, self._page.height() // 3)
        self.ki_menu.popup(self._page.mapToGlobal(middle))

    def _play_side(self) -> None:
        fight = self._open_fight.fight
        side = fight.actor.side
        members = frozenset(who.id for who in fight.participants if who.side == side)
        self._open_fight.play(
            f"Play {self._open_fight.side_names[side]}", playing.play_side, members
        )

    def _play_to_the_end(self) -> None:
        everyone = frozenset((*self._open_fight.fight.names, *SIDES))
        self._open_fight.play("Play the rest of the fight", playing.play_to_the_end, everyone)


class FightChooser(QWidget):
    """Which encounter or fight is open, and what can be done with it as a whole."""

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.fights = DropDown("Encounter")
        self.menu = QMenu(self)
        self.setLayout(row((self.fights, 1), menu_button("Encounters", self.menu), gap=0.3))
        self.fights.activated.connect(lambda: open_fight.open(self.fights.chosen))
        self.menu.aboutToShow.connect(self._fill_menu)

    def refresh(self) -> None:
        fight = self._open_fight.fight
        fights = self._open_fight.workspace.fights
        names = {key: _name_fight(fights.things[key]) for key in fights.titles()}
        self.fights.show_choices(names | {fight.id: shorten(fight.title)}, fight.id)

    def print_cards(self, forecast: Forecast | None = None) -> None:
        """With a forecast, each card has the style, the weapon and the tactics that it played."""
        workspace = self._open_fight.workspace
        fight = self._open_fight.fight
        source = FightSource(
            workspace.book, forecast.arm(fight) if forecast else fight, workspace.rule_set
        )
        Studio(self, workspace.settings, source).open()

    def share_log(self) -> None:
        fight = self._open_fight.fight
        SharingDialog(
            self, LogShare(self._open_fight.workspace, fight.log, list_cast(fight))
        ).open()

    def _fill_menu(self) -> None:
        open_fight = self._open_fight
        fight = open_fight.fight
        menu = self.menu
        menu.clear()
        new = "New encounter, with the party" if list_party(open_fight.sheets) else "New encounter"
        menu.addAction(new, open_fight.open_next)
        if not fight.is_unbegun:
            menu.addAction("Fight this one again from its start", open_fight.fight_again)
        elif fight.is_started:
            text = "Go back to preparing it"
            menu.addAction(text, lambda: open_fight.set(text, is_started=False))
        menu.addSeparator()
        if open_fight.owes_sheets:
            menu.addAction("Put the wounds on the sheets", open_fight.keep_wounds)
        if can_rest(fight, open_fight.sheets):
            menu.addAction("Let the party rest…", partial(open_fight.ask_for_rest, self))
        menu.addSeparator()
        if not fight.is_encounter:
            menu.addAction("Print their cards…", lambda: self.print_cards())
        if fight.log:
            menu.addAction("Share the log…", self.share_log)
        menu.addAction("Rename…", self._ask_for_name)
        if not fight.is_encounter:
            menu.addAction("Change the round's number…", self._ask_for_round)
        menu.addAction("Delete it", open_fight.delete)

    def _ask_for_name(self) -> None:
        text = "Rename the encounter"
        open_fight = self._open_fight
        ask_text(self, text, open_fight.fight.name, lambda name: open_fight.set(text, name=name))

    def _ask_for_round(self) -> None:
        now = self._open_fight.fight.round
        ask_number(self, "The round's number", "Round", ROUNDS[:-1], now, self._renumber)

    def _renumber(self, number: int) -> None:
        self._open_fight.take("Change the round", partial(dm.renumber_round, number=number))


def _name_fight(fight: Fight) -> str:
    if fight.is_encounter:
        return shorten(fight.title)
    return f"{shorten(fight.title)} ({'over' if fight.is_over else 'under way'})"
