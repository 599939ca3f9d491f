"""The log: single outcomes, or counts of sent and delivered, in order of time."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np

from bandits.intake.arms import ARM
from decisionsite.core.arrays import Ints
from decisionsite.core.cells import (
    NameLookup,
    heading_key,
    numbers,
    parse_number,
    report_cells,
    report_rows,
    time_readings,
    timestamps,
    whole_numbers,
)
from decisionsite.core.errors import Findings, Issue
from decisionsite.core.tables import Column, Input, Role, Table

MAX_COUNT = 10**10

LOG = Input(
    "log",
    "Log",
    "A row for each message, with its route and its outcome (1 if it arrived, 0 if not); or a row for each "
    "day and route, with the numbers sent and delivered.",
    [
        Role("time", ["timestamp", "date time", "date", "sent at", "day", "week", "round"], required=False),
        ARM,
        Role("outcome", ["result", "status", "reward", "success"], required=False),
        Role("sent", ["messages", "messages sent", "attempts", "trials", "pulls"], required=False),
        Role("delivered", ["messages delivered", "deliveries", "successes"], required=False),
    ],
    template=[["time", "arm", "sent", "delivered"]],
)

_WORDS = {
    **dict.fromkeys(["yes", "y", "true", "delivered", "success", "ok", "pass", "passed"], 1),
    **dict.fromkeys(["no", "n", "false", "undelivered", "not delivered", "failure", "fail", "failed"], 0),
}


@dataclass(frozen=True)
class Log:
    """Rows in order of time. Rows with the same step went out together."""

    step: Ints
    arm: Ints
    sent: Ints
    delivered: Ints
    times: list[str]
    """Each step's time as it will be shown; empty if the log has no times."""
    dated: bool
    counted: bool


def read_log(table: Table, names: list[str], findings: Findings) -> Log:
    lookup = NameLookup(names, "one of the routes", "Correct it, or add it to the routes with its cost.")
    arms = lookup.read(table, table.column("arm"), findings)
    sent, delivered = _counts(table, findings) if table.has("sent") else _outcomes(table, findings)
    times = _times(table, findings)
    findings.refuse_if_any()

    distinct = sorted(set(times))
    if times:
        steps = np.array(list(map({time: step for step, time in enumerate(distinct)}.get, times)))
    else:
        steps = _rounds(arms) if table.has("sent") else np.arange(len(table))
    order = np.argsort(steps, kind="stable")
    step, arm, tried, arrived = np.array([steps, arms, sent, delivered], dtype=np.int64)[:, order]
    dated = bool(times) and isinstance(times[0], datetime)
    return Log(step, arm, tried, arrived, _shown(distinct, table.column("time")), dated, table.has("sent"))


def _counts(table: Table, findings: Findings) -> tuple[list[int | None], list[int | None]]:
    if not table.has("delivered"):
        message = "There is a “sent” column but no “delivered”. Add it, or say which column it is."
        findings.errors.append(table.issue(message))
        return [], []
    column = table.column("delivered")
    sent = whole_numbers(table, table.column("sent"), findings, maximum=MAX_COUNT)
    delivered = whole_numbers(table, column, findings, maximum=MAX_COUNT)

    def describe(index: int) -> Issue:
        message = f"{delivered[index]:,} were delivered, but only {sent[index]:,} sent. Correct one of them."
        return table.issue(message, index, column)

    pairs = enumerate(zip(sent, delivered, strict=True))
    too_many = [index for index, (tried, arrived) in pairs if tried is not None and (arrived or 0) > tried]
    report_rows(table, too_many, describe, findings)
    return sent, delivered


def _outcomes(table: Table, findings: Findings) -> tuple[list[int | None], list[int | None]]:
    role = "outcome" if table.has("outcome") else "delivered"
    if not table.has(role):
        message = "No column says what arrived. Add “outcome” (1 or 0), or “sent” and “delivered”."
        findings.errors.append(table.issue(message))
        return [], []

    def explain(text: str) -> str:
        found = f"“{text}” is not an outcome" if text else "This cell is empty"
        return f"{found}. Write 1 if the message arrived and 0 if not. Counts need “sent” and “delivered”."

    column = table.column(role)
    meanings = {text: _WORDS.get(heading_key(text), parse_number(text)) for text in set(column.cells)}
    report_cells(
        table, column, {text for text in meanings if meanings[text] not in (0, 1)}, explain, findings
    )
    return [1] * len(table), [int(meanings[text] == 1) for text in column.cells]


def _times(table: Table, findings: Findings) -> list[Any]:
    """Read dates, or numbers such as day 1, 2, 3. A log without them is in order already."""
    column = table.column("time")
    if not any(column.cells):
        return []
    sample = [cell for cell in column.cells[:: len(table) // 100 + 1] + column.cells[-1:] if cell]
    if None in time_readings(sample)[0] and None not in map(parse_number, sample):
        return [number or 0.0 for number in numbers(table, column, findings)]
    return [time or datetime.min for time in timestamps(table, column, findings)]


def _rounds(arms: list[int | None]) -> Ints:
    """Without times, take each arm's first count to be from the first batch, its second from the next."""
    seen = dict.fromkeys(arms, -1)
    steps = []
    for arm in arms:
        seen[arm] += 1
        steps.append(seen[arm])
    return np.array(steps)


def _shown(times: list[datetime | float], column: Column) -> list[str]:
    return [
        time.isoformat(" ", "minutes").removesuffix(" 00:00")
        if isinstance(time, datetime)
        else f"{column.heading or 'time'} {time:,.12g}"
        for time in times
    ]
