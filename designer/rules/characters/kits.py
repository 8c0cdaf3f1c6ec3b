"""The gear of a rolled NPC, and how it shares its slots between weapons and its style."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cache
from random import Random

from designer.rules.book.classes import SCORES, step_at
from designer.rules.book.gear import SUIT
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.standard import read_shipped
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, SPECIALIZATION, WEAPON, Character, Lesson
from designer.rules.characters.costs import character_class, list_maneuvers_known
from designer.rules.characters.lessons import with_teacher
from designer.rules.characters.students import learn_in_order, list_style_lessons, train
from designer.rules.frozen import ReadOnlyDict, frozen

# Lists of ids.
_Lists = tuple[tuple[str, ...], ...]


@frozen
class Kit:
    # Its class's id.
    id: str
    # It has one weapon from each list. These are the ones that it is not seen without.
    weapons: _Lists = ()
    # These take only the slots that the style leaves over.
    spare_weapons: _Lists = ()
    # From each level on, it wears the whole of one of these lists.
    armor: Mapping[int, _Lists] = field(default_factory=ReadOnlyDict)
    # A house class that attacks on this table has this kit.
    serves_table: str = ""


@cache
def list_kits() -> Mapping[str, Kit]:
    kits: Mapping[str, Kit] = read_shipped("stock/kits.json", Mapping[str, Kit])
    return kits


def train_with_kit(
    book: Rulebook,
    rng: Random,
    novice: Character,
    style: Style,
    maneuvers: Sequence[Maneuver],
    *,
    whole_style_first: bool = False,
) -> Character:
    """Return the novice with the style, those maneuvers and its class's gear, as far as slots go.

    Ruling: the style and one maneuver come first, then the class's weapons, and then the rest.
    """
    kit = _find_kit(book, novice.character_class)
    weapons = _choose_weapons(book, rng, kit.weapons, style)
    spare_weapons = _choose_weapons(book, rng, kit.spare_weapons, style)
    if whole_style_first:
        first = list_style_lessons(book, style, maneuvers)
        # Only the weapons that a maneuver needs come before it.
        while first[-1].kind == WEAPON:
            first.pop()
    else:
        first = [*_list_first_lessons(book, style, maneuvers), *weapons]
    character = learn_in_order(book, with_teacher(book, novice, style), first)
    character = train(book, character, style, maneuvers)
    own_class = character_class(book, character)
    extras = [*weapons, *spare_weapons]
    if weapons and own_class.specializes:
        extras.append(Lesson(SPECIALIZATION, weapons[0].subject))
    character = learn_in_order(book, character, extras)
    if own_class.favors_a_weapon:
        first_weapon = next(iter(character.knows(WEAPON)), "")
        character = replace(character, chosen_weapon=first_weapon)
    character = make_strong_enough(book, character)
    return replace(character, worn=_choose_armor(book, rng, kit, character))


def make_strong_enough(book: Rulebook, character: Character) -> Character:
    """Ruling: only one who had the Strength for a maneuver would have been taught it."""
    strength = character.abilities.strength
    for maneuver in book.in_learning_order(character.knows(MANEUVER)):
        if least := maneuver.requirement("strength"):
            strength = max(strength, min(least.amount, SCORES[-1]))
    return replace(character, abilities=replace(character.abilities, strength=strength))


def list_usual_weapons(book: Rulebook, character: Character) -> list[str]:
    """Return the ids of the weapons that its class is seen with."""
    kit = _find_kit(book, character.character_class)
    return list(dict.fromkeys(each for some in (*kit.weapons, *kit.spare_weapons) for each in some))


def _find_kit(book: Rulebook, class_id: str) -> Kit:
    kits = list_kits()
    if class_id in kits:
        return kits[class_id]
    table = book.class_of(class_id).table
    return next((kit for kit in kits.values() if kit.serves_table == table), Kit(class_id))


def _list_first_lessons(
    book: Rulebook, style: Style, maneuvers: Sequence[Maneuver]
) -> list[Lesson]:
    """Return the style's lessons as far as its first maneuver."""
    lessons = []
    for lesson in list_style_lessons(book, style, maneuvers):
        lessons.append(lesson)
        if lesson.kind == MANEUVER:
            break
    return lessons


def _choose_weapons(book: Rulebook, rng: Random, lists: _Lists, style: Style) -> list[Lesson]:
    """Choose one from each list, and for preference one that the style teaches."""
    lessons = []
    for ids in lists:
        weapons = [book.weapons[each] for each in ids if each in book.weapons]
        taught = [weapon for weapon in weapons if weapon.id in style.weapons]
        # House rules may have made one a weapon for martial artists only.
        open_to_all = [each for each in weapons if each.can_be_learned and not each.exclusive]
        if choices := taught[:1] or open_to_all:
            lessons.append(Lesson(WEAPON, rng.choice(choices).id))
    return lessons


def _choose_armor(book: Rulebook, rng: Random, kit: Kit, character: Character) -> tuple[str, ...]:
    outfits = step_at(kit.armor, character.level, ())
    if not outfits or _is_hindered_by_armor(book, character):
        return ()
    own_class = character_class(book, character)
    allowed = {key: armor for key, armor in book.listed.armor.items() if own_class.may_wear(armor)}
    if wearable := [outfit for outfit in outfits if set(outfit) <= set(allowed)]:
        return rng.choice(wearable)
    # A house class that may wear none of them has the lightest suit that it may.
    suits = [armor for armor in allowed.values() if armor.kind == SUIT]
    if not suits:
        return ()
    return (min(suits, key=lambda suit: suit.bonus).id,)


def _is_hindered_by_armor(book: Rulebook, character: Character) -> bool:
    if not book.options.arts_in_armor:
        return True
    known = book.in_learning_order(list_maneuvers_known(book, character))
    return any(maneuver.requirement("no-armor") for maneuver in known)
