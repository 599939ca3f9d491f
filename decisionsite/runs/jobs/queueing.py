"""What pages and the API ask of the queue."""

import logging

from django.db import transaction
from django.db.models.functions import Now

from decisionsite.celery import ALL_WORKERS, WAKE_TASK, app
from decisionsite.core.wording import counted
from decisionsite.runs.models import UNDER_WAY, Heartbeat, Lane, Run, Status

logger = logging.getLogger(__name__)


def submit(run: Run) -> bool:
    """Queue a draft, or a failed or cancelled run again. Tell whether it was one of those."""
    lane = Lane.of(run.method)
    idle = Run.objects.filter(pk=run.pk, status__in=[Status.DRAFT, Status.FAILED, Status.CANCELLED])
    queued = idle.update(
        status=Status.QUEUED,
        lane=lane,
        queued_at=Now(),
        ended_at=None,
        progress=0,
        activity="",
        issues=[],
        crashes=0,
        lost_leases=0,
    )
    run.refresh_from_db()
    if queued:
        transaction.on_commit(lambda: wake(lane))
    return bool(queued)


def cancel(run: Run) -> bool:
    """Stop a waiting or running run, keeping its inputs. Tell whether it was one of those."""
    active = Run.objects.filter(pk=run.pk, status__in=UNDER_WAY)
    cancelled = active.update(status=Status.CANCELLED, ended_at=Now(), lease_until=None, activity="")
    run.refresh_from_db()
    return bool(cancelled)


def waiting_reason(run: Run) -> str:
    """Say why a queued run has not started. For any other run, give an empty string."""
    if run.status != Status.QUEUED:
        return ""
    slots = Heartbeat.slots_alive()[run.lane]
    if not slots:
        return "No worker is running. This starts as soon as one is: tell whoever looks after the site."
    in_lane = Run.objects.filter(lane=run.lane).exclude(pk=run.pk)
    earlier = in_lane.filter(status=Status.QUEUED, queued_at__lt=run.queued_at)
    ahead = (in_lane.filter(status=Status.RUNNING) | earlier).count()
    if ahead >= slots:
        return f"Waiting behind {counted(ahead, 'other run')}."
    if run.crashes or run.lost_leases:
        return "The last try was interrupted, so it is starting again."
    return "A worker is about to start it."


def wake(lane: Lane) -> None:
    try:
        # Celery does not declare a broadcast's exchange, and Redis then takes it for an ordinary one.
        app.send_task(WAKE_TASK, [lane.value], declare=[ALL_WORKERS.exchange], ignore_result=True)
    except Exception as error:
        logger.warning("The broker is down (%s). Workers will find the run anyway.", type(error).__name__)
