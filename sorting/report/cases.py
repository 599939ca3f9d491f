"""The sorted alternatives: all in a table, and each on a page of its own."""

from collections.abc import Sequence

import numpy as np

from decisionsite.core.report import Cell, DataTable, Figure, Report, Section
from decisionsite.core.wording import counted
from sorting.explain import Explainer
from sorting.report.profiles import profile_chart
from sorting.result import Sorted


def case_columns(result: Sorted, explainer: Explainer) -> dict[str, Sequence[Cell]]:
    names, given = result.model.categories, result.alternatives.given
    columns: dict[str, Sequence[Cell]] = {
        "name": result.alternatives.names,
        "category": [names[category] for category in result.assigned],
    }
    if given.count(None) < len(given):
        columns["your category"] = [None if category is None else names[category] for category in given]
    columns["why"] = explainer.reasons(np.array(result.assigned))
    if result.lifts:
        columns["would move up with"] = result.lifts
    return columns


def assignments(title: str, columns: dict[str, Sequence[Cell]], folded: bool = False) -> DataTable:
    details = list(map(str, range(1, len(columns["name"]) + 1)))
    note = "Open a name to see it drawn against the rule."
    return DataTable.of_columns("assignments", title, columns, details=details, note=note, folded=folded)


def detail(result: Sorted, key: str) -> Report | None:
    """Explain the alternative with this number, counting from 1."""
    if not (key.isdecimal() and len(key) < 10 and 1 <= int(key) <= len(result.assigned)):
        return None
    row, saved = int(key) - 1, result.model
    name, category, given = (
        result.alternatives.names[row],
        result.assigned[row],
        result.alternatives.given[row],
    )
    explainer = Explainer(saved, result.scores())
    summary = Explainer(saved, explainer.scores[[row]]).reasons(np.array([category]))
    if given not in (None, category):
        summary.append(f"Your table has it as {saved.label(given)}.")
    if lift := explainer.lift(row, category):
        summary.append(f"The smallest change that would lift it to {saved.label(category + 1)}: {lift}.")
    boundaries = [
        boundary for boundary in (category - 1, category) if 0 <= boundary < len(saved.categories) - 1
    ]
    chart = profile_chart(
        explainer,
        f"{name} gains points where it is at or right of a limit",
        boundaries,
        (row, f"{name} (this case)"),
    )
    return Report(
        f"{name} is {saved.label(category)}.",
        figures=[_points(explainer, row, boundary) for boundary in boundaries],
        sections=[
            Section("Why", [*summary, chart]),
            Section("Criterion by criterion", [_votes(explainer, row, boundary) for boundary in boundaries]),
        ],
        title=name,
    )


def _points(explainer: Explainer, row: int, boundary: int) -> Figure:
    model, scores = explainer.model, explainer.scores[row]
    vetoed = model.objectors(scores, boundary) @ model.veto_weights >= model.veto_threshold
    return Figure(
        f"Support for {explainer.saved.label(boundary + 1)}",
        counted(int(model.supporters(scores, boundary) @ model.weights), "point"),
        f"needs {model.majority:,}" + ("; vetoed" if vetoed else ""),
    )


def _votes(explainer: Explainer, row: int, boundary: int) -> DataTable:
    model, rows = explainer.model, []
    for criterion, score in zip(explainer.saved.criteria, explainer.scores[row].tolist(), strict=True):
        limit, veto = criterion.profile[boundary], criterion.veto_profile[boundary]
        supports, objects = criterion.weight and limit < np.inf, criterion.veto_weight and veto > -np.inf
        if not supports and not objects:
            continue
        verdict = "no support"
        if supports and score >= limit:
            verdict = f"supports: {counted(criterion.weight, 'point')}"
        elif objects and score <= veto:
            alone = criterion.veto_weight >= model.veto_threshold
            verdict = (
                "vetoes"
                if alone
                else f"{criterion.veto_weight} of the {model.veto_threshold} points that veto"
            )
        asked = "" if not supports else "any" if limit == -np.inf else criterion.or_better(limit)
        rows.append(
            (
                criterion.name,
                criterion.text(score),
                asked,
                criterion.or_worse(veto) if objects else "",
                verdict,
            )
        )
    title = f"Against what {explainer.saved.label(boundary + 1)} asks"
    return DataTable(f"votes-{boundary + 1}", title, ["criterion", "score", "limit", "veto", "verdict"], rows)
