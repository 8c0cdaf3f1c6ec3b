import json

import pytest

ATTACKER = {"class": "fighter", "level": 5, "style": "karate", "known": ["circle-kick", "speed"]}
TYPO = {
    "format": "style-designer/style",
    "version": 1,
    "name": "X",
    "form": "hrad",
    "method": "kick",
}
TARGET = {"armor_class": 5, "hit_dice": "2+1", "size": "L"}


@pytest.fixture
def run_round(run, tmp_path):
    def command(*flags, attacker=None, target=None, **keys):
        parts = {"attacker": ATTACKER | (attacker or {}), "target": TARGET | (target or {})}
        (tmp_path / "s.json").write_text(json.dumps(parts | keys))
        return run("round", "s.json", *flags)

    return command


def test_house_rules_give_the_rule_set_where_the_scenario_names_none(run_round, tmp_path):
    house = {"format": "style-designer/house-rules", "version": 1, "name": "Ours"}
    (tmp_path / "h.json").write_text(json.dumps(house | {"options": {"rule_set": "myworld"}}))
    # A level-7 fighter has two attacks on an even round, and MyWorld multiplies Karate's three.
    keys = {"attacker": {"level": 7}, "round": 2}
    flags = ("--json", "--house-rules", "h.json")
    assert run_round(*flags, **keys).json[0]["attacks"] == 6
    assert run_round(*flags, **keys, rules="book").json[0]["attacks"] == 3
    assert run_round("--json", **keys).json[0]["attacks"] == 3
    (tmp_path / "h.json").write_text(json.dumps(house | {"options": {"rule_set": "ours"}}))
    refusal = run_round(*flags).err
    assert "h.json" in refusal
    assert "book, myworld or multiverser" in refusal


def test_for_people(run_round):
    out = run_round(plan=["circle-kick"]).out
    assert "1. Circle Kick: needs 11 for AC 5" in out
    assert "No damage: 25%" in out


def test_the_plan_is_filled_in_and_speed_can_open_it(run_round):
    (result,) = run_round("--json", plan=["speed", "circle-kick"]).json
    assert result["plan"] == ["circle-kick", *["attack"] * 5]


def test_multiverser_gives_counts_and_says_why_no_odds(run_round):
    skills = {"skills": {"strike_value": 2, "levels": {"style": 2}}, "speed": True, "haste": "3/2"}
    (result,) = run_round("--json", rules="multiverser", attacker=skills).json
    assert (result["attacks"], result["caps"]["circle-kick"]) == (18, 3)
    assert "mean_damage" not in result
    assert "no numbers for hitting" in result["no_odds"]


@pytest.mark.parametrize(
    ("keys", "status", "cause"),
    [
        ({"plan": ["attack", "feint"]}, 1, "Action 2, Feint: The attacker doesn't know it"),
        ({"plan": ["attack"] * 4}, 1, "Action 4, attack: The round has only 3 attacks"),
        ({"plan": ["weapon"]}, 1, "no weapon in hand"),
        ({"plan": ["circle-kick"] * 2, "rules": "multiverser"}, 1, "1 use a minute"),
        ({"attacker": {"style": TYPO}}, 2, "form or method is unknown"),
        ({"plan": ["moonwalk"]}, 2, 's.json: "moonwalk" is not'),
        ({"rules": "gurps"}, 2, "The rules must be"),
        ({"round": 0}, 2, "The round must be"),
        ({"attacker": {"level": 10**9}}, 2, "The level must be from 1 to 40"),
        ({"attacker": {"class": "bard"}}, 2, "The class must be"),
        ({"attacker": {"weapon": "laser"}}, 2, "no weapon called"),
        ({"target": {"hit_dice": "many"}}, 2, "not a number of hit dice"),
        ({"target": {"size": "XL"}}, 2, "S, M or L"),
    ],
)
def test_refusals(run_round, keys, status, cause):
    result = run_round(**keys)
    assert (result.status, result.out) == (status, "")
    assert cause in result.err


def test_the_best_plan(run_round):
    # At better than even odds, a kick gains more than the attack that it risks.
    (result,) = run_round("--best", "--json", target={"armor_class": 8}).json
    assert (result["plan"], result["proven"]) == (["circle-kick"] * 3, True)


@pytest.mark.parametrize(("planned", "is_told"), [("scissors-kick", True), ("attack", False)])
def test_it_says_what_is_left_to_the_dm(run_round, planned, is_told):
    flags = ("--house-rules", "beyond-the-book")
    text = run_round(*flags, attacker={"known": ["scissors-kick"]}, plan=[planned]).out
    assert "Mean damage" in text
    assert ("leave out what the DM plays of Scissors Kick." in text) == is_told
