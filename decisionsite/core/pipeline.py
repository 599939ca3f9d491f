"""The one way from files to a result, taken by pages, commands and the API alike."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal

from decisionsite import __version__
from decisionsite.core.errors import Findings, InputError, Issue
from decisionsite.core.method import AnyMethod, ResultT
from decisionsite.core.options import Options, parse_options
from decisionsite.core.progress import Progress, unwatched
from decisionsite.core.reading import collector_paused, read_tables
from decisionsite.core.records import Record
from decisionsite.core.tables import Inputs, Reading, Source, Tables

MAX_SEED = 2**31 - 1


class FileRecord(Record):
    input: str
    name: str
    sha256: str
    reading: Reading


class Outcome(Record, Generic[ResultT]):
    """A result with all that is needed to repeat it. A run stores this, and ``result.json`` holds it."""

    format: Literal[1] = 1
    method: str
    version: str
    seed: int
    options: dict[str, Any]
    files: list[FileRecord]
    warnings: list[Issue]
    result: ResultT


@dataclass(frozen=True)
class Checked:
    """What was understood. With no errors among the findings, options and problem are ready to run."""

    tables: Tables
    findings: Findings
    options: Options | None = None
    problem: Any = None


def draw_seed() -> int:
    """Draw a seed that is short enough to read out."""
    return secrets.randbelow(1_000_000)


def check(method: AnyMethod, sources: Mapping[str, Source], values: Mapping[str, Any]) -> Checked:
    findings = Findings()
    tables = read_tables(method.inputs, sources, findings)
    try:
        options = parse_options(method.options, values)
        findings.refuse_if_any()
        return Checked(tables, findings, options, method.read(Inputs(tables, sources), options, findings))
    except InputError as refusal:
        known = set(map(id, findings.errors))
        findings.errors += [issue for issue in refusal.issues if id(issue) not in known]
        return Checked(tables, findings)


def execute(
    method: AnyMethod,
    sources: Mapping[str, Source],
    values: Mapping[str, Any],
    seed: int,
    progress: Progress = unwatched,
) -> Outcome[Any]:
    """Check the files and run the method, or raise ``InputError``."""
    progress(0, "Reading the files")
    checked = check(method, sources, values)
    checked.findings.refuse_if_any()
    assert checked.options is not None
    return _outcome_type(method)(
        method=method.key,
        version=__version__,
        seed=seed,
        options=checked.options.model_dump(mode="json"),
        files=[_file_record(spec.key, sources[spec.key]) for spec in method.inputs if spec.key in sources],
        warnings=checked.findings.warnings,
        result=method.run(checked.problem, checked.options, seed, progress),
    )


@collector_paused()
def load_outcome(method: AnyMethod, stored: str | bytes) -> Outcome[Any]:
    return _outcome_type(method).model_validate_json(stored)


def _outcome_type(method: AnyMethod) -> type[Outcome[Any]]:
    return Outcome[method.result]  # type: ignore[name-defined]


def _file_record(key: str, source: Source) -> FileRecord:
    digest = hashlib.sha256(source.data).hexdigest()
    return FileRecord(input=key, name=source.name, sha256=digest, reading=source.reading)
