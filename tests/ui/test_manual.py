from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest

from designer.ui.manual import Manual
from tests.ui.driving import dialog_of, keys


def test_f1_opens_the_screens_page_and_search_finds_another(window):
    keys(window, "Ctrl+R", "F1")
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


def test_a_newcomer_is_shown_the_first_card_in_pictures_that_fit(window):
    keys(window, "F1")
    text = dialog_of(window).text
    assert "Your first card" in text.toPlainText()
    for step in ("new", "method", "review", "print"):
        path = f"images/first-{step}.png"
        assert path in text.toHtml()
        picture = text.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(path))
        assert not picture.isNull()
    assert text.horizontalScrollBar().maximum() == 0


def test_a_link_goes_to_its_heading_on_another_page_or_on_this_one(window):
    keys(window, "F1")
    text = dialog_of(window).text
    for link, heading in (
        ("printing.md#the-fighters-card", "The fighter's card"),
        ("#backs", "Backs"),
    ):
        text.anchorClicked.emit(QUrl(link))
        assert text.cursorForPosition(QPoint(30, 5)).block().text() == heading
