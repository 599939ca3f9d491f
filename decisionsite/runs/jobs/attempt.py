"""One try at one run: hand it to a child, watch over it, and record how it ended."""

import logging
import time
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from decisionsite import catalog
from decisionsite.core.errors import Issue
from decisionsite.core.wording import counted
from decisionsite.runs.jobs import leases
from decisionsite.runs.jobs.process import Child
from decisionsite.runs.messages import Crashed, Finished, Job, Progressed, Refused, Reply
from decisionsite.runs.models import Run

logger = logging.getLogger(__name__)
T = TypeVar("T")

SECONDS_BETWEEN_RENEWALS = 0.3
SECONDS_TO_AWAIT_DATABASE = 60
# A long job may leave much memory behind, and beside it a fresh process costs little.
SECONDS_THAT_RETIRE_A_CHILD = 10


def attempt(run: Run, child: Child, stopping: Event) -> None:
    started = time.monotonic()
    job = Job(catalog.ENTRIES[run.method_key].path, _patiently(run.sources), run.options, run.seed)
    child.send(job)
    reply = _watch(run, child, stopping)
    seconds = time.monotonic() - started
    if not isinstance(reply, Finished | Refused) or seconds > SECONDS_THAT_RETIRE_A_CHILD:
        child.kill()
    match reply:
        case Finished():
            _patiently(partial(leases.finish, run, reply))
        case Refused(issues):
            _patiently(partial(leases.fail, run, issues))
        case Crashed(cause) if not stopping.is_set():
            logger.error("Run %s crashed:\n%s", run.pk, cause)
            _patiently(partial(leases.record_crash, run))
        case _:
            leases.release(run)
    ending = type(reply).__name__.lower() if reply else "stopped"
    logger.info("Run %s (%s), attempt %d: %s in %.2f s", run.pk, run.method_key, run.attempt, ending, seconds)


def _watch(run: Run, child: Child, stopping: Event) -> Reply | None:
    """Give the child's last word, or None if the run is no longer wanted here."""
    latest = Progressed(0, "Starting")
    renewed = started = time.monotonic()
    while not stopping.is_set():
        reply = child.receive(SECONDS_BETWEEN_RENEWALS)
        if isinstance(reply, Progressed):
            latest = reply
        elif reply is not None:
            return reply
        if time.monotonic() - started > settings.JOB_MINUTES * 60:
            child.kill()
            return Refused([_out_of_time()])
        if time.monotonic() - renewed >= SECONDS_BETWEEN_RENEWALS:
            if not _patiently(partial(leases.renew, run, latest)):
                return None
            renewed = time.monotonic()
    return None


def _out_of_time() -> Issue:
    limit = counted(settings.JOB_MINUTES, "minute")
    return Issue(
        message=f"This run was stopped at the site’s limit of {limit}. Use smaller files or options."
    )


def _patiently(query: Callable[[], T]) -> T:
    """Outlast a restart of the database, which is no reason to throw away an hour's work."""
    deadline = time.monotonic() + SECONDS_TO_AWAIT_DATABASE
    while time.monotonic() < deadline:
        try:
            return query()
        except (OperationalError, InterfaceError):
            connection.close()
            time.sleep(0.5)
    return query()
