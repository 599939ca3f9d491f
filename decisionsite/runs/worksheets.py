"""An input table as rows that can be typed into, and saved back as a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import TypeAlias

from decisionsite.core.errors import Findings, InputError
from decisionsite.core.exports import csv_bytes
from decisionsite.core.method import AnyMethod
from decisionsite.core.reading import column_letter, read_tables
from decisionsite.core.tables import IGNORED, Input, Reading, Source, Table, Tables
from decisionsite.core.wording import printable

Row: TypeAlias = list[str]


@dataclass
class Worksheet:
    name: str
    headings: list[str]
    rows: list[Row]
    roles: list[str] = field(default_factory=list)
    """As the file's own columns were read. Columns past these are offered, and dropped if left empty."""
    corrections: dict[str, str] = field(default_factory=dict)
    decimal_point: bool = True
    left_out: list[Row] = field(default_factory=list)
    """These are saved below the others and stay left out, so that they can still be put back."""

    def apply(self, changes: Sequence[tuple[Row, Row]], headings: Row) -> list[tuple[Row, Row]]:
        """Replace each row as it was by the row as typed; give the changes whose row is no longer here.

        Rows are found by content, so two people can change different rows at once.
        """
        if sorted(headings) != sorted(self.headings):
            return list(changes)
        # A colleague who fills an offered column moves it ahead of the empty ones.
        order = (
            range(len(headings)) if headings == self.headings else list(map(headings.index, self.headings))
        )
        shown, clashes = self.shown_rows(), []
        for change in changes:
            before, after = ([row[index] for index in order] for row in change)
            if not any(before):
                self.rows.append(after)
            elif before in shown:
                at = shown.index(before)
                cells = zip(self.rows[at], before, after, strict=True)
                self.rows[at], shown[at] = [kept if old == new else new for kept, old, new in cells], after
            elif after not in shown:
                clashes.append(change)
        return clashes

    def shown_rows(self) -> list[Row]:
        """Give each cell on one line, as a browser's text box needs it."""
        return [[printable("; ".join(cell.splitlines())) for cell in row] for row in self.rows]

    def hints(self) -> list[str]:
        """Say how each column is read, where its heading does not."""
        own = zip(self.roles, self.headings, strict=False)
        said = [
            "not read" if role == IGNORED else "" if role in heading.casefold() else role
            for role, heading in own
        ]
        return said + ["optional" if self.roles else ""] * (len(self.headings) - len(said))

    def column_of(self, role: str) -> int:
        """Find a column by its role, adding one if there is none."""
        names = [*self.roles, *self.headings[len(self.roles) :]]
        if role in names:
            return names.index(role)
        self.headings.append(role)
        self.rows = [[*row, ""] for row in self.rows]
        return len(names)

    def source(self) -> Source:
        rows = [row for row in self.rows if any(row)]
        left_out = list(range(2 + len(rows), 2 + len(rows) + len(self.left_out)))
        rows += [_padded(row, len(self.headings)) for row in self.left_out]
        kept = [i for i in range(len(self.headings)) if i < len(self.roles) or any(row[i] for row in rows)]
        cells = ([row[i] for i in kept or range(len(row))] for row in [self.headings, *rows])
        # Commas between the cells would settle what 1.234 means, which her own file may have left open.
        data = csv_bytes(cells, "," if self.decimal_point else ";")
        roles = {column_letter(index): role for index, role in enumerate(self.roles)}
        return Source(
            f"{self.name}.csv", data, Reading(roles=roles, left_out=left_out, corrections=self.corrections)
        )


def open_worksheet(method: AnyMethod, spec: Input, sources: Mapping[str, Source]) -> Worksheet:
    """Open the input's table, or without one its proposal or its blank template."""
    findings = Findings()
    left_out = sources[spec.key].reading.left_out if spec.key in sources else []
    whole = {spec.key: _with_every_row(sources[spec.key])} if left_out else {}
    tables = read_tables(method.inputs, {**sources, **whole}, findings)
    if spec.key in tables:
        sheet = _from_table(tables[spec.key], set(left_out))
    elif spec.key in sources:
        raise InputError(*(issue for issue in findings.errors if issue.input == spec.key))
    else:
        sheet = _started(spec, tables)
    present = {*sheet.roles, *(heading.casefold() for heading in sheet.headings)}
    lacking = (role for role in spec.roles if role.name not in present and not role.repeats)
    # A recognised layout may do without a required role, which would then only confuse it.
    is_recognised = spec.recognise is not None and spec.key in tables
    sheet.headings += [role.name for role in lacking if not (role.required and is_recognised)]
    sheet.rows = [_padded(row, len(sheet.headings)) for row in sheet.rows]
    return sheet


def template_rows(spec: Input) -> list[Row]:
    return [list(row) for row in spec.template] or [[role.name for role in spec.roles]]


def _with_every_row(source: Source) -> Source:
    return replace(source, reading=source.reading.model_copy(update={"left_out": []}))


def _padded(row: Row, width: int) -> Row:
    return row + [""] * (width - len(row))


def _from_table(table: Table, left_out: set[int]) -> Worksheet:
    rows: list[Row] = []
    aside: list[Row] = []
    for line, *row in zip(table.lines, *(column.cells for column in table.columns), strict=True):
        (aside if line in left_out else rows).append(row)
    headings = [printable(column.heading) for column in table.columns]
    roles = [column.role for column in table.columns]
    # Two sheets of one workbook must not become two files of one name.
    name = PurePath(table.file).stem + (f" {table.input}" if len(table.sheets) > 1 else "")
    return Worksheet(name, headings, rows, roles, table.reading.corrections, table.decimal_point, aside)


def _started(spec: Input, tables: Tables) -> Worksheet:
    headings, *rows = (spec.propose and spec.propose(tables)) or template_rows(spec)
    return Worksheet(spec.key, list(headings), [list(row) for row in rows])
