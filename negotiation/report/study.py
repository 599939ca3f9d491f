"""The page of the two studies."""

from decisionsite.core import charts
from decisionsite.core.report import Cell, Chart, DataTable, Figure, NextStep, Report, Section
from decisionsite.core.wording import counted
from negotiation.options import SIMILARITIES
from negotiation.result import CutOff, Study

ENOUGH = 0.8
CAUSES = ("Missing pairs", "Spurious pairs")
FOUND, CUT_OFF, LOSS = "share of true pairs found", "pairs kept per item (k)", "share of the gains lost"


def report(result: Study) -> Report:
    best = min(result.cut_offs, key=_loss)
    ours = [point for point in result.recoveries if point.similarity == "partial"]
    enough = next((point for point in ours if point.found.mean >= ENOUGH), ours[-1])
    history = f"{enough.deals:,} past deals reveal {enough.found.mean:.0%} of the related pairs"
    return Report(
        f"{history}, and keeping {best.pairs_per_item:g} pairs per item loses least.",
        [
            Figure(
                "Pairs to keep, per item",
                f"{best.pairs_per_item:g}",
                f"the truth is {result.pairs / result.items:.2g} pairs per item",
            ),
            Figure("Loss with that many", f"{max(_loss(best), 0):.1%}", "of the best possible gains"),
            Figure(
                "Gains with the true graph",
                f"{result.with_true_graph.mean:.1%}",
                f"of the best possible, in {counted(result.rounds, 'round')}",
            ),
        ],
        [
            Section("How much history is needed", _recovery(result, history)),
            Section("How many pairs to keep", _cut_offs(result, best)),
            Section(
                "What was assumed",
                [
                    f"Each point is the mean of {result.runs} random markets of {result.items} items and "
                    f"{result.pairs} related pairs. The studies need the true graph, so they cannot be run "
                    "on real purchases. They follow Robu and La Poutré (2006), who give neither their "
                    "buyers nor their costs, so the figures are not like for like with theirs."
                ],
            ),
        ],
        next_steps=[
            NextStep(
                "Find the pairs in your own purchases",
                "item-graph",
                {},
                {"pairs_per_item": best.pairs_per_item},
            )
        ],
    )


def _loss(cut_off: CutOff) -> float:
    return max(cut_off.missing_loss.mean, cut_off.spurious_loss.mean)


def _recovery(result: Study, title: str) -> list[Chart | DataTable]:
    rows: list[list[Cell]] = [
        [SIMILARITIES[point.similarity], point.deals, point.found.mean, point.found.low, point.found.high]
        for point in result.recoveries
    ]
    table = DataTable(
        "recovery",
        "True pairs found",
        ["similarity", "past deals", FOUND, "from", "to"],
        rows,
        dict.fromkeys([FOUND, "from", "to"], ".1%"),
        folded=True,
    )
    ticks = sorted({point.deals for point in result.recoveries})
    spec = charts.line_chart(
        charts.amount("past deals", scale={"type": "log", "nice": False}, axis={"values": ticks}),
        charts.amount(FOUND, ".0%", scale={"domain": [0, 1]}),
        colour=charts.colours("similarity", list(SIMILARITIES.values())),
        band=("from", "to"),
        points=True,
    )
    note = f"How many of the {result.pairs} strongest pairs are true ones. Bands are 95% intervals."
    return [Chart("recovery-chart", f"By partial correlation, {title}", table, spec, note), table]


def _cut_offs(result: Study, best: CutOff) -> list[Chart | DataTable]:
    rows: list[list[Cell]] = [
        [point.pairs_per_item, cause, count, loss.mean, loss.low, loss.high]
        for point in result.cut_offs
        for cause, count, loss in zip(
            CAUSES, (point.missing, point.spurious), (point.missing_loss, point.spurious_loss), strict=True
        )
    ]
    table = DataTable(
        "cut-offs",
        "Loss at each cut-off",
        [CUT_OFF, "cause", "pairs", LOSS, "from", "to"],
        rows,
        {"pairs": ".1f", **dict.fromkeys([LOSS, "from", "to"], ".1%")},
        folded=True,
    )
    spec = charts.line_chart(
        charts.amount(CUT_OFF),
        charts.amount(LOSS, ".0%"),
        colour=charts.colours("cause", CAUSES),
        band=("from", "to"),
        points=True,
    )
    chart = Chart(
        "cut-off-chart",
        f"Keeping {best.pairs_per_item:g} pairs per item makes the larger of the two losses least",
        table,
        charts.with_marker(spec, "x", best.pairs_per_item, "Best"),
        note=f"Against a seller who knows the true graph, with {result.deals:,} past deals. Too low a "
        "cut-off misses true pairs, and too high a one lets in spurious pairs. Losses are fitted in "
        "proportion to the number of such pairs. Bands are 95% intervals: where they overlap, cut-offs are "
        "about equally good.",
    )
    return [chart, table]
