"""Files as people bring them, read into tables: source -> grids -> layout -> table."""

from decisionsite.core.reading.collector import collector_paused
from decisionsite.core.reading.headings import HEADER_DEPTH, by_headings, first_full_row, roles_of
from decisionsite.core.reading.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, read_to_limit
from decisionsite.core.reading.sources import read_tables
from decisionsite.core.reading.table import column_letter
from decisionsite.core.reading.totals import stray_rows

__all__ = [
    "HEADER_DEPTH",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_ROWS",
    "by_headings",
    "collector_paused",
    "column_letter",
    "first_full_row",
    "read_tables",
    "read_to_limit",
    "roles_of",
    "stray_rows",
]
