from PySide6.QtTest import QTest

from designer.ui.manual import Manual
from tests.ui.driving import dialog_of, keys


def test_f1_opens_the_screens_page_and_search_finds_another(window):
    keys(window, "F1")
    manual = window.findChild(Manual)
    assert manual.text.toPlainText().startswith("Styles")
    QTest.keyClicks(manual.search, "fold and glue")
    assert manual.text.toPlainText().startswith("Printing")
    assert manual.text.textCursor().selectedText() == "fold and glue"


def test_f1_in_the_studio_opens_printing(window):
    keys(window, "Ctrl+P")
    studio = dialog_of(window)
    keys(studio, "F1")
    assert studio.findChild(Manual).text.toPlainText().startswith("Printing")
