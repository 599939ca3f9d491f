"""The routes themselves: what the check page shows, and what a policy was up against."""

from collections.abc import Sequence

from bandits.report.figures import HER_WORDS, log_axis, money, rate, rate_axis, rate_format
from bandits.result import ArmSummary, Yardsticks
from decisionsite.core import charts
from decisionsite.core.report import Cell, Chart, DataTable, Spec
from decisionsite.core.wording import counted, quoted

COST, QUALITY = "Cost of a message", "Delivered"
MOST_LABELS = 12
KINDS = {"Cheapest good enough": charts.GREEN, "Good enough": charts.BLUE, "Not good enough": charts.GREY}


def verdict(arms: Sequence[ArmSummary]) -> str:
    targets = sorted((arm for arm in arms if arm.target), key=lambda arm: -arm.target)
    if len(targets) > 1:
        names = quoted([arm.name for arm in targets], "or", most=3)
        return f"The cheapest route that is good enough changes over time: it is {names}"
    return f"“{targets[0].name}” is the cheapest route that is good enough"


def routes_table(arms: Sequence[ArmSummary]) -> DataTable:
    return DataTable(
        "routes",
        "The routes",
        ["arm", "cost", "quality", "good enough", "cheapest good enough"],
        [[arm.name, arm.cost, arm.quality, _when(arm.good_enough), _when(arm.target)] for arm in arms],
        formats={"cost": ",.6g", "quality": rate_format(max(arm.quality for arm in arms))},
        headings=HER_WORDS,
    )


def cost_against_quality(arms: Sequence[ArmSummary], yardsticks: Yardsticks) -> Chart:
    target = max(arms, key=lambda arm: arm.target)
    named = arms if len(arms) <= MOST_LABELS else [target]
    rows: list[list[Cell]] = [[arm.name, arm.cost, arm.quality, _kind(arm, target)] for arm in arms]
    data = DataTable.untitled(["Route", COST, QUALITY, "Verdict"], rows, formats={QUALITY: ".1%"})
    costs, qualities = [arm.cost for arm in arms], [*(arm.quality for arm in arms), yardsticks.floor]
    margin = 0.12 * (max(qualities) - min(qualities)) or 0.02
    top = max(qualities) + margin
    x = log_axis(COST, costs) if max(costs) > 30 * min(costs) > 0 else charts.amount(COST, ",.6~r")
    x["scale"] = {**x.get("scale", {}), "padding": 45, "nice": False, "zero": False}
    y = rate_axis(
        QUALITY, scale={"domain": [max(min(qualities) - margin, 0), top], "zero": False, "nice": False}
    )
    region = {
        "data": {"values": [{}]},
        "mark": {"type": "rect", "color": charts.GREEN, "opacity": 0.1, "aria": False},
        "encoding": {"y": {"datum": yardsticks.floor, "type": "quantitative"}, "y2": {"datum": top}},
    }
    colour = charts.colours("Verdict", list(KINDS), list(KINDS.values()))
    points = {
        "mark": {"type": "circle", "size": 110, "opacity": 1},
        "encoding": {"x": x, "y": y, "color": colour, "detail": charts.category("Route")},
    }
    labels = {
        "transform": [{"filter": {"field": "Route", "oneOf": [arm.name for arm in named]}}],
        "mark": {"type": "text", "dy": -12, "limit": 130, "aria": False},
        "encoding": {"x": x, "y": y, "text": charts.category("Route")},
    }
    spec: Spec = {"layer": [region, points, labels]}
    note = (
        f"Routes in the green area reach the floor, {rate(yardsticks.floor)}. Using the best route "
        f"costs {money(1000 * yardsticks.best.cost)} for 1,000 messages, and the cheapest good enough "
        f"{money(1000 * yardsticks.target.cost)}."
    )
    if any(0 < arm.good_enough < 1 for arm in arms):
        note += " Rates that change are shown at their usual level."
    return Chart(
        "cost-and-quality",
        verdict(arms),
        data,
        charts.with_marker(spec, "y", yardsticks.floor, "Floor", far_end=True),
        note,
    )


def size_in_words(runs: int, horizon: int, batch: int) -> str:
    batches = f", in batches of {batch:,}" if batch > 1 else ""
    return f"{counted(runs, 'run')} of {counted(horizon, 'message')}{batches}"


def _kind(arm: ArmSummary, target: ArmSummary) -> str:
    cheapest, good, poor = KINDS
    return cheapest if arm is target else good if arm.good_enough > 0.5 else poor


def _when(share: float) -> str:
    return "yes" if share == 1 else f"{share:.0%} of the time" if share else "no"
