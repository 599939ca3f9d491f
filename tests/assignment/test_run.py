"""Whole runs, on cohorts too large for brute force and on cases worked by hand."""

import random

import numpy as np
import pytest

from assignment.cohort import Rule
from assignment.engine import certificate, flow
from assignment.engine.goals import goals
from assignment.engine.network import design, draw
from assignment.engine.program import _Program
from assignment.explain import explain
from assignment.options import AssignOptions
from assignment.result import Result
from assignment.solving.run import run
from assignment.solving.translate import to_problem
from decisionsite.core.errors import InputError
from tests.assignment.cohorts import cohort_of, example, quick, rule, shuffled

TEAMS = cohort_of(["A", "A", "B", "C"], [{"capacity": 3, "minimum_if_open": 2}] * 3)


def ruled_cohort(seed):
    """Sixty students, a third of them with a ban or a pin, so that the hubs share blocks."""
    rng, letters = random.Random(seed), "ABCDEFGHIJKLMNOP"
    lists = [dict.fromkeys(rng.choices(letters, [1 / n for n in range(1, 17)], k=3)) for _ in range(60)]
    rules = [rule("ban" if student > 2 else "pin", student, rng.choice(letters)) for student in range(20)]
    return cohort_of(lists, [rng.randint(3, 6) for _ in letters[1:]] + [15], rules=rules)


@pytest.mark.parametrize("objective", ["distance", "greedy", "generous"])
def test_stored_explanations_equal_a_run_with_the_student_pinned(objective):
    cohort, options = ruled_cohort(len(objective)), quick(objective=objective)
    result = run(cohort, options, 1)
    unstored = result.model_copy(update={"alternatives": None})
    possible = [(s, one) for s in range(60) for one in explain(result, s) if one.added_distance is not None]

    assert len(possible) > 20
    for student in range(60):
        stored, solved = (
            [(a.cause, a.added_distance, len(a.moves)) for a in explain(r, student)]
            for r in (result, unstored)
        )
        assert stored == solved
    for student, alternative in possible[::4]:
        pin = Rule(kind="pin", student=student, options=[alternative.option], target="")
        pinned = run(cohort.model_copy(update={"rules": [*cohort.rules, pin]}), options, 1)
        assert pinned.tally.total_distance == result.tally.total_distance + alternative.added_distance


@pytest.mark.parametrize("seed", range(3))
def test_many_rules_hold_in_any_order_of_rows(seed):
    cohort = ruled_cohort(seed)
    results = [run(one, quick(), seed) for one in (cohort, shuffled(cohort, seed))]

    first, second = (
        {
            student: r.cohort.option_names[option]
            for student, option in zip(r.cohort.students, r.placed, strict=True)
        }
        for r in results
    )

    assert first == second
    assert all((first[f"s{one.student}"] == one.target) == (one.kind == "pin") for one in cohort.rules)


def test_a_result_survives_storage_and_repeats():
    result = run(example(), AssignOptions(), 5)

    assert (
        Result.model_validate_json(result.model_dump_json()) == result == run(example(), AssignOptions(), 5)
    )
    assert result.chances.draws == 100
    assert sum(map(result.distance_of, range(200))) == result.tally.total_distance


def test_annealing_averages_within_half_a_percent_at_the_size_of_the_source():
    results = [run(example(), AssignOptions(draws=0), seed) for seed in range(200, 208)]

    excess = [
        result.comparison[1].tally.total_distance / result.tally.total_distance - 1 for result in results
    ]

    assert min(excess) >= 0
    assert np.mean(excess) < 0.005


def test_annealing_follows_its_schedule_and_restarts_keep_the_best():
    options = quick(solver="annealing", swaps=3000, start_temperature=3, end_temperature=0.5)
    once = run(example(), options, 0)
    often = run(example(), options.model_copy(update={"restarts": 8}), 0)

    assert (once.curve[-1].swaps, once.curve[0].temperature, once.curve[-1].temperature) == (3000, 3, 0.5)
    assert once.tally.total_distance == min(point.total_distance for point in once.curve)
    assert often.tally.total_distance < once.tally.total_distance
    assert (once.proof, once.chances) == ("none", None)
    assert {one.cause for student in range(200) for one in explain(once, student)} == {"solver"}


def test_working_down_the_list_serves_the_top_first_but_honours_a_pin():
    options = quick(solver="in-order")

    assert run(cohort_of(["AB", "AB", "AB"], [1, 1, 1]), options, 0).placed == [0, 1, 2]
    assert run(cohort_of(["AB", "AB", "C"], [1, 1, 1], rules=[rule("pin", 2, "A")]), options, 0).placed == [
        1,
        2,
        0,
    ]


def test_a_supervisor_without_places_keeps_their_rank():
    result = run(cohort_of(["AB"], [0, 1]), quick(), 0)

    assert (result.ranks, explain(result, 0)[0].cause) == ([2], "no places")
    assert [(place.supervisor, place.distance_saved) for place in result.extra_places] == [(0, 1)]


def test_evenness_has_its_price():
    result = run(cohort_of(["AB"] * 4, [4, 4]), quick(evenness=10), 0)

    prices = {trade.evenness: (trade.total_distance, trade.unevenness) for trade in result.trade_offs}

    assert result.tally.loads == [2, 2]
    assert (prices[0], prices[10]) == ((4, 0.5), (6, 0))


def test_previous_places_are_kept_only_when_asked():
    cohort = cohort_of(["A", "B"], [1, 1], previous=[1, 0])

    kept, fresh = (run(cohort, quick(disturb_few=few), 0) for few in (True, False))

    assert (kept.placed, kept.tally.moved, explain(kept, 0)[0].cause) == ([1, 0], 0, "moves")
    assert (fresh.placed, fresh.tally.moved) == ([0, 1], 2)


def test_at_the_time_limit_the_gap_is_reported_and_no_optimum_claimed(monkeypatch):
    minimise = _Program.minimise
    monkeypatch.setattr(_Program, "minimise", lambda *arguments: (minimise(*arguments)[0], 4.0))

    result = run(TEAMS, quick(), 0)

    assert (result.proof, result.gap.goal, result.gap.found, result.gap.bound) == ("none", "objective", 9, 4)
    assert {one.cause for student in range(4) for one in explain(result, student)} == {"time limit"}


def test_a_time_limit_before_any_assignment_is_a_refusal():
    with pytest.raises(InputError, match="Raise the limit"):
        run(TEAMS, quick(time_limit=1e-9), 0)


def test_the_certificate_rejects_a_worse_assignment():
    problem = to_problem(cohort_of(["AB", "BA"], [1, 1]), quick())
    network = draw(design(problem), 0)
    state, goal = flow.start(network), next(goals(problem, network))
    prices, _ = flow.minimise(network, state, goal.costs, goal.evenness, goal.finest)
    state.seats[:] += 1

    with pytest.raises(RuntimeError, match="proof"):
        certificate.certify(network, state, certificate.slack_of(network, state, goal, prices))
