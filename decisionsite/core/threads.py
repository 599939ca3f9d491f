"""Share work between the cores. It must spend its time without the GIL: in kernels, or in another process."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from decisionsite.core.progress import Advance, unwatched

Task = TypeVar("Task")
Answer = TypeVar("Answer")


def on_all_cores(
    work: Callable[[Task], Answer],
    tasks: Sequence[Task],
    progress: Advance = unwatched,
    threads: int | None = None,
) -> list[Answer]:
    """Give the answers in the tasks' order, so that they do not depend on the number of cores."""
    answers = []
    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        for answer in pool.map(work, tasks):
            answers.append(answer)
            progress(len(answers) / len(tasks))
    return answers
