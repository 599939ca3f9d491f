"""Add the students on the class list who never answered."""

from collections import Counter

from assignment.intake import roles
from assignment.intake.people import People, person_key, read_people
from assignment.intake.roster import Roster, StudentFinder
from decisionsite.core.cells import MOST_LISTED, NameLookup, report_rows
from decisionsite.core.errors import Findings, Issue, Suggestion
from decisionsite.core.tables import Table
from decisionsite.core.wording import counted, listed

_SAME_NAME = 90
"""The likeness, out of 100, from which two spellings are more likely one student than two."""


def add_class_list(table: Table, roster: Roster, findings: Findings) -> None:
    people = read_people(table, findings)
    matches = _match(table, people, roster, findings)
    if len(table) and not matches:
        message = (
            f"Nobody on this list is among those who answered, such as “{roster.students[0]}”. "
            "Use the same student numbers, e-mails or names in both files."
        )
        findings.errors.append(table.issue(message))
        return
    programmes = table.column(roles.PROGRAMME).cells
    for row, student in matches.items():
        roster.programmes[student] = roster.programmes[student] or programmes[row]
    absent = _once_each(table, people, [row for row in range(len(table)) if row not in matches], findings)
    matched = set(matches.values())
    unlisted = [student for student in range(len(roster.students)) if student not in matched]
    _refuse_near_misses(table, people, absent, [roster.students[s] for s in unlisted], findings)
    if unlisted and len(table):
        names = listed([roster.names[student] for student in unlisted], most=MOST_LISTED)
        message = f"Not on the class list, but placed since they answered: {names}."
        findings.warnings.append(table.issue(message))
    if absent:
        names = listed([people.called(row) for row in absent], most=MOST_LISTED)
        message = (
            f"{counted(len(absent), 'student')} never answered, and will get a place that is left: {names}."
        )
        findings.warnings.append(table.issue(message))
    rows = {student: row for row, student in matches.items()} | dict(enumerate(absent, len(roster.students)))
    roster.add(table, people, absent)
    # A letter to those who never answered needs their address, however this list heads it.
    for column in table.columns_for(roles.OTHER_ID):
        cells = [column.cells[rows[s]] if s in rows else "" for s in range(len(roster.students))]
        roster.extras.setdefault(column.heading or f"(column {column.letter})", cells)


def _match(table: Table, people: People, roster: Roster, findings: Findings) -> dict[int, int]:
    """Give the student in each row that has one: by id, and then by name among those who are left."""
    finder = StudentFinder(roster)
    matches = {
        row: student
        for column in reversed(people.ids)
        for row, cell in enumerate(column)
        if cell and (student := finder.with_id(cell)) is not None
    }
    ids_compare = bool(matches)
    taken = set(matches.values())
    rest = [row for row in range(len(table)) if row not in matches and people.names[row]]
    listings = Counter(person_key(people.names[row]) for row in rest)
    unclear = []
    for row in rest:
        named = finder.named(people.names[row])
        free = [student for student in named if student not in taken]
        if not free:
            continue
        key = person_key(people.names[row])
        has_other_id = (
            people.labels[row] != people.names[row] and roster.students[free[0]] != roster.names[free[0]]
        )
        if listings[key] > len(free):
            unclear.append(row)
        elif ids_compare and has_other_id:
            message = f"{people.called(row)} seems to have answered as “{roster.students[free[0]]}”."
            findings.warnings.append(table.issue(message, row))
        listings[key] -= 1
        matches[row] = free[0]
        taken.add(free[0])

    def describe(row: int) -> Issue:
        message = (
            f"“{people.names[row]}” is listed more than once, and nothing tells which of them answered. "
            "Use student numbers or e-mails in both files, or leave out a repeated row."
        )
        return table.issue(message, row)

    report_rows(table, unclear, describe, findings)
    return matches


def _once_each(table: Table, people: People, rows: list[int], findings: Findings) -> list[int]:
    firsts: dict[str, int] = {}
    repeats = [
        r for r in rows if people.labels[r] and firsts.setdefault(person_key(people.labels[r]), r) != r
    ]

    def describe(row: int) -> Issue:
        first = table.lines[firsts[person_key(people.labels[row])]]
        message = (
            f"“{people.labels[row]}” is also in row {first}. Leave one out, or tell them apart by an id."
        )
        return table.issue(message, row)

    report_rows(
        table, [row for row in repeats if people.labels[row] == people.names[row]], describe, findings
    )
    return list(firsts.values())


def _refuse_near_misses(
    table: Table, people: People, absent: list[int], unlisted: list[str], findings: Findings
) -> None:
    """A student who is spelt in two ways would otherwise take two places."""
    lookup = NameLookup([label for label in unlisted if not any(map(str.isdigit, label))], "")
    without_zeros = {label.lstrip("0"): label for label in unlisted if label.isdigit()}
    near = {}
    for row in absent if unlisted else []:
        label = people.labels[row]
        if meant := without_zeros.get(label.lstrip("0")) or (
            lookup.names and lookup.nearest(label, _SAME_NAME)
        ):
            near[row] = Suggestion(found=label, meant=meant)

    def describe(row: int) -> Issue:
        message = (
            f"“{near[row].found}” never answered, but “{near[row].meant}”, who is not on this list, did. "
            "If they are one student, correct the spelling; if they are two, list both."
        )
        return table.issue(message, row, suggestion=near[row])

    report_rows(table, list(near), describe, findings)
