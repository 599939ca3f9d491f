"""What the analyses beside a result may cost. Sizes decide, not the clock, so that a seed repeats a run."""

from assignment.engine.network import Blueprint

FLOW_BUDGET = 6_000_000
"""Arcs and links that one analysis may solve over: about half a second."""
PROGRAM_BUDGET = 8_000
"""The same for integer programs, which take several hundred times as long for each."""
MOST_COSTS = 10_000_000
"""The size of the largest table of costs that the search for cheapest cycles may keep."""
MOST_EXPLAINED = 5_000
"""For more students, storing all their explanations would double the size of a result."""
MOST_STEPS = 30_000_000
"""Edges that the search for all students' cheapest cycles may follow."""


def size_of(blueprint: Blueprint) -> int:
    return len(blueprint.arcs.heads) + len(blueprint.links.heads)


def goal_count(blueprint: Blueprint) -> int:
    """Count the goals, at most."""
    problem = blueprint.problem
    objective = 1 if problem.objective == "distance" else max(problem.highest_rank, 1)
    return 2 * problem.waiting_list + (problem.previous is not None) + objective + 1


def affordable_solves(blueprint: Blueprint) -> int:
    budget = FLOW_BUDGET if blueprint.problem.is_flow else PROGRAM_BUDGET
    return 2 * budget // (size_of(blueprint) * goal_count(blueprint))
