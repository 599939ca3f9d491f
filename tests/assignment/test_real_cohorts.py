"""Real allocations, against totals and profiles that other programs found."""

import csv

import pytest

from assignment.engine import exact
from assignment.engine.goals import goals
from assignment.engine.network import design, draw
from assignment.method import ASSIGN
from assignment.options import AssignOptions
from assignment.solving.tally import tally
from assignment.solving.translate import to_problem
from decisionsite.core.pipeline import check
from decisionsite.core.tables import Source


@pytest.mark.parametrize("objective", ["distance", "greedy", "generous"])
def test_every_total_and_profile_is_met(reference_data, objective):
    folder = reference_data / "cohorts"
    expected, found = {}, {}
    for row in csv.DictReader((folder / "expected.csv").read_text().splitlines()):
        name = row["cohort"]
        if objective == "distance":
            expected[name], found[name] = (
                int(row["total distance"]),
                solve(folder / name, objective).total_distance,
            )
        elif row["listed"]:
            expected[name] = row[f"{objective} profile"]
            counts = solve(folder / name, objective).by_rank
            while not counts[-1]:
                counts.pop()
            found[name] = " ".join(map(str, counts))

    assert expected
    assert found == expected


def solve(folder, objective):
    checked = check(
        ASSIGN, {path.stem: Source(path.name, path.read_bytes()) for path in folder.glob("*.csv")}, {}
    )
    checked.findings.refuse_if_any()
    problem = to_problem(checked.problem, AssignOptions(objective=objective))
    network = draw(design(problem), 0)
    return tally(problem, exact.solve(problem, network, goals(problem, network)).placed)
