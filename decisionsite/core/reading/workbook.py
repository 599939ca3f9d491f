"""Excel and OpenDocument workbooks, read by a child process with limits on its memory and time."""

import io
import json
import subprocess
import sys
from collections.abc import Iterator
from itertools import groupby

from decisionsite.core.errors import InputError
from decisionsite.core.reading import workbook_child
from decisionsite.core.reading.grid import make_grid
from decisionsite.core.tables import Grid

_MEGABYTE = 1_000_000
_REFUSALS = {
    workbook_child.LOCKED: "This workbook has a password. Save a copy without one.",
    workbook_child.UNREADABLE: (
        "This is not a workbook, or it is damaged. "
        "Open it in your spreadsheet and save it as an Excel workbook or as CSV."
    ),
}
_TOO_DEMANDING = (
    "This workbook is damaged, or too large to read: a stray cell far from the table can cause that. "
    "Copy the table alone into a new workbook, or save it as CSV."
)


def read_workbook(data: bytes, sheet: str | None) -> tuple[list[str], list[Grid]]:
    """Give the names of the sheets, and the grid of the one asked for or else of each visible one."""
    lines = map(json.loads, io.BytesIO(_run_child(data, sheet)))
    names: list[str] = next(lines)
    grids = []
    name = ""
    for are_names, group in groupby(lines, key=lambda line: isinstance(line, str)):
        if are_names:
            *_, name = group
        else:
            numbered: Iterator[tuple[int, list[str]]] = ((line[0], line[1:]) for line in group)
            grids.append(make_grid(name, numbered))
    return names, grids


def _run_child(data: bytes, sheet: str | None) -> bytes:
    # Honest workbooks need memory and time in proportion to their size, so a small bomb fails quickly.
    memory = min(500 * _MEGABYTE + 100 * len(data), 3000 * _MEGABYTE)
    seconds = min(20 + 10 * len(data) / _MEGABYTE, 180)
    command = [sys.executable, "-P", workbook_child.__file__, json.dumps([memory, sheet])]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise InputError(_TOO_DEMANDING) from None
    if child.returncode:
        raise InputError(_REFUSALS.get(child.returncode, _TOO_DEMANDING))
    return child.stdout
