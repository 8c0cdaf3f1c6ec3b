"""What an attack can be spent on, with the fighter's own dice worked in."""

from dataclasses import dataclass

from designer.rules.combat.blow import Blow
from designer.rules.combat.fighter import Profile
from designer.rules.dice import Dice
from designer.rules.maneuver import Effect, Maneuver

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
    moves = {ATTACK: basic_move(profile)}
    if weapon := profile.weapon:
        dice = weapon.damage_large if against_large else weapon.damage
        blow = Blow(dice, 1, Dice(constant=profile.damage(True).value))
        moves[WEAPON] = plain_move(WEAPON, weapon.name, blow, armed=True)
    for maneuver in profile.known:
        if maneuver.cost not in ("attack", "round", "movement"):
            continue
        if maneuver.effect("hard-hands") and profile.figures.hand_style and profile.uses_style:
            continue
        armed = maneuver.requirement("martial-weapon") is not None
        failure = _results(profile, maneuver.failure, armed)
        variants = [(maneuver.id, maneuver.name, maneuver.success, maneuver.save)]
        variants += [
            (f"{maneuver.id}:{c.id}", f"{maneuver.name}: {c.name.lower()}", c.success, c.save)
            for c in maneuver.choices
        ]
        for move_id, name, effects, save in variants:
            success = _results(profile, effects, armed)
            moves[move_id] = Move(
                move_id, name, success, failure, maneuver, armed, maneuver.roll, save
            )
    return moves


def _results(profile: Profile, effects: tuple[Effect, ...], armed: bool) -> tuple[Result, ...]:
    return tuple((effect, _blow(profile, effect, armed)) for effect in effects)


def _blow(profile: Profile, effect: Effect, armed: bool) -> Blow | None:
    figures = profile.figures
    normal, basic = figures.damage or Dice(), figures.blow or Dice()
    bonus = Dice(constant=figures.bonus)
    added = bonus + figures.extra
    if armed and profile.weapon:
        normal = basic = profile.weapon.damage
        added = bonus = Dice(constant=profile.damage(True).value)
    if effect.kind == "damage" and effect.amount < 1:
        return None
    match effect.kind:
        case "damage" if profile.book.options.multiply_bonuses:
            return Blow(normal + added, effect.amount)
        case "damage":
            return Blow(normal, effect.amount, added)
        case "fixed-damage":
            return Blow(effect.dice or normal, 1, bonus)
        case "hard-hands":
            return Blow(effect.dice or normal, 1, added)
        case "heavy-blow":
            return Blow(basic, 1, added + Dice(constant=effect.amount * profile.level))
        case "hurt-hand":
            return Blow(basic, 1, added)
    return None
