"""The sheets of an Excel or OpenDocument workbook, one table after another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from fractions import Fraction
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from designer.exchange.markup import strike_out
from designer.exchange.office.package import (
    DAMAGED,
    Allowance,
    GridCell,
    Parts,
    Row,
    find_all,
    pack,
    parse_part,
    read_attribute,
    write_table,
)
from designer.rules.errors import InputError
from designer.rules.styles.secret_labels import tag_as_secret

# A cell's name, such as "AB12".
_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"}
_FRACTION_FORMAT = re.compile(r"[?#0]/[?#1-9]")
_LARGEST_DENOMINATOR = 99
_NUMBER_TYPES = ("float", "percentage", "currency")

# A row and a column, counted from 0.
CellAddress = tuple[int, int]
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_STRINGS = "xl/sharedStrings.xml"
# calamine would make room for as many strings as this claims.
_STRING_COUNT = re.compile(rb"""\suniqueCount\s*=\s*["'][0-9]*+["']""")


@dataclass
class SheetSurvey:
    """What calamine doesn't tell of a sheet. Its size is checked before calamine makes room."""

    allowance: Allowance
    height: int = 0
    width: int = 0
    # The numbers that the sheet shows in a form of their own.
    shown: dict[CellAddress, str] = field(default_factory=dict)
    # The text of each cell that is struck out in whole or in part, marked as in Markdown.
    struck_out: dict[CellAddress, str] = field(default_factory=dict)
    # The first and last place of each merged cell.
    merges: list[tuple[CellAddress, CellAddress]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)

    def hide_columns(self, columns: range) -> None:
        """Call it once the width is known, since a sheet may hide thousands of empty columns."""
        filled = range(max(columns.start, 0), min(columns.stop, self.width))
        self.allowance.spend(cells=len(filled))
        self.hidden_columns.update(filled)

    def reach(self, height: int, width: int) -> None:
        area = self.height * self.width
        self.height = max(self.height, height)
        self.width = max(self.width, width)
        self.allowance.spend(cells=self.height * self.width - area)


def survey_xlsx(parts: Parts) -> dict[str, SheetSurvey]:
    """Return each sheet's survey by its name. Raises `InputError`, or `ValueError` for damage."""
    allowance = Allowance()
    shared = find_all(parse_part(parts, _STRINGS), "si")
    strings = [_read_xlsx_string(string) for string in shared]
    formats = _list_formats(parse_part(parts, "xl/styles.xml"))
    paths = {}
    for link in parse_part(parts, "xl/_rels/workbook.xml.rels"):
        target = link.get("Target", "").removeprefix("/").removeprefix("xl/")
        paths[link.get("Id")] = str(PurePosixPath("xl", target))
    surveys = {}
    for sheet in find_all(parse_part(parts, "xl/workbook.xml"), "sheet"):
        # Each is taken out, so that no two sheets can be the same part.
        path = paths.pop(read_attribute(sheet, "id"))
        if path in parts:
            root = parse_part(parts, path)
            surveys[sheet.get("name", "")] = _survey_xlsx_sheet(root, strings, formats, allowance)
    return surveys


def _has_strike(font: Element | None) -> bool:
    strike = None if font is None else font.find("{*}strike")
    return strike is not None and strike.get("val") not in ("0", "false")


def _read_xlsx_string(string: Element) -> str:
    text = string.findtext("{*}t", "")
    for run in string.iterfind("{*}r"):
        words = run.findtext("{*}t", "")
        text += strike_out(words) if _has_strike(run.find("{*}rPr")) else words
    return text


def _list_formats(styles: Element) -> dict[str, tuple[str, bool]]:
    """Return the number format of each style of cell, and whether it strikes the cell out."""
    codes = dict(_BUILT_IN_FORMATS)
    for each in find_all(styles, "numFmt"):
        codes[each.get("numFmtId", "")] = each.get("formatCode", "")
    fonts = enumerate(styles.iterfind("{*}fonts/{*}font"))
    striking = {str(index) for index, font in fonts if _has_strike(font)}
    return {
        str(index): (codes.get(style.get("numFmtId", ""), ""), style.get("fontId") in striking)
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


def _survey_xlsx_sheet(
    root: Element, strings: list[str], formats: dict[str, tuple[str, bool]], allowance: Allowance
) -> SheetSurvey:
    survey = SheetSurvey(allowance)
    for (row, column), cell, is_row_hidden in _place_xlsx_cells(root):
        if is_row_hidden:
            survey.hidden_rows.add(row)
        survey.reach(row + 1, column + 1)
        value = cell.findtext("{*}v")
        kind = cell.get("t", "n")
        code, is_struck_out = formats.get(cell.get("s", "0"), ("", False))
        inline = cell.find("{*}is")
        text = (value or "") if inline is None else _read_xlsx_string(inline)
        if value and kind == "s":
            text = strings[int(value)]
            allowance.spend(letters=len(text))
        elif value and kind == "n" and code:
            survey.shown[row, column] = _format_number(float(value), code)
        if is_struck_out or "~~" in text:
            survey.struck_out[row, column] = text if "~~" in text else strike_out(text)
    for merge in find_all(root, "mergeCell"):
        first, _, last = merge.get("ref", "").partition(":")
        survey.merges.append((_read_reference(first), _read_reference(last or first)))
    for each in filter(_is_hidden, find_all(root, "col")):
        survey.hide_columns(range(int(each.get("min", 1)) - 1, int(each.get("max", 0))))
    return survey


def _is_hidden(row_or_column: Element) -> bool:
    is_hidden_in_ods = read_attribute(row_or_column, "visibility", "visible") != "visible"
    return is_hidden_in_ods or row_or_column.get("hidden") in ("1", "true")


def _place_xlsx_cells(root: Element) -> Iterator[tuple[CellAddress, Element, bool]]:
    """Yield each filled cell. A row or a cell that doesn't say where it is follows the last."""
    row = -1
    for row_element in find_all(root, "row"):
        row = int(row_element.get("r", row + 2)) - 1
        place = (row, -1)
        is_hidden = _is_hidden(row_element)
        for cell in row_element:
            reference = cell.get("r")
            place = _read_reference(reference) if reference else (row, place[1] + 1)
            if len(cell):
                yield place, cell, is_hidden


def _read_reference(reference: str) -> CellAddress:
    match = _REFERENCE.fullmatch(reference)
    if not match:
        raise ValueError(reference)
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


def _format_number(number: float, code: str) -> str:
    """Return the number as a percentage, a fraction or a bonus, or nothing if it is none."""
    if code.endswith("%"):
        return f"{number * 100:.10g}%"
    if _FRACTION_FORMAT.search(code):
        fraction = Fraction(number).limit_denominator(_LARGEST_DENOMINATOR)
        return f"{fraction.numerator}/{fraction.denominator}"
    if code.lstrip('\\"').startswith("+"):
        return f"{number:+.10g}"
    return ""


def survey_ods(parts: Parts) -> dict[str, SheetSurvey]:
    """Return each sheet's survey by its name. Raises `InputError`, or `ValueError` for damage."""
    allowance = Allowance()
    surveys = {}
    content = parse_part(parts, "content.xml")
    _mark_struck_out(content)
    for table in find_all(content, "table"):
        survey = SheetSurvey(allowance)
        top = 0
        for row in find_all(table, "table-row"):
            rows = range(top, top + _read_count(row, "number-rows-repeated"))
            _survey_ods_row(survey, row, rows)
            if _is_hidden(row):
                survey.hidden_rows.update(range(top, min(rows.stop, survey.height)))
            top = rows.stop
        left = 0
        for column in find_all(table, "table-column"):
            columns = range(left, left + _read_count(column, "number-columns-repeated"))
            if _is_hidden(column):
                survey.hide_columns(columns)
            left = columns.stop
        surveys[read_attribute(table, "name")] = survey
    return surveys


def _mark_struck_out(content: Element) -> None:
    """Mark the words of each cell or span whose style strikes them out."""
    striking = set()
    for style in find_all(content, "style"):
        look = style.find("{*}text-properties")
        if read_attribute(look, "text-line-through-style", "none") != "none":
            striking.add(read_attribute(style, "name"))
    for element in content.iter() if striking else ():
        if read_attribute(element, "style-name") in striking:
            for part in element.findall("{*}p") or [element]:
                part.text = strike_out("".join(part.itertext()))
                del part[:]


def _read_count(element: Element, attribute: str) -> int:
    return max(1, int(read_attribute(element, attribute, "1")))


def _survey_ods_row(survey: SheetSurvey, row: Element, rows: range) -> None:
    columns = range(0)
    for cell in row:
        columns = range(columns.stop, columns.stop + _read_count(cell, "number-columns-repeated"))
        kind = read_attribute(cell, "value-type")
        has_value = any(key.endswith(("value", "formula")) for key in cell.attrib)
        if not (kind or len(cell) or has_value):
            continue
        survey.reach(rows.stop, columns.stop)
        text = "\n".join("".join(each.itertext()) for each in cell.iterfind("{*}p"))
        spaces = sum(_read_count(each, "c") for each in find_all(cell, "s"))
        letters = len(text) + spaces + len(read_attribute(cell, "string-value"))
        survey.allowance.spend(letters=letters * len(rows) * len(columns))
        if kind in _NUMBER_TYPES or "~~" in text:
            texts = survey.struck_out if "~~" in text else survey.shown
            texts.update({(top, left): text for top in rows for left in columns})
        bottom = rows.start + _read_count(cell, "number-rows-spanned") - 1
        right = columns.start + _read_count(cell, "number-columns-spanned") - 1
        if (bottom, right) != (rows.start, columns.start):
            survey.merges.append(((rows.start, columns.start), (bottom, right)))


def read_workbook(parts: Parts) -> str:
    """Return the text of each sheet, with hidden cells tagged as secret. Raises `InputError`."""
    if _STRINGS in parts:
        parts = {**parts, _STRINGS: _STRING_COUNT.sub(b"", parts[_STRINGS])}
    try:
        surveys = survey_xlsx(parts) if "xl/workbook.xml" in parts else survey_ods(parts)
        return _write_sheets(CalamineWorkbook.from_filelike(pack(parts)), surveys)
    except InputError:
        raise
    except (CalamineError, ValueError, LookupError, OverflowError) as error:
        raise InputError(DAMAGED) from error
    except BaseException as error:
        # A failed check inside calamine is no `Exception`, and its class can't be imported.
        if type(error).__name__ == "PanicException":
            raise InputError(DAMAGED) from error
        raise


def _write_sheets(workbook: CalamineWorkbook, surveys: dict[str, SheetSurvey]) -> str:
    allowance = Allowance()
    tables = []
    for sheet in workbook.sheets_metadata:
        if sheet.typ != SheetTypeEnum.WorkSheet:
            continue
        survey = surveys[sheet.name]
        # The survey has the merged cells, of both kinds of workbook.
        cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
        values = cells.to_python(skip_empty_area=False)
        if sheet.visible != SheetVisibleEnum.Visible:
            survey.hidden_rows.update(range(len(values)))
        rows = []
        for top, row in enumerate(values):
            rows.append([_make_cell(survey, top, left, value) for left, value in enumerate(row)])
        _merge_cells(rows, survey, allowance)
        tables.append(write_table(rows, allowance).strip("\n"))
    return "\n\n".join(table for table in tables if table)


def _make_cell(survey: SheetSurvey, top: int, left: int, value: object) -> GridCell:
    text = survey.struck_out.get((top, left)) or _write_value(value, survey.shown.get((top, left)))
    is_hidden = top in survey.hidden_rows or left in survey.hidden_columns
    return GridCell(tag_as_secret(text) if is_hidden else text)


def _merge_cells(rows: list[Row], survey: SheetSurvey, allowance: Allowance) -> None:
    for (top, left), (bottom, right) in survey.merges:
        for row in rows[top : bottom + 1]:
            columns = range(left, min(right + 1, len(row)))
            allowance.spend(cells=max(1, len(columns)))
            for column in columns:
                row[column] = rows[top][left]


def _write_value(value: object, shown: str | None) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return shown or f"{value:.12g}"
    # With its month in letters, a date that was typed as "1-6" can't pass for damage.
    if isinstance(value, date):
        return f"{value.day}-{_MONTHS[value.month - 1]}-{value.year}"
    if isinstance(value, time):
        return f"{value.hour}:{value.minute:02}"
    if isinstance(value, timedelta):
        hours, minutes = divmod(round(value.total_seconds() / 60), 60)
        return f"{hours}:{minutes:02}"
    return str(value).strip()
