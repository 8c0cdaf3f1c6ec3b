"""Reading: ten times the input should cost ten times as much; a refusal under 1 s and 300 MB."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

from designer.exchange import read_styles
from designer.exchange.creatures import read_foes
from designer.exchange.text_files import read_text_file
from designer.rules import InputError, roll_style, standard_rulebook
from designer.storage import FileError
from designer.storage.formats.any_file import read_any
from tests.benchmarks.measuring import SCRATCH, peak_megabytes, seconds
from tests.exchange.test_nothing_is_lost import type_style
from tests.office_files import REFUSED

HEAD = (
    '{"format": "style-designer/style", "version": 1, "name": '
    '"A", "form": "hard", "method": "kick", "x": '
)
TOO_MUCH = {
    "size.json": lambda: " " * 21_000_000,
    "nesting.json": lambda: "[" * 400_000,
    "lists.json": lambda: HEAD + "[" + "[]," * 6_000_000 + "1]}",
    "text.json": lambda: HEAD + '1, "notes": "' + "n" * 19_000_000 + '"}',
    "cut.json": lambda: HEAD + '1, "notes": "' + "n" * 990_000,
    "dice.json": lambda: HEAD + '1, "stats": {"damage": "999999d999999"}}',
    "long.txt": lambda: "AC 7\n" * 3_000_000,
}
TEXTS = {
    "stat blocks": (Path(__file__).parents[1] / "cases/typed-styles.txt").read_text() + "\n",
    "prose": "The old master spoke of the kick, and of the soft style, at some length.\n" * 12,
    "one line": "Lock 1, what, " * 60,
    "labels": "Name\n" * 150,
    "quotes": 'Name,AC,Damage\n"a,7,d6\n' * 35,
    "unknown maneuvers": "X (hard, kick): Kick 1\nManeuvers:\n" + "Tiger Fsit\n" * 60,
}


def type_notes(book, count):
    """Return that many different styles, each in a layout of its own."""
    rng = Random(1)
    styles = [roll_style(book, rng) for _ in range(count)]
    return "\n\n".join(type_style(rng, f"School {n}", style) for n, style in enumerate(styles))


def main():
    book = standard_rulebook()
    makers = {name: make for name, (make, _) in REFUSED.items()}
    for name, make in {**makers, **TOO_MUCH}.items():
        content = make()
        path = SCRATCH / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        del content

        def refuse(path=path):
            with suppress(FileError, InputError):
                (read_any if path.suffix == ".json" else read_text_file)(path)
                raise AssertionError(path)

        print(f"Refusing {name}: {seconds(refuse):.2f} s, peak {peak_megabytes():.0f} MB")
    for name, text in TEXTS.items():
        small, large = (seconds(lambda t=text * n: read_styles(book, t)) for n in (20, 200))
        print(
            f"{name}: {len(text) // 5} kB in {large:.2f} s, {large / small:.1f} times a tenth of it"
        )
    for column in ("Body part", "Secrets"):
        table = f'Name,Form,Method,{column}\nOx,Hard,Kick,"Hand,{" " * 90_000},Foot"'
        taken = seconds(lambda text=table: read_styles(book, text))
        print(f"90,000 spaces in a cell of {column}: {taken:.2f} s")
    notes = type_notes(book, 8500)
    for length in (180_000, 1_800_000):
        taken = seconds(lambda text=notes[:length]: read_styles(book, text))
        print(f"notes that never repeat: {length // 1000} kB in {taken:.2f} s")
    line = 'Ghouls {} (4): AC 6; MV 9"; HD 2; hp 11 each; #AT 3; Dmg 1-3/1-3/1-6; SA chill; AL CE\n'
    for count in (1, 200, 2000):
        lines = "".join(map(line.format, range(count)))
        print(f"{count} stat lines: {seconds(lambda text=lines: read_foes(book, text)):.3f} s")
    times = []
    for count in (500, 5000):
        styles = [json.loads(HEAD + "1}")] * count
        (path := SCRATCH / "c.json").write_text(
            json.dumps({"format": "style-designer/campaign", "version": 1, "styles": styles})
        )
        times.append(seconds(lambda p=path: read_any(p)))
    print(
        f"A campaign of 5,000 styles: {times[1]:.2f} s, "
        f"{times[1] / times[0]:.1f} times a tenth of it"
    )


if __name__ == "__main__":
    main()
