"""Assign students to supervisors, fairly and as close to their choices as is possible."""

from assignment.arrays import Assignment, assign

__all__ = ["Assignment", "assign"]
