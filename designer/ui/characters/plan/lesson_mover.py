"""Moving a lesson to a level, by dragging or with the keys, with the verdict shown as it goes."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from designer.rules.characters.character import Lesson
from designer.rules.characters.ledger import lesson_name
from designer.rules.characters.lessons import forget
from designer.rules.characters.planner import place_lesson, unplan_lesson, why_not_placed
from designer.rules.names import shorten
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.characters.plan.ladder_view import LadderView
from designer.ui.characters.plan.timeline_view import TimelineView, describe_milestone
from designer.ui.text_size import em
from designer.ui.widgets.basics import label
from designer.ui.widgets.layouts import change_role

_Key = Qt.Key
_TAKE_KEYS = (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space)
_REMOVE_KEYS = (_Key.Key_Delete, _Key.Key_Backspace)
_HINT = "Drag a maneuver onto a level, or press Enter on it. Delete takes one off."


class LessonMover(QObject, ShowsCharacter):
    def __init__(
        self, open_character: OpenCharacter, ladder: LadderView, timeline: TimelineView
    ) -> None:
        super().__init__(timeline)
        self._open_character = open_character
        self._ladder = ladder
        self._timeline = timeline
        self._viewports = (ladder.viewport(), timeline.viewport())
        self.carried: Lesson | None = None
        self._is_from_ladder = False
        # The lesson that the mouse button is down on, and may go on to drag, and where.
        self._pressed: Lesson | None = None
        self._pressed_at = QPoint()
        self.verdict = label(_HINT, "muted", wrap=True)
        self.verdict.setMinimumHeight(em(1.4))
        for widget in (ladder, timeline, *self._viewports):
            widget.installEventFilter(self)

    def say(self, text: str = "", role: str = "muted") -> None:
        self.verdict.setText(text or _HINT)
        change_role(self.verdict, role)

    def show_date(self, lesson: Lesson) -> None:
        """Show the level that a lesson has just been learned at."""
        self._timeline.go_to(lesson.level)
        news = f"{self._name_of(lesson)} is learned at level {lesson.level}."
        if self.character.level > 1:
            news += " Drag it to change the date."
        self.say(news, "good")

    def take_from_ladder(self) -> None:
        """Pick up the ladder's selected lesson, and hold it over the first level that allows it."""
        lesson = self._find_ladder_lesson(self._ladder.currentRow())
        if lesson is None:
            return
        self._timeline.setFocus()
        self._pick_up(lesson)
        self._is_from_ladder = True
        allowed = [level for level, reason in self._timeline.why_not_at.items() if not reason]
        self._hover(allowed[0] if allowed else lesson.level)

    def put_down(self) -> None:
        """Stop carrying the lesson, and leave it where it was."""
        self.carried = None
        self._pressed = None
        self._timeline.why_not_at = {}
        if self._is_from_ladder and self._timeline.hasFocus():
            self._ladder.setFocus()
        self._is_from_ladder = False
        for viewport in self._viewports:
            viewport.unsetCursor()
            viewport.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Return True, as each `_handle` method does, to keep the event from the widget."""
        if isinstance(event, QMouseEvent) and isinstance(watched, QWidget):
            return watched in self._viewports and self._handle_mouse(watched, event)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._handle_key(watched, _Key(event.key()))
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # Here Delete is for a lesson, and not for the character.
            event.setAccepted(event.key() in _REMOVE_KEYS)
        elif event.type() == QEvent.Type.FocusOut and self.carried and not self._pressed:
            self.put_down()
        return False

    def _handle_mouse(self, viewport: QWidget, event: QMouseEvent) -> bool:
        point = event.position().toPoint()
        level = self._find_level_under(viewport, point)
        if event.type() == QEvent.Type.MouseButtonPress:
            if self.carried and level:
                self._hover(level)
                self._drop()
                return True
            self._press(viewport, point)
        elif event.type() == QEvent.Type.MouseMove and self._pressed:
            distance = (point - self._pressed_at).manhattanLength()
            if not self.carried and distance > QApplication.startDragDistance():
                self._pick_up(self._pressed)
                viewport.setCursor(Qt.CursorShape.ClosedHandCursor)
            if self.carried and level:
                self._hover(level)
            return True
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if self.carried and level:
                self._drop()
            elif self.carried:
                self.say()
            self.put_down()
        return False

    def _find_level_under(self, viewport: QWidget, point: QPoint) -> int | None:
        """Return the timeline's level under a point of either viewport, if there is one."""
        target = self._timeline.viewport()
        there = target.mapFromGlobal(viewport.mapToGlobal(point))
        row = self._timeline.rowAt(there.y())
        if row >= 0 and target.rect().contains(there):
            return row + 1
        return None

    def _press(self, viewport: QWidget, point: QPoint) -> None:
        self._pressed = None
        self._pressed_at = point
        if viewport is self._ladder.viewport():
            self._pressed = self._find_ladder_lesson(self._ladder.indexAt(point).row())
        elif milestone := self._timeline.point_at(point):
            self._pressed = milestone.lesson
            self.say(describe_milestone(milestone))

    def _find_ladder_lesson(self, row: int) -> Lesson | None:
        """Return the row's lesson, as it is planned if it is, or None if there is none to move."""
        if row < 0:
            return None
        step = self._ladder.ladder_rows[row].step
        if step.state == "learned" and step.lesson not in self.character.lessons:
            return None
        planned = {each.key: each for each in self.character.pending(self.character.plan)}
        return planned.get(step.lesson.key, step.lesson)

    def _handle_key(self, watched: QObject, key: Qt.Key) -> bool:
        if key == _Key.Key_Escape and self.carried:
            self.put_down()
            self.say()
            return True
        if watched is not self._ladder:
            return self._handle_timeline_key(key)
        if key in _TAKE_KEYS:
            self.take_from_ladder()
        elif key in _REMOVE_KEYS:
            row = self._ladder.current
            if row and row.planned_level:
                self._remove(row.step.lesson)
        else:
            return False
        return True

    def _handle_timeline_key(self, key: Qt.Key) -> bool:
        level = self._timeline.current_level
        milestone = self._timeline.current_milestone
        if key == _Key.Key_Up:
            self._hover(level - 1)
        elif key == _Key.Key_Down:
            self._hover(level + 1)
        elif key in (_Key.Key_Left, _Key.Key_Right):
            self._timeline.step_through_chips(1 if key == _Key.Key_Right else -1)
            self._hover(level)
        elif key in _TAKE_KEYS and self.carried:
            self._drop()
        elif key in _TAKE_KEYS and milestone:
            self._pick_up(milestone.lesson)
        elif key in _REMOVE_KEYS and milestone and not self.carried:
            self._remove(milestone.lesson)
        else:
            return False
        return True

    def _remove(self, lesson: Lesson) -> None:
        name = self._name_of(lesson)
        if lesson in self.character.lessons:
            self._open_character.change(f"Forget {name}", forget(self.character, lesson))
        else:
            self._open_character.change(f"Unplan {name}", unplan_lesson(self.character, lesson))

    def _pick_up(self, lesson: Lesson) -> None:
        levels = range(1, self._timeline.rows.rowCount() + 1)
        self.carried = lesson
        self._timeline.why_not_at = {
            level: why_not_placed(self.book, self.character, lesson, level) for level in levels
        }
        self._timeline.viewport().update()
        self.say(f"Choose a level for {self._name_of(lesson)}. Escape cancels.")

    def _hover(self, wanted_level: int) -> None:
        """Go to the nearest level that the timeline has, and say what is or could be there."""
        self._timeline.go_to(wanted_level)
        level = self._timeline.current_level
        if not self.carried:
            milestone = self._timeline.current_milestone
            self.say(describe_milestone(milestone) if milestone else "")
        elif reason := self._timeline.why_not_at[level]:
            self.say(f"Not at level {level}. {reason}", "error")
        else:
            name = self._name_of(self.carried)
            self.say(f"{name} can go at level {level}.", "good")

    def _drop(self) -> None:
        """Place the carried lesson at the current level, if that is allowed."""
        lesson = self.carried
        level = self._timeline.current_level
        if lesson is None or self._timeline.why_not_at[level]:
            return
        self.put_down()
        after = place_lesson(self.character, lesson, level)
        self._open_character.change(f"Move {self._name_of(lesson)}", after)
        self.say(f"{self._name_of(lesson)} is at level {level}.", "good")

    def _name_of(self, lesson: Lesson) -> str:
        return shorten(lesson_name(self.book, self.character, lesson))
