"""Each expected value is worked from the maneuver's text.

Unless a test says otherwise, a level-5 fighter with a 1d6 style attacks a large foe of AC 5. That
takes an 11 (a half), a plain hit averages 7/2, and the foe saves on 14 (7 in 20).
"""

from fractions import Fraction as F

import pytest

from designer.rules import Fighter, Foe, RuleError, Scenario, Style, round_odds
from designer.rules.book.style import Stats
from designer.rules.combat.action import without_choice
from designer.rules.combat.to_hit import Situation
from designer.rules.fighters.fighter import Profile
from designer.rules.text.abilities import list_standing_abilities
from tests.rules.strategies import BOOK
from tests.samples import with_options

HALF = F(1, 2)
BLOW = F(7, 2)
FAILS = F(13, 20)
OGRE = {"armor_class": 5, "hit_dice": "2+1", "size": "L", "save": 14}


def fighter(known, attacks=1, part="Hand", level=5, who="fighter", **more):
    stats = Stats(8, attacks, "1d6", part)
    style = Style("Test", weapons=("sai", "bo-stick"), maneuvers=known, stats=stats)
    return Fighter(who, level, style, tuple(known), **more)


def odds(*plan, knows=(), foe=None, at=None, book=BOOK, speed=False, rules="book", **attacker):
    planned = [without_choice(action) for action in plan if action not in ("attack", "weapon")]
    scenario = Scenario(
        attacker=fighter([*planned, *knows], **attacker),
        target=Foe(**OGRE | (foe or {})),
        plan=plan,
        rules=rules,
        speed=speed,
        situation=Situation(**at or {}),
    )
    return round_odds(book, scenario)


def mean(*plan, **more):
    return odds(*plan, **more).mean_damage


def ability_text(maneuver, **more):
    (found,) = list_standing_abilities(Profile(BOOK, fighter([maneuver], **more)))
    return found.text


def test_circle_kick():
    assert mean("circle-kick", attacks=2) == HALF * (2 * BLOW + HALF * BLOW)
    assert odds("circle-kick").chance("attacker_loses_attack") == HALF


def test_flying_kick():
    result = odds("flying-kick", attacks=2)
    assert result.mean_damage == HALF * (3 * BLOW + HALF * BLOW)
    assert result.chance("attacker_prone") == HALF
    with pytest.raises(RuleError, match=r"Action 2, Flying Kick: .*open a round"):
        odds("attack", "flying-kick", attacks=2)
    with pytest.raises(RuleError, match="no room"):
        odds("flying-kick", at={"no_room": True})


def test_backward_kick():
    assert mean("backward-kick", attacks=2) == 2 * HALF * BLOW
    with pytest.raises(RuleError, match="back"):
        odds("backward-kick", at={"facing": True})


def test_choke_hold():
    result = odds("choke-hold", attacks=2)
    assert (result.chance("held"), result.chance("helpless")) == (HALF, 0)
    assert result.mean_damage == HALF * HALF * BLOW


def test_locking_block():
    # While it holds, attacks are kicks at +4, which Iron Fist doesn't raise.
    expected = HALF * F(14, 20) * BLOW + HALF * HALF * F(11, 2)
    assert mean("locking-block", attacks=2, knows=["iron-fist"]) == expected
    assert odds("locking-block", "pain-touch", attacks=2).chance("disarmed") == 0
    assert odds("locking-block").chance("attacker_hurt") == 0
    assert odds("locking-block", foe={"weapon": "sword"}).chance("attacker_hurt") == HALF


def test_incapacitator():
    result = odds("incapacitator")
    assert (result.mean_damage, result.chance("maimed")) == (HALF * FAILS * 2 * BLOW, HALF * FAILS)


def test_immobilizing():
    result = odds("immobilizing", attacks=2)
    assert result.mean_damage == (HALF * HALF + HALF * F(6, 20)) * BLOW
    assert result.chance("held") == HALF
    assert odds("immobilizing", "hurl", attacks=2).chance("held") == HALF * HALF


def test_feint():
    assert mean("feint", attacks=2) == (HALF * F(12, 20) + HALF * HALF) * BLOW


def test_prone_fighting():
    prone = {"attacker_prone": True}
    assert mean("circle-kick", knows=["prone-fighting"], at=prone) == HALF * BLOW
    assert (mean("attack", at=prone), odds("attack", at=prone).chance("attacker_prone")) == (0, 0)


def test_immovability():
    rooted = {"known": ("immovability",)}
    assert mean("hurl", foe=rooted) == HALF * FAILS * 2 * BLOW
    assert odds("concentrated-push", foe=rooted).chance("target_prone") == HALF * FAILS * FAILS


def test_missile_deflection():
    assert "on 11 or more (50%)" in ability_text("missile-deflection")


def test_leap():
    # Landing takes a 6, and then the next attack is from behind.
    result = odds("leap", attacks=2)
    assert result.mean_damage == F(15, 20) * F(12, 20) * BLOW
    assert result.chance("attacker_prone") == F(5, 20)
    assert all(words in ability_text("leap") for words in ("forward 8 ft", "forward 15 ft"))


def test_speed():
    assert mean(attacks=2, speed=True) == 4 * HALF * BLOW
    twice = ("eagle-claw", "eagle-claw")
    assert mean(*twice, attacks=2, speed=True, rules="myworld") == 2 * HALF * F(33, 2)
    # One who falls in the first half spends the second getting up.
    fallen = odds("flying-kick", speed=True)
    assert fallen.mean_damage == HALF * (3 * BLOW + HALF * BLOW)
    assert fallen.chance("attacker_prone") == 0


def test_slow_resistance():
    assert "Slow effects don't work" in ability_text("slow-resistance")


def test_concentrated_push():
    result = odds("concentrated-push")
    assert result.chance("target_prone") == HALF * FAILS
    assert result.chance("attacker_exposed") == HALF
    assert odds("concentrated-push", level=3).chance("target_prone") == 0
    assert mean("concentrated-push", at={"wall": True}) == HALF * BLOW
    assert mean("concentrated-push", at={"wall": True}, level=4) == 0


def test_sticking_touch():
    assert mean("sticking-touch", attacks=3) == 2 * (HALF * F(12, 20) + HALF * HALF) * BLOW


def test_one_finger():
    result = odds("one-finger", attacks=3)
    assert (result.chance("target_prone"), result.chance("attacker_exposed")) == (HALF * FAILS, 0)
    assert result.mean_damage == 0


def test_iron_fist():
    assert mean(knows=["iron-fist"], attacks=2) == 2 * HALF * F(11, 2)
    assert mean("iron-fist", attacks=2, part="Foot") == HALF * (F(11, 2) + BLOW)
    with pytest.raises(RuleError, match="once a round"):
        odds("iron-fist", "iron-fist", attacks=2, part="Foot")


def test_crushing_blow():
    assert mean("crushing-blow", attacks=3) == HALF * (BLOW + 5)
    assert odds("crushing-blow").chance("attacker_hurt") == 0
    assert odds("crushing-blow", foe={"is_object": True}).chance("attacker_hurt") == HALF
    assert all(words in ability_text("crushing-blow") for words in ("2½ in", "1¼ in"))


def test_eagle_claw():
    assert mean("eagle-claw", attacks=3, damage_bonus=1) == HALF * (F(33, 2) + 1)
    with pytest.raises(RuleError, match="Action 2, attack: Eagle Claw takes the whole round"):
        odds("eagle-claw", "attack", attacks=3)


def test_fall():
    # Half of a d6 is 1, 1, 1, 2, 2 or 3.
    assert mean("concentrated-push", at={"wall": True}, foe={"known": ("fall",)}) == HALF * F(10, 6)


def test_instant_stand():
    result = odds("flying-kick", knows=["instant-stand"], attacks=3)
    assert result.mean_damage == HALF * (3 * BLOW + 2 * HALF * BLOW) + HALF * HALF * BLOW
    assert result.chance("attacker_prone") == 0
    with pytest.raises(RuleError, match="not prone"):
        odds("instant-stand")


def test_hurl():
    result = odds("hurl", attacks=2)
    assert result.mean_damage == HALF * (2 * BLOW + F(14, 20) * BLOW)
    assert result.chance("target_prone") == HALF
    assert result.chance("attacker_loses_initiative") == HALF


def test_great_throw():
    result = odds("great-throw")
    assert result.mean_damage == HALF * 3 * BLOW
    assert result.chance("attacker_prone") == result.chance("attacker_loses_initiative") == HALF


def test_pain_touch():
    assert mean("pain-touch", attacks=2) == (HALF * F(12, 20) + HALF * HALF) * BLOW
    with pytest.raises(RuleError, match="humanoids"):
        odds("pain-touch", foe={"humanoid": False})


def test_stunning_touch():
    stuns = HALF * FAILS
    result = odds("stunning-touch", attacks=2)
    assert result.chance("stunned") == stuns
    assert result.mean_damage == (stuns * F(14, 20) + (1 - stuns) * HALF) * BLOW


def test_paralyzing_touch():
    holds = HALF * FAILS
    result = odds("paralyzing-touch", attacks=2)
    assert result.chance("helpless") == holds
    assert result.mean_damage == (holds + (1 - holds) * HALF) * BLOW


def test_distance_death():
    assert mean("distance-death", attacks=2) == HALF * 3 * BLOW
    assert odds("distance-death:pain").chance("in_pain") == HALF
    assert odds("distance-death:stun").chance("stunned") == HALF * F(15, 20)
    assert odds("distance-death:paralyze").chance("helpless") == HALF * FAILS


def test_weapon_catch():
    # A sai does 1d2 to a large foe. After a miss it is gone, and the fist is used.
    result = odds("weapon-catch", "weapon", attacks=2, weapon="sai")
    assert result.mean_damage == HALF * F(12, 20) * F(3, 2) + HALF * HALF * BLOW
    assert result.chance("disarmed") == result.chance("attacker_disarmed") == HALF
    with pytest.raises(RuleError, match="martial-arts-only"):
        odds("weapon-catch", weapon="bo-stick")


def test_weapon_breaker():
    for weapon, against, breaks in (("sai", "thick wood", 9), ("bo-stick", "sword", 5)):
        result = odds("weapon-breaker", weapon=weapon, foe={"weapon": against})
        assert (result.chance("disarmed"), result.mean_damage) == (HALF * F(breaks, 20), 0)
    with pytest.raises(RuleError, match="only against a sword"):
        odds("weapon-breaker", weapon="bo-stick", foe={"weapon": "bone"})
    with pytest.raises(RuleError, match="no weapon"):
        odds("weapon-breaker", weapon="sai")


def test_steel_cloth():
    # A spear does 1d8 to a large foe, and the style's attacks stay.
    assert mean(knows=["steel-cloth"], weapon="steel-cloth", attacks=2) == 2 * HALF * F(9, 2)


def test_meditation():
    with pytest.raises(RuleError, match="out of combat"):
        odds("meditation")


def test_all_around_sight():
    assert mean(at={"behind": True}) == F(12, 20) * BLOW
    assert mean(at={"behind": True}, foe={"known": ("all-around-sight",)}) == HALF * BLOW


def test_mental_resistance():
    assert "on 9 or more (60%)" in ability_text("mental-resistance")


def test_blind_fighting():
    dark = {"darkness": True}
    blind = ["blind-fighting"]
    assert (mean(at=dark), mean(at=dark, knows=blind)) == (F(6, 20) * BLOW, F(9, 20) * BLOW)
    assert mean(at=dark | {"silence": True}, knows=blind) == F(6, 20) * BLOW


def test_ironskin():
    assert mean(foe={"known": ("ironskin",)}) == F(8, 20) * BLOW


def test_levitation():
    assert mean("levitation", attacks=3) == 0
    assert all(
        words in ability_text("levitation") for words in ("1 turn", "5 ft", "rest for 1 round")
    )


def test_every_maneuver_has_a_test():
    for maneuver in BOOK.maneuvers:
        assert f"test_{maneuver.replace('-', '_')}" in globals()


def test_the_lizard_man():
    # On a 20 it saves. A 1 or a 2 is within its 2+1 hit dice, and 3 to 13 is over.
    result = odds(foe={"size": "M"})
    assert (result.chance("stunned"), result.chance("helpless")) == (F(2, 400), F(11, 400))
    assert odds(foe={"size": "S", "hit_dice": "2+4"}).chance("stunned") == F(3, 400)


def test_a_bound_body_part():
    # One untrained blow of 1d2.
    assert mean(at={"bound": True}, attacks=3) == HALF * F(3, 2)
    assert mean(at={"bound": True}, attacks=3, part="Foot", weapon="sai") == HALF * F(3, 2)


def test_a_monks_damage_comes_after_doubling_and_not_with_eagle_claw():
    # At level 9 a monk needs 11, and adds a die and 1.
    monk = {"who": "monk", "level": 9}
    assert mean("hurl", "feint", **monk) == HALF * (2 * BLOW + BLOW + 1)
    assert mean("eagle-claw", **monk) == HALF * F(33, 2)


def test_the_options():
    assert mean("hurl", damage_bonus=2) == HALF * (2 * BLOW + 2)
    doubled = with_options(BOOK, multiply_bonuses=True)
    assert mean("hurl", damage_bonus=2, book=doubled) == HALF * 2 * (BLOW + 2)
    assert odds("feint", foe={"size": "M"}).chance("stunned") == 0
    any_hit = with_options(BOOK, natural_20_on_any_hit=True)
    assert odds("feint", foe={"size": "M"}, book=any_hit).chance("stunned") == F(2, 400)
    odd = with_options(BOOK, extra_attack_on_odd=True)
    assert len(odds(level=7, rules="myworld").plan) == 1
    assert len(odds(level=7, rules="myworld", book=odd).plan) == 2


def test_myworld_allows_another_body_part_once_each():
    assert odds("circle-kick", "hurl", attacks=2, rules="myworld").plan == ("circle-kick", "hurl")
    with pytest.raises(RuleError, match=r"Action 2, Circle Kick: .*once a round"):
        odds("circle-kick", "circle-kick", attacks=2, rules="myworld")


def test_immovability_saves_the_thrower_too():
    # A level-5 fighter saves on 11.
    assert odds("great-throw", knows=["immovability"]).chance("attacker_prone") == HALF * HALF
    assert odds("flying-kick", knows=["immovability"]).chance("attacker_prone") == HALF


def test_feet_are_the_foot():
    result = odds("circle-kick", "circle-kick", attacks=2, part="Feet", rules="myworld")
    assert len(result.plan) == 2


def test_a_plan_lets_go_of_a_catch_to_throw():
    # A Hurl needs both hands, so it has no bonus from the catch.
    result = odds("weapon-catch", "hurl", attacks=2, weapon="sai")
    assert (result.mean_damage, result.chance("disarmed")) == (HALF * 2 * BLOW, 0)
