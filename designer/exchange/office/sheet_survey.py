"""A look at a workbook before calamine reads it.

calamine makes room for every cell between the first and the last, and ends the whole program if
it can't. It also gives a number without the format that made it "25%" or "3/2" on the sheet.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from designer.exchange.office.grid import Allowance
from designer.exchange.office.package import Parts, find_all, name_of, parse_part, read_attribute

# A cell's name, such as "AB12".
_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"}
_FRACTION_FORMAT = re.compile(r"[?#0]/[?#1-9]")
_LARGEST_DENOMINATOR = 99
_NUMBER_TYPES = ("float", "percentage", "currency")

# A row and a column, counted from 0.
Place = tuple[int, int]


@dataclass
class SheetSurvey:
    height: int = 0
    width: int = 0
    # The numbers that the sheet shows in a form of their own.
    shown: dict[Place, str] = field(default_factory=dict)
    # The first and last place of each merged cell.
    merges: list[tuple[Place, Place]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)

    def hide_columns(self, columns: range, allowance: Allowance) -> None:
        """Call it once the width is known, since a sheet may hide thousands of empty columns."""
        filled = range(max(columns.start, 0), min(columns.stop, self.width))
        allowance.spend(cells=len(filled))
        self.hidden_columns.update(filled)

    def reach(self, height: int, width: int, allowance: Allowance) -> None:
        area = self.height * self.width
        self.height = max(self.height, height)
        self.width = max(self.width, width)
        allowance.spend(cells=self.height * self.width - area)


def survey_xlsx(parts: Parts) -> dict[str, SheetSurvey]:
    """Return each sheet's survey by its name. Raises `InputError`, or `ValueError` for damage."""
    allowance = Allowance()
    strings = find_all(parse_part(parts, "xl/sharedStrings.xml"), "si")
    lengths = [sum(map(len, string.itertext())) for string in strings]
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
            surveys[sheet.get("name", "")] = _survey_xlsx_sheet(root, lengths, formats, allowance)
    return surveys


def _list_formats(styles: Element) -> dict[str, str]:
    """Return the number format of each style of cell."""
    codes = dict(_BUILT_IN_FORMATS)
    for each in find_all(styles, "numFmt"):
        codes[each.get("numFmtId", "")] = each.get("formatCode", "")
    cell_styles = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): codes.get(style.get("numFmtId", ""), "") for index, style in cell_styles}


def _survey_xlsx_sheet(
    root: Element, string_lengths: list[int], formats: dict[str, str], allowance: Allowance
) -> SheetSurvey:
    survey = SheetSurvey()
    for (row, column), cell, is_row_hidden in _place_xlsx_cells(root):
        if not len(cell):
            continue
        if is_row_hidden:
            survey.hidden_rows.add(row)
        survey.reach(row + 1, column + 1, allowance)
        value = cell.findtext("{*}v")
        kind = cell.get("t", "n")
        if value and kind == "s":
            allowance.spend(letters=string_lengths[int(value)])
        elif value and kind == "n" and (code := formats.get(cell.get("s", "0"))):
            survey.shown[row, column] = _format_number(float(value), code)
    for merge in find_all(root, "mergeCell"):
        first, _, last = merge.get("ref", "").partition(":")
        survey.merges.append((_read_reference(first), _read_reference(last or first)))
    for each in filter(_is_hidden, find_all(root, "col")):
        survey.hide_columns(range(int(each.get("min", 1)) - 1, int(each.get("max", 0))), allowance)
    return survey


def _is_hidden(row_or_column: Element) -> bool:
    is_hidden_in_ods = read_attribute(row_or_column, "visibility", "visible") != "visible"
    return is_hidden_in_ods or row_or_column.get("hidden") in ("1", "true")


def _place_xlsx_cells(root: Element) -> Iterator[tuple[Place, Element, bool]]:
    """A row or a cell that doesn't say where it is follows the one before."""
    row = -1
    for row_element in find_all(root, "row"):
        row = int(row_element.get("r", row + 2)) - 1
        place = (row, -1)
        is_hidden = _is_hidden(row_element)
        for cell in row_element:
            reference = cell.get("r")
            place = _read_reference(reference) if reference else (row, place[1] + 1)
            yield place, cell, is_hidden


def _read_reference(reference: str) -> Place:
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
    for table in find_all(parse_part(parts, "content.xml"), "table"):
        survey = SheetSurvey()
        top = 0
        for row in find_all(table, "table-row"):
            rows = range(top, top + _read_count(row, "number-rows-repeated"))
            _survey_ods_row(survey, row, rows, allowance)
            if _is_hidden(row):
                survey.hidden_rows.update(range(top, min(rows.stop, survey.height)))
            top = rows.stop
        left = 0
        for column in find_all(table, "table-column"):
            columns = range(left, left + _read_count(column, "number-columns-repeated"))
            if _is_hidden(column):
                survey.hide_columns(columns, allowance)
            left = columns.stop
        surveys[read_attribute(table, "name")] = survey
    return surveys


def _read_count(element: Element, attribute: str) -> int:
    return max(1, int(read_attribute(element, attribute, "1")))


def _survey_ods_row(survey: SheetSurvey, row: Element, rows: range, allowance: Allowance) -> None:
    columns = range(0)
    for cell in row:
        columns = range(columns.stop, columns.stop + _read_count(cell, "number-columns-repeated"))
        kind = read_attribute(cell, "value-type")
        if not (kind or len(cell) or _has_value(cell)):
            continue
        survey.reach(rows.stop, columns.stop, allowance)
        text = "".join("".join(each.itertext()) for each in cell if name_of(each) == "p")
        spaces = sum(_read_count(each, "c") for each in find_all(cell, "s"))
        letters = len(text) + spaces + len(read_attribute(cell, "string-value"))
        allowance.spend(letters=letters * len(rows) * len(columns))
        if kind in _NUMBER_TYPES:
            survey.shown.update({(top, left): text for top in rows for left in columns})
        bottom = rows.start + _read_count(cell, "number-rows-spanned") - 1
        right = columns.start + _read_count(cell, "number-columns-spanned") - 1
        if (bottom, right) != (rows.start, columns.start):
            survey.merges.append(((rows.start, columns.start), (bottom, right)))


def _has_value(cell: Element) -> bool:
    return any(key.endswith(("value", "formula")) for key in cell.attrib)
