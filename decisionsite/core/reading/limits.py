"""The most that one file may hold."""

from typing import IO

MAX_BYTES = 200_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 50_000_000
"""Rows times columns, so empty cells inside the table count."""


def read_to_limit(file: IO[bytes]) -> bytes:
    """Read a file, or just enough of an oversized one for it to be refused."""
    return file.read(MAX_BYTES + 1)
