"""What is sent out once an assignment is final: supervisors' lists, and a sheet for a mail merge."""

from collections import defaultdict
from collections.abc import Sequence

from assignment.report.places import outcome_name, shares
from assignment.report.student import placements, reasons
from assignment.report.tables import student_columns, who, who_columns, with_extras
from assignment.result import Result
from decisionsite.core.cells import alphabetical
from decisionsite.core.report import DataTable, Report, Section
from decisionsite.core.wording import counted


def supervisor_lists(result: Result, supervisors: Sequence[int]) -> Report:
    """List these supervisors' students by name. Ranks are left out: a supervisor need not know them."""
    cohort, options, supervisors_of = result.cohort, result.cohort.option_names, shares(result.cohort)
    emails = {
        heading: cells
        for heading, cells in cohort.extras.items()
        if _holds_emails(cells) and cells != cohort.students
    }
    rows = defaultdict(list)
    for student, option in sorted(
        enumerate(result.placed), key=lambda pair: alphabetical(cohort.names[pair[0]])
    ):
        if option is not None:
            project = [options[option]] if cohort.projects else []
            row = (*who(cohort, student), *project, *(cells[student] for cells in emails.values()))
            for supervisor, _ in supervisors_of[option]:
                rows[supervisor].append(row)
    columns = [*who_columns(cohort), *(["project"] if cohort.projects else []), *emails]
    sections = []
    for supervisor in supervisors:
        title = f"{cohort.supervisors[supervisor].name}: {counted(len(rows[supervisor]), 'student')}"
        table = DataTable(f"students-{supervisor + 1}", title, columns, rows[supervisor])
        sections.append(Section(title, [table]))
    one = cohort.supervisors[supervisors[0]].name if len(supervisors) == 1 else ""
    return Report("", sections=sections, title=one or "Lists for supervisors")


def mail_merge(result: Result) -> DataTable:
    """Give a row for each student, with sentences that are ready for a letter."""
    cohort, students = result.cohort, range(len(result.placed))
    options = cohort.option_names
    columns = {name: cells for name, cells in student_columns(result).items() if name != "distance"}
    columns["choice"] = [outcome_name(result, student) for student in students]
    columns["result"] = list(placements(result, students))
    if result.alternatives is not None:
        missed = enumerate(result.alternatives)
        columns["explanation"] = [" ".join(reasons(result, student, m, options)) for student, m in missed]
    return DataTable.of_columns("mail-merge", "Mail merge", with_extras(cohort, columns))


def _holds_emails(cells: Sequence[str]) -> bool:
    return any(cells) and all("@" in cell and " " not in cell for cell in cells if cell)
