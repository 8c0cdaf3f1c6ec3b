"""The rules of the game, as frozen values and pure functions on the standard library alone.

Only the names in `__all__` are public.
"""

from designer.rules.check import check_style, is_legal
from designer.rules.dice import Dice
from designer.rules.errors import InputError, RuleError
from designer.rules.generator import finish_style, roll_style
from designer.rules.lookahead import can_finish, look_ahead
from designer.rules.maneuver import Maneuver
from designer.rules.numbers import Numbers, style_numbers
from designer.rules.problems import Fix, Problem
from designer.rules.rulebook import Options, Rulebook
from designer.rules.standard import standard_rulebook
from designer.rules.style import Rolls, Stats, Style
from designer.rules.terms import Total

__all__ = [
    "Dice",
    "Fix",
    "InputError",
    "Maneuver",
    "Numbers",
    "Options",
    "Problem",
    "Rolls",
    "RuleError",
    "Rulebook",
    "Stats",
    "Style",
    "Total",
    "can_finish",
    "check_style",
    "finish_style",
    "is_legal",
    "look_ahead",
    "roll_style",
    "standard_rulebook",
    "style_numbers",
]
