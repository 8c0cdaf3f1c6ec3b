"""A character's plan, level by level."""

from designer.printing.face import Face, Strip
from designer.printing.fighter_frame import make_character_frame
from designer.printing.stock import Stock
from designer.printing.text import TextRun
from designer.printing.typesetter import Cell, Column, Typesetter
from designer.rules import Character, Rulebook
from designer.rules.characters.timeline import (
    COMBINING_NOTE,
    Milestone,
    Stage,
    build_timeline,
    describe_goals,
)
from designer.rules.fighters.sheet import rank_of

_KEY = "The numbers are proficiency slots. What is in bold is still to be learned."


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


def _write_stage(setter: Typesetter, stage: Stage) -> list[Cell]:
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
