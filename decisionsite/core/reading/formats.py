"""Tell a file's format by its content, since its name may say anything."""

import re

from decisionsite.core.errors import InputError
from decisionsite.core.reading.delimited import read_delimited
from decisionsite.core.reading.grid import make_grid
from decisionsite.core.reading.workbook import read_workbook
from decisionsite.core.tables import Grid, Input, Source

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NO_TABLES = {
    "a PDF": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a text document": rb"\{\\rtf",
    "a web page or XML": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)",
}


def read_grids(spec: Input, source: Source) -> tuple[list[str], list[Grid]]:
    """Give the names of a workbook's sheets, and the grids that hold anything."""
    if spec.unpack and (rows := spec.unpack(source.data)):
        return [], [make_grid("", enumerate(rows, start=1), decimal_point=True)]
    for kind, signature in _NO_TABLES.items():
        if re.match(signature, source.data):
            raise InputError(f"This is {kind}, not a table. Use an Excel workbook or a CSV file.")
    if source.data.startswith(_WORKBOOKS):
        sheets, grids = read_workbook(source.data, source.reading.sheet)
    else:
        sheets, grids = [], [read_delimited(source.data, source.reading.encoding)]
    return sheets, [grid for grid in grids if grid.rows]
