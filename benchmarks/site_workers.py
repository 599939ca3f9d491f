"""One worker against two, on PostgreSQL and Redis. This is wall time, so it needs two idle cores."""

import argparse
import tempfile
import time
from datetime import datetime

from benchmarks.timing import print_table
from decisionsite import catalog
from tests.operations.deployment import ENDED, Deployment, descendants
from tests.operations.servers import Postgres, Redis, wait_until

SOURCES = catalog.load("assign").examples[0].sources()
ONE_CORE_JOB = {"solver": "annealing", "swaps": 50_000_000}


def seconds_for(user, count):
    """Time a batch by the site's own records, so that looking seldom costs no accuracy."""
    runs = [user.submit("assign", SOURCES, ONE_CORE_JOB, seed) for seed in range(count)]
    for run in reversed(runs):
        while user.state(run)["status"] not in ENDED:
            time.sleep(1)
    states = list(map(user.state, runs))
    assert all(state["status"] == "finished" for state in states)
    last = max(datetime.fromisoformat(state["ended_at"]) for state in states)
    return (last - datetime.fromisoformat(states[0]["created_at"])).total_seconds()


def measure(site, count):
    site.serve("--quick", 0, "--long", 0)
    user, times = site.first_user(), []
    for workers in (1, 2):
        worker = site.worker("--long", 0)
        seconds_for(user, 2 * workers)
        wait_until(lambda worker=worker: len(descendants(worker)) == 1, 600)  # Its compiler has ended.
        times.append(seconds_for(user, count))
        yield workers, count, f"{times[-1]:.1f} s", f"{times[0] / times[-1]:.2f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=24)
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as database,
        Redis() as broker,
        Deployment(folder, DATABASE_URL=database.url, REDIS_URL=broker.url) as site,
    ):
        print_table(["Workers", "Jobs", "Time", "Speed-up"], measure(site, parser.parse_args().jobs))
