"""Read the pins and bans."""

from collections import defaultdict
from typing import Literal, NamedTuple

from assignment.cohort import Project, Rule
from assignment.intake import roles
from assignment.intake.roster import StudentFinder
from assignment.intake.vocabulary import Words
from decisionsite.core.cells import NameLookup, report_cells, report_rows
from decisionsite.core.errors import Findings, Issue
from decisionsite.core.tables import Table

_KINDS: dict[Literal["pin", "ban"], Words] = {
    "pin": Words("pin pinned must fix fixed assign always"),
    "ban": Words("ban banned must_not never forbid forbidden exclude avoid"),
}


class _Target(NamedTuple):
    name: str
    options: list[int]


def read_rules(
    table: Table, finder: StudentFinder, supervisors: NameLookup, projects: list[Project], findings: Findings
) -> list[Rule]:
    column = table.column(roles.RULE)
    kinds = {
        text: kind for text in set(column.cells) for kind, words in _KINDS.items() if words.make_up(text)
    }
    report_cells(table, column, set(column.cells) - set(kinds), _not_a_rule, findings)
    students = _students(table, finder, findings)
    targets = list(map(_Targets(table, supervisors, projects).read, range(len(table))))
    mistakes = {row: target for row, target in enumerate(targets) if isinstance(target, Issue)}
    report_rows(table, list(mistakes), mistakes.__getitem__, findings)
    rows = zip(students, column.cells, targets, table.column(roles.REASON).cells, strict=True)
    return [
        Rule(kind=kinds[text], student=student, options=target.options, target=target.name, reason=reason)
        for student, text, target, reason in rows
        if student is not None and text in kinds and isinstance(target, _Target)
    ]


def _not_a_rule(text: str) -> str:
    found = f"“{text}” is not a rule" if text else "The rule is missing"
    return f"{found}. Write “pin” to give the student this place, or “ban” to keep them from it."


def _students(table: Table, finder: StudentFinder, findings: Findings) -> list[int | None]:
    column = table.column(roles.STUDENT)
    found = [finder.find(cell) if cell else [] for cell in column.cells]

    def describe(row: int) -> Issue:
        cell = column.cells[row]
        if found[row]:
            message = f"{len(found[row])} students are called “{cell}”. Give the student number or e-mail."
            return table.issue(message, row, column)
        if cell:
            return finder.lookup.unknown(cell, table, row, column)
        return table.issue("The student is missing. Name one, or leave the row out.", row, column)

    report_rows(table, [row for row, students in enumerate(found) if len(students) != 1], describe, findings)
    return [students[0] if len(students) == 1 else None for students in found]


class _Targets:
    """Finds the supervisor or project that each rule names, and the options that this stands for."""

    def __init__(self, table: Table, supervisors: NameLookup, projects: list[Project]) -> None:
        self._table = table
        self._supervisors = supervisors
        self._projects = NameLookup([project.name for project in projects], "on the list of projects")
        self._columns = table.column(roles.SUPERVISOR), table.column(roles.PROJECT)
        self._options: dict[int | None, list[int]] = defaultdict(list)
        for index, project in enumerate(projects):
            for supervisor in project.supervisors:
                self._options[supervisor].append(index)

    def read(self, row: int) -> _Target | Issue:
        supervisor_text, project_text = (column.cells[row] for column in self._columns)
        column = self._columns[bool(project_text)]
        if not (text := column.cells[row]):
            return self._table.issue("The rule names no supervisor or project. Name one.", row)
        supervisor = self._supervisors.find(supervisor_text or text)
        project = self._projects.find(text) if project_text or supervisor is None else None
        if project is not None:
            if supervisor_text and project_text and project not in self._options[supervisor]:
                message = (
                    f"“{project_text}” is not a project of “{supervisor_text}”. Keep just one of the two."
                )
                return self._table.issue(message, row, column)
            return _Target(self._projects.names[project], [project])
        if supervisor is None or (supervisor_text and project_text and self._projects.names):
            lookup = self._projects if project_text and self._projects.names else self._supervisors
            return lookup.unknown(text, self._table, row, column)
        options = self._options[supervisor] if self._projects.names else [supervisor]
        if not options:
            return self._table.issue(f"“{text}” has no projects. Add one, or leave the row out.", row, column)
        return _Target(self._supervisors.names[supervisor], options)
