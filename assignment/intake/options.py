"""Find the supervisors, or projects, that a cell or a heading names."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from assignment.intake import roles
from assignment.intake.people import joined_names
from decisionsite.core.cells import NameLookup, is_blank
from decisionsite.core.tables import Table, Tables

_LIST_SEPARATORS = ("\n", ";", ">", "\t")
_NUMBERING = re.compile(r"\s*(\d{1,3})[.):]\s*(?=[^\W\d])")
_BEFORE_NAME = re.compile(r"(?:\s[-–—]|[:?.])(?=\s)|->|_")
_AFTER_NAME = re.compile(r"\s[-–—]\s|:\s|\s[(\[]")
_LONGEST_NAME = 300
_MISSPELT = 80
"""The likeness, out of 100, from which a text counts as an attempt at a name."""
_MOST_PIECES = 6
"""A name may hold the very sign that separates names: “Okafor, Ines”."""


class Tie(NamedTuple):
    """The names at one rank of a cell."""

    options: tuple[int, ...]
    unknown: tuple[str, ...]


class Subject(NamedTuple):
    """What a heading such as “Rank them [Ines Okafor]” is about."""

    text: str
    option: int
    around: tuple[str, str]
    """The rest of the heading, which the other columns of the same question share."""


class Options:
    """What students may choose: the projects where there are any, else the supervisors."""

    def __init__(self, lookup: NameLookup, corrections: Mapping[str, str]) -> None:
        self.lookup = lookup
        self._corrections = corrections
        # Any name may be written with a comma, as “Okafor, Ines”, or wrap onto a second line.
        self._signs = set("".join([*lookup.names, *corrections, ",\n"]))
        self.find = cache(self._find)
        self._tie = cache(self._read_tie)

    def in_cell(self, text: str) -> list[Tie]:
        """Split a cell into its ranks.

        >>> options = Options(NameLookup(["Wen, Li", "Ode", "Roy"], "a supervisor"), {})
        >>> [tuple(tie) for tie in options.in_cell("Roy|Ode;Wen, Li;Rye;none;")]
        [((2, 1), ()), ((0,), ()), ((), ('Rye',))]
        """
        places = self._places(text)
        if _NUMBERING.match(text):
            numbers = [int(number[1]) for place in places if (number := _NUMBERING.match(place))]
            if len(numbers) == len(places):
                places = [place for _, place in sorted(zip(numbers, places, strict=True))]
        return list(filter(any, map(self._tie, places)))

    def is_named_in(self, text: str) -> bool:
        return any(tie.options for tie in self.in_cell(text))

    def is_nearly(self, text: str) -> bool:
        """Tell whether a text is an attempt at a name. Codes are always near each other, so never."""
        return bool(self.lookup.names and not text[-1:].isdigit() and self.lookup.nearest(text, _MISSPELT))

    def in_heading(self, heading: str) -> Subject | None:
        for start, end in _spans(heading):
            if (option := self.find(text := heading[start:end].strip())) is not None:
                return Subject(text, option, (heading[:start], heading[end:]))
        return None

    def _find(self, text: str) -> int | None:
        return self.lookup.find(text, self._corrections) if text else None

    def _places(self, text: str) -> list[str]:
        for separator in _LIST_SEPARATORS:
            if separator in text:
                return self._split(text, separator)
        if "," not in text or ("|" in text and not self._tie(text).unknown):
            return [text]
        # A comma between unknown names is more likely part of one name.
        places = self._split(text, ",")
        return places if any(self._tie(place).options for place in places) else [text]

    def _read_tie(self, text: str) -> Tie:
        found = {name: self.find(name) for name in map(self._unnumbered, self._split(text, "|"))}
        unknown = (name for name, option in found.items() if option is None and not _says_nothing(name))
        return Tie(tuple(option for option in found.values() if option is not None), tuple(unknown))

    def _unnumbered(self, text: str) -> str:
        text = text.strip()
        number = _NUMBERING.match(text)
        return text[number.end() :] if number and self.find(text) is None else text

    def _split(self, text: str, separator: str) -> list[str]:
        """Split at the separator, except inside a known name."""
        pieces = text.split(separator)
        if len(pieces) == 1 or separator not in self._signs:
            return pieces
        parts, start = [], 0
        while start < len(pieces):
            ends = range(min(len(pieces), start + _MOST_PIECES), start + 1, -1)
            joined = ((end, self._unnumbered(separator.join(pieces[start:end]))) for end in ends)
            end = next((end for end, name in joined if self.find(name) is not None), start + 1)
            parts.append(separator.join(pieces[start:end]))
            start = end
        return parts


def options_of(tables: Tables) -> Options:
    """Give the options as far as the tables tell them, for recognising a layout."""
    if "projects" in tables:
        names = tables["projects"].column(roles.PROJECT).cells
    else:
        names = supervisor_names(tables["supervisors"]) if "supervisors" in tables else []
    return Options(NameLookup(list(filter(None, names)), ""), {})


def supervisor_names(table: Table) -> list[str]:
    return joined_names(table.columns_for(roles.SUPERVISOR))


def unknown_subject(heading: str, around: tuple[str, str] | None = None) -> str:
    """Give the part of a heading that should have named an option, as the sibling columns' do."""
    if around and heading.startswith(around[0]) and heading.endswith(around[1]):
        return heading[len(around[0]) : len(heading) - len(around[1])].strip()
    if heading.endswith("]") and "[" in heading:
        return heading[heading.rindex("[") + 1 : -1].strip()
    return heading.removesuffix(" - Text").rpartition(" - ")[2].strip()


def _spans(heading: str) -> Iterator[tuple[int, int]]:
    """Give the places in a heading where a form may have put a name, the likeliest first."""
    end = len(heading)
    near_end = range(max(0, end - _LONGEST_NAME), end)
    yield 0, end
    if opening := {"]": "[", ")": "("}.get(heading[-1:]):
        yield from ((index + 1, end - 1) for index in near_end if heading[index] == opening)
    yield from ((sign.end(), end) for sign in _BEFORE_NAME.finditer(heading, near_end.start))
    signs = list(_AFTER_NAME.finditer(heading, 0, _LONGEST_NAME))
    yield from ((0, sign.start()) for sign in reversed(signs))
    yield from ((before.end(), after.start()) for before, after in pairwise(signs))
    # After a mere space, a short text is more likely a rank or a letter, as in “Choice 1”.
    yield from ((index + 1, end) for index in near_end[:-4] if heading[index].isspace())


def _says_nothing(text: str) -> bool:
    return is_blank(text) or text == "0"
