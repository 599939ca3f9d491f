"""A script that reads a workbook from standard input and prints its sheets' cells as lines of JSON.

A tiny workbook can exhaust memory or abort the reader, so this runs in a process of its own. It imports
nothing of the project's, to start quickly.
"""

import contextlib
import io
import json
import re
import sys
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

UNREADABLE = 3
LOCKED = 4
TOO_LARGE = 5
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def cell_text(value: object) -> str:
    """
    >>> [cell_text(value) for value in (3.0, 0.1 + 0.2, 1.234, True, datetime(2026, 10, 5, 9, 4))]
    ['3', '0.3', '1.2340', 'TRUE', '2026-10-05 09:04:00']
    """
    if isinstance(value, float):
        text = str(int(value)) if value.is_integer() and abs(value) < 1e18 else f"{value:.15g}"
        # The extra zero tells a reader of the text that this point separates no thousands.
        return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return str(getattr(value, "value", value))


def _cap_memory(limit: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # macOS refuses this limit.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _emit(value: Any) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def _print_sheets(workbook: CalamineWorkbook, wanted: str | None) -> None:
    """Print the sheets' names; then for each sheet that is read its name, and each row after its number."""
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    else:
        names = [sheet.name for sheet in sheets if sheet.name.strip().lower() == wanted.strip().lower()]
    _emit(
        [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible or sheet.name in names]
    )
    for name in names:
        _emit(name)
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.start is None:
            continue
        margin = [""] * sheet.start[1]
        rows: Iterable[Any] = sheet.iter_rows(preserve_errors=True)
        for number, row in enumerate(rows, start=1):
            if row.count("") < len(row):
                _emit([number, *margin, *(cell if type(cell) is str else cell_text(cell) for cell in row)])


def main() -> int:
    memory, wanted = json.loads(sys.argv[1])
    _cap_memory(memory)
    try:
        _print_sheets(CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())), wanted)
    except PasswordError:
        return LOCKED
    except CalamineError as error:
        return TOO_LARGE if "limit" in str(error) else UNREADABLE
    return 0


if __name__ == "__main__":
    sys.exit(main())
