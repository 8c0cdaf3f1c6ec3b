"""Taking each word of a line for something, by its meaning and in any order."""

import re

from designer.exchange import fact_patterns, taught_tokens, value_tokens
from designer.exchange.asides import (
    DENIAL_STARTS,
    OF_OTHERS_STARTS,
    find_aside,
    find_denial,
    find_struck_out,
    find_talk_of_others,
)
from designer.exchange.phrases import FILLERS, Word, split_words
from designer.exchange.tokens import Kind, Token
from designer.exchange.vocabulary import Vocabulary
from designer.exchange.word_cursor import WordCursor
from designer.rules.book.maneuver import RANKS
from designer.rules.styles.secret_labels import is_secret_label

# "?3" is a secret maneuver of rank 3. Its id needs the style's, which may not have been read yet.
SECRET_MARK = "?"
_MOST_RANK_DIGITS = 3
_FACT_KINDS = (Kind.NAME, Kind.RANKS, Kind.SCALAR)
# The first word of each pattern that is tried for its own sake, squashed.
_PATTERN_STARTS = frozenset(
    {
        *DENIAL_STARTS,
        *OF_OTHERS_STARTS,
        *fact_patterns.LEARNING_STARTS,
        *fact_patterns.BODY_PART_WORDS,
        *("a", "all", "every", "one", "two", "three", "four", "level", "lvl", "rank", "unarmed"),
        *("taught", "master", "sensei", "teacher", "founder", "kicking", "locking", "pushing"),
        *("striking", "throwing", "blocking", "first"),
    }
)
# What parts one unknown name from the next: the comma of "Tiger Leap, Ox Kick".
_PUNCTUATION = re.compile(r"[,;:.()\[\]|\t\n•·!?\"“”]|\s(?:--|[-–—/])\s|[–—]")
# A few words in brackets: the inside of "(DM only)".
_IN_BRACKETS = re.compile(r"(?<=[(\[])[^()\[\]]{1,30}(?=[)\]])")


def tokenize(vocabulary: Vocabulary, text: str, open_list: str) -> WordCursor:
    """Return the line, read to its end. Each way of reading gives the token at a word, or None."""
    line = WordCursor(vocabulary, text, split_words(text), open_list)
    position = 0
    for index, word in enumerate(line.words):
        if word.start < position:
            continue
        line.index = index
        line.follows_unknown = _is_after_unknown(line, word, position)
        if token := _read_token(line, word):
            _add(line, token)
            position = line.tokens[-1].end
            continue
        position = word.end
        if line.follows_unknown:
            line.tokens[-1].end = word.end
        elif not _is_filler(line, word):
            line.tokens.append(Token(Kind.UNKNOWN, word.start, word.end, among=line.open_list))
    return line


def _is_filler(line: WordCursor, word: Word) -> bool:
    # A style teaches all of "sai or jitte", but "Feint or Leap" is a choice.
    return word.squashed in FILLERS or (word.squashed == "or" and line.open_list == "weapons")


def _is_after_unknown(line: WordCursor, word: Word, position: int) -> bool:
    """Return whether the word follows unknown ones, with no punctuation between."""
    if not line.tokens:
        return False
    last = line.tokens[-1]
    if last.kind is not Kind.UNKNOWN or last.end < position:
        return False
    gap = line.text[last.end : word.start]
    # The stop of "2.5" or "p.2" parts nothing.
    return gap in (" ", ".") or not _PUNCTUATION.search(gap)


def _add(line: WordCursor, token: Token) -> None:
    token.among = line.open_list
    starts_line = not line.tokens or (len(line.tokens) == 1 and line.tokens[0].kind is Kind.NUMBER)
    line.tokens.append(token)
    if token.kind is Kind.NAME:
        line.open_list = line.open_list or token.key
    elif token.kind is Kind.LIST_LABEL:
        line.open_list = token.key
    elif token.kind is Kind.RANKS:
        line.open_list = "maneuvers"
        line.last_ranks = token
    elif token.kind is Kind.SCALAR and token.is_labelled:
        line.open_list = ""
    is_fact = token.kind in _FACT_KINDS
    if is_fact and (aside := find_aside(line.text, token, starts_line=starts_line)):
        is_secret = is_secret_label(line.text[aside.start : aside.end])
        if not is_secret:
            line.tokens.append(aside)


def _read_token(line: WordCursor, word: Word) -> Token | None:
    text = line.text
    if "~~" in text and (token := find_struck_out(text, word.start)):
        return token
    if word.start and text[word.start - 1] in "([" and (token := _read_marked(line, word)):
        return token
    squashed = word.squashed
    if squashed[:1].isdigit() or squashed[1:2].isdigit():
        return _read_figures(line, word)
    token = None
    if squashed in line.vocabulary.beginnings.all:
        token = _read_known_words(line, word)
    if not token and squashed in _PATTERN_STARTS:
        token = _read_pattern(line, word)
    if not token and not line.follows_unknown and squashed not in FILLERS:
        token = taught_tokens.read_abbreviation(line, word)
        token = token or taught_tokens.read_more_ranks(line, word)
    return token


def _read_marked(line: WordCursor, word: Word) -> Token | None:
    """Read "(secret)" or "(HM)"."""
    text = line.text
    inside = _IN_BRACKETS.match(text, word.start)
    if not inside or not line.tokens:
        return None
    if line.tokens[-1].kind in (Kind.SCALAR, Kind.LIST_LABEL):
        return None
    if is_secret_label(inside[0]):
        return Token(Kind.SECRET, *inside.span())
    if line.open_list == "maneuvers" and fact_patterns.MANEUVER_TAG.fullmatch(inside[0]):
        return Token(Kind.TAG, *inside.span())
    return None


def _read_figures(line: WordCursor, word: Word) -> Token | None:
    """Read "2 attacks", "d6", "3 Piece Rod", or a number on its own."""
    text = line.text
    token = (
        taught_tokens.read_name(line, word, line.list_phrases())
        or value_tokens.read_unlabelled_number(line, word)
        or taught_tokens.read_more_ranks(line, word)
        or value_tokens.read_shorthand_number(line, word)
    )
    if token or line.follows_unknown:
        return token
    if number := fact_patterns.LONE_NUMBER.match(text, word.start):
        return Token(Kind.NUMBER, *number.span(), value=number["number"])
    return None


def _read_known_words(line: WordCursor, word: Word) -> Token | None:
    phrases = line.list_phrases()
    return (
        taught_tokens.read_name(line, word, phrases)
        or taught_tokens.read_method_and_ranks(line, word, phrases)
        or value_tokens.read_label_and_value(line, word, phrases)
        or taught_tokens.read_method_heading(line, word, phrases)
        or value_tokens.read_vague_label(line, word, phrases)
        or value_tokens.read_bare_lineage(line, word, phrases)
    )


def _read_pattern(line: WordCursor, word: Word) -> Token | None:
    text = line.text
    start = word.start
    if secret := fact_patterns.SECRET_STAND_IN.match(text, start):
        written_rank = int(secret["rank"][:_MOST_RANK_DIGITS])
        rank = min(max(written_rank, 1), RANKS[-1])
        return Token(Kind.NAME, *secret.span(), "maneuvers", f"{SECRET_MARK}{rank}")
    if nothing := fact_patterns.NOTHING_TAUGHT.match(text, start):
        return Token(Kind.LIST_LABEL, *nothing.span())
    if master := fact_patterns.MASTER.match(text, start):
        return Token(Kind.MASTER, *master.span(), value=master["name"])
    if level := fact_patterns.LEVEL.match(text, start):
        return Token(Kind.NUMBER, *level.span(), "level", level["number"])
    if word.squashed in DENIAL_STARTS:
        is_after_ranks = bool(line.tokens) and line.tokens[-1].kind is Kind.RANKS
        return find_denial(text, start, is_after_ranks=is_after_ranks)
    return (
        find_talk_of_others(text, start)
        or taught_tokens.read_all_of_method(line, word)
        or taught_tokens.read_first_of_method(line, word)
        or taught_tokens.read_lead_in(line, word)
        or value_tokens.read_unlabelled_number(line, word)
        or value_tokens.read_method_as_verb(line, word)
        or value_tokens.read_bare_body_part(line, word)
    )
