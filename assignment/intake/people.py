"""Who each row of a table is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assignment.intake import roles, vocabulary
from decisionsite.core.cells import name_key, natural_order, report_cells, single_spaced
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Column, Table

_NOBODY = frozenset(
    {"anonymous", "anonym", "anonyme", "anónimo", "anônimo", "anonimo", "anoniem", "anonyymi", "anonimowy"}
    | {"-", "?", "n/a", "none", "unknown", "-99", "#n/a", "tbc"}
)
_LIKE_AN_ID = re.compile(r"\S*[\d@]\S*|[\d ]+")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d\d")
_WHOLE = re.compile(r"\d+[.,]0+")


@dataclass(frozen=True)
class People:
    """One entry for each row. An id or a name that a row lacks is empty."""

    ids: list[list[str]]
    """Each column of numbers, e-mails or logins, the one that identifies students first."""
    names: list[str]
    labels: list[str]
    """The first id that the row has, else its name."""

    def called(self, row: int) -> str:
        name, label = self.names[row], self.labels[row]
        return f"{name} ({label})" if name and name != label else label


def read_people(table: Table, findings: Findings) -> People:
    student = table.column(roles.STUDENT)
    report_cells(table, student, set(filter(_ROUNDED.fullmatch, student.cells)), _was_rounded, findings)
    first = [as_id(cell) for cell in student.cells]
    names = joined_names(table.columns_for(roles.NAME)) or [""] * len(table)
    if not table.has(roles.NAME) and not _holds_logins(student):
        says_name = vocabulary.FULL_NAME.within(student.heading)
        names = [cell if says_name or not is_like_an_id(cell) else "" for cell in first]
        first = ["" if name else cell for cell, name in zip(first, names, strict=True)]
    others = ([as_id(cell) for cell in column.cells] for column in table.columns_for(roles.OTHER_ID))
    ids = [column for column in (first, *others) if any(column)]
    return People(ids, names, [next(filter(None, row), "") for row in zip(*ids, names, strict=True)])


def joined_names(columns: Sequence[Column]) -> list[str]:
    """Join the columns that hold the parts of a name, the given name first."""

    def place(column: Column) -> int:
        if not column.heading:
            return -1  # What follows the comma in a pasted “Surname, Given”.
        return vocabulary.FAMILY_NAME.within(column.heading) - vocabulary.GIVEN_NAME.within(column.heading)

    parts = (column.cells for column in sorted(columns, key=place))
    names = (single_spaced(" ".join(row)) for row in zip(*parts, strict=True))
    return ["" if name.lower() in _NOBODY else name for name in names]


def as_id(cell: str) -> str:
    """
    >>> as_id("00417"), as_id("417.0"), as_id("Anonymous")
    ('00417', '417', '')
    """
    if cell.endswith("0") and _WHOLE.fullmatch(cell) and not cell.endswith("000"):
        return cell.rstrip("0")[:-1]
    return "" if cell.lower() in _NOBODY else single_spaced(cell)


def is_like_an_id(text: str) -> bool:
    return len(text) < 100 and bool(_LIKE_AN_ID.fullmatch(text))


def person_key(text: str) -> str:
    return name_key(natural_order(text))


def _holds_logins(column: Column) -> bool:
    heading = column.heading
    return vocabulary.BARE_ID.make_up(heading) or any(words.within(heading) for words in vocabulary.IDS)


def _was_rounded(cell: str) -> str:
    return f"“{cell}” is an id that Excel has rounded. Use the original download, or format the ids as text."
