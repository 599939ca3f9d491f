"""Find names in a list, and suggest the nearest for one that is not there."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from decisionsite.core.cells.mistakes import report_rows
from decisionsite.core.cells.text import heading_key, name_key, natural_order, single_spaced
from decisionsite.core.errors import Findings, Issue, Suggestion
from decisionsite.core.tables import Column, Table

_LEAST_LIKENESS = 60
"""Out of 100. Below this, a suggestion would mislead more often than help."""
_MOST_COMPARISONS = 2_000_000
"""About a second's search. Later mistakes are still reported, without a suggestion."""
_SPACE = re.compile(r"(?<!\d) | (?!\d)")


class NameLookup:
    """Matches names whatever their case, spacing or Unicode form, and “Surname, Given” to “Given Surname”.

    >>> staff = NameLookup(["Ines Okafor", "Li Wen"], "a supervisor")
    >>> staff.find("li  WEN"), staff.find("Okafor, Ines"), staff.find("Okafro"), staff.nearest("I. Okafro")
    (1, 0, None, 'Ines Okafor')
    """

    def __init__(
        self, names: Sequence[str], noun: str, remedy: str = "Correct it, or add it to that list."
    ) -> None:
        """``noun`` completes “X is not ...”, as in “one of the arms”."""
        self.names = names
        self.noun = noun
        self.remedy = remedy
        self._exact = {name_key(name): index for index, name in reversed(list(enumerate(names)))}
        self._nearest: dict[str, tuple[str | None, float]] = {}

    def find(self, text: str, corrections: Mapping[str, str] | None = None) -> int | None:
        key = name_key(corrections.get(text, text) if corrections else text)
        return self._exact[key] if key in self._exact else self._loose.get(_loose_key(key))

    def nearest(self, text: str, likeness: int = _LEAST_LIKENESS) -> str | None:
        """Give the name most like this text, if it is at least so alike, out of 100."""
        if text not in self._nearest and len(self._nearest) * len(self.names) < _MOST_COMPARISONS:
            self._nearest[text] = self._search(heading_key(text[:200]))
        name, score = self._nearest.get(text, (None, 0))
        return name if score >= likeness else None

    def suggest(self, text: str, likeness: int = _LEAST_LIKENESS) -> Suggestion | None:
        meant = self.nearest(text, likeness)
        return Suggestion(found=text, meant=meant) if meant else None

    def unknown(self, text: str, table: Table, index: int | None, column: Column | None) -> Issue:
        """Describe a name that matches none, with the nearest as a suggestion."""
        suggestion = self.suggest(text)
        question = f" {suggestion.question}" if suggestion else ""
        message = f"“{text[:200]}” is not {self.noun}.{question} {self.remedy}"
        return table.issue(message, index, column, suggestion)

    def read(
        self, table: Table, column: Column, findings: Findings, *, required: bool = True
    ) -> list[int | None]:
        """Give each cell's index in the list. Unknown names, and empty cells if required, are reported."""
        known = {cell: self.find(cell) if cell else None for cell in set(column.cells)}
        found = [known[cell] for cell in column.cells]

        def describe(index: int) -> Issue:
            if cell := column.cells[index]:
                return self.unknown(cell, table, index, column)
            return table.issue("This cell is empty. Fill it in, or leave the row out.", index, column)

        wrong = [i for i, match in enumerate(found) if match is None and (required or column.cells[i])]
        report_rows(table, wrong, describe, findings)
        return found

    def _search(self, words: str) -> tuple[str | None, float]:
        from rapidfuzz import fuzz, process

        # The last scorer finds a surname alone, or a name with a title before it.
        scorers = (fuzz.ratio, fuzz.token_sort_ratio, fuzz.token_set_ratio) if words else ()
        matches = [process.extractOne(words, self._words, scorer=scorer) for scorer in scorers]
        best = max(filter(None, matches), key=lambda match: match[1], default=None)
        return (self.names[best[2]], best[1]) if best else (None, 0)

    @cached_property
    def _loose(self) -> dict[str, int | None]:
        """Names that only spacing tells apart must be written exactly."""
        indices: dict[str, int | None] = {}
        for key, index in self._exact.items():
            loose = _loose_key(key)
            indices[loose] = None if loose in indices else index
        return indices

    @cached_property
    def _words(self) -> list[str]:
        return [heading_key(name) for name in self.names]


def distinct_names(table: Table, column: Column, findings: Findings) -> list[str]:
    """Give a column in which each row must have a name of its own, reporting empty and repeated ones."""
    firsts: dict[str, int] = {}
    first_of = [firsts.setdefault(name_key(cell), index) for index, cell in enumerate(column.cells)]

    def describe(index: int) -> Issue:
        if cell := column.cells[index]:
            message = f"“{cell}” is also in row {table.lines[first_of[index]]}. Keep one row, or rename one."
            return table.issue(message, index, column)
        return table.issue(f"The {column.role} is missing. Fill it in, or leave the row out.", index, column)

    wrong = [index for index, first in enumerate(first_of) if first != index or not column.cells[index]]
    report_rows(table, wrong, describe, findings)
    return [single_spaced(cell) for cell in column.cells]


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """Give each name's commonest spelling under its ``name_key``, the commonest first.

    >>> usual_spellings(["Tea", "MILK", "Milk", "Milk"])
    {'milk': 'Milk', 'tea': 'Tea'}
    """
    spellings: dict[str, str] = {}
    for name, _ in Counter(names).most_common():
        spellings.setdefault(name_key(name), single_spaced(name))
    return spellings


def _loose_key(key: str) -> str:
    return _SPACE.sub("", natural_order(key))
