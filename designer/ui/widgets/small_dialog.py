"""A dialog with a heading, a body, a line for what is wrong, and two buttons."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from designer.ui.text_size import em
from designer.ui.widgets.basics import Remark, Title, button
from designer.ui.widgets.fields import NameField, NumberField, form
from designer.ui.widgets.layouts import (
    Item,
    column,
    measure_room,
    put_in_frame,
    put_in_scroll_area,
    row,
)


class SmallDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(em(30))
        self.objection = Remark("error")
        self.ok = button(verb, self.accept, "primary")
        self.ok.setDefault(True)

    def lay_out(self, *body: Item, beside_buttons: QWidget | None = None) -> None:
        """A body that is too tall for the screen scrolls, between the heading and the buttons."""
        title = Title(1.45)
        title.setText(self.windowTitle())
        buttons = row(None, button("Cancel", self.reject), self.ok)
        if beside_buttons:
            buttons.insertWidget(0, beside_buttons)
        middle = put_in_frame(column(*body, gap=0.6))
        whole = column(title, (middle, 1), self.objection, buttons, gap=0.6, margin=1)
        self.setLayout(whole)
        room = measure_room(self)
        if whole.minimumSize().height() > room.height():
            width = max(whole.minimumSize().width() + em(1), self.minimumWidth())
            whole.insertWidget(1, put_in_scroll_area(column(middle)), 1)
            self.resize(width, room.height())

    def object_to(self, reason: str) -> None:
        """Show why the dialog can't be accepted. An empty reason lifts the objection."""
        self.objection.setText(reason)
        self.ok.setEnabled(not reason)

    def sizeHint(self) -> QSize:
        """Qt would leave room for the text as it wraps at less than the dialog's least width."""
        return super().sizeHint().expandedTo(QSize(self.minimumWidth(), 0))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self._select_number)

    def _select_number(self) -> None:
        """Select the number that the dialog opens on, so that typing replaces it."""
        field = self.focusWidget() or self.findChild(NumberField)
        if isinstance(field, NumberField):
            field.selectAll()

    def accept(self) -> None:
        for number in self.findChildren(NumberField):
            number.interpretText()
        if self.ok.isEnabled():
            super().accept()


def ask_text(parent: QWidget, title: str, text: str, done: Callable[[str], object]) -> None:
    """Ask for a name, and pass it to `done`. An empty answer leaves it as it was."""
    dialog = SmallDialog(parent, title, "OK")
    line = NameField()
    line.show_text(text)
    line.selectAll()
    dialog.lay_out(line)
    dialog.accepted.connect(lambda: done(line.text().strip() or text))
    dialog.open()


def ask_number(
    parent: QWidget,
    title: str,
    name: str,
    allowed: range,
    value: int,
    done: Callable[[int], object],
    lowest: str = "",
) -> None:
    """Ask for a number, and pass it to `done`. `lowest` is shown in place of the least allowed."""
    dialog = SmallDialog(parent, title, "OK")
    number = NumberField(name, allowed)
    number.setSpecialValueText(lowest)
    number.setValue(value)
    number.selectAll()
    dialog.lay_out(form((name, number)))
    dialog.accepted.connect(lambda: done(number.value()))
    dialog.open()
