"""The Options and Tables tabs of the House rules screen."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from designer.rules import HouseRules, InputError
from designer.rules.book.beyond_the_book import beyond_the_book, list_chosen
from designer.rules.book.maneuver import SAVE_FIELDS
from designer.rules.book.options import OPTIONS
from designer.rules.book.rulebook import MULTIVERSER
from designer.ui.house import inputs
from designer.ui.house.beyond_the_book_dialog import BeyondTheBookDialog
from designer.ui.house.inputs import Input
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.text_size import em
from designer.ui.widgets.basics import Remark, button, label
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import Item, LayoutHolder, column, panel, put_in_scroll_area, row
from designer.ui.workspace import Workspace

_TABLE_TITLES = {
    "to_hit": "To hit AC 0",
    "saves": "Save against paralyzation",
    "petrification_saves": "Save against petrification",
    "rod_saves": "Save against rods",
    "breath_saves": "Save against breath",
    "spell_saves": "Save against spells",
    "small_monster_to_hit": "Small monsters hit AC 0 on",
    "monster_to_hit": "Monsters hit AC 0, by hit dice",
    "strength_hit": "Strength: to hit",
    "strength_damage": "Strength: damage",
    "exceptional_hit": "Strength 18/xx: to hit",
    "exceptional_damage": "Strength 18/xx: damage",
    "dexterity_armor": "Dexterity: AC",
    "dexterity_missiles": "Dexterity: to hit with missiles",
    "constitution_hit_points": "Constitution: hit points",
    "weapon_saves": "Weapons against crushing blow",
}
# These hold a table for each kind of class, such as "fighter".
_TABLES_BY_CLASS = ("to_hit", *SAVE_FIELDS.values(), "constitution_hit_points")
# The keys of these are words, and not levels or scores.
_TABLES_OF_WORDS = ("small_monster_to_hit", "weapon_saves")
_TITLE_COLUMN, _INPUT_COLUMN, _ABOUT_COLUMN, _MARK_COLUMN = range(4)


class _ValueRow(NamedTuple):
    title: str
    input: Input
    is_house_ruled: bool
    about: str = ""


class _ValuesPage(QWidget):
    """Inputs that are each applied on their own. They are rebuilt when the rules change."""

    def __init__(
        self, workspace: Workspace, open_rules: OpenHouseRules, advice: str, *above: Item
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._open_rules = open_rules
        self.inputs: dict[str, Input] = {}
        self.objection = Remark("error")
        self._table = LayoutHolder()
        table_panel = panel(put_in_scroll_area(column(self._table)))
        self.setLayout(
            column(*above, label(advice, "muted", wrap=True), (table_panel, 1), self.objection)
        )

    def make_rows(self) -> dict[str, _ValueRow]:
        """Return the page's rows, each under a key that `put_value` understands."""
        raise NotImplementedError

    def put_value(self, house: HouseRules, key: str, value: Any) -> HouseRules:
        """Return the house rules with that row's value changed. Raises `InputError`."""
        raise NotImplementedError

    def refresh(self) -> None:
        focused_keys = [key for key, each in self.inputs.items() if each.widget.hasFocus()]
        rows = self.make_rows()
        self.inputs = {key: value_row.input for key, value_row in rows.items()}
        for key, row_input in self.inputs.items():
            # A line of text is applied when it is finished, and not at each letter.
            widget = row_input.widget
            finished = widget.editingFinished if isinstance(widget, LineField) else row_input.edited
            finished.connect(partial(self._apply_soon, key))
        self._table.hold(_lay_out_rows(list(rows.values())))
        self.objection.hide()
        if focused_keys and focused_keys[0] in self.inputs:
            self.inputs[focused_keys[0]].widget.setFocus()

    def _apply_soon(self, key: str, *_signalled: object) -> None:
        """Applying a value replaces the very input that is signalling, so it must wait."""
        QTimer.singleShot(0, self, partial(self._apply, key))

    def _apply(self, key: str) -> None:
        house = self._open_rules.house
        try:
            changed = self.put_value(house, key, self.inputs[key].read())
        except InputError as error:
            self.objection.setText(str(error))
            return
        self.objection.hide()
        if changed != house and not self._open_rules.enact("Change a house rule", changed):
            self.refresh()


def _lay_out_rows(rows: list[_ValueRow]) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(em(1))
    grid.setVerticalSpacing(em(0.9))
    has_sentences = any(value_row.about for value_row in rows)
    grid.setColumnStretch(_ABOUT_COLUMN if has_sentences else _INPUT_COLUMN, 1)
    grid.setColumnMinimumWidth(_INPUT_COLUMN, em(14))
    grid.setColumnMinimumWidth(_MARK_COLUMN, em(5))
    for at, value_row in enumerate(rows):
        mark = "House rule" if value_row.is_house_ruled else ""
        grid.addWidget(label(value_row.title, bold=True), at, _TITLE_COLUMN)
        grid.addWidget(value_row.input.widget, at, _INPUT_COLUMN)
        grid.addWidget(label(value_row.about, wrap=True), at, _ABOUT_COLUMN)
        grid.addWidget(label(mark, "caption"), at, _MARK_COLUMN)
    return grid


class OptionsPage(_ValuesPage):
    def __init__(self, workspace: Workspace, open_rules: OpenHouseRules) -> None:
        advice = "The books leave these open. The first choice in each list is the usual one."
        self.chosen = label(wrap=True)
        choose = button("Choose maneuvers…", lambda: BeyondTheBookDialog(self, workspace).open())
        ready_made = row(label("Beyond the book", bold=True), choose, (self.chosen, 1), gap=1)
        super().__init__(workspace, open_rules, advice, panel(ready_made))

    def refresh(self) -> None:
        super().refresh()
        count = len(list_chosen(self._open_rules.house))
        total = len(beyond_the_book().entries.maneuvers)
        self.chosen.setText(
            f"You use {count or 'none'} of these {total} maneuvers from Dragon and "
            "The Complete Ninja's Handbook."
        )

    def make_rows(self) -> dict[str, _ValueRow]:
        rows = {}
        for key, words in OPTIONS.items():
            value = getattr(self._workspace.book.options, key)
            printed_value = getattr(self._workspace.printed.options, key)
            is_unused = key == "skill_factors" and self._workspace.rule_set != MULTIVERSER
            if is_unused and value == printed_value:
                continue
            make_input = inputs.one_of(words.choices) if words.choices else inputs.numbers
            rows[key] = _ValueRow(
                title=words.title,
                input=make_input(words.title, value),
                is_house_ruled=value != printed_value,
                about=words.about,
            )
        return rows

    def put_value(self, house: HouseRules, key: str, value: Any) -> HouseRules:
        options = replace(self._workspace.book.options, **{key: value})
        return replace(house, options=options)


class TablesPage(_ValuesPage):
    """A row's key is a field of the tables, a slash, and the kind of class if it has one."""

    def __init__(self, workspace: Workspace, open_rules: OpenHouseRules) -> None:
        advice = (
            "These are second-hand, so correct any that your books give "
            "otherwise. “3: 18” means 18 from level 3, or from a score of 3."
        )
        super().__init__(workspace, open_rules, advice)

    def make_rows(self) -> dict[str, _ValueRow]:
        rows = {}
        for field, title in _TABLE_TITLES.items():
            in_force = getattr(self._workspace.book.tables, field)
            printed = getattr(self._workspace.printed.tables, field)
            make_input = inputs.steps(read_key=str if field in _TABLES_OF_WORDS else int)
            if field not in _TABLES_BY_CLASS:
                in_force = {"": in_force}
                printed = {"": printed}
            for kind, table in in_force.items():
                name = f"{title}: {kind}" if kind else title
                is_ours = table != printed.get(kind)
                rows[f"{field}/{kind}"] = _ValueRow(name, make_input(name, table), is_ours)
        return rows

    def put_value(self, house: HouseRules, key: str, value: Any) -> HouseRules:
        field, _, kind = key.partition("/")
        tables = self._workspace.book.tables
        if kind:
            value = {**getattr(tables, field), kind: value}
        tables = replace(tables, **{field: value})
        is_as_printed = tables == self._workspace.printed.tables
        return replace(house, tables=None if is_as_printed else tables)
