"""Which actions the rules allow in a round, and in what order."""

from collections.abc import Iterable, Sequence

from designer.rules.book.maneuver import Requirement
from designer.rules.combat.bout import Bout
from designer.rules.combat.counts import uses_body_part
from designer.rules.combat.foe import SWORD
from designer.rules.combat.moves import ATTACK, WEAPON, Move
from designer.rules.combat.rule_sets import MYWORLD
from designer.rules.errors import InputError, RuleError
from designer.rules.words import counted

# The actions of one round, or of one half of a round with Speed.
Half = tuple[Move, ...]
_NOT_ACTIONS = {
    "constant": "It is always at work, and takes no attack.",
    "free": "It takes no attack, and is declared before the round's attacks.",
    "rest": "It is done out of combat.",
}


def find_move(bout: Bout, action: str) -> Move:
    """Raises `InputError` for what is no action at all, and `RuleError` for one not to hand."""
    if action in bout.moves:
        return bout.moves[action]
    if action == WEAPON:
        raise RuleError("There is no weapon in hand.")
    maneuver_id, _, choice = action.partition(":")
    maneuver = bout.book.find_maneuver(maneuver_id)
    if maneuver is None or (choice and choice not in [each.id for each in maneuver.choices]):
        raise InputError(f'"{action[:60]}" is not "attack", "weapon" or a maneuver.')
    if not bout.profile or maneuver not in bout.profile.known:
        raise RuleError("The attacker doesn't know it.")
    if maneuver.effect("hard-hands"):
        return bout.moves[ATTACK]
    raise RuleError(_NOT_ACTIONS.get(maneuver.cost, "The school has not told what it does."))


def why_never(bout: Bout, move: Move) -> str:
    """What rules the move out for this whole round, or nothing."""
    profile, maneuver = bout.profile, move.maneuver
    if profile and maneuver and (idle := profile.why_idle(maneuver)):
        return idle
    if bout.situation.bound and (maneuver or not move.armed or not bout.count.weapon):
        return "The style's body part is not free."
    if not (bout.count.weapon if move.armed else bout.count.unarmed) and not maneuver:
        return "A weapon that the style doesn't teach leaves no unarmed attacks."
    if maneuver and bout.target.is_object and not move.does("break-wood", "crush-objects"):
        return "It does nothing to an object."
    needs = maneuver.requires if maneuver else ()
    return next(filter(None, (_unmet(bout, need) for need in needs)), "")


def why_not_next(bout: Bout, before: Sequence[Move], move: Move) -> str:
    """What forbids the move after those of the same half, or nothing. See also `why_never`."""
    maneuver, count = move.maneuver, bout.count
    if before and before[0].takes_the_round:
        return f"{before[0].name} takes the whole round."
    if len(before) >= count.total:
        return f"The round has only {counted(count.total, 'attack')}."
    if before and move.takes_the_round:
        return "It takes the whole round."
    limit, kind = (count.weapon, "weapon") if move.armed else (count.unarmed, "unarmed")
    if sum(each.armed == move.armed for each in before) >= limit:
        return f"The round allows only {counted(limit, f'{kind} attack')}."
    if maneuver is None:
        return ""
    if before and move.only_opens:
        return "It needs a run-up, so it can only open a round."
    if any(each.maneuver is maneuver for each in before):
        if move.does("hard-hands"):
            return "Outside a Hand style it works once a round."
        if bout.rules == MYWORLD and bout.profile and not uses_body_part(bout.profile, maneuver):
            return "It doesn't use the style's body part, so MyWorld allows it once a round."
    return ""


def why_not_planned(bout: Bout, halves: Sequence[Sequence[Move]], move: Move) -> str:
    """What forbids the move as the next of a plan, whose last half is still open."""
    if reason := why_never(bout, move) or why_not_next(bout, halves[-1], move):
        return reason
    if reason := why_not_today(move, (each.maneuver_id for half in halves for each in half)):
        return reason
    if move.does("stand") and not bout.situation.attacker_prone:
        failures = (effect for half in halves for each in half for effect, _ in each.failure)
        if all(effect.kind not in ("fall", "knocked-down") for effect in failures):
            return "The attacker is not prone, and nothing before it can make them so."
    return ""


def why_not_today(move: Move, used: Iterable[str]) -> str:
    """`used` has a maneuver's id for each time that it has been used."""
    daily = move.maneuver.requirement("daily") if move.maneuver else None
    if daily and list(used).count(move.maneuver_id) >= daily.amount:
        return f"It has {counted(daily.amount, 'use')} a day."
    return ""


def unplanned(bout: Bout, before: Sequence[Move]) -> Half:
    """The rest of a half: the weapon up to its limit, and then basic attacks."""
    left = bout.count.total - len(before)
    armed = min(left, bout.count.weapon - sum(move.armed for move in before))
    weapon = (bout.moves[WEAPON],) * armed if armed > 0 else ()
    return weapon + (bout.moves[ATTACK],) * (left - len(weapon))


def lay_out(bout: Bout, plan: Sequence[str]) -> list[Half]:
    """A move for every attack of each half. Raises `RuleError`, naming the action and the reason.

    The attacks after a whole-round action are there too, for when that action is lost.
    """
    halves: list[list[Move]] = [[]]
    for number, action in enumerate(plan, 1):
        if is_full(bout, halves[-1]) and len(halves) < bout.halves:
            halves.append([])
        try:
            move = find_move(bout, action)
            reason = why_not_planned(bout, halves, move)
        except RuleError as error:
            reason = str(error)
        if reason:
            name = bout.book.maneuver_name(action.partition(":")[0])
            raise RuleError(f"Action {number}, {name}: {reason}")
        halves[-1].append(move)
    halves += [[] for _ in range(bout.halves - len(halves))]
    return [(*half, *unplanned(bout, half)) for half in halves]


def is_full(bout: Bout, half: Sequence[Move]) -> bool:
    return len(half) >= bout.count.total or bool(half and half[0].takes_the_round)


def as_plan(halves: Sequence[Half]) -> tuple[str, ...]:
    shown = (half[:1] if half and half[0].takes_the_round else half for half in halves)
    return tuple(move.id for half in shown for move in half)


def _unmet(bout: Bout, need: Requirement) -> str:
    target, situation = bout.target, bout.situation
    match need.kind:
        case "run-up" if situation.no_room:
            return "There is no room to run."
        case "foe-behind" if situation.facing:
            return "It needs the foe to be at the attacker's back."
        case "humanoid" if not target.humanoid:
            return "It works only on humans and humanoids."
        case "armed-foe" if not target.weapon:
            return "The target has no weapon."
        case "martial-weapon":
            weapon = bout.profile.weapon if bout.profile else None
            if weapon is None:
                return "It needs a martial arts weapon in hand."
            if weapon.exclusive or bout.book.options.any_weapon_catches:
                return ""
            if weapon.id != need.weapon:
                return f"The {weapon.name.lower()} is not on the martial-arts-only list."
            if target.weapon != (need.against or SWORD):
                return f"With a {weapon.name.lower()} it works only against a {need.against}."
    return ""
