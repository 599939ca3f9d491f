"""What students ask for against the places there are: the check page's picture."""

from collections.abc import Sequence
from typing import NamedTuple

from assignment.cohort import Cohort, Project, Supervisor
from assignment.options import AssignOptions
from assignment.report.places import (
    MOST_BARS,
    choice_name,
    has_workloads,
    load_format,
    load_unit,
    shares,
    tidy,
)
from decisionsite.core import charts
from decisionsite.core.report import Block, Chart, DataTable, Figure, Report, Section, Spec
from decisionsite.core.wording import counted


class Demand(NamedTuple):
    name: str
    places: float
    first: float
    second: float


def preview(cohort: Cohort, options: AssignOptions) -> Report:
    students = len(cohort.students)
    by_option = option_demand(cohort)
    blocks: list[Block] = [*_picture(supervisor_demand(cohort, by_option), "supervisor", load_unit(cohort))]
    if cohort.projects:
        blocks += _picture(by_option, "project", "Students")
    supervisors = counted(len(cohort.supervisors), "supervisor")
    projects = f" with {counted(len(cohort.projects), 'project')}" if cohort.projects else ""
    return Report(
        f"Ready to assign {counted(students, 'student')} to {supervisors}{projects}.",
        _figures(cohort, options),
        [Section("Choices against places", blocks)],
    )


def option_demand(cohort: Cohort) -> list[Demand]:
    options: Sequence[Project | Supervisor] = cohort.projects or cohort.supervisors
    counts = [[0, 0] for _ in options]
    for choices, ranks in zip(cohort.choices, cohort.ranks, strict=True):
        for option, rank in zip(choices, ranks, strict=True):
            if rank > 2:
                break
            counts[option][rank - 1] += 1
    return [Demand(o.name, tidy(o.capacity), *count) for o, count in zip(options, counts, strict=True)]


def supervisor_demand(cohort: Cohort, by_option: Sequence[Demand]) -> list[Demand]:
    totals = [[0.0, 0.0] for _ in cohort.supervisors]
    for demand, option in zip(by_option, shares(cohort), strict=True):
        for supervisor, workload in option:
            totals[supervisor][0] += demand.first * workload
            totals[supervisor][1] += demand.second * workload
    return [
        Demand(supervisor.name, tidy(supervisor.capacity), tidy(first), tidy(second))
        for supervisor, (first, second) in zip(cohort.supervisors, totals, strict=True)
    ]


def by_demand(demands: Sequence[Demand]) -> list[int]:
    """Order the bars of a chart: the most first choices beyond their places come first."""
    return sorted(range(len(demands)), key=lambda i: (demands[i].places - demands[i].first, i))


def with_places(bars: Spec, name: str, unit: str, thickness: int = charts.BAR_STEP) -> Spec:
    """Draw the line of places across each supervisor's bars."""
    key = {"datum": "Places", "scale": {"range": [charts.INK]}, "legend": {"symbolType": "stroke"}}
    line = {
        "mark": {"type": "tick", "size": thickness, "thickness": 1.5, "strokeWidth": 1.5, "opacity": 1},
        "encoding": {
            "y": charts.category(name, title=None),
            "x": charts.amount("Places", title=unit),
            "stroke": key,
        },
    }
    return {**bars, "layer": [*bars["layer"], line]}


def _picture(demands: Sequence[Demand], noun: str, unit: str) -> list[Block]:
    name, kinds = noun.capitalize(), [choice_name(1), choice_name(2)]
    rows = [
        (demand.name, kind, count, demand.places)
        for demand in map(demands.__getitem__, by_demand(demands)[:MOST_BARS])
        for kind, count in zip(kinds, (demand.first, demand.second), strict=True)
    ]
    bars = charts.bar_chart(
        name, unit, colour=charts.colours("Asked for as", kinds), grouped=True, format=load_format(unit)
    )
    crowded = sum(demand.first > demand.places for demand in demands)
    title = (
        f"{counted(crowded, noun)} {'is' if crowded == 1 else 'are'} put first by more students than fit"
        if crowded
        else f"Every {noun} has room for all who put them first"
    )
    note = "A blue bar that crosses the line of places means that some must have another choice."
    if len(demands) > MOST_BARS:
        note += f" Shown are the {MOST_BARS} most sought after of {counted(len(demands), noun)}."
    chart = Chart(
        f"{noun}-demand",
        title,
        DataTable.untitled([name, "Asked for as", unit, "Places"], rows),
        with_places(bars, name, unit, thickness=charts.BAR_STEP * 3 // 2),
        note,
    )
    columns = [noun, "places", "first choices", "second choices"]
    everyone = DataTable(f"all-{noun}s", f"Choices for every {noun}", columns, demands, folded=True)
    return [chart, everyone] if len(demands) > MOST_BARS else [chart]


def _figures(cohort: Cohort, options: AssignOptions) -> list[Figure]:
    lengths = [len(choices) for choices in cohort.choices if choices] or [0]
    silent = sum(not choices for choices in cohort.choices)
    shortest, longest = min(lengths), max(lengths)
    places = tidy(sum(supervisor.capacity for supervisor in cohort.supervisors))
    figures = [
        Figure("Students", f"{len(cohort.students):,}", f"{silent:,} with no choices" if silent else ""),
        Figure("Supervisors", f"{len(cohort.supervisors):,}"),
        Figure("Capacity" if has_workloads(cohort) else "Supervisors’ places", f"{places:,}"),
        Figure("Choices each", f"{shortest} to {longest}" if shortest < longest else str(longest)),
    ]
    if cohort.projects:
        offered = counted(sum(project.capacity for project in cohort.projects), "place")
        figures.insert(2, Figure("Projects", f"{len(cohort.projects):,}", offered))
    if cohort.rules:
        figures.append(Figure("Pins and bans", f"{len(cohort.rules):,}"))
    if cohort.previous is not None:
        placed = sum(option is not None for option in cohort.previous)
        note = "as few as possible will move" if options.disturb_few else "any of them may move"
        figures.append(Figure("Placed before", f"{placed:,}", note))
    return figures
