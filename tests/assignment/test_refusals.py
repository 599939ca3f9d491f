"""Rules that cannot all hold are refused by name, with what would mend them."""

import pytest

from assignment.cohort import Project
from assignment.method import ASSIGN
from assignment.solving.refusals import conflicts
from assignment.solving.run import run
from assignment.solving.translate import to_problem
from decisionsite.core.errors import InputError
from decisionsite.core.pipeline import check
from decisionsite.core.tables import Source
from tests.assignment.cohorts import cohort_of, quick, rule

THREE = ["A"] * 3
AT_LEAST_TWO = {"capacity": 3, "minimum": 2}
TEAM = {"capacity": 2, "minimum_if_open": 2}


def project(name, capacity, *workloads):
    return Project(name=name, capacity=capacity, supervisors=range(len(workloads)), workloads=workloads)


@pytest.mark.parametrize(
    ("cohort", "words"),
    [
        (cohort_of(THREE, [1, 0]), ["3 students but only 1 place.", "Add 2 places", "waiting list"]),
        (cohort_of(THREE, [9], projects=[project("P", 2, 1)]), ["only 2 places", "Add 1 place"]),
        (
            cohort_of(THREE, [1, 5], rules=[rule("pin", 0, "A", "grant"), rule("pin", 2, "A")]),
            ["(s0 and s2) can only go to A", "s0 is pinned to A (grant)", "Add 1 place"],
        ),
        (
            cohort_of(THREE, [1, 5], rules=[rule("pin", 1, "A"), rule("ban", 1, "A")]),
            ["left for s1", "s1 is pinned to A and s1 is banned from A"],
        ),
        (
            cohort_of(
                THREE,
                [1, {"capacity": 5, "programmes": [1]}],
                programmes=["Maths", "Physics"],
                student_programmes=[0, 0, 1],
            ),
            ["(s0 and s1) can only go to A", "Maths", "Add 1 place"],
        ),
        (
            cohort_of(
                THREE,
                [{"capacity": 5, "programmes": [1]}],
                programmes=["Maths", "Physics"],
                student_programmes=[0, 1, 1],
            ),
            ["No supervisor takes the programme Maths", "for s0."],
        ),
        (cohort_of(THREE, [AT_LEAST_TWO] * 2), ["A and B comes to 4 students", "Lower it by 1"]),
        (
            cohort_of(THREE, [AT_LEAST_TWO, 3], rules=[rule("ban", 0, "A"), rule("pin", 1, "B")]),
            ["only 1 can go", "s0 is banned from A and s1 is pinned to B", "Lower it by 1"],
        ),
        (
            cohort_of(["A"], [AT_LEAST_TWO], projects=[project("P", 1, 1)]),
            ["A has a minimum of 2 students but offers only 1 place"],
        ),
    ],
)
def test_a_conflict_is_found_before_the_run(cohort, words):
    (message,) = conflicts(cohort, quick(), to_problem(cohort, quick()))

    assert [word for word in words if word not in message] == []


def test_separate_conflicts_are_told_separately():
    cohort = cohort_of(
        ["A"] * 4, [1, 1, 9], rules=[rule("pin", number, "AABB"[number]) for number in range(4)]
    )

    first, second = conflicts(cohort, quick(), to_problem(cohort, quick()))

    assert "(s0 and s1) can only go to A" in first
    assert "(s2 and s3) can only go to B" in second


@pytest.mark.parametrize(
    ("cohort", "words"),
    [
        (cohort_of(THREE, [TEAM, TEAM]), "lower the minimum if open of [AB] by 1"),
        (
            cohort_of(["A"] * 2, [TEAM, 3], rules=[rule("pin", 0, "A"), rule("ban", 1, "A")]),
            "s0 is pinned to A and s1 is banned from A.*minimum if open of A by 1",
        ),
        (
            cohort_of(THREE, [1, 1], projects=[project("P", 3, 0.5, 0.3), project("Q", 3, 0.3, 1)]),
            r"raise the capacity of A by 0\.5",
        ),
    ],
)
def test_an_integer_program_names_the_smallest_change_that_mends_it(cohort, words):
    with pytest.raises(InputError, match=words):
        run(cohort, quick(), 0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"unlisted": 1}, "Make it 2 or more"),
        ({"solver": "annealing", "objective": "greedy"}, "annealing cannot pursue that aim"),
        ({"solver": "in-order", "evenness": 2}, "cannot give up distance"),
        ({"objective": "generous", "evenness": 2}, "only when the aim is the least total distance"),
        ({"end_temperature": 5}, "above the starting temperature"),
    ],
)
def test_options_that_cannot_be_honoured_are_refused_on_the_check_page(options, words):
    (error,) = check(ASSIGN, ASSIGN.examples[0].sources(), options).findings.errors

    assert words in error.message


@pytest.mark.parametrize(("capacity", "shortfalls"), [(b"1", 1), (b"2", 0), (b"few", 0)])
def test_a_shortfall_is_told_with_other_mistakes_if_the_places_can_be_counted(capacity, shortfalls):
    sources = {
        "choices": Source("choices.csv", b"student,choice 1\nAnn,Moss\nBo,Mose\n"),
        "supervisors": Source("supervisors.csv", b"supervisor,capacity\nMoss,%b\nReed,0\n" % capacity),
    }

    messages = " ".join(error.message for error in check(ASSIGN, sources, {}).findings.errors)

    assert "Mose" in messages
    assert messages.count("Too few places") == shortfalls


def test_too_few_places_is_refused_on_the_check_page_unless_students_may_wait():
    sources = {
        "choices": Source("choices.csv", b"student,choice 1\nAnn,Moss\nBo,Moss\n"),
        "supervisors": Source("supervisors.csv", b"supervisor,capacity\nMoss,1\n"),
    }

    assert "Add 1 place" in check(ASSIGN, sources, {}).findings.errors[0].message
    assert check(ASSIGN, sources, {"waiting_list": True}).findings.errors == []


def test_pins_to_the_only_supervisor_are_named_although_others_may_wait():
    cohort = cohort_of(THREE, [1], rules=[rule("pin", 0, "A"), rule("pin", 1, "A")])

    with pytest.raises(InputError, match=r"s0 is pinned to A and s1 is pinned to A. Add 1 place"):
        run(cohort, quick(waiting_list=True), 1)
