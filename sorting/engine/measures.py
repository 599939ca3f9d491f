"""How well a model agrees with sorted examples."""

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from sorting.engine.model import Model


def confusion(given: Ints, assigned: Ints, categories: int) -> Ints:
    """Count the examples, with a row for each given category and a column for each assigned one."""
    return np.bincount(given * categories + assigned, minlength=categories**2).reshape(categories, -1)


def area_under_curve(model: Model, scores: Floats, categories: Ints) -> float | None:
    """Give the chance that an example above a boundary has more support there than one below it.

    Ties count half, and the mean is over the boundaries with examples on both sides.
    """
    areas = []
    for boundary in range(len(model.profiles)):
        standing = model.standing(scores, boundary)
        upper, lower = standing[categories > boundary], np.sort(standing[categories <= boundary])
        if len(upper) and len(lower):
            beaten = np.searchsorted(lower, upper, "left") + np.searchsorted(lower, upper, "right")
            areas.append(beaten.mean() / 2 / len(lower))
    return float(np.mean(areas)) if areas else None
