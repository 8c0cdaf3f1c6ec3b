"""A dialog with a heading, a body, a line for what is wrong, and two buttons."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from designer.ui.theme import em
from designer.ui.widgets.basics import Item, Title, button, column, label, row


class SmallDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(em(30))
        self.objection = label(role="error", wrap=True)
        self.ok = button(verb, self.accept, "primary")
        self.ok.setDefault(True)

    def lay_out(self, *body: Item) -> None:
        title = Title(1.45)
        title.setText(self.windowTitle())
        buttons = row(None, button("Cancel", self.reject), self.ok)
        self.setLayout(column(title, *body, self.objection, buttons, gap=0.6, margin=1))

    def object_to(self, reason: str) -> None:
        """Any reason stops the dialog from being accepted."""
        self.objection.setText(reason)
        self.objection.setVisible(bool(reason))
        self.ok.setEnabled(not reason)

    def accept(self) -> None:
        if self.ok.isEnabled():
            super().accept()
