"""What a worker and its child process say to each other."""

from typing import Any, NamedTuple, TypeAlias

from decisionsite.core.errors import Issue
from decisionsite.core.tables import Source


class Job(NamedTuple):
    method_path: str
    sources: dict[str, Source]
    options: dict[str, Any]
    seed: int


class Warm(NamedTuple):
    method_path: str


class Progressed(NamedTuple):
    share: float
    doing: str


class Finished(NamedTuple):
    outcome_json: str
    headline: str


class Refused(NamedTuple):
    issues: list[Issue]


class Crashed(NamedTuple):
    cause: str


class Warmed:
    pass


Reply: TypeAlias = Progressed | Finished | Refused | Crashed | Warmed
