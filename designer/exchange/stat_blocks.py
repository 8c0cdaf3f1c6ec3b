"""Styles typed as stat blocks, with or without labels and blank lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from designer.exchange.block import Block, Doubt, unquoted
from designer.exchange.labels import LISTS, SCALARS, STATED, TEXTS, field_of, unescaped
from designer.exchange.scanner import LONGEST_LINE, Scan, Scanner
from designer.rules.book.spelling import squash_text

_MOST_TITLE_WORDS, _MOSTLY = 14, 0.6
_DRESSING = re.compile(
    r"\*\*|__|\[/?(?:b|i|u|list|\*|size|color|code|quote)(?:=[^]]{0,30})?\]", re.IGNORECASE
)
_BULLET = re.compile(r"^\s*(?:[-*•+]|\d{1,3}[.)])\s+")
_LABEL = re.compile(r"([^:=\t|]{1,40})(?:[:=\t|]\s*(.*))?", re.DOTALL)
_AFTER_NAME = re.compile(r"\s*\(|:|\s[-–—]\s|[,;]|\.\s|\sis an?\s")


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    raw: str
    after_blank: bool

    @property
    def is_heading(self) -> bool:
        return bool(re.match(r"#{1,6}\s", self.raw))

    @property
    def is_markdown(self) -> bool:
        return self.is_heading or "**" in self.raw

    @property
    def is_title(self) -> bool:
        is_short = len(self.text.split()) <= _MOST_TITLE_WORDS and len(self.text) < 200
        return self.is_heading or (is_short and not self.text.endswith((".", ",", ";")))


class BlockReader:
    def __init__(self, scanner: Scanner, lines: Sequence[tuple[int, str]]) -> None:
        self._scanner = scanner
        self._lines = list(_undressed(lines))
        self._at = 0
        self._blocks: list[Block] = []
        # Lines with no facts, since the last that had some: the next title, or notes.
        self._pending: list[_Line] = []

    def blocks(self) -> list[Block]:
        while self._at < len(self._lines):
            self._at += 1
            self._read(self._lines[self._at - 1])
        self._flush(self._pending)
        return self._blocks

    @property
    def _open(self) -> Block | None:
        return self._blocks[-1] if self._blocks else None

    def _read(self, line: _Line) -> None:
        match = _LABEL.fullmatch(line.text) if not line.raw.startswith(">") else None
        key, value = (field_of(match[1]), match[2]) if match else ("", None)
        below = self._lines[self._at].text if self._at < len(self._lines) else ""
        if line.is_heading and ":" in below and field_of(below.partition(":")[0]) == "name":
            self._pending.append(line)
        elif key in TEXTS and (value is not None or (line.is_heading and key == "notes")):
            self._read_text(line, key, (value or "").strip())
        elif key in SCALARS and not value and self._value_below(line, key):
            return
        elif key == "body_part" and value and unescaped(value).endswith(STATED):
            self._take(line, Scan({key: unescaped(value) if line.is_markdown else value}))
        elif key in LISTS and not value:
            if self._open and (value is not None or line.is_heading or not self._pending):
                self._take(line, Scan(context=key))
            else:
                self._pending.append(line)
        else:
            self._read_facts(line, key if value else "")

    def _read_text(self, line: _Line, key: str, value: str) -> None:
        used, rest = [line.number], None
        value = unescaped(value) if line.is_markdown else value
        if not value:
            value = self._text_below(line, used)
        elif unquoted(value) != value:
            value = unquoted(value)
        elif key == "name":
            value, rest = self._named(value) or (value, None)
        if key == "name":
            pending = self._pending
            repeats = bool(pending) and squash_text(unescaped(pending[-1].text)) == squash_text(
                value
            )
            used += [pending.pop().number] if repeats else []
            if self._open and "name" not in self._open.texts and not (line.after_blank or repeats):
                self._open.texts["name"] = value
            else:
                self._start(value, pending)
        elif not self._open or self._has_new_title():
            self._start_titled()
        self._flush(self._pending)
        block = self._blocks[-1]
        block.lines += used
        if key != "name":
            block.texts[key] = "\n".join(filter(None, (block.texts.get(key), value)))
        block.context = ""
        if rest:
            block.take(line.number, rest)

    def _text_below(self, label: _Line, used: list[int]) -> str:
        quoted = []
        while self._at < len(self._lines) and (line := self._lines[self._at]).raw.startswith(">"):
            text = line.raw[1:].removeprefix(" ")
            quoted.append(unescaped(text.rstrip()) if label.is_markdown else text)
            used.append(line.number)
            self._at += 1
        following = self._lines[self._at] if self._at < len(self._lines) else None
        if not quoted and following and not following.after_blank and ":" not in following.text:
            used.append(following.number)
            self._at += 1
            return following.text
        return "\n".join(quoted)

    def _value_below(self, label: _Line, key: str) -> bool:
        if self._at < len(self._lines):
            below = self._lines[self._at]
            scan = self._scanner.scan(f"{key}: {below.text}")
            if key in scan.scalars and scan.labelled == 1 and not scan.unread:
                self._at += 1
                self._take(label, scan)
                self._blocks[-1].lines.append(below.number)
                return True
        return False

    def _read_facts(self, line: _Line, key: str) -> None:
        block, text = self._open, unescaped(line.text) if line.is_markdown else line.text
        in_list = block.context if block and not line.after_blank and not self._pending else ""
        if not key and (named := self._named(text)):
            self._start(named[0], self._pending)
            self._blocks[-1].take(line.number, named[1])
            return
        scan = self._scanner.scan(text, in_list)
        if in_list and scan.unread and not (fresh := self._scanner.scan(text)).unread:
            scan = fresh
        is_lone_word = scan.facts == 1 and not scan.labelled and not any(map(str.isdigit, text))
        is_a_name = line.is_heading or (
            is_lone_word and (bool(scan.scalars) or self._opens_a_block(line))
        )
        follows = not line.after_blank and not self._pending and not line.is_heading
        is_near_list = in_list or (follows and scan.lists["maneuvers"] and not scan.scalars)
        is_read = scan.facts and (scan.share_read >= _MOSTLY or len(scan.scalars) > 2)
        if key in (*SCALARS, *LISTS) or (is_read and not is_a_name):
            if key in SCALARS and key not in scan.scalars:
                # Kept as written, so that the fault can quote it.
                scan = Scan({key: (_LABEL.fullmatch(text) or ["", "", text])[2]})
            self._take(line, scan)
        elif block and is_near_list and line.is_title and not self._opens_a_block(line):
            block.lines.append(line.number)
            block.doubts += [Doubt(line.number, words, among) for words, among in scan.unread]
            for table in LISTS:
                block.lists[table] += scan.lists[table]
        else:
            self._pending.append(line)

    def _opens_a_block(self, line: _Line) -> bool:
        """Whether the next line starts on the numbers again, which makes this one a name."""
        if self._at >= len(self._lines):
            return False
        below = self._lines[self._at].text
        keys = {*self._scanner.scan(below).scalars, field_of(below.partition(":")[0])} & set(
            SCALARS
        )
        return bool(keys) and (
            not self._open or line.after_blank or bool(keys & set(self._open.scalars))
        )

    def _named(self, text: str) -> tuple[str, Scan] | None:
        """A name with facts after it on the same line."""
        for match in (
            list(_AFTER_NAME.finditer(text[:200]))[:4] if len(text) <= LONGEST_LINE else ()
        ):
            name, scan = text[: match.start()].strip(), self._scanner.scan(text[match.end() :])
            own = self._scanner.scan(name)
            is_fact = field_of(name) or own.labelled or (own.scalars and not own.unread)
            if not name or is_fact or len(name.split()) > _MOST_TITLE_WORDS:
                return None
            if (
                len(scan.scalars) > 1
                and scan.share_read >= _MOSTLY / 2
                and not _starts_unread(text[match.end() :], scan)
            ):
                return name, scan
        return None

    def _has_new_title(self) -> bool:
        titled = any(
            line.is_title and (line.after_blank or line.is_heading) for line in self._pending
        )
        return titled and bool(
            self._open and self._open.is_a_style and self._open.lists["maneuvers"]
        )

    def _take(self, line: _Line, scan: Scan) -> None:
        block = self._open
        if (
            not block
            or scan.scalars.keys() & block.scalars.keys()
            or (self._has_new_title() and scan.facts)
        ):
            self._start_titled()
        self._flush(self._pending)
        self._blocks[-1].take(line.number, scan)

    def _start_titled(self) -> None:
        pending = self._pending
        titles = [at for at, line in enumerate(pending) if line.is_title]
        strong = [at for at in titles if pending[at].is_heading or pending[at].after_blank]
        if not titles:
            self._start("", pending)
            return
        at = (strong or titles)[-1]
        title = pending[at]
        self._start(
            unescaped(title.text) if title.is_markdown else title.text.removesuffix(":"),
            pending[:at],
        )
        self._blocks[-1].lines.append(title.number)
        self._flush(pending[at + 1 :])

    def _start(self, name: str, before: list[_Line]) -> None:
        self._flush(before)
        self._blocks.append(Block(texts={"name": name} if name else {}))

    def _flush(self, lines: list[_Line]) -> None:
        if self._open:
            self._open.prose += [(line.number, line.raw.strip()) for line in lines]
        self._pending = []


def _starts_unread(text: str, scan: Scan) -> bool:
    return bool(scan.unread) and squash_text(text).startswith(squash_text(scan.unread[0][0]))


def _undressed(lines: Sequence[tuple[int, str]]) -> Iterator[_Line]:
    after_blank = True
    for number, raw in lines:
        if raw.startswith(">") or squash_text(raw) or raw.startswith("#"):
            text = _DRESSING.sub(
                "", _BULLET.sub("", re.sub(r"^#{1,6}\s+|^>\s*", "", raw.replace("[*]", "[*] ")))
            ).strip()
            yield _Line(number, text.strip("| "), raw, after_blank)
            after_blank = False
        else:
            after_blank = True
