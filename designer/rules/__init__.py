"""The rules of the game, as frozen values and pure functions on the standard library alone.

Only the names in `__all__` are public.
"""

from typing import TYPE_CHECKING

from designer.lazy import lazy_names

if TYPE_CHECKING:
    from designer.rules.advice.duels.duel import Duel, Duelist
    from designer.rules.advice.duels.odds import DuelOdds, duel_odds
    from designer.rules.advice.rounds.best_round import Aim, best_round
    from designer.rules.book.house_rules import HouseRules, house_ruled, with_entries
    from designer.rules.book.rulebook import Options, Rulebook
    from designer.rules.book.standard import standard_rulebook
    from designer.rules.book.style import Style
    from designer.rules.characters.character import Character, Goal, Training
    from designer.rules.characters.npc import roll_npc
    from designer.rules.characters.planner import earliest_schedule
    from designer.rules.characters.todo import check_character
    from designer.rules.errors import InputError, RuleError
    from designer.rules.fighters.fighter import Fighter
    from designer.rules.fighters.foe import Foe
    from designer.rules.fighters.sheet import fighter_of
    from designer.rules.odds.exact import Odds
    from designer.rules.odds.scenario import Scenario, round_attacks, round_odds
    from designer.rules.styles.check import check_style, is_legal
    from designer.rules.styles.fixes import Problem
    from designer.rules.styles.generator import finish_style, roll_style
    from designer.rules.styles.numbers import style_numbers
    from designer.rules.styles.pools import can_finish, look_ahead
    from designer.rules.styles.secrets import players_copy
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "advice.rounds.best_round": "Aim best_round",
            "advice.duels.duel": "Duel Duelist",
            "advice.duels.odds": "DuelOdds duel_odds",
            "book.house_rules": "HouseRules house_ruled with_entries",
            "book.rulebook": "Options Rulebook",
            "book.standard": "standard_rulebook",
            "book.style": "Style",
            "characters.character": "Character Goal Training",
            "characters.npc": "roll_npc",
            "characters.planner": "earliest_schedule",
            "characters.todo": "check_character",
            "fighters.fighter": "Fighter",
            "fighters.foe": "Foe",
            "odds.exact": "Odds",
            "odds.scenario": "Scenario round_attacks round_odds",
            "fighters.sheet": "fighter_of",
            "errors": "InputError RuleError",
            "styles.check": "check_style is_legal",
            "styles.generator": "finish_style roll_style",
            "styles.pools": "can_finish look_ahead",
            "styles.numbers": "style_numbers",
            "styles.fixes": "Problem",
            "styles.secrets": "players_copy",
        },
    )

__all__ = [
    "Aim",
    "Character",
    "Duel",
    "DuelOdds",
    "Duelist",
    "Fighter",
    "Foe",
    "Goal",
    "HouseRules",
    "InputError",
    "Odds",
    "Options",
    "Problem",
    "RuleError",
    "Rulebook",
    "Scenario",
    "Style",
    "Training",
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
