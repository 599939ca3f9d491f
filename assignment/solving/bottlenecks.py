"""The conflicts that only a solver finds: a cut that the flow cannot cross, or rules that must bend."""

from collections.abc import Iterator

import numpy as np

from assignment.cohort import Cohort
from assignment.engine import exact
from assignment.engine.network import Blueprint, Network, design, draw
from assignment.engine.problem import Problem
from assignment.engine.solution import CrowdedError
from assignment.solving.refusals import WAITING_LIST, in_play, names_of, rules_keeping
from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.wording import counted, listed


def bottlenecks(cohort: Cohort, problem: Problem) -> Iterator[str]:
    blueprint = design(problem)
    network = draw(blueprint, 0)
    try:
        exact.solve_flow(network, exact.no_goal(network))
    except CrowdedError as error:
        if error.nodes[network.sink]:
            yield _unfilled(cohort, blueprint, ~error.nodes)
        else:
            yield from _overfull(cohort, blueprint, error.nodes)


def breaches(cohort: Cohort, problem: Problem, network: Network, seconds: float) -> list[str]:
    """Explain an integer program that has no solution, by the smallest changes that would give it one."""
    from assignment.engine.program import least_breaches

    placed, found = least_breaches(problem, network, seconds)
    changes, concerned = [], np.zeros(problem.option_count, dtype=np.bool_)
    for kind, subject, amount in found:
        if kind == "project minimum if open":
            name, concerned[subject] = cohort.projects[subject].name, True
        else:
            name = cohort.supervisors[subject].name
            concerned[problem.shares.options[problem.shares.supervisors == subject]] = True
        verb = "raise" if kind == "capacity" else "lower"
        changes.append(f"{verb} the {kind.removeprefix('project ')} of {name} by {amount:g}")
    there = np.isin(placed, np.flatnonzero(concerned))
    students, others = np.flatnonzero(there), np.flatnonzero(~there)
    rules = in_play(rules_keeping(cohort, students, ~concerned) + rules_keeping(cohort, others, concerned))
    who = f" That would place {names_of(cohort, students)} there." if len(students) else ""
    all_could_wait = not (problem.pinned.any() or problem.supervisors.minimums.any())
    wait = f" Or {WAITING_LIST}." if all_could_wait else ""
    return [
        f"No assignment keeps every capacity and minimum at once.{rules} "
        f"The smallest change that mends it is to {listed(changes, most=50)}.{who}{wait}"
    ]


def _overfull(cohort: Cohort, blueprint: Blueprint, crowded: Bools) -> Iterator[str]:
    """Describe each group of students who can only go to places that are too few for them."""
    problem, arcs, links = blueprint.problem, blueprint.arcs, blueprint.links
    trapped = np.bincount(arcs.students[~crowded[arcs.heads]], minlength=problem.student_count) == 0
    to_hubs = np.flatnonzero(trapped[arcs.students] & (arcs.heads > blueprint.nodes.sink))
    inner = crowded[links.tails] & crowded[links.heads]
    groups = _components(len(crowded), links.tails[inner], links.heads[inner])
    exits = np.flatnonzero(crowded[links.tails] & ~crowded[links.heads])
    for group in np.unique(groups[arcs.heads[to_hubs]]):
        students = arcs.students[to_hubs[groups[arcs.heads[to_hubs]] == group]]
        full = exits[groups[links.tails[exits]] == group]
        places = int(links.highs[full].sum())
        if len(students) <= places:
            continue
        rules = in_play(rules_keeping(cohort, students, groups[: problem.option_count] != group))
        wait = f", or {WAITING_LIST}" if problem.pinned[students].sum() <= places else ""
        yield (
            f"{counted(len(students), 'student')} ({names_of(cohort, students)}) can only go to "
            f"{_node_names(cohort, blueprint, links.tails[full])}, with room for {places:,}.{rules} "
            f"Add {counted(len(students) - places, 'place')} there, or ease those rules{wait}."
        )


def _unfilled(cohort: Cohort, blueprint: Blueprint, starved: Bools) -> str:
    """Describe the minimums that too few students can reach."""
    problem, arcs, links = blueprint.problem, blueprint.arcs, blueprint.links
    able = np.bincount(arcs.students[starved[arcs.heads]], minlength=problem.student_count) > 0
    needy = np.flatnonzero(starved[links.tails] & (links.lows > 0))
    needed = int(links.lows[needy].sum())
    most = int(able.sum() + links.highs[~starved[links.tails] & starved[links.heads]].sum())
    rules = in_play(rules_keeping(cohort, np.flatnonzero(~able), starved[: problem.option_count]))
    return (
        f"The minimum for {_node_names(cohort, blueprint, links.tails[needy])} comes to "
        f"{counted(needed, 'student')}, but only {most:,} can go there.{rules} "
        f"Lower it by {needed - most:,}{', or ease those rules' if rules else ''}."
    )


def _node_names(cohort: Cohort, blueprint: Blueprint, nodes: Ints) -> str:
    options, first = cohort.option_names, blueprint.nodes.supervisors.start
    return listed(
        [options[node] if node < len(options) else cohort.supervisors[node - first].name for node in nodes]
    )


def _components(count: int, tails: Ints, heads: Ints) -> Ints:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(tails)), (tails.astype(np.int32), heads.astype(np.int32))), (count, count))
    return np.asarray(connected_components(graph, directed=False)[1])
