"""A line that lists what matches as one types."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QHeaderView, QTreeView

from designer.rules.book.gear import Weapon
from designer.rules.book.spelling import WeaponMatch, search_weapons
from designer.rules.names import shorten
from designer.ui.text_size import em
from designer.ui.theme import dress_window, theme
from designer.ui.widgets.fields import LineField

_MOST_ROWS_IN_SIGHT = 12
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class SearchLine(LineField):
    """Typing, a click or Down opens the list. Enter or a click chooses, and empties the line."""

    # What the list says when nothing matches.
    no_match = ""
    least_ems = 24

    def __init__(self, name: str, hint: str) -> None:
        super().__init__(name, hint)
        self._model = QStandardItemModel(self)
        self._has_matches = False
        self.popup = QTreeView()
        self.popup.setAccessibleName(f"{name}: what matches")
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

    def find_matches(self) -> Sequence[tuple[str, str]]:
        """Return the name of each thing that matches the text, and a word about it."""
        raise NotImplementedError

    def take_match(self, at: int) -> None:
        raise NotImplementedError

    def show_matches(self) -> None:
        dress_window(self.popup)
        matches = self.find_matches()
        self._has_matches = bool(matches)
        self._model.setRowCount(0)
        for name, about in matches or [(self.no_match, "")]:
            items = [QStandardItem(name), QStandardItem(about)]
            items[0].setEnabled(self._has_matches)
            items[1].setForeground(QColor(theme().muted))
            self._model.appendRow(items)
        header = self.popup.header()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        area = self.rect()
        area.setWidth(max(self.width(), em(self.least_ems)))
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
        if self._has_matches:
            self.popup.hide()
            self.clear()
            self.take_match(max(0, index.row()))


class WeaponSearch(SearchLine):
    # The weapon's id.
    chosen = Signal(str)

    no_match = "No weapon on offer has that name."

    def __init__(
        self,
        weapons: Iterable[Weapon] = (),
        name: str = "Find a weapon",
        hint: str = "Type any name of a weapon",
    ) -> None:
        super().__init__(name, hint)
        self._weapons = list(weapons)
        self.matches: list[WeaponMatch] = []

    def set_weapons(self, weapons: Iterable[Weapon]) -> None:
        """Offer these weapons, in this order."""
        self._weapons = list(weapons)

    def find_matches(self) -> list[tuple[str, str]]:
        self.matches = search_weapons(self._weapons, self.text())
        return [(_name_match(match), match.weapon.damage_text) for match in self.matches]

    def take_match(self, at: int) -> None:
        self.chosen.emit(self.matches[at].weapon.id)


def _name_match(match: WeaponMatch) -> str:
    name = shorten(match.weapon.name, 40)
    return f"{name} ({shorten(match.other_name, 40)})" if match.other_name else name
