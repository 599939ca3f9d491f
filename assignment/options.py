"""What the coordinator may choose about how students are assigned."""

from typing import Literal, Self, TypeAlias

from pydantic import model_validator

from assignment.engine.problem import MAX_DISTANCE, Objective
from decisionsite.core.options import Options, option

Solver: TypeAlias = Literal["exact", "annealing", "in-order"]

SOLVERS = {"exact": "Provably best", "annealing": "Simulated annealing", "in-order": "Working down the list"}
OBJECTIVES = {
    "distance": "Least total distance",
    "greedy": "Most first choices",
    "generous": "Kindest to the worst off",
}


class AssignOptions(Options):
    objective: Objective = option(
        "distance",
        "What matters most",
        "A first choice counts as distance 1, a second as 2, and so on. The other two aims first give as "
        "many students as possible one of their choices.",
        labels=OBJECTIVES,
    )
    evenness: float = option(
        0.0,
        "Distance to give up for even loads",
        "How much distance it is worth to move one student from a full supervisor to an empty one. "
        "At 0, loads are as even as they can be at no cost to the students.",
        ge=0,
        le=1000,
    )
    waiting_list: bool = option(
        False,
        "Draw a waiting list if places run out",
        "The draw decides who waits, whatever they chose. Students who made no choices wait first.",
    )
    disturb_few: bool = option(
        True,
        "Disturb as few as possible",
        "First move as few students as possible from their earlier places.",
        with_file="previous",
        advanced=True,
    )
    solver: Solver = option(
        "exact", "Method", "All three are compared; this one gives the result.", labels=SOLVERS, advanced=True
    )
    unlisted: int | None = option(
        None,
        "Distance of an unlisted place",
        "Left empty, it lies five ranks beyond the longest list: 7 for two choices.",
        advanced=True,
        ge=1,
        le=MAX_DISTANCE,
    )
    rank_step: int = option(
        1,
        "Distance from one choice to the next",
        "At 3, the first three choices have distances 1, 4 and 7.",
        advanced=True,
        ge=1,
        le=1000,
    )
    draws: int | None = option(
        None,
        "Draws for each student’s chances",
        "Left empty, it is 100, or fewer where solving takes long. 0 leaves the chances out.",
        advanced=True,
        ge=0,
        le=10_000,
    )
    time_limit: float = option(
        60.0,
        "Time limit in seconds",
        "Only for “minimum if open”, workloads and co-supervision, which can take long to prove.",
        advanced=True,
        gt=0,
        le=3600,
    )
    swaps: int | None = option(
        None,
        "Annealing: swaps",
        "Left empty, it grows with the cohort.",
        advanced=True,
        ge=1,
        le=10**10,
    )
    start_temperature: float = option(
        1.0,
        "Annealing: starting temperature",
        "At temperature T, a swap that adds distance d is accepted with probability exp(−d/T).",
        advanced=True,
        gt=0,
        le=MAX_DISTANCE,
    )
    end_temperature: float = option(0.1, "Annealing: final temperature", advanced=True, gt=0, le=MAX_DISTANCE)
    restarts: int = option(
        0,
        "Annealing: restarts",
        "Start afresh this many more times, and keep the best.",
        advanced=True,
        ge=0,
        le=100,
    )

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.end_temperature > self.start_temperature:
            raise ValueError("The final temperature is above the starting temperature. Lower it")
        if self.evenness and self.objective != "distance":
            raise ValueError(
                "Distance can be given up for even loads only when the aim is the least total distance. "
                "Choose that aim, or give up 0"
            )
        return self
