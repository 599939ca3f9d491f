import subprocess
import sys
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

import sorting
from sorting import Model
from sorting.engine import exact, population
from sorting.engine.learning import Learner
from sorting.engine.model import VETOES
from sorting.engine.ranks import Examples, Rule
from sorting.engine.validation import Trial, cross_validate, make_folds
from tests.sorting.support import every_alternative, random_model

PROFILES = np.array([[0.3, 0.4, 0.3, 0.4, 0.3], [0.6, 0.7, 0.5, 0.6, 0.7]])
PLAIN = Model.plain(PROFILES, np.array([3, 2, 2, 1, 1]), 5)
HIDDEN = {
    "none": PLAIN,
    "binary": Model(PROFILES, PLAIN.weights, 3, PROFILES - 0.2, np.array([0, 1, 0, 1, 0]), 1),
    "coalitional": Model(PROFILES, PLAIN.weights, 2, PROFILES - 0.05, np.array([0, 1, 1, 1, 1]), 3),
}


def sample(model, size, seed, noise=0.0):
    rng = np.random.default_rng(seed)
    scores = rng.random((size, len(model.weights)))
    return scores, (model.assign(scores) + (rng.random(size) < noise) * rng.integers(1, 3, size)) % 3


def accuracy(model, scores, categories):
    return np.mean(model.assign(scores) == categories)


def fewest_errors_by_brute_force(scores, categories, veto):
    """Try every rule for scores from 1 to 3. With three criteria, weights up to 2 give every vote."""
    criteria, boundaries = scores.shape[1], categories.max()
    members = np.array(list(product([0, 1], repeat=criteria)))
    votes = {
        tuple(members @ w >= n) for w in product(range(3), repeat=criteria) for n in range(1, sum(w) + 1)
    }
    rising = np.array(list(combinations_with_replacement(range(1, 5), boundaries)))
    pairs = [(b, v) for b in rising for v in (rising[:1] if veto == "none" else rising) - 1 if (v < b).all()]
    profiles = np.array(list(product(pairs, repeat=criteria))).transpose(2, 0, 3, 1)[..., None, :]
    bits = 2 ** np.arange(criteria)[::-1]
    supporters, objectors = (scores >= profiles[0]) @ bits, (scores <= profiles[1]) @ bits
    vetoes = votes if veto == "coalitional" else [members.any(axis=1)]
    return min(
        ((np.array(wins)[supporters] & ~np.array(blocks)[objectors]).sum(axis=1) != categories)
        .sum(axis=1)
        .min()
        for wins in votes
        for blocks in vetoes
    )


@pytest.mark.parametrize("veto", VETOES)
@pytest.mark.parametrize(
    ("criteria", "categories", "seed"), [(3, 2, 0), (3, 2, 1), (3, 2, 2), (2, 3, 3), (2, 3, 4)]
)
def test_exact_and_fast_learners_equal_brute_force(veto, criteria, categories, seed):
    rng = np.random.default_rng(seed)
    scores = rng.integers(1, 4, (14, criteria)).astype(float)
    given = np.argsort(np.argsort(scores.sum(axis=1) + rng.normal(0, 1.2, 14))) * categories // 14
    examples = Examples.of(scores, given)
    poor = Rule.plain(np.zeros((categories - 1, criteria), int), np.ones(criteria, int), 1)

    fit = exact.search(examples, veto, poor, least_share=0.0, seconds=60)

    fewest = fewest_errors_by_brute_force(scores, given, veto)
    assert np.sum(examples.model(fit.rule, categories).assign(scores) != given) == fewest == fit.fewest_errors
    assert np.sum(sorting.learn(scores, given, veto=veto, seed=1).assign(scores) != given) == fewest


def test_the_exact_learner_proves_a_good_rule_best_or_reports_its_gap():
    small, large = (Examples.of(*sample(PLAIN, size, seed=1, noise=0.3)) for size in (14, 300))

    _, proven = Learner(3, 1, "exact").learn(small, "none")
    _, hurried = Learner(3, 1, "exact", seconds=0.05).learn(large, "none")

    assert proven.fewest_errors == small.errors(proven.rule)
    assert 0 <= hurried.fewest_errors < large.errors(hurried.rule) < 120


@pytest.mark.parametrize("veto", VETOES)
def test_auto_finds_the_hidden_rule_and_its_kind_of_veto(veto):
    model = sorting.learn(*sample(HIDDEN[veto], 700, seed=5), seed=5)

    assert model.veto == veto
    assert accuracy(model, *sample(HIDDEN[veto], 5000, seed=6)) > 0.96


def test_a_hidden_rule_is_recovered_from_many_noisy_examples():
    model = sorting.learn(*sample(PLAIN, 20_000, seed=7, noise=0.1), veto="none", seed=7)

    assert accuracy(model, *sample(PLAIN, 5000, seed=8)) > 0.99


def test_sixty_criteria_are_learned():
    rng = np.random.default_rng(9)
    scores = rng.integers(0, 4, (200, 60))
    categories = (scores[:, [0, 31, 59]] >= 2).sum(axis=1) >= 2

    assert accuracy(sorting.learn(scores, categories, veto="none", seed=9), scores, categories) == 1


@pytest.mark.parametrize("size", [60, 2100])
def test_a_richer_model_never_fits_worse_and_is_well_formed(size):
    scores, categories = sample(HIDDEN["binary"], size, seed=size, noise=0.2)

    models = [sorting.learn(scores, categories, veto=veto, seed=3) for veto in VETOES]

    fits = [accuracy(model, scores, categories) for model in models]
    assert fits == sorted(fits)
    for model in models:
        assert (model.profiles[0] <= model.profiles[1]).all()
        assert (model.veto_profiles[0] <= model.veto_profiles[1]).all()
        assert ((model.veto_profiles < model.profiles) | (model.veto_profiles == -np.inf)).all()


def test_the_same_seed_gives_the_same_model():
    scores, categories = sample(PLAIN, 40, seed=1, noise=0.2)

    one, other = (sorting.learn(scores, categories, seed=4) for _ in range(2))

    np.testing.assert_equal(vars(one), vars(other))


@pytest.mark.parametrize("scale", [1e-300, 1e-9, 1, 7, 1e17, -1e300])
def test_a_model_sorts_its_examples_as_its_rule_in_ranks_did(scale):
    rng, scores = np.random.default_rng(1), every_alternative(3, 6)
    for _ in range(10):
        drawn = random_model(rng, criteria=3)
        examples = Examples.of(scores * scale, rng.integers(3, size=len(scores)))
        cuts = np.clip([drawn.profiles - 1, drawn.veto_profiles], 0, 6).astype(int)
        rule = Rule(cuts, np.stack([drawn.weights, drawn.veto_weights]), np.array([drawn.majority, 3]))

        assert (examples.model(rule, 3).assign(scores * scale) == rule.assign(examples.ranks)).all()


@pytest.mark.parametrize(
    ("veto", "best_by"), [("none", "auc"), ("binary", "accuracy"), ("coalitional", "accuracy")]
)
def test_the_population_learner_fits_each_kind_of_model(veto, best_by, monkeypatch):
    monkeypatch.setattr(population, "ROUNDS", 4)
    monkeypatch.setattr(population, "PASSES", 8)
    scores, categories = sample(HIDDEN[veto], 150, seed=2)

    model, fit = Learner(3, 2, "population", best_by=best_by).learn(Examples.of(scores, categories), veto)

    assert accuracy(model, scores, categories) == pytest.approx(fit.history[-1])
    assert fit.history[-1] > 0.88
    assert (model.veto == "none") == (veto == "none")


@pytest.mark.parametrize("kind", ["fast", "population", "exact"])
def test_every_learner_allows_a_minority_unless_asked_for_half(kind, monkeypatch):
    monkeypatch.setattr(population, "ROUNDS", 2)
    scores = every_alternative(3, 2)
    categories = (scores == 2).any(axis=1).astype(int)
    examples = Examples.of(scores, categories)

    free, half = (Learner(2, 1, kind, least_share=share).learn(examples, "none")[0] for share in (0.0, 0.5))

    assert (free.weights.tolist(), free.majority) == ([1, 1, 1], 1)
    assert 2 * half.majority >= half.weights.sum()


@pytest.mark.parametrize("used", [(0, 2), (1, 2), (1, 4)])
def test_empty_categories_stay_empty(used):
    model = sorting.learn([[1], [2], [8], [9]], np.repeat(used, 2), seed=1)

    assert model.assign([[-50], [2], [8], [50]]).tolist() == np.repeat(used, 2).tolist()


def test_constant_criteria_give_the_commonest_category():
    model = sorting.learn(np.ones((5, 2)), [0, 1, 1, 1, 2], seed=1)

    assert model.assign([[1, 1]]).tolist() == [1]


@pytest.mark.parametrize(
    ("scores", "categories", "words"),
    [
        ([[1], [2]], [1, 1], "at least two categories"),
        ([[1], [np.nan]], [0, 1], r"\[1, 0\] is missing"),
        ([[1], [2]], [0, 0.5], "whole numbers"),
        ([[1], [2]], [0, 1, 1], "one category for each"),
        ([1, 2], [0, 1], "a row for each"),
    ],
)
def test_unusable_arguments_are_named(scores, categories, words):
    with pytest.raises(ValueError, match=words):
        sorting.learn(scores, categories)


def test_cross_validation_is_not_fooled_by_random_labels():
    rng = np.random.default_rng(1)
    scores, categories, learner = rng.random((80, 8)), np.arange(80) % 2, Learner(2, 1)

    trial = cross_validate(scores, categories, learner, ["none"], make_folds(categories, learner))

    assert trial.accuracy("none") < 0.65
    assert accuracy(sorting.learn(scores, categories, veto="none", seed=1), scores, categories) > 0.7


def test_the_simpler_kind_is_chosen_when_level():
    def choice(*right):
        return Trial(
            {veto: 1.0 * (np.arange(1000) < n) for veto, n in zip(VETOES, right, strict=True)}
        ).choice()

    assert [choice(900, 901, 902), choice(900, 950, 951), choice(900, 890, 950)] == list(VETOES)


def test_importing_the_methods_loads_nothing_heavy():
    code = (
        "import sys, sorting.method; print({'django', 'celery', 'numba', 'pulp', 'scipy'} & set(sys.modules))"
    )

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
