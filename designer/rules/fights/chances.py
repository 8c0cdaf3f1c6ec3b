"""The exact chance of one attack, as things stand in a fight."""

from typing import NamedTuple

from designer.rules.combat.action import Action
from designer.rules.combat.attack import attack
from designer.rules.combat.blow import count_ways
from designer.rules.combat.conditions import EXTRA_HIT_POINTS
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import Damaged, Event, Happening, Noted
from designer.rules.combat.every_roll import EveryRoll
from designer.rules.combat.referee import Clash, Referee
from designer.rules.combat.situation import Situation
from designer.rules.fights.battle import Battle
from designer.rules.odds.exact import MOST_BLOW, most_damage


class Chances(NamedTuple):
    # That it lands, and that no save undoes it.
    works: float
    # That it leaves the target at 0 hit points, or helpless.
    puts_out: float


def find_chances(battle: Battle, target_id: str, action: Action, situation: Situation) -> Chances:
    actor = battle.actor
    target = battle.view.contenders[target_id]
    hit_points = battle.view.hit_points[target_id]
    if extra := target.state.find(EXTRA_HIT_POINTS):
        hit_points += extra.amount
    counts_damage = most_damage(action, target.named.size) <= MOST_BLOW

    def play(referee: Referee) -> tuple[bool, bool]:
        foe = Contender(target.named, target.state)
        has_landed = attack(
            Clash(referee, Contender(actor.named, actor.state), foe, action, situation)
        )
        return has_landed, foe.state.is_helpless

    works = 0.0
    puts_out = 0.0
    for run in EveryRoll().try_all(play):
        has_landed, is_helpless = run.result
        chance = run.weight / run.whole
        if has_landed and not _is_resisted(run.events, target_id):
            works += chance
        if is_helpless:
            puts_out += chance
        elif counts_damage:
            puts_out += chance * _chance_to_drop(run.events, target_id, hit_points)
    return Chances(works, 0 if target.state.is_out else puts_out)


def _is_resisted(events: list[Event], target_id: str) -> bool:
    return Noted(Happening.STAYS_PUT, target_id) in events


def _chance_to_drop(events: list[Event], target_id: str, hit_points: int) -> float:
    blows = [each.blow for each in events if isinstance(each, Damaged) and each.who == target_id]
    ways = count_ways(tuple(blows))
    return sum(count for total, count in ways.items() if total >= hit_points) / sum(ways.values())
