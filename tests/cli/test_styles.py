import os
import subprocess
import sys

import pytest

from designer.cli import qt_check
from designer.rules import is_legal
from designer.storage import read_style, style_from_json, write_style
from tests.printing.reading import read_pdf
from tests.samples import IRON_CRANE


def test_check_gives_the_public_keys(run):
    write_style("crane.json", IRON_CRANE)
    result = run("check", "crane.json", "--json", "karate")
    assert result.status == 0
    assert result.json[0] == {
        "name": "Iron Crane",
        "armor_class": 8,
        "attacks": 2,
        "damage": "1d8",
        "body_part": "Foot",
        "problems": [],
    }
    assert set(result.json[1]["problems"][0]) == {"code", "severity", "message"}


def test_check_prints_every_style_whatever_fails(run):
    write_style("gap.json", IRON_CRANE.dropping("circle-kick"))
    assert run("check", "gap.json", "karate").status == 1
    result = run("check", "missing.json", "gap.json", "karate")
    assert (result.status, len(result.out.splitlines())) == (2, 2)
    assert "missing.json" in result.err
    assert "no such file" in result.err


def test_roll(run, book, home):
    words = ("roll", "--seed", 7, "--count", 5, "--form", "soft", "--method", "lock", "--json")
    styles = [style_from_json(line) for line in run(*words).json]
    assert [(style.form, style.method) for style in styles] == [("soft", "lock")] * 5
    assert all(is_legal(book, style) for style in styles)
    assert set(run(*words).json[0]["rolls"]) == {"weapons", "principal", "other"}
    assert run(*words).out == run(*words).out
    assert not home.exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("roll --method mental", "--method must be kick"),
        ("roll --count 0", "from 1"),
        ("check karat", "neither a file nor one of karate"),
        ("check .", "folder"),
        ("chekc", "no such file or command"),
        ("cards karate", "-o OUT.pdf"),
        ("cards -o a.pdf", "at least one style"),
        ("cards karate -o nowhere/a.pdf", "no such file or folder"),
        ("cards karate -o .", "folder"),
        ("cards karate -o a.pdf --margin 95", "no room"),
        ("cards karate -o a.pdf --gap nan", "gap must be"),
        ("cards karate --printer nonesuch", "no printer"),
    ],
)
def test_bad_input_exits_2_with_the_cause(run, qapp, tmp_path, words, cause):
    result = run(*words.split())
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.err


def test_cards_takes_the_studios_options(run, qapp, tmp_path):
    words = "cards karate --kind deck --size 4x6 --one-per-page --sides long-edge --copies 2"
    assert run(*words.split(), "-o", "a.pdf", "--json").json == [{"output": "a.pdf", "pages": 24}]
    assert read_pdf(tmp_path / "a.pdf")[0].width == pytest.approx(101.6)
    assert run("cards", "--kind", "all-maneuvers", "--png", "--dpi", 40, "-o", "images").status == 0
    assert len(list((tmp_path / "images").iterdir())) == 37


def test_cards_needs_no_display(tmp_path):
    display_names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in display_names}
    command = [sys.executable, "-m", "designer", "cards", "karate", "-o", tmp_path / "a.pdf"]
    subprocess.run(command, env=bare, check=True)
    assert "Eagle Claw" in read_pdf(tmp_path / "a.pdf")[0].text


def test_other_commands_do_not_import_qt():
    code = "from designer.cli import *; import sys; main(['check', 'karate']); main(['roll'])\n"
    code += "print(any('PySide' in name for name in sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("False\n")


def test_the_windows_frame_imports_no_rules():
    code = "import designer.cli, designer.ui.app, sys; print('designer.rules.book' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_missing_libraries_are_named_with_the_command_that_installs_them(run, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(qt_check, "_can_load", lambda library: "icccm" not in library)
    monkeypatch.setattr("shutil.which", lambda program: program == "apt-get")
    result = run()
    assert result.status == 2
    assert "libxcb-icccm.so.4" in result.err
    assert "sudo apt-get install libxcb-icccm4\n" in result.err


def test_cards_never_replaces_the_styles_own_file(run, qapp, tmp_path):
    write_style(tmp_path / "crane.json", IRON_CRANE)
    result = run("cards", "crane.json", "-o", tmp_path / "crane.json")
    assert (result.status, read_style(tmp_path / "crane.json")) == (2, IRON_CRANE)


def test_cards_are_brief_unless_the_full_wording_is_asked_for(run, qapp, tmp_path):
    run("cards", "karate", "-o", tmp_path / "brief.pdf")
    run("cards", "karate", "--full-wording", "-o", tmp_path / "full.pdf")
    assert "Hit: Your next to-hit roll" not in read_pdf(tmp_path / "brief.pdf")[0].text
    assert "Hit: Your next to-hit roll" in read_pdf(tmp_path / "full.pdf")[0].text
