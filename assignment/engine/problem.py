"""An assignment problem as arrays. An *option* is what a student chooses: a project or a supervisor."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from decisionsite.core.arrays import Bools, Floats, Ints

Objective: TypeAlias = Literal["distance", "greedy", "generous"]
GoalName: TypeAlias = Literal["waiting", "moves", "waiting draw", "objective", "evenness"]
"""What the exact solver minimises, in this order: how many wait, how many leave their previous place,
how early in the draw those who wait came, the chosen objective, and how uneven the loads are."""

UNLISTED = 0
"""The rank of a place that is not on the student's list."""
WAITING = -1
"""Both the option and the rank of a student who has no place."""
UNLIMITED = 2**40
MAX_DISTANCE = 10**9
UNLISTED_GAP = 5
"""By default an unlisted place lies this many ranks beyond the last: the source's 1, 2 and 7."""
TOLERANCE = 1e-6
"""Workloads such as 0.1 do not add up exactly in floating point."""


@dataclass(frozen=True)
class Choices:
    """One entry for each student and choice, by student and then by rank."""

    students: Ints
    options: Ints
    ranks: Ints


@dataclass(frozen=True)
class Supervisors:
    identities: Ints
    capacities: Floats
    minimums: Ints
    minimums_if_open: Ints

    @property
    def yardsticks(self) -> Floats:
        """What loads are measured against: the capacities, with 1 for 0 so that they can divide."""
        return np.where(self.capacities > 0, self.capacities, 1.0)


@dataclass(frozen=True)
class Projects:
    """The options. Without projects, each supervisor offers one that has no limit of its own."""

    identities: Ints
    capacities: Ints
    minimums_if_open: Ints


@dataclass(frozen=True)
class Shares:
    """One entry for each option and supervisor of it, by option."""

    options: Ints
    supervisors: Ints
    workloads: Floats


class Limits(NamedTuple):
    """The supervisors' limits as a flow can hold them. With workloads, the true ones are tighter."""

    supervisor_of: Ints
    """For each option, one of its supervisors."""
    minimums: Ints
    places: Ints


@dataclass(frozen=True)
class Problem:
    identities: Ints
    """A hash for each student. The draw depends on these, and never on a position."""
    choices: Choices
    supervisors: Supervisors
    projects: Projects
    shares: Shares
    pools: Bools
    """Each distinct set of options that the rules leave a student: pools x options."""
    pool_of: Ints
    distances: Ints
    """Indexed by rank, so that ``UNLISTED`` is first and ``WAITING`` last."""
    pinned: Bools
    waiting_list: bool = False
    previous: Ints | None = None
    """Options that students should keep if they can; negative for none."""
    objective: Objective = "distance"
    evenness: float = 0.0

    @property
    def student_count(self) -> int:
        return len(self.identities)

    @property
    def option_count(self) -> int:
        return len(self.projects.identities)

    @property
    def highest_rank(self) -> int:
        return len(self.distances) - 2

    @property
    def has_projects(self) -> bool:
        return self.projects.identities is not self.supervisors.identities

    @property
    def may_wait(self) -> Bools:
        return ~self.pinned & self.waiting_list

    @cached_property
    def has_choices(self) -> Bools:
        return np.bincount(self.choices.students, minlength=self.student_count) > 0

    @cached_property
    def has_workloads(self) -> bool:
        """Whether some student would count as other than one student of one supervisor."""
        return len(self.shares.options) > self.option_count or bool((self.shares.workloads != 1).any())

    @cached_property
    def is_flow(self) -> bool:
        teams = (self.supervisors.minimums_if_open > 1).any() or (self.projects.minimums_if_open > 1).any()
        return not (teams or self.has_workloads)

    @cached_property
    def limits(self) -> Limits:
        supervisors, shares = self.supervisors, self.shares
        supervisor_of, minimums, room = shares.supervisors, supervisors.minimums, supervisors.capacities
        if self.has_workloads:
            lightest = np.full(len(room), np.inf)
            np.minimum.at(lightest, shares.supervisors, shares.workloads)
            order = np.lexsort((supervisors.identities[shares.supervisors], shares.options))
            supervisor_of = shares.supervisors[order[np.unique(shares.options[order], return_index=True)[1]]]
            minimums, room = np.zeros_like(minimums), (room + TOLERANCE) / np.maximum(lightest, TOLERANCE)
        return Limits(supervisor_of, minimums, np.minimum(room, UNLIMITED).astype(np.int64))

    @cached_property
    def places(self) -> int:
        """The most students that could be placed, if no rule stood in the way."""
        offered = np.bincount(self.limits.supervisor_of, self.projects.capacities, len(self.limits.places))
        return int(np.minimum(offered, self.limits.places).sum())

    def allows(self, students: Ints | int, options: Ints | int) -> Bools:
        """Tell whether each student's own rules and programme leave them the option."""
        return np.asarray(self.pools[self.pool_of[students], options])

    def ranks_of(self, placed: Ints) -> Ints:
        """Give the rank that each student gave their place."""
        ranks = np.where(placed == WAITING, WAITING, UNLISTED)
        # Backwards, so that an option that was listed twice keeps its better rank.
        granted = np.flatnonzero(self.choices.options == placed[self.choices.students])[::-1]
        ranks[self.choices.students[granted]] = self.choices.ranks[granted]
        return ranks

    def total_distance(self, placed: Ints) -> int:
        return int(self.distances[self.ranks_of(placed)].sum())

    def sizes(self, placed: Ints) -> Ints:
        return np.bincount(placed[placed != WAITING], minlength=self.option_count)

    def loads(self, placed: Ints) -> Floats:
        """Give how much of each supervisor's capacity is used."""
        work = self.sizes(placed)[self.shares.options] * self.shares.workloads
        return np.bincount(self.shares.supervisors, work, len(self.supervisors.capacities)).astype(np.float64)


def distance_table(highest_rank: int, unlisted: int | None, step: int = 1) -> Ints:
    """Lay out ``Problem.distances``, or raise ValueError if an unlisted place would beat a listed one.

    >>> distance_table(2, None).tolist()
    [7, 1, 2, 0]
    """
    listed = [1 + step * earlier for earlier in range(highest_rank)]
    if unlisted is None:
        unlisted = 1 + step * (highest_rank - 1 + UNLISTED_GAP)
    if listed and unlisted < listed[-1]:
        raise ValueError(
            f"An unlisted place has distance {unlisted}, which would make it better than choice "
            f"{highest_rank}, at distance {listed[-1]}. Make it {listed[-1]} or more, or leave it unset."
        )
    return np.array([unlisted, *listed, 0], dtype=np.int64)


def own_options(supervisors: Supervisors) -> tuple[Projects, Shares]:
    """Make each supervisor an option."""
    count = len(supervisors.identities)
    everyone = np.arange(count)
    projects = Projects(supervisors.identities, np.full(count, UNLIMITED), np.zeros(count, dtype=np.int64))
    return projects, Shares(everyone, everyone, np.ones(count))
