"""Working down the list, annealing and the optimum, side by side."""

from assignment.options import SOLVERS
from assignment.report.outcomes import FIRST, LOWER, SECOND, band_colours
from assignment.report.places import UNLISTED, WAITING, is_repair
from assignment.result import Result, Tally
from decisionsite.core import charts
from decisionsite.core.report import Block, Chart, DataTable

TOP, BOTTOM = "first choices, top quarter of the file", "first choices, bottom quarter"


def blocks(result: Result) -> list[Block]:
    tallies = {_name(result, attempt.solver): attempt.tally for attempt in result.comparison if attempt.tally}
    exact = "met its time limit here" if result.gap else "finds the best assignment and proves it"
    parts: list[Block] = [
        "Working down the list serves the students in the order of the file, which is hard on those at the "
        "bottom. Simulated annealing swaps students at random and keeps most of the gains. The exact method "
        f"{exact}. In the last two, a recorded draw settles every tie.",
        *(attempt.reason for attempt in result.comparison if attempt.reason),
        _table(tallies, len(result.placed)),
    ]
    if len(tallies) > 1:
        parts.append(_bars(tallies))
    if result.curve:
        parts.append(_curve(result))
    return parts


def shortfall(result: Result) -> str:
    """Say how a result that is not the exact solver's stands against it."""
    found = f"{SOLVERS[result.options.solver]} gave a total distance of {result.tally.total_distance:,}"
    best = _least_distance(result)
    if best is None:
        return f"{found}, with no proof that it is the best."
    return (
        f"{found}, which is the least possible."
        if best == result.tally.total_distance
        else f"{found}; {best:,} is possible."
    )


def bands(tally: Tally) -> dict[str, int]:
    ranks = tally.by_rank
    listed = {FIRST: sum(ranks[:1]), SECOND: sum(ranks[1:2]), LOWER: sum(ranks[2:])}
    return {**listed, UNLISTED: tally.unlisted, WAITING: tally.waiting}


def _name(result: Result, solver: str) -> str:
    return "Best within the time limit" if solver == "exact" and result.gap else SOLVERS[solver]


def _least_distance(result: Result) -> int | None:
    """Give the exact solver's total, where it was proven and nothing came before the distance."""
    options, exact = result.options, result.comparison[-1].tally
    if (
        exact is None
        or result.gap
        or options.objective != "distance"
        or options.evenness
        or is_repair(result)
    ):
        return None
    return exact.total_distance


def _table(tallies: dict[str, Tally], students: int) -> DataTable:
    used = [
        name
        for name in (FIRST, SECOND, LOWER, UNLISTED, WAITING)
        if any(bands(t)[name] for t in tallies.values())
    ]
    rows = [
        (
            name,
            tally.total_distance,
            *map(bands(tally).get, used),
            *(tally.first_choices_by_quarter[::3] if students >= 4 else [None, None]),
        )
        for name, tally in tallies.items()
    ]
    columns = ["method", "total distance", *map(str.lower, used), TOP, BOTTOM]
    note = "Only working down the list looks at the file’s order. Otherwise, top and bottom differ by luck."
    return DataTable("comparison", "Side by side", columns, rows, {TOP: ".0%", BOTTOM: ".0%"}, note=note)


def _bars(tallies: dict[str, Tally]) -> Chart:
    rows = [
        (name, kind, count)
        for name, tally in tallies.items()
        for kind, count in bands(tally).items()
        if count
    ]
    (first, naive), *_, (last, best) = tallies.items()
    gain = naive.unlisted - best.unlisted
    title = (
        f"{first} leaves {gain:,} more without any of their choices"
        if gain > 0
        else (
            f"The total distance is {naive.total_distance:,} by {first.lower()}, "
            f"against {best.total_distance:,} for the {last.lower()}"
        )
    )
    spec = charts.bar_chart(
        "Method", "Students", colour=band_colours("Got", [row[1] for row in rows]), format=",d"
    )
    return Chart("methods-compared", title, DataTable.untitled(["Method", "Got", "Students"], rows), spec)


def _curve(result: Result) -> Chart:
    rows = [(point.swaps, point.total_distance, point.temperature) for point in result.curve]
    reached = next(attempt.tally for attempt in result.comparison if attempt.solver == "annealing")
    end = reached.total_distance if reached else rows[-1][1]
    x, y = (
        charts.amount("Swaps tried", ",d"),
        charts.amount("Total distance", scale={"zero": False, "padding": 20, "nice": False}),
    )
    spec = charts.line_chart(x, y)
    if (best := _least_distance(result)) is not None:
        spec = charts.with_marker(spec, "y", best, f"Least possible: {best:,}", far_end=True)
    return Chart(
        "annealing",
        f"Annealing lowers the total distance from {rows[0][1]:,} to {end:,}",
        DataTable.untitled(["Swaps tried", "Total distance", "Temperature"], rows),
        {**spec, "height": 220},
        "It starts from a random assignment. As it cools, it accepts fewer swaps that make things worse.",
    )
