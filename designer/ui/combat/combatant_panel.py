"""The DM's hand on one combatant: its hit points, conditions, saves and numbers."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Foe
from designer.rules.book.classes import BONUSES, LEVELS
from designer.rules.combat.fight import referee, rounds
from designer.rules.combat.fight.conditions import KINDS, Condition
from designer.rules.combat.fight.state import CURRENT_HIT_POINTS, Combatant
from designer.rules.combat.luck import Check
from designer.rules.words import brief
from designer.ui.combat.foe_dialog import FoeDialog
from designer.ui.combat.ring import Ring
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.fields import Number, TextLine, form
from designer.ui.widgets.layouts import row
from designer.ui.widgets.plain_text import literal
from designer.ui.widgets.small_dialog import SmallDialog, ask_number

_MORE_ROUNDS = range(-1, 10_000)
_NUMBERS = {
    "level": "Level",
    "hit_bonus": "Hit bonus",
    "damage_bonus": "Damage bonus",
    "armor_bonus": "AC bonus",
}


class CombatantPanel(QWidget):
    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring, self._id = ring, ""
        self.hit_points = Number("Hit points", CURRENT_HIT_POINTS)
        self.hit_points.setMinimumWidth(em(4))
        self.conditions, self.more = QMenu(self), QMenu(self)
        buttons = []
        for text, menu, fill in (
            ("Conditions", self.conditions, self._offer_conditions),
            ("More", self.more, self._offer_more),
        ):
            buttons.append(button(text, role="menu"))
            buttons[-1].setMenu(menu)
            menu.aboutToShow.connect(fill)
        self.setLayout(row(label("HP"), (self.hit_points, 1), *buttons, gap=0.3))
        self.hit_points.valueChanged.connect(
            lambda value: ring.change(
                "Change hit points", referee.setting_hit_points(ring.fight, self._who, value)
            )
        )

    @property
    def _who(self) -> Combatant:
        return self._ring.fight.combatant(self._id)

    def show_combatant(self, who: Combatant | None) -> None:
        self._id = who.id if who else ""
        self.setEnabled(who is not None)
        self.hit_points.show_value(who.hit_points if who else 0)

    def _offer_conditions(self) -> None:
        menu, fight = self.conditions, self._ring.fight
        menu.clear()
        for condition in self._who.conditions:
            name = literal(fight.describe(condition))
            menu.addAction(f"End: {name}", partial(self._lift, condition))
            if condition.until is not None:
                menu.addAction(f"Change the time: {name}…", partial(self._impose, condition))
        menu.addSeparator()
        for key, kind in KINDS.items():
            if kind.by_hand is not None and not self._who.condition(key):
                new = Condition(key, amount=kind.by_hand)
                menu.addAction(f"{fight.describe(new)}…", partial(self._impose, new))

    def _offer_more(self) -> None:
        ring, who, menu = self._ring, self._who, self.more
        menu.clear()
        for check in referee.saves_of(ring.book, who):
            menu.addAction(
                literal(f"Roll: {check.what}, needing {check.needed}"), partial(self._save, check)
            )
        menu.addAction(
            "Roll: a fall…",
            lambda: ask_number(self, f"{who.name} falls", "Feet", range(1, 1001), 10, self._fall),
        )
        menu.addSeparator()
        first = menu.addAction(
            "Act now",
            lambda: ring.change(
                "Act now", rounds.acting_next(ring.book, ring.fight, ring.rules, who.id)
            ),
        )
        first.setEnabled(any(turn.who == who.id for turn in ring.fight.turns[1:]))
        menu.addAction("Change the numbers…", self._edit)
        menu.addAction(
            "Change sides",
            lambda: ring.change("Change sides", referee.changing_sides(ring.fight, who)),
        )
        menu.addAction(
            "Leave the fight",
            lambda: ring.change(f"Remove {brief(who.name)}", referee.leaving(ring.fight, who.id)),
        )

    def _lift(self, condition: Condition) -> None:
        self._ring.take(
            "End a condition", partial(referee.lifting, self._ring.fight, self._who, condition)
        )

    def _impose(self, condition: Condition) -> None:
        ring, who = self._ring, self._who

        def impose(more: int) -> None:
            ring.change(
                "Set a condition",
                referee.imposing(ring.fight, who, condition, None if more < 0 else more),
            )

        left = (
            KINDS[condition.kind].usual_rounds
            if condition.until is None
            else condition.until - ring.fight.round
        )
        title = f"{who.name}: {ring.fight.describe(replace(condition, until=None))}"
        ask_number(
            self, title, "Rounds after this one", _MORE_ROUNDS, left, impose, "Until I end it"
        )

    def _save(self, check: Check) -> None:
        self._ring.take("Roll a save", partial(referee.saving, self._ring.fight, self._who, check))

    def _fall(self, feet: int) -> None:
        self._ring.take(
            "Roll a fall",
            partial(referee.dropping, self._ring.book, self._ring.fight, self._who, feet),
        )

    def _edit(self) -> None:
        ring, who = self._ring, self._who

        def become(**changes: Any) -> None:
            ring.change("Change the numbers", ring.fight.replacing(replace(who, **changes)))

        if who.foe:
            named: Foe = replace(who.foe, name=who.name)
            FoeDialog(
                self,
                ring.workspace,
                "Change a foe",
                named,
                lambda foe: become(foe=foe, name=foe.title),
            ).open()
        elif character := who.character:
            dialog, name = SmallDialog(self, "For this fight only", "Change"), TextLine("Name")
            name.setText(who.name)
            numbers = {
                key: Number(text, LEVELS if key == "level" else BONUSES)
                for key, text in _NUMBERS.items()
            }
            for key, number in numbers.items():
                number.setValue(getattr(character, key))
            dialog.lay_out(
                form(("Name", name), *((_NUMBERS[key], n) for key, n in numbers.items()))
            )

            def accept() -> None:
                values: dict[str, Any] = {key: number.value() for key, number in numbers.items()}
                become(name=name.text().strip() or who.name, character=replace(character, **values))

            dialog.accepted.connect(accept)
            dialog.open()
