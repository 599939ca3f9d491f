"""Every change that a worker makes to a run. Each is one conditional write, and safe to repeat.

A claim raises the run's ``attempt`` and every later write names that attempt, so a worker that was
given up for dead can no longer touch the run. Leases go by the database's clock.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from decisionsite.core.errors import Issue
from decisionsite.runs.messages import Finished, Progressed
from decisionsite.runs.models import Lane, Run, Status, StoredOutcome

LEASE = timedelta(seconds=20)
MOST_CRASHES = 3
# A lost worker is seldom the run's fault, but one that takes down every machine it meets must stop too.
MOST_LOST_LEASES = 8

KEEPS_CRASHING = Issue(
    message=f"The calculation stopped unexpectedly {MOST_CRASHES} times. Your files are kept. Try other "
    "options, or send this page’s address to whoever looks after the site."
)
KEEPS_LOSING_WORKERS = Issue(
    message=f"The worker was lost {MOST_LOST_LEASES} times during this run. Your files are kept. Try again, "
    "or send this page’s address to whoever looks after the site."
)


def queued(lane: Lane) -> QuerySet[Run]:
    return Run.objects.filter(status=Status.QUEUED, lane=lane).order_by("queued_at")


def claim_next(lane: Lane) -> Run | None:
    """Start the next attempt of the run that has waited longest."""
    while run := queued(lane).first():
        # Several workers wake for one run, so the database picks the winner.
        unchanged = queued(lane).filter(pk=run.pk, attempt=run.attempt)
        run.attempt += 1
        if unchanged.update(status=Status.RUNNING, attempt=run.attempt, lease_until=Now() + LEASE):
            return run
    return None


def renew(run: Run, latest: Progressed) -> bool:
    """Record progress. Tell whether the run is still this attempt's: if not, it was cancelled or taken."""
    share = min(1.0, max(0.0, latest.share))
    return bool(_held(run).update(lease_until=Now() + LEASE, progress=share, activity=latest.doing[:200]))


@transaction.atomic
def finish(run: Run, result: Finished) -> None:
    if connection.vendor == "postgresql":
        # A worker that froze here would otherwise keep the row locked against all the others.
        with connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{LEASE.seconds}s'")
    if _end(_held(run), Status.FINISHED, progress=1, headline=result.headline):
        StoredOutcome.objects.create(run_id=run.pk, json=result.outcome_json)


def fail(run: Run, issues: Sequence[Issue]) -> None:
    _fail(_held(run), issues)


def record_crash(run: Run) -> None:
    _fail(_held(run).filter(crashes__gte=MOST_CRASHES - 1), [KEEPS_CRASHING], crashes=F("crashes") + 1)
    _requeue(_held(run), crashes=F("crashes") + 1)


def release(run: Run) -> None:
    """Hand a run back, because its worker is stopping."""
    _requeue(_held(run))


def reclaim_expired() -> int:
    """Queue again the runs whose workers have gone silent, and count them."""
    expired = Run.objects.filter(status=Status.RUNNING, lease_until__lt=Now())
    if not expired.exists():
        return 0
    _fail(expired.filter(lost_leases__gte=MOST_LOST_LEASES - 1), [KEEPS_LOSING_WORKERS])
    return _requeue(expired, lost_leases=F("lost_leases") + 1)


def _held(run: Run) -> QuerySet[Run]:
    return Run.objects.filter(pk=run.pk, attempt=run.attempt, status=Status.RUNNING)


def _requeue(runs: QuerySet[Run], **changes: Any) -> int:
    return runs.update(status=Status.QUEUED, lease_until=None, progress=0, activity="", **changes)


def _fail(runs: QuerySet[Run], issues: Sequence[Issue], **changes: Any) -> None:
    _end(runs, Status.FAILED, issues=[issue.model_dump(mode="json") for issue in issues], **changes)


def _end(runs: QuerySet[Run], status: Status, **changes: Any) -> int:
    return runs.update(status=status, ended_at=Now(), lease_until=None, activity="", **changes)
