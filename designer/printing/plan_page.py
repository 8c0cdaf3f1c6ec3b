"""A character's plan, level by level."""

from designer.printing.character_sheet import character_look
from designer.printing.face import Face, Strip
from designer.printing.frame import Frame
from designer.printing.stock import Stock
from designer.printing.text import TextRun
from designer.printing.typesetter import Cell, Column, Typesetter
from designer.rules import Character, Rulebook
from designer.rules.characters.timeline import Milestone, build_timeline, goal_reports
from designer.rules.combat.sheet import (
    rank_of,
)


def plan_page(book: Rulebook, character: Character, stock: Stock) -> list[Face]:
    plan = character.plan
    subtitle = f"{plan.name} · {rank_of(book, character)}"
    frame = Frame(stock, *character_look(book, character), character.title, subtitle)
    stages, goals = build_timeline(book, character, plan), goal_reports(book, character, plan)
    narrow = 1 if stock.is_page else 2.4
    gained, spent, saved = (Column(h, narrow, centre=True) for h in ("Gained", "Spent", "Saved"))
    columns = (Column("Level", narrow, centre=True), gained, Column("Learn", 8), spent, saved)

    def content(setter: Typesetter) -> list[Strip]:
        rows: list[list[Cell]] = [
            [
                setter.run(str(stage.level), "bold"),
                f"+{stage.gained}" if stage.gained else "",
                tuple(run for at, m in enumerate(stage.marks) for run in _mark(setter, m, at))
                or "",
                str(stage.spent or ""),
                str(stage.saved),
            ]
            for stage in stages
        ]
        strips = setter.fact("Goals", "; ".join(goals.values()) or "None set", 0.8)
        key = "The numbers are proficiency slots. What is in bold is still to be learned."
        return strips + setter.paragraph(setter.aside(key), 0.2) + setter.table(columns, rows)

    return frame.flow(content)


def _mark(setter: Typesetter, mark: Milestone, at: int) -> tuple[TextRun, ...]:
    notes = ", ".join(filter(None, (mark.cost, "breaks a rule" * bool(mark.fault))))
    name = (
        setter.run(mark.name) if mark.is_learned else TextRun(mark.name, setter.ink.accent, "bold")
    )
    return setter.run("  ·  " if at else ""), name, setter.aside(f" ({notes})" if notes else "")
