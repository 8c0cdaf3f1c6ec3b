"""Labels, buttons and boxes. Whatever they are given is shown as text, never read as markup."""

import html
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QTextBrowser,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from designer.ui.text_size import em, scaled_font

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)
# A widget or a layout, one of those with its stretch, or None for a spring.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def literal(text: str) -> str:
    """For buttons, menus and tabs, which would swallow an "&"."""
    return text.replace("&", "&&")


def escaped(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")


def tip(text: str) -> str:
    """For tooltips, which guess whether they were given markup."""
    return f"<qt>{escaped(text)}</qt>" if text else ""


def with_role(widget: W, role: str) -> W:
    """Give the widget a look of `resources/theme.qss`."""
    widget.setProperty("role", role)
    return widget


def change_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        with_role(widget, role).style().polish(widget)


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


class Prose(QTextBrowser):
    """A scrolling panel of our own markup, with everything else put through `escaped`.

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

    def keep_snug(self, least: float) -> None:
        """Take no more height than the text needs, beyond the `least` in ems."""
        self.document().documentLayout().documentSizeChanged.connect(
            lambda size: self.setMaximumHeight(max(em(least), int(size.height()) + 4))
        )


class Pages(QStackedWidget):
    def hasHeightForWidth(self) -> bool:
        """Or a change to one label would measure the wrapped text of every hidden page."""
        return False


class Holder(QWidget):
    """Holds a layout that is built anew, and not changed in place."""

    def __init__(self) -> None:
        super().__init__()
        self._held = QWidget()
        self.setLayout(column(self._held, None))

    def hold(self, layout: QLayout) -> None:
        self._held.hide()
        # Later, as one of its own widgets may be signalling.
        self._held.deleteLater()
        self._held = boxed(layout)
        cast(QBoxLayout, self.layout()).insertWidget(0, self._held)


def heading(text: str = "", size: float = 1.6) -> QLabel:
    result = label(text)
    result.setFont(scaled_font(size, heading=True))
    return result


class Title(QLabel):
    """A heading of the user's words, cut short rather than widening the window."""

    def __init__(self, size: float = 1.6, *, heading: bool = True) -> None:
        """The heading font's old-style figures are hard to read as dice."""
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


def button(
    text: str, on_click: Callable[[], object] | None = None, role: str = "", hint: str = ""
) -> QPushButton:
    """`text` is our own, and may mark its Alt key with "&"."""
    result = with_role(QPushButton(text), role)
    result.setAutoDefault(False)
    result.setToolTip(tip(hint))
    if on_click:
        result.clicked.connect(lambda: on_click())
    return result


def check_box(text: str, on: bool = False, hint: str = "") -> QCheckBox:
    result = QCheckBox(literal(text))
    result.setChecked(on)
    result.setToolTip(tip(hint))
    return result


def table_list(name: str, headings: list[str]) -> QTreeWidget:
    """A short list with columns, each as wide as its text."""
    result = QTreeWidget()
    result.setAccessibleName(name)
    result.setHeaderLabels(headings)
    result.setRootIsDecorated(False)
    result.setAllColumnsShowFocus(True)
    result.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    result.header().setStretchLastSection(False)
    return result


def current_of(view: QAbstractItemView, rows: Sequence[T]) -> T | None:
    """What the view's current row stands for."""
    at = view.currentIndex().row()
    return rows[at] if 0 <= at < len(rows) else None


def row(*items: Item, gap: float = 0.5, margin: float = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: float = 0.5, margin: float = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def boxed(layout: QLayout, role: str = "") -> QFrame:
    frame = with_role(QFrame(), role)
    frame.setLayout(layout)
    return frame


def sidebar(widget: QWidget, least: float, most: float) -> tuple[QWidget, int]:
    """For a row whose main part has a greater stretch. It narrows when large text needs room."""
    widget.setMinimumWidth(em(least))
    widget.setMaximumWidth(em(most))
    return widget, 1


def fit_screen(dialog: QWidget, width: float, height: float) -> None:
    room = dialog.screen().availableGeometry().size() - QSize(8, 32)
    dialog.resize(QSize(em(width), em(height)).boundedTo(room))


def panel(*items: Item, gap: float = 0.4, margin: float = 0.7) -> QFrame:
    return boxed(column(*items, gap=gap, margin=margin), "panel")


def scrolling(layout: QLayout) -> QScrollArea:
    """Scrolls when the content outgrows it."""
    area = QScrollArea()
    area.setWidget(boxed(layout, "page"))
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def _filled(layout: B, items: tuple[Item, ...], gap: float, margin: float) -> B:
    layout.setSpacing(em(gap))
    layout.setContentsMargins(*[em(margin)] * 4)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout
