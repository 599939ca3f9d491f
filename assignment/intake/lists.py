"""Each row's list of choices, whichever shape the table has."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, count
from typing import TypeAlias

from assignment.intake import roles
from assignment.intake.options import Options, unknown_subject
from assignment.intake.ranks import rank_in_cell, ranks_in_headings
from decisionsite.core.cells import MOST_LISTED, report_rows
from decisionsite.core.errors import Findings, Issue
from decisionsite.core.tables import Column, Table
from decisionsite.core.wording import listed

Wish: TypeAlias = tuple[int, int]
"""A rank as it was stated, and an option."""
_Cells: TypeAlias = dict[str, tuple[Wish, ...]]


@dataclass
class Lists:
    """Reads each distinct text of a column once, however many rows hold it."""

    table: Table
    options: Options
    wishes: list[tuple[Wish, ...]] = field(default_factory=list)
    """For each row."""
    row_ranks: list[int] | None = None
    """Each row's rank, where a student has a row for each choice."""
    _unknown: dict[str, list[str]] = field(default_factory=dict)
    _not_ranks: set[str] = field(default_factory=set)

    def report(self, rows: Iterable[int], findings: Findings) -> None:
        """Report the mistakes in the rows that count: one in an answer that was replaced does no harm."""
        if not self._unknown and not self._not_ranks:
            return
        rows = sorted(rows)
        issues = Findings()
        for column in self.table.columns_for(roles.CHOICE):
            self._report_names(column, [row for row in rows if column.cells[row] in self._unknown], issues)
        for column in self.table.columns_for(roles.RANK):
            wrong = [row for row in rows if column.cells[row] in self._not_ranks]
            report_rows(self.table, wrong, partial(self._not_a_rank, column), issues)
        findings.errors += sorted(issues.errors, key=lambda issue: issue.row or 0)

    def _report_names(self, column: Column, rows: list[int], findings: Findings) -> None:
        def describe(row: int, position: int = 0) -> Issue:
            return self.options.lookup.unknown(
                self._unknown[column.cells[row]][position], self.table, row, column
            )

        report_rows(self.table, rows, describe, findings)
        for row in rows[:MOST_LISTED]:
            further = range(1, min(len(self._unknown[column.cells[row]]), MOST_LISTED))
            findings.errors += [describe(row, position) for position in further]

    def _not_a_rank(self, column: Column, row: int) -> Issue:
        found = f"“{column.cells[row]}” is not a rank"
        return self.table.issue(
            f"{found}. Write 1 for a first choice, 2 for a second, and so on.", row, column
        )

    def read(self, findings: Findings) -> None:
        choices, ranks = self.table.columns_for(roles.CHOICE), self.table.columns_for(roles.RANK)
        if len(choices) == len(ranks) == 1:
            self._read_rows(choices[0], ranks[0], findings)
            return
        if choices and ranks:
            message = (
                "Some columns name choices and others hold ranks, and only one kind can be read. "
                "Say which columns to ignore."
            )
            findings.errors.append(self.table.issue(message))
        columns = choices or ranks
        meanings = self._choice_cells(choices, findings) if choices else self._rank_cells(ranks, findings)
        cells = (
            map(meaning.__getitem__, column.cells) for column, meaning in zip(columns, meanings, strict=True)
        )
        rows = zip(*cells, strict=True) if columns else [()] * len(self.table)
        self.wishes = [tuple(chain.from_iterable(row)) for row in rows]

    def _read_rows(self, choice: Column, rank: Column, findings: Findings) -> None:
        ties = {text: list(chain.from_iterable(self._ties(text))) for text in set(choice.cells)}
        ranks = {text: self._rank(text) for text in set(rank.cells)}
        # Here 0 may be a first choice, counted from zero, as well as none.
        self._not_ranks |= ranks.keys() & {"0"}
        self.row_ranks = [ranks[text] for text in rank.cells]
        if unranked := [row for row, text in enumerate(rank.cells) if not text and ties[choice.cells[row]]]:
            lines = listed([str(self.table.lines[row]) for row in unranked])
            message = f"A name without a rank is not counted as a choice. See the rows: {lines}."
            findings.warnings.append(self.table.issue(message, column=rank))
        self.wishes = [
            tuple((number, option) for option in ties[text] if number)
            for text, number in zip(choice.cells, self.row_ranks, strict=True)
        ]

    def _choice_cells(self, columns: list[Column], findings: Findings) -> list[_Cells]:
        texts = [set(column.cells) for column in columns]
        ties = {text: self._ties(text) for text in set().union(*texts)}
        if len(columns) == 1:
            wish = cache(lambda rank, tie: tuple((rank, option) for option in tie))
            return [{text: tuple(chain.from_iterable(map(wish, count(1), ties[text]))) for text in ties}]
        stated = ranks_in_headings([column.heading for column in columns])
        meanings = []
        for column, own, rank, place in zip(columns, texts, stated, _places(stated), strict=True):
            meanings.append({text: tuple((place, o) for tie in ties[text] for o in tie) for text in own})
            if several := {text for text in own if len(ties[text]) > 1}:
                row = next(row for row, text in enumerate(column.cells) if text in several)
                self._several_in_cell(column, row, bool(rank), findings)
        self._warn_of_shared_ranks(columns, stated, findings)
        return meanings

    def _several_in_cell(self, column: Column, row: int, has_rank: bool, findings: Findings) -> None:
        if has_rank:
            message = "Where a cell of this column holds several names, they were read as equally wanted."
            findings.warnings.append(self.table.issue(message, row, column))
        else:
            message = (
                "This cell holds a list, and there are other columns of choices too. "
                "Say which columns to ignore, or write | between names that are equally wanted."
            )
            findings.errors.append(self.table.issue(message, row, column))

    def _warn_of_shared_ranks(
        self, columns: list[Column], ranks: list[int | None], findings: Findings
    ) -> None:
        sharing = defaultdict(list)
        for column, rank in zip(columns, ranks, strict=True):
            sharing[rank].append(column)
        for rank, group in sharing.items():
            rows = zip(*(column.cells for column in group), strict=True)
            if rank and len(group) > 1 and any(sum(map(bool, row)) > 1 for row in rows):
                letters = listed([column.letter for column in group])
                message = (
                    f"Columns {letters} are all headed as choice {rank}, and were read as equally wanted."
                )
                findings.warnings.append(self.table.issue(message))

    def _rank_cells(self, columns: list[Column], findings: Findings) -> list[_Cells]:
        subjects = [self.options.in_heading(column.heading) for column in columns]
        around = next((subject.around for subject in subjects if subject), None)
        meanings: list[_Cells] = []
        for column, subject in zip(columns, subjects, strict=True):
            ranks = {text: self._rank(text) for text in set(column.cells)}
            name = subject.text if subject else unknown_subject(column.heading, around)
            option = self.options.find(name)
            if option is None and any(ranks.values()):
                row = next(row for row, text in enumerate(column.cells) if ranks[text])
                findings.errors.append(self.options.lookup.unknown(name, self.table, row, column))
            meanings.append({t: ((r, option),) if r and option is not None else () for t, r in ranks.items()})
        return meanings

    def _ties(self, text: str) -> list[tuple[int, ...]]:
        ties = self.options.in_cell(text)
        if unknown := [name for tie in ties for name in tie.unknown]:
            self._unknown[text] = unknown
        return [tie.options for tie in ties]

    def _rank(self, text: str) -> int:
        rank = rank_in_cell(text)
        if rank is None:
            self._not_ranks.add(text)
        return rank or 0


def close_up(wishes: Iterable[Wish]) -> tuple[list[int], list[int]]:
    """Give a list's options and ranks, with each option once and no rank skipped.

    >>> close_up([(4, 7), (1, 5), (2, 5), (4, 6), (9, 8)])
    ([5, 6, 7, 8], [1, 2, 2, 3])
    """
    stated: dict[int, int] = {}
    for rank, option in sorted(wishes):
        stated.setdefault(option, rank)
    distinct = dict.fromkeys(stated.values())
    if len(distinct) == len(stated):
        return list(stated), list(range(1, len(stated) + 1))
    closed = {rank: place for place, rank in enumerate(distinct, start=1)}
    return list(stated), [closed[rank] for rank in stated.values()]


def _places(stated: Sequence[int | None]) -> list[int]:
    """Order the columns of choices by the rank in their headings, or else by their position."""
    keys = [(position, 1) if rank is None else (rank, 0) for position, rank in enumerate(stated, start=1)]
    order = {key: place for place, key in enumerate(sorted(set(keys)), start=1)}
    return [order[key] for key in keys]
