"""The things of a bundle by their kinds, to be looked over or ticked."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from designer.rules.names import whole_title
from designer.rules.words import shorten
from designer.storage.any_file import Bundle
from designer.ui.text_size import em, scaled_font

_HEADINGS = {
    "styles": "Styles",
    "characters": "Characters",
    "foes": "Foes",
    "fights": "Fights",
    "house-rules": "House rules",
}
_State = Qt.CheckState


class ContentsTree(QTreeWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setAccessibleName(name)
        self.setMinimumSize(em(30), em(18))
        self._bundle = Bundle({})
        self._rows: list[tuple[str, Any, QTreeWidgetItem]] = []

    @property
    def ticked(self) -> Bundle:
        things: dict[str, list[Any]] = {}
        for plural, thing, item in self._rows:
            if item.checkState(0) == _State.Checked:
                things.setdefault(plural, []).append(thing)
        return replace(self._bundle, things=things)

    def show_bundle(self, bundle: Bundle, ticked_ids: Collection[str] | None = None) -> None:
        """With no `ticked_ids` there are no boxes to tick."""
        self._bundle = bundle
        self._rows = []
        with QSignalBlocker(self):
            self.clear()
            for plural, heading in _HEADINGS.items():
                if things := bundle.of_kind(plural):
                    group = QTreeWidgetItem(self, [f"{heading} ({len(things)})"])
                    group.setFont(0, scaled_font(bold=True))
                    self._fill_group(group, plural, ticked_ids)
        self.expandAll()

    def _fill_group(
        self, group: QTreeWidgetItem, plural: str, ticked_ids: Collection[str] | None
    ) -> None:
        for thing in sorted(
            self._bundle.of_kind(plural), key=lambda each: whole_title(each).casefold()
        ):
            title = shorten(thing.title)
            if plural == "house-rules" and thing.id == self._bundle.house_rules_in_use:
                title += " (in force)"
            item = QTreeWidgetItem(group, [title])
            self._rows.append((plural, thing, item))
            if ticked_ids is not None:
                item.setCheckState(
                    0, _State.Checked if thing.id in ticked_ids else _State.Unchecked
                )
        if ticked_ids is not None:
            group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
