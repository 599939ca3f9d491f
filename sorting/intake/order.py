"""Propose the order of words, from what they mean or else from the examples."""

from collections.abc import Sequence

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.cells import heading_key
from sorting.engine.diagnosis import standing

_RUNGS = (
    "none, never, nil",
    "terrible, awful, very bad, very poor, very low, very small, very weak, unacceptable, strongly disagree",
    "bad, poor, low, small, weak, no, false, reject, rejected, refused, fail, failed, rarely, "
    "disagree, bronze",
    "below average, basic, mediocre, insufficient",
    "fair, average, medium, med, moderate, ok, okay, acceptable, sufficient, satisfactory, pass, passed, "
    "maybe, neutral, sometimes, waitlist, waiting list, silver",
    "above average",
    "good, high, large, big, strong, yes, true, accept, accepted, approved, merit, often, agree, gold",
    "very good, very high, very large, very strong, great, distinction, always, strongly agree, platinum",
    "excellent",
    "outstanding, exceptional",
)
_RUNG_OF = {word: rung for rung, words in enumerate(_RUNGS) for word in words.split(", ")}


def by_meaning(words: Sequence[str]) -> list[int] | None:
    """Order common English grades and amounts, lowest first, or give None for any other words.

    >>> by_meaning(["Good", "poor", "very good"]), by_meaning(["good", "blue"])
    ([1, 0, 2], None)
    """
    rungs = [_RUNG_OF.get(heading_key(word), -1) for word in words]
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
