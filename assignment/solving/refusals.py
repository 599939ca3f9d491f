"""Rules that cannot all hold, told by naming who and what is in conflict and what would mend it."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from assignment.cohort import Cohort, Rule
from assignment.engine.problem import Problem
from assignment.options import SOLVERS, AssignOptions
from assignment.solving.translate import open_to, rules_by_student, to_problem
from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.wording import counted, listed

MOST_MESSAGES = 200
"""Of one kind. Each takes a pass over the rules, and more would not be read."""
WAITING_LIST = "choose “Draw a waiting list if places run out”"


def conflicts(cohort: Cohort, options: AssignOptions, problem: Problem) -> list[str]:
    """Find all that stands in the way, short of solving an integer program."""
    stranded = list(islice(_without_options(cohort, problem), MOST_MESSAGES))
    found = [*stranded, *_minimums_out_of_reach(cohort, problem), *_shortfall(cohort, problem)]
    if not found and (not problem.pools.all() or problem.pinned.any() or problem.limits.minimums.any()):
        from assignment.solving.bottlenecks import bottlenecks

        found = list(islice(bottlenecks(cohort, problem), MOST_MESSAGES))
    return found + list(_beyond_the_solver(options, problem))


def too_few_places(cohort: Cohort, options: AssignOptions) -> list[str]:
    """Compare the numbers of students and places alone, in a cohort whose choices or rules have mistakes."""
    nothing: list[list[int]] = [[] for _ in cohort.students]
    unread = {"choices": nothing, "ranks": nothing, "rules": [], "student_programmes": [], "previous": None}
    return list(_shortfall(cohort, to_problem(cohort.model_copy(update=unread), options)))


def cannot_keep_previous(solver: str) -> str:
    return f"{SOLVERS[solver]} cannot keep students in their previous places."


def names_of(cohort: Cohort, students: Iterable[int]) -> str:
    return listed([cohort.names[student] for student in students])


def rules_keeping(cohort: Cohort, students: Ints, options: Bools) -> list[str]:
    """Name the rules that keep some of these students from some of these options."""
    concerned = set(students.tolist())
    programmes = {cohort.programme_of(student) for student in concerned}
    pins_and_bans = [
        f"{cohort.names[rule.student]} is {_rule_words(rule)}"
        for rule in cohort.rules
        if rule.student in concerned and _excludes(rule, options)
    ]
    return pins_and_bans + [
        f"not every supervisor takes the programme {name}"
        for programme, name in enumerate(cohort.programmes)
        if programme in programmes and (options & ~open_to(cohort, programme)).any()
    ]


def in_play(rules: Iterable[str]) -> str:
    """Make a sentence to follow another, or nothing."""
    distinct = list(dict.fromkeys(rules))
    return f" The rules in play: {listed(distinct)}." if distinct else ""


def _excludes(rule: Rule, options: Bools) -> bool:
    named = int(options[rule.options].sum())
    # Where there is no other option, a pin still keeps a student off the waiting list.
    return named > 0 if rule.kind == "ban" else named < int(options.sum()) or not options.any()


def _rule_words(rule: Rule) -> str:
    reason = f" ({rule.reason})" if rule.reason else ""
    return f"{'pinned to' if rule.kind == 'pin' else 'banned from'} {rule.target}{reason}"


def _without_options(cohort: Cohort, problem: Problem) -> Iterator[str]:
    stranded = np.flatnonzero(problem.pools.sum(axis=1)[problem.pool_of] == 0)
    ruled, everything = rules_by_student(cohort), np.ones(problem.option_count, dtype=np.bool_)
    by_programme: dict[int | None, list[int]] = {}
    for student in stranded.tolist():
        if student in ruled:
            rules = in_play(rules_keeping(cohort, np.array([student]), everything))
            yield f"No {cohort.option_noun} is left for {cohort.names[student]}.{rules} Remove one of them."
        else:
            by_programme.setdefault(cohort.programme_of(student), []).append(student)
    for programme, students in by_programme.items():
        assert programme is not None
        yield (
            f"No {cohort.option_noun} takes the programme {cohort.programmes[programme]}, so none is left "
            f"for {names_of(cohort, students)}. Add it to a supervisor’s programmes."
        )


def _minimums_out_of_reach(cohort: Cohort, problem: Problem) -> Iterator[str]:
    shares, places = problem.shares, problem.limits.places
    offered = np.bincount(shares.supervisors, problem.projects.capacities[shares.options], len(places))
    for supervisor, most in zip(cohort.supervisors, np.minimum(offered, places).tolist(), strict=True):
        if supervisor.minimum > most:
            yield (
                f"{supervisor.name} has a minimum of {counted(supervisor.minimum, 'student')} but offers "
                f"only {counted(most, 'place')}. Lower the minimum or add places."
            )


def _shortfall(cohort: Cohort, problem: Problem) -> Iterator[str]:
    short = problem.student_count - problem.places
    if short > 0 and not problem.waiting_list:
        at_most, at_least = ("at most ", "at least ") if problem.has_workloads else ("only ", "")
        both = ", counting both the projects’ and the supervisors’ limits" if cohort.projects else ""
        yield (
            f"Too few places: {counted(problem.student_count, 'student')} but {at_most}"
            f"{counted(problem.places, 'place')}{both}. Add {at_least}{counted(short, 'place')}, "
            f"or {WAITING_LIST}."
        )


def _beyond_the_solver(options: AssignOptions, problem: Problem) -> Iterator[str]:
    if options.solver == "exact":
        return
    name, remedy = SOLVERS[options.solver], f"Choose the method “{SOLVERS['exact']}”"
    if problem.previous is not None:
        yield f"{cannot_keep_previous(options.solver)} {remedy}, or turn off “Disturb as few as possible”."
    if options.objective != "distance":
        yield f"{name} cannot pursue that aim. {remedy}, or aim for the least total distance."
    if options.evenness:
        yield f"{name} cannot give up distance for even loads. {remedy}, or give up 0."
