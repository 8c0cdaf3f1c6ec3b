"""Narrowing and sorting the list of styles."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.rules import Rulebook, Style, style_numbers
from designer.rules.book.spelling import fold_text
from designer.ui.widgets.basics import Fold
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, row

_Test = Callable[[Style], bool]
_SortKey = Callable[[Style], Any]
ORDERS = {
    "name": "By name",
    "armor": "Best AC",
    "attacks": "Most attacks",
    "damage": "Most damage",
    "maneuvers": "Most maneuvers",
    "method": "By method",
}
# It sorts a style that has no AC yet after all the others.
_NO_ARMOR_CLASS = 99


class StyleQuery(NamedTuple):
    """What the user is looking for. An empty field lets every style through."""

    text: str
    form: str
    method: str
    maneuver: str


class _Entry:
    """Each part is worked out when first needed, so that a long list appears quickly."""

    def __init__(self, book: Rulebook, style: Style) -> None:
        self._book = book
        self.style = style
        self.name = fold_text(style.title)

    @cached_property
    def words(self) -> str:
        book = self._book
        style = self.style
        lineage = book.lineage(style).replace("·", "")
        texts = [style.name, style.master, style.origin, style.notes, lineage]
        texts.extend(map(book.maneuver_name, style.maneuvers))
        texts.extend(map(book.weapon_name, style.weapons))
        return fold_text("\n".join(texts))

    @cached_property
    def method(self) -> str:
        method = self._book.method_of(self.style) or self._book.leading_method(self.style)
        return method.id if method else ""

    @cached_property
    def sort_keys(self) -> dict[str, Any]:
        """The key for each of the `ORDERS` but "name". Negating a number puts the most first."""
        numbers = style_numbers(self._book, self.style)
        name = self.name
        return {
            "armor": (numbers.armor_class.value if numbers.armor_class else _NO_ARMOR_CLASS, name),
            "attacks": (-numbers.attacks.value if numbers.attacks else 0, name),
            "damage": (-numbers.damage.unarmed.mean if numbers.damage else 0, name),
            "maneuvers": (-len(self.style.maneuvers), name),
            "method": (self.method, name),
        }


class StyleIndex:
    """What searching and sorting need of each style, worked out once."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._sort_keys: dict[str, _SortKey] = {}
        self._entries: dict[str, _Entry] = {}

    def make_tests(self, query: StyleQuery) -> list[_Test]:
        """Return the tests that a style must pass, the quickest first."""
        tests: list[_Test] = []
        if query.form:
            tests.append(lambda style: style.form == query.form)
        if query.maneuver:
            tests.append(lambda style: query.maneuver in style.maneuvers)
        if query.method:
            tests.append(lambda style: self._entry_of(style).method == query.method)
        for word in fold_text(query.text).split():
            tests.append(self._make_word_test(word))
        return tests

    def sort_key_for(self, order: str) -> _SortKey:
        """Return the same function each time, so that the list can reuse its sorting."""

        def sort_key(style: Style) -> Any:
            entry = self._entry_of(style)
            return entry.name if order == "name" else entry.sort_keys[order]

        return self._sort_keys.setdefault(order, sort_key)

    def prepare(self, styles: Iterable[Style]) -> None:
        """Do ahead of time what the first search or sort would need."""
        for style in styles:
            entry = self._entry_of(style)
            # Reading these works them out.
            _ = entry.words
            _ = entry.sort_keys

    def _make_word_test(self, word: str) -> _Test:
        return lambda style: word in self._entry_of(style).words

    def _entry_of(self, style: Style) -> _Entry:
        entry = self._entries.get(style.id)
        if entry is None or entry.style is not style:
            entry = _Entry(self._book, style)
            self._entries[style.id] = entry
        return entry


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
