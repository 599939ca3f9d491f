"""A grid and its layout to a table, as the user's own reading amends them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter

from decisionsite.core.cells import MOST_LISTED, heading_key, name_key, single_spaced
from decisionsite.core.errors import Findings, Issue
from decisionsite.core.reading.totals import label_of, stray_rows
from decisionsite.core.tables import IGNORED, Column, Grid, Input, Layout, Source, Table
from decisionsite.core.wording import listed

_LETTERS = re.compile("[A-Z]{1,3}")
"""A column that is ignored by its letter may have been emptied since, and so have left the grid."""


def column_letter(index: int) -> str:
    """
    >>> [column_letter(index) for index in (0, 25, 26, 702)]
    ['A', 'Z', 'AA', 'AAA']
    """
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def with_chosen_roles(layout: Layout, spec: Input, chosen: dict[str, str]) -> tuple[Layout, list[str]]:
    """Apply the roles that the user chose, and say what is wrong with any of them."""
    known = {heading_key(name): name for name in (*(role.name for role in spec.roles), spec.other_columns)}
    known[IGNORED] = IGNORED
    changes: dict[int, str] = {}
    mistakes = []
    letters = {column_letter(index): index for index in range(len(layout.headings))}
    for column, role in chosen.items():
        headed = [i for i, heading in enumerate(layout.headings) if name_key(heading) == name_key(column)]
        if column in letters or (not headed and column.upper() in letters):
            headed = [letters[column.upper()]]
        if heading_key(role) not in known:
            mistakes.append(f"“{role}” is not a role. Use {listed(list(known.values()), 'or', most=20)}.")
        elif headed:
            changes.update(dict.fromkeys(headed, known[heading_key(role)]))
        elif role != IGNORED or not _LETTERS.fullmatch(column):
            mistakes.append(f"There is no column “{column}”. Give a column’s letter or its heading.")
    displaced = {role.name for role in spec.roles if not role.repeats} & set(changes.values())
    kept = [spec.other_columns if role in displaced else role for role in layout.roles]
    return replace(layout, roles=[changes.get(index, role) for index, role in enumerate(kept)]), mistakes


def make_table(spec: Input, source: Source, grid: Grid, layout: Layout, findings: Findings) -> Table:
    rows, lines = grid.rows[layout.first_row :], grid.lines[layout.first_row :]
    skipped = set(source.reading.left_out)
    if skipped and (absent := sorted(skipped - set(lines))):
        message = f"There is no data to leave out in row {listed(list(map(str, absent)))}. Check the number."
        findings.warnings.append(Issue(message=message, input=spec.key, file=source.name))
    if layout.first_row:
        header = grid.rows[layout.first_row - 1]
        skipped.update(line for line, row in zip(lines, rows, strict=True) if row == header)
        kinds = stray_rows(rows, lines)
        skipped.update(lines[index] for index in kinds)
        for index in sorted(kinds)[:MOST_LISTED]:
            message = f"“{label_of(rows[index])}” was taken for {kinds[index]}, and its row was skipped."
            findings.warnings.append(
                Issue(message=message, input=spec.key, file=source.name, row=lines[index])
            )
    if skipped:
        rows = [row for line, row in zip(lines, rows, strict=True) if line not in skipped]
        lines = [line for line in lines if line not in skipped]
    columns = list(_columns(spec, source, rows, layout))
    return Table(spec.key, source.name, columns, lines, grid.name, (), source.reading, grid.decimal_point)


def _columns(spec: Input, source: Source, rows: list[list[str]], layout: Layout) -> Iterator[Column]:
    corrections = source.reading.corrections
    verbatim = {IGNORED, *(role.name for role in spec.roles if not role.corrected)}
    for index, (heading, role) in enumerate(zip(layout.headings, layout.roles, strict=True)):
        cells = list(map(itemgetter(index), rows))
        if corrections and role not in verbatim:
            cells = [corrections.get(cell, cell) for cell in cells]
        if heading or any(cells):
            yield Column(column_letter(index), single_spaced(heading), role, cells)
