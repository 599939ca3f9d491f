"""The page of simulated negotiations: how the sellers did, and what was assumed."""

from typing import NamedTuple

from decisionsite.core import charts
from decisionsite.core.report import Cell, Chart, DataTable, Figure, NextStep, Report, Section, Spec
from decisionsite.core.wording import counted
from negotiation.report import story
from negotiation.result import Estimate, Negotiations, Score


class Wording(NamedTuple):
    label: str
    """Short enough for a chart on a phone."""
    habit: str


SELLERS = {
    "bayesian": Wording("Learns from bids", "the recommended seller, who learns a buyer’s values and habits"),
    "multiplicative": Wording("Published rule", "favours whatever is in the buyer’s bids"),
    "blend": Wording("Follows wishes", "offers what the buyer asks for, unless past deals say otherwise"),
    "echo-best": Wording("Repeats best bid", "offers the bundle of the most profitable bid"),
    "echo-last": Wording("Repeats last bid", "offers the bundle of the latest bid"),
    "echo-first": Wording("Repeats first bid", "offers the opening bundle"),
    "popular": Wording("Popular items", "offers the items in over half of past deals"),
    "all-items": Wording("Offers everything", "puts every item in the bundle"),
}
KINDS = ("Recommended seller", "Other sellers", "No negotiation")


def report(result: Negotiations) -> Report:
    ours, listed = result.scores[0], result.at_list_prices
    habits = [f"{wording.label}: {wording.habit}." for wording in SELLERS.values()]
    return Report(
        f"In {counted(result.runs, 'simulated negotiation')}, the recommended seller reached "
        f"{ours.efficiency.mean:.0%} of the best possible gains from trade, and earned "
        f"{_against_list(ours, listed)}.",
        _figures(result),
        [
            Section("What was assumed", [_assumptions(result)]),
            Section("How the sellers compare", [*_comparisons(result), _sellers(result), habits]),
            *story.sections(result),
        ],
        next_steps=[NextStep("See how much history a seller needs", "negotiation-study", {})],
    )


def _figures(result: Negotiations) -> list[Figure]:
    ours, listed, money = result.scores[0], result.at_list_prices, result.stall.money_format
    return [
        Figure("Share of the best gains", f"{ours.efficiency.mean:.1%}", _interval(ours.efficiency, ".1%")),
        Figure(
            "Profit per buyer",
            f"{ours.profit.mean:{money}}",
            f"{listed.profit.mean:{money}} at list prices",
        ),
        Figure(
            "Gain on list prices",
            f"{ours.extra_profit.mean:+{money}}",
            _interval(ours.extra_profit, money),
        ),
        Figure("Rounds", f"{ours.rounds:.1f}", f"of {result.rounds}; {1 - ours.no_deal:.0%} end in a deal"),
    ]


def _comparisons(result: Negotiations) -> list[Chart]:
    ours, listed, money = result.scores[0], result.at_list_prices, result.stall.money_format
    rival = max(result.scores[1:], key=lambda score: score.efficiency.mean)
    gains = Chart(
        "efficiency",
        f"The recommended seller reaches {ours.efficiency.mean:.0%} of the possible gains, and the best "
        f"other seller {rival.efficiency.mean:.0%}",
        *_bars(result, "efficiency", "share of the best possible gains", ".0%"),
        note="The gains from a deal are what the bundle is worth to the buyer, less what it costs you. The "
        "price only divides them between you. Black lines are 95% intervals.",
    )
    profit = Chart(
        "profit",
        f"The recommended seller earns {ours.profit.mean:{money}} a buyer, and list prices "
        f"{listed.profit.mean:{money}}",
        *_bars(result, "profit", "profit per buyer", money),
        note="In the currency of the costs. Black lines are 95% intervals.",
    )
    return [gains, profit]


def _interval(estimate: Estimate, form: str) -> str:
    return f"95% interval: {estimate.low:{form}} to {estimate.high:{form}}"


def _against_list(ours: Score, listed: Score) -> str:
    extra = ours.extra_profit
    if extra.low <= 0 <= extra.high:
        return "no clearly different profit from list prices"
    size = f"{abs(extra.mean) / listed.profit.mean:.0%} " if listed.profit.mean > 0 else ""
    return f"{size}{'more' if extra.mean > 0 else 'less'} than list prices would"


def _assumptions(result: Negotiations) -> list[str]:
    count, fit = len(result.stall.items), result.fit
    haggling = (
        "Buyers bid what a bundle is worth to them, less a margin that shrinks towards the deadline. They "
        "do not bluff, so real buyers would leave the seller less."
    )
    markup = f"cost plus {result.markup:.0%}"
    if fit is None:
        return [
            f"Each buyer comes from a new random market of {count} items, and the seller has seen "
            f"{result.stall.baskets:,} of its past deals. Money is in made-up units, and list prices are "
            f"{markup}.",
            haggling,
            "The markets follow Robu and La Poutré (2006), who give neither their buyers nor their costs. "
            "These figures are therefore not like for like with theirs.",
        ]
    assumptions = [
        "Baskets show what people bought, not what they would have paid. So these sums of money rest on "
        f"an assumption: an item’s worth differs between buyers by about {fit.taste_spread:.0%} of its list "
        "price. Run again with other values of “how much buyers differ” to see how much that matters.",
        f"The simulated buyers, shopping at list prices, buy each item about as often as in your "
        f"{result.stall.baskets:,} baskets, and share your strongest pairs.",
        "A buyer can always pay list prices. She takes only a deal that is better for her, and with no deal "
        "she buys at list prices.",
        haggling,
    ]
    if fit.items_bought > count:
        assumptions.append(
            f"The {count} most bought of your {fit.items_bought:,} items are on offer. They make up "
            f"{fit.share_of_sales:.0%} of all that was bought."
        )
    if result.marked_up:
        assumptions.append(
            f"The list price is {markup} for the {counted(result.marked_up, 'item')} with none."
        )
    return assumptions


def _bars(result: Negotiations, measure: str, title: str, form: str) -> tuple[DataTable, Spec]:
    kinds = [KINDS[0], *[KINDS[1]] * (len(result.scores) - 1), KINDS[2]]
    labels = [*(SELLERS[score.seller].label for score in result.scores), "List prices"]
    scores = [*result.scores, result.at_list_prices]
    estimates: list[Estimate] = [getattr(score, measure) for score in scores]
    rows: list[list[Cell]] = [
        [label, found.mean, found.low, found.high, kind]
        for label, found, kind in sorted(
            zip(labels, estimates, kinds, strict=True), key=lambda row: -row[1].mean
        )
    ]
    data = DataTable.untitled(
        ["seller", title, "from", "to", "kind"], rows, dict.fromkeys([title, "from", "to"], form)
    )
    colour = charts.colours("kind", KINDS, [charts.BLUE, charts.SKY, charts.ORANGE])
    spec = charts.bar_chart("seller", title, colour=colour, format=form)
    span = {
        "y": charts.category("seller"),
        "x": charts.amount(title) | {"field": "from"},
        "x2": {"field": "to"},
    }
    spec["layer"].append({"mark": {"type": "rule", "color": charts.INK, "aria": False}, "encoding": span})
    return data, spec


def _sellers(result: Negotiations) -> DataTable:
    scores, money = result.scores, result.stall.money_format
    shares = {
        "efficiency": [score.efficiency.mean for score in scores],
        "from": [score.efficiency.low for score in scores],
        "to": [score.efficiency.high for score in scores],
        "worst tenth": [score.worst_tenth for score in scores],
        "no deal": [score.no_deal for score in scores],
    }
    sums = {
        "profit": [score.profit.mean for score in scores],
        "gain on list prices": [score.extra_profit.mean for score in scores],
    }
    return DataTable.of_columns(
        "sellers",
        "The sellers",
        {
            "name": [SELLERS[score.seller].label for score in scores],
            **shares,
            "rounds": [score.rounds for score in scores],
            **sums,
            "seller": [score.seller for score in scores],
        },
        formats={**dict.fromkeys(shares, ".1%"), **dict.fromkeys(sums, money), "rounds": ".1f"},
        note="Efficiency is the share of the best possible gains, with its 95% interval; one deal in ten "
        "falls below the “worst tenth”. All sellers meet the same buyers and concede on price by the same "
        "rule.",
    )
