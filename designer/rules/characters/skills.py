"""What Multiverser needs to know of a fighter."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from designer.rules.errors import require_within
from designer.rules.extra import Extra, extra_keys

SKILL_LEVELS = range(1, 11)
REPEAT_FACTORS = range(1, 21)


@dataclass(frozen=True)
class Skills:
    strike_value: int = 1
    # Skill ability levels and repeat factors, by "style", a weapon or a maneuver. Absent is 1.
    levels: Mapping[str, int] = field(default_factory=dict, hash=False)
    repeats: Mapping[str, int] = field(default_factory=dict, hash=False)
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("The strike value's level", self.strike_value, SKILL_LEVELS)
        for level in self.levels.values():
            require_within("A skill ability level", level, SKILL_LEVELS)
        for repeat in self.repeats.values():
            require_within("A repeat factor", repeat, REPEAT_FACTORS)
