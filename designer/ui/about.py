"""The About box: credits and licences."""

import platform
from importlib.resources import files

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QPlainTextEdit, QWidget

from designer import __version__
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, heading, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, fit_screen, row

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
        self.setLayout(
            column(
                top,
                label(CREDITS, wrap=True),
                self.licence,
                (self.text, 1),
                close,
                gap=0.7,
                margin=1,
            )
        )
        fit_screen(self, 44, 36)
        self.licence.activated.connect(self._show_licence)
        self._show_licence()

    def _show_licence(self) -> None:
        path = files("designer.resources") / self.licence.chosen
        self.text.setPlainText(path.read_text(encoding="utf-8"))
