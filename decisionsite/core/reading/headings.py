"""Find the header row, and each column's role from its heading."""

import re
from collections.abc import Sequence

from decisionsite.core.cells import heading_key
from decisionsite.core.tables import IGNORED, Grid, Layout, Role

HEADER_DEPTH = 30
"""How many rows may stand above the data: titles, notes and the header itself."""

_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")


def by_headings(grid: Grid, roles: Sequence[Role], other_columns: str = IGNORED) -> Layout | None:
    """Take the row that names the most roles for the header, or give None if no row names any."""
    best, best_score = None, (0, 0, False)
    full = first_full_row(grid)
    for index, row in enumerate(grid.rows[:HEADER_DEPTH]):
        # Below the first full row, a heading's word inside a longer text is more likely to be data.
        found = roles_of(row, roles, "", loosely=index <= full and _filled(row) >= min(2, len(row)))
        required = sum(role.required and role.name in found for role in roles)
        score = (required, len(set(found) - {""}), index >= full)
        if any(found) and score > best_score:
            best, best_score = Layout(index + 1, row, [role or other_columns for role in found]), score
    return best


def first_full_row(grid: Grid) -> int:
    """Give the index of the first row that is no title: the header, if there is one."""
    counts = [_filled(row) for row in grid.rows[: 2 * HEADER_DEPTH]]
    usual = sorted(counts)[len(counts) * 3 // 4]
    return next(index for index, count in enumerate(counts) if count >= min(usual, max(2, usual * 0.6)))


def roles_of(
    headings: Sequence[str], roles: Sequence[Role], other_columns: str = IGNORED, loosely: bool = True
) -> list[str]:
    """Match headings to roles, whatever their case, spacing, accents or units.

    A required role that no heading names may ``loosely`` take the only heading that contains its name.

    >>> roles_of(["Unit_Cost (€)", "Name of arm", "Notes"], [Role("arm"), Role("cost", ["unit cost"])])
    ['cost', 'arm', 'ignore']
    """
    found = [""] * len(headings)
    keys = [heading_key(heading) for heading in headings]
    whole = [key.replace(" ", "") for key in keys]
    bare = [heading_key(_BRACKETS.sub(" ", heading)).replace(" ", "") for heading in headings]
    for spellings in (whole, bare):
        for role in roles:
            if role.repeats or role.name not in found:
                for index in _named(role, spellings, found):
                    found[index] = role.name
    for role in roles:
        if loosely and not role.is_met(found):
            names = [f" {heading_key(name)} " for name in (role.name, *role.aliases)]
            holders = [
                i for i, key in enumerate(keys) if not found[i] and any(n in f" {key} " for n in names)
            ]
            if len(holders) == 1:
                found[holders[0]] = role.name
    return [role or other_columns for role in found]


def _named(role: Role, spellings: list[str], taken: list[str]) -> list[int]:
    names = [heading_key(name).replace(" ", "") for name in (role.name, *role.aliases)]
    free = [(index, spelling) for index, spelling in enumerate(spellings) if spelling and not taken[index]]
    if role.repeats:
        return [index for index, spelling in free if spelling.rstrip("0123456789") in names]
    for name in names:
        if matches := [index for index, spelling in free if spelling in (name, name + "s")]:
            return matches
    return []


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")
