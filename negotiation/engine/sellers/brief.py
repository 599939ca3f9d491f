"""All that a seller is given before a negotiation."""

from dataclasses import dataclass

from decisionsite.core.arrays import Floats
from negotiation.engine.graph import Graph
from negotiation.engine.similarity import History
from negotiation.engine.tastes import learn_graph


@dataclass(frozen=True, eq=False)
class Brief:
    costs: Floats
    history: History
    graph: Graph
    """The pairs that he takes into account, which are learned from the history."""
    rounds: int
    seed: int | None

    @classmethod
    def of(cls, costs: Floats, history: History, rounds: int, seed: int | None) -> "Brief":
        return cls(costs, history, learn_graph(history), rounds, seed)
