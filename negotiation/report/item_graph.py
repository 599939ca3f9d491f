"""The item graph's page."""

import textwrap

from decisionsite.core import charts
from decisionsite.core.exports import csv_bytes
from decisionsite.core.report import Block, Cell, Chart, DataTable, Figure, NextStep, Report, Section, Spec
from decisionsite.core.wording import counted, printable
from negotiation.options import SIMILARITIES
from negotiation.result import ItemGraph, Pair

RELATIONS = {"complements": "go together", "substitutes": "replace each other", "unclear": "could be chance"}
MEANINGS = {
    "partial": "Similarity runs from −1 to 1. It is the partial correlation: how far buying one item goes "
    "with buying the other, among baskets that are otherwise alike. Large baskets do not raise it.",
    "correlation": "Similarity runs from −1 to 1. It is the plain correlation of buying one item with "
    "buying the other. Any two items that turn up in large baskets score well on it; partial correlation "
    "allows for that.",
    "cosine": "Similarity runs from 0 to 1. It is the cosine: the baskets that hold both items, against "
    "those that hold each. Popular items score well on it, and it cannot find items that replace each other.",
}
HEAT_MAP_ITEMS = 20
ROW_PIXELS = 46


def report(result: ItemGraph) -> Report:
    complements, substitutes = (
        [pair for pair in result.pairs if pair.relation == relation]
        for relation in ("complements", "substitutes")
    )
    names = result.items[: len(result.matrix)]
    matrix: list[list[Cell]] = [["item", *names]]
    matrix += [[name, *row] for name, row in zip(names, result.matrix, strict=True)]
    picture: list[Block] = [_network(result)] if result.drawn else []
    return Report(
        _headline(result, complements, substitutes),
        [
            Figure("Baskets", f"{result.baskets:,}", counted(len(result.items), "different item")),
            Figure("Pairs that go together", f"{len(complements):,}", "bought together more than by chance"),
            Figure(
                "Pairs that replace each other",
                f"{len(substitutes):,}",
                "bought together less than by chance",
            ),
        ],
        [
            Section("Which items are related", [*picture, MEANINGS[result.similarity], _pairs(result)]),
            Section("The similarity matrix", [_heat_map(result)]),
        ],
        files={"similarity.csv": csv_bytes(matrix)},
        next_steps=[NextStep("Negotiate with these purchases", "negotiate", {"purchases": "purchases"})],
    )


def _headline(result: ItemGraph, complements: list[Pair], substitutes: list[Pair]) -> str:
    def both(pair: Pair) -> str:
        return f"“{result.items[pair.first]}” and “{result.items[pair.second]}”"

    findings = [f"{both(pair)} go together most strongly" for pair in complements[:1]]
    findings += [f"{both(pair)} are the likeliest to replace each other" for pair in substitutes[:1]]
    nothing = f"No two items are related beyond chance in these {counted(result.baskets, 'basket')}"
    return ("; ".join(findings) or nothing) + "."


def _pairs(result: ItemGraph) -> DataTable:
    rows: list[list[Cell]] = [
        [
            result.items[pair.first],
            result.items[pair.second],
            pair.similarity,
            RELATIONS[pair.relation],
            pair.together,
            round(result.bought[pair.first] * result.bought[pair.second] / result.baskets, 1),
            result.bought[pair.first],
            result.bought[pair.second],
        ]
        for pair in result.pairs
    ]
    return DataTable(
        "pairs",
        "The pairs, strongest first",
        ["item a", "item b", "similarity", "reading", "together", "if unrelated", "with a", "with b"],
        rows,
        formats={"similarity": ".3f", "if unrelated": ",.1f"},
        note="The last four columns count baskets: those with both items, how many that would be if the "
        "items were unrelated, and those with each. A pair is listed if it was together at least "
        f"{counted(result.min_together, 'time')} or, where its similarity is negative, would have been.",
    )


def _network(result: ItemGraph) -> Chart:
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
    return Chart(
        "graph",
        "Solid lines join items that go together, and dashed lines items that replace each other",
        data,
        _network_spec(result, pairs),
        note=f"It shows {shown}. A thicker line is a stronger pair, and a larger dot an item bought more "
        "often.",
    )


def _network_spec(result: ItemGraph, pairs: list[Pair]) -> Spec:
    places = {place.item: place for place in result.places}
    names = {item: printable(result.items[item]) for item in places}
    lines = [
        {
            "x": places[pair.first].across,
            "y": places[pair.first].row,
            "x2": places[pair.second].across,
            "y2": places[pair.second].row,
            "reading": RELATIONS[pair.relation],
            "strength": abs(pair.similarity),
            "tip": f"{names[pair.first]} and {names[pair.second]}: {pair.similarity:.3f}",
        }
        for pair in pairs
    ]
    dots = [
        {
            "x": place.across,
            "y": place.row,
            "label": textwrap.wrap(names[item], 15, max_lines=2, placeholder="…"),
            "baskets": result.bought[item],
            "tip": f"{names[item]}: {counted(result.bought[item], 'basket')}",
        }
        for item, place in places.items()
    ]
    rows = max(place.row for place in result.places) + 1
    at = {
        "x": charts.amount("x", axis=None, scale={"domain": [0, 1]}),
        "y": charts.amount("y", axis=None, scale={"domain": [rows - 0.2, -0.4], "nice": False}),
        "description": {"field": "tip"},
    }
    readings = [RELATIONS["complements"], RELATIONS["substitutes"]]
    line_style = {
        "x2": {"field": "x2"},
        "y2": {"field": "y2"},
        "color": charts.colours("reading", readings, [charts.SKY, charts.ORANGE]),
        "strokeDash": {
            **charts.colours("reading", readings),
            "scale": {"domain": readings, "range": [[1, 0], [6, 4]]},
        },
        "strokeWidth": charts.amount("strength", legend=None, scale={"range": [1.5, 6], "zero": False}),
    }
    size = charts.amount("baskets", legend=None, scale={"range": [30, 220]})
    label = {
        "type": "text",
        "dy": 8,
        "baseline": "top",
        "fontSize": {"expr": "width < 400 ? 8.5 : 12"},
        "aria": False,
    }
    labelled = {"data": {"values": dots}, "encoding": {**at, "text": {"field": "label"}}}
    return {
        "height": rows * ROW_PIXELS,
        "layer": [
            {"data": {"values": lines}, "mark": "rule", "encoding": at | line_style},
            {**labelled, "mark": {**label, "stroke": "white", "strokeWidth": 3, "strokeJoin": "round"}},
            {**labelled, "mark": label},
            {
                "data": {"values": dots},
                "mark": {"type": "circle", "opacity": 1},
                "encoding": {**at, "size": size},
            },
        ],
    }


def _heat_map(result: ItemGraph) -> Chart:
    ranked = [
        item for pair in result.pairs for item in (pair.first, pair.second) if item < len(result.matrix)
    ]
    shown = list(dict.fromkeys([*ranked, *range(len(result.matrix))]))[:HEAT_MAP_ITEMS]
    rows: list[list[Cell]] = [
        [result.items[a], result.items[b], result.matrix[a][b]] for a in shown for b in shown if a != b
    ]
    reach = max(abs(result.matrix[a][b]) for a in shown for b in shown if a != b) or 1
    order = {"scale": {"domain": [printable(result.items[item]) for item in shown]}, "title": None}
    scale = {
        "domain": [-reach, 0, reach],
        "range": [charts.ORANGE, "#f7f7f7", charts.BLUE],
        "interpolate": "rgb",
    }
    encoding = {
        "x": charts.category("item b", axis={"labelAngle": -90, "labelLimit": 130}, **order),
        "y": charts.category("item a", **order),
        "color": {**charts.amount("similarity", scale=scale), "title": SIMILARITIES[result.similarity]},
    }
    whole = len(result.matrix) == len(result.items)
    return Chart(
        "heat-map",
        "The deeper the blue, the more two items go together"
        + ("" if result.similarity == "cosine" else "; orange ones replace each other"),
        DataTable.untitled(["item a", "item b", "similarity"], rows, {"similarity": ".3f"}),
        {"height": {"step": 22}, "mark": {"type": "rect", "stroke": "white"}, "encoding": encoding},
        note=f"It shows the {len(shown)} items of the strongest pairs. The download similarity.csv has "
        + ("every item." if whole else f"the {len(result.matrix)} most bought."),
    )
