"""Simulate every seller with the same buyers, in random markets or in her own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.progress import Progress
from negotiation.engine.buyer import Habits
from negotiation.engine.markets import FittedMarket, RandomMarket, Recipe
from negotiation.engine.protocol import Offer
from negotiation.engine.sellers import STRATEGIES
from negotiation.engine.sellers.bayesian import Bayesian
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.similarity import History
from negotiation.engine.threads import one_thread
from negotiation.engine.trials import Outcome, Trial
from negotiation.intake.shop import Shop
from negotiation.options import MarketOptions, NegotiateOptions
from negotiation.result import Estimate, Fit, Link, Move, Negotiations, Score, Stall, Story

MOST_SIMULATED_BASKETS = 20_000
SPREADS = (1, 2, 3, 4, 5)


class Meeting(NamedTuple):
    trial: Trial
    brief: Brief


def simulate(shop: Shop | None, options: NegotiateOptions, seed: int, progress: Progress) -> Negotiations:
    outcomes: dict[str, list[Outcome]] = {name: [] for name in STRATEGIES}
    at_list_prices = []
    with one_thread():
        progress(0, "Setting up the market")
        own = _own_stall(shop, options) if shop else None
        meeting = _own_market(own, options, seed) if own else partial(_random_meeting, options, seed)
        for run in range(options.runs):
            progress(run / options.runs, f"Negotiating with buyer {run + 1} of {options.runs}")
            trial, brief = meeting(run)
            for name, make_seller in STRATEGIES.items():
                outcomes[name].append(trial.outcome(trial.meet(make_seller(brief))))
            at_list_prices.append(trial.at_prices(_list_prices(trial, options)))
        ranked = sorted(range(options.runs), key=outcomes["bayesian"].__getitem__)
        typical = meeting(ranked[options.runs // 2])
        story = _story(*typical)
    count = len(typical.trial.costs)
    return Negotiations(
        rounds=options.rounds,
        runs=options.runs,
        markup=options.markup,
        marked_up=int(np.isnan(shop.prices[:count]).sum()) if shop else count,
        fit=_fit(shop, options) if shop else None,
        stall=own or _random_stall(typical, options),
        scores=[_score(name, found, at_list_prices) for name, found in outcomes.items()],
        at_list_prices=_score("list prices", at_list_prices, at_list_prices),
        story=story,
    )


def habits_of(options: MarketOptions) -> Habits:
    proportional, at_random = options.margin == "proportional", options.opening == "random"
    return Habits(options.reviews, options.slips, options.price_noise, proportional, at_random)


def random_market(options: MarketOptions, run: int, rng: np.random.Generator) -> RandomMarket:
    recipe = Recipe(
        items=options.item_count,
        pairs=options.pair_count,
        substitutes=options.substitutes,
        spread=SPREADS[run % len(SPREADS)] if options.spread is None else options.spread,
        shared_pairs=options.shared_pairs,
        cost_level=options.cost_level,
    )
    return RandomMarket.draw(recipe, rng)


def draw_trial(
    market: RandomMarket | FittedMarket, options: MarketOptions, rng: np.random.Generator
) -> Trial:
    prices = market.prices if isinstance(market, FittedMarket) else None
    return Trial(market.buyer(rng), habits_of(options), market.costs, options.rounds, _seed(rng), prices)


def estimate(samples: Sequence[float] | Floats) -> Estimate:
    mean = float(np.mean(samples))
    reach = float(stdtrit(len(samples) - 1, 0.975) * np.std(samples, ddof=1) / np.sqrt(len(samples)))
    return Estimate(mean=mean, low=mean - reach, high=mean + reach)


def share_estimate(samples: Sequence[float] | Floats) -> Estimate:
    found = estimate(samples)
    return Estimate(mean=found.mean, low=max(found.low, min(found.mean, 0)), high=min(found.high, 1))


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**31))


def _random_meeting(options: NegotiateOptions, seed: int, run: int) -> Meeting:
    rng = np.random.default_rng([seed, run])
    market = random_market(options, run, rng)
    brief = Brief.of(
        market.costs, History.of(market.past_deals(options.deals, rng)), options.rounds, _seed(rng)
    )
    return Meeting(draw_trial(market, options, rng), brief)


def _own_market(stall: Stall, options: NegotiateOptions, seed: int) -> Callable[[int], Meeting]:
    real, rng = History(stall.baskets, np.array(stall.together)), np.random.default_rng([seed, options.runs])
    market = FittedMarket.fit(real, np.array(stall.costs), np.array(stall.prices), options.taste_spread, rng)
    # The market is built from her baskets. Shown the same ones, the seller would know its graph exactly.
    history = History.of(market.past_deals(min(real.baskets, MOST_SIMULATED_BASKETS), rng))
    brief = Brief.of(market.costs, history, options.rounds, seed)

    def meeting(run: int) -> Meeting:
        rng = np.random.default_rng([seed, run])
        return Meeting(draw_trial(market, options, rng), replace(brief, seed=_seed(rng)))

    return meeting


def _list_prices(trial: Trial, options: NegotiateOptions) -> Floats:
    return trial.costs * (1 + options.markup) if trial.list_prices is None else trial.list_prices


def _own_stall(shop: Shop, options: NegotiateOptions) -> Stall:
    count = options.item_count
    prices = np.where(np.isnan(shop.prices), shop.costs * (1 + options.markup), shop.prices)
    return _stall(
        shop.purchases.items[:count], shop.costs[:count], prices[:count], shop.purchases.history(count)
    )


def _random_stall(meeting: Meeting, options: NegotiateOptions) -> Stall:
    names = [f"Item {number + 1}" for number in range(options.item_count)]
    return _stall(names, meeting.trial.costs, _list_prices(meeting.trial, options), meeting.brief.history)


def _stall(items: list[str], costs: Floats, prices: Floats, history: History) -> Stall:
    together = history.together.tolist()
    return Stall(
        items=items, costs=costs.tolist(), prices=prices.tolist(), baskets=history.baskets, together=together
    )


def _fit(shop: Shop, options: NegotiateOptions) -> Fit:
    bought = shop.purchases.bought
    share = bought[: options.item_count].sum() / bought.sum()
    return Fit(items_bought=len(bought), share_of_sales=share, taste_spread=options.taste_spread)


def _score(seller: str, outcomes: list[Outcome], at_list_prices: list[Outcome]) -> Score:
    efficiencies, profits, rounds, agreed = np.array(outcomes).T
    return Score(
        seller=seller,
        efficiency=share_estimate(efficiencies),
        worst_tenth=np.quantile(efficiencies, 0.1),
        no_deal=1 - agreed.mean(),
        rounds=rounds.mean(),
        profit=estimate(profits),
        extra_profit=estimate(profits - [outcome.profit for outcome in at_list_prices]),
    )


def _story(trial: Trial, brief: Brief) -> Story:
    seller = Bayesian(brief)
    talks = trial.meet(seller)
    values, weights = seller.estimates()
    real = _by_pair(trial.preferences.graph.pairs, trial.preferences.weights)
    learned = _by_pair(brief.graph.pairs, weights)

    def move(offer: Offer) -> Move:
        items = np.flatnonzero(offer.bundle).tolist()
        return Move(items=items, price=offer.price, efficiency=trial.efficiency(offer.bundle))

    return Story(
        bids=list(map(move, talks.bids)),
        offers=list(map(move, talks.offers)),
        deal=move(talks.deal) if talks.deal else None,
        values=trial.preferences.values.tolist(),
        estimates=values.tolist(),
        links=[
            Link(
                first=pair[0],
                second=pair[1],
                real=pair in real,
                learned=pair in learned,
                weight=real.get(pair, 0),
                estimate=learned.get(pair, 0),
            )
            for pair in sorted(real | learned)
        ],
    )


def _by_pair(pairs: Ints, weights: Floats) -> dict[tuple[int, int], float]:
    return dict(zip(map(tuple, pairs.tolist()), weights.tolist(), strict=True))
