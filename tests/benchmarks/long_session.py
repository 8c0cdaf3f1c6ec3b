"""An hour's work, as 1,800 edits at one every two seconds. Memory should be flat."""

import gc
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.measuring import open_window
from tests.ui.driving import dialog_of, edit_page, pick, settle

ROUNDS, EDITS_A_ROUND = 150, 12


def megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20


def main():
    window, seen = open_window(), []
    styles, characters, combat = (
        window.screens.styles,
        window.screens.characters,
        window.screens.combat,
    )
    characters.add_sample()
    for number in range(ROUNDS):
        window.screens.show_screen(styles)
        styles.roll()
        styles.edit("maneuvers")
        pick(wizard := dialog_of(window), "feint", "feint", "fall")
        wizard.done(0)
        styles.add("Edit", [replace(styles.current, notes=str(number))])
        styles.show_odds()
        combat.odds.attacker.level.setValue(number % 20 + 1)
        settle()
        window.screens.show_screen(characters)
        edit_page(characters).form.numbers["level"].setValue(number % 9 + 3)
        characters.open_character.set("Notes", notes=str(number))
        edit_page(characters).slider.setValue(number % 20 + 1)
        settle()
        window.screens.show_screen(styles)
        styles.delete()
        settle()
        if (number + 1) % (ROUNDS // 6) == 0:
            seen.append(f"{megabytes():.0f}")
    print(f"MB after each {ROUNDS * EDITS_A_ROUND // 6} edits: {', '.join(seen)}")


if __name__ == "__main__":
    main()
