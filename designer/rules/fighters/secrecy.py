"""The one gate for secrets. Whatever is made for a player is made from what comes out of it.

It reads only the thing in hand, and the entries that the thing uses. `fights/secret_marks.py` sees
to it that every copy has its marks.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar, cast

from designer.rules.book.entries import Entries
from designer.rules.book.house_rules import HouseRules, as_printed, with_guests
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    MANEUVER,
    PLAYER,
    Character,
    Goal,
    Lesson,
    rename_in_combinations,
    rewrite_history,
)
from designer.rules.characters.costs import list_maneuvers_known
from designer.rules.characters.house_entries import carried_entries
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import make_fresh
from designer.rules.styles.secret_labels import without_secret_text
from designer.rules.styles.secrets import (
    choose_stand_ins,
    is_kept_secret,
    keep_entries,
    list_hidden,
    players_copy,
)

Shared = TypeVar("Shared", bound=Style | Character | Foe | HouseRules)


def hide_secrets(book: Rulebook, thing: Shared, known: Collection[str] | None = None) -> Shared:
    """Return the player's copy. It equals the thing if there is nothing to hide.

    A player's character shows the secrets that it has learned or, for other readers, only those of
    them that are `known` to all.
    """
    copy: object = thing
    book = _add_carried_entries(book, copy)
    if isinstance(copy, Character):
        shown = list_known_to_player(book, copy)
        copy = _hide_from_character(book, copy, shown if known is None else shown & set(known))
        if copy.played_by != PLAYER and not copy.is_in_party:
            copy = make_fresh(copy)
    elif isinstance(copy, Foe):
        copy = _hide_from_foe(book, copy)
    elif isinstance(copy, Style):
        copy = players_copy(book, copy)
    elif isinstance(copy, HouseRules):
        copy = _hide_from_house(book, copy)
    return cast(Shared, copy)


def list_secret_maneuvers(book: Rulebook, who: Character | Foe) -> set[str]:
    """Return the ids of the maneuvers of its own that the players may not hear of."""
    if isinstance(who, Foe):
        return _list_secrets_among(book, [who.style] if who.style else [], who.known)
    secrets = _list_secrets_among(book, who.styles.values(), _list_lessons(who))
    return secrets - list_known_to_player(book, who)


def list_known_to_player(book: Rulebook, character: Character) -> set[str]:
    """Return the maneuvers that are no secret to the character's player, if it has one."""
    return list_maneuvers_known(book, character) if character.played_by == PLAYER else set()


def _add_carried_entries(book: Rulebook, thing: object) -> Rulebook:
    if isinstance(thing, Foe):
        return with_guests(_add_carried_entries(book, thing.style), thing.custom)
    if isinstance(thing, Style | Character):
        return with_guests(book, carried_entries(thing))
    return book


def _list_secrets_among(book: Rulebook, styles: Iterable[Style], others: Iterable[str]) -> set[str]:
    secrets = {each for each in others if is_kept_secret(book, each)}
    return secrets.union(*(list_hidden(book, style) for style in styles))


def _list_lessons(character: Character) -> list[str]:
    """Return the id of each maneuver that it names outside its styles."""
    named = [*character.skills.levels, *character.skills.repeats]
    lessons = list(character.lessons)
    for plan in character.plans:
        lessons += plan.lessons
        named += [goal.maneuver for goal in plan.goals]
    return [*named, *(lesson.subject for lesson in lessons if lesson.kind == MANEUVER)]


def _hide_from_house(book: Rulebook, house: HouseRules) -> HouseRules:
    entries = house.entries
    secret_methods = {method.id for method in entries.methods if method.secret}
    told = [each for each in entries.maneuvers if not each.secret]
    told = [each for each in told if each.method not in secret_methods]
    # A method that has nothing but secrets would hint at them.
    hints = {each.method for each in entries.maneuvers} - {each.method for each in told}
    hints -= as_printed(book).methods.keys()
    kept = {method.id for method in entries.methods} - hints - secret_methods
    entries = keep_entries(entries, {each.id for each in told}, kept)
    copy = replace(without_secret_text(house), entries=entries)
    return house if copy == house else replace(copy, extra={})


def _hide_from_foe(book: Rulebook, foe: Foe) -> Foe:
    style = players_copy(book, foe.style) if foe.style else None
    stand_ins = choose_stand_ins(book, foe.style) if foe.style else {}
    known = [stand_ins.get(each, each) for each in foe.known]
    secrets = list_secret_maneuvers(book, foe)
    told = tuple(each for each in known if each not in secrets)
    custom = _keep_maneuvers(foe.custom, told)
    return replace(without_secret_text(foe), style=style, known=told, custom=custom)


def _hide_from_character(book: Rulebook, character: Character, shown: set[str]) -> Character:
    named = _list_lessons(character)
    house_secrets = {each for each in named if is_kept_secret(book, each)} - shown
    # What is hidden of each style. Another style may teach the same printed maneuver openly.
    stand_ins = {key: choose_stand_ins(book, each, shown) for key, each in character.styles.items()}
    hidden_in = {key: list_hidden(book, each, shown) for key, each in character.styles.items()}
    all_hidden = house_secrets.union(*hidden_in.values())

    def disguise(style_id: str, maneuver: str) -> str | None:
        """Return the id to show. A secret that the style doesn't teach has none."""
        if maneuver in house_secrets or maneuver in hidden_in.get(style_id, all_hidden):
            return stand_ins.get(style_id, {}).get(maneuver)
        return maneuver

    def hide_lesson(lesson: Lesson) -> Lesson | None:
        if lesson.kind != MANEUVER:
            return lesson
        subject = disguise(lesson.style, lesson.subject)
        return None if subject is None else replace(lesson, subject=subject)

    def hide_goal(goal: Goal) -> Goal | None:
        maneuver = disguise(goal.style, goal.maneuver)
        return None if maneuver is None else replace(goal, maneuver=maneuver)

    # A planned combination waits for the stand-ins of its sources, and has none of its own.
    renames: dict[str, str] = {}
    for style_id, chosen in stand_ins.items():
        if not character.is_yet_to_combine(style_id):
            renames |= chosen
    trainings = [
        without_secret_text(each.with_style(players_copy(book, each.style, shown)))
        for each in rename_in_combinations(character, renames).trainings
    ]
    skills = replace(
        character.skills,
        levels=_drop_keys(character.skills.levels, all_hidden),
        repeats=_drop_keys(character.skills.repeats, all_hidden),
    )
    return replace(
        without_secret_text(rewrite_history(character, hide_lesson, hide_goal)),
        trainings=tuple(trainings),
        skills=skills,
        used_today=tuple(each for each in character.used_today if each not in all_hidden),
        custom=_keep_maneuvers(character.custom, set(named) - all_hidden),
    )


def _keep_maneuvers(entries: Entries, ids: Collection[str]) -> Entries:
    methods = {each.method for each in entries.maneuvers if each.id in ids}
    return keep_entries(entries, ids, methods)


def _drop_keys(by_skill: Mapping[str, int], hidden: Collection[str]) -> dict[str, int]:
    return {skill: number for skill, number in by_skill.items() if skill not in hidden}
