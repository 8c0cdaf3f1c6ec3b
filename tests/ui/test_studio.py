import pytest
from PySide6.QtPrintSupport import QPrinterInfo

from designer.rules import Style
from designer.ui.studio.sources import StyleSource
from tests.printing.pieces import make_piece
from tests.printing.reading import read_pdf
from tests.ui.driving import choose, click, dialog_of, enter, press, said, settle


def open_studio(window):
    press(window, "Print…")
    return dialog_of(window)


@pytest.fixture
def studio(window):
    window.screens.styles.reveal(["karate"])
    return open_studio(window)


def test_the_preview_follows_the_options_and_matches_the_pdf(studio, qtbot, user, tmp_path):
    choose(studio.panel.kind, "Deck of all")
    choose(studio.panel.sides, "Two-sided, flip on long")
    qtbot.waitUntil(lambda: studio.preview.count.text() == "10 pages on 5 sheets, 37 cards")
    user.path = tmp_path / "deck"
    press(studio, "Save as PDF…")
    qtbot.waitUntil(lambda: "Saved" in studio.status.text())
    assert len(read_pdf(tmp_path / "deck.pdf")) == 10


def test_each_kind_keeps_its_own_sides(studio):
    assert studio.panel.options.sides == "long-edge"
    choose(studio.panel.sides, "Fold-over")
    choose(studio.panel.kind, "Player's handout")
    assert studio.panel.options.sides == "fronts"
    choose(studio.panel.kind, "Style card")
    assert studio.panel.options.sides == "fold"


def test_the_studio_says_what_takes_more_than_one_card(window, qtbot, monkeypatch):
    pieces = [make_piece("Ant", 1), make_piece("Bee", 2), make_piece("Cat", 3)]
    monkeypatch.setattr(StyleSource, "make_pieces", lambda *_: pieces)
    window.screens.styles.reveal(["karate"])
    studio = open_studio(window)
    choose(studio.panel.sides, "Fronts only")
    qtbot.waitUntil(lambda: studio.preview.count.text() == "2 pages, 6 cards")
    assert "“Bee” and 1 other take more than one card, because only fronts" in said(studio.notes)
    press(studio, "Use both sides")
    qtbot.waitUntil(lambda: studio.preview.count.text() == "2 pages on 1 sheet, 4 cards")
    assert "“Cat” takes 2 cards, even with both sides used" in said(studio.notes)
    pieces.pop()
    choose(studio.panel.sides, "Fold-over")
    qtbot.waitUntil(lambda: studio.preview.count.text() == "1 page, 2 cards")
    assert not studio.notes.isVisible()


def test_zoom(studio):
    fitted = studio.preview.view.zoom
    click(studio.preview.zoom_in)
    assert studio.preview.view.zoom > fitted
    press(studio, "Actual size")
    assert studio.preview.view.zoom == pytest.approx(1)


def test_settings_and_the_offset_are_remembered(studio, start):
    choose(studio.panel.kind, "Maneuver deck")
    choose(studio.panel.card_size, "Index card, 4")
    assert not studio.panel.calibrate.isVisible()
    click(studio.panel.more)
    click(studio.panel.calibrate)
    assert studio.preview.count.text() == "2 pages on 1 sheet"
    enter(studio.panel.lengths["back_offset_x"], 2)
    panel = open_studio(start()).panel
    assert (panel.kind.chosen, panel.options.size, panel.options.back_offset_x) == (
        "deck",
        "4x6",
        2,
    )


def test_a_selection_or_the_whole_library(window):
    window.screens.styles.reveal(["karate", "jujutsu"])
    studio = open_studio(window)
    choose(studio.panel.kind, "Maneuver deck")
    while studio.preview.runner.is_running:
        click(studio.preview.fit)
    assert sum(page.cards for page in studio.preview.pages) == 6 + 11
    choose(studio.panel.scope, "The whole library")
    while studio.preview.runner.is_running:
        click(studio.preview.fit)
    assert sum(page.cards for page in studio.preview.pages) == 6 + 11 + 8 + 6


def test_cancelling_a_long_job(studio, user, tmp_path):
    choose(studio.panel.kind, "Deck of all")
    enter(studio.panel.copies, 99)
    user.path = tmp_path / "old.pdf"
    user.path.write_text("older")
    press(studio, "Save as PDF…")
    assert studio.progress.isVisible()
    press(studio, "Cancel")
    assert {path.name for path in tmp_path.iterdir()} == {"home", "old.pdf"}
    assert user.path.read_text() == "older"


def test_bad_input_gets_its_cause(studio, user, tmp_path):
    user.path = tmp_path / "nowhere" / "a.pdf"
    press(studio, "Save as PDF…")
    assert "no such file or folder" in user.errors[0]
    click(studio.panel.more)
    enter(studio.panel.lengths["margin"], 95)
    assert "leave no room" in studio.preview.view.message
    assert not studio.to_pdf.isEnabled()


def test_with_no_printer_a_pdf_is_offered(studio, qtbot, user, tmp_path, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    user.path = tmp_path / "a.pdf"
    click(studio.to_printer)
    qtbot.waitUntil(user.path.exists)
    assert user.asked == ["No printer was found."]


def test_a_missing_glyph_is_warned_of_before_printing(window):
    window.screens.styles.add("Add", [Style("\U0010fffd", "hard", "kick", id="odd")])
    assert "No font" in said(open_studio(window).notes)


def test_the_full_wording_is_offered_for_a_style_card(studio, qtbot, user, tmp_path):
    full_wording = studio.panel.switches["full_wording"]
    click(full_wording)
    user.path = tmp_path / "full"
    press(studio, "Save as PDF…")
    qtbot.waitUntil(lambda: "Saved" in studio.status.text())
    assert "Hit: Your next to-hit roll" in read_pdf(tmp_path / "full.pdf")[0].text
    choose(studio.panel.kind, "Maneuver deck")
    assert not full_wording.isEnabled()


def test_more_options_fit_beside_the_preview(studio):
    press(studio, "More options")
    settle()
    assert studio.panel.width() >= studio.panel.minimumSizeHint().width()
    assert studio.panel.visibleRegion().boundingRect().width() == studio.panel.width()
