"""From a cold second process to its exit, having handed a file to the window. Target: under 1 s."""

import os
import subprocess
import sys
import time

from designer.rules import Style
from designer.storage import write_style
from tests.benchmarks.measuring import SCRATCH, seconds, spread

RUNS = 15


def wait_for(is_there):
    deadline = time.monotonic() + 60
    while not is_there():
        assert time.monotonic() < deadline, "The window did not take the file."
        time.sleep(0.01)


def main():
    home = SCRATCH / "home"
    os.environ["STYLE_DESIGNER_HOME"] = str(home)
    os.environ["XDG_RUNTIME_DIR"] = str(SCRATCH)
    # As an installed app has it: with its bytecode kept.
    os.environ["PYTHONDONTWRITEBYTECODE"] = ""
    os.environ["PYTHONPYCACHEPREFIX"] = str(SCRATCH / "pyc")
    commands = []
    for number in range(RUNS + 1):
        path = SCRATCH / f"{number}.json"
        write_style(path, Style(id=f"s{number}", name=f"S{number}", form="hard", method="kick"))
        commands.append([sys.executable, "-m", "designer", str(path)])
    times = []
    with subprocess.Popen(commands[0]) as window:
        try:
            wait_for((home / "styles" / "s0.json").exists)
            for number, command in enumerate(commands[1:], start=1):
                times.append(seconds(lambda c=command: subprocess.run(c, check=True)))
                wait_for((home / "styles" / f"s{number}.json").exists)
        finally:
            window.kill()
    print(f"A second start: {spread(times)}")


if __name__ == "__main__":
    main()
