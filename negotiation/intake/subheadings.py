"""Rows of units or further headings between the header of a purchases file and its first basket."""

import re
from dataclasses import replace

from decisionsite.core.cells import heading_key
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Column, Table
from negotiation.intake import layouts

_BRACKETED = re.compile(r"[(\[].*[)\]]")
_LABELS = {
    *("", "id", "no", "nr", "number", "name", "text", "string", "code", "items", "products"),
    *("unit", "pc", "pcs", "piece", "pieces", "each", "ea", "count", "kg", "g", "l", "0 1", "1 0", "yes no"),
    *(
        heading_key(name)
        for role in (layouts.BASKET, layouts.ITEM, layouts.QUANTITY, layouts.DATE)
        for name in (role.name, *role.aliases)
    ),
}
"""As ``heading_key`` gives them, so "" stands for a dash or a currency sign."""


def without_subheadings(table: Table, findings: Findings) -> Table:
    for _ in range(layouts.MOST_SUBHEADINGS):
        if len(table) < 3 or not _starts_with_subheading(table):
            break
        label = next(column.cells[0] for column in table.columns if column.cells[0])
        message = f"“{label}” was taken for a unit or a second heading, and its row was skipped."
        findings.warnings.append(table.issue(message, 0))
        columns = [replace(column, cells=column.cells[1:]) for column in table.columns]
        table = replace(table, columns=columns, lines=table.lines[1:])
    return table


def _starts_with_subheading(table: Table) -> bool:
    """It names no item that the baskets below hold, and it either reads as labels or lacks their numbers."""
    cells = [column.cells[0] for column in table.columns if column.cells[0]]
    items = table.columns_for("item")
    named = {column.cells[0] for column in items} - {""}
    if not cells or any(named.intersection(_below(column)) for column in items):
        return False
    if all(_BRACKETED.fullmatch(cell) or heading_key(cell) in _LABELS for cell in cells):
        return True
    if len(items) > 1:
        # Other words above a matrix may be its items' real names, so they are left to be refused.
        stem = items[0].cells[0].removesuffix("1")
        return bool(stem) and all(c.cells[0] == f"{stem}{n}" for n, c in enumerate(items, start=1))
    numbered = any(all(map(layouts.DIGIT.search, _below(column))) for column in table.columns)
    return numbered and not any(map(layouts.DIGIT.search, cells))


def _below(column: Column) -> list[str]:
    return column.cells[min(layouts.MOST_SUBHEADINGS, len(column.cells) - 2) : layouts.SAMPLE_ROWS]
