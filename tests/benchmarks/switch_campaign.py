"""Switching to a campaign of 500 styles and 100 characters, until all are listed (target 0.5 s)."""

from dataclasses import replace
from random import Random

from designer.rules import roll_npc, roll_style, standard_rulebook
from designer.storage.arrivals import add_bundle
from designer.storage.formats.any_file import Bundle
from designer.storage.library import Library
from tests.benchmarks.measuring import application, open_window, seconds, spread


def make_bundle():
    book = standard_rulebook()
    rng = Random(1)
    styles = [replace(roll_style(book, rng), id=f"s{number}") for number in range(500)]
    characters = [
        replace(roll_npc(book, rng, style, "monk", 7), id=f"c{style.id}") for style in styles[:100]
    ]
    return Bundle({"styles": styles, "characters": characters})


def switch(window, campaign):
    window.switch_to(campaign)
    while any(store.is_loading for store in window.workspace.stores):
        application().processEvents()
    window.repaint()


def main():
    window = open_window()
    small = window.campaign
    large = window.campaigns.create("Large")
    add_bundle(Library(large.folder, large.settings), make_bundle())
    for screen in ("Styles", "Characters"):
        large.settings.set("screen", screen)
        times = []
        for _ in range(7):
            times.append(seconds(lambda: switch(window, large)))
            assert len(window.workspace.characters.things) == 100
            switch(window, small)
        print(f"To its {screen} screen: {spread(times)}")
    window.close()


if __name__ == "__main__":
    main()
