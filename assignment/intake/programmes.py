"""Match the students' programmes with those that supervisors may take."""

import re
from typing import NamedTuple

from assignment.intake import roles
from decisionsite.core.cells import MOST_LISTED, NameLookup, is_blank, name_key
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Table
from decisionsite.core.wording import counted

_ANY = frozenset({"any", "all", "*"})


class Programmes(NamedTuple):
    names: list[str]
    of_students: list[int | None]
    of_supervisors: list[list[int]]


def read_programmes(staff: Table, choices: Table, written: list[str], findings: Findings) -> Programmes:
    """``written`` is each student's programme, or nothing."""
    studied = {name_key(name): name for name in reversed(dict.fromkeys(written)) if name}
    column = staff.column(roles.PROGRAMMES)
    allowed = [_split(cell, studied) for cell in column.cells]
    offered = {name_key(name): name for names in reversed(allowed) for name in names}
    if offered and not studied:
        message = (
            "Some supervisors take only certain programmes, but no student has one. "
            "Add a column “programme” to the choices, or have this column ignored."
        )
        findings.errors.append(staff.issue(message, column=column))
    elif offered:
        _warn_of_unmatched(choices, written, offered, findings)
    names = studied | offered
    index = {key: position for position, key in enumerate(sorted(names))}
    of_text = {name: index.get(name_key(name)) for name in set(written)}
    return Programmes(
        [names[key] for key in index],
        [of_text[name] for name in written] if names else [],
        [sorted({index[name_key(name)] for name in own}) for own in allowed],
    )


def _split(cell: str, studied: dict[str, str]) -> list[str]:
    if name_key(cell) in studied:
        return [cell]
    names = [name.strip() for name in re.split(r"\|" if "|" in cell else "[;,\n]", cell)]
    return [] if _ANY & set(map(name_key, names)) else [name for name in names if not is_blank(name)]


def _warn_of_unmatched(
    choices: Table, written: list[str], offered: dict[str, str], findings: Findings
) -> None:
    lookup = NameLookup(list(offered.values()), "")
    column = choices.column(roles.PROGRAMME)
    unmatched = [name for name in dict.fromkeys(written) if name and name_key(name) not in offered]
    for name in unmatched[:MOST_LISTED]:
        suggestion = lookup.suggest(name, 80)
        message = f"No supervisor lists “{name}”, so its students can have only those who take any programme."
        question = f" {suggestion.question}" if suggestion else ""
        row = column.cells.index(name) if name in column.cells else None
        findings.warnings.append(choices.issue(message + question, row, column, suggestion))
    if without := written.count(""):
        message = f"No programme is given for {counted(without, 'student')}, who may have any supervisor."
        findings.warnings.append(choices.issue(message))
