"""What a search may change, and how it cools."""

from typing import NamedTuple

from decisionsite.core.arrays import Floats

HOPELESS = 9.0
"""A move that costs this many temperatures is drawn once in 8,000 times: not worth an exponential."""


class Schedule(NamedTuple):
    temperatures: Floats
    """One for each sweep over all cuts and weights."""
    losses: Floats
    """Stages x sides x margins: a row's loss by the weight that it has to spare, which is 0 in the middle."""
    layers: int
    """1 for a plain rule, and 2 with a veto."""
    weighted_layers: int
    heaviest: int
    least_share: float
    """The least share of the weight that a majority may be."""
