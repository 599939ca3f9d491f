"""The result by student and by supervisor."""

from collections import Counter
from collections.abc import Mapping, Sequence

from assignment.cohort import Cohort
from assignment.report.demand import Demand, option_demand
from assignment.report.outcomes import loads_by_band
from assignment.report.places import has_workloads, places_in_line, supervisor_names, tidy
from assignment.report.reasons import why_not
from assignment.result import Chances, Result
from decisionsite.core.cells import heading_key
from decisionsite.core.report import Block, Cell, DataTable
from decisionsite.core.wording import ordinal

MOST_CHANCE_COLUMNS = 8


def about_students(result: Result) -> list[Block]:
    blocks: list[Block] = [assignment_table(result)]
    if result.alternatives and any(result.alternatives):
        blocks.append(_reasons(result))
    if result.chances:
        blocks.append(_chances(result.cohort, result.chances))
    if rules := result.cohort.rules:
        rows = [(*who(result.cohort, rule.student), rule.kind, rule.target, rule.reason) for rule in rules]
        columns = [*who_columns(result.cohort), "rule", result.cohort.option_noun, "reason"]
        blocks.append(DataTable("pins-and-bans", "Pins and bans", columns, rows))
    return blocks


def about_supervisors(result: Result, demand: Sequence[Demand]) -> list[Block]:
    counts = loads_by_band(result, weighted=False)
    columns: dict[str, Sequence[Cell]] = {
        "supervisor": [wanted.name for wanted in demand],
        "places": [wanted.places for wanted in demand],
        "students": [tidy(sum(count.values())) for count in counts],
    }
    if has_workloads(result.cohort):
        columns["workload"] = list(map(tidy, result.tally.loads))
    for band in counts[0]:
        if any(count[band] for count in counts):
            columns[band.lower()] = [tidy(count[band]) for count in counts]
    columns["asked for first"] = [wanted.first for wanted in demand]
    details = [f"supervisor-{index}" for index in range(len(demand))]
    note = "Open a supervisor for a list to print."
    table = DataTable.of_columns("by-supervisor", "Supervisors", columns, details=details, note=note)
    return [table, _projects(result)] if result.cohort.projects else [table]


def assignment_table(result: Result) -> DataTable:
    note = "Open a student to see why, or to move them."
    details = [f"student-{index}" for index in range(len(result.placed))]
    columns = with_extras(result.cohort, student_columns(result))
    return DataTable.of_columns("assignment", "Students", columns, details=details, note=note)


def student_columns(result: Result) -> dict[str, Sequence[Cell]]:
    cohort = result.cohort
    columns: dict[str, Sequence[Cell]] = dict(
        zip(who_columns(cohort), (cohort.students, cohort.names), strict=False)
    )
    columns["supervisor"] = _named(result.placed, supervisor_names(cohort))
    if cohort.projects:
        columns["project"] = _named(result.placed, cohort.option_names)
    columns["choice"] = result.ranks
    columns["distance"] = list(map(result.distance_of, range(len(result.placed))))
    if result.waiting:
        columns["waiting list"] = list(map(places_in_line(result).get, range(len(result.placed))))
    if cohort.previous is not None:
        moved = [None if old == new else old for old, new in zip(cohort.previous, result.placed, strict=True)]
        names = enumerate(_named(moved, cohort.option_names))
        columns["moved from"] = [cohort.displaced.get(student, name) for student, name in names]
    return columns


def with_extras(cohort: Cohort, columns: Mapping[str, Sequence[Cell]]) -> dict[str, Sequence[Cell]]:
    """Add her own columns. One that shares a heading with ours is renamed, so that the file reads back."""
    joined, ours = (
        dict(columns),
        {*map(heading_key, columns), "project", "projects", "students", "supervisors"},
    )
    for heading, cells in cohort.extras.items():
        if cells != cohort.students and cells != cohort.names:
            joined[f"uploaded {heading}" if heading_key(heading) in ours else heading] = cells
    return joined


def who_columns(cohort: Cohort) -> list[str]:
    return ["student", "name"] if cohort.has_names else ["student"]


def who(cohort: Cohort, student: int) -> list[Cell]:
    return [cohort.students[student], *([cohort.names[student]] if cohort.has_names else [])]


def _named(options: Sequence[int | None], names: Sequence[str]) -> list[Cell]:
    return [None if option is None else names[option] for option in options]


def _projects(result: Result) -> DataTable:
    taken = Counter(result.placed)
    projects = zip(option_demand(result.cohort), supervisor_names(result.cohort), strict=True)
    rows = [(p.name, names, p.places, taken[index], p.first) for index, (p, names) in enumerate(projects)]
    columns = ["project", "supervisor", "places", "students", "asked for first"]
    return DataTable("by-project", "Projects", columns, rows, folded=True)


def _reasons(result: Result) -> DataTable:
    cohort, names = result.cohort, result.cohort.option_names
    missed = [
        (student, option) for student, options in enumerate(result.alternatives or []) for option in options
    ]
    rows = [
        [*who(cohort, student), names[o.option], o.rank, why_not(result, student, o)] for student, o in missed
    ]
    columns = [*who_columns(cohort), "missed", "choice", "reason"]
    details = [f"student-{student}" for student, _ in missed]
    return DataTable(
        "reasons", "Why each student missed a higher choice", columns, rows, details=details, folded=True
    )


def _chances(cohort: Cohort, chances: Chances) -> DataTable:
    longest = max((ranks[-1] for ranks in cohort.ranks if ranks), default=0)
    shown = min(longest, MOST_CHANCE_COLUMNS)
    kinds = [f"{ordinal(rank)} choice" for rank in range(1, shown + 1)]
    if longest > shown:
        kinds[-1] = f"{ordinal(shown)} or lower"
    rest = {"not on their list": chances.unlisted} | (
        {"waiting": chances.waiting} if any(chances.waiting) else {}
    )
    rows: list[list[Cell]] = []
    for student, (ranks, shares) in enumerate(zip(cohort.ranks, chances.choices, strict=True)):
        by_rank = [0.0] * shown
        for rank, share in zip(ranks, shares, strict=True):
            by_rank[min(rank, shown) - 1] += share
        by_kind = [*by_rank, *(column[student] for column in rest.values())]
        rows.append([*who(cohort, student), *(round(share, 4) for share in by_kind)])
    return DataTable(
        "chances",
        "Each student’s chances in the draw",
        [*who_columns(cohort), *kinds, *rest],
        rows,
        dict.fromkeys([*kinds, *rest], ".0%"),
        [f"student-{student}" for student in range(len(rows))],
        f"From {chances.draws:,} other draws. Students with the same list and rules have the same chances.",
        folded=True,
    )
