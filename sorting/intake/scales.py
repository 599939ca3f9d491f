"""Read what a user says of a criterion, and a column's cells as its values."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from decisionsite.core.cells import (
    NameLookup,
    heading_key,
    is_blank,
    name_key,
    numbers,
    parse_number,
    report_cells,
    single_spaced,
    usual_spellings,
)
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Column, Table
from decisionsite.core.wording import quoted

CATEGORY = "category"
_DIRECTIONS: dict[str, Literal["max", "min"]] = {
    **dict.fromkeys(("max", "maximise", "maximize", "more", "higher", "increasing"), "max"),
    **dict.fromkeys(("min", "minimise", "minimize", "less", "lower", "decreasing"), "min"),
}


class Scale(NamedTuple):
    """What a row says of a criterion. Either part may be left open."""

    direction: Literal["max", "min"] | None = None
    levels: Sequence[str] = ()


def read_scale(table: Table, row: int, findings: Findings) -> Scale:
    directions, levels = table.column("direction"), table.column("levels")
    direction = _DIRECTIONS.get(heading_key(directions.cells[row]).removesuffix(" is better"))
    if directions.cells[row] and not direction:
        message = (
            f"“{directions.cells[row]}” is no direction. Write max if more is better, or min if less is."
        )
        findings.errors.append(table.issue(message, row, directions))
    words = list(filter(None, split(levels.cells[row])))
    if len(set(map(name_key, words))) < len(words):
        findings.errors.append(table.issue("A level is listed twice. List each once.", row, levels))
    if words and direction == "min":
        message = (
            f"Levels are listed worst first whatever the direction, so “{words[-1]}” is taken as the best."
        )
        findings.warnings.append(table.issue(message, row, levels))
    return Scale(direction, words)


def split(cell: str) -> list[str]:
    return [single_spaced(part) for part in cell.split("|")]


def read_names(table: Table) -> list[str]:
    names = zip(table.column("name").cells, table.lines, strict=True)
    return [single_spaced(name) or f"Row {line}" for name, line in names]


def holds_numbers(column: Column) -> bool:
    """Tell a column of numbers, perhaps with some slips, from one of words."""
    cells = Counter(cell for cell in column.cells[:1000] if not _is_missing(cell))
    return 2 * sum(count for cell, count in cells.items() if parse_number(cell) is not None) >= cells.total()


def distinct_words(column: Column) -> list[str]:
    """Give each word of a column once, as it is most often spelled."""
    return [word for word in usual_spellings(column.cells).values() if not _is_missing(word)]


def read_numbers(table: Table, column: Column, findings: Findings) -> list[float | None]:
    texts = set(column.cells)
    # Survey tools write -99 for no answer. Among other negative numbers it is one of them.
    signed = any(text.startswith("-") and not is_blank(text) for text in texts)
    missing = {text for text in texts if len(text) < 20 and is_blank(text)} - ({"-99"} if signed else set())
    _report_missing(table, column, missing, findings)
    return numbers(table, column, findings, required=False)


def level_lookup(levels: Sequence[str]) -> NameLookup:
    return NameLookup(levels, f"one of {quoted(levels, 'or')}", "Correct it, or add it to the levels.")


def read_levels(table: Table, column: Column, levels: Sequence[str], findings: Findings) -> list[int | None]:
    """Give each cell's index among the levels."""
    lookup = level_lookup(levels)
    missing = {cell for cell in set(column.cells) if _is_missing(cell) and lookup.find(cell) is None}
    _report_missing(table, column, missing, findings)
    cells = ["" if cell in missing else cell for cell in column.cells]
    return lookup.read(table, replace(column, cells=cells), findings, required=False)


def _report_missing(table: Table, column: Column, missing: set[str], findings: Findings) -> None:
    what = CATEGORY if column.role == CATEGORY else "score"
    message = f"The {what} is missing. Fill it in, or leave the row out."
    report_cells(table, column, missing, message, findings)


def _is_missing(cell: str) -> bool:
    # "None" is a common worst level.
    return is_blank(cell) and name_key(cell) not in ("none", "nil")
