from tests.ui.driving import choose, dialog_of, enter, press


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
