"""The manual's links lead somewhere, its labels are the app's, and its examples run."""

import ast
import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from designer.cli import main
from designer.storage.formats.any_file import read_any
from designer.ui.manual import anchor_of, read_manual_pages

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "resources" / "manual"
# On these pages, bold type is kept for what the reader will find on the screen or on a card.
GUIDES = (
    "index",
    "styles",
    "printing",
    "characters",
    "combat",
    "encounters",
    "fights",
    "advice",
    "campaigns",
)
LABELS_PUT_TOGETHER_BY_THE_APP = {"Review"}


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", read_manual_pages()[page], re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("page", [ROOT / "README.md", *MANUAL.glob("*.md")], ids=lambda p: p.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *MANUAL.glob("*.md")], ids=lambda p: p.name)
def test_anchors_lead_to_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    broken = []
    for file, anchor in links:
        text = (page.parent / (file or page.name)).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.+)", text, re.MULTILINE)
        if anchor not in map(anchor_of, headings):
            broken.append(f"{file}#{anchor}")
    assert broken == []


@pytest.fixture(scope="module")
def app_labels():
    """Every string in the source, both whole and up to a comma, colon or bracket."""
    labels = set(LABELS_PUT_TOGETHER_BY_THE_APP)
    for path in (ROOT / "designer").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                text = node.value.replace("&", "").rstrip(".…")
                labels |= {text, re.split(r"[,:]| \(", text)[0]}
    return labels


@pytest.mark.parametrize("page", GUIDES)
def test_bold_words_are_the_apps_labels(page, app_labels):
    text = " ".join(read_manual_pages()[page].split())
    named = set()
    for bold in re.findall(r"\*\*(.+?)\*\*", text):
        named.update(bold.rstrip(".").split(" > "))
    assert named
    assert named - app_labels == set()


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
