"""Numbers as people write them: 1.234,5 or 1,234.5, 45%, 3.0, 130 €."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from decisionsite.core.cells.mistakes import report_cells
from decisionsite.core.cells.text import is_blank
from decisionsite.core.cells.times import looks_like_date
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Column, Table

_PLAIN = re.compile(r"-?(?:\d{1,15}|(?:0|\d{4,15})\.\d+|\d{1,3}\.(?:\d\d?|\d{4,}))")
_NUMBER = re.compile(
    r"""(?P<sign>[-+−–]?)\s*
    (?P<currency>[A-Z]{0,2}[$€£¥₹₩₽₺]|(?:EUR|USD|GBP|CHF|SEK|NOK|DKK|PLN|INR|JPY|CAD|AUD|kr\.?|Rs\.?))?\s*
    (?P<late_sign>[-−]?)
    (?P<digits>[.,]?\d+(?:[.,]\d+|[\s'’]\d{3}(?!\d))*)\.?
    (?P<exponent>[eE][-+]?\d{1,3})?\s*
    (?P<unit>(?:[%‰$€£¥₹₩₽₺°/"*★]|[^\W\d_])\D{0,19}|[a-z]{1,2}[23])?""",
    re.VERBOSE,
)
_GROUPED = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|(?:,\d{3})+|(?:[\s'’]\d{3})+))(?:\.\d+)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[\s'’]\d{3})+))(?:,\d+)?"),
}
_NO_DIGIT = {".": re.compile(r"[^\d.]"), ",": re.compile(r"[^\d,]")}
_PARTS = {"%": 100, "‰": 1000}
_MULTIPLE = re.compile(r"(?:[kKM]|bn|[Mm]io|thousand|million|billion)\b")
_LONGEST = 60
_OTHER_CELLS = 200


class _Number(NamedTuple):
    with_point: float | None
    """Its value if the decimal mark is a point."""
    with_comma: float | None
    unit: str


def parse_number(text: str) -> float | None:
    """Read one cell, to tell numbers from words. Read data with ``numbers``, which refuses to guess.

    >>> [parse_number(text) for text in ("1.234,5", "45 %", "€3", "130 m", "good", "2026-03-04")]
    [1234.5, 0.45, 3.0, 130.0, None, None]
    """
    number = _parse(text)
    if number is None:
        return None
    return number.with_comma if number.with_point is None else number.with_point


def unit_of(column: Column) -> str:
    """Give the unit or currency that a column's numbers most often carry, if any."""
    units = Counter(number.unit for cell in column.cells[:1000] if (number := _parse(cell)) and number.unit)
    return units.most_common(1)[0][0] if units else ""


def numbers(
    table: Table,
    column: Column,
    findings: Findings,
    *,
    required: bool = True,
    minimum: float = -math.inf,
    maximum: float = math.inf,
    whole: bool = False,
) -> list[float | None]:
    """Read a column, in which 45% is 0.45. A cell gives None if it is blank or was reported as a mistake."""
    values, mistakes = _read(table, column)
    for text, value in values.items():
        if value is None:
            if text not in mistakes and (required or not is_blank(text)):
                mistakes[text] = _not_a_number(text)
        elif not minimum <= value <= maximum:
            mistakes[text] = f"“{text}” is out of range. Give a number {_range(minimum, maximum)}."
        elif whole and not value.is_integer():
            mistakes[text] = f"“{text}” is not a whole number. Round it."
    values.update(dict.fromkeys(mistakes))
    report_cells(table, column, mistakes, mistakes.__getitem__, findings)
    return list(map(values.__getitem__, column.cells))


def whole_numbers(
    table: Table,
    column: Column,
    findings: Findings,
    *,
    required: bool = True,
    minimum: float = 0,
    maximum: float = 10**15,
) -> list[int | None]:
    """Read a column of counts, in which 3.0 is 3."""
    values = numbers(table, column, findings, required=required, minimum=minimum, maximum=maximum, whole=True)
    return [None if value is None else int(value) for value in values]


def _read(table: Table, column: Column) -> tuple[dict[str, float | None], dict[str, str]]:
    """Give each distinct text's value, and the mistakes that only the column as a whole shows."""
    texts = dict.fromkeys(column.cells)
    values: dict[str, float | None] = {text: float(text) for text in filter(_PLAIN.fullmatch, texts)}
    rest = {text: _parse(text) for text in texts if text not in values}
    marks = _marks(rest.values()) | ({"."} if any("." in text for text in values) else set())
    if not marks and any(number and number.with_point != number.with_comma for number in rest.values()):
        marks = _marks_elsewhere(table)
    unit = next((number.unit for number in rest.values() if number and number.unit), "")
    mistakes = {
        text: f"“{text}” lacks the {unit} of others here. Write them alike."
        for text in _off_scale(values, unit)
    }
    for text, number in rest.items():
        values[text] = None
        if number is None:
            continue
        readings = {number.with_point, number.with_comma} - {None}
        if number.unit and _unit_key(number.unit) != _unit_key(unit):
            mistakes[text] = f"“{text}” is not in {unit}, as others here are. Use one unit for the column."
        elif len(readings) == 1:
            values[text] = readings.pop()
        elif len(marks) == 1:
            values[text] = number.with_point if "." in marks else number.with_comma
        else:
            small, large = sorted(reading or 0 for reading in readings)
            mistakes[text] = (
                f"“{text}” could be {large:.15g} or a fraction near {small:.2g}. "
                "Write it without the separator, or with a fourth decimal."
            )
    return values, mistakes


def _off_scale(plain: dict[str, float | None], unit: str) -> list[str]:
    """Find the bare numbers whose scale is in doubt, as 50 is beside 45%, and 800 beside 5k."""
    if unit in _PARTS:
        return [text for text, value in plain.items() if abs(value or 0) > 1]
    return [text for text, value in plain.items() if value] if _MULTIPLE.match(unit) else []


def _parse(text: str) -> _Number | None:
    match = _NUMBER.fullmatch(text) if len(text) <= _LONGEST else None
    if not match or (match["unit"] and looks_like_date(text)):
        return None
    unit = match["unit"] or match["currency"] or ""
    sign = -1 if match["sign"].strip("+") or match["late_sign"] else 1

    def value(mark: str) -> float | None:
        if not _GROUPED[mark].fullmatch(match["digits"]):
            return None
        size = float(_NO_DIGIT[mark].sub("", match["digits"]).replace(",", ".") + (match["exponent"] or ""))
        # Rounding undoes the error of dividing, so that 94.1% equals 0.941.
        size = float(f"{size / _PARTS[unit]:.15g}") if unit in _PARTS else size
        return sign * size if math.isfinite(size) else None

    number = _Number(value("."), value(","), unit)
    return None if number.with_point is None and number.with_comma is None else number


def _marks(parsed: Iterable[_Number | None]) -> set[str]:
    """Give the decimal marks of the numbers that can be read in one way only."""
    return {
        "." if number.with_comma is None else ","
        for number in parsed
        if number and None in (number.with_point, number.with_comma)
    }


def _marks_elsewhere(table: Table) -> set[str]:
    marks: set[str] = set()
    for column in table.columns:
        parsed = [_parse(cell) for cell in column.cells[:_OTHER_CELLS] if cell]
        if all(parsed):
            marks |= _marks(parsed)
    return marks or ({"."} if table.decimal_point else set())


def _unit_key(unit: str) -> str:
    return unit.lower().rstrip(".").removesuffix("s") or unit


def _not_a_number(text: str) -> str:
    if not text:
        return "This cell is empty. Give a number, or leave the row out."
    if looks_like_date(text):
        return (
            f"“{text}” is a date, not a number: Excel turns entries such as 3-4 into dates. "
            "Format the cell as a number and type one number."
        )
    return f"“{text}” is not a number. Type one number."


def _range(minimum: float, maximum: float) -> str:
    if maximum >= 10**15 and minimum > -math.inf:
        return f"of {minimum:,.12g} or more"
    return f"from {minimum:,.12g} to {maximum:,.12g}" if minimum > -math.inf else f"up to {maximum:,.12g}"
