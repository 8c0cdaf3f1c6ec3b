from dataclasses import replace

from PySide6.QtWidgets import QApplication

from tests.ui.driving import choose, click, dialog_of, enter, open_share, press


def open_dialog(window):
    window.screens.show_screen(window.screens.characters)
    press(window.screens.characters, "Roll NPCs…")
    return dialog_of(window)


def test_several_schools_give_a_fighter_each(window):
    dialog = open_dialog(window)
    assert dialog.students.isVisible()
    dialog.picker.list.select(["karate", "jujutsu", "kung-fu"])
    assert not dialog.students.isVisible()
    enter(dialog.level, 4)
    press(dialog, "Roll")
    rolled = window.workspace.characters.things.values()
    assert sorted((each.style_in_use, each.level) for each in rolled) == [
        ("jujutsu", 4),
        ("karate", 4),
        ("kung-fu", 4),
    ]


def test_the_culture_is_used_and_remembered(window, book):
    dialog = open_dialog(window)
    choose(dialog.culture, "Korean")
    press(dialog, "Roll")
    given_names = {each.name.split()[-1] for each in window.workspace.characters.things.values()}
    assert len(given_names) == 4
    assert given_names <= set(book.names.cultures["korean"].people)
    assert open_dialog(window).culture.currentText() == "Korean"


def test_each_selected_character_is_copied_as_a_paragraph(window, user):
    press(open_dialog(window), "Roll")
    window.screens.characters.list.selectAll()
    dialog = open_share(window, "A post")
    click(dialog.with_rules)
    press(dialog, "Copy the post")
    paragraphs = QApplication.clipboard().text().split("\n\n")
    names = [each.name for each in window.screens.characters.list.selected]
    assert [paragraph.split(" (")[0] for paragraph in paragraphs] == names
    assert len(names) == 4
    assert not user.asked


def test_more_students_of_a_school_do_not_bring_a_second_master(window, book):
    school = replace(book.styles["karate"], id="crane", name="Crane", master="Wu")
    window.screens.styles.add("Add", [school])
    for _ in range(2):
        dialog = open_dialog(window)
        dialog.picker.list.select(["crane"])
        press(dialog, "Roll")
    names = [each.name for each in window.workspace.characters.things.values()]
    assert (names.count("Wu"), len(names)) == (1, 7)
    assert "Wu has a sheet already" in window.statusBar().currentMessage()
