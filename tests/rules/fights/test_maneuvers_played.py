"""Each maneuver in a played fight, against its text. The numbers are explained in `table.py`."""

from dataclasses import replace
from functools import partial

import pytest

from designer.rules import Foe, RuleError
from designer.rules.fights import dm
from tests.rules.fights.table import LIZARD, SWORDSMAN, TIGER, Table, artist
from tests.rules.strategies import BOOK

SAI = {"weapons": ("sai",), "holding": "sai"}


def start_fight(*known, foe=LIZARD, **more):
    table = Table([artist("Wu", *known, **more)], [foe])
    table.start()
    return table


def test_circle_kick():
    table = start_fight("circle-kick", damage_bonus=1)
    assert table.do("Circle Kick", 11, 5) == (
        "Wu tries Circle Kick on Lizard and hits (rolled 11, needed 11). "
        "Lizard takes 11 damage (5 × 2 + 1), and has 29 hp left."
    )
    table.do("Circle Kick", 10)
    assert "Wu loses an attack" in table.start()
    assert (table.heading(), table.troubles("Wu")) == ("Wu: attack 2 of 2", [])


def test_flying_kick():
    table = start_fight("flying-kick")
    assert table.needs("Flying Kick", no_room=True) == "There is no room to run."
    table.do("Flying Kick", 11, 4)
    assert table.hit_points("Lizard") == 28
    assert "can only open a round" in table.needs("Flying Kick")
    table.start()
    table.do("Flying Kick", 10)
    assert table.needs("Attack") == 10 - 4
    assert "Wu spends the round getting up." in table.start()
    assert table.needs("Attack") == 10


def test_backward_kick():
    table = Table([artist("Wu", "backward-kick")], [artist("Bo", "leap", attacks=1)])
    table.start()
    assert "at the attacker's back" in table.needs("Backward Kick")
    table.do("Backward Kick", 10, 6, facing=False)
    assert table.hit_points("Bo") == 24
    table.start(1, 6)
    table.do("Leap", 6)
    assert table.needs("Backward Kick") == 10


def test_choke_hold():
    table = start_fight("choke-hold", foe=replace(LIZARD, attacks=2))
    table.do("Choke Hold", 11)
    assert (table.needs("Escape the choke"), table.actor) == (12, "Lizard")
    assert "only try to escape" in table.needs("Attack")
    assert "Wu keeps up the choke on Lizard." in table.start()
    table.do("Escape the choke", 11)
    table.do("Escape the choke", 11)
    assert table.end_round(2) == "Lizard passes out for 2 rounds."
    for _ in range(2):
        table.start()
        assert table.needs("Basic attack") is None
    assert table.end_round() == "Lizard comes round."


def test_locking_block():
    table = start_fight(
        "locking-block", "feint", "pain-touch", "circle-kick", foe=SWORDSMAN, attacks=4
    )
    table.do("Locking Block", 11)
    assert [table.needs(each) for each in ("Kick", "Circle Kick", "Feint")] == [7, 7, 11]
    table.do("Feint", 1)
    table.end_turn()
    assert table.needs("Attack") == "The sword is held fast."
    assert table.needs("Escape the block") == 10
    assert "Drop the sword" not in table.options()
    table.start()
    assert "Wu gives up the block on Ronin." in table.do("Pain Touch", 1)
    table.do("Locking Block", 10, 8)
    assert table.hit_points("Wu") == 22


def test_incapacitator():
    table = start_fight("incapacitator")
    table.do("Incapacitator: leg", 11, 13)
    assert (table.hit_points("Lizard"), table.troubles("Lizard")) == (40, [])
    table.do("Incapacitator: leg", 11, 12, 4)
    assert table.hit_points("Lizard") == 32
    assert table.troubles("Lizard") == ["Useless right leg (24 h)"]
    assert (table.needs("Attack"), table.armor_class("Lizard")) == (14, 8)


def test_immobilizing():
    table = start_fight("immobilizing", foe=replace(LIZARD, attacks=2), attacks=3)
    table.do("Immobilizing", 10)
    table.do("Immobilizing", 15)
    assert table.needs("Basic attack") == 11
    table.end_turn()
    assert table.needs("Escape the hold") == 16
    table.do("Escape the hold", 16)
    assert (table.troubles("Lizard"), table.needs("Attack")) == ([], 10)


def test_feint():
    table = start_fight("feint", attacks=3)
    table.do("Feint", 11)
    assert table.options()["Basic attack"].check.explanation == "9 (11 to hit AC 5; +2 Feint)"
    table.do("Basic attack", 1)
    assert table.needs("Basic attack") == 11


def test_prone_fighting():
    table = start_fight("flying-kick", "prone-fighting", "feint")
    table.do("Flying Kick", 1)
    assert table.needs("Basic attack") == 11
    assert table.needs("Feint") == "It can't be done while prone."
    assert table.needs("Get up") == "It takes the whole round."
    table.start()
    table.do("Get up")
    assert (table.troubles("Wu"), table.actor) == ([], "Lizard")


def test_immovability():
    table = start_fight("hurl", foe=replace(LIZARD, known=("immovability",)))
    assert "Lizard stands firm." in table.do("Hurl", 11, 13)
    assert (table.hit_points("Lizard"), table.troubles("Lizard")) == (40, [])
    table.do("Hurl", 11, 12, 3)
    assert table.hit_points("Lizard") == 34


def test_missile_deflection():
    table = start_fight("missile-deflection", foe=replace(LIZARD, known=("missile-deflection",)))
    assert table.saves("Wu")["Missile Deflection"] == 11
    assert table.saves("Lizard")["Missile Deflection"] == 13
    table.impose("Wu", "Stunned")
    assert "Missile Deflection" not in table.saves("Wu")


def test_leap():
    table = start_fight("leap", attacks=4)
    assert table.needs("Leap", darkness=True) == 6
    table.do("Leap", 6)
    assert table.needs("Basic attack") == table.needs("Basic attack", behind=True) == 9
    table.do("Basic attack", 1)
    assert table.needs("Basic attack") == 11
    table.do("Leap", 5)
    assert table.troubles("Wu") == ["Prone"]


def test_speed():
    table = Table([artist("Wu", "speed")], [LIZARD])
    table.speed("Wu")
    for _ in range(5):
        table.start(2, 5)
        assert [turn.who for turn in table.fight.turns] == ["c2", "c1", "c1"]
    assert table.end_round(2) == "Wu's Speed ends. Wu must rest for 2 rounds."
    for _ in range(2):
        assert "Wu is resting, and can't act." in table.start()
    table.end_round()
    with pytest.raises(RuleError, match="1 use a day"):
        table.speed("Wu")
    table.start()
    assert table.heading() == "Wu: attack 1 of 2"


def test_concentrated_push():
    table = start_fight("concentrated-push", attacks=3)
    table.do("Concentrated Push", 11, 13)
    assert table.troubles("Lizard") == []
    assert "pushed 5 ft, into the wall" in table.do("Concentrated Push", 11, 4, 12, wall=True)
    assert (table.hit_points("Lizard"), table.troubles("Lizard")) == (36, ["Prone"])
    table.start()
    table.do("Concentrated Push", 1)
    table.end_turn()
    assert table.needs("Attack") == 8
    table.start(1, 6)
    assert table.needs("Attack") == 10
    novice = start_fight("concentrated-push", level=3)
    novice.do("Concentrated Push", 13)
    assert novice.troubles("Lizard") == []


def test_sticking_touch():
    table = Table([artist("Wu", "sticking-touch", "hurl", attacks=3)], [LIZARD] * 2)
    table.start()
    table.do("Sticking Touch", 11)
    assert (table.needs("Basic attack"), table.needs("Basic attack", at="Lizard 2")) == (9, 11)
    table.end_turn()
    assert table.needs("Attack") == 12
    table.end_turn()
    assert table.needs("Attack") == 10
    table.start()
    table.do("Hurl", 9, 1)
    assert table.troubles("Lizard") == ["Prone", "Touched by Wu"]


@pytest.mark.parametrize("landing", [1, 20])
@pytest.mark.parametrize(("knows", "keeps_touch"), [("leap", True), ("feint", False)])
def test_a_leap_breaks_a_touch_unless_the_toucher_can_follow(landing, knows, keeps_touch):
    table = start_fight("sticking-touch", knows, attacks=1, foe=artist("Bo", "leap"))
    table.do("Sticking Touch", 10)
    table.do("Leap", landing)
    assert ("Touched by Wu" in table.troubles("Bo")) == keeps_touch


def test_one_finger():
    table = start_fight("one-finger")
    table.do("One Finger", 10)
    assert (table.actor, table.needs("Attack")) == ("Lizard", 10)
    table.start()
    assert "Lizard is on the ground." in table.do("One Finger", 11, 12)


def test_iron_fist():
    assert start_fight("iron-fist").damage_shown("Basic attack") == "1d10"
    table = start_fight("iron-fist", part="Foot")
    assert table.damage_shown("Basic attack") == "1d6"
    table.do("Iron Fist", 11, 10)
    assert "once a round" in table.needs("Iron Fist")
    table.start()
    assert table.needs("Iron Fist") == 11


def test_crushing_blow():
    table = start_fight("crushing-blow")
    table.do("Crushing Blow", 11, 3)
    assert (table.hit_points("Lizard"), table.actor) == (32, "Lizard")
    table = start_fight("crushing-blow", "hurl", foe=Foe(5, name="Stone", is_object=True))
    assert table.needs("Hurl") == "It does nothing to an object."
    table.do("Crushing Blow", 10, 4)
    assert (table.hit_points("Wu"), table.troubles("Wu")) == (26, ["Useless right hand (24 h)"])
    assert table.actor is None


def test_eagle_claw():
    table = start_fight("eagle-claw")
    table.do("Basic attack", 1)
    assert table.needs("Eagle Claw") == "It takes the whole round."
    table.start()
    table.do("Eagle Claw", 11, 27)
    assert table.asked == ["1d20", "3d10"]
    assert table.hit_points("Lizard") == 13
    assert table.actor == "Lizard"


def test_fall():
    table = start_fight("fall")
    fall = partial(dm.drop, who="c1", feet=30)
    assert "Wu takes 5 damage (half of 11)" in table.take(fall, 11)
    assert "Lizard takes 11 damage," in table.take(partial(fall, who="c2"), 11)


def test_instant_stand():
    table = start_fight("flying-kick", "instant-stand", attacks=3)
    assert table.needs("Instant Stand") == "It is only for one who is prone."
    table.do("Flying Kick", 1)
    assert table.needs("Basic attack") == "It can't be done while prone."
    assert table.do("Instant Stand") == "Wu uses Instant Stand. Wu is up again."
    assert (table.heading(), table.needs("Basic attack")) == ("Wu: attack 3 of 3", 11)


def test_hurl():
    table = start_fight("hurl", attacks=3)
    assert "Lizard is thrown 1d4 ft." in table.do("Hurl", 11, 3)
    assert (table.hit_points("Lizard"), table.needs("Hurl")) == (34, 7)
    assert "Lizard spends the round getting up." in table.do("Hurl", 6)
    table.start()
    assert table.actor == "Lizard"
    table.start()
    assert table.actor == "Wu"


def test_great_throw():
    table = start_fight("great-throw", attacks=3)
    assert "thrown 5 ft" in table.do("Great Throw", 11, 2)
    assert "thrown 11 ft" in table.do("Great Throw", 7, 2, charging=True)
    table.do("Great Throw", 6)
    assert (table.hit_points("Lizard"), table.troubles("Wu")) == (28, ["Loses initiative", "Prone"])


def test_pain_touch():
    table = start_fight("pain-touch")
    table.do("Pain Touch", 11, 1)
    table.do("Pain Touch", 9, 1)
    assert table.needs("Attack") == 12
    table.start()
    assert table.needs("Basic attack") == 9
    assert table.end_round() == "Lizard's pain passes."
    assert "humanoids" in start_fight("pain-touch", foe=TIGER).needs("Pain Touch")


def test_stunning_touch():
    table = start_fight("stunning-touch")
    table.do("Stunning Touch", 11, 13)
    assert "Lizard is stunned, and can't act." in table.do("Stunning Touch", 11, 12, 1)
    table.start()
    assert table.needs("Basic attack") == 7
    table.start(1, 6)
    assert table.actor == "Lizard"


def test_paralyzing_touch():
    table = start_fight("paralyzing-touch")
    assert "Lizard is paralyzed for 2 turns." in table.do("Paralyzing Touch", 11, 12, 2)
    assert table.troubles("Lizard") == ["Paralyzed (20 more rounds)"]
    assert "can't miss" in table.do("Basic attack", 6)


def test_distance_death():
    table = start_fight("distance-death")
    table.do("Distance Death", 11, 4)
    assert (table.hit_points("Lizard"), table.actor) == (28, "Lizard")
    table.start()
    assert "in pain for 3 rounds" in table.do("Distance Death: pain", 11, 3)
    table.start()
    told = table.do("Distance Death: stun", 9, 14, 1)
    assert "tries Distance Death (stun) on " in told
    assert "against Distance Death (rolled 14, needed 15)" in told


def test_weapon_catch():
    table = start_fight("weapon-catch", foe=SWORDSMAN, **SAI)
    table.do("Weapon Catch", 11)
    assert table.needs("Basic attack") == 9
    table.end_turn()
    assert table.needs("Attack") == "The sword is held fast."
    assert table.needs("Escape the catch") == 10
    assert "Wu's catch on Ronin ends." in table.do("Drop the sword")
    assert (table.needs("Attack"), table.damage_shown("Attack")) == (10, "1d2")
    table.do("Pick up the sword")
    table.start(1, 6)
    assert table.damage_shown("Attack") == "1d8"


def test_weapon_breaker():
    table = start_fight("weapon-breaker", foe=SWORDSMAN, attacks=3, **SAI)
    table.do("Weapon Breaker", 11, 6)
    assert "Ronin's sword breaks." in table.do("Weapon Breaker", 11, 5)
    assert table.needs("Weapon Breaker") == "The target has no weapon."
    table.end_turn()
    assert (list(table.options()), table.damage_shown("Attack")) == (["Attack"], "1d2")


def test_steel_cloth():
    table = Table([artist("Wu", "steel-cloth")], [TIGER])
    table.name("Wu", weapon="steel-cloth")
    table.start()
    table.do("Steel Cloth", 10, 8)
    assert (table.asked[1], table.heading()) == ("1d8", "Wu: attack 2 of 2")
    table.end_round()
    assert "Wu fights with empty hands" in table.name("Wu", "plain", "steel-cloth")


def test_all_around_sight():
    table = start_fight("leap", foe=replace(LIZARD, known=("all-around-sight",)))
    table.do("Leap", 6)
    assert table.needs("Basic attack") == 11
    table.impose("Wu", "Invisible")
    assert table.needs("Basic attack") == 9
    table.end_turn()
    assert table.needs("Attack") == 14


def test_mental_resistance():
    table = start_fight("mental-resistance")
    assert table.saves("Wu") == {
        "Save against paralyzation": 11,
        "Save against petrification": 12,
        "Save against rods": 13,
        "Save against breath": 13,
        "Save against spells": 14,
        "Mental Resistance": 9,
    }


def test_blind_fighting():
    table = start_fight("blind-fighting")
    table.impose("Wu", "Blinded")
    assert (table.needs("Basic attack"), table.needs("Basic attack", silence=True)) == (12, 15)


def test_ironskin():
    assert start_fight("ironskin").armor_class("Wu") == 4
    assert start_fight("ironskin", armor=8).armor_class("Wu") == 6


def test_levitation():
    table = start_fight("levitation")
    assert "Wu concentrates for 1 turn." in table.do("Levitation")
    for _ in range(9):
        assert "Wu is concentrating, and can't act." in table.start()
    assert table.end_round() == "Wu floats 5 ft above the ground."
    table.start()
    assert list(table.options()) == ["Stay at this height", "Rise 5 ft", "Come down"]
    assert table.do("Come down") == "Wu comes down gently. Wu must rest for 1 round."
    assert "Wu is resting" in table.start()
    table.start()
    assert table.actor == "Wu"


@pytest.mark.parametrize(
    ("action", "rolls"), [("Immobilizing", [10]), ("Stunning Touch", [10, 1, 1])]
)
def test_a_hold_or_a_stun_breaks_levitation(action, rolls):
    table = Table([artist("Bo", "immobilizing", "stunning-touch")], [artist("Wu")])
    table.impose("Wu", "Levitating")
    table.start()
    assert "Wu falls 5 ft. Wu takes 4 damage" in table.do(action, *rolls, 4)


def test_a_blow_spoils_the_concentration_before_levitation():
    table = start_fight("levitation")
    table.do("Levitation")
    table.do("Attack", 10, 2)
    assert (table.hit_points("Wu"), table.troubles("Wu")) == (28, [])


def test_every_maneuver_that_acts_in_a_fight_has_a_test():
    untested = [
        each for each in BOOK.maneuvers if f"test_{each.replace('-', '_')}" not in globals()
    ]
    assert untested == ["slow-resistance", "meditation"]
