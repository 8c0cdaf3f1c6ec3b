"""A rules reference for the DM's screen."""

from designer.printing.emblems import PLAIN_COLOUR
from designer.printing.face import Face, Strip
from designer.printing.frame import Frame
from designer.printing.stock import Stock
from designer.printing.text import TextRun
from designer.printing.typesetter import Cell, Column, Typesetter
from designer.rules import Maneuver, Rulebook
from designer.rules.book.entries import Method
from designer.rules.book.style import BY_WEAPON
from designer.rules.characters.house_marks import house_changes

TITLE = "Martial Arts Reference"
EMBLEM = "d20"


def reference(book: Rulebook, stock: Stock) -> list[Face]:
    frame = Frame(stock, PLAIN_COLOUR, EMBLEM, TITLE, "For the DM's screen")

    def content(setter: Typesetter) -> list[Strip]:
        strips = setter.section("Forms and methods (Table 69)") + _table_69(setter, book)
        for label, text in book.vocabulary.creation.items():
            strips += setter.fact(f"{label}.", text, 0.25)
        strips += setter.fact(
            "House rules, which come first:", "; ".join(house_changes(book)), 0.25
        )
        strips += setter.section("Maneuvers by rank") + _grid(setter, book)
        key = ", ".join(
            f"{_initials(book, form.id)} {form.name.lower()}" for form in book.forms.values()
        )
        strips += setter.paragraph(setter.aside(f"{key}. Italics are constant."), 0.25)
        strips += setter.section("Stunning and incapacitating")
        for label, text in book.vocabulary.stunning.items():
            strips += setter.fact(f"{label}.", text, 0.2)
        return strips

    return frame.flow(content)


def _named(setter: Typesetter, method: Method) -> TextRun:
    return TextRun(method.name, setter.stock.ink(method.colour).accent, "bold")


def _table_69(setter: Typesetter, book: Rulebook) -> list[Strip]:
    wide = setter.stock.is_page
    columns = [
        Column("Form or method" if wide else "Choice", 2.5),
        Column("AC modifier" if wide else "AC", 1.4 if wide else 1, centre=True),
        Column("Attacks" if wide else "Att.", 1.15, centre=True),
        Column("Damage" if wide else "Dmg", 2, centre=True),
        Column("Body part", 3),
    ]
    rows: list[list[Cell]] = [
        [setter.run(f.name, "bold"), str(f.armor), str(f.attacks), str(f.damage), "–"]
        for f in book.forms.values()
    ]
    for m in book.principal_methods:
        by_weapon = BY_WEAPON if wide else "weapon"
        damage = by_weapon if m.damage is None else str(m.damage)
        rows.append([_named(setter, m), str(m.armor), str(m.attacks), damage, m.body_part])
    return setter.table(columns, rows)


def _initials(book: Rulebook, form: str) -> str:
    name = book.forms[form].name if form in book.forms else form
    return "/".join(part[:1] for part in name.split("/"))


def _grid(setter: Typesetter, book: Rulebook) -> list[Strip]:
    def entry(maneuver: Maneuver) -> tuple[TextRun, ...]:
        name = setter.run(f"{maneuver.name}\N{NBSP}", "italic" if maneuver.is_constant else "body")
        # The joiner keeps "H/S" on one line.
        form = _initials(book, maneuver.form).replace("/", "/\N{WORD JOINER}")
        return name, TextRun(f"{form}  ", setter.ink.muted, "bold")

    every, ranks = book.in_learning_order(book.maneuvers), range(1, book.top_rank + 1)
    strips: list[Strip] = []
    rows: list[list[Cell]] = []
    for method in book.methods.values():
        by_rank = [
            tuple(run for m in every if (m.method, m.rank) == (method.id, rank) for run in entry(m))
            for rank in ranks
        ]
        rows.append([_named(setter, method), *(runs or "" for runs in by_rank)])
        if not setter.stock.is_page:
            runs = [_named(setter, method), setter.run("  ")]
            for rank, entries in zip(ranks, by_rank, strict=True):
                runs += [setter.run(f"{rank}\N{NBSP}", "bold"), *entries] if entries else []
            strips += setter.paragraph(tuple(runs), 0.3)
    if not setter.stock.is_page:
        return strips
    smaller = Typesetter(setter.stock, setter.ink, round(setter.size * 0.9))
    return smaller.table([Column("Method", 0.8), *(Column(f"Rank {r}", 1) for r in ranks)], rows)
