"""What the wizard tells a DM about a choice before it is made."""

from dataclasses import replace

from designer.rules.book.entries import Form, Method
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style
from designer.rules.styles.check import check_style
from designer.rules.styles.fixes import only_in
from designer.rules.styles.ladder import rank_gaps
from designer.rules.styles.numbers import style_numbers
from designer.rules.styles.pools import style_picks, weapon_counts, weapons_taught
from designer.rules.styles.repairs import can_hold
from designer.rules.words import count_noun, join_words


def describe_modifiers(choice: Form | Method) -> str:
    """A row of Table 69: "AC 1 better, +1 attack, damage +4"."""
    attacks = f"+{count_noun(choice.attacks, 'attack')}" if choice.attacks else "no attack added"
    damage = "weapon's damage" if choice.damage is None else f"damage +{choice.damage}"
    return f"AC {choice.armor} better, {attacks}, {damage}"


def describe_prospects(book: Rulebook, style: Style) -> tuple[str, str, str]:
    """The derived AC, attacks and damage, as ranges while the form or method is still open."""
    form, method = book.form_of(style), book.method_of(style)
    every = [
        style_numbers(book, Style(form=f.id, method=m.id))
        for f in ([form] if form else book.forms.values())
        for m in ([method] if method else book.principal_methods)
    ]
    damages = [n.damage for n in every if n.damage]
    own_dice = [damage for damage in damages if not damage.by_weapon] or damages

    def span(ordered: list[object]) -> str:
        return "–".join(dict.fromkeys((str(ordered[0]), str(ordered[-1]))))

    return (
        span([*sorted(n.armor_class.value for n in every if n.armor_class)]),
        span([*sorted(n.attacks.value for n in every if n.attacks)]),
        span([*sorted(own_dice, key=lambda damage: damage.unarmed.mean)]),
    )


def weapons_advice(book: Rulebook, style: Style) -> str:
    method, counts = book.method_of(style), weapon_counts(book, style)
    if style.rolls.weapons:
        taught = count_noun(counts[0], "weapon") if counts[0] else "no weapons"
        return f"A {style.rolls.weapons} means that the style teaches {taught}."
    table = (f"{weapons_taught(method, d4)}" for d4 in Rolls().faces("weapons"))
    return f"Pick {join_words(counts, 'or')}. The d4's faces give {join_words(table)}."


def pool_counters(book: Rulebook, style: Style) -> tuple[str, str]:
    method, picks = book.method_of(style), style_picks(book, style)
    if not method or not picks:
        return f"{len(style.maneuvers)} picked", "Not counted without a method"
    names = (f"{method.name} or Mental", "Others or Mental")
    faces = (style.rolls.faces("principal"), style.rolls.faces("other"))
    first, second = (
        f"{name}: {count} of {f'{die[0]}–{die[-1]}' if len(die) > 1 else die[0]}"
        for name, count, die in zip(names, picks.shown(style.rolls), faces, strict=True)
    )
    return first, second


def what_finishing_did(book: Rulebook, before: Style, after: Style) -> str:
    added, dropped = only_in(book, after, before), only_in(book, before, after)
    text = f"Added {join_words(added) if len(added) < 5 else f'{len(added)} picks'}. " * bool(added)
    return text + f"Dropped {join_words(dropped)}, which could not fit." * bool(dropped)


def why_dead_end(book: Rulebook, style: Style, maneuver: str) -> str:
    """Why the style could not be finished after taking or dropping the maneuver."""
    if not can_hold(book, style, book.in_learning_order(style.maneuvers)):
        return "The picks already can't be made legal. Drop one, or change a die."
    after, rolls = style.toggling(maneuver), style.rolls
    d8, d3 = rolls.faces("principal")[-1], rolls.faces("other")[-1]
    picks, method = style_picks(book, after), book.method_of(style)
    if picks and method and picks.own > d8:
        return f"The d8 allows only {d8} from {method.name}."
    if picks and picks.other > d3:
        return f"The d3 allows only {d3} from other methods."
    if picks and picks.total > d8 + d3:
        return f"The dice allow only {d8 + d3} maneuvers."
    if gaps := rank_gaps(book, after):
        return f"The picks that are left could not fill rank{'s' * (len(gaps) > 1)} {join_words(gaps)}."
    return "No method has room for it beside the other picks."


def why_unfinished(book: Rulebook, style: Style) -> str:
    """What stops a draft from joining the library, or nothing."""
    errors = [p for p in check_style(book, style, with_fixes=False) if p.is_error]
    if any(problem.code in ("no-form", "no-method") for problem in errors):
        return "Choose a form and a method, or state the numbers."
    if errors and not style.allow_rule_breaks:
        return f"Mend {count_noun(len(errors), 'error')}, or tick “Allow rule breaks”."
    return "" if style.name.strip() else "Give the style a name."


def finish_with_rolls(book: Rulebook, style: Style) -> Style:
    """The draft as it is kept: leave to break the rules lapses if none is broken."""
    errors = any(problem.is_error for problem in check_style(book, style, with_fixes=False))
    return replace(
        style,
        name=style.name.strip(),
        allow_rule_breaks=style.allow_rule_breaks and errors,
        secrets=tuple(maneuver for maneuver in style.secrets if maneuver in style.maneuvers),
    )
