"""Qt's own print dialog, which Linux uses. Windows and macOS have their own."""

import sys

import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QComboBox, QLineEdit, QRadioButton, QSpinBox, QWidget

from designer.printing.output import take_selection
from tests.ui.driving import dialog_of, press

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The dialog is the system's.")


def test_the_only_way_to_pick_pages_is_the_range_that_we_are_told_of(window, monkeypatch):
    seen = {}

    def look(dialog):
        dialog.show()
        press(dialog, "Options >>")
        box = dialog.findChild(QWidget, "gbPrintRange")
        for kind in (QRadioButton, QComboBox, QLineEdit):
            parts = [each for each in box.findChildren(kind) if each.isVisible()]
            seen[kind] = {each.objectName() for each in parts if each.parent() is box}
        dialog.findChild(QRadioButton, "printRange").click()
        dialog.findChild(QSpinBox, "from").setValue(2)
        dialog.findChild(QSpinBox, "to").setValue(3)
        dialog.accept()
        seen["pages"] = take_selection(dialog.printer(), is_by_hand=False).ranges.toString()
        return False

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Office"])
    monkeypatch.setattr(QPrintDialog, "exec", look)
    window.screens.styles.reveal(["karate"])
    press(window, "Print…")
    dialog_of(window).to_printer.click()
    assert seen == {
        QRadioButton: {"printAll", "printRange"},
        QComboBox: set(),
        QLineEdit: set(),
        "pages": "2-3",
    }
