"""What the one whose turn it is can do, with the chances and the circumstances of each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from designer.rules.combat import turn
from designer.rules.combat.action import WEAPON_ATTACK, Action, count_ways
from designer.rules.combat.attack import attack
from designer.rules.combat.conditions import DISARMED, FLED
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import kind_of, limbs_to_choose
from designer.rules.combat.effects.movement import feet_a_round
from designer.rules.combat.events import Damaged, Event, Happening, Noted
from designer.rules.combat.legality import NO_UNARMED_ATTACKS, why_not
from designer.rules.combat.referee import Clash, EveryRoll, Reacting, Referee
from designer.rules.combat.requirements import FOE_BEHIND, RUN_UP
from designer.rules.combat.rolls import Check
from designer.rules.combat.state import Condition
from designer.rules.combat.to_hit import Situation, attack_check, escape_check, find_hardest
from designer.rules.fighters.foe import weapon_word
from designer.rules.fights.battle import Battle
from designer.rules.fights.live import LiveFight
from designer.rules.fights.policy import DROP_WEAPON, ESCAPE, GET_UP, Move
from designer.rules.fights.record import Fight, Participant
from designer.rules.frozen import frozen
from designer.rules.odds.exact import MOST_BLOW, most_damage

_WHOLE_ROUND = "It takes the whole round."
# In place of a second target, where no other foe is in reach.
NO_ONE = "no one"


@frozen
class Option:
    id: str
    name: str
    perform: Callable[[], None]
    why_not: str = ""
    check: Check | None = None
    # None where it is no attack or maneuver. It then has a sentence `about` it.
    action: Action | None = None
    about: str = ""
    is_escape: bool = False

    @property
    def without_limb(self) -> str:
        """Its id, without the limb that it goes for."""
        return self.action.id if self.action else self.id

    @property
    def is_usual(self) -> bool:
        """Whether it is what an attack is spent on when nothing is said."""
        return self.is_escape or self.id == WEAPON_ATTACK

    @property
    def is_idle(self) -> bool:
        """Whether what is in hand rules it out, whoever the target."""
        if self.action and self.action.why_idle:
            return True
        return self.why_not == NO_UNARMED_ATTACKS


def list_targets(fight: Fight) -> list[Participant]:
    """Enemies come before friends, and on each side those still in before the others."""
    actor = fight.actor
    others = [who for who in fight.participants if who.id != actor.id]
    return sorted(others, key=lambda who: (who.side == actor.side, not who.is_in))


def list_options(
    live: LiveFight, target_id: str, situation: Situation, second_id: str = ""
) -> list[Option]:
    """An action with several targets takes the one that is named second, and then the next foes."""
    actor = live.battle.actor
    if levitation := turn.floating_by(actor):
        return _floating_options(live, actor, levitation)
    target = live.battle.view.contenders[target_id]
    others = sorted(live.battle.list_other_foes(target_id), key=lambda foe: foe.id != second_id)
    options = _escape_options(live, actor, situation.modifier)
    for action_id in {**actor.named.actions, **actor.against(target_id).actions}:
        action = actor.action_against(target_id, action_id)
        clash = Clash(live.referee, actor, target, action, situation, reacting=live.reacting)
        clash.others = tuple(others[: action.targets - 1]) if second_id != NO_ONE else ()
        options += _attack_options(live, clash)
    if not actor.tight_hold:
        options += _whole_round_options(live, actor)
        options += _release_options(live, actor)
    return options


def _attack_options(live: LiveFight, clash: Clash) -> list[Option]:
    """Return an option for the action, or one for each limb that it can go for."""
    actor = clash.actor
    target = clash.target
    action = clash.action
    situation = clash.situation

    def perform(limb: str) -> None:
        live.battle.targets[actor.id] = target.id
        attack(replace(clash, limb=limb))

    name = action.name
    if action.is_basic and not action.keeps_block and actor.is_blocking:
        name += ", letting go"
    option = Option(action.id, name, partial(perform, ""), action=action)
    if action.is_aimed and target.state.has(FLED):
        return [replace(option, why_not=f"{live.names[target.id]} has fled.")]
    if reason := why_not(actor, target, action, situation, live.battle.round):
        return [replace(option, why_not=reason)]

    foes = (target, *clash.others) if action.rolls == 1 else (target,)
    check = find_hardest(attack_check(actor, foe, action, situation) for foe in foes)
    option = replace(option, check=check)
    options = []
    for limb in limbs_to_choose(action, actor, target):
        option_id = Move(action.id, limb).option_id
        go_for = partial(perform, limb)
        options.append(replace(option, id=option_id, name=f"{name}: {limb}", perform=go_for))
    return options or [option]


def _escape_options(live: LiveFight, actor: Contender, modifier: int) -> list[Option]:
    options = []
    for hold in actor.held_by:
        if actor.tight_hold and not hold.kind.is_tight:
            continue
        holder = live.battle.view.contenders[hold.holder]
        whose = f"{live.names[hold.holder]}'s" if len(actor.held_by) > 1 else "the"
        options.append(
            Option(
                id=Move(ESCAPE, hold=hold).option_id,
                name=f"Escape {whose} {hold.kind.noun}",
                perform=partial(
                    turn.try_escape, live.referee, actor, holder, hold, live.battle.round, modifier
                ),
                check=escape_check(actor, holder, hold, modifier),
                is_escape=True,
                about="Each try takes one attack, and a roll to hit the holder.",
            )
        )
    if actor.weapon and turn.can_drop_weapon(actor):
        drop = partial(turn.drop_weapon, live.referee, actor)
        about = "It takes no attack, and ends the catch."
        options.append(Option(DROP_WEAPON, f"Drop the {actor.weapon.name}", drop, about=about))
    return options


def _whole_round_options(live: LiveFight, actor: Contender) -> list[Option]:
    too_late = _WHOLE_ROUND if actor.state.spent.attacks else ""
    options = []
    if actor.is_prone and not actor.stands_at_once:
        get_up = partial(turn.get_up, live.referee, actor)
        options.append(Option(GET_UP, "Get up", get_up, why_not=too_late, about=_WHOLE_ROUND))
    for loss in actor.state.conditions:
        if loss.kind is DISARMED:
            is_busy = actor.grips or actor.held_by
            options.append(
                Option(
                    id=f"pick-up:{loss.subject}",
                    name=f"Pick up the {weapon_word(live.book, loss.subject)}",
                    perform=partial(turn.spend_turn_ending, live.referee, actor, loss),
                    why_not="It can't be done in a hold." if is_busy else too_late,
                    about=_WHOLE_ROUND,
                )
            )
    return options


def _release_options(live: LiveFight, actor: Contender) -> list[Option]:
    def let_go(victim: str) -> None:
        for hold in actor.grips:
            if hold.victim == victim:
                live.referee.end_hold(hold, actor, is_let_go=True)

    options = []
    for victim in dict.fromkeys(hold.victim for hold in actor.grips):
        name = f"Let go of {live.names[victim]}"
        about = "It takes no attack."
        options.append(Option(f"let-go:{victim}", name, partial(let_go, victim), about=about))
    return options


def _floating_options(live: LiveFight, actor: Contender, levitation: Condition) -> list[Option]:
    feet = feet_a_round(actor, levitation)
    height = levitation.amount
    moves = {
        "hover": ("Stay at this height", height),
        "rise": (f"Rise {feet} ft", height + feet),
        "sink": (f"Sink {feet} ft" if height > feet else "Come down", height - feet),
    }
    about = "One who levitates can do nothing else."
    options = []
    for option_id, (name, new_height) in moves.items():
        perform = partial(turn.float_to, live.referee, actor, levitation, new_height)
        options.append(Option(option_id, name, perform, about=about))
    return options


class Chances(NamedTuple):
    # That it lands, and that no save or reaction undoes it.
    works: float
    # That it leaves the target at 0 hit points, or helpless.
    puts_out: float


def find_chances(battle: Battle, target_id: str, action: Action, situation: Situation) -> Chances:
    actor = battle.actor
    target = battle.view.contenders[target_id]
    hit_points = battle.view.count_all_hit_points(target_id)
    counts_damage = most_damage(action, target.named.size) <= MOST_BLOW
    reacting = Reacting(lambda _, offered: offered[0], battle.round, battle.tie is not None)

    def play(referee: Referee) -> tuple[bool, bool]:
        foe = Contender(target.named, target.state)
        own = Contender(actor.named, actor.state)
        has_landed = attack(Clash(referee, own, foe, action, situation, reacting=reacting))
        return has_landed, foe.state.is_helpless

    works = 0.0
    puts_out = 0.0
    for run in EveryRoll().try_all(play):
        has_landed, is_helpless = run.result
        chance = run.weight / run.whole
        if has_landed and Noted(Happening.STAYS_PUT, target_id) not in run.events:
            works += chance
        if is_helpless:
            puts_out += chance
        elif counts_damage:
            puts_out += chance * _chance_to_drop(run.events, target_id, hit_points)
    return Chances(works, 0 if target.state.is_out else puts_out)


def _chance_to_drop(events: list[Event], target_id: str, hit_points: int) -> float:
    blows = [each.blow for each in events if isinstance(each, Damaged) and each.who == target_id]
    ways = count_ways(tuple(blows))
    return sum(count for total, count in ways.items() if total >= hit_points) / sum(ways.values())


def list_circumstances(actor: Contender, target: Contender) -> list[str]:
    """Return fields of `Situation`, beside `behind`, which matters to every attack."""
    found = ["darkness"]
    if actor.combatant.traits.unseen:
        found.append("silence")
    has_missile = any(action.is_missile for action in actor.combatant.actions.values())
    can_dodge = has_missile and target.combatant.traits.dodges
    if can_dodge or target.combatant.traits.senses_behind or target.combatant.reactions:
        found.append("invisible")
    for action in actor.combatant.actions.values():
        if action.maneuver is None or action.why_idle:
            continue
        if FOE_BEHIND.of(action.maneuver):
            found.append("facing")
        if RUN_UP.of(action.maneuver):
            found.append("no_room")
        for effect in action.maneuver.success:
            found += kind_of(effect).circumstances
    return list(dict.fromkeys(found))
