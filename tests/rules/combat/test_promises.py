"""Whatever the house-rule editor accepts, each effect on its card makes a difference in a fight."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from designer.rules import Fighter, Foe, Scenario, Style, round_odds, with_entries
from designer.rules.book.classes import Abilities
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import TRIGGERS, Effect, Maneuver, Measure, Requirement
from designer.rules.book.style import Stats
from designer.rules.combat.action import BASIC_ATTACK
from designer.rules.combat.attack import attack
from designer.rules.combat.conditions import PRONE
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import EFFECT_KINDS, joins_basic_attacks, kind_of
from designer.rules.combat.events import Attacked, Damaged, Moved
from designer.rules.combat.legality import why_not
from designer.rules.combat.referee import Clash, Reacting, Referee
from designer.rules.combat.requirements import is_made_with_weapon
from designer.rules.combat.state import Condition, State
from designer.rules.combat.to_hit import Situation
from designer.rules.combat.turn import begin_turn
from designer.rules.dice import Dice
from designer.rules.fighters.enlisting import enlist
from designer.rules.fighters.fighter import find_style_dice
from designer.rules.text.brief import describe_briefly
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.vocabulary import list_example_parts, list_left_out, why_unplayable
from tests.rules.strategies import BOOK

BLANK = Maneuver("own", "Own", "movement", 1, "hard", "attack", roll="hit")
SCHOOL = Style(
    "School", weapons=("sai", "fang"), maneuvers=("own",), stats=Stats(8, 3, "1d6", "Hand")
)
FIGHTER = Fighter("fighter", 5, SCHOOL, ("own",))
FIELDS = ("success", "if_all_hit", "failure")
STUN = Effect("stun", duration=Measure("round", Dice.die(4)))
IRON_FIST = replace(BOOK.maneuvers["iron-fist"], id="own")
FOES = (Foe(5, "2", weapon="thick wood"), Foe(5, "2", is_object=True))
# These have their own tests: they tell the DM a distance or a thickness, or wait for a later round.
TOLD = ("break-wood", "break-stone", "crush-objects", "leap", "running-leap", "rest")
# One effect can leave another nothing more to do, and the card is still true.
ALIKE = (
    {"knock-down", "throw", "push"},
    {"fall", "knocked-down", "lose-round"},
    {"lose-attack", "lose-two-attacks"},
    {"stun", "as-natural-20"},
    {"choke", "immobilize", "trap", "catch", "stick"},
)


def example(kind):
    return EFFECT_KINDS[kind].example


def book_with(maneuver):
    return with_entries(BOOK, Entries((maneuver,)))


class SetDice:
    """The maneuver's user always rolls one face, and its foe another. Every save fails."""

    def __init__(self, own, foes):
        self.faces = {"user": own, "foe": foes}

    def roll_check(self, who, check, turning_point=0):
        return 1 if check.is_save else self.faces[who]

    def roll_damage(self, who, blow):
        return 0, 0

    def roll_time(self, who, kind, dice, unit):
        return dice.most


def play(maneuver, weapon, foe, is_prone, faces):
    """Return all that lasts of one use of the maneuver, or None if it can't be used so."""
    book = book_with(maneuver)
    fighter = replace(FIGHTER, weapon=weapon, abilities=Abilities(strength=16))
    user = Contender(enlist(book, fighter, "user"), State((Condition(PRONE),) * is_prone))
    other = Contender(enlist(book, foe, "foe"), State())
    referee = Referee(SetDice(*faces))
    if maneuver.trigger:
        place = Situation(behind=maneuver.requirement("foe-behind") is not None)
        reacting = Reacting(lambda clash, offered: offered[0], 1)
        blow = other.named.actions[BASIC_ATTACK]
        attack(Clash(referee, other, user, blow, place, reacting=reacting))
    else:
        place = Situation(facing=False, charging=True)
        action = user.named.actions.get("own") or user.named.actions[BASIC_ATTACK]
        if why_not(user, other, action, place, 1):
            return None
        attack(Clash(referee, user, other, action, place))
    rolls = [
        each.roll and each.roll.check.needed for each in referee.events if type(each) is Attacked
    ]
    harm = [each for each in referee.events if type(each) in (Damaged, Moved)]
    if maneuver.trigger:
        begin_turn(referee, user)
    spent = user.state.spent
    states = [(each.state.conditions, each.state.holds) for each in (user, other)]
    return states, spent.is_over, rolls, harm


def makes_a_difference(maneuver, field, index):
    effects = getattr(maneuver, field)
    without = replace(maneuver, **{field: effects[:index] + effects[index + 1 :]})
    for weapon in ("sai", "fang") if is_made_with_weapon(maneuver) else ("", "sai"):
        for foe in FOES:
            for is_prone in (False, True):
                for faces in ((19, 19), (19, -9), (-9, 19), (-9, -9)):
                    setting = (weapon, foe, is_prone, faces)
                    found = play(maneuver, *setting)
                    if found is not None and found != play(without, *setting):
                        return True
    return False


def make_up_maneuver(rng):
    def pick(field, most):
        parts = [each for each in list_example_parts(field).values() if each.kind not in TRIGGERS]
        return tuple(rng.choices(parts, k=rng.randint(0, most)))

    trigger = rng.choice([(), (Requirement(rng.choice(TRIGGERS)),)])
    return replace(
        BLANK,
        cost=rng.choice(["attack", "two-attacks", "round", "movement", "free"]),
        roll=rng.choice(["hit", "hit", "landing", "none"]),
        save=rng.choice([None, 0]),
        rolls=rng.choice([1, 1, 2]),
        requires=trigger + pick("requires", 2),
        success=pick("success", 3),
        if_all_hit=pick("if_all_hit", 1),
        failure=pick("failure", 2),
    )


def list_idle_effects(maneuver):
    kinds = [effect.kind for field in FIELDS for effect in getattr(maneuver, field)]
    idle = []
    for field in FIELDS:
        for index, effect in enumerate(getattr(maneuver, field)):
            alike = next((each for each in ALIKE if effect.kind in each), {effect.kind})
            is_covered = sum(kind in alike for kind in kinds) > 1 and effect.kind not in ALIKE[-1]
            if effect.kind == "lose-round" and maneuver.cost in ("round", "movement"):
                continue
            if effect.kind in TOLD or is_covered or "attack" not in kind_of(effect).costs:
                continue
            if not makes_a_difference(maneuver, field, index):
                idle.append(effect.kind)
    return idle


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_every_effect_that_the_editor_accepts_is_played(seed):
    rng = Random(seed)
    accepted = 0
    while accepted < 60:
        maneuver = make_up_maneuver(rng)
        if not why_unplayable(BOOK, maneuver) and not maneuver.is_text_only:
            accepted += 1
            assert list_idle_effects(maneuver) == [], maneuver


def test_iron_fist_with_a_stun_stuns_on_every_attack_of_a_hand_style():
    stunning = replace(IRON_FIST, success=(*IRON_FIST.success, STUN))
    book = book_with(stunning)
    # It hits on 11, and a stunned foe on 7. A large foe is spared the natural 20.
    odds = round_odds(book, Scenario(FIGHTER, Foe(5, size="L"), ("own",) * 3))
    assert odds.chance("stunned") == Fraction(7, 8)
    assert odds.mean_damage == Fraction(50 + 60 + 65, 100) * Fraction(11, 2)
    card = describe_maneuver(book, stunning, find_style_dice(book, SCHOOL))
    assert (card.cost, card.is_rolled) == ("1 attack", True)
    assert card.success.startswith("1d10 damage. In a Hand style your basic attacks do that too")


@pytest.mark.parametrize(
    "change",
    [
        {"failure": (example("fall"),)},
        {"if_all_hit": (STUN,)},
        {"hit_bonus": 2},
        {"rolls": 2},
        {"targets": 2},
        {"roll": "none"},
        {"cost": "round"},
    ],
)
def test_only_plain_hard_hands_vanish_into_the_basic_attacks(change):
    assert joins_basic_attacks(IRON_FIST)
    assert "own" in enlist(book_with(replace(IRON_FIST, **change)), FIGHTER, "").actions


def test_the_harder_of_two_hard_hands_counts():
    harder = replace(IRON_FIST, rank=2, success=(Effect("hard-hands", dice=Dice.die(12)),))
    fighter = replace(FIGHTER, known=("iron-fist", "own"))
    assert enlist(book_with(harder), fighter, "").figures.blow == Dice.die(12)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"roll": "none", "failure": (example("fall"),)}, "it can't fail"),
        ({"cost": "free", "success": (example("speed"),)}, "A roll, a save or a range needs"),
        ({"success": (example("boost"),) * 2}, "is there twice"),
        ({"success": (Effect("damage", 0),)}, "at least once"),
        ({"success": (example("catch"),)}, "must need one"),
        ({"success": (example("choke"),), "targets": 2}, "more than two hands"),
        ({"success": (example("trap"),), "if_all_hit": (example("throw"),)}, "would break it"),
        (
            {
                "success": (replace(example("weapon-bonus"), weapon="bo-stick"),),
                "requires": (Requirement("edged-weapon"),),
            },
            "can't be made with",
        ),
        ({"success": (example("levitate"), STUN)}, "can do nothing else"),
        ({"failure": (example("hurt-hand"),)}, "works only with “Break wood”"),
        ({"requires": (Requirement("daily", 0),)}, "1 or more"),
        ({"requires": (Requirement("blunt-blow"),)}, "only in a reaction"),
        ({"requires": (Requirement("when-hit"), Requirement("run-up", 5))}, "only on your turn"),
        ({"success": (replace(example("blind-eye"), amount=12),)}, "steps of 5%"),
    ],
)
def test_what_would_not_be_played_is_refused_and_is_left_out_of_a_forecast(fields, reason):
    maneuver = replace(BLANK, **fields)
    assert reason in why_unplayable(BOOK, maneuver)
    assert list_left_out(book_with(maneuver), ["own"]) == ["Own"]


def test_own_rules_are_said_to_be_the_dms_on_the_card_and_in_a_forecast():
    own = replace(BLANK, success=(STUN,), note="The foe drops its hat.")
    card = describe_briefly(book_with(own), own, find_style_dice(BOOK, SCHOOL))
    assert card.does == "Stunned 1d4 rounds. The DM plays this part: The foe drops its hat."
    assert list_left_out(book_with(own), ["own", "own", "leap"]) == ["Own"]
    assert list_left_out(book_with(replace(own, outside_duels=True)), ["own"]) == []
