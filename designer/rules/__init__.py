"""The rules of the game, as frozen values and pure functions on the standard library alone.

Only the names in `__all__` are public.
"""

from typing import TYPE_CHECKING

from designer.lazy import lazy_names

if TYPE_CHECKING:
    from designer.rules.advice.best_round import Advice, Aim, best_round
    from designer.rules.book.classes import Abilities
    from designer.rules.book.house_rules import HouseRules, house_ruled, with_entries
    from designer.rules.book.maneuver import Maneuver
    from designer.rules.book.rulebook import Options, Rulebook
    from designer.rules.book.standard import standard_rulebook
    from designer.rules.book.style import Rolls, Stats, Style
    from designer.rules.characters.character import Character, Goal, Lesson, Plan, Training
    from designer.rules.characters.npc import roll_npc
    from designer.rules.characters.planner import Schedule, earliest_schedule
    from designer.rules.characters.skills import Skills
    from designer.rules.characters.todo import check_character
    from designer.rules.combat.bout import Situation
    from designer.rules.combat.fighter import Fighter
    from designer.rules.combat.foe import Foe
    from designer.rules.combat.odds.exact import Odds
    from designer.rules.combat.odds.scenario import Scenario, round_attacks, round_odds
    from designer.rules.combat.sheet import fighter_of
    from designer.rules.dice import Dice
    from designer.rules.errors import InputError, RuleError
    from designer.rules.styles.check import check_style, is_legal
    from designer.rules.styles.generator import finish_style, roll_style
    from designer.rules.styles.lookahead import can_finish, look_ahead
    from designer.rules.styles.numbers import Numbers, style_numbers
    from designer.rules.styles.problems import Fix, Problem
    from designer.rules.styles.secrets import players_copy
    from designer.rules.terms import Total
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "advice.best_round": "Advice Aim best_round",
            "styles.check": "check_style is_legal",
            "book.classes": "Abilities",
            "combat.bout": "Situation",
            "combat.fighter": "Fighter",
            "combat.foe": "Foe",
            "combat.odds.exact": "Odds",
            "combat.odds.scenario": "Scenario round_attacks round_odds",
            "characters.skills": "Skills",
            "dice": "Dice",
            "errors": "InputError RuleError",
            "styles.generator": "finish_style roll_style",
            "book.house_rules": "HouseRules house_ruled with_entries",
            "styles.lookahead": "can_finish look_ahead",
            "book.maneuver": "Maneuver",
            "styles.numbers": "Numbers style_numbers",
            "styles.problems": "Fix Problem",
            "book.rulebook": "Options Rulebook",
            "styles.secrets": "players_copy",
            "book.standard": "standard_rulebook",
            "book.style": "Rolls Stats Style",
            "terms": "Total",
            "characters.character": "Character Goal Lesson Plan Training",
            "characters.npc": "roll_npc",
            "characters.planner": "Schedule earliest_schedule",
            "combat.sheet": "fighter_of",
            "characters.todo": "check_character",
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
