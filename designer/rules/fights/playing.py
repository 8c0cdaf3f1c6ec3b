"""A battle that the app plays by its policy, at the table or on its own."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from designer.rules.combat.action import Action
from designer.rules.combat.referee import Clash, Reacting
from designer.rules.combat.turn import floating_by
from designer.rules.errors import RuleError
from designer.rules.fights import policy, steps
from designer.rules.fights.battle import Battle
from designer.rules.fights.live import LiveFight
from designer.rules.fights.policy import Choices, Tactics

# After this many, a fight that plays itself is a draw.
MOST_ROUNDS = 50


class AppPlayer:
    def __init__(
        self,
        battle: Battle,
        tactics_of: Callable[[str], Tactics],
        choose_reaction: Callable[[Clash, Sequence[Action]], Action | None],
    ) -> None:
        self._battle = battle
        self._tactics_of = tactics_of
        self._choose_reaction = choose_reaction

    def declare(self, ids: Iterable[str]) -> None:
        battle = self._battle
        for key in ids:
            who = battle.scene.contenders[key]
            if policy.may_declare(who):
                foes = battle.list_foes_in(key)
                policy.declare(battle.referee, who, foes, self._tactics_of(key))
                battle.take_stock()

    def take_attack(self) -> None:
        """Spend one attack of the one whose turn it is, and go on to the next choice."""
        battle = self._battle
        actor = battle.actor
        contenders = battle.view.contenders
        for hold in actor.grips:
            if contenders[hold.victim].state.is_out:
                battle.referee.end_hold(hold, actor, contenders[hold.victim], is_let_go=True)
        ranking = battle.rank_foes(actor.id, battle.targets.get(actor.id, ""))
        target = policy.choose_target(actor, map(contenders.__getitem__, ranking))
        if target is None or floating_by(actor):
            battle.referee.end_turn(actor)
        else:
            battle.targets[actor.id] = target.id
            move = Choices(actor, target, battle.round).choose(self._tactics_of(actor.id))
            others = [target, *battle.list_other_foes(target.id)]
            if move.hold:
                others = [contenders[move.hold.holder]]
            reacting = Reacting(self._choose_reaction, battle.round, battle.tie is not None)
            policy.carry_out(battle.referee, actor, others, move, reacting)
        battle.advance()

    def play_turns(self, roll_initiative: Callable[[str], int]) -> None:
        """Play the round, or what is left of it, until everyone has acted."""
        battle = self._battle
        if not battle.initiative:
            self.declare(battle.sides)
            battle.begin_round(roll_initiative)
        battle.advance()
        while battle.turns:
            self.take_attack()

    def end_round(self) -> None:
        """Ruling: one who is out of a fight that plays itself stays out until it is over."""
        for who in self._battle.scene.contenders.values():
            for condition in who.state.conditions:
                if condition.kind.ends_a_duel and condition.rounds == 0:
                    who.state = who.state.with_condition(condition._replace(rounds=1))
        self._battle.end_round()


# Each of the following is a step of a fight at the table.


def begin_round(live: LiveFight) -> None:
    """Let those whom the app plays declare what they want, and roll the initiative."""
    _make_player(live).declare(who for who in live.participants if who in live.played)
    steps.roll_initiative(live)


def play_side(live: LiveFight) -> None:
    """Play until it is the turn of the other side, or of someone whom the app doesn't play."""
    battle = live.battle
    if not battle.turns:
        raise RuleError("It is no one's turn until the initiative is rolled.")
    player = _make_player(live)
    side = battle.sides[battle.turns[0].who]
    while battle.turns and battle.sides[battle.actor.id] == side and battle.actor.id in live.played:
        player.take_attack()


def play_to_the_end(live: LiveFight) -> None:
    """Play until a side is out, or for as many rounds as a duel may have."""
    battle = live.battle
    if battle.is_decided:
        raise RuleError("The fight is over already.")
    # No one's sheet is to be hurt by dice that its player never saw.
    live.fight = replace(live.fight, is_what_if=True)
    player = _make_player(live)
    for _ in range(MOST_ROUNDS):
        player.play_turns(live.dice.roll_initiative)
        if battle.is_decided and not _may_yet_fall(battle):
            return
        player.end_round()
        if battle.is_decided:
            return


def _make_player(live: LiveFight) -> AppPlayer:
    return AppPlayer(live.battle, live.find_tactics, live.choose_reaction)


def _may_yet_fall(battle: Battle) -> bool:
    """Return whether a wound could still put out one of the winners as the round ends."""
    standing = [who for who in battle.scene.contenders.values() if not who.state.is_out]
    return any(each.kind.hurts_each_round for who in standing for each in who.state.conditions)
