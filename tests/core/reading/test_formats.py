import io
import sys
import zipfile
from dataclasses import replace
from datetime import datetime

import pytest
import xlsxwriter

from decisionsite.core.errors import Findings
from decisionsite.core.exports import csv_bytes
from decisionsite.core.reading import grid, read_tables, sources
from tests.core.reading.places import CELLS, PLACES, ROWS, cells, read, refusal
from tests.core.reading.saving import FORMATS, as_csv, as_workbook, as_xlsx, ods_of


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_cells_and_row_numbers(name):
    rows = [["", "Rooms, 2026"], [], *(["", *row] for row in ROWS)]

    table, findings = read(FORMATS[name](rows))

    assert not findings.errors
    assert table.column("room").cells == CELLS["room"]
    assert list(map(float, table.column("seats").cells)) == [3, 12, 0]
    assert (table.lines, table.column("room").letter) == ([4, 5, 6], "B")


def test_commas_in_names_are_not_taken_for_separators():
    text = "Rooms\nroom;seats;note\n" + "Hall, east;3;Wen, Li, Ode, Roy\n" * 3

    assert cells(text)["room"] == ["Hall, east"] * 3


def test_stray_spaces_and_excel_text_formulas_are_dropped():
    assert cells('room, seats\n\u200b A\u00a0, 3\n="007", 4\n') == {"room": ["A", "007"], "seats": ["3", "4"]}


def test_our_own_exports_read_back():
    names = ["=1+1", "-a|b", "@x", "+31", "|", "%", "a|b", "'t Hart", "two\nlines"]

    assert cells(csv_bytes([["room", "seats"], *([name, -1] for name in names)]))["room"] == names


def test_a_chosen_encoding_is_used():
    data = as_csv([["room", "seats"], ["Łódź", 1]], encoding="cp1250")

    assert cells(data, encoding="windows-1250")["room"] == ["Łódź"]
    assert "not in the encoding utf-8" in refusal(data, encoding="utf-8")


def test_workbook_values_become_unambiguous_text():
    rows = [["room", "seats"], ["a", 1.234], ["b", datetime(2026, 3, 4)], ["c", 20261234567890]]

    assert cells(as_xlsx(rows))["seats"] == ["1.2340", "2026-03-04", "20261234567890"]


def test_a_method_may_unpack_its_own_format():
    spec = replace(PLACES, unpack=lambda data: [["room", "seats"], ["A", "1"]] if data == b"{}" else None)

    assert read(b"{}", spec)[0].column("room").cells == ["A"]
    assert read("room,seats\nB,1", spec)[0].column("room").cells == ["B"]


def archive():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as files:
        files.writestr("word/document.xml", "<document/>")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b" \r\n,,\r\n", "is empty"),
        (b"%PDF-1.7\n", "is a PDF"),
        (b"\x89PNG\r\n", "is a picture"),
        (b"<!DOCTYPE html><p>Sign in", "is a web page"),
        (bytes(range(256)), "is not a table"),
        (b"\xff\xfea", "is not a table"),
        (archive(), "is not a workbook"),
        (as_xlsx(ROWS)[:2000], "is not a workbook"),
        (b'room,seats\nA,1\n"B,2\nC,3\n', "row 3: A quotation mark"),
        (b"room,seats\n", "no rows below the headings"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused_by_cause(data, cause):
    assert cause in refusal(data)


def test_a_missing_file_is_refused():
    findings = Findings()

    assert read_tables([PLACES], {}, findings) == {}
    assert [issue.input for issue in findings.errors] == ["places"]


@pytest.mark.parametrize(
    ("module", "limit", "value"), [(sources, "MAX_BYTES", 20), (grid, "MAX_ROWS", 3), (grid, "MAX_CELLS", 7)]
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)

    assert "limit" in refusal(as_csv(ROWS))


def stray_cell():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "room")
        sheet.write("XFD1048576", "x")
    return data.getvalue()


def repeated_cells():
    cell = (
        '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
    )
    return ods_of(f'<table:table-row table:number-rows-repeated="90000">{cell}</table:table-row>')


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a child's memory")
@pytest.mark.parametrize("bomb", [stray_cell, repeated_cells])
def test_a_small_workbook_that_would_exhaust_memory_is_refused(bomb):
    assert "too large to read" in refusal(bomb())


def test_hidden_empty_and_unrelated_sheets_are_passed_over():
    sheets = {"Old": [ROWS[0], ["X", 1]], "Blank": [], "Read me": [["Ask the office"]], "2026": ROWS}

    table, findings = read(as_workbook(sheets, hidden=["Old"]))

    assert (table.sheet, table.sheets, findings.errors) == ("2026", ["Blank", "Read me", "2026"], [])


def test_two_sheets_that_fit_are_refused_until_one_is_chosen():
    data = as_workbook({"2025": [ROWS[0], ["X", 1]], "2026": ROWS})

    assert "“2025” or “2026”" in refusal(data)
    assert read(data)[0].sheets == ["2025", "2026"]
    assert cells(data, sheet="2026") == CELLS
    assert "Choose from “2025” and “2026”" in refusal(data, sheet="2027")


def test_a_sheet_named_for_the_input_is_taken_with_a_warning():
    table, findings = read(as_workbook({"Draft": [ROWS[0], ["X", 1]], "places": ROWS}))

    assert (table.sheet, findings.errors) == ("places", [])
    assert "and not “Draft”" in str(*findings.warnings)
