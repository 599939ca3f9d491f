"""The files of a report, made only when one is asked for."""

from collections.abc import Callable
from functools import partial

from decisionsite.core import drawing
from decisionsite.core.exports import table_csv, workbook
from decisionsite.core.report import Report

WORKBOOK = "tables.xlsx"


def downloads(report: Report) -> dict[str, Callable[[], bytes]]:
    """Name every file that a report can give, each with the function that makes it."""
    files: dict[str, Callable[[], bytes]] = {WORKBOOK: partial(workbook, report.tables)}
    for chart in report.charts:
        files[f"{chart.key}.svg"] = partial(drawing.file_svg, chart)
        files[f"{chart.key}.png"] = partial(drawing.file_png, chart)
        files[f"{chart.numbers.key}.csv"] = partial(table_csv, chart.data)
    files |= {f"{table.key}.csv": partial(table_csv, table) for table in report.tables}
    return files | {name: partial(bytes, content) for name, content in report.files.items()}
