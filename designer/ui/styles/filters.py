"""The search box and drop-downs above the list of styles."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.rules import Rulebook
from designer.ui.styles.search import ORDERS, StyleQuery
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, row


class StyleFilters(QWidget):
    changed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText="Search names, masters, maneuvers, notes")
        self.search.setAccessibleName("Search styles")
        self.search.setClearButtonEnabled(True)
        self.form = DropDown("Form")
        self.method = DropDown("Method")
        self.maneuver = DropDown("Maneuver")
        self.offer_choices(book)
        self.order = DropDown("Sort", ORDERS)
        self.search.textChanged.connect(self.changed)
        for drop_down in (self.form, self.method, self.maneuver, self.order):
            drop_down.activated.connect(self.changed)
        rows = (row(self.form, self.method, gap=0.35), row(self.maneuver, self.order, gap=0.35))
        self.setLayout(column(self.search, *rows, gap=0.35))

    def offer_choices(self, book: Rulebook) -> None:
        forms = {form.id: form.title for form in book.forms.values()}
        methods = {method.id: method.title for method in book.principal_methods}
        self.form.set_choices({"": "Any form", **forms})
        self.method.set_choices({"": "Any method", **methods})
        self.maneuver.set_choices({"": "Any maneuver", **list_maneuver_names(book)})

    @property
    def query(self) -> StyleQuery:
        return StyleQuery(
            text=self.search.text(),
            form=self.form.chosen,
            method=self.method.chosen,
            maneuver=self.maneuver.chosen,
        )

    def clear(self) -> None:
        for drop_down in (self.form, self.method, self.maneuver):
            drop_down.choose("")
        self.search.clear()
        self.changed.emit()


def list_maneuver_names(book: Rulebook) -> dict[str, str]:
    """Return the name of each maneuver by its id, in alphabetical order."""
    maneuvers = sorted(book.maneuvers.values(), key=lambda maneuver: maneuver.title)
    return {maneuver.id: maneuver.title for maneuver in maneuvers}
