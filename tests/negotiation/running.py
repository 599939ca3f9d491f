"""Run a method on files given as text."""

from decisionsite.core.pipeline import check, execute
from decisionsite.core.tables import Source


def sources(files):
    return {key: Source(f"{key}.csv", text.encode()) for key, text in files.items()}


def checked(method, options=None, **files):
    return check(method, sources(files), options or {})


def result(method, options=None, seed=0, **files):
    return execute(method, sources(files), options or {}, seed).result


def table(report, key):
    [found] = [table for table in report.tables if table.key == key]
    return [dict(zip(found.columns, row, strict=True)) for row in found.rows]


def lines(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)
