"""Styles typed as stat blocks, with or without labels and blank lines."""

import re
from collections.abc import Iterable

from designer.exchange.markup import is_plain, unescape_markdown, unquote
from designer.exchange.notes.blocks import Block, BlockList, split_name_and_facts
from designer.exchange.notes.lines import (
    LABEL_AND_VALUE,
    TitleLine,
    TypedLine,
    is_wrapped,
    list_typed_lines,
    names_a_collection,
    read_title,
)
from designer.exchange.notes.scan import Scan, find_mark_of_footnote
from designer.exchange.notes.scanner import Scanner, ask_about_list
from designer.exchange.notes.tokens import DENYING_HEADING
from designer.exchange.notes.values import read_ranks
from designer.exchange.notes.vocabulary import (
    COMMENT_SIGN,
    FACTS,
    LINEAGE,
    LISTS,
    LOOSE_LABELS,
    SCALARS,
    STATED,
    TEXTS,
    field_of,
    speaks_of_others,
    speaks_of_teaching,
)
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import (
    count_opening_tags,
    mentions_secrecy,
    read_after_label,
)

_SECRET_FIELDS = ("secrets", "secret_notes")
_MOST_LINES_JOINED = 5
# What is under a title and says what kind of style it is: "A Hard Blocking Style".
_KIND_OF_STYLE = re.compile(r"(?:an? )?\S++ (?:\S++ ){0,2}(?:style|form|art)\.?", re.IGNORECASE)
# How many lines may part a style's title from its numbers.
_MOST_LINES_AHEAD = 12
# Labels that go back to the open notes. "Note:" and "History:" may well be part of the secret.
_OPEN_NOTES_LABELS = ("notes", "description")
# Under a secret heading, "Master: a fox spirit" is the secret.
_STORY_FIELDS = ("master", "origin")


class BlockReader:
    """Reads lines from top to bottom, adding each to the last block or starting a new one."""

    def __init__(self, scanner: Scanner, numbered_lines: Iterable[tuple[int, str]]) -> None:
        self._scanner = scanner
        self._lines = list_typed_lines(numbered_lines)
        # Whoever takes a line moves this on.
        self._next_index = 0
        self._blocks = BlockList(scanner)
        # Whether the lines since "Not taught:" or "Rivals use:" are still of its list.
        self._is_under_denial = False

    @property
    def _next_line(self) -> TypedLine | None:
        return self._lines[self._next_index] if self._next_index < len(self._lines) else None

    def read_blocks(self) -> list[Block]:
        while line := self._next_line:
            self._next_index += 1
            self._read_line(line)
        self._blocks.keep_as_prose(self._blocks.pending)
        return self._blocks.blocks

    def _read_line(self, line: TypedLine) -> None:
        key, value = line.split_label()
        above = self._lines[self._next_index - 2]
        is_first_item = above.is_heading or above.text.endswith(":")
        if key or (line.is_after_blank and not is_first_item):
            self._is_under_denial = False
        if line.is_heading and self._is_name_label_next():
            self._blocks.pending.append(line)
        elif (secret := self._read_secret_label(line, key, value)) is not None:
            self._read_secret_section(line, key, secret)
        elif COMMENT_SIGN.match(line.text):
            line.unused_facts = self._scanner.scan(line.text)
            self._blocks.pending.append(line)
        elif self._is_footnote(line):
            self._blocks.keep_as_prose(self._blocks.pending)
            scan = self._scanner.scan(line.text)
            self._blocks.last.add_footnote(line.number, line.raw.strip(), scan)
        elif key == "name" and value and self._is_detail_of_named_style(line, value):
            self._read_detail(line, value)
        elif key in TEXTS and (value is not None or (key == "notes" and line.is_heading)):
            self._read_text_field(line, key, (value or "").strip())
        elif key and not value and (facts := self._scan_with_value_below(self._next_index - 1)):
            self._blocks.add_facts(line, facts)
            self._blocks.last.lines.append(self._lines[self._next_index].number)
            self._next_index += 1
        elif key in LISTS and not value:
            self._read_list_label(line, key, has_colon=value is not None)
        elif key == "body_part" and value and unescape_markdown(value).endswith(STATED):
            self._blocks.add_facts(line, Scan(scalars={key: line.unescape(value)}))
        else:
            self._read_facts(line, key if value else "")

    def _is_footnote(self, line: TypedLine) -> bool:
        """Return whether it starts with one of the block's marks, and not with a bullet."""
        block = self._blocks.open_block
        if not block or not block.marks:
            return False
        mark = find_mark_of_footnote(line.raw)
        if mark not in block.marks or "**" in line.raw[len(mark) :]:
            return False
        above = self._lines[self._next_index - 2]
        is_bullet = find_mark_of_footnote(above.raw) == mark and not line.is_after_blank
        # A star before plain facts is a bullet, but a dagger never is.
        return not is_bullet and (mark[0] in "†‡§" or bool(self._scanner.scan(line.text).unread))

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
        key, value = self._next_line.split_label() if self._next_line else ("", None)
        return key == "name" and value is not None

    def _read_secret_label(self, line: TypedLine, key: str, value: str | None) -> str | None:
        """Return what follows the label if the line opens secret text, or else None."""
        if key in _SECRET_FIELDS and value is not None:
            return value.strip()
        if key not in _SECRET_FIELDS and (key or not mentions_secrecy(line.text)):
            return None
        secret = "" if key else read_after_label(line.text)
        # A style may be called "Hidden Dragon: hard, kick", or just "Hidden".
        if secret == line.text and split_name_and_facts(self._scanner, line.text):
            return None
        block = self._blocks.open_block
        is_nameless = not block and not self._blocks.pending
        may_be_title = is_nameless or (block and block.is_a_style and line.is_prominent_title)
        is_title = may_be_title and self._is_title_of_style(self._next_index - 1)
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
        while (line := self._next_line) and open_tags > 0:
            if self._is_end_of_secret(line, block, is_under_heading=is_under_heading):
                break
            open_tags += count_opening_tags(line.text) - line.closing_tags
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
        """Return whether the line is clearly more of the block's facts, or of another style."""
        if line.is_quotation:
            return False
        if split_name_and_facts(self._scanner, line.text):
            return True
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
            scan = self._scan_with_value_below(self._next_index) or self._scanner.scan(line.text)
            if scan.unread:
                return False
            is_new_style = line.is_after_blank and len(scalars) > 1
            return is_new_style or (scalars.isdisjoint(block.scalars) and not is_closed)
        if key:
            return True
        can_start_style = block.is_a_style or "name" not in block.texts
        return can_start_style and self._is_title_of_style(self._next_index)

    def _is_title_of_style(self, index: int) -> bool:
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
            self._blocks.name_block(line, TitleLine(value))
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
        while (line := self._next_line) and line.is_quotation:
            texts.append(_read_quotation(label, line))
            numbers.append(line.number)
            self._next_index += 1
        is_value = line and ":" not in line.text and read_after_label(line.text) is None
        if not texts and line and is_value and not line.is_after_blank:
            self._next_index += 1
            return line.text, [line.number]
        return "\n".join(texts), numbers

    def _scan_with_value_below(self, index: int) -> Scan | None:
        """Return the facts of a lone label such as "AC:", if its value is on the next line."""
        label = self._lines[index]
        key, value = label.split_label()
        if key not in SCALARS or value or index + 1 == len(self._lines):
            return None
        below = self._lines[index + 1]
        scan = self._scanner.scan(f"{label.text.rstrip(':= ')}: {below.text}")
        is_own_value = not scan.unread or (key not in LINEAGE and not below.is_after_blank)
        return scan if key in scan.scalars and scan.label_count == 1 and is_own_value else None

    def _read_list_label(self, line: TypedLine, key: str, *, has_colon: bool) -> None:
        """Read a label such as "Weapons", whose items are on the lines below."""
        is_sure = has_colon or line.is_heading
        if (self._blocks.open_block and is_sure) or not self._blocks.pending:
            self._blocks.add_facts(line, Scan(open_list=key))
        else:
            self._blocks.pending.append(line)

    def _read_facts(self, line: TypedLine, key: str) -> None:
        """Read a line for what it holds. `key` is the field of its label, if it has one."""
        first_index = self._next_index
        text = self._join_wrapped_lines(line)
        wrapped_lines = self._lines[first_index : self._next_index]
        scan = self._scan_in_or_out_of_list(line, text)
        is_labelled = key or (scan.starts_with_label and not scan.unread)
        # A style may be named after a maneuver, and then nothing in its line is unknown.
        starts_with_maneuver = scan.is_description or (scan.scalars and scan.lists["maneuvers"])
        has_unknown = scan.starts_unread or (scan.unread and scan.scalars)
        may_have_name = not is_labelled and (has_unknown or starts_with_maneuver)
        if may_have_name and (named := split_name_and_facts(self._scanner, text)):
            self._blocks.start_at_named_line(line, named, text)
        elif not self._take_facts(line, key, scan):
            self._blocks.pending += [line, *wrapped_lines]
            return
        self._blocks.last.lines += [wrapped.number for wrapped in wrapped_lines]

    def _join_wrapped_lines(self, line: TypedLine) -> str:
        """Return the line's text, with the lines below that finish it."""
        text = line.unescape(line.text)
        for _ in range(_MOST_LINES_JOINED):
            below = self._next_line
            # A bullet starts an item of its own, and its number is no rank.
            if not below or below.is_after_blank or below.has_markup:
                break
            goes_on = is_wrapped(self._scanner.vocabulary, text, below)
            if not goes_on and not self._has_ranks_of_heading(text, below):
                break
            text = f"{text} {below.text}"
            self._next_index += 1
        return text

    def _has_ranks_of_heading(self, text: str, below: TypedLine) -> bool:
        """Return True for the "1, 3" that is under "Lock"."""
        block = self._blocks.open_block
        if not below.text[:1].isdigit() or not block or not block.is_a_style:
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
        if self._is_under_denial and not scan.scalars:
            line.unused_facts = scan
            return False
        self._is_under_denial = False
        if key in FACTS or self._is_facts(line, scan):
            labels = [each for each in self._blocks.pending if self._is_unknown_label(each)]
            self._blocks.add_facts(line, scan)
            if labels and not scan.scalars and not scan.label_count:
                self._blocks.last.remarks.append(ask_about_list(labels[-1].text.rstrip(":")))
        elif self._is_list_item(line, scan) and not self._heads_other_list(line):
            self._blocks.last.add_scan(line.number, scan)
        else:
            line.unused_facts = self._scanner.scan(text)
            self._is_under_denial = self._heads_other_list(line)
            return False
        return True

    def _heads_other_list(self, line: TypedLine) -> bool:
        """Return True for "Not taught:" or "Rivals use:"."""
        if not line.is_heading and not (line.text.endswith(":") and line.is_title):
            return False
        if DENYING_HEADING.search(line.text):
            return True
        return bool(self._blocks.open_block) and speaks_of_others(line.text)

    def _is_unknown_label(self, line: TypedLine) -> bool:
        scan = line.unused_facts
        if not (scan and line.text.endswith(":") and line.is_title and self._blocks.open_block):
            return False
        is_unknown = scan.unread and not scan.scalars and not speaks_of_teaching(line.text)
        return bool(is_unknown) and squash_text(line.text) not in self._scanner.vocabulary.methods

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

    def _follows_list_label(self) -> bool:
        """Return whether the last line was a label such as "Weapons:", with no item yet."""
        sources = self._blocks.last.sources
        return bool(sources and sources[-1].scan.open_list) and not sources[-1].scan.text

    def _scan_in_or_out_of_list(self, line: TypedLine, text: str) -> Scan:
        """Scan the text as more of the open list, unless it is understood only outside it."""
        block = self._blocks.open_block
        if not block or not block.open_list or self._blocks.pending:
            return self._scanner.scan(text)
        scan = self._scanner.scan(text, block.open_list)
        if not scan.unread:
            return scan
        outside = self._scanner.scan(text)
        if line.is_after_blank and not self._follows_list_label():
            return outside
        # Dice alone under a maneuver are that maneuver's.
        return scan if outside.unread or outside.scalars == {"damage": text} else outside

    def _is_name(self, line: TypedLine, scan: Scan) -> bool:
        """Return whether the line names a style, though it reads as a fact such as "Feint"."""
        if line.is_heading:
            return True
        if scan.fact_count != 1 or scan.label_count or any(map(str.isdigit, scan.text)):
            return False
        return bool(scan.scalars) or self._is_new_block_below(line, scan)

    def _is_list_item(self, line: TypedLine, scan: Scan) -> bool:
        """Return whether a line that was little understood still belongs to the list above."""
        block = self._blocks.open_block
        if not block or self._blocks.pending or scan.scalars:
            return False
        if scan.is_description:
            return bool(block.open_list)
        if line.is_after_blank and not self._follows_list_label():
            return False
        has_maneuvers = bool(scan.lists["maneuvers"]) and not line.is_heading
        if not block.open_list and not has_maneuvers:
            return False
        # A sentence or a label under a list is none of its items.
        is_item = scan.lists["maneuvers"] or all(unread.is_name for unread in scan.unread)
        return bool(is_item) and line.is_title and not self._is_new_block_below(line, scan)

    def _is_new_block_below(self, line: TypedLine, scan: Scan) -> bool:
        """Return whether the next line starts on the numbers again, making this one a name."""
        below = self._next_line
        if not below:
            return False
        # It is nearly always the list's next item, and then this scan is the only one it needs.
        as_item = self._scanner.scan(below.text, scan.open_list)
        keys = self._find_scalars(below) if as_item.unread or as_item.scalars else set()
        if not keys:
            return False
        block = self._blocks.open_block
        return not block or line.is_after_blank or not keys.isdisjoint(block.scalars)


def _read_quotation(label: TypedLine, line: TypedLine) -> str:
    text = line.raw.removeprefix(">").removeprefix(" ")
    return unescape_markdown(text.rstrip()) if label.is_markdown else text
