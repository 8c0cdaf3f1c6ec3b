"""Steps in a fight, and what must follow. `play` sets up a table, in the core or in the window.

The numbers are explained in `table.py`.
"""

from dataclasses import replace

import pytest

from designer.rules.book.classes import Abilities
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import Effect, Maneuver, Requirement
from tests.rules.fights.table import LIZARD, SWORDSMAN, TIGER, artist
from tests.rules.strategies import BOOK
from tests.samples import adept

WRESTLER = artist("Wu", "incapacitator", attacks=1)
KICKER = replace(adept("fighter", 5, "tae-kwon-do", hit_points=30), name="Kim")


class WorkedCases:
    def test_a_useless_arm_cannot_use_a_lajatang(self, play):
        table = play([WRESTLER], [artist("Bo", weapons=("lajatang",), holding="lajatang")])
        table.start()
        assert "Bo can't use the lajatang." in table.do("Incapacitator: arm", 10, 10, 1)
        assert table.needs("Lajatang") == "The lajatang takes two sound hands."
        assert table.needs("Basic attack") == 10

    def test_a_useless_finger_cannot_hold_a_sai(self, play):
        table = play([WRESTLER], [artist("Bo", "hurl", weapons=("sai",), holding="sai")])
        table.start()
        assert "That hand can't hold the sai" in table.do("Incapacitator: finger", 10, 10, 1)
        assert (table.needs("Sai"), table.needs("Hurl")) == (10, "It needs both hands.")
        table.start()
        table.do("Incapacitator: finger", 10, 10, 1)
        assert table.needs("Sai") == "There is no sound hand to hold the sai."
        assert table.needs("Basic attack") == 10

    def test_a_useless_leg_leaves_a_kicker_untrained(self, play):
        table = play([WRESTLER], [KICKER])
        table.start()
        assert "−4 to hit, AC 3 worse" in table.do("Incapacitator: leg", 8, 10, 1)
        assert table.armor_class("Kim") == 8 + 3
        assert table.needs("Circle Kick") == table.needs("Leap") == "It needs both legs."
        assert (table.needs("Untrained blow"), table.damage_shown("Untrained blow")) == (14, "1d2")
        assert "Kim has no limb free for Tae Kwon Do" in table.do("Untrained blow", 20, 2)
        assert (table.hit_points("Wu"), table.actor) == (28, None)

    def test_a_lame_blocker_has_no_kicks(self, play):
        table = play([artist("Kim", "locking-block", "circle-kick", part="Foot")], [SWORDSMAN])
        table.impose("Kim", "Useless right leg")
        table.start()
        assert "can't kick" in table.do("Locking Block", 15)
        table.start()
        assert "Kick" not in table.options()
        assert table.needs("Circle Kick") == "It needs both legs."
        assert table.needs("Untrained blow, letting go") == 15

    def test_another_style_ends_speed(self, play):
        table = play([artist("Wu", "speed")], [LIZARD])
        table.speed("Wu")
        table.start()
        table.end_round()
        assert table.name("Wu", "plain", rolls=[2]) == (
            "Wu changes to Plain for round 2. Wu's Speed ends. Wu must rest for 2 rounds."
        )
        assert table.troubles("Wu") == ["Resting (1 more round)"]

    @pytest.mark.parametrize(
        ("maneuver", "noun"),
        [("sticking-touch", "touch"), ("locking-block", "block"), ("choke-hold", "choke")],
    )
    def test_another_style_ends_a_hold(self, play, maneuver, noun):
        table = play([artist("Wu", maneuver)], [SWORDSMAN])
        table.start()
        table.do(BOOK.maneuver_name(maneuver), 11)
        table.end_round()
        assert table.name("Wu", "plain") == (
            f"Wu changes to Plain for round 2. Wu gives up the {noun} on Ronin."
        )
        assert table.troubles("Ronin") == []

    @pytest.mark.parametrize(("weapon", "name"), [("steel-cloth", "Steel Cloth"), ("fang", "Fang")])
    def test_another_weapon_can_follow_a_lost_one(self, play, weapon, name):
        wu = artist("Wu", "weapon-catch", "steel-cloth", weapons=("sai", "fang"), holding="sai")
        table = play([wu], [SWORDSMAN])
        table.start()
        table.do("Weapon Catch", 10)
        assert table.needs("Sai") == "The sai is lost."
        table.end_round()
        table.name("Wu", weapon=weapon)
        table.start()
        table.do(name, 11, 6)
        assert table.hit_points("Ronin") == 34

    def test_two_hands_immobilize_two_foes(self, play):
        table = play([artist("Wu", "immobilizing", attacks=3, part="Body")], [LIZARD] * 3)
        table.start()
        table.do("Immobilizing", 11, at="Lizard")
        table.do("Immobilizing", 11, at="Lizard 2")
        assert table.needs("Immobilizing", at="Lizard 3") == "There is no free hand."

    def test_one_sai_catches_one_sword(self, play):
        wu = artist("Wu", "weapon-catch", weapons=("sai",), holding="sai")
        table = play([wu], [SWORDSMAN] * 2)
        table.start()
        table.do("Weapon Catch", 11, at="Ronin")
        assert table.needs("Weapon Catch", at="Ronin 2") == "The sai is holding a catch on another."

    def test_putting_the_sai_away_ends_its_catch(self, play):
        table = play([artist("Wu", "weapon-catch", weapons=("sai",), holding="sai")], [SWORDSMAN])
        table.start()
        table.do("Weapon Catch", 11)
        table.end_round()
        assert table.troubles("Ronin") == ["Weapon caught by Wu"]
        assert "Wu gives up the catch on Ronin." in table.name("Wu", weapon="")
        assert table.troubles("Ronin") == []

    def test_a_blocked_tiger_has_two_attacks(self, play):
        table = play([artist("Wu", "locking-block", attacks=1)], [TIGER])
        table.start()
        table.do("Locking Block: arm", 10)
        assert table.heading() == "Tiger: attack 1 of 2"
        table.do("Attack", 1)
        table.do("Attack", 1)
        assert table.actor is None

    def test_a_trapped_leg_cannot_kick(self, play):
        table = play([artist("Wu", "locking-block", attacks=1)], [artist("Bo", "circle-kick")])
        table.start()
        table.do("Locking Block: leg", 10)
        assert table.needs("Circle Kick") == "It needs both legs."
        assert table.needs("Basic attack") == 10

    def test_a_stunned_swordsman_does_not_strike_a_missed_block(self, play):
        table = play([artist("Wu", "locking-block")], [SWORDSMAN])
        table.impose("Ronin", "Stunned")
        table.start()
        table.do("Locking Block", 6)
        assert (table.hit_points("Wu"), table.troubles("Ronin")) == (30, ["Stunned"])

    def test_a_missed_block_takes_the_wielders_bonus(self, play):
        bo = artist("Bo", holding="spear", damage_bonus=2)
        table = play([artist("Wu", "locking-block")], [bo])
        table.start()
        assert "Wu takes 7 damage (5 + 2)" in table.do("Locking Block", 1, 5)
        assert table.hit_points("Wu") == 23

    def test_a_blow_brings_down_one_who_levitates(self, play):
        table = play([artist("Wu")], [LIZARD])
        table.impose("Wu", "Levitating")
        table.start()
        table.do("Rise 5 ft")
        assert "Wu falls 10 ft." in table.do("Attack", 10, 3, 4)
        assert (table.hit_points("Wu"), table.troubles("Wu")) == (23, ["Prone"])

    def test_speed_and_throws_break_a_sticking_touch(self, play):
        table = play([artist("Wu", "sticking-touch", attacks=1)], [artist("Bo", "speed", "hurl")])
        table.start()
        table.do("Sticking Touch", 10)
        assert "Wu's touch on Bo ends." in table.do("Hurl", 12, 1)
        table.start()
        table.start()
        table.do("Sticking Touch", 10)
        table.end_round()
        assert "Wu's touch on Bo ends." in table.speed("Bo")
        assert table.troubles("Bo") == ["Speed (4 more rounds)"]

    def test_an_unconscious_monk_deflects_no_missile(self, play):
        table = play([adept("monk", 5, "karate")], [LIZARD])
        assert table.saves("Kenji")["Missile Deflection"] == 12
        table.impose("Kenji", "Unconscious")
        assert "Missile Deflection" not in table.saves("Kenji")

    def test_a_monsters_constant_maneuvers_work(self, play):
        monster = replace(LIZARD, known=("blind-fighting", "prone-fighting"))
        table = play([artist("Wu", "hurl", attacks=1)], [monster])
        table.start()
        table.do("Hurl", 11, 1)
        assert (table.actor, table.troubles("Lizard")) == ("Lizard", ["Prone"])
        assert (table.needs("Attack"), table.needs("Attack", darkness=True)) == (10, 11)

    def test_all_around_sight_misses_the_invisible(self, play):
        table = play([LIZARD], [artist("Wu", "all-around-sight")])
        table.start()
        assert table.needs("Attack", behind=True) == 10
        assert table.needs("Attack", behind=True, invisible=True) == 8

    def test_a_tiger_hits_as_six_dice(self, play):
        table = play([TIGER], [LIZARD])
        table.start()
        assert table.needs("Attack") == 8

    def test_an_attack_from_behind_ignores_dexterity(self, play):
        table = play([LIZARD], [artist("Wu", armor=2, abilities=Abilities(dexterity=15))])
        table.start()
        assert (table.needs("Attack"), table.needs("Attack", behind=True)) == (16 - 1, 16 - 2 - 2)

    @pytest.mark.parametrize("is_side_a", [True, False])
    def test_a_fall_in_a_tie_gives_no_bonus_that_round(self, play, is_side_a):
        sides = [[artist("Wu", "flying-kick")], [replace(LIZARD, attacks=2)]]
        table = play(*(sides if is_side_a else reversed(sides)))
        table.start(3, 3)
        if is_side_a:
            table.do("Flying Kick", 1)
        assert table.needs("Attack") == 10
        if not is_side_a:
            table.end_turn()
            table.do("Flying Kick", 1)
        table.start(*((1, 6) if is_side_a else (6, 1)))
        assert table.needs("Attack") == 6

    def test_iron_fist_does_not_raise_the_kicks_of_a_block(self, play):
        table = play([adept("fighter", 5, "kung-fu")], [SWORDSMAN])
        table.start()
        assert table.damage_shown("Basic attack") == "1d10"
        table.do("Locking Block", 11)
        assert (table.needs("Kick"), table.damage_shown("Kick")) == (7, "1d6")
        table.do("Kick", 7, 6)
        assert table.asked == ["1d20", "1d6"]

    def test_speed_with_two_daily_uses_works_twice(self, play):
        twice = replace(BOOK.maneuvers["speed"], requires=(Requirement("daily", 2),))
        table = play([artist("Wu", "speed")], [LIZARD], Entries((twice,)))
        for _ in range(2):
            assert "Wu fights at double speed for 5 rounds." in table.speed("Wu")
            table.lift("Wu", "Speed", 1)
            table.start()
            table.end_round()
        assert table.why_no_speed("Wu") == "It has 2 uses a day."

    def test_a_maneuver_with_no_roll_is_named(self, play):
        blast = (Effect("damage", 1),)
        shout = Maneuver("shout", "Shout", "mental", 1, "hard", "attack", save=0, success=blast)
        table = play([artist("Wu", "shout")], [LIZARD], Entries((shout,)))
        table.start()
        assert table.do("Shout", 17) == (
            "Wu uses Shout on Lizard. Lizard saves against Shout (rolled 17, needed 13)."
        )

    def test_an_escape_is_told_of_the_one_who_tries_it(self, play):
        table = play([artist("Wu", "immobilizing", attacks=1), artist("Bo", attacks=1)], [LIZARD])
        table.start()
        table.do("Immobilizing", 11)
        table.do("Basic attack", 1)
        table.do("Escape the hold", 15)
        assert table.fight.log[-1] == "Lizard fails to escape Wu's hold (rolled 15, needed 16)."
