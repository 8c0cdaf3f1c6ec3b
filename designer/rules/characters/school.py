"""A school: a style with its people."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from designer.rules.book.style import Style
from designer.rules.characters.character import PLAYER, STYLE, Character


@dataclass(frozen=True)
class School:
    style: Style
    # None if the style has no master, or only a name for one.
    master: Character | None = None
    # The DM's NPCs who know the style, the most senior first.
    students: tuple[Character, ...] = ()
    # The players' characters to whom it is open, whether or not they have begun.
    players: tuple[Character, ...] = ()

    @property
    def npcs(self) -> tuple[Character, ...]:
        """The DM's people, master first. A player's character can be a master, and is not one."""
        if self.master and self.master.played_by != PLAYER:
            return (self.master, *self.students)
        return self.students

    @property
    def has_people(self) -> bool:
        return bool(self.master or self.students or self.players)


def list_schools(styles: Iterable[Style], characters: Iterable[Character]) -> list[School]:
    """Return the school of each style that has at least one person, in the styles' order."""
    return [school for school in gather_schools(styles, characters) if school.has_people]


def gather_schools(styles: Iterable[Style], characters: Iterable[Character]) -> list[School]:
    """Return the school of each style, even an empty one."""
    by_id = {}
    members: defaultdict[str, list[Character]] = defaultdict(list)
    for character in characters:
        by_id[character.id] = character
        is_player = character.played_by == PLAYER
        for style_id in character.styles if is_player else set(character.knows(STYLE)):
            members[style_id].append(character)
    schools = []
    for style in styles:
        master = by_id.get(style.master_id) if style.master_id else None
        others = [each for each in members.get(style.id, ()) if each is not master]
        others.sort(key=lambda each: (-each.level, each.name.casefold()))
        students = tuple(each for each in others if each.played_by != PLAYER)
        players = tuple(each for each in others if each.played_by == PLAYER)
        schools.append(School(style, master, students, players))
    return schools
