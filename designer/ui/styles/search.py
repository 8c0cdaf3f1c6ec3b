"""Finding and ordering styles."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from designer.rules import Rulebook, Style, style_numbers
from designer.rules.book.spelling import fold_text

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
