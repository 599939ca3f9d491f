"""Charts as SVG and PNG, in the site's theme."""

import json
import re
import textwrap
from functools import lru_cache
from typing import Any

from decisionsite.core import charts, vega
from decisionsite.core.report import Chart, Spec
from decisionsite.core.wording import printable

WIDE, NARROW = 680, 320
"""A chart's whole width in pixels, on a desk and on a phone."""

# The first is what vl-convert measures text with, and the others have the same metrics.
FONT = "Liberation Sans, Arial, Helvetica, sans-serif"
LABEL_COLOUR = "#46525f"
LONGEST_TEXT = 300
"""Measuring a whole essay, to shorten it to a label, would take minutes."""
PIXELS_A_BYTE = 7
"""A generous guess at a label's width, in which wide scripts count for more."""
PRIVATE_USE = range(0xE000, 0xF900)
OUTLINED_TEXT = re.compile(r'(<text [^>]*) stroke="white"([^>]*(?<!/)>.*?</text>)')
OBJECT_MEMBER = re.compile(
    r"constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|__\w+__"
)
"""Vega takes these names for the members that every JavaScript object has, unless a space follows."""


def page_svg(chart: Chart, width: int = WIDE) -> str:
    """Draw a chart to stand inside a page, which gives it its title."""
    svg = _draw(_full_spec(chart, width))
    # Every drawing counts its clips and gradients from the same start, but a page has one set of ids.
    return re.sub(r'( id="|="url\(#)(?=clip|gradient)', rf"\1{chart.key}-{width}-", svg)


def file_svg(chart: Chart) -> bytes:
    title = textwrap.wrap(chart.title, 85)
    return _draw({**_full_spec(chart, WIDE), "title": title, "padding": 12}).encode()


def file_png(chart: Chart) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(file_svg(chart).decode(), scale=2)


def forget() -> None:
    _cached_svg.cache_clear()


def _draw(spec: Spec) -> str:
    return _cached_svg(json.dumps(_drawable(spec), ensure_ascii=False))


@lru_cache(maxsize=200)
def _cached_svg(spec: str) -> str:
    # Vega fails if it shortens a label in the middle of an emoji or a rare ideograph, which JavaScript
    # counts as two characters. Private-use characters stand in for them while it draws.
    double = sorted(set(re.findall("[\U00010000-\U0010ffff]", spec)))
    stand_ins = {
        ord(character): PRIVATE_USE[index % len(PRIVATE_USE)] for index, character in enumerate(double)
    }
    svg = vega.to_svg(spec.translate(stand_ins))
    # An outline would cover its letters, so they are written again on top. Not every viewer has paint-order.
    svg = OUTLINED_TEXT.sub(r"\g<0>\1\2", svg)
    return svg.translate({stand_in: original for original, stand_in in stand_ins.items()})


def _full_spec(chart: Chart, width: int) -> Spec:
    values = [dict(zip(chart.data.columns, row, strict=True)) for row in chart.data.rows]
    frame: Spec = {"width": width, "height": 280, "autosize": {"type": "fit-x", "contains": "padding"}}
    frame["params"] = [{"name": charts.ON_A_PHONE, "value": width == NARROW}]
    longest = max(
        (len(cell.encode()) for row in chart.data.rows for cell in row if isinstance(cell, str)), default=0
    )
    return {
        "data": {"values": values},
        "config": _theme(width, longest * PIXELS_A_BYTE),
        **frame,
        **chart.spec,
    }


def _drawable(part: Any) -> Any:
    """Make all text in a spec safe to draw. At a control character, vl-convert aborts."""
    if isinstance(part, dict):
        return {_drawable(key): _drawable(value) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return list(map(_drawable, part))
    if isinstance(part, str):
        return f"{part} " if OBJECT_MEMBER.fullmatch(part) else printable(part[:LONGEST_TEXT])
    return part


def _theme(width: int, widest_label: int) -> Spec:
    def limit(pixels: int) -> int:
        """Give no limit where none is needed: keeping to one takes a third of a chart's time."""
        return pixels if widest_label > pixels else 0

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
        "axis": {**text, **lines, "labelLimit": limit(width // 3), "titlePadding": 8, "aria": False},
        "axisBand": {"ticks": False, "labelPadding": 6},
        "axisQuantitative": {"tickCount": 7 if width == WIDE else 4},
        "legend": {
            **text,
            "orient": "top",
            "columns": 4 if width == WIDE else 1 if widest_label > width // 3 else 2,
            "labelLimit": limit(170),
            "layout": {"top": {"direction": "horizontal" if width == WIDE else "vertical", "margin": 4}},
            "symbolOpacity": 1,
            "aria": False,
        },
    }
