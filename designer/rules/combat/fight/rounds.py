"""The course of a round: styles, initiative, whose turn it is, and time running out."""

from dataclasses import replace

from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.bout import Situation
from designer.rules.combat.fight.conditions import KINDS, TIGHT_HOLDS, Condition
from designer.rules.combat.fight.facing import acting_now, bout_in, profile_of
from designer.rules.combat.fight.state import SIDES, STYLES, Combatant, Fight, Turn
from designer.rules.combat.fight.table import Roller, Table
from designer.rules.combat.resolver import Stance, begin_round
from designer.rules.combat.rule_sets import MYWORLD
from designer.rules.dice import Dice
from designer.rules.errors import RuleError

_EARLY, _FIRST, _SECOND, _LAST = range(4)


def why_no_speed(book: Rulebook, fight: Fight, who: Combatant) -> str:
    profile = profile_of(book, who)
    if not profile or not profile.effect("speed"):
        return "It needs the Speed maneuver, in the style in use."
    if who.condition("speed") or who.condition("speed-used"):
        return "Speed can be used once a day."
    if fight.stage != STYLES:
        return "Speed is declared as a round starts."
    return why_idle(fight, who)


def declaring_speed(book: Rulebook, fight: Fight, who: Combatant) -> Fight:
    if reason := why_no_speed(book, fight, who):
        raise RuleError(reason)
    profile = profile_of(book, who)
    assert profile
    maneuver = next(each for each in profile.usable if each.effect("speed"))
    speed, rest = maneuver.effect("speed"), maneuver.effect("rest")
    rounds = speed.duration.dice.most if speed and speed.duration and speed.duration.dice else 1
    who = who.adding(
        Condition("speed", fight.round + rounds - 1, then=rest.duration if rest else None)
    )
    if maneuver.requirement("daily"):
        who = who.adding(Condition("speed-used"))
    return fight.replacing(who).logging(f"{who.name} declares {maneuver.name}.")


def roll_initiative(book: Rulebook, fight: Fight, rules: str, roller: Roller) -> Fight:
    if {each.side for each in fight.combatants} != set(range(len(SIDES))):
        raise RuleError("Each side needs at least one combatant.")
    rolls = tuple(roller(Dice.die(6), f"Initiative for {side}") for side in SIDES)
    fight, turns = replace(fight, initiative=rolls), []
    for each in fight.combatants:
        phase = _FIRST if rolls[each.side] == max(rolls) else _SECOND
        phase = _LAST if each.condition("late") else phase
        if each.condition("speed"):
            is_early = rules == MYWORLD and fight.is_tied and phase == _FIRST
            turns.append(Turn(each.id, _EARLY if is_early else phase))
        turns.append(Turn(each.id, phase))
    verdict = "simultaneous" if fight.is_tied else f"{SIDES[rolls.index(max(rolls))]} first"
    shown = ", ".join(f"{side} {roll}" for side, roll in zip(SIDES, rolls, strict=True))
    fight = fight.logging(
        *[""] * bool(fight.log), f"Round {fight.round}. Initiative: {shown}, {verdict}"
    )
    fight = _settled(fight).without(lambda _, condition: condition.kind == "late")
    return advanced(book, replace(fight, turns=tuple(sorted(turns, key=lambda t: t.phase))), rules)


def why_idle(fight: Fight, who: Combatant) -> str:
    """What stops the combatant from acting at all, or nothing."""
    if stopped := next((c for c in who.conditions if KINDS[c.kind].stops), None):
        return fight.describe(stopped)
    victim = next((each for each in fight.combatants if each.condition("choked", who.id)), None)
    return f"Keeps up the choke on {victim.name}" if victim else ""


def usual_target(fight: Fight, who: Combatant) -> Combatant | None:
    """The one last attacked if it is still up, or else the first foe that is."""
    others = [each for each in fight.combatants if each.id != who.id]
    foes = [each for each in others if each.side != who.side or each.id == who.target]
    return min(foes or others, key=lambda f: (f.hit_points <= 0, f.id != who.target), default=None)


def advanced(book: Rulebook, fight: Fight, rules: str) -> Fight:
    """On to the next attack that needs a choice. What needs none is done on the way."""
    fight = _released(fight)
    while fight.turns:
        turn, actor = fight.turns[0], acting_now(fight)
        foe = usual_target(fight, actor)
        if (reason := why_idle(fight, actor)) or foe is None:
            is_news = not turn.begun and not actor.condition("down") and reason
            fight = next_turn(
                fight.logging(f"{actor.name} can't attack. {reason}.") if is_news else fight
            )
            continue
        if not turn.begun:
            turn = replace(turn, begun=True, armed=not actor.condition("disarmed"))
            fight = fight.with_turn(turn)
        # The count can depend on the target, and that is the one just attacked.
        last = next((each for each in fight.combatants if each.id == actor.target), foe)
        bout = bout_in(book, fight, rules, last if turn.taken else foe, Situation())
        is_held = any(map(actor.condition, TIGHT_HOLDS))
        is_prone = bool(actor.condition("prone")) and not is_held
        if actor.foe and actor.foe.is_object:
            fight = next_turn(fight)
        elif not turn.taken and begin_round(bout, Stance(prone=is_prone)).spent:
            fight = getting_up(fight)
        elif len(turn.taken) >= max(bout.count.total, bool(is_held)):
            fight = next_turn(fight)
        elif actor.condition("off-balance"):
            steady = fight.actor.without(lambda condition: condition.kind == "off-balance")
            fight = fight.replacing(steady).with_turn(replace(turn, taken=(*turn.taken, "")))
            fight = fight.logging(f"{actor.name} loses an attack.")
        else:
            break
    return fight


def getting_up(fight: Fight) -> Fight:
    stood = fight.actor.without(lambda condition: condition.kind == "prone")
    return next_turn(fight.replacing(stood).logging(f"{stood.name} spends the round getting up."))


def next_turn(fight: Fight) -> Fight:
    after = fight.with_turn(None)
    is_same_moment = fight.is_tied and after.turns and after.turns[0].phase == fight.turns[0].phase
    return after if is_same_moment else _settled(after)


def acting_next(book: Rulebook, fight: Fight, rules: str, who: str) -> Fight:
    """With the combatant's turn brought forward."""
    at = next((at for at, turn in enumerate(fight.turns) if turn.who == who), 0)
    turns = (fight.turns[at], *fight.turns[:at], *fight.turns[at + 1 :])
    return advanced(book, replace(fight, turns=turns), rules)


def end_round(fight: Fight, roller: Roller) -> Fight:
    fight = _settled(replace(fight, turns=()))
    for each in fight.combatants:
        for condition in each.conditions:
            if condition.until is not None and condition.until <= fight.round:
                fight = run_out(fight, each.id, condition, roller)
    return _settled(replace(fight, round=fight.round + 1, initiative=()))


def run_out(fight: Fight, who_id: str, condition: Condition, roller: Roller) -> Fight:
    """End a condition, and begin what follows it."""
    who = fight.combatant(who_id).without(lambda each: each == condition)
    then = KINDS[condition.kind].then
    if not then or condition.then is None:
        label = fight.describe(replace(condition, until=None))
        return fight.replacing(who).logging(f"{who.name}: {label} ends.")
    table = Table(roller, who.name)
    table.note(KINDS[then].label.lower())
    if KINDS[then].then:
        follows = Condition(then, then=condition.then)
    else:
        follows = Condition(then, fight.round + table.rounds(condition.then))
    return fight.replacing(who.adding(follows)).logging(*table.lines)


def _settled(fight: Fight) -> Fight:
    """What was done at one moment takes full effect."""
    aged = (
        replace(each, conditions=tuple(replace(c, fresh=False) for c in each.conditions))
        for each in fight.combatants
    )
    return _released(fight.replacing(*aged))


def _released(fight: Fight) -> Fight:
    """One who can't act can't keep a hold, nor one with no weapon a catch."""
    felt = {
        e.id: [c for c in e.conditions if not (c.fresh and fight.is_tied)] for e in fight.combatants
    }

    def ends(who: Combatant, hold: Condition) -> bool:
        return KINDS[hold.kind].is_personal and (
            who.hit_points <= 0
            or any(
                KINDS[c.kind].stops
                or c.kind in TIGHT_HOLDS
                or (c.kind, hold.kind) == ("disarmed", "caught")
                for c in felt.get(hold.by, ())
            )
        )

    freed = [
        f"  {who.name}: {fight.describe(replace(hold, until=None))} ends"
        for who in fight.combatants
        for hold in who.conditions
        if who.hit_points > 0 and ends(who, hold)
    ]
    return fight.without(ends).logging(*freed)


def winners(fight: Fight) -> str:
    """The side that is left standing, once the other is all down."""
    standing = {each.side for each in fight.combatants if each.hit_points > 0}
    has_two = len({each.side for each in fight.combatants}) > 1
    return SIDES[standing.pop()] if has_two and len(standing) == 1 else ""
