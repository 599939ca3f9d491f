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
_RULED_LINE = re.compile(r"[-=_*`~]{3,}")
_NOTE = re.compile(
    r"[*#]|.*:\s|(?:\S+\s+){5}|(?:source|notes?|exported|generated|printed|last updated)\b", re.IGNORECASE
)
_LAST_ROWS = 5


def label_of(row: Sequence[str]) -> str:
    """Give a row's first text, or else its first number."""
    return next((cell for cell in row if cell and parse_number(cell) is None), _first(row))


def stray_rows(rows: Rows, lines: Sequence[int]) -> dict[int, str]:
    """Give the index of each row that is no data, with what it is instead."""
    return dict.fromkeys(_note_rows(rows, lines), "a note") | dict.fromkeys(_total_rows(rows), "a total")


def _total_rows(rows: Rows) -> list[int]:
    """Find the rows that are labelled as totals and either add up or close the table."""
    labels = [*map(_first, rows[:-_LAST_ROWS]), *map(label_of, rows[-_LAST_ROWS:])]
    mentions = set(filter(_MENTIONS_TOTAL.match, set(labels)))
    found: list[int] = []
    since = 0
    for index, label in enumerate(labels):
        if label in mentions and index and _holds_only_figures(rows[index], label):
            below = rows[index + 1 : index + _LAST_ROWS]
            is_plain = bool(_SAYS_TOTAL.fullmatch(label))
            # A single row above proves nothing, unless the label leaves no doubt.
            may_sum = index - since > 1 or is_plain or bool(found)
            adds_up = may_sum and _adds_up(rows[index], rows[since:index])
            # Under a row number, “Sum” is a surname unless the figures say otherwise.
            if adds_up or (is_plain and label == _first(rows[index]) and all(map(_is_footer, below))):
                found.append(index)
            since = index + 1
    if len(rows) > 2 and not found and _is_bare_sum(rows):
        found.append(len(rows) - 1)
    return found


def _note_rows(rows: Rows, lines: Sequence[int]) -> list[int]:
    """Find remarks that stand alone in their rows, below the table and apart from it."""
    start = len(rows)
    while start > 1 and _is_note(rows[start - 1]):
        start -= 1
    while start < len(rows) and not _stands_apart(rows, lines, start):
        start += 1
    return list(range(start, len(rows)))


def _first(row: Sequence[str]) -> str:
    return next(filter(None, row))


def _stands_apart(rows: Rows, lines: Sequence[int], index: int) -> bool:
    follows_gap = lines[index] > lines[index - 1] + 1
    return follows_gap or bool(
        _SAYS_TOTAL.fullmatch(_first(rows[index - 1])) or _RULED_LINE.fullmatch(_first(rows[index]))
    )


def _is_note(row: Sequence[str]) -> bool:
    cells = list(filter(None, row))
    return all(map(_RULED_LINE.fullmatch, cells)) or (len(cells) == 1 and bool(_NOTE.match(cells[0])))


def _is_footer(row: Sequence[str]) -> bool:
    return _is_note(row) or bool(_SAYS_TOTAL.fullmatch(_first(row)))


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
    """Tell whether most of the figures are their columns' sums. One among many may be so by chance."""
    sums = [
        math.isclose(figure, sum(parse_number(row[column]) or 0 for row in rows))
        for column, cell in enumerate(total)
        if (figure := parse_number(cell))
    ]
    return any(sums) and 2 * sum(sums) >= len(sums)
