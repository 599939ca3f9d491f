"""Read the supervisors and their projects."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from assignment.cohort import Project, Supervisor
from assignment.intake import roles
from assignment.intake.layout.staff import says_places
from assignment.intake.options import supervisor_names
from decisionsite.core.cells import (
    NameLookup,
    distinct_names,
    name_key,
    numbers,
    report_cells,
    single_spaced,
    whole_numbers,
)
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Table

MOST_PLACES = 10_000_000


class _ProjectRow(NamedTuple):
    at: int
    owner: int | None
    capacity: int | None
    if_open: int
    workload: float


def read_supervisors(
    table: Table, programmes: list[list[int]], findings: Findings, *, fractional: bool
) -> list[Supervisor]:
    """Capacities may be ``fractional`` where projects give workloads."""
    names = distinct_names(
        table, replace(table.column(roles.SUPERVISOR), cells=supervisor_names(table)), findings
    )
    places = table.column(roles.CAPACITY)
    if not says_places(places.heading):
        message = f"Column {places.letter} was read as the number of students that each supervisor can take."
        findings.warnings.append(table.issue(message, column=places))
    own = Findings()
    capacities = numbers(table, places, own, minimum=0, maximum=MOST_PLACES, whole=not fractional)
    name_in: dict[int | None, str] = dict(zip(table.lines, names, strict=True))
    for issue in own.errors:
        message = f"Places for {name_in[issue.row] or 'this supervisor'}: {issue.message}"
        findings.errors.append(issue.model_copy(update={"message": message}))
    minimums = _minimums(table, roles.MINIMUM, None if fractional else capacities, findings)
    if_open = _minimums(table, roles.MINIMUM_IF_OPEN, None, findings)
    return [
        Supervisor(name=name, capacity=capacity or 0, minimum=least, minimum_if_open=team, programmes=allowed)
        for name, capacity, least, team, allowed in zip(
            names, capacities, minimums, if_open, programmes, strict=True
        )
    ]


def read_projects(table: Table, supervisors: NameLookup, findings: Findings) -> list[Project]:
    """A project with several supervisors has a row for each."""
    column = table.column(roles.PROJECT)
    report_cells(table, column, {""}, "The project is missing. Name it, or leave the row out.", findings)
    owners = supervisors.read(table, table.column(roles.SUPERVISOR), findings)
    errors = len(findings.errors)
    capacities = whole_numbers(
        table, table.column(roles.CAPACITY), findings, required=False, maximum=MOST_PLACES
    )
    were_numbers = len(findings.errors) == errors
    if_open = _minimums(table, roles.MINIMUM_IF_OPEN, None, findings)
    workloads = numbers(
        table, table.column(roles.WORKLOAD), findings, required=False, minimum=0.001, maximum=1000
    )
    groups = defaultdict(list)
    for row, name in enumerate(column.cells):
        if name:
            groups[name_key(name)].append(
                _ProjectRow(row, owners[row], capacities[row], if_open[row], workloads[row] or 1)
            )
    return [_project(table, rows, were_numbers, findings) for rows in groups.values()]


def _project(table: Table, rows: list[_ProjectRow], were_numbers: bool, findings: Findings) -> Project:
    first, last = rows[0].at, rows[-1].at
    name = single_spaced(table.column(roles.PROJECT).cells[first])
    stated, teams = (
        {row.capacity for row in rows if row.capacity is not None},
        {row.if_open for row in rows} - {0},
    )
    shares = {row.owner: row.workload for row in rows if row.owner is not None}
    if not stated and were_numbers:
        findings.errors.append(table.issue(f"“{name}” has no capacity. Give a number.", first))
    if len(stated) > 1 or len(teams) > 1:
        message = f"“{name}” has other limits in row {table.lines[first]}. Give the same in each of its rows."
        findings.errors.append(table.issue(message, last))
    if len(shares) < sum(row.owner is not None for row in rows):
        message = f"“{name}” is listed twice with the same supervisor. Keep one row, or rename one."
        findings.errors.append(table.issue(message, last))
    return Project(
        name=name,
        capacity=max(stated, default=0),
        supervisors=list(shares),
        workloads=list(shares.values()),
        minimum_if_open=max(teams, default=0),
    )


def _minimums(
    table: Table, role: str, capacities: list[float | None] | None, findings: Findings
) -> list[int]:
    column = table.column(role)
    minimums = [n or 0 for n in whole_numbers(table, column, findings, required=False, maximum=MOST_PLACES)]
    for row, capacity in enumerate(capacities or []):
        if capacity is not None and minimums[row] > capacity:
            message = (
                f"The {role} of {minimums[row]} is above the capacity of {capacity:g}. Change one of them."
            )
            findings.errors.append(table.issue(message, row, column))
    return minimums
