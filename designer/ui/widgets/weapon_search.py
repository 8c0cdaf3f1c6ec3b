"""A line that finds a weapon by any of its names."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QHeaderView, QTreeView

from designer.rules.book.gear import Weapon
from designer.rules.book.weapon_names import WeaponMatch, search_weapons
from designer.rules.words import shorten
from designer.ui.text_size import em
from designer.ui.widgets.fields import LineField

_MOST_ROWS_IN_SIGHT = 10
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class WeaponSearch(LineField):
    """Typing, a click or Down opens the list. Enter or a click chooses, and empties the line."""

    # The weapon's id.
    chosen = Signal(str)

    def __init__(
        self,
        weapons: Iterable[Weapon] = (),
        name: str = "Find a weapon",
        hint: str = "Type any name of a weapon",
    ) -> None:
        super().__init__(name, hint)
        self._weapons = list(weapons)
        self.matches: list[WeaponMatch] = []
        self._model = QStandardItemModel(self)
        self.popup = QTreeView()
        self.popup.setAccessibleName("Weapons found")
        self.popup.setRootIsDecorated(False)
        self.popup.setHeaderHidden(True)
        self.popup.setUniformRowHeights(True)
        self.popup.header().setStretchLastSection(False)
        # The completer only shows the list, and passes the keys on. It does none of the matching.
        self._completer = QCompleter(self._model, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(_MOST_ROWS_IN_SIGHT)
        self._completer.setPopup(self.popup)
        self._completer.setWidget(self)
        self.popup.installEventFilter(self)
        self.popup.clicked.connect(self._choose)
        self.textEdited.connect(self.show_matches)

    def set_weapons(self, weapons: Iterable[Weapon]) -> None:
        """Offer these weapons, in this order."""
        self._weapons = list(weapons)

    def show_matches(self) -> None:
        self.matches = search_weapons(self._weapons, self.text())
        self._model.setRowCount(0)
        for match in self.matches:
            self._model.appendRow(_make_row(match))
        if not self.matches:
            nothing = QStandardItem("No weapon on offer has that name.")
            nothing.setEnabled(False)
            self._model.appendRow([nothing, QStandardItem()])
        header = self.popup.header()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        area = self.rect()
        area.setWidth(max(self.width(), em(24)))
        self._completer.complete(area)
        self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep Enter and Escape in the list from the dialog around it, which they would close."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in _ENTER_KEYS:
            self._choose(self.popup.currentIndex())
            return True
        if event.key() == Qt.Key.Key_Escape:
            self.popup.hide()
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in _ENTER_KEYS
        opens_list = event.key() == Qt.Key.Key_Down or (is_enter and bool(self.text()))
        if is_enter and self.popup.isVisible():
            self._choose(self.popup.currentIndex())
        elif opens_list and self.popup.isHidden():
            self.show_matches()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self.show_matches()

    def _choose(self, index: QModelIndex) -> None:
        if not self.matches:
            return
        weapon = self.matches[max(0, index.row())].weapon
        self.popup.hide()
        self.clear()
        self.chosen.emit(weapon.id)


def _make_row(match: WeaponMatch) -> list[QStandardItem]:
    name = shorten(match.weapon.name, 40)
    if match.other_name:
        name += f" ({shorten(match.other_name, 40)})"
    return [QStandardItem(name), QStandardItem(match.weapon.damage_text)]
