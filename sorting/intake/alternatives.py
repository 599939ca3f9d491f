"""The alternatives that a model is to sort."""

from dataclasses import dataclass

import numpy as np

from decisionsite.core.cells import NameLookup, name_key, unit_of
from decisionsite.core.errors import Findings, Issue, Suggestion
from decisionsite.core.tables import IGNORED, Column, Rows, Table, Tables
from sorting.criteria import PARTS
from sorting.intake import scales
from sorting.intake.model_table import read_model
from sorting.result import Alternatives
from sorting.saved import SavedCriterion, SavedModel


@dataclass(frozen=True)
class Application:
    model: SavedModel
    alternatives: Alternatives


def read_application(tables: Tables, findings: Findings) -> Application:
    model, table = read_model(tables["model"], findings), tables["alternatives"]
    # A criterion that plays no part in the rule need not be in the table.
    model = model.model_copy(
        update={"criteria": [each for each in model.criteria if each.weight or each.veto_weight]}
    )
    columns = [column for column in table.columns if column.role != IGNORED]
    headings = NameLookup([column.heading for column in columns], "a column")
    values = []
    for criterion in model.criteria:
        if (at := headings.find(criterion.name)) is None:
            findings.errors.append(_missing_column(tables, criterion.name, headings.suggest(criterion.name)))
        elif sum(name_key(column.heading) == name_key(criterion.name) for column in columns) > 1:
            findings.errors.append(
                table.issue("Two columns have this heading. Ignore one.", column=columns[at])
            )
        else:
            values.append(_read_values(table, columns[at], criterion, findings))
    findings.refuse_if_any()
    categories, verdicts = NameLookup(model.categories, "a category"), table.column(scales.CATEGORY).cells
    known = {cell: categories.find(cell) for cell in set(verdicts)}
    given = [known[cell] for cell in verdicts]
    return Application(model, Alternatives(names=scales.read_names(table), values=values, given=given))


def propose_alternatives(tables: Tables) -> Rows:
    """Head an empty table with the model's criteria."""
    if "model" not in tables:
        return []
    model = tables["model"]
    rows = zip(*(model.column(role).cells for role in ("criterion", "limits", "vetoes")), strict=True)
    return [["name", *(name for name, limits, vetoes in rows if limits or vetoes)]]


def _missing_column(tables: Tables, name: str, suggestion: Suggestion | None) -> Issue:
    table = tables["alternatives"]
    if suggestion is None:
        return table.issue(f"The rule needs a column “{name}”. Add it.")
    message = f"{table.file} has no column “{name}”. {suggestion.question} Give both the same name."
    return tables["model"].issue(message, suggestion=suggestion)


def _read_values(table: Table, column: Column, criterion: SavedCriterion, findings: Findings) -> list[float]:
    if criterion.levels:
        return [(at or 0) + 1.0 for at in scales.read_levels(table, column, criterion.levels, findings)]
    values = [value or 0.0 for value in scales.read_numbers(table, column, findings)]
    if _units_differ(criterion, unit := unit_of(column), values):
        ours, theirs = (f"in {each}" if each else "without a unit" for each in (unit, criterion.unit))
        message = f"These scores are {ours}, but the rule’s limits are {theirs}. Write both in the same way."
        findings.errors.append(table.issue(message, column=column))
    return values


def _units_differ(criterion: SavedCriterion, unit: str, values: list[float]) -> bool:
    if unit and criterion.unit:
        return name_key(unit).rstrip("s.") != name_key(criterion.unit).rstrip("s.")
    # Beside percentages, a bare 0.45 is 45%, but a bare 45 was hardly meant as 4,500%.
    bare = np.array([*criterion.profile, *criterion.veto_profile] if unit else values)
    return (unit or criterion.unit) in PARTS and bool((np.abs(bare[np.isfinite(bare)]) > 1).any())
