"""A cohort as it was understood: who is to be placed, where, and under which rules."""

from functools import cached_property
from typing import Literal

from decisionsite.core.records import Record


class Supervisor(Record):
    name: str
    capacity: float
    minimum: int = 0
    minimum_if_open: int = 0
    programmes: list[int] = []
    """Indices into ``Cohort.programmes``. Empty means any programme."""

    def takes(self, programme: int | None) -> bool:
        return programme is None or not self.programmes or programme in self.programmes


class Project(Record):
    name: str
    capacity: int
    supervisors: list[int]
    workloads: list[float]
    """How much of each of these supervisors' capacity one student uses."""
    minimum_if_open: int = 0


class Rule(Record):
    kind: Literal["pin", "ban"]
    student: int
    options: list[int]
    """One option, or all of a supervisor's projects. A pin allows only these; a ban, none of them."""
    target: str
    """The supervisor or project that the rule names."""
    reason: str = ""


class Cohort(Record):
    """Students are held column by column, in file order, since there may be very many.

    An *option* is what a student chooses: a project where there are projects, else a supervisor.
    """

    students: list[str]
    """What identifies each student: a number or e-mail where there is one, else the name."""
    names: list[str]
    """What to call each student."""
    extras: dict[str, list[str]] = {}
    """The other columns about each student, by heading, which exports carry."""
    choices: list[list[int]]
    """Each student's options, best first."""
    ranks: list[list[int]]
    """The rank of each of those choices, from 1. Tied choices share one."""
    supervisors: list[Supervisor]
    projects: list[Project] = []
    programmes: list[str] = []
    student_programmes: list[int | None] = []
    """Empty without programmes. A student with None may have any supervisor."""
    rules: list[Rule] = []
    previous: list[int | None] | None = None
    """Each student's option in an earlier assignment; None for a newcomer, or where that option is gone."""
    displaced: dict[int, str] = {}
    """The students whose earlier option is gone, each with its name."""

    @property
    def option_names(self) -> list[str]:
        return [option.name for option in self.projects or self.supervisors]

    @cached_property
    def has_names(self) -> bool:
        """Whether students have names apart from what identifies them."""
        return self.names != self.students

    @property
    def option_noun(self) -> str:
        return "project" if self.projects else "supervisor"

    def shares_of(self, option: int) -> list[tuple[int, float]]:
        """Give an option's supervisors, each with the capacity that one student uses."""
        if not self.projects:
            return [(option, 1)]
        return list(zip(self.projects[option].supervisors, self.projects[option].workloads, strict=True))

    def programme_of(self, student: int) -> int | None:
        return self.student_programmes[student] if self.student_programmes else None
