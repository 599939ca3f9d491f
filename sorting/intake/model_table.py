"""Read and check a model that is given as a table."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import numpy as np

from decisionsite.core.cells import distinct_names, name_key, numbers, parse_number, single_spaced, unit_of
from decisionsite.core.errors import Findings, InputError
from decisionsite.core.tables import Table
from sorting.criteria import Criterion
from sorting.engine.model import MOST_CATEGORIES, MOST_CRITERIA, Model
from sorting.intake import scales
from sorting.intake.model_file import ANY, NEEDED, NEVER
from sorting.intake.scales import CATEGORY
from sorting.saved import SavedModel

_NEEDED_NAMES = (NEEDED, "needed", "majority", "threshold", "lambda")
_MOST_POINTS = 10**15


def read_model(table: Table, findings: Findings) -> SavedModel:
    reader = _Reader(table, findings)
    category_row, needed_row = reader.special_row(CATEGORY), reader.special_row(*_NEEDED_NAMES)
    categories = scales.read_scale(table, category_row, findings).levels
    if not 2 <= len(categories) <= MOST_CATEGORIES:
        message = f"List from 2 to {MOST_CATEGORIES} categories, worst first, such as Bad|Good."
        raise InputError(table.issue(message, category_row, table.column("levels")))
    rows = [row for row in range(len(table)) if row not in (category_row, needed_row)]
    if not 1 <= len(rows) <= MOST_CRITERIA:
        raise InputError(table.issue(f"Give from 1 to {MOST_CRITERIA} criteria, each in its own row."))
    names = reader.part("criterion", rows)
    distinct_names(names, names.columns[0], findings)
    criteria, profiles, vetoes = zip(
        *(reader.criterion(row, len(categories) - 1) for row in rows), strict=True
    )
    limited = [min(profile) < math.inf for profile in profiles]
    vetoing = [max(profile) > -math.inf for profile in vetoes]
    *weights, majority = reader.points("weight", [*rows, needed_row], limited)
    *veto_weights, threshold = reader.points("veto weight", [*rows, needed_row], vetoing)
    findings.refuse_if_any()
    model = Model(
        np.array(profiles).T,
        np.array(weights),
        majority,
        np.array(vetoes).T,
        np.array(veto_weights),
        threshold,
    )
    return SavedModel.of(model, criteria, categories)


@dataclass(frozen=True)
class _Reader:
    table: Table
    findings: Findings

    def refuse(self, message: str, row: int, role: str) -> None:
        self.findings.errors.append(self.table.issue(message, row, self.table.column(role)))

    def part(self, role: str, rows: list[int], cells: list[str] | None = None) -> Table:
        """Make a table of some of a column's cells, or of the values within one cell."""
        column = self.table.column(role)
        column = replace(column, cells=cells or [column.cells[row] for row in rows])
        return replace(self.table, columns=[column], lines=[self.table.lines[row] for row in rows])

    def special_row(self, *names: str) -> int:
        limits = self.table.column("limits").cells
        for name, (row, cell) in product(names, enumerate(self.table.column("criterion").cells)):
            if name_key(cell) == name and not limits[row]:
                return row
        holds = "the categories as its levels, worst first" if CATEGORY in names else "them as its weight"
        raise InputError(self.table.issue(f"The row “{names[0]}” is missing. Add it, with {holds}."))

    def criterion(self, row: int, boundaries: int) -> tuple[Criterion, list[float], list[float]]:
        direction, levels = scales.read_scale(self.table, row, self.findings)
        cells = [
            part for role in ("limits", "vetoes") for part in scales.split(self.table.column(role).cells[row])
        ]
        criterion = Criterion(
            name=single_spaced(self.table.column("criterion").cells[row]),
            direction="max" if levels or not direction else direction,
            levels=list(levels),
            unit="" if levels else unit_of(replace(self.table.column("limits"), cells=cells)),
        )
        mistakes = len(self.findings.errors)
        if not levels and not self.table.column("direction").cells[row]:
            self.refuse("Write max if more is better, or min if less is.", row, "direction")
        if (
            parse_number(self.table.column("weight").cells[row])
            and not self.table.column("limits").cells[row]
        ):
            self.refuse("A criterion with a weight needs limits. Give them, or a weight of 0.", row, "limits")
        profile = self.profile(criterion, row, "limits", boundaries)
        vetoes = self.profile(criterion, row, "vetoes", boundaries)
        if len(self.findings.errors) == mistakes:
            self.check_order(row, profile, vetoes)
        return criterion, profile, vetoes

    def profile(self, criterion: Criterion, row: int, role: str, boundaries: int) -> list[float]:
        never = math.inf if role == "limits" else -math.inf
        cell = self.table.column(role).cells[row]
        parts = scales.split(cell) if cell else [""] * boundaries
        if len(parts) != boundaries:
            message = f"Give a value for each category above the worst, with | between: {boundaries} in all."
            self.refuse(message, row, role)
            return [never]
        words = {"": never, "-": never, NEVER: never, "never": never, "none": never}
        words |= {ANY: -math.inf, "any": -math.inf} if role == "limits" else {}
        for level in criterion.levels:
            words.pop(name_key(level), None)
        cells = ["" if name_key(part) in words else part for part in parts]
        table = self.part(role, [row] * boundaries, cells)
        if criterion.levels:
            indices = scales.level_lookup(criterion.levels).read(
                table, table.columns[0], self.findings, required=False
            )
            values = [None if index is None else index + 1.0 for index in indices]
        else:
            values = numbers(table, table.columns[0], self.findings, required=False)
        return [
            words.get(name_key(part), never) if value is None else criterion.sign * value
            for part, value in zip(parts, values, strict=True)
        ]

    def check_order(self, row: int, profile: list[float], vetoes: list[float]) -> None:
        for role, scores in (("limits", profile), ("vetoes", vetoes)):
            if scores != sorted(scores):
                message = "A better category cannot be easier to reach. Check the order and the direction."
                self.refuse(message, row, role)
        if any(veto >= limit and veto > -math.inf for veto, limit in zip(vetoes, profile, strict=True)):
            self.refuse("A veto must be worse than its limit. Change one, or the direction.", row, "vetoes")

    def points(self, role: str, rows: list[int], in_use: list[bool]) -> list[int]:
        """Read the criteria's weights and, from the last row, what is needed."""
        table, mistakes = self.part(role, rows), len(self.findings.errors)
        cells = table.columns[0]
        read = numbers(table, cells, self.findings, required=False, minimum=0, maximum=_MOST_POINTS)
        if role == "veto weight" and not any(in_use):
            return [*[0] * len(in_use), 1]
        if role == "veto weight" and not any(cells.cells[:-1]):
            read = [*map(float, in_use), read[-1] or 1]  # With no veto weights, any one veto is enough.
        for row, points, used in zip(rows, read, [*in_use, True], strict=True):
            if points is None and used and len(self.findings.errors) == mistakes:
                self.refuse(f"The {role} is missing. Give a number.", row, role)
        *weights, needed = _whole([points or 0 for points in read])
        if len(self.findings.errors) == mistakes and not 0 < needed <= sum(weights):
            total = f"{sum(filter(None, read[:-1])):.12g}"
            self.refuse(f"Give more than 0, and at most the sum of the {role}s: {total}.", rows[-1], role)
        if sum(weights) > _MOST_POINTS:
            self.refuse(f"The {role}s have too many digits. Round them.", rows[-1], role)
        return [*weights, needed]


def _whole(amounts: list[float]) -> list[int]:
    """Scale amounts to whole numbers, so that ties are exact.

    >>> _whole([0.7, 0.1, 0.8]), _whole([0.333333333333333, 0.666666666666667])
    ([7, 1, 8], [1, 2])
    """
    shares = [Fraction(amount).limit_denominator(10**6) for amount in amounts]
    scale = math.lcm(*(share.denominator for share in shares))
    return [int(share * scale) for share in shares]
