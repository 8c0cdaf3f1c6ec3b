"""Open notes and secret notes. Labelled text moves across once the typist leaves its field."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from designer.rules.styles.secret_labels import find_secret_parts, join_notes, split_secret_text
from designer.ui.theme import theme
from designer.ui.widgets.basics import make_tooltip
from designer.ui.widgets.fields import LineField, TextField

MOVE_STEP = "Move text to the secret notes"
_ABOUT_SECRET_NOTES = (
    "Players never see these. Whatever you type after a label such as “DM only:” moves here."
)
# A menu or another window has the keyboard for a moment, and the typist may be in mid-secret.
_INTERRUPTIONS = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
_SHADE_ALPHA = 60


class NotesField(TextField):
    """It shades the text that is going to move."""

    editingFinished = Signal()

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(name, hint)
        # The document's signal comes for `show_text` too.
        self.document().contentsChanged.connect(self._shade_secrets)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _INTERRUPTIONS:
            self.editingFinished.emit()

    def _shade_secrets(self) -> None:
        text = self.toPlainText()
        shade = QColor(theme().accent)
        shade.setAlpha(_SHADE_ALPHA)
        selections = []
        for part in find_secret_parts(text):
            cursor = QTextCursor(self.document())
            cursor.setPosition(_count_as_qt(text[: part.start]))
            cursor.setPosition(_count_as_qt(text[: part.end]), QTextCursor.MoveMode.KeepAnchor)
            selection = QTextEdit.ExtraSelection()
            selection.cursor = cursor
            selection.format.setBackground(shade)
            selections.append(selection)
        self.setExtraSelections(selections)


def _count_as_qt(text: str) -> int:
    """Return the length of the text, in which an emoji counts as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class SecretNotesField(TextField):
    def __init__(self, hint: str = "For the DM's eyes only") -> None:
        super().__init__("Secret notes", hint)
        self.setToolTip(make_tooltip(_ABOUT_SECRET_NOTES))

    def take_from(self, field: NotesField | LineField) -> None:
        """Move that field's labelled text here, in a form that is read only when it is accepted."""
        text = field.text() if isinstance(field, LineField) else field.toPlainText()
        told, secret = split_secret_text(text)
        if secret:
            field.show_text(told)
            self.setPlainText(join_notes(self.toPlainText(), secret))
            self.moveCursor(QTextCursor.MoveOperation.End)
