"""A last look at a block: which maneuvers its ranks are, and signs that it was misread."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache
from itertools import compress

from designer.exchange.notes.blocks import TYPE_IT_OUT, Block, Doubt, ProseLine
from designer.exchange.notes.lines import is_byline
from designer.exchange.notes.scan import RENUMBERED, Rank
from designer.exchange.notes.tokenizing import tokenize
from designer.exchange.notes.values import read_value
from designer.exchange.notes.vocabulary import (
    BLOCK,
    LINEAGE,
    LISTS,
    NEEDED_NUMBERS,
    STATED,
    Lexicon,
    field_of,
    is_like_name,
    split_words,
)
from designer.rules import InputError, Rulebook, Style
from designer.rules.book.spelling import list_spellings, squash_text
from designer.rules.names import shorten
from designer.rules.words import join_words

# What speaks of the second edition.
_NEWER_BOOK = re.compile(r"\b(?:(?:2nd|second)[ -]ed(?:ition)?|2e|ninja['’]?s handbook)\b", re.I)
# Ruling: it numbers these methods differently from this rank up. Those ranks are not guessed.
_MOVED_METHODS = ("movement", "mental")
_FIRST_MOVED_RANK = 4
_MAY_HAVE_MOVED = "may be numbered as in the second edition, so give the maneuver's name"
_MAY_BE_A_RATE = "may be a movement rate, so it is not taken for a maneuver"
_SLOWEST_RATE = 3
_NO_SUCH_RANK = "is no rank that the rules in force have"
_LEAST_CONFLICTS_OF_TWO_STYLES = 2
_MOST_WORDS_OF_A_MISSED_FACT = 8
_MOST_NAMES_QUOTED = 5
_MOST_LETTERS_OF_A_MASTER = 100
# A number that could be one of a style's: "7", "d6", "twice".
_SMALL_NUMBER = re.compile(r"(?<!\d)\d{1,2}(?!\d)|\b(?:once|twice|two|three|four|ii+|iv)\b", re.I)
# How alike, from 0 to 1, a known name must be to be suggested.
_LEAST_LIKENESS = 0.78
_MOST_LETTERS_COMPARED = 60


class Edition(Enum):
    FIRST = auto()
    # It has ranks of Block, or is in a table that has.
    SECOND = auto()
    # Something else in the text is of the second edition.
    UNSURE = auto()


def judge_editions(text: str, blocks: list[Block]) -> list[Edition]:
    """Return each block's edition. The rows of a table are all of one."""
    has_block = [_has_block_ranks(block) for block in blocks]
    tables = {block.table_start for block in compress(blocks, has_block)} - {None}
    has_other_sign = any(line.scan.is_second_edition for each in blocks for line in each.sources)
    otherwise = Edition.FIRST
    if any(has_block) or has_other_sign or _NEWER_BOOK.search(text):
        otherwise = Edition.UNSURE
    editions = []
    for block, is_second in zip(blocks, has_block, strict=True):
        editions.append(Edition.SECOND if is_second or block.table_start in tables else otherwise)
    return editions


def _has_block_ranks(block: Block) -> bool:
    return any(isinstance(each, Rank) and each.method == BLOCK for each in block.lists["maneuvers"])


class RankFinder:
    def __init__(self, vocabulary: Lexicon, edition: Edition, block: Block) -> None:
        self._vocabulary = vocabulary
        self._block = block
        self._rates = _list_movement_rates(block)
        self._edition = edition

    def find_ids(self, maneuvers: Iterable[str | Rank]) -> list[str]:
        """Return the id of each, without the ranks that are not just one maneuver."""
        ids = []
        for maneuver in maneuvers:
            if isinstance(maneuver, str):
                ids.append(maneuver)
            elif len(found := self._list_candidates(maneuver)) == 1:
                ids += found
        return ids

    def list_taught(self) -> list[str]:
        """Return the block's maneuvers, without the Hurl of "all Throw maneuvers but Hurl"."""
        block = self._block
        taught = list(block.lists["maneuvers"])
        for source in self._rates:
            taught.remove(source.scan.lists["maneuvers"][0])
        denied = self.find_ids([each for source in block.sources for each in source.scan.denied])
        return [each for each in self.find_ids(taught) if each not in denied]

    def list_doubts(self) -> list[Doubt]:
        """Return a doubt for each rank that is not just one maneuver."""
        doubts = [Doubt(each.number, each.text, cause=_MAY_BE_A_RATE) for each in self._rates]
        for source in self._block.sources:
            for rank in source.scan.lists["maneuvers"]:
                if not isinstance(rank, Rank):
                    continue
                if len(self._list_candidates(rank)) != 1 and source not in self._rates:
                    text = f"{self._vocabulary.name_method(rank.method)} {rank.number}"
                    doubts.append(Doubt(source.number, text, cause=self._explain(rank)))
        return doubts

    def _is_in_doubt(self, rank: Rank) -> bool:
        has_moved = rank.number >= _FIRST_MOVED_RANK and rank.method in _MOVED_METHODS
        return has_moved and self._edition is not Edition.FIRST

    def _list_candidates(self, rank: Rank) -> list[str]:
        if not self._is_in_doubt(rank):
            return self._vocabulary.list_at_rank(*rank)
        if self._edition is Edition.SECOND and rank in RENUMBERED:
            return [RENUMBERED[rank]]
        return []

    def _explain(self, rank: Rank) -> str:
        if self._is_in_doubt(rank):
            return _MAY_HAVE_MOVED
        names = [self._vocabulary.book.maneuver_name(each) for each in self._list_candidates(rank)]
        return f"may be {join_words(names, 'or')}, so give its name" if names else _NO_SUCH_RANK


def _list_movement_rates(block: Block) -> list[ProseLine]:
    """Return each lone "Movement: 6" that neither a label nor the ranks beside it make a rank."""
    rates: list[ProseLine] = []
    if not any(isinstance(each, Rank) for each in block.lists["maneuvers"]):
        return rates
    for index, source in enumerate(block.sources):
        taught = source.scan.lists["maneuvers"]
        rank = taught[0] if len(taught) == 1 else ""
        if isinstance(rank, str) or rank.method != "movement" or rank.number < _SLOWEST_RATE:
            continue
        if _has_list_label(source) or "method" in source.scan.scalars:
            continue
        above = block.sources[max(0, index - 1) : index]
        beside = [*above, *block.sources[index + 1 : index + 2]]
        if not any(_is_of_same_list(source, each, each in above) for each in beside):
            rates.append(source)
    return rates


def _has_list_label(line: ProseLine) -> bool:
    return any(field_of(part.partition(":")[0]) == "maneuvers" for part in line.text.split(";"))


def _is_of_same_list(line: ProseLine, other: ProseLine, is_above: bool) -> bool:
    """A list of names goes on in an item with no colon, and a list of ranks in any."""
    if _has_list_label(other) and (not is_above or other.number == line.number):
        return False
    items = other.scan.lists["maneuvers"]
    if any(isinstance(each, Rank) for each in items):
        return True
    return is_above and other.scan.open_list == "maneuvers" and not (items and ":" in line.text)


def refuse_if_unsure(vocabulary: Lexicon, block: Block) -> None:
    """Raise `InputError` for a line that holds two styles, or prose whose facts may be missed."""
    conflicts: set[str] = set()
    for line in block.sources:
        scan = line.scan
        conflicts |= scan.conflicts
        # Two columns may be one style in two games' numbers, but then its form and method agree.
        has_several = len(conflicts) >= _LEAST_CONFLICTS_OF_TWO_STYLES
        is_side_by_side = has_several and not conflicts.isdisjoint(LINEAGE)
        if is_side_by_side or len(scan.conflicts) >= _LEAST_CONFLICTS_OF_TWO_STYLES:
            raise InputError(f"Line {line.number} seems to hold several styles. {TYPE_IT_OUT}")
        if not scan.is_prose or len(scan.scalars) < 2:
            continue
        if not block.texts.get("name") or _may_have_missed_facts(vocabulary, block, line):
            raise InputError(
                f"Line {line.number} is running prose, which can't be read safely. {TYPE_IT_OUT}"
            )


def _may_have_missed_facts(vocabulary: Lexicon, block: Block, line: ProseLine) -> bool:
    loose_text = line.scan.loose_text
    lacks_a_number = any(key not in block.scalars for key in NEEDED_NUMBERS)
    if lacks_a_number and _SMALL_NUMBER.search(loose_text):
        return True
    words = {word.squashed for word in split_words(loose_text)}
    for key in LINEAGE:
        if key not in block.scalars and not words.isdisjoint(vocabulary.spellings[f"{key}s"]):
            return True
    return False


def list_remarks(vocabulary: Lexicon, ranks: RankFinder, block: Block, style: Style) -> list[str]:
    remarks = [*_check_armor_class(block, style), *_check_count(block, style)]
    remarks += _check_master(vocabulary, style)
    remarks += _check_late_numbers(block, style)
    is_maneuver = squash_text(style.name) in vocabulary.spellings["maneuvers"]
    if is_maneuver and not style.maneuvers and not style.stats:
        remarks.append(f"{shorten(style.name)} is a maneuver. Is this a style?")
    unsure_lines = []
    fact_lines = [
        each.number for each in block.sources if each.scan.fact_count or each.scan.label_count
    ]
    among_facts = range(min(fact_lines, default=0), max(fact_lines, default=0))
    for line in block.prose:
        is_phrase = not line.text.endswith((".", ":"))
        if remark := _check_names_in_prose(vocabulary, ranks, style, line):
            remarks.append(remark)
        elif _may_hold_a_fact(style, line) or (is_phrase and line.number in among_facts):
            unsure_lines.append(line.number)
    if unsure_lines:
        numbers = join_words(unsure_lines[:_MOST_NAMES_QUOTED], "or")
        remarks.append(
            f"A fact in line {numbers} may have been missed. It is only kept in the notes."
        )
    return remarks


def _check_armor_class(block: Block, style: Style) -> list[str]:
    """A signed AC is taken as a bonus. That is a guess, unless the form and method bear it out."""
    written = block.scalars.get("armor_class", "")
    bonus = block.scalars.get("armor_bonus")
    if not written:
        return []
    armor_class = read_value("armor_class", written)
    if bonus and (from_bonus := read_value("armor_bonus", bonus)) != armor_class:
        return [
            f"The AC modifier gives AC {from_bonus}, but AC {armor_class} is stated, and stands."
        ]
    is_signed = not written[0].isdigit() and written[-1].isdigit()
    if is_signed and style.stats and not bonus:
        return [f'An AC of "{written}" is taken as a bonus, which gives AC {armor_class}.']
    return []


def _check_late_numbers(block: Block, style: Style) -> list[str]:
    """A number that overrules the form and method needs a label, and no maneuver before it."""
    if not (style.stats and style.form and style.method):
        return []
    is_late = False
    for line in block.sources:
        has_number = not line.scan.scalars.keys().isdisjoint(NEEDED_NUMBERS)
        is_lone_dice = line.scan.scalars.keys() - {"method"} == {"damage"}
        is_unsure = is_late or (is_lone_dice and not line.scan.starts_with_label)
        is_unsure = line.scan.has_late_number or (is_unsure and has_number)
        if is_unsure and block.table_start is None and STATED not in line.text:
            return [f"The numbers in line {line.number} are taken as the style's own. Are they?"]
        is_late = is_late or bool(line.scan.lists["maneuvers"])
    return []


def _check_master(vocabulary: Lexicon, style: Style) -> list[str]:
    """Under "Novice:" and "Adept:", "Master:" is a grade, and what follows it is maneuvers."""
    if not style.master:
        return []
    tokens = tokenize(vocabulary, style.master[:_MOST_LETTERS_OF_A_MASTER], "maneuvers").tokens
    if tokens and (tokens[0].is_maneuver or tokens[0].ranks):
        return [f'"{shorten(style.master)}" is taken as the master, and not as a maneuver.']
    return []


def _check_count(block: Block, style: Style) -> list[str]:
    unknown_count = sum(doubt.among == "maneuvers" for doubt in block.doubts)
    found = len(style.maneuvers)
    for line in block.sources:
        count = line.scan.maneuver_count
        if count is not None and count not in (found, found + unknown_count):
            return [f"Line {line.number} counts the maneuvers as {count}, but {found} were read."]
    return []


def _check_names_in_prose(
    vocabulary: Lexicon, ranks: RankFinder, style: Style, line: ProseLine
) -> str:
    """Return a remark if a line of the notes names what the style lacks, or denies what it has."""
    book = vocabulary.book
    scan = line.scan
    named = [*scan.lists["maneuvers"], *scan.lists["weapons"], *scan.mentioned]
    missed = []
    for each in ranks.find_ids(named):
        if each not in style.maneuvers and each not in style.weapons:
            name_it = book.weapon_name if each in book.weapons else book.maneuver_name
            missed.append(name_it(each))
    start = f"Line {line.number} is only kept in the notes"
    if missed:
        return f"{start}, though it names {join_words(missed[:_MOST_NAMES_QUOTED])}."
    for maneuver in ranks.find_ids(scan.denied):
        if maneuver in style.maneuvers:
            return f"{start}, though it says that {book.maneuver_name(maneuver)} is not taught."
    return ""


def _may_hold_a_fact(style: Style, line: ProseLine) -> bool:
    """Return True for a number with its label, or for a few words with one: "Att Mod +1"."""
    scan = line.scan
    for key, written in scan.scalars.items():
        is_other_lineage = key in LINEAGE and written != getattr(style, key) and not scan.is_prose
        if is_other_lineage or key not in (*LINEAGE, "body_part"):
            return True
    if scan.has_own_names or not _SMALL_NUMBER.search(scan.loose_text):
        return scan.has_own_names
    is_short = len(split_words(line.text.replace("&", ""))) <= _MOST_WORDS_OF_A_MISSED_FACT
    return is_short and not line.text.endswith(".") and not is_byline(line.text)


# The same slip is often made in style after style.
@lru_cache(maxsize=256)
def _find_nearest(book: Rulebook, table: str, typed: str) -> str:
    """Return the name that was most likely meant, if any is alike enough."""
    spellings = list_spellings(book)[table]
    # A misspelling nearly always keeps the start or the end, and comparing is slow.
    candidates = [name for name in spellings if name[:1] == typed[:1] or name[-3:] == typed[-3:]]
    nearest = get_close_matches(typed, candidates, n=1, cutoff=_LEAST_LIKENESS)
    return str(getattr(book, table)[spellings[nearest[0]]].name) if nearest else ""


def add_suggestion(book: Rulebook, doubt: Doubt) -> Doubt:
    if not is_like_name(doubt.text) or not (doubt.among or doubt.cause == Doubt.cause):
        return doubt
    typed = squash_text(doubt.text[:_MOST_LETTERS_COMPARED])
    for table in (doubt.among,) if doubt.among else LISTS:
        if name := _find_nearest(book, table, typed):
            return replace(doubt, among=table, suggestion=name)
    return doubt
