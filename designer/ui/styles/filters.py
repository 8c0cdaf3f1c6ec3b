"""The search box and drop-downs above the list of styles."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.rules import Rulebook
from designer.ui.styles.search import ORDERS
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, row


class StyleFilters(QWidget):
    changed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText="Search names, masters, maneuvers, notes")
        self.search.setAccessibleName("Search styles")
        self.search.setClearButtonEnabled(True)
        self.form, self.method, self.maneuver = map(DropDown, ("Form", "Method", "Maneuver"))
        self.offer(book)
        self.order = DropDown("Sort", ORDERS)
        self.search.textChanged.connect(self.changed)
        for each in (self.form, self.method, self.maneuver, self.order):
            each.activated.connect(self.changed)
        rows = (row(self.form, self.method, gap=0.35), row(self.maneuver, self.order, gap=0.35))
        self.setLayout(column(self.search, *rows, gap=0.35))

    def offer(self, book: Rulebook) -> None:
        by_name = sorted(book.maneuvers.values(), key=lambda maneuver: maneuver.name)
        for choice, entries in (
            (self.form, book.forms.values()),
            (self.method, book.principal_methods),
            (self.maneuver, by_name),
        ):
            choice.set_choices(
                {"": f"Any {choice.accessibleName().lower()}"} | {e.id: e.name for e in entries}
            )

    @property
    def wishes(self) -> tuple[str, str, str, str]:
        return self.search.text(), self.form.chosen, self.method.chosen, self.maneuver.chosen

    def clear(self) -> None:
        for each in (self.form, self.method, self.maneuver):
            each.choose("")
        self.search.clear()
        self.changed.emit()
