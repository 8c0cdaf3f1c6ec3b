"""Taking each word of a line for something, by its meaning and in any order."""

import re
from collections.abc import Iterable

from designer.exchange.notes import values
from designer.exchange.notes.tokens import (
    DENIAL_STARTS,
    Kind,
    Token,
    WordCursor,
    find_aside,
    find_denial,
    find_struck_out,
    is_taught_at,
    read_abbreviation,
    read_all_of_method,
    read_lead_in,
    read_method_and_ranks,
    read_method_heading,
    read_more_ranks,
    read_name,
)
from designer.exchange.notes.vocabulary import (
    FIELDS,
    FILLERS,
    LINEAGE,
    LISTS,
    SCALARS,
    VAGUE_FIELDS,
    Lexicon,
    Word,
    split_words,
)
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
        *values.LEARNING_STARTS,
        *values.BODY_PART_WORDS,
        *("a", "all", "every", "one", "two", "three", "four", "level", "lvl", "rank", "unarmed"),
        *("taught", "master", "sensei", "teacher", "founder", "first"),
    }
)
# What parts one unknown name from the next: the comma of "Tiger Leap, Ox Kick".
_PUNCTUATION = re.compile(r"[,;:.()\[\]|\t\n•·!?\"“”]|\s(?:--|[-–—/])\s|[–—]")
# A few words in brackets: the inside of "(DM only)".
_IN_BRACKETS = re.compile(r"(?<=[(\[])[^()\[\]]{1,30}(?=[)\]])")
_COLON = re.compile(r"\s*+[:=]")
# "Uses dagger" needs no colon, but "Special Feint" would be a name. Modules write "SA Feint".
_BEFORE_A_LIST = {
    "weapons": re.compile(r":?\s++(?:an? |the )?"),
    "maneuvers": re.compile(r"\.?\s*+[:=\t]\s*+(?:[Tt]he (?=first |[A-Z]))?|(?<=\bS[AD]) "),
}
_CAPITAL_NEXT = re.compile(r" [A-Z]")
_WORD_NEXT = re.compile(r"\s++\w")


def tokenize(vocabulary: Lexicon, text: str, open_list: str) -> WordCursor:
    """Return the line, read to its end. Each way of reading gives the token at a word, or None."""
    line = WordCursor(vocabulary, text, split_words(text), open_list)
    position = 0
    for index, word in enumerate(line.words):
        if word.start < position:
            continue
        line.index = index
        line.follows_unknown = bool(line.tokens) and _is_after_unknown(line, word)
        if token := _read_token(line, word):
            _add(line, token)
            position = line.tokens[-1].end
        elif line.follows_unknown:
            # The "and" of "Ox Kick and" is part of it only if more follows.
            if word.squashed not in FILLERS:
                line.tokens[-1].end = word.end
        elif not _is_filler(line, word):
            line.tokens.append(Token(Kind.UNKNOWN, word.start, word.end, among=line.open_list))
    return line


def _is_filler(line: WordCursor, word: Word) -> bool:
    # A style teaches all of "sai or jitte", but "Feint or Leap" is a choice.
    return word.squashed in FILLERS or (word.squashed == "or" and line.open_list == "weapons")


def _is_after_unknown(line: WordCursor, word: Word) -> bool:
    """Return whether the word follows unknown ones, with no punctuation between."""
    last = line.tokens[-1]
    if last.kind is not Kind.UNKNOWN:
        return False
    gap = line.text[last.end : word.start]
    # The stop of "2.5" or "p.2" parts nothing.
    return gap in (" ", ".") or not _PUNCTUATION.search(gap)


def _is_number_of_an_item(line: WordCursor, token: Token) -> bool:
    """Return True for the dice of "Circle Kick 2d8" or "Sai, 1d4", which are not the style's."""
    before = line.tokens[-1] if line.tokens else None
    if token.key in (*LINEAGE, "body_part") or (before and before.kind is Kind.SCALAR):
        return False
    is_bare = not token.is_labelled and token.end - token.start == len(token.value)
    if is_bare or not before:
        return is_bare
    return (
        before.kind in (Kind.NAME, Kind.LIST_LABEL) and line.text[before.end : token.start] == " "
    )


def _add(line: WordCursor, token: Token) -> None:
    if line.open_list and token.kind is Kind.SCALAR and _is_number_of_an_item(line, token):
        token.kind = Kind.ASIDE
    elif token.key in ("armor_class", "attacks") and line.tokens:
        # In "sai, 1d6, AC 7" the dice start the style's numbers after all.
        dice = line.tokens[-1]
        if dice.key == "damage" and line.text.endswith((", ", "; "), 0, dice.start):
            dice.kind = Kind.SCALAR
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
    is_fact = token.kind in _FACT_KINDS and token.end < len(line.text)
    aside = find_aside(line.text, token, starts_line=starts_line) if is_fact else None
    if aside and not is_secret_label(line.text[aside.start : aside.end]):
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
    if squashed in line.vocabulary.beginnings:
        token = _read_known_words(line, word)
    if not token and squashed in _PATTERN_STARTS:
        token = _read_pattern(line, word)
    if not token and not line.follows_unknown and squashed not in FILLERS:
        token = read_abbreviation(line, word) or read_more_ranks(line, word)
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
    if line.open_list == "maneuvers" and values.MANEUVER_TAG.fullmatch(inside[0]):
        return Token(Kind.TAG, *inside.span())
    return None


def _read_figures(line: WordCursor, word: Word) -> Token | None:
    """Read "2 attacks", "d6", "3 Piece Rod", or a number on its own."""
    text = line.text
    token = (
        read_name(line, word, line.vocabulary.list_phrases(text, line.words, line.index))
        or _read_unlabelled(line, word, values.VALUE_BEFORE_LABEL)
        or read_more_ranks(line, word)
        or read_shorthand_number(line, word)
    )
    if token or line.follows_unknown:
        return token
    if number := values.LONE_NUMBER.match(text, word.start):
        return Token(Kind.NUMBER, *number.span(), value=number["number"])
    return None


def _read_known_words(line: WordCursor, word: Word) -> Token | None:
    phrases = line.vocabulary.list_phrases(line.text, line.words, line.index)
    return (
        read_name(line, word, phrases)
        or read_method_and_ranks(line, word, phrases)
        or read_label_and_value(line, word, phrases)
        or read_method_heading(line, word, phrases)
        or read_vague_label(line, word, phrases)
        or read_bare_lineage(line, word, phrases)
    )


def _read_pattern(line: WordCursor, word: Word) -> Token | None:
    text = line.text
    start = word.start
    if secret := values.SECRET_STAND_IN.match(text, start):
        written_rank = int(secret["rank"][:_MOST_RANK_DIGITS])
        rank = min(max(written_rank, 1), RANKS[-1])
        return Token(Kind.NAME, *secret.span(), "maneuvers", f"{SECRET_MARK}{rank}")
    if nothing := values.NOTHING_TAUGHT.match(text, start):
        return Token(Kind.LIST_LABEL, *nothing.span())
    if master := values.MASTER.match(text, start):
        return Token(Kind.MASTER, *master.span(), value=master["name"])
    if level := values.LEVEL.match(text, start):
        return Token(Kind.NUMBER, *level.span(), "level", level["number"])
    if word.squashed in DENIAL_STARTS:
        is_after_ranks = bool(line.tokens) and line.tokens[-1].kind is Kind.RANKS
        return find_denial(text, start, is_after_ranks=is_after_ranks)
    return (
        read_all_of_method(line, word)
        or read_lead_in(line, word)
        or _read_unlabelled(line, word, values.VALUE_BEFORE_LABEL)
        or read_bare_body_part(line, word)
    )


def read_label_and_value(line: WordCursor, word: Word, phrases: list[Word]) -> Token | None:
    """Read "AC 7" or "Form: Hard", or a label such as "Weapons" that opens a list."""
    for label in phrases:
        key = FIELDS.get(label.squashed, "")
        if key in LISTS and _is_list_label(line, label):
            return Token(Kind.LIST_LABEL, word.start, label.end, key)
        if key in SCALARS and (token := _read_value(line, word, label.end, key)):
            return token
    return None


def read_vague_label(line: WordCursor, word: Word, phrases: list[Word]) -> Token | None:
    """Read "Attack: Foot" or "Special: Feint", but not "Special: immune to fear"."""
    if line.follows_unknown:
        return None
    for label in phrases:
        for key in VAGUE_FIELDS.get(label.squashed, ()):
            has_colon = _COLON.match(line.text, label.end)
            if key in LISTS:
                gap = _BEFORE_A_LIST[key].match(line.text, label.end)
                if gap and is_taught_at(line, key, gap.end()):
                    return Token(Kind.LIST_LABEL, word.start, label.end, key)
            elif has_colon and (token := _read_value(line, word, label.end, key)):
                return token
    return None


def _is_list_label(line: WordCursor, label: Word) -> bool:
    """Return False for the "Weapon" of a name: "Secret Weapon", "Weapon Mastery"."""
    if _is_method_beside_form(line, label):
        return False
    if not line.open_list or _COLON.match(line.text, label.end):
        return True
    starts_name = _CAPITAL_NEXT.match(line.text, label.end) and not line.list_phrases_at(label.end)
    return not line.follows_unknown and not starts_name


def _is_method_beside_form(line: WordCursor, label: Word) -> bool:
    """Return True for "Soft Weapon" or "Weapon, Soft", but not for "Soft, weapon sai"."""
    vocabulary = line.vocabulary
    if not vocabulary.find_lineage("method", label.squashed) or _COLON.match(line.text, label.end):
        return False
    if any(token.key == "method" for token in line.tokens):
        return False
    if _WORD_NEXT.match(line.text, label.end) and is_taught_at(line, "weapons", label.end):
        return False
    if line.tokens and line.tokens[-1].key == "form":
        return True
    phrases_after = line.list_phrases_at(label.end)
    return any(vocabulary.find_lineage("form", each.squashed) for each in phrases_after)


def _read_value(line: WordCursor, word: Word, start: int, key: str) -> Token | None:
    """Read the label that starts at the word, if a value of its field follows from `start`."""
    if key not in LINEAGE:
        match = values.VALUE_AFTER_LABEL[key].match(line.text, start)
        if not match:
            return None
        return Token(Kind.SCALAR, word.start, match.end(), key, match["value"], is_labelled=True)
    gap = values.AFTER_A_LABEL.match(line.text, start)
    start = gap.end() if gap else start
    if not line.text[start : start + 1].isalnum():
        return None
    for phrase in line.list_phrases_at(start):
        if entry_id := line.vocabulary.find_lineage(key, phrase.squashed):
            return Token(Kind.SCALAR, word.start, phrase.end, key, entry_id, is_labelled=True)
    return None


def read_bare_lineage(line: WordCursor, word: Word, phrases: list[Word]) -> Token | None:
    """Read a form or a principal method with no label before it: "(H/S, Lock)"."""
    for phrase in phrases:
        for key in LINEAGE:
            entry_id = line.vocabulary.find_lineage(key, phrase.squashed)
            if key == "method" and entry_id not in line.vocabulary.principal_methods:
                continue
            label = values.LABEL_AFTER_LINEAGE[key].match(line.text, phrase.end)
            if entry_id and (label or _may_be_lineage(line, key, phrase)):
                end = label.end() if label else phrase.end
                return Token(Kind.SCALAR, word.start, end, key, entry_id)
    return None


def _may_be_lineage(line: WordCursor, key: str, phrase: Word) -> bool:
    """In a list, or in an unknown name such as "Tiger Kick", "Kick" is not the method."""
    if key == "method" and line.tokens and line.tokens[-1].key == "form":
        return True
    if key == "form":
        methods = line.vocabulary.spellings["methods"]
        if any(each.squashed in methods for each in line.list_phrases_at(phrase.end)):
            return not line.open_list or not _CAPITAL_NEXT.match(line.text, phrase.end)
    return not line.follows_unknown and not line.open_list


def _read_unlabelled(
    line: WordCursor, word: Word, ways: Iterable[tuple[str, re.Pattern[str]]]
) -> Token | None:
    for key, pattern in ways:
        if match := pattern.match(line.text, word.start):
            return Token(Kind.SCALAR, *match.span(), key, match["value"])
    return None


def read_shorthand_number(line: WordCursor, word: Word) -> Token | None:
    """Read the "2/1" and the "1-6" of "AC 7, 2/1, 1-6". Only among facts are they sure."""
    if line.open_list or not line.tokens or line.tokens[-1].kind is not Kind.SCALAR:
        return None
    # "1d6 x2" may be double damage.
    if line.tokens[-1].key == "damage" and line.tokens[-1].end + 1 >= word.start:
        return None
    return _read_unlabelled(line, word, values.SHORTHAND_VALUES)


def read_bare_body_part(line: WordCursor, word: Word) -> Token | None:
    if line.follows_unknown or line.open_list:
        return None
    return _read_unlabelled(line, word, [("body_part", values.BARE_BODY_PART)])
