"""A finished run's outcome and report. They never change, so the last few stay in memory."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from django.http import Http404

from decisionsite.core import drawing
from decisionsite.core.method import ResultT
from decisionsite.core.pipeline import Outcome, load_outcome
from decisionsite.core.report import Report
from decisionsite.runs import checks
from decisionsite.runs.models import Run, StoredOutcome

RUNS_IN_MEMORY = 4


def outcome_of(run: Run) -> Outcome[Any]:
    return _outcome(run, run.ended_at)


def result_of(run: Run, kind: type[ResultT]) -> ResultT:
    """Give an app's own page its kind of result. Any other run has no such page."""
    result = outcome_of(run).result
    if not isinstance(result, kind):
        raise Http404
    return result


def report_of(run: Run) -> Report:
    return _report(run, run.ended_at)


def forget() -> None:
    """Drop what this process remembers of any run, once one is deleted."""
    _outcome.cache_clear()
    _report.cache_clear()
    checks.forget()
    drawing.forget()


# The time is part of the key because a run that was restored from a backup can finish anew.
@lru_cache(RUNS_IN_MEMORY)
def _outcome(run: Run, ended_at: datetime | None) -> Outcome[Any]:
    stored = StoredOutcome.objects.filter(run=run).first()
    if stored is None:
        raise Http404("This run has no result yet.")
    return load_outcome(run.method, stored.json)


@lru_cache(RUNS_IN_MEMORY)
def _report(run: Run, ended_at: datetime | None) -> Report:
    return run.method.report(outcome_of(run).result)
