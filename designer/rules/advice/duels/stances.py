"""Each state of each combatant as one object, with what a bout asks of it worked out once."""

from dataclasses import dataclass

from designer.rules.advice.duels.duel import MOST_ROUNDS
from designer.rules.advice.duels.tactics import hold_to_escape
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.contender import Contender
from designer.rules.combat.state import Condition, Hold, State
from designer.rules.combat.upkeep import needs_settling
from designer.rules.fights.order import Pace, pace_of


@dataclass(frozen=True, eq=False, slots=True)
class Stance:
    """There is only one for each combatant and state, so they compare and hash by identity."""

    who: str
    combatant: Combatant
    state: State
    # The id of the condition that puts it out, if any does.
    out_by: str
    # The id of the one whose hold it must try to escape.
    held_by: str
    pace: Pace
    # Its place in the next round may not be its usual one.
    changes_order: bool
    # Something of its state changes as a round ends, or as the next begins.
    has_timers: bool
    needs_settling: bool

    def to_contender(self) -> Contender:
        return Contender(self.combatant, self.state)


class Stances:
    def __init__(self) -> None:
        self._found: dict[tuple[Combatant, State], Stance] = {}

    def of(self, who: Contender) -> Stance:
        state = who.state
        if any(_outlasts_a_duel(condition) for condition in state.conditions):
            state = _without_long_times(state)
        stance = self._found.get((who.named, state))
        if stance is None:
            stance = _make_stance(Contender(who.named, state))
            self._found[who.named, state] = stance
        return stance


def out_by(state: State) -> str:
    """Return the id of the condition that puts a combatant out of a duel, or nothing."""
    return next((each.kind.id for each in state.conditions if each.kind.ends_a_duel), "")


def _make_stance(who: Contender) -> Stance:
    state = who.state
    hold = hold_to_escape(who)
    pace = pace_of(who)
    changes_order = pace != Pace(bonus=who.named.initiative_bonus)
    lasting: list[Condition | Hold] = [*state.conditions, *state.holds]
    has_times = any(each.rounds is not None for each in lasting)
    return Stance(
        who=who.id,
        combatant=who.named,
        state=state,
        out_by=out_by(state),
        held_by=hold.holder if hold else "",
        pace=pace,
        changes_order=changes_order,
        has_timers=has_times or changes_order,
        needs_settling=needs_settling(state),
    )


def _outlasts_a_duel(condition: Condition) -> bool:
    return condition.rounds is not None and condition.rounds > MOST_ROUNDS


def _without_long_times(state: State) -> State:
    """Counting down a day's worth of rounds would make a new state every round, to no purpose."""
    conditions = []
    for condition in state.conditions:
        is_long = _outlasts_a_duel(condition)
        conditions.append(condition._replace(rounds=None) if is_long else condition)
    return state.with_conditions(conditions)
