"""Usage: start-bundle.py PROGRAM. On any system, it must open its window and print a card."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STYLE = Path(__file__).resolve().parents[1] / "tests" / "formats" / "v1" / "style.json"
MOST_SECONDS = 120


def open_window(program, home):
    """The style is added to the library only once the window is up."""
    app = subprocess.Popen([program, STYLE])
    deadline = time.monotonic() + MOST_SECONDS
    try:
        while not list(home.glob("styles/*.json")):
            if app.poll() is not None:
                sys.exit(f"The app ended with status {app.returncode}.")
            if time.monotonic() > deadline:
                sys.exit("The app never took in the style.")
            time.sleep(0.5)
    finally:
        app.kill()
        app.wait()
    log = home / "errors.log"
    if log.exists():
        sys.exit(log.read_text(encoding="utf-8"))
    print("The window opened.")


def print_card(program, home):
    pdf = home / "karate.pdf"
    subprocess.run([program, "cards", "karate", "-o", pdf], check=True, timeout=MOST_SECONDS)
    if b"Alegreya" not in pdf.read_bytes():
        sys.exit("The card lacks the font of its heading.")
    print("A card was printed.")


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    os.environ["STYLE_DESIGNER_HOME"] = folder
    bundled_program = Path(sys.argv[1]).resolve()
    open_window(bundled_program, Path(folder))
    print_card(bundled_program, Path(folder))
