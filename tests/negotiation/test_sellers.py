import subprocess
import sys
from functools import cache

import numpy as np
import pytest

import negotiation
from negotiation.engine.buyer import Habits
from negotiation.engine.markets import RandomMarket, Recipe
from negotiation.engine.protocol import Offer, Talks
from negotiation.engine.sellers import STRATEGIES
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.similarity import History
from negotiation.engine.trials import Trial


@cache
def market(seed):
    rng = np.random.default_rng([99, seed])
    drawn = RandomMarket.draw(Recipe(spread=1 + seed % 5), rng)
    return drawn, drawn.past_deals(1000, rng), drawn.buyer(rng)


def meet(seed, strategy="bayesian", rounds=20, **habits):
    drawn, deals, buyer = market(seed)
    trial = Trial(buyer, Habits(**habits), drawn.costs, rounds, seed)
    return trial, trial.meet(
        negotiation.seller(drawn.costs, deals, rounds=rounds, strategy=strategy, seed=seed)
    )


def efficiency(markets=15, **settings):
    return np.mean(
        [trial.outcome(talks).efficiency for trial, talks in (meet(s, **settings) for s in range(markets))]
    )


class Fixed:
    def __init__(self, bundle):
        self.bundle, self.told = np.array(bundle), []

    def observe(self, *bid):
        self.told.append(bid)

    def offer(self):
        return self.bundle


def test_the_default_seller_is_far_ahead_of_every_other():
    assert efficiency() > 0.83
    assert max(efficiency(strategy=name) for name in STRATEGIES if name != "bayesian") < 0.7


@pytest.mark.parametrize(
    "habit",
    [
        {"proportional": True},
        {"price_noise": 0.1},
        {"slips": 0.2},
        {"reviews": 3},
        {"reviews": 50},
        {"random_opening": True},
    ],
    ids=str,
)
def test_the_default_seller_copes_with_other_habits(habit):
    assert efficiency(markets=10, rounds=40, **habit) > 0.78


def test_a_thin_history_still_gives_him_many_of_the_true_pairs():
    found = []
    for drawn, deals, _ in map(market, range(5)):
        learned = Brief.of(drawn.costs, History.of(deals[:100]), rounds=20, seed=0).graph
        found.append(len({*map(tuple, learned.pairs.tolist())} & {*map(tuple, drawn.graph.pairs.tolist())}))

    assert np.mean(found) > 30  # Of 75. Pairs drawn by chance would hold 5.


@pytest.mark.parametrize("seed", range(5))
def test_a_seller_who_knows_the_best_bundle_gets_all_the_gains(seed):
    drawn, _, buyer = market(seed)
    trial = Trial(buyer, Habits(), drawn.costs, 20, seed)

    assert trial.outcome(trial.meet(Fixed(buyer.best_at(drawn.costs)))).efficiency == 1


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_offer_or_deal_is_below_cost_or_above_her_value(strategy):
    for seed in range(5):
        trial, talks = meet(seed, strategy, rounds=5)

        assert all(offer.price >= trial.costs @ offer.bundle for offer in talks.offers)
        if talks.deal:
            assert (
                trial.costs @ talks.deal.bundle
                <= talks.deal.price
                <= trial.preferences.value(talks.deal.bundle)
            )


def test_he_concedes_evenly_to_her_best_bid_and_is_told_only_her_bids():
    seller, first = Fixed([1, 1, 0]), np.array([1, 0, 0])
    talks = Talks(seller, costs=np.array([2.0, 3.0, 5.0]), rounds=2)

    for price in (4, 3, 1):
        talks.hear(Offer(first, price))

    assert [offer.price for offer in talks.offers] == [5 + 2 + (10 - 2) / 2, 5 + 2]
    assert talks.deal.price == 4
    assert seller.told == [(None, first, 4), (seller.bundle, first, 3)]


def test_he_walks_away_from_bids_below_cost():
    talks = Talks(Fixed([1]), costs=np.array([2.0]), rounds=1)

    talks.hear(Offer(np.array([1]), 1.9))
    talks.hear(Offer(np.array([1]), 1.99))

    assert talks.over
    assert talks.deal is None


def test_the_multiplicative_rule_follows_a_worked_example():
    # Both costs are 1, so each item starts at 1.03 on and 0.03 off, and the first bid's rate is 0.4.
    # Item 0 then gains 1.03 * 1.4 - 0.03 * 0.6 - 1 > 0, and item 1 gains 1.03 * 0.6 - 0.03 * 1.4 - 1 < 0.
    seller = negotiation.seller([1, 1], [], rounds=5, strategy="multiplicative")
    seller.observe(None, [1, 0], 3)
    assert seller.offer().tolist() == [1, 0]

    for price in (4, 5):
        seller.observe([1, 0], [0, 1], price)

    assert seller.offer().tolist() == [0, 1]


def test_the_same_seed_gives_the_same_offers_in_any_currency():
    drawn, deals, _ = market(0)
    _, talks = meet(0, rounds=6)
    in_cents = negotiation.seller(drawn.costs * 128, deals, rounds=6, seed=0)

    for offered, bid, answer in zip([None, *talks.offers], talks.bids, talks.offers, strict=False):
        in_cents.observe(offered and offered.bundle, bid.bundle, bid.price * 128)
        assert in_cents.offer().tolist() == answer.bundle.tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(40))
def test_any_bids_get_a_bundle_that_is_not_empty(seed):
    rng = np.random.default_rng(seed)
    items, rounds = rng.integers(1, 9), rng.integers(1, 8)
    costs = rng.random(items) * rng.choice([0, 1e-4, 1, 1e6]) if seed % 4 else np.ones(items)
    deals = rng.random((rng.choice([0, 1, 200]), items)) < rng.choice([0, 0.1, 0.5, 1])
    seller, offered = negotiation.seller(costs, deals, rounds=rounds, seed=seed), None

    for _ in range(rounds + 2):
        seller.observe(offered, rng.random(items) < rng.random(), rng.choice([0, 1e-3, 2, 1e9]))
        offered = seller.offer()

        assert offered.shape == (items,)
        assert set(offered) in ({1}, {0, 1})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"costs": [1, -1]}, "negative"),
        ({"costs": [1, None]}, "none missing"),
        ({"purchases": [[1, 0, 1]]}, "each of the 2 costs"),
        ({"purchases": [[1, 2]]}, "0 or 1"),
        ({"rounds": 0}, "1 or more"),
        ({"strategy": "oracle"}, "must be bayesian, multiplicative"),
    ],
)
def test_bad_arguments_are_refused(change, message):
    with pytest.raises(ValueError, match=message):
        negotiation.seller(**{"costs": [1, 1], "purchases": [[1, 0]], "rounds": 5, **change})


def test_importing_the_methods_loads_nothing_heavy():
    code = "import sys, negotiation.method; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert not {"django", "celery", "numba", "scipy", "networkx"} & set(loaded)
