"""Charts as SVG and PNG. vl-convert hangs after a fork and aborts under a memory cap: call it elsewhere."""

import json
import re
import textwrap
from functools import lru_cache

import vl_convert

from decisionsite.core import charts
from decisionsite.core.report import Cell, Chart, DataTable, Spec
from decisionsite.core.wording import printable

WIDE, NARROW = 680, 320
"""A chart's whole width in pixels, on a desk and on a phone."""

# The first is what vl-convert measures text with, and the others have the same metrics.
FONT = "Liberation Sans, Arial, Helvetica, sans-serif"
LABEL_COLOUR = "#46525f"


def page_svg(chart: Chart, width: int = WIDE) -> str:
    """Draw a chart to stand inside a page, which gives it its title."""
    svg = _draw(_full_spec(chart, width))
    # Every drawing counts its clips and gradients from the same start, but a page has one set of ids.
    return re.sub(r'( id="|="url\(#)(?=clip|gradient)', rf"\1{chart.key}-{width}-", svg)


def file_svg(chart: Chart) -> bytes:
    title = textwrap.wrap(printable(chart.title), 85)
    return _draw({**_full_spec(chart, WIDE), "title": title, "padding": 12}).encode()


def file_png(chart: Chart) -> bytes:
    return vl_convert.svg_to_png(file_svg(chart).decode(), scale=2)


def warm_up() -> None:
    """Start the drawing engine, which takes far longer than any one chart."""
    data = DataTable("warm", "", ["Name", "Value"], [["A", 1]])
    page_svg(Chart("warm", "", data, charts.bar_chart("Name", "Value")))


def forget() -> None:
    _cached_svg.cache_clear()


def _draw(spec: Spec) -> str:
    return _cached_svg(json.dumps(spec))


@lru_cache(maxsize=200)
def _cached_svg(spec: str) -> str:
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def _full_spec(chart: Chart, width: int) -> Spec:
    values = [dict(zip(chart.data.columns, map(_drawable, row), strict=True)) for row in chart.data.rows]
    frame = {"width": width, "height": 280, "autosize": {"type": "fit-x", "contains": "padding"}}
    return {"data": {"values": values}, "config": _theme(width), **frame, **chart.spec}


def _drawable(cell: Cell) -> Cell:
    return printable(cell) if isinstance(cell, str) else cell


def _theme(width: int) -> Spec:
    text = {
        "labelFontSize": 12,
        "titleFontSize": 12,
        "labelColor": LABEL_COLOUR,
        "titleColor": LABEL_COLOUR,
        "titleFontWeight": "normal",
    }
    lines = {"gridColor": charts.PALE, "domainColor": charts.GREY, "tickColor": charts.GREY}
    return {
        "font": FONT,
        "view": {"stroke": None},
        "mark": {"color": charts.BLUE},
        "text": {"color": charts.INK, "fontSize": 12},
        "title": {"anchor": "start", "fontSize": 14, "color": charts.INK, "offset": 12},
        "range": {"category": list(charts.PALETTE)},
        "scale": {"bandPaddingInner": 0.22},
        "axis": {**text, **lines, "labelLimit": width // 3, "titlePadding": 8, "aria": False},
        "axisBand": {"ticks": False, "labelPadding": 6},
        "axisQuantitative": {"tickCount": 7 if width == WIDE else 4},
        "legend": {
            **text,
            "orient": "top",
            "columns": 4 if width == WIDE else 2,
            "labelLimit": 170 if width == WIDE else 110,
            "symbolOpacity": 1,
            "aria": False,
        },
    }
