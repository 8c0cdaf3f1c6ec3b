"""A maneuver's requirements, or its effects, as rows that can be added and changed."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Rulebook
from designer.rules.text.vocabulary import Part, describe_part, list_example_parts, name_part
from designer.ui.house.part_row import PartRow
from designer.ui.widgets.basics import button, caption
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.plain_text import make_tooltip

# A menu with more than this has a submenu for each heading.
_MOST_IN_ONE_MENU = 14


class PartsEditor(QWidget):
    edited = Signal()

    def __init__(self, book: Rulebook, field: str, parts: tuple[Part, ...]) -> None:
        super().__init__()
        self._book = book
        self._examples = list_example_parts(field)
        self._offers: Mapping[str, Sequence[Part]] = {}
        self.rows: list[PartRow] = []
        self.menu = QMenu(self, toolTipsVisible=True)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.title = caption("")
        self.add_button = button("Add", role="menu")
        self.add_button.setMenu(self.menu)
        self._column = column(row(self.title, None, self.add_button), gap=0.2)
        self.setLayout(self._column)
        for part in parts:
            self.add(part)

    def offer(self, title: str, offers: Mapping[str, Sequence[Part]]) -> None:
        """Say what these parts are now, and which can be added, under their headings."""
        self.title.setText(title.upper())
        self.add_button.setAccessibleName(f"Add to {title}")
        self.add_button.setEnabled(bool(offers))
        self._offers = offers

    def read(self) -> tuple[Part, ...]:
        return tuple(part_row.read() for part_row in self.rows)

    def add(self, part: Part) -> None:
        last_stop = self.rows[-1].tab_stops[-1] if self.rows else self.add_button
        part_row = PartRow(self._book, part, self._examples.get(part.kind, part))
        part_row.remove.clicked.connect(lambda: self._remove(part_row))
        for each in part_row.inputs:
            each.edited.connect(self.edited)
        self.rows.append(part_row)
        self._column.addWidget(part_row)
        for first, second in pairwise([last_stop, *part_row.tab_stops]):
            QWidget.setTabOrder(first, second)
        self.edited.emit()

    def _fill_menu(self) -> None:
        self.menu.clear()
        is_long = sum(len(parts) for parts in self._offers.values()) > _MOST_IN_ONE_MENU
        for heading, parts in self._offers.items():
            menu = self.menu
            if is_long:
                menu = self.menu.addMenu(heading)
                menu.setToolTipsVisible(True)
            else:
                menu.addSeparator()
            for part in parts:
                action = menu.addAction(name_part(self._book, part.kind), partial(self.add, part))
                action.setToolTip(make_tooltip(describe_part(self._book, part)))

    def _remove(self, part_row: PartRow) -> None:
        self.rows.remove(part_row)
        self.add_button.setFocus()
        part_row.hide()
        part_row.deleteLater()
        self.edited.emit()
