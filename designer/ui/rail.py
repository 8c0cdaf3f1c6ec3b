"""The strip of buttons down the left that switches screens."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.layouts import column, put_in_frame


def make_rail(top: Sequence[QAction], bottom: Sequence[QAction]) -> QFrame:
    top_buttons = [_make_button(action) for action in top]
    bottom_buttons = [_make_button(action) for action in bottom]
    return put_in_frame(column(*top_buttons, None, *bottom_buttons, gap=0.3, margin=0.35), "rail")


def _make_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    button.setIconSize(QSize(em(1.9), em(1.9)))
    button.setFont(scaled_font(0.9, bold=True))
    button.setMinimumWidth(em(5))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return button
