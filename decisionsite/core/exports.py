"""Tables as files that open properly in Excel, and in which text stays text."""

import io
from collections.abc import Iterable, Sequence

from defusedcsv import csv

from decisionsite.core.report import Cell, DataTable

EXCEL_SHEET_NAME_LENGTH = 31
EXCEL_ROWS = 1_048_576


def csv_bytes(rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    """Write UTF-8 with the mark by which Excel knows it."""
    text = io.StringIO()
    # Excel skips leading spaces before it decides that a cell is a formula.
    stripped = ([cell.strip() if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(stripped)
    return text.getvalue().encode("utf-8-sig")


def table_csv(table: DataTable) -> bytes:
    return csv_bytes([table.columns, *table.rows])


def workbook(tables: Sequence[DataTable]) -> bytes:
    """Write a sheet for each table, going on to further sheets where Excel's rows run out."""
    import xlsxwriter

    file = io.BytesIO()
    settings = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with xlsxwriter.Workbook(file, settings) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        percent = book.add_format({"num_format": "0.0%"})
        for table in tables:
            for part, start in enumerate(range(0, len(table.rows) or 1, EXCEL_ROWS - 1)):
                rows = table.rows[start : start + EXCEL_ROWS - 1]
                name = f"{part + 1} {table.key}" if part else table.key
                sheet = book.add_worksheet(name[:EXCEL_SHEET_NAME_LENGTH])
                for index, column in enumerate(table.columns):
                    shown_as = percent if table.formats.get(column, "").endswith("%") else None
                    sheet.set_column(index, index, _column_width(table, index), shown_as)
                    sheet.write_string(0, index, column, bold)
                for line, row in enumerate(rows, start=1):
                    for index, cell in enumerate(row):
                        # Left to itself, XlsxWriter takes "{=...}" for an array formula.
                        (sheet.write_string if isinstance(cell, str) else sheet.write)(line, index, cell)
                sheet.freeze_panes(1, 0)
                sheet.autofilter(0, 0, len(rows), len(table.columns) - 1)
    return file.getvalue()


def _column_width(table: DataTable, index: int) -> int:
    cells = [table.columns[index], *(row[index] for row in table.rows[:200])]
    return min(50, 4 + max(len(cell) if isinstance(cell, str) else 8 for cell in cells))
