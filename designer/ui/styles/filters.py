"""The list of styles: what a row shows, and narrowing and sorting it."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.printing.layout.emblems import style_colour, style_emblem
from designer.rules import Rulebook, Style, is_legal, style_numbers
from designer.rules.book.spelling import fold_text
from designer.ui.widgets.basics import Fold
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.store_view import RowSummary
from designer.ui.workspace import Workspace

_Test = Callable[[Style], bool]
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


def summarize_style(workspace: Workspace, style: Style) -> RowSummary:
    book = workspace.book
    lineage = book.lineage(style).replace(" ·", "")
    numbers = style_numbers(book, style).summary
    is_broken = not is_legal(book, style)
    if is_broken:
        tag = "Breaks rules"
    elif style.id in workspace.styles.built_in:
        tag = "Built in"
    elif style.has_secrets:
        tag = "Has secrets"
    else:
        tag = ""
    return RowSummary(
        title=style.title,
        detail=" · ".join(part for part in (lineage, numbers) if part),
        emblem=style_emblem(book, style),
        colour=style_colour(book, style),
        tag=tag,
        tag_is_error=is_broken,
    )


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


class StyleFilters(QWidget):
    changed = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText="Search styles")
        self.search.setToolTip("It looks in names, masters, maneuvers, weapons and notes.")
        self.search.setAccessibleName("Search styles")
        # Its icon loads all of Qt's image plugins, which the start can do without.
        self.search.textChanged.connect(lambda: self.search.setClearButtonEnabled(True))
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
        self.follow_rules(book)

    def _count_hidden_filters(self) -> None:
        """A filter that is folded away still hides styles, so the button owns up to it."""
        if self.fold.isHidden():
            count = sum(bool(each.chosen) for each in (self.form, self.method, self.maneuver))
            self.fold.button.setText(f"Filters ({count})" if count else "Filters")

    def follow_rules(self, book: Rulebook) -> None:
        self._book = book
        # What searching and sorting need of each style, by its id.
        self._entries: dict[str, _Entry] = {}
        # Each order keeps one function, so that the list can reuse its sorting.
        self._sort_keys = {order: partial(self._find_sort_key, order) for order in ORDERS}
        forms = {form.id: form.title for form in book.listed.forms.values()}
        methods = {method.id: method.title for method in book.principal_methods}
        self.form.set_choices({"": "Any form", **forms})
        self.method.set_choices({"": "Any method", **methods})
        self.maneuver.set_choices({"": "Any maneuver", **list_maneuver_names(book)})
        self._count_hidden_filters()

    def make_tests(self) -> list[_Test]:
        """Return the tests that a style must pass, the quickest first."""
        tests: list[_Test] = []
        if form := self.form.chosen:
            tests.append(lambda style: style.form == form)
        if maneuver := self.maneuver.chosen:
            tests.append(lambda style: maneuver in style.maneuvers)
        if method := self.method.chosen:
            tests.append(lambda style: self._entry_of(style).method == method)
        for word in fold_text(self.search.text()).split():
            tests.append(partial(self._has_word, word))
        return tests

    @property
    def sort_key(self) -> Callable[[Style], Any]:
        return self._sort_keys[self.order.chosen]

    def prepare(self, styles: Iterable[Style]) -> None:
        """Do ahead of time what the first search or sort would need."""
        for style in styles:
            entry = self._entry_of(style)
            # Reading these works them out.
            _ = entry.words
            _ = entry.sort_keys

    def clear(self) -> None:
        for drop_down in (self.form, self.method, self.maneuver):
            drop_down.choose("")
        self.search.clear()
        self.changed.emit()

    def _has_word(self, word: str, style: Style) -> bool:
        return word in self._entry_of(style).words

    def _find_sort_key(self, order: str, style: Style) -> Any:
        entry = self._entry_of(style)
        return entry.name if order == "name" else entry.sort_keys[order]

    def _entry_of(self, style: Style) -> _Entry:
        entry = self._entries.get(style.id)
        if entry is None or entry.style is not style:
            entry = _Entry(self._book, style)
            self._entries[style.id] = entry
        return entry


def list_maneuver_names(book: Rulebook) -> dict[str, str]:
    """Return the name of each maneuver by its id, in alphabetical order."""
    maneuvers = sorted(book.listed.maneuvers.values(), key=lambda maneuver: maneuver.title)
    return {maneuver.id: maneuver.title for maneuver in maneuvers}
