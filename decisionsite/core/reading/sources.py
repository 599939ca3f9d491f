"""Read each of a method's files, choosing its sheet and reporting what it lacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from decisionsite.core.cells import heading_key
from decisionsite.core.errors import Findings, InputError, Issue
from decisionsite.core.reading.collector import collector_paused
from decisionsite.core.reading.formats import read_grids
from decisionsite.core.reading.headings import by_headings, first_full_row
from decisionsite.core.reading.limits import MAX_BYTES
from decisionsite.core.reading.table import make_table, with_chosen_roles
from decisionsite.core.tables import Grid, Input, Layout, Source, Table, Tables
from decisionsite.core.wording import listed, quoted


class _Sheet(NamedTuple):
    grid: Grid
    layout: Layout
    mistakes: list[str]
    fit: tuple[bool, bool, int]
    """Whether it has every required role, whether it has data, and how many required roles it has."""


@collector_paused()
def read_tables(
    inputs: Sequence[Input], sources: Mapping[str, Source], findings: Findings
) -> dict[str, Table]:
    """Read every file that is a table. One with mistakes is still given if it can be shown and mended."""
    tables: dict[str, Table] = {}
    for spec in sorted(inputs, key=lambda spec: (spec.recognise is not None, len(spec.after))):
        source = sources.get(spec.key)
        if source is None:
            if spec.required:
                findings.errors.append(Issue(message=f"“{spec.title}” is missing. Add it.", input=spec.key))
            continue
        try:
            if len(source.data) > MAX_BYTES:
                raise InputError(
                    f"This file is larger than the limit of {MAX_BYTES // 10**6} MB. "
                    "Delete the rows and columns that are not needed."
                )
            if spec.roles:
                tables[spec.key] = _read_table(spec, source, tables, findings)
        except InputError as refusal:
            place = {"input": spec.key, "file": source.name}
            findings.errors += [issue.model_copy(update=place) for issue in refusal.issues]
    return {spec.key: tables[spec.key] for spec in inputs if spec.key in tables}


def _read_table(spec: Input, source: Source, tables: Tables, findings: Findings) -> Table:
    names, grids = read_grids(spec, source)
    if not grids and names and source.reading.sheet is not None:
        message = f"The sheet “{source.reading.sheet}” is empty or missing. Choose from {quoted(names)}."
        table = Table(spec.key, source.name, [], [], source.reading.sheet, names, source.reading)
        findings.errors.append(table.issue(message))
        return table
    if not grids:
        raise InputError("This file is empty. Check that it is the right one, and that it was saved.")
    sheets = [_lay_out(spec, source, grid, tables) for grid in grids]
    best = max(sheets, key=lambda sheet: sheet.fit)
    rivals = [sheet for sheet in sheets if sheet.fit == best.fit and all(sheet.fit[:2])]
    titles = {heading_key(spec.key), heading_key(spec.title)}
    named = [sheet for sheet in rivals if heading_key(sheet.grid.name) in titles]
    chosen = named[0] if named else best
    table = replace(make_table(spec, source, chosen.grid, chosen.layout, findings), sheets=names)
    if others := [sheet.grid.name for sheet in rivals if sheet.grid.rows != chosen.grid.rows]:
        if named:
            message = f"The sheet “{table.sheet}” was read, and not {quoted(others, 'or')}."
            findings.warnings.append(table.issue(message))
        else:
            message = f"This table could be on the sheet {quoted([table.sheet, *others], 'or')}. Choose one."
            findings.errors.append(table.issue(message))
    findings.errors += map(table.issue, [*chosen.mistakes, *_shortcomings(spec, table)])
    return table


def _lay_out(spec: Input, source: Source, grid: Grid, tables: Tables) -> _Sheet:
    layout = (
        spec.recognise(grid, tables) if spec.recognise else by_headings(grid, spec.roles, spec.other_columns)
    )
    if layout is None:
        header = first_full_row(grid)
        layout = Layout(header + 1, grid.rows[header], [spec.other_columns] * len(grid.rows[header]))
    layout, mistakes = with_chosen_roles(layout, spec, source.reading.roles)
    present = [role.is_met(layout.roles) for role in spec.roles]
    return _Sheet(grid, layout, mistakes, (all(present), layout.first_row < len(grid.rows), sum(present)))


def _shortcomings(spec: Input, table: Table) -> Iterator[str]:
    for role in spec.roles:
        columns = table.columns_for(role.name)
        if not role.is_met([column.role for column in table.columns]):
            headings = quoted([column.heading[:40] for column in table.columns if column.heading])
            yield (
                f"No column was recognised as “{role.name}”{headings and ' among ' + headings}. "
                f"Head one “{role.name}”, or say which column it is."
            )
        elif len(columns) > 1 and not role.repeats:
            yield (
                f"Columns {listed([column.letter for column in columns])} could each be “{role.name}”. "
                "Say which one it is, or delete the others."
            )
    if spec.required and not table.lines:
        yield "There are no rows below the headings. Fill the table in."
