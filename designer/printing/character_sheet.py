"""A character's sheet."""

from typing import NamedTuple

from designer.printing.emblems import PLAIN_COLOUR, style_colour, style_emblem
from designer.printing.entries import typeset_maneuver
from designer.printing.face import Face, Strip
from designer.printing.frame import Frame, Stat
from designer.printing.stock import Stock
from designer.printing.typesetter import Cell, Column, Typesetter
from designer.rules import Character, Lesson, Rulebook, Style, check_character
from designer.rules.book.classes import ABILITIES
from designer.rules.characters.character import MANEUVER, STYLE
from designer.rules.characters.house_marks import house_marks
from designer.rules.characters.ledger import Ledger
from designer.rules.combat.fighter import Profile
from designer.rules.combat.sheet import (
    fighter_of,
    movement_of,
    rank_of,
    sheet_figures,
    to_hit_row,
    usable_styles,
)
from designer.rules.combat.weapon_lines import WeaponLine, list_weapon_lines
from designer.rules.names import write_name
from designer.rules.terms import SheetFigure
from designer.rules.text.armor import describe_armor_in_style, name_armor
from designer.rules.words import count_noun

# The widths of armor class, attacks, to hit, damage and save.
_FIGURE_SHARES = (0.7, 0.9, 1.2, 1.4, 0.7)


class CharacterLook(NamedTuple):
    colour: str
    emblem: str


def character_look(book: Rulebook, character: Character) -> CharacterLook:
    """Return the colour and emblem of the style in use."""
    style = fighter_of(book, character).style
    if not style:
        return CharacterLook(PLAIN_COLOUR, "character")
    return CharacterLook(style_colour(book, style), style_emblem(book, style))


def make_character_frame(
    book: Rulebook, character: Character, stock: Stock, subtitle: str
) -> Frame:
    colour, emblem = character_look(book, character)
    return Frame(stock, colour=colour, emblem=emblem, title=character.title, subtitle=subtitle)


def lay_out_sheet(book: Rulebook, character: Character, rules: str, stock: Stock) -> list[Face]:
    profile = Profile(book, fighter_of(book, character))
    figures = sheet_figures(profile, rules)
    ledger = Ledger(book, character)
    style_title = profile.style.title if profile.style else ""
    subtitle_parts = (rank_of(book, character), style_title, profile.weapon_name)
    subtitle = " · ".join(part for part in subtitle_parts if part)
    frame = make_character_frame(book, character, stock, subtitle)
    figures_row = _make_figures_row(frame, character, figures)
    weapon_lines = list_weapon_lines(book, character, rules)
    errors = " ".join(task.message for task in check_character(book, character))

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = [figures_row]
        for figure in figures:
            strips += setter.fact(f"{figure.label}:", _explain_figure(figure))
        strips += setter.fact("Movement:", f'{movement_of(book, character)}"')
        strips += setter.fact("Armor:", _describe_armor(character, profile))
        strips += setter.fact("Breaks the rules.", errors)
        strips += setter.fact("House rules:", ", ".join(house_marks(book, character)))
        if stock.is_page:
            strips += _typeset_score_tables(setter, character, profile)
        else:
            strips += _typeset_score_lines(setter, character)
        if len(weapon_lines) > 1:
            strips += setter.section("Weapons")
            for line in weapon_lines:
                strips += setter.fact(f"{line.name}:", _describe_weapon(line))
        strips += setter.section("Training")
        strips += _typeset_training(setter, ledger, rules)
        if profile.usable:
            strips += setter.section("Maneuvers")
        for maneuver in profile.usable:
            strips += typeset_maneuver(setter, book, maneuver, profile.figures)
        if character.notes.strip():
            strips += setter.section("Notes")
            strips += setter.prose(character.notes)
        return strips

    return frame.flow(typeset)


def _make_figures_row(frame: Frame, character: Character, figures: list[SheetFigure]) -> Strip:
    is_page = frame.stock.is_page
    stats = []
    for figure, share in zip(figures, _FIGURE_SHARES, strict=True):
        label = figure.label if is_page else figure.label.removesuffix(" AC 0")
        stats.append(Stat(label, figure.value, share))
    if is_page:
        stats.append(Stat("Hit points", str(character.hit_points), share=1.1))
    return frame.make_stat_row(stats)


def _explain_figure(figure: SheetFigure) -> str:
    """Return the figure's terms on one line, without the label that they start with."""
    terms = figure.terms.removeprefix(f"{figure.label} ").replace("\n", ". ")
    return terms.removeprefix(f"{figure.label}: ")


def _describe_armor(character: Character, profile: Profile) -> str:
    name = name_armor(profile.book, character)
    return f"{name}. {describe_armor_in_style(profile)}".strip() if name else ""


def _describe_weapon(line: WeaponLine) -> str:
    text = f"attacks {line.attacks.value}, {line.to_hit.value} to hit AC 0"
    text += f", damage {line.damage.value}"
    if line.large_damage != line.damage.value:
        text += f" ({line.large_damage} against large foes)"
    if line.ranges:
        text += f", range {line.ranges}"
    return f"{text}."


def _scores_of(character: Character) -> dict[str, str]:
    """Return the ability scores by their short names, such as "Str"."""
    return {ability[:3].title(): character.abilities.written(ability) for ability in ABILITIES}


def _typeset_score_lines(setter: Typesetter, character: Character) -> list[Strip]:
    scores = ", ".join(f"{name} {score}" for name, score in _scores_of(character).items())
    return setter.fact("Hit points", str(character.hit_points)) + setter.fact("Scores", scores)


def _typeset_score_tables(
    setter: Typesetter, character: Character, profile: Profile
) -> list[Strip]:
    scores = _scores_of(character)
    score_columns = [Column(name, 1, is_centred=True) for name in scores]
    strips = [Strip(setter.leading * 0.3)]
    strips += setter.table(score_columns, [list(scores.values())])

    armor_columns = [Column("Foe's AC", 2)]
    rolls: list[Cell] = [setter.run("To hit", "bold")]
    for armor_class, needed in to_hit_row(profile).items():
        armor_columns.append(Column(str(armor_class), 1, is_centred=True))
        rolls.append(str(needed.value))
    return strips + setter.table(armor_columns, [rolls])


def _typeset_training(setter: Typesetter, ledger: Ledger, rules: str) -> list[Strip]:
    level = ledger.character.level
    learned = [entry.lesson for entry in ledger.entries if entry.lesson.level <= level]
    strips = []
    for style in usable_styles(ledger.character).values():
        strips += setter.fact(style.title, _describe_training(ledger, style, learned, rules))
    others = [lesson for lesson in learned if not lesson.school]
    strips += setter.fact("Other slots", _write_lessons(ledger, others))
    slots = f"{ledger.spent(level)} spent of {count_noun(ledger.slots(level), 'slot')}."
    key = setter.aside(f"{slots} Brackets give the level learned.")
    return strips + setter.paragraph(key, space=0.15)


def _describe_training(ledger: Ledger, style: Style, learned: list[Lesson], rules: str) -> str:
    """Say how the style was learned, its numbers unarmed, and the maneuvers learned in it."""
    book = ledger.book
    character = ledger.character
    lessons = [lesson for lesson in learned if lesson.school == style.id]

    history = f"from level {ledger.since(STYLE, style.id)}"
    master = write_name(character.training(style.id).master)
    if master:
        history += f" under {master}"
    if any(lesson.kind == STYLE and lesson.granted for lesson in lessons):
        history += ", granted"

    unarmed = Profile(book, fighter_of(book, character, style.id)).unarmed()
    armor_class, attacks, _to_hit, damage, _save = sheet_figures(unarmed, rules)
    numbers = f"AC {armor_class.value}, attacks {attacks.value}, damage {damage.value}"
    maneuvers = [lesson for lesson in lessons if lesson.kind == MANEUVER]
    return f"{history}. {numbers}. {_write_lessons(ledger, maneuvers)}"


def _write_lessons(ledger: Ledger, lessons: list[Lesson]) -> str:
    parts = []
    for lesson in lessons:
        granted = ", granted" if lesson.granted else ""
        parts.append(f"{ledger.name(lesson)} ({lesson.level}{granted})")
    return ", ".join(parts)
