"""What an experiment, a sweep and a plan store. Lists by arm are in the order of the arms file."""

from typing import Literal

from decisionsite.core.records import Record


class Performance(Record):
    """Cost and quality for an average message."""

    cost: float
    quality: float


class ArmSummary(Performance):
    """Where cost or quality changes, this holds its median over the rounds."""

    name: str
    good_enough: float
    """The share of the rounds in which it is."""
    target: float
    """The share of the rounds in which it is the cheapest arm that is good enough."""


class Yardsticks(Record):
    floor: float
    best: Performance
    target: Performance


class Totals(Performance):
    """One policy's means over all runs, with their standard errors."""

    policy: str
    cost_regret: float
    cost_error: float
    quality_regret: float
    quality_error: float
    score: float


class Band(Record):
    """A regret up to each checkpoint: its mean over the runs, and their 10th and 90th percentiles."""

    mean: list[float]
    low: list[float]
    high: list[float]


class Course(Record):
    totals: Totals
    cost_regret: Band
    quality_regret: Band
    traffic: list[list[float]]
    """Checkpoints x arms: each arm's share of the messages since the checkpoint before."""


class ExperimentResult(Record):
    format: Literal[1] = 1
    alpha: float
    runs: int
    batch: int
    arms: list[ArmSummary]
    yardsticks: Yardsticks
    checkpoints: list[int]
    """Messages sent so far. The last is the horizon."""
    quality: list[list[float]]
    """Checkpoints x arms: the true quality since the checkpoint before."""
    floor: list[float]
    courses: list[Course]


class SweepPoint(Record):
    value: float
    yardsticks: Yardsticks
    target: str
    """The arm that is most often the cheapest good enough."""
    totals: list[Totals]


class SweepResult(Record):
    format: Literal[1] = 1
    over: Literal["alpha", "quality", "horizon"]
    arm: str
    """The arm whose quality varies, if one does."""
    runs: int
    points: list[SweepPoint]


class Estimate(Record):
    """A rate, and the interval that holds it with a chance of 95%."""

    rate: float
    low: float
    high: float


class PlannedArm(Record):
    name: str
    cost: float
    sent: int
    delivered: int
    chance_good_enough: float
    messages: int
    history: list[Estimate | None]
    """At each of the plan's moments; None before the arm's first message."""

    @property
    def estimate(self) -> Estimate | None:
        return self.history[-1]


class Change(Record):
    arm: str
    kind: Literal["jump", "drift"]
    since: str
    until: str = ""
    """When the arm was back at its usual rate; empty if the change still holds."""
    before: float
    after: float


class PlanResult(Record):
    format: Literal[1] = 1
    alpha: float
    arms: list[PlannedArm]
    favourite: int
    """The arm that gets whatever is not spent on tests."""
    changes: list[Change]
    moments: list[int]
    """Messages sent so far."""
    times: list[str]
    """The log's time at each moment; empty if it has no dates."""
