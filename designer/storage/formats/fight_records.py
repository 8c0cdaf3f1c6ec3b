"""The keys of a fight's file. `fight_file.py` turns these into a `Fight` and back."""

from collections.abc import Mapping
from dataclasses import field

from designer.rules import Character, Foe
from designer.rules.book.maneuver import Measure, Modifiers
from designer.rules.fights.record import Fight
from designer.rules.frozen import Extra, extra_keys, frozen


@frozen
class ConditionRecord:
    """A condition, or a hold that someone has on the combatant."""

    kind: str
    # The last round in which it lasts. None is until it is ended.
    until: int | None = None
    # A holder's id.
    by: str = ""
    amount: int = 0
    # How long what follows it lasts.
    then: Measure | None = None
    # The side of the body, the weapon or the foe that it is about, or the part that is held.
    subject: str = ""
    maneuver: str = ""
    modifiers: Modifiers | None = None
    extra: Extra = extra_keys()


@frozen
class SpentRecord:
    attacks: int = 0
    unarmed: int = 0
    armed: int = 0
    once: tuple[str, ...] = ()
    is_over: bool = False
    lost_weapon: bool = False
    has_leapt: bool = False


@frozen
class StandingRecord:
    """How one combatant stands in one view of a tie."""

    hit_points: int
    conditions: tuple[ConditionRecord, ...] = ()
    used_today: tuple[str, ...] = ()
    spent: SpentRecord = SpentRecord()


@frozen
class CombatantRecord:
    id: str
    name: str
    side: int
    hit_points: int
    character: Character | None = None
    foe: Foe | None = None
    conditions: tuple[ConditionRecord, ...] = ()
    target: str = ""
    used_today: tuple[str, ...] = ()
    spent: SpentRecord = SpentRecord()
    control: str = ""
    tactics: tuple[str, ...] | None = None
    from_sheet: bool = False
    has_own_numbers: bool = False
    first_arms: tuple[str, ...] = ()
    extra: Extra = extra_keys()

    @property
    def standing(self) -> StandingRecord:
        return StandingRecord(self.hit_points, self.conditions, self.used_today, self.spent)


@frozen
class TurnRecord:
    who: str
    phase: int
    begun: bool = False
    extra: Extra = extra_keys()


@frozen
class SceneRecord:
    # By id. Those who stand as they do in the fight's own list are left out.
    combatants: Mapping[str, StandingRecord] = field(default_factory=dict)
    got_up: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()


@frozen
class TieRecord:
    phase: int
    before: SceneRecord
    views: tuple[SceneRecord, ...]


@frozen
class FightRecord:
    name: str = ""
    round: int = 1
    combatants: tuple[CombatantRecord, ...] = ()
    initiative: tuple[int, ...] = ()
    turns: tuple[TurnRecord, ...] = ()
    tie: TieRecord | None = None
    log: tuple[str, ...] = ()
    id: str = ""
    controls: tuple[str, ...] = Fight.controls
    targets: tuple[str, ...] = Fight.targeting
    saves_daily_powers: bool = False
    what_if: bool = False
    started: bool = False
    sides: tuple[str, ...] = Fight.sides
    rules: str = ""
    # How each stood when the first initiative was rolled, by id.
    opening: Mapping[str, StandingRecord] | None = None
    extra: Extra = extra_keys()
