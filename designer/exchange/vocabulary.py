"""The names that the rules in force have, indexed for reading."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from designer.exchange.labels import FIELDS, VAGUE_FIELDS
from designer.exchange.phrases import Beginnings, Phrase, Word, split_words
from designer.rules import Rulebook
from designer.rules.book.spelling import list_spellings, squash_text

# The second edition has this method. Its ranks are noticed whether or not the rules have it.
BLOCK = "block"
_LEAST_LETTERS_OF_A_SHORT_FORM = 3
_LEAST_LETTERS_WITH_NO_STOP = 5
_VOWEL = re.compile(r"[aeiou]")
# What may part the words of an abbreviated name: the ". " of "Gt. Throw".
_GAP_IN_A_NAME = re.compile(r"\.?[ -]?")


class Vocabulary:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.spellings = list_spellings(book)
        self.style_weapons = {weapon.id for weapon in book.style_weapons}
        self.style_weapons.update(getattr(book.weapons, "guests", ()))
        self.principal_methods = {method.id for method in book.principal_methods}
        self.methods = self._index_methods()
        self._by_rank = self._index_ranks()
        self.list_all_ranks = cache(self._list_all_ranks)

        self.taught_names = {*self.spellings["maneuvers"], *self.spellings["weapons"]}
        self.taught_names.update(f"{weapon}s" for weapon in self.spellings["weapons"])

        names = [*self.taught_names, *self.methods, *self.spellings["forms"], *FIELDS]
        names += VAGUE_FIELDS
        written_names = [each.name for each in book.maneuvers.values()]
        written_names += [each.name for each in book.weapons.values()]
        self.beginnings = Beginnings(names, written_names)

        # The words of each maneuver's name, by the first letter of the first.
        self._maneuver_words: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        for maneuver in book.maneuvers.values():
            if words := [word.squashed for word in split_words(maneuver.name)]:
                self._maneuver_words[words[0][:1]].append((words, maneuver.id))

    def _index_methods(self) -> dict[str, str]:
        """Return each way to write a method before its ranks: "Kicks", "Mvmt", "VA"."""
        names = {BLOCK: BLOCK, **self.spellings["methods"]}
        meanings: dict[str, set[str]] = defaultdict(set)
        for name, method in names.items():
            meanings[f"{name}s"].add(method)
            for length in range(_LEAST_LETTERS_OF_A_SHORT_FORM, _LEAST_LETTERS_WITH_NO_STOP):
                meanings[name[:length]].add(method)
        printed = (self.book.printed or self.book).methods
        short_forms = {"mvmt": "movement", "mvt": "movement", "va": "vital-area"}
        short_forms |= {"mandp": "mental", "wpn": "weapon", "blocking": BLOCK, "lk": "lock"}
        for short, methods in meanings.items():
            likeliest = methods & set(printed) or methods
            if len(likeliest) == 1:
                short_forms[short] = min(likeliest)
        # "Weapons: 2" is a count.
        for word in ("men", "weapons", "moves"):
            short_forms.pop(word, None)
        return short_forms | names

    def _index_ranks(self) -> dict[tuple[str, int], list[str]]:
        """A printed maneuver keeps its rank for itself, though a house one shares it."""
        printed = (self.book.printed or self.book).maneuvers
        by_rank: dict[tuple[str, int], list[str]] = defaultdict(list)
        for maneuver in self.book.maneuvers.values():
            by_rank[maneuver.method, maneuver.rank].append(maneuver.id)
        return {
            place: [each for each in ids if each in printed] or ids
            for place, ids in by_rank.items()
        }

    def find_lineage(self, key: str, squashed: str) -> str | None:
        """Return the id of a "form" or a "method". "Kicks" is one, but "Weapons" is a label."""
        spellings = self.spellings[f"{key}s"]
        if squashed in spellings or squashed in FIELDS:
            return spellings.get(squashed)
        return spellings.get(squashed.removesuffix("s"))

    def find_method_of_verb(self, stem: str) -> str | None:
        """Return the principal method of "Kicking" or "Striking", given without its "ing"."""
        for method in (stem.lower(), f"{stem.lower()}e"):
            if method in self.principal_methods:
                return method
        return None

    def list_at_rank(self, method: str, rank: int) -> list[str]:
        return self._by_rank.get((method, rank), [])

    def _list_all_ranks(self, method: str) -> tuple[int, ...]:
        """Return what "all Strike maneuvers" means: the printed ranks, if the method has any."""
        for book in (self.book.printed or self.book, self.book):
            if ranks := {each.rank for each in book.maneuvers.values() if each.method == method}:
                return tuple(sorted(ranks))
        return ()

    def name_method(self, method_id: str) -> str:
        method = self.book.methods.get(method_id)
        return method.name if method else method_id.title()

    def find_abbreviated(self, text: str, words: Sequence[Word], index: int) -> Phrase | None:
        """Return the id and the end of the one maneuver that "Gt. Throw" can be short for."""
        found = []
        for name_words, maneuver in self._maneuver_words.get(words[index].squashed[:1], ()):
            typed = words[index : index + len(name_words)]
            if _is_abbreviation(text, typed, name_words):
                found.append(Phrase(maneuver, typed[-1].end))
        return found[0] if len(found) == 1 else None


def _is_abbreviation(text: str, typed: Sequence[Word], name_words: list[str]) -> bool:
    if len(typed) != len(name_words):
        return False
    for word, whole in zip(typed, name_words, strict=True):
        if not _is_short_for(word.squashed, whole):
            return False
    for index in range(1, len(typed)):
        if not _GAP_IN_A_NAME.fullmatch(text, typed[index - 1].end, typed[index].start):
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
