"""Why a student did not get a better choice."""

from collections.abc import Sequence

from assignment.cohort import Cohort, Rule
from assignment.result import Alternative, Cause, Result


def explain(result: Result, student: int) -> list[Alternative]:
    """Account for each choice that the student ranked above their place, best first.

    Where the result does not hold the answer, this solves again, for a few seconds at most.
    """
    if result.alternatives is not None:
        return result.alternatives[student]
    cohort, unsettled = result.cohort, _unsettled(result)
    rules = [rule for rule in cohort.rules if rule.student == student]
    wishes = better_choices(cohort, student, result.placed[student])
    answers = {
        option: Alternative(option=option, rank=rank, cause=cause)
        for option, rank in wishes
        if (cause := obstacle(cohort, student, option, rules) or unsettled)
    }
    if open_wishes := [wish for wish in wishes if wish[0] not in answers]:
        from assignment.solving.alternatives import by_solving

        answers |= {answer.option: answer for answer in by_solving(result, student, open_wishes)}
    return [answers[option] for option, _ in wishes]


def better_choices(cohort: Cohort, student: int, place: int | None) -> list[tuple[int, int]]:
    """List the options that a student ranked above a place, with their ranks."""
    options, ranks = cohort.choices[student], cohort.ranks[student]
    count = ranks.index(ranks[options.index(place)]) if place in options else len(options)
    return list(zip(options[:count], ranks[:count], strict=True))


def obstacle(cohort: Cohort, student: int, option: int, rules: Sequence[Rule]) -> Cause | None:
    """Name what denies a student an option whatever the others get, given the student's own rules."""
    for rule in rules:
        if (option in rule.options) == (rule.kind == "ban"):
            return rule.kind
    project = cohort.projects[option] if cohort.projects else None
    supervisors = [(cohort.supervisors[index], workload) for index, workload in cohort.shares_of(option)]
    if not all(one.takes(cohort.programme_of(student)) for one, _ in supervisors):
        return "programme"
    if (project and project.capacity == 0) or any(one.capacity < workload for one, workload in supervisors):
        return "no places"
    return None


def _unsettled(result: Result) -> Cause | None:
    """A result that is not the best cannot be explained by what would be worse."""
    if result.options.solver != "exact":
        return "solver"
    return "time limit" if result.gap and result.gap.goal != "evenness" else None
