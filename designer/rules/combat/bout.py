"""One attacker against one target for a round: all that stays fixed while the dice fall."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.blow import Blow
from designer.rules.combat.counts import Count, attack_count, bound_count
from designer.rules.combat.fighter import Profile
from designer.rules.combat.foe import Foe, HitDice, Target
from designer.rules.combat.moves import ATTACK, Move, basic_move, fighter_moves, plain_move
from designer.rules.combat.rule_sets import BOOK
from designer.rules.dice import Dice
from designer.rules.terms import Term, Total

_UNSEEN = -4


@dataclass(frozen=True)
class Situation:
    # The attacker is behind the target.
    behind: bool = False
    target_prone: bool = False
    attacker_prone: bool = False
    darkness: bool = False
    # Magical silence, which undoes Blind Fighting.
    silence: bool = False
    # The target is charging.
    charging: bool = False
    # There is a wall behind the target.
    wall: bool = False
    no_room: bool = False
    # The target is not at the attacker's back, so there can be no Backward Kick.
    facing: bool = False
    # The style's body part is not free.
    bound: bool = False


@dataclass(frozen=True, eq=False)
class Bout:
    book: Rulebook
    target: Target
    situation: Situation
    rules: str
    # Of one round. With Speed there are two such `halves`.
    count: Count
    halves: int
    moves: Mapping[str, Move]
    to_hit_zero: int
    # None for a plain monster.
    profile: Profile | None = None
    # The attacker's own modifiers to hit, unarmed and armed.
    own: tuple[Total, Total] = (Total(), Total())
    # Those that come from the target and the place.
    against: Total = field(default_factory=Total)
    kick: Move | None = None
    fights_prone: bool = False
    stands_at_once: bool = False

    @property
    def level(self) -> int:
        return self.profile.level if self.profile else 0

    def source(self, kind: str, amount: int | None) -> str:
        """The name of the attacker's maneuver that gives such a modifier."""
        return self._sources.get((kind, amount), "from before")

    @cached_property
    def _sources(self) -> dict[tuple[str, int | None], str]:
        known = reversed(self.profile.known if self.profile else ())
        return {
            (effect.kind, effect.amount): name
            for m in known
            for effects, name in ((m.failure, f"failed {m.name}"), (m.success, m.name))
            for effect in effects
        }

    @property
    def whole_count(self) -> Count:
        return self.count.doubled() if self.halves > 1 else self.count

    @property
    def can_stun(self) -> bool:
        """Whether a natural 20 matters."""
        is_martial = bool(self.profile and self.profile.uses_style)
        return is_martial and self.target.size != "L" and not self.target.is_object


def fighter_bout(
    profile: Profile,
    target: Target,
    situation: Situation,
    rules: str = BOOK,
    round_number: int = 1,
    speed: bool = False,
) -> Bout:
    counted = bound_count if situation.bound else attack_count
    blind = profile.effect("blind-fighting") if not situation.silence else None
    unseen = Term(blind.amount, "Blind Fighting") if blind else Term(_UNSEEN, "unseen")
    return Bout(
        profile.book,
        target,
        situation,
        rules,
        counted(profile, rules, round_number, target.hit_dice.is_level_0),
        2 if speed else 1,
        fighter_moves(profile, against_large=target.size == "L"),
        profile.to_hit_zero,
        profile,
        (profile.hit(False), profile.hit(True)),
        Total((unseen,) * situation.darkness),
        basic_move(profile, as_kick=True),
        profile.effect("fight-prone") is not None,
        profile.effect("stand") is not None,
    )


def monster_bout(book: Rulebook, foe: Foe, target: Target, situation: Situation) -> Bout:
    return Bout(
        book,
        target,
        situation,
        BOOK,
        Count(foe.attacks, foe.attacks, 0, f"{foe.attacks} for {foe.title}"),
        1,
        {ATTACK: plain_move(ATTACK, "Attack", Blow(Dice.parse(foe.damage)))},
        HitDice.parse(foe.hit_dice).to_hit_zero(book),
        against=Total((Term(_UNSEEN, "unseen"),) * situation.darkness),
    )
