"""Real child processes, driven by a worker in this process."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection

from decisionsite.core import pipeline
from decisionsite.runs import jobs
from decisionsite.runs.jobs import leases
from decisionsite.runs.jobs.process import Child
from decisionsite.runs.jobs.worker import Worker
from decisionsite.runs.messages import Finished, Job
from decisionsite.runs.models import Lane, Run, Status
from tests.operations.servers import wait_until
from tests.runs.jobs.conftest import NAMES


@pytest.fixture
def worker(queue):
    worker = Worker({Lane.QUICK: 1})
    yield worker
    worker.stop()


@contextmanager
def working(worker, lane):
    def work():
        worker.work(lane)
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(work)


def reloaded(run):
    return Run.objects.get(pk=run.pk)


def wait_until_drawing(run):
    wait_until(lambda: reloaded(run).activity == "Drawing")


def test_one_child_finishes_or_refuses_run_after_run(queue, worker):
    first, refused, last = queue(), queue(act="refuse"), queue()

    worker.work(Lane.QUICK)

    direct = pipeline.execute(first.method, first.sources(), {}, first.seed).result
    results = [json.loads(reloaded(run).outcome.json)["result"] for run in (first, last)]
    assert results[0] == results[1]
    assert results[0]["names"] == direct.names
    assert reloaded(first).headline == f"{direct.names[0]} is first."
    assert (reloaded(refused).status, reloaded(refused).attempt) == (Status.FAILED, 1)
    assert reloaded(refused).issues[0]["message"] == "Nobody fits. Add a name."


@pytest.mark.parametrize("act", ["die", "raise"])
def test_a_run_that_always_crashes_fails_and_keeps_its_inputs_out_of_the_log(queue, worker, caplog, act):
    run = queue(act=act)

    worker.work(Lane.QUICK)

    run = reloaded(run)
    assert (run.status, run.attempt) == (Status.FAILED, 3)
    assert "stopped unexpectedly 3 times" in run.issues[0]["message"]
    assert run.sources() == {"names": NAMES}
    assert f"{run.pk} crashed" in caplog.text
    assert "Ada" not in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the memory cap")
def test_a_run_past_the_memory_cap_fails_at_once(queue, worker):
    run = queue(act="hoard")

    worker.work(Lane.QUICK)

    assert "more memory" in reloaded(run).issues[0]["message"]


def test_a_run_past_the_time_limit_is_stopped(queue, worker, settings):
    settings.JOB_MINUTES = 0.005
    run = queue(act="hang")

    worker.work(Lane.QUICK)

    assert "limit of 0.005 minutes" in reloaded(run).issues[0]["message"]


def test_a_long_run_holds_up_no_quick_one_and_cancelling_frees_its_lane(queue):
    worker = Worker({Lane.QUICK: 1, Lane.LONG: 1})
    endless, quick, next_long = queue("long-draw", act="hang"), queue(), queue("long-draw")

    with working(worker, Lane.LONG):
        wait_until_drawing(endless)
        worker.work(Lane.QUICK)
        meanwhile = [reloaded(run).status for run in (endless, quick, next_long)]
        progress = reloaded(endless).progress
        jobs.cancel(endless)
    worker.stop()

    assert (meanwhile, progress) == ([Status.RUNNING, Status.FINISHED, Status.QUEUED], 0.5)
    assert [reloaded(run).status for run in (endless, next_long)] == [Status.CANCELLED, Status.FINISHED]


def test_a_stopping_worker_hands_its_run_back_without_blame(queue):
    worker, run = Worker({Lane.QUICK: 1}), queue(act="hang")

    with working(worker, Lane.QUICK):
        wait_until_drawing(run)
        worker.stop()

    run = reloaded(run)
    assert (run.status, run.crashes, run.lost_leases) == (Status.QUEUED, 0, 0)


def test_a_result_waits_for_a_database_that_is_restarting(queue, worker, monkeypatch):
    outages, finish = [OperationalError()], leases.finish

    def finish_once_it_is_back(*arguments):
        if outages:
            raise outages.pop()
        finish(*arguments)

    monkeypatch.setattr(leases, "finish", finish_once_it_is_back)
    run = queue()

    worker.work(Lane.QUICK)

    assert (reloaded(run).status, reloaded(run).attempt, outages) == (Status.FINISHED, 1, [])


def test_a_child_says_when_it_is_compiling():
    child, doings = Child(), []

    child.send(Job("tests.runs.jobs.methods:QUICK", {"names": NAMES}, {"act": "compile"}, 1))
    while not isinstance(reply := child.receive(120), Finished):
        doings.append(reply.doing)
    child.kill()

    assert "only once after installing" in doings[-2]
    assert doings[-1] == "Drawing"
