"""Random small cohorts with all rules mixed, against a search of every assignment."""

from functools import cache

import pytest

from assignment.explain import explain
from assignment.solving.run import run
from decisionsite.core.errors import InputError
from tests.assignment.brute_force import BruteForce
from tests.assignment.cohorts import random_case, shuffled

CASES = [(seed, True) for seed in range(120)] + [(seed, False) for seed in range(25)]
cases = pytest.mark.parametrize(("seed", "flow"), CASES)


def run_or_none(cohort, options, seed):
    try:
        return run(cohort, options, seed)
    except InputError:
        return None


@cache
def solved(seed, flow):
    cohort, options = random_case(seed, flow)
    brute = BruteForce(cohort, options, seed)
    return run_or_none(cohort, options, seed), brute, brute.plans()


def test_the_cases_are_mostly_solvable_and_sometimes_not():
    assert 0.5 < sum(bool(solved(seed, True)[2]) for seed in range(40)) / 40 < 0.9


@cases
def test_the_result_is_the_best_assignment_or_a_refusal_when_there_is_none(seed, flow):
    result, brute, plans = solved(seed, flow)

    assert bool(result) == bool(plans)
    if result:
        assert tuple(result.placed) in plans
        assert brute.key(result.placed) == min(map(brute.key, plans))
        assert result.tally.total_distance == brute.distance(result.placed)
        assert result.ranks == [brute.rank(*pair) or None for pair in enumerate(result.placed)]
        assert result.waiting == [student for student in brute.line if result.placed[student] is None]
        assert result.proof == ("certificate" if flow else "search")


@cases
def test_every_explanation_is_the_best_assignment_that_grants_the_wish(seed, flow):
    result, brute, plans = solved(seed, flow)
    for student, place in enumerate(result.placed if result else []):
        own_rank = brute.rank(student, place) or 99
        wishes = [one for one in result.cohort.choices[student] if brute.rank(student, one) < own_rank]
        stored = explain(result, student)
        on_request = explain(result.model_copy(update={"alternatives": None}), student) if flow else []

        assert [alternative.option for alternative in stored] == wishes
        for alternative in stored + on_request:
            check_alternative(result, brute, plans, student, alternative)


def check_alternative(result, brute, plans, student, alternative):
    granting = [plan for plan in plans if plan[student] == alternative.option]
    if not granting:
        own_rule = alternative.option not in brute.open_to(student)
        assert alternative.cause in (("pin", "ban", "programme") if own_rule else ("no places", "rules"))
        return
    plan = list(result.placed)
    plan[student] = alternative.option
    for move in alternative.moves:
        assert plan[move.student] == move.source != move.target
        plan[move.student] = move.target

    def merit(plan):
        # An integer program looks at evenness only where nothing else tells the plans apart.
        key, brief = (
            brute.key(plan),
            result.proof == "search" and alternative.cause not in ("evenness", "draw"),
        )
        return key[: -1 if brief else None], sum(
            old != new for old, new in zip(result.placed, plan, strict=True)
        )

    assert tuple(plan) in granting
    assert merit(plan) == min(map(merit, granting))
    assert alternative.added_distance == brute.distance(plan) - result.tally.total_distance
    before, after = brute.goals(result.placed), brute.goals(plan)
    cause = next((goal for goal in before if before[goal] != after[goal]), "draw")
    traded = cause == "objective" and result.options.evenness and alternative.added_distance <= 0
    assert alternative.cause == ("evenness" if traded else cause)


@cases
def test_extra_places_gain_what_a_raised_capacity_gains(seed, flow):
    result, _, plans = solved(seed, flow)
    if not result:
        return
    options = result.options.model_copy(update={"evenness": 0})
    plain = BruteForce(result.cohort, options, seed)
    best = min(plans, key=plain.key)
    found = {place.supervisor: place for place in result.extra_places}
    for number, supervisor in enumerate(result.cohort.supervisors):
        supervisors = list(result.cohort.supervisors)
        supervisors[number] = supervisor.model_copy(update={"capacity": supervisor.capacity + 1})
        roomier = BruteForce(result.cohort.model_copy(update={"supervisors": supervisors}), options, seed)
        better = min(roomier.plans(), key=roomier.key)

        assert (number in found) == (roomier.key(better)[:-1] < plain.key(best)[:-1])
        if number in found:
            assert found[number].distance_saved == plain.distance(best) - plain.distance(better)
            assert found[number].fewer_waiting == best.count(None) - better.count(None)
            assert found[number].fewer_moved == plain.goals(best)["moves"] - roomier.goals(better)["moves"]


@cases
def test_the_order_of_rows_never_matters(seed, flow):
    result, brute, _ = solved(seed, flow)
    again = run_or_none(shuffled(brute.cohort, seed), brute.options, seed)

    assert (result and by_name(result)) == (again and by_name(again))


def by_name(result):
    names = result.cohort.option_names
    places = [None if option is None else names[option] for option in result.placed]
    annealed = [point.total_distance for point in result.curve]
    return dict(zip(result.cohort.students, places, strict=True)), annealed


@pytest.mark.parametrize("solver", ["annealing", "in-order"])
@pytest.mark.parametrize(("seed", "flow"), CASES[::3])
def test_the_simpler_solvers_keep_every_rule_or_say_that_they_cannot(seed, flow, solver):
    result, brute, _ = solved(seed, flow)
    if not result:
        return
    options = result.options.model_copy(update={"solver": solver})
    attempt = next(attempt for attempt in result.comparison if attempt.solver == solver)
    chosen = run_or_none(result.cohort, options, seed)

    if chosen:
        assert brute.allows(chosen.placed)
        assert chosen.tally == attempt.tally
    else:
        assert "cannot" in attempt.reason
        assert solver == "in-order" or result.cohort.previous
