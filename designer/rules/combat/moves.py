"""What an attack can be spent on, with the fighter's own dice worked in."""

from dataclasses import dataclass

from designer.rules.book.maneuver import ACTION_COSTS, Effect, Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.blow import Blow, blow_of
from designer.rules.combat.fighter import Profile
from designer.rules.combat.figures import Figures
from designer.rules.dice import Dice

ATTACK, WEAPON = "attack", "weapon"
KICK, MOVEMENT = "kick", "movement"
_PLAIN = Effect("damage", 1)
# An effect, and its damage if it does any.
Result = tuple[Effect, Blow | None]


@dataclass(frozen=True, eq=False)
class Move:
    # "attack", "weapon", a maneuver's id, or that with ":" and a choice.
    id: str
    name: str
    success: tuple[Result, ...]
    failure: tuple[Result, ...] = ()
    maneuver: Maneuver | None = None
    armed: bool = False
    roll: str = "hit"
    save: int | None = None

    @property
    def is_basic(self) -> bool:
        return not self.maneuver and not self.armed

    @property
    def takes_the_round(self) -> bool:
        return bool(self.maneuver and self.maneuver.cost in ("round", "movement"))

    @property
    def only_opens(self) -> bool:
        return self.takes_the_round or bool(self.maneuver and self.maneuver.requirement("run-up"))

    @property
    def maneuver_id(self) -> str:
        return self.maneuver.id if self.maneuver else ""

    @property
    def method(self) -> str:
        return self.maneuver.method if self.maneuver else ""

    def does(self, *kinds: str) -> bool:
        return any(effect.kind in kinds for effect, _ in self.success)


def plain_move(move_id: str, name: str, blow: Blow, *, armed: bool = False) -> Move:
    return Move(move_id, name, ((_PLAIN, blow),), armed=armed)


def basic_move(profile: Profile, *, as_kick: bool = False) -> Move:
    """Iron Fist doesn't raise the kicks of one who holds a Locking Block."""
    figures = profile.figures
    dice = (figures.damage if as_kick else figures.blow) or Dice()
    blow = Blow(dice, 1, figures.extra + Dice(constant=figures.bonus))
    return plain_move(ATTACK, "Kick" if as_kick else "Basic attack", blow)


def fighter_moves(profile: Profile, *, against_large: bool) -> dict[str, Move]:
    """Every action that the fighter knows, whether or not it can be used now."""
    moves, with_weapon = {ATTACK: basic_move(profile)}, profile.figures
    if weapon := profile.weapon:
        dice = weapon.damage_large if against_large else weapon.damage
        with_weapon = Figures(dice, dice, level=profile.level, bonus=profile.damage(True).value)
        blow = Blow(dice, 1, Dice(constant=with_weapon.bonus))
        moves[WEAPON] = plain_move(WEAPON, weapon.name, blow, armed=True)
    for maneuver in profile.known:
        if maneuver.cost not in ACTION_COSTS:
            continue
        if maneuver.effect("hard-hands") and profile.figures.hand_style and profile.uses_style:
            continue
        armed = maneuver.requirement("martial-weapon") is not None
        figures = with_weapon if armed else profile.figures
        failure = _results(profile.book, maneuver.failure, figures)
        variants = [(maneuver.id, maneuver.name, maneuver.success, maneuver.save)]
        variants += [
            (f"{maneuver.id}:{c.id}", f"{maneuver.name}: {c.name.lower()}", c.success, c.save)
            for c in maneuver.choices
        ]
        for move_id, name, effects, save in variants:
            success = _results(profile.book, effects, figures)
            moves[move_id] = Move(
                move_id, name, success, failure, maneuver, armed, maneuver.roll, save
            )
    return moves


def _results(book: Rulebook, effects: tuple[Effect, ...], figures: Figures) -> tuple[Result, ...]:
    return tuple((effect, blow_of(book, effect, figures)) for effect in effects)
