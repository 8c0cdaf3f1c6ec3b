"""A last look at a block, for signs that its style is not the one that was meant."""

import re

from designer.exchange.block import Block, ProseLine
from designer.exchange.labels import FIELDS, LINEAGE, NUMBERS
from designer.exchange.phrases import has_words, split_words
from designer.exchange.taught import RankFinder
from designer.exchange.tokenizing import tokenize
from designer.exchange.vocabulary import Vocabulary
from designer.exchange.written_values import is_same_value, read_value
from designer.rules import InputError, Style, style_numbers
from designer.rules.styles.numbers import as_stated
from designer.rules.words import join_words, shorten

_LEAST_CONFLICTS_OF_TWO_STYLES = 2
_MOST_WORDS_OF_A_MISSED_FACT = 8
_MOST_NAMES_QUOTED = 5
_MOST_LETTERS_OF_A_MASTER = 100
_NUMBER_FIELDS = ("armor_class", "attacks", "damage")
# A number that could be one of a style's: "7", "d6", "twice".
_SMALL_NUMBER = re.compile(r"(?<!\d)\d{1,2}(?!\d)|\b(?:once|twice|two|three|four|ii+|iv)\b", re.I)
_TYPE_IT_OUT = 'Put each name on a line of its own, with facts such as "AC 7, 2 attacks" under it.'


def refuse_if_unsure(vocabulary: Vocabulary, block: Block) -> None:
    """Raise `InputError` for a line that holds two styles, or prose whose facts may be missed."""
    conflicts: set[str] = set()
    for line in block.sources:
        scan = line.scan
        conflicts |= scan.conflicts
        # Two columns may be one style in two games' numbers, but then its form and method agree.
        is_side_by_side = len(conflicts) >= _LEAST_CONFLICTS_OF_TWO_STYLES and conflicts & {
            *LINEAGE
        }
        if is_side_by_side or len(scan.conflicts) >= _LEAST_CONFLICTS_OF_TWO_STYLES:
            raise InputError(f"Line {line.number} seems to hold several styles. {_TYPE_IT_OUT}")
        if not scan.is_prose or len(scan.scalars) < 2:
            continue
        if not block.texts.get("name") or _may_have_missed_facts(vocabulary, block, line):
            raise InputError(
                f"Line {line.number} is running prose, which can't be read safely. {_TYPE_IT_OUT}"
            )


def _may_have_missed_facts(vocabulary: Vocabulary, block: Block, line: ProseLine) -> bool:
    loose_text = line.scan.loose_text
    lacks_a_number = any(key not in block.scalars for key in _NUMBER_FIELDS)
    if lacks_a_number and _SMALL_NUMBER.search(loose_text):
        return True
    words = {word.squashed for word in split_words(loose_text)}
    for key in LINEAGE:
        if key not in block.scalars and not words.isdisjoint(vocabulary.spellings[f"{key}s"]):
            return True
    return False


def list_remarks(
    vocabulary: Vocabulary, ranks: RankFinder, block: Block, style: Style
) -> list[str]:
    remarks = [*_check_armor_class(block, style), *_check_count(block, style)]
    remarks += _check_master(vocabulary, style)
    unsure_lines = []
    fact_lines = [
        each.number for each in block.sources if each.scan.fact_count or each.scan.label_count
    ]
    among_facts = range(min(fact_lines, default=0), max(fact_lines, default=0))
    for line in block.prose:
        is_phrase = not line.text.endswith((".", ":"))
        if remark := _check_names_in_prose(vocabulary, ranks, style, line):
            remarks.append(remark)
        elif _may_hold_a_fact(vocabulary, style, line) or (
            is_phrase and line.number in among_facts
        ):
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


def _check_master(vocabulary: Vocabulary, style: Style) -> list[str]:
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
    vocabulary: Vocabulary, ranks: RankFinder, style: Style, line: ProseLine
) -> str:
    """Return a remark if a line of the notes names what the style lacks, or denies what it has."""
    book = vocabulary.book
    scan = line.scan
    named = ranks.find_ids(scan.lists["maneuvers"])
    missed = [book.maneuver_name(each) for each in named if each not in style.maneuvers]
    for weapon in scan.lists["weapons"]:
        if weapon not in style.weapons:
            missed.append(book.weapon_name(str(weapon)))
    start = f"Line {line.number} is only kept in the notes"
    if missed:
        return f"{start}, though it names {join_words(missed[:_MOST_NAMES_QUOTED])}."
    for maneuver in ranks.find_ids(scan.denied):
        if maneuver in style.maneuvers:
            return f"{start}, though it says that {book.maneuver_name(maneuver)} is not taught."
    return ""


def _may_hold_a_fact(vocabulary: Vocabulary, style: Style, line: ProseLine) -> bool:
    if line.scan.has_own_names or _is_like_a_fact(vocabulary, line):
        return True
    return _has_other_number(vocabulary, style, line)


def _has_other_number(vocabulary: Vocabulary, style: Style, line: ProseLine) -> bool:
    for key, written in line.scan.scalars.items():
        if key in LINEAGE:
            if written != getattr(style, key) and not line.scan.is_prose:
                return True
        elif key != "body_part":
            numbers = as_stated(style_numbers(vocabulary.book, style))
            field = key if key in NUMBERS else "armor_class"
            if key != field or not is_same_value(key, written, str(getattr(numbers, field))):
                return True
    return False


def _is_like_a_fact(vocabulary: Vocabulary, line: ProseLine) -> bool:
    """Return whether it is a few words, with a number and a label or a method: "Att Mod +1"."""
    loose_text = line.scan.loose_text
    word_count = sum(word != "&" and has_words(word) for word in line.text.split())
    if word_count > _MOST_WORDS_OF_A_MISSED_FACT or not _SMALL_NUMBER.search(loose_text):
        return False
    words = [word.squashed for word in split_words(loose_text)]
    if all(word.isdigit() or not word.strip("ivx") for word in words):
        return True
    for word in words:
        is_label = FIELDS.get(word) in (*NUMBERS, "maneuvers") and word != "at"
        if is_label or word in vocabulary.spellings["methods"]:
            return True
    return False
