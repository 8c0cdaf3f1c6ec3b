"""Breaks rules of the combat engine one at a time, in a copy, and counts those that tests notice.

Run `uv run python -m tests.tools.switch_off_rules [WORDS OF A RULE...]`. Each row of the JSON file
has a rule, its file from `rules/combat/`, some text of that file, and what to put in its place.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
RULES = json.loads(Path(__file__).with_name("rules_to_switch_off.json").read_text())
TESTS = [f"tests/rules/{each}" for each in ("combat", "fighters", "fights", "odds")]
TESTS_FAILED = 1


def run_tests(copy):
    command = [sys.executable, "-B", "-m", "pytest", "-x", "-n0", *TESTS]
    return subprocess.run(command, cwd=copy, capture_output=True, check=False).returncode


def is_noticed(copy, file, old, new):
    path = copy / "designer/rules/combat" / file
    source = path.read_text(encoding="utf-8")
    assert old in source, f"{file} no longer has {old!r}"
    broken = source.replace(old, new, 1)
    compile(broken, file, "exec")
    path.write_text(broken, encoding="utf-8")
    status = run_tests(copy)
    path.write_text(source, encoding="utf-8")
    return status == TESTS_FAILED


def main(*words):
    chosen = [row for row in RULES if not words or any(word in row[0] for word in words)]
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in ("designer", "resources", "tests"):
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        assert run_tests(copy) == 0, "The tests fail with every rule on."
        missed = [rule for rule, *change in chosen if not is_noticed(copy, *change)]
    for rule in missed:
        print(f"Not noticed: {rule}")
    print(f"The tests noticed {len(chosen) - len(missed)} of {len(chosen)}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
