"""A plan: the split first, then what the log says about each route."""

from datetime import datetime

from bandits.options import PlanOptions
from bandits.plan import Traffic, next_batch
from bandits.report import figures
from bandits.report.figures import HER_WORDS, MESSAGES, MOST_LINES, money, rate
from bandits.result import Change, Performance, PlannedArm, PlanResult
from decisionsite.core import charts
from decisionsite.core.exports import csv_bytes
from decisionsite.core.report import Block, Cell, Chart, DataTable, Figure, NextStep, Report, Section, Spec
from decisionsite.core.wording import counted, listed, quoted

MOST_BARS = 25
EXPERIMENT_FILE = "arms.csv"


def preview(traffic: Traffic, options: PlanOptions) -> Report:
    sent, delivered, times = traffic.sent, traffic.delivered, traffic.log.times
    rows: list[list[Cell]] = [
        [name, cost, tried, arrived, arrived / tried if tried else None]
        for name, cost, tried, arrived in zip(
            traffic.names, traffic.cost.tolist(), sent, delivered, strict=True
        )
    ]
    columns = ["arm", "cost", "sent", "delivered", "rate"]
    table = DataTable(
        "log", "The whole log", columns, rows, formats={"cost": ",.6g", "rate": ".1%"}, headings=HER_WORDS
    )
    span = f"from {times[0]} to {times[-1]}" if times else "taken to be in order, the oldest first"
    return Report(
        f"The log holds {counted(sum(sent), 'message')}, {span}.",
        [
            Figure("Routes", f"{len(sent):,}"),
            Figure("Next batch", f"{next_batch(traffic.log, options):,}", "messages"),
        ],
        [Section("Routes", [table])],
    )


def report(result: PlanResult) -> Report:
    known = [arm for arm in result.arms if arm.estimate]
    sections = [Section("The next batch", [*_why_the_bet(result), _plan_table(result)])]
    if not known:
        return Report(_headline(result), sections=sections)
    sections += [
        Section("What the log says", [_rates_chart(result, known)]),
        Section("Changes", [*_changes(result), *_history_chart(result, known)]),
    ]
    step = NextStep(
        "Simulate with these rates", "bandit-simulate", {"arms": EXPERIMENT_FILE}, {"alpha": result.alpha}
    )
    rows: list[list[Cell]] = [[arm.name, arm.cost, _rate_of(arm)] for arm in known]
    arms = csv_bytes([["arm", "cost", "quality"], *rows])
    return Report(_headline(result), _figures(result, known), sections, {EXPERIMENT_FILE: arms}, [step])


def _batch(result: PlanResult) -> int:
    return sum(arm.messages for arm in result.arms)


def _rate_of(arm: PlannedArm) -> float:
    return arm.estimate.rate if arm.estimate else 0


def _floor(result: PlanResult) -> float:
    return (1 - result.alpha) * max(map(_rate_of, result.arms))


def _by_use(result: PlanResult) -> list[PlannedArm]:
    return sorted(result.arms, key=lambda arm: (-arm.messages, -arm.chance_good_enough, arm.cost))


def _headline(result: PlanResult) -> str:
    first, *others = (arm for arm in _by_use(result) if arm.messages)
    batch = _batch(result)
    if not others:
        return f"Send {'all of ' * (batch > 1)}the next {counted(batch, 'message')} through “{first.name}”."
    shares = [f"{arm.messages:,} through “{arm.name}”" for arm in (first, *others)]
    if len(others) > 2:
        shares[1:] = [f"{batch - first.messages:,} through {len(others)} other routes"]
    return f"Of the next {batch:,} messages, send {listed(shares)}."


def _figures(result: PlanResult, known: list[PlannedArm]) -> list[Figure]:
    batch, best = _batch(result), max(known, key=_rate_of)
    spend = sum(arm.messages * arm.cost for arm in result.arms)
    against = Performance(cost=best.cost, quality=_rate_of(best))
    saving = figures.saving_in_words(spend / batch, against, f"the best route, “{best.name}”")
    shown = [Figure("Expected spend", money(spend), saving)]
    if placed := sum(arm.messages for arm in known):
        delivered = sum(arm.messages * _rate_of(arm) for arm in known) / placed
        among = "on the routes tried so far; " if placed < batch else ""
        note = f"{among}{rate(_floor(result))} is good enough (the floor)"
        shown.append(Figure("Expected to arrive", rate(delivered), note))
    changed = [change.arm for change in result.changes if not change.until]
    past = len(result.changes) - len(changed)
    note = listed(changed, most=3) or (f"{counted(past, 'earlier change')}, now over" if past else "")
    return [*shown, Figure("Routes that have changed", str(len(changed) or "None"), note)]


def _why_the_bet(result: PlanResult) -> list[Block]:
    bet = result.arms[result.favourite]
    if bet.chance_good_enough >= 0.5:
        return []
    return [
        f"“{bet.name}” may well be under the floor, but by too little to be worth paying more. "
        "If missing the floor matters more to you, run again with a higher “Weight of deliveries against "
        "money”, under the advanced settings."
    ]


def _plan_table(result: PlanResult) -> DataTable:
    def why(arm: PlannedArm) -> str:
        if arm is result.arms[result.favourite]:
            return "best bet"
        return "test" if arm.messages else ""

    rates, batch = figures.rate_format(max(map(_rate_of, result.arms))), _batch(result)
    return DataTable(
        "plan",
        "Where to send it",
        ["arm", "share", "messages", "why", "cost", "rate", "low", "high", "chance good enough"],
        [
            [
                *(arm.name, arm.messages / batch, arm.messages, why(arm), arm.cost),
                *(arm.estimate.model_dump().values() if arm.estimate else [None] * 3),
                arm.chance_good_enough,
            ]
            for arm in _by_use(result)
        ],
        formats={
            **dict.fromkeys(["rate", "low", "high"], rates),
            "share": ".1%",
            "cost": ",.6g",
            "chance good enough": ".0%",
        },
        headings=HER_WORDS,
        note="The best bet weighs overpaying against missing the floor. A test goes where "
        "knowing more could save more than the test costs. The rate is today’s, so recent messages may count "
        "for more; it lies between low and high with a chance of 95%.",
    )


def _rates_chart(result: PlanResult, known: list[PlannedArm]) -> Chart:
    shown = sorted([arm for arm in _by_use(result) if arm.estimate][:MOST_BARS], key=lambda arm: arm.cost)
    axis = "Delivery rate now"
    rows: list[list[Cell]] = [
        [f"{arm.name} ({arm.cost:,.6g})", arm.estimate.rate, arm.estimate.low, arm.estimate.high]
        for arm in shown
        if arm.estimate
    ]
    columns = ["Route", axis, "Low", "High"]
    data = DataTable.untitled(columns, rows, formats=dict.fromkeys(columns[1:], ".1%"))
    y = charts.category("Route", title="Route (cost), cheapest first")
    interval = {
        "mark": {"type": "rule", "strokeWidth": 6, "color": charts.SKY, "strokeCap": "round"},
        "encoding": {"y": y, "x": figures.rate_axis("Low", title=axis), "x2": {"field": "High"}},
    }
    point = {
        "mark": {"type": "circle", "size": 110, "opacity": 1},
        "encoding": {"y": y, "x": figures.rate_axis(axis)},
    }
    spec = charts.with_marker(
        {"height": max(30 * len(rows), 180), "layer": [interval, point]}, "x", _floor(result), "Floor"
    )
    likely = [arm.name for arm in sorted(known, key=lambda arm: arm.cost) if arm.chance_good_enough > 0.5]
    title = f"{quoted(likely, most=3)} {'is' if len(likely) == 1 else 'are'} probably good enough"
    note = (
        f"The floor is {1 - result.alpha:.4g} times the best rate. While a bar crosses it, the log cannot "
        "tell whether that route is good enough."
    )
    if len(known) > len(shown):
        note += f" The {len(shown)} likeliest routes are shown."
    return Chart("rates", title if likely else "No route is clearly good enough yet", data, spec, note)


def _changes(result: PlanResult) -> list[Block]:
    if not result.changes:
        return ["No route shows a jump or a drift that chance would not explain."]
    table = DataTable(
        "changes",
        "Changes detected",
        ["arm", "change", "since", "until", "rate before", "rate after"],
        [
            [
                each.arm,
                _verb(each),
                each.since,
                each.until or "now",
                round(each.before, 6),
                round(each.after, 6),
            ]
            for each in sorted(result.changes, key=lambda each: bool(each.until))
        ],
        formats={"rate before": ".1%", "rate after": ".1%"},
        headings=HER_WORDS,
        note="A jump is dated by when the log first showed it, which may be a little after it began.",
        folded=len(result.changes) > 10,
    )
    lasting = [
        f"“{each.arm}” {_verb(each)} from {rate(each.before)} to {rate(each.after)}, since {each.since}."
        for each in result.changes
        if not each.until
    ]
    return [lasting[:MOST_BARS] or "Every route is back at its usual rate.", table]


def _date_axis(times: list[str]) -> Spec:
    days = (datetime.fromisoformat(times[-1]) - datetime.fromisoformat(times[0])).days
    return {"format": "%b %Y" if days > 200 else "%-d %b" if days > 6 else "%-d %b %H:%M", "tickCount": 5}


def _verb(change: Change) -> str:
    verbs = ("jumped", "dropped") if change.kind == "jump" else ("drifted up", "drifted down")
    return verbs[change.after < change.before]


def _history_chart(result: PlanResult, known: list[PlannedArm]) -> list[Block]:
    if len(result.moments) < 3:
        return []
    changed = {change.arm for change in result.changes}
    ranked = sorted(known, key=lambda arm: (-arm.messages, arm.name not in changed, -arm.sent))
    shown = [arm for arm in known if arm in ranked[:MOST_LINES]]
    moments: list[Cell] = [*(result.times or result.moments)]
    x_title, y_title = "Date" if result.times else MESSAGES, "Delivery rate, as estimated then"
    rows: list[list[Cell]] = [
        [arm.name, moment, estimate.rate]
        for arm in shown
        for moment, estimate in zip(moments, arm.history, strict=True)
        if estimate
    ]
    x: Spec = (
        {"field": x_title, "type": "temporal", "axis": _date_axis(result.times)}
        if result.times
        else figures.message_axis(result.moments[-1])
    )
    spec = charts.line_chart(
        x, figures.rate_axis(y_title), colour=charts.colours("Route", [arm.name for arm in shown])
    )
    title = "The rates have held steady"
    if result.changes:
        largest = max(result.changes, key=lambda change: abs(change.after - change.before))
        title = (
            f"The largest change: “{largest.arm}” {_verb(largest)} to {rate(largest.after)} ({largest.since})"
        )
    data = DataTable.untitled(["Route", x_title, y_title], rows, formats={y_title: ".1%"})
    return [Chart("history", title, data, spec, "Early estimates rest on few messages, and swing more.")]
