"""The examples to learn from. What the criteria table leaves open is proposed from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.cells import NameLookup, distinct_names, name_key, report_cells, unit_of
from decisionsite.core.errors import Findings, InputError
from decisionsite.core.tables import Column, Rows, Table, Tables
from sorting.criteria import Criterion, scores_of
from sorting.engine.diagnosis import correlation
from sorting.engine.model import MOST_CATEGORIES, MOST_CRITERIA
from sorting.intake import order, scales
from sorting.intake.scales import CATEGORY, Scale

MOST_WORDS = 20
"""A column with more different words than this holds remarks or names, unless its levels are listed."""


@dataclass(frozen=True)
class LearningSet:
    names: list[str]
    criteria: list[Criterion]
    scores: Floats
    categories: list[str]
    given: Ints
    proposed: list[str]
    """The criteria, and perhaps “category”, whose order the user has not stated."""


@dataclass(frozen=True)
class _Read:
    """A column whose order may still be open. The values of words are their indices."""

    column: Column
    stated: Scale
    words: Sequence[str]
    values: Floats

    @property
    def is_open(self) -> bool:
        return not self.stated.levels and not (self.stated.direction and self.has_order)

    @property
    def has_order(self) -> bool:
        return not self.words or bool(self.stated.levels or order.by_meaning(self.words))

    @property
    def has_direction(self) -> bool:
        return not self.is_open or order.are_judgements(self.words)

    @property
    def sign(self) -> int:
        return -1 if self.stated.direction == "min" and not self.stated.levels else 1


def read_examples(tables: Tables, findings: Findings) -> LearningSet:
    table = tables["examples"]
    columns = table.columns_for("criterion")
    _check_headings(table, columns, findings)
    stated = _read_stated(tables["criteria"], table, findings) if "criteria" in tables else {}
    reads = [
        _read_column(table, column, stated.get(column.letter, Scale()), findings)
        for column in (*columns, table.column(CATEGORY))
    ]
    findings.refuse_if_any()
    *reads, verdicts = reads
    categories, given = _settle_categories(verdicts, reads)
    _check_categories(table, categories, given, findings)
    criteria, values = zip(*(_settle_criterion(read, given) for read in reads), strict=True)
    proposed = [read.column.heading for read in reads if read.is_open] + [CATEGORY] * verdicts.is_open
    names = scales.read_names(table)
    return LearningSet(names, list(criteria), scores_of(criteria, values), categories, given, proposed)


def propose_criteria(tables: Tables) -> Rows:
    """Draft the criteria table, for the user to confirm."""
    header = ["criterion", "direction", "levels"]
    if "examples" not in tables:
        return [header]
    try:
        found = read_examples({"examples": tables["examples"]}, Findings())
    except InputError:
        headings = [column.heading for column in tables["examples"].columns_for("criterion")]
        return [header, *([name, "", ""] for name in (*headings, CATEGORY))]
    rows = [
        [each.name, "" if each.levels else each.direction, "|".join(each.levels)] for each in found.criteria
    ]
    return [header, *rows, [CATEGORY, "", "|".join(found.categories)]]


def _check_headings(table: Table, columns: list[Column], findings: Findings) -> None:
    if not 1 <= len(columns) <= MOST_CRITERIA:
        message = (
            f"There are {len(columns)} criteria. Give from 1 to {MOST_CRITERIA}, each in its own column."
        )
        raise InputError(table.issue(message))
    seen = {""}
    for column in columns:
        if name_key(column.heading) in seen:
            message = f"Column {column.letter} needs a heading of its own. Give it one, or ignore the column."
            findings.errors.append(table.issue(message, column=column))
        seen.add(name_key(column.heading))


def _read_stated(table: Table, examples: Table, findings: Findings) -> dict[str, Scale]:
    """Give what the criteria table says, by the letter of the examples' column."""
    columns = [*examples.columns, examples.column(CATEGORY)]
    headings = [*(column.heading for column in examples.columns), CATEGORY]
    distinct_names(table, table.column("criterion"), findings)
    lookup = NameLookup(headings, "a column of the examples", "Correct it, or leave the row out.")
    return {
        columns[at].letter: scales.read_scale(table, row, findings)
        for row, at in enumerate(lookup.read(table, table.column("criterion"), findings, required=False))
        if at is not None
    }


def _read_column(table: Table, column: Column, stated: Scale, findings: Findings) -> _Read:
    if not stated.levels and scales.holds_numbers(column):
        return _Read(column, stated, [], np.array(scales.read_numbers(table, column, findings), dtype=float))
    words = stated.levels or scales.distinct_words(column)
    if not stated.levels and len(words) > MOST_WORDS:
        message = (
            f"This column holds {len(words):,} different texts, which is too many for a scale. "
            "Ignore it, or list its levels from worst to best."
        )
        findings.errors.append(table.issue(message, column=column))
        return _Read(column, stated, [], np.empty(0))
    barred = {cell for cell in set(column.cells) if "|" in cell}
    report_cells(
        table, column, barred, lambda cell: f"“{cell}” holds a |. Give one word or phrase.", findings
    )
    if not stated.levels:
        words = [words[at] for at in order.by_meaning(words) or range(len(words))]
    return _Read(
        column, stated, words, np.array(scales.read_levels(table, column, words, findings), dtype=float)
    )


def _settle_categories(verdicts: _Read, reads: list[_Read]) -> tuple[list[str], Ints]:
    if verdicts.words:
        names, groups = list(verdicts.words), verdicts.values.astype(int)
    else:
        _, first, groups = np.unique(verdicts.values, return_index=True, return_inverse=True)
        names = [verdicts.column.cells[row].removesuffix(".0") for row in first]
    ranking = list(range(len(names)))[:: verdicts.sign]
    known = [read.sign * read.values for read in reads if read.has_direction]
    if not verdicts.has_order:
        unknown = [read.values for read in reads if read.has_order and not read.has_direction]
        ranking = order.by_criteria(groups, len(names), known, unknown)
    elif (
        verdicts.words
        and not verdicts.has_direction
        and sum(correlation(scores, groups) for scores in known) < 0
    ):
        # A high risk is worse than a low one.
        ranking.reverse()
    return [names[at] for at in ranking], np.argsort(ranking)[groups]


def _check_categories(table: Table, categories: list[str], given: Ints, findings: Findings) -> None:
    column = table.column(CATEGORY)
    if given.min() == given.max():
        message = (
            f"Every example is in “{categories[given[0]]}”. A rule needs examples of another category too."
        )
        raise InputError(table.issue(message, column=column))
    if len(categories) > MOST_CATEGORIES:
        message = f"There are {len(categories):,} categories. Group them into at most {MOST_CATEGORIES}."
        raise InputError(table.issue(message, column=column))
    for empty in np.setdiff1d(np.arange(len(categories)), given):
        message = f"No example is in “{categories[empty]}”, so the rule will put nothing there. Add some."
        findings.warnings.append(table.issue(message, column=column))


def _settle_criterion(read: _Read, given: Ints) -> tuple[Criterion, Floats]:
    name = read.column.heading
    falls = read.sign < 0 if read.has_direction else correlation(read.values, given) < -1e-9
    if not read.words:
        return Criterion(
            name=name, direction="min" if falls else "max", unit=unit_of(read.column)
        ), read.values
    groups, count = read.values.astype(int), len(read.words)
    ranking = list(range(count))[:: -1 if falls else 1]
    if not read.has_order:
        ranking = order.by_mean(groups, given.astype(float), count)
    return Criterion(name=name, levels=[read.words[at] for at in ranking]), np.argsort(ranking)[groups] + 1.0
