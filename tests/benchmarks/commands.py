"""Each command in a process of its own, on a small input and on a large one. Median of 3."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from designer.rules import standard_rulebook
from tests.benchmarks.measuring import SCRATCH, seconds
from tests.benchmarks.read_files import type_notes
from tests.benchmarks.start_up import fill

CASES = Path(__file__).parents[1] / "cases"
STAT_LINE = 'Ghouls (4): AC 6; MV 9"; HD 2; hp 11 each; #AT 3; Dmg 1-3/1-3/1-6\n'


def write_inputs():
    fill(SCRATCH / "library")
    for name, key in (("rounds", "scenario"), ("duels", "duel")):
        first, *_ = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        (SCRATCH / f"{key}.json").write_text(json.dumps(json.loads(first)[key]))
    for count in (1, 1000):
        notes = type_notes(standard_rulebook(), count)
        (SCRATCH / f"notes-{count}.txt").write_text(notes, encoding="utf-8")
        (SCRATCH / f"foes-{count}.txt").write_text(STAT_LINE * count)


def run(words):
    environment = os.environ | {"STYLE_DESIGNER_HOME": str(SCRATCH / "library")}
    command = [sys.executable, "-m", "designer", *words.split()]
    done = subprocess.run(command, cwd=SCRATCH, env=environment, capture_output=True, check=False)
    assert done.stdout, done.stderr


def main():
    write_inputs()
    many_styles = " ".join(f"library/styles/{number}.json" for number in range(1000))
    for words in (
        "check karate",
        f"check {many_styles}",
        "roll",
        "roll --count 1000",
        "export karate --to markdown --with-rules",
        "import notes-1.txt",
        "import notes-1000.txt",
        "import --foes foes-1.txt",
        "import --foes foes-1000.txt",
        "plan karate --class samurai --goal eagle-claw",
        "round scenario.json --best",
        "duel duel.json",
        "duel duel.json --runs 500000",
        "cards karate -o cards.pdf",
    ):
        print(f"{words[:50]}: {median(seconds(lambda w=words: run(w)) for _ in range(3)):.2f} s")
    whole_library = seconds(lambda: run("cards --library -o cards.pdf"))
    print(f"cards --library, of 5,000 styles, once: {whole_library:.1f} s")


if __name__ == "__main__":
    main()
