"""Moving a lesson to a level, by dragging or with the keys, with the verdict shown as it goes."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from designer.rules.characters.character import Lesson
from designer.rules.characters.ledger import lesson_name
from designer.rules.characters.lessons import forget
from designer.rules.characters.plans import place_lesson, unplan_lesson, why_not_placed
from designer.rules.characters.timeline import Milestone
from designer.rules.words import shorten
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.characters.plan.ladder_view import LadderView
from designer.ui.characters.plan.timeline_view import TimelineView, describe_milestone

_Key = Qt.Key
_TAKE_KEYS = (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space)
_REMOVE_KEYS = (_Key.Key_Delete, _Key.Key_Backspace)


class _Press(NamedTuple):
    """The mouse button is down on a lesson, and may go on to drag it."""

    point: QPoint
    lesson: Lesson


class LessonMover(QObject, ShowsCharacter):
    # A sentence, and the role of the label that shows it.
    message_changed = Signal(str, str)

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
        self._press: _Press | None = None
        for widget in (ladder, timeline, *self._viewports):
            widget.installEventFilter(self)

    def show_date(self, lesson: Lesson) -> None:
        """Show the level that a lesson has just been learned at."""
        self._timeline.go_to(lesson.level)
        news = f"{self._name_of(lesson)} is learned at level {lesson.level}."
        if self.character.level > 1:
            news += " Drag it to change the date."
        self.message_changed.emit(news, "good")

    def take_from_ladder(self) -> None:
        """Pick up the ladder's selected lesson, and hold it over the first level that allows it."""
        lesson = self._find_ladder_lesson(self._ladder.currentIndex().row())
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
        self._press = None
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
        elif event.type() == QEvent.Type.FocusOut and self.carried and not self._press:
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
            if viewport is self._timeline.viewport():
                self._press_on_timeline(point)
            else:
                self._press_on_ladder(point)
        elif event.type() == QEvent.Type.MouseMove and self._press:
            distance = (point - self._press.point).manhattanLength()
            if not self.carried and distance > QApplication.startDragDistance():
                self._pick_up(self._press.lesson)
                viewport.setCursor(Qt.CursorShape.ClosedHandCursor)
            if self.carried and level:
                self._hover(level)
            return True
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if self.carried and level:
                self._drop()
            elif self.carried:
                self.message_changed.emit("", "muted")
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

    def _press_on_timeline(self, point: QPoint) -> None:
        self._press = None
        if milestone := self._timeline.point_at(point):
            self._press = _Press(point, milestone.lesson)
            self.message_changed.emit(describe_milestone(milestone), "muted")

    def _press_on_ladder(self, point: QPoint) -> None:
        lesson = self._find_ladder_lesson(self._ladder.indexAt(point).row())
        self._press = _Press(point, lesson) if lesson else None

    def _find_ladder_lesson(self, row: int) -> Lesson | None:
        """Return the row's lesson, as it is planned if it is, or None if there is none to move."""
        if row < 0:
            return None
        step = self._ladder.rows.ladder_rows[row].step
        if step.state == "learned" and step.lesson not in self.character.lessons:
            return None
        for planned in self.character.pending(self.character.plan):
            if planned.key == step.lesson.key:
                return planned
        return step.lesson

    def _handle_key(self, watched: QObject, key: Qt.Key) -> bool:
        if key == _Key.Key_Escape and self.carried:
            self.put_down()
            self.message_changed.emit("", "muted")
            return True
        if watched is self._ladder:
            return self._handle_ladder_key(key)
        return self._handle_timeline_key(key)

    def _handle_ladder_key(self, key: Qt.Key) -> bool:
        if key in _TAKE_KEYS:
            self.take_from_ladder()
        elif key in _REMOVE_KEYS:
            row = self._ladder.current
            if row and row.planned_level:
                self._unplan(row.step.lesson, row.step.name)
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
            self._remove(milestone)
        else:
            return False
        return True

    def _remove(self, milestone: Milestone) -> None:
        if milestone.is_learned:
            after = forget(self.character, milestone.lesson)
            self._open_character.change(f"Forget {shorten(milestone.name)}", after)
        else:
            self._unplan(milestone.lesson, milestone.name)

    def _unplan(self, lesson: Lesson, name: str) -> None:
        after = unplan_lesson(self.character, lesson)
        self._open_character.change(f"Unplan {shorten(name)}", after)

    def _pick_up(self, lesson: Lesson) -> None:
        levels = range(1, self._timeline.rows.rowCount() + 1)
        self.carried = lesson
        self._timeline.why_not_at = {
            level: why_not_placed(self.book, self.character, lesson, level) for level in levels
        }
        self._timeline.viewport().update()
        prompt = f"Choose a level for {self._name_of(lesson)}. Escape cancels."
        self.message_changed.emit(prompt, "muted")

    def _hover(self, wanted_level: int) -> None:
        """Go to the nearest level that the timeline has, and say what is or could be there."""
        self._timeline.go_to(wanted_level)
        level = self._timeline.current_level
        if not self.carried:
            milestone = self._timeline.current_milestone
            self.message_changed.emit(describe_milestone(milestone) if milestone else "", "muted")
        elif reason := self._timeline.why_not_at[level]:
            self.message_changed.emit(f"Not at level {level}. {reason}", "error")
        else:
            name = self._name_of(self.carried)
            self.message_changed.emit(f"{name} can go at level {level}.", "good")

    def _drop(self) -> None:
        """Place the carried lesson at the current level, if that is allowed."""
        lesson = self.carried
        level = self._timeline.current_level
        if lesson is None or self._timeline.why_not_at[level]:
            return
        self.put_down()
        after = place_lesson(self.character, lesson, level)
        self._open_character.change(f"Move {self._name_of(lesson)}", after)
        self.message_changed.emit(f"{self._name_of(lesson)} is at level {level}.", "good")

    def _name_of(self, lesson: Lesson) -> str:
        return shorten(lesson_name(self.book, self.character, lesson))
