"""The rule as a committee would write it down."""

from collections.abc import Callable, Iterator

import numpy as np

from decisionsite.core.arrays import Ints
from decisionsite.core.report import Block, Section
from decisionsite.core.wording import counted
from sorting.engine.coalitions import smallest_weights
from sorting.saved import SavedModel


def rule_in_words(saved: SavedModel) -> list[Section]:
    """State what each category needs, from the best down."""
    rest = [f"Everything else is {saved.label(0)}."]
    return [
        Section(
            f"The rule for {saved.label(boundary + 1)}",
            [*_boundary(saved, boundary), *([] if boundary else rest)],
        )
        for boundary in reversed(range(len(saved.categories) - 1))
    ]


def _boundary(saved: SavedModel, boundary: int) -> Iterator[Block]:
    model, label = saved.engine(), saved.label(boundary + 1)
    profile, vetoes = model.profiles[boundary], model.veto_profiles[boundary]
    highest = boundary == len(model.profiles) - 1
    opening = label if highest else f"Failing that, {label}"
    weights = model.weights * np.isfinite(profile)
    needed = model.majority - int(model.weights @ (profile == -np.inf))
    repeated = not highest and all(
        (each[boundary] == each[boundary + 1]).all() for each in (model.profiles, model.veto_profiles)
    )
    if repeated or needed > weights.sum():
        yield f"Nothing is {label}."
        return
    if needed <= 0:
        yield f"{opening} needs nothing."
    else:
        yield from _support(
            opening, weights, needed, lambda at: _is(saved, at, saved.criteria[at].or_better(profile[at]))
        )
    veto_weights = model.veto_weights * np.isfinite(vetoes)
    if veto_weights.sum() >= model.veto_threshold:
        yield from _veto(
            label,
            veto_weights,
            model.veto_threshold,
            lambda at: _is(saved, at, saved.criteria[at].or_worse(vetoes[at])),
        )


def _is(saved: SavedModel, criterion: int, condition: str) -> str:
    return f"{saved.criteria[criterion].name} is {condition}"


def _support(opening: str, weights: Ints, needed: int, condition: Callable[[int], str]) -> Iterator[Block]:
    essential = weights > weights.sum() - needed
    rest = needed - int(weights @ essential)
    if essential.any():
        how_many = {1: "this", 2: "both of these"}.get(int(essential.sum()), "all of these")
        yield f"{opening} needs {how_many}:"
        yield [condition(at) for at in np.flatnonzero(essential).tolist()]
    if rest > 0:
        amount, conditions = _vote(weights * ~essential, rest, condition, "point")
        yield f"and {amount}:" if essential.any() else f"{opening} needs {amount}:"
        yield conditions


def _veto(label: str, weights: Ints, threshold: int, condition: Callable[[int], str]) -> Iterator[Block]:
    alone = weights >= threshold
    if alone.any():
        conditions = [condition(at) for at in np.flatnonzero(alone).tolist()]
        if len(conditions) == 1:
            yield f"unless {conditions[0]}, which vetoes {label}."
        else:
            yield "unless it is vetoed by any 1 of these:"
            yield conditions
    if weights @ ~alone >= threshold:
        amount, conditions = _vote(weights * ~alone, threshold, condition, "veto point")
        yield f"{label} is also vetoed by {amount}:" if alone.any() else f"unless it is vetoed by {amount}:"
        yield conditions


def _vote(weights: Ints, needed: int, condition: Callable[[int], str], point: str) -> tuple[str, list[str]]:
    """Count conditions where they all matter equally, and otherwise their points."""
    plain, count = smallest_weights(weights, needed)
    voters = np.flatnonzero(plain).tolist()
    if plain.max() == 1:
        amount = f"{count} of these {len(voters)}" if count < len(voters) else "these together"
        return amount, [condition(at) for at in voters]
    voters.sort(key=lambda at: -weights[at])
    conditions = [f"{condition(at)} ({counted(int(weights[at]), 'point')})" for at in voters]
    return f"{counted(needed, point)} from these", conditions
