"""How a fight looks from here: the best action, each side's chance, and the rest of the turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from random import Random

from designer.rules.advice.duels.duel import Duel, Duelist
from designer.rules.advice.duels.odds import STEADY_SEED, DuelPlayer
from designer.rules.advice.duels.search import STANDARD, Effort, Seeker, TacticsSearch
from designer.rules.advice.sampler.bouts import Bouts, Sampler
from designer.rules.advice.table_68 import OWN_PLACE
from designer.rules.book.creatures import FOE_HIT_POINTS
from designer.rules.book.rule_sets import rules_for_odds
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.combatant import Arms, Combatant
from designer.rules.combat.conditions import BEHIND, WHIRLWIND
from designer.rules.combat.contender import Contender
from designer.rules.combat.referee import EveryRoll, Referee
from designer.rules.combat.state import Spent, State
from designer.rules.combat.to_hit import Situation
from designer.rules.combat.turn import floating_by
from designer.rules.errors import InputError, RuleError
from designer.rules.fighters.arming import arms_in_use, as_fought, list_arms
from designer.rules.fights.battle import Battle, Scene
from designer.rules.fights.live import LiveFight
from designer.rules.fights.options import Option
from designer.rules.fights.policy import Choices, Tactics
from designer.rules.fights.record import SIDES, Fight, Participant
from designer.rules.frozen import frozen
from designer.rules.odds.matchup import ATTACKER, TARGET, Matchup, Position
from designer.rules.odds.scenario import FightScenario
from designer.rules.progress import Progress, ignore_progress

# Runs times combatants, for the first figure and for the last.
_WORK = (1_500, 40_000)
_FEWEST_RUNS = 100
_IN_A_CROWD = Effort(most_runs=256, races=2)
_MOST_KEPT = 400


class FightTactics:
    """The lists of those in a fight. Each is sought in a duel with the toughest foe.

    For a crowd that takes a tenth as long as a search of the whole battle, and wins as often.
    """

    def __init__(self) -> None:
        # Each duel as it was settled, by the duel and whether its arms could be changed.
        self._settled: dict[tuple[Duel, bool], Duel] = {}

    def find(self, live: LiveFight, who: str, progress: Progress = ignore_progress) -> Tactics:
        """Return the list that it was given, or else one for the style and weapon in use."""
        own = live.participants[who]
        foe = _find_toughest_foe(live, own)
        if own.tactics is not None or foe is None:
            return Tactics(own.tactics or ())
        if len(live.participants) == len(SIDES):
            pair = (own, foe) if own.side < foe.side else (foe, own)
            duel = self._settle(live, pair, STANDARD, progress)
            return Tactics(duel.at((own.side, 0)).tactics or ())
        # In a crowd, it answers the foe's first idea, and that is the end of it.
        if foe.tactics is None and (rival := _find_toughest_foe(live, foe)):
            duel = self._settle(live, (foe, _as_listed(rival)), _IN_A_CROWD, progress)
            foe = replace(foe, tactics=duel.at(OWN_PLACE).tactics)
        duel = self._settle(live, (own, _as_listed(foe)), _IN_A_CROWD, progress)
        return Tactics(duel.at(OWN_PLACE).tactics or ())

    def find_everyones(self, live: LiveFight, progress: Progress) -> dict[str, Tactics]:
        return {
            key: self.find(live, key, progress) if who.is_in else Tactics()
            for key, who in live.participants.items()
        }

    def choose_arms(self, live: LiveFight, who: str, progress: Progress) -> Arms:
        """Return the style and the weapon that it does best to begin with."""
        own = live.participants[who]
        foe = _find_toughest_foe(live, own)
        if foe is None or len(list_arms(live.book, own.source)) == 1:
            return arms_in_use(own.source)
        duel = self._settle(live, (own, _as_listed(foe)), _IN_A_CROWD, progress, may_rearm=True)
        return arms_in_use(duel.at(OWN_PLACE).who)

    def _settle(
        self,
        live: LiveFight,
        pair: tuple[Participant, Participant],
        effort: Effort,
        progress: Progress,
        *,
        may_rearm: bool = False,
    ) -> Duel:
        sides = tuple((_make_duelist(who),) for who in pair)
        rules = rules_for_odds(live.battle.rules)
        duel = Duel(sides, rules, saves_daily_powers=live.fight.saves_daily_powers)
        if len(self._settled) > _MOST_KEPT:
            self._settled.clear()
        key = (duel, may_rearm)
        if key not in self._settled:
            try:
                player = DuelPlayer(live.book, duel)
                self._settled[key] = player.settle(progress, may_rearm=may_rearm, effort=effort)
            except InputError:
                # Numbers that no duel takes, or a list from before a change of style.
                self._settled[key] = duel
        return self._settled[key]


@frozen
class OutlookQuestion:
    rules: str
    fight: Fight
    lists: FightTactics = field(default_factory=FightTactics)
    # With none, no best action is sought.
    target: str = ""
    wants_wins: bool = True


@frozen
class Outlook:
    # Those of the one whose turn it is, against the target.
    tactics: Tactics | None
    # With those that have been found, which need not be sought again.
    lists: FightTactics
    # A chance for each side.
    wins: tuple[float, ...] | None = None


def look_ahead_in_fight(
    book: Rulebook, question: OutlookQuestion, progress: Progress = ignore_progress
) -> Iterator[Outlook]:
    """Yield the tactics, and then better and better chances with them."""
    live = LiveFight(book, question.rules, question.fight)
    lists = question.lists
    tactics = None
    if question.target:
        foes_list = lists.find(live, question.target, progress)
        tactics = find_tactics_against(live, question.target, foes_list, progress)
        yield Outlook(tactics, lists)
    everyone = lists.find_everyones(live, progress)
    yield Outlook(tactics, lists)
    if question.wants_wins:
        for wins in forecast_fight(live.battle, everyone, progress):
            yield Outlook(tactics, lists, wins)


def forecast_fight(
    battle: Battle, tactics: Mapping[str, Tactics], progress: Progress = ignore_progress
) -> Iterator[tuple[float, ...]]:
    """Yield each side's chance if all go on by their tactics, roughly and then closely."""
    bouts = Bouts(Sampler(battle), tactics)
    for work in _WORK:
        runs = max(_FEWEST_RUNS, work // len(tactics))
        yield bouts.find_wins(runs, Random(STEADY_SEED), progress)


def find_tactics_against(
    live: LiveFight, target: str, its_tactics: Tactics, progress: Progress = ignore_progress
) -> Tactics:
    """Return the best list for the one whose turn it is, were those two alone as they stand."""
    battle = live.battle
    actor = battle.actor
    side = battle.sides[actor.id]
    if battle.sides[target] == side:
        return Tactics()
    saves = live.fight.saves_daily_powers
    seeker = Seeker([actor.named], side, may_rearm=False, saves_daily_powers=saves)
    sampler = Sampler(_leave_alone(battle, (actor.id, target)))
    given = {actor.id: Tactics(), target: its_tactics}
    return Tactics(TacticsSearch(sampler, given, [seeker], progress).settle()[seeker].actions)


def find_best_option(
    live: LiveFight, target: str, tactics: Tactics, options: Sequence[Option]
) -> Option | None:
    """Return the option that the tactics would take now. Where there is no choice, none is best."""
    allowed = {option.id: option for option in options if not option.why_not}
    if len(allowed) < 2:
        return None
    battle = live.battle
    move = Choices(battle.actor, battle.view.contenders[target], battle.round).choose(tactics)
    return allowed.get(move.option_id)


def _has_maneuvers(combatant: Combatant) -> bool:
    return bool(combatant.known or combatant.ki or combatant.is_martial)


def _make_duelist(who: Participant) -> Duelist:
    hit_points = min(max(who.full_hit_points, FOE_HIT_POINTS[0]), FOE_HIT_POINTS[-1])
    return Duelist(who.source, hit_points, who.tactics)


def _as_listed(who: Participant) -> Participant:
    """Return it with plain attacks, unless it has a list."""
    return replace(who, tactics=who.tactics or ())


def _find_toughest_foe(live: LiveFight, own: Participant) -> Participant | None:
    """One with no maneuvers has nothing to choose, but how to answer those of a foe."""
    combatants = live.battle.scene.contenders
    foes = [each for each in live.participants.values() if each.side != own.side]
    if not _has_maneuvers(combatants[own.id].named) and not own.character:
        foes = [each for each in foes if _has_maneuvers(combatants[each.id].named)]
    return max(foes, key=lambda each: each.full_hit_points, default=None)


def _leave_alone(battle: Battle, pair: Sequence[str]) -> Battle:
    """Return the battle with only those two. A tie counts as what has been done in it so far."""
    scene = Scene({}, {})
    for key in pair:
        who = battle.view.contenders[key]
        holds = [each for each in who.state.holds if {each.holder, each.victim} <= set(pair)]
        scene.contenders[key] = Contender(who.named, who.state.with_holds(holds))
        scene.hit_points[key] = battle.view.hit_points[key]
    turns = [turn for turn in battle.turns if turn.who in pair]
    return replace(
        battle,
        referee=Referee(EveryRoll()),
        sides={key: battle.sides[key] for key in pair},
        scene=scene,
        turns=[turn._replace(phase=number) for number, turn in enumerate(turns)],
        tie=None,
        targets={},
    )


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
    scenario = FightScenario(
        attacker=as_fought(live.book, live.participants[actor.id].source),
        target=as_fought(live.book, live.participants[target_id].source),
        standing=Position(_rename(actor_state, ids), _rename(target.state, ids), is_awaited=True),
        hit_points=battle.view.count_all_hit_points(target_id),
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
