"""Rolling legal NPCs, with names and gear, and retraining them when their style changes."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cache
from random import Random

from designer.rules.book.classes import ABILITIES, SCORES, Abilities, CharacterClass, step_at
from designer.rules.book.gear import SUIT
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Culture, Rulebook
from designer.rules.book.standard import read_shipped
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    DM,
    HIT_POINTS,
    MANEUVER,
    PLAYER,
    SPECIALIZATION,
    STYLE,
    WEAPON,
    Character,
    Goal,
    Lesson,
)
from designer.rules.characters.copies import list_differences, update_copy
from designer.rules.characters.costs import character_class, list_maneuvers_known
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import (
    forget,
    grant,
    level_gain,
    take_up_style,
    with_level,
    with_teacher,
    with_usual_hit_points,
)
from designer.rules.characters.planner import LAST_PLANNED_LEVEL, earliest_schedule
from designer.rules.characters.school import School, is_master_of, list_known, with_story_of
from designer.rules.characters.students import (
    learn_in_order,
    list_open_lessons,
    list_style_lessons,
    train,
)
from designer.rules.errors import RuleError, require_among
from designer.rules.frozen import ReadOnlyDict, frozen
from designer.rules.styles.numbers import is_weapon_style

_LOWEST_MASTER_LEVEL = 7
# In any other order, a seed would give other scores than it has.
_ROLLING_ORDER = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# Lists of ids.
_Lists = tuple[tuple[str, ...], ...]


def roll_person(book: Rulebook, rng: Random, culture: str = "") -> str:
    (name,) = roll_people(book, rng, 1, culture)
    return name


def roll_people(
    book: Rulebook, rng: Random, count: int, culture: str = "", unlike: str = ""
) -> list[str]:
    """Roll names of one culture, each with the family first.

    No family or given name comes twice, or is a word of `unlike`, while there are others left.
    """
    own = Culture(id="", name="")
    if culture:
        require_among("The names must be", culture, book.names.cultures)
        own = book.names.cultures[culture]
    families = _deal(rng, own.families or book.names.families, count, unlike.split())
    taken = [*unlike.split(), *families]
    given_names = _deal(rng, own.people or book.names.people, count, taken)
    return [f"{family} {given}" for family, given in zip(families, given_names, strict=True)]


def _deal(rng: Random, names: Sequence[str], count: int, taken: Sequence[str]) -> list[str]:
    pack = [name for name in names if name not in taken] or list(names)
    dealt = rng.sample(pack, min(count, len(pack)))
    return dealt + rng.choices(pack, k=count - len(dealt))


def roll_npc(book: Rulebook, rng: Random, style: Style, class_id: str, level: int) -> Character:
    """Roll a character with its class's gear, who has put its other slots into the style.

    It learns none of the style's secrets.
    """
    return roll_student(book, rng, style, class_id, level, roll_person(book, rng))


def roll_student(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int, name: str
) -> Character:
    novice = _roll_novice(book, rng, class_id, level, name)
    maneuvers = _shuffle_within_ranks(rng, list_open_lessons(book, style))
    return train_with_kit(book, rng, novice, style.with_an_id(), maneuvers)


def roll_master(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int = 0
) -> Character:
    """Roll the master whom the style names. With no level given, it is enough to know it all."""
    style = style.with_an_id()
    level = level or master_level(book, style, class_id)
    novice = _roll_novice(book, rng, class_id, level, style.master)
    # Ruling: a master has at least the average hit points.
    novice = max(novice, with_usual_hit_points(book, novice), key=lambda each: each.hit_points)
    maneuvers = _shuffle_within_ranks(rng, book.in_learning_order(style.maneuvers))
    master = train_with_kit(book, rng, novice, style, maneuvers)
    if not _knows_all(book, master, maneuvers):
        # Ruling: a master goes without its class's weapons, if need be, to know the whole style.
        purist = train_with_kit(book, rng, novice, style, maneuvers, whole_style_first=True)
        if _knows_all(book, purist, maneuvers):
            master = purist
    return master.with_training(replace(master.trainings[0], master=""))


def list_outdated(book: Rulebook, school: School) -> list[Character]:
    """Return the school's NPCs whose copy of the style is not as the style is now."""
    style = school.style
    changed = [npc for npc in school.npcs if npc.styles[style.id] != style]
    return [npc for npc in changed if list_differences(book, npc, style)]


def bring_up_to_date(book: Rulebook, npc: Character, style: Style) -> Character:
    """Return the NPC as if it had always studied the style as it is now.

    Ruling: a master who knew it all gains the levels that it takes to know it all still.
    """
    old = npc.styles[style.id]
    updated = update_copy(book, with_story_of(npc, style), style)
    has_same_lessons = old.maneuvers == style.maneuvers and old.weapons == style.weapons
    is_taught_alike = has_same_lessons and old.method == style.method
    if is_taught_alike or style.id not in npc.knows(STYLE):
        return updated
    novice = _unlearn(book, updated, old)
    if Ledger(book, novice).faults:
        # It breaks a rule by the DM's choice, or has built on this style. Its lessons are kept.
        return updated
    maneuvers = book.in_learning_order(style.maneuvers)
    known = list_known(book, updated, style)
    if not is_master_of(npc, style):
        taught = list_open_lessons(book, style)
        maneuvers = [each for each in maneuvers if each in taught or each.id in known]
    maneuvers = sorted(maneuvers, key=lambda each: (each.rank, each.id not in known))
    if is_master_of(npc, style) and _knows_all(book, npc, book.in_learning_order(old.maneuvers)):
        for level in range(npc.level, find_top_level(book, npc.character_class) + 1):
            master = _retrain(book, with_level(book, novice, level), style, maneuvers)
            if _knows_all(book, master, maneuvers):
                return master
    return _retrain(book, novice, style, maneuvers)


def _unlearn(book: Rulebook, npc: Character, old: Style) -> Character:
    """Return it without the style's maneuvers, and without weapons that only the old style gave."""
    kept_weapons = set(list_usual_weapons(book, npc))
    kept_weapons.update(*(style.weapons for style in npc.styles.values()))
    dropped_weapons = set(old.weapons) - kept_weapons
    for lesson in npc.lessons:
        is_maneuver = lesson.kind == MANEUVER and lesson.style == old.id
        is_dropped = lesson.kind == WEAPON and lesson.subject in dropped_weapons
        if (is_maneuver or is_dropped) and not lesson.granted:
            npc = forget(npc, lesson)
    return npc


def _retrain(
    book: Rulebook, npc: Character, style: Style, maneuvers: Sequence[Maneuver]
) -> Character:
    is_armed_style = is_weapon_style(book, style)
    weapons = sorted(style.weapons, key=lambda each: each not in npc.knows(WEAPON))
    first_weapon = weapons[0] if weapons and is_armed_style else ""
    npc = learn_in_order(book, npc, list_style_lessons(book, style, maneuvers, first_weapon))
    needs_a_weapon = npc.style_in_use == style.id and npc.weapon_in_hand not in style.weapons
    if needs_a_weapon and first_weapon in npc.knows(WEAPON):
        npc = replace(npc, weapon_in_hand=first_weapon)
    return make_strong_enough(book, npc)


def mastery_level(book: Rulebook, style: Style, class_id: str) -> int | None:
    """Return the first level at which one of the class can know the whole style, if by level 20."""
    style = style.with_an_id()
    second_classes = book.classes[class_id].companions or ("",)
    levels = []
    for second_class in second_classes:
        novice = Character(character_class=class_id, level=1, second_class=second_class)
        novice = with_teacher(book, novice, style)
        try:
            levels.append(earliest_schedule(book, novice, [Goal(style.id)]).level)
        except RuleError:
            return None
    return max(levels)


def master_level(book: Rulebook, style: Style, class_id: str) -> int:
    """Return a master's usual level: enough for the whole style and, if it can be, for weapons."""
    level = (
        armed_mastery_level(book, style, class_id)
        or armed_mastery_level(book, style, class_id, whole_style_first=True)
        or LAST_PLANNED_LEVEL
    )
    return min(max(level, _LOWEST_MASTER_LEVEL), find_top_level(book, class_id))


def armed_mastery_level(
    book: Rulebook, style: Style, class_id: str, *, whole_style_first: bool = False
) -> int | None:
    """Return the first level at which an NPC has its class's weapons and the whole style too.

    With `whole_style_first`, it has only the weapons that its maneuvers need.
    """
    style = style.with_an_id()
    maneuvers = book.in_learning_order(style.maneuvers)
    top_level = find_top_level(book, class_id)
    levels = [1]
    for second_class in book.classes[class_id].companions or ("",):
        novice = Character(character_class=class_id, level=top_level, second_class=second_class)
        # Whichever weapons are rolled, they cost the same.
        adept = train_with_kit(
            book, Random(0), novice, style, maneuvers, whole_style_first=whole_style_first
        )
        if not _knows_all(book, adept, maneuvers):
            return None
        levels += [lesson.level for lesson in adept.lessons if lesson.kind == MANEUVER]
    return max(levels)


def find_top_level(book: Rulebook, class_id: str) -> int:
    return min(book.class_of(class_id).level_limit or LAST_PLANNED_LEVEL, LAST_PLANNED_LEVEL)


def _knows_all(book: Rulebook, character: Character, maneuvers: Sequence[Maneuver]) -> bool:
    return list_maneuvers_known(book, character) >= {maneuver.id for maneuver in maneuvers}


def _shuffle_within_ranks(rng: Random, maneuvers: Sequence[Maneuver]) -> list[Maneuver]:
    return sorted(maneuvers, key=lambda each: (each.rank, rng.random()))


def _roll_novice(book: Rulebook, rng: Random, class_id: str, level: int, name: str) -> Character:
    """Roll a character who has learned nothing yet."""
    companions = book.classes[class_id].companions
    second_class = rng.choice(companions) if companions else ""
    character = Character(
        name=name,
        character_class=class_id,
        level=level,
        second_class=second_class,
        played_by=DM,
    )
    abilities = _roll_abilities(rng, character_class(book, character))
    character = replace(character, abilities=abilities)
    hit_points = sum(level_gain(book, character, each).roll(rng) for each in range(1, level + 1))
    return replace(character, hit_points=min(hit_points, HIT_POINTS[-1]))


def _roll_abilities(rng: Random, own_class: CharacterClass) -> Abilities:
    """Roll six scores. The best go to the class's key abilities, and the rest fall at random."""
    order = [ability for ability in own_class.key_abilities if ability in ABILITIES]
    order += rng.sample(_ROLLING_ORDER, len(ABILITIES))
    rolls = sorted((_roll_score(rng) for _ in ABILITIES), reverse=True)
    scores = dict(zip(dict.fromkeys(order), rolls, strict=True))
    # Ruling: a score that is too low for the class is raised to its least.
    scores = {each: max(score, own_class.least_score(each)) for each, score in scores.items()}
    # This is rolled even when it isn't used, so that a seed keeps giving the same character.
    percentile = rng.randint(1, 100)
    is_exceptional = own_class.fighter_type and scores["strength"] == SCORES[-1]
    return Abilities(**scores, exceptional=percentile if is_exceptional else 0, extra={})


def _roll_score(rng: Random) -> int:
    """Roll 4d6, and drop the lowest."""
    dice = [rng.randint(1, 6) for _ in range(4)]
    return sum(dice) - min(dice)


def admit_pupil(book: Rulebook, character: Character, style: Style) -> tuple[Character, str]:
    """Return the character as one of the style's school, and what that means, to follow its name.

    A player decides when to spend a slot on it. An NPC knows it at once, if only by a gift.
    """
    if character.played_by == PLAYER:
        return with_teacher(book, character, style), "can now learn it, on the Plan tab"
    pupil, reason = take_up_style(book, character, style, early=True)
    if reason:
        granted = grant(book, pupil, Lesson(STYLE, style.id, pupil.level))
        return granted, "could not learn the style by the rules, so it is granted"
    return pupil, "knows the style, and none of its maneuvers yet"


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
