"""Dates and times as forms and spreadsheets write them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import TypeAlias

from decisionsite.core.cells.mistakes import report_cells
from decisionsite.core.cells.text import heading_key
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Column, Table

Times: TypeAlias = list[datetime | None]

_CLOCK = r"""(?:(?:T|,?\s+(?:at\s+|um\s+|kl\.?\s+)?)
    (?P<hour>\d\d?)[:.h](?P<minute>\d\d)(?:[:.](?P<second>\d\d(?:[.,]\d+)?))?
    \s*(?:(?P<half>[ap])\.?\s?m\b\.?)?
    \s*(?P<zone>[a-z]{1,5})?\s*(?:(?P<sign>[-+])(?P<zone_hours>\d\d?):?(?P<zone_minutes>\d\d)?)?)?"""
_NUMERIC = re.compile(r"(?P<a>\d{1,4})[-/.]\s?(?P<b>\d\d?)[-/.]\s?(?P<c>\d{1,4})\.?" + _CLOCK, re.I | re.X)
_WORDED = re.compile(
    r"""(?:[^\W\d]+\.?,?\s+)??(?:(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?[-\s]+(?:de\s)?)?
    (?P<month>[^\W\d]{3,10})\.?[-\s]+(?:(?P<late_day>\d\d?)(?:st|nd|rd|th)?,?\s+)?(?:de\s)?(?P<year>\d{4}|\d\d)"""
    + _CLOCK,
    re.I | re.X,
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_SHORT_DATE = re.compile(r"\d\d?[-./ ]+([^\W\d]{3,9})\.?|([^\W\d]{3,9})[-/ ]\d\d?")
_MONTH_NAMES = (
    "january januar janvier enero januari gennaio",
    "february februar fevrier febrero februari febbraio",
    "march marz mrz mars marzo maart mrt",
    "april avril abril aprile",
    "may mai mayo mei maggio",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august aout agosto augustus",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember decembre diciembre dicembre",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in (3, 4, None)
}
# Only the change of clocks within one file matters, so a zone's name need tell no more than that.
_SUMMER_ZONES = frozenset({"bst", "cest", "mesz", "eest", "west", "edt", "cdt", "mdt", "pdt", "aedt", "nzdt"})
_EXCEL_DAYS = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
_UNIX_SECONDS = re.compile(r"(1\d{9})(?:\.?\d{3})?")


def looks_like_date(text: str) -> bool:
    """
    >>> [looks_like_date(text) for text in ("2026-03-04", "4/3/26 9:00", "03-Apr", "3. Mai", "3 m", "123456")]
    [True, True, True, True, False, False]
    """
    if short := _SHORT_DATE.fullmatch(text):
        return heading_key(short[1] or short[2]) in _MONTHS
    return any(_written(text))


def time_readings(cells: Sequence[str]) -> list[Times]:
    """Read a column of times. Gives two readings, day first and month first, if no cell settles which.

    A cell that is no time gives None. Times with an offset are converted to UTC.

    >>> [[str(time) for time in times] for times in time_readings(["3/4/2026 1:05 PM", "13/4/2026"])]
    [['2026-04-03 13:05:00', '2026-04-13 00:00:00']]
    """
    parsed = {cell: _parse(cell) for cell in set(cells)}
    day_first, month_first = ([parsed[cell][order] for cell in cells] for order in (0, 1))
    if day_first == month_first or day_first.count(None) < month_first.count(None):
        return [day_first]
    return [month_first] if month_first.count(None) < day_first.count(None) else [day_first, month_first]


def timestamps(table: Table, column: Column, findings: Findings, *, required: bool = True) -> Times:
    """Read a column of times, refusing it if its order depends on whether day or month comes first."""
    readings = time_readings(column.cells)
    times = min(readings, key=_span)
    wrong = {cell for cell, time in zip(column.cells, times, strict=True) if not time and (cell or required)}
    report_cells(table, column, wrong, _not_a_time, findings)
    if len(readings) > 1 and not wrong:
        index = next(index for index, (one, other) in enumerate(zip(*readings, strict=True)) if one != other)
        doubt = f"In “{column.cells[index]}” the day or the month could come first"
        remedy = "Write dates as year-month-day, such as 2026-03-04."
        if _in_same_order(*readings):
            message = f"{doubt}. It was read as {times[index]:%d %B %Y}; the order is the same either way."
            findings.warnings.append(table.issue(message, index, column))
        else:
            findings.errors.append(table.issue(f"{doubt}, which changes the order. {remedy}", index, column))
    return times


def _parse(text: str) -> tuple[datetime | None, datetime | None]:
    """Read a cell with the day first, and with the month first."""
    time = None
    if _EXCEL_DAYS.fullmatch(text):
        time = datetime(1899, 12, 30) + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    elif unix := _UNIX_SECONDS.fullmatch(text):
        time = datetime(1970, 1, 1) + timedelta(seconds=int(unix[1]))
    return (time, time) if time else _written(text)


def _written(text: str) -> tuple[datetime | None, datetime | None]:
    if _ISO.match(text):
        try:
            exact = datetime.fromisoformat(text)
            exact = exact.astimezone(UTC).replace(tzinfo=None) if exact.tzinfo else exact
            return exact, exact
        except (ValueError, OverflowError):
            pass
    if match := _NUMERIC.fullmatch(text):
        a, b, c = int(match["a"]), int(match["b"]), int(match["c"])
        if len(match["a"]) == 4:
            return (time := _at(a, b, c, match)), time
        if len(match["c"]) in (2, 4):
            # Nobody who writes dates with points puts the month first.
            day_first = _at(c, b, a, match)
            return day_first, day_first if text[len(match["a"])] == "." else _at(c, a, b, match)
    elif (match := _WORDED.fullmatch(text)) and (month := _MONTHS.get(heading_key(match["month"]))):
        return (
            time := _at(int(match["year"]), month, int(match["day"] or match["late_day"] or 1), match)
        ), time
    return None, None


def _at(year: int, month: int, day: int, clock: re.Match[str]) -> datetime | None:
    hour = int(clock["hour"] or 0)
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"].lower() == "p")
    ahead = 60 * int(clock["zone_hours"] or 0) + int(clock["zone_minutes"] or 0)
    ahead = (-ahead if clock["sign"] == "-" else ahead) + 60 * (
        (clock["zone"] or "").lower() in _SUMMER_ZONES
    )
    seconds = float((clock["second"] or "0").replace(",", "."))
    try:
        start = datetime(year + 2000 * (year < 100), month, day, hour, int(clock["minute"] or 0))
        return start + timedelta(seconds=seconds - 60 * ahead)
    except (ValueError, OverflowError):
        return None


def _span(times: Times) -> timedelta:
    known = list(filter(None, times))
    return max(known) - min(known) if known else timedelta()


def _in_same_order(first: Times, second: Times) -> bool:
    pairs = sorted({(one, other) for one, other in zip(first, second, strict=True) if one and other})
    return all(earlier[1] <= later[1] for earlier, later in pairwise(pairs))


def _not_a_time(text: str) -> str:
    found = f"“{text}” is not a date like the others" if text else "This cell is empty"
    return f"{found}. Write it as year-month-day, such as 2026-03-04 or 2026-03-04 15:30."
