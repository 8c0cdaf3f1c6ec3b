"""Moving a lesson to a level, by dragging or with the keys, with the verdict shown as it goes."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from designer.rules import Lesson
from designer.rules.characters.ledger import lesson_name
from designer.rules.characters.lessons import forget
from designer.rules.characters.plans import place_lesson, unplan_lesson, why_not_placed
from designer.rules.words import shorten
from designer.ui.characters.ladder_view import LadderView
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.characters.timeline_view import TimelineView, about_mark

_Key = Qt.Key
_TAKE_KEYS = (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space)
_REMOVE_KEYS = (_Key.Key_Delete, _Key.Key_Backspace)


class LessonMover(QObject):
    # A sentence, and the role of the label that shows it.
    said = Signal(str, str)

    def __init__(self, desk: OpenCharacter, ladder: LadderView, timeline: TimelineView) -> None:
        super().__init__(timeline)
        self._desk, self._ladder, self._timeline = desk, ladder, timeline
        self._surfaces = (ladder.viewport(), timeline.viewport())
        self.carried: Lesson | None = None
        self._from_ladder = False
        self._pressed: tuple[QPoint, Lesson] | None = None
        for each in (ladder, timeline, *self._surfaces):
            each.installEventFilter(self)

    def take_from_ladder(self) -> None:
        if lesson := self._ladder_lesson(self._ladder.currentIndex().row()):
            self._timeline.setFocus()
            self._take(lesson)
            self._from_ladder = True
            legal = (level for level, reason in self._timeline.reasons.items() if not reason)
            self._hover(next(legal, lesson.level))

    def put_down(self) -> None:
        self.carried, self._pressed, self._timeline.reasons = None, None, {}
        if self._from_ladder and self._timeline.hasFocus():
            self._ladder.setFocus()
        self._from_ladder = False
        for surface in self._surfaces:
            surface.unsetCursor()
            surface.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and isinstance(watched, QWidget):
            return watched in self._surfaces and self._mouse(watched, event)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._key(watched, _Key(event.key()))
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # Here Delete is for a lesson, and not for the character.
            event.setAccepted(event.key() in _REMOVE_KEYS)
        elif event.type() == QEvent.Type.FocusOut and self.carried and not self._pressed:
            self.put_down()
        return False

    def _ladder_lesson(self, row: int) -> Lesson | None:
        if row < 0:
            return None
        step, character = self._ladder.rows.rungs[row].step, self._desk.character
        if step.state == "learned" and step.lesson not in character.lessons:
            return None
        planned = (e for e in character.pending(character.plan) if e.key == step.lesson.key)
        return next(planned, step.lesson)

    def _mouse(self, surface: QWidget, event: QMouseEvent) -> bool:
        here, timeline = event.position().toPoint(), self._timeline
        there = timeline.viewport().mapFromGlobal(surface.mapToGlobal(here))
        is_over = timeline.viewport().rect().contains(there) and timeline.rowAt(there.y()) >= 0
        if event.type() == QEvent.Type.MouseButtonPress:
            if self.carried and is_over:
                self._hover(timeline.rowAt(there.y()) + 1)
                self._drop()
                return True
            mark = timeline.point_at(there) if is_over else None
            lesson = self._ladder_lesson(self._ladder.indexAt(here).row()) if not is_over else None
            lesson = mark.lesson if mark else lesson
            self._pressed = (here, lesson) if lesson else None
            if mark:
                self.said.emit(about_mark(mark), "muted")
        elif event.type() == QEvent.Type.MouseMove and self._pressed:
            start, lesson = self._pressed
            if (
                not self.carried
                and (here - start).manhattanLength() > QApplication.startDragDistance()
            ):
                self._take(lesson)
                surface.setCursor(Qt.CursorShape.ClosedHandCursor)
            if self.carried and is_over:
                self._hover(timeline.rowAt(there.y()) + 1)
            return True
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if self.carried and is_over:
                self._drop()
            elif self.carried:
                self.said.emit("", "muted")
            self.put_down()
        return False

    def _key(self, watched: QObject, key: Qt.Key) -> bool:
        timeline, mark = self._timeline, self._timeline.current_mark
        if key == _Key.Key_Escape and self.carried:
            self.put_down()
            self.said.emit("", "muted")
        elif watched is self._ladder:
            if key in _TAKE_KEYS:
                self.take_from_ladder()
            elif key in _REMOVE_KEYS and (rung := self._ladder.current) and rung.planned:
                after = unplan_lesson(self._desk.character, rung.step.lesson)
                self._desk.change(f"Unplan {shorten(rung.step.name)}", after)
            return key in (*_TAKE_KEYS, *_REMOVE_KEYS)
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self._hover(timeline.current_level + (1 if key == _Key.Key_Down else -1))
        elif key in (_Key.Key_Left, _Key.Key_Right):
            count = len(timeline.rows.marks(timeline.current_level - 1))
            timeline.chip = (timeline.chip + (1 if key == _Key.Key_Right else -1)) % max(1, count)
            self._hover(timeline.current_level)
        elif key in _TAKE_KEYS and self.carried:
            self._drop()
        elif key in _TAKE_KEYS and mark:
            self._take(mark.lesson)
        elif key in _REMOVE_KEYS and mark and not self.carried:
            verb, remove = ("Forget", forget) if mark.is_learned else ("Unplan", unplan_lesson)
            self._desk.change(
                f"{verb} {shorten(mark.name)}", remove(self._desk.character, mark.lesson)
            )
        else:
            return False
        return True

    def _take(self, lesson: Lesson) -> None:
        book, character = self._desk.book, self._desk.character
        levels = range(1, self._timeline.rows.rowCount() + 1)
        self.carried = lesson
        self._timeline.reasons = {at: why_not_placed(book, character, lesson, at) for at in levels}
        self._timeline.viewport().update()
        self.said.emit(f"Choose a level for {self._name(lesson)}. Escape cancels.", "muted")

    def _hover(self, level: int) -> None:
        timeline = self._timeline
        timeline.go_to(level)
        level, mark = timeline.current_level, timeline.current_mark
        if not self.carried:
            self.said.emit(about_mark(mark) if mark else "", "muted")
        elif reason := timeline.reasons[level]:
            self.said.emit(f"Not at level {level}. {reason}", "error")
        else:
            self.said.emit(f"{self._name(self.carried)} can go at level {level}.", "good")

    def _drop(self) -> None:
        desk, lesson, level = self._desk, self.carried, self._timeline.current_level
        if lesson and not self._timeline.reasons[level]:
            self.put_down()
            after = place_lesson(desk.character, lesson, level)
            desk.change(f"Move {self._name(lesson)}", after)
            self.said.emit(f"{self._name(lesson)} is at level {level}.", "good")

    def _name(self, lesson: Lesson) -> str:
        return shorten(lesson_name(self._desk.book, self._desk.character, lesson))
