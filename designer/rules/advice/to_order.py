"""Styles made to the DM's wishes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from random import Random
from statistics import fmean

from designer.rules.advice.rounds.best_round import Aim, advise
from designer.rules.advice.win_chances import Yardstick
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style
from designer.rules.characters.character import WEAPON
from designer.rules.characters.lessons import default_second_class
from designer.rules.characters.students import make_student
from designer.rules.combat.effects import traits_of
from designer.rules.combat.to_hit import FACE_TO_FACE
from designer.rules.errors import RuleError
from designer.rules.fighters.counts import CYCLE, attack_count
from designer.rules.fighters.enlisting import enlist, enlist_profile
from designer.rules.fighters.fighter import Fighter, Profile, made_weapons
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import fighter_of
from designer.rules.frozen import frozen
from designer.rules.odds.matchup import ATTACKER, TARGET, Matchup
from designer.rules.odds.outcomes import OutcomeTable
from designer.rules.progress import Progress, ignore_progress
from designer.rules.styles.fitness import list_rollable_methods, narrow_to_rollable
from designer.rules.styles.generator import roll_name, roll_style
from designer.rules.styles.numbers import UNARMORED
from designer.rules.styles.pools import can_finish, maneuver_faces

# The methods that each leaning favors.
LEANINGS = {
    "striker": ("kick", "strike"),
    "grappler": ("lock", "throw"),
    "defender": ("movement", "push"),
    "mystic": ("vital-area", "mental"),
}
# A search gives up after so many rolls, or so many styles of the wrong strength.
_MOST_TRIES = 2500
_MOST_MISSES = 200
# The share of a full search that is spent on seeing whether dropping a wish helps.
_WAY_OUT_EFFORT = 0.25
# A style of the leaning's own method reads as one, so it is tried this many times as often.
_OWN_METHOD_WEIGHT = 8
# Offers share at most this much of their maneuvers, unless their form or method differs too.
_MOST_ALIKE = 0.6
# The share by which an offer's damage may differ from its model's.
_DAMAGE_LEEWAY = 0.15
# Damage is measured against this foe, in a search of at most so many seconds.
_USUAL_FOE = Foe(armor_class=5, hit_dice="3")
_SECONDS = 0.5


@frozen
class Wishes:
    form: str | None = None
    method: str | None = None
    maneuvers: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    without_maneuvers: tuple[str, ...] = ()
    without_weapons: tuple[str, ...] = ()
    leaning: str = ""
    # The style whose damage and AC they are to have.
    model: Style | None = None


@frozen
class Order:
    offers: tuple[Style, ...]
    # With no offers: why, and each wish whose dropping gives some, with the wishes that are left.
    why_none: str = ""
    ways_out: tuple[tuple[str, Wishes], ...] = ()


def likeness(one: Style, other: Style) -> float:
    """Return the share of their maneuvers that both teach."""
    both = set(one.maneuvers) & set(other.maneuvers)
    either = set(one.maneuvers) | set(other.maneuvers)
    return len(both) / max(1, len(either))


def make_to_order(
    book: Rulebook,
    rng: Random,
    wishes: Wishes,
    yardstick: Yardstick = Yardstick(),
    count: int = 5,
    progress: Progress = ignore_progress,
) -> Order:
    """Return up to `count` styles that meet the wishes or, with none, why and what to drop."""
    search = _find_offers(book, rng, wishes, yardstick, effort=1, progress=progress)
    offers = tuple(islice(search, count))
    if offers:
        return Order(offers)

    ways_out = []
    for dropped, rest in _drop_each_wish(book, wishes):
        search = _find_offers(book, rng, rest, yardstick, _WAY_OUT_EFFORT, progress)
        if next(search, None):
            ways_out.append((dropped, rest))
    why_none = _find_contradiction(book, wishes)
    if not why_none:
        why_none = "A long search found no legal style that meets every wish."
    if not ways_out:
        why_none += " No one wish is to blame: drop several."
    return Order(offers=(), why_none=why_none, ways_out=tuple(ways_out))


def _armor_classes_of(book: Rulebook, style: Style, yardstick: Yardstick) -> tuple[int, int]:
    """Return the style's own AC, and that of a master, who may have Ironskin."""
    master = Fighter(
        character_class=yardstick.character_class,
        level=yardstick.level,
        style=style,
        known=style.maneuvers,
        second_class=default_second_class(book, yardstick.character_class),
        chosen_style=True,
    )
    profile = Profile(book, master)
    own = profile.numbers.armor_class
    return own.value if own else UNARMORED, profile.armor_class.value


def measure_damage(book: Rulebook, style: Style, yardstick: Yardstick) -> float:
    """Return what a student's best round does on average, with the best weapon or none."""
    student = make_student(book, style, yardstick.character_class, yardstick.level)
    fighter = fighter_of(book, replace(student, weapon_in_hand=""))
    weapons = [weapon for weapon in student.knows(WEAPON) if weapon in book.weapons]
    return max(
        _average_rounds(Profile(book, replace(fighter, weapon=weapon)), yardstick.counted_by)
        for weapon in ("", *weapons, *made_weapons(book, fighter.known))
    )


def _average_rounds(profile: Profile, rules: str) -> float:
    """Return the mean damage over the cycle of rounds. Those with the same attacks do the same."""
    attacker = enlist_profile(profile, ATTACKER, rules)
    target = enlist(profile.book, _USUAL_FOE, TARGET)
    by_attacks = {}
    damages = []
    for round_number in range(1, CYCLE + 1):
        count = attack_count(profile, rules, round_number, against_level_0=False)
        attacks = (count.total, count.unarmed, count.weapon)
        if attacks not in by_attacks:
            table = OutcomeTable(Matchup(attacker, target, FACE_TO_FACE, round_number))
            by_attacks[attacks] = advise(table, Aim(), ignore_progress, seconds=_SECONDS).best.value
        damages.append(by_attacks[attacks])
    return fmean(damages)


def _narrow_book(book: Rulebook, wishes: Wishes) -> Rulebook:
    """Return the book without the maneuvers and weapons that are to be avoided, or not rolled."""
    book = narrow_to_rollable(book, wishes.maneuvers)
    avoided = {("maneuvers", each) for each in wishes.without_maneuvers}
    avoided |= {("weapons", each) for each in wishes.without_weapons}
    return replace(book, guests=book.guests | avoided).listed


def _find_contradiction(book: Rulebook, wishes: Wishes) -> str:
    """Return why no style can meet the wishes, or an empty string."""
    for maneuver in wishes.maneuvers:
        if maneuver in wishes.without_maneuvers:
            return f"{book.maneuver_name(maneuver)} is both wanted and to be avoided."
    for weapon in wishes.weapons:
        if weapon in wishes.without_weapons:
            return f"{book.weapon_name(weapon)} is both wanted and to be avoided."
    wanted = Style(form=wishes.form, method=wishes.method, weapons=wishes.weapons)
    if not can_finish(book, wanted):
        return "A style teaches at most two weapons."
    wanted = replace(wanted, maneuvers=wishes.maneuvers)
    if not can_finish(book, wanted):
        return "The d8 and d3 leave no room for those maneuvers and the ranks below them."
    if not can_finish(narrow_to_rollable(book, wishes.maneuvers), wanted):
        return "The ranks below those maneuvers need a house maneuver that may not be rolled."
    if not can_finish(_narrow_book(book, wishes), wanted):
        return "Without the maneuvers to be avoided, the ranks or the pools can't be filled."
    return ""


def _drop_each_wish(book: Rulebook, wishes: Wishes) -> Iterator[tuple[str, Wishes]]:
    """Yield the name of each wish, with the wishes that are left without it."""
    if wishes.model:
        yield f"the damage and AC of {wishes.model.title}", replace(wishes, model=None)
    if wishes.leaning:
        yield f"the {wishes.leaning} leaning", replace(wishes, leaning="")
    if wishes.method:
        yield f"the {book.methods[wishes.method].title} method", replace(wishes, method=None)
    if wishes.form:
        yield f"the {book.forms[wishes.form].title} form", replace(wishes, form=None)
    for maneuver, rest in _drop_each(wishes.without_maneuvers):
        yield f"avoiding {book.maneuver_name(maneuver)}", replace(wishes, without_maneuvers=rest)
    for weapon, rest in _drop_each(wishes.without_weapons):
        yield f"avoiding {book.weapon_name(weapon)}", replace(wishes, without_weapons=rest)
    for maneuver, rest in _drop_each(wishes.maneuvers):
        yield book.maneuver_name(maneuver), replace(wishes, maneuvers=rest)
    for weapon, rest in _drop_each(wishes.weapons):
        yield book.weapon_name(weapon), replace(wishes, weapons=rest)


def _drop_each(ids: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for dropped in ids:
        yield dropped, tuple(each for each in ids if each != dropped)


def _find_offers(
    book: Rulebook,
    rng: Random,
    wishes: Wishes,
    yardstick: Yardstick,
    effort: float,
    progress: Progress,
) -> Iterator[Style]:
    """Yield styles that meet the wishes, until that share of a full search is spent."""
    if _find_contradiction(book, wishes):
        return
    narrow_book = _narrow_book(book, wishes)
    model = wishes.model
    wanted_damage = measure_damage(book, model, yardstick) if model else 0
    wanted_armor = _armor_classes_of(book, model, yardstick) if model else None

    def has_wanted_armor(style: Style) -> bool:
        if wanted_armor is None:
            return True
        pairs = zip(_armor_classes_of(book, style, yardstick), wanted_armor, strict=True)
        return all(abs(own - wanted) <= 1 for own, wanted in pairs)

    bases = _list_bases(narrow_book, wishes)
    bases = [base for base in bases if has_wanted_armor(base) and can_finish(narrow_book, base)]
    if not bases:
        return
    own_methods = LEANINGS.get(wishes.leaning, ())
    weights = [_OWN_METHOD_WEIGHT if base.method in own_methods else 1 for base in bases]

    offered: list[Style] = []
    misses = 0
    for tries in range(int(_MOST_TRIES * effort)):
        progress(max(tries / _MOST_TRIES, misses / _MOST_MISSES) / effort)
        base = rng.choices(bases, weights)[0]
        style = _roll_candidate(narrow_book, rng, base, own_methods)
        if not style or not has_wanted_armor(style):
            continue
        if any(_is_too_like(style, other) for other in offered):
            continue
        damage = measure_damage(book, style, yardstick) if model else 0
        if abs(damage - wanted_damage) > _DAMAGE_LEEWAY * wanted_damage:
            misses += 1
            if misses > _MOST_MISSES * effort:
                return
            continue
        while style.name in [other.name for other in offered]:
            style = replace(style, name=roll_name(book, rng, style))
        offered.append(style)
        yield style


def _list_bases(book: Rulebook, wishes: Wishes) -> list[Style]:
    """Return an unfinished style for each form and method that the wishes allow."""
    maneuver_sets = [wishes.maneuvers]
    if wishes.model:
        # It may take a maneuver such as Ironskin to match the model's AC.
        for maneuver in book.listed.maneuvers.values():
            if traits_of([maneuver]).armor:
                maneuver_sets.append((*wishes.maneuvers, maneuver.id))
    forms = [form for form in book.listed.forms if wishes.form in (None, form)]
    methods = [method.id for method in list_rollable_methods(book, wishes.maneuvers)]
    if wishes.method:
        methods = [method.id for method in book.principal_methods if method.id == wishes.method]
    return [
        Style(form=form, method=method, weapons=wishes.weapons, maneuvers=maneuvers)
        for form, method, maneuvers in product(forms, methods, maneuver_sets)
    ]


def _is_too_like(one: Style, other: Style) -> bool:
    if one.form == other.form and one.method == other.method:
        return likeness(one, other) > _MOST_ALIKE
    return set(one.maneuvers) == set(other.maneuvers)


def _roll_candidate(
    book: Rulebook, rng: Random, base: Style, leaning_methods: tuple[str, ...]
) -> Style | None:
    """Make one try at a legal style that has the leaning."""
    keep = _add_leaning(book, rng, base, leaning_methods) if leaning_methods else base
    if keep is None:
        return None
    try:
        style = roll_style(book, rng, keep)
    except RuleError:
        return None
    in_order = tuple(maneuver.id for maneuver in book.in_learning_order(style.maneuvers))
    return replace(style, maneuvers=in_order)


def _add_leaning(
    book: Rulebook, rng: Random, style: Style, methods: tuple[str, ...]
) -> Style | None:
    """Roll the number of maneuvers, and fill half of it from those methods, if that can be done."""
    d8, d3 = rng.choice(maneuver_faces(Rolls()))
    style = replace(style, rolls=Rolls(principal=d8, other=d3))
    if not can_finish(book, style):
        return None
    favored = [each.id for each in book.listed.maneuvers.values() if each.method in methods]
    lacking = (d8 + d3) / 2 - len(set(favored) & set(style.maneuvers))
    for maneuver in rng.sample(favored, len(favored)):
        is_wanted = lacking > 0 and maneuver not in style.maneuvers
        if is_wanted and can_finish(book, style.adding(maneuver)):
            style = style.adding(maneuver)
            lacking -= 1
    return None if lacking > 0 else style
