"""Her own market: past purchases, with each item's cost and list price."""

from dataclasses import dataclass, replace

import numpy as np

from decisionsite.core.arrays import Floats
from decisionsite.core.cells import NameLookup, distinct_names, numbers
from decisionsite.core.errors import Findings, InputError, Issue
from decisionsite.core.tables import Input, Inputs, Role, Rows, Table, Tables
from decisionsite.core.wording import counted, quoted
from negotiation.intake.layouts import ITEM
from negotiation.intake.purchases import PURCHASES, Purchases, read_purchases

FEWEST_BASKETS = 30
MOST_NAMED = 20
HIGHEST_AMOUNT = 1e12


@dataclass(frozen=True)
class Shop:
    """Costs and prices are in the order of the purchases' items."""

    purchases: Purchases
    costs: Floats
    prices: Floats
    """NaN where she gave none."""


def propose_items(tables: Tables) -> Rows:
    header = ["item", "cost", "price"]
    try:
        names = read_purchases(tables["purchases"], Findings()).items if "purchases" in tables else []
    except InputError:
        names = []
    return [header, *([name, "", ""] for name in names)]


OWN_PURCHASES = replace(
    PURCHASES, required=False, help=f"{PURCHASES.help} Leave both files out to simulate a random market."
)
ITEMS = Input(
    "items",
    "Costs and prices",
    "A row for each item in the purchases, with what it costs you and, if it has one, its list price.",
    roles=[
        replace(ITEM, aliases=[*ITEM.aliases, "name"]),
        Role("cost", ["unit cost", "cost price", "purchase price", "buying price"]),
        Role(
            "price",
            ["list price", "selling price", "sale price", "retail price", "unit price"],
            required=False,
        ),
    ],
    required=False,
    propose=propose_items,
)


def read_shop(inputs: Inputs, findings: Findings) -> Shop | None:
    """Give None where she brought no files."""
    if not inputs.tables:
        return None
    for spec in (OWN_PURCHASES, ITEMS):
        if spec.key not in inputs.tables:
            message = (
                f"“{spec.title}” is missing. Your own market needs both the purchases and the items’ costs."
            )
            raise InputError(Issue(message=message, input=spec.key))
    purchases = read_purchases(inputs.tables["purchases"], findings)
    if purchases.baskets < FEWEST_BASKETS:
        message = (
            f"This history is too thin to use: it has {counted(purchases.baskets, 'basket')}, and at least "
            f"{FEWEST_BASKETS} are needed. Add more; a thousand give a good picture."
        )
        findings.errors.append(inputs.tables["purchases"].issue(message))
    items = inputs.tables["items"]
    rows = _rows_of(purchases.items, items, findings)
    costs, prices = (
        np.array(
            numbers(items, items.column(role), findings, required=False, maximum=HIGHEST_AMOUNT), dtype=float
        )
        for role in ("cost", "price")
    )
    _check_amounts(items, rows, costs, prices, findings)
    findings.refuse_if_any()
    return Shop(purchases, costs[rows], prices[rows])


def _rows_of(names: list[str], items: Table, findings: Findings) -> list[int]:
    lookup = NameLookup(distinct_names(items, items.column("item"), findings), "in the table of costs")
    rows = {name: lookup.find(name) for name in names}
    missing = [name for name, row in rows.items() if row is None]
    for name in missing[:MOST_NAMED]:
        nearest = lookup.nearest(name, likeness=80)
        hint = f", or spell it as “{nearest}” in both files if they are the same" if nearest else ""
        findings.errors.append(items.issue(f"“{name}” was bought but has no cost. Add a row for it{hint}."))
    if rest := missing[MOST_NAMED:]:
        findings.errors.append(items.issue(f"Also without a cost: {quoted(rest)}. Add a row for each."))
    return [row for row in rows.values() if row is not None]


def _check_amounts(items: Table, rows: list[int], costs: Floats, prices: Floats, findings: Findings) -> None:
    names, reported = (
        items.column("item").cells,
        {issue.row for issue in findings.errors if issue.input == "items"},
    )
    for row in sorted(rows):
        if np.isnan(costs[row]) and items.lines[row] not in reported:
            message = f"“{names[row]}” has no cost. Type what one costs you."
            findings.errors.append(items.issue(message, row, items.column("cost")))
    for role, amounts in (("cost", costs), ("price", prices)):
        for row in np.flatnonzero(amounts < 0).tolist():
            message = f"“{names[row]}” has a negative {role} ({amounts[row]:g}). Give a number of 0 or more."
            findings.errors.append(items.issue(message, row, items.column(role)))
    if rows and not (costs[rows] != 0).any():
        findings.errors.append(items.issue("Every cost is 0. Type what each item costs you."))
    if losing := [names[row] for row in rows if 0 <= prices[row] < costs[row]]:
        message = f"The list price is below the cost for {quoted(losing)}. Check that this is meant."
        findings.warnings.append(items.issue(message))
