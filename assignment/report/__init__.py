"""A cohort and its assignment in words, charts and tables."""

import re

from assignment.report.demand import preview
from assignment.report.lists import supervisor_lists
from assignment.report.overview import report
from assignment.report.student import student_page
from assignment.result import Result
from decisionsite.core.report import Report

__all__ = ["detail", "preview", "report"]


def detail(result: Result, key: str) -> Report | None:
    """Give the page of ``student-N`` or ``supervisor-N``, by index, so that no address holds a name."""
    if not (found := re.fullmatch(r"(student|supervisor)-([0-9]{1,9})", key)):
        return None
    index = int(found[2])
    if found[1] == "student":
        return student_page(result, index) if index < len(result.placed) else None
    return supervisor_lists(result, [index]) if index < len(result.cohort.supervisors) else None
