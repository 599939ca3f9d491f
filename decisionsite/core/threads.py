"""Share work between the cores. It must spend its time in kernels, which release the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")


def on_all_cores(
    work: Callable[[Task], Answer],
    tasks: Sequence[Task],
    progress: Callable[[float], None],
    threads: int | None = None,
) -> list[Answer]:
    """Give the answers in the tasks' order, so that they do not depend on the number of cores."""
    answers = []
    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        for answer in pool.map(work, tasks):
            answers.append(answer)
            progress(len(answers) / len(tasks))
    return answers
