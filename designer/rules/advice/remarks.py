"""What there is to say about a style's figures."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from designer.rules.advice.best_round import at_armor_class
from designer.rules.advice.strength import Strength, master_of, yardstick_bout
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.combat.fighter import Profile
from designer.rules.combat.moves import Move
from designer.rules.combat.odds.exact import RISKS, plan_odds
from designer.rules.combat.odds.outcomes import OutcomeTable
from designer.rules.combat.odds.plan import why_never
from designer.rules.progress import Progress, ignore_progress
from designer.rules.words import listed, percent

ABOUT_AS_STRONG = 0.15
_RATIOS = {
    0.25: "a quarter of",
    1 / 3: "a third of",
    0.5: "half",
    2 / 3: "two thirds of",
    0.8: "four fifths of",
    1.25: "a quarter more than",
    4 / 3: "a third more than",
    1.5: "half again",
    2: "twice",
    3: "three times",
}
# Kinds of effect that show in a round's damage, its chance to disable, or AC.
_MEASURED = {
    *("damage", "fixed-damage", "heavy-blow", "hard-hands", "wield", "stun", "paralyze", "choke"),
    *("immobilize", "next-roll", "armor", "fight-prone", "stand"),
}
# Kinds with a worth beyond the round, so that nothing can be said to beat them.
_INCOMPARABLE = ("stick", "leap", "push", "levitate", "stand", "break-weapon")
_GAINS = ("helpless", "held", "disarmed", "target_prone", "in_pain", "maimed")
_COMPARED_ARMOR_CLASSES = range(10, -1, -1)


def is_measured(maneuver: Maneuver, yardstick: Yardstick) -> bool:
    is_barred = maneuver.requirement("foe-behind") or (
        maneuver.requirement("humanoid") and not yardstick.humanoid
    )
    return not is_barred and any(effect.kind in _MEASURED for effect in maneuver.success)


def unmeasured(book: Rulebook, style: Style, yardstick: Yardstick) -> list[str]:
    """The names of the maneuvers whose worth the figures don't capture."""
    return [
        m.name for m in book.in_learning_order(style.maneuvers) if not is_measured(m, yardstick)
    ]


def what_stands_out(own: Strength, others: Mapping[str, Strength], level: int) -> str:
    damages = {name: other.damage.value for name, other in others.items() if other.damage.value}
    if not damages:
        return ""
    rival = min(damages, key=lambda name: abs(damages[name] - own.damage.value))
    ratio = own.damage.value / damages[rival]
    phrase = min(_RATIOS, key=lambda each: abs(each - ratio))
    if abs(ratio - 1) <= ABOUT_AS_STRONG:
        words = "about"
    else:
        words = _RATIOS[phrase] if abs(phrase / ratio - 1) < 0.06 else f"{ratio:.1f} times"
    parts = [f"does {words} {rival}'s damage at level {level}"]
    armor = [other.armor_class for other in others.values()]
    if not min(armor) <= own.armor_class <= max(armor):
        parts.append(
            f"has a {'better' if own.armor_class < min(armor) else 'worse'} AC than any of them"
        )
    if own.disabling.value > max(other.disabling.value for other in others.values()) * 1.15:
        parts.append(f"disables most often, in {percent(own.disabling.value)} of rounds")
    if own.damage.risk > max(other.damage.risk for other in others.values()) * 1.15:
        parts.append("takes the most risk")
    return f"It {listed(parts)}."


def outclassed(
    book: Rulebook, style: Style, yardstick: Yardstick, progress: Progress = ignore_progress
) -> dict[str, str]:
    """By name, each maneuver that another beats against every AC from 10 to 0.

    The other must need no more, do as much of every kind of harm, and risk no more.
    """
    bout = yardstick_bout(Profile(book, master_of(book, style, yardstick)), yardstick)
    # A second attack shows what an opening is worth to the next.
    bout = replace(bout, halves=2 if bout.count.total == 1 else 1)
    moves = [m for m in bout.moves.values() if m.maneuver and not why_never(bout, m)]
    tables = {each: OutcomeTable(at_armor_class(bout, each)) for each in _COMPARED_ARMOR_CLASSES}

    @cache
    def merits(move: Move, armor_class: int) -> list[float]:
        odds = plan_odds(tables[armor_class].bout, [move.id], progress, tables[armor_class])
        gains = [odds.mean_damage, odds.stops(), *map(odds.chance, _GAINS)]
        return [float(each) for each in (*gains, *(-odds.chance(risk) for risk in RISKS))]

    def beats(one: Move, other: Move) -> bool:
        assert one.maneuver
        assert other.maneuver
        needs_more = not set(one.maneuver.requires) <= set(other.maneuver.requires)
        if needs_more or one.maneuver is other.maneuver:
            return False
        pairs = ((merits(one, each), merits(other, each)) for each in tables)
        return all(a != b and all(x >= y for x, y in zip(a, b, strict=True)) for a, b in pairs)

    found = {}
    for move in (each for each in moves if not each.does(*_INCOMPARABLE)):
        is_plain = move.maneuver and not move.maneuver.reach and not move.maneuver.choices
        if is_plain and (better := next((other for other in moves if beats(other, move)), None)):
            found[move.name] = better.name
    return found
