"""What a change would gain: one more place, or more even loads."""

from assignment.result import Result
from decisionsite.core.report import Block, Cell, DataTable


def blocks(result: Result) -> list[Block]:
    return [*_extra_places(result), *_evenness(result)]


def _extra_places(result: Result) -> list[Block]:
    if result.extra_places is None:
        return []
    is_this = result.options.solver == "exact" and not result.options.evenness
    basis = "this assignment" if is_this else "the assignment that is best for the students"
    if not result.extra_places:
        return [f"No single extra place with any supervisor would improve {basis}."]
    supervisors = result.cohort.supervisors
    gains: dict[str, list[Cell]] = {
        "fewer waiting": [place.fewer_waiting for place in result.extra_places],
        "fewer moved": [place.fewer_moved for place in result.extra_places],
    }
    columns: dict[str, list[Cell]] = {
        "supervisor": [supervisors[place.supervisor].name for place in result.extra_places],
        "distance saved": [place.distance_saved for place in result.extra_places],
        **{name: cells for name, cells in gains.items() if any(cells)},
    }
    note = f"Most helpful first. Each figure is for one more place in {basis}, with nothing else changed."
    return [DataTable.of_columns("extra-places", "Whose extra place would help most", columns, note=note)]


def _evenness(result: Result) -> list[Block]:
    if len(result.trade_offs) < 2:
        return []
    least = result.trade_offs[0].total_distance
    rows = [
        (
            f"{step.evenness:g}" + (" (this run)" if step.evenness == result.options.evenness else ""),
            round(step.unevenness, 4),
            step.total_distance,
            step.total_distance - least,
            step.first_choices,
        )
        for step in result.trade_offs
    ]
    columns = ["setting", "spread of loads", "total distance", "price in distance", "first choices"]
    note = (
        "Run again with one of these under “Distance to give up for even loads”. The spread says how far a "
        "typical supervisor’s share of places filled lies from the average: 0% is perfectly even."
    )
    return [
        DataTable("evenness", "The price of more even loads", columns, rows, {columns[1]: ".1%"}, note=note)
    ]
