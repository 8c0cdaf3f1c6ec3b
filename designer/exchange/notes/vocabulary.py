"""The labels and names that a text may hold, and cutting a line into words to look them up."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

from designer.rules import Rulebook
from designer.rules.book.spelling import list_spellings, squash_text
from designer.rules.book.style import Stats, Style
from designer.rules.styles.numbers import as_stated, style_numbers
from designer.rules.styles.secret_labels import is_secret_label

_WORDS = json.loads((files("designer.resources") / "typed-words.json").read_text(encoding="utf-8"))
LINEAGE = ("form", "method")
NUMBERS = ("armor_class", "attacks", "damage", "body_part")
# What a style with no form or method must state, and what a message calls each.
NEEDED_NUMBERS = {"armor_class": "AC", "attacks": "attacks", "damage": "damage"}
# Fields that have one value.
SCALARS = (*LINEAGE, *NUMBERS, "armor_bonus")
LISTS = ("weapons", "maneuvers")
# Fields whose value is searched for in what was typed.
FACTS = (*SCALARS, *LISTS)
# Fields whose value is the user's own words, and is never searched for facts.
TEXTS = tuple(field for field in _WORDS["labels"] if field not in FACTS)
# After a number, this says that it is to be taken as written, whatever the form and method give.
STATED = "(stated)"
# An exported CSV starts with these, even if they are empty.
EXPORTED_COLUMNS = (
    *("Name", "Form", "Method", "AC", "Attacks", "Damage"),
    *("Body part", "Weapons", "Maneuvers"),
)
# These labels may be of something else, as in "Armor: none" or "Type: monastic".
LOOSE_LABELS = ("type", "armor", "part", "at", "principal", "principle")
_LONGEST_LABEL = 59
# The end of "Maneuver 2".
_NUMBER_OF_COLUMN = re.compile(r"(?<=[a-z])(?:\d|1[0-2])$")
# A run of letters and digits, or an ampersand: "Iron", "1d6", "it's", "&". "AC7" is two words.
_WORD = re.compile(
    r"[^\W\d_]{2,}+(?=\d)|[^\W_](?:[^\W_]++|[\u0300-\u036f])*+(?:['’][a-z]{1,2}\b)?|&"
)
# What no name runs across: the comma of "Iron, Fist".
_ITEM_SEPARATOR = re.compile(r"[,;:|]")
_MOST_WORDS_IN_A_NAME = 7
_MOST_WORDS_IN_A_PLAIN_NAME = 3
# The small words of a name: "Way of the Ox".
JOINING_WORDS = frozenset({"a", "an", "the", "of", "and"})
# Words that only join facts, and are passed over without a doubt.
FILLERS = frozenset(_WORDS["fillers"])
# Words that make a sentence of a phrase, and are seldom part of a name.
PROSE_WORDS = frozenset(_WORDS["prose"])
# Beside one of these, a name is still the style's own: "then Leap", "Novice: Feint", "a kick art".
TEACHING_WORDS = frozenset(_WORDS["teaching"])
# In a label, these say that its list is not what the style teaches: "Weak against:".
_WORDS_OF_OTHERS = frozenset(_WORDS["of_others"])
# What a programmer puts before words that no longer count.
COMMENT_SIGN = re.compile(r"(?=[/<%;])(?:(?<!\S)(?://|/\*|<!--)|^[%;] )")
_squash_word = lru_cache(maxsize=4096)(squash_text)
# The second edition has this method. Its ranks are noticed whether or not the rules have it.
BLOCK = "block"
_SHORT_METHODS = {short: key for key, shorts in _WORDS["short_methods"].items() for short in shorts}
_LEAST_LETTERS_OF_A_SHORT_FORM = 3
_LEAST_LETTERS_WITH_NO_STOP = 5
_VOWEL = re.compile(r"[aeiou]")
# What may part the words of an abbreviated name: the ". " of "Gt. Throw".
_GAP_IN_A_NAME = re.compile(r"\.?[ -]?")


def _index_labels(labels_by_field: dict[str, list[str]]) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {}
    for field, labels in labels_by_field.items():
        for label in labels:
            fields.setdefault(squash_text(label), []).append(field)
    return fields


# Each label, squashed, with the field that it names.
FIELDS = {label: fields[-1] for label, fields in _index_labels(_WORDS["labels"]).items()}
# These are labels only if what follows suits one of their fields: "Attack: Foot", "Attack: 2/1".
VAGUE_FIELDS = _index_labels(_WORDS["vague_labels"])


@lru_cache(maxsize=8192)
def field_of(label: str) -> str:
    """Return the field that a label names, or "" if it names none."""
    if len(label) > _LONGEST_LABEL:
        return ""
    if field := FIELDS.get(squash_text(label)):
        return field
    return "secret_notes" if is_secret_label(label) else ""


def is_known_title(title: str) -> bool:
    return bool(field_of(title) or list_possible_fields(title))


@lru_cache(maxsize=8192)
def list_possible_fields(title: str) -> tuple[str, ...]:
    """Return what a column may hold if its title is vague, is numbered, or is "Form / Method"."""
    if len(title) > _LONGEST_LABEL:
        return ()
    squashed = squash_text(title)
    if squashed in VAGUE_FIELDS:
        return tuple(VAGUE_FIELDS[squashed])
    if (key := FIELDS.get(_NUMBER_OF_COLUMN.sub("", squashed), "")) in LISTS:
        return (key,)
    keys = tuple(FIELDS.get(squash_text(part), "") for part in re.split("[/&]", title))
    return keys if len(keys) > 1 and set(keys) <= set(SCALARS) else ()


# These are made for every word, and a class with slots is made in half the time of a named tuple.
@dataclass(slots=True)
class Word:
    """A word, or a run of words that is looked up as one."""

    squashed: str
    start: int
    end: int


def has_words(text: str) -> bool:
    return text[:1].isalnum() or bool(_WORD.search(text))


# A line is often read twice running: in its list, and out of it.
@lru_cache(maxsize=4)
def split_words(text: str) -> Sequence[Word]:
    return [Word(_squash_word(each[0]), each.start(), each.end()) for each in _WORD.finditer(text)]


def count_prose_words(text: str) -> int:
    """Return how many words of a sentence it has. With a capital, a word may be of a name."""
    return sum(word in PROSE_WORDS for word in text.split())


def speaks_of_teaching(text: str) -> bool:
    return _has_any(text, TEACHING_WORDS)


@lru_cache(maxsize=256)
def speaks_of_others(label: str) -> bool:
    return _has_any(label, _WORDS_OF_OTHERS)


def _has_any(text: str, wanted: frozenset[str]) -> bool:
    words = text.lower().replace(":", " ").split()
    return any(word in wanted or word.removesuffix("s") in wanted for word in words)


def is_like_name(text: str) -> bool:
    """Return whether the words may be a name, as "Tiger Leap" and "grey heron" may."""
    words = [word for word in text.split() if word not in JOINING_WORDS]
    if not words or len(words) > _MOST_WORDS_IN_A_NAME or not text[0].isalpha():
        return False
    if len(words) == 1 and words[0].lower() in PROSE_WORDS:
        return False
    if not PROSE_WORDS.isdisjoint(words):
        return False
    return len(words) <= _MOST_WORDS_IN_A_PLAIN_NAME or not any(map(str.islower, words))


class Lexicon:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.spellings = list_spellings(book)
        self.style_weapons = {weapon.id for weapon in book.style_weapons}
        self.style_weapons.update(key for table, key in book.guests if table == "weapons")
        self.principal_methods = {method.id for method in book.principal_methods}
        # "Kicking" and "Striking".
        self.verbs = {f"{each.removesuffix('e')}ing": each for each in self.principal_methods}
        self.methods = self._index_methods()
        self._by_rank = self._index_ranks()
        self.list_all_ranks = cache(self._list_all_ranks)
        self.derive_numbers = cache(self._derive_numbers)

        # For each spelling, its id in each list that has it.
        self.taught_names: dict[str, dict[str, str]] = {}
        plurals = {f"{name}s": weapon for name, weapon in self.spellings["weapons"].items()}
        for key, ids in (("weapons", plurals), *((key, self.spellings[key]) for key in LISTS)):
            for name, entry_id in ids.items():
                self.taught_names.setdefault(name, {})[key] = entry_id

        names = [*self.taught_names, *self.methods, *self.spellings["forms"], *FIELDS]
        names += [*VAGUE_FIELDS, *self.verbs]
        # Every start of a known name, so that most of a page of prose is passed over at a glance.
        self.beginnings = {name[: end + 1] for name in names for end in range(len(name))}
        # The few names that do run across a comma: "Shuriken, large star".
        written = [each.name for each in book.listed.maneuvers.values()]
        written += [each.name for each in book.listed.weapons.values()]
        self._divided = {squash_text(name) for name in written if _ITEM_SEPARATOR.search(name)}

        self._maneuver_words = {
            key: [word.squashed for word in split_words(maneuver.name)]
            for key, maneuver in book.listed.maneuvers.items()
        }
        self._list_begun_by = cache(self._list_begun_by_short_word)

    def _index_methods(self) -> dict[str, str]:
        """Return each way to write a method before its ranks: "Kicks", "Mvmt", "VA"."""
        names = {BLOCK: BLOCK, **self.spellings["methods"]}
        # "Weapons: 2" is a count, and "Moves: 2" may be.
        plurals = {f"{name}s": names[name] for name in names if f"{name}s" not in FIELDS}
        return _SHORT_METHODS | plurals | names

    def _index_ranks(self) -> dict[tuple[str, int], list[str]]:
        """A printed maneuver keeps its rank for itself, though a house one shares it."""
        printed = (self.book.printed or self.book).maneuvers
        by_rank: dict[tuple[str, int], list[str]] = defaultdict(list)
        for maneuver in self.book.listed.maneuvers.values():
            by_rank[maneuver.method, maneuver.rank].append(maneuver.id)
        return {
            place: [each for each in ids if each in printed] or ids
            for place, ids in by_rank.items()
        }

    def list_phrases(self, text: str, words: Sequence[Word], index: int) -> list[Word]:
        """Return each run of words from that one on that begins a name, the longest first."""
        phrases: list[Word] = []
        joined = ""
        is_divided = False
        end = 0
        for word in words[index : index + _MOST_WORDS_IN_A_NAME]:
            joined += word.squashed
            if joined not in self.beginnings:
                break
            if phrases and _ITEM_SEPARATOR.search(text, end, word.start):
                is_divided = True
            end = word.end
            if not is_divided or joined in self._divided:
                phrases.insert(0, Word(joined, words[index].start, end))
        return phrases

    def find_lineage(self, key: str, squashed: str) -> str | None:
        """Return the id of a "form" or a "method". "Kicks" is one, but "Weapons" is a label."""
        spellings = self.spellings[f"{key}s"]
        if squashed in spellings or squashed in FIELDS:
            return spellings.get(squashed)
        if key == "method" and squashed in self.verbs:
            return self.verbs[squashed]
        return spellings.get(squashed.removesuffix("s"))

    def list_at_rank(self, method: str, rank: int) -> list[str]:
        return self._by_rank.get((method, rank), [])

    def _list_all_ranks(self, method: str) -> tuple[int, ...]:
        """Return what "all Strike maneuvers" means: the printed ranks, if the method has any."""
        for book in (self.book.printed or self.book, self.book):
            if ranks := {
                each.rank for each in book.listed.maneuvers.values() if each.method == method
            }:
                return tuple(sorted(ranks))
        return ()

    def _derive_numbers(self, form: str | None, method: str | None) -> Stats:
        return as_stated(style_numbers(self.book, Style(form=form, method=method)))

    def name_method(self, method_id: str) -> str:
        method = self.book.methods.get(method_id)
        return method.name if method else method_id.title()

    def find_abbreviated(self, text: str, words: Sequence[Word], index: int) -> Word | None:
        """Return the id and the end of the one maneuver that "Gt. Throw" can be short for."""
        first = words[index].squashed
        # Most words are short for nothing, and that is quick to see.
        if first not in self.beginnings and _VOWEL.search(first, 1):
            return None
        found = []
        for maneuver in self._list_begun_by(first):
            name_words = self._maneuver_words[maneuver]
            typed = words[index : index + len(name_words)]
            if _is_abbreviation(text, typed, name_words):
                found.append(Word(maneuver, typed[0].start, typed[-1].end))
        return found[0] if len(found) == 1 else None

    def _list_begun_by_short_word(self, short: str) -> list[str]:
        names = self._maneuver_words.items()
        return [key for key, words in names if words and short and _is_short_for(short, words[0])]


def _is_abbreviation(text: str, typed: Sequence[Word], name_words: list[str]) -> bool:
    """The first word is known to be short for the name's first."""
    if len(typed) != len(name_words):
        return False
    for (before, word), whole in zip(pairwise(typed), name_words[1:], strict=True):
        is_joined = _GAP_IN_A_NAME.fullmatch(text, before.end, word.start)
        if not is_joined or not _is_short_for(word.squashed, whole):
            return False
    first = typed[0]
    if len(typed) > 1:
        letter_count = len(squash_text(text[first.start : typed[-1].end]))
        return letter_count >= _LEAST_LETTERS_WITH_NO_STOP
    # One word alone is an abbreviation only if it is written as one: "Incap."
    is_long_enough = len(first.squashed) >= _LEAST_LETTERS_OF_A_SHORT_FORM
    return is_long_enough and text[first.start].isupper() and text.startswith(".", first.end)


def _is_short_for(short: str, whole: str) -> bool:
    """Return whether it is the word's start, as "conc" is, or its consonants, as "gt" is."""
    if whole.startswith(short):
        return True
    if short[:1] != whole[:1] or _VOWEL.search(short, 1):
        return False
    letters = iter(whole)
    return all(letter in letters for letter in short)
