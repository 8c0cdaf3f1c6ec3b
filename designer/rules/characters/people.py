"""Rolling people's names."""

from collections.abc import Sequence
from random import Random

from designer.rules.book.rulebook import Culture, Rulebook
from designer.rules.errors import InputError, quote_input
from designer.rules.words import join_words


def roll_person(book: Rulebook, rng: Random, culture: str = "") -> str:
    (name,) = roll_people(book, rng, 1, culture)
    return name


def roll_people(
    book: Rulebook, rng: Random, count: int, culture: str = "", unlike: str = ""
) -> list[str]:
    """Roll names of one culture, each with the family first.

    No family or given name comes twice, or is a word of `unlike`, while there are others left.
    """
    own = _find_culture(book, culture)
    families = _deal(rng, own.families or book.names.families, count, unlike.split())
    taken = [*unlike.split(), *families]
    given_names = _deal(rng, own.people or book.names.people, count, taken)
    return [f"{family} {given}" for family, given in zip(families, given_names, strict=True)]


def _find_culture(book: Rulebook, culture: str) -> Culture:
    cultures = book.names.cultures
    if not culture:
        return Culture(id="", name="")
    if culture not in cultures:
        known = join_words(cultures, "or")
        raise InputError(f"The names must be {known}, not {quote_input(culture)}.")
    return cultures[culture]


def _deal(rng: Random, names: Sequence[str], count: int, taken: Sequence[str]) -> list[str]:
    pack = [name for name in names if name not in taken] or list(names)
    dealt = rng.sample(pack, min(count, len(pack)))
    return dealt + rng.choices(pack, k=count - len(dealt))
