"""How options relate to supervisors, and how a place is put into words."""

from assignment.cohort import Cohort
from assignment.result import Result
from decisionsite.core.wording import ordinal

WAITING = "Waiting list"
UNLISTED = "Not on their list"
MOST_BARS = 50
"""A chart of more supervisors than this shows only so many. Its section's table has them all."""


def shares(cohort: Cohort) -> list[list[tuple[int, float]]]:
    return list(map(cohort.shares_of, range(len(cohort.projects or cohort.supervisors))))


def supervisor_names(cohort: Cohort) -> list[str]:
    """Name each option's supervisors."""
    return ["|".join(cohort.supervisors[index].name for index, _ in option) for option in shares(cohort)]


def has_workloads(cohort: Cohort) -> bool:
    return any(workload != 1 for project in cohort.projects for workload in project.workloads)


def has_rules(cohort: Cohort) -> bool:
    """Tell whether anything but the places limits the assignment."""
    return (
        bool(cohort.rules)
        or any(one.minimum or one.minimum_if_open or one.programmes for one in cohort.supervisors)
        or any(project.minimum_if_open for project in cohort.projects)
    )


def is_repair(result: Result) -> bool:
    return result.options.disturb_few and result.cohort.previous is not None


def load_unit(cohort: Cohort) -> str:
    return "Students × workload" if has_workloads(cohort) else "Students"


def load_format(unit: str) -> str:
    """Keep half students off an axis."""
    return ",d" if unit == "Students" else ""


def tidy(number: float) -> float:
    """Write 3.0 as 3, and hide what adding fractions leaves in the last digits."""
    rounded = round(number, 6)
    return int(rounded) if rounded == int(rounded) else rounded


def choice_name(rank: int) -> str:
    return f"{ordinal(rank)} choice"


def places_in_line(result: Result) -> dict[int, int]:
    return {student: position for position, student in enumerate(result.waiting, start=1)}


def outcome_name(result: Result, student: int) -> str:
    if result.placed[student] is None:
        return WAITING
    rank = result.ranks[student]
    return choice_name(rank) if rank else UNLISTED
