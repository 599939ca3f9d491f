"""The two methods: learn a rule from examples, and sort new cases by one."""

from pathlib import Path

import sorting
from decisionsite.core.errors import Findings
from decisionsite.core.method import Example, Method
from decisionsite.core.progress import Progress
from decisionsite.core.tables import Inputs
from sorting.explain import sort
from sorting.intake import inputs
from sorting.intake.alternatives import Application, read_application
from sorting.intake.doubts import doubts, misspellings
from sorting.intake.examples import LearningSet, read_examples
from sorting.options import ApplyOptions, LearnOptions
from sorting.report import applied, cases, learned
from sorting.result import Learned, Sorted

EXAMPLES = Path(__file__).parent / "examples"
LARGEST = {"exact": 40_000, "population": 200_000}
"""The most examples x criteria x boundaries that the slow learners take."""


def _read_examples(given: Inputs, options: LearnOptions, findings: Findings) -> LearningSet:
    table, examples = given.tables["examples"], read_examples(given.tables, findings)
    size = len(examples.criteria) * (len(examples.categories) - 1)
    if options.learner in LARGEST and len(table) > (most := LARGEST[options.learner] // size):
        message = (
            f"With these criteria and categories, the {options.learner} learner takes at most {most:,} "
            "examples. Choose the fast one."
        )
        findings.errors.append(table.issue(message))
    findings.errors += misspellings(table, examples)
    findings.warnings += doubts(table, examples)
    return examples


def _learn(examples: LearningSet, options: LearnOptions, seed: int, progress: Progress) -> Learned:
    from sorting.study import study  # It loads numba, which pages and --help can do without.

    return study(examples, options, seed, progress)


def _read_application(given: Inputs, options: ApplyOptions, findings: Findings) -> Application:
    return read_application(given.tables, findings)


def _apply(application: Application, options: ApplyOptions, seed: int, progress: Progress) -> Sorted:
    return sort(application.model, application.alternatives)


LEARN = Method(
    key="sort-learn",
    title="Learn a sorting rule",
    inputs=[inputs.EXAMPLES, inputs.CRITERIA],
    options=LearnOptions,
    result=Learned,
    examples=[
        Example(
            "hotels",
            "120 hotels, judged Bad, Fair or Good",
            {"examples": EXAMPLES / "hotels.csv", "criteria": EXAMPLES / "hotel-criteria.csv"},
        )
    ],
    read=_read_examples,
    preview=learned.preview,
    run=_learn,
    report=learned.report,
    detail=cases.detail,
    warm_up=lambda: sorting.learn([[0], [1]], [0, 1], veto="none", seed=0),
)
APPLY = Method(
    key="sort-apply",
    title="Sort new cases by a rule",
    inputs=[inputs.MODEL, inputs.ALTERNATIVES],
    options=ApplyOptions,
    result=Sorted,
    examples=[
        Example(
            "hotels",
            "12 new hotels and a typed rule",
            {"model": EXAMPLES / "hotel-rule.csv", "alternatives": EXAMPLES / "new-hotels.csv"},
        )
    ],
    read=_read_application,
    preview=applied.preview,
    run=_apply,
    report=applied.report,
    detail=cases.detail,
    quick=True,
)
