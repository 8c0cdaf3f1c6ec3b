"""A school: a style with its people.

A style links to its master's sheet by `master_id`. The link holds only while that sheet is there
and has the style, so a copy of the style, or one whose master is in the trash, has just the name.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import PLAYER, STYLE, Character
from designer.rules.characters.costs import list_maneuvers_known
from designer.rules.frozen import frozen
from designer.rules.styles.secrets import list_hidden


@frozen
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
    def people(self) -> tuple[Character, ...]:
        masters = (self.master,) if self.master else ()
        return (*masters, *self.students, *self.players)

    @property
    def is_founded(self) -> bool:
        """Whether it is more than a style that some player has taken up."""
        return bool(self.master or self.students)


def list_schools(styles: Iterable[Style], characters: Iterable[Character]) -> list[School]:
    """Return the school of each style that has at least one person, in the styles' order."""
    return [school for school in gather_schools(styles, characters) if school.people]


def gather_schools(styles: Iterable[Style], characters: Iterable[Character]) -> list[School]:
    """Return the school of each style, even an empty one."""
    pupils: defaultdict[str, list[Character]] = defaultdict(list)
    for character in characters:
        for training in character.trainings:
            pupils[training.style.id].append(character)
    return [_gather_school(style, pupils.get(style.id, [])) for style in styles]


def _gather_school(style: Style, pupils: list[Character]) -> School:
    master = None
    students = []
    players = []
    for pupil in sorted(pupils, key=lambda each: (-each.level, each.name.casefold(), each.id)):
        if is_master_of(pupil, style):
            master = pupil
        elif pupil.played_by == PLAYER:
            players.append(pupil)
        elif style.id in pupil.knows(STYLE):
            students.append(pupil)
    return School(style, master, tuple(students), tuple(players))


def is_master_of(character: Character, style: Style) -> bool:
    return bool(character.id) and character.id == style.master_id and style.id in character.styles


def with_master(style: Style, master: Character | None) -> Style:
    """Return the style linked to that sheet and under its name, or with no master."""
    if master is None:
        return replace(style, master="", master_id="")
    name = master.name if master.name.strip() else master.title
    return replace(style, master=name, master_id=master.id)


def with_story_of(character: Character, style: Style) -> Character:
    """Return the character with the style's master and story in its own copy of the style."""
    training = character.training(style.id)
    copy = replace(
        training.style,
        master=style.master,
        master_id=style.master_id,
        origin=style.origin,
        notes=style.notes,
        secret_notes=style.secret_notes,
    )
    teacher = "" if is_master_of(character, style) else training.with_style(copy).master
    return character.with_training(replace(training, style=copy, master=teacher))


def list_known(book: Rulebook, character: Character, style: Style) -> list[str]:
    """Return those of the style's maneuvers that the character has learned, or has by its class."""
    known = list_maneuvers_known(book, character)
    return [maneuver for maneuver in style.maneuvers if maneuver in known]


def tell_progress(book: Rulebook, character: Character, style: Style) -> str:
    """Return "knows 2 of 5" or "knows all, including the secret". It names no maneuver."""
    if style.id not in character.knows(STYLE):
        return "has not begun"
    known = list_known(book, character, style)
    total = len(style.maneuvers)
    progress = "knows all" if len(known) == total else f"knows {len(known)} of {total}"
    secrets = list_hidden(book, style)
    known_secrets = [each for each in secrets if each in known]
    if not known_secrets:
        return progress
    if len(secrets) == 1:
        return f"{progress}, including the secret"
    if known_secrets == secrets:
        return f"{progress}, including the secrets"
    return f"{progress}, including {len(known_secrets)} of the secrets"
