import csv
import io

import numpy as np
import pytest

from decisionsite.core.errors import InputError
from negotiation.engine.placing import place
from negotiation.engine.similarity import History, correlation, cosine, partial
from negotiation.method import ITEM_GRAPH
from tests.running import lines, result_of, rows_of


def pairs_of(held, **options):
    text = lines([[f"n{item}" for item in range(held.shape[1])], *held.astype(int)])
    rows = rows_of(ITEM_GRAPH.report(result_of(ITEM_GRAPH, options, purchases=text)), "pairs")
    return {tuple(sorted(int(row[end][1:]) for end in ("item a", "item b"))): row for row in rows}


def read_as(pairs, reading):
    return {pair for pair, row in pairs.items() if row["reading"] == reading}


@pytest.mark.parametrize("seed", range(5))
def test_correlation_and_cosine_equal_their_definitions(seed):
    held = (np.random.default_rng(seed).random((80, 7)) < 0.3).astype(int)
    lengths = np.linalg.norm(held, axis=0)

    assert correlation(History.of(held)) == pytest.approx(np.corrcoef(held.T))
    assert cosine(History.of(held)) == pytest.approx(held.T @ held / np.outer(lengths, lengths))


@pytest.mark.parametrize("measure", [correlation, partial])
def test_an_item_in_all_baskets_or_none_is_like_no_other(measure):
    held = np.array([[1, 0, 1, 0], [1, 0, 0, 1], [1, 0, 1, 1]])

    assert measure(History.of(held))[:2] == pytest.approx(np.eye(4)[:2])


def test_partial_correlation_sees_through_a_shared_partner():
    rng = np.random.default_rng(0)
    printer = rng.random(5000) < 0.5
    ink, paper = (printer ^ (rng.random(5000) < 0.2) for _ in range(2))
    history = History.of(np.column_stack([printer, ink, paper]))

    assert correlation(history)[1, 2] > 0.3
    assert partial(history)[1, 2] == pytest.approx(0, abs=0.04)


@pytest.mark.parametrize("items", [10, 40])
def test_the_default_does_not_mistake_large_baskets_for_complements(items):
    rng = np.random.default_rng(items)
    appetite = rng.choice([0.3, 2.5], size=(8000, 1), p=[0.7, 0.3])
    held = rng.random((8000, items)) < appetite * rng.uniform(0.1, 0.3, items)
    held[:, 1] = np.where(rng.random(8000) < 0.3, held[:, 0], held[:, 1])

    default = pairs_of(held)

    assert len(read_as(pairs_of(held, similarity="correlation"), "go together")) == 1.5 * items
    assert next(iter(default)) == (0, 1)
    assert len(read_as(default, "go together")) <= 3


def test_substitutes_are_found_though_never_bought_together_and_chance_pairs_are_not():
    held = np.random.default_rng(1).random((1000, 8)) < 0.3
    held[:, 1] &= ~held[:, 0]
    held[:, 6:] = np.arange(1000)[:, None] < 2

    pairs = pairs_of(held)

    assert read_as(pairs, "replace each other") == {(0, 1)}
    assert pairs[0, 1]["together"] == 0
    assert (6, 7) not in pairs
    assert next(iter(pairs_of(held, min_together=2, similarity="correlation"))) == (6, 7)


def test_the_cut_off_keeps_the_strongest_k_pairs_per_item():
    held = np.random.default_rng(2).random((500, 10)) < 0.4
    strengths = np.sort(np.abs(np.corrcoef(held.T)[np.triu_indices(10, 1)]))[::-1]

    pairs = pairs_of(held, similarity="correlation", pairs_per_item=0.7)

    assert [abs(row["similarity"]) for row in pairs.values()] == pytest.approx(strengths[:7])


def test_a_history_with_no_frequent_pair_is_refused():
    with pytest.raises(InputError, match="too thin to use: in its 3 baskets"):
        result_of(ITEM_GRAPH, purchases="tea,jam\ntea,milk\njam")


def test_no_two_items_are_drawn_in_one_place():
    pairs = np.random.default_rng(0).permutation(np.column_stack(np.triu_indices(40, 1)))[:36]

    places = place(pairs)

    assert set(places) == set(pairs.ravel())
    assert len(set(places.values())) == len(places)


def test_real_groceries_give_the_known_pairs(reference_data):
    folder = reference_data / "baskets"
    options = {"similarity": "correlation", "min_together": 10}
    known = list(csv.DictReader(io.StringIO((folder / "groceries-top-pairs.csv").read_text())))

    report = ITEM_GRAPH.report(
        result_of(ITEM_GRAPH, options, purchases=(folder / "groceries.csv").read_text())
    )

    matrix = {
        row["item"]: row
        for row in csv.DictReader(io.StringIO(report.files["similarity.csv"].decode("utf-8-sig")))
    }
    assert len(matrix) == 169
    assert min(row["together"] for row in rows_of(report, "pairs")) >= 10
    for row, expected in zip(rows_of(report, "pairs")[:10], known, strict=True):
        assert {row["item a"], row["item b"]} == {expected["item a"], expected["item b"]}
        assert row["together"] == int(expected["together"])
        assert row["similarity"] == pytest.approx(float(expected["correlation"]), abs=1e-6)
        assert float(matrix[row["item a"]][row["item b"]]) == pytest.approx(row["similarity"], abs=1e-6)
