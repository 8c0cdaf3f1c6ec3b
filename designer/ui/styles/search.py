"""Finding and ordering styles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from designer.rules import Rulebook, Style, style_numbers
from designer.rules.spelling import folded

ORDERS = {
    "name": "By name",
    "armor": "Best AC",
    "attacks": "Most attacks",
    "damage": "Most damage",
    "maneuvers": "Most maneuvers",
    "method": "By method",
}


@dataclass(frozen=True)
class _Entry:
    style: Style
    words: str
    method: str
    keys: dict[str, Any]


class StyleIndex:
    """What searching and sorting need of each style, worked out once."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._entries: dict[str, _Entry] = {}

    def filter(self, text: str, form: str, method: str, maneuver: str) -> Callable[[Style], bool]:
        """An empty argument lets everything through."""
        words = folded(text).split()

        def accepts(style: Style) -> bool:
            if (form and style.form != form) or (maneuver and maneuver not in style.maneuvers):
                return False
            entry = self._entry(style)
            for word in words:
                if word not in entry.words:
                    return False
            return not method or entry.method == method

        return accepts

    def order(self, order: str) -> Callable[[Style], Any]:
        return lambda style: self._entry(style).keys[order]

    def _entry(self, style: Style) -> _Entry:
        entry = self._entries.get(style.id)
        if entry is None or entry.style is not style:
            entry = self._entries[style.id] = self._work_out(style)
        return entry

    def _work_out(self, style: Style) -> _Entry:
        book, name = self._book, folded(style.title)
        numbers, method = style_numbers(book, style), book.leading_method(style)
        texts = [style.name, style.master, style.origin, style.notes, book.lineage(style)]
        texts += [*map(book.maneuver_name, style.maneuvers), *map(book.weapon_name, style.weapons)]
        keys = {
            "name": name,
            "armor": (numbers.armor_class.value if numbers.armor_class else 99, name),
            "attacks": (-numbers.attacks.value if numbers.attacks else 0, name),
            "damage": (-numbers.damage.unarmed.mean if numbers.damage else 0, name),
            "maneuvers": (-len(style.maneuvers), name),
            "method": (method.name if method else "", name),
        }
        return _Entry(style, folded("\n".join(texts)), method.id if method else "", keys)
