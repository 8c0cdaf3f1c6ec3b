"""Rolling legal characters and names for the DM, and retraining them when their style changes."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from designer.rules.book.classes import ABILITIES, SCORES, Abilities, CharacterClass
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Culture, Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    DM,
    HIT_POINTS,
    MANEUVER,
    PLAYER,
    STYLE,
    WEAPON,
    Character,
    Goal,
    Lesson,
)
from designer.rules.characters.copies import list_differences, update_copy
from designer.rules.characters.costs import character_class, list_maneuvers_known
from designer.rules.characters.kits import list_usual_weapons, make_strong_enough, train_with_kit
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
from designer.rules.characters.students import learn_in_order, list_open_lessons, list_style_lessons
from designer.rules.errors import RuleError, require_among
from designer.rules.styles.numbers import is_weapon_style

_LOWEST_MASTER_LEVEL = 7
# In any other order, a seed would give other scores than it has.
_ROLLING_ORDER = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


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
