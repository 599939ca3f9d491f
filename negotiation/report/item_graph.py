"""The item graph's page."""

from decisionsite.core import charts
from decisionsite.core.exports import csv_bytes
from decisionsite.core.report import Block, Cell, Chart, DataTable, Figure, NextStep, Report, Section
from decisionsite.core.wording import counted, printable
from negotiation.options import SIMILARITIES
from negotiation.report.network import RELATIONS, network_chart
from negotiation.result import ItemGraph, Pair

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


def report(result: ItemGraph) -> Report:
    complements, substitutes = (
        [pair for pair in result.pairs if pair.relation == relation]
        for relation in ("complements", "substitutes")
    )
    names = result.items[: len(result.matrix)]
    matrix: list[list[Cell]] = [["item", *names]]
    matrix += [[name, *row] for name, row in zip(names, result.matrix, strict=True)]
    picture: list[Block] = [network_chart(result)] if result.drawn else []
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
        "x": charts.category(
            "item b",
            axis={
                "labelAngle": -90,
                "labelLimit": 130,
                "labelFontSize": {"expr": f"{charts.ON_A_PHONE} ? 9 : 12"},
            },
            **order,
        ),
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
