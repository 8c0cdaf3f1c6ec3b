"""What the wizard tells a DM about a choice before it is made."""

from collections.abc import Sequence
from dataclasses import replace

from designer.rules.book.entries import Form, Method
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style
from designer.rules.styles.check import is_legal, list_errors
from designer.rules.styles.fixes import names_only_in
from designer.rules.styles.ladder import rank_gaps
from designer.rules.styles.numbers import Numbers, style_numbers
from designer.rules.styles.pools import style_picks, weapon_counts, weapons_taught
from designer.rules.styles.repairs import can_hold
from designer.rules.styles.secret_labels import move_secret_text
from designer.rules.words import count_noun, join_words

_MOST_NAMED = 4


def describe_modifiers(choice: Form | Method) -> str:
    """Return a row of Table 69: "AC 1 better, +1 attack, damage +4"."""
    attacks = f"+{count_noun(choice.attacks, 'attack')}" if choice.attacks else "no attack added"
    damage = "weapon's damage" if choice.damage is None else f"damage +{choice.damage}"
    return f"AC {choice.armor} better, {attacks}, {damage}"


def describe_prospects(book: Rulebook, style: Style) -> tuple[str, str, str]:
    """Return the derived AC, attacks and damage, as ranges while the form or method is open."""
    prospects = _list_prospects(book, style)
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


def _list_prospects(book: Rulebook, style: Style) -> list[Numbers]:
    """Return the derived numbers for each form and method that the style could have."""
    chosen_form = book.form_of(style)
    chosen_method = book.method_of(style)
    forms = [chosen_form] if chosen_form else list(book.forms.values())
    methods = [chosen_method] if chosen_method else book.principal_methods
    prospects = []
    for form in forms:
        for method in methods:
            prospects.append(style_numbers(book, Style(form=form.id, method=method.id)))
    return prospects


def _write_range(ordered: Sequence[object]) -> str:
    """Return "5–8", or just "5" if the first and the last read the same."""
    first = str(ordered[0])
    last = str(ordered[-1])
    return first if first == last else f"{first}–{last}"


def advise_on_weapons(book: Rulebook, style: Style) -> str:
    counts = weapon_counts(book, style)
    if style.rolls.weapons:
        taught = count_noun(counts[0], "weapon") if counts[0] else "no weapons"
        return f"A {style.rolls.weapons} means that the style teaches {taught}."
    method = book.method_of(style)
    by_face = [weapons_taught(method, d4) for d4 in Rolls().faces("weapons")]
    by_roll = f"A roll of 1, 2, 3 or 4 gives {join_words(by_face, 'or')}."
    return f"Pick {join_words(counts, 'or')}. {by_roll}"


def describe_pools(book: Rulebook, style: Style) -> tuple[str, str]:
    """Return how full the d8's pool and the d3's are, such as "Kick or Mental: 2 of 1–8"."""
    method = book.method_of(style)
    picks = style_picks(book, style)
    if not method or not picks:
        return f"{len(style.maneuvers)} picked", "Choose a method to see how many you may pick"
    own, other = picks.split_between_pools(style.rolls)
    d8 = _write_range(style.rolls.faces("principal"))
    d3 = _write_range(style.rolls.faces("other"))
    return f"{method.title} or Mental: {own} of {d8}", f"Others or Mental: {other} of {d3}"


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


def why_dead_end(book: Rulebook, style: Style, maneuver: str) -> str:
    """Return why the style could not be finished after taking or dropping the maneuver."""
    if not can_hold(book, style, book.in_learning_order(style.maneuvers)):
        return "The picks already can't be made legal. Drop one, or change a die."
    after = style.toggling(maneuver)
    method = book.method_of(style)
    picks = style_picks(book, after)
    if method and picks:
        d8 = style.rolls.faces("principal")[-1]
        d3 = style.rolls.faces("other")[-1]
        if picks.own > d8:
            return f"The d8 allows only {d8} from {method.title}."
        if picks.other > d3:
            return f"The d3 allows only {d3} from other methods."
        if picks.total > d8 + d3:
            return f"The dice allow only {d8 + d3} maneuvers."
    if gaps := rank_gaps(book, after):
        noun = "rank" if len(gaps) == 1 else "ranks"
        return f"The picks that are left could not fill {noun} {join_words(gaps)}."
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


def tidy_draft(book: Rulebook, style: Style) -> Style:
    """Return the draft as it is kept. "Allow rule breaks" is turned off if none is broken."""
    return replace(
        move_secret_text(style),
        name=style.name.strip(),
        allow_rule_breaks=style.allow_rule_breaks and not is_legal(book, style),
        secrets=tuple(maneuver for maneuver in style.secrets if maneuver in style.maneuvers),
    )
