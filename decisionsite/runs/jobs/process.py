"""A worker's handle on one child process."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from django.conf import settings

from decisionsite.runs.messages import Crashed, Job, Progressed, Reply, Warm, Warmed
from decisionsite.storage import PACKAGE, data_folder

LOWEST_PRIORITY = 19


class Child:
    """Started ahead of its jobs and kept between them, since imports and kernels cost about a second."""

    def __init__(self, *, in_background: bool = False) -> None:
        self.in_background = in_background
        self._start()

    def revive(self) -> None:
        """Start a new process if the last has ended."""
        if self._process.poll() is not None:
            self.kill()
            self._start()

    def send(self, request: Job | Warm) -> None:
        assert self._process.stdin
        # If the process is dead, the next reply says so.
        with suppress(OSError, ValueError):
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def receive(self, seconds: float | None) -> Reply | None:
        try:
            return self._replies.get(timeout=seconds)
        except Empty:
            return None

    def warm(self, method_path: str) -> bool:
        """Load a method's kernels, compiling those that are not on disk. Tell whether that worked."""
        self.warmed.add(method_path)
        self.send(Warm(method_path))
        while isinstance(reply := self.receive(None), Progressed):
            pass
        return isinstance(reply, Warmed)

    def kill(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _start(self) -> None:
        self.warmed: set[str] = set()
        self._replies: SimpleQueue[Reply] = SimpleQueue()
        # Without -P, a file such as sorting.py in the working folder would shadow the app.
        command = [sys.executable, "-P", "-m", "decisionsite.runs.child"]
        self._process = subprocess.Popen(
            [*command, str(int(settings.JOB_MEMORY_GB * 2**30))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_environment(),
            process_group=0,  # Ctrl-C is for the worker, which then ends its children.
        )
        if self.in_background and sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, self._process.pid, LOWEST_PRIORITY)
        threading.Thread(target=_relay, args=(self._process.stdout, self._replies), daemon=True).start()


def _relay(stream: IO[bytes], replies: SimpleQueue[Reply]) -> None:
    with stream, suppress(EOFError, pickle.UnpicklingError):
        while True:
            replies.put(pickle.load(stream))
    replies.put(Crashed("The process ended."))


def _environment() -> dict[str, str]:
    # Each idle thread of a linear algebra library would count against the memory cap.
    defaults = {"OPENBLAS_NUM_THREADS": "1"}
    if not os.access(PACKAGE, os.W_OK):
        defaults["NUMBA_CACHE_DIR"] = str(data_folder() / "kernels")
    return defaults | dict(os.environ)
