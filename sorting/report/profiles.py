"""The profile chart: each criterion is a scale from worse to better, crossed by the limits and vetoes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from decisionsite.core import charts
from decisionsite.core.report import Chart, DataTable, Spec
from sorting.explain import Explainer

LIMIT, VETO, CASE = "limit", "veto", "this case"
LIMIT_COLOURS = [colour for colour in charts.PALETTE if colour not in (charts.RED, charts.INK)]
MARGIN = 0.08
"""The room at both ends of a scale, where limits that everything or nothing reaches are drawn."""
TRUE_TO_SCALE = 0.3
CHARACTER, CHARACTER_ON_A_PHONE = 0.016, 0.036
"""About how much of a scale one character of a label covers."""
LONGEST_LABEL = 24
ROW_HEIGHT = 58


class Style(NamedTuple):
    line: Spec
    point: Spec
    label: Spec


STYLES = {
    LIMIT: Style({}, {}, {"dy": -14}),
    VETO: Style(
        {"strokeDash": [4, 4], "strokeWidth": 1.5},
        {"shape": "triangle-left", "size": 170, "stroke": charts.RED},
        {"dy": -14, "color": charts.RED},
    ),
    CASE: Style({"strokeWidth": 3}, {"shape": "diamond"}, {"dy": 16, "fontWeight": "bold"}),
}


class Mark(NamedTuple):
    criterion: str
    kind: str
    line: str
    value: str
    position: float


def profile_chart(
    explainer: Explainer, title: str, boundaries: Sequence[int], case: tuple[int, str] | None = None
) -> Chart:
    """Draw these boundaries of the rule, and perhaps one alternative, given by its row and name."""
    saved = explainer.saved
    marks = [
        mark
        for at, criterion in enumerate(saved.criteria)
        if criterion.weight or criterion.veto_weight
        for mark in _marks(explainer, at, boundaries, case)
    ]
    palette = {saved.label(at + 1): LIMIT_COLOURS[at % len(LIMIT_COLOURS)] for at in boundaries}
    palette |= {case[1]: charts.INK} if case else {}
    note = "A criterion supports a category at its limit (dot) and anywhere to the right."
    if any(mark.kind == VETO for mark in marks):
        note += " It counts towards a veto at the triangle and anywhere to the left."
    note += " The scales are stretched to keep close values apart, and equal lines hide each other."
    spec = _spec(marks, charts.colours("line", list(palette), list(palette.values())))
    return Chart(
        "profiles", title, DataTable.untitled(Mark._fields[:-1], [mark[:-1] for mark in marks]), spec, note
    )


def _marks(
    explainer: Explainer, at: int, boundaries: Sequence[int], case: tuple[int, str] | None
) -> list[Mark]:
    criterion, scores = explainer.saved.criteria[at], []
    for boundary in boundaries:
        line, veto = explainer.saved.label(boundary + 1), criterion.veto_profile[boundary]
        scores.append((LIMIT, line, criterion.profile[boundary] if criterion.weight else math.inf))
        if criterion.veto_weight and math.isfinite(veto):
            scores.append((VETO, line, veto))
    if case:
        scores.append((CASE, case[1], float(explainer.scores[case[0], at])))
    ends = (float(end[at]) for end in explainer.ends)
    stops = sorted({*ends, *(score for _, _, score in scores if math.isfinite(score))})
    places = {-math.inf: ("any", 0.0), math.inf: ("never", 1.0)}
    for number, stop in enumerate(stops):
        places[stop] = criterion.text(stop), round(MARGIN + (1 - 2 * MARGIN) * _share(stops, number), 4)
    return [Mark(criterion.name, kind, line, *places[score]) for kind, line, score in scores]


def _share(stops: list[float], number: int) -> float:
    """Place a value partly by its size and partly by its order, so that one outlier crowds nothing."""
    if len(stops) == 1:
        return 0.5
    by_size = (stops[number] - stops[0]) / (stops[-1] - stops[0])
    return TRUE_TO_SCALE * by_size + (1 - TRUE_TO_SCALE) * number / (len(stops) - 1)


def _labels(marks: list[Mark], character: float) -> dict[Mark, str]:
    """Leave out the labels that would overlap. The alternative's are below the scale, by themselves."""
    labels, free_from = dict.fromkeys(marks, ""), dict[str, float]()
    for mark in sorted(marks, key=lambda mark: mark.position):
        label = mark.value[:LONGEST_LABEL]
        half = character * (len(label) + 1) / 2
        if mark.kind == CASE:
            labels[mark] = label
        elif mark.position - half >= free_from.get(mark.criterion, -math.inf):
            labels[mark], free_from[mark.criterion] = label, mark.position + half
    return labels


def _values(marks: list[Mark]) -> list[Spec]:
    wide, narrow = _labels(marks, CHARACTER), _labels(marks, CHARACTER_ON_A_PHONE)
    return [
        {
            **mark._asdict(),
            "wide": wide[mark],
            "narrow": narrow[mark],
            "told": f"{mark.line}, {mark.criterion}, {mark.kind}: {mark.value}",
        }
        for mark in marks
    ]


def _spec(marks: list[Mark], colour: Spec) -> Spec:
    bare = {"ticks": False, "domain": False}
    x_axis = {**bare, "labels": False, "grid": False, "orient": "top"}
    x = charts.amount(
        "position", scale={"domain": [0, 1]}, axis=x_axis, title="← worse · better →", stack=None
    )
    criteria = list(dict.fromkeys(mark.criterion for mark in marks))
    y_axis = {**bare, "grid": True, "labelPadding": 18}
    y = charts.category("criterion", title=None, scale={"domain": criteria}, axis=y_axis)

    def layer(kind: str, mark: Spec, **encoding: Spec) -> Spec:
        only = [{"filter": {"field": "kind", "equal": kind}}]
        return {"transform": only, "mark": {"aria": False, **mark}, "encoding": {"x": x, "y": y, **encoding}}

    band = {"type": "area", "orient": "horizontal", "opacity": 0.07}
    line = {"type": "line", "orient": "horizontal"}
    point = {"type": "point", "filled": True, "opacity": 1, "size": 90, "aria": True}
    styles = {kind: style for kind, style in STYLES.items() if any(mark.kind == kind for mark in marks)}
    layers = [layer(LIMIT, band, detail={"field": "line"}, x2={"datum": 1})]
    layers += [layer(kind, line | style.line, color=colour) for kind, style in styles.items()]
    for kind, style in styles.items():
        layers.append(layer(kind, point | style.point, color=colour, description={"field": "told"}))
        layers.append(layer(kind, charts.outlined_text(**style.label), text={"field": "shown"}))
    shown = {"calculate": f"{charts.ON_A_PHONE} ? datum.narrow : datum.wide", "as": "shown"}
    return {
        "data": {"values": _values(marks)},
        "height": {"step": ROW_HEIGHT},
        "transform": [shown],
        "layer": layers,
    }
