"""From the tables that a coordinator uploads to a cohort."""

from assignment.intake.cohort import read_cohort
from assignment.intake.inputs import INPUTS

__all__ = ["INPUTS", "read_cohort"]
