"""Rounds in which reactions have several blows, for a test and a benchmark."""

from dataclasses import replace

from designer.rules import Fighter, Scenario, Style, standard_rulebook, with_entries
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import Effect, Maneuver, Measure, Requirement
from designer.rules.book.style import Stats
from designer.rules.dice import Dice

DAMAGE = Effect("damage", 1)
STUN = Effect("stun", duration=Measure("round", Dice.die(4)))
FLURRY = Maneuver("flurry", "Flurry", "strike", 1, "hard", "attack", roll="hit", success=(DAMAGE,))
# What differs from a counter that does normal damage, and costs an attack.
SHAPES = {
    "a counter": {},
    "free": {"cost": "free"},
    "with a stun": {"success": (DAMAGE, STUN), "save": 0},
    "a stun if all hit": {"if_all_hit": (STUN,), "save_if_all_hit": -2, "cost": "free"},
    "that floors": {"success": (Effect("knock-down"),), "save": 0, "failure": (Effect("fall"),)},
    "that bleeds": {"success": (Effect("damage-each-round", dice=Dice(constant=1)),)},
    "that sends it back": {"success": (Effect("cancel-blow"), Effect("return-blow"))},
}


def make_round(shape, when, attacks, *, rolls=4, own_rolls=1, speed=False):
    """Return a book and a scenario. With `own_rolls`, each attack has several blows too."""
    answer = replace(FLURRY, id="answer", requires=(Requirement(when),), rolls=rolls)
    maneuvers = (replace(FLURRY, rolls=own_rolls), replace(answer, **SHAPES[shape]))
    book = with_entries(standard_rulebook(), Entries(maneuvers))
    style = Style("Storm", maneuvers=("flurry", "answer"), stats=Stats(6, attacks, "1d6", "Hand"))
    fighter = Fighter("fighter", 7, style, style.maneuvers)
    plan = ("flurry",) * attacks * (2 if speed else 1)
    return book, Scenario(fighter, fighter, plan, speed=speed)
