"""The sheets of an Excel or OpenDocument workbook, one table after another."""

import re
from datetime import date, time, timedelta

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from designer.exchange.office.grid import Allowance, Cell, Row, write_table
from designer.exchange.office.package import DAMAGED, Parts, pack
from designer.exchange.office.sheet_survey import SheetSurvey, survey_ods, survey_xlsx
from designer.rules.errors import InputError
from designer.rules.styles.secret_labels import tag_as_secret

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_STRINGS = "xl/sharedStrings.xml"
# calamine would make room for as many strings as this claims.
_STRING_COUNT = re.compile(rb"""\suniqueCount\s*=\s*["'][0-9]*+["']""")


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
        rows = []
        for top, row in enumerate(values):
            shown = (survey.shown.get((top, left)) for left in range(len(row)))
            rows.append([Cell(_write_value(*each)) for each in zip(row, shown, strict=True)])
        if sheet.visible != SheetVisibleEnum.Visible:
            survey.hidden_rows.update(range(len(rows)))
        _tag_hidden_cells(rows, survey)
        _merge_cells(rows, survey, allowance)
        tables.append(write_table(rows, allowance).strip("\n"))
    return "\n\n".join(table for table in tables if table)


def _tag_hidden_cells(rows: list[Row], survey: SheetSurvey) -> None:
    for top, row in enumerate(rows):
        for left, cell in enumerate(row):
            if top in survey.hidden_rows or left in survey.hidden_columns:
                cell.text = tag_as_secret(cell.text)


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
