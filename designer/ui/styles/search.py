"""Finding and ordering styles."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from designer.rules import Rulebook, Style, style_numbers
from designer.rules.book.spelling import fold_text

_Test = Callable[[Style], bool]
ORDERS = {
    "name": "By name",
    "armor": "Best AC",
    "attacks": "Most attacks",
    "damage": "Most damage",
    "maneuvers": "Most maneuvers",
    "method": "By method",
}


class _Entry:
    """Each part is worked out when first needed, so that a long list appears quickly."""

    def __init__(self, book: Rulebook, style: Style) -> None:
        self._book, self.style, self.name = book, style, fold_text(style.title)

    @cached_property
    def words(self) -> str:
        book, style = self._book, self.style
        texts = [
            style.name,
            style.master,
            style.origin,
            style.notes,
            book.lineage(style).replace("·", ""),
        ]
        texts += [*map(book.maneuver_name, style.maneuvers), *map(book.weapon_name, style.weapons)]
        return fold_text("\n".join(texts))

    @cached_property
    def method(self) -> str:
        method = self._book.method_of(self.style) or self._book.leading_method(self.style)
        return method.id if method else ""

    @cached_property
    def keys(self) -> dict[str, Any]:
        numbers, name = style_numbers(self._book, self.style), self.name
        return {
            "armor": (numbers.armor_class.value if numbers.armor_class else 99, name),
            "attacks": (-numbers.attacks.value if numbers.attacks else 0, name),
            "damage": (-numbers.damage.unarmed.mean if numbers.damage else 0, name),
            "maneuvers": (-len(self.style.maneuvers), name),
            "method": (self.method, name),
        }


class StyleIndex:
    """What searching and sorting need of each style, worked out once."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._orders: dict[str, Callable[[Style], Any]] = {}
        self._entries: dict[str, _Entry] = {}

    def tests(self, text: str, form: str, method: str, maneuver: str) -> list[_Test]:
        """An empty argument lets everything through."""
        entry = self._entry

        def having(word: str) -> _Test:
            return lambda style: word in entry(style).words

        wanted: list[tuple[str, _Test]] = [
            (form, lambda style: style.form == form),
            (maneuver, lambda style: maneuver in style.maneuvers),
            (method, lambda style: entry(style).method == method),
            *((word, having(word)) for word in fold_text(text).split()),
        ]
        return [test for wish, test in wanted if wish]

    def order(self, order: str) -> Callable[[Style], Any]:
        entry = self._entry
        return self._orders.setdefault(
            order, lambda s: entry(s).name if order == "name" else entry(s).keys[order]
        )

    def warm(self, styles: Iterable[Style]) -> None:
        """Do ahead of time what the first search or sort would need."""
        for entry in map(self._entry, styles):
            _ = entry.words, entry.keys

    def _entry(self, style: Style) -> _Entry:
        entry = self._entries.get(style.id)
        if entry is None or entry.style is not style:
            entry = self._entries[style.id] = _Entry(self._book, style)
        return entry
