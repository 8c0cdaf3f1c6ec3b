"""The requirements and effects that a house maneuver can be built from, and what is played."""

from collections.abc import Iterable
from dataclasses import replace

from designer.rules.book.maneuver import (
    ACTION_COSTS,
    EDGES_NEEDED,
    TRIGGERS,
    Effect,
    Maneuver,
    Requirement,
)
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.action import BlowDice
from designer.rules.combat.effects import EFFECT_KINDS, kind_of
from designer.rules.combat.requirements import REQUIREMENT_KINDS, RUN_UP
from designer.rules.styles.fitness import lacks_weapon
from designer.rules.text.describe import describe_maneuver, has_own_rules
from designer.rules.words import join_words

Part = Effect | Requirement
_BLANK_MANEUVER = Maneuver(id="", name="", method="", rank=1, form="", cost="attack", roll="hit")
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
    "blind-eye",
    "as-natural-20",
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
        if playable := [each for each in parts if _can_add(book, maneuver, field, each)]:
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
    if reason := _why_rolls_unplayable(maneuver) or _why_repeated(book, maneuver):
        return reason
    parts: list[Part] = [*maneuver.requires, *maneuver.every_success, *maneuver.failure]
    for part in parts:
        if reason := _why_part_unplayable(book, maneuver, part):
            return reason
    return _why_never_rolled(maneuver)


def list_left_out(book: Rulebook, maneuver_ids: Iterable[str]) -> list[str]:
    """Return the titles of those maneuvers of which odds and duels leave out some or all."""
    titles = []
    for maneuver in book.in_learning_order(dict.fromkeys(maneuver_ids)):
        if maneuver.is_secret or maneuver.cost == "rest":
            continue
        is_for_the_dm = has_own_rules(book, maneuver) and not maneuver.outside_duels
        if is_for_the_dm or why_unplayable(book, maneuver):
            titles.append(maneuver.title)
    return titles


def write_left_out(book: Rulebook, maneuver_ids: Iterable[str]) -> str:
    """Return a sentence to go with figures that rest on those maneuvers, or nothing."""
    titles = list_left_out(book, maneuver_ids)
    if not titles:
        return ""
    return f"These figures leave out what the DM plays of {join_words(titles)}."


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
    if maneuver.failure and maneuver.roll == "none":
        return "With no roll it can't fail, so nothing can follow a failure."
    if maneuver.trigger and maneuver.reach:
        return "A reaction is made at arm's length, so it has no range."
    return ""


def _why_never_rolled(maneuver: Maneuver) -> str:
    is_aimed = maneuver.roll != "none" or maneuver.save is not None or maneuver.reach
    is_action = maneuver.cost in ACTION_COSTS or maneuver.trigger
    if is_aimed and not is_action and not maneuver.is_text_only:
        return "A roll, a save or a range needs it to be a reaction, or to take an attack or more."
    return ""


def _why_repeated(book: Rulebook, maneuver: Maneuver) -> str:
    if all(maneuver.requirement(kind) for kind in EDGES_NEEDED):
        return "It can need an edged weapon or a blunt one, but not both."
    for parts in (maneuver.requires, maneuver.success + maneuver.if_all_hit, maneuver.failure):
        kinds = [part.kind for part in parts if not _can_repeat(part)]
        for kind in kinds:
            if kinds.count(kind) > 1:
                return f"“{name_part(book, kind)}” is there twice, and would count only once."
    return ""


def _can_repeat(part: Part) -> bool:
    return isinstance(part, Effect) and kind_of(part).can_repeat


def _can_add(book: Rulebook, maneuver: Maneuver, field: str, part: Part) -> bool:
    if not _can_repeat(part) and any(each.kind == part.kind for each in getattr(maneuver, field)):
        return False
    return not _why_part_unplayable(book, maneuver, part)


def _list_moments(part: Part) -> tuple[str, ...]:
    """Return the moments at which a maneuver can have the part. One's own turn is blank."""
    if isinstance(part, Effect):
        return kind_of(part).moments
    kind = REQUIREMENT_KINDS[part.kind]
    if kind.admits:
        return TRIGGERS
    return ("",) if kind is RUN_UP else ("", *TRIGGERS)


def _why_part_unplayable(book: Rulebook, maneuver: Maneuver, part: Part) -> str:
    name = f"“{name_part(book, part.kind)}”"
    kinds = EFFECT_KINDS if isinstance(part, Effect) else REQUIREMENT_KINDS
    if part.kind not in kinds:
        return f"{name} is not in the rules' vocabulary."
    companions = kinds[part.kind].goes_with
    if companions and not any(maneuver.effect(kind) for kind in companions):
        others = [f"“{name_part(book, kind)}”" for kind in companions]
        return f"{name} works only with {join_words(others, 'or')}. {_OWN_RULES_HINT}"
    moments = _list_moments(part)
    if maneuver.trigger not in moments:
        if not maneuver.trigger:
            return f"{name} works only in a reaction."
        allowed = [book.vocabulary.moments[moment].lower() for moment in moments]
        return f"{name} works only {join_words(allowed, 'or')}."
    costs = kinds[part.kind].costs
    # A reaction that costs nothing can do all that an attack can.
    cost = "attack" if maneuver.trigger and maneuver.cost == "free" else maneuver.cost
    if costs and cost not in costs:
        allowed = [text for cost, text in book.vocabulary.costs.items() if cost in costs]
        return f"{name} needs the cost to be {join_words(allowed, 'or')}. {_OWN_RULES_HINT}"
    if isinstance(part, Effect) and part.weapon and lacks_weapon(book, [part.weapon], maneuver):
        return f"{name} names a weapon that this maneuver can't be made with."
    if isinstance(part, Effect):
        return kind_of(part).why_unplayable(part, maneuver)
    if kinds[part.kind].example.amount and part.amount < 1:
        return f"{name} needs a number of 1 or more."
    return ""
