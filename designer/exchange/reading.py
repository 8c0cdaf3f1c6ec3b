"""Reading styles out of whatever text a DM has."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import groupby
from string import digits

from designer.exchange.markup import drop_odd_characters, strip_markup, unwrap_post
from designer.exchange.notes.blocks import Block, Reading
from designer.exchange.notes.review import judge_editions
from designer.exchange.notes.scan import find_mark_of_footnote
from designer.exchange.notes.scanner import Scanner
from designer.exchange.notes.stat_blocks import BlockReader
from designer.exchange.notes.style_making import make_reading
from designer.exchange.stat_lines import list_creature_lines
from designer.exchange.tables.layouts import TableReader
from designer.rules import InputError, Rulebook, Style
from designer.rules.book.beyond_the_book import beyond_the_book, find_namesake
from designer.rules.book.entries import Entry
from designer.rules.book.spelling import squash_text
from designer.rules.frozen import frozen
from designer.rules.progress import Progress, ignore_progress
from designer.rules.styles.secret_labels import move_secret_text_within
from designer.rules.words import join_words
from designer.storage import style_from_json
from designer.storage.formats.documents import parse_document

_MOST_LINES_APART = 2

# The start of a JSON object, '{ "', perhaps after a code fence or a "//" comment.
_JSON_START = re.compile(r'(?:\s*+(?:```|//)[^\n]*+)*+\s*+\{\s*+["/]')
_MOST_NAMES_TOLD = 3


@frozen
class Findings:
    readings: tuple[Reading, ...]
    # The lines, counted from 1, that belong to no style.
    stray: tuple[int, ...]
    # Whether some of the text is for `read_foes`.
    has_creatures: bool = False

    @property
    def styles(self) -> list[Style]:
        return [reading.style for reading in self.readings if reading.style]


def read_styles(book: Rulebook, text: str, progress: Progress = ignore_progress) -> Findings:
    """Return the styles of the text's tables and stat blocks, in the order in which they stand.

    A table that repeats an earlier one is read once. Raises `InputError` for too long a text.
    """
    lines = [drop_odd_characters(line) for line in unwrap_post(text)]
    if _JSON_START.match("\n".join(lines)):
        return Findings(readings=_read_pasted_files(lines), stray=())

    scanner = Scanner(book, progress)
    tables = TableReader(scanner, lines)
    creature_lines = list_creature_lines(text)
    # A creature in one cell of a style's row is among its notes.
    rows = [row for row in tables.read_blocks() if not any(map(creature_lines.get, row.lines))]
    candidates = _find_stat_blocks(scanner, lines, tables, left_out=set())
    if left_out := _find_creatures_lines(candidates, creature_lines):
        # A style and a creature beside it may have been taken for one.
        candidates = _find_stat_blocks(scanner, lines, tables, left_out)
    blocks = rows + [block for block in candidates if block.is_a_style]
    _place_fragments(blocks, [block for block in candidates if not block.is_a_style])
    used_lines = {index + 1 for index in tables.used_indexes}
    used_lines -= {index + 1 for index in tables.list_unused_headers(rows)}
    used_lines -= {number for number, is_of_table in creature_lines.items() if is_of_table}
    for block in blocks:
        used_lines.update(block.every_line)
    used_lines |= _attach_footnotes(scanner, rows, lines, used_lines)

    readings = []
    for block, edition in zip(blocks, judge_editions(text, blocks), strict=True):
        progress(0)
        readings.append(make_reading(scanner.vocabulary, block, edition))
    readings[: len(rows)] = _drop_repeated_tables(rows, readings)
    readings.sort(key=lambda reading: reading.lines[:1])

    stray = [at for at, line in enumerate(lines, 1) if at not in used_lines and squash_text(line)]
    return Findings(tuple(readings), tuple(stray), has_creatures=bool(creature_lines))


def _find_creatures_lines(blocks: list[Block], creature_lines: dict[int, bool]) -> set[int]:
    """Return the lines of creatures from which a block took numbers. Those in its notes stay."""
    found = set()
    for block in blocks:
        for line in block.sources:
            starts_as_style = set(list(line.scan.scalars)[:2]) == {"form", "method"}
            if line.scan.scalars and line.number in creature_lines and not starts_as_style:
                found.add(line.number)
    return found


def _place_fragments(blocks: list[Block], fragments: list[Block]) -> None:
    """Facts that make no style of their own may have been meant for the style beside them."""
    owners = {number: block for block in blocks for number in block.every_line}
    row_counts = Counter(block.table_start for block in blocks)
    for fragment in fragments:
        if not fragment.scalars and not any(fragment.lists.values()):
            continue
        numbers = fragment.every_line
        distances = range(1, _MOST_LINES_APART + 1)
        above = [owners[at] for each in distances if (at := min(numbers) - each) in owners]
        below = [owners[at] for each in distances if (at := max(numbers) + each) in owners]
        if above and row_counts[above[0].table_start] == 1 and _is_labelled_list(fragment):
            # It is under a table of one style.
            for source in fragment.sources:
                above[0].add_scan(source.number, source.scan, source.text)
            above[0].prose += fragment.prose
            continue
        line = fragment.sources[0].number
        for block in (*above, *below):
            block.remarks.append(f"The facts in line {line} are left out. Are they this style's?")


def _is_labelled_list(fragment: Block) -> bool:
    first = fragment.sources[0].scan
    return (
        not fragment.texts and not fragment.scalars and (first.starts_with_label or not first.text)
    )


def _attach_footnotes(
    scanner: Scanner, rows: list[Block], lines: list[str], used_lines: set[int]
) -> set[int]:
    """Give each footnote under a table to the rows with its mark, and return its line."""
    rows_by_line: dict[int, list[Block]] = defaultdict(list)
    for row in rows:
        rows_by_line[row.lines[0]].append(row)
    waiting: dict[str, list[Block]] = defaultdict(list)
    attached = set()
    for number, line in enumerate(lines, 1):
        for row in rows_by_line.get(number, ()):
            for mark in row.marks:
                waiting[mark].append(row)
        if number in used_lines:
            continue
        for row in waiting.pop(find_mark_of_footnote(line), ()):
            row.add_footnote(number, line.strip(), scanner.scan(strip_markup(line)))
            attached.add(number)
    return attached


def _drop_repeated_tables(rows: list[Block], readings: list[Reading]) -> list[Reading]:
    """Return the readings of the rows, but for those of a table that repeats an earlier one."""
    kept = []
    tables_seen: set[frozenset[Style | None]] = set()
    for _, pairs in groupby(zip(rows, readings, strict=False), lambda pair: pair[0].table_start):
        table = [reading for _, reading in pairs]
        styles = frozenset(reading.style for reading in table)
        # A table of one style, or with a fault, is never taken for a repeat.
        is_repeat = styles in tables_seen and len(styles) > 1 and None not in styles
        if not is_repeat:
            kept += table
        tables_seen.add(styles)
    return kept


def _find_stat_blocks(
    scanner: Scanner, lines: list[str], tables: TableReader, left_out: set[int]
) -> list[Block]:
    """`left_out` has the numbers of lines that are not to be read."""
    # A small table is read as one line, in the place of its values.
    small_tables = {table.row: table for table in tables.small_tables}
    headings = {index for table in tables.small_tables for index in range(table.start, table.row)}
    # Any other ends the block before it, so that the words after it are not taken as its notes.
    stretches: list[list[tuple[int, str]]] = [[]]
    for index, line in enumerate(lines):
        if index + 1 in left_out:
            stretches.append([])
        elif index in small_tables:
            stretches[-1].append((index + 1, small_tables[index].text))
        elif index not in tables.used_indexes and index not in headings:
            stretches[-1].append((index + 1, line))
        elif index not in headings and stretches[-1]:
            stretches.append([])
    blocks = []
    for stretch in filter(None, stretches):
        blocks += BlockReader(scanner, stretch).read_blocks()
    for block in blocks:
        for number in list(block.lines):
            if table := small_tables.get(number - 1):
                block.lines += range(table.start + 1, number)
    return blocks


def _read_pasted_files(lines: list[str]) -> tuple[Reading, ...]:
    """Read the text of a style file or, as `roll --json` gives them, of one on each line."""
    filled = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    if all(line.startswith("{") and line.rstrip().endswith("}") for line in filled.values()):
        return tuple(_read_pasted_file(line, (number,)) for number, line in filled.items())
    return (_read_pasted_file("\n".join(lines), tuple(filled)),)


def _read_pasted_file(text: str, line_numbers: tuple[int, ...]) -> Reading:
    try:
        style = style_from_json(parse_document(text.encode(errors="replace")))
    except InputError as error:
        return Reading(lines=line_numbers, name="", style=None, fault=str(error))
    return Reading(lines=line_numbers, name=style.name, style=move_secret_text_within(style))


def find_ready_made(book: Rulebook, text: str, findings: Findings) -> list[Entry]:
    """Return the maneuvers and methods that the text names, and only Beyond the book has.

    “Balance” and “a heavy blow” are plain words too. So a name counts where the reader took it for
    one and didn't know it, or else where it is of several words and has its capitals.
    """
    met = {squash_text(name) for name in _long_names().findall(text)}
    for reading in findings.readings:
        # The rank "Block 1" names its method.
        met.update(squash_text(doubt.text).rstrip(digits) for doubt in reading.doubts)
    found = []
    for table, entry in beyond_the_book().entries.items():
        is_met = squash_text(entry.name) in met
        if is_met and not find_namesake(getattr(book.listed, table).values(), entry):
            found.append(entry)
    return found


def tell_ready_made_names(book: Rulebook, text: str, findings: Findings) -> str:
    names = [entry.name for entry in find_ready_made(book, text, findings)]
    if not names:
        return ""
    verb = "is" if len(names) == 1 else "are"
    if len(names) > _MOST_NAMES_TOLD:
        names[_MOST_NAMES_TOLD:] = [f"{len(names) - _MOST_NAMES_TOLD} more"]
    return f"{join_words(names)} {verb} in {beyond_the_book().title}, our ready-made house rules."


@cache
def _long_names() -> re.Pattern[str]:
    patterns = []
    for maneuver in beyond_the_book().entries.maneuvers:
        words = re.split("[ -]", maneuver.name)
        if len(words) > 1:
            patterns.append("[ -]".join(words))
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")
