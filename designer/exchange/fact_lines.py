"""A line of a stat block that is not the user's own words: facts, an item, a name or prose."""

import re

from designer.exchange.asides import is_denying_heading
from designer.exchange.block_list import BlockList
from designer.exchange.labels import (
    FACTS,
    LOOSE_LABELS,
    SCALARS,
    field_of,
)
from designer.exchange.named_lines import split_name_and_facts
from designer.exchange.ranks import read_ranks
from designer.exchange.scan import Scan
from designer.exchange.scanner import Scanner
from designer.exchange.typed_lines import LABEL_AND_VALUE, LineQueue, TypedLine
from designer.exchange.wrapped_lines import is_wrapped
from designer.rules.book.spelling import squash_text

_MOST_LINES_JOINED = 5
# What is under a title and says what kind of style it is: "A Hard Blocking Style".
_KIND_OF_STYLE = re.compile(r"(?:an? )?\S++ (?:\S++ ){0,2}(?:style|form|art)\.?", re.IGNORECASE)


class FactLineReader:
    def __init__(self, scanner: Scanner, queue: LineQueue, blocks: BlockList) -> None:
        self._scanner = scanner
        self._queue = queue
        self._blocks = blocks
        # Whether the lines since "Not taught:" are still of its list.
        self.is_under_denial = False

    def read(self, line: TypedLine, key: str) -> None:
        """Read a line for what it holds. `key` is the field of its label, if it has one."""
        first_index = self._queue.next_index
        text = self._join_wrapped_lines(line)
        wrapped_lines = self._queue.lines[first_index : self._queue.next_index]
        scan = self._scan_in_or_out_of_list(text, self._list_open_at(line))
        is_labelled = key or (scan.starts_with_label and not scan.unread)
        may_have_name = not is_labelled and (scan.unread or len(scan.scalars) > 1)
        if may_have_name and (named := split_name_and_facts(self._scanner, text)):
            self._blocks.start_at_named_line(line, named, text)
        elif not self._take_facts(line, key, scan):
            self._blocks.pending += [line, *wrapped_lines]
            return
        self._blocks.last.lines += [each.number for each in wrapped_lines]

    def _join_wrapped_lines(self, line: TypedLine) -> str:
        """Return the line's text, with the lines below that finish it."""
        text = line.unescape(line.text)
        for _ in range(_MOST_LINES_JOINED):
            below = self._queue.next_line
            if not below or below.is_after_blank:
                break
            goes_on = is_wrapped(self._scanner.vocabulary, text, below)
            if not goes_on and not self._has_ranks_of_heading(text, below):
                break
            text = f"{text} {below.text}"
            self._queue.next_index += 1
        return text

    def _has_ranks_of_heading(self, text: str, below: TypedLine) -> bool:
        """Return True for the "1, 3" that is under "Lock"."""
        # The number of a bullet is no rank.
        if not below.text[:1].isdigit() or below.has_markup:
            return False
        if not self._blocks.open_block or not self._blocks.open_block.is_a_style:
            return False
        ranks = read_ranks(below.text, 0)
        is_all_ranks = bool(ranks and ranks.end == len(below.text))
        return is_all_ranks and squash_text(text) in self._scanner.vocabulary.methods

    def _take_facts(self, line: TypedLine, key: str, scan: Scan) -> bool:
        """Add the line to a block if it is one of facts, and return whether it was."""
        text = scan.text
        is_unread_value = key in SCALARS and key not in scan.scalars
        if is_unread_value and squash_text(line.label) in LOOSE_LABELS:
            key = ""
        elif is_unread_value:
            # It is kept as written, so that the fault can quote it.
            match = LABEL_AND_VALUE.fullmatch(text)
            scan = Scan(text, scalars={key: match["value"] if match else text})
        if self.is_under_denial and not scan.scalars:
            return False
        if key in FACTS or self._is_facts(line, scan):
            self._blocks.add_facts(line, scan)
        elif self._is_list_item(line, scan):
            self._blocks.last.add_scan(line.number, scan)
        else:
            self._blocks.note_unused_facts(line, self._scanner.scan(text))
            is_heading = line.is_heading or text.endswith(":")
            self.is_under_denial = is_heading and line.is_title and is_denying_heading(text)
            return False
        return True

    def _is_facts(self, line: TypedLine, scan: Scan) -> bool:
        if scan.has_own_names and not scan.is_prose:
            return not line.is_heading
        if not scan.fact_count:
            # "Taught by Old Po." and "No weapons." are facts too.
            has_style = bool(self._blocks.open_block or self._blocks.pending)
            is_all_read = not scan.unread and not scan.says_more and not line.is_heading
            return has_style and is_all_read and bool(scan.master or scan.label_count)
        if "form" in scan.scalars and _KIND_OF_STYLE.fullmatch(scan.text):
            block = self._blocks.open_block
            is_waiting = bool(block and "name" in block.texts and not block.scalars)
            if is_waiting or any(each.is_title for each in self._blocks.pending):
                return not line.is_heading
        return scan.is_mostly_facts and not self._is_name(line, scan)

    def _list_open_at(self, line: TypedLine) -> str:
        if self._blocks.open_block and self._is_right_after_facts(line):
            return self._blocks.open_block.open_list
        return ""

    def _is_right_after_facts(self, line: TypedLine) -> bool:
        return not line.is_after_blank and not self._blocks.pending

    def _scan_in_or_out_of_list(self, text: str, open_list: str) -> Scan:
        """Scan the text as more of the open list, unless it is understood only outside it."""
        scan = self._scanner.scan(text, open_list)
        if open_list and scan.unread:
            outside = self._scanner.scan(text)
            if not outside.unread:
                return outside
        return scan

    def _is_name(self, line: TypedLine, scan: Scan) -> bool:
        """Return whether the line names a style, though it reads as a fact such as "Feint"."""
        if line.is_heading:
            return True
        if scan.fact_count != 1 or scan.label_count or any(map(str.isdigit, scan.text)):
            return False
        return bool(scan.scalars) or self._is_new_block_below(line)

    def _is_list_item(self, line: TypedLine, scan: Scan) -> bool:
        """Return whether a line that was little understood still belongs to the list above."""
        block = self._blocks.open_block
        if not block or self._blocks.pending or scan.scalars:
            return False
        if scan.is_description:
            return bool(block.open_list)
        if line.is_after_blank:
            return False
        has_maneuvers = bool(scan.lists["maneuvers"]) and not line.is_heading
        if not block.open_list and not has_maneuvers:
            return False
        # A sentence or a label under a list is none of its items.
        is_item = scan.lists["maneuvers"] or all(unread.is_name for unread in scan.unread)
        return bool(is_item) and line.is_title and not self._is_new_block_below(line)

    def _is_new_block_below(self, line: TypedLine) -> bool:
        """Return whether the next line starts on the numbers again, making this one a name."""
        if not self._queue.next_line:
            return False
        below = self._queue.next_line.text
        scan = self._scanner.scan(below)
        is_of_facts = not scan.unread or (scan.label_count and not scan.is_prose)
        keys = set(scan.scalars) if is_of_facts else set()
        labelled_key = field_of(below.partition(":")[0])
        if labelled_key in SCALARS:
            keys.add(labelled_key)
        if not keys:
            return False
        block = self._blocks.open_block
        return not block or line.is_after_blank or not keys.isdisjoint(block.scalars)
