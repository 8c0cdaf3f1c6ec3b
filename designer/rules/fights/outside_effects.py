"""What comes into a fight from outside its attacks: spells, traps and charges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from designer.rules.book.modifiers import Modifiers
from designer.rules.book.standard import read_shipped
from designer.rules.combat.blow import Blow
from designer.rules.combat.conditions import MODIFIED
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import Happening, Regenerated
from designer.rules.combat.ki import find_magic_resistance, uses_left
from designer.rules.combat.referee import save_check
from designer.rules.combat.state import Condition, ConditionKind
from designer.rules.dice import Dice
from designer.rules.errors import RuleError
from designer.rules.fights.answers import HitPointChange
from designer.rules.fights.dm import set_hit_points
from designer.rules.fights.live import LiveFight, Step
from designer.rules.fights.record import ENDING
from designer.rules.fights.scene import Scene
from designer.rules.names import write_name


@dataclass(frozen=True)
class NamedEffect:
    name: str
    modifiers: Modifiers
    # None is until the DM ends it.
    rounds: int | None = None


@dataclass(frozen=True)
class Harm:
    dice: Dice
    # What a save for half is against, as in `SAVE_FIELDS`. With nothing there is no save.
    save_against: str = ""
    # Such as "Fireball".
    cause: str = ""


@cache
def list_stock_effects() -> tuple[NamedEffect, ...]:
    effects: tuple[NamedEffect, ...] = read_shipped("stock/effects.json", tuple[NamedEffect, ...])
    return effects


def give_effect(live: LiveFight, ids: Sequence[str], effect: NamedEffect) -> None:
    """Ruling: the round under way is the first of its time, unless everyone has acted."""
    rounds_after = effect.rounds
    if effect.rounds is not None and live.fight.stage != ENDING:
        rounds_after = effect.rounds - 1
    name = write_name(effect.name)
    condition = Condition(MODIFIED, name, rounds_after, modifiers=effect.modifiers)

    def change(scene: Scene) -> None:
        _announce(live, scene.contenders[ids[0]])
        for who in ids:
            bearer = scene.contenders[who]
            live.referee.begin(bearer, condition, effect.rounds)
            if bearer.combatant.traits.resists(effect.modifiers.pace):
                live.referee.note(Happening.KEEPS_PACE, bearer)

    _make_change(live, change)


def do_harm(live: LiveFight, ids: Sequence[str], harm: Harm) -> None:
    """The dice are rolled once for all, and then each saves for itself."""
    referee = live.referee

    def change(scene: Scene) -> None:
        first = scene.contenders[ids[0]]
        _announce(live, first, harm.cause)
        total = sum(referee.dice.roll_damage(first.id, Blow(harm.dice)))
        for who in ids:
            victim = scene.contenders[who]
            halves_avoided = (
                _save_for_half(live, victim, harm.save_against) if harm.save_against else 0
            )
            if halves_avoided < 2:
                referee.damage(victim, Blow(Dice(constant=total), halved=halves_avoided == 1))

    _make_change(live, change)


def _save_for_half(live: LiveFight, victim: Contender, danger: str) -> int:
    """Return how many halves of the damage are avoided. A monk's ki avoids one more."""
    check = save_check(victim, f"against {danger}", against=danger)
    has_saved = live.referee.roll_save(victim, check).succeeds
    halves = 1 if has_saved else 0
    if power := find_magic_resistance(victim, danger, has_saved=has_saved):
        gain = "no damage" if has_saved else "half damage"
        offer = f"{power.title}, for {gain} ({uses_left(victim, power)} left)"
        if live.dice.ask(victim.id, "Does {who} call on ki?", [offer]) is not None:
            victim.state = victim.state.with_use_of(power.id)
            live.referee.note(Happening.RESISTS_MAGIC, victim)
            halves += 1
    return halves


def heal(live: LiveFight, ids: Sequence[str], dice: Dice) -> None:
    """No one is healed past its full hit points."""
    if all(_wounds_of(live, who) <= 0 for who in ids):
        raise RuleError("There are no wounds to heal.")
    amount = live.dice.roll_healing(ids[0], dice)
    _make_change(live, lambda scene: _restore(live, scene, ids, amount))


def change_hit_points(live: LiveFight, who: str, change: HitPointChange) -> None:
    amount = Dice(constant=abs(change.amount))
    if not change.is_relative:
        set_hit_points(live, who, change.amount)
    elif change.amount < 0:
        do_harm(live, [who], Harm(amount))
    elif change.amount > 0:
        heal(live, [who], amount)


def do_something_else(live: LiveFight, deed: str, outcome: Step | None = None) -> None:
    """The one whose turn it is spends the rest of it on a spell or the like, which may do that."""
    live.referee.note(Happening.SPENDS_THE_TURN, live.battle.actor, write_name(deed))
    live.is_within_a_turn = True
    if outcome:
        outcome(live)
    live.battle.end_turn()


def give_up(live: LiveFight, who: str, how: ConditionKind) -> None:
    """Have the participant flee or yield. Ending the condition brings it back."""
    live.battle.intervene(lambda scene: live.referee.begin(scene.contenders[who], Condition(how)))


def _announce(live: LiveFight, first: Contender, cause: str = "") -> None:
    if live.is_within_a_turn:
        return
    if cause:
        live.referee.note(Happening.HARM_FROM_OUTSIDE, first, write_name(cause))
    else:
        live.referee.note(Happening.DM_STEPS_IN, first)


def _make_change(live: LiveFight, change: Callable[[Scene], None]) -> None:
    """In a tie, what a combatant does takes effect with all the rest, as an attack's does."""
    if live.is_within_a_turn:
        change(live.battle.view)
        live.battle.take_stock()
    else:
        live.battle.intervene(change)


def _wounds_of(live: LiveFight, who: str) -> int:
    return live.battle.full_hit_points[who] - live.battle.overview().hit_points[who]


def _restore(live: LiveFight, scene: Scene, ids: Sequence[str], amount: int) -> None:
    for who in ids:
        regained = min(amount, live.battle.full_hit_points[who] - scene.hit_points[who])
        if regained > 0:
            scene.hit_points[who] += regained
            live.referee.events.append(Regenerated(who, regained, scene.hit_points[who]))
