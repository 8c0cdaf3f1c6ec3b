"""A line of numbers for each of a character's weapons. The one in hand is selected."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from designer.rules.fighters.attack_lines import AttackLine
from designer.ui.text_size import scaled_font
from designer.ui.widgets.layouts import with_role
from designer.ui.widgets.plain_text import make_tooltip

_HEADINGS = ("Weapon", "Attacks", "To hit AC 0", "Damage", "Large foe", "Range")
_NAME_COLUMN = 0
_RANGE_COLUMN = len(_HEADINGS) - 1
_MOST_ROWS_IN_SIGHT = 5


class WeaponTable(QTreeWidget):
    # What is to be in hand.
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[AttackLine] = ()
        with_role(self, "tight")
        self.setAccessibleName("Weapons")
        self.setHeaderLabels(_HEADINGS)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setUniformRowHeights(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_NAME_COLUMN, QHeaderView.ResizeMode.Stretch)
        _centre_numbers(self.headerItem())
        self.currentItemChanged.connect(self._announce_choice)

    def show_lines(self, lines: Sequence[AttackLine], in_hand: str) -> None:
        """With only empty hands there is nothing to compare, and the table is hidden."""
        self._lines = lines
        self.setVisible(len(lines) > 1)
        with QSignalBlocker(self):
            # Rows are reused, as one of them may be under the mouse button.
            while self.topLevelItemCount() > len(lines):
                self.takeTopLevelItem(len(lines))
            for at, line in enumerate(lines):
                item = self.topLevelItem(at) or QTreeWidgetItem(self)
                _fill_row(item, line, is_in_hand=line.weapon == in_hand)
                if line.weapon == in_hand:
                    self.setCurrentItem(item)
        self.setColumnHidden(_RANGE_COLUMN, not any(line.ranges for line in lines))
        rows_height = min(len(lines), _MOST_ROWS_IN_SIGHT) * self.sizeHintForRow(0)
        self.setFixedHeight(self.header().sizeHint().height() + rows_height + 2 * self.frameWidth())

    def _announce_choice(self) -> None:
        index = self.currentIndex()
        if index.isValid():
            self.chosen.emit(self._lines[index.row()].weapon)


def _fill_row(item: QTreeWidgetItem, line: AttackLine, *, is_in_hand: bool) -> None:
    where = "In hand" if is_in_hand else "Choose the line to fight this way"
    cells = (
        (line.name, f"{line.name}. {where}."),
        (line.attacks.value, line.attacks.terms),
        (line.to_hit.value, line.to_hit.terms),
        (line.damage.value, line.damage.terms),
        (line.large_damage, "The damage against a foe that is larger than a man"),
        (line.ranges, "Short, medium and long range" if line.ranges else ""),
    )
    for column, (text, hint) in enumerate(cells):
        item.setText(column, text)
        item.setToolTip(column, make_tooltip(hint))
    item.setFont(_NAME_COLUMN, scaled_font(bold=is_in_hand))
    _centre_numbers(item)


def _centre_numbers(item: QTreeWidgetItem) -> None:
    for column in range(_NAME_COLUMN + 1, len(_HEADINGS)):
        item.setTextAlignment(column, Qt.AlignmentFlag.AlignCenter)
