"""The smallest change that would lift an alternative over a boundary."""

from collections.abc import Iterator
from typing import NamedTuple

from decisionsite.core.arrays import Floats
from sorting.engine.model import Model


class Change(NamedTuple):
    criterion: int
    to_profile: bool
    """Whether the score must reach the profile, or only get past the veto profile."""


class _Plan(NamedTuple):
    """Some changes. Plans sort by how many they are, and then by how far they go."""

    size: int
    distance: float
    missing: int
    """The support still to be gained."""
    excess: int
    """The objection still to be removed."""
    changes: tuple[Change, ...]


def smallest_lift(
    model: Model, scores: Floats, boundary: int, spans: Floats, tops: Floats
) -> tuple[Change, ...] | None:
    """Change the fewest criteria, and those by the least share of their spans.

    ``tops`` are the best scores that there can be. Gives None if no change would do.
    """
    missing = model.majority - int(model.supporters(scores, boundary) @ model.weights)
    excess = int(model.objectors(scores, boundary) @ model.veto_weights) - model.veto_threshold + 1
    plans = [_Plan(0, 0.0, max(missing, 0), max(excess, 0), ())]
    for criterion, score in enumerate(scores.tolist()):
        plans = _undominated(
            plans
            + [
                _Plan(
                    plan.size + 1,
                    plan.distance + distance / spans[criterion],
                    max(plan.missing - gain, 0),
                    max(plan.excess - relief, 0),
                    (*plan.changes, change),
                )
                for change, distance, gain, relief in _ways(
                    model, boundary, criterion, score, tops[criterion]
                )
                for plan in plans
            ]
        )
    return next((plan.changes for plan in plans if not plan.missing and not plan.excess), None)


def _ways(
    model: Model, boundary: int, criterion: int, score: float, top: float
) -> Iterator[tuple[Change, float, int, int]]:
    profile, veto = (
        float(model.profiles[boundary, criterion]),
        float(model.veto_profiles[boundary, criterion]),
    )
    relief = int(model.veto_weights[criterion]) if score <= veto else 0
    if relief and veto < top:
        yield Change(criterion, False), veto - score, 0, relief
    if score < profile < float("inf"):
        yield Change(criterion, True), profile - score, int(model.weights[criterion]), relief


def _undominated(plans: list[_Plan]) -> list[_Plan]:
    """Keep, smallest first, the plans that get further than every smaller one."""
    least_missing: dict[int, int] = {}
    kept = []
    for plan in sorted(plans):
        if plan.missing < least_missing.get(plan.excess, plan.missing + 1):
            least_missing[plan.excess] = plan.missing
            kept.append(plan)
    return kept
