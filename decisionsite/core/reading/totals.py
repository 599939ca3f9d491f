"""Rows among the data that are none: totals, and notes below the table."""

import math
import re
from collections.abc import Sequence

from decisionsite.core.cells import parse_number
from decisionsite.core.tables import Rows

_WORD = (
    r"(?:grand |sub-? ?)?(?:totals?|totaal|totale|totalt|sum|summe|summa|somme|suma|gesamt|gesamtsumme"
    r"|insgesamt|zwischensumme|i alt|razem|yhteensä|celkem|итого|всего|合计|合計|average|mean|count)"
)
_NOUN = r"(?:number |no\.? )?(?:of )?(?:places|students|capacity|responses|rows|choices|général|general)"
_MENTIONS_TOTAL = re.compile(rf"{_WORD}\b|.{{1,40}} (?:sub)?total$", re.IGNORECASE)
_SAYS_TOTAL = re.compile(rf"{_WORD}(?: {_NOUN})?\s*(?:[:=(].*|\d+(?: \w+)?)?", re.IGNORECASE)
_NOTE = re.compile(
    r"[*#]|.*:\s|(?:\S+\s+){5}|(?:source|notes?|exported|generated|printed|last updated)\b", re.I
)
_LAST_ROWS = 5


def total_rows(rows: Rows) -> list[int]:
    """Find the rows that are labelled as totals and either add up or close the table."""
    found: list[int] = []
    labels = [next(filter(None, row)) for row in rows]
    mentions = set(filter(_MENTIONS_TOTAL.match, set(labels)))
    since = 0
    for index, label in enumerate(labels):
        if label in mentions and index and _holds_only_figures(rows[index], label):
            closes = _SAYS_TOTAL.fullmatch(label) and all(map(_is_footer, rows[index + 1 :][:_LAST_ROWS]))
            # A single row above proves nothing, unless the label leaves no doubt.
            enough = index - since > 1 or _SAYS_TOTAL.fullmatch(label) or found
            if closes or (enough and _adds_up(rows[index], rows[since:index])):
                found.append(index)
            since = index + 1
    if len(rows) > 2 and not found and _is_bare_sum(rows):
        found.append(len(rows) - 1)
    return found


def note_rows(rows: Rows, lines: Sequence[int]) -> list[int]:
    """Find remarks that stand alone in their rows, below the table and apart from it."""
    start = len(rows)
    while start > 1 and _is_note(rows[start - 1]):
        start -= 1
    apart = next((index for index in range(start, len(rows)) if _stands_apart(rows, lines, index)), len(rows))
    return list(range(apart, len(rows)))


def _stands_apart(rows: Rows, lines: Sequence[int], index: int) -> bool:
    above = next(filter(None, rows[index - 1]))
    return lines[index] > lines[index - 1] + 1 or bool(_SAYS_TOTAL.fullmatch(above))


def _is_note(row: Sequence[str]) -> bool:
    cells = list(filter(None, row))
    return len(cells) == 1 and bool(_NOTE.match(cells[0]))


def _is_footer(row: Sequence[str]) -> bool:
    return _is_note(row) or bool(_SAYS_TOTAL.fullmatch(next(filter(None, row))))


def _holds_only_figures(row: Sequence[str], label: str) -> bool:
    return all(cell in ("", "-", label) or cell[0] == "=" or parse_number(cell) is not None for cell in row)


def _is_bare_sum(rows: Rows) -> bool:
    """Tell whether the last row has sums, and no label where every other row has one."""
    last, above = rows[-1], rows[:-1]
    unlabelled = any(
        not cell and parse_number(above[0][column]) is None and all(row[column] for row in above)
        for column, cell in enumerate(last)
    )
    return unlabelled and _holds_only_figures(last, "") and _adds_up(last, above)


def _adds_up(total: Sequence[str], rows: Rows) -> bool:
    return any(
        math.isclose(figure, sum(parse_number(row[column]) or 0 for row in rows))
        for column, cell in enumerate(total)
        if (figure := parse_number(cell))
    )
