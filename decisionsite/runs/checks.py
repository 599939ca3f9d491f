"""What was understood of a draft. Reading a long file is slow, so the last few answers stay in memory."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from decisionsite.core import pipeline
from decisionsite.core.errors import Findings
from decisionsite.core.report import Report
from decisionsite.core.tables import Table, Tables
from decisionsite.runs.models import Run

DRAFTS_IN_MEMORY = 16
FIRST_ROWS = 5


@dataclass(frozen=True)
class Check:
    findings: Findings
    preview: Report
    tops: Tables
    """The first rows of each table."""
    lengths: dict[str, int]


def check_of(draft: Run) -> Check:
    return _check(draft, draft.edited_at)


def forget() -> None:
    _check.cache_clear()


@lru_cache(DRAFTS_IN_MEMORY)
def _check(draft: Run, edited_at: datetime) -> Check:
    checked = pipeline.check(draft.method, draft.sources(), draft.options)
    return Check(
        checked.findings,
        Report("") if checked.findings.errors else draft.method.preview(checked.problem, checked.options),
        {key: _top(table) for key, table in checked.tables.items()},
        {key: len(table) for key, table in checked.tables.items()},
    )


def _top(table: Table) -> Table:
    columns = [replace(column, cells=column.cells[:FIRST_ROWS]) for column in table.columns]
    return replace(table, columns=columns, lines=table.lines[:FIRST_ROWS])
