"""Slots that go to weapons, specialization, and things outside the martial arts."""

from PySide6.QtWidgets import QWidget

from designer.rules import Character
from designer.rules.book.classes import BONUSES
from designer.rules.characters.character import OTHER, OTHER_SLOTS, SPECIALIZATION, WEAPON, Lesson
from designer.rules.characters.costs import PricedLesson
from designer.rules.characters.gear import list_arrowheads, list_weapons_to_learn, with_weapon_bonus
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import forget, learn_early, make_other_lesson
from designer.rules.characters.steps import how_learned
from designer.rules.names import LONGEST_NAME, shorten
from designer.rules.words import count_noun, sentence_case
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.widgets.basics import button, check_box, label, make_tooltip
from designer.ui.widgets.fields import DropDown, NameField, NumberField, PlusField, form
from designer.ui.widgets.layouts import column, follow_in_tab_order, row
from designer.ui.widgets.search_line import WeaponSearch
from designer.ui.widgets.small_dialog import SmallDialog


class OtherSlotsDialog(SmallDialog):
    def __init__(self, parent: QWidget, title: str = "Slots spent on something else") -> None:
        super().__init__(parent, title, "Add")
        self.what = NameField("What", "Calligraphy, horsemanship…")
        self.slots = NumberField("Slots", OTHER_SLOTS)
        self.lay_out(form(("On", self.what), ("Slots", self.slots)))

    def make_lesson(self, character: Character) -> Lesson:
        return make_other_lesson(character, self.what.text(), self.slots.value())


class SlotLine(QWidget, ShowsCharacter):
    def __init__(self, open_character: OpenCharacter, lesson: Lesson) -> None:
        super().__init__()
        self._open_character = open_character
        self._lesson = lesson
        self.title = label(wrap=True)
        self.specialist = check_box("Specialist")
        self.plus = PlusField(BONUSES)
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
        lesson = Lesson(SPECIALIZATION, self._lesson.subject)
        if is_wanted:
            after = learn_early(self.book, self.character, lesson)
            self._open_character.change("Spend a slot", after)
        else:
            self._open_character.change("Free a slot", forget(self.character, lesson))

    def _change_plus(self, bonus: int) -> None:
        after = with_weapon_bonus(self.character, self._lesson.subject, bonus)
        self._open_character.change(f"Change {self.plus.accessibleName()}", after, typing=True)

    def _forget(self) -> None:
        after = forget(self.character, self._lesson)
        self._open_character.change("Free a slot", after)


class OtherSlots(QWidget, ShowsCharacter):
    def __init__(self, open_character: OpenCharacter, field_before: QWidget) -> None:
        """Tab comes here from `field_before`."""
        super().__init__()
        self._field_before = field_before
        self._open_character = open_character
        # By their lessons' keys. A line is kept while its lesson is, so that it keeps the focus.
        self.lines: dict[tuple[str, str, int], SlotLine] = {}
        self._column = column(gap=0.15)
        self.arrows = DropDown("Arrows")
        self._arrows_form = form(("Arrows", self.arrows))
        self.search = WeaponSearch(name="Add a weapon", hint="Add a weapon by name")
        other = button("Other skill…", self._ask_other, hint="Slots spent outside the martial arts")
        adding = row((self.search, 1), other, gap=0.3)
        self.setLayout(column(self._column, self._arrows_form, adding, gap=0.2))
        self.search.chosen.connect(lambda weapon_id: self._learn(Lesson(WEAPON, weapon_id)))
        self.arrows.activated.connect(self._change_arrows)

    def refresh(self) -> None:
        ledger = Ledger(self.book, self.character)
        # A specialization is a tick box in its weapon's line.
        entries = [entry for entry in ledger.entries if entry.lesson.kind in (WEAPON, OTHER)]
        lessons = {entry.lesson.key: entry.lesson for entry in entries}
        if list(lessons) != list(self.lines):
            self._make_lines(list(lessons.values()))
        for entry in entries:
            self.lines[entry.lesson.key].show_entry(ledger, entry)
        self.search.set_weapons(list_weapons_to_learn(self.book, self.character))
        self._show_arrows()

    def _make_lines(self, lessons: list[Lesson]) -> None:
        for line in self.lines.values():
            if line.remove.hasFocus():
                self.search.setFocus()
            line.hide()
            line.deleteLater()
        self.lines = {lesson.key: SlotLine(self._open_character, lesson) for lesson in lessons}
        before = self._field_before
        for line in self.lines.values():
            self._column.addWidget(line)
            follow_in_tab_order(before, line)
            before = line.remove

    def _show_arrows(self) -> None:
        heads = list_arrowheads(self.book, self.character)
        choices = {"": "Plain"}
        for head in heads:
            name = sentence_case(head.title.removeprefix("Arrow, "))
            choices[head.id] = f"{name}, {head.damage_text}"
        self.arrows.show_choices(choices, self.character.arrows)
        self._arrows_form.setRowVisible(self.arrows, bool(heads))

    def _change_arrows(self) -> None:
        self._open_character.set("Change the arrows", arrows=self.arrows.chosen)

    def _ask_other(self) -> None:
        dialog = OtherSlotsDialog(self)
        dialog.accepted.connect(lambda: self._learn(dialog.make_lesson(self.character)))
        dialog.open()

    def _learn(self, lesson: Lesson) -> None:
        after = learn_early(self.book, self.character, lesson)
        self._open_character.change("Spend a slot", after)
