"""Styles made to the DM's wishes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any

from designer.rules.advice.remarks import ABOUT_AS_STRONG
from designer.rules.advice.strength import damage_per_round
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style
from designer.rules.combat.effects import traits_of
from designer.rules.combat.fighter import Fighter, Profile
from designer.rules.errors import RuleError
from designer.rules.progress import Progress, ignore_progress
from designer.rules.styles.generator import roll_name, roll_style
from designer.rules.styles.lookahead import can_finish
from designer.rules.styles.numbers import UNARMORED
from designer.rules.styles.pools import maneuver_faces

LEANINGS = {
    "striker": ("kick", "strike"),
    "grappler": ("lock", "throw"),
    "defender": ("movement", "push"),
    "mystic": ("vital-area", "mental"),
}
_TRIES, _MOST_WEIGHED = 2500, 200
# Offers share at most this much of their maneuvers, unless their form or method differs too.
_MOST_ALIKE = 0.6


@dataclass(frozen=True)
class Wishes:
    form: str | None = None
    method: str | None = None
    maneuvers: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    without_maneuvers: tuple[str, ...] = ()
    without_weapons: tuple[str, ...] = ()
    leaning: str = ""
    as_strong_as: Style | None = None


@dataclass(frozen=True)
class Offer:
    style: Style
    damage: float
    armor_class: int
    mastered_armor_class: int

    @property
    def armor(self) -> str:
        better = self.mastered_armor_class != self.armor_class
        return f"{self.armor_class}" + f" ({self.mastered_armor_class} mastered)" * better


@dataclass(frozen=True)
class Order:
    offers: tuple[Offer, ...]
    # With no offers: why, and each wish whose dropping gives some, with the wishes that are left.
    why_none: str = ""
    ways_out: tuple[tuple[str, Wishes], ...] = ()
    # The style that they are to be as strong as.
    model: Offer | None = None


def likeness(one: Style, other: Style) -> float:
    """The share of their maneuvers that both teach."""
    mine, theirs = set(one.maneuvers), set(other.maneuvers)
    return len(mine & theirs) / max(1, len(mine | theirs))


def made_to_order(
    book: Rulebook,
    rng: Random,
    wishes: Wishes,
    yardstick: Yardstick = Yardstick(),
    count: int = 5,
    progress: Progress = ignore_progress,
) -> Order:
    if offers := tuple(islice(_offers(book, rng, wishes, yardstick, 1, progress), count)):
        model = wishes.as_strong_as
        return Order(offers, model=_weighed(book, model, yardstick) if model else None)
    ways_out = tuple(
        (name, rest)
        for name, rest in _each_dropped(book, wishes)
        if next(_offers(book, rng, rest, yardstick, 0.25, progress), None)
    )
    why = (
        _contradiction(book, wishes) or "A long search found no legal style that meets every wish."
    )
    return Order((), why + " No one wish is to blame: drop several." * (not ways_out), ways_out)


def _armor_classes(book: Rulebook, style: Style, yardstick: Yardstick) -> tuple[int, int]:
    """The style's own, and a master's, who may have Ironskin."""
    second_class = next(iter(book.classes[yardstick.character_class].companions), "")
    master = Fighter(
        yardstick.character_class,
        yardstick.level,
        style,
        known=style.maneuvers,
        second_class=second_class,
        chosen_style=True,
    )
    profile = Profile(book, master)
    own = profile.numbers.armor_class
    return own.value if own else UNARMORED, profile.armor_class.value


def _weighed(book: Rulebook, style: Style, yardstick: Yardstick) -> Offer:
    return Offer(
        style, damage_per_round(book, style, yardstick), *_armor_classes(book, style, yardstick)
    )


def _narrowed(book: Rulebook, wishes: Wishes) -> Rulebook:
    return replace(
        book,
        maneuvers={k: m for k, m in book.maneuvers.items() if k not in wishes.without_maneuvers},
        weapons={k: w for k, w in book.weapons.items() if k not in wishes.without_weapons},
    )


def _contradiction(book: Rulebook, wishes: Wishes) -> str:
    both = [book.maneuver_name(m) for m in wishes.maneuvers if m in wishes.without_maneuvers]
    both += [book.weapon_name(w) for w in wishes.weapons if w in wishes.without_weapons]
    if both:
        return f"{both[0]} is both wanted and to be avoided."
    if not can_finish(book, Style("", wishes.form, wishes.method, wishes.weapons)):
        return "A style teaches at most two weapons."
    wanted = Style("", wishes.form, wishes.method, wishes.weapons, wishes.maneuvers)
    if not can_finish(book, wanted):
        return "The d8 and d3 leave no room for those maneuvers and the ranks below them."
    if not can_finish(_narrowed(book, wishes), wanted):
        return "Without the maneuvers to be avoided, the ranks or the pools can't be filled."
    return ""


def _each_dropped(book: Rulebook, wishes: Wishes) -> Iterator[tuple[str, Wishes]]:
    if wishes.as_strong_as:
        yield f"as strong as {wishes.as_strong_as.title}", replace(wishes, as_strong_as=None)
    if wishes.leaning:
        yield f"the {wishes.leaning} leaning", replace(wishes, leaning="")
    if wishes.method:
        yield f"the {book.methods[wishes.method].name} method", replace(wishes, method=None)
    if wishes.form:
        yield f"the {book.forms[wishes.form].name} form", replace(wishes, form=None)
    for field, words, name in (
        ("without_maneuvers", "avoiding ", book.maneuver_name),
        ("without_weapons", "avoiding ", book.weapon_name),
        ("maneuvers", "", book.maneuver_name),
        ("weapons", "", book.weapon_name),
    ):
        for each in getattr(wishes, field):
            rest: dict[str, Any] = {field: tuple(e for e in getattr(wishes, field) if e != each)}
            yield words + name(each), replace(wishes, **rest)


def _offers(
    book: Rulebook,
    rng: Random,
    wishes: Wishes,
    yardstick: Yardstick,
    effort: float,
    progress: Progress,
) -> Iterator[Offer]:
    if _contradiction(book, wishes):
        return

    def has_the_armor(style: Style) -> bool:
        pairs = zip(_armor_classes(book, style, yardstick), wanted, strict=False)
        return all(abs(own - other) <= 1 for own, other in pairs)

    model, narrowed = wishes.as_strong_as, _narrowed(book, wishes)
    goal = damage_per_round(book, model, yardstick) if model else 0
    hardening = [(m.id,) for m in narrowed.maneuvers.values() if traits_of([m]).armor]
    bases = [
        Style("", form, method.id, wishes.weapons, (*wishes.maneuvers, *hardened))
        for form in book.forms
        for method in book.principal_methods
        for hardened in ((), *(hardening if model else ()))
        if wishes.form in (None, form) and wishes.method in (None, method.id)
    ]
    wanted = _armor_classes(book, model, yardstick) if model else ()
    bases = [b for b in bases if has_the_armor(b) and can_finish(narrowed, b)]
    # A style of the leaning's own method reads as one.
    weights = [8 if base.method in LEANINGS.get(wishes.leaning, ()) else 1 for base in bases]
    offered: list[Style] = []
    weighed = 0
    for tried in range(int(_TRIES * effort) if bases else 0):
        progress(max(tried / _TRIES, weighed / _MOST_WEIGHED) / effort)
        style = _candidate(narrowed, rng, rng.choices(bases, weights)[0], wishes.leaning)
        if not style or not has_the_armor(style):
            continue
        if any(_is_too_like(style, other) for other in offered):
            continue
        damage = damage_per_round(book, style, yardstick)
        if not model or abs(damage - goal) <= ABOUT_AS_STRONG * goal:
            while style.name in [other.name for other in offered]:
                style = replace(style, name=roll_name(book, rng, style))
            offered.append(style)
            yield Offer(style, damage, *_armor_classes(book, style, yardstick))
        elif (weighed := weighed + 1) > _MOST_WEIGHED * effort:
            return


def _is_too_like(one: Style, other: Style) -> bool:
    is_kin = (one.form, one.method) == (other.form, other.method)
    return (
        likeness(one, other) > _MOST_ALIKE if is_kin else set(one.maneuvers) == set(other.maneuvers)
    )


def _candidate(book: Rulebook, rng: Random, keep: Style, leaning_id: str) -> Style | None:
    """One try at a legal style that has the leaning."""
    if methods := LEANINGS.get(leaning_id):
        # Half of the rolled count is filled from the leaning first, and the rest as usual.
        d8, d3 = rng.choice(maneuver_faces(Rolls()))
        keep = replace(keep, rolls=Rolls(None, d8, d3))
        if not can_finish(book, keep):
            return None
        leaning = [m.id for m in book.maneuvers.values() if m.method in methods]
        for maneuver in rng.sample(leaning, len(leaning)):
            is_short = 2 * sum(each in leaning for each in keep.maneuvers) < d8 + d3
            if is_short and can_finish(book, keep.adding(maneuver)):
                keep = keep.adding(maneuver)
        if 2 * sum(each in leaning for each in keep.maneuvers) < d8 + d3:
            return None
    try:
        style = roll_style(book, rng, keep)
    except RuleError:
        return None
    in_order = tuple(maneuver.id for maneuver in book.in_learning_order(style.maneuvers))
    return replace(style, maneuvers=in_order)
