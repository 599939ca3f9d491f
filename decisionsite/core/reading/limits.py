"""The most that one file may hold."""

MAX_BYTES = 200_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 50_000_000
"""Rows times columns, so empty cells inside the table count."""
