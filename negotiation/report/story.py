"""One negotiation round by round, and what its seller learned."""

from collections import Counter
from collections.abc import Callable
from itertools import permutations, zip_longest

from decisionsite.core import charts
from decisionsite.core.report import Cell, Chart, DataTable, Section, Spec
from decisionsite.core.wording import capitalised, counted, listed
from negotiation.result import Link, Move, Negotiations, Story

SIDES = ("Seller’s offer", "Buyer’s bid")
VERDICTS = ("found", "missed", "false")
EFFICIENCY = "share of the best possible gains"
MOST_LABELS = 60
SIMULATED_HISTORY = " He saw simulated baskets: your own built this market, and would give its pairs away."


def sections(result: Negotiations) -> list[Section]:
    learned = [_graphs(result)] if result.story.links else []
    return [
        Section("One negotiation, round by round", [_summary(result), *_course(result), _rounds(result)]),
        Section("What the seller learned", [*learned, _values(result)]),
    ]


def _summary(result: Negotiations) -> str:
    story, money = result.story, result.stall.money_format

    def terms(move: Move) -> str:
        return f"{counted(len(move.items), 'item')} for {move.price:{money}}"

    ending = "there was no deal"
    if story.deal:
        ending = f"they agreed on {terms(story.deal)}, with {story.deal.efficiency:.0%} of the possible gains"
    return (
        "This is a middling negotiation of the recommended seller: about half went better. The buyer opened "
        f"with {terms(story.bids[0])}. After {counted(len(story.offers), 'round')} {ending}."
    )


def _course(result: Negotiations) -> list[Chart]:
    offers, money = result.story.offers, result.stall.money_format
    if not offers:
        return []

    def profit(move: Move) -> float:
        return move.price - sum(result.stall.costs[item] for item in move.items)

    bundles = Chart(
        "bundles",
        f"The seller’s first offer held {offers[0].efficiency:.0%} of the possible gains, and the last "
        f"{offers[-1].efficiency:.0%}",
        *_by_round(result.story, EFFICIENCY, ".0%", lambda move: move.efficiency),
        note="Below 0%, a bundle costs more than it is worth. A poor one is usually a question: the reply "
        "shows the seller what the doubtful items are worth to the buyer.",
    )
    prices = Chart(
        "prices",
        f"The seller first asked for a profit of {profit(offers[0]):{money}}, and in the end for "
        f"{profit(offers[-1]):{money}}",
        *_by_round(result.story, "profit for the seller at this price", money, profit),
        note="The bundles differ, so each price is shown less the cost of its bundle.",
    )
    return [bundles, prices]


def _by_round(story: Story, name: str, form: str, measure: Callable[[Move], float]) -> tuple[DataTable, Spec]:
    rows: list[list[Cell]] = [[step, SIDES[0], measure(move)] for step, move in enumerate(story.offers, 1)]
    rows += [[step, SIDES[1], measure(move)] for step, move in enumerate(story.bids)]
    rounds = charts.amount("round", axis={"tickMinStep": 1, "format": "d"})
    spec = charts.line_chart(
        rounds, charts.amount(name, form), colour=charts.colours("side", SIDES), points=True
    )
    return DataTable.untitled(["round", "side", name], rows, {name: form}), spec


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
        ["round", "seller offers", "seller asks", "buyer adds", "buyer drops", "buyer bids"],
        [row(step, *moves) for step, moves in enumerate(zip_longest([None, *story.offers], story.bids))],
        dict.fromkeys(["seller asks", "buyer bids"], result.stall.money_format),
        folded=True,
    )


def _verdict(link: Link) -> str:
    return "false" if not link.real else "found" if link.learned else "missed"


def _graphs(result: Negotiations) -> Chart:
    links, items = result.story.links, result.stall.items
    counts = Counter(map(_verdict, links))
    rows = [[items[link.first], items[link.second], _verdict(link)] for link in links]
    labels = {"labels": len(items) <= MOST_LABELS, "labelFontSize": 10, "labelLimit": 110, "grid": True}
    across = {**labels, "labelAngle": -90, "labelOverlap": True}
    colour = charts.colours("pair", VERDICTS, [charts.BLUE, charts.ORANGE, charts.RED])
    shape = {**colour, "scale": {"domain": VERDICTS, "range": ["circle", "square", "cross"]}}
    halves = [
        {
            "mark": {"type": "point", "filled": True, "size": 55, "opacity": 1},
            "encoding": {
                "x": charts.category(x, title=None, scale={"domain": items}, axis=across),
                "y": charts.category(y, title=None, scale={"domain": items}, axis=labels),
                "color": colour,
                "shape": shape,
            },
        }
        for x, y in permutations(["item a", "item b"])
    ]
    true_pairs = counted(counts["found"] + counts["missed"], "related pair")
    note = "Each mark joins two items: truly related and found, truly related but missed, or a false alarm."
    return Chart(
        "learned-graph",
        f"From past deals the seller found {counts['found']} of the {true_pairs}, and "
        f"{counted(counts['false'], 'false one')}",
        DataTable.untitled(["item a", "item b", "pair"], rows),
        {"height": 12 * min(len(items), MOST_LABELS), "layer": halves},
        note + (SIMULATED_HISTORY if result.fit else ""),
    )


def _values(result: Negotiations) -> Chart:
    story, items, money = result.story, result.stall.items, result.stall.money_format
    rows: list[list[Cell]] = [
        [name, "an item", value, estimate]
        for name, value, estimate in zip(items, story.values, story.estimates, strict=True)
    ]
    rows += [
        [f"{items[link.first]} with {items[link.second]}", "a pair’s extra", link.weight, link.estimate]
        for link in story.links
    ]
    true, estimated = "true worth to this buyer", "what the seller came to believe"
    dots = {
        "x": charts.amount(true, money),
        "y": charts.amount(estimated, money),
        "color": charts.colours("kind", ["an item", "a pair’s extra"]),
        "detail": charts.category("name"),
    }
    diagonal = {"x": charts.amount(true), "y": charts.amount(true, title=capitalised(estimated))}
    return Chart(
        "learned-values",
        "The nearer the line, the better the seller judged what this buyer values",
        DataTable.untitled(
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
        note="Precision matters only where an item is close to being worth its cost.",
    )
