"""One card with all that the DM needs to run a character or a monster in a bout."""

from functools import partial
from typing import NamedTuple

from designer.printing.fighter_parts import (
    make_frame_with_styles,
    make_hit_points_panel,
    typeset_attacks,
    typeset_uses,
    write_number,
)
from designer.printing.layout.face import (
    THIN_LINE,
    Box,
    Face,
    Mark,
    Rule,
    Strip,
    height_of,
    keep_together,
)
from designer.printing.layout.frame import Frame
from designer.printing.layout.stock import BLEED, Ink, Stock
from designer.printing.layout.text import TextRun, break_lines
from designer.printing.layout.typesetter import Typesetter, centre_lines
from designer.rules import Character, Foe, Rulebook
from designer.rules.advice.duels.usual_tactics import tell_usual_tactics
from designer.rules.text.abilities import ManeuverGroup
from designer.rules.text.sheet import Sheet, make_sheet, name_armor

_FACES_OF_A_CARD = 2
# Cards that lie side by side should differ little in their type.
_LARGEST_TYPE_ON_POKER = 77
_SAVES = {
    "paralyzation": "Paral.",
    "petrification": "Petrif.",
    "rods": "Rods",
    "breath": "Breath",
    "spells": "Spells",
}


class _Contents(NamedTuple):
    book: Rulebook
    sheet: Sheet
    head: list[Strip]
    tactics: str
    # Those that neither the band nor a group of maneuvers names.
    other_styles: list[str]


def lay_out_fighter_card(
    book: Rulebook, who: Character | Foe, rules: str, stock: Stock
) -> list[Face]:
    sheet = make_sheet(book, who, rules)
    frame = make_frame_with_styles(book, who, stock, sheet)
    named = {group.style for group in sheet.groups}
    styles = [style.title for style in sheet.styles]
    contents = _Contents(
        book=book,
        sheet=sheet,
        head=[
            make_hit_points_panel(stock, frame.ink, sheet.hit_points.value),
            _make_defences_row(stock, frame.ink, sheet),
        ],
        tactics=tell_usual_tactics(book, who, rules),
        other_styles=[each for each in styles if each not in named and each not in frame.subtitle],
    )
    largest = _find_largest_type(frame, contents)
    faces = frame.flow(partial(_typeset, contents, explains_class=True), largest)
    if len(faces) <= _FACES_OF_A_CARD:
        return faces
    tighter = frame.flow(
        partial(_typeset, contents, explains_class=False), largest, is_one_card=True
    )
    # What needs a second card anyway has room for everything.
    return tighter if len(tighter) <= _FACES_OF_A_CARD else faces


def _find_largest_type(frame: Frame, contents: _Contents) -> int:
    """Return a size at which the rolls and the tactics are still on the front, if there is one."""
    stock = frame.stock
    for size in stock.body_sizes:
        front = _typeset_front(contents, Typesetter(stock, frame.ink, size))
        fits = frame.band.height + height_of(front) <= frame.bottom
        if fits and size <= stock.size(_LARGEST_TYPE_ON_POKER):
            return size
    return stock.body_sizes[-1]


def _make_defences_row(stock: Stock, ink: Ink, sheet: Sheet) -> Strip:
    """Return AC and movement in large type, and beside them the saves in smaller."""
    height = stock.size(235) + stock.label_size
    label_y = height - stock.size(28) - stock.label_size / 2
    marks: list[Mark] = [Box(-BLEED, 0, stock.width + 2 * BLEED, height, ink.wash)]
    for y in (0, height):
        marks.append(Rule(-BLEED, y, stock.width + BLEED, y, ink.rule, THIN_LINE))

    def write(run: TextRun, size: int, x: float, y: float) -> None:
        marks.extend(centre_lines(break_lines((run,), size, stock.width), x, y))

    # Movement that is not known is left for the DM's pencil.
    movement = f'{sheet.movement.value}"' if sheet.movement else ""
    large = {"AC": write_number(sheet.armor_class.value), "MOVE": movement}
    x = stock.pad * 0.6
    width = stock.measure * 0.19
    for label, value in large.items():
        write(TextRun(value, ink.text, "bold"), stock.size(170), x + width / 2, stock.size(112))
        write(TextRun(label, ink.muted, "label"), stock.label_size, x + width / 2, label_y)
        x += width
        marks.append(Rule(x, height * 0.16, x, height * 0.84, ink.rule, THIN_LINE))

    width = (stock.width - stock.pad * 0.6 - x) / len(_SAVES)
    middle = x + width * len(_SAVES) / 2
    write(TextRun("SAVES", ink.muted, "label"), stock.label_size, middle, stock.size(58))
    for danger, label in _SAVES.items():
        save = TextRun(str(sheet.saves[danger].value), ink.text, "bold")
        write(save, stock.size(110), x + width / 2, stock.size(152))
        write(TextRun(label, ink.muted), stock.label_size, x + width / 2, label_y)
        x += width
    return Strip(height + stock.size(20), tuple(marks))


def _typeset_front(contents: _Contents, setter: Typesetter) -> list[Strip]:
    strips = [*contents.head, *typeset_attacks(setter, contents.sheet.attacks)]
    return strips + setter.fact("Tactics", contents.tactics, space=0.45)


def _typeset(contents: _Contents, setter: Typesetter, *, explains_class: bool) -> list[Strip]:
    """Ki comes before the maneuvers, so that its boxes are near those of the hit points."""
    strips = _typeset_front(contents, setter)
    sheet = contents.sheet
    for power in sheet.ki:
        strips += typeset_uses(setter, power.name, power.uses, power.text)
    vocabulary = contents.book.vocabulary
    if sheet.is_martial:
        strips += setter.fact("Natural 20", vocabulary.brief_natural_20, space=0.25)
    for group in sheet.groups:
        is_only_group = len(sheet.groups) == 1
        strips += setter.section(group.style or ("Maneuvers" if is_only_group else "Others"))
        strips += _typeset_group(setter, group)
    if sheet.is_martial or sheet.groups:
        strips += setter.paragraph(setter.aside(vocabulary.brief_saves), space=0.15)

    others = setter.fact("Style", ", ".join(contents.other_styles))
    others += setter.fact("Armor", name_armor(sheet.armor))
    if explains_class:
        for line in sheet.features:
            others += setter.fact(line.name, line.text)
    else:
        others += setter.fact("Class", ", ".join(line.name for line in sheet.features))
    others += setter.prose(sheet.traits)
    if others:
        strips += setter.section("Also") + others
    return strips


def _typeset_group(setter: Typesetter, group: ManeuverGroup) -> list[Strip]:
    strips = []
    for known in group.maneuvers:
        text = known.brief
        runs = [setter.lead_in(known.maneuver.title), setter.aside(f"{text.cost}. ")]
        runs.append(setter.run(f"{text.needs} {text.does} ".lstrip()))
        if text.risks:
            runs += [setter.run(f"{text.on_failure}: ", "bold"), setter.run(f"{text.risks} ")]
        runs.append(setter.aside(known.why_idle))
        strips += keep_together(setter.paragraph(tuple(runs)), setter.leading * 0.2)
    return strips
