"""Save rows in each format that people bring."""

import csv
import io
import zipfile
from functools import partial
from xml.sax.saxutils import escape

import xlsxwriter
import xlwt


def as_csv(rows, separator=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(sheets, hidden=()):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "default_date_format": "d/m/yy h:mm"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
            if name in hidden:
                sheet.hide()
            else:
                sheet.activate()
    return data.getvalue()


def as_xlsx(rows):
    return as_workbook({"Sheet1": rows})


def as_xls(rows):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Sheet1")
    for index, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(index, column, cell)
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def as_ods(rows):
    def cell(value):
        if isinstance(value, str):
            paragraphs = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
            return f'<table:table-cell office:value-type="string">{paragraphs}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    return ods_of("".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows))


def ods_of(table):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


FORMATS = {
    "csv": as_csv,
    "csv with a mark": partial(as_csv, encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
    "semicolons": partial(as_csv, separator=";", encoding="cp1252"),
    "stated separator": lambda rows: b"sep=;\r\n" + as_csv(rows, ";"),
    "unicode text": partial(as_csv, separator="\t", encoding="utf-16"),
    "pasted": partial(as_csv, separator="\t", lineterminator="\n"),
    "xlsx": as_xlsx,
    "xls": as_xls,
    "ods": as_ods,
}
