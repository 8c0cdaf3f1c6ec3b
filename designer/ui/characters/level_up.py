"""Going up a level in one step."""

from itertools import compress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from designer.rules import Character
from designer.rules.characters.character import Lesson
from designer.rules.characters.ledger import Ledger, lesson_name
from designer.rules.characters.lessons import (
    level_gain,
    level_up,
    usual_gain,
    why_not,
)
from designer.rules.characters.todo import ready_lessons
from designer.rules.text.abilities import list_class_lines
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
        self._offers: list[Lesson] = []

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
        for lesson in self._untaught.list_due(self._new_level):
            self._offer(lesson, is_planned=True)
        self.lessons.itemChanged.connect(self._refresh)
        self.hit_points.setKeyboardTracking(True)
        self.hit_points.valueChanged.connect(self._warn_of_gain)
        self.accepted.connect(self._go_up)
        self._refresh()

    @property
    def _chosen_lessons(self) -> list[Lesson]:
        ticks = [self.lessons.item(at).checkState() for at in range(len(self._offers))]
        return list(compress(self._offers, (each == Qt.CheckState.Checked for each in ticks)))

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

    def _refresh(self) -> None:
        after = self._try_level_up()
        # What is ready at the new level, and what the ticked lessons have made ready.
        for lesson in (*ready_lessons(self.book, self._untaught), *ready_lessons(self.book, after)):
            if all(each.key != lesson.key for each in self._offers):
                self._offer(lesson, is_planned=False)
        self.lessons.setVisible(bool(self._offers))

        saved_slots = max(0, Ledger(self.book, after).saved(after.level))
        saved = f"{count_noun(saved_slots, 'slot')} will be saved."
        if after.plan != self.character.plan:
            saved += f" {after.plan.title} no longer fits, so it will be redone."
        self.slots.setText(saved if self._offers else f"Nothing can be learned now. {saved}")

        rule_set = self._open_character.workspace.rule_set
        changes = list_improvements(self.book, self.character, after, rule_set)
        changes += self._tell_class_gains(after)
        self.changes.setText("\n".join(changes) or "The combat numbers stay as they are.")
        self.object_to(why_not(self.book, self._untaught, self._chosen_lessons))

    def _tell_class_gains(self, after: Character) -> list[str]:
        old_lines = {line.name: line for line in list_class_lines(self.book, self.character)}
        sentences = []
        for line in list_class_lines(self.book, after):
            old = old_lines.get(line.name)
            if old is None:
                sentences.append(f"You gain {line.name}.")
            elif old.uses != line.uses:
                sentences.append(f"You can now use {line.name} {line.how_often}.")
            elif old.text != line.text:
                sentences.append(f"{line.name} improves.")
        return [" ".join(sentences)] if sentences else []

    def _offer(self, lesson: Lesson, *, is_planned: bool) -> None:
        name = lesson_name(self.book, self.character, lesson)
        item = QListWidgetItem(f"{name}, planned for level {lesson.level}" if is_planned else name)
        item.setCheckState(Qt.CheckState.Checked if is_planned else Qt.CheckState.Unchecked)
        self._offers.append(lesson)
        self.lessons.addItem(item)
