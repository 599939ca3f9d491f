"""The process in which runs are computed. It knows nothing of Django, and ends when its worker does.

Requests arrive on standard input and replies leave on standard output, both pickled.
"""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import IO, Any

from numba.core import event

from decisionsite.core import pipeline
from decisionsite.core.errors import InputError, Issue
from decisionsite.logs import describe_failure
from decisionsite.runs.messages import Crashed, Finished, Job, Progressed, Refused, Reply, Warm, Warmed

COMPILING = "Preparing the solver. This happens only once after installing, and can take a minute"
OUT_OF_MEMORY = "This run needs more memory than the site allows. Use smaller files or options."
SECONDS_BETWEEN_REPORTS = 0.1


class Reporter(event.Listener):  # type: ignore[misc]
    """Passes on a method's progress, and says so while numba compiles."""

    def __init__(self, send: Callable[[Reply], None]) -> None:
        self.send = send
        self.latest = Progressed(0, "")
        self.sent_at = 0.0
        self.compiling = 0

    def progress(self, share: float, doing: str) -> None:
        is_due = doing != self.latest.doing or time.monotonic() - self.sent_at > SECONDS_BETWEEN_REPORTS
        self.latest = Progressed(float(share), doing)
        if is_due:
            self.sent_at = time.monotonic()
            self.send(self.latest)

    def on_start(self, _: object) -> None:
        self.compiling += 1
        self.send(Progressed(self.latest.share, COMPILING))

    def on_end(self, _: object) -> None:
        self.compiling -= 1
        if not self.compiling:
            self.send(self.latest)


def answer(request: Job | Warm, send: Callable[[Reply], None]) -> Reply:
    try:
        method = resolve_name(request.method_path)
        if isinstance(request, Warm):
            if method.warm_up:
                method.warm_up()
            return Warmed()
        reporter = Reporter(send)
        with event.install_listener("numba:compile", reporter):
            outcome = pipeline.execute(
                method, request.sources, request.options, request.seed, reporter.progress
            )
        return Finished(outcome.model_dump_json(), method.report(outcome.result).headline)
    except InputError as refusal:
        return Refused(refusal.issues)
    except MemoryError:
        return Refused([Issue(message=OUT_OF_MEMORY)])
    except Exception as error:
        return Crashed(describe_failure(error))


def main(memory_bytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower cap is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))
    incoming, outgoing = _take_over(0, "rb"), _take_over(1, "wb")
    requests: SimpleQueue[Job | Warm] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    sending = threading.Lock()

    def send(reply: Reply) -> None:
        with sending, suppress(BrokenPipeError):
            pickle.dump(reply, outgoing)
            outgoing.flush()

    while True:
        send(answer(requests.get(), send))


def _take_over(descriptor: int, mode: str) -> IO[Any]:
    """Keep a standard stream for messages, where a solver that prints cannot disturb it."""
    stream = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return stream


def _listen(incoming: IO[bytes], requests: SimpleQueue[Job | Warm]) -> None:
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
