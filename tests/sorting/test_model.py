from itertools import combinations, product

import numpy as np
import pytest

from sorting import Model
from sorting.engine.coalitions import minimal_coalitions, smallest_weights
from sorting.engine.lift import smallest_lift
from sorting.engine.measures import area_under_curve, confusion
from sorting.engine.model import VETOES
from sorting.engine.tidy import simplified
from sorting.engine.weights import MARGIN, best_weights, whole_weights
from tests.sorting.support import by_definition, every_alternative, random_model


def all_coalitions(criteria):
    return np.array(list(product([0, 1], repeat=criteria)))


@pytest.mark.parametrize("veto", VETOES)
def test_assignment_follows_the_definition(veto):
    rng = np.random.default_rng(1)
    for _ in range(20):
        model, scores = random_model(rng, categories=4, veto=veto), rng.integers(1, 7, (40, 4))

        assert model.assign(scores).tolist() == [by_definition(model, row) for row in scores]


@pytest.mark.parametrize("veto", VETOES)
def test_simplifying_changes_no_assignment(veto):
    rng, scores = np.random.default_rng(2), every_alternative(4, 6)
    for _ in range(40):
        model = random_model(rng, veto=veto)

        assert (simplified(model).assign(scores) == model.assign(scores)).all()


@pytest.mark.parametrize("criteria", [1, 3, 8, 15])
def test_smallest_weights_keep_the_winning_coalitions(criteria):
    rng, members = np.random.default_rng(criteria), all_coalitions(criteria)
    for _ in range(10):
        weights = rng.integers(1, 500, criteria) * 3
        needed = int(rng.integers(1, weights.sum() + 1))

        small, least = smallest_weights(weights, needed)

        assert ((members @ small >= least) == (members @ weights >= needed)).all()
        assert small.sum() < weights.sum()


def test_minimal_coalitions_are_those_that_brute_force_finds():
    rng = np.random.default_rng(3)
    for _ in range(20):
        weights = rng.integers(0, 6, 6)
        needed = int(rng.integers(1, weights.sum() + 1))
        sets = [members for size in range(1, 7) for members in combinations(range(6), size)]
        minimal = [s for s in sets if 0 <= weights[list(s)].sum() - needed < weights[list(s)].min()]

        assert minimal_coalitions(weights, needed, most=100) == minimal


def test_whole_weights_keep_a_tie_that_floating_point_loses():
    weights, needed = whole_weights([0.7, 0.1, 0.2 - MARGIN, MARGIN], 0.8)

    assert (np.array([[1, 1, 0, 0], [0, 1, 1, 1]]) @ weights >= needed).tolist() == [True, False]


@pytest.mark.parametrize("seed", range(5))
def test_the_linear_programme_separates_what_can_be_separated(seed):
    members = all_coalitions(6)
    wins = members @ np.random.default_rng(seed).integers(1, 9, 6) >= 14

    weights, needed = best_weights(members[wins] > 0, members[~wins] > 0)

    assert ((members @ weights >= needed) == wins).all()


def test_auc_counts_pairs_and_ties_count_half():
    model = Model.plain(np.array([[1.0, 1.0]]), np.array([2, 1]), 2)
    scores = np.array([[1, 1], [0, 1], [0, 1], [0, 0]])

    assert area_under_curve(model, scores, np.array([1, 1, 0, 0])) == 3.5 / 4
    assert area_under_curve(model, scores, np.array([1, 1, 1, 1])) is None
    assert confusion(np.array([1, 1, 0, 0]), model.assign(scores), 2).tolist() == [[2, 0], [1, 1]]


@pytest.mark.parametrize("veto", VETOES)
def test_a_lift_changes_as_few_criteria_as_brute_force_and_works(veto):
    rng, grid = np.random.default_rng(4), every_alternative(4, 6)
    for _ in range(60):
        model, scores = random_model(rng, categories=2, veto=veto), rng.integers(1, 5, 4).astype(float)
        passing = grid[(model.assign(grid) == 1) & (grid >= scores).all(axis=1)]

        changes = smallest_lift(model, scores, 0, spans=np.full(4, 5.0), tops=np.full(4, 6.0))

        assert (changes is None) == (not len(passing))
        if changes is not None:
            assert len(changes) == (passing != scores).sum(axis=1).min()
            for at, to_profile in changes:
                scores[at] = model.profiles[0, at] if to_profile else model.veto_profiles[0, at] + 1
            assert model.assign([scores]) == 1


def test_of_two_single_changes_the_nearer_is_chosen():
    model = Model.plain(np.array([[10.0, 100.0]]), np.array([1, 1]), 1)

    changes = smallest_lift(model, np.array([5.0, 80.0]), 0, np.array([10.0, 100.0]), np.full(2, np.inf))

    assert changes == ((1, True),)
