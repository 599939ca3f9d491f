"""Every page of random and odd cohorts can be shown, and says what the result holds."""

import re
from collections import Counter
from contextlib import suppress

import pytest

from assignment.cohort import Cohort, Supervisor
from assignment.method import ASSIGN
from assignment.report import changes, lists, report
from assignment.result import Gap
from decisionsite.core import drawing, exports
from decisionsite.core.errors import InputError
from decisionsite.presenting import ShownTable
from tests.assignment.cohorts import cohort_of, quick, random_case, rule


def solve(cohort, **options):
    return ASSIGN.run(cohort, quick(**options), 1)


def tables_of(report):
    """Show every table, and give each one's rows by heading."""
    tables = [*report.tables, *(chart.numbers for chart in report.charts)]
    for table in tables:
        ShownTable(table, {"sort": "1"})
    return {table.key: [dict(zip(table.columns, row, strict=True)) for row in table.rows] for table in tables}


def words_of(report):
    blocks = [block for part in report.sections if not part.private for block in part.blocks]
    texts = [getattr(block, "note", block) for block in blocks] + [chart.title for chart in report.charts]
    return " ".join(map(str, [report.title, report.headline, *texts]))


def check_overview(result):
    cohort, report = result.cohort, ASSIGN.report(result)
    tables, names = tables_of(report), cohort.option_names
    students, listed = tables["assignment"], sum(rank is not None for rank in result.ranks)
    assert [row[cohort.option_noun] for row in students] == [
        o if o is None else names[o] for o in result.placed
    ]
    assert sum(row["distance"] or 0 for row in students) == int(report.figures[-1].value.replace(",", ""))
    assert sum(int(figure.note.split()[0]) for figure in report.figures[:-1]) == len(students)
    assert re.match(rf"(All )?{listed} |The one " if listed else "Nobody ", report.headline)
    assert (f"{result.placed.count(None)} must wait" in report.headline) == (None in result.placed)
    taken = Counter(name for row in students if row["supervisor"] for name in row["supervisor"].split("|"))
    assert Counter({row["supervisor"]: row["students"] for row in tables["by-supervisor"]}) == taken
    assert all(row.get("workload", row["students"]) <= row["places"] for row in tables["by-supervisor"])
    assert sum(row["Students"] for row in tables["students-per-rank-numbers"]) == len(students)
    assert sum(bool(row.get("moved from")) for row in students) == result.tally.moved
    for row in tables.get("chances", []):
        assert sum(cell for cell in row.values() if not isinstance(cell, str)) == pytest.approx(1, abs=0.01)
    for index, supervisor in enumerate(cohort.supervisors):
        [listing] = tables_of(ASSIGN.detail(result, f"supervisor-{index}")).values()
        assert len(listing) == taken[supervisor.name]


def check_students(result):
    cohort, merge = result.cohort, lists.mail_merge(result)
    assert exports.workbook([merge])
    for student, row in enumerate(merge.rows):
        page, option = ASSIGN.detail(result, f"student-{student}"), result.placed[student]
        given = [row for row in tables_of(page).get("choices", []) if row["result"]]
        assert page.headline == row[merge.columns.index("result")]
        assert ("waiting list" if option is None else cohort.option_names[option]) in page.headline
        assert [name for name in cohort.names if name in words_of(page)] == [cohort.names[student]]
        assert not re.search(r"rise by (-|0)|\b0 other", words_of(page))
        if result.ranks[student]:
            assert [row[cohort.option_noun] for row in given] == [cohort.option_names[option]]


def check_comparison(before, after):
    rows = tables_of(changes.compare(before, after))["changes"]
    pairs = zip(after.cohort.students, before.placed, after.placed, strict=True)
    assert [row["student"] for row in rows] == [student for student, old, new in pairs if old != new]


@pytest.mark.parametrize(("flow", "seeds"), [(True, range(120)), (False, range(10))])
def test_the_pages_of_random_cohorts_agree_with_their_results(flow, seeds):
    solved = 0
    for seed in seeds:
        cohort, options = random_case(seed, flow, students=[5, 5, 1, 3][seed % 4])
        solver = ["exact", "annealing", "exact", "in-order", "exact"][seed % 5]
        # Few small cohorts of teams can place everyone.
        changed = {"solver": solver, "draws": 3} if flow else {"waiting_list": True}
        options = options.model_copy(update=changed)
        tables_of(ASSIGN.preview(cohort, options))
        with suppress(InputError):
            result = ASSIGN.run(cohort, options, seed)
            check_overview(result)
            check_students(result)
            check_comparison(result, ASSIGN.run(cohort, options, seed + 1))
            solved += 1
    assert solved > len(seeds) / 4


@pytest.mark.parametrize(
    ("choices", "places", "opening"),
    [
        (["A"], [1], "The one student gets their first choice. No"),
        (["", ""], [1, 1], "Nobody gets one of their choices. No"),
        (["A", "B"], [0, 0], "Nobody gets one of their choices. 2 must wait for a place. With"),
        (["AB", "AB"], [0, 2], "All 2 students get one of their choices, none of them their first. No"),
        (["A", "A"], [1, 1], "1 of 2 students gets their first choice. No"),
    ],
)
def test_odd_cohorts_read_well_and_draw(choices, places, opening):
    result = solve(cohort_of(choices, places), waiting_list=True, draws=2)
    report = ASSIGN.report(result)

    check_overview(result)
    check_students(result)
    assert report.headline.startswith(opening)
    for chart in [*report.charts, *ASSIGN.preview(result.cohort, result.options).charts]:
        assert b"<svg" in drawing.file_svg(chart)


@pytest.mark.parametrize(
    "cohort",
    [
        cohort_of(["AB", "AB"], [2, {"capacity": 1, "minimum": 1}]),
        cohort_of(["AB", "AB"], [2, 1], rules=[rule("pin", 0, "B")]),
        cohort_of(
            ["AB"], [{"capacity": 1, "programmes": [0]}, 1], programmes=["x", "y"], student_programmes=[1]
        ),
    ],
)
def test_the_best_is_claimed_only_within_the_rules(cohort):
    result = solve(cohort)

    assert "No assignment that keeps your rules" in ASSIGN.report(result).headline
    assert "places and rules allow" in words_of(ASSIGN.detail(result, "student-0"))


def test_a_repair_does_not_hide_who_lost_a_supervisor_or_claim_the_least_distance():
    result = solve(cohort_of(["AB", "AB"], [2, 2], previous=[1, None]))

    headline, page = ASSIGN.report(result).headline, words_of(ASSIGN.detail(result, "student-0"))

    assert "1 student had no earlier place to keep. Nobody else moved." in headline
    assert "A (1st choice): Earlier places are kept" in page
    assert "first keeps as many students as possible" in page


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("objective", "the total distance is 1,234,567, and cannot be below 1,234,000"),
        ("evenness", "choices overall. The time limit was reached, so the loads"),
    ],
)
def test_a_time_limit_says_what_is_left_unproven(goal, words):
    gap = Gap(goal=goal, found=1_234_567, bound=1_234_000)
    result = solve(cohort_of(["A", "A"], [1, 1])).model_copy(update={"gap": gap, "proof": "none"})

    assert words in ASSIGN.report(result).headline
    assert "proves it" not in words_of(ASSIGN.report(result))


def test_the_chart_of_many_supervisors_shows_the_least_wanted_too():
    staff = [Supervisor(name=f"Dr {number}", capacity=1) for number in range(120)]
    students = [f"Student {number}" for number in range(120)]
    lists = {"choices": [[number % 60] for number in range(120)], "ranks": [[1]] * 120}

    chart = report(solve(Cohort(students=students, names=students, supervisors=staff, **lists))).charts[0]

    assert chart.title == "60 of 120 supervisors take students who did not list them"
    assert Counter(got for _, got, students, _ in chart.data.rows if students) == {
        "1st choice": 25,
        "Not on their list": 25,
    }
