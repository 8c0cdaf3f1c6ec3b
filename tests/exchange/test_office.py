import random
import re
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
from tests.office_files import OFFICE, REFUSED, alter, word_file_with

BOOK = standard_rulebook()


def test_a_word_file_keeps_its_tabs_lists_and_tables():
    text = read_text_file(OFFICE / "notes.docx")
    assert "Form:\tHard/Soft\nMethod:\tLock" in text
    assert "- Choke Hold\n- Locking Block\n\n- Feint" in text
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
    # The Excel file has a hidden sheet too.
    assert text.removesuffix("\n\n[secret]unseen[/secret]") == (
        f'{headings}Otter\t7\t2\t1-4\t"Throw 1,2\nMovement 1"\nPike\t7\t3/2\t1d8\tStrike 1\n\n'
        f"{headings}Carp\t8\t1\t6-Jan-2026\tPush 1"
    )
    otter, _, carp = read_styles(BOOK, text).readings
    assert set(otter.style.maneuvers) == {"fall", "instant-stand", "feint"}
    assert "date" in carp.fault


SHEET = "xl/worksheets/sheet1.xml"
ODS_TABLE = '<table:table table:name="River">'
ODS_ROW = '<table:table-row><table:table-cell office:value-type="string"><text:p>Otter'
HIDDEN = 'table:visibility="collapse"'
ODS_COLUMNS = (
    f'<table:table-column table:number-columns-repeated="4"/><table:table-column {HIDDEN}/>'
)


@pytest.mark.parametrize(
    ("name", "old", "new", "is_pike_hidden"),
    [
        (
            "styles.xlsx",
            "<sheetData>",
            '<cols><col min="6" max="9" hidden="1"/></cols><sheetData>',
            True,
        ),
        ("styles.xlsx", '<row r="3">', '<row r="3" hidden="1">', False),
        ("styles.ods", ODS_TABLE, ODS_TABLE + ODS_COLUMNS, True),
        ("styles.ods", ODS_ROW, ODS_ROW.replace("row>", f"row {HIDDEN}>"), False),
    ],
    ids=["xlsx column", "xlsx row", "ods column", "ods row"],
)
def test_hidden_maneuvers_come_in_as_secrets(name, old, new, is_pike_hidden, tmp_path):
    path = tmp_path / name
    data = alter(name, SHEET if name.endswith("xlsx") else "content.xml", old, new)
    path.write_bytes(data)
    # Pike's 3/2 attacks make no style.
    text = read_text_file(path).replace("3/2", "2")
    otter, pike = read_styles(BOOK, text).styles
    assert (otter.name, otter.stats.armor_class) == ("Otter", 7)
    assert set(otter.secrets) == set(otter.maneuvers) == {"fall", "instant-stand", "feint"}
    assert bool(pike.secrets) == is_pike_hidden


@pytest.mark.parametrize("title", ["Truth", "Notes", "Master", "Weapons", ""])
def test_the_text_of_a_hidden_column_is_in_the_secret_notes(title):
    hidden = '<td style="display:none">'
    html = f"<table><tr><td>Name<td>Form<td>Method{hidden}{title}"
    html += f"<tr><td>Ox<td>Hard<td>Kick{hidden}A fox"
    (ox,) = read_styles(BOOK, read_web_page(html)).styles
    assert (ox.master, ox.notes) == ("", "")
    assert ox.secret_notes == f"{title}: A fox".removeprefix(": ")


def test_hidden_text_in_word_is_in_the_secret_notes(tmp_path):
    path = tmp_path / "hidden.docx"
    lines = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in ("Elk", "Hard, Kick"))
    hidden = "".join(
        f"<w:r><w:rPr><w:vanish/></w:rPr><w:t>{run}</w:t></w:r>" for run in ("A f", "ox")
    )
    path.write_bytes(word_file_with(f"{lines}<w:p><w:r><w:t>Master: Wu</w:t></w:r>{hidden}</w:p>"))
    elk = read_styles(BOOK, read_text_file(path)).styles[0]
    assert (elk.master, elk.secret_notes) == ("Wu", "A fox")


def test_a_web_table():
    otter, pike = read_styles(BOOK, read_text_file(OFFICE.parent / "notes/web-table.html")).styles
    assert (otter.name, otter.stats.armor_class, otter.stats.attacks) == ("Otter", 7, 2)
    assert set(otter.maneuvers) == {"fall", "instant-stand", "hurl", "feint"}
    assert (pike.name, pike.weapons) == ("Pike", ("spear",))


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<title>x</title><script>a<b</script><p>A &amp;\n <b>B</b><p>C<br>D", "A & B\nC\nD"),
        ("<ol start=3 type=I><li>a<li>b</ol><ul><li><p>c</ul>", "3. a\n4. b\n- c"),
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
    subprocess.run(
        [sys.executable, "-c", script, OFFICE.parent / "notes/web-table.html"], check=True
    )


def read_otter(tmp_path, name, changes):
    """Return the first style of a sample workbook, after each (part, old, new) of the changes."""
    with ZipFile(OFFICE / name) as source:
        parts = {each: source.read(each) for each in source.namelist()}
    for part, pattern, new in changes:
        parts[part], count = re.subn(pattern.encode(), new.encode(), parts[part], count=1)
        assert count
    (tmp_path / name).write_bytes(pack(parts).getvalue())
    return read_styles(BOOK, read_text_file(tmp_path / name)).styles[0]


def test_a_struck_out_cell_of_excel_is_not_taught(tmp_path):
    styles = (
        "<styleSheet><fonts><font/><font><strike/></font></fonts><cellXfs>{}</cellXfs></styleSheet>"
    )
    formats = '<xf fontId="0"/>' * 40 + '<xf fontId="1"/>'
    changes = [
        ("xl/styles.xml", "(?s)<styleSheet.*", styles.format(formats)),
        (SHEET, r'(r="[A-Z]\d+")(?: s="\d+")?( t="\w+">(?:<is><t[^>]*>Throw))', r'\1 s="40"\2'),
    ]
    otter = read_otter(tmp_path, "styles.xlsx", changes)
    assert (otter.name, otter.maneuvers) == ("Otter", ())
    assert "Throw 1,2" in otter.notes


def test_struck_out_words_of_a_sheet_are_not_taught(tmp_path):
    style = (
        '<style:style xmlns:style="urn:style" style:name="Gone"><style:text-properties '
        'style:text-line-through-style="solid"/></style:style><office:body>'
    )
    span = '<text:span text:style-name="Gone">Throw 1,2</text:span>'
    changes = [("content.xml", "<office:body>", style), ("content.xml", "Throw 1,2", span)]
    assert read_otter(tmp_path, "styles.ods", changes).maneuvers == ("feint",)
