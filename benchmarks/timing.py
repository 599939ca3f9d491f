"""What the benchmarks share: a clock, the real data and a way to print."""

import os
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


def cpu_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """Give the median CPU time of some calls, after one that compiles and fills caches."""
    work()
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def reference_data() -> Path:
    folder = os.environ.get("DECISIONSITE_REFERENCE_DATA")
    if not folder:
        sys.exit("Skipped: DECISIONSITE_REFERENCE_DATA does not name a folder of reference data.")
    return Path(folder)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, each row as soon as it is measured."""
    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


@dataclass(frozen=True)
class Case:
    """One method's input at one size, for ``benchmarks.everything``."""

    size: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    function: Callable[[], object] | None = None
    """The same work through the app's public Python function, where there is one."""
