"""A plain model in the two YAML files of lincs."""

import json
import math
from typing import Any

from decisionsite.core.arrays import Floats
from sorting.saved import SavedCriterion, SavedModel


def lincs_files(model: SavedModel, worst: Floats, best: Floats) -> dict[str, bytes]:
    """lincs needs each criterion's range, and gets a wider one than from the worst to the best score seen."""
    criteria, accepted = [], []
    for criterion, low, high in zip(model.criteria, worst.tolist(), best.tolist(), strict=True):
        room = max(high - low, abs(low), abs(high), 1)
        ends = (1, len(criterion.levels)) if criterion.levels else (low - room, high + room)
        criteria.append(_criterion(criterion, *ends))
        limits = [
            None if score == math.inf else _value(criterion, max(score, ends[0]))
            for score in criterion.profile
        ]
        accepted.append({"kind": "thresholds", "thresholds": limits})
    # lincs adds weights in single precision until they reach 1. Half a point keeps ties on the right side.
    weights = [criterion.weight / (model.majority - 0.5) for criterion in model.criteria]
    coalitions = [{"kind": "weights", "criterion_weights": weights}] * (len(model.categories) - 1)
    categories = [{"name": name} for name in model.categories]
    return {
        "lincs-problem.yml": _yaml(
            "classification-problem", criteria=criteria, ordered_categories=categories
        ),
        "lincs-model.yml": _yaml(
            "ncs-classification-model", accepted_values=accepted, sufficient_coalitions=coalitions
        ),
    }


def _criterion(criterion: SavedCriterion, worst: float, best: float) -> dict[str, Any]:
    if criterion.levels:
        return {"name": criterion.name, "value_type": "enumerated", "ordered_values": criterion.levels}
    return {
        "name": criterion.name,
        "value_type": "real",
        "preference_direction": "increasing" if criterion.sign > 0 else "decreasing",
        "min_value": min(criterion.sign * worst, criterion.sign * best),
        "max_value": max(criterion.sign * worst, criterion.sign * best),
    }


def _value(criterion: SavedCriterion, score: float) -> str | float:
    return criterion.text(score) if criterion.levels else criterion.sign * score


def _yaml(kind: str, **lists: list[dict[str, Any]]) -> bytes:
    """Write each item as JSON, which is valid YAML and keeps any name a name."""
    lines = [f"kind: {kind}", "format_version: 1"]
    for key, items in lists.items():
        lines += [f"{key}:", *(f"  - {json.dumps(item, ensure_ascii=False)}" for item in items)]
    return "\n".join([*lines, ""]).encode()
