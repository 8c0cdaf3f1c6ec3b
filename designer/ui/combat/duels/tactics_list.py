"""A list of tactics that can be ticked and put in order."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from designer.ui.text_size import em
from designer.ui.widgets.basics import button
from designer.ui.widgets.layouts import column, row

_ID = Qt.ItemDataRole.UserRole


class TacticsList(QWidget):
    # With the ids of the ticked actions, in order. It fires for the user's changes alone.
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.list = QListWidget()
        self.list.setAccessibleName("Tactics")
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setMinimumHeight(em(5))
        self.up = button("Earlier", lambda: self._move(-1), "small")
        self.down = button("Later", lambda: self._move(1), "small")
        self.buttons = row(self.up, self.down, None, gap=0.25)
        self.setLayout(column((self.list, 1), self.buttons, gap=0.3))
        self._shown: object = None
        # The answer refills the list, which must not happen while Qt is still changing it.
        self._edit_timer = QTimer(self, singleShot=True, interval=0)
        self._edit_timer.timeout.connect(self._announce_edit)
        self.list.itemChanged.connect(lambda: self._edit_timer.start())
        self.list.model().rowsMoved.connect(lambda: self._edit_timer.start())
        self.list.currentRowChanged.connect(self._enable_buttons)

    @property
    def ticked(self) -> tuple[str, ...]:
        items = (self.list.item(at) for at in range(self.list.count()))
        return tuple(item.data(_ID) for item in items if item.checkState() == Qt.CheckState.Checked)

    def show_tactics(self, names: Mapping[str, str], tactics: Sequence[str]) -> None:
        """The tactics come first, in their order, and then the other actions."""
        if (names, tactics) == self._shown:
            return
        self._shown = (names, tactics)
        current = self.list.currentItem()
        current_id = current.data(_ID) if current else None
        with QSignalBlocker(self.list):
            self.list.clear()
            for action_id in dict.fromkeys((*tactics, *names)):
                item = QListWidgetItem(names[action_id], self.list)
                item.setData(_ID, action_id)
                is_ticked = action_id in tactics
                item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
                if action_id == current_id:
                    self.list.setCurrentItem(item)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        at = self.list.currentRow()
        ticked = len(self.ticked)
        self.up.setEnabled(0 < at < ticked)
        self.down.setEnabled(0 <= at < ticked - 1)

    def _move(self, direction: int) -> None:
        tactics = list(self.ticked)
        at = self.list.currentRow()
        tactics.insert(at + direction, tactics.pop(at))
        self.list.setFocus()
        self.edited.emit(tuple(tactics))

    def _announce_edit(self) -> None:
        self._shown = None
        self.edited.emit(self.ticked)
