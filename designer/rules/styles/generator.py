"""Rolling a legal style. The same seed and choices give the same style."""

from dataclasses import replace
from random import Random

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.errors import RuleError
from designer.rules.styles.check import is_legal
from designer.rules.styles.fitness import lacks_weapon, suitability
from designer.rules.styles.ladder import lowest_empty_rank
from designer.rules.styles.lookahead import can_finish, has_room
from designer.rules.styles.pools import maneuver_faces, style_picks, weapon_counts, weapons_taught
from designer.rules.styles.repairs import trim_style

# A high pick forces the ranks below it, so unchecked, the same few would crowd most styles.
_PER_RANK_SKIPPED = 0.5


def roll_style(book: Rulebook, rng: Random, keep: Style | None = None) -> Style:
    """A legal style with its rolls recorded, holding every choice of `keep`.

    A free die is fair over the faces that those choices leave possible.
    """
    style = keep or Style()
    if not can_finish(book, style):
        raise RuleError("No legal style keeps all of those choices.")
    if not style.is_stated:
        style = _with_form_and_method(book, rng, style)
    style = _with_maneuvers(book, rng, _with_weapons(book, rng, style))
    return style if style.name.strip() else replace(style, name=roll_name(book, rng, style))


def finish_style(book: Rulebook, rng: Random, style: Style) -> Style:
    """Make a style legal, dropping only what leads to a dead end. Free dice stay free."""
    if is_legal(book, style) and style.maneuvers:
        return replace(style, name=style.name.strip() or roll_name(book, rng, style))
    known = replace(
        style,
        form=style.form if book.form_of(style) else None,
        method=style.method if book.method_of(style) else None,
        weapons=tuple(weapon for weapon in style.weapons if weapon in book.weapons),
        maneuvers=tuple(filter(book.find_maneuver, style.maneuvers)),
    )
    known = replace(known, weapons=known.weapons[: weapon_counts(book, known)[-1]])
    return replace(roll_style(book, rng, trim_style(book, known)), rolls=style.rolls)


def roll_name(book: Rulebook, rng: Random, style: Style) -> str:
    """A name that fits the form and the method."""
    names = book.names
    forms = names.forms.get(style.form or "") or rng.choice(list(names.forms.values()))
    methods = names.methods.get(style.method or "") or rng.choice(list(names.methods.values()))
    return rng.choice(names.patterns).format(form=rng.choice(forms), method=rng.choice(methods))


def _with_form_and_method(book: Rulebook, rng: Random, style: Style) -> Style:
    if style.form is None:
        style = replace(style, form=rng.choice(list(book.forms)))
    if style.method is None:
        tried = (replace(style, method=method.id) for method in book.principal_methods)
        style = rng.choice([each for each in tried if can_finish(book, each)])
    return style


def _with_weapons(book: Rulebook, rng: Random, style: Style) -> Style:
    method, kept = book.method_of(style), len(style.weapons)
    faces = [d4 for d4 in style.rolls.faces("weapons") if weapons_taught(method, d4) >= kept]
    if any(lacks_weapon(book, style.weapons, m) for m in book.in_learning_order(style.maneuvers)):
        faces = [d4 for d4 in faces if weapons_taught(method, d4) > kept] or faces
    spare = book.spare_weapons(style)
    if not (faces := [d4 for d4 in faces if weapons_taught(method, d4) <= kept + len(spare)]):
        raise RuleError("There are too few martial arts weapons to choose from.")
    d4 = rng.choice(faces)
    added = rng.sample(spare, weapons_taught(method, d4) - kept)
    return replace(style, weapons=(*style.weapons, *added)).with_roll("weapons", d4)


def _with_maneuvers(book: Rulebook, rng: Random, style: Style) -> Style:
    method, taken = book.method_of(style), book.in_learning_order(style.maneuvers)
    tried = (
        style.with_roll("principal", d8).with_roll("other", d3)
        for d8, d3 in maneuver_faces(style.rolls)
    )
    rolled = rng.choice([each for each in tried if has_room(book, each, method, taken)])
    wanted = rolled.rolls.faces("principal")[0] + rolled.rolls.faces("other")[0]
    if method:
        style = rolled
    kept = len(taken)

    while len(taken) < wanted or not is_legal(book, style):
        choices = [m for m in book.maneuvers.values() if m.id not in style.maneuvers]
        if method is None:
            # Nothing is counted without a method, so only the gaps are left to mind.
            choices = [m for m in choices if m.rank == lowest_empty_rank(taken)] or choices
        choices = [m for m in choices if has_room(book, style, method, [*taken, m])]
        if (picks := style_picks(book, style)) and not picks.own:
            choices = [m for m in choices if m.method == style.method] or choices
        reach = max((maneuver.rank for maneuver in taken), default=0) + 1
        weights = [
            suitability(book, style, m) * _PER_RANK_SKIPPED ** max(0, m.rank - reach)
            for m in choices
        ]
        pick = rng.choices(choices, weights if any(weights) else None)[0]
        taken.append(pick)
        style = style.adding(pick.id)
    added = [maneuver.id for maneuver in book.in_learning_order(style.maneuvers[kept:])]
    return replace(style, maneuvers=(*style.maneuvers[:kept], *added))
