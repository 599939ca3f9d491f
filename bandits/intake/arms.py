"""The arms table: each arm's cost and quality, perhaps changing from some round on."""

from dataclasses import dataclass, replace

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.cells import name_key, numbers, report_cells, report_rows, single_spaced, whole_numbers
from decisionsite.core.errors import Findings, Issue
from decisionsite.core.tables import Input, Role, Table

MAX_ARMS = 500
MAX_CHANGES = 2000
MAX_COST = 1e12

ARM = Role("arm", ["route", "provider", "aggregator", "carrier", "model", "variant", "name"])
_COST = Role("cost", ["price", "unit cost", "cost per message", "price per message"])
_QUALITY = Role("quality", ["delivery rate", "success rate", "pass rate", "rate", "mean"])
_FROM = Role("from", ["from round", "from message", "round", "start"], required=False)

ARMS = Input(
    "arms",
    "Routes (arms)",
    "A row for each route, with its cost for one message and its quality: the share that it delivers, "
    "such as 0.94 or 94%. For drift or an outage, add rows with the message “from” which they hold.",
    [ARM, _COST, _QUALITY, _FROM],
)
PRICES = replace(
    ARMS,
    help="A row for each route, with its cost for one message.",
    roles=[ARM, _COST, _FROM],
    template=[["arm", "cost"]],
)


@dataclass(frozen=True)
class Arms:
    names: list[str]
    starts: Ints
    """The first round of each period, counted from 0."""
    cost: Floats
    """Periods x arms, as is the quality. A plan reads no quality, and has NaN."""
    quality: Floats


def read_arms(table: Table, findings: Findings) -> Arms:
    names, arm_of = _names(table, findings)
    written = whole_numbers(table, table.column("from"), findings, required=False)
    cost = numbers(table, table.column("cost"), findings, required=False, minimum=0, maximum=MAX_COST)
    quality = _qualities(table, findings)
    findings.refuse_if_any()

    first_round = 0 if 0 in written else 1
    starts, period_of = np.unique(
        [(start or first_round) - first_round for start in written], return_inverse=True
    )
    if len(starts) > MAX_CHANGES + 1:
        message = f"There are changes in {len(starts) - 1:,} rounds, and the limit is {MAX_CHANGES:,}."
        findings.errors.append(table.issue(f"{message} Keep fewer, by rounding the “from” column."))
        findings.refuse_if_any()
    rows = _rows_by_period(table, period_of, arm_of, findings)
    _check_first_rows(table, rows, int(starts[0]), {"cost": cost, "quality": quality}, findings)
    findings.refuse_if_any()
    return Arms(names, starts, _carried_forward(cost, rows), _carried_forward(quality, rows))


def _names(table: Table, findings: Findings) -> tuple[list[str], list[int]]:
    column = table.column("arm")
    message = "The route’s name is missing. Fill it in, or leave the row out."
    report_cells(table, column, {""}, message, findings)
    found: dict[str, tuple[int, str]] = {}
    arm_of = [found.setdefault(name_key(cell), (len(found), cell))[0] for cell in column.cells]
    if len(found) > MAX_ARMS:
        message = (
            f"There are {len(found):,} routes, and the limit is {MAX_ARMS}. Leave out the hopeless ones."
        )
        findings.errors.append(table.issue(message))
    return [single_spaced(name) for _, name in found.values()], arm_of


def _qualities(table: Table, findings: Findings) -> list[float | None]:
    column = table.column("quality")
    values = numbers(table, column, findings, required=False)
    # Under a heading such as “Rate (%)”, 94 is 94%.
    bare = not any("%" in cell for cell in column.cells)
    if "%" in column.heading and bare and any((value or 0) > 1 for value in values):
        values = [value and value / 100 for value in values]

    def describe(index: int) -> Issue:
        message = f"“{column.cells[index]}” is out of range. Give a number from 0 to 1, such as 0.94 or 94%."
        return table.issue(message, index, column)

    wrong = [index for index, value in enumerate(values) if not 0 <= (value or 0) <= 1]
    report_rows(table, wrong, describe, findings)
    return values


def _rows_by_period(table: Table, period_of: Ints, arm_of: list[int], findings: Findings) -> Ints:
    """Give the row that starts each period for each arm, or -1."""
    rows = np.full((period_of.max() + 1, max(arm_of) + 1), -1)
    repeated = []
    for index, place in enumerate(zip(period_of, arm_of, strict=True)):
        if rows[place] < 0:
            rows[place] = index
        else:
            repeated.append(index)

    def describe(index: int) -> Issue:
        column, earlier = table.column("arm"), table.lines[rows[period_of[index], arm_of[index]]]
        remedy = "Keep one row, or say in a “from” column from which message each holds."
        return table.issue(f"“{column.cells[index]}” is also in row {earlier}. {remedy}", index, column)

    report_rows(table, repeated, describe, findings)
    return rows


def _check_first_rows(
    table: Table, rows: Ints, first_start: int, values: dict[str, list[float | None]], findings: Findings
) -> None:
    for arm, period in enumerate((rows >= 0).argmax(axis=0)):
        index = int(rows[period, arm])
        name = table.column("arm").cells[index]
        if period or first_start:
            message = f"Nothing is said about “{name}” before this. Add a row for it with “from” left empty."
            findings.errors.append(table.issue(message, index, table.column("from")))
        for role, column in values.items():
            if table.has(role) and column[index] is None:
                message = f"“{name}” has no {role}. Give a number, or leave the row out."
                findings.errors.append(table.issue(message, index, table.column(role)))


def _carried_forward(values: list[float | None], rows: Ints) -> Floats:
    """Let each value hold until a later row gives another."""
    grid = np.array([*values, None], dtype=float)[rows]
    for period in range(1, len(grid)):
        grid[period] = np.where(np.isnan(grid[period]), grid[period - 1], grid[period])
    return grid
