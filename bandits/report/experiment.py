"""An experiment: money and deliveries first, then the regrets and the traffic behind them."""

import math
import statistics
from collections.abc import Sequence
from typing import Literal

import numpy as np

from bandits import experiment
from bandits.intake.arms import Arms
from bandits.options import POLICIES, SimulateOptions
from bandits.report import figures, routes
from bandits.report.figures import MESSAGES, MOST_LINES, money, rate
from bandits.result import Band, Course, ExperimentResult, Totals
from decisionsite.core import charts
from decisionsite.core.report import Block, Cell, Chart, DataTable, Figure, Report, Section
from decisionsite.core.wording import counted, ordinal

REGRETS = {
    "cost": (
        "Money overspent so far (cost regret)",
        "What was paid above the cheapest route that was good enough.",
    ),
    "quality": (
        "Deliveries short of the floor so far (quality regret)",
        "How many more messages would have arrived if every route used had reached the floor.",
    ),
}
HEADROOM = 2.5
"""A regret chart reaches this many times the middle policy's regret, so one failure flattens no other."""


def preview(arms: Arms, options: SimulateOptions) -> Report:
    world = experiment.world_of(arms, options)
    summaries = experiment.arm_summaries(arms.names, world)
    changes = len(world.quality) - 1
    policies = counted(len(set(options.policy)), "policy", "policies")
    return Report(
        f"{routes.verdict(summaries)}. The policies are not told this, and must find it out.",
        [
            Figure("Routes", f"{len(summaries):,}", f"with {counted(changes, 'change')}" if changes else ""),
            Figure("Floor", rate(experiment.yardsticks(world).floor), "the least that is good enough"),
            Figure(
                "To compare", policies, routes.size_in_words(options.runs, options.horizon, options.batch)
            ),
        ],
        [Section("Routes", [routes.cost_against_quality(summaries, experiment.yardsticks(world))])],
    )


def report(result: ExperimentResult) -> Report:
    totals = [course.totals for course in result.courses]
    learners = figures.learners(totals)
    courses = [course for course in result.courses if course.totals in learners]
    lead = result.courses[totals.index(figures.leading(totals))]
    headline_figures = _figures(result, lead.totals)
    if len(learners) > 1:
        headline_figures.append(_place(lead.totals, learners))
    regrets = [_regret_chart(result, courses, "cost"), _regret_chart(result, courses, "quality")]
    return Report(
        _headline(result, lead.totals),
        headline_figures,
        [
            Section("Money and deliveries", [_policies_table(result)]),
            Section("What finding out costs", regrets),
            Section("Where the messages go", [_traffic_chart(result, lead), *_changes_chart(result, lead)]),
            Section(
                "Cost against quality",
                [
                    routes.cost_against_quality(result.arms, result.yardsticks),
                    routes.routes_table(result.arms),
                ],
            ),
        ],
    )


def detail(result: ExperimentResult, policy: str) -> Report | None:
    course = next((course for course in result.courses if course.totals.policy == policy), None)
    if course is None:
        return None
    regrets = [_regret_chart(result, [course], "cost"), _regret_chart(result, [course], "quality")]
    sections = [
        Section("Where the messages go", [_traffic_chart(result, course)]),
        Section("What finding out costs", regrets),
    ]
    totals = course.totals
    return Report(_headline(result, totals), _figures(result, totals), sections, title=POLICIES[policy])


def _headline(result: ExperimentResult, totals: Totals) -> str:
    return (
        f"{figures.subject(totals.policy)} {figures.saving_in_words(totals.cost, result.yardsticks.best)}, "
        f"and delivers {rate(totals.quality)} "
        f"where {rate(result.yardsticks.floor)} is good enough (the floor)."
    )


def _figures(result: ExperimentResult, totals: Totals) -> list[Figure]:
    horizon, best, target = result.checkpoints[-1], result.yardsticks.best, result.yardsticks.target
    return [
        Figure(
            f"Cost of {counted(horizon, 'message')}",
            money(totals.cost * horizon),
            f"{money(best.cost * horizon)} on the best route",
        ),
        Figure("Delivered", rate(totals.quality), f"{rate(best.quality)} on the best route"),
        Figure(
            "Cost if the rates were known",
            money(target.cost * horizon),
            f"for {rate(target.quality)} delivered",
        ),
    ]


def _place(lead: Totals, learners: Sequence[Totals]) -> Figure:
    place = 1 + sum(each.score < lead.score for each in learners)
    winner = min(learners, key=lambda each: each.score)
    note = f"“{POLICIES[winner.policy]}” does best here" if place > 1 else "by money and deliveries together"
    return Figure(f"Of {len(learners)} policies that learn", ordinal(place), note)


def _policies_table(result: ExperimentResult) -> DataTable:
    ranked = sorted((course.totals for course in result.courses), key=lambda each: each.score)
    size = routes.size_in_words(result.runs, result.checkpoints[-1], result.batch)
    return DataTable(
        "regret",
        "The policies, best first",
        ["name", "saving", "delivered", "cost regret", "quality regret", "score", "policy"],
        [
            [
                POLICIES[each.policy],
                figures.saving(each.cost, result.yardsticks.best),
                each.quality,
                each.cost_regret,
                each.quality_regret,
                each.score,
                each.policy,
            ]
            for each in ranked
        ],
        formats={
            "saving": ".0%",
            "delivered": figures.rate_format(result.yardsticks.best.quality),
            "cost regret": figures.money_format([each.cost_regret for each in ranked]),
            "quality regret": ",.1f",
            "score": ".3f",
        },
        details=[each.policy for each in ranked],
        note=f"Averages over {size}. The saving is against always using the best route. Cost regret is money "
        "overspent, and quality regret is deliveries short of the floor. The score puts both on one scale, "
        "on which 0 is perfect. “Always the best” is told the true rates, which no real policy is.",
    )


def _regret_chart(
    result: ExperimentResult, courses: Sequence[Course], kind: Literal["cost", "quality"]
) -> Chart:
    axis, meaning = REGRETS[kind]
    bands: dict[str, Band] = {each.totals.policy: getattr(each, f"{kind}_regret") for each in courses}
    rows: list[list[Cell]] = []
    for policy, band in bands.items():
        points = [(0, 0, 0, 0), *zip(result.checkpoints, band.mean, band.low, band.high, strict=True)]
        rows += [[POLICIES[policy], *point] for point in points]
    data = DataTable.untitled(["Policy", MESSAGES, axis, "Lucky run", "Unlucky run"], rows)

    finals = {policy: band.mean[-1] for policy, band in bands.items()}
    reach = {policy: max(band.high[-1], band.mean[-1]) for policy, band in bands.items()}
    lead = figures.leading([course.totals for course in courses]).policy
    needed = max(HEADROOM * statistics.median_high(finals.values()), reach[lead]) or math.inf
    top = min(needed, max(reach.values()))
    spec = charts.line_chart(
        figures.message_axis(result.checkpoints[-1]),
        charts.amount(axis, scale={"domain": [0, top or 1]}),
        colour=figures.policy_colours(list(bands)),
        band=("Lucky run", "Unlucky run"),
    )
    spec["layer"] = [{**layer, "mark": {**layer["mark"], "clip": True}} for layer in spec["layer"]]
    note = f"{meaning} A line that levels off has stopped losing. Eight runs in ten lie in its band."
    if max(finals.values()) > top:
        note += " Lines that leave the top go on rising: see the table."
    return Chart(f"{kind}-regret", _regret_title(kind, lead, finals), data, {**spec, "height": 320}, note)


def _regret_title(kind: str, lead: str, finals: dict[str, float]) -> str:
    if not any(finals.values()):
        return "No money is overspent" if kind == "cost" else "No message takes a route below the floor"
    if kind == "cost":
        title, in_words = f"{figures.subject(lead)} overspends {money(finals[lead])}", money
    else:
        title = f"{figures.subject(lead)} falls short by {figures.deliveries(finals[lead])}"
        in_words = "{:,.0f}".format
    others = sorted(final for policy, final in finals.items() if policy != lead)
    if len(others) > 1:
        return f"{title}, the others from {in_words(others[0])} to {in_words(others[-1])}"
    return f"{title}, the other {in_words(others[0])}" if others else title


def _traffic_chart(result: ExperimentResult, course: Course) -> Chart:
    traffic = np.array(course.traffic)
    overall = np.average(traffic, axis=0, weights=np.diff([0, *result.checkpoints]))
    shown = _shown_arms(result, course)
    series = {result.arms[arm].name: traffic[:, arm] for arm in shown}
    if rest := len(result.arms) - len(shown):
        series[counted(rest, "other route")] = np.delete(traffic, shown, axis=1).sum(axis=1).round(5)
    share = "Share of the messages"
    rows: list[list[Cell]] = [
        [name, sent, value]
        for name, values in series.items()
        for sent, value in zip([0, *result.checkpoints], [float(values[0]), *values.tolist()], strict=True)
    ]
    encoding = {
        "x": figures.message_axis(result.checkpoints[-1]),
        "y": charts.amount(share, ".0%", stack="zero", scale={"domain": [0, 1]}),
        "color": charts.colours("Route", list(series)),
    }
    area = {"mark": {"type": "area", "interpolate": "step-before", "aria": False}, "encoding": encoding}
    busiest = int(overall.argmax())
    return Chart(
        "traffic",
        f"{figures.subject(course.totals.policy)} sends {overall[busiest]:.0%} of the messages "
        f"through “{result.arms[busiest].name}”",
        DataTable.untitled(["Route", MESSAGES, share], rows, formats={share: ".1%"}),
        {"layer": [area, charts.hover_points(encoding)]},
        "Averages over all runs." + " Open a policy in the table to see its own." * (len(result.courses) > 1),
    )


def _shown_arms(result: ExperimentResult, course: Course) -> list[int]:
    """Pick the routes that are ever the right choice, and then the busiest."""
    use = np.sum(course.traffic, axis=0)
    ranked = sorted(range(len(use)), key=lambda arm: (-result.arms[arm].target, -use[arm]))
    return sorted(ranked[:MOST_LINES])


def _changes_chart(result: ExperimentResult, lead: Course) -> list[Block]:
    quality = np.array(result.quality)
    swings = np.ptp(quality, axis=0)
    if not swings.any():
        return []
    shown = _shown_arms(result, lead)
    rows: list[list[Cell]] = [
        [result.arms[arm].name, sent, float(quality[max(step - 1, 0), arm]), result.floor[max(step - 1, 0)]]
        for arm in shown
        for step, sent in enumerate([0, *result.checkpoints])
    ]
    x, y = figures.message_axis(result.checkpoints[-1]), "True delivery rate"
    colour = charts.colours("Route", [result.arms[arm].name for arm in shown])
    line, tips = charts.line_chart(x, figures.rate_axis(y), colour=colour, interpolate="step-before")["layer"]
    floor = {
        "mark": {**line["mark"], "color": charts.INK, "strokeDash": [5, 4], "strokeWidth": 1},
        "encoding": {"x": x, "y": figures.rate_axis("Floor", title=y, aggregate="min")},
    }
    moved = int(swings.argmax())
    lowest, highest = quality[:, moved].min(), quality[:, moved].max()
    title = f"“{result.arms[moved].name}” changes the most, between {rate(lowest)} and {rate(highest)}"
    data = DataTable.untitled(["Route", MESSAGES, y, "Floor"], rows, formats={y: ".1%", "Floor": ".1%"})
    return [Chart("rates", title, data, {"layer": [line, floor, tips]}, "The dashed line is the floor.")]
