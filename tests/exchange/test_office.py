import random
import subprocess
import sys
from contextlib import suppress
from zipfile import ZipFile

import pytest

from designer.exchange import read_styles
from designer.exchange.office.package import pack
from designer.exchange.office.web_page import read_web_page
from designer.exchange.text_files import choose_pasted_text, holds_notes, read_text_file
from designer.rules import standard_rulebook
from designer.storage import FileError
from tests.office_files import OFFICE, REFUSED, word_file_with

BOOK = standard_rulebook()


def test_a_word_file_keeps_its_tabs_numbers_and_tables():
    text = read_text_file(OFFICE / "notes.docx")
    assert "Form:\tHard/Soft\nMethod:\tLock" in text
    assert "1. Choke Hold\n2. Locking Block\n\n3. Feint" in text
    assert "Wild Colt\tHard\tKick" in text
    assert {style.name: set(style.maneuvers) for style in read_styles(BOOK, text).styles} == {
        "Grey Heron": {"choke-hold", "locking-block", "feint"},
        "Mud Turtle": {"fall", "instant-stand", "meditation"},
        "Red Ox": {"iron-fist", "crushing-blow", "feint"},
        "Wild Colt": {"circle-kick", "flying-kick", "meditation"},
    }


def test_what_was_deleted_in_word_is_not_read(tmp_path):
    path = tmp_path / "changes.docx"
    deleted = "<w:del><w:r><w:delText>5</w:delText></w:r></w:del>"
    inserted = "<w:ins><w:r><w:t>7</w:t></w:r></w:ins>"
    path.write_bytes(word_file_with(f"<w:p><w:r><w:t>AC </w:t></w:r>{deleted}{inserted}</w:p>"))
    assert read_text_file(path).startswith("AC 7\n")


@pytest.mark.parametrize("name", ["styles.xlsx", "styles.ods"])
def test_a_workbook_reads_as_it_looks(name):
    text = read_text_file(OFFICE / name)
    headings = "Style\tAC\tAttacks\tDamage\tManeuvers\n"
    assert text == (
        f'{headings}Otter\t7\t2\t1-4\t"Throw 1,2\nMovement 1"\nPike\t7\t3/2\t1d8\tStrike 1\n\n'
        f"{headings}Carp\t8\t1\t6-Jan-2026\tPush 1"
    )
    otter, _, carp = read_styles(BOOK, text).readings
    assert set(otter.style.maneuvers) == {"fall", "instant-stand", "feint"}
    assert "date" in carp.fault


def test_a_web_table():
    otter, pike = read_styles(BOOK, read_text_file(OFFICE / "web-table.html")).styles
    assert (otter.name, otter.stats.armor_class, otter.stats.attacks) == ("Otter", 7, 2)
    assert set(otter.maneuvers) == {"fall", "instant-stand", "hurl", "feint"}
    assert (pike.name, pike.weapons) == ("Pike", ("spear",))


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<title>x</title><script>a<b</script><p>A &amp;\n <b>B</b><p>C<br>D", "A & B\nC\nD"),
        ("<ol start=3 type=I><li>a<li>b</ol><ul><li><p>c</ul>", "III. a\nIV. b\n- c"),
        ("Kick 1<sup>2</sup>", "Kick 1²"),
        ("<pre>a\tb\n  c</pre>", "a\tb\n  c"),
        ("<!--[if mso]>x<![endif]--><![if !y]>1.<![endif]> a <![ b", "1. a <![ b"),
        ("<table><tr><td colspan=2>a<td>b<tr><td>c<td>d<td>e</table>", "a\t\tb\nc\td\te"),
        # A row for each maneuver is still one style.
        (
            "<table><tr><td rowspan=2>Ox<td rowspan=2>7<td>Feint<tr><td>Leap</table>",
            'Ox\t7\t"Feint\nLeap"',
        ),
        # Two styles of one school are two.
        (
            "<table><tr><td rowspan=2>East<td>Ox<td>7<tr><td>Elk<td>8</table>",
            "East\tOx\t7\nEast\tElk\t8",
        ),
        ("<table><tr><td>Ben<td>Ox<br>AC 7</table>", "Ben\n\nOx\nAC 7"),
        ("<div>" * 5000 + "deep", "deep"),
    ],
    ids=range(10),
)
def test_a_page_reads_as_it_looks(html, text):
    assert read_web_page(html) == text


def test_only_a_copied_table_is_taken_from_the_html():
    assert choose_pasted_text("plain", "<p>rich</p>") == "plain"
    assert choose_pasted_text("a b", "<tr><td>a<td>b</tr>").split() == ["a", "b"]
    assert choose_pasted_text("", "<table><tr><td>a<td>b</table>") == "a\tb"


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(name, tmp_path):
    make, words = REFUSED[name]
    path = tmp_path / name
    path.write_bytes(make())
    assert holds_notes(path)
    with pytest.raises(FileError, match=words):
        read_text_file(path)


@pytest.mark.parametrize("name", ["styles.xlsx", "styles.ods", "notes.docx"])
def test_damage_anywhere_gives_text_or_a_refusal(name, tmp_path):
    rng = random.Random(19)
    with ZipFile(OFFICE / name) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    # Word's own styles are large, and slow to read.
    parts = {key: part for key, part in parts.items() if len(part) < 100_000}
    path = tmp_path / name
    for _ in range(60):
        key = rng.choice(list(parts))
        at = rng.randrange(len(parts[key]))
        changed = parts[key][:at] + rng.choice([b"9", b"x", b""]) + parts[key][at + 1 :]
        content = bytearray(pack({**parts, key: changed}).read())
        if rng.random() < 0.3:
            content[-rng.randrange(1, 600)] = rng.randrange(256)
        path.write_bytes(content)
        with suppress(FileError):
            assert read_text_file(path)


def test_the_libraries_are_loaded_only_for_their_files():
    script = (
        "import sys, pathlib; from designer.exchange.text_files import read_text_file;"
        "read_text_file(pathlib.Path(sys.argv[1]));"
        "assert not {'mammoth', 'python_calamine'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, OFFICE / "web-table.html"], check=True)
