"""Propose the order of words, from what they mean or else from the examples."""

from collections.abc import Sequence

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.cells import heading_key
from sorting.engine.diagnosis import standing

_JUDGEMENTS = (
    "terrible, awful, very bad, very poor, unacceptable",
    "bad, poor, reject, rejected, refused, fail, failed, bronze",
    "mediocre, insufficient",
    "fair, average, medium, ok, okay, acceptable, sufficient, satisfactory, pass, passed, waitlist, silver",
    "good, accept, accepted, approved, merit, gold",
    "very good, great, distinction, platinum",
    "excellent",
    "outstanding, exceptional",
)
_AMOUNTS = (
    "none, nil, never",
    "very low, very small, very weak, strongly disagree",
    "low, small, weak, no, false, rarely, disagree",
    "below average",
    "medium, med, moderate, average, maybe, neutral, sometimes",
    "above average",
    "high, large, big, strong, yes, true, often, agree",
    "very high, very large, very strong, always, strongly agree",
)


def by_meaning(words: Sequence[str]) -> list[int] | None:
    """Order common English judgements or amounts, lowest first, or give None for any other words.

    >>> by_meaning(["Good", "poor", "very good"]), by_meaning(["yes", "no"]), by_meaning(["good", "blue"])
    ([1, 0, 2], [1, 0], None)
    """
    return _on_ladder(words, _JUDGEMENTS) or _on_ladder(words, _AMOUNTS)


def are_judgements(words: Sequence[str]) -> bool:
    """Tell whether words say which end is better. “Good” does, but “high” may be a price or a salary."""
    return bool(_on_ladder(words, _JUDGEMENTS))


def _on_ladder(words: Sequence[str], ladder: Sequence[str]) -> list[int] | None:
    rung_of = {word: rung for rung, alike in enumerate(ladder) for word in alike.split(", ")}
    rungs = [rung_of.get(heading_key(word), -1) for word in words]
    if -1 in rungs or len(set(rungs)) < len(rungs):
        return None
    return sorted(range(len(words)), key=rungs.__getitem__)


def by_mean(groups: Ints, amounts: Floats, count: int) -> list[int]:
    """Order groups by their members' mean amount."""
    means = np.bincount(groups, amounts, count) / np.maximum(np.bincount(groups, minlength=count), 1)
    return list(map(int, np.argsort(means, kind="stable")))


def by_criteria(groups: Ints, count: int, known: Sequence[Floats], unknown: Sequence[Floats]) -> list[int]:
    """Order groups along the line on which they differ most.

    Its better end is where the ``known`` scores are higher or, with none, the ``unknown`` values.
    """
    if not known and not unknown:
        return list(range(count))
    places = np.array([standing(column) for column in (*known, *unknown)])
    sums = np.array([np.bincount(groups, column, count) for column in places])
    line = np.linalg.svd(sums / np.sqrt(np.maximum(np.bincount(groups, minlength=count), 1)))[0][:, 0]
    return by_mean(groups, (line if line[: len(known) or None].sum() >= 0 else -line) @ places, count)
