"""Going up a level in one step."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from designer.rules import Character, Lesson
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import hit_die, level_up, usual_gain, why_not
from designer.rules.characters.todo import due_lessons, ready_lessons
from designer.rules.combat.sheet import list_improvements
from designer.rules.words import count_noun
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, caption, label
from designer.ui.widgets.fields import NumberField
from designer.ui.widgets.layouts import row
from designer.ui.widgets.small_dialog import SmallDialog


class LevelUpDialog(SmallDialog):
    def __init__(self, parent: QWidget, desk: OpenCharacter) -> None:
        level = desk.character.level + 1
        super().__init__(parent, f"{desk.character.title} reaches level {level}", "Level up")
        self._desk = desk
        self._bare = level_up(desk.book, desk.character, [], 0)
        self._planned = due_lessons(self._bare)
        self._offers: list[Lesson] = list(self._planned)
        self._ticked = set(self._planned)
        die = hit_die(desk.book, desk.character)
        self.gain = NumberField("Hit points gained", range(100))
        self.gain.setValue(usual_gain(desk.book, desk.character))
        self.gain.selectAll()
        roll = button(f"Roll {die}", lambda: self.gain.setValue(die.roll(desk.workspace.rng)))
        self.lessons = QListWidget()
        self.lessons.setAccessibleName("Lessons")
        self.lessons.setMinimumHeight(em(9))
        self.slots, self.changes = label(role="muted", wrap=True), label(wrap=True)
        self.lay_out(
            self.changes,
            row(label("Hit points gained"), (self.gain, 1), roll),
            caption("Learn"),
            (self.lessons, 1),
            self.slots,
        )
        self.lessons.itemChanged.connect(self._tick)
        self.accepted.connect(lambda: desk.change(f"Go up to level {level}", self._after()))
        self._refresh()

    def _after(self) -> Character:
        return level_up(self._desk.book, self._desk.character, self._chosen, self.gain.value())

    @property
    def _chosen(self) -> list[Lesson]:
        return [lesson for lesson in self._offers if lesson in self._ticked]

    def _tick(self, item: QListWidgetItem) -> None:
        self._ticked ^= {self._offers[self.lessons.row(item)]}
        self._refresh()

    def _refresh(self) -> None:
        desk, after = self._desk, self._after()
        ledger, offered = Ledger(desk.book, after), {lesson.key for lesson in self._offers}
        ready = (*ready_lessons(desk.book, self._bare), *ready_lessons(desk.book, after))
        self._offers += {e.key: e for e in ready if e.key not in offered}.values()
        with QSignalBlocker(self.lessons):
            for lesson in self._offers[self.lessons.count() :]:
                source = f", planned for level {lesson.level}" * (lesson in self._planned)
                item = QListWidgetItem(ledger.name(lesson) + source, self.lessons)
                is_ticked = lesson in self._ticked
                item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.lessons.setVisible(bool(self._offers))
        saved = f"{count_noun(max(0, ledger.saved(after.level)), 'slot')} will be saved."
        self.slots.setText(saved if self._offers else f"Nothing can be learned now. {saved}")
        changes = list_improvements(desk.book, desk.character, after, desk.workspace.rule_set)
        self.changes.setText("\n".join(changes) or "The combat numbers stay as they are.")
        self.object_to(why_not(desk.book, self._bare, self._chosen))
