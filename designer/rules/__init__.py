"""The rules of the game, as frozen values and pure functions on the standard library alone.

Only the names in `__all__` are public.
"""

from typing import TYPE_CHECKING

from designer.lazy import lazy_names

if TYPE_CHECKING:
    from designer.rules.advice.best_round import Advice, Aim, best_round
    from designer.rules.check import check_style, is_legal
    from designer.rules.classes import Abilities
    from designer.rules.combat.bout import Situation
    from designer.rules.combat.fighter import Fighter
    from designer.rules.combat.foe import Foe
    from designer.rules.combat.odds import Odds
    from designer.rules.combat.scenario import Scenario, round_attacks, round_odds
    from designer.rules.combat.skills import Skills
    from designer.rules.dice import Dice
    from designer.rules.errors import InputError, RuleError
    from designer.rules.generator import finish_style, roll_style
    from designer.rules.house.rules import HouseRules, house_ruled, with_entries
    from designer.rules.lookahead import can_finish, look_ahead
    from designer.rules.maneuver import Maneuver
    from designer.rules.numbers import Numbers, style_numbers
    from designer.rules.problems import Fix, Problem
    from designer.rules.rulebook import Options, Rulebook
    from designer.rules.secrets import players_copy
    from designer.rules.standard import standard_rulebook
    from designer.rules.style import Rolls, Stats, Style
    from designer.rules.terms import Total
    from designer.rules.training.character import Character, Goal, Lesson, Plan, Training
    from designer.rules.training.npc import roll_npc
    from designer.rules.training.planner import Schedule, earliest_schedule
    from designer.rules.training.sheet import fighter_of
    from designer.rules.training.todo import check_character
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "advice.best_round": "Advice Aim best_round",
            "check": "check_style is_legal",
            "classes": "Abilities",
            "combat.bout": "Situation",
            "combat.fighter": "Fighter",
            "combat.foe": "Foe",
            "combat.odds": "Odds",
            "combat.scenario": "Scenario round_attacks round_odds",
            "combat.skills": "Skills",
            "dice": "Dice",
            "errors": "InputError RuleError",
            "generator": "finish_style roll_style",
            "house.rules": "HouseRules house_ruled with_entries",
            "lookahead": "can_finish look_ahead",
            "maneuver": "Maneuver",
            "numbers": "Numbers style_numbers",
            "problems": "Fix Problem",
            "rulebook": "Options Rulebook",
            "secrets": "players_copy",
            "standard": "standard_rulebook",
            "style": "Rolls Stats Style",
            "terms": "Total",
            "training.character": "Character Goal Lesson Plan Training",
            "training.npc": "roll_npc",
            "training.planner": "Schedule earliest_schedule",
            "training.sheet": "fighter_of",
            "training.todo": "check_character",
        },
    )

__all__ = [
    "Abilities",
    "Advice",
    "Aim",
    "Character",
    "Dice",
    "Fighter",
    "Fix",
    "Foe",
    "Goal",
    "HouseRules",
    "InputError",
    "Lesson",
    "Maneuver",
    "Numbers",
    "Odds",
    "Options",
    "Plan",
    "Problem",
    "Rolls",
    "RuleError",
    "Rulebook",
    "Scenario",
    "Schedule",
    "Situation",
    "Skills",
    "Stats",
    "Style",
    "Total",
    "Training",
    "best_round",
    "can_finish",
    "check_character",
    "check_style",
    "earliest_schedule",
    "fighter_of",
    "finish_style",
    "house_ruled",
    "is_legal",
    "look_ahead",
    "players_copy",
    "roll_npc",
    "roll_style",
    "round_attacks",
    "round_odds",
    "standard_rulebook",
    "style_numbers",
    "with_entries",
]
