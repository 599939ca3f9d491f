"""The rules of the queue, with no worker running."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.db.models.functions import Now

from decisionsite.celery import app
from decisionsite.runs import jobs
from decisionsite.runs.jobs import leases
from decisionsite.runs.messages import Finished, Progressed
from decisionsite.runs.models import Heartbeat, Lane, Run, Status, StoredOutcome


def lose_worker():
    Run.objects.filter(status=Status.RUNNING).update(lease_until=Now() - timedelta(seconds=1))
    leases.reclaim_expired()


def test_racing_workers_claim_each_run_once(queue):
    runs = [queue() for _ in range(30)]

    def claim_all(_):
        claimed = [run.pk for run in iter(lambda: leases.claim_next(Lane.QUICK), None)]
        connection.close()
        return claimed

    with ThreadPoolExecutor(6) as pool:
        claims = [run for claimed in pool.map(claim_all, range(6)) for run in claimed]

    assert sorted(claims) == sorted(run.pk for run in runs)


def test_a_worker_given_up_for_dead_can_no_longer_touch_the_run(queue):
    run = queue()
    frozen = leases.claim_next(Lane.QUICK)
    lose_worker()
    successor = leases.claim_next(Lane.QUICK)

    assert not leases.renew(frozen, Progressed(0.9, "Thawed"))
    leases.finish(frozen, Finished('"stale"', "Stale."))
    leases.record_crash(frozen)
    leases.release(frozen)
    leases.finish(successor, Finished('"fresh"', "Fresh."))
    leases.finish(successor, Finished('"again"', "Again."))

    run.refresh_from_db()
    assert (run.status, run.headline, run.crashes) == (Status.FINISHED, "Fresh.", 0)
    assert StoredOutcome.objects.get().json == '"fresh"'


def test_a_living_lease_is_left_alone(queue):
    queue()
    leases.claim_next(Lane.QUICK)

    assert leases.reclaim_expired() == 0


def test_a_run_that_loses_every_worker_fails_in_the_end(queue):
    run = queue()

    while leases.claim_next(Lane.QUICK):
        lose_worker()

    run.refresh_from_db()
    assert (run.status, run.attempt) == (Status.FAILED, leases.MOST_LOST_LEASES)
    assert "worker was lost" in run.issues[0]["message"]


def test_a_cancelled_run_takes_no_result_and_can_run_again(queue):
    run = queue()
    claimed = leases.claim_next(Lane.QUICK)

    assert jobs.cancel(run)
    assert jobs.submit(run)
    leases.finish(claimed, Finished("{}", "Too late."))

    assert Run.objects.get().status == Status.QUEUED
    assert not StoredOutcome.objects.exists()


def test_a_finished_run_never_changes(queue):
    run = queue()
    leases.finish(leases.claim_next(Lane.QUICK), Finished("{}", "Done."))

    assert (jobs.cancel(run), jobs.submit(run), run.status) == (False, False, Status.FINISHED)


def test_a_queued_run_says_why_it_waits(queue):
    first = queue()
    time.sleep(0.002)  # SQLite's clock counts milliseconds.
    second = queue()
    beat = {"worker": uuid.uuid4(), "slots": 1}
    Heartbeat.objects.create(lane=Lane.LONG, alive_until=Now() + leases.LEASE, **beat)
    Heartbeat.objects.create(lane=Lane.QUICK, alive_until=Now() - leases.LEASE, **beat)
    assert jobs.waiting_reason(first).startswith("No worker is running")

    Heartbeat.objects.update(alive_until=Now() + leases.LEASE)

    assert jobs.waiting_reason(first) == "A worker is about to start it."
    assert jobs.waiting_reason(second) == "Waiting behind 1 other run."
    assert leases.claim_next(Lane.QUICK) == first
    assert jobs.waiting_reason(second) == "Waiting behind 1 other run."


def test_submitting_survives_a_broker_that_is_down(queue, monkeypatch):
    def refuse(*arguments, **settings):
        raise ConnectionRefusedError

    monkeypatch.setattr(app, "send_task", refuse)

    assert queue().status == Status.QUEUED
