"""The present turn of a fight, as a scenario for the odds and the best round."""

from collections.abc import Mapping
from dataclasses import replace

from designer.rules.combat.conditions import BEHIND, EXTRA_HIT_POINTS, WHIRLWIND
from designer.rules.combat.situation import Situation
from designer.rules.combat.state import Spent, State
from designer.rules.combat.turn import floating_by
from designer.rules.errors import RuleError
from designer.rules.fighters.fighter import Fighter
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import fighter_of
from designer.rules.fights.live import LiveFight
from designer.rules.odds.fight_scenario import FightScenario
from designer.rules.odds.matchup import ATTACKER, TARGET, Matchup, Position


def find_rest_of_turn(live: LiveFight, target_id: str, situation: Situation) -> FightScenario:
    """Return the attacks that the actor has left, all on that target.

    Raises `RuleError` where there are none to work out.
    """
    battle = live.battle
    actor = battle.actor
    target = battle.view.contenders[target_id]
    _require_an_attack(live, target_id)
    ids = {key: f"other:{key}" for key in live.participants}
    ids.update({actor.id: ATTACKER, target_id: TARGET})
    actor_state = actor.state
    if actor_state.has(WHIRLWIND):
        # Its blows on the other foes take nothing from the one on this foe.
        actor_state = actor_state.with_spent(Spent())
    extra = target.state.find(EXTRA_HIT_POINTS)
    scenario = FightScenario(
        attacker=_find_numbers(live, actor.id),
        target=_find_numbers(live, target_id),
        standing=Position(_rename(actor_state, ids), _rename(target.state, ids), is_awaited=True),
        hit_points=battle.view.hit_points[target_id] + (extra.amount if extra else 0),
        rules=battle.rules,
        round=battle.round,
        situation=situation,
    )
    matchup = scenario.make_matchup(live.book)
    if matchup.attacks_left < 1:
        raise RuleError(_write_no_attack(live, target_id))
    if has_second_half(live) and _has_equal_halves(matchup):
        return replace(scenario, halves=2)
    return scenario


def has_second_half(live: LiveFight) -> bool:
    """Return whether Speed gives the actor another turn in this round."""
    present, *later = live.battle.turns
    return any(turn.who == present.who for turn in later)


def _require_an_attack(live: LiveFight, target_id: str) -> None:
    actor = live.battle.actor
    name = live.names[actor.id]
    if hold := actor.tight_hold:
        raise RuleError(f"{name} is in a {hold.kind.noun}, and can only try to escape.")
    if floating_by(actor):
        raise RuleError(f"{name} is levitating, and can do nothing else.")
    if live.battle.view.hit_points[target_id] < 1:
        raise RuleError(f"{live.names[target_id]} is down already.")
    if actor.has_struck(target_id):
        raise RuleError(_write_no_attack(live, target_id))


def _write_no_attack(live: LiveFight, target_id: str) -> str:
    name = live.names[live.battle.actor.id]
    return f"As things stand, {name} has no attack left to make on {live.names[target_id]}."


def _has_equal_halves(matchup: Matchup) -> bool:
    """A weapon that is lost or caught in mid-turn can leave the second half another count."""
    opening = matchup.opening
    fresh = opening._replace(attacker=opening.attacker.with_spent(Spent()))
    return replace(matchup, standing=fresh).count == matchup.count


def _find_numbers(live: LiveFight, who: str) -> Fighter | Foe:
    source = live.participants[who].source
    return source if isinstance(source, Foe) else fighter_of(live.book, source)


def _rename(state: State, ids: Mapping[str, str]) -> State:
    """Return the state with those ids for the combatants that it names."""
    holds = [
        hold._replace(holder=ids.get(hold.holder, ""), victim=ids.get(hold.victim, ""))
        for hold in state.holds
    ]
    conditions = [
        each._replace(subject=ids.get(each.subject, "")) if each.kind is BEHIND else each
        for each in state.conditions
    ]
    return state.with_holds(holds).with_conditions(conditions)
