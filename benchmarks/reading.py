"""Time reading a cohort from files, from the bytes to the checked cohort, as they grow."""

import csv
import io
import os
import random
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

import xlsxwriter

from assignment.intake import INPUTS, read_cohort
from benchmarks.timing import print_table
from decisionsite.core.errors import Findings
from decisionsite.core.reading import read_tables
from decisionsite.core.tables import Inputs, Source

SIZES = (2_000, 20_000, 200_000)
CHOICES = 10

Rows = list[list[str]]


def staff_of(count: int) -> list[str]:
    draw = random.Random(0)
    return ["Dr " + "".join(draw.choices("aeioulmnrst", k=12)).title() for _ in range(count)]


def clean(students: int) -> tuple[Rows, list[str]]:
    draw, staff = random.Random(1), staff_of(students // 10)
    header = ["student", *(f"choice {rank + 1}" for rank in range(CHOICES))]
    return [header, *([f"s{row:07}", *draw.sample(staff, CHOICES)] for row in range(students))], staff


def form(students: int, questions: list[str], answer: Callable[[], list[str]]) -> Rows:
    """One student in a hundred answers twice."""
    start = datetime(2026, 10, 5)
    who = [*range(students), *range(0, students, 100)]
    return [
        ["Timestamp", "Email", "Name", *questions],
        *(
            [
                f"{start + timedelta(seconds=row):%Y/%m/%d %I:%M:%S %p}",
                f"u{s}@example.edu",
                f"Ana {s}",
                *answer(),
            ]
            for row, s in enumerate(who)
        ),
    ]


def grid(students: int) -> tuple[Rows, list[str]]:
    draw, staff = random.Random(2), staff_of(20)
    cells = ["1st", "2nd", "3rd", *[""] * 17]
    return form(students, [f"Rank [{name}]" for name in staff], lambda: draw.sample(cells, 20)), staff


def one_cell(students: int) -> tuple[Rows, list[str]]:
    draw, staff = random.Random(3), staff_of(20)
    return form(students, ["Your ranking"], lambda: [";".join(draw.sample(staff, CHOICES))]), staff


def misspelt(students: int) -> tuple[Rows, list[str]]:
    rows, staff = clean(students)
    return [rows[0], *([row[0], row[1] + "x", *row[2:]] for row in rows[1:])], staff


def as_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows: Rows) -> bytes:
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    return data.getvalue()


def seconds_to_read(choices: bytes, staff: list[str]) -> float:
    """Give the CPU time, with that of the process that reads workbooks."""
    places = as_csv([["supervisor", "capacity"], *([name, "10"] for name in staff)])
    sources = {"choices": Source("choices", choices), "supervisors": Source("supervisors", places)}
    start = sum(os.times()[:4])
    findings = Findings()
    read_cohort(Inputs(read_tables(INPUTS, sources, findings), sources), findings)
    return sum(os.times()[:4]) - start


def measure() -> Iterator[list[str]]:
    cases = {
        "CSV, a column for each of 10 choices": (clean, as_csv),
        "The same as xlsx": (clean, as_xlsx),
        "The same, every first choice misspelt": (misspelt, as_csv),
        "Form, a grid of 20 supervisors": (grid, as_csv),
        "Form, 10 names in one cell": (one_cell, as_csv),
    }
    for title, (lay_out, save) in cases.items():
        times = []
        for rows, staff in map(lay_out, SIZES):
            data = save(rows)
            times.append(min(seconds_to_read(data, staff) for _ in range(2)))
        yield [title, *(f"{time:.2f}" for time in times)]


if __name__ == "__main__":
    print_table(["CPU seconds", *(f"{size:,} students" for size in SIZES)], measure())
