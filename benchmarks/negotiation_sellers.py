"""Each seller's share of the best possible gains from trade, on random markets that no tuning has seen.

python -m benchmarks.negotiation_sellers [headline] [buyers] [markets] [both] [--populations 50]
"""

import argparse
from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks.timing import print_table
from negotiation.engine.buyer import Habits
from negotiation.engine.markets import RandomMarket, Recipe
from negotiation.engine.sellers import STRATEGIES, simple
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.similarity import History
from negotiation.engine.threads import one_thread
from negotiation.engine.trials import Trial
from negotiation.simulation import estimate

FIRST_SEED = 2000
SIMPLE_RULES = [name for name, seller in STRATEGIES.items() if seller.__module__ == simple.__name__]
USUAL = Habits()
ODD_HABITS = {
    "proportional margin": {"proportional": True},
    "price noise 0.10": {"price_noise": 0.1},
    "slips 0.20": {"slips": 0.2},
    "reviews 3": {"reviews": 3},
    "reviews 50": {"reviews": 50},
    "random opening": {"random_opening": True},
}
MIXTURES = [
    ("proportional margin", "slips 0.20"),
    ("proportional margin", "reviews 50"),
    ("slips 0.20", "reviews 3"),
    ("reviews 3", "random opening"),
    ("proportional margin", "price noise 0.10"),
    ("price noise 0.10", "slips 0.20"),
    ("price noise 0.10", "random opening"),
    ("price noise 0.10", "reviews 3"),
    ("price noise 0.10", "reviews 50"),
    ("proportional margin", "price noise 0.10", "slips 0.20"),
    ("proportional margin", "price noise 0.10", "slips 0.20", "reviews 3", "random opening"),
]
ODD_MARKETS = {
    "300 past deals": {"deals": 300},
    "100 past deals": {"deals": 100},
    "costs x 0.6": {"cost_level": 0.6},
    "costs x 1.5": {"cost_level": 1.5},
    "reference prices x 0.5": {"reference_level": 0.5},
    "reference prices x 1.5": {"reference_level": 1.5},
    "buyers share half of the pairs": {"shared_pairs": 0.5},
    "spread 0": {"spread": 0},
}
BOTH_ODD = [
    (["proportional margin", "slips 0.20"], ["300 past deals", "buyers share half of the pairs"]),
    (["reviews 3", "random opening"], ["100 past deals", "reference prices x 1.5"]),
    (["price noise 0.10", "slips 0.20"], ["costs x 0.6"]),
    (["proportional margin", "price noise 0.10"], ["100 past deals"]),
    (["proportional margin", "price noise 0.10"], ["reference prices x 0.5"]),
    (["price noise 0.10"], ["costs x 1.5"]),
]


class Oracle(simple.Popular):
    """Is told her best bundle, to check the yardstick itself."""

    def __init__(self, trial):
        self.bundle = trial.preferences.best_at(trial.costs)


@cache
def population(seed, deals=1000, **changes):
    rng = np.random.default_rng(seed)
    market = RandomMarket.draw(replace(Recipe(spread=1 + seed % 5), **changes), rng)
    return market, Brief.of(market.costs, History.of(market.past_deals(deals, rng)), 1, seed)


def outcomes(strategy, populations, buyers, rounds=40, habits=(USUAL,), **changes):
    """Give efficiency, profit over the best gains and agreement, by population and buyer."""
    rows = []
    for seed in range(FIRST_SEED, FIRST_SEED + populations):
        market, brief = population(seed, **changes)
        for buyer in range(buyers):
            number, rng = seed * buyers + buyer, np.random.default_rng([seed, buyer])
            trial = Trial(market.buyer(rng), habits[number % len(habits)], market.costs, rounds, number)
            told = replace(brief, rounds=rounds, seed=number)
            outcome = trial.outcome(
                trial.meet(Oracle(trial) if strategy == "oracle" else STRATEGIES[strategy](told))
            )
            rows.append([outcome.efficiency, outcome.profit / (trial.best_gains or 1), outcome.agreed])
    return 100 * np.reshape(np.transpose(rows), (3, populations, buyers))


def with_interval(efficiencies):
    found = estimate(efficiencies.mean(axis=1))
    return f"{found.mean:.1f} ± {found.high - found.mean:.1f}"


def headline(populations):
    for strategy in [*STRATEGIES, "oracle"]:
        runs = [outcomes(strategy, populations, 4, rounds) for rounds in (10, 20, 40)]
        efficiency, profit, agreed = runs[-1]
        tail = [np.quantile(efficiency, 0.1), 100 - agreed.mean(), profit.mean()]
        yield [strategy, *(with_interval(run[0]) for run in runs), *(f"{share:.0f}" for share in tail)]


def beside_the_rules(name, populations, **settings):
    rules = {rule: outcomes(rule, populations, 2, **settings)[0].mean() for rule in SIMPLE_RULES}
    best = max(rules, key=rules.get)
    return [
        name,
        with_interval(outcomes("bayesian", populations, 2, **settings)[0]),
        f"{rules[best]:.0f} ({best})",
    ]


def merged(oddities, names):
    return {key: value for name in names for key, value in oddities[name].items()}


def other_buyers(populations):
    singles = [Habits(**habit) for habit in ODD_HABITS.values()]
    for name, habits in zip(ODD_HABITS, singles, strict=True):
        yield beside_the_rules(name, populations, habits=[habits])
    yield beside_the_rules("each of those in turn", populations, habits=singles)
    for names in MIXTURES:
        yield beside_the_rules(" + ".join(names), populations, habits=[Habits(**merged(ODD_HABITS, names))])


def other_markets(populations):
    for name, changes in ODD_MARKETS.items():
        yield beside_the_rules(name, populations, **changes)
    careful = Habits(reviews=50, slips=0)
    yield beside_the_rules("easy track", populations, habits=[careful], flat=True, cost_level=0.6)


def other_buyers_in_other_markets(populations):
    for buyer, market in BOTH_ODD:
        name, habits = f"{' + '.join(buyer)}; {' + '.join(market)}", Habits(**merged(ODD_HABITS, buyer))
        yield beside_the_rules(name, populations, habits=[habits], **merged(ODD_MARKETS, market))


def main():
    columns = ["bayesian, 40 rounds", "Best simple rule"]
    tables = {
        "headline": (["Seller", "10 rounds", "20", "40", "Worst tenth", "No deal", "Profit"], headline),
        "buyers": (["Buyer", *columns], other_buyers),
        "markets": (["Market", *columns], other_markets),
        "both": (["Buyer; market", *columns], other_buyers_in_other_markets),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(tables))
    parser.add_argument("--populations", type=int, default=50)
    arguments = parser.parse_args()
    with one_thread():
        for header, rows in map(tables.__getitem__, arguments.tables):
            print_table(header, rows(arguments.populations))


if __name__ == "__main__":
    main()
