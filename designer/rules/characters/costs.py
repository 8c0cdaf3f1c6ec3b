"""What each lesson costs in proficiency slots, and how many slots there are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from designer.rules.book.classes import LEVELS, CharacterClass
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, OTHER, STYLE, WEAPON, Character, Lesson
from designer.rules.frozen import frozen
from designer.rules.styles.numbers import is_weapon_style
from designer.rules.terms import Term, Total

GRANTED = "granted by the DM"


def character_class(book: Rulebook, character: Character) -> CharacterClass:
    return book.class_of(character.character_class, character.second_class)


def list_maneuvers_known(book: Rulebook, character: Character) -> set[str]:
    """Return the ids of those that it has learned, and those that its class has given it."""
    innate = character_class(book, character).innate_at(character.level)
    return {*character.knows(MANEUVER), *innate}


def slots_at(book: Rulebook, character: Character, level: int) -> Total:
    """Return the slots gained by that level. A ninja adds its own to those of its other class."""
    own_class = book.class_of(character.character_class)
    classes = [own_class]
    if own_class.goes_with(character.second_class):
        classes.append(book.class_of(character.second_class))
    total = Total()
    for each in classes:
        total = total.plus(
            Term(each.slots, f"as a new {each.title.lower()}"),
            Term(each.slots_at(level) - each.slots, f"by level {level}"),
        )
    return total


@frozen
class PricedLesson:
    lesson: Lesson
    slots: int
    why_free: str = ""
    is_class_gift: bool = False


@dataclass
class Gifts:
    """What the class has yet to give."""

    any_style: bool
    maneuvers: int
    # The level from which each further maneuver is free.
    later_maneuvers: list[int]
    # The style that was free, and that `maneuvers` come from.
    style: str = ""
    # The Weapon styles whose free weapon has not been taken.
    weapon_styles: list[Style] = field(default_factory=list)

    def claim(self, lesson: Lesson) -> bool:
        """Use up a gift on the lesson if one fits, and return whether one did."""
        if lesson.kind == STYLE and self.any_style:
            self.any_style = False
            self.style = lesson.subject
            return True
        if lesson.kind != MANEUVER:
            return False
        if self.maneuvers and self.style and lesson.style == self.style:
            self.maneuvers -= 1
            return True
        due = [level for level in self.later_maneuvers if level <= lesson.level]
        if due:
            self.later_maneuvers.remove(max(due))
        return bool(due)


def price_lessons(
    book: Rulebook, character: Character, planned: Sequence[Lesson] = ()
) -> tuple[list[PricedLesson], Gifts]:
    """Return the lessons by level with their prices, and the gifts that are left.

    What is learned has the class's gifts ahead of what is planned.
    """
    own_class = character_class(book, character)
    gifts = Gifts(
        any_style=own_class.free_style,
        maneuvers=own_class.free_maneuvers,
        later_maneuvers=list(own_class.later_maneuvers),
    )
    innate_levels = own_class.innate_levels
    known = set()
    entries = []
    for lessons in (character.lessons, planned):
        priced = []
        for lesson in sorted(lessons, key=lambda each: (each.level, each.kind != STYLE)):
            innate_from = innate_levels.get(lesson.subject, LEVELS.stop)
            is_innate = lesson.kind == MANEUVER and innate_from <= lesson.level
            if is_innate or (lesson.key in known and lesson.kind != OTHER):
                why_free = "known already"
            else:
                why_free = _why_free(book, character, gifts, lesson)
            known.add(lesson.key)
            slots = lesson.slots if lesson.kind == OTHER else 1
            priced.append(PricedLesson(lesson, 0 if why_free else slots, why_free))
        _hand_out_gifts(priced, gifts, own_class)
        entries += priced
    return sorted(entries, key=lambda entry: entry.lesson.level), gifts


def costless_styles(book: Rulebook, character: Character) -> dict[str, str]:
    """Return the styles that take no slot, whenever they are learned, each with the reason."""
    reasons = {}
    for training in character.trainings:
        if training.founder:
            reasons[training.style.id] = "the character's own"
    if character_class(book, character).chooses and character.chosen_style:
        reasons[character.chosen_style] = "the chosen weapon"
    return reasons


def _hand_out_gifts(entries: list[PricedLesson], gifts: Gifts, own_class: CharacterClass) -> None:
    """Make free, in place, the entries that a gift covers.

    Styles have first claim, and then the lessons that are marked `free`.
    """
    unpaid = {index: entry.lesson for index, entry in enumerate(entries) if not entry.why_free}

    def precedence(index: int) -> tuple[bool, bool]:
        return unpaid[index].kind != STYLE, not unpaid[index].free

    for index in sorted(unpaid, key=precedence):
        lesson = unpaid[index]
        if gifts.claim(lesson):
            why_free = f"free to a {own_class.title.lower()}"
            entries[index] = PricedLesson(lesson, slots=0, why_free=why_free, is_class_gift=True)


def _why_free(book: Rulebook, character: Character, gifts: Gifts, lesson: Lesson) -> str:
    """Return why the lesson is free without a class's gift, and keep `weapon_styles` up to date."""
    if lesson.kind == STYLE:
        style = character.styles.get(lesson.subject)
        if style and style.weapons and is_weapon_style(book, style):
            gifts.weapon_styles.append(style)
    if lesson.granted:
        return GRANTED
    if lesson.kind == STYLE:
        return costless_styles(book, character).get(lesson.subject, "")
    if lesson.kind == WEAPON:
        for style in gifts.weapon_styles:
            if lesson.subject in style.weapons:
                gifts.weapon_styles.remove(style)
                return f"comes with {style.title}"
    return ""
