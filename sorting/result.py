"""What a run stores."""

from typing import Literal

from decisionsite.core.arrays import Floats
from decisionsite.core.records import Record
from sorting.criteria import scores_of
from sorting.engine.model import Veto
from sorting.saved import SavedModel


class Alternatives(Record):
    names: list[str]
    values: list[list[float]]
    """A list for each criterion."""
    given: list[int | None]
    """The category that the table gave each alternative, if any."""


class Sorted(Record):
    """Alternatives sorted by a model."""

    format: Literal[1] = 1
    model: SavedModel
    alternatives: Alternatives
    assigned: list[int]
    lifts: list[str]
    """The smallest change that would lift each alternative. Empty for a long table."""

    def scores(self) -> Floats:
        return scores_of(self.model.criteria, self.alternatives.values)


class Tried(Record):
    veto: Veto
    accuracy: float


class Point(Record):
    at: int
    accuracy: float


class Learned(Sorted):
    """The examples, sorted by the model that was learned from them."""

    learner: Literal["fast", "population", "exact"]
    veto: Veto
    """The kind that was allowed. The model leaves out any veto that does not help."""
    cross_validated: float
    tested: int
    """How many examples the cross-validation held out."""
    auc: float | None
    tried: list[Tried]
    """The fast learner's cross-validated accuracy with each kind of veto, if the kind was left to it."""
    curve: list[Point]
    """The fast learner's cross-validated accuracy by the number of examples."""
    history: list[Point]
    """The best accuracy on the examples by the step of the search."""
    fewest_errors: int | None
    """What the exact learner proved: no rule of this kind gets fewer examples wrong."""
