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

from decisionsite.core import pipeline
from decisionsite.core.compiled import announcing_compilation
from decisionsite.core.errors import InputError, Issue
from decisionsite.logs import describe_failure
from decisionsite.runs.messages import Crashed, Finished, Job, Progressed, Refused, Reply, Warm, Warmed

OUT_OF_MEMORY = "This run needs more memory than the site allows. Use smaller files or options."
SECONDS_BETWEEN_REPORTS = 0.1


class Reporter:
    """Passes on a method's progress, but not every small step of it."""

    def __init__(self, send: Callable[[Reply], None]) -> None:
        self.send = send
        self.doing, self.sent_at = "", 0.0

    def __call__(self, share: float, doing: str) -> None:
        if doing != self.doing or time.monotonic() - self.sent_at > SECONDS_BETWEEN_REPORTS:
            self.doing, self.sent_at = doing, time.monotonic()
            self.send(Progressed(float(share), doing))


def answer(request: Job | Warm, send: Callable[[Reply], None]) -> Reply:
    try:
        method = resolve_name(request.method_path)
        if isinstance(request, Warm):
            if method.warm_up:
                method.warm_up()
            return Warmed()
        with announcing_compilation(Reporter(send)) as progress:
            outcome = pipeline.execute(method, request.sources, request.options, request.seed, progress)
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
