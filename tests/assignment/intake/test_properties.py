import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assignment.intake.proposal import propose_supervisors
from assignment.method import ASSIGN
from decisionsite.core.exports import csv_bytes
from decisionsite.core.pipeline import check, execute
from decisionsite.core.reading import column_letter
from tests.assignment.intake.layouts import LAYOUTS, clean, random_answers, typed_list
from tests.assignment.intake.reading import STAFF, read, source
from tests.core.reading.saving import FORMATS, as_csv, as_xls, as_xlsx

layouts = pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)


def places(staff, each=20):
    return as_csv([["supervisor", "capacity"], *([name, each] for name in staff)])


def by_name(found):
    return dict(zip(found.cohort.names, found.lists.values(), strict=True))


@layouts
def test_any_layout_in_any_format_gives_the_same_lists(layout):
    for seed, save in enumerate(FORMATS.values(), start=10 * LAYOUTS.index(layout)):
        students, staff, longest = random_answers(seed)

        found = read(save(layout(students, staff, longest)), places(staff))

        assert by_name(found) == {student.name: " > ".join(student.choices) for student in students}, seed


@layouts
def test_any_layout_gives_the_same_assignment(layout):
    """The draw goes by what identifies a student, so each layout is told to use the names."""
    students, staff, longest = random_answers(7)

    def assignment(rows):
        data = as_csv(rows)
        columns = read(data, places(staff)).tables["choices"].columns
        has_names = any(column.role == "name" for column in columns)
        roles = {c.letter: "ignore" for c in columns if has_names and c.role in ("student", "other id")}
        files = {"choices": source(data, roles=roles), "supervisors": source(places(staff, 11))}
        result = execute(ASSIGN, files, {}, seed=1).result
        return dict(zip(result.cohort.names, result.placed, strict=True))

    assert assignment(layout(students, staff, longest)) == assignment(clean(students, staff, longest))


@layouts
@pytest.mark.parametrize("seed", range(3))
def test_a_table_reads_the_same_after_the_editor_saves_it(layout, seed):
    students, staff, longest = random_answers(seed)
    before = read(as_csv(layout(students, staff, longest)), places(staff))
    columns = before.tables["choices"].columns
    saved = csv_bytes(zip(*([column.heading, *column.cells] for column in columns), strict=True))

    after = read(
        source(saved, roles={column_letter(i): c.role for i, c in enumerate(columns)}), places(staff)
    )

    assert after.cohort == before.cohort


@layouts
@pytest.mark.parametrize("seed", range(4))
def test_a_supervisor_missing_from_the_list_is_never_lost_silently(layout, seed):
    students, staff, longest = random_answers(seed)
    missing = next(student.choices[-1] for student in students if student.choices)

    found = read(as_csv(layout(students, staff, longest)), places(set(staff) - {missing}))

    assert missing.split(",")[0] in found.errors


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each is not typed_list])
def test_the_names_in_any_layout_are_proposed_as_supervisors(layout):
    students, staff, longest = random_answers(1)

    rows = propose_supervisors(read(as_csv(layout(students, staff, longest)), None).tables)

    assert sorted(rows[1:]) == sorted([name, ""] for name in staff)


PIECES = [
    *("student", "choice 1", "Choice 2", "rank", "Name", "Email", "ID", "Timestamp", "programme", "Total"),
    *("supervisor", "capacity", "project", "rule", "pin", "minimum", "workload", "programmes", "Q [Okafor]"),
    *("Okafor", "Moreau", "Okafor|Moreau", "Moreau;Tanaka;", "Ana", "a@b.c", "1", "2", "0", "1st", "²", "٣"),
    *("1/2/26", "2026-01-01", "1e400", "9" * 30, "-99", "", "", "", "[]", "|", '{"', " - Text"),
]
tables = st.lists(st.lists(st.sampled_from(PIECES), max_size=5), max_size=5).map(as_csv)


def ends_in_result_or_refusal(files):
    good = {"choices": "student,choice 1\nAna,Okafor", "supervisors": STAFF}
    checked = check(ASSIGN, {key: source(data) for key, data in (good | files).items()}, {})
    propose_supervisors(checked.tables)
    return bool(checked.findings.errors or checked.problem)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from([spec.key for spec in ASSIGN.inputs]), st.binary() | st.text().map(str.encode) | tables
)
def test_arbitrary_bytes_end_in_a_result_or_a_refusal(key, data):
    assert ends_in_result_or_refusal({key: data})


@pytest.mark.parametrize(("save", "times"), [(as_csv, 150), (as_xlsx, 5), (as_xls, 10)])
def test_a_damaged_file_ends_in_a_result_or_a_refusal(save, times):
    for seed in range(times):
        draw = random.Random(seed)
        students, staff, longest = random_answers(seed)
        data = bytearray(save(draw.choice(LAYOUTS)(students, staff, longest)))
        for _ in range(5):
            data[draw.randrange(8, len(data))] = draw.choice(b'\n,;"|1a\xff')

        assert ends_in_result_or_refusal({"choices": bytes(data), "supervisors": places(staff)}), seed
