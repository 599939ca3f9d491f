"""Time every method through every interface, at its usual size and ten times that.

    python -m benchmarks.everything [start-up] [interfaces] [stages]

Times are on the wall clock, so run it on a quiet machine. It needs Linux or macOS.
"""

import statistics
import subprocess
import sys
import tempfile
import threading
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil

from benchmarks.timing import Case, print_table
from decisionsite import catalog
from decisionsite.commands.repeating import arguments_for
from decisionsite.core import drawing, exports, pipeline
from decisionsite.core.options import describe
from decisionsite.core.tables import Source
from tests.operations.deployment import COMMAND, Deployment, Person

SCALES = (1, 10)
MB = 10**6
MEASURE = """import os, sys
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
assert status == 0
print(usage.ru_maxrss)"""


def cases() -> Iterator[tuple[str, list[Case]]]:
    for app in ("assignment", *catalog.OTHER_APPS):
        for key, make in import_module(f"benchmarks.{app}_cases").CASES.items():
            yield key, [make(scale) for scale in SCALES]


def sources_of(case: Case) -> dict[str, Source]:
    return {key: Source(f"{key}.csv", data) for key, data in case.files.items()}


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def call(*arguments: object) -> bytes:
    return subprocess.run(list(map(str, arguments)), capture_output=True, check=True).stdout


def peak_of(*arguments: object) -> float:
    """Run a command, and give its peak memory in MB. Started directly, it would inherit this process's."""
    peak = int(call(sys.executable, "-S", "-c", MEASURE, *arguments).split()[-1])
    return peak * (1 if sys.platform == "darwin" else 1024) / MB


def command_line(key: str, case: Case, folder: Path) -> list[object]:
    paths = {name: str(folder / f"{name}.csv") for name in case.files}
    for name, path in paths.items():
        Path(path).write_bytes(case.files[name])
    arguments = arguments_for(catalog.load(key), paths, case.options)
    return [COMMAND, *arguments, "--seed", 1, "--out", folder / "out"]


def open_check_page(user: Person, key: str, case: Case) -> str:
    files = {name: (f"{name}.csv", data) for name, data in case.files.items()}
    page = user.post(f"{user.home}new/{key}/", files=files)
    return page.url.removeprefix(user.url)


def press_run(user: Person, run: str, key: str, case: Case, seed: int) -> None:
    """Go from the check page to the results page with its charts."""
    defaults = {field.name: field.default for field in describe(catalog.load(key).options)}
    form = {
        name: value for name, value in {**defaults, **case.options, "seed": seed}.items() if value is not None
    }
    page = user.post(f"{run}submit/", form)
    if "<progress" in page.text:
        while "HX-Refresh" not in user.get(f"{run}progress/").headers:
            time.sleep(0.1)
        page = user.get(run)
    assert "badge finished" in page.text, page.text


def through_api(user: Person, key: str, case: Case) -> None:
    run = user.submit(key, sources_of(case), case.options)
    assert user.wait(run, seconds=1200)["status"] == "finished"
    user.api("GET", f"runs/{run}/result").raise_for_status()


def site_peak(server: subprocess.Popen[bytes], work: Callable[[], object]) -> tuple[float, float]:
    """Time some work, and give the most memory that any one of the site's processes held meanwhile."""
    done, sizes, root = threading.Event(), [0], psutil.Process(server.pid)

    def watch() -> None:
        while not done.wait(0.05):
            with suppress(psutil.Error):
                sizes.extend(process.memory_info().rss for process in [root, *root.children(recursive=True)])

    threading.Thread(target=watch, daemon=True).start()
    took = seconds(work)
    done.set()
    return took, max(sizes) / MB


def start_up(user: Person, repeats: int = 11) -> Iterator[tuple[str, str, str]]:
    example = catalog.load("assign").examples[0]
    case, files = Case("", {key: s.data for key, s in example.sources().items()}), example.files.values()
    rounds = []
    with tempfile.TemporaryDirectory() as out:
        for seed in range(repeats + 1):
            run = open_check_page(user, "assign", case)
            steps: dict[str, Callable[[], object]] = {
                '`python -c "import scipy.optimize"`': lambda: call(
                    sys.executable, "-c", "import scipy.optimize"
                ),
                "From Run to the results page": lambda run=run, seed=seed: press_run(
                    user, run, "assign", case, seed
                ),
                "A second view": lambda run=run: user.get(run),
                "`decisionsite assign`": lambda: call(COMMAND, "assign", *files),
                "`decisionsite assign --out`": lambda: call(COMMAND, "assign", *files, "--out", out),
                "`decisionsite --help`": lambda: call(COMMAND, "--help"),
            }
            rounds.append([seconds(step) for step in steps.values()])
            user.post(f"{run}delete/")  # or the next round would find its charts already drawn
    medians = [statistics.median(times) for times in zip(*rounds[1:], strict=True)]
    for name, median in zip(steps, medians, strict=True):
        yield name, f"{median * 1000:.0f}", f"{median / medians[0]:.2f}"


def interfaces(
    user: Person, server: subprocess.Popen[bytes], key: str, case: Case, folder: Path
) -> list[str]:
    arguments, memory = command_line(key, case, folder), []
    page, site = site_peak(server, lambda: press_run(user, open_check_page(user, key, case), key, case, 1))
    times = [
        page,
        seconds(lambda: through_api(user, key, case)),
        seconds(lambda: memory.append(peak_of(*arguments))),
    ]
    function = f"{min(seconds(case.function), seconds(case.function)):.3f}" if case.function else ""
    return [
        f"`{key}`",
        case.size,
        *(f"{took:.2f}" for took in times),
        function,
        f"{site:.0f}",
        f"{memory[0]:.0f}",
    ]


def stages(key: str, case: Case) -> dict[str, tuple[float, float]]:
    """Give the seconds and the peak of Python's own memory for each stage but the computing."""
    method, sources = catalog.load(key), sources_of(case)
    outcome = pipeline.execute(method, sources, case.options, 1)
    report = method.report(outcome.result)

    def check() -> None:
        checked = pipeline.check(method, sources, case.options)
        method.preview(checked.problem, checked.options)

    def draw() -> None:
        drawing.forget()
        for chart in method.report(outcome.result).charts:
            drawing.page_svg(chart)

    steps: dict[str, Callable[[], Any]] = {
        "Read and check": check,
        "Store and load": lambda: pipeline.load_outcome(method, outcome.model_dump_json()),
        "Report and draw": draw,
        "Export": lambda: (exports.workbook(report.tables), list(map(exports.table_csv, report.tables))),
    }
    return {name: (min(seconds(step) for _ in range(3)), traced_peak(step)) for name, step in steps.items()}


def traced_peak(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(key: str, sized: list[Case]) -> list[str]:
    small, large = (stages(key, case) for case in sized)
    pairs = zip(small.values(), large.values(), strict=True)
    return [
        f"`{key}`",
        *(f"{one[0] * 1000:.0f} ms, ×{ten[0] / one[0]:.1f}, ×{ten[1] / one[1]:.1f}" for one, ten in pairs),
    ]


def main(parts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name, Deployment(Path(name) / "site") as site:
        server, user = site.serve(), site.first_user()
        if "start-up" in parts:
            print_table(["The 200-student example", "ms", "Against the import"], start_up(user))
        if "interfaces" in parts:
            for key, (usual, _) in cases():
                through_api(user, key, usual)  # compiles the kernels
            header = [
                "Method",
                "Size",
                "Page, s",
                "API, s",
                "Command, s",
                "Function, s",
                "Site, MB",
                "Command, MB",
            ]
            rows = (
                interfaces(user, server, key, case, Path(name)) for key, sized in cases() for case in sized
            )
            print_table(header, rows)
        site.stop(server)
    if "stages" in parts:
        header = ["Method", "Read and check", "Store and load", "Report and draw", "Export"]
        print_table(header, (growth(key, sized) for key, sized in cases()))


if __name__ == "__main__":
    main(sys.argv[1:] or ["start-up", "interfaces", "stages"])
