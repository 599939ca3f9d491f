"""Assignment inputs at the usual size and ten times that, for ``benchmarks.everything``."""

from assignment import assign
from benchmarks.assignment_cohorts import zipf_cohort
from benchmarks.timing import Case

RANKS = 3


def assigning(scale: int) -> Case:
    choices, capacities = zipf_cohort(200 * scale, RANKS, spare=0.1, seed=41)
    lists = [["student", *(f"choice {rank + 1}" for rank in range(RANKS))]]
    lists += [[f"Student {row}", *(f"Dr {one}" for one in own)] for row, own in enumerate(choices)]
    places = [["supervisor", "capacity"], *([f"Dr {one}", str(most)] for one, most in enumerate(capacities))]
    files = {"choices": lists, "supervisors": places}
    return Case(
        f"{len(choices):,} students, {len(capacities)} supervisors",
        {key: "\n".join(map(",".join, rows)).encode() for key, rows in files.items()},
        function=lambda: assign(choices, capacities, seed=0),
    )


CASES = {"assign": assigning}
