"""Thesis assignment as a method of the site and the command."""

from pathlib import Path

from assignment.cohort import Cohort, Supervisor
from assignment.intake import INPUTS, read_cohort
from assignment.options import AssignOptions
from assignment.report import detail, preview, report
from assignment.result import Result
from assignment.solving.refusals import conflicts, too_few_places
from assignment.solving.translate import to_problem
from decisionsite.core.errors import Findings, Issue
from decisionsite.core.method import Example, Method
from decisionsite.core.progress import Progress, unwatched
from decisionsite.core.tables import Inputs

EXAMPLES = Path(__file__).parent / "examples"


def read(inputs: Inputs, options: AssignOptions, findings: Findings) -> Cohort:
    cohort = read_cohort(inputs, findings)
    faulty = {issue.input for issue in findings.errors}
    if not faulty:
        found = conflicts(cohort, options, to_problem(cohort, options))
    else:
        # Rules can be weighed only once all are understood, but the places may still be countable.
        found = [] if faulty & {"supervisors", "projects"} else too_few_places(cohort, options)
    findings.errors += [Issue(message=message) for message in found]
    return cohort


def run(cohort: Cohort, options: AssignOptions, seed: int, progress: Progress = unwatched) -> Result:
    from assignment.solving import run

    return run.run(cohort, options, seed, progress)


def warm_up() -> Result:
    names = ["A", "B", "C"]
    cohort = Cohort(
        students=names,
        names=names,
        choices=[[0, 1]] * 3,
        ranks=[[1, 2]] * 3,
        supervisors=[Supervisor(name=name, capacity=2) for name in names],
    )
    return run(cohort, AssignOptions(draws=1), seed=0)


ASSIGN = Method(
    key="assign",
    title="Thesis assignment",
    inputs=INPUTS,
    options=AssignOptions,
    result=Result,
    examples=[
        Example(
            "cohort",
            "200 students, 20 supervisors, two choices each",
            {"choices": EXAMPLES / "choices.csv", "supervisors": EXAMPLES / "supervisors.csv"},
        )
    ],
    read=read,
    preview=preview,
    run=run,
    report=report,
    detail=detail,
    warm_up=warm_up,
    quick=True,
)
