"""Reading one fact at a given place in a line, and the `Scan` that such facts are put in."""

from dataclasses import dataclass, field
from typing import NamedTuple

from designer.exchange import fact_patterns
from designer.exchange.labels import FIELDS, LINEAGE, LISTS, NUMBERS, SCALARS
from designer.exchange.phrases import Phrase, list_phrases, split_words
from designer.rules import Rulebook
from designer.rules.book.maneuver import RANKS
from designer.rules.book.spelling import list_spellings, squash_text

# "?3" is a secret maneuver of rank 3. Its id needs the style's, which may not have been read yet.
SECRET_MARK = "?"
_MOST_RANK_DIGITS = 3
# A line is one of facts, and not of prose, if this much of it is understood or it has this many.
_LEAST_SHARE_READ = 0.6
_LEAST_SCALARS_IN_PROSE = 3
# How far past its label a form or a method is looked for.
_MOST_LINEAGE_LETTERS = 60
_MOST_LINEAGE_WORDS = 5
# How far past a form or a method its label is looked for.
_MOST_LABEL_LETTERS = 20


class Unread(NamedTuple):
    """A phrase that means nothing to us."""

    text: str
    # "maneuvers" or "weapons", if it stood in that list.
    among: str = ""


class _Value(NamedTuple):
    text: str
    end: int


def make_empty_lists() -> dict[str, list[str]]:
    return {key: [] for key in LISTS}


@dataclass
class Scan:
    """The facts of one line or cell. Numbers are as written, and maneuvers and weapons are ids."""

    scalars: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=make_empty_lists)
    unread: list[Unread] = field(default_factory=list)
    # The list whose label was seen last.
    open_list: str = ""
    label_count: int = 0
    letter_count: int = 0
    # The ids, or unknown names, that "(secret)" follows.
    secrets: list[str] = field(default_factory=list)

    @property
    def fact_count(self) -> int:
        return len(self.scalars) + sum(len(items) for items in self.lists.values())

    @property
    def share_read(self) -> float:
        """The share of its letters, from 0 to 1, that were understood."""
        unread_letters = sum(len(squash_text(unread.text)) for unread in self.unread)
        return 1 - unread_letters / max(1, self.letter_count)

    @property
    def is_mostly_facts(self) -> bool:
        if not self.fact_count:
            return False
        return self.share_read >= _LEAST_SHARE_READ or len(self.scalars) >= _LEAST_SCALARS_IN_PROSE


class FactReader:
    """Each way of reading adds a fact to the scan and returns where it ends, or returns None."""

    def __init__(self, book: Rulebook) -> None:
        self._spellings = list_spellings(book)
        self._style_weapons = {weapon.id for weapon in book.style_weapons}
        self._style_weapons.update(getattr(book.weapons, "guests", ()))
        self._principal_methods = {method.id for method in book.principal_methods}
        self._by_method_and_rank: dict[tuple[str, int], str] = {}
        for maneuver in book.maneuvers.values():
            self._by_method_and_rank.setdefault((maneuver.method, maneuver.rank), maneuver.id)

    def read(
        self, text: str, start: int, phrases: list[Phrase], scan: Scan, follows_unread: bool
    ) -> int | None:
        """Read the fact at `start`, where the `phrases` begin, in the first way that suits it."""
        if end := _read_secret_or_tag(text, start, scan):
            return end
        for phrase in phrases:
            # "Death Leap" is no Leap: an unknown name in a list runs on to the next comma.
            if follows_unread and scan.open_list and phrase.squashed == phrases[-1].squashed:
                continue
            if end := self._read_name(phrase, scan):
                return end
        for phrase in phrases:
            if end := self._read_ranks(text, phrase, scan):
                return end
        for phrase in phrases:
            if end := self._read_label_and_value(text, phrase, scan):
                return end
        if end := _read_value_before_label(text, start, scan):
            return end
        # In a list, or in an unknown name such as "Tiger Kick", "Kick" is not the method.
        if follows_unread or scan.open_list:
            return None
        if end := self._read_bare_lineage(text, phrases, scan):
            return end
        return _read_bare_body_part(text, start, scan)

    def _read_name(self, phrase: Phrase, scan: Scan) -> int | None:
        """Read a weapon or a maneuver by its name: "tonfas", "Iron Fist"."""
        for key in LISTS:
            spellings = self._spellings[key]
            entry_id = spellings.get(phrase.squashed)
            if not entry_id and key == "weapons":
                entry_id = spellings.get(phrase.squashed.removesuffix("s"))
            if key == "weapons" and scan.open_list != key and entry_id not in self._style_weapons:
                # Outside a list of weapons, "Kung Fu" and "Hammer Fist" name none.
                continue
            if entry_id:
                scan.lists[key].append(entry_id)
                scan.open_list = scan.open_list or key
                return phrase.end
        return None

    def _read_ranks(self, text: str, phrase: Phrase, scan: Scan) -> int | None:
        """Read maneuvers by their method and ranks: "Lock 1, 2, 3", "Lock 1-3"."""
        method = self._spellings["methods"].get(phrase.squashed)
        if not method:
            return None
        match = fact_patterns.RANKS_AFTER_METHOD.match(text, phrase.end)
        if not match:
            return None
        ranks: list[int] = []
        for first, last in fact_patterns.RANK_OR_RANGE.findall(match["ranks"]):
            ranks += range(int(first), int(last or first) + 1)
        if not ranks or any((method, rank) not in self._by_method_and_rank for rank in ranks):
            return None
        scan.lists["maneuvers"] += [self._by_method_and_rank[method, rank] for rank in ranks]
        scan.open_list = "maneuvers"
        return match.end()

    def _read_label_and_value(self, text: str, label: Phrase, scan: Scan) -> int | None:
        """Read "AC 7" or "Form: Hard", or a label such as "Weapons" that opens a list."""
        key = FIELDS.get(label.squashed, "")
        if key in LISTS:
            scan.open_list = key
            scan.label_count += 1
            return label.end
        if key not in SCALARS or key in scan.scalars:
            return None
        if key in NUMBERS:
            value = _find_number(text, label.end, key)
        else:
            value = self._find_lineage(text, label.end, key)
        if not value or not value.text:
            return None
        scan.scalars[key] = value.text
        scan.open_list = ""
        scan.label_count += 1
        return value.end

    def _find_lineage(self, text: str, start: int, key: str) -> _Value | None:
        spellings = self._spellings[f"{key}s"]
        words = split_words(text, start, start + _MOST_LINEAGE_LETTERS)
        for phrase in list_phrases(text, words[:_MOST_LINEAGE_WORDS]):
            if phrase.squashed in spellings:
                return _Value(spellings[phrase.squashed], phrase.end)
        return None

    def _read_bare_lineage(self, text: str, phrases: list[Phrase], scan: Scan) -> int | None:
        """Read a form or a principal method with no label before it: "(H/S, Lock)"."""
        for phrase in phrases:
            for key in LINEAGE:
                entry_id = self._spellings[f"{key}s"].get(phrase.squashed)
                if not entry_id or key in scan.scalars:
                    continue
                if key == "method" and entry_id not in self._principal_methods:
                    continue
                scan.scalars[key] = entry_id
                pattern = fact_patterns.LABEL_AFTER_LINEAGE[key]
                label = pattern.match(text, phrase.end, phrase.end + _MOST_LABEL_LETTERS)
                return label.end() if label else phrase.end
        return None


def _read_secret_or_tag(text: str, start: int, scan: Scan) -> int | None:
    if secret := fact_patterns.SECRET_STAND_IN.match(text, start):
        written_rank = int(secret["rank"][:_MOST_RANK_DIGITS])
        rank = min(max(written_rank, 1), RANKS[-1])
        scan.lists["maneuvers"].append(f"{SECRET_MARK}{rank}")
        return secret.end()
    if not scan.lists["maneuvers"]:
        return None
    tag = fact_patterns.MANEUVER_TAG.match(text, start)
    return tag.end() if tag else None


def _find_number(text: str, start: int, key: str) -> _Value | None:
    match = fact_patterns.VALUE_AFTER_LABEL[key].match(text, start)
    return _Value(match["value"], match.end()) if match else None


def _read_value_before_label(text: str, start: int, scan: Scan) -> int | None:
    for key, pattern in fact_patterns.VALUE_BEFORE_LABEL:
        match = pattern.match(text, start)
        if match and key not in scan.scalars:
            scan.scalars[key] = match["value"]
            return match.end()
    return None


def _read_bare_body_part(text: str, start: int, scan: Scan) -> int | None:
    match = fact_patterns.BARE_BODY_PART.match(text, start)
    if not match or "body_part" in scan.scalars:
        return None
    scan.scalars["body_part"] = match["value"]
    return match.end()
