"""Rows, columns and panels, measured in ems."""

from itertools import pairwise
from typing import TypeVar, cast

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from designer.ui.text_size import em

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)

# A widget or a layout, one of those with its stretch, or None for a spring.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def with_role(widget: W, role: str) -> W:
    """Give the widget a look of `resources/theme.qss`."""
    widget.setProperty("role", role)
    return widget


def change_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        with_role(widget, role)
        widget.style().polish(widget)


class PageStack(QStackedWidget):
    """It asks for the room of the page in sight. Qt would ask for that of the largest."""

    def __init__(self) -> None:
        super().__init__()
        self.currentChanged.connect(self.updateGeometry)

    def minimumSizeHint(self) -> QSize:
        page = self.currentWidget()
        return page.minimumSizeHint() if page else QSize()

    def hasHeightForWidth(self) -> bool:
        # Otherwise a change to one label would measure the wrapped text of every hidden page.
        return False


class LayoutHolder(QWidget):
    """Holds a layout that is built anew, and not changed in place."""

    def __init__(self) -> None:
        super().__init__()
        self._held = QWidget()
        self.setLayout(column(self._held, None))

    def hold(self, layout: QLayout) -> None:
        self._held.hide()
        # Later, as one of its own widgets may be signalling.
        self._held.deleteLater()
        self._held = put_in_frame(layout)
        cast(QBoxLayout, self.layout()).insertWidget(0, self._held)


def row(*items: Item, gap: float = 0.5, margin: float = 0) -> QHBoxLayout:
    return _fill_layout(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: float = 0.5, margin: float = 0) -> QVBoxLayout:
    return _fill_layout(QVBoxLayout(), items, gap, margin)


def put_in_frame(layout: QLayout, role: str = "") -> QFrame:
    frame = with_role(QFrame(), role)
    frame.setLayout(layout)
    return frame


def sidebar(widget: QWidget, least: float, most: float) -> tuple[QWidget, int]:
    """Return an item for a row whose main part has a greater stretch.

    It narrows from `most` ems to `least` when large text needs the room.
    """
    widget.setMinimumWidth(em(least))
    widget.setMaximumWidth(em(most))
    return widget, 1


def shelf(widget: QWidget, least: float, most: float = 1000) -> tuple[QWidget, int]:
    """Return an item for a column, which gives way down to `least` ems before its page scrolls."""
    widget.setMinimumHeight(em(least))
    widget.setMaximumHeight(em(most))
    widget.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
    return widget, 1


def keep_place_when_hidden(widget: QWidget) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def follow_in_tab_order(before: QWidget, latecomer: QWidget) -> None:
    """Make Tab go from `before` to the fields of `latecomer`.

    The fields of a widget that is added late would otherwise come last of all in the window.
    """
    stops = [before]
    # Not by `nextInFocusChain`: PySide makes each widget the owner of the next, and then takes the
    # whole window for deleted when the latecomer goes.
    for widget in latecomer.findChildren(QWidget):
        is_stop = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if is_stop and latecomer.isAncestorOf(widget):
            stops.append(widget)
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def measure_room(window: QWidget) -> QSize:
    # The title bar and borders need room too, and Qt knows their size only once they are shown.
    return window.screen().availableSize() - QSize(8, 32)


def fit_screen(window: QWidget, width: float, height: float) -> None:
    window.resize(QSize(em(width), em(height)).boundedTo(measure_room(window)))


def panel(*items: Item, gap: float = 0.4, margin: float = 0.7) -> QFrame:
    return put_in_frame(column(*items, gap=gap, margin=margin), "panel")


def put_in_scroll_area(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(put_in_frame(layout, "page"))
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def _fill_layout(layout: B, items: tuple[Item, ...], gap: float, margin: float) -> B:
    layout.setSpacing(em(gap))
    edge = em(margin)
    layout.setContentsMargins(edge, edge, edge, edge)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout
