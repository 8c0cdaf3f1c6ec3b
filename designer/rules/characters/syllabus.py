"""What a character's styles teach, and what must be learned before what."""

from collections.abc import Iterable
from typing import NamedTuple

from designer.rules.book.classes import LEVELS
from designer.rules.book.maneuver import Maneuver
from designer.rules.characters.character import MANEUVER, STYLE
from designer.rules.characters.ledger import Ledger

_NEVER = LEVELS.stop


class Topic(NamedTuple):
    """A style or a maneuver, whoever teaches it and whenever it is learned."""

    kind: str
    subject: str


class Syllabus:
    def __init__(self, ledger: Ledger) -> None:
        # A style itself has rank 0.
        self.ranks: dict[Topic, int] = {}
        # The ids of the styles that teach each topic.
        self.teachers: dict[Topic, list[str]] = {}
        # What must be known first, by the topic and the style that it is learned from.
        self.prerequisites: dict[tuple[Topic, str], list[Topic]] = {}
        for style in ledger.character.styles.values():
            # No one can learn from a style that has yet to be made.
            if not ledger.character.is_yet_to_combine(style.id):
                self._add_style(style.id, ledger.book.in_learning_order(style.maneuvers))
        # The level of each topic that the ledger has already.
        self.known_since: dict[Topic, int] = {}
        for topic in self.ranks:
            if level := ledger.since(topic.kind, topic.subject):
                self.known_since[topic] = level

    def _add_style(self, style_id: str, taught: list[Maneuver]) -> None:
        style = Topic(STYLE, style_id)
        self.ranks[style] = 0
        self.teachers[style] = [style_id]
        self.prerequisites[style, style_id] = []
        ranks = {Topic(MANEUVER, maneuver.id): maneuver.rank for maneuver in taught}
        for topic, rank in ranks.items():
            lower = [other for other in ranks if ranks[other] < rank]
            self.ranks[topic] = rank
            self.teachers.setdefault(topic, []).append(style_id)
            self.prerequisites[topic, style_id] = [style, *lower]

    def count_unavoidable(self, topics: Iterable[Topic]) -> int:
        """Return the fewest lessons that could give all of these."""
        due: dict[Topic, int] = {}
        for topic in topics:
            self.require(due, topic, LEVELS[-1])
        return len(due)

    def require(self, due: dict[Topic, int], topic: Topic, level: int) -> bool:
        """Add the deadline to `due`, with those that follow from it.

        Return False if one of them can't be met.
        """
        if topic in self.known_since:
            return self.known_since[topic] <= level
        if due.get(topic, _NEVER) <= level:
            return True
        due[topic] = level
        teachers = self.teachers[topic]
        if len(teachers) > 1:
            # Its prerequisites aren't known until a teacher is chosen.
            return True
        return self.require_prerequisites(due, topic, teachers[0], level)

    def require_prerequisites(
        self, due: dict[Topic, int], topic: Topic, style_id: str, level: int
    ) -> bool:
        """Require all that the style wants known before it teaches the topic."""
        for needed in self.prerequisites[topic, style_id]:
            if due.get(needed, _NEVER) > level and not self.require(due, needed, level):
                return False
        return True
