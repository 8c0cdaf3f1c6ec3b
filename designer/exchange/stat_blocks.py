"""Styles typed as stat blocks, with or without labels and blank lines."""

from collections.abc import Iterable

from designer.exchange.block import Block
from designer.exchange.block_list import BlockList
from designer.exchange.escaping import is_plain, unescape_markdown, unquote
from designer.exchange.fact_lines import FactLineReader
from designer.exchange.footnotes import find_mark_of_footnote
from designer.exchange.labels import (
    LINEAGE,
    LISTS,
    SCALARS,
    STATED,
    TEXTS,
    field_of,
)
from designer.exchange.named_lines import split_name_and_facts
from designer.exchange.scan import Scan
from designer.exchange.scanner import Scanner
from designer.exchange.secret_sections import SecretSections
from designer.exchange.titles import Title, names_a_collection, read_title
from designer.exchange.typed_lines import LineQueue, TypedLine, list_typed_lines
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import count_opening_tags, read_after_label

_SECRET_FIELDS = ("secrets", "secret_notes")


class BlockReader:
    """Reads lines from top to bottom, adding each to the last block or starting a new one."""

    def __init__(self, scanner: Scanner, numbered_lines: Iterable[tuple[int, str]]) -> None:
        self._scanner = scanner
        self._queue = LineQueue(list_typed_lines(numbered_lines))
        self._secret_sections = SecretSections(scanner, self._queue.lines)
        self._blocks = BlockList(scanner)
        self._fact_lines = FactLineReader(scanner, self._queue, self._blocks)

    def read_blocks(self) -> list[Block]:
        while line := self._queue.next_line:
            self._queue.next_index += 1
            self._read_line(line)
        self._blocks.keep_pending_as_prose()
        return self._blocks.blocks

    def _read_line(self, line: TypedLine) -> None:
        key, value = line.split_label()
        is_notes_heading = line.is_heading and key == "notes"
        if line.is_after_blank or key:
            self._fact_lines.is_under_denial = False
        if line.is_heading and self._is_name_label_next():
            self._blocks.pending.append(line)
        elif (secret := self._read_secret_label(line, key, value)) is not None:
            self._read_secret_section(line, key, secret)
        elif self._is_footnote(line):
            self._blocks.keep_pending_as_prose()
            self._blocks.last.add_footnote(line.number, line.raw.strip())
        elif key == "name" and value and self._is_detail_of_named_style(line, value):
            self._read_detail(line, value)
        elif key in TEXTS and (value is not None or is_notes_heading):
            self._read_text_field(line, key, (value or "").strip())
        elif key in SCALARS and not value:
            self._read_lone_label(line, key)
        elif key in LISTS and not value:
            self._read_list_label(line, key, has_colon=value is not None)
        elif key == "body_part" and value and unescape_markdown(value).endswith(STATED):
            self._blocks.add_facts(line, Scan(scalars={key: line.unescape(value)}))
        else:
            self._fact_lines.read(line, key if value else "")

    def _is_footnote(self, line: TypedLine) -> bool:
        """Return whether it starts with one of the block's marks, and not with a bullet."""
        block = self._blocks.open_block
        if not block or not block.marks:
            return False
        mark = find_mark_of_footnote(line.raw)
        if mark not in block.marks or "**" in line.raw[len(mark) :]:
            return False
        above = self._queue.lines[self._queue.next_index - 2]
        is_bullet = find_mark_of_footnote(above.raw) == mark and not line.is_after_blank
        return not is_bullet and bool(self._scanner.scan(line.text).unread)

    def _is_detail_of_named_style(self, line: TypedLine, value: str) -> bool:
        """Return whether it is "Style: Hard" or "School: Moon" under a name, and so no name."""
        label = squash_text(line.label)
        if label == "style":
            scan = self._scanner.scan(value)
            return not scan.unread and not set(LINEAGE).isdisjoint(scan.scalars)
        return label == "school" and not line.is_after_blank and self._has_name_above()

    def _has_name_above(self) -> bool:
        if self._blocks.pending:
            above = self._blocks.pending[-1]
            return above.is_prominent_title and not names_a_collection(above.text)
        block = self._blocks.open_block
        return bool(block and "name" in block.texts and not block.lists["maneuvers"])

    def _read_detail(self, line: TypedLine, value: str) -> None:
        scan = self._scanner.scan(value)
        if scan.unread or not scan.scalars:
            scan = Scan(line.text, says_more=True)
            if self._blocks.pending:
                self._blocks.start_at_title(line, scan)
        self._blocks.add_facts(line, scan)

    def _is_name_label_next(self) -> bool:
        if not self._queue.next_line:
            return False
        label, colon, _ = self._queue.next_line.text.partition(":")
        return bool(colon) and field_of(label) == "name"

    def _read_secret_label(self, line: TypedLine, key: str, value: str | None) -> str | None:
        """Return what follows the label if the line opens secret text, or else None."""
        if key in _SECRET_FIELDS and value is not None:
            return value.strip()
        if key and key not in _SECRET_FIELDS:
            return None
        secret = "" if key else read_after_label(line.text)
        if secret is None:
            return None
        # A style may be called "Hidden Dragon: hard, kick", or just "Hidden".
        if secret == line.text and split_name_and_facts(self._scanner, line.text):
            return None
        block = self._blocks.open_block
        is_nameless = not block and not self._blocks.pending
        may_be_title = is_nameless or (block and block.is_a_style and line.is_prominent_title)
        is_title = may_be_title and self._secret_sections.is_title_of_style(
            self._queue.next_index - 1
        )
        return None if is_title and not secret else secret

    def _read_secret_section(self, label: TypedLine, key: str, value: str) -> None:
        """Read a label such as "DM only:" with all the lines under it."""
        # Before the first style it is part of none.
        is_stray = not self._blocks.open_block and not self._blocks.pending
        if not is_stray:
            self._blocks.add_text(label, "secret_notes", "")
        block = Block() if is_stray else self._blocks.last
        block.open_list = ""
        block.lines.append(label.number)
        value = label.unescape(value)
        texts = [unquote(value)] if value else []
        self._mark_if_maneuvers(block, value)
        # A tag says where its secret ends, so "Master:" within it is as secret as under a heading.
        is_under_heading = not value or label.text.startswith(("[", "<"))
        open_tags = 1 + count_opening_tags(value) - label.closing_tags
        while (line := self._queue.next_line) and open_tags > 0:
            if self._is_end_of_secret(line, block, is_under_heading=is_under_heading):
                break
            open_tags += count_opening_tags(line.text) - line.closing_tags
            texts.append(_read_quotation(label, line) if line.is_quotation else line.raw.strip())
            if not line.is_quotation:
                self._mark_if_maneuvers(block, line.text)
            block.lines.append(line.number)
            self._queue.next_index += 1
        block.add_text("secrets" if key == "secrets" else "secret_notes", "\n".join(texts))

    def _mark_if_maneuvers(self, block: Block, text: str) -> None:
        """Mark as secret the maneuvers of a line that names nothing else."""
        scan = self._scanner.scan(text, "maneuvers")
        if not scan.unread and unquote(text) == text:
            block.marked_secret += scan.lists["maneuvers"]

    def _is_end_of_secret(self, line: TypedLine, block: Block, *, is_under_heading: bool) -> bool:
        if not line.is_quotation and split_name_and_facts(self._scanner, line.text):
            return True
        sections = self._secret_sections
        return sections.is_end(self._queue.next_index, block, is_under_heading=is_under_heading)

    def _read_text_field(self, line: TypedLine, key: str, value: str) -> None:
        """Read a field that holds the user's own words, such as "Master: Old Wu"."""
        line_numbers = [line.number]
        value = line.unescape(value)
        named = None
        is_exact = unquote(value) != value
        if not value:
            value, numbers_below = self._take_text_below(line)
            line_numbers += numbers_below
        elif is_exact:
            value = unquote(value)
        elif key == "name" and line.label == "Name" and is_plain(value):
            # An export writes such a name bare, and all of it is the name.
            is_exact = True
        elif key == "name":
            named = split_name_and_facts(self._scanner, value)

        if key != "name":
            self._blocks.add_text(line, key, value)
        elif is_exact:
            self._blocks.name_block(line, Title(value))
        else:
            # After "Name:", as an export has it, "Death by Inches" is all name.
            is_sure = squash_text(line.label) == "name"
            name = named.name if named else value
            self._blocks.name_block(line, read_title(name, may_have_bare_byline=not is_sure))
        block = self._blocks.last
        block.lines += line_numbers
        block.open_list = ""
        if named:
            block.add_scan(line.number, named.facts, line.text)

    def _take_text_below(self, label: TypedLine) -> tuple[str, list[int]]:
        """Return the quotation or the one plain line under a label, with its line numbers."""
        texts = []
        numbers = []
        while (line := self._queue.next_line) and line.is_quotation:
            texts.append(_read_quotation(label, line))
            numbers.append(line.number)
            self._queue.next_index += 1
        is_value = line and ":" not in line.text and read_after_label(line.text) is None
        if not texts and line and is_value and not line.is_after_blank:
            self._queue.next_index += 1
            return line.text, [line.number]
        return "\n".join(texts), numbers

    def _read_lone_label(self, label: TypedLine, key: str) -> None:
        """Read a label such as "AC:", whose value may be on the next line."""
        if below := self._queue.next_line:
            scan = self._scanner.scan(f"{label.text.rstrip(':= ')}: {below.text}")
            is_own_value = not scan.unread or (key not in LINEAGE and not below.is_after_blank)
            if key in scan.scalars and scan.label_count == 1 and is_own_value:
                self._queue.next_index += 1
                self._blocks.add_facts(label, scan)
                self._blocks.last.lines.append(below.number)
                return
        self._fact_lines.read(label, key="")

    def _read_list_label(self, line: TypedLine, key: str, *, has_colon: bool) -> None:
        """Read a label such as "Weapons", whose items are on the lines below."""
        if self._blocks.open_block and (has_colon or line.is_heading or not self._blocks.pending):
            self._blocks.add_facts(line, Scan(open_list=key))
        else:
            self._blocks.pending.append(line)


def _read_quotation(label: TypedLine, line: TypedLine) -> str:
    text = line.raw.removeprefix(">").removeprefix(" ")
    return unescape_markdown(text.rstrip()) if label.is_markdown else text
