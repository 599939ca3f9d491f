"""Report the rows that share a kind of mistake, without a million messages for a million rows."""

from collections.abc import Callable, Collection, Sequence

from decisionsite.core.errors import Findings, Issue
from decisionsite.core.tables import Column, Table
from decisionsite.core.wording import counted

MOST_LISTED = 200


def report_rows(
    table: Table, indices: Sequence[int], describe: Callable[[int], Issue], findings: Findings
) -> None:
    """Add a mistake for each of these data rows; past ``MOST_LISTED``, the rest are counted."""
    issues = [describe(index) for index in indices[:MOST_LISTED]]
    if rest := indices[MOST_LISTED:]:
        message = f"The same kind of mistake is in {counted(len(rest), 'more row')}, from this one on."
        issues.append(table.issue(message, rest[0]).model_copy(update={"column": issues[-1].column}))
    findings.errors += issues


def report_cells(
    table: Table,
    column: Column,
    wrong: Collection[str],
    message: str | Callable[[str], str],
    findings: Findings,
) -> None:
    """Add a mistake for each cell that holds one of the wrong texts. The message may depend on the text."""

    def describe(index: int) -> Issue:
        return table.issue(message(column.cells[index]) if callable(message) else message, index, column)

    if wrong:
        report_rows(table, [i for i, cell in enumerate(column.cells) if cell in wrong], describe, findings)
