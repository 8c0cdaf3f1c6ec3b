"""Styles typed as stat blocks, with or without labels and blank lines."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from designer.exchange.block import Block, ProseLine
from designer.exchange.escaping import unescape_markdown, unquote
from designer.exchange.facts import Scan
from designer.exchange.labels import FACTS, LISTS, SCALARS, STATED, TEXTS, field_of
from designer.exchange.scanner import LONGEST_LINE, Scanner
from designer.exchange.secret_sections import SecretSections
from designer.exchange.typed_lines import MOST_TITLE_WORDS, TypedLine, list_typed_lines
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import read_after_label

# What follows a name on its line is facts if this much of it is understood and it has this many.
_LEAST_SHARE_AFTER_NAME = 0.3
_LEAST_SCALARS_AFTER_NAME = 2
_MOST_NAME_LETTERS = 200
_MOST_NAME_ENDS_TRIED = 4
_SECRET_FIELDS = ("secrets", "secret_notes")

# "Master: Old Wu", "AC = 7", or a label alone: "Notes".
_LABEL_AND_VALUE = re.compile(r"(?P<label>[^:=\t|]{1,40})(?:[:=\t|]\s*(?P<value>.*))?", re.DOTALL)
# What may end a name that has facts after it: "Ox (hard", "Ox: AC 7", "Ox - AC 7", "Ox is a".
_END_OF_NAME = re.compile(r"\s*\(|:|\s[-–—]\s|[,;]|\.\s|\sis an?\s")


class _NameAndFacts(NamedTuple):
    name: str
    facts: Scan


class BlockReader:
    """Reads lines from top to bottom, adding each to the last block or starting a new one."""

    def __init__(self, scanner: Scanner, numbered_lines: Iterable[tuple[int, str]]) -> None:
        self._scanner = scanner
        self._lines = list_typed_lines(numbered_lines)
        self._secret_sections = SecretSections(scanner, self._lines)
        self._next_index = 0
        self._blocks: list[Block] = []
        # Lines with no facts, since the last that had some: the next title, or notes.
        self._pending: list[TypedLine] = []

    def read_blocks(self) -> list[Block]:
        while line := self._next_line:
            self._next_index += 1
            self._read_line(line)
        self._keep_as_prose(self._pending)
        return self._blocks

    @property
    def _next_line(self) -> TypedLine | None:
        if self._next_index < len(self._lines):
            return self._lines[self._next_index]
        return None

    @property
    def _open_block(self) -> Block | None:
        return self._blocks[-1] if self._blocks else None

    def _read_line(self, line: TypedLine) -> None:
        key, value = _split_label(line)
        is_notes_heading = line.is_heading and key == "notes"
        if line.is_heading and self._is_name_label_next():
            self._pending.append(line)
        elif (secret := self._read_secret_label(line, key, value)) is not None:
            self._read_secret_section(line, key, secret)
        elif key in TEXTS and (value is not None or is_notes_heading):
            self._read_text_field(line, key, (value or "").strip())
        elif key in SCALARS and not value:
            self._read_lone_label(line, key)
        elif key in LISTS and not value:
            self._read_list_label(line, key, has_colon=value is not None)
        elif key == "body_part" and value and unescape_markdown(value).endswith(STATED):
            self._add_facts(line, Scan(scalars={key: line.unescape(value)}))
        else:
            self._read_facts(line, key if value else "")

    def _is_name_label_next(self) -> bool:
        if not self._next_line:
            return False
        label, colon, _ = self._next_line.text.partition(":")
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
        if secret == line.text and self._split_name_and_facts(line.text):
            return None
        block = self._open_block
        is_nameless = not block and not self._pending
        may_be_title = is_nameless or (block and block.is_a_style and line.is_prominent_title)
        is_title = may_be_title and self._secret_sections.is_title_of_style(self._next_index - 1)
        return None if is_title and not secret else secret

    def _read_secret_section(self, label: TypedLine, key: str, value: str) -> None:
        """Read a label such as "DM only:" with all the lines under it."""
        # Before the first style it is part of none.
        is_stray = not self._open_block and not self._pending
        if not is_stray:
            self._add_text("secret_notes", "")
        block = Block() if is_stray else self._blocks[-1]
        block.open_list = ""
        block.lines.append(label.number)
        value = label.unescape(value)
        texts = [unquote(value)] if value else []
        self._mark_if_maneuvers(block, value)
        while line := self._next_line:
            if self._is_end_of_secret(line, block, is_under_heading=not value):
                break
            texts.append(_read_quotation(label, line) if line.is_quotation else line.raw.strip())
            if not line.is_quotation:
                self._mark_if_maneuvers(block, line.text)
            block.lines.append(line.number)
            self._next_index += 1
        block.add_text("secrets" if key == "secrets" else "secret_notes", "\n".join(texts))

    def _mark_if_maneuvers(self, block: Block, text: str) -> None:
        """Mark as secret the maneuvers of a line that names nothing else."""
        scan = self._scanner.scan(text, "maneuvers")
        if not scan.unread and unquote(text) == text:
            block.marked_secret += scan.lists["maneuvers"]

    def _is_end_of_secret(self, line: TypedLine, block: Block, *, is_under_heading: bool) -> bool:
        if not line.is_quotation and self._split_name_and_facts(line.text):
            return True
        sections = self._secret_sections
        return sections.is_end(self._next_index, block, is_under_heading=is_under_heading)

    def _read_text_field(self, line: TypedLine, key: str, value: str) -> None:
        """Read a field that holds the user's own words, such as "Master: Old Wu"."""
        line_numbers = [line.number]
        facts_after_name = None
        value = line.unescape(value)
        if not value:
            value, numbers_below = self._take_text_below(line)
            line_numbers += numbers_below
        elif unquote(value) != value:
            value = unquote(value)
        elif key == "name" and (named := self._split_name_and_facts(value)):
            value, facts_after_name = named

        if key == "name":
            self._name_block(line, value)
        else:
            self._add_text(key, value)
        block = self._blocks[-1]
        block.lines += line_numbers
        block.open_list = ""
        if facts_after_name:
            block.add_scan(line.number, facts_after_name)

    def _take_text_below(self, label: TypedLine) -> tuple[str, list[int]]:
        """Return the quotation or the one plain line under a label, with its line numbers."""
        texts = []
        numbers = []
        while (line := self._next_line) and line.is_quotation:
            texts.append(_read_quotation(label, line))
            numbers.append(line.number)
            self._next_index += 1
        is_plain = line and ":" not in line.text and read_after_label(line.text) is None
        if not texts and line and is_plain and not line.is_after_blank:
            self._next_index += 1
            return line.text, [line.number]
        return "\n".join(texts), numbers

    def _name_block(self, line: TypedLine, name: str) -> None:
        """Give the name to the open block if that is waiting for one, or else to a new block."""
        block = self._open_block
        if self._pending and _is_same_name(self._pending[-1], name):
            title = self._pending.pop()
            self._start_block(name, self._pending)
            self._blocks[-1].lines.append(title.number)
        elif block and "name" not in block.texts and not line.is_after_blank:
            block.texts["name"] = name
            self._keep_as_prose(self._pending)
        else:
            self._start_block(name, self._pending)

    def _add_text(self, key: str, value: str) -> None:
        if not self._open_block or self._has_new_title():
            self._start_block_at_title()
        self._keep_as_prose(self._pending)
        self._blocks[-1].add_text(key, value)

    def _read_lone_label(self, label: TypedLine, key: str) -> None:
        """Read a label such as "AC:", whose value may be on the next line."""
        if below := self._next_line:
            scan = self._scanner.scan(f"{key}: {below.text}")
            if key in scan.scalars and scan.label_count == 1 and not scan.unread:
                self._next_index += 1
                self._add_facts(label, scan)
                self._blocks[-1].lines.append(below.number)
                return
        self._read_facts(label, key="")

    def _read_list_label(self, line: TypedLine, key: str, *, has_colon: bool) -> None:
        """Read a label such as "Weapons", whose items are on the lines below."""
        if self._open_block and (has_colon or line.is_heading or not self._pending):
            self._add_facts(line, Scan(open_list=key))
        else:
            self._pending.append(line)

    def _read_facts(self, line: TypedLine, key: str) -> None:
        """Read a line for what it holds. `key` is the field of its label, if it has one."""
        text = line.unescape(line.text)
        if not key and (named := self._split_name_and_facts(text)):
            self._start_block(named.name, self._pending)
            self._blocks[-1].add_scan(line.number, named.facts)
            return
        scan = self._scan_in_or_out_of_list(text, self._list_open_at(line))
        if key in SCALARS and key not in scan.scalars:
            # It is kept as written, so that the fault can quote it.
            match = _LABEL_AND_VALUE.fullmatch(text)
            written = match["value"] if match else text
            self._add_facts(line, Scan(scalars={key: written}))
        elif key in FACTS or (scan.is_mostly_facts and not self._is_name(line, text, scan)):
            self._add_facts(line, scan)
        elif self._is_list_item(line, scan):
            self._blocks[-1].add_list_items(line.number, scan)
        else:
            self._pending.append(line)

    def _list_open_at(self, line: TypedLine) -> str:
        if self._open_block and self._is_right_after_facts(line):
            return self._open_block.open_list
        return ""

    def _is_right_after_facts(self, line: TypedLine) -> bool:
        return not line.is_after_blank and not self._pending

    def _scan_in_or_out_of_list(self, text: str, open_list: str) -> Scan:
        """Scan the text as more of the open list, unless it is understood only outside it."""
        scan = self._scanner.scan(text, open_list)
        if open_list and scan.unread:
            outside = self._scanner.scan(text)
            if not outside.unread:
                return outside
        return scan

    def _is_name(self, line: TypedLine, text: str, scan: Scan) -> bool:
        """Return whether the line names a style, though it reads as a fact such as "Feint"."""
        if line.is_heading:
            return True
        if scan.fact_count != 1 or scan.label_count or any(letter.isdigit() for letter in text):
            return False
        return bool(scan.scalars) or self._is_new_block_below(line)

    def _is_list_item(self, line: TypedLine, scan: Scan) -> bool:
        """Return whether a line that was little understood still belongs to the list above."""
        if not self._open_block or not self._is_right_after_facts(line):
            return False
        has_only_maneuvers = bool(scan.lists["maneuvers"]) and not scan.scalars
        is_in_list = self._open_block.open_list or (has_only_maneuvers and not line.is_heading)
        return bool(is_in_list) and line.is_title and not self._is_new_block_below(line)

    def _is_new_block_below(self, line: TypedLine) -> bool:
        """Return whether the next line starts on the numbers again, making this one a name."""
        if not self._next_line:
            return False
        below = self._next_line.text
        keys = set(self._scanner.scan(below).scalars)
        labelled_key = field_of(below.partition(":")[0])
        if labelled_key in SCALARS:
            keys.add(labelled_key)
        if not keys:
            return False
        block = self._open_block
        return not block or line.is_after_blank or not keys.isdisjoint(block.scalars)

    def _split_name_and_facts(self, text: str) -> _NameAndFacts | None:
        """Return the two parts of a line such as "Grey Heron (H/S, Lock)", if it is one."""
        if len(text) > LONGEST_LINE:
            return None
        name_ends = list(_END_OF_NAME.finditer(text[:_MOST_NAME_LETTERS]))
        for name_end in name_ends[:_MOST_NAME_ENDS_TRIED]:
            name = text[: name_end.start()].strip()
            if not self._can_be_name(name):
                return None
            rest = text[name_end.end() :]
            facts = self._scanner.scan(rest)
            if (
                len(facts.scalars) >= _LEAST_SCALARS_AFTER_NAME
                and facts.share_read >= _LEAST_SHARE_AFTER_NAME
                and not _is_start_unread(rest, facts)
            ):
                return _NameAndFacts(name, facts)
        return None

    def _can_be_name(self, text: str) -> bool:
        if not text or field_of(text) or len(text.split()) > MOST_TITLE_WORDS:
            return False
        scan = self._scanner.scan(text)
        is_all_facts = bool(scan.scalars) and not scan.unread
        return not scan.label_count and not is_all_facts

    def _has_new_title(self) -> bool:
        """Return whether the open block is complete, and a title has come since."""
        block = self._open_block
        if not block or not any(line.is_prominent_title for line in self._pending):
            return False
        return block.is_a_style and bool(block.lists["maneuvers"])

    def _add_facts(self, line: TypedLine, scan: Scan) -> None:
        """Add the facts to the open block or, if they can't be its own, to a new one."""
        block = self._open_block
        is_repeated = block and any(key in block.scalars for key in scan.scalars)
        if not block or is_repeated or (self._has_new_title() and scan.fact_count):
            self._start_block_at_title()
        self._keep_as_prose(self._pending)
        self._blocks[-1].add_scan(line.number, scan)

    def _start_block_at_title(self) -> None:
        """Start a block that is named by the likeliest of the pending lines, if any will do."""
        pending = self._pending
        titles = [index for index, line in enumerate(pending) if line.is_title]
        if not titles:
            self._start_block("", pending)
            return
        prominent = [index for index in titles if pending[index].is_prominent_title]
        index = prominent[-1] if prominent else titles[-1]
        title = pending[index]
        name = unescape_markdown(title.text) if title.is_markdown else title.text.removesuffix(":")
        self._start_block(name, pending[:index])
        self._blocks[-1].lines.append(title.number)
        self._keep_as_prose(pending[index + 1 :])

    def _start_block(self, name: str, prose_before: list[TypedLine]) -> None:
        self._keep_as_prose(prose_before)
        self._blocks.append(Block(texts={"name": name} if name else {}))

    def _keep_as_prose(self, lines: list[TypedLine]) -> None:
        """Give the lines to the open block as notes. After this, no line is pending."""
        if block := self._open_block:
            block.prose += [ProseLine(line.number, line.raw.strip()) for line in lines]
        self._pending = []


def _split_label(line: TypedLine) -> tuple[str, str | None]:
    """Return the field that the line starts with, and its value: None if it has no colon."""
    match = _LABEL_AND_VALUE.fullmatch(line.text)
    if not match or line.is_quotation:
        return "", None
    return field_of(match["label"]), match["value"]


def _read_quotation(label: TypedLine, line: TypedLine) -> str:
    text = line.raw.removeprefix(">").removeprefix(" ")
    return unescape_markdown(text.rstrip()) if label.is_markdown else text


def _is_same_name(title: TypedLine, name: str) -> bool:
    return squash_text(unescape_markdown(title.text)) == squash_text(name)


def _is_start_unread(text: str, scan: Scan) -> bool:
    return bool(scan.unread) and squash_text(text).startswith(squash_text(scan.unread[0].text))
