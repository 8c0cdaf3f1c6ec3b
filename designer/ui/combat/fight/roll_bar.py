"""Typed dice, in a fight or on a sheet: the step that waits for one, and the bar that takes it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import InputError, RuleError
from designer.rules.fights.table_dice import FAILURE_KEY, SUCCESS_KEY, Answer, RollWanted
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import Title, button, escape_ampersands, label
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import change_role, column, row

T = TypeVar("T")

SEED_BITS = 64
_VERDICT_KEYS = (FAILURE_KEY, SUCCESS_KEY)
_KEYS_OF_A_ROLL = "0123456789=" + FAILURE_KEY + SUCCESS_KEY
_LONGEST_ROLL = 400
# A sign alone is a hit or a miss. It waits this long, in case it is the start of "-3".
_SIGN_PAUSE_MS = 400
# Any other key but a digit is for what comes next, so a sign that waits is taken first.
_EDITING_KEYS = (
    Qt.Key.Key_Shift,
    Qt.Key.Key_Backspace,
    Qt.Key.Key_Escape,
    Qt.Key.Key_Return,
    Qt.Key.Key_Enter,
)


class Attempt(NamedTuple):
    """A step, with the dice that have been typed for it so far."""

    # Its name in the Undo menu.
    text: str
    # Given those dice, it returns what comes of the step, or raises `RollWanted`. It keeps nothing.
    play_out: Callable[[tuple[Answer, ...]], Any]
    answers: tuple[Answer, ...] = ()
    # Undo takes back all of it, and not only its last typed die.
    is_whole: bool = False


class PendingStep(NamedTuple):
    """A step that waits for a die or an answer."""

    attempt: Attempt
    wanted: RollWanted


class StepTaker(QObject, Generic[T]):
    """It takes a step again as each real die is typed, and at last keeps the `T` that it gives."""

    changed = Signal()
    # With why a step could not be taken.
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pending: PendingStep | None = None

    def change(self, text: str, outcome: T) -> None:
        """Keep the outcome as one step of undo, which is named `text`."""
        raise NotImplementedError

    def answer(self, typed: str) -> None:
        """Give the pending step what was typed for its roll. Raises `InputError` if it won't do."""
        assert self.pending
        attempt, wanted = self.pending
        self._try(attempt._replace(answers=attempt.answers + wanted.read(typed)))

    def cancel_pending(self) -> None:
        self.pending = None
        self.changed.emit()

    def _try(self, attempt: Attempt) -> None:
        try:
            outcome = attempt.play_out(attempt.answers)
        except RollWanted as wanted:
            self.pending = PendingStep(attempt, wanted)
            self.changed.emit()
        except (RuleError, InputError) as error:
            self.cancel_pending()
            self.refused.emit(str(error))
        else:
            self.change(attempt.text, outcome)

    def _try_with_roll(self, attempt: Attempt, typed: str) -> None:
        try:
            attempt.play_out(())
        except RollWanted as wanted:
            self._try(attempt._replace(answers=wanted.read(typed)))
        except RuleError as error:
            raise InputError(str(error)) from error
        else:
            raise InputError(f"{attempt.text} takes no roll. Press Enter alone to do it.")


class Prompt(NamedTuple):
    """What the roll bar offers."""

    # The words of its main button.
    go: str
    can_go: bool = True
    # What can be typed. With nothing, the field is not offered.
    wanted: str = ""
    # The words of the button for a failed roll, if the roll can fail.
    failure: str = ""
    hint: str = ""
    # The hint is a question, and stands out.
    is_asking: bool = False


class Stage(QWidget):
    prompt_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title = Title(1.25, heading=False)

    @property
    def prompt(self) -> Prompt:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def go(self) -> None:
        """Do what the main button does."""
        raise NotImplementedError

    def answer(self, typed: str) -> None:
        """Take what was typed for a roll. Raises `InputError`, which says what is wanted."""
        raise InputError("No roll is wanted now.")

    def take_key(self, event: QKeyEvent, *, is_typing: bool) -> bool:
        """Take a key that was pressed in the roll's field, and return whether it was of use."""
        return False


def leave_keys_with_roll(*widgets: QWidget) -> None:
    """Tab reaches these, but a click on one doesn't take the keyboard from the roll's field."""
    for widget in widgets:
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class RollBar(QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage = stage
        self._is_sign_held = False
        self.roll = LineField("The roll")
        self.roll.setFont(scaled_font(1.2, bold=True))
        self.roll.setMaxLength(_LONGEST_ROLL)
        self.roll.installEventFilter(self)
        self.sign_pause = QTimer(self, singleShot=True, interval=_SIGN_PAUSE_MS)
        self.sign_pause.timeout.connect(self._take_sign)
        self.miss = button("Miss", partial(self._answer, FAILURE_KEY), hint="Or press −")
        self.go = button("", self._submit, "primary")
        self.go.setMinimumWidth(em(8))
        self.note = label(role="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing())
        leave_keys_with_roll(self.miss, self.go)
        controls = row((self.roll, 1), self.miss, self.go, gap=0.3)
        self.setLayout(column(self.note, controls, gap=0.3))
        self.setFocusProxy(self.roll)
        self.roll.returnPressed.connect(self._submit)
        self.roll.textEdited.connect(self.show_prompt)
        # A field that takes text keeps these keys. From anywhere else they come here.
        for key in _KEYS_OF_A_ROLL:
            QShortcut(QKeySequence(key), self).activated.connect(partial(self._begin_roll, key))

    def take_dice_from_menus(self, page: QWidget) -> None:
        """An open menu has all the keys. A die that is typed in one closes it, and comes here."""
        for menu in page.findChildren(QMenu):
            menu.installEventFilter(self)

    def show_stage(self, stage: Stage) -> None:
        # A sign that still waits was meant for the roll that has gone.
        if stage is not self._stage or self._has_lone_sign:
            self.roll.clear()
        self._stage = stage
        self.show_prompt()

    def show_prompt(self) -> None:
        prompt = self._stage.prompt
        is_typing = bool(self.roll.text()) and not self._has_lone_sign
        self.roll.setPlaceholderText(prompt.wanted)
        self.miss.setVisible(bool(prompt.failure))
        self.miss.setText(prompt.failure)
        self.go.setText("Enter" if is_typing else escape_ampersands(prompt.go))
        self.go.setEnabled(prompt.can_go or is_typing)
        self.note.setText(prompt.hint)
        change_role(self.note, "question" if prompt.is_asking else "muted")

    def object_to(self, reason: str) -> None:
        self.note.setText(reason)
        change_role(self.note, "error")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if isinstance(watched, QMenu):
            is_a_die = event.text() in tuple(_KEYS_OF_A_ROLL)
            if is_a_die:
                watched.close()
                self._begin_roll(event.text())
            return is_a_die
        if not event.text().isdecimal() and event.key() not in _EDITING_KEYS:
            self._take_sign()
        is_typing = bool(self.roll.text()) and self.roll.selectedText() != self.roll.text()
        if event.key() == Qt.Key.Key_Escape and self.roll.text():
            self.roll.clear()
            self.show_prompt()
            return True
        if event.text() in _VERDICT_KEYS and not is_typing and self._stage.prompt.failure:
            self._hold_sign(event.text())
            return True
        return self._stage.take_key(event, is_typing=is_typing)

    def _begin_roll(self, key: str) -> None:
        self.roll.setFocus(Qt.FocusReason.OtherFocusReason)
        if key in _VERDICT_KEYS and self._stage.prompt.failure:
            self._hold_sign(key)
        else:
            self.roll.insert(key)

    @property
    def _has_lone_sign(self) -> bool:
        return self._is_sign_held and self.roll.text() in _VERDICT_KEYS

    def _hold_sign(self, sign: str) -> None:
        self.roll.setText(sign)
        self._is_sign_held = True
        self.sign_pause.start()

    def _take_sign(self) -> None:
        is_alone = self._has_lone_sign
        self._is_sign_held = False
        self.sign_pause.stop()
        if is_alone:
            sign = self.roll.text()
            self.roll.clear()
            self._answer(sign)

    def _submit(self) -> None:
        if typed := self.roll.text().strip():
            self._answer(typed)
        else:
            self._stage.go()

    def _answer(self, typed: str) -> None:
        """What is refused stays in the field, selected, so that typing replaces it."""
        before = self.roll.text()
        self.roll.clear()
        try:
            self._stage.answer(typed)
        except InputError as error:
            self.roll.setText(before)
            self.roll.selectAll()
            self.object_to(str(error))
