"""The requirements and effects that a house maneuver can be built from, and what suits what."""

from dataclasses import replace

from designer.rules.book.maneuver import TRIGGERS, WHEN_MISSED, Effect, Maneuver, Requirement
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.effects import EFFECT_KINDS, kind_of
from designer.rules.combat.figures import BlowDice
from designer.rules.combat.requirements import REQUIREMENT_KINDS
from designer.rules.text.describe import describe_maneuver
from designer.rules.words import join_words

Part = Effect | Requirement
_BLANK_MANEUVER = Maneuver(id="", name="", method="", rank=1, form="", cost="attack")
_OWN_RULES_HINT = "Otherwise, write it under Own rules."
# What can follow a hit with a save of its own. Other kinds shape the action before it is rolled.
_SEQUELS = (
    "damage",
    "fixed-damage",
    "damage-each-round",
    "stun",
    "knock-out",
    "paralyze",
    "pain",
    "maim",
    "hinder",
    "knock-down",
    "throw",
    "push",
)


def list_example_parts(field: str) -> dict[str, Part]:
    """Return one of each kind that can go in that field of a maneuver."""
    parts: list[Part]
    if field == "requires":
        parts = [kind.example for kind in REQUIREMENT_KINDS.values()]
    elif field == "if_all_hit":
        parts = [EFFECT_KINDS[kind].example for kind in _SEQUELS]
    elif field == "success":
        parts = [kind.example for kind in EFFECT_KINDS.values() if kind.on_success]
    else:
        parts = [kind.example for kind in EFFECT_KINDS.values() if kind.on_failure]
    return {part.kind: part for part in parts}


def offer_parts(book: Rulebook, maneuver: Maneuver, field: str) -> dict[str, list[Part]]:
    """Return an example of each kind that could be added to that field of it, under headings."""
    examples = list_example_parts(field)
    words = book.vocabulary
    groups = words.requirement_groups if field == "requires" else words.effect_groups
    offers = {}
    for heading, names in groups.items():
        parts = [examples[kind] for kind in names if kind in examples]
        if playable := [each for each in parts if not _why_part_unplayable(book, maneuver, each)]:
            offers[heading] = playable
    return offers


def describe_part(book: Rulebook, part: Part) -> str:
    if isinstance(part, Requirement):
        return describe_maneuver(book, replace(_BLANK_MANEUVER, requires=(part,)), BlowDice()).terms
    return describe_maneuver(book, replace(_BLANK_MANEUVER, success=(part,)), BlowDice()).success


def why_unplayable(book: Rulebook, maneuver: Maneuver) -> str:
    """Return what in it a card would promise, but the odds and fights would not do. Or nothing."""
    words = book.vocabulary
    if maneuver.cost not in words.costs or maneuver.roll not in words.rolls:
        return f'Its cost, "{maneuver.cost}", or its roll, "{maneuver.roll}", is not a known one.'
    if reason := _why_rolls_unplayable(maneuver):
        return reason
    parts: list[Part] = [*maneuver.requires, *maneuver.success, *maneuver.failure]
    parts += maneuver.if_all_hit
    for choice in maneuver.choices:
        parts += choice.success
    for part in parts:
        if reason := _why_part_unplayable(book, maneuver, part):
            return reason
    return ""


def name_part(book: Rulebook, kind: str) -> str:
    """Return the plain name of a kind of effect or requirement."""
    words = book.vocabulary
    for names in (*words.effect_groups.values(), *words.requirement_groups.values(), words.moments):
        if kind in names:
            return names[kind]
    return kind.replace("-", " ").capitalize()


def _why_rolls_unplayable(maneuver: Maneuver) -> str:
    if sum(need.kind in TRIGGERS for need in maneuver.requires) > 1:
        return "A reaction answers only one moment: being attacked, missed or hit."
    if maneuver.trigger and maneuver.targets > 1:
        return "A reaction has only one foe, who is the attacker."
    if (maneuver.rolls > 1 or maneuver.hit_bonus) and maneuver.roll == "none":
        return "With no roll, it can have neither several blows nor a modifier to hit."
    if maneuver.if_all_hit and maneuver.targets > 1:
        return "Against several foes, all that it does must be under “On a hit”."
    return ""


def _why_part_unplayable(book: Rulebook, maneuver: Maneuver, part: Part) -> str:
    name = f"“{name_part(book, part.kind)}”"
    kinds = EFFECT_KINDS if isinstance(part, Effect) else REQUIREMENT_KINDS
    if part.kind not in kinds:
        return f"{name} is not in the rules' vocabulary."
    companions = kinds[part.kind].goes_with
    if companions and not any(maneuver.effect(kind) for kind in companions):
        others = [f"“{name_part(book, kind)}”" for kind in companions]
        return f"{name} works only with {join_words(others, 'or')}. {_OWN_RULES_HINT}"
    if isinstance(part, Effect) and kind_of(part).needs_a_blow:
        if not maneuver.trigger:
            return f"{name} works only in a reaction."
        if maneuver.trigger == WHEN_MISSED and part.kind == "cancel-blow":
            return "A blow that has missed needs no stopping."
    costs = kinds[part.kind].costs
    # A reaction that costs nothing can do all that an attack can.
    cost = "attack" if maneuver.trigger and maneuver.cost == "free" else maneuver.cost
    if costs and cost not in costs:
        allowed = [text for cost, text in book.vocabulary.costs.items() if cost in costs]
        return f"{name} needs the cost to be {join_words(allowed, 'or')}. {_OWN_RULES_HINT}"
    return kind_of(part).why_unplayable(part) if isinstance(part, Effect) else ""
