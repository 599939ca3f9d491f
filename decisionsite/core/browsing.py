"""A table as it is shown: searched, sorted and with its numbers in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from decisionsite.core.cells import alphabetical, folded
from decisionsite.core.report import Cell, DataTable
from decisionsite.core.wording import capitalised


@dataclass(frozen=True)
class Heading:
    text: str
    numeric: bool


@dataclass(frozen=True)
class ShownRow:
    cells: list[tuple[str, bool]]
    """Each cell's text, and whether its column holds numbers."""
    detail: str


def headings(table: DataTable) -> list[Heading]:
    return [
        Heading(capitalised(table.headings.get(column, column)), _is_numeric(table, index))
        for index, column in enumerate(table.columns)
    ]


def select(table: DataTable, search: str = "", sort: int | None = None, reverse: bool = False) -> list[int]:
    """Give the indices of the rows that hold every word searched for, sorted by a column, blanks last."""
    indices = list(range(len(table.rows)))
    if words := folded(search).split():
        texts = (folded(" ".join(str(cell) for cell in row if cell is not None)) for row in table.rows)
        indices = [index for index, text in enumerate(texts) if all(word in text for word in words)]
    if sort is None:
        return indices
    filled = [index for index in indices if table.rows[index][sort] not in (None, "")]
    filled.sort(key=lambda index: _sort_key(table.rows[index][sort]), reverse=reverse)
    return filled + [index for index in indices if table.rows[index][sort] in (None, "")]


def shown_rows(table: DataTable, indices: Sequence[int]) -> list[ShownRow]:
    columns = [
        (table.formats.get(column, ""), heading.numeric)
        for column, heading in zip(table.columns, headings(table), strict=True)
    ]
    return [
        ShownRow(
            [
                (_text(cell, form), numeric)
                for cell, (form, numeric) in zip(table.rows[i], columns, strict=True)
            ],
            table.details[i] if table.details else "",
        )
        for i in indices
    ]


def _is_numeric(table: DataTable, index: int) -> bool:
    first = next((row[index] for row in table.rows if row[index] not in (None, "")), "")
    return not isinstance(first, str)


def _text(cell: Cell, form: str) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    return format(cell, form or (",.0f" if abs(cell) >= 10_000 or cell == round(cell) else ",.4g"))


def _sort_key(cell: Cell) -> tuple[int, float | str]:
    return (1, alphabetical(cell)) if isinstance(cell, str) else (0, cell or 0)
