"""A person plays the buyer. Only her bids are kept: the seeded seller answers them the same way each time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.records import Record
from decisionsite.core.wording import quoted
from negotiation.engine.protocol import Offer, Talks
from negotiation.engine.sellers.bayesian import Bayesian
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.similarity import History, chance_level, partial
from negotiation.engine.threads import one_thread
from negotiation.result import Stall

ROUNDS = 8
"""As many as a person has the patience for."""
PLAIN_REASONS = {
    1: "I added {}: from past baskets and your bids, I expect you to pay more for that than it costs me.",
    -1: "I left out {}: from past baskets and your bids, I doubt that you would pay what that costs me.",
}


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


class Courteous(Bayesian):
    """The default seller, with manners. A person may accept any offer, so none is a mere question."""

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._declined = np.zeros(len(brief.costs), dtype=bool)

    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        super().observe(offered, bundle, price)
        self._asked = bundle
        if offered is not None:
            self._declined = (self._declined | (offered == 1)) & (bundle == 0)

    def offer(self) -> Ints:
        """Give his best guess, without pressing on her again what she has turned down."""
        gains, weights = self._expected()
        never = -1 - np.abs(weights).sum()
        bundle = self._brief.graph.best(np.where(self._declined, never, gains), weights)
        return bundle if bundle.any() else self._asked


class Game:
    def __init__(self, stall: Stall, moves: Moves, seed: int) -> None:
        self.stall = stall
        self.turns: list[Turn] = []
        self._prices, costs = np.array(stall.prices), np.array(stall.costs)
        with one_thread():
            history = History(stall.baskets, np.array(stall.together))
            seller = Courteous(Brief.of(costs, history, ROUNDS, seed))
            likeness = partial(history)
            self._likeness = likeness * (np.abs(likeness) > chance_level(history))
            self.talks = Talks(seller, costs, ROUNDS, self._prices)
            for bid in moves.bids:
                self._answer(Offer(np.isin(np.arange(len(costs)), bid.items).astype(np.int64), bid.price))
        if moves.accepted and not self.talks.over:
            self.talks.accept()

    def money(self, amount: float) -> str:
        return format(amount, self.stall.money_format)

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
            coins = math.ceil(round(price * 10**self.stall.decimals, 6))
            offer = self.talks.offers[-1] = Offer(bundle, coins / 10**self.stall.decimals)
            reasons = [*self._bundle_reasons(bid.bundle, bundle), self._price_reason(bid)]
            self.turns.append(self.turn("Seller", offer, reasons))

    def _bundle_reasons(self, asked: Ints, offered: Ints) -> Iterator[str]:
        if (asked == offered).all():
            yield "These are the items you asked for. I know of no better bundle for us both."
        changes = offered - asked
        for item, partner in self._partners(changes, kept=asked * offered).items():
            name, other = self.stall.items[item], self.stall.items[partner]
            if changes[item] > 0:
                yield f"I added “{name}”: people who take “{other}” often want it too."
            else:
                yield f"I left out “{name}”: people who take “{other}” seldom need it as well."
            changes[item] = 0
        for change, sentence in PLAIN_REASONS.items():
            if names := self._names(changes == change):
                yield sentence.format(quoted(names))

    def _partners(self, changes: Ints, kept: Ints) -> dict[int, int]:
        """For each item that he added or dropped, find the item of hers that most clearly explains it."""
        support = self._likeness * np.outer(changes, kept)
        return {item: int(row.argmax()) for item, row in enumerate(support) if row.max() > 0}

    def _price_reason(self, bid: Offer) -> str:
        last = len(self.talks.offers) == ROUNDS
        reason = (
            "This is my last offer." if last else "I start near the list price, and come down each round."
        )
        if self.talks.profit(bid) < 0:
            return f"Your bid is below what those items cost me, and I never sell at a loss. {reason}"
        return f"{reason} I will not take less profit than your best bid gives me."

    def _names(self, bundle: Ints | Bools) -> list[str]:
        return [self.stall.items[item] for item in np.flatnonzero(bundle)]
