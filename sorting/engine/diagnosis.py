"""What the examples say before any rule is learned: trends, reversals and contradictions."""

import numpy as np

from decisionsite.core.arrays import Floats, Ints

SURE = 3.0
"""Standard errors. With many criteria, a weaker sign would too often be chance."""
BANDS = 5
MOST_COMPARED = 2000
"""Contradictions are sought among this many examples, since every pair must be looked at."""
ROWS_AT_ONCE = 200


def standing(values: Floats | Ints) -> Floats:
    """Give each value's place among the others, with a mean of 0 and a variance of 1 (or 0 if all tie)."""
    _, ranks, counts = np.unique(values, return_inverse=True, return_counts=True)
    places: Floats = (np.cumsum(counts) - counts / 2)[ranks] - len(values) / 2
    return places / (places.std() or 1)


def correlation(values: Floats, categories: Ints) -> float:
    """Give Spearman's rank correlation."""
    return float(np.mean(standing(values) * standing(categories)))


def turning_point(values: Floats, categories: Ints) -> float | None:
    """Find a middling value at which the categories are clearly better, or worse, than on both sides."""
    edges = np.unique(values)
    if len(edges) > BANDS:
        edges = np.unique(np.quantile(values, np.arange(1, BANDS + 1) / BANDS, method="lower"))
    bands = np.searchsorted(edges, values)
    sizes = np.bincount(bands)
    means = np.bincount(bands, standing(categories)) / sizes
    rises = (means[:, None] - means) / np.sqrt(1 / sizes[:, None] + 1 / sizes)
    for band in range(1, len(sizes) - 1):
        if any(min(side[:band].max(), side[band + 1 :].max()) > SURE for side in (rises[band], -rises[band])):
            return float(np.quantile(values[bands == band], 0.5, method="lower"))
    return None


def contradictions(scores: Floats, categories: Ints) -> list[tuple[int, int]]:
    """Pair each example that is sorted below one that it matches or beats everywhere with such a one."""
    rows = np.linspace(0, len(scores) - 1, min(len(scores), MOST_COMPARED)).round().astype(int)
    pairs: list[tuple[int, int]] = []
    for band in np.array_split(rows, len(rows) // ROWS_AT_ONCE + 1):
        wronged = categories[band, None] < categories[rows]
        for column in scores.T:
            wronged &= column[band, None] >= column[rows]
        found = wronged.any(axis=1)
        pairs += zip(band[found].tolist(), rows[wronged[found].argmax(axis=1)].tolist(), strict=True)
    return pairs
