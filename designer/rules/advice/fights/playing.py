"""The app's own play of a fight, by each combatant's tactics. Each function is one step."""

from collections import Counter
from collections.abc import Collection

from designer.rules.advice.duels.duel import MOST_ROUNDS
from designer.rules.advice.duels.tactics import (
    Choices,
    carry_out,
    hold_to_escape,
    list_named_ki,
    wants_ki,
    wants_speed,
)
from designer.rules.advice.fights.fight_tactics import tactics_of
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects.movement import declare_speed
from designer.rules.combat.ki import call_on
from designer.rules.combat.turn import floating_by
from designer.rules.errors import RuleError
from designer.rules.fights import steps
from designer.rules.fights.battle import Battle
from designer.rules.fights.live import LiveFight
from designer.rules.fights.record import PLAYED


def let_app_react(live: LiveFight, ids: Collection[str]) -> None:
    """Have those combatants make reactions by their tactics. The others are asked."""
    live.find_tactics = lambda who: tactics_of(live, who).actions if who in ids else None


def begin_round(live: LiveFight) -> None:
    """Let those whom the app plays declare what they want, and roll the initiative."""
    _declare(live, [who for who in live.participants if _is_played(live, who)])
    steps.roll_initiative(live)


def play_own_turns(live: LiveFight) -> None:
    """Play until it is the turn of someone whom the app doesn't play, or of the other side."""
    _play_side(live, plays_everyone=False)


def play_side(live: LiveFight) -> None:
    """Play until it is the other side's turn."""
    _play_side(live, plays_everyone=True)


def play_to_the_end(live: LiveFight) -> None:
    """Play until a round ends with a side out, or for as many rounds as a duel may have."""
    battle = live.battle
    if _is_decided(battle):
        raise RuleError("The fight is over already.")
    for _ in range(MOST_ROUNDS):
        if not battle.initiative:
            _declare(live, list(live.participants))
            steps.roll_initiative(live)
        battle.advance()
        while battle.turns:
            _take_attack(live)
        if _is_decided(battle):
            return
        battle.end_round()


def _play_side(live: LiveFight, *, plays_everyone: bool) -> None:
    battle = live.battle
    if not battle.turns:
        raise RuleError("It is no one's turn until the initiative is rolled.")
    side = battle.sides[battle.turns[0].who]
    while battle.turns and battle.sides[battle.turns[0].who] == side:
        if not plays_everyone and not _is_played(live, battle.turns[0].who):
            return
        _take_attack(live)


def _is_played(live: LiveFight, who: str) -> bool:
    return live.fight.control_of(live.participants[who]) == PLAYED


def _is_decided(battle: Battle) -> bool:
    contenders = battle.scene.contenders
    sides_in = {battle.sides[key] for key, who in contenders.items() if not who.state.is_out}
    return len(sides_in) < 2


def _declare(live: LiveFight, ids: list[str]) -> None:
    battle = live.battle
    for key in ids:
        who = battle.scene.contenders[key]
        if who.combatant.traits.speed and wants_speed(who, tactics_of(live, key)):
            declare_speed(live.referee, who)
        # Only a list that the DM gave can name ki.
        if live.participants[key].tactics:
            for power in list_named_ki(who.named, tactics_of(live, key)):
                if wants_ki(who, power):
                    call_on(live.referee, who, power, _list_foes_in(battle, key))
    battle.take_stock()


def _take_attack(live: LiveFight) -> None:
    battle = live.battle
    actor = battle.actor
    target = _choose_target(battle, actor)
    if target is None or floating_by(actor):
        live.referee.end_turn(actor)
    else:
        battle.targets[actor.id] = target.id
        choice = Choices(actor, target, battle.round).choose(tactics_of(live, actor.id))
        foes = [target, *battle.list_other_foes(target.id)]
        carry_out(live.referee, actor, foes, choice, live.reacting)
    battle.advance()


def _choose_target(battle: Battle, actor: Contender) -> Contender | None:
    """Ruling: each stays on its foe, and then takes the one on whom fewest of its side are."""
    if hold := hold_to_escape(actor):
        return battle.view.contenders[hold.holder]
    foes = [each for each in _list_foes_in(battle, actor.id) if not actor.has_struck(each.id)]
    last = battle.targets.get(actor.id)
    attackers: Counter[str] = Counter()
    for key, target in battle.targets.items():
        if not battle.view.contenders[key].state.is_out:
            attackers[target] += 1
    return min(foes, key=lambda foe: (foe.id != last, attackers[foe.id]), default=None)


def _list_foes_in(battle: Battle, who: str) -> list[Contender]:
    foes = []
    for key, other in battle.view.contenders.items():
        if battle.sides[key] != battle.sides[who] and not other.state.is_out:
            foes.append(other)
    return foes
