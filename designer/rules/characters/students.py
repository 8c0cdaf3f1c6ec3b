"""Characters who put every slot into one style."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, STYLE, WEAPON, Character, Lesson
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import (
    at_level,
    average_hit_points,
    default_second_class,
    learn,
    with_level,
    with_teacher,
)
from designer.rules.names import drop_isolates
from designer.rules.styles.fitness import count_beyond, lacks_weapon
from designer.rules.styles.numbers import is_weapon_style, style_numbers, weapon_as_taught
from designer.rules.styles.secrets import list_hidden


def make_student(
    book: Rulebook,
    style: Style,
    class_id: str,
    level: int,
    second_class: str = "",
    *,
    is_told_secrets: bool = True,
) -> Character:
    """Return the style's average student, who knows what can have been learned by that level."""
    style = style.with_an_id()
    second_class = second_class or default_second_class(book, class_id)
    student = Character(
        name=drop_isolates(student_title(book, style, class_id, level, second_class)),
        character_class=class_id,
        level=level,
        second_class=second_class,
        hit_points=average_hit_points(book, class_id, level, second_class),
    )
    maneuvers = book.in_learning_order(style.maneuvers)
    if not is_told_secrets:
        maneuvers = list_open_lessons(book, style)
    return train(book, student, style, maneuvers, _weapon_worth_a_slot(book, style))


def train_to_level(book: Rulebook, character: Character, level: int) -> Character:
    """Return it at that level, with any new slots put into its styles. It is told no secret."""
    hit_points = with_level(book, character, level).hit_points
    after = replace(at_level(book, character, level), hit_points=hit_points)
    if level > character.level:
        for style in after.styles.values():
            after = train(book, after, style, list_open_lessons(book, style))
    return replace(
        after, style_in_use=character.style_in_use, weapon_in_hand=character.weapon_in_hand
    )


def list_open_lessons(book: Rulebook, style: Style, known: Collection[str] = ()) -> list[Maneuver]:
    """Return the open maneuvers, but for those that need a secret to be learned first."""
    taught = book.in_learning_order(style.maneuvers)
    hidden = list_hidden(book, style, known)
    secrets = [each for each in taught if each.is_secret or each.id in hidden]
    if not secrets:
        return taught
    return [each for each in taught if each.rank <= secrets[0].rank and each not in secrets]


def student_title(
    book: Rulebook, style: Style | None, class_id: str, level: int, second_class: str = ""
) -> str:
    """Return "Level 5 fighter of Karate"."""
    title = f"Level {level} {book.class_of(class_id, second_class).title.lower()}"
    return f"{title} of {style.title}" if style else title


def train(
    book: Rulebook,
    character: Character,
    style: Style,
    maneuvers: Sequence[Maneuver],
    first_weapon: str = "",
) -> Character:
    """Return the character with the style, those maneuvers and then its weapons, each learned as
    early as the rules allow, and as far as its level reaches.
    """
    wanted = list_style_lessons(book, style, maneuvers, first_weapon)
    character = learn_in_order(book, with_teacher(book, character, style), wanted)
    weapons = [each for each in character.knows(WEAPON) if each in style.weapons]
    weapons.sort(key=lambda weapon: count_beyond(book, [weapon], maneuvers))
    in_hand = weapons[0] if weapons and is_weapon_style(book, style) else ""
    return replace(character, style_in_use=style.id, weapon_in_hand=in_hand)


def list_style_lessons(
    book: Rulebook, style: Style, maneuvers: Sequence[Maneuver], first_weapon: str = ""
) -> list[Lesson]:
    """Return the style, those maneuvers and its weapons, in the order that a pupil takes them."""
    wanted = [Lesson(STYLE, style.id)]
    if first_weapon:
        wanted.append(Lesson(WEAPON, first_weapon))
    weapons = sorted(style.weapons, key=lambda weapon: count_beyond(book, [weapon], maneuvers))
    for maneuver in maneuvers:
        learned = [each.subject for each in wanted if each.kind == WEAPON]
        if lacks_weapon(book, learned, maneuver):
            suitable = [each for each in weapons if not lacks_weapon(book, [each], maneuver)]
            wanted += [Lesson(WEAPON, each) for each in suitable[:1]]
        wanted.append(Lesson(MANEUVER, maneuver.id, style=style.id))
    return wanted + [Lesson(WEAPON, weapon) for weapon in style.weapons]


def learn_in_order(book: Rulebook, character: Character, wanted: Sequence[Lesson]) -> Character:
    """Learn each as early as can be, and stop at the first that the character has no slot for."""
    ledger = Ledger(book, character)
    level = 1
    for lesson in wanted:
        while level <= character.level and not _has_no_need_of(ledger, lesson, level):
            tried = Ledger(book, learn(book, ledger.character, [replace(lesson, level=level)]))
            if tried.faults:
                level += 1
            else:
                ledger = tried
    return ledger.character


def _has_no_need_of(ledger: Ledger, lesson: Lesson, level: int) -> bool:
    """What the class gives only at a later level is still worth learning at this one."""
    is_learned = any(each.key == lesson.key for each in ledger.character.lessons)
    return is_learned or ledger.knows(lesson.kind, lesson.subject, level)


def _weapon_worth_a_slot(book: Rulebook, style: Style) -> str:
    """Return the id of the style's best weapon, if it hits harder than the student's own blows."""
    weapons = [book.weapons[each] for each in style.weapons if each in book.weapons]
    damage = style_numbers(book, style).damage
    if not weapons or damage is None:
        return ""
    taught = [weapon_as_taught(book, style, weapon) for weapon in weapons]
    maneuvers = book.in_learning_order(style.maneuvers)
    best = max(
        taught, key=lambda each: (-count_beyond(book, [each.id], maneuvers), each.damage.mean)
    )
    return best.id if best.damage.mean > damage.unarmed.mean else ""
