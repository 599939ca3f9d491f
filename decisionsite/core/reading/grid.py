"""Raw rows to a grid: tidy cells, no empty rows, and within the limits."""

import re
from collections.abc import Iterable, Sequence

from decisionsite.core.errors import InputError
from decisionsite.core.reading.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from decisionsite.core.tables import Grid

_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_DEFUSED = ("'=", "'+", "'-", "'@", "'%", "'\\|")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


class _TidyCells(dict[str, str]):
    """Tidies each distinct text once, and shares the result between its cells to save memory."""

    def __missing__(self, raw: str) -> str:
        text = raw.strip().strip(_INVISIBLE).strip()
        if text.startswith(_DEFUSED):
            # Our own exports guard against formulas in this way.
            text = text[1:].replace("\\|", "|")
        if text.startswith('="') and (formula := _TEXT_FORMULA.fullmatch(text)):
            # Registry systems write ="00417" so that Excel keeps the zeros.
            text = formula[1].strip()
        self[raw] = text
        return text


def make_grid(name: str, numbered: Iterable[tuple[int, Sequence[str]]], decimal_point: bool = False) -> Grid:
    tidy = _TidyCells().__getitem__
    rows: list[list[str]] = []
    lines: list[int] = []
    width = 0
    for line, raw in numbered:
        row = list(map(tidy, raw))
        if not any(row):
            continue
        if len(row) > width and any(row[width:]):
            width = max(index for index, cell in enumerate(row) if cell) + 1
        del row[width:]
        rows.append(row)
        lines.append(line)
        if len(rows) > MAX_ROWS or width > MAX_COLUMNS or len(rows) * width > MAX_CELLS:
            raise InputError(
                f"This table is too large. The limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and "
                f"{MAX_CELLS:,} cells. Delete the rows and columns that are not needed."
            )
    for index, row in enumerate(rows):
        if len(row) < width:
            rows[index] = row + [""] * (width - len(row))
    return Grid(name, rows, lines, decimal_point)
