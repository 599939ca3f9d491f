"""The contract that every method meets. Pages, commands, API and exports are written once, from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar

from decisionsite.core.errors import Findings
from decisionsite.core.options import Options
from decisionsite.core.progress import Progress
from decisionsite.core.records import Record
from decisionsite.core.report import Report
from decisionsite.core.tables import Input, Inputs, Source

OptionsT = TypeVar("OptionsT", bound=Options)
ProblemT = TypeVar("ProblemT")
ResultT = TypeVar("ResultT", bound=Record)


@dataclass(frozen=True)
class Example:
    key: str
    title: str
    files: Mapping[str, Path]
    options: Mapping[str, Any] = field(default_factory=dict)

    def sources(self) -> dict[str, Source]:
        return {key: Source(path.name, path.read_bytes()) for key, path in self.files.items()}


@dataclass(frozen=True)
class Method(Generic[OptionsT, ProblemT, ResultT]):
    key: str
    title: str
    inputs: Sequence[Input]
    options: type[OptionsT]
    result: type[ResultT]
    """What a run stores. It has a ``format`` number, and every later release must open it."""
    examples: Sequence[Example]

    read: Callable[[Inputs, OptionsT, Findings], ProblemT]
    """Adds every mistake and warning to the findings. Any mistake refuses the input."""
    preview: Callable[[ProblemT, OptionsT], Report]
    """Shows what was understood, quickly: the check page waits for it."""
    run: Callable[[ProblemT, OptionsT, int, Progress], ResultT]
    """Gives the same result for the same seed. It may still refuse, by raising ``InputError``."""
    report: Callable[[ResultT], Report]
    detail: Callable[[ResultT, str], Report | None] | None = None
    """The page of one row (see ``DataTable.details``), or None for a key that names none."""

    warm_up: Callable[[], object] | None = None
    """Runs the kernels on a tiny problem, so that a worker has them compiled before a job arrives."""
    quick: bool = False
    """Quick methods have workers of their own, and never wait behind a long experiment."""


AnyMethod: TypeAlias = Method[Any, Any, Any]
