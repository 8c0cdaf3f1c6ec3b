"""Marking a secret of a school, in a campaign of 500 characters."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

from designer.storage.library import Library
from designer.storage.settings import Settings
from tests.samples import SECRET_SCHOOL, adept

CHARACTERS = 500
OPEN = replace(SECRET_SCHOOL, secrets=(), secret_notes="")


def time_marking(students):
    with tempfile.TemporaryDirectory() as name:
        library = Library(Path(name), Settings(Path(name)))
        library.styles.put({OPEN.id: OPEN})
        styles = [OPEN] * students + [library.book.styles["karate"]] * (CHARACTERS - students)
        everyone = [adept("monk", 7, style, id=f"c{at}") for at, style in enumerate(styles)]
        library.characters.put({each.id: each for each in everyone})
        began = time.perf_counter()
        with library.history.step("Mark a secret"):
            library.styles.put({OPEN.id: SECRET_SCHOOL})
        print(f"{students} of them its students: {time.perf_counter() - began:.2f} s (target 0.5)")


if __name__ == "__main__":
    for count in (25, 100, CHARACTERS):
        time_marking(count)
