"""The tactics of those in a fight, with the style and the weapon that they have in hand."""

from designer.rules.advice.duels.duel import Duel, Duelist
from designer.rules.advice.duels.lineup import Recruiter, tactics_to_try
from designer.rules.advice.duels.search import QUICK, ROUGH, TacticsSearch
from designer.rules.advice.duels.steps import Steps
from designer.rules.advice.duels.tactics import Tactics
from designer.rules.book.creatures import FOE_HIT_POINTS
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.fighters.foe import Foe
from designer.rules.fights.live import LiveFight
from designer.rules.identity_cache import cache_by_identity
from designer.rules.progress import Progress, ignore_progress


def tactics_of(live: LiveFight, who: str) -> Tactics:
    """Return the list that it was given, or else one found against the other side's toughest."""
    participant = live.participants[who]
    if participant.tactics is not None:
        return Tactics(participant.tactics)
    foes = [each for each in live.participants.values() if each.side != participant.side]
    if not foes or not tactics_to_try(live.battle.scene.contenders[who].named):
        return Tactics()
    toughest = max(foes, key=lambda each: each.full_hit_points)
    return _find_rough_tactics(
        live.book,
        live.battle.rules,
        participant.source,
        toughest.source,
        participant.full_hit_points,
        toughest.full_hit_points,
    )


def find_tactics_against(
    live: LiveFight, who: str, target: str, progress: Progress = ignore_progress
) -> Tactics:
    """Return the best list against that foe, with the hit points that the two have left."""
    if not tactics_to_try(live.battle.scene.contenders[who].named):
        return Tactics()
    own = live.participants[who]
    foe = live.participants[target]
    duel = _make_duel(live.battle.rules, own.source, foe.source, (own.hit_points, foe.hit_points))
    search = TacticsSearch(Recruiter(live.book), Steps(), QUICK, progress)
    return Tactics(search.find_list(duel, (0, 0)))


@cache_by_identity
def _find_rough_tactics(
    book: Rulebook,
    rules: str,
    who: Character | Foe,
    foe: Character | Foe,
    own_hit_points: int,
    foes_hit_points: int,
) -> Tactics:
    duel = _make_duel(rules, who, foe, (own_hit_points, foes_hit_points))
    return Tactics(TacticsSearch(Recruiter(book), Steps(), ROUGH).find_list(duel, (0, 0)))


def _make_duel(
    rules: str, who: Character | Foe, foe: Character | Foe, hit_points: tuple[int, int]
) -> Duel:
    sides = []
    for source, left in zip((who, foe), hit_points, strict=True):
        allowed = min(max(left, FOE_HIT_POINTS[0]), FOE_HIT_POINTS[-1])
        sides.append((Duelist(source, allowed, tactics=()),))
    return Duel(tuple(sides), rules)
