"""Read an earlier assignment, from which students and options may since have gone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from assignment.intake import roles
from assignment.intake.roster import StudentFinder
from decisionsite.core.cells import MOST_LISTED, NameLookup, is_blank, report_rows
from decisionsite.core.errors import Findings, Issue
from decisionsite.core.tables import Column, Table
from decisionsite.core.wording import listed


class Previous(NamedTuple):
    """As ``Cohort.previous`` and ``Cohort.displaced``."""

    options: list[int | None] | None
    displaced: dict[int, str]


def read_previous(
    table: Table,
    role: str,
    finder: StudentFinder,
    students: Sequence[str],
    options: NameLookup,
    findings: Findings,
) -> Previous:
    """Give each student's earlier option. ``role`` says whether options are supervisors or projects."""
    if not table.has(role):
        message = f"There is no column “{role}”. Use an assignment.csv that was written for these {role}s."
        findings.errors.append(table.issue(message))
        return Previous(None, {})
    labels = _with_zeros(table, table.column(roles.STUDENT), students, findings).cells
    column = _with_zeros(table, table.column(role), options.names, findings)
    known = {text: options.find(text) for text in dict.fromkeys(column.cells)}
    rows = _rows_of_students(table, labels, [known[text] for text in column.cells], finder, findings)
    written = {student: column.cells[row] for student, row in rows.items()}
    missing = dict.fromkeys(text for text, option in known.items() if option is None and not is_blank(text))
    findings.warnings += [_gone(table, column, text, options) for text in islice(missing, MOST_LISTED)]
    return Previous(
        [known[written[student]] if student in written else None for student in range(len(students))],
        {student: text for student, text in written.items() if text in missing},
    )


def _rows_of_students(
    table: Table, labels: list[str], options: list[int | None], finder: StudentFinder, findings: Findings
) -> dict[int, int]:
    """Give each student's first row. Any further one must have the same option."""
    rows: dict[int, int] = {}
    gone, unclear = [], []
    for row, label in enumerate(labels):
        found = finder.find(label)
        if not found:
            gone.append(label)
        elif len(found) > 1 or options[rows.setdefault(found[0], row)] != options[row]:
            unclear.append(row)

    def describe(row: int) -> Issue:
        message = (
            f"“{labels[row]}” has several rows here, or namesakes. Give each student one row, by their id."
        )
        return table.issue(message, row)

    report_rows(table, unclear, describe, findings)
    if gone and len(gone) == len(table):
        message = "None of these students is among the choices. Use an assignment of the same students."
        findings.errors.append(table.issue(message))
    elif any(gone):
        message = f"No longer among the students, and so ignored: {listed(list(filter(None, gone)))}."
        findings.warnings.append(table.issue(message))
    return rows


def _with_zeros(table: Table, column: Column, names: Sequence[str], findings: Findings) -> Column:
    """Put back the leading zeros that Excel drops when it saves a CSV file, where only one name fits."""
    padded = defaultdict(list)
    for name in filter(str.isdecimal, names):
        padded[name.lstrip("0") or "0"].append(name)
    written = set(column.cells)
    restored = {
        short: name
        for short, (name, *rivals) in padded.items()
        if short in written and name not in written and not rivals
    }
    if not restored:
        return column
    short, name = next(iter(restored.items()))
    message = f"Leading zeros were missing, as Excel drops them: “{short}” was read as “{name}”, and so on."
    findings.warnings.append(table.issue(message, column=column))
    return replace(column, cells=[restored.get(cell, cell) for cell in column.cells])


def _gone(table: Table, column: Column, text: str, options: NameLookup) -> Issue:
    suggestion = None if text[-1].isdigit() else options.suggest(text, 85)
    message = f"“{text}” is not {options.noun}, so those students are placed anew."
    question = f" {suggestion.question}" if suggestion else ""
    return table.issue(message + question, column.cells.index(text), column, suggestion)
