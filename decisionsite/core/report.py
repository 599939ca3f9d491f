"""What a method has to say, in a form that pages, files and the terminal can all show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeAlias

Cell: TypeAlias = str | int | float | None
Spec: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Figure:
    """A headline number, already in words: ``Figure("First choice", "46%", "92 students")``."""

    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class DataTable:
    """Rows that search, sort and page on the site, and download as ``KEY.csv``."""

    key: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    formats: Mapping[str, str] = field(default_factory=dict)
    """A column's format on screen, such as ``".1%"``. Downloads hold the number itself."""
    details: Sequence[str] = ()
    """For each row, the key of its own page (see ``Method.detail``)."""
    note: str = ""
    folded: bool = False
    """Shows only its title until it is opened."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """A column's heading on screen, where the name that scripts rely on is not her word for it."""

    @classmethod
    def untitled(
        cls, columns: Sequence[str], rows: Sequence[Sequence[Cell]], formats: Mapping[str, str] | None = None
    ) -> Self:
        """Make a chart's data, which takes its key and title from the chart."""
        return cls("", "", columns, rows, formats or {})

    @classmethod
    def of_columns(cls, key: str, title: str, columns: Mapping[str, Sequence[Cell]], **more: Any) -> Self:
        return cls(key, title, list(columns), list(zip(*columns.values(), strict=True)), **more)


@dataclass(frozen=True)
class Chart:
    """A Vega-Lite spec whose data is a table, so that its numbers are always at hand.

    The spec's fields are the table's columns. Size, fonts and colours come from the theme.
    """

    key: str
    title: str
    """Says what to see: "Three supervisors are wanted by far more students than they can take"."""
    data: DataTable
    spec: Spec
    note: str = ""

    @property
    def numbers(self) -> DataTable:
        """The data, under a key that no table of the report has."""
        return replace(self.data, key=f"{self.key}-numbers", title=f"Numbers: {self.title}", folded=True)


Block: TypeAlias = str | list[str] | Chart | DataTable
"""A paragraph, a bulleted list, a chart or a table."""


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    private: bool = False
    """Left out of a printed copy, which may be handed to someone who must not see it."""


@dataclass(frozen=True)
class NextStep:
    """A button that starts another method from this result."""

    label: str
    method: str
    files: Mapping[str, str]
    """The other method's input -> the name of one of this report's files, or one of this run's inputs."""
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Report:
    headline: str
    """The answer, in a sentence."""
    figures: Sequence[Figure] = ()
    sections: Sequence[Section] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Downloads other than tables and charts, by file name."""
    next_steps: Sequence[NextStep] = ()
    handover: Mapping[str, str] = field(default_factory=dict)
    """Once the run is marked final: an input of its next version -> the table that fills it."""
    title: str = ""
    """For the page of one row: whose page it is."""
    subject: str = ""
    """For the page of one row: how the inputs name that row, for forms on the page."""

    @property
    def tables(self) -> list[DataTable]:
        return [block for part in self.sections for block in part.blocks if isinstance(block, DataTable)]

    @property
    def charts(self) -> list[Chart]:
        return [block for part in self.sections for block in part.blocks if isinstance(block, Chart)]
