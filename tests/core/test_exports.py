import csv
import io
import zipfile
from xml.etree import ElementTree

import pytest

from decisionsite.core import charts, drawing, exports
from decisionsite.core.report import Chart, DataTable
from tests.workbooks import sheets

AWKWARD = ["=1+1", " =1+1", "@SUM(A1)", "{=1+1}", "<script>alert(1)</script>", '"; DROP', "00417", "Zoë 李"]
NAMES = DataTable("names", "Names", ["Name", "Count"], [(name, -count) for count, name in enumerate(AWKWARD)])


def test_csv_is_marked_as_utf8_and_starts_no_formula():
    data = exports.table_csv(NAMES)

    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row[0] for row in rows[1:4]] == ["'=1+1", "'=1+1", "'@SUM(A1)"]
    assert rows[-1] == ["Zoë 李", "-7"]


def test_workbook_keeps_text_as_text_and_numbers_as_numbers():
    data = exports.workbook([NAMES])

    assert sheets(data)["names"] == [NAMES.columns, *map(list, NAMES.rows)]
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_workbook_goes_on_to_another_sheet_when_rows_run_out(monkeypatch):
    monkeypatch.setattr(exports, "EXCEL_ROWS", 6)

    book = sheets(exports.workbook([NAMES]))

    assert [row[0] for rows in book.values() for row in rows[1:]] == AWKWARD


@pytest.mark.parametrize(
    "name", ["<script>alert(1)</script>", "a\x07b", "__proto__", "'); x(\"", "constructor", "𠮷😀" * 40]
)
def test_a_name_stays_text_in_a_chart(name):
    data = DataTable("", "", ["Name", "Count"], [(name, 1), ("Other", 2)])
    spec = charts.bar_chart("Name", "Count", colour=charts.colours("Name", [name, "Other"]))

    svg = ElementTree.fromstring(drawing.file_svg(Chart("names", name, data, spec)))

    assert not [element for element in svg.iter() if element.tag.endswith("script")]
    assert name.replace("\x07", " ")[:8] in "".join(svg.itertext())
