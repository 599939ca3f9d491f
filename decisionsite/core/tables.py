"""An uploaded file on its way to a table: bytes -> grid -> layout -> table."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from decisionsite.core.errors import Issue, Suggestion
from decisionsite.core.records import Record

IGNORED = "ignore"
"""The role of a column that no method reads."""

Encoding: TypeAlias = Literal["utf-8", "utf-16", "windows-1252", "windows-1250", "windows-1251", "mac-roman"]


class Reading(Record):
    """The user's own say on how a file is read. What she leaves unset is recognised."""

    sheet: str | None = None
    encoding: Encoding | None = None
    roles: dict[str, str] = {}
    """A column's letter or heading -> its role."""
    left_out: list[int] = []
    """Rows to skip, by the spreadsheet's own numbers."""
    corrections: dict[str, str] = {}
    """Accepted suggestions: text as found -> text as meant."""


@dataclass(frozen=True)
class Source:
    """A file as it was uploaded, pasted or typed."""

    name: str
    data: bytes
    reading: Reading = field(default_factory=Reading)


@dataclass(frozen=True)
class Grid:
    """One sheet's cells as stripped text, without its empty rows. All rows are equally long."""

    name: str
    rows: list[list[str]]
    lines: list[int]
    """The spreadsheet's own number for each row."""
    decimal_point: bool = False
    """Whether the file's format implies that 1.234 is a fraction, as commas between the cells do."""


@dataclass(frozen=True)
class Layout:
    """Where a grid's data starts, and each column's heading and role."""

    first_row: int
    headings: list[str]
    roles: list[str]


@dataclass(frozen=True)
class Column:
    letter: str
    heading: str
    role: str
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """A file's data as text, column by column, without titles, totals or rows that were left out."""

    input: str
    file: str
    columns: list[Column]
    lines: list[int]
    sheet: str = ""
    sheets: Sequence[str] = ()
    reading: Reading = field(default_factory=Reading)
    decimal_point: bool = False

    def __len__(self) -> int:
        return len(self.lines)

    def columns_for(self, role: str) -> list[Column]:
        return [column for column in self.columns if column.role == role]

    def has(self, role: str) -> bool:
        return bool(self.columns_for(role))

    def column(self, role: str) -> Column:
        """Give the column with this role, or a blank one where an optional column is absent."""
        found = self.columns_for(role)
        return found[0] if found else Column("", role, role, [""] * len(self))

    def issue(
        self,
        message: str,
        index: int | None = None,
        column: Column | None = None,
        suggestion: Suggestion | None = None,
    ) -> Issue:
        """Place a message in this file, at the data row with this index."""
        return Issue(
            message=message,
            input=self.input,
            file=self.file,
            row=None if index is None else self.lines[index],
            column=column.heading if column else "",
            suggestion=suggestion,
        )


Tables: TypeAlias = Mapping[str, Table]
Rows: TypeAlias = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Role:
    """A part that a column can play. Its name is its heading in the clean form."""

    name: str
    aliases: Sequence[str] = ()
    """Other headings for it, the likeliest first."""
    required: bool = True
    repeats: bool = False
    or_else: Sequence[str] = ()
    """Other roles that may stand in for this one where it is required."""
    corrected: bool = True
    """Whether accepted suggestions apply to its cells."""

    def is_met(self, roles: Collection[str]) -> bool:
        return not self.required or any(name in roles for name in (self.name, *self.or_else))


@dataclass(frozen=True)
class Input:
    """A file that a method reads."""

    key: str
    title: str
    help: str
    roles: Sequence[Role] = ()
    """Empty for a file that is no table, such as a saved model: the method gets its bytes."""
    required: bool = True
    """Required files are the command's arguments, in order; the others are its flags."""
    template: Rows = ()
    """The blank template. By default it has a heading for each role."""
    other_columns: str = IGNORED
    """The role of columns whose heading names none."""
    recognise: Callable[[Grid, Tables], Layout | None] | None = None
    """Finds a layout that headings alone do not tell, or gives None for an unrelated sheet.

    It sees the tables of all inputs that have no such function themselves, and of those in ``after``.
    """
    after: Sequence[str] = ()
    """The keys of inputs to read before this one."""
    unpack: Callable[[bytes], Rows | None] | None = None
    """Gives the rows, header first, of a file in the method's own format, or None for any other file."""
    propose: Callable[[Tables], Rows] | None = None
    """Drafts this table (header first) from the others, for the user to complete on the check page."""


@dataclass(frozen=True)
class Inputs:
    """What a method's ``read`` is given. An optional input that was not supplied is absent."""

    tables: Tables
    sources: Mapping[str, Source]
