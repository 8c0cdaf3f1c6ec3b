"""The present turn of a fight, put into words."""

from designer.rules.combat.conditions import SPEED
from designer.rules.combat.turn import floating_by
from designer.rules.fights.live import LiveFight

_IN_A_TIE = "This round is tied, so what the other side has done doesn't count yet."


def write_turn_heading(live: LiveFight, target: str) -> str:
    """Return "Kenji: attack 2 of 3", with the half of the round under Speed."""
    battle = live.battle
    actor = battle.actor
    name = live.names[actor.id]
    if floating_by(actor):
        return f"{name} is levitating"
    count = actor.count_attacks(battle.round, battle.view.contenders[target].named)
    number = actor.state.spent.attacks + 1
    heading = f"{name}: attack {number} of {max(number, count.total)}"
    if not actor.state.has(SPEED):
        return heading
    has_another = any(turn.who == actor.id for turn in battle.turns[1:])
    half = "first" if has_another else "second"
    return f"{heading}, {half} half"


def why_so_many(live: LiveFight, target: str) -> str:
    battle = live.battle
    return battle.actor.count_attacks(battle.round, battle.view.contenders[target].named).why


def write_turn_notice(live: LiveFight) -> str:
    """Return what the table should bear in mind during this turn, or nothing."""
    if winners := live.fight.winners:
        return f"Only {winners} is left standing."
    battle = live.battle
    if battle.tie and battle.view.contenders != battle.overview().contenders:
        return _IN_A_TIE
    return ""
