"""The Edit tab: the character's form, beside how its numbers come about and what is left to do."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QSlider, QTreeWidget, QTreeWidgetItem, QWidget

from designer.rules.characters.house_entries import tell_house_rules
from designer.rules.characters.lessons import at_level
from designer.rules.characters.planner import LAST_PLANNED_LEVEL
from designer.rules.characters.todo import MOST_READY, Task, list_tasks
from designer.rules.fighters.attack_lines import SHOWN_ARMOR_CLASSES, AttackLine
from designer.rules.fighters.sheet import arms_of, fighter_of, style_titles
from designer.rules.names import shorten
from designer.rules.text.sheet import make_sheet
from designer.ui.characters.details_form import DetailsForm
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.characters.sheet.play_page import lay_out_rolls, write_sheet_text
from designer.ui.combat.calculator.results import FigureRow
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import Prose, caption, label, make_tooltip, table_list
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import (
    change_role,
    column,
    put_in_scroll_area,
    row,
    shelf,
    with_role,
)
from designer.ui.widgets.notes import Note, NoteList, NotePanel

_HEADINGS = ["Weapon", "Attacks", "To hit AC 0", "Damage", "Large foe"]
_NAME_COLUMN = 0
_MOST_ROWS_IN_SIGHT = 5
_ALL_DONE = Note("tick", "Nothing is left to do, and every rule is kept.")
_MOST_TASKS = 30
_LONGEST_PLAN_NAME = 20
# Stands in the list of styles for one to be added.
_ADD_A_STYLE = "\0"


def _make_weapon_table() -> QTreeWidget:
    table = with_role(table_list("Weapons", _HEADINGS), "tight")
    table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    table.header().setSectionsMovable(False)
    table.header().setSectionResizeMode(_NAME_COLUMN, QHeaderView.ResizeMode.Stretch)
    _centre_numbers(table.headerItem())
    return table


def _show_weapons(table: QTreeWidget, lines: Sequence[AttackLine], in_hand: str) -> None:
    """With only empty hands there is nothing to compare, and the table is hidden."""
    table.setVisible(len(lines) > 1)
    with QSignalBlocker(table):
        # Rows are reused, as one of them may be under the mouse button.
        while table.topLevelItemCount() > len(lines):
            table.takeTopLevelItem(len(lines))
        for at, line in enumerate(lines):
            item = table.topLevelItem(at) or QTreeWidgetItem(table)
            _fill_row(item, line, is_in_hand=line.weapon == in_hand)
            if line.weapon == in_hand:
                table.setCurrentItem(item)
    rows_height = sum(map(table.sizeHintForRow, range(min(len(lines), _MOST_ROWS_IN_SIGHT))))
    table.setFixedHeight(table.header().sizeHint().height() + rows_height + 2 * table.frameWidth())


def _fill_row(item: QTreeWidgetItem, line: AttackLine, *, is_in_hand: bool) -> None:
    where = "In hand" if is_in_hand else "Choose the line to fight this way"
    name = (line.name, f"{line.name}. {where}.")
    if line.ranges:
        # A column for them would leave no room for the names when the text is large.
        ranges = f"Its short, medium and long ranges are {line.ranges}"
        name = (f"{line.name}\n{line.ranges}", f"{line.name}. {ranges}. {where}.")
    cells = (
        name,
        (line.attacks.value, line.attacks.terms),
        (line.to_hit.value, line.to_hit.terms),
        (line.damage.value, line.damage.terms),
        (line.large_damage, "The damage against a foe that is larger than a man"),
    )
    for at, (text, hint) in enumerate(cells):
        item.setText(at, text)
        item.setToolTip(at, make_tooltip(hint))
    item.setData(_NAME_COLUMN, Qt.ItemDataRole.UserRole, line.weapon)
    item.setFont(_NAME_COLUMN, scaled_font(bold=is_in_hand))
    _centre_numbers(item)


def _centre_numbers(item: QTreeWidgetItem) -> None:
    for at in range(_NAME_COLUMN + 1, len(_HEADINGS)):
        item.setTextAlignment(at, Qt.AlignmentFlag.AlignCenter)


class EditPage(QWidget, ShowsCharacter):
    style_wanted = Signal()

    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self._open_character = open_character
        # The character's id and level when the slider was last set to match.
        self._slider_set_for = ("", 0)
        self.form = DetailsForm(open_character)
        self.in_use = DropDown("Style in use")
        self.in_hand = DropDown("In hand")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMinimum(1)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Show the sheet at level")
        self.level_note = label()
        self.level_note.setMinimumWidth(em(11))
        self.figures = FigureRow(5)
        self.rolls_to_hit = {armor_class: label(bold=True) for armor_class in SHOWN_ARMOR_CLASSES}
        self.weapons = _make_weapon_table()
        self.maneuvers = Prose("Maneuvers")
        self.todo = NoteList(MOST_READY)
        self._lay_out()

        self.in_use.activated.connect(self._switch_style)
        self.in_hand.activated.connect(lambda: self._switch_weapon(self.in_hand.chosen))
        self.weapons.currentItemChanged.connect(self._take_weapon_of)
        self.slider.valueChanged.connect(self._show_numbers)

    def refresh(self) -> None:
        character = self.character
        self.form.refresh()
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(max(LAST_PLANNED_LEVEL, character.level))
            if self._slider_set_for != (character.id, character.level):
                self._slider_set_for = (character.id, character.level)
                self.slider.setValue(character.level)
        self._show_numbers()
        self._show_todo()

    def _lay_out(self) -> None:
        side = put_in_scroll_area(column(self.form))
        side.setFixedWidth(em(20))
        todo = NotePanel(self.todo, 6.8, caption("To do"))
        play = column(
            row(label("Style"), (self.in_use, 3), label("In hand"), (self.in_hand, 2)),
            self.figures,
            lay_out_rolls(self.rolls_to_hit),
            self.weapons,
            (todo, 1),
            shelf(self.maneuvers, 6),
            gap=0.45,
        )
        main = column((put_in_scroll_area(play), 1), row(self.level_note, (self.slider, 1)))
        self.setLayout(row(side, (main, 1), gap=0.7))
        self.setFocusProxy(self.form.name)

    def _switch_style(self) -> None:
        if self.in_use.chosen == _ADD_A_STYLE:
            # This puts the drop-down back to the style in use.
            self._show_numbers()
            self.style_wanted.emit()
        else:
            self._open_character.set("Switch style", style_in_use=self.in_use.chosen)

    def _switch_weapon(self, in_hand: str) -> None:
        self._open_character.set("Change weapon", weapon_in_hand=in_hand)

    def _take_weapon_of(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._switch_weapon(item.data(_NAME_COLUMN, Qt.ItemDataRole.UserRole))

    def _show_numbers(self) -> None:
        """Show the character as it is at the slider's level."""
        level = self.slider.value()
        character = at_level(self.book, self.character, level)
        self._show_level_note(level)

        fighter = fighter_of(self.book, character)
        styles = style_titles(character) or {"": "None"}
        style_id = fighter.style.id if fighter.style else ""
        self.in_use.show_choices({**styles, _ADD_A_STYLE: "Add a style…"}, style_id)
        weapons = arms_of(self.book, character, fighter.known)
        self.in_hand.show_choices({"": "Nothing", **weapons}, fighter.weapon)

        sheet = make_sheet(self.book, character, self._open_character.workspace.rule_set)
        self.figures.show_figures(sheet.figures)
        _show_weapons(self.weapons, sheet.arms, fighter.weapon)
        for armor_class, total in sheet.in_hand.rolls.items():
            roll = self.rolls_to_hit[armor_class]
            roll.setText(str(total.value))
            roll.setToolTip(make_tooltip(f"To hit AC {armor_class}: {total}"))
        self.maneuvers.show_markup(write_sheet_text(sheet, level))

    def _show_level_note(self, level: int) -> None:
        if level == self.character.level:
            text = f"The sheet as it is now, at level {level}"
        elif level > self.character.level:
            plan = shorten(self.character.plan.title, _LONGEST_PLAN_NAME)
            text = f"The sheet at level {level}, by {plan}"
        else:
            text = f"The sheet as it was at level {level}"
        self.level_note.setText(text)
        change_role(self.level_note, "muted" if level == self.character.level else "caption")

    def _show_todo(self) -> None:
        tasks = list_tasks(self.book, self.character, self._open_character.workspace.styles.things)
        notes = [self._make_note(task) for task in tasks[:_MOST_TASKS]]
        if not notes:
            notes.append(_ALL_DONE)
        if house_rules := tell_house_rules(self.book, self.character):
            notes.append(Note("book", house_rules))
        self.todo.show_notes(notes)

    def _make_note(self, task: Task) -> Note:
        remedies: list[tuple[str, Callable[[], object]]] = []
        for text, after in task.remedies:
            remedies.append((text, partial(self._open_character.change, text, after)))
        if task.code == "no-style":
            remedies.append(("Add a style…", self.style_wanted.emit))
        elif task.code == "style-missing":
            character = self.character
            style = character.styles[task.style]
            text = f"Add {shorten(style.title)}"
            add = partial(self._open_character.add_to_library, text, style, character)
            remedies.append(("Add it to the library", add))
        return Note(task.severity, task.message, tuple(remedies))
