"""A campaign's one history of named steps, for Undo and Redo.

Whatever changes something notes how to change it back. Changing it back is a change too, so taking
a step back leaves the notes that redo it.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, ParamSpec

P = ParamSpec("P")
# Each step holds what it replaced, so a history with no end would grow all evening.
MOST_STEPS = 500


class Listeners(Generic[P]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def listen(self, listener: Callable[P, object]) -> None:
        self._listeners.append(listener)

    def tell(self, *arguments: P.args, **keywords: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*arguments, **keywords)


@dataclass(eq=False)
class UndoStep:
    """One thing that the user did, however many things it changed."""

    # Such as "Change the class".
    name: str
    # Such as "for Taira Kenji", where the name doesn't say what it was done to.
    subject: str = ""
    is_typing: bool = False
    # The ids of what it changed, by the plural of their kind.
    touched: dict[str, list[str]] = field(default_factory=dict)
    ways_back: list[Callable[[], object]] = field(default_factory=list)

    def goes_on_from(self, last: "UndoStep") -> bool:
        """Return whether both are typing in the same box."""
        is_same_box = self.name == last.name and self.touched == last.touched
        return self.is_typing and last.is_typing and is_same_box


class UndoHistory:
    def __init__(self) -> None:
        self._done: deque[UndoStep] = deque(maxlen=MOST_STEPS)
        self._undone: list[UndoStep] = []
        self._open_step: UndoStep | None = None
        # A step is being undone or redone, which has all that followed from it already.
        self.is_reversing = False
        # With a step that has just been taken for the first time.
        self.stepped: Listeners[[UndoStep]] = Listeners()
        # There is another step to undo, or to redo.
        self.changed: Listeners[[]] = Listeners()

    @property
    def next_undo(self) -> UndoStep | None:
        return self._done[-1] if self._done else None

    @property
    def next_redo(self) -> UndoStep | None:
        return self._undone[-1] if self._undone else None

    @contextmanager
    def step(self, name: str, subject: str = "", *, typing: bool = False) -> Iterator[None]:
        """Make one step of all that the block changes. A step inside another is part of it."""
        if self._open_step:
            yield
            return
        step = UndoStep(name, subject, typing)
        self._open_step = step
        try:
            yield
        finally:
            self._open_step = None
            if step.touched:
                self._add(step)

    @contextmanager
    def outside_any_step(self) -> Iterator[None]:
        """Keep what the block changes out of the open step."""
        step = self._open_step
        self._open_step = None
        try:
            yield
        finally:
            self._open_step = step

    def note(self, way_back: Callable[[], object], kind: str = "", ids: Iterable[str] = ()) -> None:
        """Note how to take back a change to things of that kind. Outside a step it is for good.

        With no kind it is only a change of view, which by itself is no step.
        """
        if step := self._open_step:
            step.ways_back.append(way_back)
            if kind:
                step.touched.setdefault(kind, []).extend(ids)

    def undo(self) -> UndoStep:
        step = self._done.pop()
        self._undone.append(step)
        self._reverse(step)
        return step

    def redo(self) -> UndoStep:
        step = self._undone.pop()
        self._done.append(step)
        self._reverse(step)
        return step

    def _add(self, step: UndoStep) -> None:
        last = self.next_undo
        if last and not self._undone and step.goes_on_from(last):
            last.subject = step.subject
            return
        self._done.append(step)
        self._undone.clear()
        self.stepped.tell(step)
        self.changed.tell()

    def _reverse(self, step: UndoStep) -> None:
        reversal = UndoStep(step.name)
        self._open_step = reversal
        self.is_reversing = True
        try:
            for way_back in reversed(step.ways_back):
                way_back()
        finally:
            self._open_step = None
            self.is_reversing = False
            step.ways_back = reversal.ways_back
            step.is_typing = False
            self.changed.tell()
