"""Two assignments side by side: who moved, and from what rank to what."""

from assignment.report.comparison import bands
from assignment.report.places import WAITING, outcome_name
from assignment.result import Result
from decisionsite.core.cells import name_key
from decisionsite.core.report import DataTable, Figure, Report, Section
from decisionsite.core.wording import counted

MOVED, NEW, GONE, RERANKED = "Moved", "New", "Gone", "Same place, new list"
ABSENT = ("", "")


def compare(before: Result, after: Result) -> Report:
    old, new = _places(before), _places(after)
    people = _people(before) | _people(after)
    rows: list[tuple[str, ...]] = []
    for key, person in people.items():
        was, now = old.get(key, ABSENT), new.get(key, ABSENT)
        moved = name_key(was[0]) != name_key(now[0])
        if moved or was[1] != now[1]:
            change = NEW if key not in old else GONE if key not in new else MOVED if moved else RERANKED
            rows.append((*person, change, *was, *now))
    count = {change: sum(row[2] == change for row in rows) for change in (MOVED, NEW, GONE)}
    columns = ["student", "name", "change", "before", "choice before", "after", "choice after"]
    if not (before.cohort.has_names or after.cohort.has_names):
        columns, rows = [columns[0], *columns[2:]], [(row[0], *row[2:]) for row in rows]
    totals = before.tally.total_distance, after.tally.total_distance
    return Report(
        (f"{counted(count[MOVED], 'student')} moved" if count[MOVED] else "Nobody moved")
        + (
            f". The total distance went from {totals[0]:,} to {totals[1]:,}."
            if totals[0] != totals[1]
            else ", and the total distance is the same."
        ),
        [Figure(change, f"{number:,}") for change, number in count.items()],
        [
            Section("Who changed", [DataTable("changes", "Who changed", columns, rows)]),
            Section("Side by side", [_totals(before, after)]),
        ],
    )


def _people(result: Result) -> dict[str, tuple[str, str]]:
    people = zip(result.cohort.students, result.cohort.names, strict=True)
    return {name_key(student): (student, name) for student, name in people}


def _places(result: Result) -> dict[str, tuple[str, str]]:
    names = result.cohort.option_names
    return {
        name_key(student): (WAITING, "") if option is None else (names[option], outcome_name(result, index))
        for index, (student, option) in enumerate(zip(result.cohort.students, result.placed, strict=True))
    }


def _totals(before: Result, after: Result) -> DataTable:
    old, new = (
        {"Students": len(result.placed), **bands(result.tally), "Total distance": result.tally.total_distance}
        for result in (before, after)
    )
    rows = [(name, old[name], new[name], new[name] - old[name]) for name in old if old[name] or new[name]]
    return DataTable(
        "totals", "Side by side", ["measure", "before", "after", "change"], rows, {"change": "+,"}
    )
