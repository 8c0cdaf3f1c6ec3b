"""A set of schools that differ from each other and from those that the DM has."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from designer.rules.advice.to_order import likeness
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.npc import roll_person
from designer.rules.progress import Progress, ignore_progress
from designer.rules.styles.generator import roll_name, roll_style

SCHOOLS = range(2, 13)
_CANDIDATES, _FEWEST_MANEUVERS, _NAME_TRIES = 16, 4, 50


def rival_schools(
    book: Rulebook,
    rng: Random,
    count: int,
    library: Sequence[Style],
    progress: Progress = ignore_progress,
) -> list[Style]:
    """Methods and forms are dealt out in turn. Each school is the least alike of several rolls."""
    methods = sorted(
        book.principal_methods, key=lambda m: (sum(s.method == m.id for s in library), rng.random())
    )
    forms, schools = rng.sample(list(book.forms), len(book.forms)), list[Style]()
    for at in range(count):
        progress(at / count)
        keep = Style(form=forms[at % len(forms)], method=methods[at % len(methods)].id)
        others = (*library, *schools)
        school = min(
            (roll_style(book, rng, keep) for _ in range(_CANDIDATES)),
            key=lambda style: (
                len(style.maneuvers) < _FEWEST_MANEUVERS,
                max((likeness(style, other) for other in others), default=0),
            ),
        )
        names = (roll_name(book, rng, school) for _ in range(_NAME_TRIES))
        people = (roll_person(book, rng) for _ in range(_NAME_TRIES))
        taken = {text for other in others for text in (other.name, other.master)}
        name, master = (
            next((each for each in tried if each not in taken), f"{word} {len(others) + 1}")
            for tried, word in ((names, "School"), (people, "Master"))
        )
        schools.append(replace(school, name=name, master=master))
    return schools
