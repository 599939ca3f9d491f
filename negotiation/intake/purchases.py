"""Past purchases, in any of their shapes, as which basket holds which item."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.cells import is_blank, name_key, numbers, report_cells, usual_spellings
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Column, Input, Table
from decisionsite.core.wording import counted
from negotiation.engine.similarity import History
from negotiation.intake import layouts
from negotiation.intake.subheadings import without_subheadings

PURCHASES = Input(
    "purchases",
    "Past purchases",
    "A till export with a basket and an item column, a basket a line, or a table of 0 and 1 with a column "
    "for each item.",
    roles=[
        replace(layouts.BASKET, required=False, repeats=True),
        replace(layouts.ITEM, repeats=True),
        layouts.QUANTITY,
        layouts.DATE,
    ],
    template=[["basket", "item"]],
    recognise=layouts.recognise,
)

_TIME_OF_DAY = re.compile(r"[ T]\d\d?:.*")
_LIST_SEPARATOR = re.compile(r"\s*[,;|]\s*")


@dataclass(frozen=True)
class Purchases:
    """Items are numbered from the most bought. No basket holds one twice."""

    items: list[str]
    baskets: int
    basket_of: Ints
    item_of: Ints

    @property
    def bought(self) -> Ints:
        return np.bincount(self.item_of, minlength=len(self.items))

    def history(self, items: int) -> History:
        """Count the purchases of this many of the most bought items."""
        from scipy import sparse

        kept = self.item_of < items
        cells = (np.ones(kept.sum(), dtype=np.int32), (self.basket_of[kept], self.item_of[kept]))
        held = sparse.csr_array(cells, shape=(self.baskets, min(items, len(self.items))))
        return History(self.baskets, (held.T @ held).toarray())


def read_purchases(table: Table, findings: Findings) -> Purchases:
    table = without_subheadings(table, findings)
    basket_of_row = _baskets(table, findings)
    baskets = int(basket_of_row.max(initial=-1)) + 1
    columns = table.columns_for("item")
    if len(columns) > 1 and all(layouts.holds_quantities(column.cells) for column in columns):
        found = [_ticked(table, column, findings) for column in columns]
    elif len(columns) == 1 and baskets == len(table) and _holds_lists(columns[0]):
        found = [_listed_in_cells(columns[0])]
    else:
        found = [_named(column) for column in columns]
    rows = np.concatenate([np.array(rows, dtype=np.int64) for rows, _ in found])
    spellings, item_of = _numbered([name for _, names in found for name in names])
    sold = _sold(table, findings)[rows]
    findings.refuse_if_any()
    cells = np.unique(basket_of_row[rows[sold]] * len(spellings) + item_of[sold])
    purchases = _most_bought_first(spellings, baskets, *np.divmod(cells, max(len(spellings), 1)))
    if np.bincount(purchases.basket_of).max(initial=0) < 2:
        message = (
            "No basket holds two items, so this history is too thin to show what goes together. If each row "
            "is one item of a basket, head the column that names the basket “basket”, or say which it is."
        )
        findings.errors.append(table.issue(message))
    findings.refuse_if_any()
    return purchases


def _baskets(table: Table, findings: Findings) -> Ints:
    """Number each row's basket. Several columns may name it together, such as a customer and a day."""
    columns = table.columns_for("basket")
    if not columns:
        return np.arange(len(table))
    for column in columns:
        message = "This row names no basket. Fill it in, or leave the row out."
        report_cells(table, column, set(filter(is_blank, set(column.cells))), message, findings)
    basket_of = _numbered(list(map("|".join, zip(*(column.cells for column in columns), strict=True))))[1]
    if table.has("date"):
        _check_days(table, basket_of, findings)
    return basket_of


def _check_days(table: Table, basket_of: Ints, findings: Findings) -> None:
    column = table.column("date")
    day_of = _numbered([_TIME_OF_DAY.sub("", cell) for cell in column.cells])[1]
    first_rows = np.unique(basket_of, return_index=True)[1]
    later = day_of != day_of[first_rows[basket_of]]
    if later.any():
        message = (
            "This basket also has rows on another day, and all count as one basket. If basket numbers start "
            "again each day, say that this column is “basket” too."
        )
        findings.warnings.append(table.issue(message, int(later.argmax()), column))


def _sold(table: Table, findings: Findings) -> Bools:
    """Tell the rows that are sales from returns and cancelled lines."""
    if not table.has("quantity"):
        return np.ones(len(table), dtype=bool)
    quantities = numbers(table, table.column("quantity"), findings, required=False)
    unsold = np.array(quantities, dtype=float) <= 0
    if unsold.any():
        message = (
            f"Left out as no sale: {counted(unsold.sum(), 'row')} with a quantity of 0 or less, from here on."
        )
        findings.warnings.append(table.issue(message, int(unsold.argmax()), table.column("quantity")))
    return ~unsold


def _named(column: Column) -> tuple[list[int], list[str]]:
    return [row for row, cell in enumerate(column.cells) if cell], list(filter(None, column.cells))


def _holds_lists(column: Column) -> bool:
    """A few commas are part of names, as in "Milk, whole"."""
    return sum(map(bool, map(_LIST_SEPARATOR.search, column.cells))) > len(column.cells) / 4


def _listed_in_cells(column: Column) -> tuple[list[int], list[str]]:
    baskets = [list(filter(None, _LIST_SEPARATOR.split(cell))) for cell in column.cells]
    return [row for row, names in enumerate(baskets) for _ in names], [
        name for names in baskets for name in names
    ]


def _ticked(table: Table, column: Column, findings: Findings) -> tuple[list[int], list[str]]:
    quantities = {cell: layouts.quantity_in(cell) for cell in set(column.cells)}
    wrong = {cell for cell, quantity in quantities.items() if quantity is None or quantity < 0}
    report_cells(
        table, column, wrong, "“{}” does not say whether this was bought. Type 1 or 0.".format, findings
    )
    rows = [row for row, cell in enumerate(column.cells) if quantities[cell]]
    return rows, [column.heading or f"Column {column.letter}"] * len(rows)


def _numbered(names: Sequence[str]) -> tuple[list[str], Ints]:
    """Number the distinct names, whatever their case or spacing, and give each its commonest spelling."""
    spellings = usual_spellings(names)
    number_of_key = {key: number for number, key in enumerate(spellings)}
    number_of = {name: number_of_key[name_key(name)] for name in set(names)}
    return list(spellings.values()), np.fromiter(map(number_of.__getitem__, names), np.int64, len(names))


def _most_bought_first(items: list[str], baskets: int, basket_of: Ints, item_of: Ints) -> Purchases:
    bought = np.bincount(item_of, minlength=len(items)).tolist()
    order = sorted(range(len(items)), key=lambda item: (-bought[item], name_key(items[item])))
    names = [items[item] for item in order if bought[item]]
    return Purchases(names, baskets, basket_of, np.argsort(order)[item_of])
