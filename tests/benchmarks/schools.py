"""Founding a town and printing its folio, and a school's edits among 500 characters."""

from dataclasses import replace
from functools import partial

from PySide6.QtTest import QTest

from designer.printing.folio import make_folio
from designer.printing.options import PrintOptions
from designer.rules.characters.school import list_schools
from designer.ui.styles import school_edits
from tests.benchmarks.measuring import SCRATCH, open_window, seconds, spread
from tests.printing.reading import print_pdf
from tests.ui.driving import dialog_of, press, settle

CHARACTERS = 500


def main():
    window = open_window()
    workspace = window.workspace
    screen = window.screens.styles

    def found():
        press(dialog_of(window), "Roll")
        while not workspace.characters.things:
            QTest.qWait(5)

    screen.found_schools()
    print(f"Founding three schools: {seconds(found):.2f} s")
    schools = list_schools(screen.list.selected, workspace.characters.things.values())
    folio = make_folio(workspace.book, schools, "book", with_secrets=True)
    printing = partial(print_pdf, SCRATCH / "folio.pdf", folio, PrintOptions(sides="fold"))
    print(f"Their folio: {seconds(printing):.2f} s")

    school, other, _ = schools
    count = CHARACTERS - len(workspace.characters.things)
    crowd = [replace(other.students[0], id=f"extra-{number}") for number in range(count)]
    workspace.characters.save("Add", crowd)

    def show(style):
        screen.reveal([style.id])
        settle()

    def rename(name):
        sheet = workspace.characters.things[school.master.id]
        workspace.characters.save("Type the name", [replace(sheet, name=name)], typing=True)
        settle()

    def update():
        style = workspace.styles.things[school.style.id]
        school_edits.update_npcs(workspace, school_edits.find_schools(workspace, [style]))

    styles = [schools[0].style, schools[2].style] * 10
    print("Showing a school of 4:", spread([seconds(partial(show, each)) for each in styles]))
    print(f"Showing a school of {count + 4}: {seconds(partial(show, other.style)):.2f} s")
    show(school.style)
    window.screens.reveal(window.screens.characters, school.master.id)
    settle()
    names = ["W" * length for length in range(1, 21)]
    print("A letter of a master's name:", spread([seconds(partial(rename, n)) for n in names]))
    style = workspace.styles.things[school.style.id]
    workspace.styles.save("Edit", [style.adding("feint", "ironskin")])
    print(f"Bringing 4 NPCs up to date: {seconds(update):.2f} s")
    window.close()


if __name__ == "__main__":
    main()
