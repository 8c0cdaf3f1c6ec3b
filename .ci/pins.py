"""Keeps the exact versions that `uv run` installs, which are pinned in `pyproject.toml`.

uv run --no-project .ci/pins.py move    pins the newest versions that the bounds allow
uv run .ci/pins.py check                fails if something is installed that is not pinned
"""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
OWN_NAME = "style-designer"


def make_pin(name: str, version: str) -> str:
    plain_name = re.sub(r"[-_.]+", "-", name).lower()
    return f"{plain_name}=={version}"


def replace_list(text: str, key: str, pins: list[str]) -> str:
    lines = "".join(f'    "{pin}",\n' for pin in pins)
    return re.sub(rf"^{key} = \[[^\]]*\]", f"{key} = [\n{lines}]", text, flags=re.MULTILINE)


def replace_pins(text: str, pins: list[str]) -> str:
    """Return the project's text with these pins. The same setuptools builds the project."""
    builders = [pin for pin in pins if pin.startswith("setuptools==")]
    text = replace_list(text, "constraint-dependencies", pins)
    return replace_list(text, "build-constraint-dependencies", builders)


def find_newest_pins() -> list[str]:
    """Return a pin for all that any group needs, on any system."""
    subprocess.run(["uv", "lock", "--upgrade"], cwd=PROJECT.parent, check=True)
    lock = tomllib.loads(PROJECT.with_name("uv.lock").read_text(encoding="utf-8"))
    packages = [package for package in lock["package"] if package["name"] != OWN_NAME]
    return [make_pin(package["name"], package["version"]) for package in packages]


def move_pins() -> None:
    text = PROJECT.read_text(encoding="utf-8")
    PROJECT.write_text(replace_pins(text, []), encoding="utf-8", newline="\n")
    try:
        text = replace_pins(text, find_newest_pins())
    finally:
        # If uv fails, this puts the old pins back.
        PROJECT.write_text(text, encoding="utf-8", newline="\n")
    print("The pins are moved. Run .ci/run before you commit them.")


def check_pins() -> None:
    project = tomllib.loads(PROJECT.read_text(encoding="utf-8"))
    pins = set(project["tool"]["uv"]["constraint-dependencies"])
    packages = [package for package in distributions() if package.name != OWN_NAME]
    installed = {make_pin(package.name, package.version) for package in packages}
    if unpinned := installed - pins:
        sys.exit(
            f"These are installed, but not pinned: {', '.join(sorted(unpinned))}.\n"
            "If the project needs them, run `uv run --no-project .ci/pins.py move`. "
            "If not, run `uv sync`."
        )
    print(f"All {len(installed)} installed packages are pinned.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["move"]:
            move_pins()
        case ["check"]:
            check_pins()
        case _:
            sys.exit(__doc__)
