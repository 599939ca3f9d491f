"""Recognise which column is which, by what the cells hold and what the headings hint at."""

from assignment.intake.layout.staff import recognise_supervisors
from assignment.intake.layout.students import recognise_choices, recognise_class_list

__all__ = ["recognise_choices", "recognise_class_list", "recognise_supervisors"]
