"""Find the supervisors, or projects, that a cell or a heading names."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from assignment.intake import roles
from assignment.intake.people import joined_names
from decisionsite.core.cells import NameLookup, is_blank
from decisionsite.core.tables import Table, Tables

_LIST_SEPARATORS = ("\n", ";", ">", "\t")
_NUMBERING = re.compile(r"\d{1,3}[.):]\s*")
_HEADING_SEPARATOR = re.compile(r"\s[-–—]\s|[:?.]\s|\s\[|\s?->\s?|_")
_MOST_PIECES = 6
"""A name may hold the very sign that separates names: “Okafor, Ines”."""


class Mention(NamedTuple):
    text: str
    option: int | None
    """None for a name that is not on the list."""


class Subject(NamedTuple):
    """What a heading such as “Rank them [Ines Okafor]” is about."""

    mention: Mention
    around: tuple[str, str]
    """The rest of the heading, which the other columns of the same question share."""


class Options:
    """What students may choose: the projects where there are any, else the supervisors."""

    def __init__(self, lookup: NameLookup, corrections: Mapping[str, str]) -> None:
        self.lookup = lookup
        self._corrections = corrections
        self._signs = set("".join([*lookup.names, *corrections]))
        self._found: dict[str, int | None] = {}

    def find(self, text: str) -> int | None:
        if text not in self._found:
            self._found[text] = self.lookup.find(text, self._corrections) if text else None
        return self._found[text]

    def in_cell(self, text: str) -> list[list[Mention]]:
        """Split a cell into its ranks, each of which holds the names that are tied.

        >>> options = Options(NameLookup(["Wen, Li", "Ode", "Roy"], "a supervisor"), {})
        >>> [[name.option for name in tie] for tie in options.in_cell("Roy|Ode;Wen, Li;Rye;none;")]
        [[2, 1], [0], [None]]
        """
        separator = next((sign for sign in (*_LIST_SEPARATORS, "|") if sign in text), ",")
        if separator == "|" and "," in self._signs:
            # Commas belong to the names here, so the cell is one tie.
            separator = ";"
        elif separator == "|":
            separator = ","
        places = self._split(text, separator)
        if separator == "," and all(
            self._mention(name).option is None for p in places for name in p.split("|")
        ):
            places = [text]
        ties = [[self._mention(name) for name in self._split(place, "|")] for place in places]
        ties = [
            [name for name in tie if name.option is not None or not _says_nothing(name.text)] for tie in ties
        ]
        return [tie for tie in ties if tie]

    def in_heading(self, heading: str) -> Subject | None:
        for start, end in _spans(heading):
            if (option := self.find(text := heading[start:end].strip())) is not None:
                return Subject(Mention(text, option), (heading[:start], heading[end:]))
        return None

    def _mention(self, text: str) -> Mention:
        text = text.strip()
        if (
            self.find(text) is None
            and (number := _NUMBERING.match(text))
            and text[number.end() :][:1].isalpha()
        ):
            text = text[number.end() :]
        return Mention(text, self.find(text))

    def _split(self, text: str, separator: str) -> list[str]:
        """Split at the separator, except inside a known name."""
        if separator not in text or self.find(text) is not None:
            return [text]
        pieces = text.split(separator)
        if separator not in self._signs:
            return pieces
        parts, start = [], 0
        while start < len(pieces):
            ends = range(min(len(pieces), start + _MOST_PIECES), start + 1, -1)
            end = next(
                (e for e in ends if self._mention(separator.join(pieces[start:e])).option is not None),
                start + 1,
            )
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
    yield 0, len(heading)
    if heading.endswith(("]", ")")):
        opening = "[" if heading.endswith("]") else "("
        yield from (
            (index + 1, len(heading) - 1) for index, sign in enumerate(heading[:500]) if sign == opening
        )
    separators = list(_HEADING_SEPARATOR.finditer(heading[:500]))
    yield from ((separator.end(), len(heading)) for separator in separators)
    yield from ((0, separator.start()) for separator in reversed(separators))
    if " (" in heading:
        yield 0, heading.rindex(" (")


def _says_nothing(text: str) -> bool:
    return is_blank(text) or text == "0"
