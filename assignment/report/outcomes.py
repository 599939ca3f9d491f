"""Charts of who got what."""

from collections import Counter
from collections.abc import Sequence

from assignment.report.demand import Demand, by_demand, with_places
from assignment.report.places import (
    MOST_BARS,
    UNLISTED,
    WAITING,
    choice_name,
    load_format,
    load_unit,
    shares,
    tidy,
)
from assignment.result import Result
from decisionsite.core import charts
from decisionsite.core.report import Chart, DataTable, Spec
from decisionsite.core.wording import counted, ordinal

FIRST, SECOND, LOWER = choice_name(1), choice_name(2), "A lower choice"
COLOURS = {
    FIRST: charts.BLUE,
    SECOND: charts.ORANGE,
    LOWER: charts.SKY,
    UNLISTED: charts.RED,
    WAITING: charts.GREY,
}
MOST_RANKS = 10


def band(rank: int | None) -> str:
    return UNLISTED if rank is None else choice_name(rank) if rank <= 2 else LOWER


def band_colours(field: str, present: Sequence[str]) -> Spec:
    names = [name for name in COLOURS if name in present]
    return charts.colours(field, names, [COLOURS[name] for name in names])


def percent(count: int, total: int) -> str:
    """Round, but never to all or none while that is untrue."""
    share = count / total
    return ">99%" if 0.995 <= share < 1 else "<1%" if 0 < share <= 0.005 else f"{share:.0%}"


def loads_by_band(result: Result, *, weighted: bool) -> list[dict[str, float]]:
    loads = [dict.fromkeys((FIRST, SECOND, LOWER, UNLISTED), 0.0) for _ in result.cohort.supervisors]
    supervisors_of = shares(result.cohort)
    for (option, rank), students in Counter(zip(result.placed, result.ranks, strict=True)).items():
        for supervisor, workload in [] if option is None else supervisors_of[option]:
            loads[supervisor][band(rank)] += students * (workload if weighted else 1)
    return loads


def by_supervisor(result: Result, demand: Sequence[Demand]) -> Chart:
    unit, loads = load_unit(result.cohort), loads_by_band(result, weighted=True)
    rows = [
        (demand[index].name, kind, tidy(load), demand[index].places)
        for index in _spread(by_demand(demand))
        for kind, load in loads[index].items()
        if load or kind == FIRST
    ]
    content = sum(load[UNLISTED] == 0 < sum(load.values()) for load in loads)
    busy = sum(sum(load.values()) > 0 for load in loads)
    others, what = busy - content, "their project" if result.cohort.projects else "them"
    if not busy:
        title = "No supervisor has any students"
    elif others:
        takes = "takes" if others == 1 else "take"
        title = f"{others:,} of {counted(len(loads), 'supervisor')} {takes} students who did not list {what}"
    else:
        title = f"Every supervisor has only students who asked for {what}"
    note = "Each bar is one supervisor’s students, with the most sought after at the top."
    if len(demand) > MOST_BARS:
        note += f" Shown are {MOST_BARS} of the {len(demand):,}, at even steps down that order."
    bars = charts.bar_chart(
        "Supervisor", unit, colour=band_colours("Got", [row[1] for row in rows]), format=load_format(unit)
    )
    return Chart(
        "outcome-by-supervisor",
        title,
        DataTable.untitled(["Supervisor", "Got", unit, "Places"], rows),
        with_places(bars, "Supervisor", unit),
        note,
    )


def _spread(order: list[int]) -> list[int]:
    """Keep some from all along the order, since the most sought after alone would show only first choices."""
    if len(order) <= MOST_BARS:
        return order
    return [order[bar * (len(order) - 1) // (MOST_BARS - 1)] for bar in range(MOST_BARS)]


def by_rank(result: Result) -> Chart:
    tally, students = result.tally, len(result.placed)
    last = max((rank for rank, count in enumerate(tally.by_rank, 1) if count), default=1)
    ranks = enumerate(tally.by_rank[: min(last, MOST_RANKS)], start=1)
    counts = [(choice_name(rank), band(rank), count) for rank, count in ranks]
    if last > MOST_RANKS:
        counts.append((f"{ordinal(MOST_RANKS + 1)} or lower", LOWER, sum(tally.by_rank[MOST_RANKS:])))
    counts.append((UNLISTED, UNLISTED, tally.unlisted))
    if tally.waiting:
        counts.append((WAITING, WAITING, tally.waiting))
    rows = [(name, count, count / students) for name, _, count in counts]
    colour = charts.colours("Got", [name for name, _, _ in counts], [COLOURS[kind] for _, kind, _ in counts])
    return Chart(
        "students-per-rank",
        f"{percent(sum(tally.by_rank[:1]), students)} of students get their first choice",
        DataTable.untitled(["Got", "Students", "Share"], rows, {"Share": ".1%"}),
        charts.bar_chart("Got", "Students", colour={**colour, "legend": None}, format=",d"),
    )
