"""The palette, and builders for the kinds of chart that several methods draw.

A builder gives a Vega-Lite spec whose fields are the columns of the chart's table. Column names
become axis titles, so they carry the units; they may hold no dots, square brackets or straight quotes.
"""

from collections.abc import Sequence
from typing import Any

from decisionsite.core.report import Spec
from decisionsite.core.wording import capitalised

# After Okabe and Ito, so that colour-blind readers can tell neighbours apart.
BLUE, ORANGE, GREEN, RED, SKY, PURPLE, YELLOW = (
    "#1f6fb2",
    "#e69f00",
    "#009e73",
    "#a8321f",
    "#7cc0ea",
    "#cc79a7",
    "#d8cb3a",
)
INK, GREY, PALE = "#1c2733", "#7b8794", "#e4e8ed"
PALETTE = (BLUE, ORANGE, GREEN, RED, SKY, PURPLE, INK, YELLOW, GREY, "#6b4c9a")

ON_A_PHONE = "onPhone"
"""True, in a spec's expressions, when the chart is drawn for a narrow screen."""
BAR_STEP = 20
"""Pixels of height for each bar, so that a chart grows with its rows."""


def amount(field: str, format: str = "", **more: Any) -> Spec:
    """Encode a number. ``format`` is d3's, such as ``".0%"``."""
    axis: Spec = {"axis": {"format": format}} if format else {}
    if format.endswith("d"):
        # A short axis would otherwise mark halves, and label them "0 1 1".
        whole = {"expr": "datum.value % 1 ? 0 : 1"}
        axis["axis"] |= {
            "labelExpr": "datum.value % 1 ? '' : datum.label",
            "gridOpacity": whole,
            "tickOpacity": whole,
        }
    return {"field": field, "type": "quantitative", "title": capitalised(field), **axis, **more}


def category(field: str, **more: Any) -> Spec:
    """Encode a name, in the table's order."""
    return {"field": field, "type": "nominal", "sort": None, "title": capitalised(field), **more}


def colours(field: str, names: Sequence[str], palette: Sequence[str] = PALETTE) -> Spec:
    """Colour by name, with a legend in this order."""
    scale = {"domain": list(names), "range": list(palette[: len(names)])}
    return {"field": field, "type": "nominal", "scale": scale, "title": None}


def bar_chart(
    name: str, value: str, *, colour: Spec | None = None, grouped: bool = False, format: str = ""
) -> Spec:
    """Draw horizontal bars, which leave room for long names. Colours stack, or stand side by side."""
    encoding = {"y": category(name, title=None), "x": amount(value, format)}
    height: Spec = {"step": BAR_STEP}
    if colour:
        encoding["color"] = colour
    if colour and grouped:
        encoding["yOffset"] = category(colour["field"])
        height = {"step": BAR_STEP * 2 // 3, "for": "offset"}
    return {"height": height, "layer": [{"mark": "bar", "encoding": encoding}]}


def line_chart(
    x: Spec,
    y: Spec,
    *,
    colour: Spec | None = None,
    band: tuple[str, str] | None = None,
    points: bool = False,
    **style: Any,
) -> Spec:
    """Draw a line of this style for each colour, perhaps inside a band between two other columns."""
    shared = {"x": x, **({"color": colour} if colour else {})}
    layers = [
        {"mark": {"type": "line", "point": points, "aria": points, **style}, "encoding": {**shared, "y": y}}
    ]
    if not points:
        layers.append(hover_points({**shared, "y": y}))
    if band:
        edges = {"y": {**y, "field": band[0]}, "y2": {"field": band[1]}}
        area = {"type": "area", "opacity": 0.15, "aria": False}
        layers.insert(0, {"mark": area, "encoding": {**shared, **edges}})
    return {"layer": layers}


def hover_points(encoding: Spec) -> Spec:
    """Lay clear points along a line or an area, which give the pointer a value to show."""
    return {"mark": {"type": "circle", "size": 60, "opacity": 0}, "encoding": encoding}


def outlined_text(**style: Any) -> Spec:
    """Give the mark for a label that stays readable where a line runs through it."""
    return {
        "type": "text",
        "aria": False,
        "stroke": "white",
        "strokeWidth": 4,
        "strokeJoin": "round",
        **style,
    }


def with_marker(spec: Spec, axis: str, value: float, label: str, *, far_end: bool = False) -> Spec:
    """Add a labelled, dashed line at a value of ``"x"`` or ``"y"`` to a layered spec."""
    at = {"data": {"values": [{}]}, "encoding": {axis: {"datum": value, "type": "quantitative"}}}
    corner: Spec = {"x": 0, "dx": 4, "dy": 10} if axis == "y" else {"y": 0, "dx": 4, "dy": 6}
    if far_end:
        corner |= {"x": "width", "dx": -4, "align": "right"} if axis == "y" else {"y": "height", "dy": -8}
    rule = {"type": "rule", "strokeDash": [5, 4], "color": INK, "aria": False}
    marks = [rule, outlined_text(**{"text": label, "align": "left", **corner})]
    return {**spec, "layer": [*spec["layer"], *({**at, "mark": mark} for mark in marks)]}
