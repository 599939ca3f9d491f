"""One negotiation round by round, and what its seller learned."""

from collections import Counter
from itertools import zip_longest

from decisionsite.core import charts
from decisionsite.core.report import Cell, Chart, DataTable, Section
from decisionsite.core.wording import counted, listed
from negotiation.report.money import money_format
from negotiation.results import Link, Move, Negotiations

SIDES = ("Seller's offer", "Buyer's bid")
VERDICTS = ("found", "missed", "false")
EFFICIENCY = "share of the best possible gains"


def sections(result: Negotiations) -> list[Section]:
    learned = [_graphs(result)] if result.story.links else []
    return [
        Section("One negotiation, round by round", [_summary(result), *_course(result), _rounds(result)]),
        Section("What the seller learned", [*learned, _values(result)]),
    ]


def _summary(result: Negotiations) -> str:
    story, money = result.story, money_format(result.stall.costs)
    opening = f"This is the Bayesian seller's middling negotiation: half went better. The buyer opened with {counted(len(story.bids[0].items), 'item')} for {story.bids[0].price:{money}}. "
    rounds = counted(len(story.offers), "round")
    if story.deal is None:
        return f"{opening}After {rounds} there was no deal."
    return (
        f"{opening}After {rounds} they agreed on {counted(len(story.deal.items), 'item')} for "
        f"{story.deal.price:{money}}, which yields {story.deal.efficiency:.0%} of the best possible gains."
    )


def _course(result: Negotiations) -> list[Chart]:
    moves = [(step, SIDES[0], move) for step, move in enumerate(result.story.offers, start=1)]
    moves += [(step, SIDES[1], move) for step, move in enumerate(result.story.bids)]
    money = money_format(result.stall.costs)

    def chart(key: str, title: str, measure: str, form: str, values: list[float], note: str) -> Chart:
        rows = [[step, side, value] for (step, side, _), value in zip(moves, values, strict=True)]
        rounds = charts.amount("round", axis={"tickMinStep": 1, "format": "d"})
        spec = charts.line_chart(
            rounds, charts.amount(measure, form), colour=charts.colours("side", SIDES), points=True
        )
        return Chart(
            key, title, DataTable(key, "", ["round", "side", measure], rows, {measure: form}), spec, note
        )

    return [
        chart(
            "bundles",
            "The seller tries bundles out while there is time, and offers his best at the end",
            EFFICIENCY,
            ".0%",
            [move.efficiency for _, _, move in moves],
            "A poor bundle is usually a question: the buyer's answer shows what the doubtful items are worth to her.",
        ),
        chart(
            "prices",
            "The two sides' prices close in as the deadline nears",
            "profit for the seller at this price",
            money,
            [move.price - sum(result.stall.costs[item] for item in move.items) for _, _, move in moves],
            "Each price is shown less its bundle's cost, since the bundles differ.",
        ),
    ]


def _rounds(result: Negotiations) -> DataTable:
    story = result.story

    def names(items: set[int]) -> str:
        return listed([result.stall.items[item] for item in sorted(items)], most=300)

    def row(step: int, offer: Move | None, bid: Move | None) -> list[Cell]:
        offered = set(offer.items if offer else ())
        asked = [names(offered), offer.price if offer else None]
        if bid is None:
            return [step, *asked, "(accepts)", "", None]
        return [step, *asked, names(set(bid.items) - offered), names(offered - set(bid.items)), bid.price]

    return DataTable(
        "rounds",
        "Every offer and reply",
        ["round", "he offers", "he asks", "she adds", "she drops", "she bids"],
        [row(step, *moves) for step, moves in enumerate(zip_longest([None, *story.offers], story.bids))],
        dict.fromkeys(["he asks", "she bids"], money_format(result.stall.costs)),
        folded=True,
    )


def _verdict(link: Link) -> str:
    return "false" if not link.real else "found" if link.learned else "missed"


def _graphs(result: Negotiations) -> Chart:
    links, items = result.story.links, result.stall.items
    counts = Counter(map(_verdict, links))
    rows = [
        [items[link.first], items[link.second], _verdict(link), link.first + 1, link.second + 1]
        for link in links
    ]
    scale = {"domain": [0, len(items) + 1], "nice": False}
    colour = charts.colours("pair", VERDICTS, [charts.BLUE, charts.ORANGE, charts.RED])
    encoding = {
        "x": charts.amount("number of item b", "d", scale=scale),
        "y": charts.amount("number of item a", "d", scale=scale),
        "color": colour,
        "shape": {**colour, "scale": {"domain": VERDICTS, "range": ["circle", "square", "cross"]}},
        "detail": [charts.category("item a"), charts.category("item b")],
    }
    return Chart(
        "learned-graph",
        f"From past deals he found {counts['found']} of the market's {counted(counts['found'] + counts['missed'], 'related pair')}, "
        f"and {counted(counts['false'], 'false one')}",
        DataTable(
            "learned-graph", "", ["item a", "item b", "pair", "number of item a", "number of item b"], rows
        ),
        {"mark": {"type": "point", "filled": True, "size": 60, "opacity": 1}, "encoding": encoding},
        note="Each mark is a pair of items, in the market's true graph, in the graph he learned, or in both."
        + (
            " He learned from simulated baskets: your own built the market, and would give it away."
            if result.fit
            else ""
        ),
    )


def _values(result: Negotiations) -> Chart:
    story, items, money = result.story, result.stall.items, money_format(result.stall.costs)
    rows: list[list[Cell]] = [
        [name, "an item", value, estimate]
        for name, value, estimate in zip(items, story.values, story.estimates, strict=True)
    ]
    rows += [
        [f"{items[link.first]} with {items[link.second]}", "a pair's extra", link.weight, link.estimate]
        for link in story.links
    ]
    true, estimated = "true worth to this buyer", "what the seller came to believe"
    dots = {
        "x": charts.amount(true, money),
        "y": charts.amount(estimated, money),
        "color": charts.colours("kind", ["an item", "a pair's extra"]),
        "detail": charts.category("name"),
    }
    diagonal = {"x": charts.amount(true), "y": charts.amount(true, title=estimated)}
    return Chart(
        "learned-values",
        "The nearer the line, the better he judged what this buyer values",
        DataTable(
            "learned-values",
            "",
            ["name", "kind", true, estimated],
            rows,
            dict.fromkeys([true, estimated], money),
        ),
        {
            "layer": [
                {
                    "mark": {"type": "line", "color": charts.GREY, "strokeWidth": 1, "aria": False},
                    "encoding": diagonal,
                },
                {"mark": {"type": "circle", "size": 45}, "encoding": dots},
            ]
        },
        note="He needs precision only where an item is close to being worth its cost.",
    )
