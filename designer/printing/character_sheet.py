"""A character's sheet, for play with the app closed, and the page of its plan."""

from collections.abc import Mapping

from designer.printing.entries import typeset_maneuver, typeset_natural_20
from designer.printing.fighter_parts import (
    make_character_frame,
    make_frame_with_styles,
    make_hit_points_panel,
    typeset_attacks,
    typeset_uses,
)
from designer.printing.layout.face import Face, Strip
from designer.printing.layout.frame import Stat
from designer.printing.layout.stock import POINT, Stock
from designer.printing.layout.text import TextRun
from designer.printing.layout.typesetter import Column, TableCell, Typesetter
from designer.rules import Character, Rulebook, Style, check_character
from designer.rules.characters.character import MANEUVER, STYLE, Lesson
from designer.rules.characters.house_entries import tell_house_rules
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.steps import (
    COMBINING_NOTE,
    LevelRow,
    Milestone,
    build_timeline,
    describe_goals,
)
from designer.rules.fighters.sheet import rank_of, usable_styles
from designer.rules.names import write_name
from designer.rules.text.abilities import ManeuverGroup
from designer.rules.text.sheet import Sheet, make_sheet, name_armor, tell_next_lessons, tell_slots
from designer.rules.words import write_number

_USUAL_SAVE = "A maneuver's save is against paralyzation, unless it names another."
_KEY = "The numbers are proficiency slots. What is in bold is still to be learned."


def lay_out_sheet(book: Rulebook, character: Character, rules: str, stock: Stock) -> list[Face]:
    sheet = make_sheet(book, character, rules)
    frame = make_frame_with_styles(book, character, stock, sheet)
    stats = [Stat("AC", write_number(sheet.armor_class.value), 1)]
    if sheet.movement:
        stats.append(Stat("Move", f'{sheet.movement.value}"', 1))
    if stock.is_page:
        stats += [Stat(name, score, 1) for name, score in sheet.scores.items()]
    stat_row = frame.make_stat_row(stats)
    hit_points = make_hit_points_panel(stock, frame.ink, sheet, has_pencil_room=stock.is_page)
    armor = f"{name_armor(sheet.armor)}. {sheet.armor_in_style}".strip() if sheet.armor else "None."
    ledger = Ledger(book, character)
    next_lessons = tell_next_lessons(ledger)
    errors = " ".join(task.message for task in check_character(book, character))

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = [stat_row, hit_points]
        strips += _typeset_scores_and_saves(setter, sheet)
        strips += setter.fact("Armor", armor, space=0.4)
        strips += setter.fact("Breaks the rules.", errors)
        if house_rules := tell_house_rules(book, character):
            strips += setter.paragraph(house_rules, space=0.15)
        strips += setter.section("Attacks")
        strips += typeset_attacks(setter, sheet, sheet.attacks)
        if sheet.is_martial:
            strips += typeset_natural_20(setter, book)
        skills = []
        for skill in sheet.skills:
            skills += setter.fact(skill.label, f"{skill.value}.")
        strips += setter.under("Multiverser skills", skills)
        strips += _typeset_class(setter, sheet)
        for group in sheet.groups:
            strips += _typeset_group(setter, group)
        if sheet.groups:
            strips += setter.paragraph(setter.aside(_USUAL_SAVE), space=0.4)
        strips += setter.section("Training")
        strips += _typeset_training(setter, ledger)
        strips += setter.fact("Next", next_lessons)
        strips += setter.notes("Notes", character.notes)
        strips += setter.notes("Secret notes", character.secret_notes)
        return strips

    return frame.flow(typeset, largest=11 * POINT)


def _typeset_scores_and_saves(setter: Typesetter, sheet: Sheet) -> list[Strip]:
    """A page has its scores at the top, and room for a table of saves."""
    saves = {danger: str(save.value) for danger, save in sheet.saves.items()}
    if not setter.stock.is_page:
        scores = setter.fact("Scores", _write_pairs(sheet.scores))
        return scores + setter.fact("Saves", _write_pairs(saves))
    columns = [Column("Against", 0.7)]
    columns += [Column(danger.capitalize(), 1, is_centred=True) for danger in saves]
    return setter.table(columns, [[setter.run("Save", "bold"), *saves.values()]])


def _write_pairs(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name}\N{NBSP}{value}" for name, value in values.items())


def _typeset_class(setter: Typesetter, sheet: Sheet) -> list[Strip]:
    strips = []
    for power in sheet.ki:
        strips += typeset_uses(setter, power.name, power.uses, power.text)
    for feature in sheet.features:
        strips += setter.fact(feature.name, feature.text)
    return setter.under("Ki and class abilities" if sheet.ki else "Class abilities", strips)


def _typeset_group(setter: Typesetter, group: ManeuverGroup) -> list[Strip]:
    strips = setter.section(f"{group.style} maneuvers" if group.style else "Other maneuvers")
    for known in group.maneuvers:
        strips += typeset_maneuver(setter, known.book, known.maneuver, known.dice)
        if known.why_idle:
            strips += setter.fact("Not usable now.", known.why_idle, space=0)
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


def lay_out_plan(book: Rulebook, character: Character, stock: Stock) -> list[Face]:
    plan = character.plan
    subtitle = f"{plan.title} · {rank_of(book, character)}"
    frame = make_character_frame(book, character, stock, subtitle)
    stages = build_timeline(book, character, plan)
    goals = "; ".join(describe_goals(book, character, plan).values())
    number_share = 1 if stock.is_page else 2.4
    columns = [
        Column("Level", number_share, is_centred=True),
        Column("Gained", number_share, is_centred=True),
        Column("Learn", 8),
        Column("Spent", number_share, is_centred=True),
        Column("Saved", number_share, is_centred=True),
    ]

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = setter.fact("Goals", goals or "None set", space=0.8)
        strips += setter.paragraph(setter.aside(_KEY), space=0.2)
        strips += setter.table(columns, [_write_stage(setter, stage) for stage in stages])
        return strips

    return frame.flow(typeset)


def _write_stage(setter: Typesetter, stage: LevelRow) -> list[TableCell]:
    lessons: list[TextRun] = []
    for milestone in stage.marks:
        lessons.append(setter.run("  ·  " if lessons else ""))
        lessons += _write_milestone(setter, milestone)
    if stage.opens_combining:
        lessons.append(setter.run("  ·  " if lessons else ""))
        lessons.append(setter.aside(COMBINING_NOTE))
    return [
        setter.run(str(stage.level), "bold"),
        f"+{stage.gained}" if stage.gained else "",
        tuple(lessons) if lessons else "",
        str(stage.spent) if stage.spent else "",
        str(stage.saved),
    ]


def _write_milestone(setter: Typesetter, milestone: Milestone) -> list[TextRun]:
    if milestone.is_learned:
        name = setter.run(milestone.name)
    else:
        name = TextRun(milestone.name, setter.ink.accent, "bold")
    notes = []
    if milestone.cost:
        notes.append(milestone.cost)
    if milestone.fault:
        notes.append("breaks a rule")
    brackets = f" ({', '.join(notes)})" if notes else ""
    return [name, setter.aside(brackets)]
