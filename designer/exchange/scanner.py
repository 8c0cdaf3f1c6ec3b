"""Finding the facts in one line or cell, by meaning and in any order."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from designer.exchange.labels import FIELDS, LISTS, NUMBERS, SCALARS
from designer.rules import Rulebook
from designer.rules.book.maneuver import RANKS
from designer.rules.book.spelling import list_spellings, squash_text
from designer.rules.progress import Progress

LONGEST_LINE = 5000
_MOST_WORDS_IN_A_NAME, _START = 7, 3
_WORD = re.compile(r"[^\W_]+|&")
_DICE = r"(?:\d*d\d+|\d+)(?:\s?[-+–]\s?(?:\d*d\d+|\d+)(?!\w| attack))*"
_PART = r"(?:hands?|foot|feet|legs?|arms?|body|head|elbows?|knees?|fists?|torso)"
_DATE = r"\d+[-/.]\d+[-/.]\d{4}|\d{4}-\d+-\d+|\d+[-.] ?[a-z]{3}(?:-\d+)?\b|[a-z]{3}-\d+"
_VALUES = {
    "armor_class": r"[-−–+]?\d+",
    "attacks": rf"{_DATE}|[x×] ?\d+|\d+(?:\.\d+| ?/ ?(?:\d+|round|rd|r)|[x×]| (?:per|a) round)?",
    "damage": rf"{_DATE}|\d+ to \d+|{_DICE}|(?:by|as|per) weapon(?: type)?|weapon|varies",
    "body_part": rf"{_PART}(?:\s*(?:&|and|/|\+)\s*{_PART})*",
}
_AFTER_LABEL = {
    key: re.compile(
        rf"[\s.]*(?:[:=|]|is|of|-\s)?\s*((?:{value})(?!\w)(?: \(stated\))?)", re.IGNORECASE
    )
    for key, value in _VALUES.items()
}
_BEFORE_LABEL = {
    "attacks": re.compile(
        r"(\d+(?:/\d+)?|one|two|three|four) att(?:ack)?s?\b(?:(?: per| a|/) ?round)?(?!\s*[:=])",
        re.IGNORECASE,
    ),
    "damage": re.compile(
        rf"((?=\d*d\d){_DICE})(?!\w)(?: (?:damage|dmg|dam)\b(?!\s*[:=]))?", re.IGNORECASE
    ),
}
_SPAN = re.compile(r"(\d+[-–]\d+) (?:damage|dmg)\b", re.IGNORECASE)
_BARE_PART = re.compile(rf"({_VALUES['body_part']})\b", re.IGNORECASE)
_RANK = r"\d{1,2}(?![\w/]| att)"
_RANK_LIST = re.compile(rf"[\s:(]*({_RANK}(?:\s*(?:,|&|and|-|–|to|\s)\s*{_RANK})*)", re.IGNORECASE)
_SECRET = re.compile(r"a secret of the school \(rank (\d+)\)", re.IGNORECASE)
_RANK_TITLE = re.compile(r"(?<=\()(?:[A-Z]{1,4}|(?i:hard|soft|hard/soft|rank \d+))(?=\))")
_DENIAL = re.compile(r"(?:no|not|without|except|never)\s+(?!of\b|weapons?\b)", re.IGNORECASE)
_QUALIFIER = re.compile(r"-?\d+ (?:with|when|if|in|vs|against)\b", re.IGNORECASE)
_FILLERS = {
    *("a", "an", "and", "or", "the", "is", "it", "its", "has", "with", "of", "as", "style", "none"),
    *("nil", "teaches", "taught", "uses", "using", "does", "gives", "plus", "also"),
    *("level", "lvl", "rank", "based", "on"),
}


@dataclass
class Scan:
    """Scalars are as they were written. Maneuvers and weapons are ids."""

    scalars: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=lambda: {each: [] for each in LISTS})
    # Phrases that mean nothing to us, each with the list that it stood in, if any.
    unread: list[tuple[str, str]] = field(default_factory=list)
    # The list whose label was seen last.
    context: str = ""
    labelled: int = 0
    letters: int = 0

    @property
    def facts(self) -> int:
        return len(self.scalars) + sum(map(len, self.lists.values()))

    @property
    def share_read(self) -> float:
        return 1 - sum(len(squash_text(text)) for text, _ in self.unread) / max(1, self.letters)


class Scanner:
    def __init__(self, book: Rulebook, progress: Progress) -> None:
        self._progress = progress
        self.names = list_spellings(book)
        self._ranked: dict[tuple[str, int], str] = {}
        for maneuver in book.maneuvers.values():
            self._ranked.setdefault((maneuver.method, maneuver.rank), maneuver.id)
        # How the known words begin, so that most of a page of prose is passed over at a glance.
        self._starts = {name[:_START] for names in (*self.names.values(), FIELDS) for name in names}
        self._principal = {method.id for method in book.principal_methods}

    def scan(self, text: str, context: str = "") -> Scan:
        self._progress(0)
        found = Scan(context=context, letters=len(squash_text(text)))
        if len(text) > LONGEST_LINE:
            found.unread.append((text, ""))
            return found
        words = [(squash_text(m[0]), m.start(), m.end()) for m in _WORD.finditer(text)]
        position, unread = 0, list[tuple[int, int, str]]()
        for at, (word, start, end) in enumerate(words):
            if start < position:
                continue
            if aside := _aside(text, start, found):
                unread.append((*aside, ""))
                position = aside[1]
                continue
            is_a_start = word[:_START] in self._starts or word[:1].isdigit() or len(word) < _START
            phrases = _phrases(text, words[at : at + _MOST_WORDS_IN_A_NAME]) if is_a_start else []
            joins = (
                bool(unread)
                and not re.search(r"[,;:.()|]", text[unread[-1][1] : start])
                and unread[-1][1] >= position
            )
            # Within an unknown name, such as "Tiger Kick", a common word is part of that name.
            if position := self._read(text, start, phrases, found, joins) or 0:
                continue
            position = start
            is_filler = word in _FILLERS or (
                word.isdigit()
                and len(word) < 3
                and (bool(found.context) or not at or words[at - 1][0] in _FILLERS)
            )
            if joins and not (is_filler and word.isdigit()):
                unread[-1] = (unread[-1][0], end, unread[-1][2])
            elif not is_filler:
                unread.append((start, end, found.context))
            position = end
        found.unread = [(_trimmed(text[start:end]), where) for start, end, where in unread]
        return found

    def _read(
        self, text: str, start: int, phrases: list[tuple[str, int]], found: Scan, joins: bool
    ) -> int | None:
        """Read one fact at `start`, and say where it ends."""
        if secret := _SECRET.match(text, start):
            found.lists["maneuvers"].append(f"?{min(max(int(secret[1][:3]), 1), RANKS[-1])}")
            return secret.end()
        if found.lists["maneuvers"] and (title := _RANK_TITLE.match(text, start)):
            return title.end()
        readers: list[Callable[[str, str, int, Scan], int | None]] = [
            self._name,
            self._ranks,
            self._labelled,
        ]
        for reader in readers:
            for phrase, end in phrases:
                # "Death Leap" is no Leap: an unknown name in a list runs on to the next comma.
                is_tail = (
                    joins and reader == self._name and found.context and phrase == phrases[-1][0]
                )
                if not is_tail and (after := reader(text, phrase, end, found)):
                    return after
        for key, pattern in (*_BEFORE_LABEL.items(), ("damage", _SPAN)):
            if (match := pattern.match(text, start)) and key not in found.scalars:
                found.scalars[key] = match[1]
                return match.end()
        return None if joins or found.context else self._bare(text, start, phrases, found)

    def _name(self, text: str, phrase: str, end: int, found: Scan) -> int | None:
        for table in LISTS:
            known = self.names[table]
            if entry := known.get(phrase) or (
                table == "weapons" and known.get(phrase.removesuffix("s"))
            ):
                found.lists[table].append(entry)
                found.context = found.context or table
                return end
        return None

    def _ranks(self, text: str, phrase: str, end: int, found: Scan) -> int | None:
        """ "Lock 1, 2, 3" and "Lock 1-3"."""
        method = self.names["methods"].get(phrase)
        if not method or not (match := _RANK_LIST.match(text, end)):
            return None
        ranks: list[int] = []
        for first, last in re.findall(r"(\d+)(?:\s*(?:-|–|to)\s*(\d+))?", match[1]):
            ranks += range(int(first), int(last or first) + 1)
        if not ranks or any((method, rank) not in self._ranked for rank in ranks):
            return None
        found.lists["maneuvers"] += [self._ranked[method, rank] for rank in ranks]
        found.context = "maneuvers"
        return match.end()

    def _labelled(self, text: str, phrase: str, end: int, found: Scan) -> int | None:
        key = FIELDS.get(phrase, "")
        if key in LISTS:
            found.context, found.labelled = key, found.labelled + 1
            return end
        if key not in SCALARS or key in found.scalars:
            return None
        value, after = "", 0
        if key in NUMBERS:
            if match := _AFTER_LABEL[key].match(text, end):
                value, after = match[1], match.end()
        else:
            following = [
                (squash_text(m[0]), m.start(), m.end()) for m in _WORD.finditer(text, end, end + 60)
            ]
            known = self.names[f"{key}s"]
            options = ((known[p], at) for p, at in _phrases(text, following[:5]) if p in known)
            value, after = next(options, ("", 0))
        if not value:
            return None
        found.scalars[key], found.context, found.labelled = value, "", found.labelled + 1
        return after

    def _bare(
        self, text: str, start: int, phrases: list[tuple[str, int]], found: Scan
    ) -> int | None:
        """A form, method or body part with no label, as in "(H/S, Lock)"."""
        for phrase, end in phrases:
            for key in ("form", "method"):
                entry = self.names[f"{key}s"].get(phrase)
                if (
                    entry
                    and key not in found.scalars
                    and (key == "form" or entry in self._principal)
                ):
                    found.scalars[key] = entry
                    label = re.match(rf"\s+{key}\b(?!\s*[:=])", text[end : end + 20], re.IGNORECASE)
                    return end + (label.end() if label else 0)
        if (part := _BARE_PART.match(text, start)) and "body_part" not in found.scalars:
            found.scalars["body_part"] = part[1]
            return part.end()
        return None


def _aside(text: str, start: int, found: Scan) -> tuple[int, int] | None:
    """Words that deny or qualify a fact are not read for facts: "no Leap", "(5 with Ironskin)"."""
    before = text[max(0, start - 2) : start]
    is_qualifier = before.endswith("(") and found.scalars and _QUALIFIER.match(text, start)
    if before == "~~" or is_qualifier or _DENIAL.match(text, start):
        words = re.split(r"~~|[;.)]", text[start:], maxsplit=1)[0]
        # In "Feint, no Leap, Fall" it is one item, but "no Leap, Fall or Hurl" denies them all.
        is_item = before == ", " and re.match(r"(?i)not?\s", words)
        if is_item and not re.search(r"(?i)\bn?or\b", words):
            words = words.partition(",")[0]
        return start, start + len(words)
    return None


def _phrases(text: str, words: list[tuple[str, int, int]]) -> list[tuple[str, int]]:
    """The runs of words from the first, squashed and with their ends, the longest first."""
    found, joined = list[tuple[str, int]](), ""
    for word, start, end in words:
        if found and re.search(r"[,;:|]", text[found[-1][1] : start]):
            break
        joined += word
        found.append((joined, end))
    return found[::-1]


def _trimmed(phrase: str) -> str:
    words = phrase.split(" ")
    while len(words) > 1 and words[-1].lower() in _FILLERS:
        words.pop()
    return " ".join(words)
