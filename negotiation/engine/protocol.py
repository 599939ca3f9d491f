"""Alternating offers. The rules set every price, so that sellers compete on their choice of bundle alone."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.buyer import Buyer


class Seller(Protocol):
    """Made from costs, history and the deadline. From then on, her bids are all that he is told."""

    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        """Take in her bid, which answers the bundle ``offered`` (None for her opening)."""

    def offer(self) -> Ints:
        """Give the next bundle."""


class Offer(NamedTuple):
    bundle: Ints
    price: float


@dataclass
class Talks:
    """One negotiation from the seller's side: call ``hear`` with each bid, or ``accept`` his last offer."""

    seller: Seller
    costs: Floats
    rounds: int
    list_prices: Floats | None = None
    """Where his asking price starts. Without them, he starts with a margin of all his costs together."""
    bids: list[Offer] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    over: bool = False
    deal: Offer | None = None
    best_bid: Offer | None = None
    """Her bids stay open, so he never has to settle for less than this one."""

    def hear(self, bid: Offer) -> None:
        """Take her best bid so far, make the next offer or, at the deadline, walk away."""
        self.bids.append(bid)
        if self.best_bid is None or self.profit(bid) > self.profit(self.best_bid):
            self.best_bid = bid
        best = self.best_bid
        in_time = len(self.bids) <= self.rounds
        enough = self._opening_margin(best.bundle) if in_time else 0
        if self.profit(best) > 0 and self.profit(best) >= enough - 1e-9:
            self.over, self.deal = True, best
        elif in_time:
            self.seller.observe(self.offers[-1].bundle if self.offers else None, bid.bundle, bid.price)
            bundle = self.seller.offer()
            time_left = 1 - len(self.bids) / self.rounds
            margin = asking_margin(self._opening_margin(bundle), self.profit(best), time_left)
            self.offers.append(Offer(bundle, float(self.costs @ bundle) + margin))
        else:
            self.over = True

    def accept(self) -> None:
        self.over, self.deal = True, self.offers[-1]

    def profit(self, offer: Offer) -> float:
        return offer.price - float(self.costs @ offer.bundle) if offer.bundle.any() else 0.0

    def _opening_margin(self, bundle: Ints) -> float:
        return float(
            self.costs.sum() if self.list_prices is None else (self.list_prices - self.costs) @ bundle
        )


def asking_margin(opening_margin: float, best_bid_profit: float, time_left: float) -> float:
    """Concede evenly towards the profit of her best bid, and never below cost.

    Examples
    --------
    >>> asking_margin(10, 2, time_left=0.5), asking_margin(10, -3, time_left=0)
    (6.0, 0)
    """
    floor = max(best_bid_profit, 0)
    return floor + max(opening_margin - floor, 0) * time_left


def negotiate(talks: Talks, buyer: Buyer) -> Talks:
    talks.hear(Offer(*buyer.open()))
    while not talks.over:
        offer, step = talks.offers[-1], len(talks.offers)
        if offer.bundle.any() and offer.price <= buyer.limit(offer.bundle, step):
            talks.accept()
        else:
            talks.hear(Offer(*buyer.reply(offer.bundle, step)))
    return talks
