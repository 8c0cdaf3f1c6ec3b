"""What To do has to say of a character's weapons and armor."""

from collections.abc import Iterator
from dataclasses import replace

from designer.rules.book.gear import SHIELD
from designer.rules.book.spelling import list_spellings, to_id
from designer.rules.characters.armor import make_outfit
from designer.rules.characters.character import (
    OTHER,
    SPECIALIZATION,
    STYLE,
    WEAPON,
    Character,
    Lesson,
)
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import forget, grant
from designer.rules.characters.task import LONGEST_LABEL, Task
from designer.rules.errors import quote_input
from designer.rules.words import shorten


def list_gear_tasks(ledger: Ledger) -> list[Task]:
    return [
        *_check_armor(ledger),
        *_check_unknown_weapons(ledger),
        *_check_martial_weapons(ledger),
        *_offer_weapons(ledger),
    ]


def _check_armor(ledger: Ledger) -> Iterator[Task]:
    character = ledger.character
    own_class = ledger.own_class
    class_name = own_class.title.lower()
    if own_class.wears_no_armor and character.armor is not None:
        remedy = ("Take it off", replace(character, armor=None))
        yield Task("class-armor", "warning", f"No {class_name} can wear armor.", (remedy,))
    for armor_id in character.worn:
        armor = ledger.book.armor.get(armor_id)
        others = tuple(each for each in character.worn if each != armor_id)
        remedy = ("Take it off", replace(character, worn=others))
        if armor is None:
            message = f"The rules have no armor called {quote_input(armor_id)}."
            yield Task("unknown-armor", "warning", message, (remedy,))
        elif not own_class.may_wear(armor):
            verb = "carry" if armor.kind == SHIELD else "wear"
            message = f"No {class_name} can {verb} the {armor.title.lower()}."
            yield Task("class-armor", "warning", message, (remedy,))
    for reason in make_outfit(ledger.book, character.worn, character.armor).why_idle:
        yield Task("idle-armor", "note", reason)


def _check_unknown_weapons(ledger: Ledger) -> Iterator[Task]:
    character = ledger.character
    for lesson in character.lessons:
        if lesson.kind == WEAPON and ledger.book.weapon_in_hand(lesson.subject) is None:
            message = f"The rules have no weapon called {quote_input(lesson.subject)}."
            remedy = ("Forget it", forget(character, lesson))
            yield Task("unknown-weapon", "warning", message, (remedy,))


def _check_martial_weapons(ledger: Ledger) -> Iterator[Task]:
    """Yield a warning for each weapon for martial artists only that no known style teaches."""
    character = ledger.character
    allowed = {each.subject for each in character.lessons if each.kind == WEAPON and each.granted}
    for style in character.styles.values():
        if ledger.knows(STYLE, style.id, character.level):
            allowed.update(style.weapons)
    for weapon_id in character.knows(WEAPON):
        weapon = ledger.book.weapons.get(weapon_id)
        if weapon and weapon.exclusive and weapon_id not in allowed:
            message = (
                f"The {weapon.title.lower()} is a martial arts weapon, "
                "and the character knows no style that teaches it."
            )
            lesson = next(
                each for each in character.lessons if each.key == Lesson(WEAPON, weapon_id).key
            )
            remedies = (
                (
                    f"Grant {shorten(weapon.title, LONGEST_LABEL)}",
                    grant(ledger.book, character, lesson),
                ),
                ("Forget it", forget(character, lesson)),
            )
            yield Task("weapon-without-style", "warning", message, remedies)


def _offer_weapons(ledger: Ledger) -> Iterator[Task]:
    """Yield an offer for each "other" lesson that has the name of a weapon."""
    character = ledger.character
    spellings = list_spellings(ledger.book)["weapons"]
    for lesson in character.lessons:
        if lesson.kind != OTHER:
            continue
        weapon = ledger.book.weapon_in_hand(to_id(spellings, lesson.subject))
        if weapon is None or ledger.since(WEAPON, weapon.id) is not None:
            continue
        message = (
            f"{ledger.name(lesson)} is written down as something else that takes a slot. "
            "As a weapon, it would have its numbers on the sheet."
        )
        remedy = ("Make it the weapon", _make_weapon_of(ledger, lesson, weapon.id))
        yield Task("other-is-weapon", "note", message, (remedy,))


def _make_weapon_of(ledger: Ledger, old: Lesson, weapon_id: str) -> Character:
    """No slot is gained or lost. Ruling: a second slot is a specialization, if there can be one."""
    as_weapon = replace(old, kind=WEAPON, subject=weapon_id, slots=1)
    new = [as_weapon]
    if old.slots > 1 and ledger.own_class.specializes:
        new.append(replace(as_weapon, kind=SPECIALIZATION))
    if old.slots > len(new):
        more_training = f"More training with the {ledger.name(as_weapon).lower()}"
        new.append(replace(old, subject=more_training, slots=old.slots - len(new)))
    lessons = []
    for lesson in ledger.character.lessons:
        lessons += new if lesson is old else [lesson]
    return replace(ledger.character, lessons=tuple(lessons))
