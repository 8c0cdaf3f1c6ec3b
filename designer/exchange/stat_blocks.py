"""Styles typed as stat blocks, with or without labels and blank lines."""

import re
from collections.abc import Iterable

from designer.exchange.asides import is_denying_heading
from designer.exchange.block import Block, ProseLine
from designer.exchange.escaping import is_plain, unescape_markdown, unquote
from designer.exchange.footnotes import find_mark_of_footnote
from designer.exchange.labels import (
    FACTS,
    LINEAGE,
    LISTS,
    LOOSE_LABELS,
    SCALARS,
    STATED,
    TEXTS,
    field_of,
)
from designer.exchange.named_lines import split_facts_off_title, split_name_and_facts
from designer.exchange.ranks import read_ranks
from designer.exchange.scan import Scan
from designer.exchange.scanner import Scanner
from designer.exchange.secret_sections import SecretSections
from designer.exchange.title_choice import choose_title, find_rival_title, is_likely_title
from designer.exchange.titles import Title, find_name_in_prose, names_a_collection, read_title
from designer.exchange.typed_lines import TypedLine, list_typed_lines
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import read_after_label

_SECRET_FIELDS = ("secrets", "secret_notes")
_MOST_LINES_JOINED = 5
_LONGEST_JOINT = len("1 and")

# "Master: Old Wu", "AC = 7", or a label alone: "Notes".
_LABEL_AND_VALUE = re.compile(r"(?P<label>[^:=\t|]{1,40})(?:[:=\t|]\s*(?P<value>.*))?", re.DOTALL)
# The end of a line whose ranks go on in the next: "Lock 1, 2,".
_UNFINISHED_RANKS = re.compile(r"\d ?(?:[,&–-]|and)$")
# What is under a title and says what kind of style it is: "A Hard Blocking Style".
_KIND_OF_STYLE = re.compile(r"(?:an? )?\S++ (?:\S++ ){0,2}(?:style|form|art)\.?", re.IGNORECASE)
# The line under the heading of a Markdown export.
_EXPORTED_FIELD = re.compile(r"- \*\*(?:Form|Method|AC):\*\* ")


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
        # What each of those was found to hold.
        self._scans: dict[TypedLine, Scan] = {}
        # Whether the lines since "Not taught:" are still of its list.
        self._is_under_denial = False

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
        if line.is_after_blank or key:
            self._is_under_denial = False
        if line.is_heading and self._is_name_label_next():
            self._pending.append(line)
        elif (secret := self._read_secret_label(line, key, value)) is not None:
            self._read_secret_section(line, key, secret)
        elif self._is_footnote(line):
            self._keep_as_prose(self._pending)
            self._blocks[-1].add_footnote(line.number, line.raw.strip())
        elif key == "name" and value and self._is_detail_of_named_style(line, value):
            self._read_detail(line, value)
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

    def _is_footnote(self, line: TypedLine) -> bool:
        """Return whether it starts with one of the block's marks, and not with a bullet."""
        block = self._open_block
        if not block or not block.marks:
            return False
        mark = find_mark_of_footnote(line.raw)
        if mark not in block.marks or "**" in line.raw[len(mark) :]:
            return False
        above = self._lines[self._next_index - 2]
        is_bullet = find_mark_of_footnote(above.raw) == mark and not line.is_after_blank
        return not is_bullet and bool(self._scanner.scan(line.text).unread)

    def _is_detail_of_named_style(self, line: TypedLine, value: str) -> bool:
        """Return whether it is "Style: Hard" or "School: Moon" under a name, and so no name."""
        label = squash_text(_split_label_text(line))
        if label == "style":
            scan = self._scanner.scan(value)
            return not scan.unread and not set(LINEAGE).isdisjoint(scan.scalars)
        return label == "school" and not line.is_after_blank and self._has_name_above()

    def _has_name_above(self) -> bool:
        if self._pending:
            return self._pending[-1].is_prominent_title and not names_a_collection(
                self._pending[-1].text
            )
        block = self._open_block
        return bool(block and "name" in block.texts and not block.lists["maneuvers"])

    def _read_detail(self, line: TypedLine, value: str) -> None:
        scan = self._scanner.scan(value)
        if scan.unread or not scan.scalars:
            scan = Scan(line.text, says_more=True)
            if self._pending:
                self._start_block_at_title()
        self._add_facts(line, scan)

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
        if secret == line.text and split_name_and_facts(self._scanner, line.text):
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
        if not line.is_quotation and split_name_and_facts(self._scanner, line.text):
            return True
        sections = self._secret_sections
        return sections.is_end(self._next_index, block, is_under_heading=is_under_heading)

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
        elif key == "name":
            named = split_name_and_facts(self._scanner, value)

        if key != "name":
            self._add_text(key, value)
        elif is_exact:
            self._name_block(line, Title(value))
        else:
            # After "Name:", as an export has it, "Death by Inches" is all name.
            is_sure = squash_text(_split_label_text(line)) == "name"
            name = named.name if named else value
            self._name_block(line, read_title(name, may_have_bare_byline=not is_sure))
        block = self._blocks[-1]
        block.lines += line_numbers
        block.open_list = ""
        if named:
            block.add_scan(line.number, named.facts, line.text)

    def _take_text_below(self, label: TypedLine) -> tuple[str, list[int]]:
        """Return the quotation or the one plain line under a label, with its line numbers."""
        texts = []
        numbers = []
        while (line := self._next_line) and line.is_quotation:
            texts.append(_read_quotation(label, line))
            numbers.append(line.number)
            self._next_index += 1
        is_value = line and ":" not in line.text and read_after_label(line.text) is None
        if not texts and line and is_value and not line.is_after_blank:
            self._next_index += 1
            return line.text, [line.number]
        return "\n".join(texts), numbers

    def _name_block(self, line: TypedLine, title: Title) -> None:
        """Give the name to the open block if that is waiting for one, or else to a new block."""
        block = self._open_block
        if self._pending and _is_same_name(self._pending[-1], title.name):
            heading = self._pending.pop()
            self._start_block(self._pending)
            self._blocks[-1].lines.append(heading.number)
        elif block and "name" not in block.texts and not line.is_after_blank:
            self._keep_as_prose(self._pending)
        else:
            self._start_block(self._pending)
        self._blocks[-1].set_title(line.number, title)

    def _add_text(self, key: str, value: str) -> None:
        if not self._open_block or self._has_new_title():
            self._start_block_at_title()
        self._keep_as_prose(self._pending)
        self._blocks[-1].add_text(key, value)

    def _read_lone_label(self, label: TypedLine, key: str) -> None:
        """Read a label such as "AC:", whose value may be on the next line."""
        if below := self._next_line:
            scan = self._scanner.scan(f"{key}: {below.text}")
            is_own_value = not scan.unread or (key not in LINEAGE and not below.is_after_blank)
            if key in scan.scalars and scan.label_count == 1 and is_own_value:
                self._next_index += 1
                self._add_facts(label, scan, f"{label.text} {below.text}")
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
        first_index = self._next_index
        text = self._join_wrapped_ranks(line)
        wrapped_lines = self._lines[first_index : self._next_index]
        if not key and (named := split_name_and_facts(self._scanner, text)):
            candidates = [*self._pending[-2:], line]
            self._start_block(self._pending)
            self._blocks[-1].set_title(line.number, read_title(named.name))
            self._note_rival_title(candidates, len(candidates) - 1)
            self._blocks[-1].add_scan(line.number, named.facts, text)
        elif not self._take_facts(line, key, text):
            self._pending += [line, *wrapped_lines]
            return
        self._blocks[-1].lines += [each.number for each in wrapped_lines]

    def _join_wrapped_ranks(self, line: TypedLine) -> str:
        """Return the line's text, with the "3" that is under "Lock 1, 2," or under "Lock"."""
        text = line.unescape(line.text)
        for _ in range(_MOST_LINES_JOINED):
            below = self._next_line
            if not below or below.is_after_blank or not self._has_more_ranks(text, below):
                break
            text = f"{text} {below.text}"
            self._next_index += 1
        return text

    def _has_more_ranks(self, text: str, below: TypedLine) -> bool:
        # The number of a bullet is no rank.
        if not below.text[:1].isdigit() or below.text != below.raw.strip():
            return False
        if _UNFINISHED_RANKS.search(text[-_LONGEST_JOINT:]):
            return True
        ranks = read_ranks(below.text, 0)
        is_all_ranks = bool(ranks and ranks.end == len(below.text))
        return is_all_ranks and squash_text(text) in self._scanner.vocabulary.methods

    def _take_facts(self, line: TypedLine, key: str, text: str) -> bool:
        """Add the line to a block if it is one of facts, and return whether it was."""
        scan = self._scan_in_or_out_of_list(text, self._list_open_at(line))
        is_unread_value = key in SCALARS and key not in scan.scalars
        if is_unread_value and squash_text(_split_label_text(line)) in LOOSE_LABELS:
            key = ""
        elif is_unread_value:
            # It is kept as written, so that the fault can quote it.
            match = _LABEL_AND_VALUE.fullmatch(text)
            scan = Scan(text, scalars={key: match["value"] if match else text})
        if self._is_under_denial and not scan.scalars:
            return False
        if key in FACTS or self._is_facts(line, scan):
            self._add_facts(line, scan)
        elif self._is_list_item(line, scan):
            self._blocks[-1].add_scan(line.number, scan)
        else:
            self._scans[line] = self._scanner.scan(text)
            is_heading = line.is_heading or text.endswith(":")
            self._is_under_denial = is_heading and line.is_title and is_denying_heading(text)
            return False
        return True

    def _is_facts(self, line: TypedLine, scan: Scan) -> bool:
        if scan.has_own_names and not scan.is_prose:
            return not line.is_heading
        if not scan.fact_count:
            # "Taught by Old Po." and "No weapons." are facts too.
            has_style = bool(self._open_block or self._pending)
            is_all_read = not scan.unread and not scan.says_more and not line.is_heading
            return has_style and is_all_read and bool(scan.master or scan.label_count)
        if "form" in scan.scalars and _KIND_OF_STYLE.fullmatch(scan.text):
            block = self._open_block
            is_waiting = bool(block and "name" in block.texts and not block.scalars)
            if is_waiting or any(each.is_title for each in self._pending):
                return not line.is_heading
        return scan.is_mostly_facts and not self._is_name(line, scan)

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

    def _is_name(self, line: TypedLine, scan: Scan) -> bool:
        """Return whether the line names a style, though it reads as a fact such as "Feint"."""
        if line.is_heading:
            return True
        if scan.fact_count != 1 or scan.label_count or any(map(str.isdigit, scan.text)):
            return False
        return bool(scan.scalars) or self._is_new_block_below(line)

    def _is_list_item(self, line: TypedLine, scan: Scan) -> bool:
        """Return whether a line that was little understood still belongs to the list above."""
        block = self._open_block
        if not block or self._pending or scan.scalars:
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
        if not self._next_line:
            return False
        below = self._next_line.text
        scan = self._scanner.scan(below)
        is_of_facts = not scan.unread or (scan.label_count and not scan.is_prose)
        keys = set(scan.scalars) if is_of_facts else set()
        labelled_key = field_of(below.partition(":")[0])
        if labelled_key in SCALARS:
            keys.add(labelled_key)
        if not keys:
            return False
        block = self._open_block
        return not block or line.is_after_blank or not keys.isdisjoint(block.scalars)

    def _has_new_title(self) -> bool:
        """Return whether the open block is complete, and a title has come since."""
        block = self._open_block
        if not block or not any(line.is_prominent_title for line in self._pending):
            return False
        return block.is_a_style and bool(block.lists["maneuvers"])

    def _add_facts(self, line: TypedLine, scan: Scan, written: str = "") -> None:
        """Add the facts to the open block or, if they can't be its own, to a new one."""
        if self._is_of_new_block(line, scan):
            self._start_block_at_title(scan)
        elif scan.lists["maneuvers"] and not scan.label_count and not line.is_after_blank:
            self._take_unknown_names_above()
        self._keep_as_prose(self._pending)
        self._blocks[-1].add_scan(line.number, scan, written)

    def _take_unknown_names_above(self) -> None:
        """A list with no label may start with names that mean nothing to us."""
        while self._pending and not self._pending[-1].is_heading:
            line = self._pending[-1]
            scan = self._scanner.scan(line.text, "maneuvers")
            if scan.says_more or not scan.unread or scan.fact_count or not line.is_title:
                return
            self._blocks[-1].add_scan(self._pending.pop().number, scan)
            if line.is_after_blank:
                return

    def _is_of_new_block(self, line: TypedLine, scan: Scan) -> bool:
        block = self._open_block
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
        for index, line in enumerate(self._pending):
            is_own = (
                _is_same_name(line, block.texts.get("name", "")) and not block.lists["maneuvers"]
            )
            is_title = line.is_prominent_title or is_likely_title(self._pending, index)
            if is_title and (not is_own or line.is_after_blank):
                return True
        return False

    def _start_block_at_title(self, scan: Scan | None = None) -> None:
        """Start a block that is named by the likeliest of the pending lines, or else by prose."""
        pending = self._pending
        index = choose_title(pending)
        is_likely = index is not None and is_likely_title(pending, index)
        if not is_likely and self._start_block_named_in_prose(scan):
            return
        if index is None:
            self._start_block(pending)
            return
        self._start_block(pending[:index])
        self._take_title(pending[index])
        self._note_rival_title(pending, index)
        self._keep_as_prose(pending[index + 1 :])

    def _note_rival_title(self, lines: list[TypedLine], chosen: int) -> None:
        if rival := find_rival_title(lines, chosen):
            remark = f"The name is taken from line {lines[chosen].number}, not line {rival.number}."
            self._blocks[-1].remarks.append(remark)

    def _start_block_named_in_prose(self, scan: Scan | None) -> bool:
        """Start a block at "I call it Shadow Hand", and return whether that was found."""
        pending = self._pending
        texts = [*(line.text for line in pending), scan.text if scan else ""]
        for index in reversed(range(len(texts))):
            if name := find_name_in_prose(texts[index]):
                self._start_block(pending[:index])
                self._blocks[-1].texts["name"] = name
                self._keep_as_prose(pending[index:])
                return True
        return False

    def _take_title(self, line: TypedLine) -> None:
        block = self._blocks[-1]
        block.lines.append(line.number)
        text = unescape_markdown(line.text) if line.is_markdown else line.text.removesuffix(":")
        present = self._lines[self._next_index - 1]
        if line.is_heading and _EXPORTED_FIELD.match(present.raw) and is_plain(text):
            block.texts["name"] = text
            return
        if named := split_facts_off_title(self._scanner, text):
            block.add_scan(line.number, named.facts, text)
            text = named.name
        block.set_title(line.number, read_title(text))

    def _start_block(self, prose_before: list[TypedLine]) -> None:
        self._keep_as_prose(prose_before)
        self._blocks.append(Block())

    def _keep_as_prose(self, lines: list[TypedLine]) -> None:
        """Give the lines to the open block as notes. After this, no line is pending."""
        if block := self._open_block:
            for line in lines:
                scan = self._scans.get(line, Scan())
                block.prose.append(ProseLine(line.number, line.raw.strip(), scan))
        self._pending = []


def _split_label_text(line: TypedLine) -> str:
    match = _LABEL_AND_VALUE.fullmatch(line.text)
    return match["label"] if match else ""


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
