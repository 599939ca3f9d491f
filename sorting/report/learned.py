"""The check page and the result of learning a rule."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from decisionsite.core.report import Block, Cell, DataTable, Figure, Report, Section
from decisionsite.core.wording import counted, listed
from sorting.engine.diagnosis import correlation
from sorting.explain import Explainer
from sorting.intake.examples import LearningSet
from sorting.options import LearnOptions
from sorting.report import cases, rule, trust
from sorting.result import Learned


def preview(examples: LearningSet, options: LearnOptions) -> Report:
    sizes = np.bincount(examples.given, minlength=len(examples.categories))
    counts = zip(examples.categories, sizes.tolist(), strict=True)
    rows = [
        (
            criterion.name,
            " < ".join(criterion.levels) or ("less" if criterion.direction == "min" else "more"),
            criterion.text(scores.min()),
            criterion.text(scores.max()),
            _agreement(correlation(scores, examples.given), len(scores)),
            "proposed" if criterion.name in examples.proposed else "as you said",
        )
        for criterion, scores in zip(examples.criteria, examples.scores.T, strict=True)
    ]
    columns = ["criterion", "better is", "worst seen", "best seen", "the examples", "direction is"]
    note = "If one is wrong, correct it in the criteria table at the foot of this page."
    return Report(
        f"{counted(len(examples.names), 'example')} on {counted(len(rows), 'criterion', 'criteria')}. "
        f"From worst to best, the categories are {listed(examples.categories)}.",
        figures=[Figure(f"In category {name}", f"{size:,}") for name, size in counts],
        sections=[
            Section(
                "Which way is better?",
                [DataTable("directions", "Each criterion, as it was understood", columns, rows, note=note)],
            )
        ],
    )


def _agreement(correlation: float, size: int) -> str:
    if abs(correlation) * size**0.5 < 1.5:
        return "do not tell"
    return "disagree" if correlation < 0 else "agree strongly" if correlation > 0.4 else "agree"


def report(result: Learned) -> Report:
    explainer = Explainer(result.model, result.scores())
    given = np.array(result.alternatives.given)
    wrong = np.flatnonzero(given != result.assigned).tolist()
    columns = cases.case_columns(result, explainer)
    return Report(
        f"Expect this rule to sort about {result.cross_validated:.0%} of new cases as you would.",
        _figures(result, len(wrong)),
        [
            *rule.sections(explainer),
            Section(
                "Where the rule disagrees with you",
                [trust.confusion_chart(result), _disagreements(columns, wrong)],
            ),
            trust.section(result),
            Section(
                "All examples", [cases.assignments("Each example, with its reasons", columns, folded=True)]
            ),
        ],
        files=rule.model_files(explainer),
        next_steps=[rule.SORT_NEW_CASES],
    )


def _figures(result: Learned, errors: int) -> list[Figure]:
    size = len(result.assigned)
    commonest = max(Counter(result.alternatives.given).values()) / size
    figures = [
        Figure(
            "Accuracy on new cases",
            f"{result.cross_validated:.1%}",
            f"cross-validated; the commonest category alone gives {commonest:.0%}",
        ),
        Figure("Accuracy on your examples", f"{1 - errors / size:.1%}", f"{size - errors:,} of {size:,}"),
        Figure(
            "AUC on your examples",
            "undefined" if result.auc is None else f"{result.auc:.3f}",
            "1 ranks them perfectly, and 0.5 by chance",
        ),
    ]
    if result.fewest_errors is not None:
        gap = errors - result.fewest_errors
        note = (
            "time ran out; a better rule is not ruled out"
            if gap
            else "proven: no rule of this kind fits better"
        )
        figures.append(Figure("Gap to the best possible", counted(gap, "example"), note))
    return figures


def _disagreements(columns: dict[str, Sequence[Cell]], wrong: list[int]) -> Block:
    if not wrong:
        return "The rule agrees with every example."
    return DataTable.of_columns(
        "disagreements",
        f"{counted(len(wrong), 'example')} that the rule sorts differently",
        {name: [cells[row] for row in wrong] for name, cells in columns.items()},
        details=[str(row + 1) for row in wrong],
        note="Each is a slip in the table, or was judged on something that the rule does not capture.",
    )
