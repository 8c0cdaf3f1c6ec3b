"""Trash and Earlier Versions with 5,500 kept files: opening it, and searching by name."""

from tests.benchmarks.measuring import SCRATCH, application, open_window, seconds, spread
from tests.benchmarks.start_up import fill


def main():
    fill(SCRATCH / "trash")
    window = open_window()
    events = application().processEvents
    importer = window.view.importer
    print(f"Opening it: {1000 * seconds(lambda: (importer.show_history(), events())):.0f} ms")
    dialog = application().activeModalWidget()
    for name, text in (("The first search", "no such name"), ("A later one", "nor this")):
        turns = [seconds(lambda text=text: dialog.search.setText(text))]
        while dialog.reading.is_running:
            turns.append(seconds(events))
        print(f"{name}: {sum(turns):.2f} s in all. Between events: {spread(turns)}")


if __name__ == "__main__":
    main()
