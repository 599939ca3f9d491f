"""Run a method on files given as text."""

from decisionsite.core import pipeline
from decisionsite.core.tables import Source

ARMS = "arm,cost,quality\nLow,1,0.7\nMid,2,0.92\nTop,5,0.95\n"


def sources(files):
    return {key: Source(f"{key}.csv", text.encode()) for key, text in files.items()}


def check(method, options=None, **files):
    return pipeline.check(method, sources(files), options or {})


def errors(method, options=None, **files):
    return [str(issue) for issue in check(method, options, **files).findings.errors]


def run(method, options=None, **files):
    """Give the result as it is after being stored, and its report."""
    outcome = pipeline.execute(method, sources(files), options or {}, seed=1)
    result = pipeline.load_outcome(method, outcome.model_dump_json()).result
    return result, method.report(result)


def rows(report, key):
    (table,) = (table for table in report.tables if table.key == key)
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]
