"""What each lesson costs in proficiency slots, and how many slots there are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from designer.rules.book.classes import CharacterClass, class_of
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, OTHER, STYLE, WEAPON, Character, Lesson
from designer.rules.styles.numbers import is_weapon_style
from designer.rules.terms import Term, Total

GRANTED = "granted by the DM"


def character_class(book: Rulebook, character: Character) -> CharacterClass:
    return class_of(book.classes, character.character_class, character.second_class)


def slots_at(book: Rulebook, character: Character, level: int) -> Total:
    """A ninja adds its slots to those of its other class."""
    own = class_of(book.classes, character.character_class)
    both = [own]
    if character.second_class in own.companions:
        both.append(class_of(book.classes, character.second_class))
    total = Total()
    for each in both:
        total = total.plus(
            Term(each.slots, f"as a new {each.name.lower()}"),
            Term(each.slots_at(level) - each.slots, f"by level {level}"),
        )
    return total


@dataclass(frozen=True)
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
    later_maneuvers: list[int]
    # The style that was free, and that `maneuvers` come from.
    style: str = ""
    weapon_styles: list[Style] = field(default_factory=list)

    def claim(self, lesson: Lesson) -> bool:
        if lesson.kind == STYLE and self.any_style:
            self.any_style, self.style = False, lesson.subject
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
    """The entries by level. What is learned has the class's gifts ahead of what is planned."""
    own = character_class(book, character)
    gifts = Gifts(own.free_style, own.free_maneuvers, list(own.later_maneuvers))
    seen = {Lesson(MANEUVER, maneuver).key for maneuver in own.innate}
    entries = []
    for lessons in (character.lessons, planned):
        ordered = sorted(lessons, key=lambda lesson: (lesson.level, lesson.kind != STYLE))
        reasons = []
        for lesson in ordered:
            reasons.append(
                "known already"
                if lesson.key in seen and lesson.kind != OTHER
                else _why_free(book, character, gifts, lesson)
            )
            seen.add(lesson.key)
        unpaid = [at for at, reason in enumerate(reasons) if not reason]
        unpaid.sort(key=lambda at: (ordered[at].kind != STYLE, not ordered[at].free))
        given = {at for at in unpaid if gifts.claim(ordered[at])}
        for at, (lesson, reason) in enumerate(zip(ordered, reasons, strict=True)):
            why = f"free to a {own.name.lower()}" if at in given else reason
            cost = lesson.slots if lesson.kind == OTHER else 1
            entries.append(PricedLesson(lesson, 0 if why else cost, why, at in given))
    return sorted(entries, key=lambda entry: entry.lesson.level), gifts


def costless_styles(book: Rulebook, character: Character) -> dict[str, str]:
    """The styles that take no slot, whenever they are learned, each with the reason."""
    found = {t.style.id: "the character's own" for t in character.trainings if t.founder}
    if character_class(book, character).chooses and character.chosen_style:
        found[character.chosen_style] = "the chosen weapon"
    return found


def _why_free(book: Rulebook, character: Character, gifts: Gifts, lesson: Lesson) -> str:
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
