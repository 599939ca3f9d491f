"""A finished run's outcome and report. They never change, so the last few stay in memory."""

from functools import lru_cache
from typing import Any

from django.http import Http404

from decisionsite.core import drawing
from decisionsite.core.pipeline import Outcome, load_outcome
from decisionsite.core.report import Report
from decisionsite.runs.models import Run, StoredOutcome

RUNS_IN_MEMORY = 4


@lru_cache(RUNS_IN_MEMORY)
def outcome_of(run: Run) -> Outcome[Any]:
    stored = StoredOutcome.objects.filter(run=run).first()
    if stored is None:
        raise Http404("This run has no result yet.")
    return load_outcome(run.method, stored.json)


@lru_cache(RUNS_IN_MEMORY)
def report_of(run: Run) -> Report:
    return run.method.report(outcome_of(run).result)


def forget() -> None:
    """Drop what this process remembers of any run, once one is deleted."""
    outcome_of.cache_clear()
    report_of.cache_clear()
    drawing.forget()
