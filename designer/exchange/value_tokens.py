"""Reading labels, and the fields of one value. Each way returns the token at the word."""

import re

from designer.exchange import fact_patterns
from designer.exchange.labels import FIELDS, LINEAGE, LISTS, SCALARS, VAGUE_FIELDS
from designer.exchange.phrases import Phrase, Word
from designer.exchange.taught_tokens import is_taught_at
from designer.exchange.tokens import Kind, Token
from designer.exchange.word_cursor import WordCursor

_MOST_LETTERS_BEFORE_LINEAGE = len("centered around the ")
_COLON = re.compile(r"\s*+[:=]")
# "Uses dagger" needs no colon, but "Special Feint" would be a name. Modules write "SA Feint".
_BEFORE_A_LIST = {
    "weapons": re.compile(r":?\s++(?:an? |the )?"),
    "maneuvers": re.compile(r"\.?\s*+[:=\t]\s*+|(?<=\bS[AD]) "),
}
_CAPITAL_NEXT = re.compile(r" [A-Z]")
_WORD_NEXT = re.compile(r"\s++\w")


def read_label_and_value(line: WordCursor, word: Word, phrases: list[Phrase]) -> Token | None:
    """Read "AC 7" or "Form: Hard", or a label such as "Weapons" that opens a list."""
    for label in phrases:
        key = FIELDS.get(label.squashed, "")
        if key in LISTS and _is_list_label(line, label):
            return Token(Kind.LIST_LABEL, word.start, label.end, key)
        if key in SCALARS and (value := _find_value(line, label.end, key)):
            return Token(Kind.SCALAR, word.start, value.end, key, value.squashed, is_labelled=True)
    return None


def read_vague_label(line: WordCursor, word: Word, phrases: list[Phrase]) -> Token | None:
    """Read "Attack: Foot" or "Special: Feint", but not "Special: immune to fear"."""
    if line.follows_unknown:
        return None
    for label in phrases:
        for key in VAGUE_FIELDS.get(label.squashed, ()):
            if key in LISTS:
                gap = _BEFORE_A_LIST[key].match(line.text, label.end)
                if gap and is_taught_at(line, key, gap.end()):
                    return Token(Kind.LIST_LABEL, word.start, label.end, key)
            elif _COLON.match(line.text, label.end) and (
                value := _find_value(line, label.end, key)
            ):
                return Token(
                    Kind.SCALAR, word.start, value.end, key, value.squashed, is_labelled=True
                )
    return None


def _is_list_label(line: WordCursor, label: Phrase) -> bool:
    """Return False for the "Weapon" of a name: "Secret Weapon", "Weapon Mastery"."""
    if _is_method_beside_form(line, label):
        return False
    if not line.open_list or _COLON.match(line.text, label.end):
        return True
    if line.follows_unknown:
        return False
    if not _CAPITAL_NEXT.match(line.text, label.end):
        return True
    return bool(line.list_phrases_at(label.end))


def _is_method_beside_form(line: WordCursor, label: Phrase) -> bool:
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


def _find_value(line: WordCursor, start: int, key: str) -> Phrase | None:
    if key not in LINEAGE:
        match = fact_patterns.VALUE_AFTER_LABEL[key].match(line.text, start)
        return Phrase(match["value"], match.end()) if match else None
    gap = fact_patterns.AFTER_A_LABEL.match(line.text, start)
    start = gap.end() if gap else start
    if not line.text[start : start + 1].isalnum():
        return None
    for phrase in line.list_phrases_at(start):
        if entry_id := line.vocabulary.find_lineage(key, phrase.squashed):
            return Phrase(entry_id, phrase.end)
    verb = fact_patterns.VERB.match(line.text, start)
    if verb and key == "method" and (method := line.vocabulary.find_method_of_verb(verb["stem"])):
        return Phrase(method, verb.end())
    return None


def read_bare_lineage(line: WordCursor, word: Word, phrases: list[Phrase]) -> Token | None:
    """Read a form or a principal method with no label before it: "(H/S, Lock)"."""
    for phrase in phrases:
        for key in LINEAGE:
            entry_id = line.vocabulary.find_lineage(key, phrase.squashed)
            if key == "method" and entry_id not in line.vocabulary.principal_methods:
                continue
            label = fact_patterns.LABEL_AFTER_LINEAGE[key].match(line.text, phrase.end)
            if entry_id and (label or _may_be_lineage(line, key, word, phrase)):
                end = label.end() if label else phrase.end
                return Token(Kind.SCALAR, word.start, end, key, entry_id)
    return None


def _may_be_lineage(line: WordCursor, key: str, word: Word, phrase: Phrase) -> bool:
    """In a list, or in an unknown name such as "Tiger Kick", "Kick" is not the method."""
    before = line.text[max(0, word.start - _MOST_LETTERS_BEFORE_LINEAGE) : word.start]
    if fact_patterns.BASED_ON.search(before):
        return True
    if key == "method" and line.tokens and line.tokens[-1].key == "form":
        return True
    if key == "form":
        methods = line.vocabulary.spellings["methods"]
        if any(each.squashed in methods for each in line.list_phrases_at(phrase.end)):
            return not line.open_list or not _CAPITAL_NEXT.match(line.text, phrase.end)
    return not line.follows_unknown and not line.open_list


def read_method_as_verb(line: WordCursor, word: Word) -> Token | None:
    """Read the method of "a hard kicking style"."""
    match = fact_patterns.METHOD_AS_VERB.match(line.text, word.start)
    if not match:
        return None
    method = line.vocabulary.find_method_of_verb(match["stem"])
    return Token(Kind.SCALAR, *match.span(), "method", method) if method else None


def read_unlabelled_number(line: WordCursor, word: Word) -> Token | None:
    for key, pattern in fact_patterns.VALUE_BEFORE_LABEL:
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
    for key, pattern in fact_patterns.SHORTHAND_VALUES:
        if match := pattern.match(line.text, word.start):
            return Token(Kind.SCALAR, *match.span(), key, match[0])
    return None


def read_bare_body_part(line: WordCursor, word: Word) -> Token | None:
    if line.follows_unknown or line.open_list:
        return None
    match = fact_patterns.BARE_BODY_PART.match(line.text, word.start)
    return Token(Kind.SCALAR, *match.span(), "body_part", match["value"]) if match else None
