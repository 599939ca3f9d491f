"""Run a method on files given as text."""

from decisionsite.core import pipeline
from decisionsite.core.tables import Source


def sources(**texts):
    return {key: Source(f"{key}.csv", text.encode()) for key, text in texts.items()}


def check(method, options=None, **texts):
    return pipeline.check(method, sources(**texts), options or {})


def errors(method, options=None, **texts):
    return [str(issue) for issue in check(method, options, **texts).findings.errors]


def result_of(method, options=None, seed=1, **texts):
    """Give the result as it is after being stored."""
    outcome = pipeline.execute(method, sources(**texts), options or {}, seed)
    return pipeline.load_outcome(method, outcome.model_dump_json()).result


def rows_of(report, key):
    [table] = [table for table in report.tables if table.key == key]
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def lines(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)
