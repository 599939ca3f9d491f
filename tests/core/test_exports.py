import csv
import io
import re
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import psutil
import pytest

from decisionsite.core import charts, drawing, exports, vega, vega_child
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
    data = DataTable.untitled(["Name", "Count"], [(name, 1), ("Other", 2)])
    spec = charts.bar_chart("Name", "Count", colour=charts.colours("Name", [name, "Other"]))

    svg = ElementTree.fromstring(drawing.file_svg(Chart("names", name, data, spec)))

    assert not [element for element in svg.iter() if element.tag.endswith("script")]
    assert name.replace("\x07", " ")[:8] in "".join(svg.itertext())


def bars(*names):
    data = DataTable.untitled(["Name", "Value"], [[name, 1] for name in names])
    return Chart("bars", "Bars", data, charts.bar_chart("Name", "Value"))


@pytest.mark.parametrize("name", ["Wolfeschlegelsteinhausen " * 3, "王" * 25])
def test_a_long_name_is_shortened_to_leave_room_for_its_bar(name):
    assert re.search(r">[^<]+…</text>", drawing.page_svg(bars("Ada", name)))


def test_drawing_goes_on_after_a_wrong_spec_and_after_its_process_has_died():
    with pytest.raises(ValueError, match="Invalid specification"):
        vega.to_svg("{}")
    for child in psutil.Process().children():
        if vega_child.__file__ in child.cmdline():
            child.kill()
            child.wait()

    assert "Second try" in drawing.page_svg(bars("Second try"))


def test_an_outlined_label_has_its_letters_on_top():
    chart = bars("Ada")
    after_a_blank = charts.with_marker(chart.spec, "x", 0.2, "")
    marked = replace(chart, spec=charts.with_marker(after_a_blank, "x", 0.5, "Half <way>"))

    texts = ElementTree.fromstring(drawing.file_svg(marked)).findall(".//{*}text")

    assert [text.get("stroke") for text in texts if text.text == "Half <way>"] == ["white", None]
