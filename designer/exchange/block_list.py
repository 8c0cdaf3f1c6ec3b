"""Where one stat block ends and the next begins, and what each is called."""

import re

from designer.exchange.block import Block, ProseLine
from designer.exchange.escaping import is_plain, unescape_markdown
from designer.exchange.named_lines import NameAndFacts, split_facts_off_title
from designer.exchange.scan import Scan
from designer.exchange.scanner import Scanner
from designer.exchange.title_choice import choose_title, find_rival_title, is_likely_title
from designer.exchange.titles import Title, find_name_in_prose, names_a_collection, read_title
from designer.exchange.typed_lines import TypedLine
from designer.rules.book.spelling import squash_text

# The line under the heading of a Markdown export.
_EXPORTED_FIELD = re.compile(r"- \*\*(?:Form|Method|AC):\*\* ")


class BlockList:
    """The blocks so far. What is added goes to the last of them, or starts a new one."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self.blocks: list[Block] = []
        # Lines with no facts, since the last that had some: the next title, or notes.
        self.pending: list[TypedLine] = []
        # What each of those was found to hold.
        self._scans: dict[TypedLine, Scan] = {}

    @property
    def open_block(self) -> Block | None:
        return self.blocks[-1] if self.blocks else None

    @property
    def last(self) -> Block:
        return self.blocks[-1]

    def note_unused_facts(self, line: TypedLine, scan: Scan) -> None:
        self._scans[line] = scan

    def keep_pending_as_prose(self) -> None:
        self._keep_as_prose(self.pending)

    def start_at_named_line(self, line: TypedLine, named: NameAndFacts, text: str) -> None:
        candidates = [*self.pending[-2:], line]
        self._start_block(self.pending)
        self.last.set_title(line.number, read_title(named.name))
        self._note_rival_title(candidates, len(candidates) - 1)
        self.last.add_scan(line.number, named.facts, text)

    def name_block(self, line: TypedLine, title: Title) -> None:
        """Give the name to the open block if that is waiting for one, or else to a new block."""
        block = self.open_block
        if self.pending and _is_same_name(self.pending[-1], title.name):
            heading = self.pending.pop()
            self._start_block(self.pending)
            self.last.lines.append(heading.number)
        elif block and "name" not in block.texts and not line.is_after_blank:
            self._keep_as_prose(self.pending)
        else:
            self._start_block(self.pending)
        self.last.set_title(line.number, title)

    def add_text(self, line: TypedLine, key: str, value: str) -> None:
        if not self.open_block or self._has_new_title():
            self.start_at_title(line, Scan())
        self._keep_as_prose(self.pending)
        self.last.add_text(key, value)

    def add_facts(self, line: TypedLine, scan: Scan) -> None:
        """Add the facts to the open block or, if they can't be its own, to a new one."""
        if self._is_of_new_block(line, scan):
            self.start_at_title(line, scan)
        elif scan.lists["maneuvers"] and not scan.label_count and not line.is_after_blank:
            self._take_unknown_names_above()
        self._keep_as_prose(self.pending)
        self.last.add_scan(line.number, scan)

    def start_at_title(self, first: TypedLine, scan: Scan) -> None:
        """Start a block that is named by the likeliest of the pending lines, or else by prose."""
        pending = self.pending
        index = choose_title(pending)
        is_likely = index is not None and is_likely_title(pending, index)
        if not is_likely and self._start_block_named_in_prose(scan):
            return
        if index is None:
            self._start_block(pending)
            return
        self._start_block(pending[:index])
        self._take_title(pending[index], first)
        self._note_rival_title(pending, index)
        self._keep_as_prose(pending[index + 1 :])

    def _has_new_title(self) -> bool:
        """Return whether the open block is complete, and a title has come since."""
        block = self.open_block
        if not block or not any(line.is_prominent_title for line in self.pending):
            return False
        return block.is_a_style and bool(block.lists["maneuvers"])

    def _take_unknown_names_above(self) -> None:
        """A list with no label may start with names that mean nothing to us."""
        while self.pending and not self.pending[-1].is_heading:
            line = self.pending[-1]
            scan = self._scanner.scan(line.text, "maneuvers")
            if scan.says_more or not scan.unread or scan.fact_count or not line.is_title:
                return
            self.last.add_scan(self.pending.pop().number, scan)
            if line.is_after_blank:
                return

    def _is_of_new_block(self, line: TypedLine, scan: Scan) -> bool:
        block = self.open_block
        if not block or (self._has_new_title() and scan.fact_count):
            return True
        repeated = [key for key in scan.scalars if key in block.scalars]
        if not repeated:
            return False
        if self._has_other_title(block) or find_name_in_prose(scan.text):
            return True
        # With no title, it may be a summary, a second column, or a number for a special case.
        is_plain_value = not scan.says_more and (len(repeated) > 1 or scan.fact_count == 1)
        starts_again = is_plain_value and next(iter(block.scalars)) in repeated
        is_whole = bool(block.lists["maneuvers"]) or line.is_after_blank
        if not block.list_conflicts(scan):
            return starts_again and is_whole and block.is_a_style
        return starts_again or (len(repeated) > 1 and not scan.is_prose)

    def _has_other_title(self, block: Block) -> bool:
        """Return whether a likely name is pending. An unfinished block's own name is none."""
        for index, line in enumerate(self.pending):
            is_own = _is_same_name(line, block.texts.get("name", ""))
            is_title = line.is_prominent_title or is_likely_title(self.pending, index)
            if is_title and (not is_own or line.is_after_blank or block.lists["maneuvers"]):
                return True
        return False

    def _note_rival_title(self, lines: list[TypedLine], chosen: int) -> None:
        if rival := find_rival_title(lines, chosen):
            remark = f"The name is taken from line {lines[chosen].number}, not line {rival.number}."
            self.last.remarks.append(remark)

    def _start_block_named_in_prose(self, scan: Scan) -> bool:
        """Start a block at "I call it Shadow Hand", and return whether that was found."""
        pending = self.pending
        texts = [*(line.text for line in pending), scan.text]
        for index in reversed(range(len(texts))):
            if name := find_name_in_prose(texts[index]):
                self._start_block(pending[:index])
                self.last.texts["name"] = name
                self._keep_as_prose(pending[index:])
                return True
        return False

    def _take_title(self, line: TypedLine, first: TypedLine) -> None:
        block = self.last
        block.lines.append(line.number)
        text = unescape_markdown(line.text) if line.is_markdown else line.text.removesuffix(":")
        if line.is_heading and _EXPORTED_FIELD.match(first.raw) and is_plain(text):
            block.texts["name"] = text
            return
        if named := split_facts_off_title(self._scanner, text):
            block.add_scan(line.number, named.facts, text)
            text = named.name
        block.set_title(line.number, read_title(text))

    def _start_block(self, prose_before: list[TypedLine]) -> None:
        self._keep_as_prose(prose_before)
        self.blocks.append(Block())

    def _keep_as_prose(self, lines: list[TypedLine]) -> None:
        """Give the lines to the open block as notes. After this, no line is pending."""
        if block := self.open_block:
            for line in lines:
                # "## River Schools" is of what follows it.
                if line is lines[-1] and line.is_heading and names_a_collection(line.text):
                    continue
                scan = self._scans.get(line) or Scan()
                block.prose.append(ProseLine(line.number, line.raw.strip(), scan))
        self.pending = []


def _is_same_name(title: TypedLine, name: str) -> bool:
    return squash_text(unescape_markdown(title.text)) == squash_text(name)
