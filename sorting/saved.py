"""A model with its names and units, as ``model.json`` and every stored result hold it."""

import math
from collections.abc import Sequence
from typing import Literal, Self, TypeAlias

import numpy as np
from pydantic import Field, model_validator

from decisionsite.core.records import Record
from sorting.criteria import Criterion
from sorting.engine.model import Model

Limit: TypeAlias = float | Literal["any", "never"]


class SavedCriterion(Criterion):
    weight: int = Field(ge=0)
    limits: list[Limit]
    """For each category above the worst, the value from which this criterion supports it."""
    veto_weight: int = Field(ge=0)
    vetoes: list[float | None]
    """For each category above the worst, the value from which this criterion objects, if any."""

    @model_validator(mode="after")
    def _limits_are_levels(self) -> Self:
        positions = {*range(1, len(self.levels) + 1), "any", "never", None}
        if self.levels and (self.direction == "min" or not positions >= {*self.limits, *self.vetoes}):
            raise ValueError("with levels, the direction is max and limits are their positions, from 1")
        return self

    @property
    def profile(self) -> list[float]:
        ends = {"any": -math.inf, "never": math.inf}
        return [ends[limit] if isinstance(limit, str) else self.sign * limit for limit in self.limits]

    @property
    def veto_profile(self) -> list[float]:
        return [-math.inf if veto is None else self.sign * veto for veto in self.vetoes]


class SavedModel(Record):
    kind: Literal["mr-sort"] = "mr-sort"
    format: Literal[1] = 1
    categories: list[str]
    """Worst first."""
    majority: int
    veto_threshold: int
    criteria: list[SavedCriterion]

    @classmethod
    def of(cls, model: Model, criteria: Sequence[Criterion], categories: Sequence[str]) -> Self:
        saved = [
            SavedCriterion(
                **criterion.model_dump(),
                weight=int(model.weights[at]),
                limits=[_limit(criterion, score) for score in model.profiles[:, at].tolist()],
                veto_weight=int(model.veto_weights[at]),
                vetoes=[_veto(criterion, score) for score in model.veto_profiles[:, at].tolist()],
            )
            for at, criterion in enumerate(criteria)
        ]
        return cls(
            categories=list(categories),
            majority=model.majority,
            veto_threshold=model.veto_threshold,
            criteria=saved,
        )

    def engine(self) -> Model:
        return Model(
            profiles=np.array([criterion.profile for criterion in self.criteria]).T,
            weights=np.array([criterion.weight for criterion in self.criteria]),
            majority=self.majority,
            veto_profiles=np.array([criterion.veto_profile for criterion in self.criteria]).T,
            veto_weights=np.array([criterion.veto_weight for criterion in self.criteria]),
            veto_threshold=self.veto_threshold,
        )

    def label(self, category: int) -> str:
        """Name a category in a sentence, where a bare number would not be understood."""
        name = self.categories[category]
        return name if any(map(str.isalpha, name)) and len(name) > 1 else f"Category {name}"


def _limit(criterion: Criterion, score: float) -> Limit:
    if math.isinf(score):
        return "never" if score > 0 else "any"
    return criterion.sign * score + 0.0


def _veto(criterion: Criterion, score: float) -> float | None:
    return None if math.isinf(score) else criterion.sign * score + 0.0
