"""What the draw promises."""

import numpy as np
import pytest

from assignment.solving.run import run
from tests.assignment.cohorts import cohort_of, example, quick


def shares_over_seeds(cohort, options, seeds):
    """Give students x (options, then waiting)."""
    count = len(cohort.supervisors)
    results = (run(cohort, options, seed) for seed in range(seeds))
    return np.eye(count + 1)[[[count if o is None else o for o in r.placed] for r in results]].mean(axis=0)


@pytest.mark.parametrize("solver", ["exact", "annealing"])
def test_students_with_the_same_list_share_listed_and_unlisted_places_and_the_wait(solver):
    shares = shares_over_seeds(cohort_of(["A"] * 4, [1, 1, 1]), quick(solver=solver, waiting_list=True), 200)

    assert shares == pytest.approx(np.full((4, 4), 0.25), abs=0.1)


def test_an_integer_program_favours_no_row():
    cohort = cohort_of(["A"] * 4, [{"capacity": 2, "minimum_if_open": 2}] * 2)

    shares = shares_over_seeds(cohort, quick(), 40)

    assert shares[:, 0] == pytest.approx([0.5] * 4, abs=0.25)


def test_who_waits_does_not_depend_on_what_they_chose():
    options = quick(waiting_list=True)
    for seed in range(10):
        crowding, spread = (run(cohort_of(lists, [1, 2]), options, seed) for lists in ("AAAAA", "ABBAB"))

        assert len(spread.waiting) == 2
        assert crowding.waiting == spread.waiting


@pytest.mark.parametrize(
    "options", [{}, {"solver": "annealing", "swaps": 1}, {"solver": "in-order"}, {"objective": "generous"}]
)
def test_a_student_without_choices_never_takes_a_place_that_a_chooser_wanted(options):
    for seed in range(10):
        assert run(cohort_of(["", "AB", "", "BA"], [1, 1, 2]), quick(**options), seed).placed[::2] == [2, 2]


def test_a_student_without_choices_waits_first():
    for seed in range(10):
        assert run(cohort_of(["", "A", "A"], [1, 1]), quick(waiting_list=True), seed).waiting == [0]


def test_a_late_student_moves_few_others_under_the_same_draw():
    whole = example()
    columns = ("students", "names", "choices", "ranks")
    early = whole.model_copy(update={column: getattr(whole, column)[:-1] for column in columns})

    pairs = [(run(early, quick(), seed).placed, run(whole, quick(), seed).placed[:-1]) for seed in range(10)]

    assert np.mean([np.not_equal(*pair).sum() for pair in pairs]) < 6


def test_chances_are_the_shares_of_real_draws():
    cohort = cohort_of(["AB", "AB", "AC", "A", "A", "B"], [2, 2, 1, 1])
    real = shares_over_seeds(cohort, quick(), 200)

    chances = run(cohort, quick(draws=400), 0).chances

    assert chances.choices[0] == chances.choices[1]
    for student, options in enumerate(cohort.choices):
        assert chances.choices[student] == pytest.approx(real[student, options], abs=0.12)
        assert sum(chances.choices[student]) + chances.unlisted[student] == pytest.approx(1, abs=0.001)
