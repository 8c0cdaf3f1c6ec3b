"""The manual's links lead somewhere, and its examples run."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from designer.cli import main
from designer.storage.any_file import read_any
from designer.ui.manual import read_manual_pages

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "resources" / "manual"


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", read_manual_pages()[page], re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("page", [ROOT / "README.md", *MANUAL.glob("*.md")], ids=lambda p: p.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_index_leads_to_every_page():
    assert set(read_manual_pages()) == {page.stem for page in MANUAL.glob("*.md")}


def test_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(MANUAL / "python.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_command_examples(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests/formats/v1/character.json", "kenji.json")
    shutil.copy(ROOT / "tests/formats/v1/foe.json", "tiger.json")
    for line in "".join(blocks("command-line", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line


def test_the_file_examples_open(tmp_path):
    names = []
    for block in blocks("files", "json"):
        (tmp_path / "example.json").write_text(block, encoding="utf-8")
        if '"format"' in block:
            names += [
                t.name for some in read_any(tmp_path / "example.json").things.values() for t in some
            ]
        elif '"sides"' in block:
            assert main(["duel", str(tmp_path / "example.json"), "--runs", "10"]) == 0
        else:
            assert main(["round", str(tmp_path / "example.json")]) == 0
    assert names[:3] == ["Iron Crane", "Kenji", "Lizard man"]
