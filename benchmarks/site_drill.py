"""The fault drill: submit jobs while things break, then compare every result with an undisturbed run's."""

import argparse
import signal
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from functools import cache

import psutil

from benchmarks.timing import print_table
from decisionsite import catalog
from decisionsite.core import pipeline
from tests.operations.deployment import ENDED, Deployment, descendants
from tests.operations.servers import Postgres, Redis, wait_until

JOBS = [("assign", {"solver": "annealing", "swaps": 10_000_000}), ("bandit-simulate", {"runs": 20})]
SEEDS = 11
SECONDS_FROZEN = 30  # Longer than a lease, so the worker thaws to find its runs taken.
SECONDS_TO_FINISH = 900


def job(number):
    method, options = JOBS[number % len(JOBS)]
    return method, catalog.load(method).examples[0].sources(), options, number % SEEDS


@cache
def undisturbed(number):
    method, sources, options, seed = job(number)
    return pipeline.execute(catalog.load(method), sources, options, seed).model_dump_json()


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def server_faults(site, workers, database, broker):
    def kill_children():
        kill([child for worker in workers for child in descendants(worker)])

    def kill_worker():
        workers.pop(0).kill()
        workers.append(site.worker())

    def freeze_worker():
        workers[0].send_signal(signal.SIGSTOP)
        thaw = threading.Timer(SECONDS_FROZEN, workers[0].send_signal, [signal.SIGCONT])
        thaw.start()
        thaw.join()

    def restart(server):
        server.crash()
        time.sleep(2)
        server.start()

    return [kill_children, kill_worker, freeze_worker, lambda: restart(broker), lambda: restart(database)]


def embedded_faults(site, sites):
    def kill_children():
        kill(descendants(sites[0]))

    def kill_site():
        victim = sites.pop()
        kill([psutil.Process(victim.pid), *descendants(victim)])
        victim.wait()
        sites.append(site.serve())

    return [kill_site, kill_children, kill_site]


def statuses(user, count):
    pages = [f"workspaces/{user.workspace}/runs?offset={offset}" for offset in range(0, count, 100)]
    return [run["status"] for page in pages for run in user.api("GET", page).json()["items"]]


def drill(name, site, workers, faults, count):
    user, runs = site.first_user(), []
    for turn, fault in enumerate(faults, start=1):
        runs += [user.submit(*job(number)) for number in range(len(runs), count * turn // len(faults))]
        wait_until(lambda: "queued" not in (now := statuses(user, count)) or "running" in now)
        fault()
    deadline = time.monotonic() + SECONDS_TO_FINISH
    while not set(statuses(user, count)) <= set(ENDED) and time.monotonic() < deadline:
        time.sleep(1)
    results = [user.api("GET", f"runs/{run}/result").text for run in runs]
    equal = sum(result == undisturbed(number % (SEEDS * len(JOBS))) for number, result in enumerate(results))
    stored, repeated = stored_counts(site)
    doomed = doomed_job_fails_well(user, workers)
    return name, count, len(faults), repeated, stored, equal, "yes" if doomed else "NO"


def stored_counts(site):
    site.command("backup", site.folder / "backup")
    queries = ("SELECT count(*) FROM runs_storedoutcome", "SELECT sum(attempt - 1) FROM runs_run")
    with closing(sqlite3.connect(site.folder / "backup")) as database:
        return [database.execute(query).fetchone()[0] for query in queries]


def doomed_job_fails_well(user, workers):
    """Kill every child that takes one long job. It must fail with a reason, and keep its file."""
    sources = catalog.load("bandit-simulate").examples[0].sources()
    run = user.submit("bandit-simulate", sources, {"horizon": 1_000_000})
    while (state := user.wait(run, (*ENDED, "running")))["status"] == "running":
        kill([child for worker in workers for child in descendants(worker)])
        time.sleep(0.5)
    is_kept = user.get(f"/runs/{run}/files/arms/").content == sources["arms"].data
    return is_kept and state["status"] == "failed" and "stopped unexpectedly" in state["issues"][0]["message"]


def on_servers(count, rounds):
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as database,
        Redis() as broker,
        Deployment(folder, DATABASE_URL=database.url, REDIS_URL=broker.url) as site,
    ):
        site.serve("--quick", 0, "--long", 0)
        workers = [site.worker(), site.worker()]
        faults = server_faults(site, workers, database, broker) * rounds
        return drill("PostgreSQL and Redis", site, workers, faults, count)


def embedded(count, rounds):
    with tempfile.TemporaryDirectory() as folder, Deployment(folder) as site:
        sites = [site.serve()]
        return drill("Embedded", site, sites, embedded_faults(site, sites) * rounds, count)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=2, help="how often each fault strikes")
    args = parser.parse_args()
    rows = [setting(args.jobs, args.rounds) for setting in (on_servers, embedded)]
    counts = ["Jobs", "Faults", "Attempts repeated", "Results stored", "Equal to undisturbed"]
    print_table(["Site", *counts, "A job that always crashes fails clearly"], rows)
    sys.exit(any(row[4:] != (args.jobs, args.jobs, "yes") for row in rows))
