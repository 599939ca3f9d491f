"""A Celery worker, with child processes for each lane and a sweep for what the broker never told it."""

import logging
import threading
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from django.db import DatabaseError, close_old_connections, connection
from django.db.models.functions import Now

from decisionsite import catalog
from decisionsite.celery import WAKE_TASK, app
from decisionsite.runs import expiry
from decisionsite.runs.jobs import leases
from decisionsite.runs.jobs.attempt import attempt
from decisionsite.runs.jobs.process import Child
from decisionsite.runs.models import Heartbeat, Lane

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 3
SECONDS_BETWEEN_EXPIRIES = 300
SECONDS_TO_STOP = 5


class Worker:
    def __init__(self, slots: Mapping[Lane, int]) -> None:
        """``slots`` says how many runs of each lane it computes at once."""
        self.id = uuid.uuid4()
        self.slots = {lane: count for lane, count in slots.items() if count}
        self.stopping = threading.Event()
        self._children: list[Child] = []
        self._idle: dict[Lane, SimpleQueue[Child]] = {lane: SimpleQueue() for lane in Lane}
        self._compiled: dict[Lane, list[str]] = {lane: [] for lane in Lane}
        for lane, count in self.slots.items():
            for _ in range(count):
                self._children.append(Child())
                self._idle[lane].put(self._children[-1])

    def start(self) -> None:
        @app.task(name=WAKE_TASK)
        def wake(lane: str) -> None:
            self.work(Lane(lane))

        self._celery = app.WorkController(
            pool_cls="threads",
            concurrency=len(self._children) + 2,  # Spare threads answer wake-ups while every slot is busy.
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        self._beat()
        for duty in (self._celery.start, self._sweep, self._compile):
            threading.Thread(target=duty, daemon=True).start()

    def stop(self) -> None:
        """End every child, and hand unfinished runs back to the queue."""
        self.stopping.set()
        for child in self._children:
            child.kill()
        with suppress(Empty):
            for lane, count in self.slots.items():
                for _ in range(count):
                    self._idle[lane].get(timeout=SECONDS_TO_STOP).kill()
        with suppress(DatabaseError):
            close_old_connections()
            Heartbeat.objects.filter(worker=self.id).delete()

    def work(self, lane: Lane) -> None:
        """Compute the lane's runs while there are any, unless all its slots are doing so already."""
        with _surviving_errors():
            while not self.stopping.is_set() and (child := self._take(lane)):
                try:
                    was_busy = self._step(lane, child)
                except Exception:
                    child.kill()
                    raise
                finally:
                    self._idle[lane].put(child)
                # A wake-up that came while the child was taken has been dropped, so look once more.
                if not was_busy and not leases.queued(lane).exists():
                    return

    def _take(self, lane: Lane) -> Child | None:
        try:
            return self._idle[lane].get_nowait()
        except Empty:
            return None

    def _step(self, lane: Lane, child: Child) -> bool:
        """Do one run or, with none waiting, load one method. Tell whether there was anything to do."""
        child.revive()
        if run := leases.claim_next(lane):
            attempt(run, child, self.stopping)
            return True
        cold = [path for path in self._compiled[lane] if path not in child.warmed]
        # Beside a long experiment, the moment it takes to load its kernels is not worth the memory.
        if cold and lane == Lane.QUICK:
            child.warm(cold[0])
            return True
        return False

    def _compile(self) -> None:
        """Fill numba's cache on disk, in a process that gives way to everything else."""
        if not self.slots:
            return
        compiler = Child(in_background=True)
        self._children.append(compiler)
        for lane in self.slots:
            for key, entry in catalog.ENTRIES.items():
                with _surviving_errors():
                    if self.stopping.is_set() or Lane.of(catalog.load(key)) != lane:
                        continue
                    compiler.revive()
                    if compiler.warm(entry.path):
                        self._compiled[lane].append(entry.path)
                        self._nudge(lane)
        compiler.kill()

    def _sweep(self) -> None:
        expiry_due = 0.0
        while not self.stopping.wait(SECONDS_BETWEEN_SWEEPS):
            with _surviving_errors():
                self._beat()
                if reclaimed := leases.reclaim_expired():
                    logger.warning("Queued %d runs again, because their worker went silent", reclaimed)
                for lane in self.slots:
                    self._nudge(lane)
                if time.monotonic() > expiry_due:
                    expiry_due = time.monotonic() + SECONDS_BETWEEN_EXPIRIES
                    expiry.delete_expired()

    def _beat(self) -> None:
        for lane, count in self.slots.items():
            alive = {"slots": count, "alive_until": Now() + leases.LEASE}
            if not Heartbeat.objects.filter(worker=self.id, lane=lane).update(**alive):
                Heartbeat.objects.create(worker=self.id, lane=lane, **alive)

    def _nudge(self, lane: Lane) -> None:
        """Wake this worker without the broker, which may be down."""
        self._celery.pool.apply_async(self.work, (lane,), callback=lambda _: None)


@contextmanager
def _surviving_errors() -> Iterator[None]:
    close_old_connections()
    try:
        yield
    except DatabaseError as error:
        logger.warning("The database did not answer (%s). Trying again shortly.", type(error).__name__)
        connection.close()
    except Exception:
        logger.exception("A worker’s duty failed")
