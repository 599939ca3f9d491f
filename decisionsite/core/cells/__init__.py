"""What a table's cells mean: numbers, times and names as people type them."""

from decisionsite.core.cells.mistakes import MOST_LISTED, report_cells, report_rows
from decisionsite.core.cells.names import NameLookup, distinct_names, usual_spellings
from decisionsite.core.cells.numbers import numbers, parse_number, unit_of, whole_numbers
from decisionsite.core.cells.text import (
    alphabetical,
    folded,
    heading_key,
    is_blank,
    name_key,
    natural_order,
    single_spaced,
)
from decisionsite.core.cells.times import looks_like_date, time_readings, timestamps

__all__ = [
    "MOST_LISTED",
    "NameLookup",
    "alphabetical",
    "distinct_names",
    "folded",
    "heading_key",
    "is_blank",
    "looks_like_date",
    "name_key",
    "natural_order",
    "numbers",
    "parse_number",
    "report_cells",
    "report_rows",
    "single_spaced",
    "time_readings",
    "timestamps",
    "unit_of",
    "usual_spellings",
    "whole_numbers",
]
