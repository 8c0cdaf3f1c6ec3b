"""The fight's menus, each item with its key, and the dialogs for the DM's damage and effects."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from designer.rules import InputError
from designer.rules.advice.forecast import Forecast
from designer.rules.book.maneuver import MODIFIER_AMOUNTS, SAVE_FIELDS, Modifiers
from designer.rules.book.spelling import fold_text, read_range
from designer.rules.combat.ki import list_calls, uses_left
from designer.rules.combat.state import ROUNDS
from designer.rules.dice import Dice
from designer.rules.fights import dm, playing, steps
from designer.rules.fights.dm import Harm, NamedEffect, list_stock_effects
from designer.rules.fights.encounter import with_everyones_tactics
from designer.rules.fights.live import Step
from designer.rules.fights.party import can_rest, list_party
from designer.rules.fights.record import GANG_UP, SIDES, SPREAD, Fight, Participant
from designer.rules.names import shorten
from designer.rules.progress import ignore_progress
from designer.rules.text.abilities import describe_effects
from designer.rules.text.conditions import describe_modifiers
from designer.rules.words import sentence_case
from designer.ui.combat.fight.log_view import LogShare, list_cast
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.fight.roster import Roster
from designer.ui.exchange.sharing_dialog import SharingDialog
from designer.ui.studio.sources import FightSource
from designer.ui.studio.studio import Studio
from designer.ui.text_size import em
from designer.ui.widgets.basics import (
    Button,
    button,
    escape_ampersands,
    make_tooltip,
    menu_button,
    scrolling_menu,
)
from designer.ui.widgets.fields import DropDown, LineField, NameField, NumberField, form
from designer.ui.widgets.layouts import column, row, with_role
from designer.ui.widgets.small_dialog import SmallDialog, ask_number, ask_text

_TICKED = Qt.CheckState.Checked
_UNTICKED = Qt.CheckState.Unchecked
# Each side has its own Alt key.
_ALL_OF = ("&All of", "A&ll of")
_NO_ONE = "Tick at least one combatant."
_DAMAGE = "damage"
_HEALING = "healing"
_EFFECT = "effect"
_OUTCOMES = {
    _DAMAGE: "Damage",
    _HEALING: "Healing",
    _EFFECT: "An effect for a time",
    "": "Nothing that the app keeps track of",
}
_UNTIL_ENDED = 0
_ROUNDS = range(_UNTIL_ENDED, 10_000)
# Each is the attacks that are added, and what they are multiplied by.
_ATTACKS = {
    (0, Fraction(1)): "As usual",
    (1, Fraction(1)): "One more",
    (-1, Fraction(1)): "One fewer",
    (0, Fraction(2)): "Twice as many",
    (0, Fraction(1, 2)): "Half as many",
}
_AMOUNTS = {"to_hit": "To hit", "damage": "Damage", "armor": "AC bonus", "saves": "Saves"}


class CombatantTicks(QWidget):
    changed = Signal()

    def __init__(self, open_fight: OpenFight, first: str) -> None:
        super().__init__()
        self._participants = sorted(open_fight.fight.participants, key=lambda who: who.side)
        self.list = QListWidget()
        self.list.setAccessibleName("On whom")
        self.list.setFixedHeight(em(11))
        for who in self._participants:
            item = QListWidgetItem(f"{who.title}, {who.hit_points} hp", self.list)
            item.setCheckState(_TICKED if who.id == first else _UNTICKED)
            if who.id == first:
                self.list.setCurrentItem(item)
        sides = [
            button(f"{_ALL_OF[side]} {escape_ampersands(name)}", partial(self._tick_side, side))
            for side, name in enumerate(shorten(name, 16) for name in open_fight.side_names)
        ]
        self.setLayout(column(self.list, row(*sides, None, gap=0.3), gap=0.3))
        self.list.itemChanged.connect(self.changed)

    @property
    def ticked(self) -> list[str]:
        rows = enumerate(self._participants)
        return [who.id for at, who in rows if self.list.item(at).checkState() == _TICKED]

    def _tick_side(self, side: int) -> None:
        for at, who in enumerate(self._participants):
            is_meant = who.side == side and not who.state.has_given_up
            self.list.item(at).setCheckState(_TICKED if is_meant else _UNTICKED)


class DeedDialog(SmallDialog):
    """What "Something else" is. The turn is spent only once its outcome is settled too."""

    def __init__(self, parent: QWidget, open_fight: OpenFight, target: str) -> None:
        super().__init__(parent, f"What does {shorten(open_fight.fight.actor.title)} do?", "Go on")
        self._page = parent
        self._open_fight = open_fight
        self._target = target
        self.name = NameField("What it does", "Magic missile, a potion of healing…")
        self.outcome = DropDown("It leads to", _OUTCOMES)
        self.lay_out(form(("Name", self.name), ("It leads to", self.outcome)))
        self.name.setFocus()
        self.name.textEdited.connect(self._suggest_outcome)
        self.accepted.connect(self._go_on)

    def _suggest_outcome(self, name: str) -> None:
        if _find_stock_effect(name):
            self.outcome.choose(_EFFECT)

    def _go_on(self) -> None:
        open_fight = self._open_fight
        deed = self.name.text().strip() or "something else"
        actor = open_fight.fight.actor.id
        if self.outcome.chosen == _EFFECT:
            EffectDialog(self._page, open_fight, actor, deed).open()
        elif self.outcome.chosen == _HEALING:
            dialog = HarmDialog(self._page, open_fight, actor, deed)
            dialog.kind.choose(_HEALING)
            dialog.open()
        elif self.outcome.chosen == _DAMAGE:
            HarmDialog(self._page, open_fight, self._target, deed).open()
        else:
            _take(open_fight, "", None, deed)


def _take(open_fight: OpenFight, text: str, step: Step | None, deed: str) -> None:
    """With a deed, the step is what comes of it."""
    if deed:
        text = sentence_case(shorten(deed))
        step = partial(dm.do_something_else, deed=deed, outcome=step)
    assert step
    open_fight.take(text, step)


def _find_stock_effect(name: str) -> NamedEffect | None:
    effects = {fold_text(each.name): each for each in list_stock_effects()}
    return effects.get(fold_text(name.strip()))


class HarmDialog(SmallDialog):
    def __init__(self, parent: QWidget, open_fight: OpenFight, first: str, deed: str = "") -> None:
        super().__init__(parent, sentence_case(deed) or "Damage or healing from outside", "Do it")
        self._open_fight = open_fight
        self._deed = deed
        self.amount = LineField("How much", "14, or dice such as 3d6")
        kinds = {"": "Damage", _HEALING: "Healing"}
        for danger in SAVE_FIELDS:
            kinds[danger] = f"Damage, halved by a save against {danger}"
        self.kind = DropDown("What", kinds)
        self.cause = NameField("From", "A fireball, a trap…")
        self.whom = CombatantTicks(open_fight, first)
        fields = form(
            ("How much", self.amount), ("What", self.kind), ("From", self.cause), ("On", self.whom)
        )
        self.lay_out(fields)
        fields.setRowVisible(self.cause, not deed)
        self.amount.setFocus()
        self.kind.activated.connect(lambda: self.cause.setEnabled(self.kind.chosen != _HEALING))
        self.amount.textEdited.connect(lambda: self.object_to(""))
        self.whom.changed.connect(lambda: self.object_to(""))

    def accept(self) -> None:
        try:
            dice = _read_amount(self.amount.text())
        except InputError as error:
            self.object_to(str(error))
            return
        ids = self.whom.ticked
        if not ids:
            self.object_to(_NO_ONE)
            return
        super().accept()
        if self.kind.chosen == _HEALING:
            step = partial(dm.heal, ids=ids, dice=dice)
            _take(self._open_fight, "Heal", step, self._deed)
        else:
            harm = Harm(dice, self.kind.chosen, sentence_case(self.cause.text().strip()))
            step = partial(dm.do_harm, ids=ids, harm=harm)
            _take(self._open_fight, "Do damage", step, self._deed)


def _read_amount(text: str) -> Dice:
    if not text.strip():
        raise InputError("Type a number, or dice such as 3d6.")
    dice = read_range(text) or Dice.parse(text)
    if dice.most - dice.span < 1:
        raise InputError("It must come to at least 1. For healing, choose that under What.")
    return dice


class EffectDialog(SmallDialog):
    def __init__(self, parent: QWidget, open_fight: OpenFight, first: str, deed: str = "") -> None:
        title = sentence_case(deed) or "An effect, such as a charge or a spell"
        super().__init__(parent, title, "Add it")
        self._open_fight = open_fight
        self._deed = deed
        own = NamedEffect(sentence_case(deed), Modifiers(), rounds=1)
        patterns = {each: each.name for each in list_stock_effects()} | {own: "Another effect"}
        self.pattern = DropDown("Start from", patterns)
        if deed:
            self.pattern.choose(_find_stock_effect(deed) or own)
        self.name = NameField("Name")
        self.amounts = {key: NumberField(text, MODIFIER_AMOUNTS) for key, text in _AMOUNTS.items()}
        self.attacks = DropDown("Attacks", _ATTACKS)
        self.rounds = NumberField("Rounds", _ROUNDS)
        self.rounds.setSpecialValueText("Until I end it")
        self.whom = CombatantTicks(open_fight, first)
        amounts = [(text, self.amounts[key]) for key, text in _AMOUNTS.items()]
        left = form(
            ("Start from", self.pattern),
            ("Name", self.name),
            ("Rounds", self.rounds),
            ("Attacks", self.attacks),
        )
        self.lay_out(row((left, 3), (form(*amounts), 2), gap=1), form(("On", self.whom)))
        self.pattern.currentIndexChanged.connect(self._show_pattern)
        self.whom.changed.connect(self._check)
        self.attacks.activated.connect(self._check)
        for number in self.amounts.values():
            number.valueChanged.connect(self._check)
        self.accepted.connect(self._give)
        self._show_pattern()
        self.pattern.setFocus()

    def _show_pattern(self) -> None:
        effect: NamedEffect = self.pattern.chosen
        self.name.show_text(effect.name)
        for key, number in self.amounts.items():
            number.show_value(getattr(effect.modifiers, key))
        self.attacks.choose((effect.modifiers.attacks, effect.modifiers.pace))
        self.rounds.show_value(effect.rounds or _UNTIL_ENDED)
        self._check()

    def _read_modifiers(self) -> Modifiers:
        attacks, pace = self.attacks.chosen
        amounts: dict[str, Any] = {key: number.value() for key, number in self.amounts.items()}
        return Modifiers(**amounts, attacks=attacks, pace=pace)

    def _check(self) -> None:
        if self._read_modifiers() == Modifiers():
            self.object_to("Give it at least one modifier.")
        else:
            self.object_to("" if self.whom.ticked else _NO_ONE)

    def _give(self) -> None:
        modifiers = self._read_modifiers()
        name = self.name.text().strip() or sentence_case(describe_modifiers(modifiers))
        effect = NamedEffect(name, modifiers, self.rounds.value() or None)
        step = partial(dm.give_effect, ids=self.whom.ticked, effect=effect)
        _take(self._open_fight, "Add an effect", step, self._deed)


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
        """Each card has the tactics that the forecast played, or that the fight is played by."""
        workspace = self._open_fight.workspace
        fight = self._open_fight.fight
        if forecast:
            fight = forecast.arm(fight)
        elif not fight.is_encounter:
            lists = self._open_fight.lists.find_everyones(self._open_fight.live, ignore_progress)
            fight = with_everyones_tactics(fight, lists)
        source = FightSource(workspace.book, fight, workspace.rule_set)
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
