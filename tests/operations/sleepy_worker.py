"""Submits a run to a worker that never looks at the queue unasked, and prints how the run ends."""

import time

import django

if __name__ == "__main__":
    django.setup()

    from decisionsite.operations.backups import upgrade
    from decisionsite.runs import jobs
    from decisionsite.runs.jobs.queueing import wake
    from decisionsite.runs.jobs.worker import Worker
    from decisionsite.runs.models import Lane
    from tests.accounts.people import example_draft, new_workspace
    from tests.operations.servers import wait_until

    def has_ended():
        # Redis drops a broadcast that comes before the worker has begun to listen.
        wake(Lane.QUICK)
        time.sleep(0.2)
        run.refresh_from_db()
        return run.ended_at

    upgrade()
    Worker._nudge = Worker._compile = lambda *arguments: None
    worker = Worker({Lane.QUICK: 1})
    worker.start()
    run = example_draft(*new_workspace())
    jobs.submit(run)
    try:
        wait_until(has_ended, 240)
    finally:
        worker.stop()
    print(run.status)
