"""What the wizard tells a DM about a choice before it is made."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from designer.rules.book.entries import Form, Method
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.styles.check import list_errors
from designer.rules.styles.fitness import find_twin, is_out_of_form, lacks_weapon
from designer.rules.styles.fixes import (
    Fix,
    Problem,
    fit_rolls_to_picks,
    list_swaps,
    make_fix,
    names_only_in,
)
from designer.rules.styles.numbers import derive_numbers
from designer.rules.styles.pools import can_hold, group_alike, rank_gaps, style_picks, weapon_counts
from designer.rules.words import count_noun, join_words

_MOST_NAMED = 4


def describe_modifiers(choice: Form | Method) -> str:
    """Return a row of Table 69: "AC 1 better, +1 attack, damage +4"."""
    attacks = f"+{count_noun(choice.attacks, 'attack')}" if choice.attacks else "no attack added"
    damage = "weapon's damage" if choice.damage is None else f"damage +{choice.damage}"
    return f"AC {choice.armor} better, {attacks}, {damage}"


def describe_prospects(book: Rulebook, style: Style) -> tuple[str, str, str]:
    """Return the derived AC, attacks and damage, as ranges while the form or method is open."""
    chosen_form = book.form_of(style)
    chosen_method = book.method_of(style)
    forms = [chosen_form] if chosen_form else list(book.listed.forms.values())
    methods = [chosen_method] if chosen_method else book.principal_methods
    prospects = [derive_numbers(book, form, method) for form, method in product(forms, methods)]
    armor_classes = [numbers.armor_class.value for numbers in prospects if numbers.armor_class]
    attacks = [numbers.attacks.value for numbers in prospects if numbers.attacks]
    damages = [numbers.damage for numbers in prospects if numbers.damage]
    # "By weapon" has no place in a range, so it is shown only if there is nothing else.
    damages = [damage for damage in damages if not damage.by_weapon] or damages
    return (
        _write_range(sorted(armor_classes)),
        _write_range(sorted(attacks)),
        _write_range(sorted(damages, key=lambda damage: damage.unarmed.mean)),
    )


def _write_range(ordered: Sequence[object]) -> str:
    """Return "5–8", or just "5" if the first and the last read the same."""
    first = str(ordered[0])
    last = str(ordered[-1])
    return first if first == last else f"{first}–{last}"


def advise_on_weapons(book: Rulebook, style: Style) -> str:
    counts = weapon_counts(book, style)
    if style.rolls.weapons:
        taught = count_noun(counts[0], "weapon") if counts[0] else "no weapons"
        return f"The d4 shows {style.rolls.weapons}, so the style teaches {taught}."
    how_many = f"{counts[0]} or" if counts[0] else "up to"
    if len(counts) == 1:
        how_many = "exactly"
    return f"Pick {how_many} {count_noun(counts[-1], 'weapon')}, or roll the d4 to see how many."


class PoolCount(NamedTuple):
    text: str
    is_over: bool = False


def describe_pools(book: Rulebook, style: Style) -> tuple[PoolCount, PoolCount]:
    """Return how full the d8's pool and the d3's are, such as "Kick or Mental: 2 of up to 8"."""
    method = book.method_of(style)
    picks = style_picks(book, style)
    if not method or not picks:
        advice = "Choose a method to see how many you may pick"
        return PoolCount(f"{len(style.maneuvers)} picked"), PoolCount(advice)

    own, other = picks.split_between_pools(style.rolls)
    return (
        _count_pool(f"{method.title} or Mental", own, style.rolls.faces("principal")),
        _count_pool("Others or Mental", other, style.rolls.faces("other")),
    )


def _count_pool(name: str, count: int, faces: range) -> PoolCount:
    most = faces[-1]
    if count > most:
        return PoolCount(f"{name}: {count} of {most}, so {count - most} too many", is_over=True)
    return PoolCount(f"{name}: {count} of {'up to ' if len(faces) > 1 else ''}{most}")


def guide(book: Rulebook, style: Style, problem: Problem) -> Problem:
    """Return a problem of the step in hand as mere advice, if picking more would end it."""
    if problem.code == "weapon-count":
        wanted = weapon_counts(book, style)[0] - len(style.weapons)
        if wanted > 0:
            more = count_noun(wanted, "more weapon" if style.weapons else "weapon")
            return replace(problem, severity="note", message=f"Pick {more}.")
    elif problem.code in ("maneuver-count", "rank-gap"):
        if not style.maneuvers:
            advice = _tell_first_pick(book, style)
            return replace(problem, severity="note", message=advice, fixes=())
        if can_hold(book, style, book.in_learning_order(style.maneuvers)):
            return replace(problem, severity="note")
    return problem


def _tell_first_pick(book: Rulebook, style: Style) -> str:
    method = book.method_of(style)
    own = [each for each in book.listed.maneuvers.values() if each.method == style.method]
    first = min(own, key=lambda each: each.rank, default=None)
    example = f", such as {first.title}," if first else ""
    return (
        f"Pick from the {method.title if method else ''} column{example} and at least one from "
        "another. Take them in any order, but in the end no rank below your highest may be empty."
    )


def find_swappable(book: Rulebook, style: Style, maneuvers: set[str]) -> set[str]:
    """Return those of the maneuvers that would have room in the place of some pick."""
    swappable: set[str] = set()
    for group in group_alike(book, book.method_of(style)):
        asked = [each for each in group if each.id in maneuvers]
        if asked and any(list_swaps(book, style, asked[0])):
            swappable.update(each.id for each in asked)
    return swappable


def list_ways_in(book: Rulebook, style: Style, maneuver: Maneuver) -> list[Fix]:
    """Return each swap that makes room for the maneuver, and any change of the rolls that does."""
    ways = []
    for dropped in list_swaps(book, style, maneuver):
        ways.append(make_fix(book, style, style.dropping(dropped.id).adding(maneuver.id)))
    # Those that leave no gap come first.
    ways.sort(key=lambda fix: len(rank_gaps(book, fix.style)))
    turned = fit_rolls_to_picks(book, style.adding(maneuver.id))
    if turned and turned.style.rolls != style.rolls:
        ways.append(replace(turned, label=f"Add it, and c{turned.label[1:]}"))
    return ways


def tell_how_it_suits(book: Rulebook, style: Style, maneuver: Maneuver) -> str:
    if twin := find_twin(maneuver, book.in_learning_order(style.maneuvers)):
        return f"It has the same rules as {twin.title}, which the style has."
    if lacks_weapon(book, style.weapons, maneuver):
        return "The style teaches no weapon that can do it."
    form = book.form_of(style)
    if form and is_out_of_form(book, style, maneuver):
        return f"It is unusual in a {form.title.lower()} style, but allowed."
    return f"It suits a {form.title.lower()} style." if form else ""


def name_source(book: Rulebook, maneuver: Maneuver) -> str:
    """Return a word or two for where it is from, such as "Dragon 164". The book's has none."""
    if not is_house_ruled(book, "maneuvers", maneuver.id):
        return ""
    return " ".join(maneuver.credit.rstrip(".").split()[-2:]) or "house"


def describe_finishing(book: Rulebook, before: Style, after: Style) -> str:
    added = names_only_in(book, after, before)
    dropped = names_only_in(book, before, after)
    text = ""
    if len(added) > _MOST_NAMED:
        text = f"Added {len(added)} weapons and maneuvers. "
    elif added:
        text = f"Added {join_words(added)}. "
    if dropped:
        text += f"Dropped {join_words(dropped)}, which could not fit."
    return text


def why_it_has_no_room(book: Rulebook, style: Style, maneuver: str) -> str:
    """Return why the style could not be finished after taking or dropping the maneuver."""
    after = style.toggling(maneuver)
    method = book.method_of(style)
    picks = style_picks(book, after)
    if method and picks:
        d8 = style.rolls.faces("principal")[-1]
        d3 = style.rolls.faces("other")[-1]
        if len(style.maneuvers) == d8 + d3:
            return "The style is full."
        if picks.own > d8:
            return f"The d8 allows only {d8} from {method.title}."
        if picks.other > d3:
            return f"The d3 allows only {d3} from other methods."
        if picks.total > d8 + d3:
            return f"The dice allow only {d8 + d3} maneuvers."
    if gaps := rank_gaps(book, after):
        noun = "rank" if len(gaps) == 1 else "ranks"
        return f"There would not be enough picks left to fill {noun} {join_words(gaps)}."
    return "No method has room for it beside the other picks."


def why_unfinished(book: Rulebook, style: Style) -> str:
    """Return what stops a draft from joining the library, or nothing."""
    errors = list_errors(book, style)
    if any(problem.code in ("no-form", "no-method") for problem in errors):
        return "Choose a form and a method, or state the numbers."
    if errors and not style.allow_rule_breaks:
        return f"Fix {count_noun(len(errors), 'error')}, or tick “Allow rule breaks”."
    if not style.name.strip():
        return "Give the style a name."
    return ""
