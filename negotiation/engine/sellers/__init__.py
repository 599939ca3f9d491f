"""The sellers, by the names that users give them."""

from collections.abc import Callable

from negotiation.engine.protocol import Seller
from negotiation.engine.sellers import simple
from negotiation.engine.sellers.bayesian import Bayesian
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.sellers.multiplicative import Multiplicative

STRATEGIES: dict[str, Callable[[Brief], Seller]] = {
    "bayesian": Bayesian,
    "multiplicative": Multiplicative,
    "blend": simple.Blend,
    "echo-best": simple.EchoBest,
    "echo-last": simple.EchoLast,
    "echo-first": simple.EchoFirst,
    "popular": simple.Popular,
    "all-items": simple.AllItems,
}
