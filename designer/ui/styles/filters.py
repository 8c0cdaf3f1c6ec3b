"""The search box above the list of styles, and the drop-downs that fold away beneath it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.rules import Rulebook
from designer.ui.styles.search import ORDERS, StyleQuery
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.fold import Fold
from designer.ui.widgets.layouts import column, row


class StyleFilters(QWidget):
    changed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText="Search styles")
        self.search.setToolTip("It looks in names, masters, maneuvers, weapons and notes.")
        self.search.setAccessibleName("Search styles")
        self.search.setClearButtonEnabled(True)
        self.form = DropDown("Form")
        self.method = DropDown("Method")
        self.maneuver = DropDown("Maneuver")
        self.order = DropDown("Sort", ORDERS)
        self.search.textChanged.connect(self.changed)
        for drop_down in (self.form, self.method, self.maneuver, self.order):
            drop_down.activated.connect(self.changed)
        rows = (row(self.form, self.method, gap=0.35), row(self.maneuver, self.order, gap=0.35))
        self.fold = Fold("Filters", "Hide filters", column(*rows, gap=0.35))
        top = row((self.search, 1), self.fold.button, gap=0.35)
        self.setLayout(column(top, self.fold, gap=0.35))
        self.fold.toggled.connect(self._count_hidden_filters)
        self.changed.connect(self._count_hidden_filters)
        self.offer_choices(book)

    def _count_hidden_filters(self) -> None:
        """A filter that is folded away still hides styles, so the button owns up to it."""
        if self.fold.isHidden():
            count = sum(bool(each.chosen) for each in (self.form, self.method, self.maneuver))
            self.fold.button.setText(f"Filters ({count})" if count else "Filters")

    def offer_choices(self, book: Rulebook) -> None:
        forms = {form.id: form.title for form in book.listed.forms.values()}
        methods = {method.id: method.title for method in book.principal_methods}
        self.form.set_choices({"": "Any form", **forms})
        self.method.set_choices({"": "Any method", **methods})
        self.maneuver.set_choices({"": "Any maneuver", **list_maneuver_names(book)})
        self._count_hidden_filters()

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
    maneuvers = sorted(book.listed.maneuvers.values(), key=lambda maneuver: maneuver.title)
    return {maneuver.id: maneuver.title for maneuver in maneuvers}
