"""A dialog that takes up nearly the whole window."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QWidget

from designer.ui.keys import bind_keys, list_keys
from designer.ui.manual import show_manual
from designer.ui.text_size import em
from designer.ui.widgets.layouts import fit_screen


class LargeDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, manual_page: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)

        inside_window = parent.window().size() - QSize(16, 16)
        least_size = QSize(em(90), em(49))
        fit_screen(self, 100, 55)
        self.resize(self.size().boundedTo(inside_window.expandedTo(least_size)))

        bind_keys(self, list_keys("manual"), lambda: show_manual(self, manual_page))
        if find_anything := parent.window().findChild(QAction, "find-anything"):
            self.addAction(find_anything)
