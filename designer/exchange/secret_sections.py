"""Where the text under a label such as "DM only:" ends. In doubt, a line is still secret."""

from collections.abc import Sequence

from designer.exchange.block import Block
from designer.exchange.labels import LISTS, SCALARS, field_of
from designer.exchange.scanner import Scanner
from designer.exchange.typed_lines import TypedLine
from designer.rules.book.spelling import squash_text

# How many lines may part a style's title from its numbers.
_MOST_LINES_AHEAD = 12
# Labels that go back to the open notes. "Note:" and "History:" may well be part of the secret.
_OPEN_NOTES_LABELS = ("notes", "description")
# Under a secret heading, "Master: a fox spirit" is the secret.
_STORY_FIELDS = ("master", "origin")


class SecretSections:
    """Lines are known by their index."""

    def __init__(self, scanner: Scanner, lines: Sequence[TypedLine]) -> None:
        self._scanner = scanner
        self._lines = lines

    def is_end(self, index: int, block: Block, *, is_under_heading: bool) -> bool:
        """Return whether the line is clearly more of the block's facts, or of another style."""
        line = self._lines[index]
        if line.is_quotation:
            return False
        label, colon, _ = line.text.partition(":")
        key = field_of(label) if colon or line.is_heading else ""
        if key == "notes":
            return squash_text(label) in _OPEN_NOTES_LABELS
        if key in _STORY_FIELDS:
            return not is_under_heading and key not in block.texts
        # Facts under a secret heading, once the style is whole, are the secret.
        is_closed = is_under_heading and block.is_a_style and bool(block.lists["maneuvers"])
        if key in LISTS:
            return not block.lists[key] and not is_closed
        if scalars := self._find_scalars(line):
            if self._scanner.scan(line.text).unread:
                return False
            is_new_style = line.is_after_blank and len(scalars) > 1
            return is_new_style or (scalars.isdisjoint(block.scalars) and not is_closed)
        if key:
            return True
        can_start_style = block.is_a_style or "name" not in block.texts
        return can_start_style and self.is_title_of_style(index)

    def is_title_of_style(self, index: int) -> bool:
        """Return whether the line is followed by enough facts to be the name of a style."""
        title = self._lines[index]
        if not title.is_title:
            return False
        found: set[str] = set()
        for line in self._lines[index + 1 : index + 1 + _MOST_LINES_AHEAD]:
            key = field_of(line.text.partition(":")[0])
            if key == "name":
                return title.is_heading and line is self._lines[index + 1]
            scalars = self._find_scalars(line)
            found |= scalars
            if len(found) > 1 or (found and key == "maneuvers"):
                return True
            if key or scalars:
                continue
            # Of two lines that could be the name, the first may be the end of the secret.
            is_better_title = line.is_prominent_title or (line.is_title and not title.is_heading)
            if is_better_title or not title.is_prominent_title:
                return False
        return False

    def _find_scalars(self, line: TypedLine) -> set[str]:
        """Return the fields of one value that the line gives, unless it is mostly prose."""
        label, colon, value = line.text.partition(":")
        if colon and not value and field_of(label) in SCALARS:
            return {field_of(label)}
        scan = self._scanner.scan(line.text)
        if field_of(label) in SCALARS:
            return set(scan.scalars)
        if scan.unread and (len(scan.scalars) < 2 or line.text.startswith(scan.unread[0].text)):
            return set()
        return set(scan.scalars) if scan.is_mostly_facts else set()
