"""Decide which rows are one student's, and which of their answers counts."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import pairwise

from assignment.intake import roles
from assignment.intake.lists import Lists, close_up
from assignment.intake.people import People, person_key
from decisionsite.core.cells import MOST_LISTED, heading_key, name_key, report_rows, time_readings
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Table
from decisionsite.core.wording import listed

_NO_STUDENTS = frozenset({"places", "capacity", "max students", "slots", "total"})


def counting_rows(table: Table, people: People, lists: Lists, findings: Findings) -> list[list[int]]:
    """Give the rows of each student's one answer, in file order."""
    answers = _Answers(table, people, lists)
    kept = [answers.settle(rows) for rows in answers.by_student()]
    report_rows(
        table, sorted(answers.mistakes), lambda row: table.issue(answers.mistakes[row], row), findings
    )
    findings.warnings += [table.issue(message, row) for row, message in answers.remarks[:MOST_LISTED]]
    if rest := answers.remarks[MOST_LISTED:]:
        findings.warnings.append(table.issue(f"{len(rest):,} more rows were settled in the same ways."))
    return kept


@dataclass
class _Answers:
    table: Table
    people: People
    lists: Lists
    mistakes: dict[int, str] = field(default_factory=dict)
    remarks: list[tuple[int, str]] = field(default_factory=list)

    def by_student(self) -> list[list[int]]:
        groups: dict[str, list[int]] = defaultdict(list)
        for row, key in enumerate(self._keys()):
            if key in _NO_STUDENTS:
                self.mistakes[row] = f"“{self.people.labels[row]}” is not a student. Leave the row out."
            elif key:
                groups[key].append(row)
            elif self.lists.wishes[row]:
                self.mistakes[row] = (
                    "Nothing says whose choices these are. Fill that in, or leave the row out."
                )
            else:
                self.remarks.append((row, "This row has no student and no choices, and was skipped."))
        students = list(groups.values())
        firsts = [rows[0] for rows in students]
        if self.people.ids and not all(self.people.ids[0]):
            self._check_namesakes(firsts)
        for column in self.people.ids[1:]:
            self._check_unshared(firsts, column)
        return students

    def settle(self, rows: list[int]) -> list[int]:
        if len(rows) == 1:
            return rows
        answers = self._separate_answers(rows)
        if len(answers) == 1:
            return rows
        who, where = self.people.called(rows[0]), self._rows([answer[0] for answer in answers])
        if not self._has_id(rows[0]):
            self.mistakes[answers[1][0]] = (
                f"“{who}” is in {where}, and nothing tells a namesake from a second answer. "
                "Leave out one of the rows, or add a student number or e-mail to tell them apart."
                + self._hint_at_ranks()
            )
        elif strangers := self._strangers(rows):
            self.mistakes[strangers[1]] = (
                f"{listed([self.people.called(row) for row in strangers])} have the same id, in {where}. "
                "Correct one, or leave out one of the rows if they are one person."
            )
        elif latest := self._latest(answers, f"{who} answered in {where}"):
            return latest
        return rows

    def _keys(self) -> list[str]:
        """Give each row's student. A row that lacks the main id is known by one that it shares."""
        keys = list(map(person_key, self.people.labels))
        for column in self.people.ids[1:]:
            main = self.people.ids[0]
            if not all(main):
                owners = {name_key(cell): keys[row] for row, cell in enumerate(column) if cell and main[row]}
                keys = [
                    k if main[row] else owners.get(name_key(column[row]), k) for row, k in enumerate(keys)
                ]
        for row, (above, rank) in enumerate(pairwise(self.lists.row_ranks or []), start=1):
            if not keys[row] and rank > above:
                # The name was written once, in a merged cell beside all of the student's rows.
                keys[row] = keys[row - 1]
        return keys

    def _check_namesakes(self, firsts: list[int]) -> None:
        """Refuse students of one name unless they all have the same kind of id."""
        namesakes = defaultdict(list)
        for row in firsts:
            namesakes[person_key(self.people.names[row])].append(row)
        for name, rows in namesakes.items():
            if name and len(rows) > 1 and not any(all(ids[row] for row in rows) for ids in self.people.ids):
                self.mistakes[rows[1]] = (
                    f"“{self.people.names[rows[0]]}” is in {self._rows(rows)}, and nothing tells a namesake "
                    "from a second answer. Fill in the missing id, or leave out one of the rows."
                )

    def _check_unshared(self, firsts: list[int], ids: list[str]) -> None:
        """Refuse what looks like one student with a mistyped number. Strangers may share a helper's login."""
        owners: dict[str, int] = {}
        for row in firsts:
            first = owners.setdefault(ids[row].lower(), row)
            if ids[row] and first != row and not self._differ_in_name(first, row):
                self.mistakes[row] = (
                    f"{self.people.called(first)} and {self.people.called(row)} share “{ids[row]}”, in "
                    f"{self._rows([first, row])}. Correct one, or leave out one of the rows."
                )

    def _separate_answers(self, rows: list[int]) -> list[list[int]]:
        if self.lists.row_ranks is None:
            return [[row] for row in rows]
        ranks = [rank for row in rows if (rank := self.lists.row_ranks[row])]
        if len(set(ranks)) == len(ranks) and not self._strangers(rows):
            return [rows]
        by_time = defaultdict(list)
        for row in rows:
            by_time[self._written_times[row]].append(row)
        if 1 < len(by_time) < len(rows):
            return list(by_time.values())
        second = ranks.index(1, 1) if 1 in ranks[1:] else 1
        halves = [rows[:second], rows[second:]]
        are_lists = all(self._is_whole_list(half) for half in halves)
        return halves if are_lists or not self._has_id(rows[0]) or self._strangers(rows) else [rows]

    def _is_whole_list(self, rows: list[int]) -> bool:
        """Tell whether rows follow each other and count 1, 2, and so on."""
        ranks = self.lists.row_ranks or []
        counted = [(row - rows[0] + 1, ranks[row]) for row in rows]
        return len(rows) > 1 and counted == [(rank, rank) for rank in range(1, len(rows) + 1)]

    def _latest(self, answers: list[list[int]], answered: str) -> list[int] | None:
        lists = [close_up(wish for row in answer for wish in self.lists.wishes[row]) for answer in answers]
        firsts = [answer[0] for answer in answers]
        # An answer that was opened and never sent has neither a time nor choices.
        sent = [i for i, row in enumerate(firsts) if self._written_times[row] or lists[i][0]] or [0]
        readings = time_readings([self._written_times[firsts[i]] for i in sent])
        if len(readings) > 1:
            # Other students' dates may tell whether the day comes first.
            readings = [[times[firsts[i]] for i in sent] for times in self._times]
        winners = [[sent[i] for i in _last(times)] for times in readings]
        if all(lists[i] == lists[winners[0][-1]] for group in winners for i in group):
            answer = answers[winners[0][-1]]
            which = "The latest answer" if len(winners[0]) == 1 else "They count once: the answer"
            self.remarks.append(
                (answer[0], f"{answered}. {which}, in row {self.table.lines[answer[0]]}, is used.")
            )
            return answer
        if all(len(group) == 1 for group in winners):
            self.mistakes[firsts[-1]] = (
                f"{answered}, and which is later depends on whether the day or the month comes first in "
                f"“{self._written_times[firsts[-1]]}”: the dates are ambiguous. Leave out one of the rows."
            )
        else:
            self.mistakes[firsts[-1]] = (
                f"{answered}, and no timestamp tells which answer is the latest. Leave out one of them."
                + self._hint_at_ranks()
            )
        return None

    def _strangers(self, rows: list[int]) -> list[int]:
        """Give two rows under one id whose names have no word in common, unless another id agrees too."""
        if len({self.people.names[row] for row in rows}) == 1:
            return []
        if any(
            len({name_key(column[row]) or str(row) for row in rows}) == 1 for column in self.people.ids[1:]
        ):
            return []
        return next(([rows[0], row] for row in rows if self._differ_in_name(rows[0], row)), [])

    def _differ_in_name(self, row: int, other: int) -> bool:
        words, others = (set(heading_key(self.people.names[each]).split()) for each in (row, other))
        return bool(words and others and not words & others)

    def _hint_at_ranks(self) -> str:
        if len(self.table.columns_for(roles.CHOICE)) > 1 or self.table.has(roles.RANK):
            return ""
        return " If each row holds one of their choices, add a column headed “rank”."

    def _has_id(self, row: int) -> bool:
        return any(column[row] for column in self.people.ids)

    def _rows(self, rows: list[int]) -> str:
        return "rows " + listed([str(self.table.lines[row]) for row in rows])

    @cached_property
    def _written_times(self) -> list[str]:
        return self.table.column(roles.TIME).cells

    @cached_property
    def _times(self) -> list[list[datetime | None]]:
        return time_readings(self._written_times)


def _last(times: list[datetime | None]) -> list[int]:
    """Give the positions that may be the latest: all of them, if a time is missing."""
    known = list(filter(None, times))
    latest = max(known) if len(known) == len(times) else None
    return [position for position, time in enumerate(times) if latest is None or time == latest]
