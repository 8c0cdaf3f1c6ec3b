"""How a fight looks from here: the best action, each side's chance, and the rest of the turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import partial
from random import Random

from designer.rules.advice.duels.duel import Duel, Duelist
from designer.rules.advice.duels.odds import STEADY_SEED, DuelPlayer
from designer.rules.advice.duels.search import STANDARD, Effort, Seeker, TacticsSearch
from designer.rules.advice.sampler.bouts import Bouts, Sampler
from designer.rules.advice.table_68 import OWN_PLACE
from designer.rules.book.creatures import FOE_HIT_POINTS
from designer.rules.book.rulebook import Rulebook, rules_for_odds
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
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone

# Runs times combatants, for the first figure and for the last.
_WORK = (1_500, 40_000)
_FEWEST_RUNS = 100
_IN_A_CROWD = Effort(most_runs=256, races=2)
_MOST_KEPT = 400


class FightTactics:
    """The lists of those in a fight. Each is sought in a duel with the toughest foe.

    For a crowd that takes a tenth as long as a search of the whole battle, and wins as often.
    """

    def __init__(self, share: Sharing = work_alone) -> None:
        self._share = share
        # Each duel as it was settled, by the duel and whether its arms could be changed.
        self._settled: dict[tuple[Duel, bool], Duel] = {}

    def find(self, live: LiveFight, who: str, progress: Progress = ignore_progress) -> Tactics:
        """Return the list that it was given, or else one for the style and weapon in use."""
        return self._find_for(live, [live.participants[who]], progress)[who]

    def find_everyones(self, live: LiveFight, progress: Progress) -> dict[str, Tactics]:
        standing = [who for who in live.participants.values() if who.is_in]
        found = self._find_for(live, standing, progress)
        return {key: found.get(key, Tactics()) for key in live.participants}

    def choose_arms(self, live: LiveFight, progress: Progress) -> dict[str, Arms]:
        """Return the best style and weapon to begin with, for each character who has no list."""
        choosers = [
            who
            for who in live.participants.values()
            if who.character and who.tactics is None and who.is_in
        ]
        with_a_choice = [who for who in choosers if len(list_arms(live.book, who.source)) > 1]
        pairs = _pair_with_foes(live, with_a_choice)
        settled = self._settle(live, pairs, _IN_A_CROWD, progress, may_rearm=True)
        arms = {who.id: arms_in_use(who.source) for who in choosers}
        return arms | {key: arms_in_use(duel.at(OWN_PLACE).who) for key, duel in settled.items()}

    def _find_for(
        self, live: LiveFight, seekers: Sequence[Participant], progress: Progress
    ) -> dict[str, Tactics]:
        found = {who.id: who.tactics for who in seekers}
        pairs = _pair_with_foes(live, seekers)
        if len(live.participants) == len(SIDES):
            both = sorted(live.participants.values(), key=lambda who: who.side)
            settled = self._settle(live, dict.fromkeys(pairs, both), STANDARD, progress)
            for key, duel in settled.items():
                found[key] = duel.at((live.participants[key].side, 0)).tactics
        else:
            # In a crowd, each answers the foe's first idea, and that is the end of it.
            foes = [live.participants[foe.id] for _, foe in pairs.values()]
            ideas = self._settle(live, _pair_with_foes(live, foes), _IN_A_CROWD, progress)
            for key, (own, foe) in pairs.items():
                if foe.id in ideas:
                    idea = ideas[foe.id].at(OWN_PLACE).tactics
                    pairs[key] = (own, replace(foe, tactics=idea or ()))
            for key, duel in self._settle(live, pairs, _IN_A_CROWD, progress).items():
                found[key] = duel.at(OWN_PLACE).tactics
        return {key: Tactics(listed or ()) for key, listed in found.items()}

    def _settle(
        self,
        live: LiveFight,
        pairs: Mapping[str, Sequence[Participant]],
        effort: Effort,
        progress: Progress,
        *,
        may_rearm: bool = False,
    ) -> dict[str, Duel]:
        if len(self._settled) > _MOST_KEPT:
            self._settled.clear()
        duels = {key: _make_duel(live, pair) for key, pair in pairs.items()}
        new = dict.fromkeys(
            each for each in duels.values() if (each, may_rearm) not in self._settled
        )
        settle = partial(_settle_duel, live.book, effort, may_rearm)
        for duel, settled in self._share(settle, new, progress):
            self._settled[duel, may_rearm] = settled
        return {key: self._settled[duel, may_rearm] for key, duel in duels.items()}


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


def _make_duel(live: LiveFight, pair: Sequence[Participant]) -> Duel:
    sides = []
    for who in pair:
        hit_points = min(max(who.full_hit_points, FOE_HIT_POINTS[0]), FOE_HIT_POINTS[-1])
        sides.append((Duelist(who.source, hit_points, who.tactics),))
    rules = rules_for_odds(live.battle.rules)
    return Duel(tuple(sides), rules, saves_daily_powers=live.fight.saves_daily_powers)


def _settle_duel(
    book: Rulebook, effort: Effort, may_rearm: bool, duel: Duel, progress: Progress
) -> Duel:
    try:
        return DuelPlayer(book, duel).settle(progress, may_rearm=may_rearm, effort=effort)
    except InputError:
        # Numbers that no duel takes, or a list from before a change of style.
        return duel


def _pair_with_foes(
    live: LiveFight, seekers: Sequence[Participant]
) -> dict[str, tuple[Participant, Participant]]:
    """Return each who has no list with its toughest foe, who makes plain attacks if it has none."""
    pairs = {}
    for own in seekers:
        if own.tactics is None and (foe := _find_toughest_foe(live, own)):
            pairs[own.id] = (own, replace(foe, tactics=foe.tactics or ()))
    return pairs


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
