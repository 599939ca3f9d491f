"""The sorting rule itself, with or without a veto."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from decisionsite.core.arrays import Bools, Floats, Ints

Veto: TypeAlias = Literal["none", "binary", "coalitional"]
VETOES: tuple[Veto, ...] = ("none", "binary", "coalitional")
"""From the simplest kind of model to the richest. Each can express those before it."""
MOST_CRITERIA = 60
"""The search keeps a coalition in the bits of one integer."""
MOST_CATEGORIES = 30


@dataclass(frozen=True, eq=False)
class Model:
    """An MR-Sort rule. Profiles have a row for each boundary between two categories, worst first.

    A score at or above its profile (b) supports, and one at or below its veto profile (v) objects.
    An alternative passes a boundary when the weights (w) of its supporters reach ``majority``
    (lambda) and the veto weights (z) of its objectors stay under ``veto_threshold`` (Lambda).
    A profile of infinity never supports, and a veto profile of minus infinity never objects.

    Examples
    --------
    >>> model = Model.plain(np.array([[3.0, 5, 5]]), np.array([7, 1, 2]), majority=8)
    >>> model.assign([[4, 9, 1], [1, 9, 8]]).tolist()
    [1, 0]
    """

    profiles: Floats
    weights: Ints
    majority: int
    veto_profiles: Floats
    veto_weights: Ints
    veto_threshold: int

    @classmethod
    def plain(cls, profiles: Floats, weights: Ints, majority: int) -> "Model":
        return cls(profiles, weights, majority, np.full(profiles.shape, -np.inf), np.zeros_like(weights), 1)

    @property
    def veto(self) -> Veto:
        weights = self.veto_weights[np.isfinite(self.veto_profiles).any(axis=0) & (self.veto_weights > 0)]
        if weights.sum() < self.veto_threshold:
            return "none"
        return "binary" if weights.min() >= self.veto_threshold else "coalitional"

    def supporters(self, scores: Floats, boundary: int) -> Bools:
        return np.greater_equal(scores, self.profiles[boundary, :]) & (self.weights > 0)

    def objectors(self, scores: Floats, boundary: int) -> Bools:
        return np.less_equal(scores, self.veto_profiles[boundary, :]) & (self.veto_weights > 0)

    def standing(self, scores: Floats, boundary: int) -> Ints:
        """Give each alternative's support at a boundary, or 0 where it is vetoed."""
        # Whole weights keep ties exact: in floating point, 0.7 + 0.1 falls short of 0.8.
        vetoed = self.objectors(scores, boundary) @ self.veto_weights >= self.veto_threshold
        return np.where(vetoed, 0, self.supporters(scores, boundary) @ self.weights)

    def assign(self, scores: ArrayLike) -> Ints:
        """Give each alternative's category: the number of boundaries that it passes."""
        table = as_scores(scores)
        if table.shape[1] != len(self.weights):
            raise ValueError(f"The model has {len(self.weights)} criteria, but the scores {table.shape[1]}.")
        passed = [self.standing(table, boundary) >= self.majority for boundary in range(len(self.profiles))]
        categories: Ints = np.sum(passed, axis=0)
        return categories


def as_scores(scores: ArrayLike) -> Floats:
    table = np.asarray(scores, dtype=np.float64)
    if table.ndim != 2 or not table.shape[1]:
        raise ValueError("Scores need a row for each alternative and a column for each criterion.")
    if table.shape[1] > MOST_CRITERIA:
        raise ValueError(f"There are {table.shape[1]} criteria, and the limit is {MOST_CRITERIA}.")
    if not np.isfinite(table).all():
        row, column = np.argwhere(~np.isfinite(table))[0]
        raise ValueError(f"The score at [{row}, {column}] is missing or infinite.")
    return table
