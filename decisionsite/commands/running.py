"""Run a method from the terminal: progress, a summary, and files on request."""

import argparse
import io
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

from decisionsite.commands.folder import write_folder
from decisionsite.commands.sources import input_paths, read_sources
from decisionsite.core import drawing, pipeline, vega
from decisionsite.core.errors import InputError
from decisionsite.core.exports import table_csv
from decisionsite.core.method import AnyMethod
from decisionsite.core.progress import Progress, unwatched
from decisionsite.core.report import Report
from decisionsite.core.wording import printable

CANNOT_WRITE, REFUSED = 1, 2


def run_command(method: AnyMethod, arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that lacks a name's letters must not cost the user her result.
        sys.stdout.reconfigure(errors="replace")
    if arguments.out:
        vega.start(1)  # It gets ready while the method runs.
    try:
        outcome = _execute(method, arguments)
        for warning in outcome.warnings:
            _say(f"Warning: {warning}", sys.stderr)
        report = method.report(outcome.result)
        _summarise(report, outcome.seed)
        return _write(method, arguments, _files(method, outcome, report)) if arguments.out else 0
    except InputError as refusal:
        for issue in refusal.issues:
            _say(str(issue), sys.stderr)
        return REFUSED


def _execute(method: AnyMethod, arguments: argparse.Namespace) -> pipeline.Outcome[Any]:
    given = {name: vars(arguments)[f"option_{name}"] for name in method.options.model_fields}
    options = {name: value for name, value in given.items() if value is not None}
    seed = pipeline.draw_seed() if arguments.seed is None else arguments.seed
    sources = read_sources(method, arguments)
    with _watching(method) as progress:
        return pipeline.execute(method, sources, options, seed, progress)


@contextmanager
def _watching(method: AnyMethod) -> Iterator[Progress]:
    """Keep a line of progress on a terminal, and clear it afterwards."""
    with ExitStack() as stack:
        progress: Progress = unwatched
        if sys.stderr.isatty():
            progress = _show_progress
            stack.callback(_overwrite_line, "")
            if method.warm_up:  # The others have no kernels, and are spared the import of numba.
                from decisionsite.core.compiled import announcing_compilation

                progress = stack.enter_context(announcing_compilation(progress))
        yield progress


def _show_progress(share: float, doing: str) -> None:
    _overwrite_line(f"{share:4.0%} {printable(doing)}")


def _overwrite_line(text: str) -> None:
    print(f"{text:<79.79}", end="\r", file=sys.stderr, flush=True)


def _summarise(report: Report, seed: int) -> None:
    _say(report.headline, sys.stdout)
    for figure in report.figures:
        _say(f"  {figure.label}: {figure.value}" + (f" ({figure.note})" if figure.note else ""), sys.stdout)
    _say(f"Seed: {seed}", sys.stdout)


def _files(method: AnyMethod, outcome: pipeline.Outcome[Any], report: Report) -> dict[str, bytes]:
    # Django's templates are slow to import, so the charts are drawn meanwhile. They are remembered.
    with ThreadPoolExecutor(1) as pool:
        pool.map(drawing.page_svg, report.charts)
        from decisionsite.presenting import record_files

    return {
        **{f"{table.key}.csv": table_csv(table) for table in report.tables},
        **report.files,
        **{name: make() for name, make in record_files(method, outcome, report).items()},
    }


def _write(method: AnyMethod, arguments: argparse.Namespace, files: dict[str, bytes]) -> int:
    try:
        write_folder(arguments.out, method.key, files, list(input_paths(method, arguments).values()))
    except OSError as error:
        _say(f"Cannot write {error.filename or arguments.out}: {error.strerror}.", sys.stderr)
        return CANNOT_WRITE
    _say(f"The tables and report.html are in {arguments.out}.", sys.stdout)
    return 0


def _say(text: str, stream: TextIO) -> None:
    print(printable(text), file=stream)
