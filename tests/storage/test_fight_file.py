"""Fights saved by the first release open whole, and play on by today's rules."""

import json
from pathlib import Path

import pytest

from designer.rules import InputError
from designer.storage.formats.fight_file import fight_from_json, fight_to_json
from tests.rules.fights.table import Table

FOLDER = Path(__file__).parents[1] / "formats" / "v1"


def saved(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def resume(document):
    table = Table([], [])
    table.fight = fight_from_json(document)
    return table


@pytest.mark.parametrize("name", ["fight", "fight-choke", "fight-tie", "fight-speed"])
def test_nothing_is_lost(name):
    old = saved(name)
    new = fight_to_json(fight_from_json(old))
    for key in ("name", "round", "initiative", "log", "id"):
        assert new[key] == old[key]
    for before, after in zip(old["combatants"], new["combatants"], strict=True):
        assert after.items() >= {k: v for k, v in before.items() if k != "conditions"}.items()
    assert [turn["who"] for turn in new["turns"]] == [turn["who"] for turn in old["turns"]]
    assert fight_from_json(new) == fight_from_json(old)


def test_a_choke_goes_on():
    table = resume(saved("fight-choke"))
    assert table.troubles("Lizard man") == ["Choked by Kenji (this round)"]
    assert (table.heading(), table.needs("Escape the choke")) == ("Lizard man: attack 2 of 2", 12)
    table.do("Escape the choke", 11)
    assert table.end_round(3) == "Lizard man passes out for 3 rounds."


def test_one_who_was_put_down_in_a_tie_still_has_its_turn():
    table = resume(saved("fight-tie"))
    assert table.needs("Attack") == 10
    table.do("Attack", 10, 5)
    assert (table.hit_points("Kenji"), table.hit_points("Lizard man")) == (25, -2)
    assert table.troubles("Lizard man") == ["Down", "Prone"]


def test_speed_and_its_many_conditions_go_on():
    table = resume(saved("fight-speed"))
    assert table.heading() == "Kenji: attack 2 of 2, second half"
    assert table.troubles("Kenji") == ["Behind Lizard man 1", "Speed (3 more rounds)"]
    assert table.troubles("Lizard man 1") == [
        "In pain (2 more rounds)",
        "Useless right leg (23 h 59 min)",
        "Touched by Kenji",
    ]
    assert table.troubles("Lizard man 2") == ["Lost the sword", "Arm trapped by Kenji"]
    assert table.needs("Kick", at="Lizard man 2") == 7
    table.lift("Kenji", "Speed", 1)
    table.start()
    table.end_round()
    assert table.why_no_speed("Kenji") == "It has 1 use a day."


def test_unknown_keys_are_kept():
    document = saved("fight-choke")
    for part in (document, document["turns"][0], document["combatants"][1]["conditions"][0]):
        part["mood"] = ["grim"]
    again = fight_to_json(fight_from_json(document))
    for part in (again, again["turns"][0], again["combatants"][1]["conditions"][0]):
        assert part["mood"] == ["grim"]


def test_a_character_of_an_unknown_class_fights_as_a_level_0_person():
    document = saved("fight-speed")
    document["combatants"][0]["character"]["class"] = "pirate"
    table = resume(document)
    assert table.needs("Kick", at="Lizard man 2") == 21 - 5 - 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"kind": "cursed"}, '"cursed" is not a condition'), ({"by": "c9"}, 'The holder "c9"')],
)
def test_a_condition_that_makes_no_sense_is_named(change, cause):
    document = fight_to_json(fight_from_json(saved("fight-choke")))
    document["combatants"][1]["conditions"][0] |= change
    with pytest.raises(InputError, match=cause):
        fight_from_json(document)


def upgrade(conditions, **changes):
    """Return the first release's tie as today's file, with those conditions on a swordsman."""
    old = saved("fight-tie") | changes
    old["combatants"][1] |= {"conditions": conditions}
    old["combatants"][1]["foe"]["weapon"] = "sword"
    return fight_to_json(fight_from_json(old))


@pytest.mark.parametrize(
    ("kind", "subject"),
    [("useless-arm", "right"), ("disarmed", "sword"), ("trapped", "weapon"), ("caught", "weapon")],
)
def test_an_old_condition_says_what_it_is_about(kind, subject):
    (condition,) = upgrade([{"kind": kind, "by": "c1"}])["combatants"][1]["conditions"]
    assert (condition["kind"], condition["subject"]) == (kind, subject)


def test_one_who_was_outflanked_has_the_leaper_behind_it():
    leaper, other = upgrade([{"kind": "outflanked", "by": "c1"}])["combatants"]
    assert [(each["kind"], each["subject"]) for each in leaper["conditions"]] == [("behind", "c2")]
    assert "conditions" not in other


def test_those_who_were_late_act_in_the_order_of_the_dice():
    turns = [{"who": "c1", "phase": 1}, {"who": "c2", "phase": 3}, {"who": "c1", "phase": 3}]
    new = upgrade([], initiative=[5, 2], turns=turns)
    assert [turn["who"] for turn in new["turns"]] == ["c1", "c1", "c2"]
    assert "tie" not in new


def test_only_one_who_fell_in_an_old_tie_had_hit_points_before_it():
    fight = fight_from_json(upgrade([{"kind": "down", "by": "c1", "fresh": True}]))
    assert fight.tie.before.hit_points == {"c1": 30, "c2": 1}


def test_how_a_fight_opened_is_kept():
    document = saved("fight-tie") | {"version": 2, "turns": []}
    document["opening"] = {"c1": {"hit_points": 30}, "c2": {"hit_points": 6}}
    assert fight_to_json(fight_from_json(document))["opening"] == document["opening"]
