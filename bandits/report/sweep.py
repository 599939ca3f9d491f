"""A sweep: what the tolerance buys, where one route's quality makes things hard, or how regret grows."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from bandits.options import POLICIES, SweepOptions
from bandits.report import figures
from bandits.report.figures import rate
from bandits.result import SweepPoint, SweepResult, Totals
from bandits.sweep import Sweep
from decisionsite.core import charts
from decisionsite.core.report import Block, Cell, Chart, DataTable, Figure, Report, Section
from decisionsite.core.wording import counted

MEASURES: dict[str, Callable[[SweepPoint, Totals], float | None]] = {
    "Saving against the best route": lambda point, each: figures.saving(each.cost, point.yardsticks.best),
    "Delivered": lambda point, each: each.quality,
    "Money overspent (cost regret)": lambda point, each: each.cost_regret,
    "Deliveries short of the floor (quality regret)": lambda point, each: each.quality_regret,
}
SAVING, DELIVERED, OVERSPENT, SHORT = MEASURES
AXES = {"alpha": "Tolerance (alpha)", "quality": "The route’s delivery rate", "horizon": "Messages sent"}
FORMATS = {"alpha": ".3g", "quality": ".1%", "horizon": ",.0f"}


def preview(sweep: Sweep, options: SweepOptions) -> Report:
    varied = {
        "alpha": "The tolerance",
        "quality": f"The delivery rate of “{sweep.arms.names[sweep.arm]}”",
        "horizon": "The number of messages",
    }[options.over]
    lowest, highest = (format(sweep.values[end], FORMATS[options.over]) for end in (0, -1))
    policies = counted(len(set(options.policy)), "policy", "policies")
    return Report(
        f"{varied} will take {counted(len(sweep.values), 'value')}, from {lowest} to {highest}.",
        [
            Figure("Routes", f"{len(sweep.arms.names):,}"),
            Figure("To compare", policies, f"{counted(options.runs, 'run')} at each value"),
        ],
    )


def report(result: SweepResult) -> Report:
    lead = result.points[0].totals.index(figures.leading(result.points[0].totals))
    headline, section = {"alpha": _alpha, "quality": _quality, "horizon": _horizon}[result.over](result, lead)
    return Report(headline, sections=[replace(section, blocks=[*section.blocks, _table(result)])])


def _alpha(result: SweepResult, lead: int) -> tuple[str, Section]:
    points, totals = result.points, [point.totals[lead] for point in result.points]
    knee, best = _knee(totals), points[0].yardsticks.best
    first, last = totals[0], totals[-1]
    headline = (
        f"{figures.subject(first.policy)}, with a tolerance of {points[knee].value:.3g}, "
        f"{figures.saving_in_words(totals[knee].cost, best)} and delivers {rate(totals[knee].quality)}."
    )
    if knee < len(points) - 1:
        further = figures.saving_in_words(last.cost, best, "that route")
        headline += f" With {points[-1].value:.3g} it {further}, and delivers {rate(last.quality)}."
    costs = " to ".join(figures.money(1000 * each.cost) for each in (first, last))
    saving = _chart(result, "saving", SAVING, f"With more tolerance, 1,000 messages go from costing {costs}")
    title = f"Deliveries go from {rate(first.quality)} to {rate(last.quality)}"
    delivered = _with_guide(
        _chart(result, "delivered", DELIVERED, title),
        [(point.value, point.yardsticks.floor) for point in points],
        "The dashed line is the floor. A policy below it saves money by delivering less than you asked for.",
    )
    columns: dict[str, list[Cell]] = {
        "alpha": [point.value for point in points],
        "floor": [point.yardsticks.floor for point in points],
        "saving": [figures.saving(each.cost, best) for each in totals],
        "delivered": [each.quality for each in totals],
        "cheapest good enough": [point.target for point in points],
    }
    rates = figures.rate_format(best.quality)
    choices = DataTable.of_columns(
        "tolerances",
        "What each tolerance buys",
        columns,
        formats={"floor": rates, "saving": ".0%", "delivered": rates},
        headings=figures.HER_WORDS,
        note=f"Saving and deliveries are those of “{POLICIES[first.policy]}”. Choose the highest tolerance "
        "whose floor you could live with.",
    )
    return headline, Section("Money against deliveries", [choices, saving, delivered])


def _knee(totals: list[Totals]) -> int:
    """Find the value that has gained the most of the possible saving for the least of the possible loss."""
    cost, quality = np.array([[each.cost, each.quality] for each in totals]).T
    return int(np.argmax(quality / (np.ptp(quality) or 1) - cost / (np.ptp(cost) or 1)))


def _quality(result: SweepResult, lead: int) -> tuple[str, Section]:
    def worst(measure: str) -> SweepPoint:
        return max(result.points, key=lambda at: sum(MEASURES[measure](at, each) or 0 for each in at.totals))

    def title(measure: str, loss: str) -> str:
        if not any(MEASURES[measure](at, each) for at in result.points for each in at.totals):
            return f"No policy {loss}"
        return f"A policy {loss} most when “{result.arm}” delivers {rate(worst(measure).value)}"

    hardest = max(result.points, key=lambda point: point.totals[lead].score)
    chosen = hardest.totals[lead]
    headline = (
        f"{figures.subject(chosen.policy)} does worst when “{result.arm}” delivers {rate(hardest.value)}, "
        f"against a floor of {rate(hardest.yardsticks.floor)}: it overspends "
        f"{figures.money(chosen.cost_regret)} and falls short by "
        f"{figures.deliveries(chosen.quality_regret)}."
    )
    blocks: list[Block] = [
        "The nearer a route is to the floor, the more messages it takes to tell whether it is good enough.",
        _chart(result, "cost-regret", OVERSPENT, title(OVERSPENT, "overspends")),
        _chart(result, "quality-regret", SHORT, title(SHORT, "falls short")),
    ]
    return headline, Section("What finding out costs", blocks)


def _horizon(result: SweepResult, lead: int) -> tuple[str, Section]:
    policies = [each.policy for each in figures.learners(result.points[0].totals)]
    growth = {
        measure: {policy: _growth(result, index, measure) for index, policy in enumerate(policies)}
        for measure in (OVERSPENT, SHORT)
    }

    def in_words(measure: str, loss: str) -> str:
        powers = {policy: power for policy, power in growth[measure].items() if power is not None}
        if not powers:
            return f"There is too little {loss} to see it grow"
        last = result.points[-1]
        least = min(
            powers, key=lambda policy: MEASURES[measure](last, last.totals[policies.index(policy)]) or 0
        )
        ends = dict.fromkeys([least, max(powers, key=powers.__getitem__)])
        factors = ", and ".join(f"by {10 ** powers[policy]:.1f} for “{POLICIES[policy]}”" for policy in ends)
        return f"Ten times the messages multiplies the {loss} {factors}"

    table = DataTable(
        "growth",
        "How fast each regret grows",
        ["name", "power of cost regret", "power of quality regret"],
        [[POLICIES[policy], growth[OVERSPENT][policy], growth[SHORT][policy]] for policy in policies],
        formats={"power of cost regret": ".2f", "power of quality regret": ".2f"},
        note="Regret grows as the number of messages to this power. At 1 the policy never stops losing; "
        "in the hardest cases no policy can do better than 0.67.",
    )
    blocks: list[Block] = [
        _with_slopes(_chart(result, f"{kind}-regret", measure, in_words(measure, loss)))
        for kind, measure, loss in [("cost", OVERSPENT, "overspending"), ("quality", SHORT, "shortfall")]
        if any(power is not None for power in growth[measure].values())
    ]
    overspent = any(power is not None for power in growth[OVERSPENT].values())
    headline = in_words(OVERSPENT, "overspending") if overspent else in_words(SHORT, "shortfall")
    return f"{headline}.", Section("How the losses grow", [*blocks, table])


def _growth(result: SweepResult, policy: int, measure: str) -> float | None:
    """Fit regret = horizon ** power, on the values that are above zero."""
    pairs = [(at.value, y) for at in result.points if (y := MEASURES[measure](at, at.totals[policy]))]
    if len(pairs) < 2:
        return None
    horizons, regrets = np.log(pairs).T
    return round(float(np.polyfit(horizons, regrets, 1)[0]), 4)


def _chart(result: SweepResult, key: str, measure: str, title: str) -> Chart:
    shown = [each.policy for each in figures.learners(result.points[0].totals)]
    logarithmic = result.over == "horizon"
    rows: list[list[Cell]] = [
        [POLICIES[each.policy], point.value, value]
        for point in result.points
        for each in point.totals
        if each.policy in shown and ((value := MEASURES[measure](point, each)) or not logarithmic)
    ]
    across = AXES[result.over]
    x = charts.amount(
        across, ".2~%" if result.over == "quality" else "", scale={"zero": False, "nice": False}
    )
    y = figures.rate_axis(measure) if measure in (SAVING, DELIVERED) else charts.amount(measure, ",.4~r")
    if logarithmic:
        x = figures.log_axis(across, [point.value for point in result.points])
        y = figures.log_axis(measure, [row[2] for row in rows if isinstance(row[2], float)])
    spec = charts.line_chart(x, y, colour=figures.policy_colours(shown), points=True)
    return Chart(key, title, DataTable.untitled(["Policy", across, measure], rows), {**spec, "height": 320})


def _with_slopes(chart: Chart) -> Chart:
    """Add guides for growth in proportion and to the power 2/3, above and below the lines."""
    sent, regret = np.array([row[1:] for row in chart.data.rows], dtype=float).T
    ends = sent.min(), sent.max()
    above, below = 1.5 * (regret / sent).max(), (regret / sent ** (2 / 3)).min() / 1.5
    note = "A line as steep as the upper dashed one loses the same on every message, for ever."
    chart = _with_guide(chart, [(end, above * end) for end in ends], note)
    note = "One as steep as the lower grows to the power 2/3: 4.6 times for ten times the messages."
    return _with_guide(chart, [(end, below * end ** (2 / 3)) for end in ends], note)


def _with_guide(chart: Chart, points: list[tuple[float, float]], note: str) -> Chart:
    x, y = chart.data.columns[1:]
    guide = {
        "data": {"values": [{x: float(across), y: float(up)} for across, up in points]},
        "mark": {"type": "line", "color": charts.INK, "strokeWidth": 1, "strokeDash": [5, 4], "aria": False},
        "encoding": {"x": charts.amount(x), "y": charts.amount(y)},
    }
    spec = {**chart.spec, "layer": [*chart.spec["layer"], guide]}
    return replace(chart, spec=spec, note=f"{chart.note} {note}".strip())


def _table(result: SweepResult) -> DataTable:
    return DataTable(
        "sweep",
        "Every policy at every value",
        [result.over, "policy", "saving", "delivered", "cost regret", "quality regret", "score"],
        [
            [point.value, each.policy, *(measure(point, each) for measure in MEASURES.values()), each.score]
            for point in result.points
            for each in point.totals
        ],
        formats={
            result.over: FORMATS[result.over],
            "saving": ".0%",
            "delivered": ".1%",
            "cost regret": figures.money_format(
                [each.cost_regret for at in result.points for each in at.totals]
            ),
            "quality regret": ",.1f",
            "score": ".3f",
        },
        headings=figures.HER_WORDS,
        note=f"Averages over {counted(result.runs, 'run')}.",
        folded=True,
    )
