"""Rolling a legal style. The same seed and choices give the same style."""

from dataclasses import replace
from random import Random

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.errors import RuleError
from designer.rules.styles.check import is_legal
from designer.rules.styles.fitness import (
    find_twin,
    list_best_spares,
    list_lacking_weapon,
    list_rollable_methods,
    narrow_to_rollable,
    weigh_suitability,
)
from designer.rules.styles.fixes import trim_style
from designer.rules.styles.pools import (
    can_finish,
    drop_unknown_ids,
    has_room,
    highest_rank,
    lowest_empty_rank,
    maneuver_faces,
    style_picks,
    weapon_counts,
    weapons_taught,
)

# A high pick forces the ranks below it, so unchecked, the same few would crowd most styles.
_WEIGHT_PER_RANK_SKIPPED = 0.5


def roll_style(book: Rulebook, rng: Random, keep: Style | None = None) -> Style:
    """Return a legal style with its rolls recorded, holding every choice of `keep`.

    A free die is fair over the faces that those choices leave possible.
    """
    style = keep or Style()
    book = narrow_to_rollable(book, style.maneuvers)
    if not can_finish(book, style):
        raise RuleError("No legal style keeps all of those choices.")
    if not style.is_stated:
        style = _roll_form_and_method(book, rng, style)
    style = _roll_weapons(book, rng, style)
    style = _roll_maneuvers(book, rng, style)
    if not style.name.strip():
        style = replace(style, name=roll_name(book, rng, style))
    return style


def finish_style(book: Rulebook, rng: Random, style: Style) -> Style:
    """Make a style legal, dropping only what leads to a dead end. Free dice stay free."""
    if is_legal(book, style) and style.maneuvers:
        return replace(style, name=style.name.strip() or roll_name(book, rng, style))
    book = narrow_to_rollable(book, style.maneuvers)
    kept = drop_unknown_ids(book, style)
    most_weapons = weapon_counts(book, kept)[-1]
    kept = replace(kept, weapons=kept.weapons[:most_weapons])
    finished = roll_style(book, rng, trim_style(book, kept))
    return replace(finished, rolls=style.rolls)


def roll_name(book: Rulebook, rng: Random, style: Style) -> str:
    """Return a name that fits the form and the method."""
    names = book.names
    form_words = names.forms.get(style.form or "")
    if not form_words:
        form_words = rng.choice(list(names.forms.values()))
    method_words = names.methods.get(style.method or "")
    if not method_words:
        method_words = rng.choice(list(names.methods.values()))
    pattern = rng.choice(names.patterns)
    return pattern.format(form=rng.choice(form_words), method=rng.choice(method_words))


def _roll_form_and_method(book: Rulebook, rng: Random, style: Style) -> Style:
    if style.form is None:
        style = replace(style, form=rng.choice(list(book.listed.forms)))
    if style.method is None:
        candidates = [replace(style, method=method.id) for method in book.principal_methods]
        possible = [each for each in candidates if can_finish(book, each)]
        rollable = {method.id for method in list_rollable_methods(book, style.maneuvers)}
        style = rng.choice([each for each in possible if each.method in rollable] or possible)
    return style


def _roll_weapons(book: Rulebook, rng: Random, style: Style) -> Style:
    method = book.method_of(style)
    kept = len(style.weapons)
    to_add = {d4: weapons_taught(method, d4) - kept for d4 in style.rolls.faces("weapons")}
    faces = [d4 for d4 in to_add if to_add[d4] >= 0]
    if list_lacking_weapon(book, style):
        # A maneuver wants a weapon, so add one if the die allows.
        faces = [d4 for d4 in faces if to_add[d4] > 0] or faces
    spare = book.spare_weapons(style)
    faces = [d4 for d4 in faces if to_add[d4] <= len(spare)]
    if not faces:
        raise RuleError("There are too few martial arts weapons to choose from.")
    d4 = rng.choice(faces)
    for drawn in rng.sample(spare, to_add[d4]):
        best = list_best_spares(book, style)
        weapon = drawn if drawn in best else rng.choice(best)
        style = replace(style, weapons=(*style.weapons, weapon))
    return style.with_roll("weapons", d4)


def _roll_maneuvers(book: Rulebook, rng: Random, style: Style) -> Style:
    taken = book.in_learning_order(style.maneuvers)
    kept = len(taken)
    method = book.method_of(style)
    # The style with each pair of faces that leaves room for what is taken.
    possible = {}
    for d8, d3 in maneuver_faces(style.rolls):
        rolled = replace(style, rolls=replace(style.rolls, principal=d8, other=d3))
        if has_room(book, rolled, method, taken):
            possible[d8, d3] = rolled
    d8, d3 = rng.choice(list(possible))
    # Without a method nothing is counted, so the dice aren't recorded.
    if method:
        style = possible[d8, d3]

    while len(taken) < d8 + d3 or not is_legal(book, style):
        pick = _pick_maneuver(book, rng, style, taken)
        taken.append(pick)
        style = style.adding(pick.id)
    added = [maneuver.id for maneuver in book.in_learning_order(style.maneuvers[kept:])]
    return replace(style, maneuvers=(*style.maneuvers[:kept], *added))


def _pick_maneuver(book: Rulebook, rng: Random, style: Style, taken: list[Maneuver]) -> Maneuver:
    candidates = _list_candidates(book, style, taken)
    candidates = [each for each in candidates if not find_twin(each, taken)] or candidates
    next_rank = highest_rank(taken) + 1
    weights = []
    for maneuver in candidates:
        ranks_skipped = max(0, maneuver.rank - next_rank)
        suitability = weigh_suitability(book, style, maneuver)
        weights.append(suitability * _WEIGHT_PER_RANK_SKIPPED**ranks_skipped)
    if not any(weights):
        return rng.choices(candidates)[0]
    return rng.choices(candidates, weights)[0]


def _list_candidates(book: Rulebook, style: Style, taken: list[Maneuver]) -> list[Maneuver]:
    """Return the maneuvers that could be picked next, and lead to no dead end."""
    method = book.method_of(style)
    candidates = [each for each in book.listed.maneuvers.values() if each.id not in style.maneuvers]
    if method is None:
        # Nothing is counted without a method, so only the gaps are left to mind.
        empty_rank = lowest_empty_rank(taken)
        candidates = [each for each in candidates if each.rank == empty_rank] or candidates
    candidates = [each for each in candidates if has_room(book, style, method, [*taken, each])]
    picks = style_picks(book, style)
    if picks and not picks.own:
        # A style starts with a maneuver of its own method, where one fits.
        candidates = [each for each in candidates if each.method == style.method] or candidates
    return candidates
