"""What the exact solver answers."""

from typing import NamedTuple

from assignment.engine.problem import GoalName
from decisionsite.core.arrays import Bools, Ints


class Unproven(NamedTuple):
    """Where a time limit stopped the search."""

    proven: int
    """How many goals were met before this one."""
    goal: GoalName
    found: float
    bound: float


class Solution(NamedTuple):
    placed: Ints
    unproven: Unproven | None = None


class ConflictError(Exception):
    """No assignment keeps all the rules."""


class CrowdedError(ConflictError):
    """No flow exists: these nodes hold more students than can leave them."""

    def __init__(self, nodes: Bools) -> None:
        self.nodes = nodes
