"""The students of a cohort, gathered from the choices and the class list."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from assignment.intake import roles
from assignment.intake.people import People, as_id, person_key
from decisionsite.core.cells import NameLookup, is_blank
from decisionsite.core.tables import Table


@dataclass
class Roster:
    """One entry for each student, column by column."""

    students: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    programmes: list[str] = field(default_factory=list)
    other_ids: list[tuple[str, ...]] = field(default_factory=list)
    extras: dict[str, list[str]] = field(default_factory=dict)

    def add(self, table: Table, people: People, rows: Sequence[int]) -> None:
        """Add the students in these rows."""
        before = len(self.students)
        self.students += [people.labels[row] for row in rows]
        self.names += [people.names[row] or people.labels[row] for row in rows]
        programmes = table.column(roles.PROGRAMME).cells
        blank = set(filter(is_blank, set(programmes)))
        self.programmes += ["" if programmes[row] in blank else programmes[row] for row in rows]
        ids = list(zip(*people.ids, strict=True)) if len(people.ids) > 1 else [()] * len(table)
        self.other_ids += [ids[row] for row in rows]
        extras = _extras(table)
        for heading in {**self.extras, **extras} if not before else self.extras:
            cells = extras.get(heading) or [""] * len(table)
            self.extras.setdefault(heading, []).extend(cells[row] for row in rows)


class StudentFinder:
    """Finds a student by any of their ids, or by name."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster

    def find(self, text: str) -> list[int]:
        """Give the students that a text may mean: several, if they share a name."""
        student = self.with_id(text)
        return self.named(text) if student is None else [student]

    def with_id(self, text: str) -> int | None:
        return self._by_id.get(person_key(as_id(text)))

    def named(self, text: str) -> list[int]:
        return self._by_name.get(person_key(text), [])

    @cached_property
    def lookup(self) -> NameLookup:
        """For suggestions."""
        texts = list(dict.fromkeys([*self._roster.students, *self._roster.names]))
        return NameLookup(texts, "one of the students", "Correct it, or leave the row out.")

    @cached_property
    def _by_id(self) -> dict[str, int]:
        others = {
            person_key(text): i for i, texts in enumerate(self._roster.other_ids) for text in texts if text
        }
        return others | {person_key(text): student for student, text in enumerate(self._roster.students)}

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        students = defaultdict(list)
        for student, name in enumerate(self._roster.names):
            students[person_key(name)].append(student)
        return students


def _extras(table: Table) -> dict[str, list[str]]:
    carried = {roles.OTHER_ID, roles.EXTRA}
    if len(table.columns_for(roles.NAME)) > 1:
        carried.add(roles.NAME)
    extras: dict[str, list[str]] = {}
    for column in table.columns:
        if column.role in carried:
            is_own = column.heading and column.heading not in extras
            extras[column.heading if is_own else f"{column.heading} (column {column.letter})".strip()] = (
                column.cells
            )
    return extras
