"""The one gate for secrets. Whatever is made for a player is made from what comes out of it.

It reads only the thing in hand, and the entries that the thing uses. `fights/secret_marks.py` sees
to it that every copy has its marks.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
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
    Plan,
    rename_in_combinations,
    rewrite_history,
)
from designer.rules.characters.costs import list_maneuvers_known
from designer.rules.characters.house_entries import carried_entries
from designer.rules.characters.ledger import Ledger, rank_lesson
from designer.rules.characters.planner import plan_ledger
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
_Lessons = tuple[Lesson, ...]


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
    if any(stand_ins.values()):
        # What is learned under one id would still seem to be planned under another.
        plans = [replace(plan, lessons=character.pending(plan)) for plan in character.plans]
        character = replace(character, plans=tuple(plans))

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
    copy = replace(
        without_secret_text(rewrite_history(character, hide_lesson, hide_goal)),
        trainings=tuple(trainings),
        skills=skills,
        used_today=tuple(each for each in character.used_today if each not in all_hidden),
        custom=_keep_maneuvers(character.custom, set(named) - all_hidden),
    )
    meanings = {
        stand_in: Goal(style_id, maneuver)
        for style_id, chosen in stand_ins.items()
        for maneuver, stand_in in chosen.items()
    }
    return _keep_legal(book, character, copy, meanings) if meanings else copy


def _keep_legal(
    book: Rulebook, character: Character, copy: Character, meanings: Mapping[str, Goal]
) -> Character:
    """One lesson may serve two styles, and in the copy its maneuver has another id in each."""

    def tally_past(lessons: _Lessons) -> Ledger:
        return Ledger(book, replace(copy, lessons=lessons))

    def tally_plan(lessons: _Lessons) -> Ledger:
        return plan_ledger(book, copy, Plan(lessons=lessons))

    learned = _fill_gaps(Ledger(book, character), tally_past, copy.lessons, (), meanings)
    copy = replace(copy, lessons=learned)
    plans = []
    for whole, plan in zip(character.plans, copy.plans, strict=True):
        truth = plan_ledger(book, character, whole)
        planned = _fill_gaps(truth, tally_plan, plan.lessons, plan.goals, meanings)
        plans.append(replace(plan, lessons=planned))
    return replace(copy, plans=tuple(plans))


def _fill_gaps(
    truth: Ledger,
    tally: Callable[[_Lessons], Ledger],
    lessons: _Lessons,
    goals: Iterable[Goal],
    meanings: Mapping[str, Goal],
) -> _Lessons:
    """Grant what only seems to be missing. Its date is when it is needed, which tells nothing."""
    ledger = tally(lessons)
    for level, need in _list_needs(ledger, goals):
        meant = meanings.get(need.maneuver, need)
        is_known = truth.knows(MANEUVER, meant.maneuver, level)
        if is_known and not ledger.knows(MANEUVER, need.maneuver, level):
            gift = Lesson(MANEUVER, need.maneuver, level, meant.style, granted=True)
            twins = [key for key, each in meanings.items() if each.maneuver == need.maneuver]
            tries = _offer_swaps(lessons, gift, twins)
            legal = (each for each in tries if not tally(each).worse_than(ledger))
            lessons = next(legal, (*lessons, gift))
            ledger = tally(lessons)
    return lessons


def _offer_swaps(lessons: _Lessons, gift: Lesson, twins: Collection[str]) -> Iterator[_Lessons]:
    """An open maneuver as a gift hints at the secret. Yield ways to give it its stand-in's slot."""
    for twin in lessons:
        if twin.subject in twins and not twin.granted:
            freed = [replace(each, granted=True) if each == twin else each for each in lessons]
            for level in range(gift.level, twin.level - 1, -1):
                yield (*freed, replace(gift, level=level, granted=False))


def _list_needs(ledger: Ledger, goals: Iterable[Goal]) -> Iterator[tuple[int, Goal]]:
    """Yield each maneuver that a lesson or a goal waits for, with the level, the earliest first."""
    book = ledger.book
    styles = ledger.character.styles
    level = 1
    for entry in ledger.entries:
        lesson = entry.lesson
        level = lesson.level
        if lesson.school in styles and not lesson.granted:
            for each in book.in_learning_order(styles[lesson.school].maneuvers):
                if each.rank < rank_lesson(book, ledger.character, lesson):
                    yield level, Goal(lesson.school, each.id)
    for goal in goals:
        for maneuver in styles[goal.style].maneuvers if goal.style in styles else ():
            if goal.maneuver in ("", maneuver):
                yield level, Goal(goal.style, maneuver)


def _keep_maneuvers(entries: Entries, ids: Collection[str]) -> Entries:
    methods = {each.method for each in entries.maneuvers if each.id in ids}
    return keep_entries(entries, ids, methods)


def _drop_keys(by_skill: Mapping[str, int], hidden: Collection[str]) -> dict[str, int]:
    return {skill: number for skill, number in by_skill.items() if skill not in hidden}
