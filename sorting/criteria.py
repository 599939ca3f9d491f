"""A criterion in its user's own units and words. The engine sees only scores, of which more is better."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from decisionsite.core.arrays import Floats
from decisionsite.core.records import Record

PARTS = {"%": 100, "‰": 1000}
LEADING_UNITS = ("$", "£", "¥", "₹")


class Criterion(Record):
    """Its *values* are its numbers as written, or the positions of its words, from 1 for the worst."""

    name: str
    direction: Literal["max", "min"] = "max"
    levels: list[str] = []
    unit: str = ""

    @property
    def sign(self) -> int:
        """What turns a value into a score, and back."""
        return -1 if self.direction == "min" else 1

    def text(self, score: float) -> str:
        """
        >>> Criterion(name="price", direction="min", unit="€").text(-130.0)
        '130 €'
        """
        if self.levels:
            return self.levels[int(score) - 1]
        value = float(self.sign * score) + 0.0  # Adding 0 turns -0 into 0.
        if self.unit in PARTS:
            return f"{value * PARTS[self.unit]:.15g}{self.unit}"
        digits = repr(value).removesuffix(".0")
        return self.unit + digits if self.unit in LEADING_UNITS else f"{digits} {self.unit}".strip()

    def or_better(self, score: float) -> str:
        return self.text(score) + self._and_beyond(1, score == len(self.levels))

    def or_worse(self, score: float) -> str:
        return self.text(score) + self._and_beyond(-1, score == 1)

    def better_than(self, score: float) -> str:
        if self.levels:
            return self.or_better(score + 1)
        return f"{'above' if self.sign > 0 else 'below'} {self.text(score)}"

    def _and_beyond(self, side: int, last_level: bool) -> str:
        if self.levels:
            return "" if last_level else " or better" if side > 0 else " or worse"
        return " or more" if side == self.sign else " or less"


def scores_of(criteria: Sequence[Criterion], values: Sequence[Sequence[float]]) -> Floats:
    """Turn a list of values for each criterion into alternatives x criteria."""
    return np.array(values, dtype=np.float64).T * [criterion.sign for criterion in criteria]
