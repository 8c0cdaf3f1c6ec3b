"""Each thing that a web page, a Word file or a workbook can hold comes out as it looks."""

from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from designer.exchange.office import package, workbook
from designer.exchange.office.web_page import read_web_page
from designer.exchange.text_files import choose_pasted_text, holds_notes, read_text_file
from designer.rules import InputError
from designer.storage import FileError
from tests.office_files import OFFICE, SHEET, alter, word_file_with


def make_table(*rows):
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


HEADINGS = "<td>Name<td>AC<td>Moves"
PAGES = {
    "<h2>Ox</h2>AC 7": "## Ox\nAC 7",
    "Ox<br>AC 7": "Ox\nAC 7",
    "<div>Ox</div><div>AC 7</div>": "Ox\nAC 7",
    "Ox<blockquote>AC 7</blockquote>": "Ox\n\nAC 7",
    "Ox \n  <b> Fist</b>": "Ox Fist",
    "<pre>Ox   Elk\n7    8</pre>": "Ox   Elk\n7    8",
    "Kick 1<sup>2</sup>": "Kick 1²",
    "Feint, <s>Leap</s>": "Feint, ~~Leap~~",
    "Ox<script>x = 1</script><p hidden>Elk</p>": "Ox",
    "<ul><li>Feint<li>Leap</ul>": "- Feint\n- Leap",
    "<ol start=3><li>Feint<li value=7>Leap</ol>": "3. Feint\n7. Leap",
    "<ul><li><b></b>Feint<ul><li>Leap</ul>Fall</ul>": "- Feint\n- Leap\nFall",
    "<ol><li>Feint<ol><li>Leap</ol><li>Fall</ol>": "1. Feint\n1. Leap\n2. Fall",
    "Ox</b> Fist": "Ox Fist",
    "Ox<img hidden> Fist": "Ox Fist",
    "<table>Ox</table>": "Ox",
    make_table("<td>Ox<br>AC 7<td>Elk"): "Ox\nAC 7\n\nElk",
    make_table("<td><h2>Ox</h2>", "<td>AC 7"): "## Ox\n\nAC 7",
    make_table("<td>AC<td>7", "<td>Moves<td>Feint<br>Leap"): "AC\t7\nMoves\tFeint\nLeap",
    make_table("<td>Name<td>Armor<br>class<td>Moves", "<td>Ox<td>7<td>Feint<br>Leap"): (
        'Name\tArmor class\tMoves\nOx\t7\t"Feint\nLeap"'
    ),
    make_table(HEADINGS, "<td><h3>Ox</h3><td>7<td><ul><li>Feint</ul>"): (
        "Name\tAC\tMoves\nOx\t7\tFeint"
    ),
    make_table(HEADINGS, "<td colspan=3>River schools"): "Name\tAC\tMoves\nRiver schools",
    make_table(HEADINGS, "<td rowspan=2>Ox<td rowspan=2>7<td>Feint", "<td>Leap"): (
        'Name\tAC\tMoves\nOx\t7\t"Feint\nLeap"'
    ),
    make_table(
        "<td rowspan=2>Name<td rowspan=2>AC<td rowspan=2>Dmg<td colspan=2>Moves", "<td>A<td>B"
    ): ("Name\tAC\tDmg\tMoves\t\nName\tAC\tDmg\tA\tB"),
    make_table("<td>Name: Ox<td>Name: Elk", "<td>AC: 7<td>AC: 8"): (
        "Name: Ox\nAC: 7\n\nName: Elk\nAC: 8"
    ),
    make_table(HEADINGS, "<td>Ox<td>7<td hidden>Feint"): (
        "Name\tAC\tMoves\nOx\t7\t[secret]Feint[/secret]"
    ),
    f"<div>{make_table(HEADINGS, '<td>Ox</div><td>7<td>Feint')}</div>": (
        "Name\tAC\tMoves\nOx\t7\tFeint"
    ),
}


@pytest.mark.parametrize("html", PAGES)
def test_a_page_reads_as_it_looks(html):
    assert read_web_page(html) == PAGES[html]


@pytest.fixture
def read(tmp_path):
    def read_content(name, content):
        (tmp_path / name).write_bytes(content)
        return read_text_file(tmp_path / name)

    return read_content


def make_paragraph(text, *, look="", run_look=""):
    return f"<w:p><w:pPr>{look}</w:pPr><w:r><w:rPr>{run_look}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


@pytest.mark.parametrize(
    ("xml", "start"),
    [
        (make_paragraph("O", look='<w:framePr w:dropCap="drop"/>') + make_paragraph("x"), "Ox\n"),
        (make_paragraph("Ox", run_look="<w:vanish/>"), "[secret]Ox[/secret]\n"),
        (make_paragraph("Ox") + "<w:p/>" + make_paragraph("Elk"), "Ox\n\nElk\n"),
    ],
    ids=["drop cap", "hidden", "empty paragraph"],
)
def test_a_word_file_reads_as_it_looks(read, xml, start):
    assert read("a.docx", word_file_with(xml)).startswith(start)


STYLE_OF_CELL = (
    '<styleSheet xmlns="x"><numFmts><numFmt numFmtId="170" formatCode="{}"/></numFmts>'
    "<fonts><font/><font><strike/></font></fonts>"
    '<cellXfs><xf numFmtId="0"/><xf numFmtId="170"/><xf fontId="1"/></cellXfs></styleSheet>'
)


def make_workbook(cells, code="General", after=""):
    """Return the sample with only those cells in its first sheet. Style 1 has the format."""
    parts = package.unpack((OFFICE / "styles.xlsx").read_bytes())
    parts["xl/styles.xml"] = STYLE_OF_CELL.format(code).encode()
    sheet = (
        f'<worksheet xmlns="x"><sheetData><row r="1">{cells}</row></sheetData>{after}</worksheet>'
    )
    parts[SHEET] = sheet.encode()
    return parts


def read_first_line(read, parts):
    return read("a.xlsx", package.pack(parts).getvalue()).partition("\n")[0]


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.25, "0%", "25%"),
        (1.5, "?/?", "3/2"),
        (2, "+0;-0", "+2"),
        (7, "0", "7"),
        (0.125, "h:mm", "3:00"),
        (1.25, "[h]:mm", "30:00"),
    ],
)
def test_a_number_keeps_the_form_that_the_sheet_shows(read, number, code, shown):
    parts = make_workbook(f'<c r="A1" s="1"><v>{number}</v></c>', code)
    assert read_first_line(read, parts) == shown


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ('<c r="A1" t="b"><v>1</v></c>', "TRUE"),
        ('<c r="A1" s="2" t="inlineStr"><is><t>Leap</t></is></c>', "~~Leap~~"),
        ('<c r="A1" s="2" t="s"><v>0</v></c>', "~~Leap~~"),
    ],
    ids=["truth", "struck out", "shared and struck out"],
)
def test_other_cells_read_as_they_look(read, cells, shown):
    parts = make_workbook(cells)
    parts["xl/sharedStrings.xml"] = (
        b'<sst xmlns="x" uniqueCount="999999999999999999"><si><t>Leap</t></si>'
    )
    parts["xl/sharedStrings.xml"] += b"<si><t>Fall</t></si>" * 50 + b"</sst>"
    assert read_first_line(read, parts) == shown


def test_an_empty_cell_far_away_counts_for_nothing(read):
    row = '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert "Otter" in read("a.xlsx", alter("styles.xlsx", SHEET, "</sheetData>", row))
    row = (
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
        'table:number-columns-repeated="16000"/></table:table-row></table:table>'
    )
    assert "Otter" in read("a.ods", alter("styles.ods", "content.xml", "</table:table>", row))


def test_a_sheet_that_is_a_chart_is_passed_over(read):
    parts = package.unpack((OFFICE / "styles.xlsx").read_bytes())
    links = "xl/_rels/workbook.xml.rels"
    parts[links] = parts[links].replace(b"worksheets/sheet1", b"chartsheets/sheet1")
    parts[links] = parts[links].replace(b'/worksheet"', b'/chartsheet"', 1)
    text = read("a.xlsx", package.pack(parts).getvalue())
    assert "Otter" not in text
    assert "Carp" in text


def make_zip(parts, **options):
    file = BytesIO()
    with ZipFile(file, "w", **options) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


WORD_PARTS = package.unpack((OFFICE / "notes.docx").read_bytes())
ENTITY = b'<!DOCTYPE a [<!ENTITY b "c">]><a/>'
BAD_MERGE = '<mergeCells><mergeCell ref="nowhere"/></mergeCells>'
REFUSED = {
    "parts.docx": (lambda: make_zip({f"{n}.png": "" for n in range(2001)}), "2,000 parts"),
    "large.docx": (lambda: bytes(20_000_001), "larger than 20 MB"),
    "packed.docx": (lambda: make_zip(WORD_PARTS, compression=ZIP_BZIP2), "damaged"),
    "entity.docx": (lambda: make_zip(WORD_PARTS | {"a.xml": ENTITY}), "damaged"),
    "merge.xlsx": (lambda: make_zip(make_workbook("", after=BAD_MERGE)), "damaged"),
    "blank.xlsx": (lambda: make_zip({"a.xml": "<a/>"}), "not a .docx, .xlsx or .ods"),
    "long.txt": (lambda: b"x" * 2_000_001, "2,000,000 characters"),
    "long.html": (lambda: b"Ox" + b" " * 8_000_000, "2,000,000 characters"),
    "program.txt": (lambda: b"Grey Heron, a hard style\0", "not a text file"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_is_refused_says_why(read, name):
    make, cause = REFUSED[name]
    with pytest.raises(FileError, match=cause):
        read(name, make())


def test_a_merged_cell_counts_in_each_of_its_rows_towards_the_limit():
    rows = [f"<td rowspan=0>{'x' * 100_000}<td>a<td>b", *["<td>a<td>b"] * 20]
    with pytest.raises(InputError, match="2,000,000 characters"):
        read_web_page(make_table(*rows))


def test_a_workbook_that_stops_its_reader_is_damaged(monkeypatch):
    class PanicException(BaseException):
        pass

    def panic(*_):
        raise PanicException

    monkeypatch.setattr(workbook, "_write_sheets", panic)
    with pytest.raises(FileError, match="damaged"):
        read_text_file(OFFICE / "styles.xlsx")


def test_a_word_file_needs_no_part_but_its_text(read):
    parts = {"word/document.xml": WORD_PARTS["word/document.xml"]}
    assert "Grey Heron" in read("a.docx", make_zip(parts))


def test_a_guess_at_the_encoding_is_told(tmp_path):
    (tmp_path / "a.txt").write_bytes("Löwe, a hard style".encode("cp1252"))
    warnings = []
    assert read_text_file(tmp_path / "a.txt", warnings.append) == "Löwe, a hard style"
    assert "a.txt was read as Western European text" in warnings[0]


def test_notes_are_known_by_their_name_or_else_by_their_content(tmp_path):
    (tmp_path / "scan").write_bytes(b"%PDF-1.7")
    (tmp_path / "style").write_bytes(b"{}")
    found = [holds_notes(tmp_path / name) for name in ("missing.md", "scan", "style")]
    assert found == [True, True, False]


def test_only_a_copied_table_is_taken_from_the_page():
    assert choose_pasted_text("plain", "<b>Ox</b>") == "plain"
    assert choose_pasted_text("plain", make_table("<td>AC<td>7")) == "AC\t7"
