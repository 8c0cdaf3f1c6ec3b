import json

import pytest

CLAW = ("plan", "karate", "--goal", "eagle-claw")


def test_the_steps_as_json(run):
    (result,) = run(*CLAW, "--class", "bushi", "--reserved", 1, "--json").json
    assert result["level"] == 9
    assert [step["level"] for step in result["steps"]] == [1, 1, 2, 3, 5, 7, 9]
    assert (result["steps"][0]["learn"], result["steps"][-1]["learn"]) == ("style", "eagle-claw")


def test_for_people(run):
    out = run("plan", "karate", "--goal", "Eagle Claw", "--class", "Kensai").out
    # Meditation is free at level 4, so five slots are enough.
    assert "A kensai reaches Eagle Claw at level 5." in out
    assert "Karate (free)" in out


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (("--class", "bard"), 2, "must be one of"),
        (("--class", "ninja"), 2, "--second-class"),
        (("--class", "monk", "--goal", "moonwalk"), 2, "no maneuver called"),
        (("--class", "monk", "--goal", "hurl"), 1, "doesn't teach"),
        (("--class", "monk", "--reserved", 6), 1, "starts with 5 slots"),
        (("--class", "illusionist"), 1, "can't be reached by level 20"),
    ],
)
def test_refusals(run, words, status, cause):
    result = run(*CLAW, *words)
    assert (result.status, result.out) == (status, "")
    assert cause in result.err


@pytest.mark.long
def test_the_strongest_plan_as_json(run):
    (result,) = run("plan", "karate", "--class", "fighter", "--strongest", 2, "--json").json
    assert result["level"] == 2
    assert 0 < result["wins"] < 1
    assert {"level": 1, "learn": "style", "style": "Karate"} in result["steps"]


def test_a_secret_on_the_way_is_named_only_to_the_dm(run, tmp_path):
    style = {"format": "style-designer/style", "version": 1, "name": "Heron", "form": "hard"}
    style |= {
        "method": "kick",
        "maneuvers": ["choke-hold", "flying-kick"],
        "secrets": ["choke-hold"],
    }
    (tmp_path / "heron.json").write_text(json.dumps(style))
    words = ("plan", "heron.json", "--class", "samurai", "--goal", "flying-kick")
    for flags in ((), ("--json",)):
        hidden = run(*words, *flags)
        assert (hidden.status, "choke" in hidden.out.lower()) == (0, False)
    assert "Choke Hold" in run(*words, "--with-secrets").out
