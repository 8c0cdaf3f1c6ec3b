"""A card for one maneuver. Each fact has its own fixed place, so the eye learns where to look."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from designer.printing.layout.emblems import method_colour, method_emblem
from designer.printing.layout.face import (
    PIP_PITCH,
    THIN_LINE,
    Body,
    Box,
    Drawing,
    Emblem,
    Face,
    Rule,
    Strip,
    Text,
    bottom_of,
    draw_pips,
    height_of,
    pour,
)
from designer.printing.layout.frame import Frame, Stat
from designer.printing.layout.stock import BLEED, SMALLEST_TYPE, Stock, mix_colours
from designer.printing.layout.text import TextRun, break_evenly, set_line, shrink_to_fit
from designer.printing.layout.typesetter import Typesetter, as_label, centre_lines, decorate
from designer.rules import Rulebook
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.book.maneuver import WHEN_HIT, Maneuver
from designer.rules.combat.action import BlowDice
from designer.rules.text.describe import ManeuverText, describe_maneuver
from designer.rules.words import one_line

# There is no more to say on a larger card, so it is said larger.
_TYPE_GROWTH = 0.85
_SUCCESS_SHARE = 0.69
_MOTTO_LEADING = 1.2
_VALUE_LEADING = 1.08
# The shares of the row under the band.
_COST_SHARE = 0.46
_ROLL_SHARE = 0.3
_RANK_SHARE = 0.24


def lay_out_maneuver_card(
    book: Rulebook, maneuver: Maneuver, figures: BlowDice, owner: str, stock: Stock
) -> list[Face]:
    """Lay out the card. `owner` is the style or character whose figures these are."""
    text = describe_maneuver(book, maneuver, figures)
    frame, faces = _lay_out_unsigned(book, maneuver, text, replace(stock, growth=_TYPE_GROWTH))
    signature = frame.make_signature(owner)
    return [replace(face, strips=(*face.strips, signature)) for face in faces]


@lru_cache(maxsize=512)
def _lay_out_unsigned(
    book: Rulebook, maneuver: Maneuver, text: ManeuverText, stock: Stock
) -> tuple[Frame, list[Face]]:
    """Return the card without its owner's name, so that many owners can share the layout."""
    frame = _make_frame(book, maneuver, stock)
    cost_row = _make_cost_row(frame, maneuver, text)
    save_row = _make_save_row(frame, text)
    top = frame.band.height + cost_row.height
    bottom = frame.bottom - save_row.height
    # Measured from the edges and not from the band or the foot, which vary with the names.
    divide = stock.size(760) + (stock.height - stock.size(1280)) * _SUCCESS_SHARE
    typeset_failure = partial(_typeset_failure, maneuver, text)
    lowest = bottom - height_of(typeset_failure(Typesetter(stock, frame.ink, SMALLEST_TYPE))) - 1
    # A long failure moves it up. With none, only the credit goes below.
    divide = min(divide, lowest) if _write_failure(maneuver, text) else lowest
    divide = min(max(divide, (top + bottom) / 2), bottom)

    typeset_success = partial(_typeset_success, frame, maneuver, text)
    setter = _find_largest_setter(frame, typeset_success, divide - top, largest=stock.size(88))
    success, *more_success = pour(typeset_success(setter), top, frame.continued_top, divide)

    failure_setter = _find_largest_setter(frame, typeset_failure, bottom - divide, setter.size)
    failure, *more_failure = pour(typeset_failure(failure_setter), divide, divide, bottom)

    success_bottom = bottom_of(success, default=top)
    flourish = _make_flourish(setter, maneuver, frame.emblem, text, room=divide - success_bottom)
    first_body = [
        (frame.band.height, cost_row),
        (success_bottom, flourish),
        *success,
        *failure,
        (bottom, save_row),
    ]
    further_bodies = _pour_overflow(frame, setter, more_success, more_failure)
    return frame, frame.make_faces([first_body, *further_bodies])


def _make_frame(book: Rulebook, maneuver: Maneuver, stock: Stock) -> Frame:
    method = book.methods.get(maneuver.method)
    form = book.forms.get(maneuver.form)
    lineage = [part.title for part in (method, form) if part]
    if is_house_ruled(book, "maneuvers", maneuver.id):
        lineage.append("House rule")
    return Frame(
        stock,
        colour=method_colour(book, maneuver.method),
        emblem=method_emblem(book, maneuver.method),
        title=maneuver.title,
        subtitle=" · ".join(lineage),
        is_hollow=maneuver.is_constant,
    )


def _typeset_success(
    frame: Frame, maneuver: Maneuver, text: ManeuverText, setter: Typesetter
) -> list[Strip]:
    strips = frame.spell_out_title(setter)
    strips += setter.section("Success" if text.is_rolled else "Effect")
    if opening := f"{text.when} {text.rolls}".strip():
        strips += setter.paragraph(setter.run(opening, "bold"))
    strips += setter.paragraph(text.success)
    strips += setter.fact("Needs", text.needs, space=0.25)
    if text.note:
        strips += setter.paragraph(setter.aside(text.note), space=0.25)
    strips += setter.fact("Secret notes:", one_line(maneuver.secret_notes), space=0.25)
    return strips


def _write_failure(maneuver: Maneuver, text: ManeuverText) -> str:
    """Return nothing for a maneuver that has no roll to fail."""
    if text.failure or text.failed_save:
        return text.failure or text.failed_save
    if maneuver.roll == "none":
        return ""
    if maneuver.trigger == WHEN_HIT:
        return "The blow lands as usual."
    return "It does nothing. No further penalty."


def _typeset_failure(maneuver: Maneuver, text: ManeuverText, setter: Typesetter) -> list[Strip]:
    strips = []
    if failure := _write_failure(maneuver, text):
        strips += setter.section("Failure") + setter.paragraph(failure)
    if maneuver.credit:
        small_setter = Typesetter(setter.stock, setter.ink, SMALLEST_TYPE)
        strips += small_setter.paragraph(small_setter.aside(maneuver.credit), space=0.35)
    return strips


def _find_largest_setter(
    frame: Frame, typeset: Callable[[Typesetter], list[Strip]], room: float, largest: int
) -> Typesetter:
    """Return a setter of the largest type in which the text fits `room`, or of the smallest."""
    for size in range(largest, SMALLEST_TYPE, -5):
        setter = Typesetter(frame.stock, frame.ink, size)
        if height_of(typeset(setter)) <= room:
            return setter
    return Typesetter(frame.stock, frame.ink, SMALLEST_TYPE)


def _pour_overflow(
    frame: Frame, setter: Typesetter, success: list[Body], failure: list[Body]
) -> list[Body]:
    """Pour what the first face had no room for into further ones."""
    strips = [strip for body in success for _, strip in body]
    strips += setter.under("Failure, continued", [strip for body in failure for _, strip in body])
    if not strips:
        return []
    return pour(strips, frame.continued_top, frame.continued_top, frame.bottom)


def _make_flourish(
    setter: Typesetter, maneuver: Maneuver, emblem: str, text: ManeuverText, room: float
) -> Strip:
    """Fill the spare room with what it allows of a centrepiece and the maneuver's motto."""
    stock = setter.stock
    motto_size = max(SMALLEST_TYPE, round(setter.size * 0.88))
    motto = break_evenly(setter.aside(maneuver.summary), motto_size, stock.measure * 0.92)
    motto_height = motto_size * (_MOTTO_LEADING * len(motto) + 0.5) if maneuver.summary else 0

    # The damage matters more than the motto.
    least_height = stock.size(170)
    kept_for_damage = least_height if text.damage and room > least_height else 0
    if motto_height + kept_for_damage > room:
        motto_height = 0
    centrepiece_height = min(stock.size(290), (room - motto_height) * 0.85)
    if centrepiece_height < least_height * 0.85:
        centrepiece_height = 0

    top = (room - centrepiece_height - motto_height) / 2 + motto_size * 0.25
    marks: list[Drawing] = []
    if centrepiece_height:
        marks += _draw_centrepiece(setter, emblem, text, top, centrepiece_height)
    if motto_height:
        y = top + centrepiece_height + motto_height / 2
        marks += centre_lines(motto, stock.width / 2, y, _MOTTO_LEADING)
    return Strip(room, tuple(marks))


def _draw_centrepiece(
    setter: Typesetter, emblem: str, text: ManeuverText, top: float, height: float
) -> list[Drawing]:
    """Return the damage in large type, or the method's emblem for a maneuver that does none."""
    stock = setter.stock
    ink = setter.ink
    x = stock.width / 2
    y = top + height / 2
    if not text.damage:
        faint = ink.rule if stock.ink_saver else mix_colours(ink.paper, ink.accent, 0.45)
        return [Emblem(emblem, x, y, height * 0.9, faint)]
    damage = TextRun(text.damage, ink.accent, "bold")
    sizes = range(int(height), SMALLEST_TYPE, -10)
    lines = shrink_to_fit(damage, sizes, stock.measure, most_lines=1)
    return centre_lines(lines, x, y) if len(lines) == 1 else []


def _make_cost_row(frame: Frame, maneuver: Maneuver, text: ManeuverText) -> Strip:
    stock = frame.stock
    ink = frame.ink
    stats = [
        _make_cost_stat(maneuver, text),
        _make_roll_stat(maneuver, text),
        Stat(f"Rank {maneuver.rank}", "", _RANK_SHARE),
    ]
    has_tab = maneuver.is_constant or bool(text.when)
    row = _make_row(frame, stats, most_lines=1, first_is_on_tab=has_tab)
    fill = ink.paper if frame.is_hollow else ink.wash
    marks: list[Drawing] = [
        Box(-BLEED, 0, stock.width + 2 * BLEED, row.height, fill),
        Rule(-BLEED, row.height, stock.width + BLEED, row.height, ink.rule, THIN_LINE),
        _draw_rank(frame, maneuver.rank, y=row.height - stock.size(75)),
    ]
    # A solid tab, which tells it from an action even in black and white.
    tab_right = stock.pad + stock.measure * 0.42
    if has_tab:
        marks.append(Box(-BLEED, 0, tab_right + BLEED, row.height, ink.accent))
    if maneuver.is_constant:
        emblem_x = tab_right - stock.size(135)
        marks.append(Emblem("constant", emblem_x, row.height / 2, stock.size(175), ink.paper))
    return decorate([row], *marks)[0]


def _make_cost_stat(maneuver: Maneuver, text: ManeuverText) -> Stat:
    if not text.when:
        return Stat("Cost", text.cost, _COST_SHARE)
    # The tab has room only for a short word.
    return Stat("Reaction", "Free" if maneuver.cost == "free" else text.cost, _COST_SHARE)


def _make_roll_stat(maneuver: Maneuver, text: ManeuverText) -> Stat:
    if text.failed_save:
        return Stat("Roll", "Save", _ROLL_SHARE)
    # Its own rules may call for any dice.
    is_left_out = maneuver.is_text_only or maneuver.cost in ("constant", "rest")
    if maneuver.roll == "none" and is_left_out:
        return Stat("", "", _ROLL_SHARE)
    return Stat("Roll", text.roll, _ROLL_SHARE)


def _draw_rank(frame: Frame, rank: int, y: float) -> Drawing:
    stock = frame.stock
    pip_size = min(stock.size(70), stock.measure * _RANK_SHARE / (PIP_PITCH * rank))
    left = stock.pad + stock.measure * (_COST_SHARE + _ROLL_SHARE)
    width = pip_size * (PIP_PITCH * (rank - 1) + 1)
    return draw_pips(rank, left + width, y, pip_size, frame.ink.accent)


def _make_save_row(frame: Frame, text: ManeuverText) -> Strip:
    stock = frame.stock
    # That a blow allows no save is worth saying.
    save = text.save or ("None" if text.is_rolled and text.on_success == "Hit" else "")
    if not save and not text.duration:
        return Strip(0)
    stats = [
        Stat("Save" if save else "", save, share=0.5),
        Stat("Duration" if text.duration else "", text.duration, share=0.5),
    ]
    row = _make_row(frame, stats, most_lines=2)
    y = stock.size(12)
    rule = Rule(stock.pad, y, stock.width - stock.pad, y, frame.ink.rule, THIN_LINE)
    return decorate([row], rule)[0]


def _make_row(
    frame: Frame, stats: list[Stat], most_lines: int, *, first_is_on_tab: bool = False
) -> Strip:
    """Return the stats side by side, each label above its value."""
    stock = frame.stock
    ink = frame.ink
    if most_lines == 1:
        largest = stock.size(92)
        space_below = stock.size(45)
    else:
        largest = stock.size(76)
        space_below = stock.size(22)
    sizes = range(largest, SMALLEST_TYPE - 1, -2)
    label_baseline = stock.size(28) + stock.label_size

    marks: list[Drawing] = []
    x = stock.pad
    for stat in stats:
        is_on_tab = first_is_on_tab and stat is stats[0]
        label = as_label(stat.label, ink.paper if is_on_tab else ink.muted)
        marks.append(Text(set_line(label, stock.label_size), x, label_baseline))

        value = TextRun(stat.value, ink.paper if is_on_tab else ink.text, "bold")
        width = stock.measure * stat.share
        lines = shrink_to_fit(value, sizes, width - stock.size(45), most_lines)
        for number, line in enumerate(lines, start=1):
            marks.append(Text(line, x, label_baseline + line.size * _VALUE_LEADING * number))
        x += width
    height = label_baseline + largest * _VALUE_LEADING * most_lines + space_below
    return Strip(height, tuple(marks))
