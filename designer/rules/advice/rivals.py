"""A set of schools that differ from each other and from those that the DM has."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from designer.rules.advice.to_order import likeness
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.people import roll_person
from designer.rules.progress import Progress, ignore_progress
from designer.rules.styles.generator import roll_name, roll_style
from designer.rules.styles.rollable import list_rollable_methods

SCHOOLS = range(2, 13)
_CANDIDATES = 16
_FEWEST_MANEUVERS = 4
_NAME_TRIES = 50


def roll_rival_schools(
    book: Rulebook,
    rng: Random,
    count: int,
    library: Sequence[Style],
    culture: str = "",
    progress: Progress = ignore_progress,
) -> list[Style]:
    """Roll that many schools. Methods and forms are dealt out in turn, the rarest method first."""
    uses = Counter(style.method for style in library)
    methods = list_rollable_methods(book)
    methods.sort(key=lambda method: (uses[method.id], rng.random()))
    forms = rng.sample(list(book.forms), len(book.forms))
    schools: list[Style] = []
    for index in range(count):
        progress(index / count)
        lineage = Style(form=forms[index % len(forms)], method=methods[index % len(methods)].id)
        others = [*library, *schools]
        school = _roll_least_alike(book, rng, lineage, others)
        schools.append(_name_school(book, rng, school, others, culture))
    return schools


def _roll_least_alike(book: Rulebook, rng: Random, keep: Style, others: Sequence[Style]) -> Style:
    """Roll several styles, and return the one that is least like the others and not too small."""

    def drawbacks(style: Style) -> tuple[bool, float]:
        is_too_small = len(style.maneuvers) < _FEWEST_MANEUVERS
        return is_too_small, max((likeness(style, other) for other in others), default=0)

    candidates = [roll_style(book, rng, keep) for _ in range(_CANDIDATES)]
    return min(candidates, key=drawbacks)


def _name_school(
    book: Rulebook, rng: Random, school: Style, others: Sequence[Style], culture: str
) -> Style:
    """Return the school with a name and a master that none of the others has."""
    taken = {other.name for other in others} | {other.master for other in others}
    number = len(others) + 1
    name = _roll_unused(partial(roll_name, book, rng, school), taken, f"School {number}")
    master = _roll_unused(partial(roll_person, book, rng, culture), taken, f"Master {number}")
    return replace(school, name=name, master=master)


def _roll_unused(roll: Callable[[], str], taken: Collection[str], fallback: str) -> str:
    for _ in range(_NAME_TRIES):
        name = roll()
        if name not in taken:
            return name
    return fallback
