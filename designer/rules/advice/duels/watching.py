"""One bout, played as a fight at the table is, so that it can be told blow by blow."""

from functools import partial
from random import Random
from typing import NamedTuple

from designer.rules.advice.duels.duel import MOST_ROUNDS, Duel, title_of
from designer.rules.advice.duels.lineup import Lineup, Recruiter
from designer.rules.advice.duels.stances import out_by
from designer.rules.advice.duels.tactics import (
    Choices,
    carry_out,
    hold_to_escape,
    list_named_ki,
    wants_ki,
    wants_speed,
)
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.conditions import WHIRLWIND
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects.movement import declare_speed
from designer.rules.combat.ki import call_on
from designer.rules.combat.referee import Reacting, Referee, choose_first_named
from designer.rules.combat.state import State
from designer.rules.combat.turn import floating_by
from designer.rules.fights.battle import SIDES, Battle
from designer.rules.fights.scene import Scene
from designer.rules.fights.table_dice import TableDice, app_rolls
from designer.rules.text.conditions import ConditionWords
from designer.rules.text.log import LogWriter
from designer.rules.words import count_noun, unused_name


class Ending(NamedTuple):
    # The side that won, or None for a draw.
    winner: int | None
    rounds: int


def watch_one(book: Rulebook, duel: Duel, rng: Random) -> list[str]:
    """Return the log of one bout of a settled duel."""
    lineup = Recruiter(book).line_up(duel)
    names: dict[str, str] = {}
    for entrant in lineup.entrants:
        duelist = duel.at(entrant.place)
        title = title_of(book, duelist.who)
        names[entrant.combatant.id] = unused_name(title, names.values(), numbered=duelist.count > 1)
    bout = WatchedBout(lineup, rng)
    lines: list[str] = []
    ending = None
    while ending is None:
        writer = LogWriter(ConditionWords(book, names), bout.battle.round)
        told = len(bout.battle.referee.events)
        ending = bout.play_round()
        lines += writer.write(bout.battle.referee.events[told:])
    rounds = count_noun(ending.rounds, "round")
    if ending.winner is None:
        verdict = f"It is a draw, after {rounds}."
    else:
        verdict = f"{SIDES[ending.winner]} wins in {rounds}."
    if not lines[0]:
        del lines[0]
    return [*lines, "", verdict]


class WatchedBout:
    def __init__(self, lineup: Lineup, rng: Random) -> None:
        self._dice = TableDice(app_rolls(rng))
        self._entrants = {entrant.combatant.id: entrant for entrant in lineup.entrants}
        self._foes = lineup.first_foes()
        self._foes_after = lineup.foes_after()
        scene = Scene({}, {})
        for who, entrant in self._entrants.items():
            scene.contenders[who] = Contender(entrant.combatant, State())
            scene.hit_points[who] = entrant.hit_points
        sides = {who: entrant.side for who, entrant in self._entrants.items()}
        self.battle = Battle(
            Referee(self._dice), lineup.rules, sides, scene, dict(scene.hit_points)
        )

    def play_round(self) -> Ending | None:
        """Return how the bout ended, if it has."""
        battle = self.battle
        number = battle.round
        for who, contender in battle.scene.contenders.items():
            if wants_speed(contender, self._entrants[who].tactics):
                declare_speed(battle.referee, contender)
        for who, contender in battle.scene.contenders.items():
            for power in list_named_ki(contender.named, self._entrants[who].tactics):
                if wants_ki(contender, power):
                    call_on(battle.referee, contender, power, self._list_foes_in(who))
        battle.take_stock()
        battle.begin_round(self._dice.roll_initiative)
        battle.advance()
        while battle.turns:
            self._take_attack()
            self._keep_out(battle.view)
            battle.advance()
        battle.end_round()
        self._keep_out(battle.scene)
        contenders = battle.scene.contenders
        still_in = {battle.sides[key] for key, who in contenders.items() if not out_by(who.state)}
        if len(still_in) == 1:
            return Ending(still_in.pop(), number)
        if not still_in or number == MOST_ROUNDS:
            return Ending(None, number)
        return None

    def _take_attack(self) -> None:
        battle = self.battle
        actor = battle.actor
        target = self._find_target(actor)
        if target is None or floating_by(actor):
            battle.referee.end_turn(actor)
            return
        battle.targets[actor.id] = target.id
        choice = Choices(actor, target, battle.round).choose(self._entrants[actor.id].tactics)
        lists = {who: entrant.tactics.actions for who, entrant in self._entrants.items()}
        reacting = Reacting(
            partial(choose_first_named, lists), battle.round, battle.tie is not None
        )
        foes = [target, *battle.list_other_foes(target.id)]
        carry_out(battle.referee, actor, foes, choice, reacting)
        if actor.state.has(WHIRLWIND) and self._foes_after[target.id]:
            self._foes[actor.id] = self._foes_after[target.id][0]

    def _list_foes_in(self, who: str) -> list[Contender]:
        sides = self.battle.sides
        everyone = self.battle.scene.contenders.values()
        return [
            each for each in everyone if sides[each.id] != sides[who] and not out_by(each.state)
        ]

    def _find_target(self, actor: Contender) -> Contender | None:
        contenders = self.battle.view.contenders
        if hold := hold_to_escape(actor):
            return contenders[hold.holder]
        foe = self._foes[actor.id]
        for each in (foe, *self._foes_after[foe]):
            if not out_by(contenders[each].state):
                self._foes[actor.id] = each
                return contenders[each]
        return None

    def _keep_out(self, scene: Scene) -> None:
        """One who is out stays so, and no one goes on holding it."""
        for who in scene.contenders.values():
            if out_by(who.state):
                lasting = [each._replace(rounds=None) for each in who.state.conditions]
                kept = [each for each in lasting if each.kind.ends_a_duel]
                who.state = who.state.with_conditions(kept)
                for hold in who.held_by:
                    self.battle.referee.end_hold(hold, who)
