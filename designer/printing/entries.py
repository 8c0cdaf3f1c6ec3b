"""A maneuver's rules as a short entry, and the other blocks that cards and pages share."""

from functools import lru_cache

from designer.printing.emblems import method_colour
from designer.printing.face import Strip
from designer.printing.flow import height_of, keep_together
from designer.printing.marks import Box, Emblem, Mark, Text, pips
from designer.printing.text import TextRun, break_lines
from designer.printing.typesetter import Typesetter, decorate
from designer.rules import Maneuver, Rulebook
from designer.rules.combat.figures import BlowDice
from designer.rules.text.describe import ManeuverText, describe

_MOST_FULL_PIPS = 7


def rules_runs(setter: Typesetter, text: ManeuverText) -> tuple[TextRun, ...]:
    """A maneuver's rules as one paragraph."""
    runs = []
    if text.needs:
        runs.append(setter.aside(f"Needs {text.needs} "))
    if text.is_rolled:
        runs.append(setter.run(f"{text.on_success}: ", "bold"))
    runs.append(setter.run(f"{text.success} "))
    if text.failure:
        runs += [setter.run(f"{text.on_failure}: ", "bold"), setter.run(f"{text.failure} ")]
    return (*runs, setter.aside(text.note))


def maneuver_entry(
    setter: Typesetter,
    book: Rulebook,
    maneuver: Maneuver,
    figures: BlowDice,
    ticked: bool | None = None,
) -> tuple[Strip, ...]:
    """`ticked` puts a box before the name, empty or filled."""
    # In the method's inks and keyed by its words, so that every style can share the layout.
    own = Typesetter(
        setter.stock, setter.stock.ink(method_colour(book, maneuver.method)), setter.size
    )
    text = describe(book, maneuver, figures)
    return _entry(
        own, maneuver.name, maneuver.method, maneuver.rank, maneuver.is_constant, text, ticked
    )


@lru_cache(maxsize=1500)
def _entry(
    setter: Typesetter,
    title: str,
    method: str,
    rank: int,
    is_constant: bool,
    text: ManeuverText,
    ticked: bool | None,
) -> tuple[Strip, ...]:
    size, accent = setter.size, setter.ink.accent
    box = 0 if ticked is None else size * 1.45
    indent, middle = box + size * 1.45, setter.baseline - size * 0.33
    # A house rank can be far above seven, and must leave room for the name.
    pip = size * 0.5 * min(1, _MOST_FULL_PIPS / rank)
    marks: list[Mark] = [
        Emblem(method, setter.left + box + size * 0.55, middle, size * 1.15, accent),
        pips(rank, setter.right, middle, pip, accent),
    ]
    if ticked is not None:
        marks += tick_box(setter, middle, ticked)
    pips_width = rank * pip * 1.15 + size * 0.4
    small = max(setter.stock.label_size, round(size * 0.85))
    look = TextRun(text.cost, accent, "bold") if is_constant else setter.aside(text.cost)
    (cost,) = break_lines((look,), small, setter.stock.width)
    marks.append(Text(cost, setter.right - pips_width - cost.width, setter.baseline))

    name = TextRun(title, accent, "bold")
    head = setter.paragraph(name, indent=indent, short_by=pips_width + cost.width + size * 0.3)
    # A narrow card can't spare the indent.
    body = setter.paragraph(
        rules_runs(setter, text), indent=indent if setter.stock.is_page else box
    )
    return tuple(keep_together([*decorate(head, *marks), *body], setter.leading * 0.38))


def tick_box(setter: Typesetter, middle: float, ticked: bool = False) -> list[Mark]:
    side, ink = setter.size * 0.95, setter.ink
    x, y = setter.left, middle - side / 2
    marks: list[Mark] = [Box(x, y, side, side, "#ffffff", ink.text, 6, side * 0.12)]
    if ticked:
        marks.append(Box(x + side * 0.22, y + side * 0.22, side * 0.56, side * 0.56, ink.text))
    return marks


@lru_cache(maxsize=128)
def natural_20(setter: Typesetter, book: Rulebook) -> tuple[Strip, ...]:
    size, ink = setter.size, setter.ink
    runs = (setter.lead_in("Natural 20."), setter.run(book.vocabulary.natural_20))
    lines = setter.paragraph(runs, indent=size * 2.7, short_by=size * 0.4)
    pad = size * 0.35
    height = height_of(lines) + 2 * pad
    stroke = ink.rule if setter.stock.ink_saver else ""
    panel = Strip(
        pad,
        (
            Box(setter.left, 0, setter.stock.measure, height, ink.wash, stroke, radius=size * 0.4),
            Emblem("d20", setter.left + size * 1.35, height / 2, size * 1.9, ink.accent),
        ),
    )
    last = lines[-1]._replace(height=lines[-1].height + pad)
    return tuple(keep_together([panel, *lines[:-1], last], setter.leading * 0.5))
