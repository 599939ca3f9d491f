"""Put the tables together, reporting every mistake in any of them."""

from itertools import chain

from assignment.cohort import Cohort, Project
from assignment.intake import roles, vocabulary
from assignment.intake.answers import counting_rows
from assignment.intake.class_list import add_class_list
from assignment.intake.lists import Lists, close_up
from assignment.intake.options import Options, supervisor_names
from assignment.intake.people import read_people
from assignment.intake.previous import Previous, read_previous
from assignment.intake.programmes import read_programmes
from assignment.intake.roster import Roster, StudentFinder
from assignment.intake.rules import read_rules
from assignment.intake.staff import read_projects, read_supervisors
from decisionsite.core.cells import NameLookup
from decisionsite.core.errors import Findings
from decisionsite.core.reading import collector_paused
from decisionsite.core.tables import Inputs, Table
from decisionsite.core.wording import counted, listed

_REMEDY = "Correct it, or add it to that list (with capacity 0 if it is no longer available)."


@collector_paused()
def read_cohort(inputs: Inputs, findings: Findings) -> Cohort:
    """Read the cohort. It is whole only if no errors were added to the findings."""
    tables = inputs.tables
    staff = NameLookup(supervisor_names(tables["supervisors"]), "on the list of supervisors", _REMEDY)
    projects = read_projects(tables["projects"], staff, findings) if "projects" in tables else []
    options = _options(staff, projects, tables.get("projects"))
    roster, choices, ranks = _read_choices(tables["choices"], options, findings)
    if "class_list" in tables and roster.students:
        add_class_list(tables["class_list"], roster, findings)
    silent = range(len(choices), len(roster.students))
    programmes = read_programmes(tables["supervisors"], tables["choices"], roster.programmes, findings)
    fractional = bool(projects) and tables["projects"].has(roles.WORKLOAD)
    supervisors = read_supervisors(
        tables["supervisors"], programmes.of_supervisors, findings, fractional=fractional
    )
    finder = StudentFinder(roster)
    rules = read_rules(tables["rules"], finder, staff, projects, findings) if "rules" in tables else []
    previous = Previous(None, {})
    if "previous" in tables:
        role = roles.PROJECT if projects else roles.SUPERVISOR
        previous = read_previous(tables["previous"], role, finder, roster.students, options, findings)
    # Validation would copy every list, and these were built with the right types.
    return Cohort.model_construct(
        students=roster.students,
        names=roster.names,
        extras=roster.extras,
        choices=choices + [[] for _ in silent],
        ranks=ranks + [[] for _ in silent],
        supervisors=supervisors,
        projects=projects,
        programmes=programmes.names,
        student_programmes=programmes.of_students,
        rules=rules,
        previous=previous.options,
        displaced=previous.displaced,
    )


def _options(staff: NameLookup, projects: list[Project], table: Table | None) -> NameLookup:
    if projects:
        return NameLookup([project.name for project in projects], "on the list of projects", _REMEDY)
    if table is not None:
        return NameLookup(staff.names, f"{staff.noun}, and {table.file} names no projects", _REMEDY)
    return staff


def _read_choices(
    table: Table, lookup: NameLookup, findings: Findings
) -> tuple[Roster, list[list[int]], list[list[int]]]:
    options = Options(lookup, table.reading.corrections)
    _check_other_columns(table, options, findings)
    people = read_people(table, findings)
    lists = Lists(table, options)
    lists.read(findings)
    answers = counting_rows(table, people, lists, findings)
    lists.report(chain.from_iterable(answers), findings)
    if not answers:
        findings.errors.append(table.issue("No row names a student. Say which column does."))
    roster = Roster()
    roster.add(table, people, [rows[0] for rows in answers])
    choices, ranks = [], []
    for rows in answers:
        wishes = (
            lists.wishes[rows[0]] if len(rows) == 1 else chain.from_iterable(lists.wishes[r] for r in rows)
        )
        chosen, ranked = close_up(wishes)
        choices.append(chosen)
        ranks.append(ranked)
    silent = [name for name, chosen in zip(roster.names, choices, strict=True) if not chosen]
    if silent and not findings.errors:
        message = (
            f"{counted(len(silent), 'student')} made no choices, and will be placed where there is room: "
            f"{listed(silent)}. Leave out any row that is not a student."
        )
        findings.warnings.append(table.issue(message))
    return roster, choices, ranks


def _check_other_columns(table: Table, options: Options, findings: Findings) -> None:
    for column in table.columns_for(roles.UNDECIDED):
        message = (
            f"It is not clear what column {column.letter} holds. Give it the role “choice” if its cells are "
            "choices, “rank” if they are ranks with 1 for the best, or else “ignore”."
        )
        findings.errors.append(table.issue(message, column=column))
    for column in table.columns_for(roles.EXTRA):
        is_remark = vocabulary.REMARK.within(column.heading)
        some = [cell for cell in column.cells[:1000] if cell and not cell.isdigit()]
        if 2 * sum(options.find(cell) is not None for cell in some) > len(some) and not is_remark:
            message = f"Column {column.letter} holds names that could be choices, but was not read as one."
            findings.warnings.append(table.issue(message, column=column))
