"""Find names in a list, and suggest the nearest for one that is not there."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from decisionsite.core.cells.mistakes import report_rows
from decisionsite.core.cells.text import heading_key, name_key
from decisionsite.core.errors import Findings, Issue, Suggestion
from decisionsite.core.tables import Column, Table

_LEAST_LIKENESS = 60
"""Out of 100. Below this, a suggestion would mislead more often than help."""
_MOST_COMPARISONS = 20_000_000
"""About a second's search. Later mistakes are still reported, without a suggestion."""


class NameLookup:
    """Matches names whatever their case, spacing or Unicode form.

    >>> staff = NameLookup(["Ines Okafor", "Li Wen"], "a supervisor")
    >>> staff.find("li  WEN"), staff.find("Ines Okafro"), staff.nearest("Okafro, Ines")
    (1, None, 'Ines Okafor')
    """

    def __init__(
        self, names: Sequence[str], noun: str, remedy: str = "Correct it, or add it to that list."
    ) -> None:
        """``noun`` completes “X is not ...”, as in “one of the arms”."""
        self.names = names
        self.noun = noun
        self.remedy = remedy
        self._indices = {_spaceless(name): index for index, name in reversed(list(enumerate(names)))}
        self._exact = {name_key(name): index for index, name in reversed(list(enumerate(names)))}
        self._nearest: dict[str, str | None] = {}

    def find(self, text: str, corrections: Mapping[str, str] | None = None) -> int | None:
        if corrections:
            text = corrections.get(text, text)
        key = name_key(text)
        return self._exact[key] if key in self._exact else self._indices.get(_spaceless(text))

    def nearest(self, text: str, likeness: int = _LEAST_LIKENESS) -> str | None:
        from rapidfuzz import fuzz, process

        if (len(self._nearest) + 1) * len(self.names) > _MOST_COMPARISONS and text not in self._nearest:
            return None
        if text not in self._nearest:
            words = heading_key(text[:200])
            # The second scorer finds a surname alone, or a name with a title before it.
            matches = [
                match
                for scorer in (fuzz.ratio, fuzz.token_sort_ratio, fuzz.token_set_ratio)
                if (match := process.extractOne(words, self._words, scorer=scorer, score_cutoff=likeness))
            ]
            best = max(matches, key=lambda match: match[1], default=None)
            self._nearest[text] = self.names[best[2]] if best and words else None
        return self._nearest[text]

    def unknown(self, text: str, table: Table, index: int | None, column: Column | None) -> Issue:
        """Describe a name that matches none, with the nearest as a suggestion."""
        meant = self.nearest(text)
        question = f" Did you mean “{meant}”?" if meant else ""
        suggestion = Suggestion(found=text, meant=meant) if meant else None
        return table.issue(f"“{text}” is not {self.noun}.{question} {self.remedy}", index, column, suggestion)

    def read(
        self, table: Table, column: Column, findings: Findings, *, required: bool = True
    ) -> list[int | None]:
        """Give each cell's index in the list. Unknown names, and empty cells if required, are reported."""
        known = {cell: self.find(cell) if cell else None for cell in set(column.cells)}
        found = [known[cell] for cell in column.cells]

        def describe(index: int) -> Issue:
            if cell := column.cells[index]:
                return self.unknown(cell, table, index, column)
            return table.issue(f"This cell is empty. Name {self.noun}, or leave the row out.", index, column)

        wrong = [i for i, match in enumerate(found) if match is None and (required or column.cells[i])]
        report_rows(table, wrong, describe, findings)
        return found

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
    return [" ".join(cell.split()) for cell in column.cells]


def _spaceless(name: str) -> str:
    return name_key(name).replace(" ", "")
