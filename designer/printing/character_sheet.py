"""A character's sheet: all that a player needs to play with the app closed."""

from designer.printing.attack_tables import typeset_attacks, write_number
from designer.printing.entries import typeset_maneuver, typeset_natural_20
from designer.printing.face import Face, Strip
from designer.printing.fighter_frame import make_frame_with_styles
from designer.printing.frame import Stat
from designer.printing.stock import Stock
from designer.printing.tallies import make_hit_points_panel, typeset_uses
from designer.printing.typesetter import Column, Typesetter
from designer.printing.units import POINT
from designer.rules import Character, Rulebook, Style, check_character
from designer.rules.book.classes import ABILITIES
from designer.rules.characters.character import MANEUVER, STYLE, Lesson
from designer.rules.characters.house_marks import house_marks
from designer.rules.characters.ledger import Ledger
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.sheet import fighter_of, usable_styles
from designer.rules.names import write_name
from designer.rules.text.armor import describe_armor_in_style, name_armor
from designer.rules.text.attack_lines import list_attack_lines
from designer.rules.text.class_features import ClassLine, list_class_lines
from designer.rules.text.known_maneuvers import ManeuverGroup, list_maneuver_groups
from designer.rules.text.next_lessons import tell_next_lessons, tell_slots
from designer.rules.text.vitals import Vitals, find_vitals

_USUAL_SAVE = "A maneuver's save is against paralyzation, unless it names another."


def lay_out_sheet(book: Rulebook, character: Character, rules: str, stock: Stock) -> list[Face]:
    profile = Profile(book, fighter_of(book, character))
    vitals = find_vitals(book, character)
    frame = make_frame_with_styles(book, character, stock, vitals)
    stats = [
        Stat("AC", write_number(vitals.armor_class), 1),
        Stat("Move", f'{vitals.movement}"', 1),
    ]
    if stock.is_page:
        stats += [Stat(name, score, 1) for name, score in _scores_of(character).items()]
    stat_row = frame.make_stat_row(stats)
    hit_points = make_hit_points_panel(stock, frame.ink, character.hit_points, stock.is_page)
    attack_lines = list_attack_lines(book, character, rules)
    class_lines = list_class_lines(book, character)
    groups = list_maneuver_groups(book, character)
    ledger = Ledger(book, character)
    next_lessons = tell_next_lessons(ledger)
    errors = " ".join(task.message for task in check_character(book, character))

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = [stat_row, hit_points]
        strips += _typeset_scores_and_saves(setter, character, vitals)
        strips += setter.fact("Armor", _describe_armor(character, profile), space=0.4)
        strips += setter.fact("Breaks the rules.", errors)
        strips += setter.fact("House rules:", ", ".join(house_marks(book, character)))
        strips += setter.section("Attacks")
        strips += typeset_attacks(setter, attack_lines)
        if vitals.is_martial:
            strips += typeset_natural_20(setter, book)
        strips += _typeset_class(setter, class_lines)
        for group in groups:
            strips += _typeset_group(setter, book, group)
        if groups:
            strips += setter.paragraph(setter.aside(_USUAL_SAVE), space=0.4)
        strips += setter.section("Training")
        strips += _typeset_training(setter, ledger)
        strips += setter.fact("Next", next_lessons)
        if character.notes.strip():
            strips += setter.section("Notes")
            strips += setter.prose(character.notes)
        return strips

    return frame.flow(typeset, largest=11 * POINT)


def _describe_armor(character: Character, profile: Profile) -> str:
    name = name_armor(profile.book, character)
    return f"{name}. {describe_armor_in_style(profile)}".strip() if name else "None."


def _scores_of(character: Character) -> dict[str, str]:
    """Return the ability scores by their short names, such as "Str"."""
    return {ability[:3].title(): character.abilities.written(ability) for ability in ABILITIES}


def _typeset_scores_and_saves(
    setter: Typesetter, character: Character, vitals: Vitals
) -> list[Strip]:
    """A page has its scores at the top, and room for a table of saves."""
    saves = {danger: str(save) for danger, save in vitals.saves.items()}
    if not setter.stock.is_page:
        scores = setter.fact("Scores", _write_pairs(_scores_of(character)))
        return scores + setter.fact("Saves", _write_pairs(saves))
    columns = [Column("Against", 0.7)]
    columns += [Column(danger.capitalize(), 1, is_centred=True) for danger in saves]
    return setter.table(columns, [[setter.run("Save", "bold"), *saves.values()]])


def _write_pairs(values: dict[str, str]) -> str:
    return ", ".join(f"{name}\N{NBSP}{value}" for name, value in values.items())


def _typeset_class(setter: Typesetter, lines: list[ClassLine]) -> list[Strip]:
    if not lines:
        return []
    has_ki = any(line.uses for line in lines)
    strips = setter.section("Ki and class abilities" if has_ki else "Class abilities")
    for line in lines:
        if line.uses:
            strips += typeset_uses(setter, line.name, line.uses, line.text)
        else:
            strips += setter.fact(line.name, line.text)
    return strips


def _typeset_group(setter: Typesetter, book: Rulebook, group: ManeuverGroup) -> list[Strip]:
    strips = setter.section(f"{group.style} maneuvers" if group.style else "Other maneuvers")
    for maneuver, why_idle in group.maneuvers:
        strips += typeset_maneuver(setter, book, maneuver, group.figures)
        if why_idle:
            strips += setter.fact("Not usable now.", why_idle, space=0)
    return strips


def _typeset_training(setter: Typesetter, ledger: Ledger) -> list[Strip]:
    level = ledger.character.level
    learned = [entry.lesson for entry in ledger.entries if entry.lesson.level <= level]
    strips = []
    for style in usable_styles(ledger.character).values():
        strips += setter.fact(style.title, _describe_training(ledger, style, learned))
    others = [lesson for lesson in learned if not lesson.school]
    strips += setter.fact("Other slots", _write_lessons(ledger, others))
    slots = (setter.lead_in("Slots"), setter.run(f"{tell_slots(ledger)} "))
    key = setter.aside("Brackets give the level learned." if learned else "")
    return strips + setter.paragraph((*slots, key), space=0.15)


def _describe_training(ledger: Ledger, style: Style, learned: list[Lesson]) -> str:
    """Say how the style was learned, and the maneuvers learned in it."""
    lessons = [lesson for lesson in learned if lesson.school == style.id]
    history = f"from level {ledger.since(STYLE, style.id)}"
    master = write_name(ledger.character.training(style.id).master)
    if master:
        history += f" under {master}"
    if any(lesson.kind == STYLE and lesson.granted for lesson in lessons):
        history += ", granted"
    maneuvers = [lesson for lesson in lessons if lesson.kind == MANEUVER]
    return f"{history}. {_write_lessons(ledger, maneuvers)}"


def _write_lessons(ledger: Ledger, lessons: list[Lesson]) -> str:
    parts = []
    for lesson in lessons:
        granted = ", granted" if lesson.granted else ""
        parts.append(f"{ledger.name(lesson)} ({lesson.level}{granted})")
    return ", ".join(parts)
