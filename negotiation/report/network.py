"""The item graph as a picture: a dot for each item, and a line for each clear pair."""

import textwrap

from decisionsite.core import charts
from decisionsite.core.report import Cell, Chart, DataTable, Spec
from decisionsite.core.wording import counted, printable
from negotiation.result import ItemGraph, Pair

RELATIONS = {"complements": "go together", "substitutes": "replace each other", "unclear": "could be chance"}
ROW_PIXELS = 46


def network_chart(result: ItemGraph) -> Chart:
    pairs = [result.pairs[index] for index in result.drawn]
    rows: list[list[Cell]] = [
        [result.items[pair.first], result.items[pair.second], pair.similarity, RELATIONS[pair.relation]]
        for pair in pairs
    ]
    data = DataTable.untitled(["item a", "item b", "similarity", "reading"], rows, {"similarity": ".3f"})
    clear = sum(pair.relation != "unclear" for pair in result.pairs)
    shown = (
        f"{len(pairs)} of the {clear:,} clear pairs, the strongest of each kind"
        if clear > len(pairs)
        else "every clear pair"
    )
    row_count = max(place.row for place in result.places) + 1
    at = {
        "x": charts.amount("x", axis=None, scale={"domain": [0, 1]}),
        "y": charts.amount("y", axis=None, scale={"domain": [row_count - 0.2, -0.4], "nice": False}),
        "description": {"field": "tip"},
    }
    return Chart(
        "graph",
        "Solid lines join items that go together, and dashed lines items that replace each other",
        data,
        {"height": row_count * ROW_PIXELS, "layer": [_lines(result, pairs, at), *_dots(result, at)]},
        note=f"It shows {shown}. A thicker line is a stronger pair, and a larger dot an item bought more "
        "often.",
    )


def _lines(result: ItemGraph, pairs: list[Pair], at: Spec) -> Spec:
    places = {place.item: place for place in result.places}
    lines = [
        {
            "x": places[pair.first].across,
            "y": places[pair.first].row,
            "x2": places[pair.second].across,
            "y2": places[pair.second].row,
            "reading": RELATIONS[pair.relation],
            "strength": abs(pair.similarity),
            "tip": f"{result.items[pair.first]} and {result.items[pair.second]}: {pair.similarity:.3f}",
        }
        for pair in pairs
    ]
    readings = [RELATIONS["complements"], RELATIONS["substitutes"]]
    colour = charts.colours("reading", readings, [charts.SKY, charts.ORANGE]) | {
        "legend": {"symbolSize": 600}
    }
    style = {
        "x2": {"field": "x2"},
        "y2": {"field": "y2"},
        "color": colour,
        "strokeDash": {**colour, "scale": {"domain": readings, "range": [[1, 0], [6, 4]]}},
        "strokeWidth": charts.amount("strength", legend=None, scale={"range": [1.5, 6], "zero": False}),
    }
    return {"data": {"values": lines}, "mark": "rule", "encoding": at | style}


def _dots(result: ItemGraph, at: Spec) -> list[Spec]:
    dots = [
        {
            "x": place.across,
            "y": place.row,
            "label": textwrap.wrap(printable(result.items[place.item]), 15, max_lines=2, placeholder="…"),
            "baskets": result.bought[place.item],
            "tip": f"{result.items[place.item]}: {counted(result.bought[place.item], 'basket')}",
        }
        for place in result.places
    ]
    label = charts.outlined_text(dy=8, baseline="top", fontSize={"expr": f"{charts.ON_A_PHONE} ? 8.5 : 12"})
    size = charts.amount("baskets", legend=None, scale={"range": [30, 220]})
    return [
        {"data": {"values": dots}, "mark": label, "encoding": {**at, "text": {"field": "label"}}},
        {
            "data": {"values": dots},
            "mark": {"type": "circle", "opacity": 1},
            "encoding": {**at, "size": size},
        },
    ]
