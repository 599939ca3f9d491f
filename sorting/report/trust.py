"""How far a learned rule can be trusted."""

from typing import Any

import numpy as np

from decisionsite.core import charts
from decisionsite.core.report import Block, Chart, DataTable, Section, Spec
from decisionsite.core.wording import counted
from sorting.engine.measures import confusion
from sorting.options import VETO_NAMES
from sorting.result import Learned, Point

STILL_RISING = 0.01
_STEPS = {"fast": "Step of the search", "population": "Round"}


def confusion_chart(result: Learned) -> Chart:
    names = result.model.categories
    counts = confusion(np.array(result.alternatives.given), np.array(result.assigned), len(names))
    shown = np.ndenumerate(counts)
    rows = [
        (names[given], names[assigned], int(count), "agrees" if given == assigned else "differs")
        for (given, assigned), count in shown
        if count or len(names) <= 12
    ]
    title = f"The rule agrees with {counts.trace():,} of your {counted(int(counts.sum()), 'example')}"
    place = {
        "x": charts.category(
            "Category by the rule", scale={"domain": names}, axis={"orient": "top", "labelAngle": 0}
        ),
        "y": charts.category("Your category", scale={"domain": names}),
    }
    shade = charts.amount("Examples", scale={"type": "sqrt", "range": [0.03, 0.5], "zero": True}, legend=None)
    colour = {**charts.colours("Verdict", ["agrees", "differs"], [charts.BLUE, charts.RED]), "legend": None}
    layers = [
        {"mark": "rect", "encoding": {**place, "color": colour, "opacity": shade}},
        {
            "mark": {"type": "text", "aria": False},
            "encoding": {**place, "text": {"field": "Examples", "format": ","}},
        },
    ]
    data = DataTable.untitled(["Your category", "Category by the rule", "Examples", "Verdict"], rows)
    note = "The confusion matrix: agreements lie on the diagonal."
    return Chart("confusion", title, data, {"height": {"step": 36}, "layer": layers}, note)


def section(result: Learned) -> Section:
    # Agresti and Coull's 95% interval, which stays wide for a perfect score on a few examples.
    centre = (result.cross_validated * result.tested + 2) / (result.tested + 4)
    margin = 200 * (centre * (1 - centre) / (result.tested + 4)) ** 0.5
    blocks: list[Block] = [
        "A rule always flatters the examples that it was learned from. So rules were also learned with a "
        f"fifth of the examples held out, and tested on those, {result.tested:,} in all. They sorted "
        f"{result.cross_validated:.1%} as you did. Chance alone can move that figure "
        f"by about {counted(float(f'{margin:.1g}'), 'percentage point')}."
    ]
    if len(result.tried) > 1:
        blocks.append(_vetoes(result))
    if len(result.curve) > 1:
        blocks.append(_learning_curve(result.curve))
    if result.learner in _STEPS and len(result.history) > 1:
        blocks.append(_search(result.history, _STEPS[result.learner]))
    return Section("How far to trust it", blocks)


def _vetoes(result: Learned) -> DataTable:
    rows = [
        (VETO_NAMES[each.veto] + (" (chosen)" if each.veto == result.veto else ""), each.accuracy)
        for each in result.tried
    ]
    note = "The simplest kind that is level with the best is chosen, by the fast search."
    columns = ["kind of rule", "accuracy on held-out examples"]
    return DataTable("vetoes", "Do vetoes help?", columns, rows, {columns[1]: ".1%"}, note=note)


def _learning_curve(curve: list[Point]) -> Chart:
    rising = curve[-1].accuracy - curve[-2].accuracy > STILL_RISING
    title = "More examples would probably give a better rule" if rising else "More examples would add little"
    data, spec = _line(curve, "Examples learned from", "Accuracy on held-out examples")
    return Chart("learning-curve", title, data, spec, "The learning curve, by the fast search.")


def _search(history: list[Point], step: str) -> Chart:
    best = next(point for point in history if point.accuracy == history[-1].accuracy)
    title = f"The search found its best rule at step {best.at:,} of {history[-1].at:,}"
    data, spec = _line(history, step, "Best accuracy on your examples", interpolate="step-after")
    return Chart("search", title, data, spec)


def _line(points: list[Point], x: str, y: str, **style: Any) -> tuple[DataTable, Spec]:
    data = DataTable.untitled([x, y], [(point.at, point.accuracy) for point in points], {y: ".1%"})
    accuracy = charts.amount(y, ".1~%", scale={"zero": False, "domainMax": 1})
    spec = charts.line_chart(charts.amount(x, ",d"), accuracy, points=True, **style)
    return data, {**spec, "height": 180}
