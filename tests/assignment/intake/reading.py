"""Read a cohort from texts, and describe it in a form that is easy to compare."""

from dataclasses import dataclass
from itertools import groupby
from textwrap import dedent

from assignment.cohort import Cohort
from assignment.intake import INPUTS, read_cohort
from decisionsite.core.errors import Findings
from decisionsite.core.reading import read_tables
from decisionsite.core.tables import Inputs, Reading, Source

STAFF = "supervisor,capacity\nOkafor,2\nLindqvist,2\nMoreau,2\nTanaka,2"


@dataclass
class Read:
    tables: dict
    findings: Findings
    understood: Cohort | None

    @property
    def cohort(self):
        assert not self.findings.errors, self.errors
        return self.understood

    @property
    def lists(self):
        """Each student's choices, as in “Okafor|Moreau > Tanaka”."""
        names = self.cohort.option_names

        def written(choices, ranks):
            ties = groupby(zip(ranks, choices, strict=True), key=lambda pair: pair[0])
            return " > ".join("|".join(sorted(names[option] for _, option in tie)) for _, tie in ties)

        return dict(
            zip(self.cohort.students, map(written, self.cohort.choices, self.cohort.ranks), strict=True)
        )

    @property
    def errors(self):
        return "\n".join(map(str, self.findings.errors))

    @property
    def warnings(self):
        return "\n".join(map(str, self.findings.warnings))


def source(content, **reading):
    data = content if isinstance(content, bytes) else dedent(content).strip("\n").encode()
    return Source("file", data, Reading(**reading))


def read(choices, supervisors=STAFF, **others):
    files = {"choices": choices, "supervisors": supervisors, **others}
    sources = {key: file if isinstance(file, Source) else source(file) for key, file in files.items() if file}
    findings = Findings()
    tables = read_tables(INPUTS, sources, findings)
    return Read(tables, findings, None if findings.errors else read_cohort(Inputs(tables, sources), findings))
