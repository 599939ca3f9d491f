"""What runs store. Items are referred to by their position in the result's own list of names."""

from typing import Literal, TypeAlias

from decisionsite.core.records import Record
from decisionsite.core.wording import money_decimals
from negotiation.options import Similarity

Relation: TypeAlias = Literal["complements", "substitutes", "unclear"]


class Pair(Record):
    first: int
    second: int
    similarity: float
    together: int
    relation: Relation


class Place(Record):
    """Where an item is drawn, from 0 to 1 across and by row down."""

    item: int
    across: float
    row: int


class ItemGraph(Record):
    format: Literal[1] = 1
    similarity: Similarity
    min_together: int
    baskets: int
    items: list[str]
    """From the most bought."""
    bought: list[int]
    pairs: list[Pair]
    """From the strongest."""
    matrix: list[list[float]]
    """The similarities of the first items."""
    drawn: list[int]
    """The positions of the pairs in the picture."""
    places: list[Place]


class Estimate(Record):
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float


class Score(Record):
    seller: str
    efficiency: Estimate
    worst_tenth: float
    no_deal: float
    rounds: float
    profit: Estimate
    extra_profit: Estimate
    """Over selling to the same buyers at list prices."""


class Move(Record):
    items: list[int]
    price: float
    efficiency: float


class Link(Record):
    """A pair that is in the market's graph, the seller's, or both."""

    first: int
    second: int
    real: bool
    learned: bool
    weight: float
    estimate: float


class Story(Record):
    """One negotiation of the default seller, with all that was hidden from him."""

    bids: list[Move]
    offers: list[Move]
    deal: Move | None
    values: list[float]
    estimates: list[float]
    links: list[Link]


class Stall(Record):
    """All that a seller needs, so that a person can negotiate with him."""

    items: list[str]
    costs: list[float]
    prices: list[float]
    baskets: int
    together: list[list[int]]

    @property
    def decimals(self) -> int:
        return money_decimals(max(self.costs))

    @property
    def money_format(self) -> str:
        return f",.{self.decimals}f"


class Fit(Record):
    """What was assumed to turn her baskets into a market."""

    items_bought: int
    share_of_sales: float
    taste_spread: float


class Negotiations(Record):
    format: Literal[1] = 1
    rounds: int
    runs: int
    markup: float
    marked_up: int
    """How many of the items had no list price."""
    fit: Fit | None
    """None for random markets."""
    stall: Stall
    scores: list[Score]
    at_list_prices: Score
    story: Story


class Recovery(Record):
    similarity: Similarity
    deals: int
    found: Estimate


class CutOff(Record):
    pairs_per_item: float
    missing: float
    spurious: float
    missing_loss: Estimate
    spurious_loss: Estimate


class Study(Record):
    format: Literal[1] = 1
    items: int
    pairs: int
    deals: int
    runs: int
    rounds: int
    strategy: str
    with_true_graph: Estimate
    recoveries: list[Recovery]
    cut_offs: list[CutOff]
