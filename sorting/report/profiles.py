"""The profile chart: each criterion is a scale from worse to better, crossed by the limits and vetoes."""

import math
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from decisionsite.core import charts
from decisionsite.core.report import Chart, DataTable, Spec
from sorting.explain import Explainer

LIMIT, VETO, CASE = "limit", "veto", "this case"
LIMIT_COLOURS = (charts.BLUE, charts.GREEN, charts.PURPLE, charts.ORANGE, charts.SKY, "#6b4c9a", charts.GREY)
MARGIN = 0.08
"""The room at both ends of a scale, where limits that everything or nothing reaches are drawn."""
CHARACTER = 0.018
"""About how much of a scale one character of a label covers."""
ROW_HEIGHT = 58


class Mark(NamedTuple):
    criterion: str
    kind: str
    line: str
    value: str
    position: float
    label: str


def profile_chart(explainer: Explainer, title: str, case: tuple[int, str] | None = None) -> Chart:
    """Draw the rule, and perhaps one alternative, given by its row and name."""
    saved = explainer.saved
    lines = [saved.label(category) for category in range(1, len(saved.categories))]
    marks = [
        mark
        for at, criterion in enumerate(saved.criteria)
        if criterion.weight or criterion.veto_weight
        for mark in _spaced(list(_marks(explainer, at, lines, case)))
    ]
    palette = list(islice(cycle(LIMIT_COLOURS), len(lines)))
    colour = charts.colours("line", [*lines, case[1]] if case else lines, [*palette, charts.INK])
    note = "A criterion supports a category at its limit (dot) and anywhere to the right."
    if any(mark.kind == VETO for mark in marks):
        note += " It counts towards a veto at the triangle and anywhere to the left."
    spec = _spec(list(dict.fromkeys(mark.criterion for mark in marks)), colour)
    return Chart("profiles", title, DataTable("profiles", title, Mark._fields, marks), spec, note)


def _marks(explainer: Explainer, at: int, lines: list[str], case: tuple[int, str] | None) -> Iterator[Mark]:
    criterion = explainer.saved.criteria[at]
    worst, best = (float(ends[at]) for ends in explainer.ends)

    def mark(kind: str, line: str, score: float) -> Mark:
        if math.isinf(score):
            text, position = ("never", 1.0) if score > 0 else ("any", 0.0)
        else:
            share = (score - worst) / (best - worst) if best > worst else 0.5
            text, position = criterion.text(score), round(MARGIN + (1 - 2 * MARGIN) * share, 4)
        return Mark(criterion.name, kind, line, text, position, text[:24])

    for line, limit, veto in zip(lines, criterion.profile, criterion.veto_profile, strict=True):
        yield mark(LIMIT, line, limit if criterion.weight else math.inf)
        if criterion.veto_weight and math.isfinite(veto):
            yield mark(VETO, line, veto)
    if case:
        yield mark(CASE, case[1], explainer.scores[case[0], at])


def _spaced(marks: list[Mark]) -> Iterator[Mark]:
    """Leave out the labels that would overlap. The alternative's are below the scale, by themselves."""
    free_from = -math.inf
    for mark in sorted(marks, key=lambda mark: mark.position):
        half = CHARACTER * (len(mark.label) + 1) / 2
        if mark.kind == CASE:
            yield mark
        elif mark.position - half >= free_from:
            free_from = mark.position + half
            yield mark
        else:
            yield mark._replace(label="")


def _spec(criteria: list[str], colour: Spec) -> Spec:
    axis = {"labels": False, "ticks": False, "grid": False, "domain": False, "orient": "top"}
    x = charts.amount("position", scale={"domain": [0, 1]}, axis=axis, title="← worse  ·  better →")
    y = charts.category(
        "criterion",
        title=None,
        scale={"domain": criteria},
        axis={"grid": True, "domain": False, "ticks": False, "labelPadding": 18},
    )

    def layer(kinds: list[str], mark: Spec, **encoding: Spec) -> Spec:
        only = [{"filter": {"field": "kind", "oneOf": kinds}}]
        return {"transform": only, "mark": mark, "encoding": {"x": x, "y": y, **encoding}}

    def labels(kind: str, **style: object) -> list[Spec]:
        # A white outline keeps a label readable where a line runs through it.
        text = {"type": "text", "aria": False, **style}
        outline = {**text, "stroke": "white", "strokeWidth": 4, "strokeJoin": "round"}
        return [layer([kind], mark, text={"field": "label"}) for mark in (outline, text)]

    line = {"type": "line", "orient": "horizontal", "aria": False}
    point = {"type": "point", "filled": True, "opacity": 1, "size": 90}
    told = {"color": colour, "description": {"field": "told"}}
    band = {"type": "area", "orient": "horizontal", "opacity": 0.1, "aria": False}
    return {
        "height": {"step": ROW_HEIGHT},
        "transform": [
            {
                "calculate": "datum.line + ', ' + datum.criterion + ', ' + datum.kind + ': ' + datum.value",
                "as": "told",
            }
        ],
        "layer": [
            layer([LIMIT], band, color=colour, x={**x, "stack": None}, x2={"datum": 1}),
            layer([LIMIT], line, color=colour),
            layer([VETO], {**line, "strokeDash": [4, 4], "strokeWidth": 1.5}, color=colour),
            layer([CASE], {**line, "strokeWidth": 3}, color=colour),
            layer([LIMIT], point, **told),
            layer([VETO], {**point, "shape": "triangle-left", "size": 170, "stroke": charts.RED}, **told),
            layer([CASE], {**point, "shape": "diamond"}, **told),
            *labels(LIMIT, dy=-14),
            *labels(VETO, dy=-14, color=charts.RED),
            *labels(CASE, dy=16, fontWeight="bold"),
        ],
    }
