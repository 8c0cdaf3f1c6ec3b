"""What `uv run` installs is pinned, and `.ci/pins.py` keeps it so."""

import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path
from runpy import run_path

import pytest

ROOT = Path(__file__).parents[1]
SCRIPT = ROOT / ".ci" / "pins.py"
TEXT = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
PROJECT = tomllib.loads(TEXT)
replace_pins = run_path(str(SCRIPT))["replace_pins"]
make_pin = run_path(str(SCRIPT))["make_pin"]


def test_each_dependency_has_one_exact_pin():
    pins = PROJECT["tool"]["uv"]["constraint-dependencies"]
    names = [re.fullmatch(r"([a-z0-9-]+)==[\w.]+", pin)[1] for pin in pins]
    groups = [PROJECT["project"]["dependencies"], *PROJECT["dependency-groups"].values()]
    for group in groups:
        for requirement in group:
            assert names.count(re.match(r"[\w-]+", requirement)[0].lower()) == 1, requirement


def test_pip_gets_the_pinned_minor_version_of_qt():
    minor = int(re.search(r'"pyside6-essentials==6\.(\d+)', TEXT)[1])
    assert f"PySide6-Essentials>=6.{minor},<6.{minor + 1}" in PROJECT["project"]["dependencies"]


def test_new_pins_replace_the_old_and_nothing_else():
    pins = ["pytest==99", "setuptools==98"]
    moved = tomllib.loads(replace_pins(replace_pins(TEXT, []), pins))
    lists = {"constraint-dependencies": pins, "build-constraint-dependencies": pins[1:]}
    tools = PROJECT["tool"] | {"uv": PROJECT["tool"]["uv"] | lists}
    assert moved == PROJECT | {"tool": tools}


@pytest.mark.parametrize("left_out", ["", "pluggy"])
def test_the_check_names_what_is_installed_but_not_pinned(tmp_path, left_out):
    pins = [make_pin(each.name, each.version) for each in distributions() if each.name != left_out]
    (tmp_path / "pyproject.toml").write_text(replace_pins(TEXT, pins), encoding="utf-8")
    (tmp_path / ".ci").mkdir()
    command = [sys.executable, shutil.copy(SCRIPT, tmp_path / ".ci"), "check"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == (1 if left_out else 0)
    assert re.findall(r"([\w-]+)==", result.stderr) == left_out.split()
