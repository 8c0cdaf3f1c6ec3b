"""The rules of the game, as frozen values and pure functions on the standard library alone.

Only the names in `__all__` are public.
"""

from typing import TYPE_CHECKING

from designer.lazy import lazy_names

if TYPE_CHECKING:
    from designer.rules.advice.best_round import Advice, Aim, Ranked, best_round
    from designer.rules.advice.duels.duel import Duel, Duelist
    from designer.rules.advice.duels.odds import DuelOdds, Fate, duel_odds
    from designer.rules.book.classes import Abilities, CharacterClass
    from designer.rules.book.entries import Entries, Form, Method
    from designer.rules.book.gear import Armor, Weapon
    from designer.rules.book.house_rules import HouseRules, house_ruled, with_entries
    from designer.rules.book.ki import Feature, KiPower
    from designer.rules.book.maneuver import Choice, Effect, Maneuver, Measure, Requirement
    from designer.rules.book.modifiers import Modifiers
    from designer.rules.book.rulebook import Culture, Names, Options, Phrase, Rulebook, Vocabulary
    from designer.rules.book.standard import standard_rulebook
    from designer.rules.book.style import Rolls, Stats, Style
    from designer.rules.book.tables import Tables
    from designer.rules.characters.character import Character, Goal, Lesson, Plan, Training
    from designer.rules.characters.npc import roll_npc
    from designer.rules.characters.planner import Schedule, earliest_schedule
    from designer.rules.characters.skills import Skills
    from designer.rules.characters.task import Task
    from designer.rules.characters.todo import check_character
    from designer.rules.combat.combatant import Count
    from designer.rules.combat.fighter import Fighter
    from designer.rules.combat.foe import Foe, RoutineAttack
    from designer.rules.combat.odds.exact import AttackOdds, Odds
    from designer.rules.combat.odds.scenario import Scenario, round_attacks, round_odds
    from designer.rules.combat.rolls import Check
    from designer.rules.combat.sheet import fighter_of
    from designer.rules.combat.situation import Situation
    from designer.rules.dice import Dice
    from designer.rules.errors import InputError, RuleError
    from designer.rules.styles.check import check_style, is_legal
    from designer.rules.styles.generator import finish_style, roll_style
    from designer.rules.styles.lookahead import can_finish, look_ahead
    from designer.rules.styles.numbers import Damage, Numbers, style_numbers
    from designer.rules.styles.problems import Fix, Problem
    from designer.rules.styles.secrets import players_copy
    from designer.rules.terms import Term, Total
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "advice.best_round": "Advice Aim Ranked best_round",
            "advice.duels.duel": "Duel Duelist",
            "advice.duels.odds": "DuelOdds Fate duel_odds",
            "book.classes": "Abilities CharacterClass",
            "book.entries": "Entries Form Method",
            "book.gear": "Armor Weapon",
            "book.ki": "Feature KiPower",
            "book.modifiers": "Modifiers",
            "book.house_rules": "HouseRules house_ruled with_entries",
            "book.maneuver": "Choice Effect Maneuver Measure Requirement",
            "book.rulebook": "Culture Names Options Phrase Rulebook Vocabulary",
            "book.standard": "standard_rulebook",
            "book.style": "Rolls Stats Style",
            "book.tables": "Tables",
            "characters.character": "Character Goal Lesson Plan Training",
            "characters.npc": "roll_npc",
            "characters.planner": "Schedule earliest_schedule",
            "characters.skills": "Skills",
            "characters.task": "Task",
            "characters.todo": "check_character",
            "combat.combatant": "Count",
            "combat.fighter": "Fighter",
            "combat.foe": "Foe RoutineAttack",
            "combat.odds.exact": "AttackOdds Odds",
            "combat.odds.scenario": "Scenario round_attacks round_odds",
            "combat.rolls": "Check",
            "combat.sheet": "fighter_of",
            "combat.situation": "Situation",
            "dice": "Dice",
            "errors": "InputError RuleError",
            "styles.check": "check_style is_legal",
            "styles.generator": "finish_style roll_style",
            "styles.lookahead": "can_finish look_ahead",
            "styles.numbers": "Damage Numbers style_numbers",
            "styles.problems": "Fix Problem",
            "styles.secrets": "players_copy",
            "terms": "Term Total",
        },
    )

__all__ = [
    "Abilities",
    "Advice",
    "Aim",
    "Armor",
    "AttackOdds",
    "Character",
    "CharacterClass",
    "Check",
    "Choice",
    "Count",
    "Culture",
    "Damage",
    "Dice",
    "Duel",
    "DuelOdds",
    "Duelist",
    "Effect",
    "Entries",
    "Fate",
    "Feature",
    "Fighter",
    "Fix",
    "Foe",
    "Form",
    "Goal",
    "HouseRules",
    "InputError",
    "KiPower",
    "Lesson",
    "Maneuver",
    "Measure",
    "Method",
    "Modifiers",
    "Names",
    "Numbers",
    "Odds",
    "Options",
    "Phrase",
    "Plan",
    "Problem",
    "Ranked",
    "Requirement",
    "Rolls",
    "RoutineAttack",
    "RuleError",
    "Rulebook",
    "Scenario",
    "Schedule",
    "Situation",
    "Skills",
    "Stats",
    "Style",
    "Tables",
    "Task",
    "Term",
    "Total",
    "Training",
    "Vocabulary",
    "Weapon",
    "best_round",
    "can_finish",
    "check_character",
    "check_style",
    "duel_odds",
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
