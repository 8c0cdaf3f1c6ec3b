"""The requirements and effects that a new maneuver can be built from: those that the 37 use."""

from dataclasses import replace

from designer.rules.book.house_rules import as_printed
from designer.rules.book.maneuver import ACTION_COSTS, Effect, Maneuver, Requirement
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.figures import Figures
from designer.rules.text.describe import describe
from designer.rules.words import listed

Part = Effect | Requirement
_SAMPLE = Maneuver("", "", "", 1, "", "attack")
# Parts that only qualify an effect of the same maneuver.
_GOES_WITH = {
    "rest": ("speed", "levitate"),
    "prone": ("stand",),
    "concentration": ("levitate",),
    "cloth": ("wield",),
    "throw-charger": ("throw",),
}
_AS_TEXT = "Otherwise, write it under Own rules."


def examples(book: Rulebook, field: str) -> dict[str, Part]:
    """One of each kind that is used in `requires`, `success` or `failure`."""
    parts = (part for m in as_printed(book).maneuvers.values() for part in getattr(m, field))
    found: dict[str, Part] = {}
    for part in parts:
        found.setdefault(part.kind, part)
    return dict(sorted(found.items()))


def in_words(book: Rulebook, part: Part) -> str:
    if isinstance(part, Requirement):
        return describe(book, replace(_SAMPLE, requires=(part,)), Figures()).needs
    return describe(book, replace(_SAMPLE, success=(part,)), Figures()).success


def why_unplayable(book: Rulebook, maneuver: Maneuver) -> str:
    """What in it a card would promise, but the odds and fights would not do. Or nothing."""
    words, printed = book.vocabulary, as_printed(book).maneuvers.values()
    if maneuver.cost not in words.costs or maneuver.roll not in words.rolls:
        return f'Its cost, "{maneuver.cost}", or its roll, "{maneuver.roll}", is not a known one.'
    for part in _parts(maneuver):
        name = f"“{part_name(part.kind)}”"
        if part.kind not in (words.effects if isinstance(part, Effect) else words.requirements):
            return f"{name} is not in the rules' vocabulary."
        company = _GOES_WITH.get(part.kind, ())
        if company and not any(map(maneuver.effect, company)):
            others = listed((f"“{part_name(kind)}”" for kind in company), "or")
            return f"{name} works only with {others}. {_AS_TEXT}"
        costs = {m.cost for m in printed if any(e.kind == part.kind for e in _parts(m))}
        if costs & set(ACTION_COSTS) or part.kind == "daily":
            costs |= set(ACTION_COSTS)
        if maneuver.cost not in costs and part.kind != "no-armor":
            allowed = listed((text for cost, text in words.costs.items() if cost in costs), "or")
            return f"{name} needs the cost to be {allowed}. {_AS_TEXT}"
    push = maneuver.effect("push")
    if push and push.distance and push.distance.dice and push.distance.dice.groups:
        return "A push goes a fixed number of feet, and so much a level. It can't be rolled."
    return ""


def part_name(kind: str) -> str:
    return kind.replace("-", " ").capitalize()


def _parts(maneuver: Maneuver) -> tuple[Part, ...]:
    chosen = (effect for choice in maneuver.choices for effect in choice.success)
    return (*maneuver.requires, *maneuver.success, *maneuver.failure, *chosen)
