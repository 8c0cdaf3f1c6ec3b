"""Weapons by their other names, and older house weapons, on the command line."""

import json

import pypdfium2

from designer.exchange import read_styles
from designer.storage import read_scenario
from tests.storage.test_own_weapons import FOLDER


def write_scenario(path, **attacker):
    keys = {
        "attacker": {"class": "bushi", "level": 1, "style": "karate", **attacker},
        "target": {"armor_class": 5, "hit_dice": "2"},
        "plan": ["weapon"],
    }
    path.write_text(json.dumps(keys))
    return path


def test_a_scenario_reads_any_name_of_a_weapon(tmp_path):
    for written, meant in (("No-dachi", "two-handed-sword"), ("Yari:thrown", "spear:thrown")):
        path = write_scenario(tmp_path / "round.json", weapon=written)
        assert read_scenario(path).attacker.weapon == meant


def test_a_scenario_keeps_to_the_house_tanto_of_its_style(tmp_path):
    style = json.loads((FOLDER / "style.json").read_text())
    path = write_scenario(tmp_path / "round.json", weapon="Tanto", style=style)
    assert read_scenario(path).attacker.weapon == "tanto"


def test_cards_show_an_older_house_katana_beside_the_printed_one(qapp, run, tmp_path):
    plain = {"name": "Plain", "form": "hard", "method": "weapon", "weapons": ["katana"]}
    (tmp_path / "plain.json").write_text(
        json.dumps({"format": "style-designer/style", "version": 1, **plain})
    )
    run("cards", FOLDER / "style.json", "plain.json", "-o", "cards.pdf")
    with pypdfium2.PdfDocument(tmp_path / "cards.pdf") as pages:
        text = " ".join(page.get_textpage().get_text_bounded() for page in pages)
    assert "Katana 2d6/2d8" in text
    assert "Katana 1d10/1d12" in text


def test_an_import_reads_the_whole_list_only_among_the_weapons(book):
    notes = "Red Ox (Hard, Strike)\nWeapons: no-dachi, yari\nManeuvers: Iron Fist, Hammer Blow"
    [style] = read_styles(book, notes).styles
    assert style.weapons == ("two-handed-sword", "spear")
    [style] = read_styles(book, "Red Ox (Hard, Strike): Iron Fist, club, fu").styles
    assert style.weapons == ()
