"""Worked cases, made by enumerating die faces from the rules and not by this code."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "cases"


def load_cases(name):
    lines = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [
        pytest.param(json.loads(line), id=f"{name}-{number}")
        for number, line in enumerate(lines, 1)
    ]


CASES = [*load_cases("attack-counts"), *load_cases("rounds")]


def test_every_case_is_here():
    assert len(CASES) == 81 + 32


@pytest.mark.parametrize("case", CASES)
def test_the_result_matches_exactly(run, tmp_path, case):
    (tmp_path / "case.json").write_text(json.dumps(case["scenario"]), encoding="utf-8")
    (result,) = run("round", "case.json", "--json").json
    assert {key: result[key] for key in case["expect"]} == case["expect"]
    assert sum(map(Fraction, result["damage"].values())) == 1
