"""A script that answers each line of Vega-Lite on standard input with a line of JSON.

It imports nothing of the project's, to start quickly, and ends when its input does.
"""

import json
import sys

_AXES = {"y": {"field": "name"}, "x": {"field": "value", "type": "quantitative"}}
FIRST_CHART = {
    "data": {"values": [{"name": name, "value": 1} for name in ("A", "B")]},
    "autosize": "fit-x",
    "layer": [{"mark": mark, "encoding": {**_AXES, "color": {"field": "name"}}} for mark in ("bar", "line")],
}
"""Drawn at once, since the first chart takes far longer than any other."""


def draw(spec: str) -> dict[str, str]:
    import vl_convert

    try:
        return {"svg": vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])}
    except ValueError as error:
        return {"error": str(error)}


if __name__ == "__main__":
    draw(json.dumps(FIRST_CHART))
    for line in sys.stdin.buffer:
        print(json.dumps(draw(line.decode())), flush=True)
