"""A character's turns with no foe. Wu is the martial artist of `table.py`, who hits AC 5 on 11."""

from dataclasses import replace
from functools import partial

import pytest

from designer.rules import RuleError
from designer.rules.combat.to_hit import Situation
from designer.rules.fights.alone import Bout, Dicing, Glimpse, Solo
from designer.rules.fights.table_dice import RollWanted
from designer.rules.text.alone import describe_option, list_troubles, take_solo_step, write_heading
from tests.rules.fights.table import artist
from tests.rules.strategies import BOOK

YES = 1
NO = 2


class Player:
    def __init__(self, character, rules="book", **foe):
        self.character = character
        self.rules = rules
        self.bout = Bout(foe=Glimpse(**foe))

    def look(self, *answers):
        return Solo(BOOK, self.rules, self.character, self.bout, Dicing(answers=answers))

    def take(self, step, *answers):
        before = len(self.bout.fight.log)
        self.character, self.bout = take_solo_step(self.look(*answers), step)
        return " ".join(line.strip() for line in self.bout.fight.log[before:] if line)

    def do(self, option_id, *answers, bonus=0):
        step = partial(Solo.act, option_id=option_id, situation=Situation(modifier=bonus))
        return self.take(step, *answers)

    def is_asked(self, option_id, *answers, bonus=0):
        with pytest.raises(RollWanted) as wanted:
            self.do(option_id, *answers, bonus=bonus)
        return wanted.value.question

    @property
    def heading(self):
        solo = self.look()
        solo.begin_round()
        return write_heading(solo)


@pytest.mark.parametrize(
    ("level", "face", "bonus", "report"),
    [
        (5, 11, 0, "11 hits AC 5"),
        (5, 11, 2, "11 hits AC 3"),
        (5, 5, 0, "5 misses even AC 10"),
        # A level-1 fighter needs 20 for each AC from 0 to -5.
        (1, 20, 0, "20 hits AC −5"),
        (1, 19, 0, "19 hits AC 1"),
    ],
)
def test_a_roll_is_told_as_the_best_ac_that_it_hits(level, face, bonus, report):
    wu = Player(artist("Wu", level=level))
    assert wu.is_asked("attack", face, bonus=bonus) == f"{report}. Did it hit?"


def test_the_players_word_settles_it_and_the_attacks_are_counted():
    wu = Player(artist("Wu", damage_bonus=2))
    assert "It does 6 damage (4 + 2)." in wu.do("attack", 2, YES, 4)
    assert wu.heading == "Round 1, attack 2 of 2"
    assert wu.do("attack", 19, NO) == "Basic attack: 19 hits AC −3. Missed."
    assert wu.heading == "Round 1: your turn is over"


@pytest.mark.parametrize(("rules", "attacks"), [("book", 2), ("myworld", 10)])
def test_attacks_are_counted_by_the_rule_set(rules, attacks):
    assert Player(artist("Wu"), rules, is_level_0=True).heading.endswith(f"of {attacks}")


def test_a_feint_waits_for_the_next_roll_alone():
    wu = Player(artist("Wu", "feint", attacks=3))
    wu.do("feint", 15, YES)
    assert wu.look().list_rolls_to_hit([5]) == {5: 9}
    assert "11 hits AC 3" in wu.do("attack", 11, NO)
    assert "11 hits AC 5" in wu.do("attack", 11, NO)


def test_a_missed_flying_kick_costs_this_round_and_the_next():
    wu = Player(artist("Wu", "flying-kick"))
    wu.do("flying-kick", 3, NO)
    assert list_troubles(wu.look()) == ["Prone"]
    wu.take(Solo.end_round)
    assert wu.heading == "Round 2: your turn is over"
    wu.take(Solo.end_round)
    assert (wu.heading, list_troubles(wu.look())) == ("Round 3, attack 1 of 2", [])


def test_speed_gives_two_halves_for_five_rounds_and_then_a_rest():
    wu = Player(artist("Wu", "speed"))
    wu.take(partial(Solo.spend, use_id="speed"))
    assert wu.character.used_today == ("speed",)
    wu.take(Solo.end_turn)
    assert wu.heading == "Round 1, attack 1 of 2, second half"
    for _ in range(4):
        wu.take(Solo.end_round)
    wu.take(Solo.end_round, 2)
    for number in (6, 7):
        assert wu.heading == f"Round {number}: your turn is over"
        wu.take(Solo.end_round)
    assert wu.heading == "Round 8, attack 1 of 2"


def test_speed_is_declared_as_a_round_starts_or_for_the_next():
    wu = Player(artist("Wu", "speed"))
    wu.do("attack", 2, NO)
    with pytest.raises(RuleError, match="as a round starts"):
        wu.take(partial(Solo.spend, use_id="speed"))
    wu.do("attack", 2, NO)
    wu.take(partial(Solo.spend, use_id="speed"))
    assert wu.heading == "Round 2, attack 1 of 2, first half"


def test_a_kiai_lasts_its_round_and_its_use_can_be_given_back():
    wu = Player(replace(artist("Wu"), character_class="samurai"))
    plain = wu.look().list_rolls_to_hit([5])[5]
    wu.take(partial(Solo.spend, use_id="ki-kiai"))
    assert wu.look().list_rolls_to_hit([5]) == {5: plain - 3}
    wu.take(Solo.end_round)
    assert (wu.look().list_rolls_to_hit([5]), wu.look().list_uses()[0].left) == ({5: plain}, 4)
    wu.take(partial(Solo.give_back, use_id="ki-kiai"))
    assert wu.character.used_today == ()


def test_the_foes_save_is_asked_in_the_dms_words():
    wu = Player(artist("Wu", "stunning-touch"))
    question = wu.is_asked("stunning-touch", 15, YES)
    assert question == "Ask the DM for the foe's save against paralyzation. Did it save?"
    assert "The foe is stunned for 3 rounds." in wu.do("stunning-touch", 15, YES, NO, 3)


@pytest.mark.parametrize(("is_large", "is_told"), [(False, True), (True, False)])
def test_a_natural_20_says_what_to_ask_the_dm(is_large, is_told):
    told = Player(artist("Wu"), is_large=is_large).do("attack", 20, YES, 3)
    assert ("saves against paralyzation" in told) == is_told


def test_a_missed_block_asks_for_the_weapons_damage_and_wounds_the_character():
    wu = Player(artist("Wu", "locking-block"), is_armed=True)
    assert "Ask the DM for its damage" in wu.is_asked("locking-block", 2, NO)
    wu.do("locking-block", 2, NO, 17)
    assert wu.character.wounds == 17


def test_a_choke_is_kept_up_through_the_next_round():
    wu = Player(artist("Wu", "choke-hold"))
    wu.do("choke-hold", 15, YES)
    wu.take(Solo.end_round)
    assert "A choke on the foe" in list_troubles(wu.look())
    assert "The foe passes out" in wu.take(Solo.end_round)
    assert wu.heading == "Round 3, attack 1 of 2"


def test_a_leap_needs_no_word_from_the_dm():
    assert "lands safely" in Player(artist("Wu", "leap")).do("leap", 6)


def test_each_use_of_distance_death_tells_only_what_it_does():
    solo = Player(artist("Wu", "distance-death")).look()
    solo.begin_round()
    told = {each.name: describe_option(solo, each)[0] for each in solo.list_options(Situation())}
    assert "× 3" in told["Distance Death"]
    assert "stun" not in told["Distance Death"].lower()
    assert "1d4 rounds" in told["Distance Death: stun"]
    assert "damage" not in told["Distance Death: stun"]
