"""Slots that go to weapons, specialization, and things outside the martial arts."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Character, Lesson
from designer.rules.characters.character import OTHER, OTHER_SLOTS, SPECIALIZATION, WEAPON
from designer.rules.characters.costs import PricedLesson
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import forget, learn_early, make_other_lesson
from designer.rules.characters.steps import how_learned
from designer.rules.names import LONGEST_NAME
from designer.rules.words import count_noun, shorten
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.widgets.basics import button, check_box, label
from designer.ui.widgets.fields import NameField, NumberField, form
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.widgets.plain_text import escape_ampersands, make_tooltip
from designer.ui.widgets.small_dialog import SmallDialog

_LISTED_KINDS = (WEAPON, SPECIALIZATION, OTHER)
_LONGEST_STYLE_TITLE = 40


class OtherSlotsDialog(SmallDialog):
    def __init__(self, parent: QWidget, title: str = "Slots spent on something else") -> None:
        super().__init__(parent, title, "Add")
        self.what = NameField("What", "Katana, calligraphy, horsemanship…")
        self.slots = NumberField("Slots", OTHER_SLOTS)
        self.lay_out(form(("On", self.what), ("Slots", self.slots)))

    def make_lesson(self, character: Character) -> Lesson:
        return make_other_lesson(character, self.what.text(), self.slots.value())


class OtherSlots(QWidget):
    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self._open_character = open_character
        self._shown: object = None
        self._rows: list[QWidget] = []
        self._column = column(gap=0.15)
        self.weapons = QMenu(self)
        self.weapons.aboutToShow.connect(self._offer_weapons)
        add = button("Add a weapon", role="menu")
        add.setMenu(self.weapons)
        other = button("Other…", self._ask_other, hint="Slots spent outside the martial arts")
        self.setLayout(column(self._column, row((add, 1), other, gap=0.3), gap=0.3))

    def refresh(self) -> None:
        ledger = Ledger(self._open_character.book, self._open_character.character)
        entries = [entry for entry in ledger.entries if entry.lesson.kind in _LISTED_KINDS]
        to_show = (entries, ledger.own_class.specializes)
        if to_show == self._shown:
            return
        self._shown = to_show
        for old_row in self._rows:
            old_row.hide()
            old_row.deleteLater()
        self._rows = []
        for entry in entries:
            # A specialization is a tick box in its weapon's row.
            if entry.lesson.kind != SPECIALIZATION:
                new_row = self._make_row(ledger, entry)
                self._rows.append(new_row)
                self._column.addWidget(new_row)

    def _make_row(self, ledger: Ledger, entry: PricedLesson) -> QWidget:
        lesson = entry.lesson
        name = ledger.name(lesson)
        text = shorten(name, LONGEST_NAME)
        if entry.slots > 1:
            text += f", {count_noun(entry.slots, 'slot')}"
        if lesson.granted:
            text += ", granted"
        title = label(text, wrap=True)
        title.setToolTip(make_tooltip(how_learned(entry)))
        remove = button("Remove", partial(self._remove, lesson), "small")
        remove.setAccessibleName(f"Remove {name}")
        line = row((title, 1), remove, gap=0.3)
        is_specialist = ledger.since(SPECIALIZATION, lesson.subject) is not None
        if lesson.kind == WEAPON and (is_specialist or ledger.own_class.specializes):
            box = check_box("Specialist", is_specialist)
            toggle = self._remove if is_specialist else self._learn
            box.clicked.connect(lambda: toggle(Lesson(SPECIALIZATION, lesson.subject)))
            line.insertWidget(1, box)
        return put_in_frame(line)

    def _offer_weapons(self) -> None:
        """Fill the menu with the weapons not yet known, those of the character's styles first."""
        character = self._open_character.character
        taught_by = {}
        for style in character.styles.values():
            for weapon_id in style.weapons:
                taught_by[weapon_id] = shorten(style.title, _LONGEST_STYLE_TITLE)
        known = {lesson.subject for lesson in character.lessons if lesson.kind == WEAPON}
        weapons = sorted(
            self._open_character.book.weapons.values(),
            key=lambda weapon: (weapon.id not in taught_by, weapon.title),
        )
        self.weapons.clear()
        for weapon in weapons:
            if weapon.id in known:
                continue
            text = weapon.title
            if weapon.id in taught_by:
                text += f", taught by {taught_by[weapon.id]}"
            learn = partial(self._learn, Lesson(WEAPON, weapon.id))
            self.weapons.addAction(escape_ampersands(text), learn)

    def _ask_other(self) -> None:
        dialog = OtherSlotsDialog(self)
        dialog.accepted.connect(
            lambda: self._learn(dialog.make_lesson(self._open_character.character))
        )
        dialog.open()

    def _learn(self, lesson: Lesson) -> None:
        after = learn_early(self._open_character.book, self._open_character.character, lesson)
        self._open_character.change("Spend a slot", after)

    def _remove(self, lesson: Lesson) -> None:
        self._open_character.change("Free a slot", forget(self._open_character.character, lesson))
