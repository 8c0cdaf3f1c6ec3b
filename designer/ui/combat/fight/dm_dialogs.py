"""The DM's own damage, healing and effects, on one combatant or on many."""

from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from designer.rules import InputError
from designer.rules.book.maneuver import MODIFIER_AMOUNTS, Modifiers
from designer.rules.book.saves import SAVE_FIELDS
from designer.rules.book.spelling import fold_text, read_range
from designer.rules.dice import Dice
from designer.rules.fights import dm
from designer.rules.fights.dm import Harm, NamedEffect, list_stock_effects
from designer.rules.fights.live import Step
from designer.rules.names import shorten
from designer.rules.text.conditions import describe_modifiers
from designer.rules.words import sentence_case
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, escape_ampersands
from designer.ui.widgets.fields import DropDown, LineField, NameField, NumberField, form
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.small_dialog import SmallDialog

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
