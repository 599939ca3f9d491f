"""A person plays the buyer. Only her bids are kept: the seeded seller answers them the same way each time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from decisionsite.core.arrays import Ints
from decisionsite.core.records import Record
from decisionsite.core.wording import listed
from negotiation.engine.protocol import Offer, Talks
from negotiation.engine.sellers.bayesian import Bayesian
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.similarity import History
from negotiation.engine.threads import one_thread
from negotiation.report.money import decimals
from negotiation.results import Stall

ROUNDS = 8
"""As many as a person has the patience for."""


class Bid(Record):
    items: list[int]
    price: float


class Moves(Record):
    bids: list[Bid] = []
    accepted: bool = False


@dataclass(frozen=True)
class Turn:
    """An offer or a bid, in words."""

    speaker: str
    items: list[str]
    price: str
    list_price: str
    reasons: Sequence[str] = ()


class Game:
    def __init__(self, stall: Stall, moves: Moves, seed: int) -> None:
        self.stall, self.decimals = stall, decimals(stall.costs)
        self.turns: list[Turn] = []
        self._prices, costs = np.array(stall.prices), np.array(stall.costs)
        with one_thread():
            self._brief = Brief.of(costs, History(stall.baskets, np.array(stall.together)), ROUNDS, seed)
            self._seller = Bayesian(self._brief)
            self.talks = Talks(self._seller, costs, ROUNDS, self._prices)
            for bid in moves.bids:
                self._answer(Offer(np.isin(np.arange(len(costs)), bid.items).astype(np.int64), bid.price))
        if moves.accepted and not self.talks.over:
            self.talks.accept()

    def money(self, amount: float) -> str:
        return f"{amount:,.{self.decimals}f}"

    def turn(self, speaker: str, offer: Offer, reasons: Sequence[str] = ()) -> Turn:
        at_list = self.money(self._prices @ offer.bundle)
        return Turn(speaker, self._names(offer.bundle), self.money(offer.price), at_list, reasons)

    def _answer(self, bid: Offer) -> None:
        if self.talks.over:
            return
        self.turns.append(self.turn("You", bid))
        self.talks.hear(bid)
        if not self.talks.over:
            bundle, price = self.talks.offers[-1]
            # Up to a whole coin, so that the price she sees is the one she pays, and still covers the cost.
            coins = math.ceil(round(price * 10**self.decimals, 6))
            offer = self.talks.offers[-1] = Offer(bundle, coins / 10**self.decimals)
            reasons = [*self._bundle_reasons(bid.bundle, bundle), self._price_reason(bid)]
            self.turns.append(self.turn("Seller", offer, reasons))

    def _bundle_reasons(self, asked: Ints, offered: Ints) -> Iterator[str]:
        if (asked == offered).all():
            yield "These are the items you asked for. I know of no better bundle for us both."
        values, weights = self._seller.estimates()
        graph, costs = self._brief.graph, self._brief.costs
        pays = values + graph.pull(weights, offered) > costs
        added, dropped = offered > asked, offered < asked
        groups = {
            "I added {}: I think you would pay more for that than it costs me.": added & pays,
            "I left out {}: I doubt that is worth as much to you as it costs me.": dropped & ~pays,
            "I added {} to learn what that is worth to you.": added & ~pays,
            "I left out {} to learn what that is worth to you.": dropped & pays,
        }
        partners = {}
        for link in np.argsort(np.abs(weights)):
            for item, other in (graph.pairs[link], graph.pairs[link, ::-1]):
                if (
                    offered[other]
                    and asked[other]
                    and (added & pays if weights[link] > 0 else dropped & ~pays)[item]
                ):
                    partners[item] = other
        for item, other in partners.items():
            name, partner = self.stall.items[item], self.stall.items[other]
            if added[item]:
                yield f"I added “{name}”: people who take “{partner}” often want it too."
            else:
                yield f"I left out “{name}”: people who take “{partner}” seldom need it as well."
        for sentence, group in groups.items():
            group[list(partners)] = False
            if group.any():
                yield sentence.format(listed([f"“{name}”" for name in self._names(group.astype(np.int64))]))

    def _price_reason(self, bid: Offer) -> str:
        last = len(self.talks.offers) == ROUNDS
        reason = (
            "This is my last offer." if last else "I start near the list price, and come down each round."
        )
        if self.talks.profit(bid) < 0:
            return f"Your bid is below what those items cost me, and I never sell at a loss. {reason}"
        return f"{reason} I will not take less profit than your best bid gives me."

    def _names(self, bundle: Ints) -> list[str]:
        return [self.stall.items[item] for item in np.flatnonzero(bundle)]
