"""Enough of each column to tell what it holds, however long the file is."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import itemgetter

from assignment.intake.people import as_id
from assignment.intake.ranks import rank_in_cell
from decisionsite.core.cells import is_blank
from decisionsite.core.reading import stray_rows
from decisionsite.core.tables import Grid

_ROWS = 400


@dataclass(frozen=True, eq=False)
class Sample:
    index: int
    heading: str
    cells: list[str]
    """From the same rows in every column."""
    values: Counter[str]
    """The texts that say something, with how often each occurs."""

    def share(self, test: Callable[[str], object]) -> float:
        """Give the share of the filled cells that pass a test."""
        return sum(count for text, count in self.values.items() if test(text)) / (self.values.total() or 1)

    @cached_property
    def filled(self) -> float:
        return sum(cell in self.values for cell in self.cells) / (len(self.cells) or 1)

    @cached_property
    def variety(self) -> float:
        return len(self.values) / (self.values.total() or 1)

    @cached_property
    def holds_ranks(self) -> bool:
        return self.share(lambda text: (rank := rank_in_cell(text)) is not None and rank < 1000) > 0.5

    @cached_property
    def holds_prose(self) -> bool:
        return self.share(lambda text: text.count(" ") > 4 or text.endswith((".", "!", "?"))) > 0.5


def sample_columns(grid: Grid, first_row: int, headings: list[str]) -> list[Sample]:
    rows = grid.rows[first_row:]
    strays = stray_rows(rows[-_ROWS:], grid.lines[first_row:][-_ROWS:])
    rows[-_ROWS:] = [row for index, row in enumerate(rows[-_ROWS:]) if index not in strays]
    # Runs of rows, not single ones, so that a student's several rows stay together.
    some = rows if len(rows) <= _ROWS else [*rows[: _ROWS // 2], *rows[-_ROWS // 2 :]]
    samples = []
    for index, heading in enumerate(headings):
        cells = list(map(itemgetter(index), some))
        values = _said(Counter(cells))
        if not values and len(rows) > _ROWS:
            values = _said(Counter(dict(islice(Counter(map(itemgetter(index), rows)).items(), _ROWS))))
        samples.append(Sample(index, heading, cells, values))
    return samples


def _said(texts: Counter[str]) -> Counter[str]:
    return Counter({text: count for text, count in texts.items() if as_id(text) and not is_blank(text)})
