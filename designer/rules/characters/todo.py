"""What a character has left to do, and every rule that it breaks."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from designer.rules.book.classes import ABILITIES
from designer.rules.book.gear import SHIELD
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.spelling import list_spellings, to_id
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    OTHER,
    SPECIALIZATION,
    STYLE,
    WEAPON,
    Character,
    Lesson,
)
from designer.rules.characters.copies import list_differences, update_copy
from designer.rules.characters.gear import make_outfit, take_off
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import (
    average_at_level,
    forget,
    grant,
    learn,
    learn_early,
    possible_hit_points,
    why_not,
    with_abilities,
    with_level,
)
from designer.rules.characters.planner import aim_at, plan_ledger
from designer.rules.characters.steps import list_steps
from designer.rules.errors import RuleError, quote_input
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.styles.fixes import Severity
from designer.rules.words import count_noun, join_words

# A name in a remedy's label has to fit on a button.
LONGEST_LABEL = 30
# Of the lessons that are ready, so many get a button.
MOST_READY = 4


@frozen
class Task:
    code: str
    severity: Severity
    message: str
    # A label, and the character as it is afterwards.
    remedies: tuple[tuple[str, Character], ...] = ()
    # The id of the style that it is about, if one.
    style: str = ""


def check_character(book: Rulebook, character: Character) -> list[Task]:
    """Return a task for every rule that the character breaks."""
    ledger = Ledger(book, character)
    return [*_check_class(book, character), *_check_lesson_levels(ledger), *_check_lessons(ledger)]


def breaks_rules(book: Rulebook, character: Character) -> bool:
    """Return whether `check_character` finds anything, without the work of finding remedies."""
    if any(lesson.level > character.level for lesson in character.lessons):
        return True
    return any(_check_class(book, character)) or bool(Ledger(book, character).faults)


def list_tasks(book: Rulebook, character: Character, library: Mapping[str, Style]) -> list[Task]:
    ledger = Ledger(book, character)
    of_plan = list(_check_plan(ledger))
    is_plan_due = any(task.code == "plan-due" for task in of_plan)
    due = character.list_due(character.level) if is_plan_due else []
    return [
        *check_character(book, character),
        *_check_class_limits(ledger),
        *list_gear_tasks(ledger),
        *_check_style_copies(book, character, library),
        *of_plan,
        *_check_for_gaps(ledger),
        *_check_for_spending(ledger, due),
    ]


def ready_lessons(book: Rulebook, character: Character) -> list[Lesson]:
    """Return what can be learned now. A shared maneuver comes from the first style to offer it."""
    ready = []
    for style_id in character.styles:
        steps = list_steps(book, character, style_id)
        ready += [step.lesson for step in steps if step.state == "ready"]
    last_to_first = {lesson.key: lesson for lesson in reversed(ready)}
    return list(reversed(last_to_first.values()))


def _check_class(book: Rulebook, character: Character) -> Iterator[Task]:
    own_class = book.classes.get(character.character_class)
    if own_class is None:
        message = f'The rules have no class called "{character.character_class}".'
        remedies = []
        typed = character.character_class.lower()
        for meant in get_close_matches(typed, list(book.listed.classes), n=1):
            label = f"Make it {shorten(book.classes[meant].title, LONGEST_LABEL)}"
            remedies.append((label, replace(character, character_class=meant)))
        yield Task("unknown-class", "error", message, tuple(remedies))
    elif own_class.companions and not own_class.goes_with(character.second_class):
        companions = [book.classes[each] for each in own_class.companions if each in book.classes]
        names = [companion.title.lower() for companion in companions]
        message = f"A {own_class.title.lower()} is always also a {join_words(names, 'or')}."
        yield Task("second-class", "error", message)


def _check_class_limits(ledger: Ledger) -> Iterator[Task]:
    """Yield a warning for a level, scores or hit points that the class can't have."""
    book = ledger.book
    character = ledger.character
    class_name = ledger.own_class.title.lower()
    limit = ledger.own_class.level_limit
    if limit and character.level > limit:
        message = f"No {class_name} can rise above level {limit}."
        remedy = (f"Back to level {limit}", with_level(book, character, limit))
        yield Task("level-limit", "warning", message, (remedy,))

    scores = character.abilities
    least = {ability: ledger.own_class.least_score(ability) for ability in ABILITIES}
    lacking = {each: score for each, score in least.items() if getattr(scores, each) < score}
    if lacking:
        needs = join_words(f"{ability.title()} {score}" for ability, score in lacking.items())
        message = f"A {class_name} needs at least {needs}."
        raised = with_abilities(book, character, replace(scores, **lacking, extra=scores.extra))
        label = "Raise the score" if len(lacking) == 1 else "Raise the scores"
        yield Task("low-scores", "warning", message, ((label, raised),))

    hit_points = character.hit_points
    most = possible_hit_points(book, character)[-1]
    if character.character_class in book.classes and hit_points > most:
        level = character.level
        message = f"{hit_points} hit points is more than the dice can give by level {level}."
        remedy = (f"Take the most, {most}", replace(character, hit_points=most))
        yield Task("many-hit-points", "warning", message, (remedy,))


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
        remedy = ("Take it off", take_off(character, armor_id))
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
    for lesson in character.lessons:
        if lesson.kind != WEAPON or lesson.level > character.level:
            continue
        weapon = ledger.book.weapons.get(lesson.subject)
        if weapon and weapon.exclusive and weapon.id not in allowed:
            message = (
                f"The {weapon.title.lower()} is a martial arts weapon, "
                "and the character knows no style that teaches it."
            )
            yield Task("weapon-without-style", "warning", message, _grant_or_forget(ledger, lesson))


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


def _check_lesson_levels(ledger: Ledger) -> Iterator[Task]:
    character = ledger.character
    too_high = [lesson for lesson in character.lessons if lesson.level > character.level]
    if not too_high:
        return
    message = (
        f"Learned above level {character.level}, so kept but not in use: "
        f"{join_words(map(ledger.name, too_high))}."
    )
    highest = max(lesson.level for lesson in too_high)
    remedies = (
        (f"Back to level {highest}", replace(character, level=highest)),
        ("Move to the plan", _move_to_plan(character, too_high)),
    )
    yield Task("above-level", "error", message, remedies)


def _move_to_plan(character: Character, lessons: list[Lesson]) -> Character:
    kept = tuple(lesson for lesson in character.lessons if lesson not in lessons)
    character = replace(character, lessons=kept)
    moved = tuple(replace(lesson, granted=False) for lesson in lessons)
    planned = character.pending(character.plan) + moved
    return character.with_plan(replace(character.plan, lessons=planned))


def _check_lessons(ledger: Ledger) -> Iterator[Task]:
    overspent = [fault for fault in ledger.faults if fault.code == "overspent"]
    for fault in ledger.faults:
        # One lack of slots shows at every later level too.
        if fault in overspent[1:]:
            continue
        yield Task(fault.code, "error", fault.message, _grant_or_forget(ledger, fault.lesson))


def _grant_or_forget(ledger: Ledger, lesson: Lesson) -> tuple[tuple[str, Character], ...]:
    name = shorten(ledger.name(lesson), LONGEST_LABEL)
    return (
        (f"Grant {name}", grant(ledger.book, ledger.character, lesson)),
        ("Forget it", forget(ledger.character, lesson)),
    )


def _check_style_copies(
    book: Rulebook, character: Character, library: Mapping[str, Style]
) -> Iterator[Task]:
    for style in character.styles.values():
        if character.is_yet_to_combine(style.id):
            continue
        newer = library.get(style.id)
        if newer is None:
            message = f"{style.title} is not in your library. The character keeps its own copy."
            yield Task("style-missing", "note", message, style=style.id)
        elif newer != style:
            changes = list_differences(book, character, newer)
            if changes:
                message = f"The library's {style.title} differs. {'. '.join(changes)}."
                remedy = ("Update the style", update_copy(book, character, newer))
                yield Task("style-changed", "warning", message, (remedy,), style=style.id)


def _check_plan(ledger: Ledger) -> Iterator[Task]:
    book = ledger.book
    character = ledger.character
    if reason := plan_ledger(book, character).why_worse(ledger):
        remedies = []
        with suppress(RuleError):
            remedies.append(("Plan again", aim_at(book, character, character.plan.goals)))
        message = f"{character.plan.title} no longer works. {reason}"
        yield Task("plan-broken", "warning", message, tuple(remedies))
        return
    due = character.list_due(character.level)
    if due and not why_not(book, character, due):
        message = f"Due in {character.plan.title}: {join_words(map(ledger.name, due))}."
        label = "Learn it" if len(due) == 1 else "Learn them"
        remedy = (label, learn(book, character, due))
        yield Task("plan-due", "note", message, (remedy,))


def _check_for_gaps(ledger: Ledger) -> Iterator[Task]:
    """Yield a note for each thing that the player has yet to fill in or spend."""
    character = ledger.character
    own_class = ledger.own_class
    class_name = own_class.title.lower()
    if not character.trainings:
        yield Task("no-style", "note", "The character has no martial arts style yet.")
    average = average_at_level(ledger.book, character, character.level)
    if character.hit_points < average / 2:
        message = f"{character.hit_points} hit points is few for level {character.level}."
        remedy = (f"Take the average, {average}", replace(character, hit_points=average))
        yield Task("few-hit-points", "note", message, (remedy,))
    if own_class.chooses and not character.chosen_style and not character.chosen_weapon:
        yield Task("no-choice", "note", f"A {class_name} has a chosen weapon or style.")
    if own_class.favors_a_weapon and character.knows(WEAPON) and not character.chosen_weapon:
        yield Task("no-choice", "note", f"A {class_name} has one chosen weapon.")


def _check_for_spending(ledger: Ledger, due: list[Lesson]) -> Iterator[Task]:
    """Yield the lessons that are ready, and the slots left. Those `due` have a button already."""
    listed = {lesson.key for lesson in due}
    ready = [
        each for each in ready_lessons(ledger.book, ledger.character) if each.key not in listed
    ]
    remedies = []
    for lesson in ready[:MOST_READY]:
        learned = learn_early(ledger.book, ledger.character, lesson)
        remedies.append((f"Learn {shorten(ledger.name(lesson), LONGEST_LABEL)}", learned))
    if ready:
        rest = " The Plan tab has them all." if len(ready) > MOST_READY else ""
        verb = "is" if len(ready) == 1 else "are"
        message = f"{count_noun(len(ready), 'lesson')} {verb} ready to learn.{rest}"
        yield Task("ready", "note", message, tuple(remedies))
    saved = ledger.saved(ledger.character.level)
    if saved > 0:
        slots = count_noun(saved, "proficiency slot")
        yield Task("unspent", "note", f"You have {slots} to spend or save.")
