"""Checking a style. Each code is reported once, errors first."""

from collections.abc import Iterator
from dataclasses import replace

from designer.rules.book.entries import Method
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Stats, Style
from designer.rules.styles import fixes
from designer.rules.styles.fitness import is_out_of_form, lacks_weapon
from designer.rules.styles.ladder import build_ladder, rank_gaps
from designer.rules.styles.pools import Picks, style_picks, weapon_counts
from designer.rules.styles.problems import Fix, Problem
from designer.rules.words import count_noun, join_words

_SEVERITIES = ("error", "warning", "note")
_WAIVED_BY_COMBINING = ("rank-gap", "maneuver-count", "weapon-count")


def check_style(book: Rulebook, style: Style, *, with_fixes: bool = True) -> list[Problem]:
    """Every problem at once. Finding the fixes is most of the work, so it can be skipped."""
    checks = (_choices, _unknown_ids, _progression, _maneuver_count, _weapons, _suitability)
    problems = [problem for check in checks for problem in check(book, style)]
    if style.combined_from:
        problems = [problem for problem in problems if problem.code not in _WAIVED_BY_COMBINING]
    if with_fixes:
        problems = [replace(p, fixes=_fixes(book, style, p.code)) for p in problems]
    return sorted(problems, key=lambda problem: _SEVERITIES.index(problem.severity))


def is_legal(book: Rulebook, style: Style) -> bool:
    return not any(problem.is_error for problem in check_style(book, style, with_fixes=False))


def _fixes(book: Rulebook, style: Style, code: str) -> tuple[Fix, ...]:
    find = fixes.BY_CODE.get(code)
    return tuple(find(book, style)) if find else ()


def _choices(book: Rulebook, style: Style) -> Iterator[Problem]:
    for part, chosen, found in (
        ("form", style.form, book.form_of(style)),
        ("method", style.method, book.method_of(style)),
    ):
        if chosen is None and not style.is_stated:
            yield Problem(f"no-{part}", "error", f"The style has no {part} yet.", part=part)
        elif chosen is not None and not found:
            message = f'"{chosen}" is not a {part} that a style can have.'
            yield Problem(f"unknown-{part}", "error", message, part=part)
    if style.stats not in (None, Stats()):
        message = "The numbers are stated, not worked out from a form and a method."
        yield Problem("stated-numbers", "note", message, part="stats")


def _unknown_ids(book: Rulebook, style: Style) -> Iterator[Problem]:
    for noun, ids, find in (
        ("weapon", style.weapons, book.weapons.get),
        ("maneuver", style.maneuvers, book.find_maneuver),
    ):
        if unknown := [f'"{each}"' for each in ids if not find(each)]:
            message = f"The rules have no {noun} called {join_words(unknown, 'or')}."
            yield Problem(f"unknown-{noun}", "error", message, part=f"{noun}s")


def _progression(book: Rulebook, style: Style) -> Iterator[Problem]:
    if gaps := rank_gaps(book, style):
        top = build_ladder(book, style)[-1].maneuvers[0]
        message = f"{top.name} is rank {top.rank}, but nothing has rank {join_words(gaps, 'or')}."
        yield Problem("rank-gap", "error", message, part="maneuvers")


def _maneuver_count(book: Rulebook, style: Style) -> Iterator[Problem]:
    method, picks = book.method_of(style), style_picks(book, style)
    if method and picks and not picks.fitting_faces(style.rolls):
        message = " ".join(_miscounts(method, picks, style.rolls))
        yield Problem("maneuver-count", "error", message, part="maneuvers")


def _miscounts(method: Method, picks: Picks, rolls: Rolls) -> Iterator[str]:
    d8, d3 = rolls.faces("principal"), rolls.faces("other")
    own_over, other_over = picks.own > d8[-1], picks.other > d3[-1]
    if own_over:
        yield f"It has {picks.own} {method.name} maneuvers, but the d8 allows {d8[-1]}."
    if other_over:
        yield f"It has {picks.other} maneuvers from other methods, but the d3 allows {d3[-1]}."
    if own_over or other_over:
        return
    if picks.total > d8[-1] + d3[-1]:
        yield f"It has {picks.total} maneuvers, but the dice allow {d8[-1] + d3[-1]}."
        return
    first, second = max(0, d8[0] - picks.own), max(0, d3[0] - picks.other)
    short = first + second - picks.either
    if not second:
        source = f"from {method.name} or Mental"
    elif not first:
        source = "from another method or Mental"
    elif picks.either:
        source = "to fill both pools"
    else:
        source = f"({first} from {method.name} or Mental, {second} from other methods or Mental)"
    yield f"It needs {count_noun(short, 'more maneuver')} {source}."


def _weapons(book: Rulebook, style: Style) -> Iterator[Problem]:
    allowed, d4 = weapon_counts(book, style), style.rolls.weapons
    if len(style.weapons) not in allowed:
        method = book.method_of(style)
        who = f"a {method.name} style" if method and method.least_weapons else "a style"
        why = f"a {d4} on the d4 gives" if d4 else f"{who} teaches"
        taught = count_noun(len(style.weapons), "weapon")
        message = f"It teaches {taught}, but {why} {join_words(allowed, 'or')}."
        yield Problem("weapon-count", "error", message, part="weapons")
    known = (book.weapons[weapon] for weapon in style.weapons if weapon in book.weapons)
    if common := [weapon.name for weapon in known if not weapon.exclusive]:
        message = f"{join_words(common)} {_be(common)} not on the martial-arts-only list."
        yield Problem("weapon-not-exclusive", "warning", message, part="weapons")


def _suitability(book: Rulebook, style: Style) -> Iterator[Problem]:
    taught = book.in_learning_order(style.maneuvers)
    if idle := [m.name for m in taught if lacks_weapon(book, style.weapons, m)]:
        message = f"The style teaches no weapon that can perform {join_words(idle, 'or')}."
        yield Problem("maneuver-needs-weapon", "warning", message, part="maneuvers")
    form = book.form_of(style)
    if form and (odd := [m.name for m in taught if is_out_of_form(book, style, m)]):
        message = (
            f"{join_words(odd)} {_be(odd)} {form.opposes}, in a {form.name.lower()} style. "
            "That is unusual, but allowed."
        )
        yield Problem("out-of-form", "note", message, part="maneuvers")


def _be(subjects: list[str]) -> str:
    return "is" if len(subjects) == 1 else "are"
