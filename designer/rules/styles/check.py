"""Checking a style. Each code is reported once, errors first."""

from collections.abc import Iterator
from dataclasses import replace

from designer.rules.book.entries import Method
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Stats, Style
from designer.rules.styles.fitness import list_lacking_weapon, list_out_of_form
from designer.rules.styles.fixes import FIXERS, Problem
from designer.rules.styles.pools import Picks, build_ladder, rank_gaps, style_picks, weapon_counts
from designer.rules.styles.secret_labels import move_secret_text
from designer.rules.words import count_noun, join_words

_SEVERITIES = ("error", "warning", "note")
_WAIVED_BY_COMBINING = ("rank-gap", "maneuver-count", "weapon-count")


def check_style(book: Rulebook, style: Style, *, with_fixes: bool = True) -> list[Problem]:
    """Return every problem at once. Finding the fixes is most of the work, so it can be skipped."""
    problems = [
        *list_errors(book, style),
        *_check_stated_numbers(style),
        *_check_weapons_are_exclusive(book, style),
        *_check_suitability(book, style),
    ]
    if with_fixes:
        problems = [_with_fixes(book, style, problem) for problem in problems]
    return sorted(problems, key=lambda problem: _SEVERITIES.index(problem.severity))


def list_errors(book: Rulebook, style: Style) -> list[Problem]:
    """Return the problems that make the style illegal, without their fixes."""
    errors = [
        *_check_form_and_method(book, style),
        *_check_ids(book, style),
        *_check_ranks(book, style),
        *_check_maneuver_count(book, style),
        *_check_weapon_count(book, style),
    ]
    if style.combined_from:
        return [error for error in errors if error.code not in _WAIVED_BY_COMBINING]
    return errors


def is_legal(book: Rulebook, style: Style) -> bool:
    return not list_errors(book, style)


def tidy_draft(book: Rulebook, style: Style) -> Style:
    """Return the draft as it is kept. "Allow rule breaks" is turned off if none is broken."""
    return replace(
        move_secret_text(style),
        name=style.name.strip(),
        allow_rule_breaks=style.allow_rule_breaks and not is_legal(book, style),
        secrets=tuple(maneuver for maneuver in style.secrets if maneuver in style.maneuvers),
    )


def _with_fixes(book: Rulebook, style: Style, problem: Problem) -> Problem:
    """Return the problem with its fixes. No warning or note is worth a new error."""
    if problem.code not in FIXERS:
        return problem
    fixes = tuple(FIXERS[problem.code](book, style))
    if fixes and problem.severity != "error":
        errors_now = _error_codes(book, style)
        fixes = tuple(fix for fix in fixes if _error_codes(book, fix.style) <= errors_now)
    return replace(problem, fixes=fixes)


def _error_codes(book: Rulebook, style: Style) -> set[str]:
    return {error.code for error in list_errors(book, style)}


def _check_form_and_method(book: Rulebook, style: Style) -> Iterator[Problem]:
    for part, chosen, found in (
        ("form", style.form, book.form_of(style)),
        ("method", style.method, book.method_of(style)),
    ):
        if chosen is None and not style.is_stated:
            yield Problem(f"no-{part}", "error", f"The style has no {part} yet.", part=part)
        elif chosen is not None and not found:
            message = f'"{chosen}" is not a {part} that a style can have.'
            yield Problem(f"unknown-{part}", "error", message, part=part)


def _check_stated_numbers(style: Style) -> Iterator[Problem]:
    if style.stats not in (None, Stats()):
        message = "The numbers are stated, not worked out from a form and a method."
        yield Problem("stated-numbers", "note", message, part="stats")


def _check_ids(book: Rulebook, style: Style) -> Iterator[Problem]:
    for noun, ids, find in (
        ("weapon", style.weapons, book.weapons.get),
        ("maneuver", style.maneuvers, book.find_maneuver),
    ):
        unknown = [f'"{each}"' for each in ids if not find(each)]
        if unknown:
            message = f"The rules have no {noun} called {join_words(unknown, 'or')}."
            yield Problem(f"unknown-{noun}", "error", message, part=f"{noun}s")


def _check_ranks(book: Rulebook, style: Style) -> Iterator[Problem]:
    if gaps := rank_gaps(book, style):
        top = build_ladder(book, style)[-1].maneuvers[0]
        message = f"{top.title} is rank {top.rank}, but nothing has rank {join_words(gaps, 'or')}."
        yield Problem("rank-gap", "error", message, part="maneuvers")


def _check_maneuver_count(book: Rulebook, style: Style) -> Iterator[Problem]:
    method = book.method_of(style)
    picks = style_picks(book, style)
    if method and picks and not picks.fitting_faces(style.rolls):
        rolls = style.rolls
        message = _why_too_many(method, picks, rolls) or _why_too_few(method, picks, rolls)
        yield Problem("maneuver-count", "error", message, part="maneuvers")


def _why_too_many(method: Method, picks: Picks, rolls: Rolls) -> str:
    """Return how the picks are more than the dice allow, or nothing."""
    d8 = rolls.faces("principal")[-1]
    d3 = rolls.faces("other")[-1]
    reasons = []
    if picks.own > d8:
        reasons.append(f"It has {picks.own} {method.title} maneuvers, but the d8 allows {d8}.")
    if picks.other > d3:
        reasons.append(
            f"It has {picks.other} maneuvers from other methods, but the d3 allows {d3}."
        )
    if not reasons and picks.total > d8 + d3:
        reasons.append(f"It has {picks.total} maneuvers, but the dice allow {d8 + d3}.")
    return " ".join(reasons)


def _why_too_few(method: Method, picks: Picks, rolls: Rolls) -> str:
    own_needed = max(0, rolls.faces("principal")[0] - picks.own)
    other_needed = max(0, rolls.faces("other")[0] - picks.other)
    if not other_needed:
        source = f"from {method.title} or Mental"
    elif not own_needed:
        source = "from another method or Mental"
    elif picks.either:
        source = "to fill both pools"
    else:
        source = (
            f"({own_needed} from {method.title} or Mental, "
            f"{other_needed} from other methods or Mental)"
        )
    needed = own_needed + other_needed - picks.either
    return f"It needs {count_noun(needed, 'more maneuver')} {source}."


def _check_weapon_count(book: Rulebook, style: Style) -> Iterator[Problem]:
    allowed = weapon_counts(book, style)
    if len(style.weapons) in allowed:
        return
    method = book.method_of(style)
    if style.rolls.weapons:
        rule = f"a {style.rolls.weapons} on the d4 gives"
    elif method and method.least_weapons:
        rule = f"a {method.title} style teaches"
    else:
        rule = "a style teaches"
    taught = count_noun(len(style.weapons), "weapon")
    message = f"It teaches {taught}, but {rule} {join_words(allowed, 'or')}."
    yield Problem("weapon-count", "error", message, part="weapons")


def _check_weapons_are_exclusive(book: Rulebook, style: Style) -> Iterator[Problem]:
    known = (book.weapons[weapon] for weapon in style.weapons if weapon in book.weapons)
    common = [weapon.title for weapon in known if not weapon.exclusive]
    if common:
        message = f"{join_words(common)} {_is_or_are(common)} not on the martial-arts-only list."
        yield Problem("weapon-not-exclusive", "warning", message, part="weapons")


def _check_suitability(book: Rulebook, style: Style) -> Iterator[Problem]:
    unusable = [maneuver.title for maneuver in list_lacking_weapon(book, style)]
    if unusable:
        message = f"The style teaches no weapon that can perform {join_words(unusable, 'or')}."
        yield Problem("maneuver-needs-weapon", "warning", message, part="maneuvers")
    form = book.form_of(style)
    misfits = [maneuver.title for maneuver in list_out_of_form(book, style)]
    if form and misfits:
        message = (
            f"{join_words(misfits)} {_is_or_are(misfits)} {form.opposes}, "
            f"in a {form.title.lower()} style. That is unusual, but allowed."
        )
        yield Problem("out-of-form", "note", message, part="maneuvers")


def _is_or_are(subjects: list[str]) -> str:
    return "is" if len(subjects) == 1 else "are"
