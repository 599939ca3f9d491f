from itertools import combinations, product

import numpy as np
import pulp
import pytest

import negotiation
from negotiation.engine import graph


def worth(bundles, values, pairs, weights):
    return bundles @ values + (bundles[..., pairs[:, 0]] * bundles[..., pairs[:, 1]]) @ weights


def brute_force(values, pairs, weights):
    return worth(np.array(list(product((0, 1), repeat=len(values)))), values, pairs, weights).max()


def random_graph(seed, items, pairs):
    """Pairs come in either order, some twice, and some join an item to itself."""
    rng = np.random.default_rng(seed)
    return rng.normal(size=items), rng.integers(items, size=(pairs, 2)), rng.normal(0, 2, pairs)


def test_the_published_example_gains_seven_with_the_fewest_items():
    values, pairs, weights = np.array([7, 5, 0, 0]) - 2, np.array([(0, 1), (1, 2), (1, 3)]), [-5, 4, 4]

    bundle = negotiation.best_bundle(values, pairs, weights)

    assert bundle.tolist() == [0, 1, 1, 1]
    assert worth(bundle, values, pairs, weights) == 7


@pytest.mark.parametrize(
    ("quick_cells", "max_cells"), [(2**16, 0), (0, 2**16), (0, 0)], ids=["eliminated", "settled first", "MIP"]
)
def test_every_route_equals_brute_force(monkeypatch, quick_cells, max_cells):
    monkeypatch.setattr(graph, "QUICK_CELLS", quick_cells)
    monkeypatch.setattr(graph, "MAX_CELLS", max_cells)
    for seed in range(40):
        # Each route has seeds of its own, as a graph's plan is remembered.
        problem = random_graph([seed, quick_cells, max_cells], items=1 + seed % 11, pairs=seed)

        solution = negotiation.solve_bundle(*problem)

        assert worth(solution.bundle, *problem) == pytest.approx(brute_force(*problem))
        assert solution.gap == 0


def test_a_remembered_graph_serves_new_values():
    _, pairs, _ = random_graph(0, 10, 20)
    for seed in range(10):
        values, _, weights = random_graph(seed, 10, 20)

        bundle = negotiation.best_bundle(values, pairs, weights)

        assert worth(bundle, values, pairs, weights) == pytest.approx(brute_force(values, pairs, weights))


def test_a_thousand_items_equal_an_integer_program():
    values, pairs, weights = random_graph(1, 1000, 1500)
    model = pulp.LpProblem("bundle", pulp.LpMaximize)
    held = [model.add_variable(f"x{item}", cat="Binary") for item in range(1000)]
    both = [model.add_variable(f"y{pair}", 0, 1) for pair in range(1500)]
    model += pulp.lpDot(values.tolist(), held) + pulp.lpDot(weights.tolist(), both)
    for (first, second), product_of in zip(pairs, both, strict=True):
        model += product_of <= held[first]
        model += product_of <= held[second]
        model += product_of >= held[first] + held[second] - 1
    model.solve(pulp.HiGHS(msg=False, gapRel=0))

    bundle = negotiation.best_bundle(values, pairs, weights)

    assert worth(bundle, values, pairs, weights) == pytest.approx(pulp.value(model.objective))


def test_a_graph_too_wide_for_the_time_reports_its_gap():
    pairs = np.array(list(combinations(range(70), 2)))
    weights = np.random.default_rng(0).normal(size=len(pairs))

    solution = negotiation.solve_bundle(np.zeros(70), pairs, weights, time_limit=0.1)

    assert (
        0 < solution.gap <= weights.clip(min=0).sum() - worth(solution.bundle, np.zeros(70), pairs, weights)
    )


def test_no_pairs_and_no_items():
    assert negotiation.best_bundle([1, -1, 0], [], []).tolist() == [1, 0, 0]
    assert negotiation.best_bundle([], [], []).tolist() == []


@pytest.mark.parametrize(
    ("values", "pairs", "weights", "message"),
    [
        ([1, 2], [(0, 2)], [1], "from 0 to 1"),
        ([1, 2], [(-1, 0)], [1], "from 0 to 1"),
        ([1, 2], [(0, 0.5)], [1], "whole numbers"),
        ([1, 2], [(0, 1)], [1, 2], "for each of the 2 weights"),
        ([1, np.nan], [], [], "values must be"),
    ],
)
def test_bad_arguments_are_refused(values, pairs, weights, message):
    with pytest.raises(ValueError, match=message):
        negotiation.best_bundle(values, pairs, weights)
