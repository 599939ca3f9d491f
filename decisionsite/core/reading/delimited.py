"""CSV, TSV and pasted cells."""

import csv
import io
import re
from collections.abc import Iterator

from decisionsite.core.errors import InputError, Issue
from decisionsite.core.reading.grid import make_grid
from decisionsite.core.tables import Encoding, Grid

_SEPARATORS = ",;\t"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_BINARY = re.compile(r"[\x00-\x08\ud800-\udfff]")
_SAMPLE_CHARACTERS = 8_000
_NOT_TEXT = (
    "This is not a table, or its encoding is an unusual one. "
    "Open it in your spreadsheet and save it as an Excel workbook or as “CSV UTF-8”."
)


def read_delimited(data: bytes, encoding: Encoding | None) -> Grid:
    text = _decode(data, encoding).removeprefix("\ufeff").rstrip("\x1a")
    if _BINARY.search(text):
        raise InputError(_NOT_TEXT)
    if stated := _SEPARATOR_LINE.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = _separator(text)
    return make_grid("", _numbered_rows(text, separator), decimal_point=separator == ",")


def _decode(data: bytes, encoding: Encoding | None) -> str:
    import ftfy

    try:
        return data.decode(encoding) if encoding else ftfy.guess_bytes(data)[0]
    except UnicodeError:
        wrong = f"This file is not in the encoding {encoding}. Choose another one."
        raise InputError(wrong if encoding else _NOT_TEXT) from None


def _separator(text: str) -> str:
    sample = text[:_SAMPLE_CHARACTERS]
    present = [separator for separator in _SEPARATORS if separator in sample]
    if len(present) < 2:
        return present[0] if present else ","
    if all(";" in line or "\t" in line for line in sample.splitlines()[:-1] if "," in line):
        # The commas of “Surname, Given” are as regular as separators, and would outscore them.
        sample = sample.replace(", ", " ")
    from clevercsv.consistency import ConsistencyDetector
    from clevercsv.dialect import SimpleDialect

    # Spreadsheets quote in one way only, which leaves just these dialects to score.
    dialects = [SimpleDialect(separator, '"', "") for separator in present]
    scores = ConsistencyDetector().compute_consistency_scores(sample, dialects)
    return str(max(dialects, key=lambda dialect: scores[dialect].Q or 0).delimiter)


def _numbered_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    record: list[str] = []

    def lines() -> Iterator[str]:
        # StringIO would take four bytes for each character.
        for line in io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=""):
            record.append(line)
            yield line

    number = 1
    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(record) > 1:
                # A stray quotation mark would otherwise swallow the rows below it.
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            record.clear()
            yield number, row
            number += 1
    except csv.Error:
        message = 'A quotation mark (") is never closed, or a cell is far too long. Mend this row.'
        raise InputError(Issue(message=message, row=number)) from None
