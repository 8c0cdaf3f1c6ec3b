"""The Options and Tables tabs of the House rules screen."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from designer.rules import InputError
from designer.rules.book.options import OPTIONS
from designer.ui.house import inputs
from designer.ui.house.inputs import Input
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.text_size import em
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import Holder, column, panel, put_in_scroll_area
from designer.ui.workspace import Workspace

_TABLE_TITLES = {
    "to_hit": "To hit AC 0",
    "saves": "Save against paralyzation",
    "small_monster_to_hit": "Small monsters hit AC 0 on",
    "monster_to_hit": "Monsters hit AC 0, by hit dice",
    "strength_hit": "Strength: to hit",
    "strength_damage": "Strength: damage",
    "exceptional_hit": "Strength 18/xx: to hit",
    "exceptional_damage": "Strength 18/xx: damage",
    "dexterity_armor": "Dexterity: AC",
    "weapon_saves": "Weapons against crushing blow",
}


class _ValuesPage(QWidget):
    """Inputs that are each applied on their own. They are rebuilt when the rules change."""

    def __init__(self, workspace: Workspace, keeper: OpenHouseRules, advice: str) -> None:
        super().__init__()
        self._workspace, self._keeper = workspace, keeper
        self.inputs: dict[str, Input] = {}
        self.objection = label(role="error", wrap=True)
        self._table = Holder()
        self.setLayout(
            column(
                label(advice, "muted", wrap=True),
                (panel(put_in_scroll_area(column(self._table))), 1),
                self.objection,
            )
        )

    def lines(self) -> dict[str, tuple[str, Input, str, bool]]:
        """By key: a title, an input, a sentence, and whether it is house-ruled."""
        raise NotImplementedError

    def changed(self, key: str, value: Any) -> dict[str, Any]:
        """The fields of the house rules that the value changes."""
        raise NotImplementedError

    def refresh(self) -> None:
        focused = next((key for key, each in self.inputs.items() if each.widget.hasFocus()), "")
        grid, lines = QGridLayout(), self.lines()
        grid.setContentsMargins(0, 0, em(0.4), 0)
        grid.setHorizontalSpacing(em(1))
        grid.setVerticalSpacing(em(0.9))
        grid.setColumnStretch(2 if any(line[2] for line in lines.values()) else 1, 1)
        grid.setColumnMinimumWidth(1, em(14))
        grid.setColumnMinimumWidth(3, em(5))
        self.inputs = {key: line[1] for key, line in lines.items()}
        for at, (key, (title, made, sentence, is_ruled)) in enumerate(lines.items()):
            mark = label("House rule" * is_ruled, "caption")
            for across, part in enumerate(
                (label(title, bold=True), made.widget, label(sentence, wrap=True), mark)
            ):
                grid.addWidget(part, at, across)
            # Queued, since applying it replaces the very input that is signalling.
            signal = (
                made.widget.editingFinished if isinstance(made.widget, LineField) else made.edited
            )
            signal.connect(
                lambda *_, key=key: QTimer.singleShot(0, self, partial(self._apply, key))
            )
        self._table.hold(grid)
        self.objection.hide()
        if focused:
            self.inputs[focused].widget.setFocus()

    def _apply(self, key: str) -> None:
        house = self._keeper.house
        try:
            after = replace(house, **self.changed(key, self.inputs[key].read()))
        except InputError as error:
            self.objection.setText(str(error))
            self.objection.show()
            return
        self.objection.hide()
        if after != house and not self._keeper.enact("Change a house rule", after):
            self.refresh()


class OptionsPage(_ValuesPage):
    def __init__(self, workspace: Workspace, keeper: OpenHouseRules) -> None:
        super().__init__(
            workspace, keeper, "Where the books leave a choice, the first is the usual one."
        )

    def lines(self) -> dict[str, tuple[str, Input, str, bool]]:
        options, printed = self._workspace.book.options, self._workspace.printed.options
        found = {}
        for key, words in OPTIONS.items():
            make, value = (
                inputs.one_of(words.choices) if words.choices else inputs.numbers,
                getattr(options, key),
            )
            found[key] = (
                words.title,
                make(words.title, value),
                words.about,
                value != getattr(printed, key),
            )
        return found

    def changed(self, key: str, value: Any) -> dict[str, Any]:
        return {"options": replace(self._workspace.book.options, **{key: value})}


class TablesPage(_ValuesPage):
    def __init__(self, workspace: Workspace, keeper: OpenHouseRules) -> None:
        advice = (
            "These are second-hand, so correct any that your books give "
            "otherwise. In “3: 18”, 18 holds from level or score 3 on."
        )
        super().__init__(workspace, keeper, advice)

    def lines(self) -> dict[str, tuple[str, Input, str, bool]]:
        found = {}
        for field, title in _TABLE_TITLES.items():
            own, printed = (
                getattr(b.tables, field) for b in (self._workspace.book, self._workspace.printed)
            )
            make = inputs.steps(str if field in ("small_monster_to_hit", "weapon_saves") else int)
            for part, table in own.items() if field in ("to_hit", "saves") else (("", own),):
                name = f"{title}: {part}" if part else title
                is_ruled = table != (printed.get(part) if part else printed)
                found[f"{field}/{part}"] = (name, make(name, table), "", is_ruled)
        return found

    def changed(self, key: str, value: Any) -> dict[str, Any]:
        field, _, part = key.partition("/")
        tables = self._workspace.book.tables
        changes: dict[str, Any] = {
            field: {**getattr(tables, field), part: value} if part else value
        }
        tables = replace(tables, **changes)
        return {"tables": None if tables == self._workspace.printed.tables else tables}
