"""Slots that go to weapons, specialization, and things outside the martial arts."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Character, Lesson
from designer.rules.characters.character import OTHER, OTHER_SLOTS, SPECIALIZATION, WEAPON
from designer.rules.characters.costs import PricedLesson
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import forget, learn_early, other_lesson
from designer.rules.characters.steps import how_learned
from designer.rules.words import count_noun
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.widgets.basics import button, check_box, label
from designer.ui.widgets.fields import LineField, NumberField, form
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.widgets.plain_text import escape_ampersands, make_tooltip
from designer.ui.widgets.small_dialog import SmallDialog


class OtherDialog(SmallDialog):
    def __init__(self, parent: QWidget, title: str = "Slots spent on something else") -> None:
        super().__init__(parent, title, "Add")
        self.what = LineField("What", "Katana, calligraphy, horsemanship…")
        self.slots = NumberField("Slots", OTHER_SLOTS)
        self.lay_out(form(("On", self.what), ("Slots", self.slots)))

    def lesson(self, character: Character) -> Lesson:
        return other_lesson(character, self.what.text(), self.slots.value())


class OtherSlots(QWidget):
    def __init__(self, desk: OpenCharacter) -> None:
        super().__init__()
        self._desk = desk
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
        ledger = Ledger(self._desk.book, self._desk.character)
        entries = [e for e in ledger.entries if e.lesson.kind in (WEAPON, SPECIALIZATION, OTHER)]
        if (shown := (entries, ledger.own_class.specializes)) == self._shown:
            return
        self._shown = shown
        for old in self._rows:
            old.hide()
            old.deleteLater()
        self._rows = [self._row(ledger, e) for e in entries if e.lesson.kind != SPECIALIZATION]
        for each in self._rows:
            self._column.addWidget(each)

    def _row(self, ledger: Ledger, entry: PricedLesson) -> QWidget:
        lesson, name = entry.lesson, ledger.name(entry.lesson)
        notes = (
            f", {count_noun(entry.slots, 'slot')}" * (entry.slots > 1)
            + ", granted" * lesson.granted
        )
        text = label(name[:100] + notes, wrap=True)
        text.setToolTip(make_tooltip(how_learned(entry)))
        remove = button("Remove", partial(self._remove, lesson), "small")
        remove.setAccessibleName(f"Remove {name}")
        line = row((text, 1), remove, gap=0.3)
        is_specialist = ledger.since(SPECIALIZATION, lesson.subject) is not None
        if lesson.kind == WEAPON and (is_specialist or ledger.own_class.specializes):
            box = check_box("Specialist", is_specialist)
            box.clicked.connect(partial(self._specialize, lesson.subject, not is_specialist))
            line.insertWidget(1, box)
        return put_in_frame(line)

    def _offer_weapons(self) -> None:
        book, character = self._desk.book, self._desk.character
        taught = {w: s.title for s in character.styles.values() for w in s.weapons}
        known = {lesson.subject for lesson in character.lessons if lesson.kind == WEAPON}
        self.weapons.clear()
        for weapon in sorted(book.weapons.values(), key=lambda w: (w.id not in taught, w.name)):
            if weapon.id not in known:
                text = weapon.name + (
                    f", taught by {taught[weapon.id][:40]}" if weapon.id in taught else ""
                )
                self.weapons.addAction(
                    escape_ampersands(text), partial(self._learn, Lesson(WEAPON, weapon.id))
                )

    def _ask_other(self) -> None:
        dialog = OtherDialog(self)
        dialog.accepted.connect(lambda: self._learn(dialog.lesson(self._desk.character)))
        dialog.open()

    def _learn(self, lesson: Lesson) -> None:
        desk = self._desk
        desk.change("Spend a slot", learn_early(desk.book, desk.character, lesson))

    def _specialize(self, weapon: str, on: bool, *_: object) -> None:
        (self._learn if on else self._remove)(Lesson(SPECIALIZATION, weapon))

    def _remove(self, lesson: Lesson) -> None:
        self._desk.change("Free a slot", forget(self._desk.character, lesson))
