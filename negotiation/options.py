"""The options of the three methods."""

from typing import Any, Literal, Self, TypeAlias

from pydantic import model_validator

from decisionsite.core.options import Options, option

Similarity: TypeAlias = Literal["partial", "correlation", "cosine"]
SIMILARITIES = {"partial": "Partial correlation", "correlation": "Correlation", "cosine": "Cosine"}
MOST_PAIRS_PER_ITEM = 3


class GraphOptions(Options):
    similarity: Similarity = option(
        "partial",
        "Measure of similarity",
        "Partial correlation allows for everything else in the basket, so large baskets do not make items "
        "look related. Cosine cannot find items that replace each other.",
        labels=SIMILARITIES,
    )
    min_together: int = option(
        10,
        "Fewest baskets for a pair",
        "Keeps out pairs that met once or twice by chance. For items that replace each other, it applies to "
        "how often they would have met if unrelated.",
        ge=0,
        le=10**9,
    )
    pairs_per_item: float = option(
        1.5,
        "Pairs to keep, per item",
        "The cut-off k: 1.5 keeps 75 pairs for 50 items.",
        gt=0,
        le=50,
        advanced=True,
    )


def _random_market(default: Any, title: str, help: str = "", **limits: Any) -> Any:
    return option(default, f"Random market: {title}", help, advanced=True, without_file="purchases", **limits)


class MarketOptions(Options):
    rounds: int = option(
        40, "Rounds", "The deadline. A round is one offer and the buyer’s reply.", ge=1, le=200
    )
    runs: int = option(50, "Buyers to simulate", "More buyers give narrower intervals.", ge=2, le=2000)
    item_count: int = option(
        50, "Items on offer", "Of your own items, the most bought are taken.", ge=2, le=300, advanced=True
    )
    clusters: int | None = _random_market(
        None,
        "related pairs",
        "Leave empty for 1.5 per item, which is 75 for 50 items.",
        ge=0,
    )
    substitutes: float = _random_market(0.333, "share of pairs that replace each other", ge=0, le=1)
    spread: float | None = _random_market(
        None,
        "spread of values",
        "The standard deviation of an item’s value, whose mean is 1. Leave empty to take 1 to 5 in turn.",
        ge=0,
        le=100,
    )
    shared_pairs: float = _random_market(0.8, "share of pairs that matter to a buyer", ge=0, le=1)
    cost_level: float = _random_market(1.0, "level of costs", "2 doubles every cost.", ge=0.05, le=10)
    deals: int = _random_market(1000, "past deals", "What the seller learns from.", ge=30, le=100_000)
    reviews: int = option(10, "Buyer: items reconsidered in each reply", ge=0, le=300, advanced=True)
    slips: float = option(0.05, "Buyer: share of those got wrong", ge=0, le=0.5, advanced=True)
    price_noise: float = option(
        0.02, "Buyer: noise in bids", "As a share of the opening bundle’s value.", ge=0, le=1, advanced=True
    )
    margin: Literal["fixed", "proportional"] = option(
        "fixed",
        "Buyer: what is held back from a bid",
        labels={"fixed": "A sum of money", "proportional": "A share of the bundle’s value"},
        advanced=True,
    )
    opening: Literal["wish", "random"] = option(
        "wish",
        "Buyer: opening bundle",
        labels={"wish": "The items that are wanted", "random": "Items at random"},
        advanced=True,
    )

    @property
    def pair_count(self) -> int:
        possible = self.item_count * (self.item_count - 1) // 2
        return min(round(1.5 * self.item_count), possible) if self.clusters is None else self.clusters

    @model_validator(mode="after")
    def _pairs_fit(self) -> Self:
        most = min(MOST_PAIRS_PER_ITEM * self.item_count, self.item_count * (self.item_count - 1) // 2)
        if self.pair_count > most:
            raise ValueError(f"{self.item_count} items can have at most {most} related pairs. Ask for fewer.")
        return self


class NegotiateOptions(MarketOptions):
    markup: float = option(
        0.5, "Mark-up where there is no list price", "0.5 is cost plus 50%.", ge=0, le=100, advanced=True
    )
    taste_spread: float = option(
        0.3,
        "Your market: how much buyers differ",
        "The standard deviation of an item’s value, as a share of its list price. Baskets cannot reveal it.",
        ge=0.01,
        le=2,
        advanced=True,
        with_file="purchases",
    )


class StudyOptions(MarketOptions):
    item_count: int = option(50, "Items on offer", ge=2, le=100, advanced=True)
    runs: int = option(50, "Markets to simulate", "Each point of a chart is their mean.", ge=2, le=500)
    strategy: Literal["bayesian", "multiplicative"] = option(
        "bayesian",
        "Seller",
        labels={
            "bayesian": "Bayesian (recommended)",
            "multiplicative": "Multiplicative (the published rule)",
        },
    )
