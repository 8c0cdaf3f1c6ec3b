"""What one line or cell was found to hold."""

from dataclasses import dataclass, field
from typing import NamedTuple

# A line is one of facts, and not of prose, if this much of it is understood or it has this many.
_LEAST_SHARE_READ = 0.6
_LEAST_SCALARS_IN_PROSE = 3
_LEAST_WORDS_OF_PROSE = 4


class Unread(NamedTuple):
    """Words that were not used, and must be kept or flagged."""

    text: str
    # "maneuvers" or "weapons", if it is a name in that list.
    among: str = ""
    # Why, if there is more to say than that they mean nothing to us.
    cause: str = ""
    # Whether it is a whole name, which makes sense apart from its line.
    is_name: bool = False
    # Whether it is prose with no sign of a fact, which is kept and needs no flag.
    is_plain: bool = False


class Rank(NamedTuple):
    """A maneuver that was given by number. Which one it is depends on the edition."""

    method: str
    number: int


def make_empty_lists() -> dict[str, list[str | Rank]]:
    return {"weapons": [], "maneuvers": []}


@dataclass(slots=True)
class Scan:
    """Numbers are as written. A weapon is an id, and a maneuver an id or a `Rank`."""

    text: str = ""
    scalars: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str | Rank]] = field(default_factory=make_empty_lists)
    master: str = ""
    unread: list[Unread] = field(default_factory=list)
    # What had to be assumed.
    remarks: list[str] = field(default_factory=list)
    # Whether it says more than its facts, so that it must be kept whole in the notes.
    says_more: bool = False
    # The list whose label was seen last.
    open_list: str = ""
    label_count: int = 0
    # The share of its letters, from 0 to 1, that were understood.
    share_read: float = 1
    prose_word_count: int = 0
    # The maneuvers, or unknown names, that "(secret)" follows.
    secrets: list[str | Rank] = field(default_factory=list)
    # The maneuvers of "no Leap".
    denied: list[str | Rank] = field(default_factory=list)
    # The fields that it gives twice, with different values.
    conflicts: set[str] = field(default_factory=set)
    # The number of "Special Maneuvers: 5".
    maneuver_count: int | None = None
    # The signs of footnotes: "*", "†".
    marks: list[str] = field(default_factory=list)
    # Whether a rank is paired with the name that the second edition gives it.
    is_second_edition: bool = False
    # Whether an unknown name took the place of a rank: "Kick 1 (Shin Scrape)".
    has_own_names: bool = False
    # Whether it is a maneuver and what that does: "Iron Fist: does 1d10".
    is_description: bool = False
    # Whether it starts as "AC 7" or "Weapons:" does.
    starts_with_label: bool = False
    # Whether its first word was not understood.
    starts_unread: bool = False
    # The words that were left over, but for asides and denials.
    loose_text: str = ""

    @property
    def fact_count(self) -> int:
        return len(self.scalars) + len(self.lists["weapons"]) + len(self.lists["maneuvers"])

    @property
    def is_prose(self) -> bool:
        return self.prose_word_count >= _LEAST_WORDS_OF_PROSE

    @property
    def is_list_of_names(self) -> bool:
        """Whether it is known maneuvers, perhaps among unknown ones."""
        has_only_names = all(unread.is_name for unread in self.unread)
        return bool(self.lists["maneuvers"]) and has_only_names

    @property
    def is_mostly_facts(self) -> bool:
        if not self.fact_count or self.is_description:
            return False
        # "A hard style uses hard maneuvers" only talks of a form.
        if self.unread and self.fact_count == 1 and "form" in self.scalars:
            return False
        if self.share_read >= _LEAST_SHARE_READ or self.is_list_of_names:
            return True
        has_lineage = "form" in self.scalars and "method" in self.scalars
        return has_lineage or len(self.scalars) >= _LEAST_SCALARS_IN_PROSE
