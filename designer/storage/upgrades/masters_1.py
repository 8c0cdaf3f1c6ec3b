"""A style from when its master was only a name, and not a link to a sheet.

A name that is typed today, in the wizard or in a file, is linked in the same way.
"""

from collections.abc import Iterable

from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.characters.school import gather_schools, with_master
from designer.rules.words import one_line


def link_masters(styles: Iterable[Style], characters: Iterable[Character]) -> list[Style]:
    """Return the styles, each linked to one of its own people who has its master's name.

    Of two such people, the master is the one of higher level.
    """
    linked = []
    for school in gather_schools(styles, characters):
        style = school.style
        name = _fold(style.master)
        if name and not style.master_id:
            namesakes = [each for each in school.people if each.id and _fold(each.name) == name]
            if namesakes:
                style = with_master(style, max(namesakes, key=lambda each: each.level))
        linked.append(style)
    return linked


def _fold(name: str) -> str:
    return one_line(name).casefold()
