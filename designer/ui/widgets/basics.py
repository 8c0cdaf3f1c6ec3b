"""Labels, buttons and lists. Whatever they are given is shown as text, never read as markup."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QHeaderView,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QTextBrowser,
    QToolButton,
    QTreeWidget,
    QWidget,
)

from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.layouts import with_role

_ISOLATE = "\N{FIRST STRONG ISOLATE}"
T = TypeVar("T")

_WIDEST_BOX_EMS = 13


def escape_ampersands(text: str) -> str:
    """Return text for a button, menu or tab, which would swallow a single "&"."""
    return text.replace("&", "&&")


def escape_markup(text: str) -> str:
    # Qt's rich text looks inside an isolate for a paragraph's direction, which it should not.
    text = text.replace(_ISOLATE, f"\N{LEFT-TO-RIGHT MARK}{_ISOLATE}")
    return html.escape(text).replace("\n", "<br>")


def make_tooltip(text: str) -> str:
    """Return the text as markup, because a tooltip would otherwise guess which it was given."""
    return f"<qt>{escape_markup(text)}</qt>" if text else ""


def label(text: str = "", role: str = "", *, wrap: bool = False, bold: bool = False) -> QLabel:
    result = with_role(QLabel(), role)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    if wrap:
        # One very long word must not widen the window.
        result.setMinimumWidth(1)
    if bold:
        result.setFont(scaled_font(bold=True))
    return result


class Remark(QLabel):
    """A line of wrapped text that takes no room while it has nothing to say."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        with_role(self, role).setMinimumWidth(1)
        self.hide()

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setVisible(bool(text))


class Prose(QTextBrowser):
    """A scrolling panel of our own markup, with everything else put through `escape_markup`.

    A label would lay the text out again for each size that its layout tries.
    """

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(em(0.6))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._markup = ""

    def show_markup(self, markup: str) -> None:
        if markup != self._markup:
            self._markup = markup
            self.setHtml(markup)

    def fit_text(self) -> None:
        """Stay just as high as the text, so that only the page around it scrolls."""
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(
            lambda size: self.setFixedHeight(int(size.height()) + 4)
        )


def heading(text: str = "", size: float = 1.6) -> QLabel:
    result = label(text)
    result.setFont(scaled_font(size, heading=True))
    return result


def name_heading(name: str, size: float, most_ems: float) -> QLabel:
    """Make a heading that is as wide as the name, up to a point."""
    result = heading(size=size)
    result.setText(elide(name, result.font(), most_ems))
    return result


def elide(text: str, font: QFont, most_ems: float) -> str:
    return QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, em(most_ems))


class Title(QLabel):
    """A heading of the user's words, cut short rather than widening the window."""

    def __init__(self, size: float = 1.6, *, heading: bool = True) -> None:
        """Turn `heading` off for dice, which are hard to read in that font's old-style figures."""
        super().__init__()
        self.setFont(scaled_font(size, heading=heading, bold=True))
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)


def caption(text: str) -> QLabel:
    result = label(text.upper(), "caption")
    result.setFont(scaled_font(0.86, bold=True))
    result.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return result


class Button(QPushButton):
    """Enter presses it while it has the focus. Qt would press the dialog's default, or nothing."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, autoDefault=False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.respond_to_enter()
        else:
            super().keyPressEvent(event)

    def respond_to_enter(self) -> None:
        self.click()


def button(
    text: str, on_click: Callable[[], object] | None = None, role: str = "", hint: str = ""
) -> QPushButton:
    """Make a button. `text` is our own, and may mark its Alt key with "&"."""
    result = with_role(Button(text), role)
    result.setToolTip(make_tooltip(hint))
    if on_click:
        result.clicked.connect(lambda: on_click())
    return result


def check_box(text: str, on: bool = False, hint: str = "") -> QCheckBox:
    result = QCheckBox(escape_ampersands(text))
    result.setChecked(on)
    result.setToolTip(make_tooltip(hint))
    return result


def name_check_box(name: str, on: bool = False, hint: str = "") -> QCheckBox:
    """Make a box for one of the user's names, which can't widen its window."""
    result = check_box(elide(name, scaled_font(), _WIDEST_BOX_EMS), on, hint or name)
    result.setAccessibleName(name)
    return result


def table_list(name: str, headings: list[str], wide_column: int | None = None) -> QTreeWidget:
    """Make a short list with columns, each as wide as its text but the one that takes the rest."""
    result = QTreeWidget()
    result.setAccessibleName(name)
    result.setHeaderLabels(headings)
    result.setRootIsDecorated(False)
    result.setAllColumnsShowFocus(True)
    result.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    result.header().setStretchLastSection(False)
    if wide_column is not None:
        result.header().setSectionResizeMode(wide_column, QHeaderView.ResizeMode.Stretch)
    return result


def current_of(view: QAbstractItemView, rows: Sequence[T]) -> T | None:
    """Return what the view's current row stands for."""
    index = view.currentIndex().row()
    return rows[index] if 0 <= index < len(rows) else None


class Fold(QWidget):
    """Its `button` opens and shuts it, and is for the page to place."""

    toggled = Signal()

    def __init__(self, to_open: str, to_shut: str, layout: QLayout) -> None:
        super().__init__()
        self._to_open = to_open
        self._to_shut = to_shut
        self.button = button(to_open, self._toggle)
        self.setLayout(layout)
        self.hide()

    def _toggle(self) -> None:
        self.setVisible(self.isHidden())
        self.button.setText(self._to_open if self.isHidden() else self._to_shut)
        self.toggled.emit()


def menu_button(text: str, menu: QMenu) -> QPushButton:
    result = button(text, role="menu")
    result.setMenu(menu)
    return result


def split_button(
    text: str, on_click: Callable[[], object], others: Mapping[str, Callable[[], object]]
) -> QToolButton:
    """Make a button with an arrow beside it, which offers the `others`."""
    result = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.MenuButtonPopup)
    result.setText(text)
    result.clicked.connect(lambda: on_click())
    result.setMenu(QMenu(result))
    for name, run in others.items():
        result.menu().addAction(name, run)
    return result


def scrolling_menu(parent: QWidget) -> QMenu:
    """Return a menu that scrolls when it outgrows the screen. Qt would give it more columns."""
    menu = QMenu(parent)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    return menu
