"""One line of "Weapons and other slots": a weapon with its plus, or something else."""

from PySide6.QtWidgets import QWidget

from designer.rules.characters.character import SPECIALIZATION, WEAPON, Lesson
from designer.rules.characters.costs import PricedLesson
from designer.rules.characters.gear import with_weapon_bonus
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import forget, learn_early
from designer.rules.characters.steps import how_learned
from designer.rules.names import LONGEST_NAME
from designer.rules.words import count_noun, shorten
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.widgets.basics import button, check_box, label
from designer.ui.widgets.layouts import row
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.widgets.plus_field import PlusField


class SlotLine(QWidget):
    def __init__(self, open_character: OpenCharacter, lesson: Lesson) -> None:
        super().__init__()
        self._open_character = open_character
        self._lesson = lesson
        self.title = label(wrap=True)
        self.specialist = check_box("Specialist")
        self.plus = PlusField()
        self.remove = button("×", self._forget, "small", "Remove it, and free its slot")
        self.setLayout(row((self.title, 1), self.specialist, self.plus, self.remove, gap=0.3))
        self.specialist.clicked.connect(self._change_specialization)
        self.plus.valueChanged.connect(self._change_plus)

    def show_entry(self, ledger: Ledger, entry: PricedLesson) -> None:
        lesson = entry.lesson
        name = ledger.name(lesson)
        text = shorten(name, LONGEST_NAME)
        if entry.slots > 1:
            text += f", {count_noun(entry.slots, 'slot')}"
        if lesson.granted:
            text += ", granted"
        self.title.setText(text)
        self.title.setToolTip(make_tooltip(how_learned(entry)))
        self.remove.setAccessibleName(f"Remove {name}")

        is_weapon = lesson.kind == WEAPON
        is_specialist = ledger.since(SPECIALIZATION, lesson.subject) is not None
        self.specialist.setVisible(is_weapon and (is_specialist or ledger.own_class.specializes))
        self.specialist.setChecked(is_specialist)
        self.specialist.setAccessibleName(f"{name} specialist")
        self.plus.setVisible(is_weapon)
        self.plus.setAccessibleName(f"{name}'s magic plus")
        self.plus.show_value(ledger.character.weapon_bonuses.get(lesson.subject, 0))

    def _change_specialization(self, is_wanted: bool) -> None:
        character = self._open_character.character
        lesson = Lesson(SPECIALIZATION, self._lesson.subject)
        if is_wanted:
            after = learn_early(self._open_character.book, character, lesson)
            self._open_character.change("Spend a slot", after)
        else:
            self._open_character.change("Free a slot", forget(character, lesson))

    def _change_plus(self, bonus: int) -> None:
        after = with_weapon_bonus(self._open_character.character, self._lesson.subject, bonus)
        self._open_character.change(f"Change {self.plus.accessibleName()}", after, typing=True)

    def _forget(self) -> None:
        after = forget(self._open_character.character, self._lesson)
        self._open_character.change("Free a slot", after)
