"""Input fields. The wheel changes one only while it has the focus, so pages scroll safely."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QStatusTipEvent,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QToolTip,
    QWidget,
)

from designer.rules.names import LONGEST_NAME
from designer.storage.formats.codec import MOST_LETTERS
from designer.ui.text_size import em
from designer.ui.widgets.basics import Button, escape_ampersands, make_tooltip

# Half the limit of a file, which leaves more room than anyone can type into.
_MOST_PASTED_LETTERS = MOST_LETTERS // 2
_NAME_LIMIT = f"A name can have at most {LONGEST_NAME} characters."


class _WheelAndUndoFilter(QObject):
    """Keeps from a field the events that are meant for the page around it."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent) and isinstance(watched, QWidget):
            if not watched.hasFocus() and not isinstance(watched, QPlainTextEdit):
                event.ignore()
                return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if _may_be_a_command(event):
                finish_typing(watched)
            # Leave these keys to the campaign's undo, which has the field's edits.
            keys = QKeySequence.StandardKey
            return event.matches(keys.Undo) or event.matches(keys.Redo)
        return False


def finish_typing(field: QObject | None) -> None:
    """Count what is still being typed in the field, as leaving the field would."""
    if isinstance(field, QAbstractSpinBox):
        field.interpretText()
    elif isinstance(field, TextField):
        field.typing_interrupted.emit()
        return
    elif not (isinstance(field, QLineEdit) and field.isModified()):
        return
    field.editingFinished.emit()
    # Some pages apply a value only once its signal is over.
    QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)


def _may_be_a_command(event: QKeyEvent) -> bool:
    key = event.key()
    if Qt.Key.Key_F1 <= key <= Qt.Key.Key_F12:
        return True
    keys = QKeySequence.StandardKey
    is_editing = any(event.matches(each) for each in (keys.SelectAll, keys.Cut, keys.Paste))
    has_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    return has_control and Qt.Key.Key_Space <= key <= Qt.Key.Key_AsciiTilde and not is_editing


def _show_message(field: QWidget, message: str) -> None:
    QToolTip.showText(field.mapToGlobal(field.rect().bottomLeft()), message, field)
    QApplication.sendEvent(field, QStatusTipEvent(message))


def _set_up_field(field: QWidget, name: str) -> None:
    field.setAccessibleName(name)
    field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    field.installEventFilter(_WheelAndUndoFilter(field))


class DropDown(QComboBox):
    """A drop-down of values. `activated` fires for the user's changes alone."""

    def __init__(self, name: str, choices: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        _set_up_field(self, name)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        # Kept in Python, because Qt's item data changes the type of some values.
        self._choices: dict[Any, str] = {}
        self.set_choices(choices or {})

    @property
    def chosen(self) -> Any:
        index = self.currentIndex()
        return list(self._choices)[index] if index >= 0 else None

    def set_choices(self, choices: Mapping[Any, str]) -> None:
        if list(choices.items()) == list(self._choices.items()):
            return
        chosen_before = self.chosen
        self._choices = dict(choices)
        with QSignalBlocker(self):
            self.clear()
            self.addItems(list(choices.values()))
        self.choose(chosen_before)

    def showPopup(self) -> None:
        needed_width = self.view().sizeHintForColumn(0) + em(2)
        self.view().setMinimumWidth(min(em(30), needed_width))
        super().showPopup()

    def show_choices(self, choices: Mapping[Any, str], chosen: Any) -> None:
        """A `chosen` value that a file holds, but that isn't on offer, is shown as it is."""
        if chosen not in choices:
            choices = {**choices, chosen: str(chosen)}
        self.set_choices(choices)
        self.choose(chosen)

    def choose(self, value: Any) -> None:
        """Show `value`, or the first choice if it isn't one."""
        index = list(self._choices).index(value) if value in self._choices else 0
        self.setCurrentIndex(index)


class NumberField(QSpinBox):
    """A number out of range can be typed, and is then refused aloud. Qt would drop its digits."""

    def __init__(self, name: str, allowed: range, suffix: str = "") -> None:
        super().__init__(minimum=allowed[0], maximum=allowed[-1], suffix=suffix)
        _set_up_field(self, name)
        self.setKeyboardTracking(False)
        self.lineEdit().setTextMargins(em(0.25), 0, 0, 0)
        self._refused_number = ""
        self._usual: int | None = None
        self.lineEdit().textEdited.connect(self._note_typing)
        self.editingFinished.connect(self._explain_refusal)

    def validate(self, text: str, position: int) -> Any:
        if self._find_number_out_of_range(text):
            return QValidator.State.Intermediate, text, position
        return super().validate(text, position)

    def _find_number_out_of_range(self, text: str) -> str:
        """Return the number in `text` if it is out of range, and otherwise ""."""
        digits = text.removeprefix(self.prefix()).removesuffix(self.suffix()).strip()
        if not re.fullmatch(r"-?[0-9]{1,9}", digits):
            return ""
        is_in_range = self.minimum() <= int(digits) <= self.maximum()
        return "" if is_in_range else digits

    def _note_typing(self, text: str) -> None:
        self._refused_number = self._find_number_out_of_range(text)

    def _explain_refusal(self) -> None:
        if self._refused_number:
            limits = f"from {self.minimum()} to {self.maximum()}"
            message = f"{self.accessibleName()} must be {limits}, not {self._refused_number}."
            _show_message(self, message)
        self._refused_number = ""

    def show_usual(self, usual: int) -> None:
        """Let the lowest value stand for `usual`, which is shown in brackets and stepped from."""
        self._usual = usual
        self.setSpecialValueText(f"({usual})")

    def stepBy(self, steps: int) -> None:
        if self._usual is not None and self.value() == self.minimum():
            self.setValue(self._usual + steps)
        else:
            super().stepBy(steps)

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)


class LengthField(QDoubleSpinBox):
    def __init__(self, name: str, least: float, most: float) -> None:
        super().__init__(decimals=1, minimum=least, maximum=most, suffix=" mm", singleStep=0.5)
        _set_up_field(self, name)
        self.setKeyboardTracking(False)


class LineField(QLineEdit):
    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(placeholderText=hint)
        _set_up_field(self, name)

    def show_text(self, text: str) -> None:
        """Show the text, and leave the cursor alone if it is already there."""
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class _NameLimit(QValidator):
    """Refuses aloud an edit that ends over the limit, unless it shortens the name."""

    def __init__(self, field: QLineEdit) -> None:
        super().__init__(field)
        self._field = field
        self.name = ""

    def validate(self, text: str, position: int) -> Any:
        if len(text) <= LONGEST_NAME or len(text) < len(self.name) or text == self.name:
            self.name = text
            return QValidator.State.Acceptable, text, position
        _show_message(self._field, _NAME_LIMIT)
        return QValidator.State.Invalid, text, position


class NameField(LineField):
    """A stored name that is over the limit is shown whole, and can be shortened."""

    def __init__(self, name: str = "Name", hint: str = "") -> None:
        super().__init__(name, hint)
        # Qt's own limit would cut a stored name, and it counts an emoji as two.
        self.setMaxLength(2 * MOST_LETTERS)
        self._limit = _NameLimit(self)
        self.setValidator(self._limit)
        self.setToolTip(make_tooltip(_NAME_LIMIT))

    def show_text(self, text: str) -> None:
        self._limit.name = text
        super().show_text(text)


class TextField(QPlainTextEdit):
    # It has lost the keyboard, or a command is about to run.
    typing_interrupted = Signal()

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True, undoRedoEnabled=False)
        _set_up_field(self, name)
        self.setMinimumHeight(em(4))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.typing_interrupted.emit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        length_after = len(source.text()) + self.document().characterCount()
        if length_after > _MOST_PASTED_LETTERS:
            limit = f"{_MOST_PASTED_LETTERS:,} characters"
            _show_message(self, f"That would be over {limit}, so it was not pasted.")
        else:
            super().insertFromMimeData(source)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(em(0.7))
    layout.setVerticalSpacing(em(0.4))
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows:
        layout.addRow(name, field)
    return layout


class _OpenMenu(QMenu):
    """It stays open while its items are clicked."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if action := self.actionAt(event.position().toPoint()):
            action.trigger()
        else:
            super().mouseReleaseEvent(event)


class TickMenu(Button):
    """A drop-down of things to tick. `changed` fires for the user's changes alone."""

    changed = Signal()

    def __init__(self, name: str, none: str = "None") -> None:
        super().__init__()
        self._text_for_none = none
        self.setAccessibleName(name)
        self.setProperty("role", "menu")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMenu(_OpenMenu(self))
        self.ticks: dict[str, QAction] = {}

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(key for key, action in self.ticks.items() if action.isChecked())

    def show_ticks(self, choices: Mapping[str, str], ticked: Collection[str]) -> None:
        if list(choices) != list(self.ticks):
            self._fill_menu(choices)
        for key, action in self.ticks.items():
            action.setText(escape_ampersands(choices[key]))
            action.setChecked(key in ticked)
        self._refresh_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh_text()

    def _fill_menu(self, choices: Mapping[str, str]) -> None:
        self.menu().clear()
        self.ticks = {}
        for key in choices:
            action = self.menu().addAction("")
            action.setCheckable(True)
            action.triggered.connect(self._announce_change)
            self.ticks[key] = action

    def _announce_change(self) -> None:
        self._refresh_text()
        self.changed.emit()

    def _refresh_text(self) -> None:
        ticked = self.ticked
        names = ", ".join(self.ticks[key].text() for key in ticked)
        room = self.width() - em(2.5)
        if not ticked:
            self.setText(self._text_for_none)
        elif len(ticked) == 1 or self.fontMetrics().horizontalAdvance(names) < room:
            self.setText(names)
        elif len(ticked) == len(self.ticks):
            self.setText(f"All {len(self.ticks)}")
        else:
            self.setText(f"{len(ticked)} of {len(self.ticks)}")


class PlusField(NumberField):
    def __init__(self, allowed: range) -> None:
        super().__init__("Magic plus", allowed)
        self.setToolTip("The weapon's magic plus, to hit and to damage")
        self.setFixedWidth(em(3.9))

    def textFromValue(self, value: int) -> str:
        return f"{value:+}"
