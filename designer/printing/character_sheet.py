"""A character's sheet."""

from designer.printing.emblems import PLAIN_COLOUR, style_colour, style_emblem
from designer.printing.entries import maneuver_entry
from designer.printing.face import Face, Strip
from designer.printing.frame import Frame
from designer.printing.stock import Stock
from designer.printing.typesetter import Column, Typesetter
from designer.rules import Character, Rulebook, check_character
from designer.rules.book.classes import ABILITIES
from designer.rules.characters.character import MANEUVER, STYLE
from designer.rules.characters.house_marks import house_marks
from designer.rules.characters.ledger import Ledger
from designer.rules.combat.fighter import Profile
from designer.rules.combat.sheet import (
    fighter_of,
    rank_of,
    sheet_figures,
    to_hit_row,
    usable_styles,
)
from designer.rules.words import count_noun

_SHARES = (0.7, 0.9, 1.2, 1.4, 0.7)


def character_look(book: Rulebook, character: Character) -> tuple[str, str]:
    """The colour and emblem of the style in use."""
    style = fighter_of(book, character).style
    return (
        (style_colour(book, style), style_emblem(book, style))
        if style
        else (PLAIN_COLOUR, "character")
    )


def character_sheet(book: Rulebook, character: Character, rules: str, stock: Stock) -> list[Face]:
    profile = Profile(book, fighter_of(book, character))
    figures, ledger = sheet_figures(profile, rules), Ledger(book, character)
    using = (profile.style.title if profile.style else "", profile.weapon_name)
    subtitle = " · ".join(filter(None, (rank_of(book, character), *using)))
    frame = Frame(stock, *character_look(book, character), character.title, subtitle)
    labels = [f.label if stock.is_page else f.label.removesuffix(" AC 0") for f in figures]
    cells = [
        (name, f.value, share) for name, f, share in zip(labels, figures, _SHARES, strict=True)
    ]
    row = frame.figures(
        [*cells, ("Hit points", str(character.hit_points), 1.1)] if stock.is_page else cells
    )
    errors = " ".join(task.message for task in check_character(book, character))

    def content(setter: Typesetter) -> list[Strip]:
        strips = [row]
        for figure in figures:
            terms = figure.terms.removeprefix(f"{figure.label} ").replace("\n", ". ")
            strips += setter.fact(f"{figure.label}:", terms.removeprefix(f"{figure.label}: "))
        strips += setter.fact("Breaks the rules.", errors)
        strips += setter.fact("House rules:", ", ".join(house_marks(book, character)))
        strips += _scores(setter, character, profile)
        strips += setter.section("Training") + _training(setter, ledger, rules)
        if profile.usable:
            strips += setter.section("Maneuvers")
        for maneuver in profile.usable:
            strips += maneuver_entry(setter, book, maneuver, profile.figures)
        if character.notes.strip():
            strips += setter.section("Notes") + setter.prose(character.notes)
        return strips

    return frame.flow(content)


def _scores(setter: Typesetter, character: Character, profile: Profile) -> list[Strip]:
    scores = {a[:3].title(): character.abilities.written(a) for a in ABILITIES}
    needed = {str(armor): str(total.value) for armor, total in to_hit_row(profile).items()}
    if not setter.stock.is_page:
        line = ", ".join(f"{name} {score}" for name, score in scores.items())
        return setter.fact("Hit points", str(character.hit_points)) + setter.fact("Scores", line)
    strips = [Strip(setter.leading * 0.3)]
    strips += setter.table([Column(name, 1, True) for name in scores], [list(scores.values())])
    columns = [Column("Foe's AC", 2), *(Column(armor, 1, True) for armor in needed)]
    return strips + setter.table(columns, [[setter.run("To hit", "bold"), *needed.values()]])


def _training(setter: Typesetter, ledger: Ledger, rules: str) -> list[Strip]:
    book, character, strips = ledger.book, ledger.character, []
    entries = [entry for entry in ledger.entries if entry.lesson.level <= character.level]

    def learned(school: str, kinds: tuple[str, ...] | None) -> str:
        return ", ".join(
            f"{ledger.name(e.lesson)} ({e.lesson.level}{', granted' * e.lesson.granted})"
            for e in entries
            if e.lesson.school == school and (kinds is None or e.lesson.kind in kinds)
        )

    for style in usable_styles(character).values():
        in_style = Profile(book, fighter_of(book, character, style.id)).unarmed()
        armor, attacks, _, damage, _ = (each.value for each in sheet_figures(in_style, rules))
        master = character.training(style.id).master.strip()
        since = f"from level {ledger.since(STYLE, style.id)}" + f" under {master}" * bool(master)
        since += ", granted" * any(
            e.lesson.granted and e.lesson.key[:2] == (STYLE, style.id) for e in entries
        )
        text = f"{since}. AC {armor}, attacks {attacks}, damage {damage}. "
        strips += setter.fact(style.title, text + learned(style.id, (MANEUVER,)))
    strips += setter.fact("Other slots", learned("", None))
    level = character.level
    slots = f"{ledger.spent(level)} spent of {count_noun(ledger.slots(level), 'slot')}."
    return strips + setter.paragraph(
        setter.aside(f"{slots} Brackets give the level learned."), 0.15
    )
