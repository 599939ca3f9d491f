"""Warn of what will keep a rule from fitting, and of what was assumed."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from decisionsite.core.cells import name_key, parse_number
from decisionsite.core.errors import Issue, Suggestion
from decisionsite.core.tables import Table
from decisionsite.core.wording import counted, listed
from sorting.engine import diagnosis
from sorting.intake.examples import LearningSet
from sorting.intake.scales import CATEGORY

MOST_SHOWN = 3
SHORTEST_WORD = 4
LEAST_NUMBERED = 10


def doubts(table: Table, examples: LearningSet) -> Iterator[Issue]:
    yield from _assumptions(examples)
    yield from _odd_criteria(table, examples)
    yield from _contradictions(table, examples)


def _assumptions(examples: LearningSet) -> Iterator[Issue]:
    """Name each proposal that goes beyond “a higher number is better”."""
    proposed = [criterion for criterion in examples.criteria if criterion.name in examples.proposed]
    assumed = [f"{each.name} runs {' < '.join(each.levels)}" for each in proposed if each.levels]
    if falling := [criterion.name for criterion in proposed if criterion.direction == "min"]:
        assumed.insert(0, f"less is better for {listed(falling, most=len(falling))}")
    if CATEGORY in examples.proposed and (assumed or None in map(parse_number, examples.categories)):
        assumed.append(f"the categories run {' < '.join(examples.categories)}")
    if assumed:
        remedy = "If any of this is wrong, correct it in the criteria table."
        yield Issue(message=f"Proposed from the examples: {'; '.join(assumed)}. {remedy}", input="criteria")


def misspellings(table: Table, examples: LearningSet) -> Iterator[Issue]:
    """Find a lone word that is one slip away from a common one, and would become a level of its own."""
    from rapidfuzz.distance import OSA

    worded = {criterion.name for criterion in examples.criteria if criterion.levels} | {CATEGORY}
    for column in (*table.columns_for("criterion"), table.column(CATEGORY)):
        name = CATEGORY if column.role == CATEGORY else column.heading
        if name not in worded or name not in examples.proposed:
            continue
        counts = Counter(column.cells)
        for (found, seen), (meant, common) in permutations(counts.items(), 2):
            suspect = seen == 1 and common > 2 and len(meant) >= SHORTEST_WORD and parse_number(found) is None
            if suspect and OSA.distance(name_key(found), name_key(meant)) == 1:
                suggestion = Suggestion(found=found, meant=meant)
                message = (
                    f"“{found}” occurs only here. {suggestion.question} Correct it or, if it is a level of "
                    "its own, list the levels in the criteria table."
                )
                yield table.issue(message, column.cells.index(found), column, suggestion)


def _odd_criteria(table: Table, examples: LearningSet) -> Iterator[Issue]:
    columns = table.columns_for("criterion")
    for criterion, column, scores in zip(examples.criteria, columns, examples.scores.T, strict=True):
        if scores.min() == scores.max():
            message = (
                "Every example has the same score here, so this constant criterion cannot tell them apart."
            )
        elif len(scores) >= LEAST_NUMBERED and (np.diff(criterion.sign * scores) == 1).all():
            message = "This column counts the rows. If it is no criterion, make it the name or ignore it."
        elif (turn := diagnosis.turning_point(scores, examples.given)) is not None:
            message = (
                f"This criterion is not monotone: the categories turn round near {criterion.text(turn)}, but "
                "a rule rewards one direction only. Give the distance from the ideal, or reorder the levels."
            )
        elif diagnosis.correlation(scores, examples.given) * len(scores) ** 0.5 < -diagnosis.SURE:
            message = (
                "Examples that are better here are in worse categories. Check this criterion’s direction."
            )
        else:
            continue
        yield table.issue(message, column=column)


def _contradictions(table: Table, examples: LearningSet) -> Iterator[Issue]:
    pairs = diagnosis.contradictions(examples.scores, examples.given)
    for better, worse in pairs[:MOST_SHOWN]:
        low, high = (examples.categories[examples.given[row]] for row in (better, worse))
        yield table.issue(
            f"“{examples.names[better]}” and “{examples.names[worse]}” (row {table.lines[worse]}) contradict "
            f"each other: the first is at least as good on every criterion, yet it is in “{low}” and the "
            f"second in “{high}”. No rule can agree with both, so check them.",
            better,
        )
    if rest := len(pairs[MOST_SHOWN:]):
        sampled = len(table) > diagnosis.MOST_COMPARED
        among = f" in a sample of {diagnosis.MOST_COMPARED:,}" if sampled else ""
        yield table.issue(f"The same holds for {counted(rest, 'more example')}{among}.")
