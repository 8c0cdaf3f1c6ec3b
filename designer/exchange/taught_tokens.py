"""Reading what a style teaches, by name or by rank. Each way returns the token at the word."""

import re
from dataclasses import replace

from designer.exchange import fact_patterns
from designer.exchange.labels import FIELDS, LISTS
from designer.exchange.phrases import FILLERS, PROSE_WORDS, Phrase, Word
from designer.exchange.ranks import (
    ALL_BEFORE_METHOD,
    NOUN_AFTER_METHOD,
    read_first_ranks,
    read_ranks,
    read_ranks_after_method,
)
from designer.exchange.tokens import Kind, Token
from designer.exchange.vocabulary import BLOCK
from designer.exchange.word_cursor import WordCursor

# What parts the ranks of "Kick 1 (Circle Kick), 2 (Flying Kick)".
_BETWEEN_NAMED_RANKS = re.compile(r"\s*+\([^()]*+\)\s*+(?:,|&|,? ?and)?\s*+")
# What parts the methods of "all Kick and Strike maneuvers".
_BETWEEN_METHODS = re.compile(r"\s*+(?:, ?and|,|&|/|and)\s*+", re.IGNORECASE)


def read_name(line: WordCursor, word: Word, phrases: list[Phrase]) -> Token | None:
    """Read a weapon or a maneuver by its name: "tonfas", "Iron Fist"."""
    for phrase in phrases:
        if phrase.squashed not in line.vocabulary.taught_names:
            continue
        for key in LISTS:
            entry_id = _find_entry(line, key, phrase.squashed)
            if entry_id and not _is_end_of_unknown_name(line, word, phrase):
                return Token(Kind.NAME, word.start, phrase.end, key, entry_id)
    return None


def _find_entry(line: WordCursor, key: str, squashed: str) -> str | None:
    spellings = line.vocabulary.spellings[key]
    if key == "maneuvers":
        return spellings.get(squashed)
    weapon = spellings.get(squashed) or spellings.get(squashed.removesuffix("s"))
    # Outside a list of weapons, "Kung Fu" and "Hammer Fist" name none.
    is_likely = line.open_list == key or weapon in line.vocabulary.style_weapons
    return weapon if is_likely else None


def _is_end_of_unknown_name(line: WordCursor, word: Word, phrase: Phrase) -> bool:
    """Return whether the name is only part of one: "Death Leap" is no Leap."""
    if not line.follows_unknown:
        return False
    before = line.words[line.index - 1]
    if before.squashed in FILLERS or before.squashed[-1:].isdigit():
        return False
    is_one_word = phrase.end == word.end
    if before.squashed in PROSE_WORDS:
        # "They fall" is no Fall.
        return is_one_word and line.text[word.start].islower() and not line.open_list
    if line.text[before.start].isupper():
        return line.text[word.start].isupper() or bool(line.open_list)
    return line.text[word.start].islower() and (is_one_word or bool(line.open_list))


def read_abbreviation(line: WordCursor, word: Word) -> Token | None:
    found = line.vocabulary.find_abbreviated(line.text, line.words, line.index)
    if not found:
        return None
    return Token(Kind.NAME, word.start, found.end, "maneuvers", found.squashed, is_guess=True)


def read_method_and_ranks(line: WordCursor, word: Word, phrases: list[Phrase]) -> Token | None:
    """Read maneuvers by their method and ranks: "Lock 1, 2, 3", "Lock 1-3"."""
    # "Tiger Kick 1" is a name and its rank.
    if line.follows_unknown and line.open_list:
        before = line.words[line.index - 1]
        if line.text[before.start].isupper() and before.squashed not in PROSE_WORDS:
            return None
    for phrase in phrases:
        method = line.vocabulary.methods.get(phrase.squashed)
        # "Stat block 2" has no rank.
        if not method or (method == BLOCK and line.follows_unknown and not line.open_list):
            continue
        # Outside a list, "Str 3" is Strength.
        if phrase.squashed == "str" and line.open_list != "maneuvers":
            continue
        all_ranks = line.vocabulary.list_all_ranks(method)
        ranks = read_ranks_after_method(line.text, phrase.end, all_ranks)
        if ranks and ranks.numbers and not _is_label_of_weapons(line, phrase, ranks.end):
            return Token(Kind.RANKS, word.start, ranks.end, method, ranks=ranks.numbers)
    end = line.end_of_all
    if end and _BETWEEN_METHODS.fullmatch(line.text, end, word.start):
        return _read_whole_method(line, word, phrases)
    return None


def _is_label_of_weapons(line: WordCursor, label: Phrase, end_of_ranks: int) -> bool:
    """Return True for "Weapon: 3 Piece Rod" and "Weapon: 1 (sai)", which give no ranks."""
    if FIELDS.get(label.squashed) != "weapons":
        return False
    phrases = line.list_phrases_at(label.end)
    if line.text.startswith((" ", "("), end_of_ranks):
        phrases += line.list_phrases_at(end_of_ranks)
    return any(each.squashed in line.vocabulary.spellings["weapons"] for each in phrases)


def read_more_ranks(line: WordCursor, word: Word) -> Token | None:
    """Read the 2 of "Kick 1 (Circle Kick), 2 (Flying Kick)"."""
    last = line.last_ranks
    if not last or not _BETWEEN_NAMED_RANKS.fullmatch(line.text, last.end, word.start):
        return None
    ranks = read_ranks(line.text, word.start)
    if not ranks:
        return None
    return Token(Kind.RANKS, word.start, ranks.end, last.key, ranks=ranks.numbers)


def read_all_of_method(line: WordCursor, word: Word) -> Token | None:
    """Read "all Strike maneuvers"."""
    lead_in = ALL_BEFORE_METHOD.match(line.text, word.start)
    if not lead_in:
        return None
    return _read_whole_method(line, word, line.list_phrases_at(lead_in.end()))


def read_first_of_method(line: WordCursor, word: Word) -> Token | None:
    """Read "first two Throw maneuvers"."""
    ranks = read_first_ranks(line.text, word.start)
    if not ranks:
        return None
    whole = _read_whole_method(line, word, line.list_phrases_at(ranks.end))
    # In "first two Kicks and Locks" it is not sure how many Locks are meant.
    line.end_of_all = None
    return replace(whole, ranks=ranks.numbers) if whole else None


def read_lead_in(line: WordCursor, word: Word) -> Token | None:
    """Read the "Students learn" of a sentence that goes on with maneuvers."""
    lead_in = fact_patterns.LEARNING.match(line.text, word.start)
    if not lead_in or line.follows_unknown or not is_taught_at(line, "maneuvers", lead_in.end()):
        return None
    return Token(Kind.TAG, *lead_in.span())


def is_taught_at(line: WordCursor, key: str, start: int) -> bool:
    """Return whether a known item of that list starts there, by its name or its rank."""
    spellings = line.vocabulary.spellings[key]
    for phrase in line.list_phrases_at(start):
        if phrase.squashed in spellings or phrase.squashed.removesuffix("s") in spellings:
            return True
        is_method = key == "maneuvers" and phrase.squashed in line.vocabulary.methods
        if is_method and read_ranks_after_method(line.text, phrase.end, ()):
            return True
    lead_in = ALL_BEFORE_METHOD.match(line.text, start) or read_first_ranks(line.text, start)
    return key == "maneuvers" and bool(lead_in)


def _read_whole_method(line: WordCursor, word: Word, phrases: list[Phrase]) -> Token | None:
    for phrase in phrases:
        method = line.vocabulary.methods.get(phrase.squashed, "")
        ranks = line.vocabulary.list_all_ranks(method)
        noun = NOUN_AFTER_METHOD.match(line.text, phrase.end)
        # "All weapons" are not the Weapon method's maneuvers.
        if ranks and (noun or phrase.squashed not in FIELDS):
            line.end_of_all = None if noun else phrase.end
            end = noun.end() if noun else phrase.end
            return Token(Kind.RANKS, word.start, end, method, ranks=ranks)
    return None


def read_method_heading(line: WordCursor, word: Word, phrases: list[Phrase]) -> Token | None:
    """Read the method of "Movement: Feint" or "Feint (Movement)". It isn't the style's."""
    if line.follows_unknown:
        return None
    for phrase in phrases:
        method = line.vocabulary.find_lineage("method", phrase.squashed)
        if not method:
            continue
        heading = fact_patterns.REST_OF_METHOD_HEADING.match(line.text, phrase.end)
        is_after_form = bool(line.tokens) and line.tokens[-1].key == "form"
        if heading and not is_after_form:
            line.open_list = "maneuvers"
            return Token(Kind.METHOD, word.start, heading.end(), method)
        if line.open_list and line.text.startswith(")", phrase.end) and not is_after_form:
            return Token(Kind.METHOD, word.start, phrase.end, method)
    return None
