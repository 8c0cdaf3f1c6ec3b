"""The manual, from the Markdown pages of `resources/manual`."""

import platform
import re
from collections.abc import Iterator
from importlib.resources import files

from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import (
    QColor,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QTextBrowser,
    QWidget,
)

from designer import __version__
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import button, heading, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, fit_screen, put_in_frame, row

_LINK_TO_A_PAGE = re.compile(r"\]\(([\w-]+)\.md\)")
_PICTURE = re.compile(r"!\[.*?\]\((.*?)\)")
_FOLDER = files("designer.resources") / "manual"
_HEADING_SIZES = {1: 2, 2: 1.35}
_PICTURE_EMS = 43
# The list of pages, the margins and a numbered step's indent.
_EMS_BESIDE_A_PICTURE = 27
CREDITS = (
    "This is an unofficial fan tool, with no tie to the game's publishers. The martial arts rules "
    "are from Oriental Adventures (TSR, 1985), and are put here in our own words. The MyWorld and "
    "Multiverser rules for counting attacks are by M. Joseph Young."
)
_LICENCES = {
    "licences/LGPL-3.txt": "Qt and PySide6: GNU LGPL 3",
    "licences/GPL-3.txt": "GNU GPL 3, on which the LGPL builds",
    "licences/Python.txt": "Python: PSF licence",
    "licences/charset-normalizer.txt": "charset-normalizer: MIT licence",
    "licences/json-with-comments.txt": "json-with-comments: MIT licence",
    "licences/mammoth.txt": "mammoth and cobble: BSD licence",
    "licences/python-calamine.txt": "python-calamine: MIT licence",
    "licences/platformdirs.txt": "platformdirs: MIT licence",
    "fonts/Alegreya-LICENSE.txt": "Alegreya: SIL Open Font License",
    "fonts/SourceSans3-LICENSE.txt": "Source Sans 3: SIL Open Font License",
}


def title_of_page(text: str) -> str:
    return text.partition("\n")[0].lstrip("# ")


def anchor_of(heading: str) -> str:
    """Return what follows the # in a link to the heading, as GitHub spells it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def read_manual_pages() -> dict[str, str]:
    """Return each page's text by its name, in the order that the index links to them."""
    index = (_FOLDER / "index.md").read_text(encoding="utf-8")
    names = dict.fromkeys(["index", *_LINK_TO_A_PAGE.findall(index)])
    return {name: (_FOLDER / f"{name}.md").read_text(encoding="utf-8") for name in names}


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Style Designer Manual")
        self._pages = read_manual_pages()
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.contents = QListWidget()
        self.contents.setSpacing(2)
        self.contents.setAccessibleName("Pages")
        self.contents.addItems([title_of_page(text) for text in self._pages.values()])
        self.text = QTextBrowser(openLinks=False)
        self.text.document().setDocumentMargin(em(1.3))
        side = put_in_frame(column(self.search, self.contents))
        side.setFixedWidth(em(16))
        self.setLayout(row(side, self.text, margin=0.8))
        fit_screen(self, 70, 46)
        self.contents.currentRowChanged.connect(self._show_row)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._find_next)
        self.text.anchorClicked.connect(self._follow)

    def show_page(self, name: str) -> None:
        self.search.clear()
        self.contents.setCurrentRow(list(self._pages).index(name))
        self.show()
        self.raise_()

    def _follow(self, link: QUrl) -> None:
        name = link.path().removesuffix(".md")
        if name in self._pages:
            self.show_page(name)
        for block in self._list_headings():
            if anchor_of(block.text()) == link.fragment():
                place = self.text.document().documentLayout().blockBoundingRect(block)
                self.text.verticalScrollBar().setValue(round(place.top()))
                return

    def _show_row(self, row: int) -> None:
        name, text = list(self._pages.items())[row]
        if name == "index":
            self.text.setMarkdown(text)
            self._add_pictures(_PICTURE.findall(text))
        else:
            # Their pictures are of whole screens, and here the screen itself is in view.
            self.text.setMarkdown(_PICTURE.sub("", text))
        # Qt's Markdown comes with no style sheet, and its own spacing is cramped.
        self._style_headings()
        self._style_tables()
        self._find_next()

    def _add_pictures(self, paths: list[str]) -> None:
        """Scale each to suit the text. Qt's own scaling would leave their lettering ragged."""
        ratio = self.devicePixelRatioF()
        room = self.width() - em(_EMS_BESIDE_A_PICTURE)
        width = round(min(em(_PICTURE_EMS), room) * ratio)
        for path in paths:
            picture = QImage.fromData((_FOLDER / path).read_bytes())
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            kind = QTextDocument.ResourceType.ImageResource
            self.text.document().addResource(kind, QUrl(path), picture)

    def _list_headings(self) -> Iterator[QTextBlock]:
        block = self.text.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                yield block
            block = block.next()

    def _style_headings(self) -> None:
        for block in self._list_headings():
            level = block.blockFormat().headingLevel()
            cursor = QTextCursor(block)
            spacing = QTextBlockFormat()
            spacing.setTopMargin(em(1.2) if level > 1 else 0)
            spacing.setBottomMargin(em(0.4))
            cursor.mergeBlockFormat(spacing)
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            look = cursor.charFormat()
            look.clearProperty(look.Property.FontSizeAdjustment)
            look.setFont(scaled_font(_HEADING_SIZES.get(level, 1.1), heading=True))
            cursor.setCharFormat(look)

    def _style_tables(self) -> None:
        for frame in self.text.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                ruled = frame.format()
                ruled.setBorderCollapse(True)
                ruled.setBorder(1)
                ruled.setBorderStyle(ruled.BorderStyle.BorderStyle_Solid)
                ruled.setTopMargin(em(0.5))
                ruled.setBorderBrush(QColor(theme().line))
                ruled.setCellPadding(em(0.3))
                frame.setFormat(ruled)

    def _search(self, words: str) -> None:
        found = [
            words.casefold() in " ".join(text.casefold().split()) for text in self._pages.values()
        ]
        for at, is_found in enumerate(found):
            self.contents.setRowHidden(at, not is_found)
        if any(found) and not found[self.contents.currentRow()]:
            self.contents.setCurrentRow(found.index(True))
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        words = self.search.text()
        if words and not self.text.find(words):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(words)


def show_manual(parent: QWidget, page: str) -> None:
    """Each window has one manual, so that a modal dialog's own can be used beside it."""
    owner = parent.window()
    manual = owner.findChild(Manual, options=Qt.FindChildOption.FindDirectChildrenOnly)
    if manual is None:
        manual = Manual(owner)
    manual.show_page(page)


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Style Designer")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        icon = QLabel(pixmap=QApplication.windowIcon().pixmap(em(4)))
        versions = (
            f"Version {__version__}, with Qt {qVersion()} and Python {platform.python_version()}"
        )
        self.licence = DropDown("Licence", _LICENCES)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The licence's text")
        title = column(heading("Style Designer"), label(versions, "muted"), gap=0)
        top = row(icon, (title, 1), gap=1)
        close = row(None, button("Close", self.reject))
        credit = label(CREDITS, wrap=True)
        self.setLayout(column(top, credit, self.licence, (self.text, 1), close, gap=0.7, margin=1))
        fit_screen(self, 44, 36)
        self.licence.activated.connect(self._show_licence)
        self._show_licence()

    def _show_licence(self) -> None:
        path = files("designer.resources") / self.licence.chosen
        self.text.setPlainText(path.read_text(encoding="utf-8"))
