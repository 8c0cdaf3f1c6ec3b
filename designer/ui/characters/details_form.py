"""What the player types in: name, class, scores, armor, weapons, other slots and notes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from designer.rules import Character, Rulebook
from designer.rules.book.classes import ABILITIES, BONUSES, LEVELS, MOVEMENTS, PERCENTILES, SCORES
from designer.rules.book.gear import PIECE, SHIELD, SUIT, Armor
from designer.rules.book.maneuver import ALL_SAVES, SAVE_FIELDS
from designer.rules.characters.character import (
    HIT_POINTS,
    OTHER,
    OTHER_SLOTS,
    SPECIALIZATION,
    WEAPON,
    Lesson,
)
from designer.rules.characters.costs import PricedLesson, character_class
from designer.rules.characters.gear import (
    list_arrowheads,
    list_weapons_to_learn,
    put_on,
    take_off,
    with_typed_armor,
    with_weapon_bonus,
)
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import (
    carry_hit_points,
    forget,
    learn_early,
    make_other_lesson,
    with_class,
    with_second_class,
)
from designer.rules.characters.steps import how_learned
from designer.rules.names import LONGEST_NAME, shorten
from designer.rules.styles.numbers import UNARMORED
from designer.rules.styles.secret_labels import move_secret_text, tell_notes
from designer.rules.text.sheet import list_armor, name_armor
from designer.rules.words import count_noun, sentence_case
from designer.ui.characters.filters import PlayedByField
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.text_size import em
from designer.ui.widgets.basics import (
    Button,
    button,
    caption,
    check_box,
    elide,
    escape_ampersands,
    label,
    make_tooltip,
)
from designer.ui.widgets.fields import DropDown, NameField, NumberField, PlusField, form
from designer.ui.widgets.layouts import column, follow_in_tab_order, row, with_role
from designer.ui.widgets.notes_fields import MOVE_STEP, NotesField, SecretNotesField
from designer.ui.widgets.search_line import WeaponSearch
from designer.ui.widgets.small_dialog import SmallDialog

_ARMOR_CLASSES = range(UNARMORED - 1, -6, -1)
# The button's padding and its arrow.
_EMS_WITHOUT_TEXT = 2.8
_BONUS_NAMES = {"hit_bonus": "Hit", "damage_bonus": "Dmg", "armor_bonus": "AC"}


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


class ArmorField(Button, ShowsCharacter):
    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self._open_character = open_character
        self._worn = ""
        with_role(self, "menu")
        self.setAccessibleName("Armor")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.choices = QMenu(self)
        self.pieces = QMenu("Pieces", self)
        self.typed = QMenu("An AC of your own", self)
        for menu in (self.choices, self.pieces):
            menu.setToolTipsVisible(True)
        self.choices.aboutToShow.connect(self._fill_menus)
        self.setMenu(self.choices)

    def refresh(self) -> None:
        worn = list_armor(self.book, self.character)
        self._worn = name_armor(worn)
        self.setToolTip(make_tooltip(self._worn))
        self.setAccessibleDescription(self._worn)
        self._fit_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def _fit_text(self) -> None:
        room = self.width() / em(1) - _EMS_WITHOUT_TEXT
        self.setText(escape_ampersands(elide(self._worn or "None", self.font(), room)))

    def _fill_menus(self) -> None:
        for menu in (self.choices, self.pieces, self.typed):
            menu.clear()
        unarmored = replace(self.character, armor=None, worn=())
        self._add_tick(self.choices, "None", unarmored, is_ticked=not self._worn)
        for kind in (SUIT, SHIELD):
            self._add_armor(self.choices, kind)
            self.choices.addSeparator()
        self._add_armor(self.pieces, PIECE)
        self.choices.addMenu(self.pieces)
        for armor_class in _ARMOR_CLASSES:
            is_typed = armor_class == self.character.armor
            after = with_typed_armor(self.book, self.character, None if is_typed else armor_class)
            self._add_tick(self.typed, f"AC {armor_class}", after, is_ticked=is_typed)
        self.choices.addMenu(self.typed)

    def _add_armor(self, menu: QMenu, kind: str) -> None:
        for armor in self.book.listed.armor.values():
            if armor.kind == kind:
                is_worn = armor.id in self.character.worn
                if is_worn:
                    after = take_off(self.character, armor.id)
                else:
                    after = put_on(self.book, self.character, armor)
                action = self._add_tick(menu, _write_choice(armor), after, is_ticked=is_worn)
                action.setToolTip(make_tooltip(tell_notes(armor.about, armor.secret_notes)))

    def _add_tick(self, menu: QMenu, text: str, after: Character, *, is_ticked: bool) -> QAction:
        """Add a choice that makes the character `after`."""
        action = menu.addAction(escape_ampersands(text))
        action.setCheckable(True)
        action.setChecked(is_ticked)
        action.triggered.connect(lambda: self._open_character.change("Change the armor", after))
        return action


def _write_choice(armor: Armor) -> str:
    """Return the name and, after a tab, what it does to AC."""
    name = shorten(armor.title)
    if armor.area:
        name += f" ({shorten(armor.area)})"
    if armor.kind == SUIT:
        return f"{name}\tAC {UNARMORED - armor.bonus}"
    return f"{name}\t{armor.bonus} better" if armor.bonus else name


class DetailsForm(QWidget, ShowsCharacter):
    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self._open_character = open_character
        # The id of the open character, if its hit points were typed since it was opened.
        self._hit_points_typed_for: str | None = None
        # The character before a run of changes to its level and scores, and after the last. Its
        # hit points are always moved from the first, so that they come back.
        self._run = (Character(), Character())
        self.name = NameField()
        self.race = NameField("Race")
        self.played_by = PlayedByField()
        hint = "It joins each new fight, and its sheet keeps the wounds"
        self.in_party = check_box("In the party", hint=hint)
        self.first_class = DropDown("Class")
        self.second_class = DropDown("Second class")
        self.chosen = DropDown("Chosen weapon or style")
        self.armor = ArmorField(open_character)
        self.movement = NumberField("Movement", range(MOVEMENTS.stop))
        self.numbers = {
            "level": NumberField("Level", LEVELS),
            "hit_points": NumberField("Hit points", HIT_POINTS),
        }
        for field, name in _BONUS_NAMES.items():
            self.numbers[field] = NumberField(f"{name} bonus", BONUSES)
        self.save_bonuses = {ALL_SAVES: NumberField("Bonus to all saves", BONUSES)}
        for danger in SAVE_FIELDS:
            self.save_bonuses[danger] = NumberField(f"Bonus to saves against {danger}", BONUSES)
            self.save_bonuses[danger].setToolTip(f"Against {danger}")
        self.scores = {ability: NumberField(ability.title(), SCORES) for ability in ABILITIES}
        self.scores["exceptional"] = NumberField("Exceptional Strength", PERCENTILES)
        self.scores["exceptional"].setPrefix("18/")
        self.scores["exceptional"].setSpecialValueText("Plain 18")
        self.other_slots = OtherSlots(open_character, self.scores["exceptional"])
        self.notes = NotesField("Notes", "Notes")
        self.secret_notes = SecretNotesField()
        for notes in (self.notes, self.secret_notes):
            notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
            notes.setMinimumHeight(em(3))
        # These share lines, which must fit beside a scroll bar.
        self.race.setMinimumWidth(em(5))
        self.first_class.setMinimumWidth(em(5))
        self.numbers["level"].setFixedWidth(em(3.9))
        self.numbers["hit_points"].setMinimumWidth(em(4.2))
        self.movement.setMinimumWidth(em(4.2))
        self._lay_out()
        self._connect()

    def refresh(self) -> None:
        book = self.book
        character = self.character
        if self._hit_points_typed_for != character.id:
            self._hit_points_typed_for = None
        self.name.show_text(character.name)
        self.race.show_text(character.race)
        self.played_by.show_characters([character])
        self.in_party.setChecked(character.is_in_party)
        self.notes.show_text(character.notes)
        self.secret_notes.show_text(character.secret_notes)
        self._show_classes()
        self.armor.refresh()
        self._show_chosen(book, character)
        self.movement.show_usual(character_class(book, character).movement_at(character.level))
        self.movement.show_value(character.movement or 0)
        for field, number in self.numbers.items():
            number.show_value(getattr(character, field))
        for danger, number in self.save_bonuses.items():
            number.show_value(character.save_bonuses.get(danger, 0))
        for ability, number in self.scores.items():
            number.show_value(getattr(character.abilities, ability))
        self._exceptional_form.setRowVisible(0, character.abilities.strength == SCORES[-1])
        self.other_slots.refresh()

    def _lay_out(self) -> None:
        numbers = self.numbers
        self._form = form(
            ("Name", self.name),
            ("Played by", self.played_by),
            ("Race", row((self.race, 1), self.in_party)),
            ("Class", row((self.first_class, 1), label("Level"), numbers["level"], gap=0.3)),
            ("2nd class", self.second_class),
            ("Chosen", self.chosen),
            ("HP", row((numbers["hit_points"], 1), label("Move"), (self.movement, 1))),
            ("Armor", self.armor),
        )
        self._exceptional_form = form(("Exceptional Strength", self.scores["exceptional"]))
        scores = {ability[:3].title(): self.scores[ability] for ability in ABILITIES}
        bonuses = {name: numbers[field] for field, name in _BONUS_NAMES.items()}
        saves = {danger[:3].title(): field for danger, field in self.save_bonuses.items()}
        self.setLayout(
            column(
                self._form,
                caption("Ability scores"),
                _lay_out_three_across(scores),
                self._exceptional_form,
                caption("Weapons and other slots"),
                self.other_slots,
                caption("Magic and other bonuses"),
                _lay_out_three_across(bonuses),
                caption("Bonuses to saves"),
                _lay_out_three_across(saves),
                (self.notes, 1),
                caption("Secret notes"),
                (self.secret_notes, 1),
                gap=0.4,
            )
        )

    def _connect(self) -> None:
        self.name.textEdited.connect(partial(self._type, "name"))
        self.race.textEdited.connect(partial(self._type, "race"))
        self.notes.textChanged.connect(lambda: self._type("notes", self.notes.toPlainText()))
        self.notes.editingFinished.connect(self._move_secret_text)
        secrets = self.secret_notes
        secrets.textChanged.connect(lambda: self._type("secret_notes", secrets.toPlainText()))
        self.played_by.activated.connect(self._change_played_by)
        self.in_party.clicked.connect(self._change_in_party)
        self.first_class.activated.connect(self._change_class)
        self.second_class.activated.connect(self._change_second_class)
        self.numbers["hit_points"].valueChanged.connect(self._note_typed_hit_points)
        # Typing the number that is there already changes no value.
        self.numbers["hit_points"].lineEdit().textEdited.connect(self._note_typed_hit_points)
        self.movement.valueChanged.connect(self._change_movement)
        self.chosen.activated.connect(self._change_chosen)
        for field, number in self.numbers.items():
            number.valueChanged.connect(partial(self._change_number, field))
        for danger, number in self.save_bonuses.items():
            number.valueChanged.connect(partial(self._change_save_bonus, danger))
        for ability, number in self.scores.items():
            number.valueChanged.connect(partial(self._change_score, ability))

    def _show_classes(self) -> None:
        character = self.character
        offered = dict(self.book.class_names)
        companions: Sequence[str] = ()
        if own_class := self.book.classes.get(character.character_class):
            # A class that came with the character's file is not among those listed.
            offered[own_class.id] = own_class.title
            companions = own_class.companions
        self.first_class.show_choices(offered, character.character_class)
        seconds = [
            each for each in (*companions, character.second_class) if each in self.book.classes
        ]
        titles = {each: self.book.classes[each].title for each in seconds}
        self.second_class.show_choices(titles, character.second_class)
        self._form.setRowVisible(self.second_class, bool(companions))

    def _show_chosen(self, book: Rulebook, character: Character) -> None:
        # Each choice is a style's id and a weapon's id, of which at most one is filled in.
        choices = {("", ""): "Nothing yet"}
        own_class = character_class(book, character)
        if own_class.chooses:
            for style_id, style in character.styles.items():
                choices[style_id, ""] = style.title
        for weapon in character.knows(WEAPON):
            choices["", weapon] = book.weapon_name(weapon)
        self.chosen.set_choices(choices)
        self.chosen.choose((character.chosen_style, character.chosen_weapon))
        has_favorite = own_class.favors_a_weapon and bool(character.knows(WEAPON))
        self._form.setRowVisible(self.chosen, own_class.chooses or has_favorite)

    def _type(self, field: str, text: str) -> None:
        self._open_character.set(
            f"Type the {field.replace('_', ' ')}", typing=True, **{field: text}
        )

    def _move_secret_text(self) -> None:
        self._open_character.change(MOVE_STEP, move_secret_text(self.character))

    def _change_played_by(self) -> None:
        self._open_character.set("Change who plays it", played_by=self.played_by.chosen)

    def _change_in_party(self) -> None:
        is_in = self.in_party.isChecked()
        self._open_character.set("Join the party" if is_in else "Leave the party", in_party=is_in)

    def _change_save_bonus(self, danger: str, bonus: int) -> None:
        bonuses = {**self.character.save_bonuses, danger: bonus}
        kept = {key: value for key, value in bonuses.items() if value}
        self._open_character.set("Change a bonus to saves", typing=True, save_bonuses=kept)

    def _change_class(self) -> None:
        if self.first_class.chosen in self.book.classes:
            after = with_class(self.book, self.character, self.first_class.chosen)
            self._open_character.change("Change the class", after)

    def _change_second_class(self) -> None:
        after = with_second_class(self.book, self.character, self.second_class.chosen)
        self._open_character.change("Change the class", after)

    def _change_movement(self, inches: int) -> None:
        self._open_character.set("Change the movement", typing=True, movement=inches or None)

    def _change_chosen(self) -> None:
        style, weapon = self.chosen.chosen
        self._open_character.set(
            "Change the chosen weapon", chosen_style=style, chosen_weapon=weapon
        )

    def _note_typed_hit_points(self) -> None:
        self._hit_points_typed_for = self.character.id

    def _change_number(self, field: str, value: int) -> None:
        text = f"Change the {field.replace('_', ' ')}"
        if field == "level":
            self._change_with_hit_points(text, replace(self.character, level=value))
        else:
            self._open_character.set(text, typing=True, **{field: value})

    def _change_score(self, ability: str, value: int) -> None:
        changes: dict[str, Any] = {ability: value}
        scores = replace(self.character.abilities, **changes)
        text = f"Change {self.scores[ability].accessibleName()}"
        self._change_with_hit_points(text, replace(self.character, abilities=scores))

    def _change_with_hit_points(self, text: str, after: Character) -> None:
        # One who is copying a sheet may type the hit points first, and then the rest.
        if self._hit_points_typed_for is None:
            first, last = self._run
            if last != self.character:
                first = self.character
            after = carry_hit_points(self.book, first, after)
            self._run = (first, after)
        self._open_character.change(text, after, typing=True)


def _lay_out_three_across(fields: dict[str, NumberField]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(em(0.3))
    for at, (name, field) in enumerate(fields.items()):
        line, place = divmod(at, 3)
        title_column = 2 * place
        field_column = title_column + 1
        title = label(name)
        title.setMinimumWidth(em(1.9))
        field.setMinimumWidth(em(3.6))
        grid.addWidget(title, line, title_column)
        grid.addWidget(field, line, field_column)
        grid.setColumnStretch(field_column, 1)
    return grid
