"""What an assignment run stores. Students, options and supervisors are indices into its cohort."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from assignment.cohort import Cohort
from assignment.engine.problem import GoalName
from assignment.options import AssignOptions, Solver
from decisionsite.core.records import Record

Cause: TypeAlias = Literal[
    GoalName, "draw", "pin", "ban", "programme", "no places", "rules", "solver", "time limit"
]


class Tally(Record):
    """How good one assignment is. Students who wait add no distance."""

    total_distance: int
    by_rank: list[int]
    """Students on their first choice, their second, and so on to the longest list's last."""
    unlisted: int
    """Students placed outside their list, including those who made no choices."""
    waiting: int
    moved: int
    """Students who had a place in ``Cohort.previous`` and now have another, or none."""
    first_choices_by_quarter: list[float]
    """The share who got their first choice, in each quarter of the file from the top."""
    loads: list[float]
    """How much of each supervisor's capacity is used."""
    unevenness: float
    """The standard deviation of load over capacity, weighted by capacity. 0 is perfectly even."""


class Attempt(Record):
    """One solver's part in the comparison: a tally, or else a sentence on why it has none."""

    solver: Solver
    tally: Tally | None = None
    reason: str = ""


class Gap(Record):
    """Where the time limit stopped the search. The goals before this one are proven."""

    goal: GoalName
    found: float
    bound: float
    """No assignment scores below this. For the least total distance, both figures are distances."""


class CurvePoint(Record):
    swaps: int
    temperature: float
    total_distance: int


class TradeOff(Record):
    """The best assignment at one value of the option ``evenness``."""

    evenness: float
    total_distance: int
    first_choices: int
    unevenness: float


class Chances(Record):
    """Shares of many draws, from 0 to 1. Students with the same list and rules have the same figures."""

    draws: int
    choices: list[list[float]]
    """Laid out like ``Cohort.choices``."""
    unlisted: list[float]
    waiting: list[float]


class ExtraPlace(Record):
    """What one more place with a supervisor would do for the best assignment (at ``evenness`` 0)."""

    supervisor: int
    distance_saved: int
    """May be negative where an earlier goal gains, or the objective is not distance."""
    fewer_waiting: int
    fewer_moved: int


# A large cohort has tens of thousands of the next two, and a record takes seven times the memory.
@dataclass(frozen=True, slots=True)
class Move:
    """A student's change of option, where None is the waiting list."""

    student: int
    source: int | None
    target: int | None


@dataclass(frozen=True, slots=True)
class Alternative:
    """Why a student did not get an option that they ranked above their place.

    Where the student could have it, the figures describe the best assignment in which they do, and
    the cause is ``draw`` if that is just as good, or else the first goal on which it is worse.

    The other causes have no figures. ``pin``, ``ban`` and ``programme``: the student's own rule forbids
    it. ``no places``: the option has none. ``rules``: other rules, such as others' pins or a minimum,
    could not all hold. ``solver``: the result is not the exact solver's. ``time limit``: not settled.
    """

    option: int
    rank: int
    cause: Cause
    added_distance: int | None = None
    """The change in the total, the student's own gain included."""
    moves: list[Move] = field(default_factory=list)
    """The other students who would have to move: as few as possible."""


class Result(Record):
    format: Literal[1] = 1
    cohort: Cohort
    options: AssignOptions
    seed: int
    rank_distances: list[int]
    """The distance of a first choice, a second, and so on."""
    unlisted_distance: int

    placed: list[int | None]
    """Each student's option; None for one who waits."""
    ranks: list[int | None]
    """The rank that each student gave that option; None if it is unlisted or they wait."""
    waiting: list[int]
    """The waiting list, first in line first."""
    tally: Tally

    proof: Literal["certificate", "search", "none"]
    """Why no assignment is better: a flow's checked prices, or an integer program's finished search.

    It is ``none`` for annealing, for working down the list, and at a time limit.
    """
    gap: Gap | None = None
    """Set if the exact solver, chosen or not, met its time limit."""
    comparison: list[Attempt]
    """Working down the list, annealing and the exact solver, in that order."""
    curve: list[CurvePoint] = []
    """The progress of annealing's best start."""
    trade_offs: list[TradeOff] = []
    """By rising ``evenness``, from 0 and including the value in use. Empty where there is no choice."""
    chances: Chances | None = None
    extra_places: list[ExtraPlace] | None = None
    """The supervisors whose extra place would help, most helpful first: for an integer program, five at
    most. None if not worked out."""
    alternatives: list[list[Alternative]] | None = None
    """For each student, where all could be worked out at once. Read them through ``explain``."""

    def distance_of(self, student: int) -> int | None:
        if self.placed[student] is None:
            return None
        rank = self.ranks[student]
        return self.unlisted_distance if rank is None else self.rank_distances[rank - 1]
