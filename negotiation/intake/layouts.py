"""Tell the shapes of a purchases file apart: a till export, a 0/1 matrix, or a basket a line."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, groupby

from decisionsite.core.cells import heading_key, parse_number
from decisionsite.core.reading import by_headings, first_full_row, roles_of
from decisionsite.core.tables import IGNORED, Grid, Layout, Role, Rows, Tables

SAMPLE_ROWS = 2000
MOST_SUBHEADINGS = 2
"""How many rows of units or further headings may stand under the header."""
ITEM_WORDS = ("item", "product", "article")
ITEM = Role(
    "item",
    [
        *(f"{word} {ending}" for ending in ("", "name", "description") for word in ITEM_WORDS),
        "description",
        *(f"{word} {ending}" for ending in ("id", "code", "no", "number") for word in ITEM_WORDS),
        *("sku", "stock code"),
    ],
)
BASKET = Role(
    "basket",
    [
        f"{word} {ending}"
        for word in ("basket", "transaction", "order", "invoice", "receipt", "bill", "ticket")
        for ending in ("", "id", "no", "nr", "number")
    ],
)
DATE = Role("date", ["day", "invoice date", "order date", "transaction date"], required=False)
QUANTITY = Role("quantity", ["qty", "units"], required=False)

TICKS = dict.fromkeys(("1", "x", "y", "yes", "t", "true", "✓", "✔"), 1.0)
TICKS |= dict.fromkeys(("0", "", "-", "n", "no", "f", "false"), 0.0)
_NUMBERED_ITEM = re.compile(rf"(?:{'|'.join(ITEM_WORDS)}|purchase|basket|transaction)s? ?\d*")
_TITLE = re.compile(
    r"^#|:|\b20\d\d\b|\b(?:baskets|purchases|sales|transactions|export|report)\b", re.IGNORECASE
)
_NOT_ITEMS = ("", "total", "sum", "count", "size", "basket size")
DIGIT = re.compile(r"\d")


def quantity_in(cell: str) -> float | None:
    """
    >>> [quantity_in(cell) for cell in ("TRUE", "", "2", "milk")]
    [1.0, 0.0, 2.0, None]
    """
    return TICKS[cell.lower()] if cell.lower() in TICKS else parse_number(cell)


def holds_quantities(cells: Sequence[str]) -> bool:
    """Tell a matrix's column, in which many cells are 0, 1 or empty, from one of names, codes or totals."""
    counts = Counter(cells[:SAMPLE_ROWS])
    quantities = [(quantity_in(cell), count) for cell, count in counts.items()]
    words = sum(count for quantity, count in quantities if quantity is None)
    ticks = sum(count for quantity, count in quantities if quantity in (0, 1))
    return words <= (counts.total() - counts[""]) / 4 and ticks >= counts.total() / 2


def recognise(grid: Grid, tables: Tables) -> Layout | None:
    sample = Grid(grid.name, grid.rows[:SAMPLE_ROWS], grid.lines[:SAMPLE_ROWS])
    if grid.name and max(_occurrences(sample.rows).values()) < 2:
        return None  # A workbook's notes: in purchases, something is bought twice.
    return _matrix(sample) or _till_export(sample) or _unnamed_columns(sample) or _basket_a_line(sample)


def _matrix(grid: Grid) -> Layout | None:
    # The header is the first row to fill the table's width, but for a corner cell.
    widths = [len(row) - row.count("") for row in grid.rows[:30]]
    full = max(max(widths) - 1, min(max(widths), 2))
    top = next(index for index, width in enumerate(widths) if width >= full)
    header, body = grid.rows[top], grid.rows[top + 1 :]
    marked = [holds_quantities(column) for column in zip(*body, strict=True)]
    inside = [quantity_in(cell) for row in body[:200] for cell in compress(row, marked) if cell]
    if sum(marked) < max(2, len(header) / 2) or not inside:
        return None
    headed = not all(quantity_in(cell) in (0, 1) for cell in compress(header, marked))
    named = not any(cell.isdigit() or _NUMBERED_ITEM.fullmatch(heading_key(cell)) for cell in header)
    # Baskets of item numbers also leave their later columns mostly empty.
    if not (headed and named) and sum(quantity in (0, 1) for quantity in inside) < 0.7 * len(inside):
        return None
    if not headed:
        return Layout(top, [""] * len(header), ["item" if mark else IGNORED for mark in marked])
    others = roles_of(
        ["" if mark else cell for cell, mark in zip(header, marked, strict=True)],
        [BASKET, ITEM],
        loosely=False,
    )
    if "item" in others:
        return None
    roles = [
        "item" if mark and heading_key(cell) not in _NOT_ITEMS else role
        for cell, mark, role in zip(header, marked, others, strict=True)
    ]
    return Layout(top + 1, header, roles)


def _till_export(grid: Grid) -> Layout | None:
    layout = by_headings(grid, [BASKET, ITEM, QUANTITY, DATE])
    if layout is None or not _is_header(grid.rows, layout.first_row - 1):
        return None
    numbered = [
        bool(re.fullmatch(r"\D+\d+", cell) and _NUMBERED_ITEM.fullmatch(heading_key(cell)))
        for cell in layout.headings
    ]
    # "basket, items" may head rows that go on to the right, with an item in each cell.
    last = max(index for index, cell in enumerate(layout.headings) if cell)
    runs_on = layout.roles[last] == "item"
    roles = [
        "item" if numbered[index] or (runs_on and index > last) else role
        for index, role in enumerate(layout.roles)
    ]
    exact = roles_of(layout.headings, [BASKET, ITEM], loosely=False)
    convincing = "item" in exact or any(numbered) or {"basket", "item"} <= set(roles)
    if convincing or ("basket" in exact and last > 0):
        return Layout(layout.first_row, layout.headings, roles)
    return None


def _unnamed_columns(grid: Grid) -> Layout | None:
    """Find a till export whose headings say nothing, so that its dates and prices are not taken for items."""
    top = first_full_row(grid)
    header, body = grid.rows[top], grid.rows[top + 1 :]
    if len(body) < 3 or not all(header) or sum(map(all, body)) < 0.9 * len(body):
        return None
    if len(body) >= 10:
        body = body[MOST_SUBHEADINGS:]
    columns = list(zip(*body, strict=True))
    coded = [all(map(DIGIT.search, column)) for column in columns]
    headed = _is_header(grid.rows, top) and not any(map(DIGIT.search, header))
    runs = len(list(groupby(columns[0])))
    in_runs = coded[0] and 2 < runs == len(set(columns[0])) < 0.8 * len(body)
    if len(header) == 2 and in_runs and not set(columns[0]) & set(columns[1]):
        return Layout(top + headed, header if headed else ["", ""], ["basket", "item"])
    if headed and any(coded):
        return Layout(top + 1, header, [IGNORED] * len(header))
    return None


def _basket_a_line(grid: Grid) -> Layout:
    occurrences = _occurrences(grid.rows)
    first = 0
    for index, row in enumerate(grid.rows[:5]):
        cells = list(filter(None, row))
        if any(occurrences[cell] > 1 for cell in cells) or index + 1 == len(grid.rows):
            break
        is_title = len(cells) <= 2 and (
            grid.lines[index + 1] > grid.lines[index] + 1 or _TITLE.search(" ".join(cells))
        )
        if is_title or all(_NUMBERED_ITEM.fullmatch(heading_key(cell)) for cell in cells):
            first = index + 1
    leading = [row[0] for row in grid.rows[first:]]
    has_ids = len(leading) >= 10 and all(
        occurrences[cell] == 1 and DIGIT.search(cell) for cell in leading[MOST_SUBHEADINGS if first else 0 :]
    )
    width = len(grid.rows[0])
    return Layout(first, [""] * width, ["basket" if has_ids else "item", *["item"] * (width - 1)])


def _is_header(rows: Rows, index: int) -> bool:
    """A basket may hold "product 7" too, but then that turns up in other baskets."""
    header = rows[index]
    elsewhere = _occurrences([row for row in rows if row != header])
    return sum(cell in elsewhere for cell in header) < len(set(header) - {""}) / 2


def _occurrences(rows: Rows) -> Counter[str]:
    return Counter(cell for row in rows for cell in row if cell)
