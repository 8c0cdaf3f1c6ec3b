"""Going up a level in one step."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from designer.rules import Character
from designer.rules.characters.character import Lesson
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import (
    level_gain,
    level_up,
    usual_gain,
    why_not,
)
from designer.rules.characters.todo import ready_lessons
from designer.rules.text.sheet import list_improvements
from designer.rules.words import count_noun
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.text_size import em
from designer.ui.widgets.basics import Remark, button, caption, label
from designer.ui.widgets.fields import NumberField
from designer.ui.widgets.layouts import row
from designer.ui.widgets.small_dialog import SmallDialog

_HIT_POINT_GAINS = range(100)


class LevelUpDialog(SmallDialog, ShowsCharacter):
    def __init__(self, parent: QWidget, open_character: OpenCharacter) -> None:
        book = open_character.book
        character = open_character.character
        super().__init__(
            parent, f"{character.title} reaches level {character.level + 1}", "Level up"
        )
        self._open_character = open_character
        self._new_level = character.level + 1
        # The character at the new level, before anything is learned there.
        self._untaught = level_up(book, character, [], 0)
        self._planned = self._untaught.list_due(self._untaught.level)
        self._offers: list[Lesson] = list(self._planned)
        self._ticked = set(self._planned)
        self._gain = level_gain(book, character, self._new_level)
        self.hit_points = NumberField("Hit points gained", _HIT_POINT_GAINS)
        self.hit_points.setValue(usual_gain(book, character))
        self.hit_points.selectAll()
        roll = button("Roll", self._roll_hit_points)
        self.hit_dice = label(self._gain.describe(), "muted", wrap=True)
        self.warning = Remark("error")
        self.lessons = QListWidget()
        self.lessons.setAccessibleName("Lessons")
        self.lessons.setMinimumHeight(em(9))
        self.slots = label(role="muted", wrap=True)
        self.changes = label(wrap=True)
        self.lay_out(
            self.changes,
            row(label("Hit points gained"), (self.hit_points, 1), roll),
            self.hit_dice,
            self.warning,
            caption("Learn"),
            (self.lessons, 1),
            self.slots,
        )
        roll.setVisible(bool(self._gain.dice))
        self.lessons.itemChanged.connect(self._toggle_lesson)
        self.hit_points.setKeyboardTracking(True)
        self.hit_points.valueChanged.connect(self._warn_of_gain)
        self.accepted.connect(self._go_up)
        self._refresh()

    @property
    def _chosen_lessons(self) -> list[Lesson]:
        return [lesson for lesson in self._offers if lesson in self._ticked]

    def _try_level_up(self) -> Character:
        """Return the character as it would be if the dialog were accepted now."""
        return level_up(self.book, self.character, self._chosen_lessons, self.hit_points.value())

    def _go_up(self) -> None:
        self._open_character.change(f"Go up to level {self._new_level}", self._try_level_up())

    def _roll_hit_points(self) -> None:
        self.hit_points.setValue(self._gain.roll(self._open_character.workspace.rng))

    def _warn_of_gain(self, gained: int) -> None:
        """The DM may have allowed it, so it can still be accepted."""
        self.warning.setText(self._gain.warn_of(gained))

    def _toggle_lesson(self, item: QListWidgetItem) -> None:
        lesson = self._offers[self.lessons.row(item)]
        if lesson in self._ticked:
            self._ticked.remove(lesson)
        else:
            self._ticked.add(lesson)
        self._refresh()

    def _refresh(self) -> None:
        after = self._try_level_up()
        ledger = Ledger(self.book, after)
        self._extend_offers(after, ledger)

        saved_slots = max(0, ledger.saved(after.level))
        saved = f"{count_noun(saved_slots, 'slot')} will be saved."
        if after.plan != self.character.plan:
            saved += f" {after.plan.title} no longer fits, so it will be redone."
        self.slots.setText(saved if self._offers else f"Nothing can be learned now. {saved}")

        rule_set = self._open_character.workspace.rule_set
        changes = list_improvements(self.book, self.character, after, rule_set)
        self.changes.setText("\n".join(changes) or "The combat numbers stay as they are.")
        self.object_to(why_not(self.book, self._untaught, self._chosen_lessons))

    def _extend_offers(self, after: Character, ledger: Ledger) -> None:
        """Offer what is ready at the new level, and what the ticked lessons have made ready."""
        offered = {lesson.key for lesson in self._offers}
        ready = [*ready_lessons(self.book, self._untaught), *ready_lessons(self.book, after)]
        new_offers = {lesson.key: lesson for lesson in ready if lesson.key not in offered}
        self._offers.extend(new_offers.values())
        with QSignalBlocker(self.lessons):
            for lesson in self._offers[self.lessons.count() :]:
                text = ledger.name(lesson)
                if lesson in self._planned:
                    text += f", planned for level {lesson.level}"
                item = QListWidgetItem(text, self.lessons)
                is_ticked = lesson in self._ticked
                item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.lessons.setVisible(bool(self._offers))
