"""Breaks the code one place at a time, in a copy, and counts the breaks that the tests notice.

`switch_off PACKAGE... --count 30 --seed 1` makes the condition of one `if` or `elif` false, for a
random sample of them in each package. That needs a system with `fork`.

`switch_off --rules [WORDS...]` breaks rules of the combat engine. Each row of the JSON file has a
rule, its file from `rules/combat/`, some text of that file, and what to put in its place.
"""

import argparse
import ast
import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
RULES = json.loads(Path(__file__).with_name("rules_to_switch_off.json").read_text())
RULE_TESTS = [f"tests/rules/{each}" for each in ("combat", "fighters", "fights", "odds")]
PACKAGE_TESTS = [
    *(f"tests/{each}" for each in ("exchange", "printing", "storage", "cli", "released")),
    *(f"tests/ui/test_{each}.py" for each in ("one_sheet", "printers", "print_dialog")),
]
PYTEST = [sys.executable, "-m", "pytest", "-n0", "-qq", "--tb=no"]
PLUGIN = "tests.tools.switch_off_plugin"
TESTS_FAILED = 1


def copy_project(copy):
    for part in ("designer", "resources", "tests"):
        shutil.copytree(ROOT / part, copy / part)
    shutil.copy(ROOT / "pyproject.toml", copy)


def run_rule_tests(copy):
    command = [*PYTEST, "-x", "-m", "long or not long", *RULE_TESTS]
    return subprocess.run(command, cwd=copy, capture_output=True, check=False).returncode


def rewrite(path, source):
    path.write_text(source, encoding="utf-8")
    # Python would trust compiled code of the same size and second.
    for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
        compiled.unlink()


def is_rule_noticed(copy, file, old, new):
    path = copy / "designer/rules/combat" / file
    source = path.read_text(encoding="utf-8")
    broken = source.replace(old, new, 1)
    compile(broken, file, "exec")
    rewrite(path, broken)
    status = run_rule_tests(copy)
    rewrite(path, source)
    return status == TESTS_FAILED


def switch_off_rules(copy, words):
    for rule, file, old, _ in RULES:
        source = (copy / "designer/rules/combat" / file).read_text(encoding="utf-8")
        assert old in source, f"{rule}: {file} no longer has {old!r}"
    assert run_rule_tests(copy) == 0, "The tests fail with every rule on."
    chosen = [row for row in RULES if not words or any(word in row[0] for word in words)]
    missed = [rule for rule, *change in chosen if not is_rule_noticed(copy, *change)]
    for rule in missed:
        print(f"Not noticed: {rule}")
    print(f"The tests noticed {len(chosen) - len(missed)} of {len(chosen)}.")


def fit_switches(copy, path):
    """Pass each condition in a file through the plugin's `switch`, and return their names."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and ast.unparse(node.test) != "TYPE_CHECKING":
            name = f"{path.relative_to(copy)}:{node.lineno}: if {ast.unparse(node.test)}"
            node.test = ast.Call(ast.Name("_switch"), [ast.Constant(name), node.test], [])
            names.append(name)
    is_future = [getattr(node, "module", "") == "__future__" for node in tree.body]
    start = is_future.index(True) + 1 if any(is_future) else 1
    tree.body.insert(start, ast.parse(f"from {PLUGIN} import switch as _switch").body[0])
    rewrite(path, ast.unparse(tree))
    return names


def switch_off_ifs(copy, arguments):
    samples = {}
    for package in arguments.packages:
        paths = sorted(copy.joinpath("designer", *package.split(".")).rglob("*.py"))
        names = [name for path in paths for name in fit_switches(copy, path)]
        assert names, f"designer.{package} is not a package with an `if` in it."
        count = min(arguments.count, len(names))
        samples[package] = sorted(random.Random(arguments.seed).sample(names, count))
    plan = {"samples": samples, "seconds": arguments.seconds}
    (copy / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    command = [*PYTEST, "-p", PLUGIN, f"--basetemp={copy / 'temp'}", *arguments.tests]
    sys.exit(subprocess.run(command, cwd=copy, check=False).returncode)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", metavar="PACKAGE", help="such as storage")
    parser.add_argument("--count", type=int, default=30, help="how many to try in each package")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=15, help="of tests, before it is a miss")
    parser.add_argument("--tests", nargs="+", default=PACKAGE_TESTS, metavar="PATH")
    parser.add_argument("--rules", nargs="*", metavar="WORDS", help="only rules with these words")
    arguments = parser.parse_args()
    if bool(arguments.packages) == (arguments.rules is not None):
        parser.error("Give either packages or --rules.")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        copy_project(copy)
        if arguments.packages:
            switch_off_ifs(copy, arguments)
        else:
            switch_off_rules(copy, arguments.rules)


if __name__ == "__main__":
    main()
